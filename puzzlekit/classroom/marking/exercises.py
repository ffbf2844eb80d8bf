"""Mark exercises: those of the kit's lessons that were set, and those of a teacher's notebooks."""

import copy
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import groupby
from pathlib import Path, PurePosixPath

from puzzlekit.classroom.authoring.handout import Handout, read_handout
from puzzlekit.classroom.marking.marks import Marks, Pupil
from puzzlekit.classroom.marking.owners import HandIn, Listed
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.runner.answers import Findings, judge_work
from puzzlekit.classroom.runner.notebooks import Notebook, kits
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.course import handouts
from puzzlekit.course.exercise import Exercise, choose
from puzzlekit.course.lessons import kit
from puzzlekit.text.words import listing


@dataclass
class Part:
    """The exercises that were set from one course: the kit's, or one notebook of the teacher's."""

    exercises: list[Exercise]
    handout: Handout | None = None
    title: str = ""
    #: Each exercise's column. That is its name, unless an earlier part has the same name.
    columns: dict[str, str] = field(default_factory=dict)

    def notebooks_in(self, work: Work, only_handout: bool) -> list[Notebook]:
        """A function of the same name in another course, or another week's, is no answer."""
        titles = [handouts.found_in(notebook.cells)[0] for notebook in work.notebooks]
        # The teacher may have changed the title after handing the notebook out.
        renamed = self.title and only_handout and self.title not in titles
        return [
            each
            for each, title in zip(work.notebooks, titles, strict=True)
            if (title == self.title or renamed if title else not (self.title and _is_ours(each)))
        ]

    def judge(self, notebooks: list[Notebook], work: Work, runner: Runner, draw: bool) -> Findings:
        judge, names = partial(judge_work, runner, pictures=draw), list(self.columns)
        if not (handout := self.handout):
            return judge(notebooks, work.files, kit, names, unread=work.problems)
        handed_out = {"", *(cell.source.strip() for cell in handout.pupils_cells())}
        notebooks, unread, notes = list(map(copy.copy, notebooks)), list(work.problems), []
        for each in notebooks:
            each.own = {n for n, cell in enumerate(each.cells, 1) if cell.strip() not in handed_out}
            title, packed = handouts.found_in(each.cells)
            handout = handout.as_checked_in(packed)
            if title and title != self.title:
                unread.append(f"{each.path} is “{title}”, and not “{self.title}”.")
            elif title and _checks_in(packed) != _checks_in(handout.packed()):
                notes.append(
                    f"The checks in {each.path} differ from those that marking used. It may be an "
                    "earlier version."
                )
        judge = partial(judge, hidden=handout.hidden, hidden_files=handout.hidden_files)
        found = judge(notebooks, work.files, handout.loader(), names, unread=unread)
        found.notes += notes
        return found


class ExerciseMarker:
    """The teacher's choices, checked before any work is done."""

    def __init__(
        self,
        lessons: Iterable[str | int] = (),
        notebooks: Sequence[Path] = (),
        jobs: int | None = None,
        seconds: float = 120,
    ) -> None:
        self.runner = Runner(jobs, seconds)
        self.sources, self.roster = list(notebooks), list[Listed]()
        text = lessons if isinstance(lessons, str) else " ".join(map(str, lessons))
        choices = text.replace(",", " ").split()
        self.parts = _parts(choices, [read_handout(path) for path in notebooks])
        self.blank = marks = Marks({}, {}, {})
        has_core = any(not each.extension for part in self.parts for each in part.exercises)
        described = []
        for part in self.parts:
            for lesson, group in groupby(part.exercises, key=lambda each: each.lesson):
                marks.titles[lesson] = title = part.title or kit().lessons[lesson].title
                for each in (chosen := list(group)):
                    column = f"{each.name} ({title})" if each.name in marks.worth else each.name
                    part.columns[each.name] = column
                    marks.lessons.setdefault(lesson, []).append(column)
                    marks.worth[column] = Fraction(str(each.points))
                    cell = part.handout.cell_of(each.name).source if part.handout else each.solution
                    marks.answer_cells[column] = cell
                    # An extension counts if it was set by name, or if nothing but extensions were.
                    if each.extension and has_core and each.name not in choices:
                        marks.extensions.add(column)
                described.append(part.title or title + _which(chosen))
        marks.what_was_set = listing(described, most=99) if choices or notebooks else ""

    def mark(self, hand_ins: Sequence[HandIn], pictures: bool, progress: bool) -> Marks:
        with replace(self.runner) as runner:
            mark_pupil = partial(self._mark_pupil, runner, pictures)
            pupils = runner.map(mark_pupil, hand_ins, "Marking", progress)
        return replace(self.blank, pupils=pupils, notices=[])

    def _mark_pupil(self, runner: Runner, pictures: bool, hand_in: HandIn) -> Pupil:
        work = Work(hand_in.entries)
        chosen = [part.notebooks_in(work, len(self.sources) == 1) for part in self.parts]
        if others := [n.path for n in work.notebooks if not any(n in some for some in chosen)]:
            needs_option = "a teacher's own exercises need --exercises"
            reason = "it holds other exercises" if self.sources else needs_option
            work.not_marked(others, reason, harmless=any(chosen))
        pupil = Pupil.of(hand_in, work, has_work=any(chosen))
        for part, notebooks in zip(self.parts, chosen, strict=True):
            found = part.judge(notebooks, work, runner, pictures)
            if pupil.has_work and not notebooks and not work.problems:
                found.problems.append(f"Nothing was handed in for {part.title or 'the lessons'}.")
                found.marked = True
            for name, column in part.columns.items():
                pupil.verdicts[column] = verdict = found.verdicts[name]
                if name in found.judgements:
                    pupil.judgements[column] = found.judgements[name]
                if found.marked or verdict:
                    pupil.automatic[column] = self.blank.worth[column] * bool(verdict)
            pupil.problems += [each for each in found.problems if each not in pupil.problems]
            pupil.notes += [each for each in found.notes if each not in pupil.notes]
            pupil.hidden_failures += found.hidden_failures
        return pupil


