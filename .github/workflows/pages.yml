# Publishes the course as a website. In Settings > Pages, choose "GitHub Actions" as the source.
# Then start this from the Actions tab.
name: Website

on:
  workflow_dispatch:
    inputs:
      class:
        description: A class copy, without solutions and guides
        type: boolean
        default: true

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python start.py site _site ${{ inputs.class && '--class' || '' }}
      - uses: actions/upload-pages-artifact@v3
      - id: deploy
        uses: actions/deploy-pages@v4
