"""A matplotlib figure that shows itself in a notebook, and can say what it shows."""

import base64
import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Ellipse, FancyBboxPatch, Patch, PathPatch, Polygon, Rectangle
from matplotlib.spines import Spine
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import Bbox

from puzzlekit.pictures.palette import INK
from puzzlekit.text.words import digest

BANNER = (4.2, 0.34)  # Its least width and its height, in inches.


class Picture(Figure):
    """A figure with a description, which is its alt text.

    Its repr ends in a digest of everything drawn. The notebook tests compare that text,
    so they notice a changed picture although they ignore pixels, which vary with the fonts.
    """

    def __init__(
        self, description: str, size: tuple[float, float] = (6, 4), **options: Any
    ) -> None:
        defaults = {"dpi": 100, "facecolor": "white", "layout": "constrained"}
        super().__init__(figsize=size, **{**defaults, **options})
        self.description = description

    def png(self, **options: Any) -> bytes:
        """The picture as a PNG file. The options are those of `savefig`."""
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=self.dpi, metadata={"Software": None}, **options)
        return file.getvalue()

    def png_under_banner(self, words: str) -> tuple[bytes, float]:
        """The PNG with some words above it, and their banner's height as a share of the width."""
        (width, height), (least_width, band) = self.get_size_inches(), BANNER
        width = max(width, least_width)
        look: dict[str, Any] = {"transform": self.dpi_scale_trans, "in_layout": False}
        parts = [
            self.add_artist(Rectangle((0, height), width, band, color=INK, **look)),
            self.text(
                0.12, height + band / 2, words, va="center", color="white", weight="bold", **look
            ),
        ]
        png = self.png(bbox_inches=Bbox.from_bounds(0, 0, width, height + band))
        for part in parts:
            part.remove()
        return png, round(float(band / width), 4)

    def __repr__(self) -> str:
        return f"<{self.description} [picture {digest(list(_drawn(self)))}]>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"text/plain": repr(self), "image/png": base64.b64encode(self.png()).decode()}
        return data, {"image/png": {"alt": self.description}}

    def _repr_html_(self) -> None:
        """A notebook should show the PNG."""


def plain(text: object) -> str:
    """Text that matplotlib shows as it is. It would read "$x$" as mathematics."""
    return str(text).replace("$", r"\$")


def _drawn(artist: Artist) -> Iterator[object]:
    """What we asked matplotlib to draw, without what it decides itself: layout, ticks, fonts."""
    if not artist.get_visible() or isinstance(artist, Spine):
        return
    if isinstance(artist, Axis):
        yield artist.get_label_text(), artist.get_scale()
        if isinstance(artist.get_major_locator(), FixedLocator):
            yield artist.get_major_formatter().format_ticks(list(artist.get_majorticklocs()))
    elif isinstance(artist, Legend):
        yield [text.get_text() for text in artist.get_texts()]
    elif isinstance(artist, Text):
        if artist.get_text():
            yield artist.get_text(), _rounded(_anchor(artist))
    else:
        yield from map(_rounded, _numbers(artist))
        for child in artist.get_children():
            yield from _drawn(child)


def _anchor(text: Text) -> Any:
    """The point that a text belongs to. Titles have none: the layout moves them."""
    if isinstance(text, Annotation):
        return text.xy
    return text.get_unitless_position() if text.axes and text in text.axes.texts else []


def _numbers(artist: Artist) -> Iterator[Any]:
    """The coordinates and colours of one drawn thing."""
    if isinstance(artist, Patch):
        yield [artist.get_facecolor(), artist.get_edgecolor()]
    if isinstance(artist, Polygon | PathPatch):
        yield artist.get_path().vertices
    elif isinstance(artist, Rectangle | FancyBboxPatch):
        yield artist.get_x(), artist.get_y(), artist.get_width(), artist.get_height()
    elif isinstance(artist, Ellipse):
        yield from (artist.get_center(), (artist.get_width(), artist.get_height()))
    elif isinstance(artist, Line2D):
        yield from (artist.get_xydata(), to_rgba(artist.get_color()))
    elif isinstance(artist, Collection):
        artist.update_scalarmappable()
        yield from (path.vertices for path in artist.get_paths())
        yield from (artist.get_offsets(), artist.get_facecolor(), artist.get_edgecolor())
    elif isinstance(artist, AxesImage):
        yield artist.get_array()


def _rounded(numbers: Any) -> list[float]:
    """Rounded, so that last digits may differ between computers. The nudge moves ties away."""
    return (np.round(np.asarray(numbers, dtype=float) + 1.234e-7, 4) + 0.0).ravel().tolist()
