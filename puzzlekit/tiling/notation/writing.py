"""Write a puzzle as text that reads back as exactly the same, and a board as a plain printout."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from string import ascii_uppercase

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import HEX, SQUARE, TRIANGLE, Cell, Grid, points_up
from puzzlekit.tiling.notation.drawings import column
from puzzlekit.tiling.notation.sections import VERSION
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Label, Shape, normal_form, pieces

ROOM_PER_CELL = 20  # A drawing with more characters than this for each cell is cut into parts.
ROWS_PER_CELL = 3
EMPTY = "?"  # In a printout, a cell with no tile on it.


def to_text(puzzle: Puzzle) -> str:
    """The puzzle in the notation that `parse` and `load` read."""
    settings = [f"version: {VERSION}"]
    if puzzle.name:
        plain = re.fullmatch(r"\w+([ ,.'-]{1,2}\w+)*", puzzle.name)
        settings.append(f"name: {puzzle.name if plain else quoted(puzzle.name)}")
    settings += [f"grid: {puzzle.grid}", f"flip: {'yes' if puzzle.flip else 'no'}"]
    return "\n\n".join(["\n".join(settings), *area_sections(puzzle), *tile_sections(puzzle)]) + "\n"


def area_sections(puzzle: Puzzle) -> list[str]:
    """One picture of the whole board if that tells the areas apart, or else one for each."""
    grid, areas = puzzle.geometry, puzzle.areas
    if len(parts(grid, puzzle.cells)) == 1:
        separate = pieces(grid, puzzle.cells)
        if areas == sorted(separate, key=lambda area: min(column(grid, cell) for cell in area)):
            return [section(grid, "board", puzzle.cells)]
        if grid is not TRIANGLE and 1 < len(areas) <= len(ascii_uppercase):
            letters = {cell: ascii_uppercase[n] for n, area in enumerate(areas) for cell in area}
            return [f"areas{position(grid, puzzle.cells)}\n{draw(grid, letters)}"]
    return [section(grid, "area", area, always_at=len(areas) > 1) for area in areas]


def tile_sections(puzzle: Puzzle) -> Iterator[str]:
    """A section for each tile. Three or more copies that are numbered in a row share one."""

    def run(entry: tuple[int, tuple[Label, Shape]]) -> object:
        index, (label, cells) = entry
        return (label - index if isinstance(label, int) else label), cells

    for _, entries in groupby(enumerate(puzzle.tiles.items()), key=run):
        tiles = [tile for _, tile in entries]
        copies = f" x {len(tiles)}" if len(tiles) > 2 else ""
        for label, cells in tiles[:1] if copies else tiles:
            yield section(puzzle.geometry, f"tile {label_text(label)}{copies}", cells)


def label_text(label: Label) -> str:
    """A label as a heading gives it: in quotes, unless it cannot be taken for anything else."""
    if isinstance(label, int) or re.fullmatch("[A-Z]|(?![Xx][0-9]|(?i:at)$)[A-Za-z]\\w+", label):
        return str(label)
    return quoted(label)


def quoted(text: str) -> str:
    """Text between quotes, with escapes for what cannot be seen."""
    return json.dumps(text, ensure_ascii=not text.isprintable())


def section(grid: Grid, heading: str, cells: Shape, always_at: bool = False) -> str:
    """A heading and its drawing. Cells that lie far apart follow under `and at`."""
    lines = []
    found = parts(grid, cells)
    for part in found:
        lines.append(heading + position(grid, part, always_at or len(found) > 1))
        lines.append(draw(grid, {cell: symbol(grid, cell) for cell in part}))
        heading = "and"
    return "\n".join(lines)


def position(grid: Grid, cells: Shape, always: bool = False) -> str:
    """The `at` of a heading. A shape that lies at home needs none."""
    if not always and cells == normal_form(grid, cells):
        return ""
    a, b = min(cells, key=grid.reading_order)
    return f" at {a}, {b}"


def symbol(grid: Grid, cell: Cell) -> str:
    """The character for a cell."""
    if grid is TRIANGLE:
        return "^" if points_up(cell) else "v"
    return "#"


def spot(grid: Grid, cell: Cell) -> Cell:
    """The row and the column in which a cell is written."""
    return grid.reading_order(cell)[0], column(grid, cell)


def parts(grid: Grid, cells: Shape) -> list[Shape]:
    """The cells in one part, or in several if a single drawing would be nearly all dots."""
    spots = {cell: spot(grid, cell) for cell in cells}
    ys, xs = zip(*spots.values(), strict=True)
    height, width = max(ys) - min(ys) + 1, max(xs) - min(xs) + 1
    if height * width <= ROOM_PER_CELL * len(cells) and height <= ROWS_PER_CELL * len(cells):
        return [cells]
    axis, values = (0, ys) if 2 * height > width else (1, xs)
    middle = (min(values) + max(values)) // 2
    near = frozenset(cell for cell in cells if spots[cell][axis] <= middle)
    return parts(grid, near) + parts(grid, cells - near)


def draw(grid: Grid, symbols: Mapping[Cell, str], gap: str = ".", between: str = "") -> str:
    """Rows of symbols, with `gap` wherever there is no cell."""
    at = {spot(grid, cell): text for cell, text in symbols.items()}
    ys, xs = zip(*at, strict=True)
    left, right = min(xs), max(xs)
    rows = []
    for y in range(min(ys), max(ys) + 1):
        row = [
            " " * len(gap) if grid is HEX and (x + y) % 2 else at.get((y, x), gap)
            for x in range(left, right + 1)
        ]
        if grid is HEX and left == right and not row[0].strip():
            row.append(gap)  # A row needs at least a dot, or it would be a blank line.
        rows.append(between.join(row).rstrip())
    return "\n".join(rows)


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
