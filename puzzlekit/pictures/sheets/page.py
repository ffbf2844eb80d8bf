"""A sheet of paper, measured in millimetres, and a PDF made of such sheets."""

import io
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from matplotlib import style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from puzzlekit.pictures.picture import INCH, Renderer
from puzzlekit.pictures.scene import LEFT, RIGHT, Item, group, lines, placed, rect, size_of, text
from puzzlekit.text.language import _, translate
from puzzlekit.tiling.grids import Point
from puzzlekit.tiling.shapes import Box

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
RULER = 100
RULER_NOTE = _(
    'This line must be {length} mm long. If it is not, print again at "Actual size" (100%).'
)
WIDTH, HEIGHT = 186, 240  # The part that we draw on. It fits both papers, with the footer below.
FOOTER = 15
GREY = "#555555"
POINT = 25.4 / INCH  # In millimetres.

Thing = TypeVar("Thing")


def writing(
    x: float, y: float, words: str, size: float = 10, align: float = LEFT, **look: Any
) -> Item:
    """The size is in points, and `y` is the middle of the first line. `letters` wraps the lines."""
    words, size, look = translate(words), size * POINT, {"fill": "black", **look}
    rows = textwrap.wrap(words, look["letters"]) if "letters" in look else words.splitlines()
    places = [(x, y + 1.4 * size * number) for number in range(len(rows))]
    return group(*(text(it, at, size, align, **look) for it, at in zip(rows, places, strict=True)))


class Page:
    """A sheet whose (0, 0) is the top left corner of the part that we draw on."""

    def __init__(self, paper: str, title: str, ruler: bool = True) -> None:
        width, height = PAPERS[paper]
        left, top = (WIDTH - width) / 2, (HEIGHT + FOOTER - height) / 2
        self.figure = Figure(figsize=(width / 25.4, height / 25.4))
        self.draw = Renderer(self.figure, (left, top, left + width, top + height)).draw
        self.write(WIDTH, HEIGHT + 7, title, 8, align=RIGHT, bold=True)
        if ruler:
            self._ruler()

    def centre(self, item: Item, room: Box, scale: float = 1) -> None:
        """Draw an item in the middle of a box."""
        left, top, right, bottom = room
        self.draw(placed(item, ((left + right) / 2, (top + bottom) / 2), scale=scale))

    def write(self, x: float, y: float, words: str, *how: float, **look: Any) -> float:
        """Draw some `writing`, and give its height."""
        self.draw(item := writing(x, y, words, *how, **look))
        return size_of(item)[1]

    def line(self, *points: Point, width: float = 0.8, stroke: str = "black") -> None:
        self.draw(lines(points, stroke=stroke, width=width))

    def frame(self, box: Box, width: float = 0.4, stroke: str = GREY) -> None:
        self.draw(rect(box, stroke=stroke, width=width))

    def mark_as_answers(self, subject: str) -> None:
        """A heading that keeps the page from being copied for the class by mistake."""
        self.frame((0, 0, WIDTH, 9), 1.5, "black")
        self.write(3, 4.5, _("ANSWERS"), 15, bold=True)
        self.write(37, 4.7, subject, 11)
        self.write(WIDTH - 3, 4.7, _("For the teacher"), 11, align=RIGHT, bold=True)

    def _ruler(self) -> None:
        y = HEIGHT + 8
        self.line((0, y), (RULER, y))
        for x in range(0, RULER + 1, 10):
            self.line((x, y), (x, y - (3 if x % 50 == 0 else 1.5)))
        self.write(0, y + 4, RULER_NOTE.format(length=RULER), 7.5)
        self.write(WIDTH, y + 4, _("puzzlekit, an unofficial teaching kit"), 7.5, RIGHT, fill=GREY)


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
        footer = _("{title}, page {n} of {last}", title=title, n=number, last=len(starts))
        yield Page(paper, footer), list(zip(things[start:], boxes, strict=False))


def to_pdf(pages: Iterable[Page], title: str) -> bytes:
    """The pages as a PDF file. The user's own matplotlib settings must not change the scale."""
    file, about = io.BytesIO(), {"Title": title, "CreationDate": None}
    with style.context(["default", {"pdf.fonttype": 42}]), PdfPages(file, metadata=about) as pdf:
        for page in pages:
            pdf.savefig(page.figure)
    return file.getvalue()
