"""Sweep the cells one by one, holding every state and the number of ways to reach it.

Before a cell's turn, all earlier cells are covered. At its turn, a state that has it covered
just waits. Every other state gives way to one new state for each tile that can cover it.
"""

from collections.abc import Iterator
from time import process_time
from typing import NamedTuple

import numpy as np

from puzzlekit.tiling.counting.layout import Positions
from puzzlekit.tiling.counting.plan import Bits, CellPlaces, Plan, bytes_each

BATCH_BYTES = 2_000_000  # Tiles are tried on a batch of states at a time, to save memory.
COPIES = 5  # While they are sorted and joined, the states take up to this many times their size.
MANY = 500  # With fewer states than this, looking for pockets costs more than it saves.
MOST_WEIGHT = 12  # No grid has more turns and flips.
QUIET_SECONDS = 2.0  # Of processor time, so that a busy computer prints nothing extra.
BAR = "Counting: {n:,} of {total:,} cells |{bar}| {elapsed}{postfix}"

SIGHT = 32  # How many cells ahead to look for pockets.
WALL, BEYOND = SIGHT, SIGHT + 1  # Stand-ins for a neighbour that is covered, or out of sight.
BITS_OF_A_BYTE = (1 << np.arange(8, dtype=np.uint8))[:, None]


