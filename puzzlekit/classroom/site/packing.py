"""Pack the kit and its widget libraries for the browser, from the copies that are installed here.

So the Python half of a widget library always matches its JupyterLab extension.
"""

import io
import json
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

import puzzlekit
from puzzlekit.course.copies import material

LIBRARIES = ["anywidget", "comm", "ipywidgets", "psygnal"]
LEFT_OUT = {"__pycache__", "tests", "nbextension", "labextension", "material", "site"}

File = tuple[str, bytes]


def library_files(name: str) -> Iterator[File]:
    """psygnal is compiled for this computer, but comes with its Python source too."""
    for file in distribution(name).files or []:
        is_source = file.parts[0] == name and file.suffix not in (".so", ".pyd")
        if (is_source or file.name == "METADATA") and LEFT_OUT.isdisjoint(file.parts):
            yield file.as_posix(), file.read_binary()


def kit_files() -> Iterator[File]:
    package = Path(puzzlekit.__file__).parent
    for path in sorted(package.rglob("*")):
        name = path.relative_to(package.parent)
        if path.is_file() and LEFT_OUT.isdisjoint(name.parts):
            yield name.as_posix(), path.read_bytes()
    for path in sorted(material().glob("solutions/*.ipynb")):  # The checker reads their code.
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell.pop("outputs", None)
        yield f"puzzlekit/material/solutions/{path.name}", json.dumps(notebook).encode()


def kit_zip() -> bytes:
    """The same files always give the same bytes, so that a browser may keep them."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as packed:
        for files in [kit_files(), *map(library_files, LIBRARIES)]:
            for name, data in files:
                packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
