"""Mark a class: settle what was set, and then mark the pupils side by side."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from puzzlekit.classroom.marking.class_lists import Listed, enrol, read_roster
from puzzlekit.classroom.marking.downloads import Download, HandIn, read_download
from puzzlekit.classroom.marking.marks import Marks, Pupil, read_boundaries
from puzzlekit.classroom.marking.work import Work, read_work
from puzzlekit.classroom.runner.answers import judge_work
from puzzlekit.classroom.runner.pool import Runner, checked_limits
from puzzlekit.course.courses import Loader, choose
from puzzlekit.course.handouts import found_in
from puzzlekit.course.lessons import kit

TEACHERS_OWN = "Not marked, as a teacher's own exercises need --exercises: {files}."


def grade(
    folder: Path | str,
    lessons: Iterable[str | int] = (),
    jobs: int | None = None,
    seconds: float = 120,
    progress: bool = True,
    *,
    roster: Path | str | None = None,
    boundaries: str = "",
    core_only: bool = False,
    exercises: Path | str | None = None,
) -> Marks:
    """Mark a platform's download, or a folder with an entry for each pupil.

    The pupils' code is run in confined processes. `lessons` are numbers, ranges or names (all,
    if none). `jobs` pupils are marked at a time (by default, one for each core), for at most
    `seconds` each. `exercises` is a notebook of your own, to mark in place of the kit's lessons.
    """
    marker = marker_for(exercises, lessons, jobs, seconds, boundaries, core_only)
    download = read_download(Path(folder), ignore=[Path(p) for p in (roster, exercises) if p])
    marker.enrol(download, read_roster(Path(roster)) if roster else [])
    return marker.mark(download, progress)


def marker_for(
    exercises: Path | str | None, lessons: Iterable[str | int], *options: Any
) -> "Marker":
    """A marker for a teacher's notebook, if one is named, and else for the kit's lessons."""
    if not exercises:
        return Marker(lessons, *options)
    if lessons:
        raise ValueError("Mark your own exercises and the kit's lessons in two separate runs.")
    from puzzlekit.classroom.authoring.handout import (
        read_handout,  # Both of these build on this module.
    )
    from puzzlekit.classroom.authoring.marking import OwnMarker

    return OwnMarker(read_handout(Path(exercises)), *options)


class Marker:
    """The teacher's choices, checked before any work is done."""

    def __init__(
        self,
        lessons: Iterable[str | int],
        jobs: int | None,
        seconds: float,
        boundaries: str = "",
        core_only: bool = False,
        pictures: bool = False,
        course: Loader = kit,
    ) -> None:
        self.jobs, self.seconds = checked_limits(jobs, seconds)
        self.course, whole = course, course()
        choices = [lessons] if isinstance(lessons, str) else map(str, lessons)
        chosen = choose(choices, list(whole.lessons))
        self.pictures = pictures
        self.blank = Marks(
            {
                n: [exercise.name for exercise in whole.lessons[n].exercises]
                for n in chosen or whole.lessons
            },
            pupils=[],
            chosen=chosen,
            extension_names=frozenset(e.name for e in whole.exercises() if e.extension),
            core_only=core_only,
            boundaries=read_boundaries(boundaries),
        )
        if course is not kit:  # Whoever names another course has set it.
            self.blank.titles = {name: lesson.title for name, lesson in whole.lessons.items()}
            self.blank.chosen = list(self.blank.lessons)

    def enrol(self, download: Download, roster: list[Listed]) -> None:
        if roster:
            enrol(download, roster)

    def mark(self, download: Download, progress: bool = True) -> Marks:
        """The marks, with the pupils in the order of the hand-ins."""

        def mark_one(hand_in: HandIn) -> Pupil:
            return self.mark_pupil(hand_in, read_work(hand_in), runner)

        with Runner(self.jobs, self.seconds) as runner:
            pupils = runner.map(mark_one, download.hand_ins, "Marking", progress)
        return replace(self.blank, pupils=pupils, notices=download.notices)

    def mark_pupil(self, hand_in: HandIn, work: Work, runner: Runner) -> Pupil:
        work.set_aside([each for each in work.notebooks if found_in(each.cells)[0]], TEACHERS_OWN)
        return self.run_work(hand_in, work, runner)

    def run_work(self, hand_in: HandIn, work: Work, runner: Runner, **options: Any) -> Pupil:
        found = judge_work(
            runner,
            work.notebooks,
            work.files,
            self.course,
            self.blank.exercises,
            unread=work.problems,
            pictures=self.pictures,
            **options,
        )
        problems, notes = (
            hand_in.problems + found.problems,
            hand_in.notes + work.notes + found.notes,
        )
        return Pupil(
            hand_in.name,
            found.verdicts,
            problems,
            hand_in.id,
            notes,
            found.judgements,
            found.marked,
            found.hidden_failures,
        )
