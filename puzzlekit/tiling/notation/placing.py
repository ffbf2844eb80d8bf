"""Where a drawing lies on the grid, and the checks that need its line numbers."""

from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import HEX, Cell, Grid, points_up
from puzzlekit.tiling.notation.drawings import Drawing
from puzzlekit.tiling.notation.keywords import Section
from puzzlekit.tiling.shapes import pieces, step_home
from puzzlekit.tiling.validation import Label, as_cell, as_label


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
