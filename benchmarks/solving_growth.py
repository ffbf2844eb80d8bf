"""How the time grows when a strip of dominoes gets ten times as long.

python benchmarks/solving_growth.py
"""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from boards import pairs, rectangle
from measure import cpu_seconds, print_header, print_machine, print_row

import puzzlekit as pk
from puzzlekit.tiling.hints import Hints

LENGTHS = 75, 750


def strip(length: int) -> pk.Puzzle:
    """A new puzzle each time, so that nothing is remembered from the last run."""
    return pairs("square", rectangle(2, length)).puzzle()


def lay_and_lift(length: int) -> None:
    """Lay every tile, the last first, and lift them again in the same order."""
    board = pk.Board(strip(length))
    labels = range(length, 0, -1)
    for label in labels:
        board.place(label, [(0, label - 1), (1, label - 1)])
    for label in labels:
        board.take_back(label)


def never(board: pk.Board) -> bool:
    """A learner's way to prune, which makes the kit check the tree for lost solutions."""
    return False


WORK: dict[str, Callable[[int], Any]] = {
    "`solve`": lambda n: pk.solve(strip(n)),
    "`solve` by `first_empty_cell`": lambda n: pk.solve(strip(n), "first_empty_cell"),
    "`tilings`, the first ten": lambda n: list(islice(pk.tilings(strip(n)), 10)),
    "`search_tree` with a learner's prune": lambda n: pk.search_tree(strip(n), prune=never),
    "`trace`": lambda n: pk.trace(pk.solve, strip(n)),
    "`place` and `take_back`": lay_and_lift,
    "A hint": lambda n: Hints(pk.Board(strip(n)), budget=2 * n).move(),
    "`to_text` and `parse`": lambda n: pk.parse(strip(n).to_text()),
}


def main() -> None:
    print_machine()
    print_header("Work", *(f"{2 * length:,} cells, ms" for length in LENGTHS), "Growth")
    for name, work in WORK.items():
        short, long = (cpu_seconds(partial(work, n))[1] for n in LENGTHS)
        print_row([name, f"{1000 * short:,.1f}", f"{1000 * long:,.0f}", f"{long / short:.1f}x"])


if __name__ == "__main__":
    main()
