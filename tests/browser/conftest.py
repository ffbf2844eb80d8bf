"""Fixtures that open notebooks in a real JupyterLab, in Chromium."""

import itertools
import os
import shutil

import nbformat
import pytest
from jupyter_driver import Notebook, running_lab
from playwright.sync_api import Error, expect, sync_playwright

PATIENCE = 90_000  # Milliseconds. Only a failing test ever waits this long.
ONLY_LOOPBACK = (
    "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
)
expect.set_options(timeout=PATIENCE / 3)
numbers = itertools.count(1)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        on_path = shutil.which("chromium") or shutil.which("chromium-browser")
        try:
            chromium = playwright.chromium.launch(executable_path=on_path, args=[ONLY_LOOPBACK])
        except Error as problem:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(
                "The browser tests need Chromium. Put `chromium` on the PATH, or run "
                f"`python -m playwright install chromium`. {problem.message.splitlines()[0]}"
            )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def open_notebook(browser, lab):
    """Open cells of code, or a copy of the notebook `file`, on a 1366x768 screen, and run them."""
    opened = []

    def open_(*cells, file=None, run=True, touch=False, dark=False, size=(1366, 768)):
        name = f"test-{next(numbers)}.ipynb"
        if file:
            shutil.copy(file, lab.folder / name)
        else:
            content = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
            content.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(content, lab.folder / name)
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, has_touch=touch)
        context.set_default_timeout(PATIENCE)
        lab.set_theme("JupyterLab Dark" if dark else "JupyterLab Light")
        notebook = Notebook(context.new_page(), lab, name)
        opened.append(notebook)
        if run:
            notebook.run_all()
        return notebook

    yield open_
    for notebook in opened:
        notebook.close()
    assert [error for notebook in opened for error in notebook.widget_errors] == []
