"""Where tiles fit: on the empty board, and on a board with some tiles laid down.

Nothing here is a rule of the game. It only saves time, because the search asks after every move.
"""

from bisect import bisect_left, insort
from collections.abc import Container, Iterable, Set
from functools import cached_property, lru_cache
from itertools import product

from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell, Grid
from puzzlekit.tiling.shapes import Label, Shape, normal_form, orientations

MAX_PLACE_CELLS = 10_000_000  # Board cells x orientations x tile size, over all kinds of tile.
MAX_BITS = 2_000_000_000  # Board cells x places. An index of this size takes 250 MB.
ROW = 1_000_003  # Longer than any board and any tile together.

known_orientations = lru_cache(maxsize=128)(orientations)  # Card after card has the same tiles.


class Kind:
    """Tiles of the same shape. Swapping two of them does not make a new tiling."""

    def __init__(self, grid: Grid, areas: list[Shape], shape: Shape, flip: bool) -> None:
        self.grid, self.areas, self.size = grid, areas, len(shape)
        self.orientations = list(known_orientations(grid, shape, flip))
        self.labels: list[Label] = []
        self.known: dict[Shape, Shape] = {}  # The places, once they have been worked out.

    @cached_property
    def places(self) -> list[Shape]:
        """Every set of cells that one of these tiles could cover."""
        for area, shape in product(self.areas, self.orientations):
            for place in slide_over(self.grid, shape, area):
                self.known[place] = place
        return list(self.known)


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
            kinds.append(Kind(grid, areas, shape, flip))
            kind_with.update(dict.fromkeys(kinds[-1].orientations, kinds[-1]))
        kind_with[shape].labels.append(label)
    work = sum(map(len, areas)) * sum(len(kind.orientations) * kind.size for kind in kinds)
    if work > MAX_PLACE_CELLS:
        raise PuzzleError(
            f"This puzzle is too big to work on: board cells x orientations x tile size comes "
            f"to {work:,}, and the limit is {MAX_PLACE_CELLS:,}."
        )
    return kinds


class PlaceIndex:
    """All the places of a puzzle, by the cell that they cover and by the kind of their tile.

    A set of places is one integer, in which bit n stands for place n. One `&` then finds the
    places that two sets share.
    """

    def __init__(self, reading_order: list[Cell], kinds: list[Kind]) -> None:
        self.places = [(kind, place) for kind in kinds for place in kind.places]
        if len(reading_order) * len(self.places) > MAX_BITS:
            raise PuzzleError(
                f"This puzzle is too big to search: {len(reading_order):,} cells x "
                f"{len(self.places):,} placements is past the limit of {MAX_BITS:,}."
            )
        self.reading_order, self.cells = reading_order, frozenset(reading_order)
        self.rank = {cell: rank for rank, cell in enumerate(reading_order)}
        self.position = {label: n for kind in kinds for n, label in enumerate(kind.labels)}
        self.reach = max([kind.size - 1 for kind in kinds], default=0)  # From end to end of a tile.
        self.covering = covering = dict.fromkeys(reading_order, 0)
        self.of_kind: dict[Kind, int] = {}
        bit = 1
        for kind in kinds:
            self.of_kind[kind] = (bit << len(kind.places)) - bit
            for place in kind.places:
                for cell in place:
                    covering[cell] |= bit
                bit <<= 1

    def covering_any(self, cells: Iterable[Cell]) -> int:
        """The places that cover at least one of these cells."""
        places = 0
        for cell in cells:
            places |= self.covering[cell]
        return places

    def near(self, cells: Shape) -> Shape:
        """The cells in a box around these. It holds every place that overlaps them."""
        if (2 * self.reach + 1) ** 2 >= len(self.cells):
            return self.cells
        axes = zip(*cells, strict=True)
        sides = [range(min(axis) - self.reach, max(axis) + self.reach + 1) for axis in axes]
        return self.cells.intersection(product(*sides))


class Openings:
    """The open places of one board. It shares the board's set of empty cells, and only reads it."""

    def __init__(self, index: PlaceIndex, empty: Set[Cell], placed: Container[Label]) -> None:
        self._index, self._empty = index, empty
        self._unused = {k: [tile for tile in k.labels if tile not in placed] for k in index.of_kind}
        self._usable = sum(index.of_kind[kind] for kind in self._unused if self._unused[kind])
        self._blocked = index.covering_any(index.cells - empty)
        self._open = self._usable & ~self._blocked
        self._first = 0  # No cell of a lower rank is empty.
        self._scores: dict[Cell, int] = {}  # For each empty cell: its count, and then its rank.
        self._in_order: list[int] = []  # The same scores, lowest first.
        self._stale = set(empty)  # The cells whose scores are out of date.

    def update(self, kind: Kind, label: Label, cells: Shape, laid: bool) -> None:
        """Take note that a tile was laid on these cells, or lifted off them."""
        index, unused, near = self._index, self._unused[kind], self._index.near(cells)
        if laid:
            unused.remove(label)
            self._blocked |= index.covering_any(cells)
        else:
            insort(unused, label, key=index.position.__getitem__)
            self._blocked &= ~index.covering_any(cells)
            self._blocked |= index.covering_any(near - self._empty)
            self._first = min(self._first, *[index.rank[cell] for cell in cells])
        if len(unused) == (0 if laid else 1):  # Its kind has run out, or is back: all cells change.
            self._usable ^= index.of_kind[kind]
            near = index.cells
        self._open = self._usable & ~self._blocked
        self._stale |= near

    def next_tiles(self) -> list[Label]:
        """The first unused tile of each kind that has one."""
        return [unused[0] for unused in self._unused.values() if unused]

    def covering(self, cell: Cell) -> list[tuple[Label, Shape]]:
        """Each open place that covers the cell, with the first unused tile that fits it."""
        found, places = [], self._open & self._index.covering.get(cell, 0)
        while places:
            lowest_bit = places & -places
            kind, place = self._index.places[lowest_bit.bit_length() - 1]
            found.append((self._unused[kind][0], place))
            places ^= lowest_bit
        return found

    def counts(self) -> dict[Cell, int]:
        """For each empty cell, in reading order, how many open places cover it."""
        return {
            cell: (self._open & places).bit_count()
            for cell, places in self._index.covering.items()
            if cell in self._empty
        }

    def first_empty_cell(self) -> Cell | None:
        """The first empty cell in reading order, if there is one."""
        while self._empty and self._index.reading_order[self._first] not in self._empty:
            self._first += 1
        return self._index.reading_order[self._first] if self._empty else None

    def tightest_cell(self) -> Cell | None:
        """The first of the empty cells with the lowest count, if there is one."""
        covering, rank, cells = self._index.covering, self._index.rank, self._index.reading_order
        scores, in_order = self._scores, self._in_order
        for cell in self._stale:
            if cell in scores:
                del in_order[bisect_left(in_order, scores.pop(cell))]
            if cell in self._empty:
                scores[cell] = (self._open & covering[cell]).bit_count() * len(cells) + rank[cell]
                insort(in_order, scores[cell])
        self._stale.clear()
        return cells[in_order[0] % len(cells)] if in_order else None
