"""Turn what a user typed into cells, areas and tiles, or say exactly what is wrong with it."""

import operator
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell, Grid
from puzzlekit.tiling.shapes import Shape, pieces

Label = int | str

MAX_CELLS = 50_000  # In all the areas together, and again in all the tiles together.
MAX_TILES = 25_000
MAX_EXTENT = 50_000  # From one end of the board to the other, along either coordinate.
MAX_COORDINATE = 10**18
MAX_LABEL_LENGTH = 40


def as_list(things: Any, name: str, most: int) -> list[Any]:
    """A list of at most `most` things. An endless generator is refused too."""
    if isinstance(things, str | bytes) or not isinstance(things, Iterable):
        raise PuzzleError(f"{name} should be a list, not {brief(things)}.")
    found = list(islice(things, most + 1))
    if len(found) > most:
        raise PuzzleError(f"{name}: too many, the limit is {most:,}.")
    return found


def as_cell(cell: Any, owner: str) -> Cell:
    """A pair of integers as a tuple."""
    try:
        a, b = cell
        if not (type(a) is type(b) is int and type(cell) in (tuple, list)):  # Perhaps numpy's.
            if isinstance(cell, set | frozenset | Mapping | bytes) or bool in (type(a), type(b)):
                raise TypeError
            a, b = operator.index(a), operator.index(b)
    except (TypeError, ValueError):
        raise PuzzleError(f"{owner}: the cell {brief(cell)} is not two integers.") from None
    if abs(a) > MAX_COORDINATE or abs(b) > MAX_COORDINATE:
        raise PuzzleError(f"{owner}: a coordinate is past the limit of {MAX_COORDINATE:.0e}.")
    return a, b


def as_shape(cells: Any, owner: str) -> Shape:
    """A set of at least one cell, none of them given twice."""
    shape: set[Cell] = set()
    for given in as_list(cells, f"{owner}'s cells", MAX_CELLS):
        cell = as_cell(given, owner)
        if cell in shape:
            raise PuzzleError(f"{owner} has the cell {cell} twice.")
        shape.add(cell)
    if not shape:
        raise PuzzleError(f"{owner} is empty: it needs at least one cell.")
    return frozenset(shape)


def as_areas(areas: Any) -> list[Shape]:
    """At least one area, with no cell in two of them."""
    shapes = []
    owners: dict[Cell, int] = {}
    for number, cells in enumerate(as_list(areas, "The areas", MAX_CELLS), start=1):
        shapes.append(as_shape(cells, f"Area {number}"))
        for cell in sorted(shapes[-1]):
            if owners.setdefault(cell, number) != number:
                raise PuzzleError(f"Area {owners[cell]} and area {number} overlap at {cell}.")
        if len(owners) > MAX_CELLS:
            raise PuzzleError(f"The areas have too many cells: the limit is {MAX_CELLS:,}.")
    if not shapes:
        raise PuzzleError("A puzzle needs at least one area.")
    extent = max(max(axis) - min(axis) + 1 for axis in zip(*owners, strict=True))
    if extent > MAX_EXTENT:
        raise PuzzleError(f"The board's extent is {extent:,} cells: the limit is {MAX_EXTENT:,}.")
    return shapes


def as_label(label: Any) -> Label:
    """A whole number, or a short line of text."""
    if isinstance(label, str):
        if label.strip() and label.isprintable() and len(label) <= MAX_LABEL_LENGTH:
            return label
    elif hasattr(label, "__index__") and type(label) is not bool and abs(label) <= MAX_COORDINATE:
        return operator.index(label)
    raise PuzzleError(
        f"The tile label {brief(label)} should be a whole number, "
        f"or one line of 1 to {MAX_LABEL_LENGTH} characters."
    )


def as_tiles(grid: Grid, tiles: Any) -> dict[Label, Shape]:
    """Tiles by label, each in one piece. Tiles given in a list are numbered from 1."""
    given = as_list(tiles, "The tiles", MAX_TILES)
    labelled = tiles.items() if isinstance(tiles, Mapping) else enumerate(given, start=1)
    shapes, size = {}, 0
    for label, cells in labelled:
        label = as_label(label)
        shapes[label] = as_shape(cells, f"Tile {label}")
        size += len(shapes[label])
        if size > MAX_CELLS:
            raise PuzzleError(f"The tiles have too many cells: the limit is {MAX_CELLS:,}.")
        first, *others = pieces(grid, shapes[label])
        if others:
            raise PuzzleError(
                f"Tile {label} is in {len(others) + 1} pieces: {min(others[0])} is not joined "
                f"to {min(first)}. Cells must share an edge; meeting at a point is not enough."
            )
    return shapes
