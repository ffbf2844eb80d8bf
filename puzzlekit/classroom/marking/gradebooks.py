"""Read Moodle's offline grading worksheet or Canvas's gradebook, and fill in a copy.

Marks go only into a column that is certain. A pupil without a result keeps the mark that they had,
so that a missing or unreadable hand-in never becomes a zero unseen.
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from puzzlekit.classroom.marking.marks import Boundaries, Marks, Pupil
from puzzlekit.classroom.marking.names import folded, label
from puzzlekit.classroom.marking.owners import Listed, aliases_in
from puzzlekit.classroom.marking.tables import ROWS_ABOVE, Rows, padded, read_rows, tidy
from puzzlekit.text.spreadsheet import csv_text
from puzzlekit.text.words import counted, listing, sentences_about

NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
#: "Participant 12", in any language.
PARTICIPANT = re.compile(r"(?:\D{3,}|[^\d\0-\x7f]+ ?)(\d+)")
STATUS = re.compile(r"sta[tnv]|estad|etat|durum|tila|allapot|стат|сост|стан")
ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


@dataclass
class Gradebook:
    path: Path
    platform: str  # "moodle" or "canvas"
    headings: Rows
    pupils: dict[Listed, list[str]]  # each with their row
    column: int
    #: The points for full marks, as the file writes them. Empty if Moodle grades on a scale.
    most: str
    scale: list[str] = field(default_factory=list)

    def check(self, boundaries: Boundaries) -> None:
        """Fail now, if the marks could not be filled in later."""
        if self.scale and not (boundaries and all(self._on_scale(g) for _, g in boundaries)):
            scale = listing(self.scale, most=99)
            raise ValueError(f"Give --boundaries for the grades of the worksheet's scale: {scale}.")

    def filled(self, marks: Marks) -> tuple[bytes, list[str]]:
        """The file to upload, and what to tell the teacher about it."""
        done = [pupil for pupil in marks.pupils if marks.share(pupil) is not None]
        found = {pupil.listed: pupil for pupil in done if pupil.listed in self.pupils}
        rows, replaced = list(self.headings), []
        for listed, row in self.pupils.items():
            if pupil := found.get(listed):
                mark, old = self._mark(pupil, marks), tidy(row[self.column])
                if old not in ("", "-") and _value(old) != _value(mark):
                    replaced.append(pupil.label)
                rows.append([*row[: self.column], mark, *row[self.column + 1 :]])
            elif self.platform == "moodle":  # Canvas would import the old cell over a newer mark.
                rows.append(row)
        notices = [f"The gradebook has the marks of {counted(len(found), 'pupil')}."]
        notices += sentences_about(
            {
                "These have a problem that may have cost marks, so look first: {}.": [
                    pupil.label for pupil in found.values() if pupil.problems
                ],
                "These had another mark in it, which is replaced: {}.": replaced,
                "These have no result, so they keep the mark that they had: {}.": [
                    label(each.name, each.ids[0]) for each in self.pupils if each not in found
                ],
                "These are not matched with a row of it: {}.": [
                    pupil.label for pupil in done if pupil.listed not in found
                ],
            }
        )
        # Excel needs a byte order mark, but Canvas compares this first heading letter for letter.
        encoding = "utf-8" if rows[0][0] == "LastName" else "utf-8-sig"
        return csv_text(rows, newline="\r\n", guard=False).encode(encoding), notices

    def _mark(self, pupil: Pupil, marks: Marks) -> str:
        if self.scale:
            return self._on_scale(marks.grade(pupil))
        points = f"{float((marks.share(pupil) or 0) * Fraction(_value(self.most))):.2f}"
        return points.replace(".", ",") if "," in self.most else points

    def _on_scale(self, grade: str) -> str:
        """A grade as the scale spells it, or "" if the scale lacks it."""
        spelt = {each.casefold(): each for each in self.scale}
        return grade if grade in self.scale else spelt.get(grade.casefold(), "")


def read_gradebook(path: Path, assignment: str | None = None) -> Gradebook:
    rows = read_rows(path)
    if table := _canvas_table(rows):
        return _canvas(_whole(table, path), assignment, path)
    if table := _moodle_table(rows):
        return _moodle(_whole(table, path), path)
    raise ValueError(
        f"{path} is neither Moodle's grading worksheet nor Canvas's gradebook. Give the file as it "
        "was downloaded."
    )


def pupils_in(rows: Rows) -> list[Listed]:
    """The pupils of a table, if it is Moodle's worksheet or Canvas's gradebook."""
    if table := _canvas_table(rows):
        return list(_canvas_pupils(table))
    if (table := _moodle_table(rows)) and (column := _grade_column(table)):
        return list(_moodle_pupils(table, column))
    return []


def _whole(table: Rows, path: Path) -> Rows:
    """The rows, if each fits under the headings. Otherwise a mark might go into the wrong cell."""
    width = max(n for n, heading in enumerate(table[0], start=1) if heading)
    if long := next((row for row in table if any(map(tidy, row[width:]))), None):
        raise ValueError(f"In {path}, the row of {long[0]} has more cells than there are headings.")
    return [row[:width] for row in table]


def _from_headings(rows: Rows, start: int) -> Rows:
    """A platform knows its headings by their exact text."""
    return padded([list(map(tidy, rows[start])), *rows[start + 1 :]])


def _value(cell: str) -> Fraction | str:
    return Fraction(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else cell


# Moodle's headings are in the teacher's language, so its columns are known by their order:
# identifier, [name, other details], status, [group], [marker], grade, maximum or scale, and more.


def _moodle_table(rows: Rows) -> Rows:
    """The headings and the participants' rows, or nothing if this is no worksheet."""
    places = [n for n, row in enumerate(rows) if row[3:] and PARTICIPANT.fullmatch(tidy(row[0]))]
    places = [n for n in places if any(map(tidy, rows[n][1:]))]
    if not places or not 0 < places[0] <= ROWS_ABOVE:
        return []
    return _from_headings([rows[places[0] - 1], *(rows[n] for n in places)], 0)


