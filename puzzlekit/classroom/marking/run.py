"""The whole of a marking run, from a download to the files that go back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from puzzlekit import saving
from puzzlekit.classroom.marking import reports
from puzzlekit.classroom.marking.changes import ChangesFile
from puzzlekit.classroom.marking.class_lists import read_roster
from puzzlekit.classroom.marking.downloads import OUR_MARK, ROOM_CHANGES, ROOM_LIST, read_download
from puzzlekit.classroom.marking.exercises import ExerciseMarker
from puzzlekit.classroom.marking.gradebooks import as_gradebook
from puzzlekit.classroom.marking.marks import Marks, read_boundaries
from puzzlekit.classroom.marking.names import file_stems, printable
from puzzlekit.classroom.marking.owners import HandIn, Listed, joined
from puzzlekit.classroom.marking.tables import guessed_letters, read_rows
from puzzlekit.text.words import counted, sentences_about

MOODLE_ZIP = "moodle-feedback.zip"
PAGE = "{} - feedback.html"


class Marker(Protocol):
    """What was set, and how to mark it: an `ExerciseMarker`, or a quiz's."""

    #: The marks before there are any pupils.
    blank: Marks
    #: The teacher's files that it was made from.
    sources: list[Path]
    #: The pupils for whom the work was made, if it names them.
    roster: list[Listed]

    def mark(self, hand_ins: Sequence[HandIn], pictures: bool, progress: bool) -> Marks: ...


@dataclass
class Outputs:
    """Where the results go. The files that are not named go beside the spreadsheet."""

    csv: Path
    report: Path | None = None
    feedback: Path | None = None
    delimiter: str = ","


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
    marker = ExerciseMarker(lessons, [Path(each) for each in own], jobs, seconds)
    listed, typed = (Path(each) if each else None for each in (roster, changes))
    return mark_class(
        Path(folder), marker, roster=listed, changes=typed, boundaries=boundaries, progress=progress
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

    All the teacher's files are checked before any pupil's work is marked. `say` is given what
    the teacher should be told, as soon as it is known.
    """
    grades = read_boundaries(boundaries)
    if (gradebook or grades) and not marker.blank.what_was_set:
        raise ValueError("Grades and gradebooks need --lessons or --exercises: say what was set.")
    if changes and not changes.exists():
        raise ValueError(f"There is no file {changes}.")
    if not changes and (folder / ROOM_LIST).is_file():
        changes = folder / ROOM_CHANGES  # A room has one such table, however it is marked.
    ours = [*marker.sources, *filter(None, [roster, gradebook])]  # not the pupils' files
    if outputs:
        saving.check_writable(csv := outputs.csv)  # The other names are made from this one.
        report = outputs.report or csv.with_suffix(".html")
        changes = changes or csv.with_name(f"{csv.stem}-changes.csv")
        filled = [csv.with_name(f"{gradebook.stem}-filled.csv")] if gradebook else []
        written = [csv, report, changes, *filled]
        check_paths(written, [folder, *ours], outputs.feedback)
        ours += written
    if changes:
        (early := ChangesFile(changes)).apply(marker.blank)
        ours.append(early.path)
    book = as_gradebook(read_rows(gradebook), gradebook, assignment) if gradebook else None
    pupils, notices = list[Listed](), []
    for path in filter(None, [gradebook, roster]):
        listed = list(book.pupils) if book and path is gradebook else read_roster(path)
        notices += guessed_letters(path, [pupil.name for pupil in listed])
        pupils = joined(pupils, listed)
    download = read_download(folder, layout, ours, joined(pupils, marker.roster), assignment)
    if book:
        book.check(download, grades)
    say("\n".join(map(printable, notices := download.notices + notices)))

    marks = marker.mark(download.hand_ins, bool(outputs and outputs.feedback), progress)
    marks.boundaries = grades
    typed = ChangesFile(changes) if changes else None  # The teacher may have typed more meanwhile.
    marks.notices += typed.apply(marks) if typed else []
    waiting = [p.label for p in marks.pupils if p.has_work and p.waiting(marks.core)]
    marks.notices += sentences_about({"These have answers that wait for your mark: {}.": waiting})
    say("\n".join([str(marks), *map(printable, marks.notices)]))
    marks.notices[:0] = notices
    if outputs and typed:
        files = {csv: reports.spreadsheet(marks, outputs.delimiter), report: reports.report(marks)}
        said: list[str] = []
        if book:
            files[filled[0]], said = book.filled(marks)
        said += _save(files, marks, typed, outputs, download.layout)
        say("\n".join(map(printable, said)))
    return marks


def check_paths(outputs: list[Path], inputs: list[Path], folder: Path | None = None) -> None:
    """Fail now for a file or a folder that could not be written later, or is needed for more."""
    taken = {path.resolve() for path in inputs}
    for path in [*outputs, *filter(None, [folder])]:
        if path.resolve() in taken:
            raise ValueError(f"Two of the files cannot both be {path}. Give another name.")
        taken.add(path.resolve())
        saving.check_writable(path / MOODLE_ZIP if path is folder else path)


def _save(
    files: dict[Path, bytes], marks: Marks, changes: ChangesFile, outputs: Outputs, layout: str
) -> list[str]:
    """Write every file, or none, and keep what each replaces. Give what to tell the teacher."""
    backups, said = {path: saving.old_name(path) for path in files}, list[str]()
    writes = dict[Path, bytes | None](files)
    if changes.path.suffix.lower() == ".csv":  # A workbook of the teacher's is only read.
        writes[changes.path] = changes.as_file(marks, outputs.delimiter)
    if folder := outputs.feedback:  # Earlier pages move away, so that none is handed out.
        pages, said = _feedback(marks, layout, folder)
        old = folder.with_name(f"{folder.name}-old") if folder.name else folder / "feedback-old"
        for path in filter(Path.is_file, [*folder.glob(PAGE.format("*")), folder / MOODLE_ZIP]):
            if path in pages or OUR_MARK in saving.read(path):
                writes[path], backups[path] = None, old / path.name
        writes |= pages
    kept = saving.write_all(writes, backups=backups)
    if kept.keys() - files.keys():
        said.append(f"Moved the earlier feedback to {old}")
    said.append(f"To change a mark or add a comment, edit {changes.path} and mark again.")
    return [saving.wrote(path, kept.get(path)) for path in files] + said


def _feedback(marks: Marks, layout: str, folder: Path) -> tuple[dict[Path, bytes], list[str]]:
    pages = [reports.feedback_page(marks, pupil) for pupil in marks.pupils]
    stems = file_stems((pupil.name, pupil.id) for pupil in marks.pupils)
    files = {folder / PAGE.format(stem): page for stem, page in zip(stems, pages, strict=True)}
    said = [f"Wrote {counted(len(pages), 'feedback page')} to {folder}"]
    if any(pupil.group for pupil in marks.pupils):
        said.append("There is no zip for Moodle, which would show each page to the whole group.")
    elif layout == "moodle" and any(pupil.id for pupil in marks.pupils):
        files[folder / MOODLE_ZIP] = reports.moodle_zip(marks.pupils, pages)
        said.append(f"Wrote {folder / MOODLE_ZIP} (upload any worksheet before it)")
    return files, said
