"""Choose the order in which to sweep the cells. A short frontier means few states."""

from collections.abc import Iterator

import numpy as np

from puzzlekit.tiling.counting.layout import Layout, Numbers, Positions

CLOSE = 1.2  # An order that looks this much worse than the best may still turn out better.


def good_orders(layout: Layout) -> Iterator[Positions]:
    """The most promising orders, best first. Each says, for each cell, when its turn comes.

    The regions come one after another, and each is swept in the way that suits it.
    """
    keys = np.concatenate([straight_sweeps(layout), ripples(layout)])
    orders = (keys + (layout.region << 44)).argsort(axis=1).argsort(axis=1)
    batches = np.array_split(orders, min(len(orders), 1 + len(layout) // 200))  # Saves memory.
    costs = np.concatenate([costs_by_region(layout, batch) for batch in batches])
    totals = np.sort(costs, axis=0).sum(axis=1)
    seen = set()
    for choice, total in zip(costs.argsort(axis=0, kind="stable"), totals, strict=True):
        if total <= CLOSE * totals[0] and total not in seen:  # Mirror images cost the same.
            seen.add(total)
            yield orders[choice[layout.region], np.arange(len(layout), dtype=np.intp)]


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
