"""From the rows of one drawing to cells on the grid. What could be read in two ways is refused."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from puzzlekit.text.words import common_start
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import HEX, TRIANGLE, Cell, Grid, points_up
from puzzlekit.tiling.notation.sections import Line, Section, suggestion
from puzzlekit.tiling.shapes import pieces, step_home
from puzzlekit.tiling.validation import Label, as_cell, as_label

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


Drawing = dict[Cell, Mark]  # Each cell, with the character that stands for it.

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


def column(grid: Grid, cell: Cell) -> int:
    """How many characters along its row a cell is written."""
    return 2 * cell[0] + cell[1] if grid is HEX else cell[1]


def joined(groups: list[Drawing]) -> Drawing:
    """Several drawings as one."""
    return {cell: mark for group in groups for cell, mark in group.items()}


def slid(drawing: Drawing, step: Cell) -> Drawing:
    """The drawing with a step added to every cell."""
    return {(a + step[0], b + step[1]): mark for (a, b), mark in drawing.items()}


def moved(grid: Grid, drawing: Drawing, section: Section) -> Drawing:
    """The drawing with its first cell where the heading's `at` says, or else slid home."""
    if section.at is None:
        return slid(drawing, step_home(grid, drawing))
    at = as_cell(section.at, f"Line {section.line.number}")
    first = min(drawing, key=grid.reading_order)
    step = at[0] - first[0], at[1] - first[1]
    if not grid.keeps_shape(step):
        way, other = ("up", "down") if points_up(at) else ("down", "up")
        raise section.line.error(
            f"the triangle at {at} points {way}, but the first one drawn points {other}. "
            "Is a row missing?"
        )
    return slid(drawing, step)


def step_past(grid: Grid, drawing: Drawing, end: Cell) -> Cell:
    """The step to the right that leaves a clear gap between the cell `end` and the drawing."""
    overlap = column(grid, end) - min(column(grid, cell) for cell in drawing)
    if grid is HEX:
        return (overlap + 5) // 2, 0
    return (0, overlap + 3) if grid.keeps_shape((0, overlap + 3)) else (0, overlap + 4)


def add_apart(drawing: Drawing, more: Drawing) -> None:
    """Add cells to a drawing that has none of them yet."""
    for cell, mark in more.items():
        if cell in drawing:
            other = drawing[cell].line.number
            raise mark.line.error(f"this row and line {other} overlap at {cell}.")
    drawing.update(more)


def labels_for(section: Section, label: Label | None) -> list[Label]:
    """The labels of a tile and its copies: 4, 5, 6 or L1, L2, L3. None gives no labels."""
    if label is None:
        return []
    if isinstance(label, int):
        labels: list[Label] = list(range(label, label + section.copies))
    else:
        numbered: list[Label] = [f"{label}{n}" for n in range(1, section.copies + 1)]
        labels = numbered if section.copies > 1 else [label]
    try:
        return [as_label(each) for each in labels]
    except PuzzleError as problem:
        raise section.line.error(str(problem)) from None


def check_one_piece(grid: Grid, label: Label, tile: Drawing, in_picture: bool) -> None:
    """Refuse a tile that falls apart."""
    first, *others = pieces(grid, tile)
    if others:
        start, loose = (min(tile[cell] for cell in piece) for piece in (first, others[0]))
        problem = (
            f"tile {label} is in {len(others) + 1} pieces: a cell here is not joined to the "
            f"first one in line {start.line.number}."
        )
        advice = "Cells must share an edge; meeting at a point is not enough."
        if in_picture:
            advice = (
                f"If {loose.character!r} marks cells that stay uncovered, type . in its place. "
                "If these are different tiles, give each a single letter or digit of its own."
            )
        raise loose.line.error(f"{problem} {advice}")
