"""A sheet of paper, measured in millimetres, and a PDF made of such sheets."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from puzzlekit.pictures.picture import plain
from puzzlekit.tiling.grids import Point
from puzzlekit.tiling.shapes import Box

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SIDE = 16  # A triangle's side. Tiles, cards and triangle paper all share it.
RULER = 100
WIDTH, HEIGHT = 186, 240  # The part that we draw on. It fits both papers, with the footer below.
FOOTER = 15
GREY = "#555555"

Thing = TypeVar("Thing")


class Page:
    """A sheet whose (0, 0) is the top left corner of the part that we draw on."""

    def __init__(self, paper: str, title: str) -> None:
        self.size = PAPERS[paper]
        self.figure = Figure(figsize=(self.size[0] / 25.4, self.size[1] / 25.4))
        self._layers: dict[tuple[float, bool], Axes] = {}
        self.mm = self.layer(1)
        self.mm.set_zorder(1)  # Writing lies on top of the other layers.
        self._footer(title)

    def layer(self, unit: float, y_up: bool = False) -> Axes:
        """See-through axes over the whole sheet, on which 1 is `unit` millimetres."""
        if (unit, y_up) not in self._layers:
            width, height = self.size
            left, top = (WIDTH - width) / 2, (HEIGHT + FOOTER - height) / 2
            ax = self._layers[unit, y_up] = self.figure.add_axes((0, 0, 1, 1))
            ax.set_xlim(left / unit, (left + width) / unit)
            down = -unit if y_up else unit
            ax.set_ylim((top + height) / down, top / down)
            ax.set_axis_off()
        return self._layers[unit, y_up]

    def write(self, x: float, y: float, text: str, size: float = 10, **looks: Any) -> None:
        self.mm.text(x, y, plain(text), size=size, **{"va": "center_baseline", **looks})

    def line(self, *points: Point, width: float = 0.8, colour: str = "black") -> None:
        xs, ys = zip(*points, strict=True)
        self.mm.plot(xs, ys, lw=width, color=colour, solid_capstyle="butt")

    def cutting_box(self, box: Box, width: float = 0.4) -> None:
        left, top, right, bottom = box
        size = right - left, bottom - top
        self.mm.add_patch(Rectangle((left, top), *size, fill=False, ec=GREY, lw=width))

    def mark_as_answers(self, subject: str) -> None:
        """A heading that keeps the page from being copied for the class by mistake."""
        self.mm.add_patch(Rectangle((0, 0), WIDTH, 9, fill=False, ec="black", lw=1.5))
        self.write(3, 4.5, "ANSWERS", 15, weight="bold")
        self.write(37, 4.7, subject, 11)
        self.write(WIDTH - 3, 4.7, "For the teacher", 11, ha="right", weight="bold")

    def whiten_numbers(self) -> None:
        """Put the tiles' numbers on white discs: in greyscale, some tiles are too dark."""
        disc = {"boxstyle": "circle,pad=0.15", "fc": "white", "ec": "none"}
        for ax in self._layers.values():
            for text in ax.texts if ax is not self.mm else []:
                text.set(color="black", bbox=disc)

    def _footer(self, title: str) -> None:
        y = HEIGHT + 8
        self.line((0, y), (RULER, y))
        for x in range(0, RULER + 1, 10):
            self.line((x, y), (x, y - (3 if x % 50 == 0 else 1.5)))
        advice = 'If it is not, print again at "Actual size" (100%).'
        self.write(0, y + 4, f"This line must be {RULER} mm long. {advice}", 7.5)
        self.write(WIDTH, y - 1, title, 8, ha="right", weight="bold")
        self.write(WIDTH, y + 4, "puzzlekit, an unofficial teaching kit", 7.5, ha="right", c=GREY)


def centred(shape: Box, within: Box, unit: float) -> Point:
    """How far to move a shape, in its own units, to centre it in a box given in millimetres."""
    x = (within[0] + within[2]) / unit - (shape[0] + shape[2])
    y = (within[1] + within[3]) / unit - (shape[1] + shape[3])
    return x / 2, y / 2


def slots(columns: int, rows: int, top: float = 0) -> list[Box]:
    """The page below `top`, cut into equal boxes, in reading order."""
    width, height = WIDTH / columns, (HEIGHT - top) / rows
    corners = [(col * width, top + row * height) for row in range(rows) for col in range(columns)]
    return [(x, y, x + width, y + height) for x, y in corners]


def in_slots(
    paper: str, title: str, things: Sequence[Thing], boxes: list[Box]
) -> Iterator[tuple[Page, list[tuple[Thing, Box]]]]:
    """As many numbered pages as the things need, each with its things and where they go."""
    starts = range(0, len(things), len(boxes))
    for number, start in enumerate(starts, start=1):
        page = Page(paper, f"{title}, page {number} of {len(starts)}")
        yield page, list(zip(things[start:], boxes, strict=False))


def to_pdf(pages: Iterable[Page], title: str) -> bytes:
    """The pages as a PDF file. The user's own matplotlib settings must not change the scale."""
    file, about = io.BytesIO(), {"Title": title, "CreationDate": None}
    with style.context(["default", {"pdf.fonttype": 42}]), PdfPages(file, metadata=about) as pdf:
        for page in pages:
            pdf.savefig(page.figure)
    return file.getvalue()
