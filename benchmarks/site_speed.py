"""The site from a cold cache, beside a bare JupyterLite site that runs `1 + 1`.

With --lessons, also each lesson in a fresh kernel, in the site and on the desktop. The first is run
twice, since a browser compiles the libraries when it first meets them.
Needs the extra "dev", Chromium, and Pyodide's folder in PUZZLEKIT_PYODIDE.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import nbformat
from measure import print_header, print_machine, print_row
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

from puzzlekit.classroom.site import building
from puzzlekit.classroom.web.handlers import Files

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from jupyter_driver import KERNEL, PANEL  # noqa: E402
from site_driver import Visit, served  # noqa: E402

PYODIDE = Path(os.environ["PUZZLEKIT_PYODIDE"])
RUNS = 3
sent: list[int] = []  # the size of each piece that the server has sent


def count_what_is_sent() -> None:
    write = Files.write

    def write_and_count(handler, chunk):
        sent.append(len(chunk))
        write(handler, chunk)

    Files.write = write_and_count


def build_bare(work: Path, site: Path) -> None:
    """JupyterLite's defaults, with the one wheel that its kernel would fetch from elsewhere."""
    shutil.copytree(PYODIDE, work / "static" / "pyodide")
    for name in ("files", "pypi"):
        (work / name).mkdir()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 + 1")])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
    nbformat.write(notebook, work / "files" / "bare.ipynb")
    comm = distribution("comm")
    with zipfile.ZipFile(work / "pypi" / f"comm-{comm.version}-py3-none-any.whl", "w") as wheel:
        for file in comm.files:
            if file.suffix != ".pyc":
                wheel.write(file.locate(), file)
    options = {
        "federated_extensions": [str(building.extension_folder(building.KERNEL))],
        "ignore_sys_prefix": True,
        "output_dir": str(site),
    }
    settings = {"jupyter-config-data": {"exposeAppInBrowser": True}}
    building.put(work, {"jupyter-lite.json": settings, "build.json": {"LiteBuildConfig": options}})
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--config=build.json"]
    subprocess.run(command, cwd=work, check=True, capture_output=True)


def first_result(page, link: str, cell: int, result: str) -> tuple[float, float]:
    """Seconds and megabytes from following the link until the first cell's result is there."""
    sent.clear()
    began = time.monotonic()
    page.goto(link)
    if "/kit/" in link:
        page.get_by_role("textbox").fill("Ada King")
        page.keyboard.press("Enter")
    page.wait_for_function(f"{PANEL}?.context?.isReady && {KERNEL}", polling=100)
    page.evaluate(f"({PANEL}).content.activeCellIndex = {cell}")
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-cell').then(() => 0)")
    page.wait_for_selector(result)
    return time.monotonic() - began, sum(sent) / 1e6


def starts(playwright, home: Path, port: int) -> None:
    start_page = json.loads((ROOT / "notebooks" / "00-start.ipynb").read_bytes())
    puzzle = [cell["cell_type"] for cell in start_page["cells"]].index("code")
    sites = {
        "Bare": ("bare/lab/index.html?path=bare.ipynb", 0, ".jp-OutputArea-output"),
        "puzzlekit": ("kit/lab/index.html?path=notebooks/00-start.ipynb", puzzle, ".pk-play"),
    }
    found = {}
    for run in range(RUNS):
        for name, (link, cell, result) in sites.items():
            # A profile on disk has a real cache, as a private window has not.
            profile, address = home / f"{name}{run}", f"http://127.0.0.1:{port}/{link}"
            with playwright.chromium.launch_persistent_context(profile, **CHROMIUM) as context:
                context.set_default_timeout(300_000)
                for visit in ["first", "second"] if run == 0 else ["first"]:
                    with context.new_page() as page:
                        measured = first_result(page, address, cell, result)
                    found.setdefault((name, visit), []).append(measured)
    print_header("Site and visit", "Seconds", "Against bare", "MB")
    for (name, visit), runs in found.items():
        seconds, size = map(statistics.median, zip(*runs, strict=True))
        bare = statistics.median(each for each, _ in found["Bare", visit])
        print_row([f"{name}, {visit}", f"{seconds:.1f}", f"{seconds / bare:.2f}x", f"{size:.1f}"])


def on_the_desktop(path: Path) -> float:
    client = NotebookClient(nbformat.read(path, 4), resources={"metadata": {"path": path.parent}})
    with client.setup_kernel():
        began = time.monotonic()
        for index, cell in enumerate(client.nb.cells):
            client.execute_cell(cell, index)
        return time.monotonic() - began


def lessons(playwright, home: Path, port: int) -> None:
    print()
    print_header("Lesson", "Desktop", "Site", "Ratio")
    with playwright.chromium.launch(**CHROMIUM) as browser:
        pupil = Visit(browser, f"http://127.0.0.1:{port}/kit/")
        paths = sorted((home / "kit" / "files" / "notebooks").glob("[0-9]*.ipynb"))[1:]
        for path in [paths[0], *paths]:
            pupil.wait_for_python()
            pupil.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
            pupil.outputs("0")
            began = time.monotonic()
            for cell in nbformat.read(path, 4).cells:
                if cell.cell_type == "code":
                    pupil.outputs(cell.source)
            site, desktop = time.monotonic() - began, on_the_desktop(path)
            print_row([path.stem, f"{desktop:.1f} s", f"{site:.1f} s", f"{site / desktop:.1f}x"])


CHROMIUM = {
    "executable_path": shutil.which("chromium"),
    "args": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
}

if __name__ == "__main__":
    print_machine("jupyterlite-core", "jupyterlite-pyodide-kernel")
    count_what_is_sent()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home = Path(scratch)
        building.build(home / "kit", copy=PYODIDE)
        build_bare(home / "work", home / "bare")
        with served(home) as port:
            starts(playwright, home, port)
            if "--lessons" in sys.argv:
                lessons(playwright, home, port)
