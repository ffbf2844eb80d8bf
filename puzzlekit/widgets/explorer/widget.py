"""The explorer: a search tree and its board together, to step through."""

from typing import TYPE_CHECKING, Any

from puzzlekit.text.arguments import one_of, whole
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.strategy import BranchArgument, PruneArgument
from puzzlekit.tiling.trees.recording import search_tree
from puzzlekit.tiling.trees.tree import BUDGET, SearchTree
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Message
from puzzlekit.widgets.explorer.data import page_data
from puzzlekit.widgets.explorer.timeline import Timeline

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

MOST_NODES = 500_000  # A bigger tree would take too much of a browser's memory.


class Explorer(Timeline):
    """A tree that grows step by step, so that a learner can predict the next one."""

    _esm = script("explorer/explorer.js")
    _css = styles("explorer/timeline.css", "explorer/explorer.css")
    LABEL = "Search tree explorer"

    def __init__(self, tree: SearchTree) -> None:
        self.tree = _small_enough(tree)
        super().__init__(data=self._page_data())
        if tree.faults:
            self.node = tree.faults[0].node

    @property
    def last_step(self) -> int:
        return len(self.tree.steps) - 1

    @property
    def node(self) -> int:
        """The number of the node on show. Set it to go to that node."""
        event, node = self.tree.steps[self.step]
        return self.tree.nodes[node].parent if event == "back" else node

    @node.setter
    def node(self, node: int) -> None:
        node = self.tree.path(node)[-1]
        self.step = next(n for n, (_, reached) in enumerate(self.tree.steps) if reached == node)

    @property
    def board(self) -> Board:
        """A copy of the board on show."""
        return self.tree.board(self.node)

    def on_go_on(self, message: Message) -> None:
        if message["nodes"] == len(self.tree) and self._can_go_on():  # Not twice for two clicks.
            self.tree = _small_enough(self.tree.go_on())
            with self.hold_sync():
                self.step = min(self.step, self.last_step)
                self.data = self._page_data()

    def _can_go_on(self) -> bool:
        is_last_budget = self.tree.stopped == "budget" and 2 * len(self.tree) > MOST_NODES
        return self.tree.rerun is not None and not is_last_budget

    def _page_data(self) -> dict[str, Any]:
        data = page_data(self.tree)
        if self._can_go_on():
            data["further"] = "Search the rest" if self.tree.stopped == "solution" else "Go on"
        elif self.tree.rerun:
            data["ending"].append(
                f"This is the last budget: the explorer takes {MOST_NODES:,} nodes at most."
            )
        return data

    def describe(self) -> str:
        return f"Explorer at step {self.step} of {self.last_step}. {self.tree.describe()}"

    def picture(self) -> "Picture":
        """At the start that is only the board: the tree would give away what is to come."""
        if self.step == 0 and not self.tree.faults:
            return self.board.plot()
        return self.tree.plot(focus=self.node or None)


def _small_enough(tree: SearchTree) -> SearchTree:
    if len(tree) > MOST_NODES:
        raise PuzzleError(
            f"This tree has {len(tree):,} nodes, and the explorer takes {MOST_NODES:,}. "
            "Give the search a smaller budget, or draw the tree with .plot()."
        )
    return tree


def explore(
    subject: Any, branch: BranchArgument | None = None, prune: PruneArgument = None, **options: Any
) -> Explorer:
    """Explore a tree, or the search from a puzzle, a half-filled board or a `play` widget.

    `branch`, `prune`, `whole` and `budget` are as for `search_tree`.
    """
    if isinstance(subject, SearchTree):
        if branch or prune or options:
            raise PuzzleError(
                "This tree is recorded already. To search another way, pass its puzzle."
            )
        return Explorer(subject)
    if unknown := sorted(options.keys() - {"whole", "budget"}):
        raise TypeError(f"explore takes branch, prune, whole and budget, but not {unknown[0]}.")
    one_of("whole", options.get("whole") or False, [True, False], error=PuzzleError)
    whole("budget", options.get("budget", BUDGET), 1, MOST_NODES, error=PuzzleError)
    return Explorer(search_tree(subject, branch or "fewest_options", prune, **options))
