"""The teacher's last word: marks and comments, typed into a table that each run writes.

The table has a row for each pupil and exercise. A row with anything of the teacher's in it is never
dropped, and it names its lesson, so that it does not change another week's marks.
"""

import re
from fractions import Fraction
from itertools import product
from pathlib import Path

from puzzlekit.classroom.marking import tables
from puzzlekit.classroom.marking.marks import OVERALL, Marks, Pupil, as_number
from puzzlekit.classroom.marking.names import label, same_name, words_of
from puzzlekit.text.words import counted, listing, sentences_about

Row = dict[str, str]

MARK, COMMENT, AUTOMATIC = "your mark", "comment", "automatic mark"
HEADINGS = ["pupil", "id", "work", "exercise", "out of", AUTOMATIC, MARK, COMMENT, "why"]
#: What a spreadsheet offers to save the table as, in place of CSV.
OTHER_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")


class ChangesFile:
    """The rows in which the teacher has typed something."""

    def __init__(self, path: Path) -> None:
        self.path, rows = path, _rows(path) if path.exists() else []
        for other in map(path.with_suffix, OTHER_SUFFIXES if path.suffix == ".csv" else ()):
            if other.exists():
                if any(map(_is_typed, rows)):
                    raise ValueError(f"Your changes may be in {self.path} or {other}. Keep one.")
                self.path, rows = other, _rows(other)
        self.rows = list(filter(_is_typed, rows))
        self.everyone = list({(row["pupil"], row["id"]): row for row in rows}.values())
        self.used: dict[tuple[int, str], Row] = {}  # by the pupil's place and the exercise

    def apply(self, marks: Marks) -> list[str]:
        """Put the teacher's marks and comments in, and say what came of them."""
        if not self.rows:
            return []
        works, unused, outdated = _works(marks), [], []
        for row in self.rows:
            if not (name := self._exercise(row, works)):
                continue
            points = self._points(row, name, marks.out_of(_covered(marks, name)))
            places = [n for n, pupil in enumerate(marks.pupils) if _is_theirs(row, pupil)]
            places = [n for n in places if marks.pupils[n].id == tables.as_id(row["id"])] or places
            if len(places) != 1:
                unused.append(label(row["pupil"], row["id"]))
                continue
            pupil = marks.pupils[places[0]]
            if self.used.setdefault((places[0], name), row) is not row:
                raise ValueError(f"{self.path} has two rows for {pupil.label}, {name}. Keep one.")
            if points is not None:
                pupil.overruled[name] = points
                if row[AUTOMATIC] and _cell(row[AUTOMATIC]) != _automatic(marks, pupil, name):
                    outdated.append(f"{pupil.label}, {name}")
            if row[COMMENT]:
                pupil.comments[name] = row[COMMENT]
        known = sum(any(_is_theirs(row, pupil) for row in self.everyone) for pupil in marks.pupils)
        if self.used and 2 * known < min(len(self.everyone), len(marks.pupils)):
            raise ValueError(
                f"{self.path} is mostly of other pupils, so its changes may be a namesake's. Give "
                "this class files of its own, as with --csv 7b.csv, or delete the others' rows."
            )
        used = f"Used {counted(len(self.used), 'change')} from {self.path}."
        if others := len(self.rows) - len(self.used) - len(unused):
            used += f" It keeps {counted(others, 'change')} for other work."
        doubts = {
            "These rows of it do not fit one pupil, so correct the name: {}.": unused,
            "Your mark stands, but the automatic one has changed since: {}.": outdated,
        }
        comments = [row[COMMENT] for row in self.rows]
        return [used, *sentences_about(doubts), *tables.guessed_letters(self.path, comments)]

    def _exercise(self, row: Row, works: dict[str, str]) -> str:
        """The exercise that a row is about, or "" if it is for other work."""
        wanted = row["exercise"].casefold() or OVERALL
        for name, work in works.items():
            # Beside another of the same name, a teacher's exercise has its title after it.
            spellings = (name.casefold(), name.removesuffix(f" ({work})").casefold())
            if wanted in spellings and row["work"].casefold() in ("", work.casefold()):
                return name
        if not row["work"]:
            raise ValueError(
                f"In {self.path}, {row['pupil']}'s row is for “{row['exercise']}”, which is not "
                f"being marked. Choose from {listing(works, most=99, last='or')}."
            )
        return ""

    def _points(self, row: Row, name: str, most: Fraction) -> Fraction | None:
        if not row[MARK]:
            return None
        if (number := tables.number_in(row[MARK].rstrip(" %"))) is not None:
            points = number * most / 100 if row[MARK].endswith("%") else number
            if points <= most:
                return points
        raise ValueError(
            f"In {self.path}, {row['pupil']}'s mark for {name} is “{row[MARK]}”. Give a number "
            f"from 0 to {as_number(most)}, such as 0.5, or a percentage."
        )

    def as_file(self, marks: Marks, delimiter: str) -> bytes:
        """The table for these marks, after `apply`, with all that the teacher has typed."""
        shown, table = {OVERALL, *marks.core, *marks.extra}, []
        for (place, pupil), (name, work) in product(enumerate(marks.pupils), _works(marks).items()):
            if name in shown or (place, name) in self.used:
                row = {"pupil": pupil.name, "id": pupil.id, "work": work, "exercise": name}
                row["out of"] = str(as_number(marks.out_of(_covered(marks, name))))
                row[AUTOMATIC], row["why"] = str(_automatic(marks, pupil, name)), _why(pupil, name)
                table.append(self.used.get((place, name), {}) | row)
        table += [row for row in self.rows if row not in self.used.values()]
        headings = list(dict.fromkeys([*HEADINGS, *(key for row in self.rows for key in row)]))
        numbers = ("out of", AUTOMATIC, MARK)
        rows = [
            [_cell(row.get(key, "")) if key in numbers else row.get(key, "") for key in headings]
            for row in table
        ]
        return tables.as_csv([headings, *rows], delimiter)


