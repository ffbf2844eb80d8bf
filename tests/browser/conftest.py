"""Fixtures that open notebooks in a real JupyterLab, in Chromium."""

import itertools
import os
import shutil

import nbformat
import pytest
from jupyter_driver import Notebook, running_lab
from playwright.sync_api import Error, expect, sync_playwright
from site_driver import build_sites, need_pyodide

PATIENCE = 90_000  # Milliseconds. Only a failing test ever waits this long.
ONLY_LOOPBACK = (
    "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
)
expect.set_options(timeout=PATIENCE)
numbers = itertools.count(1)
LAPTOP = (1366, 768)
BUILT_INS = """Object.values(Object.getOwnPropertyDescriptors(window))
    .flatMap(({ value }) => [value, ...Object.values(
        Object.getOwnPropertyDescriptors(value?.prototype ?? {})
    ).map((member) => member.value)])
    .filter((value) => typeof value === "function")"""
NOTE_BUILT_INS = f"window.builtIns = {BUILT_INS}"
UNPATCHED = f"""() => {{
    const now = new Set({BUILT_INS});
    return window.builtIns?.every((each) => now.has(each));
}}"""
FORGET_WIDGETS = """() => {
    document.querySelectorAll("style[id^='puzzlekit.']").forEach((style) => style.remove());
    localStorage.clear();
}"""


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


@pytest.fixture(scope="session")
def sites(request, tmp_path_factory):
    """The folder that `build_sites` fills, once for all tests and workers."""
    need_pyodide()
    own = tmp_path_factory.getbasetemp()
    place = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "sites"
    if not place.exists():
        build_sites(request.getfixturevalue("installed"), place)
    return place


@pytest.fixture(scope="session")
def spare_pages():
    """Loading JupyterLab costs more than most tests, so a test passes its page on to the next."""
    return []


@pytest.fixture
def open_notebook(browser, lab, spare_pages, request):
    """Open cells of code, or a copy of the notebook `file`, in a new kernel, and run them."""
    opened, reusable, failures = [], [], request.session.testsfailed

    def open_(*cells, file=None, run=True, touch=False, dark=False, size=LAPTOP):
        name = f"test-{next(numbers)}.ipynb"
        if file:
            shutil.copy(file, lab.folder / name)
        else:
            content = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
            content.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(content, lab.folder / name)
        lab.set_theme("JupyterLab Dark" if dark else "JupyterLab Light")
        usual = not touch and not dark and size == LAPTOP
        viewport = {"width": size[0], "height": size[1]}
        if usual and spare_pages:
            page = spare_pages.pop()
            page.set_viewport_size(viewport)
        else:
            page = browser.new_page(viewport=viewport, has_touch=touch)
            page.set_default_timeout(PATIENCE)
        notebook = Notebook(page, lab, name)
        opened.append(notebook)
        if usual:
            page.evaluate(f"void ({NOTE_BUILT_INS})")
            reusable.append(page)
        if run:
            notebook.run_all()
        return notebook

    yield open_
    passed = request.session.testsfailed == failures
    for notebook in opened:
        page = notebook.page
        # Not a page that the test has reloaded, or in which it has patched a built-in function.
        if passed and page in reusable and page.evaluate(UNPATCHED):
            notebook.close()
            page.evaluate(FORGET_WIDGETS)
            page.emulate_media(reduced_motion="null")
            page.mouse.move(0, 0)
            spare_pages.append(page)
        else:
            page.close()
            notebook.end_session()
    assert [error for notebook in opened for error in notebook.widget_errors] == []
