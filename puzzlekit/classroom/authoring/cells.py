"""Read a teacher's notebook, and tell what in each cell is for the pupils."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from puzzlekit.course.cells import BLANK, SOLUTION, SOLUTION_TAG, blanked, worked
from puzzlekit.text import notebooks
from puzzlekit.text.decoding import decode
from puzzlekit.text.notebooks import NotebookCell

#: A mark as people type it, or as nbgrader has it.
MARK = re.compile(r"^([ \t]*)#+[ \t]*(BEGIN|END)[ _-]*SOLUTIONS?\W*$", re.I)
#: Anything that may have been meant as a mark. An answer is never handed out on a guess.
LIKE_A_MARK = re.compile(
    r"(BEGIN|START|END)[ _-]*(OF )?SOL|(?i:#\s*(begin|start|end)[ _-]*(of )?sol\w*\W*$)"
    r"|(?i:#\s*solution[ _-]*(begin|start|end)s?\W*$)"
)
#: The other marks with which the users of nbgrader and Otter keep something from pupils.
FOREIGN_MARK = re.compile(
    r"(?i:(#|===|<!--)\s*(begin|end)[ _-]*(hidden([ _-]*tests?)?|tests?|mark[ _-]*scheme)\W*$)"
    r"|(?i:[^#\s]\s*#+\s*solution( no prompt)?\W*$)|#\s*(SOLUTION|HIDDEN|IGNORE)\b\W*$"
    r"|(?i:^#+\s*(hidden test|ignore)\s*#+\s*$|^\s*\*\*solution:?\*\*)|(BEGIN|END) QUESTION"
)
#: A cell with one of these tags is the teacher's alone.
PRIVATE_TAGS = {SOLUTION_TAG, "solutions", "answer", "hidden", "hidden-tests", "remove-cell"}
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

    @property
    def is_private(self) -> bool:
        return self.sets_an_exercise or not PRIVATE_TAGS.isdisjoint(self.tags)

    def defines(self, name: str) -> bool:
        return self.is_code and bool(re.search(rf"^def {name}\(", self.for_pupils(), re.M))

    def for_pupils(self, answered: bool = False) -> str:
        """The text that pupils get, which is "" for a cell that is the teacher's alone."""
        if self.is_private:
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
    """The cells, with their marks spelt in the usual way. Outputs are not read."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name your notebook, such as week-1.ipynb.")
    try:
        found = notebooks.read_cells(decode(path.read_bytes()))
    except ValueError:
        advice = "Save it from Jupyter as .ipynb."
        raise ValueError(f"{path} is damaged, or is not a notebook. {advice}") from None
    return [_cell(number, cell) for number, cell in enumerate(found, start=1)]


def _cell(number: int, cell: NotebookCell) -> TeachersCell:
    source = "\n".join(map(_spelt_as_usual, cell.source.split("\n")))
    source, tags = SOLUTION.sub(_indented_as_its_code, source), [tag.lower() for tag in cell.tags]
    # To nbgrader, the whole of a solution cell is the answer unless it has marks.
    graded = cell.metadata.get("nbgrader")
    if isinstance(graded, dict) and graded.get("solution") and not SOLUTION.search(source):
        tags.append(SOLUTION_TAG)
    return TeachersCell(number, cell.kind, source, tags, cell.attachments)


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
        elif cell.is_private or re.search(r"`.*(?i:sol|test|hidden).*`", line):
            continue  # Pupils do not get it, or it only speaks of a mark.
        elif FOREIGN_MARK.search(line) and not inside:
            return (
                f"`{line.strip()[:60]}` is another tool's mark. Put an answer between the lines "
                "`# BEGIN SOLUTION` and `# END SOLUTION`, and hidden tests into `hidden=[...]`."
            )
        elif LIKE_A_MARK.search(line):
            return (
                f"`{line.strip()[:60]}` looks like a mark. Write `# BEGIN SOLUTION` and "
                "`# END SOLUTION` just so, each on a line of its own."
            )
    return "There is a `# BEGIN SOLUTION` with no `# END SOLUTION` below it." if inside else ""


def notebook_file(cells: list[TeachersCell]) -> bytes:
    """A notebook that has not been run. It keeps only the pasted pictures that its text shows."""
    written = []
    for cell in cells:
        metadata = {"tags": cell.tags} if cell.tags else {}
        written.append(NotebookCell(cell.kind, cell.source, metadata, _pictures_shown(cell)))
    return notebooks.notebook_file(written)


def _pictures_shown(cell: TeachersCell) -> dict[str, Any]:
    text = unquote(cell.source)
    return {name: data for name, data in cell.attachments.items() if f"attachment:{name}" in text}
