"""What holds for every test, the examples in the docs and the notebooks included."""

import os

import pytest

#: What `--quick` leaves out: these start a kernel, a browser or an installer, or take long.
SLOW = [
    "notebooks",
    "solutions",
    "tests/browser",
    "tests/notebooks",
]


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="only the tests that take a minute in all"
    )


def pytest_ignore_collect(collection_path, config):
    is_slow = any(collection_path == config.rootpath / path for path in SLOW)
    return True if is_slow and config.getoption("quick") else None


def pytest_configure(config):
    """Kernels and other processes import this checkout, and not a copy that is installed."""
    paths = [str(config.rootpath), *filter(None, [os.environ.get("PYTHONPATH")])]
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)


@pytest.fixture(autouse=True)
def examples_run_in_an_empty_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
