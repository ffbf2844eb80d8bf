"""Read a teacher's notebook, and tell what in each cell is for the pupils."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from puzzlekit.course.cells import BLANK, SOLUTION, blanked, worked
from puzzlekit.text.decoding import decode

#: A mark as people type it, or as nbgrader has it.
MARK = re.compile(r"^([ \t]*)#+[ \t]*(BEGIN|END)[ _-]*SOLUTIONS?\W*$", re.I)
#: Anything that may have been meant as a mark. An answer is never handed out on a guess.
LIKE_A_MARK = re.compile(
    r"(BEGIN|START|END)[ _-]*(OF )?SOL|(?i:#\s*(begin|start|end)[ _-]*(of )?sol\w*\W*$)"
    r"|(?i:#\s*solution[ _-]*(begin|start|end)s?\W*$)"
)
SETS = re.compile(r"\bset_exercise\s*\(")
KITS_IMPORT = re.compile(r"^from puzzlekit\.course import (\([^)]*\)|.*)[ \t]*\n?", re.M)


@dataclass
class TeachersCell:
    number: int  # from 1, counting text cells too
    kind: str
    source: str
    tags: list[str] = field(default_factory=list)
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def is_code(self) -> bool:
        return self.kind == "code"

    @property
    def has_answer(self) -> bool:
        return bool(SOLUTION.search(self.source))

    @property
    def sets_an_exercise(self) -> bool:
        """A call that has been made a comment counts too: it may hold hidden cases."""
        return self.is_code and bool(SETS.search(self.source))

    def defines(self, name: str) -> bool:
        return self.is_code and bool(re.search(rf"^def {name}\(", self.for_pupils(), re.M))

    def for_pupils(self, answered: bool = False) -> str:
        """The text that pupils get, which is "" for a cell that is the teacher's alone."""
        if "solution" in self.tags or self.sets_an_exercise:
            return ""
        if not self.is_code:
            return SOLUTION.sub("", self.source).strip()
        source = KITS_IMPORT.sub("", self.source)  # The cell with the exercises imports these.
        if blanked(source).strip() == BLANK:
            return ""
        return (worked if answered else blanked)(source).strip("\n")

    def says(self, sentence: str) -> str:
        """A message about this cell. Jupyter shows no such numbers, so it quotes the cell too."""
        lines = [line.strip() for line in self.source.splitlines() if line.strip()]
        first = next((line for line in lines if not (self.is_code and line[0] == "#")), lines[0])
        return f"Cell {self.number} ({first[:40]}{'...' * (len(first) > 40)}): {sentence}"


def read_cells(path: Path) -> list[TeachersCell]:
    """The cells, with their marks spelt in the usual way. Outputs and metadata are not read."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name your notebook, such as week-1.ipynb.")
    text = decode(path.read_bytes())
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        return [_cell(n, cell) for n, cell in enumerate(json.loads(text)["cells"], start=1)]
    raise ValueError(f"{path} is damaged, or is not a notebook. Save it from Jupyter as .ipynb.")


def _cell(number: int, cell: dict[str, Any]) -> TeachersCell:
    if cell["cell_type"] not in ("code", "markdown", "raw"):
        raise ValueError(cell["cell_type"])  # Code that was taken for text would be handed out.
    lines = re.split(r"\r\n?|\n", "".join(cell["source"]))
    tags = [tag.lower() for tag in (cell.get("metadata") or {}).get("tags") or []]
    source = SOLUTION.sub(_indented_as_its_code, "\n".join(map(_spelt_as_usual, lines)))
    return TeachersCell(number, cell["cell_type"], source, tags, cell.get("attachments") or {})


def _spelt_as_usual(line: str) -> str:
    mark = MARK.match(line.replace("\xa0", " "))
    return f"{mark[1]}# {mark[2].upper()} SOLUTION" if mark else line


def _indented_as_its_code(answer: re.Match[str]) -> str:
    """The `...` that pupils get stands where the first mark does."""
    code = re.search(r"(?m)^([ \t]*)[^#\s]", answer[2])
    return code[1] + answer[0].lstrip() if code else answer[0]


def fault_in_marks(cell: TeachersCell) -> str:
    """Why it is not clear where a cell's answer begins and ends, or "" if it is."""
    inside = False
    for line in cell.source.split("\n"):
        if mark := MARK.match(line):
            if inside and mark[2] == "BEGIN":
                break
            if not inside and mark[2] == "END":
                return "There is an `# END SOLUTION` with no `# BEGIN SOLUTION` above it."
            inside = not inside
        elif LIKE_A_MARK.search(line) and not (cell.sets_an_exercise or "`" in line):
            return (
                f"`{line.strip()[:60]}` looks like a mark. Write `# BEGIN SOLUTION` and "
                "`# END SOLUTION` just so, each on a line of its own."
            )
    return "There is a `# BEGIN SOLUTION` with no `# END SOLUTION` below it." if inside else ""


def notebook_file(cells: list[TeachersCell]) -> bytes:
    """A notebook that has not been run. It keeps only the pasted pictures that its text shows."""
    written = []
    for number, cell in enumerate(cells, start=1):
        new: dict[str, Any] = {"cell_type": cell.kind, "id": f"cell-{number}", "metadata": {}}
        new["source"] = cell.source.splitlines(keepends=True)
        if cell.is_code:
            new |= {"execution_count": None, "outputs": []}
        elif pictures := _pictures_shown(cell):
            new["attachments"] = pictures
        written.append(new)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    page = {"cells": written, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return (json.dumps(page, indent=1, ensure_ascii=False) + "\n").encode("utf-8", "replace")


def _pictures_shown(cell: TeachersCell) -> dict[str, Any]:
    text = unquote(cell.source)
    return {name: data for name, data in cell.attachments.items() if f"attachment:{name}" in text}
