"""Where the unused tiles of a board still fit. The search asks that after every move.

Nothing here is a rule of the game: it only saves time. The places are numbered, so that a set of
them is one integer in which bit n stands for place n. One `&` then intersects two such sets.
"""

from bisect import bisect_left, insort
from collections.abc import Container, Iterable, Iterator, Set
from itertools import product

from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.places import Kind
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.validation import Label

MAX_BITS = 2_000_000_000  # Board cells x places. An index of this size takes 250 MB.


class PlaceIndex:
    """All the places of a puzzle, by the cell that they cover and by the kind of their tile."""

    def __init__(self, reading_order: list[Cell], kinds: list[Kind]) -> None:
        self.places = [(kind, place) for kind in kinds for place in kind.places]
        if len(reading_order) * len(self.places) > MAX_BITS:
            raise PuzzleError(
                f"This puzzle is too big to search: {len(reading_order):,} cells x "
                f"{len(self.places):,} placements is past the limit of {MAX_BITS:,}."
            )
        self.reading_order, self.cells = reading_order, frozenset(reading_order)
        self.rank = {cell: rank for rank, cell in enumerate(reading_order)}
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

    def unpack(self, places: int) -> Iterator[tuple[Kind, Shape]]:
        """The places that an integer stands for, lowest number first."""
        while places:
            lowest = places & -places
            yield self.places[lowest.bit_length() - 1]
            places ^= lowest


class Openings:
    """The open places of one board. It shares the board's set of empty cells, and only reads it."""

    def __init__(self, index: PlaceIndex, empty: Set[Cell], placed: Container[Label]) -> None:
        self._index, self._empty = index, empty
        self._unused = {k: [tile for tile in k.labels if tile not in placed] for k in index.of_kind}
        self._usable = sum(index.of_kind[kind] for kind in self._unused if self._unused[kind])
        self._blocked = index.covering_any(index.cells - empty)
        self._open = self._usable & ~self._blocked
        self._first = 0  # No cell of a lower rank is empty.
        self._scores: dict[Cell, int] = {}  # Cells sort by these: by count, and then by rank.
        self._in_order: list[int] = []  # The same scores, lowest first.
        self._stale = set(empty)  # The cells whose scores are out of date.

    def update(self, kind: Kind, label: Label, cells: Shape, laid: bool) -> None:
        """Take note that a tile was laid on these cells, or lifted off them."""
        index, unused, near = self._index, self._unused[kind], self._index.near(cells)
        if laid:
            unused.remove(label)
            self._blocked |= index.covering_any(cells)
        else:
            insort(unused, label, key=kind.position.__getitem__)
            self._blocked &= ~index.covering_any(cells)
            self._blocked |= index.covering_any(near - self._empty)
            self._first = min(self._first, *[index.rank[cell] for cell in cells])
        if len(unused) == (0 if laid else 1):  # The last tile of its kind: that shows everywhere.
            self._usable ^= index.of_kind[kind]
            near = index.cells
        self._open = self._usable & ~self._blocked
        self._stale |= near

    def next_tiles(self) -> list[Label]:
        """The first unused tile of each kind that has one."""
        return [unused[0] for unused in self._unused.values() if unused]

    def covering(self, cell: Cell) -> list[tuple[Label, Shape]]:
        """Each open place that covers the cell, with the first unused tile that fits it."""
        places = self._open & self._index.covering.get(cell, 0)
        return [(self._unused[kind][0], place) for kind, place in self._index.unpack(places)]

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
