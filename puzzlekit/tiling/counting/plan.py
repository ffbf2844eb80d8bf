"""Plan a sweep: number the cells, choose their order, use the board's symmetry, write it in bits.

A state is one integer. Its low bits count the tiles used, and its high bits say which cells are
covered, from the current cell onwards:

    ... cell + 2 | cell + 1 | cell | counter of the last shape | ... | counter of the first

A counter starts just so high that the last copy of its shape carries into its top bit. So one
`&` asks "are these cells empty, and is there such a tile left?", and one `+` lays the tile.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import Cell, Grid
from puzzlekit.tiling.places import ROW
from puzzlekit.tiling.search import pockets
from puzzlekit.tiling.shapes import Shape, flipped, flood, step_home

# Every array names its width, because in a browser numpy's own choice has only 32 bits.
Numbers = NDArray[np.int64]  # To calculate with.
Positions = NDArray[np.intp]  # To index arrays with.
Bits = NDArray[Any]  # Of 64-bit integers if that is enough, and otherwise of Python's own.


class Layout:
    """What is left to do on a board, as arrays. The empty cells are numbered in sorted order."""

    def __init__(self, board: Board) -> None:
        grid, cells, unused = board.puzzle.geometry, sorted(board.empty), set(board.unused)
        self.grid, self.length = grid, len(cells)
        self.number = {cell: number for number, cell in enumerate(cells)}
        down, across = step_home(grid, cells)
        self.views = views(grid, [(a + down, b + across) for a, b in cells])

        # A region is a group of empty cells that hang together within one area.
        self.regions = sorted(pockets(board), key=len)
        region_of = {cell: n for n, region in enumerate(self.regions) for cell in region}
        self.region: Numbers = np.array([region_of[cell] for cell in cells], np.int64)

        def beside(cell: Cell) -> list[int]:
            """The numbers of a cell's neighbours, with its own for each that is missing."""
            region = self.regions[region_of[cell]]
            return [self.number[near if near in region else cell] for near in grid.neighbours(cell)]

        self.neighbours = np.array(list(map(beside, cells)), np.intp).T

        kinds = [kind for kind in board.puzzle.kinds if not unused.isdisjoint(kind.labels)]
        self.copies = [len(unused.intersection(kind.labels)) for kind in kinds]
        self.places = [self._places(kind.orientations) for kind in kinds]
        self.may_flip = all(flipped(grid, k.orientations[0]) in k.orientations for k in kinds)

    def _places(self, orientations: list[Shape]) -> Positions:
        """Slide each orientation on to every cell. Each column lists the cells of one that fits."""
        shapes = np.array([sorted(shape) for shape in orientations], np.int64)
        steps = self.views[0] - shapes[:, :1]
        cells, wanted = keys(self.views[0]), keys(shapes).T[:, :, None] + keys(steps)
        found = cells[:-1].searchsorted(wanted)
        fits = ((cells[found] == wanted) & (self.region[found] == self.region)).all(axis=0)
        return found[:, fits & self.grid.keeps_shape((steps[..., 0], steps[..., 1]))]

    def is_promising(self) -> bool:
        """Does every tile fit somewhere, and some tile on every cell?"""
        covered = np.zeros(self.length, bool)
        for places in self.places:
            covered[places] = True
        return bool(covered.all()) and all(places.size for places in self.places)


def keys(cells: Numbers) -> Numbers:
    """One integer for each cell. The integers sort and add as the cells do."""
    return cells[..., 0] * ROW + cells[..., 1]


def views(grid: Grid, cells: list[Cell]) -> Numbers:
    """Where the cells land after each number of turns, and then the same in a mirror."""
    found = []
    for _side in range(2):
        for _turn in range(grid.turns):
            found.append(np.array(cells, np.int64))
            cells = [grid.turn(cell) for cell in cells]
        cells = [grid.flip(cell) for cell in cells]
    return np.stack(found)


# The order of the cells


