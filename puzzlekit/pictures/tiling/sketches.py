"""Small pictures for exercises that have no board: a tree of circles, and bars of squares."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from puzzlekit.pictures.palette import ACCENT, EMPTY, INK, MUTED, TILE_COLOURS, tile_colour
from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.scene import RIGHT, Item, discs, group, lines, shape, text
from puzzlekit.pictures.tiling.boards import plot_on_grid
from puzzlekit.pictures.tree_layout import lay_out
from puzzlekit.tiling.grids import SQUARE

LEVEL = 1.4  # From one row to the next.


@dataclass
class Sketch:
    """A node, with all that hangs from it."""

    label: str = ""
    children: Sequence["Sketch"] = ()

    def labels(self) -> Iterator[str]:
        yield self.label
        for child in self.children:
            yield from child.labels()


def plot_nodes(tree: Sketch, title: str, marked: Collection[str] = ()) -> Picture:
    """A tree that grows downwards. Nodes with a marked label are orange."""
    nodes, parents = [tree], [0]
    for number, node in enumerate(nodes):  # The list grows while we walk along it.
        nodes += node.children
        parents += [number] * len(node.children)
    points = [(x, y * LEVEL) for x, y in lay_out(parents)]
    items = [lines(*zip((points[n] for n in parents), points, strict=True), stroke=MUTED)]
    for node, point in zip(nodes, points, strict=True):
        fill = TILE_COLOURS[0] if node.label in marked else ACCENT
        items += [discs([point], 0.42, fill, stroke=INK, width=1), text(node.label, point, 0.36)]
    return _plot(title, *items)


def plot_sum(total: int, used: Sequence[int], spare: Sequence[int], title: str) -> Picture:
    """A row of `total` squares with the `used` bars in it, and the `spare` bars below it."""

    def bar(size: int, x: float, y: float, is_tile: bool = True) -> Item:
        look = (tile_colour(size), size) if is_tile else (EMPTY, None)
        return group(shape(SQUARE, [(0, col) for col in range(size)], *look), at=(x, y))

    return _plot(
        title,
        bar(total, 0, 0, is_tile=False),
        lines([(0, 0), (0, 1)], width=1.5),  # All that there is to see of a pocket of 0.
        text("pocket", (-0.3, 0.5), 0.39, RIGHT, fill=MUTED),
        *[text("unused", (-0.3, 0.5 + LEVEL), 0.39, RIGHT, fill=MUTED)] * bool(spare),
        *(bar(size, end - size, 0) for size, end in zip(used, accumulate(used), strict=True)),
        *(bar(size, 0, LEVEL * row) for row, size in enumerate(spare, start=1)),
    )


def plot_empty_strip(height: int, title: str) -> Picture:
    """A strip of length 0: only its two ends, which are one line."""
    return _plot(title, lines([(0, 0), (0, height)], width=2))


def _plot(title: str, *items: Item) -> Picture:
    return plot_on_grid(title.replace("\n", " "), SQUARE, group(*items), title)
