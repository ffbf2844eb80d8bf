"""Put strategies side by side: their trees for one puzzle, or their sizes over many."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import median
from typing import TYPE_CHECKING, Any

from puzzlekit.text.words import brief, counted, listing
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.strategy import BRANCHES, Strategy
from puzzlekit.tiling.trees.recording import search_tree, starting_board
from puzzlekit.tiling.trees.tracing import hand_tree
from puzzlekit.tiling.trees.tree import BUDGET, SearchTree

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
