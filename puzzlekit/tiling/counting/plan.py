"""Plan a sweep: choose the order of the cells, use the board's symmetry, and write it in bits.

A state is one integer. Its low bits count the tiles used, and its high bits say which cells are
covered, from the current cell onwards:

    ... cell + 2 | cell + 1 | cell | counter of the last shape | ... | counter of the first

A counter starts just so high that the last copy of its shape carries into its top bit. So one
`&` asks "are these cells empty, and is there such a tile left?", and one `+` lays the tile.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.tiling.counting.layout import Layout, Numbers, Positions, Supply, keys

Bits = NDArray[Any]  # Of 64-bit integers if that is enough, and otherwise of Python's own.


def best_order(layout: Layout) -> Positions:
    """For each cell, when its turn comes.

    The frontier is the line between the cells that have had their turn and the rest, and a short
    one means few states. The regions come one after another, each in the order that suits it.
    """
    sort_keys = np.concatenate([straight_sweeps(layout), ripples(layout)])
    orders = (sort_keys + (layout.region << 44)).argsort(axis=1).argsort(axis=1)
    batches = np.array_split(orders, min(len(orders), 1 + len(layout) // 200))  # Saves memory.
    costs = np.concatenate([costs_by_region(layout, batch) for batch in batches])
    return orders[costs.argmin(axis=0)[layout.region], np.arange(len(layout), dtype=np.intp)]


def straight_sweeps(layout: Layout) -> Numbers:
    """Sort keys that sweep by rows, by columns and by diagonals, from every side."""
    a, b = layout.views[..., 0], layout.views[..., 1]
    return np.concatenate([(line << 21) + along for line, along in [(a, b), (b, a), (a - b, a)]])


def ripples(layout: Layout) -> Numbers:
    """Sort keys that spread like a ripple from either end. They follow bends and rings."""
    neighbours = layout.neighbours.T.tolist()
    outwards = ripple(neighbours, list(range(len(layout))))
    back = ripple(neighbours, outwards[::-1])
    return np.argsort([back, ripple(neighbours, back[::-1])], axis=1).astype(np.int64)


def ripple(neighbours: list[list[int]], starts: list[int]) -> list[int]:
    """Every cell, breadth first. Each region begins at its first cell in `starts`."""
    order, seen = [], set()
    for start in starts:
        if start not in seen:
            seen.add(start)
            queue = [start]
            for cell in queue:  # The list grows while we walk along it.
                fresh = [near for near in neighbours[cell] if near not in seen]
                seen.update(fresh)
                queue += fresh
            order += queue
    return order


def costs_by_region(layout: Layout, orders: Positions) -> Numbers:
    """A guess at each order's work in each region.

    A step costs the number of edges on the frontier times the number of cells just past it.
    Late steps count a little more, since by then there are more ways to have used the tiles.
    """
    steps = len(layout)
    near = np.minimum(orders[:, layout.neighbours], orders[:, None])
    edges = spans_over(near.reshape(len(orders), -1), steps)
    cells = spans_over(near.min(axis=1), steps)
    starts = np.sort(layout.region).searchsorted(np.arange(layout.region.max() + 1, dtype=np.int64))
    return np.add.reduceat(edges * cells * np.linspace(1, 1.1, steps), starts, axis=1)


def spans_over(starts: Positions, steps: int) -> Numbers:
    """How many spans are open after each step, if the same number of them end at every step."""
    orders, spans = starts.shape
    apart = starts + steps * np.arange(orders, dtype=np.intp)[:, None]
    opened = np.bincount(apart.ravel(), minlength=orders * steps).reshape(orders, steps)
    return (opened - spans // steps).cumsum(axis=1, dtype=np.int64)


def symmetries(layout: Layout) -> list[Positions]:
    """The turns and flips that change nothing. Each lists where it sends the cells."""
    mirrors = all(supply.mirrors for supply in layout.supplies)
    views = layout.views if mirrors else layout.views[: layout.grid.turns]
    found = []
    for view, order in zip(views, keys(views).argsort(axis=1), strict=True):
        steps = view[order] - views[0]
        if (steps == steps[0]).all() and layout.grid.keeps_shape(steps[0]):
            pairs = set(zip(layout.region.tolist(), layout.region[order].tolist(), strict=True))
            if len(pairs) == layout.region.max() + 1:  # Each region lands on a single region.
                found.append(order)
    return found


def weights(layout: Layout, turns: Positions) -> list[Numbers]:
    """For each supply, how many places each of its places stands for. 0 means "skip it".

    Take a tile that has no twin. A turn or flip that leaves the board as it is pairs the tilings
    that have the tile in one place with those that have it in another. So it is enough to try the
    earliest place of each such family, and to let it weigh as much as the whole family.
    """
    found = [np.ones(supply.places.shape[1], np.int64) for supply in layout.supplies]
    singles = [n for n, supply in enumerate(layout.supplies) if supply.copies == 1]
    if singles and len(moves := symmetries(layout)) > 1:
        tile = min(singles, key=lambda n: len(found[n]))  # The one with the fewest places.
        found[tile] = family_sizes(layout.supplies[tile], turns[moves])
    return found


def family_sizes(supply: Supply, images: Positions) -> Numbers:
    """The size of each place's family if that place is its lowest, and otherwise 0."""
    places = np.sort(images[:, supply.places.T]).swapaxes(0, 1).tolist()
    families = [list(map(tuple, family)) for family in places]
    sizes = [len(set(family)) * (family[0] == min(family)) for family in families]
    return np.array(sizes, np.int64)


