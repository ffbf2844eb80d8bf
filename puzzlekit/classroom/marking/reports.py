"""Write marks as a spreadsheet and as a web page for the teacher, and as a page for each pupil."""

import base64
import io
import re
import zipfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from puzzlekit import saving
from puzzlekit.classroom.marking.likeness import likenesses
from puzzlekit.classroom.marking.marks import OVERALL, Marks, Pupil, as_number
from puzzlekit.classroom.marking.names import for_a_file
from puzzlekit.classroom.marking.tables import as_csv
from puzzlekit.course.checking.verdict import SIGNS, Verdict, with_code
from puzzlekit.text.words import counted


def write_csv(marks: Marks, path: Path | str, delimiter: str = ",") -> None:
    """A row for each pupil, as Excel reads it."""
    saving.write(Path(path), spreadsheet(marks, delimiter))


def write_report(marks: Marks, path: Path | str) -> None:
    """One page that needs no other file: the class, what to teach again, and all the feedback."""
    saving.write(Path(path), report(marks))


def spreadsheet(marks: Marks, delimiter: str) -> bytes:
    groups = [
        (re.sub(r"^Lesson(?= \d+$)", "lesson", marks.titles[lesson]), names)
        for lesson, names in marks.shown.items()
    ]
    groups += [] if marks.quiz else [("core", marks.core), ("extension", marks.extra)]
    subtotals = [f"{title} (of {as_number(marks.out_of(names))})" for title, names in groups]
    graded = ["grade"] if marks.boundaries else []
    header = ["pupil", *marks.exercises, "total", "problems", "id", *subtotals]
    rows: list[list[object]] = [[*header, "out of", "percent", *graded, "notes"]]
    out_of = as_number(marks.out_of(marks.core)) if marks.what_was_set else ""
    for pupil in marks.pupils:
        row = [pupil.name, *(_cell(pupil, [name]) for name in marks.exercises)]
        row += [_sum(marks, pupil, marks.exercises), " ".join(pupil.problems), pupil.id]
        row += [*(_sum(marks, pupil, names) for _, names in groups), out_of, marks.percent(pupil)]
        row += [marks.grade(pupil) for _ in graded]
        rows.append([*row, " ".join([*pupil.notes, *pupil.comments.values()])])
    return as_csv(rows, delimiter)


def _cell(pupil: Pupil, exercises: list[str]) -> object:
    """An answer that waits for the teacher is no 0."""
    return "" if pupil.has_work and pupil.waiting(exercises) else as_number(pupil.earned(exercises))


def _sum(marks: Marks, pupil: Pupil, exercises: list[str]) -> object:
    """The teacher's mark for all exercises stands in for each sum that has the whole core in it."""
    is_overruled = OVERALL in pupil.overruled and set(marks.core) <= set(exercises)
    return pupil.total if is_overruled else _cell(pupil, exercises)


def status(marks: Marks, pupil: Pupil, name: str) -> str:
    """How an exercise is shown. The teacher's mark goes before the verdict."""
    if name in pupil.overruled:
        points = pupil.overruled[name]
        return "passed" if points == marks.worth[name] else "partly right" if points else "failed"
    return "to mark" if pupil.has_work and pupil.waiting([name]) else pupil.verdicts[name].status


def common_mistakes(marks: Marks) -> list[tuple[Verdict, list[str]]]:
    """An example of each mistake with the pupils who made it, the most common first."""
    groups: dict[tuple[str, str], list[tuple[str, Verdict]]] = defaultdict(list)
    for name in marks.exercises:
        for pupil in marks.pupils:
            verdict, shown = pupil.verdicts[name], status(marks, pupil, name)
            if verdict.status == "failed" and shown not in ("passed", "to mark"):
                groups[name, verdict.message].append((pupil.label, verdict))
    ranked = sorted(groups.values(), key=len, reverse=True)
    return [(group[0][1], [pupil for pupil, _ in group]) for group in ranked]


def report(marks: Marks) -> bytes:
    mistakes, alike = common_mistakes(marks)[:10], likenesses(marks)
    return _page("report.html", marks=marks, mistakes=mistakes, alike=alike)


def feedback_page(marks: Marks, pupil: Pupil) -> bytes:
    """The page is given only this pupil's marks, so it cannot tell of another."""
    return _page("feedback.html", marks=replace(marks, pupils=[pupil], notices=[]), pupil=pupil)


def moodle_zip(pupils: list[Pupil], pages: list[bytes]) -> bytes:
    """For "Upload multiple feedback files in a zip", which parts each name at its underscores."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for pupil, page in zip(pupils, pages, strict=True):
            if pupil.id:
                name = f"{for_a_file(pupil.name)}_{pupil.id}_assignsubmission_file_feedback.html"
                archive.writestr(zipfile.ZipInfo(name), page)
    return data.getvalue()


def _page(template: str, **values: Any) -> bytes:
    return JINJA.get_template(template).render(values).encode("utf-8", "replace")


JINJA = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
JINJA.globals.update(counted=counted, status=status, number=as_number, OVERALL=OVERALL)
JINJA.globals.update(signs=SIGNS | {"partly right": "◐", "to mark": "?"}, base64=base64.b64encode)
JINJA.filters["with_code"] = with_code
