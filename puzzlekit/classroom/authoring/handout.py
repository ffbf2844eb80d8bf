"""Check a teacher's notebook, and make the pupils' version and the data for marking from it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

from puzzlekit import saving
from puzzlekit.classroom.authoring import faults
from puzzlekit.classroom.authoring.cells import KITS_IMPORT, TeachersCell, notebook_file, read_cells
from puzzlekit.classroom.authoring.sharing import Sharing, files_named
from puzzlekit.classroom.authoring.trial import NOTEBOOK_SECONDS, run_cells
from puzzlekit.classroom.runner.answers import judge_work
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.course import handouts
from puzzlekit.course.cells import EXERCISE_TAG
from puzzlekit.course.exercise import Example, Loader
from puzzlekit.course.handouts import course_from, example_from, exercise_from
from puzzlekit.course.setting import NEEDS_JUDGE, TAKEN, Setting, agree, as_call, outcome
from puzzlekit.text.words import counted, listing

MOST_PACKED = 1_000_000  # characters
FIRST_LINE = "# Run this cell first, and leave it as it is. It holds the checks and the hints."
#: The order of a set of words changes from one start of Python to the next. Two words keep their
#: order half of the time, so a notebook that may have such a set is run this many more times.
MORE_RUNS = 6


@dataclass
class Handout:
    """A teacher's notebook, taken apart."""

    title: str
    #: Without the statements that only the answers or the cases need.
    cells: list[TeachersCell]
    settings: list[Setting]
    #: The code of each exercise's judge, if it has one.
    judges: dict[str, str | None]
    #: The data files that pupils get, and those that only the hidden cases need.
    files: dict[str, bytes]
    hidden_files: dict[str, bytes]
    #: What the teacher may want to change.
    remarks: list[str] = field(default_factory=list)
    #: The remarks about what pupils can see of an answer or a hidden case.
    given_away: list[str] = field(default_factory=list)

    @property
    def hidden(self) -> dict[str, list[Example]]:
        return {each.name: list(map(example_from, each.hidden)) for each in self.settings}

    def packed(self) -> str:
        stubs = [self._text(cell) for cell in self.cells if self._answered_in(cell)]
        exercises = [setting.data(self.judges[setting.name]) for setting in self.settings]
        return handouts.pack(exercises, stubs, self.files)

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

    def pupils_cells(self) -> list[TeachersCell]:
        kept = [
            replace(cell, source=text, tags=[EXERCISE_TAG + n for n in self._answered_in(cell)])
            for cell in self.cells
            if (text := self._text(cell))
        ]
        start = int(not kept[0].is_code)  # below the title
        kept.insert(start, TeachersCell(0, "code", self._first_cell()))
        if not any(cell.is_code and re.search(r"(?m)^progress\(", cell.source) for cell in kept):
            kept.append(TeachersCell(0, "code", "progress()"))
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
            if self.judges[each.name]:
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
        return _tried_out(runner, path, cells, code)


def _tried_out(runner: Runner, path: Path, cells: list[TeachersCell], code: list[str]) -> Handout:
    beside = files_named(cells, path.parent)
    found, slips = run_cells(runner, code, beside)
    _refuse(path, [cells[slip.cell - 1].says(slip.words) for slip in slips[:1]])
    _refuse(path, [] if found else ["No cell runs `set_exercise(...)`."])
    settings = [(cells[number - 1], setting) for number, setting in found]
    _refuse(path, faults.in_the_exercises(cells, settings))
    sharing = Sharing(cells, settings)
    _refuse(path, sharing.faults())
    _refuse(path, _try_again(code, beside, sharing))

    judges = {setting.name: sharing.judge(setting.name) for _, setting in settings}
    left, each_set = sharing.without_withheld(), [setting for _, setting in settings]
    handout = Handout(_title(path, cells), left, each_set, judges, *sharing.files(beside))
    if len(handout.packed()) > MOST_PACKED:
        _refuse(path, ["The cases and data files would take over 1 MB. Choose smaller ones."])
    handout.given_away = [*sharing.doubts(), *faults.given_away(left, settings, judges)]
    remarks = [*handout.given_away, *sharing.remarks(), *faults.remarks(left, settings)]
    handout.remarks = list(dict.fromkeys(remarks))
    _refuse(path, _try_unanswered(runner, handout) or _try_answered(runner, handout, sharing))
    return handout


