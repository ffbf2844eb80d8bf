"""Every place where each tile fits on the empty board, worked out once for each puzzle."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell, Grid
from puzzlekit.tiling.shapes import Shape, flipped, normal_form, orientations
from puzzlekit.tiling.validation import Label, as_shape

MAX_PLACE_CELLS = 10_000_000  # Board cells x orientations x tile size, over all kinds of tile.
ROW = 100_003  # Longer than any board and any tile together.

known_orientations = lru_cache(maxsize=128)(orientations)  # Card after card has the same tiles.


@dataclass(eq=False)
class Kind:
    """Tiles of the same shape. Swapping two of them does not make a new tiling."""

    grid: Grid
    area_of: dict[Cell, Shape]
    areas: list[Shape]
    orientations: list[Shape]
    labels: list[Label] = field(default_factory=list)
    _known: dict[Shape, Shape] = field(default_factory=dict)  # Places that need no more checking.

    @property
    def size(self) -> int:
        """How many cells one of these tiles covers."""
        return len(self.orientations[0])

    @cached_property
    def position(self) -> dict[Label, int]:
        """Where each tile stands in `labels`."""
        return {label: position for position, label in enumerate(self.labels)}

    @cached_property
    def places(self) -> list[Shape]:
        """Every set of cells that one of these tiles could cover."""
        found = []
        for area in self.areas:
            for shape in self.orientations:
                found += slide_over(self.grid, shape, area)
        self._known.update(zip(found, found, strict=True))
        return found

    def as_place(self, label: Label, cells: Any) -> Shape:
        """The cells as one of `places`, or a PuzzleError that says why they are not one."""
        if isinstance(cells, frozenset) and cells in self._known:
            return self._known[cells]
        place = as_shape(cells, f"Tile {label}")
        self._check(label, place)
        return self._known.setdefault(place, place)

    def _check(self, label: Label, cells: Shape) -> None:
        """A tile keeps its shape, and lies within one area."""
        if normal_form(self.grid, cells) not in self.orientations:
            if flipped(self.grid, cells) in self.orientations:
                raise PuzzleError(
                    f"Tile {label} would have to be flipped, "
                    "and this puzzle does not allow flipping."
                )
            raise PuzzleError(
                f"Tile {label} does not have the shape of the cells {brief(sorted(cells))}."
            )
        if outside := [cell for cell in cells if cell not in self.area_of]:
            why = f"Tile {label} sticks out of the area at {min(outside)}."
            raise PuzzleError(why).because("outside")
        if not cells <= self.area_of[min(cells)]:
            why = f"Tile {label} bridges two areas: a tile must lie within one."
            raise PuzzleError(why).because("bridge")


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
    area_of = {cell: area for area in areas for cell in area}
    for label, cells in tiles.items():
        shape = normal_form(grid, cells)
        if shape not in kind_with:
            kinds.append(Kind(grid, area_of, areas, list(known_orientations(grid, shape, flip))))
            kind_with.update(dict.fromkeys(kinds[-1].orientations, kinds[-1]))
        kind_with[shape].labels.append(label)
    work = len(area_of) * sum(len(kind.orientations) * kind.size for kind in kinds)
    if work > MAX_PLACE_CELLS:
        raise PuzzleError(
            f"This puzzle is too big to work on: board cells x orientations x tile size comes "
            f"to {work:,}, and the limit is {MAX_PLACE_CELLS:,}."
        )
    return kinds
