"""Before a long sweep, try other plans on a sample of their states, and take the cheapest."""

from collections.abc import Iterator

import numpy as np

from puzzlekit.tiling.counting.budget import Budget
from puzzlekit.tiling.counting.layout import Layout
from puzzlekit.tiling.counting.plan import Plan, good_orders, symmetries
from puzzlekit.tiling.counting.sweep import Sweep

CROWD = 50_000  # A sweep that never holds this many states is over too soon to be improved.
SAMPLE = 1_000
WORTH_A_TRIAL = 2_000_000  # One more plan is tried for each this much work that lies ahead.


def best_sweep(layout: Layout, budget: Budget) -> Sweep:
    """A sweep that is worth finishing. It may be under way already, or even finished."""
    orders = good_orders(layout)
    sweep = Sweep(Plan(layout, next(orders), None, budget), budget)
    if len(layout.singles) < 0.5 * sum(supply.copies for supply in layout.supplies):
        return sweep  # With many twins most states merge, and a sample cannot foresee that.
    while not sweep.finished and sweep.states.size < CROWD:
        sweep.advance()
    if sweep.finished:
        return sweep

    best, least = sweep.plan, forecast(sweep.plan, budget)

    def rivals() -> Iterator[Plan]:
        if len(symmetries(layout)) > 1:
            yield Plan(layout, best.turns, most_used(sweep, layout.singles), budget)
        for turns in orders:
            yield Plan(layout, turns, best.late, budget)

    for trials, plan in enumerate(rivals(), start=1):
        if (work := forecast(plan, budget)) < least:
            best, least = plan, work
        if least < trials * WORTH_A_TRIAL:
            break
    return sweep if best is sweep.plan else Sweep(best, budget)


def most_used(sweep: Sweep, singles: list[int]) -> int:
    """The tile that most states have laid so far. Holding it back would end the most states."""
    full = sweep.plan.counters.full
    return max(singles, key=lambda n: int(np.count_nonzero(sweep.states.bits & full[n])))


def forecast(plan: Plan, budget: Budget) -> float:
    """Roughly how many states a whole sweep would handle. Each kept state stands for many."""
    sweep, stands_for, work = Sweep(plan, budget), 1.0, 0.0
    while not sweep.finished:
        size = sweep.states.size
        work += stands_for * size
        if size > SAMPLE:
            stands_for *= size / SAMPLE
            evenly = np.arange(SAMPLE, dtype=np.int64) * size // SAMPLE
            sweep.states = sweep.states.at(evenly.astype(np.intp))
        sweep.advance()
    return work
