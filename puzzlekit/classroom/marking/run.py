"""The whole of a marking run, from a download to the files that go back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from puzzlekit.classroom.marking.changes import Changes
from puzzlekit.classroom.marking.class_lists import read_roster
from puzzlekit.classroom.marking.downloads import Download, HandIn, read_download
from puzzlekit.classroom.marking.exercises import ExerciseMarker
from puzzlekit.classroom.marking.gradebooks import Gradebook, read_gradebook
from puzzlekit.classroom.marking.marks import Marks, printable, read_boundaries
from puzzlekit.classroom.marking.outputs import Outputs
from puzzlekit.classroom.marking.owners import Listed, joined
from puzzlekit.text.words import sentences_about


class Marker(Protocol):
    """What was set, and how to mark it: an `ExerciseMarker`, or a quiz's."""

    #: The marks before there are any pupils.
    blank: Marks
    #: The teacher's files that it was made from.
    sources: list[Path]
    #: The pupils for whom the work was made, if it names them.
    roster: list[Listed]

    def mark(self, hand_ins: Sequence[HandIn], pictures: bool, progress: bool) -> Marks: ...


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
    exercises: Path | str | Iterable[Path | str] | None = None,
    changes: Path | str | None = None,
) -> Marks:
    """Mark a platform's download, or a folder with an entry for each pupil, and write nothing.

    `lessons` are numbers, ranges, sittings such as "9.1", or names of lessons or exercises.
    `exercises` are notebooks of your own. With neither, all the lessons are marked, and there are
    no percentages. `jobs` pupils are marked at a time (by default, one for each core), for at most
    `seconds` each. Percentages always count the core only, whatever `core_only` says.
    """
    own = [exercises] if isinstance(exercises, Path | str) else exercises or []
    return mark_class(
        Path(folder),
        ExerciseMarker(lessons, [Path(each) for each in own], jobs, seconds),
        roster=Path(roster) if roster else None,
        changes=Path(changes) if changes else None,
        boundaries=boundaries,
        progress=progress,
    )


def mark_class(
    folder: Path,
    marker: Marker,
    outputs: Outputs | None = None,
    *,
    layout: str | None = None,
    roster: Path | None = None,
    gradebook: Path | None = None,
    assignment: str | None = None,
    changes: Path | None = None,
    boundaries: str = "",
    progress: bool = True,
    say: Callable[[str], object] = lambda text: None,
) -> Marks:
    """Mark a class, put in the teacher's `changes`, and write all the `outputs` or none.

    All the teacher's files are checked before any pupil's work is marked. `say` is given what the
    teacher should be told, as soon as it is known.
    """
    blank = replace(marker.blank, boundaries=read_boundaries(boundaries))
    if (gradebook or blank.boundaries) and not blank.what_was_set:
        raise ValueError("Grades and gradebooks need --lessons or --exercises: say what was set.")
    if changes and not changes.exists():
        raise ValueError(f"There is no file {changes}.")
    inputs = [*marker.sources, *filter(None, [roster, gradebook])]
    if outputs:
        outputs.changes_file = changes = changes or outputs.changes_file
        outputs.check([folder, *inputs], gradebook)
        inputs += outputs.paths(gradebook)
    if changes:
        early = Changes(changes)
        early.apply(blank)
        inputs.append(early.path)
    book = read_gradebook(gradebook, assignment) if gradebook else None
    pupils = list(book.pupils) if book else []
    for other in (read_roster(roster) if roster else [], marker.roster):
        pupils = joined(pupils, other) if pupils else other
    download = read_download(folder, layout, inputs, pupils, assignment)
    if book:
        _check_gradebook(book, download, blank)
    _say_lines(say, download.notices)

    marks = marker.mark(download.hand_ins, bool(outputs and outputs.feedback), progress)
    marks.boundaries = blank.boundaries
    typed = Changes(changes) if changes else None  # The teacher may have typed more meanwhile.
    marks.notices += typed.apply(marks) if typed else []
    waiting = [p.label for p in marks.pupils if p.has_work and p.waiting(marks.core)]
    marks.notices += sentences_about({"These have answers that wait for your mark: {}.": waiting})
    _say_lines(say, [*str(marks).split("\n"), *marks.notices])
    marks.notices[:0] = download.notices
    if outputs and typed:
        _say_lines(say, outputs.save(marks, typed, download.layout, book))
    return marks


def _say_lines(say: Callable[[str], object], lines: list[str]) -> None:
    say("\n".join(map(printable, lines)))


def _check_gradebook(book: Gradebook, download: Download, blank: Marks) -> None:
    book.check(blank.boundaries)
    # Moodle numbers its participants anew for each assignment, and imports by those numbers.
    by_number = download.layout == book.platform
    if not any(
        each.listed in book.pupils
        and each.entries
        and (each.id in each.listed.ids or not by_number)
        for each in download.hand_ins
    ):
        raise ValueError(
            "Nobody in the gradebook is in the download. Is it for another assignment? "
            + download.notices[-1]
        )
