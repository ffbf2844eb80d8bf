"""The explorer: a search tree and its board together, to step through."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

import traitlets

from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.text.arguments import one_of, whole
from puzzlekit.text.words import brief
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.search import BranchArgument, PruneArgument
from puzzlekit.tiling.trees.tree import BUDGET, SearchTree, narrate, search_tree
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

MOST_NODES = 500_000  # A bigger tree would take too much of a browser's memory.


class Timeline(Activity):
    """What the explorer and the stepper share: a recording that the page goes through by itself.

    The page gets all the steps, so it never waits for the kernel. It only says where it is.
    """

    data = traitlets.Dict().tag(sync=True)
    step = traitlets.CInt(0).tag(sync=True)

    @property
    def last_step(self) -> int:
        raise NotImplementedError

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        step = proposal["value"]
        if not 0 <= step <= self.last_step:
            raise PuzzleError(f"There is no step {brief(step)}: they are 0 to {self.last_step}.")
        return step

    def on_step(self, message: Message) -> None:
        self.step = message["step"]


class Explorer(Timeline):
    """A tree that grows step by step, so that a learner can predict the next one."""

    _esm = script("explorer/explorer.js")
    _css = styles("explorer/timeline.css", "explorer/explorer.css")
    LABEL = "Search tree explorer"

    def __init__(self, tree: SearchTree) -> None:
        self.tree = _small_enough(tree)
        super().__init__(data=page_data(self.tree))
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
        if message["nodes"] == len(self.tree) and _can_go_on(
            self.tree
        ):  # Not twice for two clicks.
            self.tree = _small_enough(self.tree.go_on())
            with self.hold_sync():
                self.step = min(self.step, self.last_step)
                self.data = page_data(self.tree)

    def describe(self) -> str:
        return f"Explorer at step {self.step} of {self.last_step}. {self.tree.describe()}"

    def picture(self) -> "Picture":
        """At the start that is only the board: the tree would give away what is to come."""
        if self.step == 0 and not self.tree.faults:
            return self.board.plot()
        return self.tree.plot(focus=self.node or None)


def _can_go_on(tree: SearchTree) -> bool:
    return tree.rerun is not None and (tree.stopped != "budget" or 2 * len(tree) <= MOST_NODES)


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


def numbered(things: Iterable[Hashable]) -> tuple[list[Any], list[int]]:
    """Each different thing once, and for every thing its place in that list.

    >>> numbered("abba")
    (['a', 'b'], [0, 1, 1, 0])
    """
    numbers: dict[Hashable, int] = {}
    places = [numbers.setdefault(thing, len(numbers)) for thing in things]
    return list(numbers), places


def board_and_tray(scene: BoardScene) -> dict[str, Any]:
    return {"board": scene.empty, "tray": [scene.tile(label) for label in scene.puzzle.tiles]}


def page_data(tree: SearchTree) -> dict[str, Any]:
    """Everything that the page draws. A step that takes a tile back has its node negated.

    A big tree repeats the same few moves and sentences, so each is sent once, and then by number.
    """
    nodes, scene = tree.nodes, BoardScene(tree.puzzle)
    moves, move_numbers = numbered(node.move for node in nodes)
    looks, look_numbers = numbered((n.solved, n.why, n.choice, n.untried) for n in nodes)
    sentences, words = numbered(sentence for step in narrate(tree) for sentence in step)
    further = "Search the rest" if tree.stopped == "solution" else "Go on"
    ending = [tree.ending(), *tree.findings()[len(tree.faults) :]]
    if tree.rerun and not _can_go_on(tree):
        ending.append(f"This is the last budget: the explorer takes {MOST_NODES:,} nodes at most.")
    return {
        "title": tree.title(),
        "ending": ending,
        "cutOff": tree.cut_off,
        "puzzle": board_and_tray(scene),
        "start": [scene.tile(*pair) for pair in tree.start.placed.items()],
        "tiles": [move and scene.tile(*move) for move in moves],
        "looks": [
            {
                "solved": solved,
                "why": why and why.short,
                "marks": scene.marks(why.cells) if why and why.cells else None,
                "chosen": scene.shape([choice]) if isinstance(choice, tuple) else None,
                "untried": untried,
            }
            for solved, why, choice, untried in looks
        ],
        "parent": [node.parent for node in nodes],
        "tile": move_numbers,
        "look": look_numbers,
        "unfinished": [number for number, node in enumerate(nodes) if node.unfinished],
        "steps": [-node if event == "back" else node for event, node in tree.steps],
        "sentences": sentences,
        "words": words,
        "faults": [{"node": f.node, "kind": f.kind, "sentence": f.sentence} for f in tree.faults],
    } | ({"further": further} if _can_go_on(tree) else {})
