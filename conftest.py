"""What holds for every test, the examples in the docs and the notebooks included."""

import os

import pytest


def pytest_configure(config):
    """Kernels and other processes import this checkout, and not a copy that is installed."""
    paths = [str(config.rootpath), *filter(None, [os.environ.get("PYTHONPATH")])]
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)


@pytest.fixture(autouse=True)
def examples_run_in_an_empty_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
