"""Write the puzzle in bits, as one step for each cell.

A state is one integer. Its low bits count the tiles used, and its high bits say which cells are
covered, from the cell in hand onwards:

    ... cell + 2 | cell + 1 | cell | counter of the last shape | ... | counter of the first

A counter starts just so high that the last copy of its shape carries into its top bit. So one
`&` asks "are these cells empty, and is there such a tile left?", and one `+` lays the tile.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.tiling.counting.budget import Budget, bytes_each
from puzzlekit.tiling.counting.layout import Layout, Numbers, Positions
from puzzlekit.tiling.counting.symmetry import weights

Bits = NDArray[Any]  # Of 64-bit integers if that is enough, and otherwise of Python's own.


class Counters(NamedTuple):
    """Where in a state each shape's counter is."""

    bits: int  # How many bits they take together.
    start: int
    one: list[int]  # What to add when a tile is laid.
    full: list[int]  # The bit that says that none is left.


class CellPlaces(NamedTuple):
    """The places whose first cell is the cell in hand."""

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


class Plan:
    """Every place as bits, sorted by its first cell.

    `turns` says when each cell's turn comes. For `late`, see `symmetry.weights`.
    """

    def __init__(self, layout: Layout, turns: Positions, late: int | None, budget: Budget) -> None:
        self.turns, self.late, self.length = turns, late, len(layout)
        self.smallest_tile = min(len(supply.places) for supply in layout.supplies)
        self.neighbours = turns[layout.neighbours[:, turns.argsort()]]
        self.counters = counters_for([supply.copies for supply in layout.supplies])
        weighed = weights(layout, turns, late)
        places = [
            turns[supply.places[:, weight > 0]]
            for supply, weight in zip(layout.supplies, weighed, strict=True)
        ]
        firsts = [cells.min(axis=0) for cells in places]
        ahead = [cells - first for cells, first in zip(places, firsts, strict=True)]
        self.bits = self.counters.bits + 1 + max(int(cells.max()) for cells in ahead)
        self.dtype = np.dtype(np.uint64 if self.bits <= 64 else object)
        budget.check(4 * sum(cells.size for cells in ahead) * bytes_each(self.bits))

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
