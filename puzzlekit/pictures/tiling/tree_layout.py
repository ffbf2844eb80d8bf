"""Choose which nodes of a tree get drawn, fold the others into counts, and give each a place."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from puzzlekit.tiling.trees.tree import SearchTree

MOST_ATTEMPTS = 300  # How many nodes to try to squeeze in.


@dataclass
class Item:
    """One thing in the picture: a node's board, or a box that stands for many nodes."""

    node: int | None = None
    hidden: int = 0  # How many nodes are folded into it, and how many of them are solutions.
    solutions: int = 0
    tries: int = 0  # A box stands for so many moves side by side,
    levels: int = 0  # or for so many levels of a long path.
    unfinished: bool = False
    children: list["Item"] = field(default_factory=list)
    x: float = 0
    row: int = 0

    def walk(self) -> Iterator["Item"]:
        """This item and all below it."""
        yield self
        for child in self.children:
            yield from child.walk()


def lay_out(tree: SearchTree, wanted: list[int], columns: int, levels: int) -> Item:
    """As much of the tree as fits. The first wanted node always does; the others come next."""
    spine = tree.path(wanted[0])
    skipped = spine[levels // 2 : len(spine) - (levels - 1) // 2] if len(spine) > levels else []
    shown = set(spine) - set(skipped)
    best = _placed(tree, shown, skipped)
    columns = max(columns, round(width(best) + 0.49))
    queue = wanted[1:] + [child for node in sorted(shown) for child in _some_children(tree, node)]
    for attempt, node in enumerate(queue):  # The queue grows while we walk along it.
        if attempt == MOST_ATTEMPTS:
            break
        extra = _way_up(tree, node, shown)
        if not 0 < len(extra) < levels or not extra.isdisjoint(skipped):
            continue
        trial = _placed(tree, shown | extra, skipped)
        if width(trial) <= columns and height(trial) <= levels:
            shown, best = shown | extra, trial
            queue += [child for new in sorted(extra) for child in _some_children(tree, new)]
    return best


def width(root: Item) -> float:
    """How many columns the items take."""
    return max(item.x for item in root.walk()) + 1


def height(root: Item) -> int:
    """How many rows the items take."""
    return max(item.row for item in root.walk()) + 1


def _some_children(tree: SearchTree, node: int) -> list[int]:
    return tree.nodes[node].children[:24]


def _way_up(tree: SearchTree, node: int, shown: set[int]) -> set[int]:
    """The nodes that must be added so that this one hangs from something shown."""
    way = set()
    while node not in shown:
        way.add(node)
        node = tree.nodes[node].parent
    return way


def _placed(tree: SearchTree, shown: set[int], skipped: list[int]) -> Item:
    root = _item(tree, 0, shown, skipped)
    left = min(low for low, _ in _pack(root))
    _settle(root, -left, 0)
    return root


def _item(tree: SearchTree, number: int, shown: set[int], skipped: list[int]) -> Item:
    """The item for a node, with each run of its hidden children folded into one box."""
    node = tree.nodes[number]
    if skipped and number == skipped[0]:
        below = next(child for child in tree.nodes[skipped[-1]].children if child in shown)
        hidden = node.size - tree.nodes[below].size
        solutions = node.solutions - tree.nodes[below].solutions
        rest = [_item(tree, below, shown, skipped)]
        return Item(None, hidden, solutions, 0, len(skipped), node.unfinished, rest)
    item = Item(number, unfinished=node.unfinished)
    seen = {*shown, *skipped[:1]}
    if seen.isdisjoint(node.children):
        item.hidden, item.solutions = node.size - 1, node.solutions - node.solved
        return item
    for is_seen, group in groupby(node.children, seen.__contains__):
        run = list(group)
        if is_seen or len(run) == 1:  # A box for one move would take as much room as its board.
            item.children += [_item(tree, child, shown, skipped) for child in run]
        else:
            item.children.append(_box(tree, run))
    return item


def _box(tree: SearchTree, run: list[int]) -> Item:
    nodes = [tree.nodes[number] for number in run]
    return Item(
        hidden=sum(node.size for node in nodes),
        solutions=sum(node.solutions for node in nodes),
        tries=len(run),
        unfinished=any(node.unfinished for node in nodes),
    )


def _pack(item: Item) -> list[tuple[float, float]]:
    """Push the children together until they touch, and put the item over the tallest.

    Each x is left relative to the parent. The result is the leftmost and rightmost x of each row.
    """
    rows: list[tuple[float, float]] = []
    by_height: dict[int, list[float]] = {0: [0]}
    for child in item.children:
        own = _pack(child)
        child.x = max((old[1] + 1 - new[0] for old, new in zip(rows, own, strict=False)), default=0)
        by_height.setdefault(len(own), []).append(child.x)
        for row, (low, high) in enumerate(own):
            first = rows[row][0] if row < len(rows) else low + child.x
            rows[row : row + 1] = [(first, high + child.x)]
    tallest = by_height[len(rows)]
    middle = (tallest[0] + tallest[-1]) / 2
    for child in item.children:
        child.x -= middle
    return [(0, 0)] + [(low - middle, high - middle) for low, high in rows]


def _settle(item: Item, parent_x: float, row: int) -> None:
    item.x, item.row = item.x + parent_x, row
    for child in item.children:
        _settle(child, item.x, row + 1)
