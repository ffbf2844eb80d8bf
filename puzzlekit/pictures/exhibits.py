"""The small drawings that stand in a row under a quiz question, on paper or on screen.

They tell nothing by colour alone, so that they survive a photocopier.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from puzzlekit import ding
from puzzlekit.pictures.picture import Picture, plot
from puzzlekit.pictures.scene import BOTTOM, Item, card, column, group, row, shape, sized, text
from puzzlekit.tiling.grids import Cell, Grid, as_grid

#: A cell's side in millimetres.
SIDES = {"triangle": 8.0, "square": 6.5}
NUMBERED_SIDE = 11.0
LETTER = 3.2  # The size of the writing, which is 9 points.
LOOKS = {"plain": {"fill": "#FFFFFF"}, "shaded": {"fill": "#A9D8D9"}}
LOOKS["blank"] = {"fill": "none", "stroke": "none"}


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
        return cls(caption, grid, shapes, [((a, b), words) for (a, b), words in labels], card)

    def scene(self) -> Item:
        """In millimetres, without the caption."""
        if self.card:
            return sized(card(ding.card(self.card)), 11, 15, "small")
        grid = as_grid(self.grid)
        side = NUMBERED_SIDE if self.labels and self.grid == "triangle" else SIDES[self.grid]
        items = [
            shape(grid, cells, label=None, lines="#777777", **LOOKS[look])
            for cells, look in self.layers
        ]
        looks = {cell: look for cells, look in self.layers for cell in cells}
        # Without the dots, a notch in an area would look like one of its squares.
        dots = {cell: "·" for cell in looks if looks[cell] == "plain" and self.grid == "square"}
        for cell, words in (dots | dict(self.labels)).items():
            items.append(text(words, grid.centre(cell), LETTER / side, bold=True))
        return group(*items, scale=side)


def exhibit_row(exhibits: Sequence[Exhibit]) -> Item:
    """Exhibits side by side over their captions, in millimetres."""
    captioned = any(each.caption for each in exhibits)
    parts = [[each.scene(), captioned and text(each.caption, size=LETTER)] for each in exhibits]
    return row([column(pair, 1.6) for pair in parts], 6, BOTTOM)


def plot_exhibits(exhibits: Sequence[Exhibit]) -> Picture:
    captions = ", ".join(each.caption for each in exhibits if each.caption)
    description = f"The question's picture. {captions}".strip()
    return plot(description, group(exhibit_row(exhibits), scale=3.5))
