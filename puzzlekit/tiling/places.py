"""Every place where each tile fits on the empty board, worked out once for each puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell, Grid
from puzzlekit.tiling.shapes import Shape, normal_form, orientations
from puzzlekit.tiling.validation import Label

MAX_PLACE_CELLS = 10_000_000  # Board cells x orientations x tile size, over all kinds of tile.
MAX_TABLE_BITS = 2_000_000_000  # Board cells x places.
ROW = 100_003  # Longer than any board and any tile together.

known_orientations = lru_cache(maxsize=128)(orientations)  # Card after card has the same tiles.


@dataclass(eq=False)
class Kind:
    """Tiles of the same shape. Swapping two of them does not make a new tiling."""

    grid: Grid
    areas: list[Shape]
    orientations: list[Shape]
    labels: list[Label] = field(default_factory=list)
    # Places that need no more checking. A search lays the same ones again and again.
    known_places: dict[Shape, Shape] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """How many cells one of these tiles covers."""
        return len(self.orientations[0])

    @cached_property
    def places(self) -> list[Shape]:
        """Every set of cells that one of these tiles could cover."""
        found = []
        for area in self.areas:
            for shape in self.orientations:
                found += slide_over(self.grid, shape, area)
        self.known_places.update(zip(found, found, strict=True))
        return found


def slide_over(grid: Grid, shape: Shape, area: Shape) -> list[Shape]:
    """Every place inside the area that the shape reaches by sliding alone."""
    cells, ((top, left), offsets) = by_number(area), as_offsets(shape)
    found = []
    for start in cells:
        place = []
        for offset in offsets:
            if start + offset not in cells:
                break
            place.append(cells[start + offset])
        else:  # No cell stuck out.
            a, b = cells[start]
            if grid.keeps_shape((a - top, b - left)):
                found.append(frozenset(place))
    return found


@lru_cache(maxsize=1)
def by_number(area: Shape) -> dict[int, Cell]:
    """The cell (a, b) gets the number a * ROW + b, so that a slide is one quick addition."""
    return {a * ROW + b: (a, b) for a, b in sorted(area)}


@lru_cache(maxsize=128)
def as_offsets(shape: Shape) -> tuple[Cell, list[int]]:
    """A shape's first cell, and what to add to its number to reach each cell.

    The furthest cell leads the list, because it is the likeliest to stick out.
    """
    top, left = min(shape)
    return (top, left), sorted([(a - top) * ROW + b - left for a, b in shape], reverse=True)


def sort_into_kinds(
    grid: Grid, areas: list[Shape], tiles: dict[Label, Shape], flip: bool
) -> list[Kind]:
    """Group the tiles by shape, in the order in which they come."""
    kinds: list[Kind] = []
    kind_with: dict[Shape, Kind] = {}
    for label, cells in tiles.items():
        shape = normal_form(grid, cells)
        if shape not in kind_with:
            kinds.append(Kind(grid, areas, list(known_orientations(grid, shape, flip))))
            kind_with.update(dict.fromkeys(kinds[-1].orientations, kinds[-1]))
        kind_with[shape].labels.append(label)
    work = sum(map(len, areas)) * sum(len(kind.orientations) * kind.size for kind in kinds)
    if work > MAX_PLACE_CELLS:
        raise PuzzleError(
            f"This puzzle is too big to work on: board cells x orientations x tile size comes "
            f"to {work:,}, and the limit is {MAX_PLACE_CELLS:,}."
        )
    return kinds


class PlaceTable:
    """Numbers the places, so that a set of them is one integer: bit n stands for place n.

    Python then intersects thousands of places with a single `&`.
    """

    def __init__(self, cells: list[Cell], kinds: list[Kind]) -> None:
        self.places = [(kind, place) for kind in kinds for place in kind.places]
        if len(cells) * len(self.places) > MAX_TABLE_BITS:
            raise PuzzleError(
                f"This puzzle is too big to search: {len(cells):,} cells x "
                f"{len(self.places):,} placements is past the limit of {MAX_TABLE_BITS:,}."
            )
        self.everything = (1 << len(self.places)) - 1
        self.covering = covering = dict.fromkeys(cells, 0)  # Board.options keeps this order.
        self.of_kind: dict[Kind, int] = {}
        bit = 1
        for kind in kinds:
            self.of_kind[kind] = (bit << len(kind.places)) - bit
            for place in kind.places:
                for cell in place:
                    covering[cell] |= bit
                bit <<= 1

    def unpack(self, bits: int) -> Iterator[tuple[Kind, Shape]]:
        """The places that an integer stands for, lowest number first."""
        while bits:
            lowest = bits & -bits
            yield self.places[lowest.bit_length() - 1]
            bits ^= lowest
