"""Check a teacher's notebook, and make the pupils' version and the data for marking from it.

Its cells are run as the marker runs a pupil's: confined, in a folder of their own.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import ClassVar
from urllib.parse import unquote

from puzzlekit import saving
from puzzlekit.classroom.authoring import cells as teachers
from puzzlekit.classroom.authoring.cells import KITS_IMPORT, TeachersCell, code_in, read_cells
from puzzlekit.classroom.authoring.sharing import Sharing, files_named
from puzzlekit.classroom.runner.answers import judge_work
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.pool import Channel, Ending, Runner
from puzzlekit.classroom.runner.shell import NotebookShell, NotebookTask
from puzzlekit.course import handouts, lessons, session
from puzzlekit.course.cells import EXERCISE_TAG
from puzzlekit.course.checking.advice import learners_line
from puzzlekit.course.exercise import Example, Loader
from puzzlekit.course.handouts import course_from, example_from, exercise_from
from puzzlekit.course.setting import (
    DATA_FILES,
    NEEDS_JUDGE,
    TAKEN,
    Setting,
    SettingError,
    agree,
    as_call,
    outcome,
)
from puzzlekit.text.blame import error_words
from puzzlekit.text.notebooks import NotebookCell, notebook_file
from puzzlekit.text.words import counted, listing

MOST_PACKED = 1_000_000  # characters
FIRST_LINE = "# Run this cell first, and leave it as it is. It holds the checks and the hints."
#: The order of a set of words changes from one start of Python to the next. Two words keep their
#: order half of the time, so a notebook that may have such a set is run this many more times.
MORE_RUNS = 6
STATEMENT_SECONDS, NOTEBOOK_SECONDS = 30, 300
NO_MODULES = "Pupils do not get your own modules, so put their functions into the notebook."
TOO_SLOW = "It took too long. Is there a loop that never ends?"

Files = dict[str, bytes]


@dataclass
class Handout:
    """A teacher's notebook, taken apart."""

    title: str
    #: Without the statements that only the answers or the cases need.
    cells: list[TeachersCell]
    settings: list[Setting]
    #: The data files that pupils get, and those that only the hidden cases need.
    files: Files
    hidden_files: Files
    #: What the teacher may want to change.
    remarks: list[str] = field(default_factory=list)
    #: The remarks about what pupils can see of an answer or a hidden case.
    given_away: list[str] = field(default_factory=list)

    @property
    def hidden(self) -> dict[str, list[Example]]:
        return {each.name: list(map(example_from, each.hidden)) for each in self.settings}

    def packed(self) -> str:
        stubs = [self._text(cell) for cell in self.cells if self._answered_in(cell)]
        return handouts.pack([setting.data() for setting in self.settings], stubs, self.files)

    def loader(self) -> Loader:
        """Gives the course as pupils have it, so without the hidden cases."""
        return partial(course_from, self.title, self.packed())

    def as_checked_in(self, packed: str) -> "Handout":
        """The exercises by the rules of a pupil's copy, so that what passed there gets its mark.

        In format 1 only the result counted, and any collection would do.
        """
        with suppress(ValueError):
            if handouts.unpack(packed)["format"] == 1:
                return replace(self, settings=[each.by_result_alone() for each in self.settings])
        return self

    def pupils_cells(self) -> list[NotebookCell]:
        """They keep no metadata of the teacher's, and only the pasted pictures that they show."""
        kept = []
        for cell in filter(self._text, self.cells):
            text, tags = self._text(cell), [EXERCISE_TAG + name for name in self._answered_in(cell)]
            pasted = cell.attachments.items()
            shown = {name: data for name, data in pasted if f"attachment:{name}" in unquote(text)}
            kept.append(NotebookCell(cell.kind, text, {"tags": tags} if tags else {}, shown))
        start = int(not kept[0].is_code)  # below the title
        kept.insert(start, NotebookCell("code", self._first_cell()))
        if not any(cell.is_code and re.search(r"(?m)^progress\(", cell.source) for cell in kept):
            kept.append(NotebookCell("code", "progress()"))
        return kept

    def notebook(self) -> bytes:
        """The pupils' version."""
        return notebook_file(self.pupils_cells())

    def pupils_code(self, cells: list[TeachersCell], answered: bool) -> list[str]:
        """The pupils' code, with each cell in the place that it has in the teacher's notebook."""
        code = [self._text(cell, answered) if cell.is_code else "" for cell in cells]
        return [f"{self._first_cell()}\n{code[0]}", *code[1:]]

    def cell_of(self, name: str) -> TeachersCell:
        return next(cell for cell in self.cells if cell.defines(name))

    def summary(self) -> Iterator[str]:
        for each in self.settings:
            parts = [counted(len(each.examples), "case"), f"{len(each.hidden)} hidden"]
            parts.append(counted(len(each.options["hints"]), "hint"))
            if (points := each.options["points"]) != 1:
                parts.append(f"{points:g} points")
            if each.options["judge"]:
                parts.append("and a judge, whose code pupils can read")
            yield f"{each.name}: {', '.join(parts)}"
        if self.files:
            yield f"Packed into the pupils' version: {listing(self.files, most=99)}"
        if self.hidden_files:
            yield f"Kept for marking: {listing(self.hidden_files, most=99)}"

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
        imports = "\n,".join(line for c in self.cells for line in KITS_IMPORT.findall(c.source))
        wanted = [part.strip("() \n") for part in re.sub("#.*", "", imports).split(",")]
        names = sorted({*TAKEN, *wanted} - {"", "*", "set_exercise"})
        call = handouts.call(self.title, self.packed())
        return f"{FIRST_LINE}\nfrom puzzlekit.course import {', '.join(names)}\n\n{call}"


