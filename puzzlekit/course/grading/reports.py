"""Write marks as a spreadsheet and as a web page."""

import csv
import re
from collections import defaultdict
from importlib.resources import files
from pathlib import Path

from puzzlekit.course.checking.verdict import SIGNS, Verdict, with_code
from puzzlekit.course.grading.marks import Marks

MISTAKES_SHOWN = 10
#: What a spreadsheet would take for a formula, or would turn into a date or another number.
MISREAD = re.compile(r"\s*[=+\-@]|[\t\r]|(0\d+|\d{12,}|\d+([-/.,:eE]\d+)+)$")


def write_csv(marks: Marks, path: Path | str, delimiter: str = ",") -> None:
    """A row for each pupil. The byte order mark at its start tells Excel that it is UTF-8."""
    with Path(path).open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(["pupil", *marks.exercises, "total", "problems"])
        for pupil in marks.pupils:
            points = [int(bool(pupil.verdicts[name])) for name in marks.exercises]
            problems = " ".join(pupil.problems)
            writer.writerow([_as_text(pupil.name), *points, pupil.total, _as_text(problems)])


def _as_text(text: str) -> str:
    return f"'{text}" if MISREAD.match(text) else text


def common_mistakes(marks: Marks) -> list[tuple[Verdict, list[str]]]:
    """An example of each mistake with the pupils who made it, the most common first."""
    groups: dict[tuple[str, str], list[tuple[str, Verdict]]] = defaultdict(list)
    for name in marks.exercises:
        for pupil in marks.pupils:
            if (verdict := pupil.verdicts[name]).status == "failed":
                groups[name, verdict.message].append((pupil.name, verdict))
    ranked = sorted(groups.values(), key=len, reverse=True)
    return [(group[0][1], [pupil for pupil, _ in group]) for group in ranked]


def write_report(marks: Marks, path: Path | str) -> None:
    """One page that needs no other file: the class, what to teach again, and all the feedback."""
    from jinja2 import Environment, StrictUndefined
    from markupsafe import Markup

    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.filters["with_code"] = lambda text: Markup(with_code(text))
    template = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    page = jinja.from_string(template).render(
        marks=marks,
        mistakes=common_mistakes(marks)[:MISTAKES_SHOWN],
        passes={n: sum(bool(p.verdicts[n]) for p in marks.pupils) for n in marks.exercises},
        signs=SIGNS,
    )
    Path(path).write_text(page, encoding="utf-8", errors="replace")
