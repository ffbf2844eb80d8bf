"""Read Moodle's offline grading worksheet or Canvas's gradebook, and fill in a copy.

Marks go only into a column that is certain. A pupil without a result keeps the mark that they had,
so that a missing or unreadable hand-in never becomes a zero unseen.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from puzzlekit.classroom.marking.downloads import Download
from puzzlekit.classroom.marking.marks import Boundaries, Marks, Pupil
from puzzlekit.classroom.marking.names import folded, label
from puzzlekit.classroom.marking.owners import Listed, aliases_in
from puzzlekit.classroom.marking.tables import ROWS_ABOVE, Rows, as_id, number_in, padded, tidy
from puzzlekit.text.spreadsheet import csv_text
from puzzlekit.text.words import counted, listing, sentences_about

#: "Participant 12", in any language.
PARTICIPANT = re.compile(r"(?:\D{3,}|[^\d\0-\x7f]+ ?)(\d+)")
STATUS = re.compile(r"sta[tnv]|estad|etat|durum|tila|allapot|стат|сост|стан")
ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")
NOBODY = "Nobody in the gradebook is in the download. Is it for another assignment?"


@dataclass
class Gradebook:
    platform: str  # "moodle" or "canvas"
    headings: Rows
    pupils: dict[Listed, list[str]]  # each with their row
    column: int
    #: As the file writes it: the points for full marks, or Moodle's scale.
    most: str

    def check(self, download: Download, boundaries: Boundaries) -> None:
        """Fail now, if the marks could not be filled in later."""
        if _scale(self.most) and not (boundaries and all(self._on_scale(g) for _, g in boundaries)):
            scale = listing(_scale(self.most), most=99)
            raise ValueError(f"Give --boundaries for the grades of the worksheet's scale: {scale}.")
        # Moodle numbers its participants anew for each assignment, and imports by those numbers.
        handed_in = [each for each in download.hand_ins if each.entries]
        found = [(each.id, each.listed) for each in handed_in if each.listed in self.pupils]
        if not any(id in pupil.ids or download.layout != self.platform for id, pupil in found):
            raise ValueError(f"{NOBODY} {download.notices[-1]}")

    def filled(self, marks: Marks) -> tuple[bytes, list[str]]:
        """The file to upload, and what to tell the teacher about it."""
        done = [pupil for pupil in marks.pupils if marks.share(pupil) is not None]
        found = {pupil.listed: pupil for pupil in done if pupil.listed in self.pupils}
        rows, replaced, kept = list(self.headings), [], []
        for listed, row in self.pupils.items():
            if pupil := found.get(listed):
                mark, old = self._mark(pupil, marks), tidy(row[self.column])
                if old not in ("", "-") and _value(old) != _value(mark):
                    replaced.append(pupil.label)
                rows.append([*row[: self.column], mark, *row[self.column + 1 :]])
            else:
                kept.append(label(listed.name, listed.ids[0]))
                if self.platform == "moodle":  # Canvas would import the old cell over a newer mark.
                    rows.append(row)
        troubled = [pupil.label for pupil in found.values() if pupil.problems]
        unmatched = [pupil.label for pupil in done if pupil.listed not in found]
        doubts = {
            "These have a problem that may have cost marks, so look first: {}.": troubled,
            "These had another mark in it, which is replaced: {}.": replaced,
            "These have no result, so they keep the mark that they had: {}.": kept,
            "These are not matched with a row of it: {}.": unmatched,
        }
        notices = [f"The gradebook has the marks of {counted(len(found), 'pupil')}."]
        notices += sentences_about(doubts)
        # Excel needs a byte order mark, but Canvas compares this first heading letter for letter.
        encoding = "utf-8" if rows[0][0] == "LastName" else "utf-8-sig"
        return csv_text(rows, newline="\r\n", guard=False).encode(encoding), notices

    def _mark(self, pupil: Pupil, marks: Marks) -> str:
        if not (most := number_in(self.most)):
            return self._on_scale(marks.grade(pupil))
        points = f"{float((marks.share(pupil) or 0) * most):.2f}"
        return points.replace(".", ",") if "," in self.most else points

    def _on_scale(self, grade: str) -> str:
        """A grade as the scale spells it, or "" if the scale lacks it."""
        spelt = {each.casefold(): each for each in _scale(self.most)}
        return grade if grade in _scale(self.most) else spelt.get(grade.casefold(), "")


def as_gradebook(rows: Rows, path: Path, assignment: str | None) -> Gradebook:
    if not (table := _canvas_table(rows) or _moodle_table(rows)):
        raise ValueError(f"{path} is neither Moodle's worksheet nor Canvas's file as downloaded.")
    # If a row does not fit under the headings, its mark might go into the wrong cell.
    width = max(n for n, heading in enumerate(table[0], start=1) if heading)
    if long := next((row for row in table if any(map(tidy, row[width:]))), None):
        raise ValueError(f"In {path}, the row of {long[0]} has more cells than there are headings.")
    table = [row[:width] for row in table]
    if _canvas_table(rows):
        return _canvas(table, assignment, path)
    if not (column := _grade_column(table)):
        raise ValueError(
            f"It is not certain which column of {path} is for the grade. It must hold only grades, "
            "and have the maximum grade or the scale to its right. Download the worksheet again."
        )
    pupils = _moodle_pupils(table, column)
    return Gradebook("moodle", table[:1], pupils, column, most=table[1][column + 1])


def pupils_in(rows: Rows) -> list[Listed]:
    """The pupils of a table, if it is Moodle's worksheet or Canvas's gradebook."""
    if table := _canvas_table(rows):
        return list(_canvas_pupils(table))
    if (table := _moodle_table(rows)) and (column := _grade_column(table)):
        return list(_moodle_pupils(table, column))
    return []


def _value(cell: str) -> object:
    return cell if number_in(cell) is None else number_in(cell)


# Moodle's headings are in the teacher's language, so its columns are known by their order:
# identifier, [name, other details], status, [group], [marker], grade, maximum or scale, and more.


def _moodle_table(rows: Rows) -> Rows:
    """The headings and the participants' rows, or nothing if this is no worksheet."""
    body = [r for r in rows if r[3:] and PARTICIPANT.fullmatch(tidy(r[0])) and tidy("".join(r[1:]))]
    if not body or not 0 < (start := rows.index(body[0])) <= ROWS_ABOVE:
        return []
    return padded([list(map(tidy, rows[start - 1])), *body])