def read_handout(path: Path) -> Handout:
    """Run and check a teacher's notebook. Any fault is a ValueError that names its cell."""
    cells = read_cells(path)
    if handouts.found_in(code_in(cells))[0]:
        raise ValueError(f"{path} is a pupils' version. Name your own notebook, with the answers.")
    _refuse(path, teachers.faults_in_text(cells))
    if not any(cell.sets_an_exercise for cell in cells):
        raise ValueError(
            f"{path} has no cell with `set_exercise(...)`. Have you saved it? The command `new` "
            "makes a notebook that shows how."
        )
    with Runner(1, NOTEBOOK_SECONDS) as runner:
        return _tried_out(runner, path, cells)


def _tried_out(runner: Runner, path: Path, cells: list[TeachersCell]) -> Handout:
    beside = files_named(cells, path.parent)
    settings, slips = _run(runner, code_in(cells), beside)
    _refuse(path, [cells[slip.cell - 1].says(slip.words) for slip in slips[:1]])
    _refuse(path, [] if settings else ["No cell runs `set_exercise(...)`."])
    _refuse(path, teachers.faults_in_exercises(cells, settings))
    sharing = Sharing(cells, settings)
    _refuse(path, sharing.faults())
    _refuse(path, islice(_try_again(sharing, beside), 1))

    for setting in settings:
        setting.options["judge"] = sharing.judge(setting.name)
    left = sharing.without_withheld()
    handout = Handout(_title(path, cells), left, settings, *sharing.files(beside))
    if len(handout.packed()) > MOST_PACKED:
        _refuse(path, ["The cases and data files would take over 1 MB. Choose smaller ones."])
    handout.given_away = [*sharing.doubts(), *teachers.given_away(left, settings)]
    remarks = [*handout.given_away, *sharing.remarks(), *teachers.remarks(left, settings)]
    handout.remarks = list(dict.fromkeys(remarks))
    _refuse(path, _try_unanswered(runner, handout))
    _refuse(path, _try_answered(runner, handout, sharing))
    return handout


def _try_again(sharing: Sharing, files: Files) -> Iterator[str]:
    """Find the answers whose results change when Python is started anew, as a pupil's is."""
    unjudged = {each.name: each for each in sharing.settings if not each.options["judge"]}
    runs = [MORE_RUNS if sharing.has_set_of_words(each) else 1 for each in unjudged.values()]
    for hash_seed in range(1, max(runs, default=0) + 1):
        with Runner(1, NOTEBOOK_SECONDS, hash_seed) as runner:
            found, _ = _run(runner, code_in(sharing.cells), files)
        for again in (each for each in found if each.name in unjudged):
            first = unjudged[again.name]
            yield from map(sharing.cells[first.cell - 1].says, _differences(first, again))


def _differences(first: Setting, again: Setting) -> Iterator[str]:
    exercise = exercise_from(**first.data())
    for one, other in zip(first.every_example(), again.every_example(), strict=False):
        if (one.case, one.typed) == (other.case, other.typed) and not agree(exercise, one, other):
            yield (
                f"In one run {as_call(first.name, one, '`')} {outcome(one, '`')}, and after a "
                f"restart it {outcome(other, '`')}. The order of a set of words changes at each "
                "start of Python, and so does the time. Sort the result, or add `any_order=True` "
                f"if its order does not matter. {NEEDS_JUDGE}"
            )


def _try_unanswered(runner: Runner, handout: Handout) -> Iterator[str]:
    """Run the pupils' version as it is handed out. An error is a remark, unless it is in syntax."""
    code = handout.pupils_code(handout.cells, answered=False)
    for slip in _run(runner, code, handout.files)[1]:
        cell = handout.cells[slip.cell - 1]
        if slip.is_syntax:
            advice = "Put whole statements between the marks, and indent the marks like them."
            yield cell.says(f"Without the answer, Python cannot read this cell. {advice}")
        else:
            sentence = f"This goes wrong for a pupil who has not answered yet. {slip.words}"
            handout.remarks.append(cell.says(sentence))


