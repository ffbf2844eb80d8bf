"""Pack the kit and its libraries for the browser, from the copies that are installed here.

So the Python half of a widget library always matches its JupyterLab extension.
"""

import io
import zipfile
from collections.abc import Collection
from importlib.metadata import distribution
from pathlib import Path

import puzzlekit
from puzzlekit.course import lessons

AT_START = ["anywidget", "comm", "ipywidgets", "psygnal"]
ON_DEMAND = ["chardet", "polib"]  # For a puzzle from a file, and for another language.
UNUSED = {"__pycache__", "tests", "nbextension", "labextension"}
#: What a teacher runs, and the lessons, of which a site gets only those that are handed out.
LEFT_OUT = ("classroom/", "cli/", "__main__.py", "material/", "course/lessons/")
MAIN = b'print("The puzzlekit commands do not run in a browser. Use the buttons at the top.")\n'


def library_files(name: str) -> dict[str, bytes]:
    """Some are compiled for this computer, but they come with their Python source too."""
    found = {}
    for file in distribution(name).files or []:
        is_source = file.parts[0] in (name, f"{name}.py") and file.suffix not in (".so", ".pyd")
        is_notice = file.name == "METADATA" or "licenses" in file.parts
        if (is_source or is_notice) and UNUSED.isdisjoint(file.parts):
            found[file.as_posix()] = file.read_binary()
    return found


def kit_files(handed_out: Collection[str]) -> dict[str, bytes]:
    """All that a kernel needs at its start, with the checks of these lessons and no others."""
    package = Path(puzzlekit.__file__).parent
    found = {"puzzlekit/__main__.py": MAIN}
    for path in filter(Path.is_file, package.rglob("*")):
        name = path.relative_to(package).as_posix()
        if not name.startswith(LEFT_OUT) and UNUSED.isdisjoint(name.split("/")):
            found[f"puzzlekit/{name}"] = path.read_bytes()
    for path in Path(__file__).parent.glob("kernel/*.py"):
        found[f"site_kernel/{path.name}"] = path.read_bytes()
    for library in AT_START:
        found |= library_files(library)
    return found | lessons.checker_files(handed_out)


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes, so that a browser may keep them."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as packed:
        for name, data in sorted(files.items()):
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
