"""The files that one run of marking writes: checked before it starts, and saved all or none."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from puzzlekit import saving
from puzzlekit.classroom.marking import reports
from puzzlekit.classroom.marking.changes import Changes
from puzzlekit.classroom.marking.finding import OUR_MARK
from puzzlekit.classroom.marking.gradebooks import Gradebook
from puzzlekit.classroom.marking.marks import Marks
from puzzlekit.classroom.marking.names import file_stems
from puzzlekit.text.words import counted

MOODLE_ZIP = "moodle-feedback.zip"
PAGE = "{} - feedback.html"


def check_paths(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Fail now for any file that could not be written later, or that is needed for more."""
    taken = {path.resolve() for path in inputs}
    for path in outputs:
        if path.resolve() in taken:
            raise ValueError(f"Two of the files cannot both be {path}. Give another name.")
        taken.add(path.resolve())
        saving.check_writable(path)


@dataclass
class Outputs:
    """Where the results go. The files that are not named go beside the spreadsheet."""

    csv: Path
    report: Path | None = None
    feedback: Path | None = None
    delimiter: str = ","

    def __post_init__(self) -> None:
        saving.check_writable(self.csv)  # The other names are made from this one.
        self.report_file = self.report or self.csv.with_suffix(".html")
        self.changes_file = self.csv.with_name(f"{self.csv.stem}-changes.csv")

    def filled(self, gradebook: Path) -> Path:
        return self.csv.with_name(f"{gradebook.stem}-filled.csv")

    def paths(self, gradebook: Path | None) -> list[Path]:
        filled = [self.filled(gradebook)] if gradebook else []
        return [self.csv, self.report_file, self.changes_file, *filled]

    def check(self, inputs: list[Path], gradebook: Path | None) -> None:
        check_paths(self.paths(gradebook), inputs)
        if self.feedback:
            if self.feedback.resolve() in map(Path.resolve, inputs + self.paths(gradebook)):
                raise ValueError(f"{self.feedback} is in use. Give the feedback its own folder.")
            saving.check_writable(self.feedback / MOODLE_ZIP)

    def save(
        self, marks: Marks, changes: Changes, layout: str, book: Gradebook | None
    ) -> list[str]:
        """Write every file, or none. Give what the teacher should be told."""
        files = {
            self.csv: reports.spreadsheet(marks, self.delimiter),
            self.report_file: reports.report(marks),
        }
        said: list[str] = []
        if book:
            files[self.filled(book.path)], said = book.filled(marks)
        if changes.path.suffix.lower() == ".csv":  # A workbook of the teacher's is only read.
            files[changes.path] = changes.as_file(marks, self.delimiter)
        kept: dict[Path, bytes | None] = {}
        for path, content in files.items():
            said.append(f"Wrote {path}")
            # The table of changes loses nothing, so it needs no copy.
            if path != changes.path and path.exists() and (old := saving.read(path)) != content:
                kept[copy := saving.numbered(path.with_stem(f"{path.stem}-old"))] = old
                said[-1] += f" (the file that was there is now {copy})"
        if self.feedback:
            pages = _feedback(marks, layout, self.feedback, said)
            kept |= _moved_away(self.feedback, pages, said)
            files |= pages
        saving.write_all({**kept, **files})
        return [*said, f"To change a mark or add a comment, edit {changes.path} and mark again."]


def _feedback(marks: Marks, layout: str, folder: Path, said: list[str]) -> dict[Path, bytes]:
    pages = [reports.feedback_page(marks, pupil) for pupil in marks.pupils]
    stems = file_stems((pupil.name, pupil.id) for pupil in marks.pupils)
    files = {folder / PAGE.format(stem): page for stem, page in zip(stems, pages, strict=True)}
    said.append(f"Wrote {counted(len(pages), 'feedback page')} to {folder}")
    if any(pupil.group for pupil in marks.pupils):
        said.append("There is no zip for Moodle, which would show each page to the whole group.")
    elif layout == "moodle" and any(pupil.id for pupil in marks.pupils):
        files[folder / MOODLE_ZIP] = reports.moodle_zip(marks.pupils, pages)
        said.append(f"Wrote {folder / MOODLE_ZIP} (upload any worksheet before it)")
    return files


def _moved_away(folder: Path, new: dict[Path, bytes], said: list[str]) -> dict[Path, bytes | None]:
    """Pages from an earlier run go to a folder beside this one, so that none is handed out."""
    old_folder = folder.with_name(f"{folder.name}-old") if folder.name else folder / "feedback-old"
    moves: dict[Path, bytes | None] = {}
    for path in sorted({*folder.glob(PAGE.format("*")), folder / MOODLE_ZIP}):
        is_old = path.is_file() and (old := saving.read(path)) != new.get(path)
        if is_old and (path in new or OUR_MARK in old):
            moves |= {saving.numbered(old_folder / path.name): old, path: None}
    if moves:
        said.append(f"Moved the earlier feedback to {old_folder}")
    return moves
