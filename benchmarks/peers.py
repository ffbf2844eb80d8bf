"""Exact-cover solvers as counters of tilings. Each gets the options ready made.

An item is a number: first the cells, in the order of our own sweep, then the shapes of tile.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from time import process_time
from typing import Any, NamedTuple

import numpy as np

from puzzlekit import Board, Puzzle
from puzzlekit.tiling.counting.plan import Layout, best_order, weights


class Cover(NamedTuple):
    """Choose options so that each item is in as many of them as `times` says."""

    times: list[int]
    options: list[list[int]]
    weight: int = 1  # How many tilings each solution stands for.


class Outrun(Exception):
    """This solver has taken so long that it cannot be the fastest."""


def as_covers(puzzle: Puzzle, symmetry: bool) -> list[Cover]:
    """The puzzle as one exact cover, or with `symmetry` as one for each size of family."""
    layout = Layout(Board(puzzle))
    turns, kinds = best_order(layout), layout.places
    if len(kinds) == 1:  # Tiles that are all alike need no item.
        return [Cover([1] * layout.length, turns[kinds[0].T].tolist())]
    times = [1] * layout.length + layout.copies
    weighed = weights(layout, turns) if symmetry else [np.ones(1)] * len(kinds)
    held = max(range(len(kinds)), key=lambda n: weighed[n].max())
    covers = []
    for weight in sorted(set(weighed[held].astype(int).tolist()) - {0}):
        options = []
        for n, places in enumerate(kinds):
            if symmetry and n == held:
                places = places[:, weighed[n] == weight]
            options += [[*sorted(cells), layout.length + n] for cells in turns[places.T].tolist()]
        covers.append(Cover(times, options, weight))
    return covers


def until(deadline: float, things: Iterable[Any]) -> Iterator[Any]:
    """The same things, but give up at the deadline. The clock is slow, so it is seldom read."""
    for number, thing in enumerate(things):
        if number % 256 == 0 and process_time() > deadline:
            raise Outrun
        yield thing


def by_miniexact(cover: Cover, deadline: float) -> int:
    """Dancing links in C: Algorithm X, or Algorithm M if there are twin tiles."""
    import miniexact

    solver = miniexact.miniexacts_x() if max(cover.times) == 1 else miniexact.miniexacts_m()
    items = [solver.primary(f"i{item}", times, times) for item, times in enumerate(cover.times)]
    for option in cover.options:
        solver.add([items[item] for item in option])
    return sum(1 for _ in until(deadline, iter(solver.solve, 20)))  # 20 means "no more".


def by_xcover(cover: Cover, deadline: float) -> int:
    """Dancing cells, compiled by numba."""
    import xcover

    items = list(range(len(cover.times)))
    return sum(1 for _ in until(deadline, xcover.covers(cover.options, items, [])))


def by_xcover_zdd(cover: Cover, deadline: float, choose: str) -> int:
    """Dancing cells with a memo. It builds a decision diagram, whose paths we count."""
    import xcover

    items, paths, found = list(range(len(cover.times))), {0: 0, 1: 1}, 0
    with warnings.catch_warnings(action="ignore"):  # numba remarks on xcover's integer casts.
        nodes = xcover.covers_zdd(cover.options, items, [], False, True, choose)
        for node, _, without, within in until(deadline, nodes):
            found = paths[node] = paths[without] + paths[within]
    return found


def by_pyxcc(cover: Cover, deadline: float) -> int:
    """Dancing links in Rust. It returns every solution at once, so it cannot be stopped."""
    import pyxcc

    options = [pyxcc.Option(str(n), list(map(str, row)), []) for n, row in enumerate(cover.options)]
    problem = pyxcc.Problem(list(map(str, range(len(cover.times)))), [], options)
    return pyxcc.solve(problem, True).count()


PEERS: dict[str, Callable[[Cover, float], int]] = {
    "miniexact": by_miniexact,
    "xcover": by_xcover,
    "xcover ZDD": partial(by_xcover_zdd, choose="MRV"),
    "xcover ZDD, in order": partial(by_xcover_zdd, choose="leftmost"),
    "pyxcc": by_pyxcc,
}


def entrants(cover: Cover, tilings: int) -> list[str]:
    """The peers that can take this problem."""
    if max(cover.times) > 1:
        return ["miniexact"]  # The others would visit each tiling once for each order of twins.
    if tilings > 10_000_000:
        return ["xcover ZDD, in order"]  # Too many to visit, and the memo needs a fixed order.
    return list(PEERS)


def count_with(peer: str, covers: list[Cover], seconds: float = float("inf")) -> int:
    """The number of tilings, by one of the peers."""
    deadline = process_time() + seconds
    return sum(cover.weight * PEERS[peer](cover, deadline) for cover in covers)
