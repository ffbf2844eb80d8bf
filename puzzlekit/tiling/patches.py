"""A board cut into patches, so that a move costs as little on a long board as on a short one.

A patch numbers the places that touch it. A set of them is then one integer, in which bit n stands
for place n, and Python intersects hundreds of places with a single `&`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.places import Kind
from puzzlekit.tiling.shapes import Shape

MAX_BITS = 2_000_000_000  # Board cells x places: what the patches take if the tiles are huge.
ONE_PATCH = 200  # A board of up to this many cells is not worth cutting up.
SIDE = 12  # A patch is this many cells long and wide, or as long as the longest tile.

Places = dict[Kind, list[Shape]]


class Patch:
    """Some cells that lie together, and every place that covers one of them."""

    def __init__(self, cells: dict[Cell, int], places: Places) -> None:
        self.places = [(kind, place) for kind in places for place in places[kind]]
        self.of_kind: dict[Kind, int] = {}
        self.covering = covering = defaultdict(int, dict.fromkeys(cells, 0))
        bit = 1
        for kind in places:
            self.of_kind[kind] = (bit << len(places[kind])) - bit
            for place in places[kind]:
                for cell in place:
                    covering[cell] |= bit
                bit <<= 1
        self.reach = frozenset(covering)  # A place may stick out into the next patch.
        self.cells = [(cell, rank, covering[cell]) for cell, rank in cells.items()]

    def open_places(self, empty: Set[Cell], kinds: Iterable[Kind]) -> int:
        """The places for these kinds of tile whose cells are all empty."""
        wanted = blocked = 0
        for kind in kinds:
            wanted |= self.of_kind.get(kind, 0)
        for cell in self.reach - empty:
            blocked |= self.covering[cell]
        return wanted & ~blocked

    def unpack(self, bits: int) -> Iterator[tuple[Kind, Shape]]:
        """The places that an integer stands for, lowest number first."""
        while bits:
            lowest = bits & -bits
            yield self.places[lowest.bit_length() - 1]
            bits ^= lowest


class Patchwork:
    """All the patches of a puzzle. A cell's rank is its position in reading order."""

    def __init__(self, reading_order: list[Cell], kinds: list[Kind]) -> None:
        cells, places = len(reading_order), sum(len(kind.places) for kind in kinds)
        if cells * places > MAX_BITS:
            raise PuzzleError(
                f"This puzzle is too big to search: {cells:,} cells x {places:,} placements "
                f"is past the limit of {MAX_BITS:,}."
            )
        self.patches = set(cut_up({cell: n for n, cell in enumerate(reading_order)}, kinds))
        self.home = {cell: patch for patch in self.patches for cell, _, _ in patch.cells}
        self._reaching: dict[Cell, list[Patch]] = {cell: [] for cell in reading_order}
        for patch in self.patches:
            for cell in patch.reach:
                self._reaching[cell].append(patch)

    def near(self, cells: Shape) -> set[Patch]:
        """The patches in which a tile on these cells blocks a place."""
        if len(self.patches) == 1:
            return self.patches
        return {patch for cell in cells for patch in self._reaching[cell]}


def cut_up(ranks: dict[Cell, int], kinds: list[Kind]) -> list[Patch]:
    """Patches so big that no place touches more than four of them."""
    if len(ranks) <= ONE_PATCH:
        return [Patch(ranks, {kind: kind.places for kind in kinds})]
    axes = (axis for kind in kinds for way in kind.orientations for axis in zip(*way, strict=True))
    side = max([SIDE, *(max(axis) - min(axis) + 1 for axis in axes)])
    square_of = {(a, b): (a // side, b // side) for a, b in ranks}
    cells: dict[Cell, dict[Cell, int]] = defaultdict(dict)
    for cell, rank in ranks.items():
        cells[square_of[cell]][cell] = rank
    places: dict[Cell, Places] = {square: defaultdict(list) for square in cells}
    for kind in kinds:
        for place in kind.places:
            for square in {square_of[cell] for cell in place}:
                places[square][kind].append(place)
    return [Patch(cells[square], places[square]) for square in cells]
