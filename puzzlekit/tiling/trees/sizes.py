"""How big are searches? Compare several strategies, or estimate a tree too big to record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import cbrt, sqrt
from random import Random
from statistics import NormalDist, fmean, median
from typing import TYPE_CHECKING, Any

from puzzlekit.text.arguments import as_seed
from puzzlekit.text.words import brief, counted, listing
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError, whole_number
from puzzlekit.tiling.search import (
    BRANCHES,
    BranchArgument,
    PruneArgument,
    Strategy,
    fewest_options,
    search_on,
)
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.trees.tracing import hand_tree
from puzzlekit.tiling.trees.tree import BUDGET, SearchTree, search_tree, starting_board

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


MOST_NAMES = 32  # Of puzzles, in one sentence.


@dataclass(frozen=True, repr=False)
class StrategyComparison:
    """How each strategy did. Each dict has a list for a strategy, with an entry for each puzzle."""

    puzzles: list[str]
    nodes: dict[str, list[int]]
    cut_off: dict[str, list[bool]]  # Where the true number is bigger: the budget ran out.
    whole: bool
    solved: dict[str, list[bool]]  # Where it found a solution.
    lost: dict[str, list[bool]]  # Where it threw a solution away.
    unchecked: dict[str, list[bool]]  # Where it was too much work to find that out.

    def in_order(self) -> list[str]:
        """The strategies as they were given, but with those that lose solutions last."""
        return sorted(
            self.nodes, key=lambda name: (any(self.lost[name]), any(self.unchecked[name]))
        )

    def failures(self) -> list[str]:
        """Sentences that say which puzzles were not solved, by which strategy, and why."""
        sentences = []
        for name in reversed(self.in_order()):
            puzzles_with: dict[str, list[str]] = {}
            for n, puzzle in enumerate(self.puzzles):
                puzzles_with.setdefault(self._trouble(name, n), []).append(puzzle)
            for trouble, puzzles in puzzles_with.items():
                names, number = listing(puzzles, MOST_NAMES), counted(len(puzzles), "puzzle")
                sentences.append(trouble.format(strategy=name, number=number, names=names))
        return list(dict.fromkeys(filter(None, sentences)))

    def _trouble(self, name: str, n: int) -> str:
        """What went wrong with one search, as a sentence with blanks. Empty if nothing did."""
        solved = self.solved[name][n]
        if self.lost[name][n] and solved:
            return "{strategy} threw away some of the solutions of {number}: {names}."
        if self.lost[name][n]:
            return "{strategy} failed to solve {number}, because it threw solutions away: {names}."
        if self.cut_off[name][n] and not solved:
            return "{strategy} failed to solve {number} within the budget: {names}."
        if self.unchecked[name][n] and solved:
            return "{strategy} may have lost solutions of {number} too big to check: {names}."
        if self.unchecked[name][n]:
            return "{strategy} failed to solve {number} too big to check for a solution: {names}."
        return "" if solved else "There is no solution to {number}: {names}."

    def title(self) -> str:
        """What was counted."""
        extent = "in the whole search" if self.whole else "up to the first solution"
        return f"Nodes {extent}, on {counted(len(self.puzzles), 'puzzle')}"

    def figures(self, strategy: str) -> list[str]:
        """One strategy's numbers. A wrong search can be as small as it likes, so it gets none."""
        if lost := sum(self.lost[strategy]):
            return ["not ranked", f"lost solutions of {counted(lost, 'puzzle')}"]
        nodes, cut = self.nodes[strategy], sum(self.cut_off[strategy])
        middle = f"{median(nodes):,.1f}".removesuffix(".0") + "+" * (2 * cut >= len(nodes))
        if cut:
            return [f"median {middle}", f"total {sum(nodes):,}+", f"{cut} cut off"]
        return [f"median {middle}", f"total {sum(nodes):,}"]

    def table(self) -> list[str]:
        """The title, and a line for each strategy."""
        lines = [f"{name}: {', '.join(self.figures(name))}" for name in self.in_order()]
        return [self.title(), *lines]

    def plot(self) -> "Picture":
        """A chart with a row for each strategy and a dot for each puzzle."""
        from puzzlekit.pictures.tiling.search_charts import plot_comparison

        return plot_comparison(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.plot()._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return "\n".join([*self.failures(), *self.table()])


def compare_strategies(
    puzzles: Iterable[Any], strategies: Any = None, *, whole: bool = False, budget: int = BUDGET
) -> StrategyComparison:
    """Which puzzles each strategy fails to solve, and how many nodes it needs for each.

    A strategy is a way to branch, or a tuple of one and some ways to prune. Give a list of them,
    or a dict with titles for keys. The default is the three built-in ways to branch.
    """
    ways = _strategies(strategies)
    many = isinstance(puzzles, Iterable) and not isinstance(puzzles, str)
    boards = [starting_board(puzzle) for puzzle in (puzzles if many else [puzzles])]
    if not boards:
        raise PuzzleError("There are no puzzles to compare the strategies on.")
    names = [board.puzzle.name or f"puzzle {n}" for n, board in enumerate(boards, start=1)]
    found = StrategyComparison(names, {}, {}, whole, {}, {}, {})
    for board in boards:
        trees = _search_each_way(board, ways, whole, budget)
        most = max(tree.nodes[0].solutions for tree in trees.values())
        for title, tree in trees.items():
            if tree.error:
                raise tree.error
            solutions = tree.nodes[0].solutions
            outdone = solutions < most and not tree.cut_off  # That proves a loss by itself.
            found.nodes.setdefault(title, []).append(len(tree))
            found.cut_off.setdefault(title, []).append(tree.cut_off)
            found.solved.setdefault(title, []).append(solutions > 0)
            found.lost.setdefault(title, []).append(outdone or tree.lost_a_solution)
            found.unchecked.setdefault(title, []).append(not (outdone or tree.checked))
    return found


def _search_each_way(
    start: Any, ways: dict[str, Strategy], whole: bool, budget: int
) -> dict[str, SearchTree]:
    return {
        title: search_tree(start, way.branch, way.prunes, whole=whole, budget=budget)
        for title, way in ways.items()
    }


def compare_trees(
    subject: Any, strategies: Any = None, *, whole: bool = False, budget: int = BUDGET
) -> "Picture":
    """Draw several trees on one scale. One that lost a solution is marked, and comes last.

    `subject` is a puzzle or a board, to search with each strategy; a `play` widget, whose moves go
    beside the solver's; or trees that you have already, in a list or in a dict by title.
    """
    from puzzlekit.pictures.tiling.trees import plot_trees

    if isinstance(subject, Mapping | list | tuple):
        given = list(subject.values() if isinstance(subject, Mapping) else subject)
        if not given or not all(isinstance(tree, SearchTree) for tree in given):
            makers = "pk.search_tree, pk.trace or pk.hand_tree"
            raise PuzzleError(f"Expected trees from {makers}, not {brief(subject)}.")
        return plot_trees(_titled(subject, given, [tree.name for tree in given]))
    trees = {}
    if hasattr(subject, "history"):
        strategies = strategies or {"the solver": "fewest_options"}
        trees["your moves"], subject = hand_tree(subject), subject.board.puzzle
    return plot_trees(trees | _search_each_way(subject, _strategies(strategies), whole, budget))


def _strategies(given: Any) -> dict[str, Strategy]:
    if given is None:
        given = list(BRANCHES)
    elif isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    strategies = []
    for ways in given.values() if isinstance(given, Mapping) else given:
        branch, *prunes = ways if ways and isinstance(ways, tuple | list) else [ways]
        strategies.append(Strategy(branch, prunes))
    if not strategies:
        raise PuzzleError("There are no strategies to compare.")
    return _titled(given, strategies, strategies)


def _titled(given: Any, things: list[Any], names: list[Any]) -> dict[str, Any]:
    """Things by the keys that were given, or else by name. A title that is taken gets a number."""
    titled: dict[str, Any] = {}
    titles = map(str, given if isinstance(given, Mapping) else names)
    for number, (title, thing) in enumerate(zip(titles, things, strict=True), start=1):
        while title in titled:
            title = f"{title} ({number})"
        titled[title] = thing
    return titled


# Knuth's estimate of a tree's size, from random dives that never go back.
#
# A dive that meets 3 moves, then 4, then a dead end supposes that the whole tree is like that,
# and guesses 1 + 3 + 3 * 4 nodes. One guess is wild, but on average the guesses are exactly right.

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
