"""Sweep the cells one by one, holding every state and the number of ways to reach it.

Before a cell's turn, all earlier cells are covered. At its turn, a state that has it covered
just waits. Every other state gives way to one new state for each tile that can cover it.
"""

from collections.abc import Iterator
from time import process_time
from typing import NamedTuple

import numpy as np

from puzzlekit.tiling.counting.plan import Bits, CellPlaces, Plan, Positions, bytes_each

BATCH_BYTES = 2_000_000  # Tiles are tried on a batch of states at a time, to save memory.
COPIES = 5  # While they are sorted and joined, the states take up to this many times their size.
MANY = 500  # With fewer states than this, looking for pockets costs more than it saves.
MOST_WEIGHT = 12  # No grid has more turns and flips.
QUIET_SECONDS = 2.0  # Of processor time, so that a busy computer prints nothing extra.
BAR = "Counting: {n:,} of {total:,} cells |{bar}| {elapsed}"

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


def sweep(plan: Plan, budget: int, progress: bool) -> int:
    """The number of tilings. It raises MemoryError before the states outgrow `budget` bytes."""
    states = States(np.array([plan.first_state], plan.dtype), np.ones(1, np.int64))
    for turn in with_bar(plan.length) if progress else range(plan.length):
        states = advance(states, plan, turn, budget)
        if not states.size:
            break
    return int(states.ways.sum())


def advance(states: States, plan: Plan, turn: int, budget: int) -> States:
    """Cover the cell whose turn it is in every possible way."""
    step, low, (bits, ways) = plan.step(turn), plan.counter_bits, states
    if ways.dtype != object and int(ways.sum()) * (MOST_WEIGHT * len(step.needs) + 1) >= 1 << 63:
        states = States(bits, ways.astype(object))  # 64 bits might not be enough from here on.
    room = budget // (COPIES * (bytes_each(plan.bits) + states.bytes_for_ways()))
    if states.size > room:
        raise MemoryError
    empty = bits & (1 << low) == 0
    parts, to_cover = [states.where(~empty)], states.where(empty).merged()
    prune = to_cover.size > MANY and plan.smallest_tile > 2
    near = in_sight(plan.neighbours, turn) if prune else None
    batch = 1 + min(BATCH_BYTES, budget // 20) // bytes_each(plan.bits) // (len(step.needs) + 1)
    for start in range(0, to_cover.size, batch):
        laid = States(*(array[start : start + batch] for array in to_cover)).laid(step)
        if near is not None and laid.size:
            laid = laid.where(has_no_pocket(laid.bits >> low, near))
        parts.append(laid)
        room -= laid.size
        if parts[0].size > room:
            raise MemoryError
    states = States(*map(np.concatenate, zip(*parts, strict=True)))
    if step.due:  # A state with a tile left over that has no later place can never finish.
        states = states.where(states.bits & step.due == step.due)
    return states.moved_on(low)


def with_bar(turns: int) -> Iterator[int]:
    """The numbers of the turns. If they take long, a progress bar appears."""
    turn, quiet_until = 0, process_time() + QUIET_SECONDS
    while turn < turns and process_time() < quiet_until:
        yield turn
        turn += 1
    if turn < turns:
        from puzzlekit.text.progress_bar import ProgressBar

        # The bar gives no time to go, because the cells in the middle take far the longest.
        look = {"bar_format": BAR, "miniters": 1, "leave": False}
        yield from ProgressBar(range(turn, turns), total=turns, initial=turn, **look)


# Pockets: a state that walls in one or two empty cells is dropped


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
