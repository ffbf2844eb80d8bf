"""A teacher's cells: what in them is for the pupils, and what would give an answer away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from puzzlekit.course.cells import BLANK, SOLUTION, SOLUTION_TAG, blanked, worked
from puzzlekit.course.exercise import Example
from puzzlekit.course.handouts import example_from
from puzzlekit.course.setting import Setting, as_call
from puzzlekit.course.values import shown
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
LOCAL_PICTURE = re.compile(r"!\[[^]]*\]\((?!attachment:|https?:|data:)([^)]+)\)")
#: An answer or a hidden case with fewer characters than these may stand in an example by chance.
TELLING, TELLING_CASE = 20, 4


@dataclass
class TeachersCell(NotebookCell):
    number: int = 0  # from 1, counting text cells too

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


def code_in(cells: list[TeachersCell]) -> list[str]:
    return [cell.source if cell.is_code else "" for cell in cells]


def _cell(number: int, cell: NotebookCell) -> TeachersCell:
    source = "\n".join(map(_spelt_as_usual, cell.source.split("\n")))
    source, tags = SOLUTION.sub(_indented_as_its_code, source), [tag.lower() for tag in cell.tags]
    # To nbgrader, the whole of a solution cell is the answer unless it has marks.
    graded = cell.metadata.get("nbgrader")
    if isinstance(graded, dict) and graded.get("solution") and not SOLUTION.search(source):
        tags.append(SOLUTION_TAG)
    return TeachersCell(cell.kind, source, {"tags": tags}, cell.attachments, number=number)


def _spelt_as_usual(line: str) -> str:
    mark = MARK.match(line.replace("\xa0", " "))
    return f"{mark[1]}# {mark[2].upper()} SOLUTION" if mark else line


def _indented_as_its_code(answer: re.Match[str]) -> str:
    """The `...` that pupils get stands where the first mark does."""
    code = re.search(r"(?m)^([ \t]*)[^#\s]", answer[2])
    return code[1] + answer[0].lstrip() if code else answer[0]


def _fault_in_marks(cell: TeachersCell) -> str:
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


def faults_in_text(cells: list[TeachersCell]) -> Iterator[str]:
    """The faults that show before any cell is run."""
    for cell in cells:
        text = cell.source
        if fault := _fault_in_marks(cell):
            yield cell.says(fault)
        elif cell.sets_an_exercise and SOLUTION.search(text) and re.search(r"(?m)^def ", text):
            yield cell.says(
                "Move `set_exercise(...)` to a cell of its own, below this one. Pupils get the "
                "cell with the function, but not the one with the cases."
            )
        elif not cell.is_code and re.search(r"(?m)^\s*hidden\s*=", cell.for_pupils()):
            yield cell.says("This is a text cell, so pupils would read its hidden cases.")


def faults_in_exercises(cells: list[TeachersCell], settings: list[Setting]) -> Iterator[str]:
    setters: dict[str, int] = {}
    for setting in settings:
        name, setter = setting.name, cells[setting.cell - 1]
        defining = [cell for cell in cells if cell.defines(name)]
        answered = [cell for cell in defining if _has_blank(cell, name)]
        if name in setters:
            yield setter.says(f"`{name}` is set in cell {setters[name]} already.")
        elif not setter.sets_an_exercise:
            yield setter.says("Call `set_exercise` by that name, so that pupils do not get this.")
        elif not defining:
            yield setter.says(
                f"Pupils get no cell with `def {name}(`. Give the function a cell of its own, with "
                "its `def` line above `# BEGIN SOLUTION`."
            )
        elif not answered:
            yield defining[0].says(
                f"Pupils would get the whole of `{name}`. Put its answer between the lines "
                "`# BEGIN SOLUTION` and `# END SOLUTION`, indented like the answer."
            )
        elif others := [cell for cell in defining if cell is not answered[0]]:
            yield others[0].says(f"`{name}` is in cell {answered[0].number} too. Keep only one.")
        setters.setdefault(name, setting.cell)


def remarks(cells: list[TeachersCell], settings: list[Setting]) -> Iterator[str]:
    """What may be meant, or may be a slip."""
    for setting in settings:
        yield from map(cells[setting.cell - 1].says, setting.remarks)
    for cell in cells:
        if BLANK in cell.for_pupils() and not any(cell.defines(each.name) for each in settings):
            yield cell.says("No `set_exercise` goes with this, so it is not checked or marked.")
        for file in [] if cell.is_code else LOCAL_PICTURE.findall(cell.for_pupils()):
            yield cell.says(f"The picture {file} is not in the notebook. Paste it into the cell.")


def given_away(cells: list[TeachersCell], settings: list[Setting]) -> Iterator[str]:
    """Where pupils can read an answer or a hidden case, in a cell, a hint or a judge's code."""
    texts = [(cell, cell.for_pupils()) for cell in cells]
    for setting in settings:
        own = next(cell for cell in cells if cell.defines(setting.name))
        answer = _squeezed("\n".join(code for _, code in SOLUTION.findall(own.source)))
        packed = " ".join([*setting.options["hints"], setting.options["judge"] or ""])
        for cell, text in [*texts, (cells[setting.cell - 1], packed)]:
            if len(answer) >= TELLING and answer in _squeezed(text, comments=True):
                yield cell.says(f"Pupils can read the whole answer to `{setting.name}` here.")
            for example in map(example_from, setting.hidden):
                if _shows_case(text, setting, example):
                    case = as_call(setting.name, example, "`")
                    yield cell.says(f"Pupils can read the hidden case {case} here.")


def _shows_case(text: str, setting: Setting, example: Example) -> bool:
    """Whether a text has a case in a call, or by itself if it is too long to be there by chance."""
    case, text = _written(example), _squeezed(text, comments=True)
    if any(case in _written(example_from(seen)) for seen in setting.examples):
        return f"{setting.name}({case})" in text
    alone = len(case) >= TELLING_CASE and re.search(rf"(?<![\d.]){re.escape(case)}(?!\d)", text)
    return bool(alone and re.search(r"[\d']", case)) or f"{setting.name}({case})" in text


def _written(example: Example) -> str:
    return _squeezed(",".join(map(shown, [*example.case, *example.typed])), comments=True)


def _has_blank(cell: TeachersCell, name: str) -> bool:
    """Whether the function itself has a marked answer, and not just another in its cell."""
    body = re.search(rf"(?ms)^def {name}\(.*?(?=^(?:def|class) |\Z)", cell.for_pupils())
    return bool(body and BLANK in body[0])


def _squeezed(code: str, comments: bool = False) -> str:
    """Code without its layout, and with one kind of quotes. `comments` keeps what they say."""
    code = code.replace("#", "") if comments else re.sub(r"#.*", "", code)
    return re.sub(r"\s+", "", code).replace('"', "'")