def _try_again(code: list[str], files: dict[str, bytes], sharing: Sharing) -> list[str]:
    """Find the answers whose results change when Python is started anew, as a pupil's is."""
    unjudged = {s.name: (cell, s) for cell, s in sharing.settings if not s.options["judge"]}
    runs = [MORE_RUNS if sharing.has_set_of_words(each) else 1 for _, each in unjudged.values()]
    for hash_seed in range(1, max(runs, default=0) + 1):
        with Runner(1, NOTEBOOK_SECONDS, hash_seed) as runner:
            found, _ = run_cells(runner, code, files)
        for _, again in found:
            if again.name in unjudged:
                cell, first = unjudged[again.name]
                if difference := _difference(first, again):
                    return [cell.says(difference)]
    return []


def _difference(first: Setting, again: Setting) -> str:
    exercise = exercise_from(**first.data(judge=None))
    for one, other in zip(
        map(example_from, first.examples + first.hidden),
        map(example_from, again.examples + again.hidden),
        strict=False,
    ):
        if (one.case, one.typed) == (other.case, other.typed) and not agree(exercise, one, other):
            return (
                f"In one run {as_call(first.name, one, '`')} {outcome(one, '`')}, and after a "
                f"restart it {outcome(other, '`')}. The order of a set of words changes at each "
                "start of Python, and so does the time. Sort the result, or add `any_order=True` "
                f"if its order does not matter. {NEEDS_JUDGE}"
            )
    return ""


def _try_unanswered(runner: Runner, handout: Handout) -> list[str]:
    """Run the pupils' version as it is handed out. An error is a remark, unless it is in syntax."""
    found = []
    code = handout.pupils_code(handout.cells, answered=False)
    for slip in run_cells(runner, code, handout.files)[1]:
        cell = handout.cells[slip.cell - 1]
        if slip.is_syntax:
            advice = "Put whole statements between the marks, and indent the marks like them."
            found.append(cell.says(f"Without the answer, Python cannot read this cell. {advice}"))
        else:
            sentence = f"This goes wrong for a pupil who has not answered yet. {slip.words}"
            handout.remarks.append(cell.says(sentence))
    return found


def _try_answered(runner: Runner, handout: Handout, sharing: Sharing) -> list[str]:
    """Mark the pupils' version with the teacher's answers in it, which must get full marks."""
    code = handout.pupils_code(sharing.without_withheld(answered=True), answered=True)
    notebook = Notebook("your notebook", code)
    notebook.own = set(range(1, len(code) + 1))
    findings = judge_work(
        runner,
        [notebook],
        handout.files,
        handout.loader(),
        [setting.name for setting in handout.settings],
        hidden=handout.hidden,
        hidden_files=handout.hidden_files,
    )
    found = []
    hidden_failures = {verdict.name: verdict for verdict in findings.hidden_failures}
    for name, verdict in (findings.verdicts | hidden_failures).items():
        if not verdict:
            details = [verdict.message, *(f"{label}: {text}" for label, text in verdict.rows)]
            sentence = f"Your own `{name}` does not pass in the pupils' version, which says:"
            found.append("\n    ".join([handout.cell_of(name).says(sentence), *details]))
    return found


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


def _without_comments(imported: str) -> list[str]:
    return re.sub("#.*", "", imported).split(",")


def _refuse(path: Path, found: Iterable[str]) -> None:
    if found := list(found):
        raise ValueError("\n  ".join([f"{path} cannot be handed out yet.", *found]))
