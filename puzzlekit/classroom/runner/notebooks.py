"""Get the code out of a notebook or a script."""

import ast
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.util import decode_source
from typing import Any

from puzzlekit.classroom.desktop.folder import CLASS_LINE, PUPILS_PARTS, material
from puzzlekit.text.decoding import decode

#: How editors part a script into cells.
CELL_BREAK = re.compile(r"^(?=# ?(?:%%|In\[))", re.M)
#: The comment above each answer in a quiz.
QUIZ_VERSION = re.compile(r"# *Quiz version +(\d+-[\da-f]{6})\b")


@dataclass
class Notebook:
    """The code of a notebook or a script."""

    path: str
    #: Each cell's text, with "" for those that are not code.
    cells: list[str]
    is_script: bool = False

    def __post_init__(self) -> None:
        given = {""}.union(*(cells for part in PUPILS_PARTS for cells in kits(part).values()))
        #: The numbers of the cells that are not as they were handed out.
        self.own = {n for n, cell in enumerate(self.cells, 1) if cell.strip() not in given}

    def place(self, cell: int) -> str:
        return self.path if self.is_script and len(self.cells) == 1 else f"{self.path}, cell {cell}"

    def may_define(self, names: Iterable[str]) -> list[str]:
        """Those of some names that are worth running this notebook for."""
        words = set(re.findall(r"(?<![.\w])\w+", "\n".join(self.cells))) if self.own else set()
        return [name for name in names if name in words]

    def defined_in(self, cell: int) -> list[str]:
        """The functions that a cell of the pupil's own sets out to define."""
        return re.findall(r"\bdef +(\w+)", self.cells[cell - 1]) if cell in self.own else []

    def quiz_versions(self) -> frozenset[str]:
        return frozenset(QUIZ_VERSION.findall("\n".join(self.cells)))

    def share_of(self, kit_cells: set[str]) -> float:
        """How much of one of the kit's notebooks is in this one."""
        return len(kit_cells & {cell.strip() for cell in self.cells}) / len(kit_cells)

    def as_file(self) -> bytes:
        """A notebook with the code alone, for another to `%run`."""
        blank: dict[str, Any] = {"metadata": {}, "outputs": [], "execution_count": None}
        cells = [blank | {"cell_type": "code", "source": cell} for cell in self.cells]
        page = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
        return json.dumps(page).encode()


@cache
def kits(part: str) -> dict[str, set[str]]:
    """The code cells of each of the kit's own notebooks in a folder, such as "exercises"."""
    return {
        path.stem: {
            "".join(cell["source"]).strip()
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code"
        }
        for path in sorted((material() / part).glob("*.ipynb"))
    }


def without_showpiece(cell: str) -> str:
    """A cell without the kit's own picture or experiment, if it ends in that unchanged."""
    text = f"\n{cell.rstrip()}"
    for showpiece, check in _showpieces().items():
        if text.endswith(f"\n{showpiece}"):
            return text[1:].removesuffix(showpiece) + check
    return cell


@cache
def _showpieces() -> dict[str, str]:
    """The last statements of the exercises' cells that only show something, with their `check`s."""
    found = {}
    for cell in set().union(*kits("exercises").values()):
        for last in ast.parse(cell).body[-1:]:
            text = ast.get_source_segment(cell, last) or ""
            whole = cell[cell.rindex(text) :]  # with any comment after it
            if isinstance(last, ast.If) and text.startswith("if check("):
                found[whole] = ast.unparse(last.test)
            elif isinstance(last, ast.Expr) and text.startswith(("pk.", "ding.", "ubongo.")):
                found[whole] = ""
    return found


def notebook_cells(text: str) -> list[str] | None:
    """The cells of a notebook of any version, or None if the text is not one."""
    import nbformat

    try:
        page = json.loads(text, strict=False, object_hook=_without_outputs)
        page.setdefault("metadata", {})
        page.update({"nbformat": 4} if "cells" in page else {})
        version = nbformat.versions[page["nbformat"]]
        notebook = nbformat.convert(version.to_notebook_json(page), 4)
        sources = [c.get("source") or "" if c.cell_type == "code" else "" for c in notebook.cells]
        return [_tidy(source) for source in sources]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    except nbformat.ValidationError:
        return None


def _without_outputs(part: dict[str, Any]) -> dict[str, Any]:
    """Outputs count for nothing, however big or broken. A lack of metadata does no harm."""
    if "cell_type" in part:
        part.pop("attachments", None)
        part["metadata"] = {}
        if part["cell_type"] == "code":
            part["outputs"] = []
    return part


def script_cells(data: bytes) -> list[str]:
    try:
        text = decode_source(data) if b"\0" not in data else decode(data)
    except (SyntaxError, ValueError, LookupError):  # It has no coding line, or a false one.
        text = decode(data)
    return [cell for cell in CELL_BREAK.split(_tidy(text)) if cell] or [""]


def _tidy(source: str) -> str:
    source = re.sub(r"\r\n?", "\n", source).replace(CLASS_LINE, "")
    return source.encode("utf-8", "replace").decode("utf-8")
