"""Pictures: matplotlib figures that can say what they show, and scenes drawn on them."""

import base64
import io
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Patch, PathPatch, Polygon, Rectangle
from matplotlib.path import Path
from matplotlib.spines import Spine
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import Bbox

from puzzlekit.pictures.palette import INK
from puzzlekit.pictures.scene import LEFT, MIDDLE, RIGHT, Item, padded, size_of, text
from puzzlekit.text.words import digest
from puzzlekit.tiling.grids import Point

BANNER = (4.2, 0.34)  # Its least width and its height, in inches.
INCH = 72  # In points.
ALIGNMENTS = {LEFT: "left", MIDDLE: "center", RIGHT: "right"}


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


# Drawing a scene. scene.py has the format.


def plot(description: str, scene: Item, margin: float = 8) -> Picture:
    """A picture that is just big enough for a scene, which is measured in points."""
    left, top, right, bottom = box = padded(scene["box"], margin)
    picture = Picture(description, ((right - left) / INCH, (bottom - top) / INCH), layout="none")
    Renderer(picture, box).draw(scene)
    return picture


class Renderer:
    """Draws on axes that fill a figure, and that show one box of the scene."""

    def __init__(self, figure: Figure, box: Sequence[float]) -> None:
        left, top, right, bottom = box
        self.ax: Axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))
        self.ax.set_axis_off()
        self.points = INCH * figure.get_figwidth() / (right - left)  # To one unit of the axes.

    def draw(self, item: Item, at: Point = (0, 0), scale: float = 1) -> None:
        """Draw an item over all that is there. All artists have one zorder, for that reason."""
        getattr(self, f"_{item['kind']}")(item, np.array(at), scale)

    def _group(self, item: Item, at: np.ndarray, scale: float) -> None:
        x, y = at + scale * np.array(item["at"])
        for part in item["items"]:
            self.draw(part, (x, y), scale * item["scale"])

    def _shape(self, item: Item, at: np.ndarray, scale: float) -> None:
        side = scale * self.points
        width = item["width"] if item.get("hatched") else min(item["width"], max(0.3, side / 14))
        self._path(item["loops"], at, scale, {"fill": item["fill"]})
        self._path(
            item["cells"], at, scale, {"stroke": item["lines"], "width": min(width, 1) * 0.7}
        )
        self._path(item["loops"], at, scale, item | {"fill": "none", "width": width})
        if "label" in item:
            # A small tile gets a label that is big for it, and a tiny one gets none.
            size = max(item["size"], min(0.45, 9 / side)) * min(1, 2.2 / len(item["label"]))
            look = {"fill": item["ink"], "bold": True, "backing": item.get("backing")}
            if size * side >= 4:
                self._text(text(item["label"], item["at"], size, **look), at, scale, "circle")

    def _lines(self, item: Item, at: np.ndarray, scale: float) -> None:
        self._path(item["runs"], at, scale, item, closed=False)

    def _rect(self, item: Item, at: np.ndarray, scale: float) -> None:
        (x, y), (width, height) = at + scale * np.array(item["box"][:2]), size_of(item)
        corners = f"round,rounding_size={scale * item['radius']}" if item["radius"] else "square"
        size = scale * width, scale * height
        self.ax.add_artist(FancyBboxPatch((x, y), *size, f"{corners},pad=0", **_look(item)))

    def _discs(self, item: Item, at: np.ndarray, scale: float) -> None:
        xs, ys = (at + scale * np.array(item["centres"]).reshape(-1, 2)).T
        self.ax.scatter(xs, ys, (2 * item["radius"] * scale * self.points) ** 2, **_look(item))

    def _text(self, item: Item, at: np.ndarray, scale: float, backing: str = "square") -> None:
        x, y = at + scale * np.array(item["at"])
        size, behind = scale * item["size"], item.get("backing")
        self.ax.text(
            x,
            y + 0.36 * size,  # From the middle of a digit down to its foot.
            item["text"],
            size=size * self.points,
            color=item["fill"],
            ha=ALIGNMENTS[item["align"]],
            weight="bold" if item.get("bold") else "normal",
            style="italic" if item.get("italic") else "normal",
            family=item.get("font"),
            bbox=behind and {"boxstyle": f"{backing},pad=0.13", "fc": behind, "ec": "none"},
            parse_math=False,
            zorder=1,
        )

    def _path(
        self, runs: Sequence[Any], at: np.ndarray, scale: float, look: Item, closed: bool = True
    ) -> None:
        points: list[Point] = []
        codes: list[Any] = []
        for run in runs:
            points += [*run, run[0]] if closed else run
            codes += [Path.MOVETO, *[Path.LINETO] * (len(run) - 1), *[Path.CLOSEPOLY] * closed]
        if points:
            path = Path(at + scale * np.array(points), codes)
            self.ax.add_artist(PathPatch(path, joinstyle="round", **_look(look)))


def _look(item: Item) -> dict[str, Any]:
    return {
        "facecolor": item.get("fill", "none"),
        "edgecolor": item.get("stroke", "none"),
        "linewidth": item.get("width", 0),
        "linestyle": "--" if item.get("dashed") else "-",
        "hatch": "//////" if item.get("hatched") else None,
        "zorder": 1,
    }


# What a picture's digest is made from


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
    elif isinstance(artist, Line2D):
        yield from (artist.get_xydata(), to_rgba(artist.get_color()))
    elif isinstance(artist, Collection):
        artist.update_scalarmappable()
        yield from (path.vertices for path in artist.get_paths())
        yield from (artist.get_offsets(), artist.get_facecolor(), artist.get_edgecolor())


def _rounded(numbers: Any) -> list[float]:
    """Rounded, so that last digits may differ between computers. The nudge moves ties away."""
    return (np.round(np.asarray(numbers, dtype=float) + 1.234e-7, 4) + 0.0).ravel().tolist()
