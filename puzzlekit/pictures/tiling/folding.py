"""Choose which nodes of a search tree get drawn, and fold the others into counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from puzzlekit.pictures.tree_layout import lay_out
from puzzlekit.tiling.trees.tree import SearchTree

MOST_ATTEMPTS = 300  # How many nodes to try to squeeze in.


@dataclass(eq=False)
class TreePart:
    """One thing in the picture: a node's board, or a box that stands for many nodes."""

    node: int | None = None
    hidden: int = 0  # How many nodes are folded into it, and how many of them are solutions.
    solutions: int = 0
    tries: int = 0  # A box stands for so many moves side by side,
    levels: int = 0  # or for so many levels of a long path.
    unfinished: bool = False
    children: list["TreePart"] = field(default_factory=list)
    x: float = 0
    row: float = 0

    def walk(self) -> Iterator["TreePart"]:
        """This part and all below it."""
        yield self
        for child in self.children:
            yield from child.walk()


def fold(tree: SearchTree, wanted: list[int], columns: int, levels: int) -> TreePart:
    """As much of the tree as fits. The first wanted node always does; the others come next."""
    spine = tree.path(wanted[0])
    skipped = spine[levels // 2 : len(spine) - (levels - 1) // 2] if len(spine) > levels else []
    shown = set(spine) - set(skipped)
    best = _placed(tree, shown, skipped)
    columns = max(columns, round(width(best) + 0.49))
    queue = wanted[1:] + _children(tree, shown)
    for attempt, node in enumerate(queue):  # The queue grows while we walk along it.
        if attempt == MOST_ATTEMPTS:
            break
        extra = _way_up(tree, node, shown)
        if not 0 < len(extra) < levels or not extra.isdisjoint(skipped):
            continue
        trial = _placed(tree, shown | extra, skipped)
        if width(trial) <= columns and height(trial) <= levels:
            shown, best = shown | extra, trial
            queue += _children(tree, extra)
    return best


def width(root: TreePart) -> float:
    """How many columns the parts take."""
    return max(part.x for part in root.walk()) + 1


def height(root: TreePart) -> float:
    """How many rows the parts take."""
    return max(part.row for part in root.walk()) + 1


def _children(tree: SearchTree, nodes: set[int]) -> list[int]:
    return [child for node in sorted(nodes) for child in tree.nodes[node].children[:24]]


def _way_up(tree: SearchTree, node: int, shown: set[int]) -> set[int]:
    """The nodes that must be added so that this one hangs from something shown."""
    way = set()
    while node not in shown:
        way.add(node)
        node = tree.nodes[node].parent
    return way


def _placed(tree: SearchTree, shown: set[int], skipped: list[int]) -> TreePart:
    root = _part(tree, 0, shown, skipped)
    parts = list(root.walk())
    parents = {child: number for number, part in enumerate(parts) for child in part.children}
    places = lay_out([parents.get(part, 0) for part in parts], compact=True)
    for part, place in zip(parts, places, strict=True):
        part.x, part.row = place
    return root


def _part(tree: SearchTree, number: int, shown: set[int], skipped: list[int]) -> TreePart:
    """The part for a node, with each run of its hidden children folded into one box."""
    node = tree.nodes[number]
    if skipped and number == skipped[0]:
        below = next(child for child in tree.nodes[skipped[-1]].children if child in shown)
        hidden = node.size - tree.nodes[below].size
        solutions = node.solutions - tree.nodes[below].solutions
        rest = [_part(tree, below, shown, skipped)]
        return TreePart(None, hidden, solutions, 0, len(skipped), node.unfinished, rest)
    part = TreePart(number, unfinished=node.unfinished)
    seen = {*shown, *skipped[:1]}
    if seen.isdisjoint(node.children):
        part.hidden, part.solutions = node.size - 1, node.solutions - node.solved
        return part
    for is_seen, group in groupby(node.children, seen.__contains__):
        run = list(group)
        if is_seen or len(run) == 1:  # A box for one move would take as much room as its board.
            part.children += [_part(tree, child, shown, skipped) for child in run]
        else:
            part.children.append(_box(tree, run))
    return part


def _box(tree: SearchTree, run: list[int]) -> TreePart:
    nodes = [tree.nodes[number] for number in run]
    return TreePart(
        hidden=sum(node.size for node in nodes),
        solutions=sum(node.solutions for node in nodes),
        tries=len(run),
        unfinished=any(node.unfinished for node in nodes),
    )