class States(NamedTuple):
    """Two arrays of the same length: the states, and how many ways lead to each."""

    bits: Bits
    ways: Bits

    @property
    def size(self) -> int:
        """How many states there are."""
        return len(self.bits)

    def at(self, index: Bits) -> "States":
        """The states at these positions."""
        return States(self.bits.take(index), self.ways.take(index))

    def where(self, wanted: Bits) -> "States":
        """The states for which `wanted` is true."""
        return self.at(wanted.nonzero()[0])

    def bytes_for_ways(self) -> int:
        """About how much memory one state's number of ways takes."""
        if self.ways.dtype != object:
            return 8
        biggest = max(self.ways[:: 1 + self.size // 8])
        return bytes_each(max(65, biggest.bit_length())) // 2  # Copies of an array share them.

    def batches(self, size: int) -> Iterator["States"]:
        """The same states, `size` at a time."""
        for start in range(0, self.size, size):
            yield States(self.bits[start : start + size], self.ways[start : start + size])

    def laid(self, step: CellPlaces) -> "States":
        """Every way to lay one more tile, from each of these states."""
        fits = (step.needs[:, None] & self.bits) == 0
        pairs = fits.ravel().nonzero()[0]
        place = pairs // self.size
        bits, ways = self.at(pairs - place * self.size)
        if step.weights is not None:
            ways *= step.weights.take(place)
        return States(bits + step.adds.take(place), ways)

    def moved_on(self, low: int) -> "States":
        """Drop the covered cell at bit `low`, and bring the cells above it down by one."""
        drop = self.bits >> (low + 1)
        drop += 1
        drop <<= low
        return States(self.bits - drop, self.ways)

    def merged(self) -> "States":
        """Equal states have equal futures: keep one of each, and add up their ways."""
        if self.size < 2:
            return self
        bits, ways = self.at(self.bits.argsort())
        firsts = np.append(True, bits[1:] != bits[:-1]).nonzero()[0]
        return States(bits.take(firsts), np.add.reduceat(ways, firsts))


class Sweep:
    """A count in progress. It raises MemoryError before it outgrows `budget` bytes."""

    def __init__(self, plan: Plan, budget: int) -> None:
        self.plan, self.budget, self.turn = plan, budget, 0
        self.states = States(np.array([plan.counters.start], plan.dtype), np.ones(1, np.int64))

    @property
    def finished(self) -> bool:
        """Has every cell had its turn, or every state died?"""
        return self.turn == self.plan.length or self.states.size == 0

    @property
    def ways(self) -> int:
        """How many ways there are to have come this far."""
        return int(self.states.ways.sum())

    def run(self, progress: bool) -> int:
        """Sweep to the end, with a progress bar if it takes long. Give the number of tilings."""
        quiet_until = process_time() + QUIET_SECONDS
        while not self.finished and not (progress and process_time() >= quiet_until):
            self.advance()
        if not self.finished:
            from puzzlekit.text.progress_bar import ProgressBar

            # The bar gives no time to go, because the cells in the middle take far the longest.
            with ProgressBar(
                total=self.plan.length, initial=self.turn, bar_format=BAR, miniters=1, leave=False
            ) as bar:
                while not self.finished:
                    self.advance()
                    bar.set_postfix_str(f"{self.states.size:,} states", refresh=False)
                    bar.update()
        return self.ways

    def advance(self) -> None:
        """Cover the next cell in every possible way."""
        step, low = self.plan.step(self.turn), self.plan.counters.bits
        self._avoid_overflow(step)
        each = COPIES * (bytes_each(self.plan.bits) + self.states.bytes_for_ways())
        self._check_room(self.states.size * each)
        empty = self.states.bits & (1 << low) == 0
        parts = [self.states.where(~empty)]
        held = parts[0].size
        for part in self._covered(self.states.where(empty).merged(), step):
            parts.append(part)
            held += part.size
            self._check_room(held * each)
        states = States(*map(np.concatenate, zip(*parts, strict=True)))
        if step.due:
            states = states.where(states.bits & step.due == step.due)
        self.states = states.moved_on(low)
        self.turn += 1

    def _check_room(self, size: int) -> None:
        if size > self.budget:
            raise MemoryError

    def _covered(self, states: States, step: CellPlaces) -> Iterator[States]:
        """What becomes of the states in which the current cell is empty."""
        plan = self.plan
        prune = states.size > MANY and plan.smallest_tile > 2
        near = in_sight(plan.neighbours, self.turn) if prune else None
        room = min(BATCH_BYTES, self.budget // 20) // bytes_each(plan.bits)
        for batch in states.batches(1 + room // (len(step.needs) + 1)):
            laid = batch.laid(step)
            if near is not None and laid.size:
                laid = laid.where(has_no_pocket(laid.bits >> plan.counters.bits, near))
            yield laid

    def _avoid_overflow(self, step: CellPlaces) -> None:
        """Change to Python's own integers before 64 bits could run out."""
        bits, ways = self.states
        if ways.dtype != object and self.ways * (MOST_WEIGHT * len(step.needs) + 1) >= 1 << 63:
            self.states = States(bits, ways.astype(object))


def in_sight(neighbours: Positions, turn: int) -> Positions:
    """The neighbours of the cells from this turn on, counting from this turn."""
    near = neighbours[:, turn : turn + SIGHT] - turn
    missing = (near < 0) | (near == np.arange(near.shape[1], dtype=np.intp))
    return np.where(missing, WALL, np.where(near < SIGHT, near, BEYOND))


def has_no_pocket(covered: Bits, near: Positions) -> Bits:
    """For each state, is every empty cell in a group of three or more?

    No tile can fill a smaller group. Call an empty cell with two empty neighbours a hub: a cell
    is in such a group exactly if it is a hub or touches one.
    """
    empty = empty_cells(covered)
    here, around = slice(near.shape[1]), empty[near]
    once, twice = around[0], np.zeros_like(around[0])
    for neighbour in around[1:]:
        twice |= once & neighbour
        once |= neighbour
    hubs = empty.copy()
    hubs[here] &= twice
    stranded = empty[here] & ~(twice | np.bitwise_or.reduce(hubs[near]))
    return np.unpackbits(~np.bitwise_or.reduce(stranded), count=len(covered)).view(bool)


def empty_cells(covered: Bits) -> Bits:
    """Transpose the states: a row for each cell, with one bit for each state."""
    four_bytes = (covered & (1 << SIGHT) - 1).astype("<u4").view(np.uint8).reshape(-1, 4).T.copy()
    rows = np.packbits(four_bytes[:, None] & BITS_OF_A_BYTE, axis=-1).reshape(SIGHT, -1)
    wall = np.zeros_like(rows[:1])
    return np.concatenate([~rows, wall, ~wall])
