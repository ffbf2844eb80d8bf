"""From the rows of one drawing to cells on the grid. What could be read in two ways is refused."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Callable, Iterable
from itertools import pairwise
from string import ascii_uppercase, digits
from textwrap import dedent
from typing import Any, NamedTuple

from puzzlekit.tiling.grids import HEX, SQUARE, TRIANGLE, Cell, Grid, points_up
from puzzlekit.tiling.notation.sections import GAPS, Block, Line, Section, suggestion
from puzzlekit.tiling.puzzle import as_cell
from puzzlekit.tiling.shapes import pieces, step_home

FILLED = "#*@+■█⬢"
UPS, DOWNS = "^A▲△ˆ", "V▼▽"
TRIANGLES, OTHER_CELLS = set(UPS + DOWNS), set(FILLED + ascii_uppercase + digits)
ONLY_TRIANGLES = set("^▲△▼▽")  # Unlike A and V, these can be nothing else.
MARK = re.compile(f"[^ {re.escape(GAPS)}]")
SEPARATOR = re.compile("[\t,;]")
FIELDS = re.compile(r"[^\s,;]?(?: *+[\t,;] *+[^\s,;]?)*+")  # As a spreadsheet saves a row.
CAPTION = re.compile(r"\s*+(?:[A-Za-z]++ ++|[#(\[])?(\w{1,40}+) *+(?P<end>[:)\]=]?)\.?")

NOT_STAGGERED = (
    "the hexagons do not fit those of line {other}. Put one space between them, and start each "
    "row one space to the left or right of the row above."
)
UNEVEN = (
    "the cells are spaced out, but not in the columns of line {other}. For hexagons, add the line "
    "'grid: hex'."
)
WRONG_WAY_UP = (
    "the {symbol!r} points the wrong way to fit the triangles of line {other}. ^ and v take turns, "
    "both along a row and down a column. Is a row indented, or missing?"
)
NO_DOT = "this row is not indented like line {other}. Line the rows up, and use a dot for each gap."


class Mark(NamedTuple):
    """A character that stands for a cell. Marks sort in reading order."""

    line: Line
    position: int
    character: str

    @property
    def symbol(self) -> str:
        """The character as a capital."""
        return self.character.upper() if self.character.isascii() else self.character

    def stray(self, advice: str) -> Exception:
        """The error for a character that does not belong. Its line may be a misspelt heading."""
        return self.line.error(
            f"{self.character!r} does not belong in this drawing, in {self.line.quoted()}."
            + (suggestion(self.line) or f" {advice}")
        )


def column(grid: Grid, cell: Cell) -> int:
    """How many characters along its row a cell is written."""
    return 2 * cell[0] + cell[1] if grid is HEX else cell[1]


class Drawing(dict[Cell, Mark]):
    """Some cells of a grid, each with the character that stands for it."""

    def __init__(self, grid: Grid, marks: Iterable[tuple[Cell, Mark]] = ()) -> None:
        super().__init__(marks)
        self.grid = grid

    @property
    def first(self) -> Mark:
        """The mark that comes first in the text."""
        return min(self.values())

    @property
    def odd_one(self) -> Mark:
        """The first mark that is not like those before it."""
        usual = self.first.symbol
        return min(mark for mark in self.values() if mark.symbol != usual)

    def columns(self) -> list[int]:
        """The columns that have a cell, from left to right."""
        return sorted({column(self.grid, cell) for cell in self})

    def split(self, key: Callable[[Cell], Any]) -> dict[Any, Drawing]:
        """The cells that have each key, with the keys in order."""
        found = {each: Drawing(self.grid) for each in sorted(set(map(key, self)))}
        for cell, mark in self.items():
            found[key(cell)][cell] = mark
        return found

    def letters(self) -> dict[str, Drawing]:
        return self.split(lambda cell: self[cell].symbol)

    def side_by_side(self, reach: int) -> Iterable[Drawing]:
        """Split it, from left to right, wherever the next column is more than `reach` away."""
        starts = [x for before, x in pairwise(self.columns()) if x - before > reach]
        return self.split(lambda cell: bisect(starts, column(self.grid, cell))).values()

    def pieces(self) -> list[Drawing]:
        found = pieces(self.grid, self)
        return [Drawing(self.grid, ((cell, self[cell]) for cell in piece)) for piece in found]

    def slid(self, step: Cell) -> Drawing:
        return Drawing(self.grid, (((a + step[0], b + step[1]), m) for (a, b), m in self.items()))

    def home(self) -> Drawing:
        return self.slid(step_home(self.grid, self))

    def moved(self, section: Section) -> Drawing:
        """The drawing with its first cell where the heading's `at` says, or else slid home."""
        if section.at is None:
            return self.home()
        at = as_cell(section.at, f"Line {section.line.number}")
        first = min(self, key=self.grid.reading_order)
        step = at[0] - first[0], at[1] - first[1]
        if not self.grid.keeps_shape(step):
            way, other = ("up", "down") if points_up(at) else ("down", "up")
            raise section.line.error(
                f"the triangle at {at} points {way}, but the first one drawn points {other}. "
                "Is a row missing?"
            )
        return self.slid(step)

    def past(self, end: int) -> Drawing:
        """The drawing slid to the right, so that a clear gap parts it from the column `end`."""
        across = end + 3 - self.columns()[0]
        if self.grid is HEX:
            return self.slid((across // 2 + 1, 0))
        return self.slid((0, across if self.grid.keeps_shape((0, across)) else across + 1))

    def plain(self) -> Drawing:
        """The same drawing, which is of one thing, and so must be all in one character."""
        if self.is_lettered():
            advice = "For several shapes in one drawing, write 'tiles' or 'areas'."
            raise self.odd_one.stray(advice)
        return self

    def add(self, more: Drawing) -> None:
        """Add cells that the drawing does not have yet."""
        for cell, mark in more.items():
            if other := self.get(cell):
                raise mark.line.error(f"this row and line {other.line.number} overlap at {cell}.")
        self.update(more)

    def is_lettered(self) -> bool:
        """Is there a letter for each tile or area? Any other mix of characters is refused."""
        marks, symbols = sorted(self.values()), {mark.symbol for mark in self.values()}
        if self.grid is TRIANGLE or len(symbols) == 1:
            return False
        signs, odd = [mark for mark in marks if mark.symbol in FILLED], self.odd_one
        if signs or symbols == {"X", "O"}:
            refuse_caption(marks[0].line, marks)
            if len(symbols) > 2 and 2 * len(signs) < len(marks) and not suggestion(odd.line):
                raise signs[0].stray(
                    "If it marks a cell that stays uncovered, type . in its place. If it is a cell "
                    "to fill, draw the whole board in # under 'board', and its tiles under 'tiles'."
                )
            raise odd.stray(
                f"It is unclear whether {marks[0].character!r} or {odd.character!r} is a cell. "
                "Use one of them for cells, and . for gaps."
            )
        for before, mark in pairwise(mark for mark in marks if mark.character.isalpha()):
            if mark.character.isupper() != before.character.isupper():
                raise mark.stray("Use only capitals, or only small letters.")
        for line in sorted({mark.line for mark in marks}):
            if "0" in line.text and any(map(str.isdigit, symbols)):
                raise line.error(
                    "0 could be a gap or a tile. Use . for gaps, and one letter or one digit "
                    "from 1 to 9 for each tile."
                )
        return True


def tidy(rows: Block, grid: Grid) -> Block:
    """The rows without their common indent, and with spaces for tabs and commas."""
    texts = [row.text.replace("…", "...") for row in rows]  # Word joins three dots into one.
    if any(len({indent(text.expandtabs(tab)) for text in texts}) == 1 for tab in (4, 8)):
        texts = [text.lstrip() for text in texts]
    texts = dedent("\n".join(texts)).split("\n")
    if grid is HEX:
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


def spacing(rows: Block) -> int | None:
    """1 for `###`, 2 for `# # #`, 3 for anything wider, and None if no row shows it."""
    for distance, pattern in enumerate([r"\S\S", r"\S \S", r"\S ++\S"], start=1):
        if any(re.search(pattern, row.text) for row in rows):
            return distance
    return None


def read_drawing(grid: Grid, rows: Block, usual_spacing: int) -> Drawing:
    """The cells of some tidy rows. Where these show no spacing, that of the whole text counts."""
    page = Drawing(SQUARE)  # Each mark is at its (y, x) on the page.
    for y, row in enumerate(rows):
        page.update({(y, m.start()): Mark(row, m.start(), m[0]) for m in MARK.finditer(row.text)})
    for mark in page.values():
        if mark.symbol not in (TRIANGLES if grid is TRIANGLE else OTHER_CELLS):
            refuse_caption(mark.line, list(page.values()))
            cells = "^ for up, v for down" if grid is TRIANGLE else "# for a cell"
            raise mark.stray(f"On the {grid.name} grid, draw {cells} and . for a gap.")
    own = 2 if grid is HEX else spacing(rows)
    if own == usual_spacing == 3:
        raise rows[0].error("put at most one space between cells, and a dot for each gap.")
    step = own if own in (1, 2) else min(usual_spacing, 2)  # From one cell to the next.
    check_indents(grid, rows, step)
    if grid is HEX:
        page = aligned(page, 2, lambda y, x: x + y, NOT_STAGGERED)
        return Drawing(grid, ((((x - y) // 2, y), mark) for (y, x), mark in page.items()))
    if step == 2:
        page = aligned(page, 2, lambda y, x: x, UNEVEN)
        page = Drawing(SQUARE, (((y, x // 2), mark) for (y, x), mark in page.items()))
    if grid is TRIANGLE:
        page = aligned(page, 1, lambda y, x: x + y + (page[y, x].symbol in DOWNS), WRONG_WAY_UP)
    return Drawing(grid, page.items())


def aligned(page: Drawing, reach: int, even: Callable[[int, int], int], problem: str) -> Drawing:
    """Slide each group of marks to the right until it fits the grid: until `even(y, x)` is even.

    If the marks of a group disagree, that is the `problem`.
    """
    nudged, nudge = Drawing(SQUARE), 0
    for group in page.side_by_side(reach):
        first, other = even(*min(group)), group.first.line.number
        for spot, mark in group.items():
            if (even(*spot) - first) % 2:
                raise mark.line.error(problem.format(other=other, symbol=mark.character))
        nudge += (first + nudge) % 2
        nudged.update(group.slid((0, nudge)))
    return nudged


def check_indents(grid: Grid, rows: Block, step: int) -> None:
    """Where dots fill the gaps at the sides, an indent is a slip and not a gap."""
    texts = [row.text.strip() for row in rows]
    dotted = any(text[0] in GAPS or text[-1] in GAPS for text in texts)
    if dotted and not any(" " * step in text for text in texts):
        offset, problem = (1, NOT_STAGGERED) if grid is HEX else (0, NO_DOT)
        for above, row in pairwise(rows):
            if abs(indent(row.text) - indent(above.text)) != offset:
                raise row.error(problem.format(other=above.number))


def refuse_caption(line: Line, marks: list[Mark]) -> None:
    """A line such as `3:` above a shape is meant to name it."""
    match = CAPTION.fullmatch(line.text)
    if not match or suggestion(line):
        return
    below = {mark.symbol for mark in marks if mark.line != line}
    heads_a_shape = line == marks[0].line and below and below <= TRIANGLES.union(FILLED)
    could_be_cells = re.fullmatch(r"[#\s]*+(?:([^\W\d])\1++|[xoav]++)\.?", line.text, re.IGNORECASE)
    if match["end"] or (heads_a_shape and not could_be_cells):
        raise line.error(
            f"{line.quoted()} is not a heading. Write 'tile {match[1]}' to name a tile, and so "
            "for each of them, with no line 'tiles'. Write 'board' above the board."
        )
