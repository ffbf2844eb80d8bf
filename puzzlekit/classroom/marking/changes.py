"""The teacher's last word: marks and comments, typed into a table that each run writes.

The table has a row for each pupil and exercise. A row with anything of the teacher's in it is never
dropped, and it names its lesson, so that it does not change another week's marks.
"""

import re
from fractions import Fraction
from pathlib import Path

from puzzlekit.classroom.marking.marks import OVERALL, Marks, Pupil, as_number
from puzzlekit.classroom.marking.names import folded, label, same_name
from puzzlekit.classroom.marking.tables import ROWS_ABOVE, padded, read_rows, tidy
from puzzlekit.text.spreadsheet import csv_text
from puzzlekit.text.words import counted, listing, sentences_about

Row = dict[str, str]

MARK, COMMENT, AUTOMATIC = "your mark", "comment", "automatic mark"
HEADINGS = ["pupil", "id", "work", "exercise", "out of", AUTOMATIC, MARK, COMMENT, "why"]
#: What a spreadsheet offers to save the table as, in place of CSV.
OTHER_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")
POINTS = re.compile(r"(\d+(?:[.,]\d*)?|[.,]\d+) ?(%?)")


class Changes:
    """The rows in which the teacher has typed something."""

    def __init__(self, path: Path) -> None:
        self.path, self.rows = path, _typed_rows(path) if path.exists() else []
        for other in map(path.with_suffix, OTHER_SUFFIXES if path.suffix == ".csv" else ()):
            if other.exists():
                if self.rows:
                    raise ValueError(f"Your changes may be in {self.path} or {other}. Keep one.")
                self.path, self.rows = other, _typed_rows(other)
        self.used: dict[tuple[int, str], Row] = {}  # by the pupil's place and the exercise

    def apply(self, marks: Marks) -> list[str]:
        """Put the teacher's marks and comments in, and say what came of them."""
        works, unused, outdated = _works(marks), [], []
        for row in self.rows:
            if not (name := self._exercise(row, works)):
                continue
            points = self._points(row, marks, name)
            places = [n for n, pupil in enumerate(marks.pupils) if _is_theirs(row, pupil)]
            if len(places) != 1:
                unused.append(label(row["pupil"], row["id"]))
                continue
            pupil, first = marks.pupils[places[0]], self.used.setdefault((places[0], name), row)
            if first is not row:
                raise ValueError(f"{self.path} has two rows for {pupil.label}, {name}. Keep one.")
            if points is not None:
                pupil.overruled[name] = points
                if row[AUTOMATIC] and _number(row[AUTOMATIC]) != _automatic(marks, pupil, name):
                    outdated.append(f"{pupil.label}, {name}")
            if row[COMMENT]:
                pupil.comments[name] = row[COMMENT]
        others = len(self.rows) - len(self.used) - len(unused)
        notices = [f"Used {counted(len(self.used), 'change')} from {self.path}."] * bool(self.rows)
        notices += [f"It keeps {counted(others, 'change')} for other work."] * bool(others)
        return notices + sentences_about(
            {
                "These rows of it do not fit one pupil, so correct the name: {}.": unused,
                "Your mark stands, but the automatic one has changed since: {}.": outdated,
            }
        )

    def _exercise(self, row: Row, works: dict[str, str]) -> str:
        """The exercise that a row is about, or "" if it is for other work."""
        wanted = row["exercise"].casefold() or OVERALL
        for name, work in works.items():
            # Beside another of the same name, a teacher's exercise has its title after it.
            if wanted in (name.casefold(), name.removesuffix(f" ({work})").casefold()) and (
                row["work"].casefold() in ("", work.casefold())
            ):
                return name
        if not row["work"]:
            raise ValueError(
                f"In {self.path}, {row['pupil']}'s row is for “{row['exercise']}”, which is not "
                f"being marked. Choose from {listing(works, most=99, last='or')}."
            )
        return ""

    def _points(self, row: Row, marks: Marks, name: str) -> Fraction | None:
        if not row[MARK]:
            return None
        most = _worth(marks, name)
        if found := POINTS.fullmatch(row[MARK]):
            points = Fraction(found[1].replace(",", ".")) * (most / 100 if found[2] else 1)
            if points <= most:
                return points
        raise ValueError(
            f"In {self.path}, {row['pupil']}'s mark for {name} is “{row[MARK]}”. Give a number "
            f"from 0 to {as_number(most)}, such as 0.5, or a percentage."
        )

    def as_file(self, marks: Marks, delimiter: str) -> bytes:
        """The table for these marks, after `apply`, with all that the teacher has typed."""
        shown = {OVERALL, *marks.core, *marks.extra}
        table: list[dict[str, object]] = []
        for place, pupil in enumerate(marks.pupils):
            for name, work in _works(marks).items():
                if name in shown or (place, name) in self.used:
                    ours = {"pupil": pupil.name, "id": pupil.id, "work": work, "exercise": name}
                    numbers = {"out of": as_number(_worth(marks, name))}
                    found = {AUTOMATIC: _automatic(marks, pupil, name), "why": _why(pupil, name)}
                    table.append({**self.used.get((place, name), {}), **ours, **numbers, **found})
        used = set(map(id, self.used.values()))
        table += [{**row} for row in self.rows if id(row) not in used]
        headings = list(dict.fromkeys([*HEADINGS, *(key for row in self.rows for key in row)]))
        for row in table:  # Written as text, 0.5 would get an apostrophe.
            row |= {key: _number(str(row.get(key, ""))) for key in ("out of", AUTOMATIC, MARK)}
        rows = [[row.get(key, "") for key in headings] for row in table]
        text = csv_text([headings, *rows], delimiter, newline="\r\n")
        return text.encode("utf-8-sig", errors="replace")


