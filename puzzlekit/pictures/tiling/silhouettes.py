"""Draw whole trees as dots and lines, on one scale: each leaf takes the same width."""

from collections.abc import Mapping
from textwrap import wrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from puzzlekit.pictures.palette import BAD, GOOD, INK, MUTED, text_colour, tile_colours
from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.tiling.boards import in_rows
from puzzlekit.pictures.tiling.trees import FAULT, LINE_HEIGHT, blank_page, shortened, write
from puzzlekit.tiling.grids import Point
from puzzlekit.tiling.trees.tree import SearchTree

PAGE_WIDTH, LEAST_PANEL, HEADING = 10.8, 3.4, 0.8  # In inches, like everything here.
WIDEST_LEAF, NUMBERED_LEAF = 0.42, 0.2


def plot_trees(trees: Mapping[str, SearchTree]) -> Picture:
    """The trees side by side, or one under another where they are wide."""
    trees = dict(
        sorted(trees.items(), key=lambda pair: (pair[1].lost_a_solution, not pair[1].checked))
    )
    warnings = [text for title, tree in trees.items() if (text := _warning(title, tree))]
    places = {title: columns(tree) for title, tree in trees.items()}
    leaves = {title: max(xs) + 0.5 for title, xs in places.items()}
    depths = {title: max(node.depth for node in tree.nodes) for title, tree in trees.items()}
    leaf = min(WIDEST_LEAF, PAGE_WIDTH / max(leaves.values()))
    level = min(0.42 if leaf >= NUMBERED_LEAF else 0.24, 4 / max(1, *depths.values()))
    boxes = {
        title: (0, 0, max(LEAST_PANEL, leaves[title] * leaf), HEADING + depths[title] * level + 0.2)
        for title in trees
    }
    corners, (_, _, wide, high) = in_rows(boxes, PAGE_WIDTH + 0.01, (0.25, 0.15))
    wide = max(wide, 7)
    totals = "; ".join(f"{title}: {tree.totals()}" for title, tree in trees.items())
    lines = [line for text in warnings for line in wrap(text, int(wide * 11))]
    above = LINE_HEIGHT * (len(lines) + 0.5) if lines else 0
    description = " ".join([*warnings, f"Trees on one scale. {totals}"])
    picture, ax = blank_page(description, wide + 0.4, above + high + 0.55)
    for row, line in enumerate(lines):
        write(ax, (0.2, LINE_HEIGHT * (row + 0.7)), line, ha="left", color=BAD, size=11)
    for title, tree in trees.items():
        left, top, room = corners[title][0] + 0.2, corners[title][1] + above, boxes[title][2]
        middle, cut = left + room / 2, tree.cut_off or tree.lost_a_solution
        ending = "Wrong, so its size does not count." if tree.lost_a_solution else tree.ending()
        write(ax, (middle, top + 0.17), shortened(title, int(room * 10)), size=11.5, weight="bold")
        write(ax, (middle, top + 0.38), tree.totals(), size=10)
        write(ax, (middle, top + 0.56), ending, size=9, color=BAD if cut else MUTED)
        corner = middle - leaves[title] * leaf / 2, top + HEADING + 0.05
        _draw(ax, tree, places[title], corner, (leaf, level))
    key = "One scale for all.  A dot is a tile tried.  ✗ or red: a dead end.  ★ a solution."
    write(ax, (wide / 2 + 0.2, above + high + 0.37), key, size=10, color=MUTED)
    return picture


def _warning(title: str, tree: SearchTree) -> str | None:
    """What to know about a search before looking at its size."""
    if tree.lost_a_solution and tree.solutions:
        return f"{title} threw away a solution."
    if tree.lost_a_solution:
        return f"{title} failed to solve the puzzle, because it threw a solution away."
    return None if tree.checked else f"{title} is too big to check: it may have lost a solution."


def columns(tree: SearchTree) -> list[float]:
    """Where each node goes: the leaves one unit apart, and a parent over the middle of its own."""
    widths = [0] * len(tree)
    for number, node in reversed(list(enumerate(tree.nodes))):
        widths[number] = sum(widths[child] for child in node.children) or 1
    lefts = [0] * len(tree)
    for number, node in enumerate(tree.nodes):
        left = lefts[number]
        for child in node.children:
            lefts[child], left = left, left + widths[child]
    return [left + width / 2 for left, width in zip(lefts, widths, strict=True)]


def _dots(ax: Axes, points: np.ndarray, **style: Any) -> None:
    ax.scatter(points[:, 0], points[:, 1], **style)


def _draw(ax: Axes, tree: SearchTree, xs: list[float], corner: Point, unit: Point) -> None:
    points = np.array([xs, [node.depth for node in tree.nodes]]).T * unit + corner
    lines = np.stack([points[[node.parent for node in tree.nodes]], points], axis=1)
    winning = np.array([node.solutions > 0 for node in tree.nodes])
    room = min(unit)
    thin = min(1.1, max(0.25, 25 * unit[0]))
    ax.add_collection(LineCollection(list(lines[~winning]), color=MUTED, lw=thin), False)
    thick = 2.6 if tree.nodes[0].solutions <= 30 else thin
    ax.add_collection(LineCollection(list(lines[winning]), color=GOOD, lw=thick), False)

    colours = tile_colours(tree.puzzle)
    fills = [colours[node.move.label] if node.move else INK for node in tree.nodes]
    if room >= NUMBERED_LEAF:
        _dots(ax, points, s=190, c=fills, ec=INK, lw=0.6, zorder=3)
        for node, (x, y), fill in zip(tree.nodes, points, fills, strict=True):
            if node.move and len(str(node.move.label)) <= 2:
                write(ax, (x, y + 0.01), str(node.move.label), size=9, color=text_colour(fill))
        _dots(ax, points[tree.dead_ends] + (0, 0.18), s=26, c=BAD, marker="x", lw=1.6)
        points = points + (0, 0.19)
    else:
        fills = [BAD if node.why else INK for node in tree.nodes]
        _dots(ax, points, s=min(24, max(1.2, (60 * room) ** 2)), c=fills, lw=0, zorder=3)
    star = 150 if tree.nodes[0].solutions <= 30 else 20
    _dots(ax, points[tree.solutions], s=star, c=GOOD, marker="*", lw=0, zorder=4)
    for fault in tree.faults:
        tag = {"fc": "white", "ec": FAULT, "pad": 1.5}
        x, y = points[fault.node]
        write(ax, (x, y + 0.1), fault.kind, size=9, color=FAULT, va="top", bbox=tag)
