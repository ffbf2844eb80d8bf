"""Write marks as a spreadsheet and as a web page for the teacher, and as a page for each pupil."""

import base64
import io
import re
import zipfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from puzzlekit import saving
from puzzlekit.classroom.marking.likeness import likenesses
from puzzlekit.classroom.marking.marks import Marks, Pupil
from puzzlekit.course.checking.verdict import SIGNS, Verdict, with_code
from puzzlekit.text.spreadsheet import csv_text
from puzzlekit.text.words import counted

MISTAKES_SHOWN = 10


def write_csv(marks: Marks, path: Path | str, delimiter: str = ",") -> None:
    """A row for each pupil. The byte order mark at its start tells Excel that it is UTF-8."""
    saving.write(Path(path), spreadsheet(marks, delimiter))


def write_report(marks: Marks, path: Path | str) -> None:
    """One page that needs no other file: the class, what to teach again, and all the feedback."""
    saving.write(Path(path), report(marks))


def spreadsheet(marks: Marks, delimiter: str) -> bytes:
    scheme = marks.scheme()
    groups = {
        marks.titles.get(lesson) or scheme.titles[lesson].lower(): names
        for lesson, names in scheme.lessons.items()
    }
    if not marks.quiz:
        groups |= {"core": scheme.core, "extension": scheme.extension}
    subtotals = [f"{title} (of {len(names)})" for title, names in groups.items()]
    graded = ["grade"] if marks.boundaries else []
    header = ["pupil", *marks.exercises, "total", "problems", "id", *subtotals]
    rows: list[list[object]] = [[*header, "out of", "percent", *graded, "notes"]]
    for pupil in marks.pupils:
        points = [int(bool(pupil.verdicts[name])) for name in marks.exercises]
        row = [pupil.name, *points, pupil.total, " ".join(pupil.problems), pupil.id]
        row += [*map(pupil.passes, groups.values()), len(scheme.counted), scheme.percent(pupil)]
        rows.append([*row, *(scheme.grade(pupil) for _ in graded), " ".join(pupil.notes)])
    return csv_text(rows, delimiter, newline="\r\n").encode("utf-8-sig", errors="replace")


def common_mistakes(marks: Marks) -> list[tuple[Verdict, list[str]]]:
    """An example of each mistake with the pupils who made it, the most common first."""
    groups: dict[tuple[str, str], list[tuple[str, Verdict]]] = defaultdict(list)
    for name in marks.exercises:
        for pupil in marks.pupils:
            if (verdict := pupil.verdicts[name]).status == "failed":
                groups[name, verdict.message].append((pupil.label, verdict))
    ranked = sorted(groups.values(), key=len, reverse=True)
    return [(group[0][1], [pupil for pupil, _ in group]) for group in ranked]


def report(marks: Marks) -> bytes:
    mistakes = common_mistakes(marks)[:MISTAKES_SHOWN]
    alike = likenesses(marks)
    return _page("report.html", marks=marks, scheme=marks.scheme(), mistakes=mistakes, alike=alike)


def file_stems(pupils: list[tuple[str, str]]) -> list[str]:
    """The start of a file name for each name and id, which any system takes and no two share.

    >>> file_stems([("Ada/Bo", ""), ("Sam", "7"), ("ada:bo", "")])
    ['Ada Bo', 'Sam 7', 'ada bo (2)']
    """
    stems: dict[str, str] = {}
    for name, id in pupils:
        stem = label = _plain(name if id == name else f"{name[:50]} {id}") or "pupil"
        number = 1
        while label.casefold() in stems:
            label = f"{stem} ({(number := number + 1)})"
        stems[label.casefold()] = label
    return list(stems.values())


def feedback_pages(marks: Marks) -> list[bytes]:
    """Each page is made from one pupil alone, so it cannot tell of another."""
    scheme, extensions = marks.scheme(), marks.extension_names
    return [
        _page("feedback.html", pupil=pupil, scheme=scheme, extensions=extensions, quiz=marks.quiz)
        for pupil in marks.pupils
    ]


def moodle_zip(pupils: list[Pupil], pages: list[bytes]) -> bytes:
    """For "Upload multiple feedback files in a zip", which parts each name at its underscores."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for pupil, page in zip(pupils, pages, strict=True):
            if pupil.id:
                name = f"{_plain(pupil.name)}_{pupil.id}_assignsubmission_file_feedback.html"
                archive.writestr(zipfile.ZipInfo(name), page)
    return data.getvalue()


def _plain(name: str) -> str:
    return " ".join(re.sub(r'[<>:"/\\|?*_~\x00-\x1f]', " ", name).split())[:70].strip(". ")


def _page(template: str, **values: Any) -> bytes:
    return _templates().get_template(template).render(values).encode("utf-8", "replace")


@cache
def _templates() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup

    jinja = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals.update(signs=SIGNS, counted=counted)
    jinja.filters["with_code"] = lambda text: Markup(with_code(text))
    jinja.filters["base64"] = lambda data: base64.b64encode(data).decode("ascii")
    return jinja