def _is_typed(row: Row) -> bool:
    return bool(row[MARK] or row[COMMENT] or row.keys() - set(HEADINGS))


def _rows(path: Path) -> list[Row]:
    rows = tables.padded(tables.read_rows(path))
    tops = [[" ".join(words_of(cell)) for cell in row] for row in rows[: tables.ROWS_ABOVE]]
    headings = next((top for top in tops if {"pupil", "exercise", MARK} <= set(top)), None)
    if not headings:
        raise ValueError(f"{path} needs the columns “pupil”, “exercise” and “{MARK}”.")
    start, keys = tops.index(headings), list[str]()
    # The teacher may add columns, which are kept, even if they have no heading of their own.
    for heading, written in zip(headings, rows[start], strict=True):
        key = heading if heading in HEADINGS else tables.tidy(written)
        keys.append(key if key and key not in keys else f"column {len(keys) + 1}")
    found = []
    for row in rows[start + 1 :]:
        cells = ("\n".join(map(tables.tidy, cell.splitlines())).strip() for cell in row)
        filled = {key: cell for key, cell in zip(keys, cells, strict=True) if cell}
        if filled and row != rows[start]:
            found.append(dict.fromkeys(HEADINGS, "") | filled)
    return found


def _works(marks: Marks) -> dict[str, str]:
    """What each exercise belongs to. Each quiz has a "question 1", so that is the quiz."""
    works = {OVERALL: marks.what_was_set} if marks.what_was_set else {}
    for lesson, names in marks.lessons.items():
        works |= dict.fromkeys(names, marks.what_was_set if marks.quiz else marks.titles[lesson])
    return works


def _is_theirs(row: Row, pupil: Pupil) -> bool:
    """A class list that is given later may spell a name anew, or replace a user name."""
    name, id = row["pupil"], tables.as_id(row["id"])
    is_named = name in (pupil.name, pupil.label) or same_name(name, pupil.name)
    return (is_named or name == id == pupil.id) and (id == pupil.id or not (id and pupil.id))


def _covered(marks: Marks, name: str) -> list[str]:
    return marks.core if name == OVERALL else [name]


def _automatic(marks: Marks, pupil: Pupil, name: str) -> float | str:
    points = [pupil.automatic.get(each) for each in _covered(marks, name)]
    return "" if None in points else as_number(sum(filter(None, points), Fraction()))


def _why(pupil: Pupil, name: str) -> str:
    """What the teacher needs in order to judge: the problems, or what was wrong."""
    if name == OVERALL:
        return " ".join(pupil.problems)
    verdict = pupil.verdicts[name]
    said = " ".join([verdict.message, *(f"{top}: {value[:100]}" for top, value in verdict.rows)])
    return re.sub(r"\s+", " ", said) if verdict.status == "failed" else ""


def _cell(text: str) -> float | str:
    """Written as text, 0.5 would get an apostrophe."""
    if (number := tables.number_in(text)) is None:
        return text
    return int(number) if number.denominator == 1 else float(number)
