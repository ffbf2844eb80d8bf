"""Draw a board and its tiles in plain ASCII, which every terminal can print."""

from collections.abc import Mapping

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import SQUARE, TRIANGLE, Cell, points_up
from puzzlekit.tiling.notation.writing import draw, parts
from puzzlekit.tiling.validation import Label

EMPTY = "?"


def board_text(board: Board) -> str:
    """The board with a tile's label in each cell. A key follows if the labels do not fit.

    >>> from puzzlekit.tiling.notation import parse
    >>> from puzzlekit.tiling.search import solve
    >>> print(board_text(solve(parse("AAB\\n.AB"))))
    A A B
    . A B
    """
    puzzle, grid = board.puzzle, board.puzzle.geometry
    names = short_names(list(puzzle.tiles), 2 if grid is TRIANGLE else 3)
    shown = dict.fromkeys(puzzle.cells, EMPTY)
    shown.update({cell: names[label] for label, cells in board.placed.items() for cell in cells})
    width = max(map(len, shown.values()))
    drawings = []
    found = parts(grid, puzzle.cells)
    for part in found:
        if grid is TRIANGLE:
            drawing = draw_triangles({cell: shown[cell] for cell in part})
        else:
            padded = {cell: shown[cell].rjust(width) for cell in part}
            drawing = draw(grid, padded, ".".rjust(width), " " if grid is SQUARE else "")
        start = f"At {min(part, key=grid.reading_order)}:\n" if len(found) > 1 else ""
        drawings.append(start + drawing)
    key = [f"{name} is tile {label!a}" for label, name in names.items() if name != str(label)]
    return "\n\n".join([*drawings, "\n".join(key)]).rstrip()


def short_names(labels: list[Label], longest: int) -> dict[Label, str]:
    """The labels themselves if they are short, plain and different, or else 1, 2, 3, ..."""
    names = [str(label) for label in labels]
    plain = all(name.isascii() and name.isalnum() and len(name) <= longest for name in names)
    if not plain or len(set(names)) < len(names):
        names = [str(number) for number in range(1, len(labels) + 1)]
    return dict(zip(labels, names, strict=True))


def draw_triangles(names: Mapping[Cell, str]) -> str:
    """The outline of each tile. A triangle is three lines high and six characters wide."""
    page: dict[Cell, str] = {}
    for (row, col), name in sorted(names.items()):
        y, x, up = 3 * row, 3 * col, points_up((row, col))
        left, right, across = (names.get(near) != name for near in TRIANGLE.neighbours((row, col)))
        for line in range(3):
            inset = 2 - line if up else line
            if left:
                page[y + line, x + inset] = "/" if up else "\\"
            if right:
                page[y + line, x + 5 - inset] = "\\" if up else "/"
        if across:
            for along in range(6):
                page.setdefault((y + 2 if up else y - 1, x + along), "_")
        if len(name) <= 2:  # A longer name does not fit, and the outline has to do.
            page.update({(y + 1, x + 2 + n): letter for n, letter in enumerate(name)})
    ys, xs = zip(*page, strict=True)
    columns = range(min(xs), max(xs) + 1)
    rows = ("".join(page.get((y, x), " ") for x in columns) for y in range(min(ys), max(ys) + 1))
    return "\n".join(row.rstrip() for row in rows)
