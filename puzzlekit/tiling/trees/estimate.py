"""Knuth's estimate of a search tree's size, from random dives that never go back.

A dive that meets 3 moves, then 4, then a dead end supposes that the whole tree is like that,
and guesses 1 + 3 + 3 * 4 nodes. One guess is wild, but on average the guesses are exactly right.
"""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import cbrt, sqrt
from random import Random
from statistics import NormalDist, fmean
from typing import TYPE_CHECKING, Any

from puzzlekit.text.arguments import as_seed
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError, whole_number
from puzzlekit.tiling.search import search_on
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.strategy import BranchArgument, PruneArgument, Strategy, fewest_options
from puzzlekit.tiling.trees.recording import starting_board
from puzzlekit.tiling.trees.tree import BUDGET

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, repr=False)
class TreeEstimate:
    """An estimate of a whole tree's nodes, with a 95% interval from `low` to `high`."""

    name: str
    value: int
    low: int
    high: int
    exact: int | None  # The true size, or None if it is over the budget.
    budget: int
    guesses: list[int] = field(default_factory=list)  # One for each dive.
    seed: int = 1

    def figures(self) -> str:
        """The estimate, its interval and the truth."""
        interval = f"95% interval {rounded(self.low)} to {rounded(self.high)}"
        truth = f"{self.exact:,}" if self.exact else f"over {self.budget:,}, so not counted"
        dives = counted(len(self.guesses), "dive")
        return f"{rounded(self.value)} nodes ({interval}, {dives}). True size: {truth}."

    def plot(self) -> "Picture":
        """A chart of how the estimate settles as the dives come in."""
        from puzzlekit.pictures.tiling.search_charts import plot_estimate

        return plot_estimate(self)

    def __repr__(self) -> str:
        return f"<{self.name}: about {self.figures()}>"


def estimate_tree(
    puzzle: Any,
    branch: BranchArgument = fewest_options,
    prune: PruneArgument = None,
    *,
    dives: int = 1000,
    seed: int | None = 1,
    budget: int = BUDGET,
) -> TreeEstimate:
    """Estimate `len(search_tree(..., whole=True))`, and count it too if it is within `budget`."""
    strategy, dives = Strategy(branch, prune), whole_number("dives", dives, 10)
    seed, budget = as_seed(seed, error=PuzzleError), whole_number("budget", budget, 1)
    random = Random(seed if seed >= 0 else str(seed))  # Random(-1) would repeat Random(1).
    start = starting_board(puzzle)
    guesses = [dive(start, strategy, random) for _ in range(dives)]
    tries = (step for step in search_on(start.copy(), strategy) if step.event == "try")
    nodes = 1 + sum(1 for _ in zip(range(budget), tries, strict=False))
    exact = nodes if nodes <= budget else None
    name = ", ".join(filter(None, [start.puzzle.name, str(strategy)]))
    return TreeEstimate(name, *mean_with_interval(guesses), exact, budget, guesses, seed)


def dive(start: Board, strategy: Strategy, random: Random) -> int:
    """Make random moves down to a dead end or a solution, and guess the size of the tree."""
    board, level, total = start.copy(), 1, 1
    done: set[Shape] = set()  # As in `backtrack`: the moves that the search would be done with.
    if board.puzzle.size_problem():
        return 1
    while not board.is_solved() and not strategy.objection(board):
        moves = [move for move in strategy.choose(board)[1] if move.cells not in done]
        if not moves:
            break
        level *= len(moves)
        total += level
        taken = random.randrange(len(moves))
        done.update(move.cells for move in moves[:taken])
        board.place(*moves[taken])
    return total


def mean_with_interval(guesses: list[int]) -> tuple[int, int, int]:
    """The mean of the guesses, and the two ends of its 95% interval.

    A few huge guesses carry most of the mean, so the interval must reach further up than down.
    Hall's transformation of the t statistic allows for that skew.
    """
    n, biggest = len(guesses), max(guesses)
    shares = [guess / biggest for guess in guesses]  # The guesses may be too big for floats.
    mean = fmean(shares)
    spread = sqrt(fmean((share - mean) ** 2 for share in shares))
    skew = fmean(((share - mean) / spread) ** 3 for share in shares) if spread else 0.0

    def end(z: float) -> int:
        t = z / sqrt(n - 1)
        if skew > 1e-6:
            t = 3 / skew * (cbrt(1 + skew * (t - skew / (6 * n))) - 1)
        return max(1, round(biggest * Fraction(mean - spread * t)))

    return round(Fraction(sum(guesses), n)), end(Z), end(-Z)


def rounded(number: int) -> str:
    """A number in full, or with a power of ten if it is long.

    >>> rounded(12_345), rounded(2**100)
    ('12,345', '1.3 x 10^30')
    """
    if number < 10**12:
        return f"{number:,}"
    digits, power = f"{Decimal(number):.1e}".split("e+")
    return f"{digits} x 10^{power}"
