"""The small drawings that stand in a row under a quiz question, on paper or on screen.

They tell nothing by colour alone, so that they survive a photocopier.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from puzzlekit import ding
from puzzlekit.pictures.ding.cards import draw_small_card
from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.tiling.boards import draw_shape
from puzzlekit.tiling.grids import Cell, Grid, as_grid
from puzzlekit.tiling.shapes import Box, bounds

#: A cell's side in millimetres.
SIDES = {"triangle": 8.0, "square": 6.5}
NUMBERED_SIDE = 11.0
FILLS = {"plain": "#FFFFFF", "shaded": "#A9D8D9"}
CARD, CARD_ROOM = (11.0, 15.0), 20.0
GAP, CAPTION = 5.0, 6.0


@dataclass
class Exhibit:
    """Shapes on a grid, or else a DING! card. It is plain data, which a quiz's key stores."""

    caption: str
    grid: str = ""
    #: From the bottom up, each with its look: "plain", "shaded", or "blank" for no outline.
    layers: list[tuple[list[Cell], str]] = field(default_factory=list)
    labels: list[tuple[Cell, str]] = field(default_factory=list)
    card: str = ""

    @classmethod
    def of(
        cls, caption: str, grid: Grid, cells: Collection[Cell], look: str = "shaded"
    ) -> "Exhibit":
        return cls(caption, grid.name, [(sorted(cells), look)])

    @classmethod
    def from_json(cls, caption: str, grid: str, layers: list, labels: list, card: str) -> "Exhibit":
        """JSON has turned the cells into lists."""
        shapes = [([(a, b) for a, b in cells], look) for cells, look in layers]
        return cls(caption, grid, shapes, [((a, b), text) for (a, b), text in labels], card)

    @property
    def side(self) -> float:
        return NUMBERED_SIDE if self.labels and self.grid == "triangle" else SIDES[self.grid]

    @property
    def box(self) -> Box:
        return bounds(as_grid(self.grid), self.layers[0][0])

    @property
    def size(self) -> tuple[float, float]:
        """In millimetres, without the caption."""
        if self.card:
            return max(CARD_ROOM, 1.6 * len(self.caption)), CARD[1]
        left, top, right, bottom = self.box
        return (right - left) * self.side, (bottom - top) * self.side


def row_size(exhibits: Sequence[Exhibit]) -> tuple[float, float]:
    widths, heights = zip(*(each.size for each in exhibits), strict=True)
    captions = CAPTION if any(each.caption for each in exhibits) else 0
    return sum(widths) + GAP * (len(widths) - 1), max(heights) + captions


def row_scale(exhibits: Sequence[Exhibit]) -> tuple[float, bool]:
    """The axes that a row needs: how many millimetres 1 is, and whether y runs up."""
    return (1, True) if exhibits[0].card else (exhibits[0].side, False)


def draw_exhibits(ax: Axes, exhibits: Sequence[Exhibit], left: float, top: float) -> None:
    """Draw a row on axes of its `row_scale`. Its corner is given in millimetres, with y down."""
    unit, y_up = row_scale(exhibits)
    floor = top + max(each.size[1] for each in exhibits)
    for each in exhibits:
        width, height = each.size
        if each.card:
            draw_small_card(ax, ding.card(each.card), left + (width - CARD[0]) / 2, -floor, *CARD)
        else:
            _draw_cells(ax, each, left / unit - each.box[0], (floor - height) / unit - each.box[1])
        x, y = (left + width / 2) / unit, (floor + CAPTION * 0.6) / (-unit if y_up else unit)
        ax.text(x, y, each.caption, ha="center", va="center_baseline", size=9)
        left += width + GAP


def _draw_cells(ax: Axes, exhibit: Exhibit, x: float, y: float) -> None:
    grid = as_grid(exhibit.grid)
    for cells, look in exhibit.layers:
        corners = [[(a + x, b + y) for a, b in grid.corners(cell)] for cell in cells]
        if look != "blank":
            draw_shape(ax, grid, cells, FILLS[look], (x, y), line=1.6, zorder=2)
        ax.add_collection(PolyCollection(corners, fc="none", ec="#777777", lw=0.5, zorder=1.5))
    looks = {cell: look for cells, look in exhibit.layers for cell in cells}
    # Without the dots, a notch in an area would look like one of its squares.
    dots = {cell: "·" for cell in looks if looks[cell] == "plain" and exhibit.grid == "square"}
    for cell, text in (dots | dict(exhibit.labels)).items():
        a, b = grid.centre(cell)
        ax.text(a + x, b + y, text, ha="center", va="center_baseline", size=9, weight="bold")


def plot_exhibits(exhibits: Sequence[Exhibit]) -> Picture:
    (width, height), (unit, y_up), margin = row_size(exhibits), row_scale(exhibits), 3
    captions = ", ".join(each.caption for each in exhibits if each.caption)
    size = (width + 2 * margin) / 25.4, (height + 2 * margin) / 25.4
    description = f"The question's picture. {captions}".strip()
    picture = Picture(description, size, dpi=125, layout="none")
    ax = picture.add_axes((0, 0, 1, 1))
    down = -unit if y_up else unit
    ax.set_xlim(-margin / unit, (width + margin) / unit)
    ax.set_ylim((height + margin) / down, -margin / down)
    ax.set_axis_off()
    draw_exhibits(ax, exhibits, 0, 0)
    return picture