def _parts(choices: list[str], own: list[Handout]) -> list[Part]:
    """A name in the teacher's own notebook goes before the same name in the kit."""
    if len({handout.title for handout in own}) < len(own):
        raise ValueError("Two of your notebooks have the same title. Mark them in separate runs.")
    parts = []
    for handout in own:
        exercises = list(handout.loader()().exercises())
        named = [exercise for exercise in exercises if exercise.name in choices]
        parts.append(Part(named or exercises, handout, handout.title))
    theirs = {exercise.name for part in parts for exercise in part.exercises}
    choices = [choice for choice in choices if choice not in theirs] or ["all"] * (not own)
    chosen = {exercise for choice in choices for exercise in _meant_by(choice)}
    ours = [exercise for exercise in kit().exercises() if exercise in chosen]
    return [Part(ours), *parts] if ours else parts


def _meant_by(choice: str) -> list[Exercise]:
    """The kit's exercises in a lesson, a range or a sitting, or the one with that name.

    >>> [exercise.name for exercise in _meant_by("2")][:2], len(_meant_by("neighbours"))
    (['is_up', 'neighbours'], 1)
    """
    course = kit()
    if named := [exercise for exercise in course.exercises() if exercise.name == choice]:
        return named
    lessons, sitting = choice.split(".") if re.fullmatch(r"\d+\.\d+", choice) else (choice, "")
    names = choose([lessons], list(course.lessons))
    found = [exercise for exercise in course.exercises() if exercise.lesson in names]
    sittings = sorted({exercise.sitting for exercise in found})
    if sitting and int(sitting) not in sittings:
        others = listing((f"{lessons}.{number}" for number in sittings), last="or")
        raise ValueError(f"No sitting {choice} has exercises. Choose {others}.")
    return [exercise for exercise in found if not sitting or exercise.sitting == int(sitting)]


def _which(chosen: list[Exercise]) -> str:
    """What follows a lesson's title if only some of its exercises were set."""
    whole, sitting = kit().lessons[chosen[0].lesson].exercises, chosen[0].sitting
    if chosen == [exercise for exercise in whole if exercise.sitting == sitting]:
        return "" if chosen == whole else f".{sitting}"
    return "" if chosen == whole else f" ({', '.join(exercise.name for exercise in chosen)})"


def _is_ours(notebook: Notebook) -> bool:
    return (
        PurePosixPath(notebook.path).stem in kits("notebooks")
        or any(re.fullmatch(r"progress\(\d+\)", cell.strip()) for cell in notebook.cells)
        or any(notebook.share_of(cells) >= 0.5 for cells in kits("notebooks").values() if cells)
    )


def _checks_in(packed: str) -> object:
    """The teacher may add hidden cases and hints afterwards, so those are left out."""
    try:
        return [(each["name"], each["examples"]) for each in handouts.unpack(packed)["exercises"]]
    except (ValueError, LookupError, TypeError):
        return None
