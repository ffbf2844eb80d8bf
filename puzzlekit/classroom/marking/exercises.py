"""Mark exercises: those of the kit's lessons that were set, and those of a teacher's notebooks."""

import copy
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path, PurePosixPath

from puzzlekit.classroom.authoring.handout import Handout, read_handout
from puzzlekit.classroom.marking.downloads import HandIn
from puzzlekit.classroom.marking.marks import Marks, Pupil
from puzzlekit.classroom.marking.owners import Listed
from puzzlekit.classroom.marking.work import Work, blank_pupil, read_work
from puzzlekit.classroom.runner.answers import Findings, judge_work
from puzzlekit.classroom.runner.notebooks import Notebook, kits
from puzzlekit.classroom.runner.pool import Runner, checked_limits
from puzzlekit.course import handouts
from puzzlekit.course.courses import choose
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.lessons import kit
from puzzlekit.text.words import listing

TEACHERS_OWN = "Not marked, as a teacher's own exercises need --exercises: {files}."
OTHER_WORK = "Not marked, as it holds other exercises: {files}."


@dataclass
class Part:
    """The exercises that were set from one course: the kit's, or one notebook of the teacher's."""

    exercises: list[Exercise]
    handout: Handout | None = None
    #: Each exercise's column. That is its name, unless an earlier part has the same name.
    columns: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.handout.title if self.handout else ""


class ExerciseMarker:
    """The teacher's choices, checked before any work is done."""

    def __init__(
        self,
        lessons: Iterable[str | int] = (),
        notebooks: Sequence[Path] = (),
        jobs: int | None = None,
        seconds: float = 120,
    ) -> None:
        self.jobs, self.seconds = checked_limits(jobs, seconds)
        self.sources, self.roster = list(notebooks), list[Listed]()
        text = lessons if isinstance(lessons, str) else " ".join(map(str, lessons))
        choices = text.replace(",", " ").split()
        self.parts = _parts(choices, [read_handout(path) for path in notebooks])
        self.blank, descriptions = Marks({}, {}, {}), []
        for part in self.parts:
            course = part.handout.loader()() if part.handout else kit()
            for lesson in course.lessons.values():
                if chosen := [each for each in part.exercises if each.lesson == lesson.name]:
                    self._add(part, chosen, lesson.title, by_name=choices)
                    some = "" if chosen == lesson.exercises or part.handout else _which(chosen)
                    descriptions.append(lesson.title + some)
        if choices or notebooks:
            self.blank.what_was_set = listing(descriptions, most=99)

    def _add(self, part: Part, exercises: list[Exercise], title: str, by_name: list[str]) -> None:
        marks, lesson = self.blank, exercises[0].lesson
        marks.titles[lesson], marks.lessons[lesson] = title, []
        for each in exercises:
            column = f"{each.name} ({title})" if each.name in marks.worth else each.name
            part.columns[each.name] = column
            marks.lessons[lesson].append(column)
            marks.worth[column] = Fraction(str(each.points))
            cell = part.handout.cell_of(each.name).source if part.handout else each.solution
            marks.answer_cells[column] = cell
            # An extension counts if it was set by name, or if nothing but extensions were.
            if each.extension and each.name not in by_name:
                has_core = any(not e.extension for p in self.parts for e in p.exercises)
                marks.extensions |= {column} if has_core else set()

    def mark(self, hand_ins: Sequence[HandIn], pictures: bool, progress: bool) -> Marks:
        def mark_one(hand_in: HandIn) -> Pupil:
            return self._mark_pupil(hand_in, runner, pictures)

        with Runner(self.jobs, self.seconds) as runner:
            pupils = runner.map(mark_one, hand_ins, "Marking", progress)
        return replace(self.blank, pupils=pupils, notices=[])

    def _mark_pupil(self, hand_in: HandIn, runner: Runner, pictures: bool) -> Pupil:
        work = read_work(hand_in)
        chosen = [self._notebooks_for(part, work) for part in self.parts]
        others = [each for each in work.notebooks if not any(each in some for some in chosen)]
        work.set_aside(others, OTHER_WORK if self.sources else TEACHERS_OWN)
        pupil = blank_pupil(hand_in, work)
        for part, notebooks in zip(self.parts, chosen, strict=True):
            found = _judge(part, notebooks, work, runner, pictures)
            if work.notebooks and not notebooks and not work.problems:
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

    def _notebooks_for(self, part: Part, work: Work) -> list[Notebook]:
        """A function of the same name in another course, or another week's, is no answer."""
        titles = [handouts.found_in(notebook.cells)[0] for notebook in work.notebooks]
        # The teacher may have changed the title after handing the notebook out.
        renamed = bool(part.title) and len(self.sources) == 1 and part.title not in titles
        return [
            notebook
            for notebook, title in zip(work.notebooks, titles, strict=True)
            if (
                title == part.title or renamed if title else not (part.title and _is_ours(notebook))
            )
        ]


def _parts(choices: list[str], own: list[Handout]) -> list[Part]:
    """A name in the teacher's own notebook goes before the same name in the kit."""
    if len({handout.title for handout in own}) < len(own):
        raise ValueError("Two of your notebooks have the same title. Mark them in separate runs.")
    parts = []
    for handout in own:
        exercises = list(handout.loader()().exercises())
        parts.append(Part([e for e in exercises if e.name in choices] or exercises, handout))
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
    first = chosen[0]
    sitting = [e for e in kit().lessons[first.lesson].exercises if e.sitting == first.sitting]
    return f".{first.sitting}" if chosen == sitting else f" ({', '.join(e.name for e in chosen)})"


def _is_ours(notebook: Notebook) -> bool:
    return (
        PurePosixPath(notebook.path).stem in kits("notebooks")
        or any(re.fullmatch(r"progress\(\d+\)", cell.strip()) for cell in notebook.cells)
        or any(notebook.share_of(cells) >= 0.5 for cells in kits("notebooks").values() if cells)
    )


def _judge(
    part: Part, notebooks: list[Notebook], work: Work, runner: Runner, pictures: bool
) -> Findings:
    names, handout = list(part.columns), part.handout
    if not handout:
        return judge_work(
            runner, notebooks, work.files, kit, names, unread=work.problems, pictures=pictures
        )
    handed_out = {"", *(cell.source.strip() for cell in handout.pupils_cells())}
    notebooks = [copy.copy(notebook) for notebook in notebooks]
    unread, notes = list(work.problems), []
    for notebook in notebooks:
        cells = enumerate(notebook.cells, start=1)
        notebook.own = {n for n, cell in cells if cell.strip() not in handed_out}
        title, packed = handouts.found_in(notebook.cells)
        if title and title != handout.title:
            unread.append(f"{notebook.path} is “{title}”, and not “{handout.title}”.")
        elif title and _checks_in(packed) != _checks_in(handout.packed()):
            notes.append(
                f"The checks in {notebook.path} differ from those that marking used. It may be an "
                "earlier version."
            )
    found = judge_work(
        runner,
        notebooks,
        work.files,
        handout.loader(),
        names,
        unread=unread,
        pictures=pictures,
        hidden=handout.hidden,
        hidden_files=handout.hidden_files,
    )
    found.notes += notes
    return found


def _checks_in(packed: str) -> object:
    """The teacher may add hidden cases and hints afterwards, so those are left out."""
    try:
        return [(each["name"], each["examples"]) for each in handouts.unpack(packed)["exercises"]]
    except (ValueError, LookupError, TypeError):
        return None
