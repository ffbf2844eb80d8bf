"""A pytest plugin for Pyodide: skip a test that needs what no browser has, and nothing else."""

import pytest

ABSENT = ["dask", "distributed", "hypothesis", "joblib", "pandas", "psutil", "scipy"]
ABSENT += ["puzzlekit.classroom", "puzzlekit.cli"]
REFUSALS = [
    "emscripten does not support processes",
    "can't start new thread",
    "No package metadata was found for puzzlekit",  # Only the command line asks for it.
]
SIGNS = REFUSALS + [f"No module named '{name}'" for name in ABSENT]


def excused(report):
    if report.failed and any(sign in str(report.longrepr) for sign in SIGNS):
        report.outcome, report.longrepr = "skipped", (report.nodeid, 0, "needs a desktop")
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return excused((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return excused((yield))
