"""Record the kit's own search as a tree, and use it to find the faults in a learner's tree."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import whole_number
from puzzlekit.tiling.search import Step, search_on
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.strategy import (
    BoardChanged,
    BranchArgument,
    PruneArgument,
    Strategy,
    fewest_options,
)
from puzzlekit.tiling.trees.tree import BUDGET, WENT_BACK, Fault, SearchTree

SPARE_STEPS = 100_000  # `find_cut_off` may take this many steps, and ten more for each node.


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
        tree.nodes[-1].unfinished, tree.error = True, problem
        tree.stop_at("never taken back", len(tree) - 1, str(problem))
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


def fingerprints(tree: SearchTree) -> tuple[list[int], dict[Shape, int]]:
    """A number for each node's board, and one for each place.

    A board's number is the sum of its places' numbers, so the order of the moves does not show.
    """
    random = Random(0)
    of_place: dict[Shape, int] = defaultdict(lambda: random.getrandbits(128))
    of_node: list[int] = []
    for node in tree.nodes:
        of_node.append(of_node[node.parent] + of_place[node.move.cells] if node.move else 0)
    return of_node, of_place


def find_cut_off(tree: SearchTree) -> None:
    """Add a fault if the search was done with a board that leads to a solution it never found."""
    of_node, of_place = fingerprints(tree)
    found = {of_node[number] for number in tree.solutions}
    allowance, strategy = SPARE_STEPS + 10 * len(tree), Strategy(fewest_options, None)
    topmost = [  # The other finished nodes lie below these.
        number
        for number, node in enumerate(tree.nodes)
        if not node.unfinished and (number == 0 or tree.nodes[node.parent].unfinished)
    ]
    for number, board in tree.boards(topmost):
        fingerprint = of_node[number]
        for step in search_on(board, strategy):
            if step.move:
                fingerprint += of_place[step.move.cells] * (1 if step.event == "try" else -1)
            elif step.event == "solution" and fingerprint not in found:
                tree.faults.append(_cut_off(tree, number, board.copy()))
                return
            allowance -= 1
            if allowance < 0:
                tree.checked = False
                return


def _cut_off(tree: SearchTree, top: int, solution: Board) -> Fault:
    """The fault at the node that came closest to a missed solution."""
    places = set(solution.placed.values())
    on_the_way = [top]
    for number in on_the_way:  # The list grows while we walk along it.
        for child in tree.nodes[number].children:
            if (move := tree.nodes[child].move) and move.cells in places:
                on_the_way.append(child)
    closest = max(on_the_way, key=lambda number: tree.nodes[number].depth)
    node = tree.nodes[closest]
    if node.children:
        how = "The move that leads to it was never tried."
    elif node.why is None or node.why is WENT_BACK:
        how = "The search went back, although this board can be finished."
    else:
        how = f"This board can be finished, but the search said: {node.why.sentence}"
    return Fault("solution cut off", closest, f"A solution was cut off here. {how}", solution)


def find_repeat(tree: SearchTree) -> None:
    """Add a fault if two nodes have the same board, in whatever order its tiles were laid."""
    of_node, _ = fingerprints(tree)
    first_with: dict[int, int] = {}
    repeats = [n for n, board in enumerate(of_node) if first_with.setdefault(board, n) != n]
    if repeats:
        first = first_with[of_node[repeats[0]]]
        before, now = tree.moves(first), tree.moves(repeats[0])
        how = "in another order" if set(before) == set(now) else "with twin tiles swapped"
        how = "by the same moves" if before == now else how
        sentences = (
            f"This board was visited twice: node {first} has it too, reached {how}. "
            f"Repeats make up {len(repeats):,} of the {len(tree):,} nodes."
        )
        tree.faults.append(Fault("visited twice", repeats[0], sentences, first_visit=first))
