"""From the rows of one drawing to cells. Whatever could be read in two ways is refused."""

import re
from collections.abc import Callable
from itertools import pairwise

from puzzlekit.tiling.grids import HEX, TRIANGLE, Cell, Grid
from puzzlekit.tiling.notation.characters import (
    DOWNS,
    FILLED,
    GAPS,
    UPS,
    Mark,
    find_marks,
    indent,
    side_by_side,
    spacing,
)
from puzzlekit.tiling.notation.keywords import suggestion
from puzzlekit.tiling.notation.lines import Line

Drawing = dict[Cell, Mark]

UNEVEN = "the cells are spaced out, but not in the columns of line {other}. For hexagons, "
UNEVEN += "add the line 'grid: hex'."
NOT_STAGGERED = "the hexagons do not fit those of line {other}. Put one space between them, and "
NOT_STAGGERED += "start each row one space to the left or right of the row above."
WRONG_WAY_UP = "the {symbol!r} points the wrong way to fit the triangles of line {other}. "
WRONG_WAY_UP += "^ and v take turns, both along a row and down a column. "
WRONG_WAY_UP += "Is a row indented, or missing?"
CAPTION = re.compile(r"\s*+(?:[A-Za-z]++ ++|[#(\[])?(\w{1,40}+) *+(?P<end>[:)\]=]?)\.?")


def read_drawing(grid: Grid, rows: list[Line], usual_spacing: int) -> list[Drawing]:
    """The cells of some tidy rows, in the groups that empty columns separate."""
    marks = find_marks(rows)
    check_symbols(grid, marks)
    step = 2 if grid is HEX else step_of(rows, usual_spacing)
    check_indents(grid, rows, step)
    if grid is HEX:
        groups = aligned(marks, 2, lambda mark: mark.x + mark.y, NOT_STAGGERED)
        return [{((m.x - m.y) // 2, m.y): m for m in group} for group in groups]
    if step == 2:
        groups = aligned(marks, 2, lambda mark: mark.x, UNEVEN)
        marks = [mark._replace(x=mark.x // 2) for group in groups for mark in group]
    if grid is TRIANGLE:
        groups = aligned(marks, 1, lambda m: m.x + m.y + (m.symbol in DOWNS), WRONG_WAY_UP)
    else:
        groups = side_by_side(marks, 1)
    return [{(mark.y, mark.x): mark for mark in group} for group in groups]


def step_of(rows: list[Line], usual_spacing: int) -> int:
    """How many characters it is from one cell to the next."""
    own = spacing(rows)
    if own == usual_spacing == 3:
        raise rows[0].error("put at most one space between cells, and a dot for each gap.")
    return own if own in (1, 2) else min(usual_spacing, 2)


def aligned(
    marks: list[Mark], reach: int, even: Callable[[Mark], int], problem: str
) -> list[list[Mark]]:
    """Nudge each group to the right until `even(mark)` is even. All its marks must agree."""
    groups, nudge = [], 0
    for group in side_by_side(marks, reach):
        first = group[0]
        for mark in group:
            if (even(mark) - even(first)) % 2:
                raise mark.line.error(
                    problem.format(other=first.line.number, symbol=mark.character)
                )
        nudge += (even(first) + nudge) % 2
        groups.append([mark._replace(x=mark.x + nudge) for mark in group])
    return groups


def check_indents(grid: Grid, rows: list[Line], step: int) -> None:
    """Where dots fill the gaps at the sides, an indent is a slip and not a gap."""
    texts = [row.text.strip() for row in rows]
    dotted = any(text[0] in GAPS or text[-1] in GAPS for text in texts)
    if not dotted or any(" " * step in text for text in texts):
        return
    for above, row in pairwise(rows):
        if abs(indent(row.text) - indent(above.text)) != (1 if grid is HEX else 0):
            if grid is HEX:
                raise row.error(NOT_STAGGERED.format(other=above.number))
            raise row.error(
                f"this row is not indented like line {above.number}. "
                "Line the rows up, and use a dot for each gap."
            )


def check_symbols(grid: Grid, marks: list[Mark]) -> None:
    """Refuse a character that is no cell on this grid."""
    for mark in marks:
        if grid is TRIANGLE:
            known, cells = mark.symbol in UPS + DOWNS, "^ for up, v for down"
        else:
            known = mark.symbol in FILLED or (mark.symbol.isascii() and mark.symbol.isalnum())
            cells = "# for a cell"
        if not known:
            refuse_caption(mark.line, marks)
            raise stray(mark, f"On the {grid.name} grid, draw {cells} and . for a gap.")


def refuse_caption(line: Line, marks: list[Mark]) -> None:
    """A line such as `3:` above a shape is meant to name it."""
    match = CAPTION.fullmatch(line.text)
    if not match or suggestion(line):
        return
    below = {mark.symbol for mark in marks if mark.line != line}
    heads_a_shape = line == marks[0].line and below and below <= set(FILLED + UPS + DOWNS)
    could_be_cells = re.fullmatch(r"[#\s]*+(?:([^\W\d])\1++|[xoav]++)\.?", line.text, re.IGNORECASE)
    if match["end"] or (heads_a_shape and not could_be_cells):
        raise line.error(
            f"{line.quoted()} is not a heading. Write 'tile {match[1]}' to name a tile, and so "
            "for each of them, with no line 'tiles'. Write 'board' above the board."
        )


def stray(mark: Mark, advice: str) -> Exception:
    """The error for a character that does not belong. Its line may be a misspelt heading."""
    return mark.line.error(
        f"{mark.character!r} does not belong in this drawing, in {mark.line.quoted()}."
        + (suggestion(mark.line) or f" {advice}")
    )


def is_lettered(grid: Grid, marks: list[Mark]) -> bool:
    """Do the marks name things, a letter for each? If not, they must all be the same."""
    marks = sorted(marks)
    symbols = {mark.symbol for mark in marks}
    if grid is TRIANGLE or len(symbols) <= 1:
        return False
    odd = next(mark for mark in marks if mark.symbol != marks[0].symbol)
    if symbols == {"X", "O"} or symbols.intersection(FILLED):
        refuse_caption(marks[0].line, marks)
        signs = [mark for mark in marks if mark.symbol in FILLED]
        if len(symbols) > 2 and 2 * len(signs) < len(marks) and not suggestion(odd.line):
            raise stray(
                signs[0],
                "If it marks a cell that stays uncovered, type . in its place. If it is a cell "
                "to fill, draw the whole board in # under 'board', and its tiles under 'tiles'.",
            )
        raise stray(
            odd,
            f"It is unclear whether {marks[0].character!r} or {odd.character!r} is a cell. "
            "Use one of them for cells, and . for gaps.",
        )
    letters = [mark for mark in marks if mark.character.isalpha()]
    for mark in letters:
        if mark.character.isupper() != letters[0].character.isupper():
            raise stray(mark, "Use only capitals, or only small letters.")
    if any(symbol.isdigit() for symbol in symbols):
        for line in sorted({mark.line for mark in marks}):
            if "0" in line.text:
                raise line.error(
                    "0 could be a gap or a tile. Use . for gaps, and one letter or one digit "
                    "from 1 to 9 for each tile."
                )
    return True


def by_symbol(drawing: Drawing) -> dict[str, Drawing]:
    """The cells of each letter, in alphabetical order."""
    found: dict[str, Drawing] = {}
    for cell, mark in drawing.items():
        found.setdefault(mark.symbol, {})[cell] = mark
    return dict(sorted(found.items()))