def _try_answered(runner: Runner, handout: Handout, sharing: Sharing) -> Iterator[str]:
    """Mark the pupils' version with the teacher's answers in it, which must get full marks."""
    code = handout.pupils_code(sharing.without_withheld(answered=True), answered=True)
    notebook = Notebook("your notebook", code)
    notebook.own = set(range(1, len(code) + 1))
    names = [setting.name for setting in handout.settings]
    judge = partial(judge_work, hidden=handout.hidden, hidden_files=handout.hidden_files)
    findings = judge(runner, [notebook], handout.files, handout.loader(), names)
    hidden_failures = {verdict.name: verdict for verdict in findings.hidden_failures}
    for name, verdict in (findings.verdicts | hidden_failures).items():
        if not verdict:
            details = [verdict.message, *(f"{label}: {text}" for label, text in verdict.rows)]
            sentence = f"Your own `{name}` does not pass in the pupils' version, which says:"
            yield "\n    ".join([handout.cell_of(name).says(sentence), *details])


def move_out(path: Path, folder: Path, handout: Handout) -> Path:
    """Move a teacher's notebook from a folder that pupils get into one beside it, and say where.

    Jupyter's copy of it goes too, and so do the data files, unless pupils get them anyway.
    """
    checkpoint = f".ipynb_checkpoints/{path.stem}-checkpoint{path.suffix}"
    names = [path.name, *files_named(read_cells(path), path.parent)]
    names += [checkpoint] if (path.parent / checkpoint).is_file() else []
    places = (folder.with_name(f"{folder.name}-teacher{n or ''}") for n in count())
    place = next(p for p in places if not any((p / name).exists() for name in names))
    for name in names:
        saving.write_new(place / name, (path.parent / name).read_bytes())
    for name in set(names) - handout.files.keys():
        (path.parent / name).unlink()
    return place / path.name


def _title(path: Path, cells: list[TeachersCell]) -> str:
    texts = "\n".join(cell.for_pupils() for cell in cells if not cell.is_code)
    heading = re.match(r"\s*# +(\S.*)", texts)
    return " ".join((heading[1] if heading else path.stem).split())[:80]


def _refuse(path: Path, found: Iterable[str]) -> None:
    if found := list(found):
        raise ValueError("\n  ".join([f"{path} cannot be handed out yet.", *found]))


@dataclass
class Slip:
    """What went wrong in a cell."""

    cell: int
    words: str
    is_syntax: bool = False


class Trial(NotebookTask):
    """A worker's task: run every cell, and tell of each exercise that is set and of each error."""

    sends: ClassVar[tuple[type, ...]] = (Slip, Setting)

    def prepare(self) -> None:
        super().prepare()
        lessons.kit()

    def run(self, channel: Channel) -> None:
        shell, settings = NotebookShell(self, channel), session.start(session.Session()).settings
        for cell in range(1, len(self.notebook.cells) + 1):
            shell.run_numbered_cell(cell)
            while settings:
                channel.send(replace(settings.pop(0), cell=cell))
            for error in shell.errors:
                if error.cell == cell and isinstance(error.cause, BaseException):
                    channel.send(_slip(cell, error.cause))


def _run(runner: Runner, code: list[str], files: Files) -> tuple[list[Setting], list[Slip]]:
    trial = Trial(Notebook("trial.ipynb", code), files, STATEMENT_SECONDS)
    run = runner.run(trial, NOTEBOOK_SECONDS)
    slips = [message for message in run.messages if isinstance(message, Slip)]
    if run.ending:
        too_slow = run.ending in (Ending.STUCK, Ending.OUT_OF_TIME)
        slips.append(Slip(run.last.cell, TOO_SLOW if too_slow else run.ending.value))
    return [message for message in run.messages if isinstance(message, Setting)], slips


def _slip(cell: int, error: BaseException) -> Slip:
    if isinstance(error, SettingError):
        return Slip(cell, str(error))
    if isinstance(error, SyntaxError):
        return Slip(cell, f"Python cannot read line {error.lineno}: {error.msg}.", True)
    lines = [f"The line is `{line}`." for _, line in learners_line(error)[:1]]
    tips = [DATA_FILES] * isinstance(error, FileNotFoundError)
    tips += [NO_MODULES] * isinstance(error, ModuleNotFoundError)
    if isinstance(error, NameError) and error.name == "set_exercise":
        tips = ["Put `from puzzlekit.course import set_exercise` in a cell above it."]
    return Slip(cell, " ".join([f"It stops with `{error_words(error)}`.", *lines, *tips]))
