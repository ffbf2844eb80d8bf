"""Write a puzzle as text, in the plainest way that reads back as exactly the same puzzle."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from string import ascii_uppercase

from puzzlekit.tiling.grids import HEX, TRIANGLE, Cell, Grid, points_up
from puzzlekit.tiling.notation.keywords import VERSION
from puzzlekit.tiling.notation.placing import column
from puzzlekit.tiling.puzzle import Puzzle, require_puzzle
from puzzlekit.tiling.shapes import Shape, normal_form, pieces
from puzzlekit.tiling.validation import Label

ROOM_PER_CELL = 20  # A drawing with more characters than this for each cell is cut into parts.
ROWS_PER_CELL = 3


def to_text(puzzle: Puzzle) -> str:
    """The puzzle in the notation that `parse` and `load` read."""
    settings = [f"version: {VERSION}"]
    if require_puzzle(puzzle).name:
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
