"""Find where a learner's search went wrong, by comparing its tree with the kit's own search."""

from collections.abc import Iterable
from random import Random

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.search import search
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.trees.tree import WENT_BACK, Fault, SearchTree

SPARE_STEPS = 100_000  # The check may take this many steps, and ten more for each node.


def find_cut_off(tree: SearchTree) -> None:
    """Add a fault if the search was done with a board that leads to a solution it never found."""
    found = {_tiling(tree, number) for number in tree.solutions}
    laid = set(tree.start.placed.values())
    allowance = SPARE_STEPS + 10 * len(tree)
    for number, node in enumerate(tree.nodes):
        if node.unfinished or (number and not tree.nodes[node.parent].unfinished):
            continue  # Only the topmost of the finished nodes need a search.
        for step in search(tree.board(number)):
            if step.event == "solution":
                tiling = frozenset(step.board.placed.values()) - laid
                if tiling not in found:
                    tree.faults.append(_cut_off(tree, number, step.board.copy()))
                    return
            allowance -= 1
            if allowance < 0:
                tree.checked = False
                return


def _tiling(tree: SearchTree, node: int) -> frozenset[Shape]:
    return frozenset(move.cells for move in tree.moves(node))


def _cut_off(tree: SearchTree, top: int, solution: Board) -> Fault:
    """The fault at the node that came closest to a missed solution."""
    label_on = {cells: label for label, cells in solution.placed.items()}
    on_the_way = [top]
    for number in on_the_way:  # The list grows while we walk along it.
        children = tree.nodes[number].children
        on_the_way += [child for child in children if tree.moves(child)[-1].cells in label_on]
    closest = max(on_the_way, key=lambda number: tree.nodes[number].depth)
    node = tree.nodes[closest]
    if node.children:
        reason = "The move that leads to it was never tried."
    elif node.why in (None, WENT_BACK):
        reason = "The search went back, although this board can be finished."
    else:
        reason = (
            f"This board can be finished, but the search said: {node.why and node.why.sentence}"
        )
    return Fault("solution cut off", closest, f"A solution was cut off here. {reason}", solution)


def find_repeat(tree: SearchTree) -> None:
    """Add a fault if two nodes have the same board, in whatever order its tiles were laid."""
    repeats = list(_repeats(tree))
    if repeats:
        first, again = repeats[0]
        before, now = tree.moves(first), tree.moves(again)
        how = "in another order" if set(before) == set(now) else "with twin tiles swapped"
        how = "by the same moves" if before == now else how
        sentence = (
            f"This board was visited twice: node {first} has it too, reached {how}. "
            f"Repeats make up {len(repeats):,} of the {len(tree):,} nodes."
        )
        tree.faults.append(Fault("visited twice", again, sentence, first_visit=first))


def _repeats(tree: SearchTree) -> Iterable[tuple[int, int]]:
    """Pairs of nodes with the same board. A board's key is the sum of a number for each tile."""
    random = Random(0)
    numbers: dict[Shape, int] = {}
    keys, first_with = [0], {0: 0}
    for number, node in enumerate(tree.nodes):
        if node.move:
            own = numbers.setdefault(node.move.cells, random.getrandbits(128))
            keys.append(keys[node.parent] + own)
            if first_with.setdefault(keys[number], number) != number:
                yield first_with[keys[number]], number
