"""Record the steps of the kit's own search as a tree."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.branching import fewest_options
from puzzlekit.tiling.errors import whole_number
from puzzlekit.tiling.search import Step, search_on
from puzzlekit.tiling.strategy import (
    BoardChanged,
    BranchArgument,
    PruneArgument,
    Strategy,
)
from puzzlekit.tiling.trees.faults import find_cut_off
from puzzlekit.tiling.trees.tree import BUDGET, Fault, SearchTree


def search_tree(
    puzzle: Any,
    branch: BranchArgument = fewest_options,
    prune: PruneArgument = None,
    *,
    whole: bool = False,
    budget: int = BUDGET,
) -> SearchTree:
    """The tree of the search that `solve` makes, or with `whole=True` that `tilings` makes.

    It starts from a puzzle, a half-filled board or a `play` widget, and stops at `budget` nodes.

    >>> from puzzlekit import Puzzle
    >>> square, domino = [(0, 0), (0, 1), (1, 0), (1, 1)], [(0, 0), (0, 1)]
    >>> search_tree(Puzzle("square", [square], [domino, domino]), whole=True)
    <fewest_options: 5 nodes, 0 dead ends, 2 solutions. The search ran to its end.>
    """
    strategy, budget = Strategy(branch, prune), whole_number("budget", budget, 1)
    tree = SearchTree(starting_board(puzzle), str(strategy))
    try:
        _record(tree, search_on(tree.start.copy(), strategy), whole, budget)
    except BoardChanged as problem:
        tree.stopped, tree.nodes[-1].unfinished, tree.error = "error", True, problem
        tree.faults.append(Fault("never taken back", len(tree) - 1, str(problem)))
    tree.add_up()
    if not strategy.prunes_safely:
        find_cut_off(tree)
    again = partial(search_tree, tree.start, strategy.branch, strategy.prunes)
    if tree.stopped == "solution":
        tree.rerun = partial(again, whole=True, budget=budget)
    elif tree.stopped == "budget":
        tree.rerun = partial(again, whole=whole, budget=2 * budget)
    return tree


def starting_board(start: Any) -> Board:
    """A new board like that of a `play` widget or a board, or an empty one for a puzzle."""
    if isinstance(getattr(start, "board", None), Board):
        start = start.board
    return Board(start.puzzle, start.placed) if isinstance(start, Board) else Board(start)


def _record(tree: SearchTree, steps: Iterator[Step], whole: bool, budget: int) -> None:
    here = 0
    for step in steps:
        node = tree.nodes[here]
        if step.event == "try" and step.move:
            node.choice, node.options = step.choice, step.options
            if len(tree) == budget:
                tree.stopped, node.unfinished = "budget", True
                return
            here = tree.add(here, step.move)
            tree.steps.append(("try", here))
        elif step.event == "back":
            tree.steps.append(("back", here))
            here = node.parent
        elif step.event == "dead end":
            node.choice, node.why = step.choice, step.why
        else:
            node.solved = True
            if not whole:
                tree.stopped, tree.nodes[node.parent].unfinished = "solution", True
                return
