"""Where the nodes of a tree go."""

from collections.abc import Sequence

from puzzlekit.tiling.grids import Point


def lay_out(parents: Sequence[int], compact: bool = False) -> list[Point]:
    """Each node's column and row. Node 0 is the root, and a node comes after its parent.

    Each leaf has a column of its own, unless the tree is `compact`: then subtrees are pushed
    together until they touch, so that a small one may stand over a part of a deep one.

    >>> lay_out([0, 0, 0, 2, 2])
    [(0.75, 0), (0.0, 1), (1.5, 1), (1.0, 2), (2.0, 2)]
    >>> lay_out([0, 0, 0, 2, 2], compact=True)
    [(1.0, 0), (0.0, 1), (1.0, 1), (0.5, 2), (1.5, 2)]
    """
    children: list[list[int]] = [[] for _ in parents]
    for node in range(1, len(parents)):
        children[parents[node]].append(node)
    offsets = [0.0] * len(parents)  # From each node's parent.
    extents: dict[int, list[Point]] = {}  # How far left and right each row of a subtree reaches.
    for node in reversed(range(len(parents))):
        rows: list[Point] = []
        by_height: dict[int, list[float]] = {0: [0.0]}
        for child in children[node]:
            own = extents.pop(child)
            gaps = (old[1] + 1 - new[0] for old, new in zip(rows, own, strict=False))
            offsets[child] = x = max(gaps, default=0.0)
            by_height.setdefault(len(own), []).append(x)
            for row, (left, right) in enumerate(own):
                rows[row : row + 1] = [(rows[row][0] if row < len(rows) else left + x, right + x)]
        tallest = by_height[len(rows)]
        middle = (tallest[0] + tallest[-1]) / 2
        for child in children[node]:
            offsets[child] -= middle
        below = [(left - middle, right - middle) for left, right in rows]
        extents[node] = [(0.0, 0.0), *below] if compact or not below else below
    places: list[Point] = [(0.0 - min(left for left, _ in extents[0]), 0)]
    for node in range(1, len(parents)):
        x, y = places[parents[node]]
        places.append((x + offsets[node], y + 1))
    return places
