"""Every place where each tile fits on the empty board, worked out once for each puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Grid
from puzzlekit.tiling.shapes import Shape, normal_form, orientations, shift
from puzzlekit.tiling.validation import Label

MAX_PLACE_CELLS = 10_000_000  # Board cells x orientations x tile size, over all kinds of tile.
MAX_TABLE_BITS = 2_000_000_000  # Board cells x places.


@dataclass(eq=False)
class Kind:
    """Tiles of the same shape. Swapping two of them does not make a new tiling."""

    grid: Grid
    areas: list[Shape]
    orientations: list[Shape]
    labels: list[Label] = field(default_factory=list)

    @property
    def size(self) -> int:
        """How many cells one of these tiles covers."""
        return len(self.orientations[0])

    @cached_property
    def places(self) -> list[Shape]:
        """Every set of cells that one of these tiles could cover."""
        return [
            place
            for area in self.areas
            for shape in self.orientations
            for place in slide_over(self.grid, shape, area)
        ]


def slide_over(grid: Grid, shape: Shape, area: Shape) -> Iterator[Shape]:
    """Every place inside the area that the shape reaches by sliding alone."""
    first, last = min(shape), max(shape)
    for a, b in sorted(area):
        step = a - first[0], b - first[1]
        if grid.keeps_shape(step) and (last[0] + step[0], last[1] + step[1]) in area:
            place = shift(shape, step)
            if place <= area:
                yield place


def sort_into_kinds(
    grid: Grid, areas: list[Shape], tiles: dict[Label, Shape], flip: bool
) -> list[Kind]:
    """Group the tiles by shape, in the order in which they come."""
    kinds: list[Kind] = []
    kind_with: dict[Shape, Kind] = {}
    for label, cells in tiles.items():
        shape = normal_form(grid, cells)
        if shape not in kind_with:
            kinds.append(Kind(grid, areas, orientations(grid, shape, flip)))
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

    def __init__(self, cells: Shape, kinds: list[Kind]) -> None:
        self.places = [(kind, place) for kind in kinds for place in kind.places]
        if len(cells) * len(self.places) > MAX_TABLE_BITS:
            raise PuzzleError(
                f"This puzzle is too big to search: {len(cells):,} cells x "
                f"{len(self.places):,} placements is past the limit of {MAX_TABLE_BITS:,}."
            )
        self.everything = (1 << len(self.places)) - 1
        self.covering = dict.fromkeys(cells, 0)
        self.of_kind = dict.fromkeys(kinds, 0)
        for number, (kind, place) in enumerate(self.places):
            bit = 1 << number
            self.of_kind[kind] |= bit
            for cell in place:
                self.covering[cell] |= bit

    def unpack(self, bits: int) -> Iterator[tuple[Kind, Shape]]:
        """The places that an integer stands for, lowest number first."""
        while bits:
            lowest = bits & -bits
            yield self.places[lowest.bit_length() - 1]
            bits ^= lowest
