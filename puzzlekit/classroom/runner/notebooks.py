"""The code of a notebook or a script, and which of it is a pupil's own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Self

from puzzlekit.classroom.desktop.folder import CLASS_LINE
from puzzlekit.course.cells import DISPLAY_TAG
from puzzlekit.course.copies import PUPILS_PARTS, material
from puzzlekit.text.notebooks import NotebookCell, notebook_file, read_cells

#: How editors part a script into cells.
CELL_BREAK = re.compile(r"^(?=# ?(?:%%|In\[))", re.M)
#: The comment above each answer in a quiz.
QUIZ_VERSION = re.compile(r"# *Quiz version +(\d+-[\da-f]{6})\b")
#: What `check` has shown, among a cell's saved outputs.
CHECK_SHOWN = re.compile(r"""'text/plain': \[?['"](\w+): (passed|not right)""")


@dataclass
class Notebook:
    path: str
    #: Each cell's text, with "" for those that are not code.
    cells: list[str]
    is_script: bool = False
    #: The numbers of the cells that are tagged as showing something.
    displays: set[int] = field(default_factory=set)
    #: By answer, whether its last saved check shows a pass. That never earns a mark.
    saved_passes: dict[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        given = {""}.union(*(cells for part in PUPILS_PARTS for cells in kits(part).values()))
        #: The numbers of the cells that are not as they were handed out.
        self.own = {n for n, cell in enumerate(self.cells, 1) if cell.strip() not in given}

    @classmethod
    def from_cells(cls, path: str, cells: list[NotebookCell]) -> Self:
        code = [cell.source.replace(CLASS_LINE, "") if cell.is_code else "" for cell in cells]
        displays = {number for number, cell in enumerate(cells, 1) if DISPLAY_TAG in cell.tags}
        shown = CHECK_SHOWN.findall(str([cell.outputs for cell in cells if "check" in cell.source]))
        passes = {name: status == "passed" for name, status in shown}
        return cls(path, code, displays=displays, saved_passes=passes)

    @classmethod
    def from_script(cls, path: str, text: str) -> Self:
        cells = CELL_BREAK.split(re.sub(r"\r\n?", "\n", text))
        return cls(path, [cell for cell in cells if cell] or [""], is_script=True)

    def place(self, cell: int) -> str:
        is_whole = not cell or (self.is_script and len(self.cells) == 1)
        return self.path if is_whole else f"{self.path}, cell {cell}"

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
        return notebook_file(NotebookCell("code", cell) for cell in self.cells)


@cache
def kits(part: str) -> dict[str, set[str]]:
    """The code cells of each of the kit's own notebooks in a folder, such as "exercises"."""
    return {
        path.stem: {c.source.strip() for c in read_cells(path.read_bytes()) if c.is_code}
        for path in sorted((material() / part).glob("*.ipynb"))
    }
