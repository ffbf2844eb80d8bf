"""Put strategies side by side: their trees for one puzzle, or their sizes over many."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import median
from typing import TYPE_CHECKING, Any

from puzzlekit.text.words import brief, counted
from puzzlekit.tiling.branching import BRANCHES
from puzzlekit.tiling.errors import PuzzleError, whole_number
from puzzlekit.tiling.strategy import Strategy
from puzzlekit.tiling.trees.estimate import count_nodes
from puzzlekit.tiling.trees.recording import search_tree, starting_board
from puzzlekit.tiling.trees.tracing import hand_tree
from puzzlekit.tiling.trees.tree import BUDGET, SearchTree

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


@dataclass(frozen=True, repr=False)
class StrategyComparison:
    """How many nodes each strategy needed: `nodes[strategy]` has a number for each puzzle."""

    puzzles: list[str]
    nodes: dict[str, list[int]]
    cut_off: dict[str, list[bool]]  # Where the true number is bigger: the budget ran out.
    whole: bool

    def title(self) -> str:
        """What was counted."""
        goal = "in the whole search" if self.whole else "up to the first solution"
        return f"Nodes {goal}, on {counted(len(self.puzzles), 'puzzle')}"

    def summary(self, strategy: str) -> str:
        """One strategy's numbers in a few words."""
        nodes, cut = self.nodes[strategy], sum(self.cut_off[strategy])
        more, warning = ("+", f", {cut} cut off") if cut else ("", "")
        middle = f"{median(nodes):,.1f}".removesuffix(".0") + "+" * (2 * cut >= len(nodes))
        return f"median {middle}, total {sum(nodes):,}{more}{warning}"

    def plot(self) -> "Picture":
        """A chart with a row for each strategy and a dot for each puzzle."""
        from puzzlekit.pictures.tiling.search_charts import plot_comparison

        return plot_comparison(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.plot()._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return "\n".join([self.title(), *(f"{name}: {self.summary(name)}" for name in self.nodes)])


def compare_strategies(
    puzzles: Iterable[Any], strategies: Any = None, *, whole: bool = False, budget: int = BUDGET
) -> StrategyComparison:
    """Count the nodes of each strategy's search on each puzzle.

    A strategy is a way to branch, or a tuple of one and some ways to prune. Give a list of them,
    or a dict with titles for keys. The default is the three built-in ways to branch.
    """
    many = isinstance(puzzles, Iterable) and not isinstance(puzzles, str)
    boards = [starting_board(puzzle) for puzzle in (puzzles if many else [puzzles])]
    if not boards:
        raise PuzzleError("There are no puzzles to compare the strategies on.")
    budget = whole_number("budget", budget, 1)
    counts = {
        title: [count_nodes(board, strategy, whole, budget) for board in boards]
        for title, strategy in _strategies(strategies).items()
    }
    return StrategyComparison(
        [board.puzzle.name or f"puzzle {n}" for n, board in enumerate(boards, start=1)],
        {title: [nodes for nodes, _ in pairs] for title, pairs in counts.items()},
        {title: [cut for _, cut in pairs] for title, pairs in counts.items()},
        whole,
    )


def compare_trees(
    subject: Any, strategies: Any = None, *, whole: bool = False, budget: int = BUDGET
) -> "Picture":
    """Draw several trees on one scale.

    `subject` is a puzzle or a board, to search with each strategy; a `play` widget, whose moves go
    beside the solver's; or trees that you have already, in a list or in a dict by title.
    """
    from puzzlekit.pictures.tiling.silhouettes import plot_trees

    if isinstance(subject, Mapping | list | tuple):
        return plot_trees(_given_trees(subject))
    trees = {}
    if hasattr(subject, "history"):
        trees["your moves"] = hand_tree(subject)
        subject, strategies = subject.board.puzzle, strategies or {"the solver": "fewest_options"}
    for title, way in _strategies(strategies).items():
        trees[title] = search_tree(subject, way.branch, way.prunes, whole=whole, budget=budget)
    return plot_trees(trees)


def _given_trees(given: Any) -> dict[str, SearchTree]:
    trees = list(given.values() if isinstance(given, Mapping) else given)
    if not trees or not all(isinstance(tree, SearchTree) for tree in trees):
        raise PuzzleError(
            f"Expected trees from pk.search_tree, pk.trace or pk.hand_tree, not {brief(given)}."
        )
    return _titled(given if isinstance(given, Mapping) else [tree.name for tree in trees], trees)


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
    return _titled(given if isinstance(given, Mapping) else strategies, strategies)


def _titled(titles: Iterable[object], things: list[Any]) -> dict[str, Any]:
    """Things by title. A title that is taken gets a number, so that nothing is lost."""
    titled: dict[str, Any] = {}
    for number, (title, thing) in enumerate(zip(map(str, titles), things, strict=True), start=1):
        while title in titled:
            title = f"{title} ({number})"
        titled[title] = thing
    return titled
