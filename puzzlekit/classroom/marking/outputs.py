"""The files that one run of `puzzlekit grade` writes: checked before marking, and saved after."""

from dataclasses import dataclass
from pathlib import Path

from puzzlekit import saving
from puzzlekit.classroom.marking import reports
from puzzlekit.classroom.marking.downloads import Download
from puzzlekit.classroom.marking.marks import Marks

MOODLE_ZIP = "moodle-feedback.zip"


@dataclass
class Outputs:
    csv: Path
    report: Path
    feedback: Path | None
    #: Where the filled-in gradebook goes.
    filled: Path | None

    @classmethod
    def named(
        cls, csv: Path, report: Path | None, feedback: Path | None, gradebook: Path | None
    ) -> "Outputs":
        saving.check_writable(csv)  # The other names are made from this one.
        filled = gradebook and csv.with_name(f"{gradebook.stem}-filled.csv")
        return cls(csv, report or csv.with_suffix(".html"), feedback, filled)

    @property
    def files(self) -> list[Path]:
        return [path for path in (self.csv, self.report, self.filled) if path]

    def check(self, inputs: list[Path], download: Download | None = None) -> None:
        """Fail now for any file that could not be written later."""
        taken = {path.resolve() for path in inputs}
        for path in self.files + (self._feedback(download) if download else []):
            if path.resolve() in taken:
                raise ValueError(f"Two of the files cannot both be {path}. Give another name.")
            taken.add(path.resolve())
            saving.check_writable(path)
        if self.feedback and self.feedback.resolve() in taken:
            raise ValueError(f"{self.feedback} is in use. Give the feedback a folder of its own.")

    def save_feedback(self, download: Download, marks: Marks) -> list[Path]:
        """Write the pages, and for Moodle the zip. A different file that is in the way is kept."""
        contents = pages = reports.feedback_pages(marks)
        if download.layout == "moodle":
            contents = [*pages, reports.moodle_zip(marks.pupils, pages)]
        paths = self._feedback(download)
        for path, content in zip(paths, contents, strict=True):
            saving.replace(path, content, backup=path.parent / "old" / path.name)
        return paths

    def _feedback(self, download: Download) -> list[Path]:
        if not self.feedback:
            return []
        stems = reports.file_stems([(each.name, each.id) for each in download.hand_ins])
        names = [f"{stem} - feedback.html" for stem in stems]
        return [
            self.feedback / name for name in names + [MOODLE_ZIP] * (download.layout == "moodle")
        ]