def _grade_column(table: Rows) -> int:
    """The column before the maximum or the scale, or 0 if no column is certain to be the grade."""
    columns = [{tidy(row[n]) for row in table[1:]} for n in range(len(table[0]))]
    status = next((n for n, top in enumerate(table[0]) if STATUS.match(folded(top))), 0)
    # The search is from the right, because a detail such as a year may look like a maximum too.
    for n in reversed(range(max(3, status + 2), len(columns))):
        grades, scale = columns[n - 1], _scale(table[1][n])
        fit = {g for g in grades if not g or (g in scale if scale else number_in(g) is not None)}
        if fit and (scale or any(map(number_in, columns[n]))):
            return n - 1 if fit == grades and len(set(map(_value, columns[n]))) == 1 else 0
    return 0


def _scale(cell: str) -> list[str]:
    """Moodle gives a scale with a grade on each line."""
    grades = list(filter(None, map(tidy, cell.splitlines())))
    return grades if len(grades) > 1 else []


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
            return padded([list(map(tidy, row)), *rows[start + 1 :]])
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
    points = next((row for row in table if folded(tidy(row[0])) == "points possible"), [])
    if not points or not number_in(points[column]):
        raise ValueError(f"{path} gives no Points Possible for {titles[column][0]}.")
    headings = [[*row[:start], row[column]] for row in (table[0], points)]
    pupils = {pupil: [*row[:start], row[column]] for pupil, row in _canvas_pupils(table).items()}
    return Gradebook("canvas", headings, pupils, start, most=points[column])


def _canvas_pupils(table: Rows) -> dict[Listed, list[str]]:
    id, section = map(list(map(folded, table[0])).index, ("id", "section"))
    pupils = {}
    for row in table[1:]:
        cells = list(map(tidy, row))
        name, number = ", ".join(cells[:id]), as_id(cells[id])
        if number.isdigit() and name != "Student, Test":
            logins = (cell for cell in cells[id + 1 : section] if cell and not cell.isdigit())
            pupils[Listed(name, (number, *logins), "canvas", (), aliases_in(table[0], row))] = row
    return pupils
