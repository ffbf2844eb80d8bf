"""Small pictures for exercises that have no board: a tree of circles, and bars of squares."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from matplotlib.patches import Circle

from puzzlekit.pictures.palette import ACCENT, INK, MUTED, TILE_COLOURS, tile_colour
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.pictures.tiling.boards import canvas, draw_shape, draw_tile
from puzzlekit.tiling.grids import SQUARE, Cell, Point

RADIUS = 0.42
LEVEL = 1.4  # from one row of a tree to the next


@dataclass
class Twig:
    """A node, with all that hangs from it."""

    label: str = ""
    branches: Sequence["Twig"] = ()

    def tips(self) -> int:
        return sum(branch.tips() for branch in self.branches) or 1

    def depth(self) -> int:
        return max((1 + branch.depth() for branch in self.branches), default=0)

    def labels(self) -> Iterator[str]:
        yield self.label
        for branch in self.branches:
            yield from branch.labels()


def plot_twigs(tree: Twig, title: str, marked: Collection[str] = ()) -> Picture:
    """A tree that grows downwards. Nodes with a marked label are orange."""
    box = 0, -RADIUS, tree.tips(), tree.depth() * LEVEL + RADIUS
    picture, ax, font = canvas(title.replace("\n", " "), SQUARE, box, title)

    def draw(twig: Twig, left: float, y: float) -> Point:
        x = left + twig.tips() / 2
        for branch in twig.branches:
            below = draw(branch, left, y + LEVEL)
            ax.plot([x, below[0]], [y, below[1]], color=MUTED, lw=1.2, zorder=0)
            left += branch.tips()
        colour = TILE_COLOURS[0] if twig.label in marked else ACCENT
        ax.add_artist(Circle((x, y), RADIUS, fc=colour, ec=INK))
        ax.text(x, y, plain(twig.label), ha="center", va="center_baseline", size=0.9 * font)
        return x, y

    draw(tree, 0, 0)
    return picture


def plot_sum(total: int, used: Sequence[int], spare: Sequence[int], title: str) -> Picture:
    """A row of `total` squares with the `used` bars in it, and the `spare` bars below it."""
    box = -2.4, 0, max(total, *spare, 1), 1 + 1.3 * len(spare)
    picture, ax, font = canvas(title.replace("\n", " "), SQUARE, box, title)
    draw_shape(ax, SQUARE, _bar(total))
    ax.plot([0, 0], [0, 1], color=INK, lw=1.5)  # All that there is to see of a pocket of 0.
    for row, caption in enumerate(["pocket", "unused"] if spare else ["pocket"]):
        ax.text(-0.3, 0.5 + 1.3 * row, caption, ha="right", va="center", size=font, color=MUTED)
    for size, end in zip(used, accumulate(used), strict=True):
        draw_tile(ax, SQUARE, _bar(size), size, tile_colour(size), (end - size, 0), font)
    for row, size in enumerate(spare, start=1):
        draw_tile(ax, SQUARE, _bar(size), size, tile_colour(size), (0, 1.3 * row), font)
    return picture


def plot_empty_strip(height: int, title: str) -> Picture:
    """A strip of length 0: only its two ends, which are one line."""
    picture, ax, _ = canvas(title.replace("\n", " "), SQUARE, (-1, 0, 1, height), title)
    ax.plot([0, 0], [0, height], color=INK, lw=2)
    return picture


def _bar(size: int) -> list[Cell]:
    return [(0, col) for col in range(size)]
