"""Check a teacher's notebook, and make the pupils' version and the data for marking from it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from puzzlekit.classroom.authoring import faults
from puzzlekit.classroom.authoring.cells import KITS_IMPORT, TeachersCell, notebook_file, read_cells
from puzzlekit.classroom.authoring.trial import NOTEBOOK_SECONDS, run_cells
from puzzlekit.classroom.runner.answers import judge_work
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.course import handouts
from puzzlekit.course.courses import Loader
from puzzlekit.course.exercise import Example
from puzzlekit.course.own.loading import course_from
from puzzlekit.course.own.setting import TAKEN, Setting
from puzzlekit.text.words import counted

MOST_PACKED = 1_000_000  # characters
FIRST_LINE = "# Run this cell first, and leave it as it is. It holds the checks and the hints."


@dataclass
class Handout:
    """A teacher's notebook, taken apart."""

    title: str
    cells: list[TeachersCell]
    settings: list[Setting]
    #: What the teacher may want to change.
    remarks: list[str] = field(default_factory=list)

    def packed(self, with_hidden: bool = False) -> str:
        stubs = [self._text(cell) for cell in self.cells if self._answered_in(cell)]
        return handouts.pack([setting.data(with_hidden) for setting in self.settings], stubs)

    def loader(self, with_hidden: bool = False) -> Loader:
        return partial(course_from, self.title, self.packed(with_hidden))

    @property
    def hidden(self) -> dict[str, Sequence[Example]]:
        whole = zip(self.settings, self.loader(with_hidden=True)().exercises(), strict=True)
        return {each.name: exercise.examples[len(each.examples) :] for each, exercise in whole}

    def pupils_cells(self) -> list[TeachersCell]:
        kept = [replace(cell, source=text) for cell in self.cells if (text := self._text(cell))]
        start = int(not kept[0].is_code)  # below the title
        kept.insert(start, TeachersCell(0, "code", self._first_cell()))
        if not any(cell.is_code and re.search(r"(?m)^progress\(", cell.source) for cell in kept):
            kept.append(TeachersCell(0, "code", "progress()"))
        return kept

    def notebook(self) -> bytes:
        """The pupils' version."""
        return notebook_file(self.pupils_cells())

    def pupils_code(self, answered: bool) -> list[str]:
        """The pupils' code, with each cell in the place that it has in the teacher's notebook."""
        code = [self._text(cell, answered) if cell.is_code else "" for cell in self.cells]
        return [f"{self._first_cell()}\n{code[0]}", *code[1:]]

    def cell_of(self, name: str) -> TeachersCell:
        return next(cell for cell in self.cells if cell.defines(name))

    def summary(self) -> list[str]:
        return [
            f"{each.name}: {counted(len(each.examples), 'case')}, {len(each.hidden)} hidden, "
            + counted(len(each.options["hints"]), "hint")
            for each in self.settings
        ]

    def _answered_in(self, cell: TeachersCell) -> list[str]:
        return [setting.name for setting in self.settings if cell.defines(setting.name)]

    def _text(self, cell: TeachersCell, answered: bool = False) -> str:
        text = cell.for_pupils(answered)
        if cell.is_code:  # The kit's own notebooks give a lesson's number here.
            text = re.sub(r"(?m)^progress\(\d+\)", "progress()", text)
        for name in self._answered_in(cell):
            if not re.search(rf"(?m)^[^#\n]*\bcheck\({name}\)", text):
                text += f"\n\n\ncheck({name})"
        return text

    def _first_cell(self) -> str:
        imports = [line for cell in self.cells for line in KITS_IMPORT.findall(cell.source)]
        wanted = [part.strip("() \n") for line in imports for part in _without_comments(line)]
        names = sorted({*TAKEN, *wanted} - {"", "*", "set_exercise"})
        call = handouts.call(self.title, self.packed())
        return f"{FIRST_LINE}\nfrom puzzlekit.course import {', '.join(names)}\n\n{call}"


def read_handout(path: Path) -> Handout:
    """Run and check a teacher's notebook. Any fault is a ValueError that names its cell."""
    cells = read_cells(path)
    code = [cell.source if cell.is_code else "" for cell in cells]
    if handouts.found_in(code)[0]:
        raise ValueError(f"{path} is a pupils' version. Name your own notebook, with the answers.")
    _refuse(path, faults.in_the_text(cells))
    if not any(cell.sets_an_exercise for cell in cells):
        raise ValueError(
            f"{path} has no cell with `set_exercise(...)`. Have you saved it? The command `new` "
            "makes a notebook that shows how."
        )
    with Runner(1, NOTEBOOK_SECONDS) as runner:
        found, slips = run_cells(code, {})
        _refuse(path, [cells[slip.cell - 1].says(slip.words) for slip in slips[:1]])
        _refuse(path, [] if found else ["No cell runs `set_exercise(...)`."])
        settings = [(cells[number - 1], setting) for number, setting in found]
        _refuse(path, faults.in_the_exercises(cells, settings))
        handout = Handout(_title(path, cells), cells, [setting for _, setting in found])
        if len(handout.packed()) > MOST_PACKED:
            _refuse(path, ["The cases would take over 1 MB. Choose fewer, or smaller ones."])
        handout.remarks = list(dict.fromkeys(faults.remarks(cells, settings)))
        _refuse(path, _try_unanswered(handout) or _try_answered(handout, runner))
    return handout


def _try_unanswered(handout: Handout) -> list[str]:
    """Run the pupils' version as it is handed out. An error is a remark, unless it is in syntax."""
    found = []
    for slip in run_cells(handout.pupils_code(answered=False), {})[1]:
        cell = handout.cells[slip.cell - 1]
        if slip.is_syntax:
            advice = "Put whole statements between the marks, and indent the marks like them."
            found.append(cell.says(f"Without the answer, Python cannot read this cell. {advice}"))
        else:
            sentence = f"This goes wrong for a pupil who has not answered yet. {slip.words}"
            handout.remarks.append(cell.says(sentence))
    return found


def _try_answered(handout: Handout, runner: Runner) -> list[str]:
    """Mark the pupils' version with the teacher's answers in it, which must get full marks."""
    notebook = Notebook("your notebook", handout.pupils_code(answered=True))
    notebook.own = set(range(1, len(notebook.cells) + 1))
    names = [setting.name for setting in handout.settings]
    pupil = judge_work(runner, [notebook], {}, handout.loader(True), names)
    found = []
    for name, verdict in pupil.verdicts.items():
        if not verdict:
            details = [verdict.message, *(f"{label}: {text}" for label, text in verdict.rows)]
            sentence = (
                f"Your own `{name}` does not pass in the pupils' version. Is there code between "
                "its marks? Does it need a cell that pupils do not get, or depend on chance?"
            )
            found.append("\n    ".join([handout.cell_of(name).says(sentence), *details]))
    return found


def _title(path: Path, cells: list[TeachersCell]) -> str:
    texts = "\n".join(cell.for_pupils() for cell in cells if not cell.is_code)
    heading = re.match(r"\s*# +(\S.*)", texts)
    return " ".join((heading[1] if heading else path.stem).split())[:80]


def _without_comments(imported: str) -> list[str]:
    return re.sub("#.*", "", imported).split(",")


def _refuse(path: Path, found: Iterable[str]) -> None:
    if found := list(found):
        raise ValueError("\n  ".join([f"{path} cannot be handed out yet.", *found]))
