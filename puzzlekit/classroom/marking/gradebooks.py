"""Fill in Moodle's offline grading worksheet, or Canvas's gradebook file.

Only the cells of one column change. A pupil with no work to mark keeps the cell that they had, so
that a missing or unreadable hand-in never becomes a zero unseen.
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from puzzlekit.classroom.marking.class_lists import Listed, as_id, match, pair, words_of
from puzzlekit.classroom.marking.downloads import Download, HandIn
from puzzlekit.classroom.marking.marks import Boundaries, Marks, Pupil, Scheme
from puzzlekit.classroom.marking.names import folded
from puzzlekit.classroom.marking.tables import Rows, read_rows, tidy
from puzzlekit.text.spreadsheet import csv_text
from puzzlekit.text.words import counted, listing

NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
PARTICIPANT = re.compile(r"\D+?(\d+)")
ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


@dataclass
class Gradebook:
    platform: str  # a key of LAYOUTS
    rows: Rows
    pupils: dict[Listed, list[str]]  # each with their row
    column: int
    #: The points for full marks, as the file writes them. Empty if Moodle grades on a scale.
    most: str
    scale: list[str] = field(default_factory=list)
    matched: dict[int, Listed] = field(default_factory=dict)  # by the hand-in's index

    def join(self, download: Download, boundaries: Boundaries) -> None:
        """Find each hand-in's row. Fail now, if the marks could not be filled in later."""
        self.matched = self._match(download)
        for n, pupil in self.matched.items():
            if download.layout == "canvas" and " " not in download.hand_ins[n].name:
                download.hand_ins[n].name = pupil.name  # in place of "lovelaceada"
        if not self.matched:
            raise ValueError("Nobody in the gradebook is in the download. Is it for another task?")
        grades = {grade for _, grade in boundaries}
        if not self.most and not (grades and grades <= set(self.scale)):
            raise ValueError(
                f"Give --boundaries for the grades of its scale: {listing(self.scale)}."
            )

    def filled(self, marks: Marks) -> tuple[bytes, list[str]]:
        """The file to upload, and what to tell the teacher about it."""
        scheme = marks.scheme()
        found = {n: pupil for n, pupil in self.matched.items() if marks.pupils[n].marked}
        changed = []
        for n, pupil in found.items():
            row, mark = self.pupils[pupil], self._mark(marks.pupils[n], scheme)
            if tidy(row[self.column]) not in ("", "-") and not _equal(row[self.column], mark):
                changed.append(marks.pupils[n].label)
            row[self.column] = mark
        left = [pupil.name or pupil.ids[0] for pupil in self.pupils if pupil not in found.values()]
        lost = [p.label for n, p in enumerate(marks.pupils) if p.marked and n not in found]
        doubtful = [marks.pupils[n].label for n in found if marks.pupils[n].problems]
        notices = [f"The gradebook has the marks of {counted(len(found), 'pupil')}."]
        for names, sentence in (
            (doubtful, "These have a problem that may have cost marks, so look first: {names}."),
            (changed, "These had another mark in it, which is replaced: {names}."),
            (left, "These have no marked work, so their cells are as they were: {names}."),
            (lost, "These could not be matched with a row of it, so enter them by hand: {names}."),
        ):
            notices += [sentence.format(names=listing(names, most=99))] if names else []
        # Excel needs a byte order mark, but Canvas compares this first heading letter for letter.
        encoding = "utf-8" if self.rows[0][0] == "LastName" else "utf-8-sig"
        return csv_text(self.rows, newline="\r\n", guard=False).encode(encoding), notices

    def _match(self, download: Download) -> dict[int, Listed]:
        if download.layout != self.platform:
            return match(download.hand_ins, list(self.pupils))
        return pair(download.hand_ins, list(self.pupils), self._is_theirs)

    def _is_theirs(self, hand_in: HandIn, pupil: Listed) -> bool:
        # Moodle puts a group's number where a pupil's would be, so the names must agree too.
        named = self.platform == "moodle" and pupil.name
        agree = not named or set(words_of(hand_in.name)) & set(words_of(pupil.name))
        return hand_in.id == pupil.ids[0] and bool(agree)

    def _mark(self, pupil: Pupil, scheme: Scheme) -> str:
        if not self.most:
            return scheme.grade(pupil)
        points = f"{float(scheme.share(pupil) * _number(self.most)):.2f}"
        return points.replace(".", ",") if "," in self.most else points


