"""What holds for every test, the examples in the docs and the notebooks included."""

import os

import pytest

#: What `--quick` runs: the engines, the checker, the layers, and the released names.
QUICK = [
    "puzzlekit",
    "tests/tiling",
    "tests/ubongo",
    "tests/ding/deck",
    "tests/ding/test_rules.py",
    "tests/course/test_recording_a_call.py",
    "tests/text",
    "tests/course/checking",
    "tests/release/test_surface.py",
    "tests/test_architecture.py",
]


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="only the tests that take a minute in all"
    )


def pytest_configure(config):
    """Kernels and other processes import this checkout, and not a copy that is installed."""
    paths = [str(config.rootpath), *filter(None, [os.environ.get("PYTHONPATH")])]
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    if config.getoption("quick"):
        config.args = [str(config.rootpath / path) for path in QUICK]


@pytest.fixture(autouse=True)
def examples_run_in_an_empty_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