def best_order(layout: Layout) -> Positions:
    """For each cell, when its turn comes.

    The frontier is the line between the cells that have had their turn and the rest, and a short
    one means few states. The regions come one after another, each in the order that suits it.
    """
    a, b = layout.views[..., 0], layout.views[..., 1]
    rows_columns_diagonals = [(line << 21) + along for line, along in [(a, b), (b, a), (a - b, a)]]
    sort_keys = np.concatenate([*rows_columns_diagonals, ripples(layout)])
    orders = (sort_keys + (layout.region << 44)).argsort(axis=1).argsort(axis=1)
    batches = np.array_split(orders, min(len(orders), 1 + layout.length // 200))  # Saves memory.
    costs = np.concatenate([costs_by_region(layout, batch) for batch in batches])
    return orders[costs.argmin(axis=0)[layout.region], np.arange(layout.length, dtype=np.intp)]


def ripples(layout: Layout) -> Numbers:
    """Sort keys that spread like a ripple from either end. They follow bends and rings."""
    there, back = [], []
    for region in layout.regions:
        far_end = flood(layout.grid, min(region), set(region))[-1]
        there += flood(layout.grid, far_end, set(region))
        back += flood(layout.grid, there[-1], set(region))
    numbers = [[layout.number[cell] for cell in way] for way in (there, back)]
    return np.argsort(numbers, axis=1).astype(np.int64)


def costs_by_region(layout: Layout, orders: Positions) -> Numbers:
    """A guess at each order's work in each region.

    A step costs the number of edges on the frontier times the number of cells just past it.
    Early steps count a little more, because each of their states leads to many later ones.
    """
    steps = layout.length
    near = np.minimum(orders[:, layout.neighbours], orders[:, None])
    edges = spans_over(near.reshape(len(orders), -1), steps)
    cells = spans_over(near.min(axis=1), steps)
    starts = np.cumsum([0, *map(len, layout.regions[:-1])])
    return np.add.reduceat(edges * cells * np.linspace(1.1, 1, steps), starts, axis=1)


def spans_over(starts: Positions, steps: int) -> Numbers:
    """How many spans are open after each step, if the same number of them end at every step."""
    orders, spans = starts.shape
    apart = starts + steps * np.arange(orders, dtype=np.intp)[:, None]
    opened = np.bincount(apart.ravel(), minlength=orders * steps).reshape(orders, steps)
    return (opened - spans // steps).cumsum(axis=1, dtype=np.int64)


# Symmetry


def symmetries(layout: Layout) -> list[Positions]:
    """The turns and flips that change nothing. Each lists where it sends the cells."""
    views = layout.views if layout.may_flip else layout.views[: layout.grid.turns]
    found = []
    for view, order in zip(views, keys(views).argsort(axis=1), strict=True):
        steps = view[order] - views[0]
        if (steps == steps[0]).all() and layout.grid.keeps_shape(steps[0]):
            pairs = set(zip(layout.region.tolist(), layout.region[order].tolist(), strict=True))
            if len(pairs) == len(layout.regions):  # Each region lands on a single region.
                found.append(order)
    return found


def weights(layout: Layout, turns: Positions) -> list[Numbers]:
    """For each shape of tile, how many places each of its places stands for. 0 means "skip it".

    Take a tile that has no twin. A turn or flip that leaves the board as it is pairs the tilings
    that have the tile in one place with those that have it in another. So it is enough to try the
    earliest place of each such family, and to let it weigh as much as the whole family.
    """
    found = [np.ones(places.shape[1], np.int64) for places in layout.places]
    singles = [shape for shape, copies in enumerate(layout.copies) if copies == 1]
    if singles and len(moves := symmetries(layout)) > 1:
        tile = min(singles, key=lambda shape: len(found[shape]))  # It has the fewest places.
        images = np.sort(turns[moves][:, layout.places[tile].T]).swapaxes(0, 1).tolist()
        for place, family in enumerate(images):
            found[tile][place] = len(set(map(tuple, family))) if family[0] == min(family) else 0
    return found


# The puzzle in bits


class CellPlaces(NamedTuple):
    """The places whose first cell is the current cell."""

    needs: Bits  # For each place, the bits that must be 0.
    adds: Bits
    weights: Numbers | None  # None if they are all 1.
    due: int  # The "none is left" bits of the shapes that have no later place.


def bytes_each(bits: int) -> int:
    """What one integer of this many bits costs in an array. Past 64 bits it is a Python object."""
    return 8 if bits <= 64 else 44 + bits // 7


class Plan:
    """Every place as bits, sorted by the turn of its first cell."""

    def __init__(self, layout: Layout, budget: int) -> None:
        turns, self.length = best_order(layout), layout.length
        self.smallest_tile = min(map(len, layout.places))
        self.neighbours = turns[layout.neighbours[:, turns.argsort()]]
        one, full = self._add_counters(layout.copies)
        weighed = weights(layout, turns)
        places = [turns[each[:, w > 0]] for each, w in zip(layout.places, weighed, strict=True)]
        firsts = [cells.min(axis=0) for cells in places]
        ahead = [cells - at + self.counter_bits for cells, at in zip(places, firsts, strict=True)]
        self.bits = 1 + max(int(cells.max()) for cells in ahead)
        self.dtype = np.dtype(np.uint64 if self.bits <= 64 else object)
        if 4 * sum(cells.size for cells in ahead) * bytes_each(self.bits) > budget:
            raise MemoryError

        first = np.concatenate(firsts)
        order = first.argsort()
        shape = np.repeat(np.arange(len(places), dtype=np.intp), list(map(len, firsts)))[order]
        covers = np.concatenate([(1 << cells.astype(self.dtype)).sum(axis=0) for cells in ahead])
        self._needs = covers[order] + np.array(full, self.dtype)[shape]
        self._adds = covers[order] + np.array(one, self.dtype)[shape]
        self._weights = np.concatenate([weight[weight > 0] for weight in weighed])[order]
        self._weighted = set(first[order][self._weights > 1].tolist())
        self._starts = first[order].searchsorted(np.arange(self.length + 1, dtype=np.intp)).tolist()
        self._due = [0] * self.length
        for bit, cells in zip(full, firsts, strict=True):
            self._due[cells.max()] |= bit

    def _add_counters(self, copies: list[int]) -> tuple[list[int], list[int]]:
        """For each shape: what to add when a tile is laid, and the bit that says "none is left"."""
        self.counter_bits = self.first_state = 0
        if len(copies) == 1:  # A lone shape needs no counter: its tiles fill the board or not.
            return [0], [0]
        one, full = [], []
        for number in copies:
            one.append(1 << self.counter_bits)
            full.append(one[-1] << (number - 1).bit_length())
            self.first_state += full[-1] - number * one[-1]
            self.counter_bits = full[-1].bit_length()
        return one, full

    def step(self, turn: int) -> CellPlaces:
        """What can be done at the cell whose turn this is."""
        here = slice(self._starts[turn], self._starts[turn + 1])
        weights = self._weights[here] if turn in self._weighted else None
        return CellPlaces(self._needs[here], self._adds[here], weights, self._due[turn])
