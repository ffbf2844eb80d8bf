"""What a room has handed out, and the marking of it. These jobs take a while, so use a thread."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzlekit import saving
from puzzlekit.classroom.authoring.handout import Handout, read_handout
from puzzlekit.classroom.desktop import folder as course_folder
from puzzlekit.classroom.marking import reports, tables
from puzzlekit.classroom.marking.downloads import ROOM_CHANGES
from puzzlekit.classroom.marking.exercises import ExerciseMarker
from puzzlekit.classroom.marking.names import for_a_file
from puzzlekit.classroom.marking.run import Outputs, mark_class
from puzzlekit.classroom.site import building, catalogue
from puzzlekit.course import handouts, lessons
from puzzlekit.course.copies import material
from puzzlekit.text.decoding import decode
from puzzlekit.text.notebooks import read_cells
from puzzlekit.text.spreadsheet import csv_text
from puzzlekit.text.words import listing

#: In the class's folder: what pupils get, the teacher's notebooks with their answers, and marks.
SITE, OWN, MARKS = "site", "own", "marks"


class GivesAway(ValueError):
    """Pupils could see part of an answer. The teacher decides."""


@dataclass
class Assignment:
    """A lesson's exercises, or those of a teacher's notebook."""

    title: str
    #: Each exercise's name, by its key in the pupils' records of their checks.
    exercises: dict[str, str]
    #: What can be marked, by title: the choice for `--lessons`, or a notebook for `--exercises`.
    parts: dict[str, str | Path]


class Assignments:
    def __init__(self, folder: Path) -> None:
        self.folder, self.site = folder, folder / SITE
        self.with_answers = building.has_answers(self.site)
        self._read()

    def _read(self) -> None:
        given = course_folder.lessons_in(self.site / "files")
        self.lessons = [name for name in lessons.names() if name in given]
        own = map(self._of_a_notebook, catalogue.teachers_files_in(self.site / "files"))
        self.all = [*map(_of_a_lesson, self.lessons), *filter(None, own)]
        listed = self.site / building.CATALOGUE
        self.built = json.loads(listed.read_bytes())["built"] if listed.exists() else 0

    def _of_a_notebook(self, path: Path) -> Assignment | None:
        cells = read_cells(path.read_bytes()) if path.suffix == ".ipynb" else []
        title, packed = handouts.found_in(cell.source for cell in cells)
        if not title:
            return None
        names = [each["name"] for each in handouts.unpack(packed)["exercises"]]
        original = self.folder / OWN / path.stem / path.name
        parts: dict[str, str | Path] = {path.stem: original} if original.exists() else {}
        return Assignment(path.stem, {f"{title}: {name}": name for name in names}, parts)

    def hand_out(
        self, chosen: Sequence[str] = (), files: Mapping[str, bytes] | None = None
    ) -> None:
        building.hand_out(self.site, self.with_answers, chosen, files or {})
        self._read()

    def keep_original(self, path: Path, handout: Handout) -> None:
        """Marking needs a teacher's notebook with its answers, and with its data files."""
        files = {f"{path.stem}.ipynb": path.read_bytes()} | handout.files | handout.hidden_files
        for name, content in files.items():
            saving.write(self.folder / OWN / path.stem / name, content)

    def hand_out_file(self, name: str, content: bytes, anyway: bool) -> list[str]:
        """A notebook that sets exercises goes out without its answers. Gives remarks on it."""
        catalogue.check_name(Path(name))
        with TemporaryDirectory() as scratch:
            saving.write(path := Path(scratch, name), content)
            try:
                if path.suffix != ".ipynb" or "set_exercise(" not in decode(content):
                    self.hand_out(files={name: catalogue.teachers_file(path)})
                    return []
                handout = read_handout(path)
            except ValueError as error:
                raise ValueError(str(error).replace(str(path), name)) from None
            if handout.given_away and not anyway:
                raise GivesAway("\n".join(handout.given_away))
            self.keep_original(path, handout)
        self.hand_out(files={name: handout.notebook()})
        return handout.remarks

    def parts(self) -> dict[str, str | Path]:
        return {title: part for each in self.all for title, part in each.parts.items()}

    def marks_folder(self, title: str) -> Path:
        return self.folder / MARKS / for_a_file(title)

    def mark(self, title: str) -> tuple[dict[tuple[str, str], bytes], list[str]]:
        """Write the marks. Gives the feedback pages by name and number, and what to tell."""
        part = self.parts()[title]
        marker = ExerciseMarker([], [part]) if isinstance(part, Path) else ExerciseMarker([part])
        with TemporaryDirectory() as scratch:  # The room keeps the feedback itself.
            outputs = Outputs(self.marks_folder(title) / "marks.csv", feedback=Path(scratch, "new"))
            marks = mark_class(self.folder, marker, outputs, progress=False)
        pages = {(each.name, each.id): reports.feedback_page(marks, each) for each in marks.pupils}
        about = defaultdict(list)
        for pupil in marks.pupils:
            for remark in pupil.problems + pupil.notes:
                about[remark].append(pupil.label)
        remarks = [f"{listing(labels, most=99)}: {remark}" for remark, labels in about.items()]
        how = f"To change a mark or add a comment, edit {self.folder.resolve() / ROOM_CHANGES}"
        return pages, [marks.summary(), *remarks, *marks.notices, f"{how} and mark again."]

    def forget(self, name: str, number: str) -> None:
        """Take a pupil's rows out of the marks. A report cannot be edited, so it is deleted."""
        for path in [*(self.folder / MARKS).glob("*/*.csv"), *self.folder.glob(ROOM_CHANGES)]:
            top, *rows = tables.padded(tables.read_rows(path))
            places = [top.index(heading) for heading in ("pupil", "id")]
            kept = [row for row in rows if [tables.tidy(row[n]) for n in places] != [name, number]]
            if kept != rows:
                saving.write(path, csv_text([top, *kept], guard=False).encode("utf-8-sig"))
        for path in (self.folder / MARKS).glob("*/*.html"):
            path.unlink()


@cache
def title_of(lesson: str) -> str:
    name = f"notebooks/{lesson}.ipynb"
    return catalogue.title_of(name, (material() / name).read_bytes())


def _of_a_lesson(lesson: str) -> Assignment:
    number, exercises = lessons.number(lesson), lessons.exercises(lesson)
    sittings = sorted({f"{number}.{each.sitting}" for each in exercises})
    choices = [str(number), *(sittings if sittings[1:] else [])]
    names = {each.name: each.name for each in exercises}
    return Assignment(f"Lesson {number}", names, {f"Lesson {each}": each for each in choices})
