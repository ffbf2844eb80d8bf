name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.x"]  # the oldest and the newest
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: sudo apt-get update && sudo apt-get install -y hunspell hunspell-pl
        if: runner.os == 'Linux'
      - run: python start.py test
        if: runner.os == 'Linux'
      # These tests need hunspell, and the catalogues are the same on every system.
      - run: python start.py test -k "not test_the_spelling and not test_no_english_is_left"
        if: runner.os != 'Linux'
      - run: python start.py lint
        if: ${{ !cancelled() }}