def read_gradebook(path: Path, assignment: str | None = None) -> Gradebook:
    rows = read_rows(path)
    for start, row in enumerate(rows[:10]):
        header = [folded(tidy(cell)) for cell in row]
        table = [each + [""] * (len(row) - len(each)) for each in rows[start:]]
        table[0] = [cell.strip("\ufeff ") for cell in row]
        if "section" in header and "id" in header[1:3]:
            return _canvas(_whole(table, path), header, assignment, path)
        if (
            len(header) > 3
            and table[1:]
            and PARTICIPANT.fullmatch(tidy(table[1][0]))
            and not PARTICIPANT.fullmatch(header[0])
        ):
            return _moodle(_whole(table, path), header, path)
    raise ValueError(
        f"{path} is neither Moodle's grading worksheet nor Canvas's gradebook. Give the file as it "
        "was downloaded."
    )


def _whole(rows: Rows, path: Path) -> Rows:
    """The rows, if each fits under the header. Otherwise a mark might go into the wrong cell."""
    width = len(rows[0])
    if long := next((row for row in rows if any(row[width:])), None):
        raise ValueError(f"In {path}, the row of {long[0]} has more cells than the header.")
    return [row[:width] for row in rows]


def _moodle(rows: Rows, header: list[str], path: Path) -> Gradebook:
    """Its headings are in the teacher's language, but the maximum always follows the grade."""
    found = [(row, id) for row in rows[1:] if (id := PARTICIPANT.fullmatch(tidy(row[0])))]
    # With blind marking there are no names, and the second column is the same for many.
    named = header[1] not in ("status", "group") and not any(" - " in row[1] for row, _ in found)
    pupils = {Listed(tidy(row[1]) if named else "", (id[1],)): row for row, id in found}
    same = [{tidy(row[n]) for row, _ in found} for n in range(len(header))] + [set()]
    maxima = [n for n, cells in enumerate(same) if len(cells) == 1 and NUMBER.fullmatch(min(cells))]
    maxima = [n for n in maxima if n + 1 not in maxima and _number(min(same[n]))]
    if "scale" in header:
        column = header.index("scale")
        return Gradebook("moodle", rows, pupils, column - 1, "", found[0][0][column].splitlines())
    if "grade" in header:
        maxima = [n for n in maxima if header[n - 1] == "grade"]
    if len(maxima) != 1:
        raise ValueError(f"{path} has no column for the grade with the maximum grade beside it.")
    return Gradebook("moodle", rows, pupils, maxima[0] - 1, min(same[maxima[0]]))


def _canvas(rows: Rows, header: list[str], assignment: str | None, path: Path) -> Gradebook:
    id = header.index("id")
    titles = {n: m for n, cell in enumerate(rows[0]) if (m := ASSIGNMENT.fullmatch(tidy(cell)))}
    points = next((row for row in rows if "points possible" in folded(tidy(row[0]))), None)
    wanted = folded(assignment or "")
    chosen = [
        n for n, title in titles.items() if wanted in ["", *map(folded, title.group(0, 1, 2))]
    ]
    if len(chosen) != 1:
        choices = listing((title[0] for title in titles.values()), most=99, last="or") or "none"
        raise ValueError(f"Say which column of {path} to fill, with --assignment: {choices}.")
    [column] = chosen
    most = tidy(points[column]) if points else ""
    if not NUMBER.fullmatch(most) or not _number(most):
        raise ValueError(f"{path} gives no Points Possible for {titles[column][0]}.")
    pupils = {
        Listed(", ".join(map(tidy, row[:id])), (as_id(tidy(row[id])),)): row
        for row in rows[1:]
        if as_id(tidy(row[id])).isdigit() and tidy(row[0]) != "Student, Test"
    }
    return Gradebook("canvas", rows, pupils, column, most)


def _number(text: str) -> Fraction:
    return Fraction(tidy(text).replace(",", "."))


def _equal(old: str, new: str) -> bool:
    numbers = NUMBER.fullmatch(tidy(old)) and NUMBER.fullmatch(new)
    return _number(old) == _number(new) if numbers else old == new
