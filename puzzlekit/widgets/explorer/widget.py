"""The explorer: a search tree and its board side by side, to step through."""

from typing import Any

import traitlets

from puzzlekit.pictures.picture import Picture
from puzzlekit.text.words import brief
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.strategy import BranchArgument, PruneArgument
from puzzlekit.tiling.trees.recording import search_tree
from puzzlekit.tiling.trees.tree import SearchTree
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.explorer.data import page_data

MOST_NODES = 500_000  # A bigger tree would take too much of a browser's memory.


class Explorer(Activity):
    """The page gets the whole tree, so stepping and zooming never wait for the kernel."""

    _esm = script("explorer/explorer.js")
    _css = styles("explorer/explorer.css")

    data = traitlets.Dict().tag(sync=True)
    step = traitlets.CInt(0).tag(sync=True)

    def __init__(self, tree: SearchTree) -> None:
        if len(tree) > MOST_NODES:
            raise PuzzleError(
                f"This tree has {len(tree):,} nodes, and the explorer takes {MOST_NODES:,}. "
                "Give the search a smaller budget, or draw the tree with .plot()."
            )
        self.tree = tree
        super().__init__(data=self._page_data())
        if tree.faults:
            self.node = tree.faults[0].node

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

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        step, last = proposal["value"], len(self.tree.steps) - 1
        if not 0 <= step <= last:
            raise PuzzleError(f"There is no step {brief(step)}: they are 0 to {last}.")
        return step

    def on_step(self, message: Message) -> None:
        self.step = message["step"]

    def on_go_on(self, message: Message) -> None:
        if message["nodes"] == len(self.tree) and self._can_go_on():  # Not twice for two clicks.
            self.tree = self.tree.go_on()
            with self.hold_sync():
                self.step = min(self.step, len(self.tree.steps) - 1)
                self.data = self._page_data()

    def _can_go_on(self) -> bool:
        return self.tree.rerun is not None and 2 * len(self.tree) <= MOST_NODES

    def _page_data(self) -> dict[str, Any]:
        more = "Search the rest" if self.tree.stopped == "solution" else "Go on"
        return page_data(self.tree) | {"more": more if self._can_go_on() else ""}

    def describe(self) -> str:
        return f"Explorer at step {self.step} of {len(self.tree.steps) - 1}. {self.tree.describe()}"

    def picture(self) -> Picture:
        return self.tree.plot(focus=self.node or None)


def explore(
    subject: Any, branch: BranchArgument | None = None, prune: PruneArgument = None, **options: Any
) -> Explorer:
    """Explore a tree, or the search from a puzzle, a half-filled board or a `play` widget.

    `branch`, `prune`, `whole` and `budget` are as for `search_tree`.
    """
    if not isinstance(subject, SearchTree):
        return Explorer(search_tree(subject, branch or "fewest_options", prune, **options))
    if branch or prune or options:
        raise PuzzleError("This tree is recorded already. To search another way, pass its puzzle.")
    return Explorer(subject)
