"""The code of a notebook or a script: which is a pupil's own, and which only shows something."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

from puzzlekit.classroom.desktop.folder import CLASS_LINE
from puzzlekit.course.cells import DISPLAY_TAG, CellStatement, statements
from puzzlekit.course.copies import PUPILS_PARTS, material
from puzzlekit.text.notebooks import NotebookCell, read_cells

#: How editors part a script into cells.
CELL_BREAK = re.compile(r"^(?=# ?(?:%%|In\[))", re.M)
#: The comment above each answer in a quiz.
QUIZ_VERSION = re.compile(r"# *Quiz version +(\d+-[\da-f]{6})\b")
#: What `check` has shown, among a cell's saved outputs.
CHECK_SHOWN = re.compile(r"""'text/plain': \[?['"](\w+): (passed|not right)""")
CHECKS, PRINTS = {"check", "progress"}, {"print", "display"}
#: These of the kit's functions are called for what they do, and not for what they show.
ACTIONS = {"class_copy", "set_exercise", "use_exercises"}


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
        given = set[str]().union(*(cells for part in PUPILS_PARTS for cells in kits(part).values()))
        self.code_cells = [number for number, cell in enumerate(self.cells, 1) if cell.strip()]
        #: The numbers of the cells that are not as they were handed out.
        self.own = {n for n in self.code_cells if self.cells[n - 1].strip() not in given}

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


@cache
def kits(part: str) -> dict[str, set[str]]:
    """The code cells of each of the kit's own notebooks in a folder, such as "exercises"."""
    return {
        path.stem: {c.source.strip() for c in read_cells(path.read_bytes()) if c.is_code}
        for path in sorted((material() / part).glob("*.ipynb"))
    }


def display_lines(cells: list[str], tagged: set[int], needed: set[str]) -> set[tuple[int, int]]:
    """The cell and the line of each statement that only shows something, as the slowest ones do.

    A cell's tag says that it has such statements. Cells without tags, as in older notebooks, go by
    what a statement calls. Either way, one that sets a name which is used or `needed` must run.

    >>> code = ["import puzzlekit as pk", "if check(f): n = 1", "if check(f): k = 1", "pk.play(k)"]
    >>> code += ["if check(f): train()", "print(pk.count(card))", "def f(k): return n + k"]
    >>> [code[cell - 1] for cell, _ in sorted(display_lines(code, set(), set()))]
    ['if check(f): k = 1', 'pk.play(k)', 'print(pk.count(card))']
    """
    every = statements(["", *cells])  # Cells are numbered from 1.
    imports = [each for each in every if re.match(r"(from|import) puzzlekit\b", each.source)]
    kit = {name for each in imports for name in each.makes} - CHECKS - ACTIONS
    last = {each.cell: each for each in every}.values()
    shows = {each for each in every if _only_shows(each, kit, each.cell in tagged, each in last)}
    used = needed.union(*(each.needs for each in every if each not in shows))
    stay = {each for each in every if each not in shows or each.makes & used}
    return {(s.cell, s.tree.lineno) for s in shows} - {(s.cell, s.tree.lineno) for s in stay}


def _only_shows(statement: CellStatement, kit: set[str], is_tagged: bool, is_last: bool) -> bool:
    parts, names = list(ast.walk(statement.tree)), statement.needs
    calls = {_first_name(part.value) for part in parts if isinstance(part, ast.Expr)}
    if isinstance(statement.tree, ast.Expr) and not CHECKS & names:
        return is_tagged or (is_last and calls <= kit) or (calls <= PRINTS and bool(kit & names))
    uses = (part.ctx for part in parts if isinstance(part, ast.Attribute | ast.Subscript))
    is_harmless = calls <= kit | PRINTS and all(isinstance(use, ast.Load) for use in uses)
    return isinstance(statement.tree, ast.If) and (is_tagged or ("check" in names and is_harmless))


def _first_name(expression: Any) -> str:
    """Such as "ding", for `ding.simulate(100).plot()`."""
    while isinstance(expression, ast.Call | ast.Attribute):
        expression = expression.func if isinstance(expression, ast.Call) else expression.value
    return expression.id if isinstance(expression, ast.Name) else ""