def _grade_column(table: Rows) -> int:
    """The column before the maximum or the scale, or 0 if no column is certain to be the grade."""
    columns = [{tidy(row[n]) for row in table[1:]} for n in range(len(table[0]))]
    status = next((n for n, top in enumerate(table[0]) if STATUS.match(folded(top))), 0)
    # The search is from the right, because a detail such as a year may look like a maximum too.
    for n in reversed(range(max(3, status + 2), len(columns))):
        grades = columns[n - 1]
        if scale := _scale(table[1][n]):
            fit = {cell for cell in grades if cell in ("", *scale)}
        elif any(NUMBER.fullmatch(cell) and _value(cell) for cell in columns[n]):
            fit = {cell for cell in grades if not cell or NUMBER.fullmatch(cell)}
        else:
            continue
        if fit:
            return n - 1 if fit == grades and len(set(map(_value, columns[n]))) == 1 else 0
    return 0


def _scale(cell: str) -> list[str]:
    """Moodle gives a scale with a grade on each line."""
    grades = list(filter(None, map(tidy, cell.splitlines())))
    return grades if len(grades) > 1 else []


def _moodle(table: Rows, path: Path) -> Gradebook:
    if not (column := _grade_column(table)):
        raise ValueError(
            f"It is not certain which column of {path} is for the grade. It must hold only grades, "
            "and have the maximum grade or the scale to its right. Download the worksheet again."
        )
    beside = table[1][column + 1]
    most = "" if _scale(beside) else tidy(beside)
    pupils = _moodle_pupils(table, column)
    return Gradebook(path, "moodle", table[:1], pupils, column, most, _scale(beside))


def _moodle_pupils(table: Rows, grade: int) -> dict[Listed, list[str]]:
    # With blind marking there are no names, and the second column is the status.
    second = [tidy(row[1]) for row in table[1:]]
    blind = bool(STATUS.match(folded(table[0][1]))) or 2 * len(set(second)) < len(second)
    pupils = {}
    for row in table[1:]:
        cells = list(map(tidy, row))
        ids = (PARTICIPANT.sub(r"\1", cells[0]), *(cell for cell in cells[2:grade] if "@" in cell))
        groups = tuple(cells[max(2, grade - 2) : grade])  # The group's name is one of these.
        aliases = aliases_in(table[0], row)
        pupils[Listed("" if blind else cells[1], ids, "moodle", groups, aliases)] = row
    return pupils


# Canvas's headings are always English: the name, "ID", other ids, "Section", the assignments.


def _canvas_table(rows: Rows) -> Rows:
    for start, row in enumerate(rows[:ROWS_ABOVE]):
        headings = [folded(tidy(cell)) for cell in row]
        first = headings[:2] == ["student", "id"] or headings[:3] == ["lastname", "firstname", "id"]
        if first and "section" in headings:
            return _from_headings(rows, start)
    return []


def _canvas(table: Rows, assignment: str | None, path: Path) -> Gradebook:
    """Canvas imports every column that it is given, so only the one to be marked is kept."""
    titles = {n: found for n, cell in enumerate(table[0]) if (found := ASSIGNMENT.fullmatch(cell))}
    wanted = folded(tidy(assignment or ""))
    chosen = [n for n in titles if wanted in ["", *map(folded, titles[n].group(0, 1, 2))]]
    if len(chosen) != 1:
        choices = listing((title[0] for title in titles.values()), most=99, last="or") or "none"
        raise ValueError(f"Say which column of {path} to fill, with --assignment: {choices}.")
    [column], start = chosen, list(map(folded, table[0])).index("section") + 1

    def kept(row: list[str]) -> list[str]:
        return [*row[:start], row[column]]

    points = next((row for row in table if folded(tidy(row[0])) == "points possible"), [])
    most = tidy(points[column]) if points else ""
    if not NUMBER.fullmatch(most) or not _value(most):
        raise ValueError(f"{path} gives no Points Possible for {titles[column][0]}.")
    pupils = {pupil: kept(row) for pupil, row in _canvas_pupils(table).items()}
    return Gradebook(path, "canvas", [kept(table[0]), kept(points)], pupils, start, most)


def _canvas_pupils(table: Rows) -> dict[Listed, list[str]]:
    id, section = map(list(map(folded, table[0])).index, ("id", "section"))
    pupils = {}
    for row in table[1:]:
        cells = list(map(tidy, row))
        name, number = ", ".join(cells[:id]), re.sub(r"[.,]0+$", "", cells[id])
        if number.isdigit() and name != "Student, Test":
            logins = (cell for cell in cells[id + 1 : section] if cell and not cell.isdigit())
            pupils[Listed(name, (number, *logins), "canvas", (), aliases_in(table[0], row))] = row
    return pupils
