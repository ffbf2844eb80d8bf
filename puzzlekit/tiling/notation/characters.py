"""The characters of a drawing, and where each of them stands."""

import re
from typing import NamedTuple

from puzzlekit.text.words import common_start
from puzzlekit.tiling.notation.lines import Line

GAPS = ".·•-–—_0□"
FILLED = "#*@+■█⬢"
UPS, DOWNS = "^A▲△ˆ", "V▼▽"
MARK = re.compile(f"[^ {re.escape(GAPS)}]")
SEPARATOR = re.compile("[\t,;]")
FIELDS = re.compile(r"[^\s,;]?(?: *+[\t,;] *+[^\s,;]?)*+")  # As a spreadsheet saves a row.


class Mark(NamedTuple):
    """A character that stands for a cell: `x` characters along row `y` of its drawing."""

    y: int
    x: int
    character: str
    line: Line

    @property
    def symbol(self) -> str:
        """The character as a capital."""
        return self.character.upper() if self.character.isascii() else self.character


def tidy(rows: list[Line], hexagons: bool) -> list[Line]:
    """The rows without their common indent, and with spaces for tabs and commas."""
    texts = [row.text.replace("…", "...") for row in rows]  # Word joins three dots into one.
    if len({indent(text.expandtabs(4)) for text in texts}) == 1 or (
        len({indent(text.expandtabs(8)) for text in texts}) == 1
    ):
        texts = [text.lstrip() for text in texts]
    margin = len(common_start([text[: indent(text)] for text in texts]))
    texts = [text[margin:] for text in texts]
    if hexagons:
        texts = [text.replace("\t", " ") for text in texts]
    elif any(map(SEPARATOR.search, texts)) and all(map(FIELDS.fullmatch, texts)):
        texts = [" ".join(f.strip() or "." for f in SEPARATOR.split(text)) for text in texts]
    for row, text in zip(rows, texts, strict=True):
        if "\t" in text:
            raise row.error("a tab has no fixed width, so these rows do not line up. Use dots.")
    return [row._replace(text=text) for row, text in zip(rows, texts, strict=True)]


def indent(text: str) -> int:
    """How many spaces and tabs the text starts with."""
    return len(text) - len(text.lstrip())


def spacing(rows: list[Line]) -> int | None:
    """1 for `###`, 2 for `# # #`, 3 for anything wider, and None if no row shows it."""
    for distance, pattern in enumerate([r"\S\S", r"\S \S", r"\S ++\S"], start=1):
        if any(re.search(pattern, row.text) for row in rows):
            return distance
    return None


def find_marks(rows: list[Line]) -> list[Mark]:
    """Every character that is not a gap, in reading order."""
    return [
        Mark(y, match.start(), match[0], row)
        for y, row in enumerate(rows)
        for match in MARK.finditer(row.text)
    ]


def count_marks(text: str) -> int:
    """How many cells a row has at most, without looking at them one by one."""
    return len(text) - sum(map(text.count, GAPS + " \t,;…"))


def side_by_side(marks: list[Mark], reach: int) -> list[list[Mark]]:
    """Split the marks, left to right, wherever the next column is more than `reach` away."""
    groups: list[list[Mark]] = []
    group_at: dict[int, list[Mark]] = {}
    last = -reach - 1
    for x in sorted({mark.x for mark in marks}):
        if x - last > reach:
            groups.append([])
        group_at[x], last = groups[-1], x
    for mark in marks:
        group_at[mark.x].append(mark)
    return groups