class Counters(NamedTuple):
    """Where in a state each shape's counter is."""

    bits: int  # How many bits they take together.
    start: int
    one: list[int]  # What to add when a tile is laid.
    full: list[int]  # The bit that says that none is left.


class CellPlaces(NamedTuple):
    """The places whose first cell is the current cell."""

    needs: Bits  # For each place, the bits that must be 0.
    adds: Bits
    weights: Numbers | None  # None if they are all 1.
    due: int  # The `full` bits of the shapes that have no later place.


def counters_for(copies: list[int]) -> Counters:
    """Lay the counters side by side. A lone shape needs none: its tiles fill the board or not."""
    if len(copies) == 1:
        return Counters(0, 0, [0], [0])
    bits, start, one, full = 0, 0, [], []
    for number in copies:
        top = (number - 1).bit_length()
        start += ((1 << top) - number) << bits
        one.append(1 << bits)
        full.append(1 << (bits + top))
        bits += top + 1
    return Counters(bits, start, one, full)


def bytes_each(bits: int) -> int:
    """What one integer of this many bits costs in an array. Past 64 bits it is a Python object."""
    return 8 if bits <= 64 else 44 + bits // 7


class Plan:
    """Every place as bits, sorted by the turn of its first cell."""

    def __init__(self, layout: Layout, budget: int) -> None:
        turns, self.length = best_order(layout), len(layout)
        self.smallest_tile = min(len(supply.places) for supply in layout.supplies)
        self.neighbours = turns[layout.neighbours[:, turns.argsort()]]
        self.counters = counters_for([supply.copies for supply in layout.supplies])
        weighed = weights(layout, turns)
        places = [
            turns[supply.places[:, weight > 0]]
            for supply, weight in zip(layout.supplies, weighed, strict=True)
        ]
        firsts = [cells.min(axis=0) for cells in places]
        ahead = [cells - first for cells, first in zip(places, firsts, strict=True)]
        self.bits = self.counters.bits + 1 + max(int(cells.max()) for cells in ahead)
        self.dtype = np.dtype(np.uint64 if self.bits <= 64 else object)
        if 4 * sum(cells.size for cells in ahead) * bytes_each(self.bits) > budget:
            raise MemoryError

        first = np.concatenate(firsts)
        order = first.argsort()
        shape = np.repeat(np.arange(len(places), dtype=np.intp), list(map(len, firsts)))[order]
        covers = np.concatenate([self._as_bits(cells) for cells in ahead])[order]
        self._needs = covers + np.array(self.counters.full, self.dtype)[shape]
        self._adds = covers + np.array(self.counters.one, self.dtype)[shape]
        self._weights = np.concatenate([weight[weight > 0] for weight in weighed])[order]
        self._weighted = set(first[order][self._weights > 1].tolist())
        self._starts = first[order].searchsorted(np.arange(self.length + 1, dtype=np.intp)).tolist()
        self._due = [0] * self.length
        for full, cells in zip(self.counters.full, firsts, strict=True):
            self._due[cells.max()] |= full

    def _as_bits(self, ahead: Positions) -> Bits:
        return (1 << (ahead + self.counters.bits).astype(self.dtype)).sum(axis=0)

    def step(self, turn: int) -> CellPlaces:
        """What can be done at the cell whose turn this is."""
        here = slice(self._starts[turn], self._starts[turn + 1])
        weights = self._weights[here] if turn in self._weighted else None
        return CellPlaces(self._needs[here], self._adds[here], weights, self._due[turn])
