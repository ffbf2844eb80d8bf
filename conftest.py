"""Examples in the docs and in docstrings run in an empty folder, so they may write files."""

import pytest


@pytest.fixture(autouse=True)
def examples_run_in_an_empty_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
