"""Sweep the cells one by one, holding every state and the number of ways to reach it.

Before a cell's turn, all earlier cells are covered. At its turn, a state that has it covered
just waits. Every other state gives way to one new state for each tile that can cover it.
"""

from collections.abc import Iterator

import numpy as np

from puzzlekit.tiling.counting.budget import Budget, bytes_each
from puzzlekit.tiling.counting.plan import CellPlaces, Plan
from puzzlekit.tiling.counting.pockets import has_no_pocket, in_sight
from puzzlekit.tiling.counting.states import States, joined

BATCH_BYTES = 2_000_000  # Tiles are tried on a batch of states at a time, to save memory.
COPIES = 5  # While they are sorted and joined, the states take up to this many times their size.
MANY = 3_000  # With fewer states than this, looking for pockets costs more than it saves.
MOST_WEIGHT = 12  # No grid has more turns and flips.


class Sweep:
    """A count in progress. Call `advance` until it is `finished`, then read `ways`."""

    def __init__(self, plan: Plan, budget: Budget) -> None:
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

    def advance(self) -> None:
        """Cover the next cell in every possible way."""
        step, low = self.plan.step(self.turn), self.plan.counters.bits
        self._avoid_overflow(step)
        each = COPIES * (bytes_each(self.plan.bits) + self.states.bytes_for_ways())
        self.budget.check(self.states.size * each)
        empty = self.states.bits & (1 << low) == 0
        parts = [self.states.where(~empty)]
        held = parts[0].size
        for part in self._covered(self.states.where(empty).merged(), step):
            parts.append(part)
            held += part.size
            self.budget.check(held * each)
        states = joined(parts)
        if step.due:
            states = states.where(states.bits & step.due == step.due)
        self.states = states.moved_on(low)
        self.turn += 1

    def _covered(self, states: States, step: CellPlaces) -> Iterator[States]:
        """What becomes of the states in which the cell in hand is empty."""
        plan = self.plan
        prune = states.size > MANY and plan.smallest_tile > 2
        near = in_sight(plan.neighbours, self.turn) if prune else None
        room = min(BATCH_BYTES, self.budget.bytes // 20) // bytes_each(plan.bits)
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