def _typed_rows(path: Path) -> list[Row]:
    rows = padded(read_rows(path))
    tops = [[folded(tidy(cell)).replace("_", " ") for cell in row] for row in rows[:ROWS_ABOVE]]
    headings = next((top for top in tops if {"pupil", "exercise", MARK} <= set(top)), None)
    if not headings:
        raise ValueError(f"{path} needs the columns “pupil”, “exercise” and “{MARK}”.")
    start = tops.index(headings)
    # The teacher may add columns, which are kept, even if they have no heading of their own.
    keys = [
        heading if heading and heading not in headings[:n] else f"column {n + 1}"
        for n, heading in enumerate(headings)
    ]
    typed = []
    for row in rows[start + 1 :]:
        cells = ("\n".join(map(tidy, cell.splitlines())).strip() for cell in row)
        filled = {key: cell for key, cell in zip(keys, cells, strict=True) if cell}
        is_typed = {MARK, COMMENT} & filled.keys() or filled.keys() - set(HEADINGS)
        if is_typed and row != rows[start]:
            typed.append(dict.fromkeys(HEADINGS, "") | filled)
    return typed


def _works(marks: Marks) -> dict[str, str]:
    """What each exercise belongs to. Each quiz has a "question 1", so that is the quiz."""
    works = {OVERALL: marks.what_was_set} if marks.what_was_set else {}
    for lesson, names in marks.lessons.items():
        works |= dict.fromkeys(names, marks.what_was_set if marks.quiz else marks.titles[lesson])
    return works


def _is_theirs(row: Row, pupil: Pupil) -> bool:
    """A class list that is given later may spell a name anew, or replace a user name."""
    name, id = row["pupil"], re.sub(r"[.,]0+$", "", row["id"])
    if id and pupil.id and id != pupil.id:
        return False
    return (
        name in (pupil.name, pupil.label) or name == id == pupil.id or same_name(name, pupil.name)
    )


def _worth(marks: Marks, name: str) -> Fraction:
    return marks.out_of(marks.core) if name == OVERALL else marks.worth[name]


def _automatic(marks: Marks, pupil: Pupil, name: str) -> float | str:
    names = marks.core if name == OVERALL else [name]
    if not all(each in pupil.automatic for each in names):
        return ""
    return as_number(sum((pupil.automatic[each] for each in names), Fraction()))


def _why(pupil: Pupil, name: str) -> str:
    """What the teacher needs in order to judge: the problems, or what was wrong."""
    if name == OVERALL:
        return " ".join(pupil.problems)
    verdict = pupil.verdicts[name]
    rows = [f"{title}: {value[:100]}" for title, value in verdict.rows]
    return (
        " ".join(" ".join([verdict.message, *rows]).split()) if verdict.status == "failed" else ""
    )


def _number(text: str) -> float | str:
    found = POINTS.fullmatch(text)
    if not found or found[2]:
        return text
    return int(text) if text.isdigit() else float(text.replace(",", "."))
