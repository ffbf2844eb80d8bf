"""Draw a scene with matplotlib. scene.py has the format."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path

from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.scene import (
    LEFT,
    MIDDLE,
    RIGHT,
    Item,
    column,
    group,
    padded,
    placed,
    rect,
    size_of,
    text,
)
from puzzlekit.text.words import cut
from puzzlekit.tiling.grids import Point

INCH = 72  # In points.
ALIGNMENTS = {LEFT: "left", MIDDLE: "center", RIGHT: "right"}
CARD_FONT = "DejaVu Sans"  # It comes with matplotlib, and has all nine symbols.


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

    def _card(self, item: Item, at: np.ndarray, scale: float) -> None:
        self._group(CARD_STYLES[item["style"]](item, *size_of(item)), at, scale)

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


def _whole_card(card: Item, width: float, height: float) -> Item:
    """It names its colour and shows its symbol, so it can be read in greyscale too."""
    unit = min(width, height / 1.4)
    edge, head, look = 0.05 * unit, 0.42 * unit, {"fill": card["ink"], "font": CARD_FONT}
    panel, right = [edge, head, width - edge, height - edge], width - 2 * edge
    words = _fitted(card["condition"], width - 3 * edge, height - head - 3 * edge, 0.11 * unit)
    small = 0.115 * unit * _colour_scale(card)
    return group(
        rect(card["box"], 0.08 * unit, fill=card["fill"]),
        rect(panel, 0.07 * unit, fill="white", width=0.4),
        text(card["number"], (2 * edge, 0.22 * unit), 0.34 * unit, LEFT, bold=True, **look),
        text(card["symbol"], (right, 0.13 * unit), 0.2 * unit, RIGHT, **look),
        text(card["colour"], (right, 0.32 * unit), small, RIGHT, bold=True, **look),
        placed(words, (width / 2, (head + height - edge) / 2)),
    )


def _low_ink_card(card: Item, width: float, height: float) -> Item:
    """A white card with a patch of its colour, at the left, where a fanned hand shows it."""
    x, y, head = 0.315 * width, 0.12 * width, 0.3 * width
    words = _fitted(card["condition"], 0.9 * width, height - head, 0.095 * width)
    small = 0.11 * width * _colour_scale(card)
    return group(
        text(card["number"], (0.03 * width, y), 0.22 * width, LEFT, bold=True),
        rect(padded([x, y, x, y], 0.095 * width), 0.015 * width, fill=card["fill"], width=0.5),
        text(card["symbol"], (x, y), 0.133 * width, fill=card["ink"], font=CARD_FONT),
        text(card["colour"], (0.46 * width, y), small, LEFT, bold=True),
        placed(words, (width / 2, (head + height) / 2)),
    )


def _colour_scale(card: Item) -> float:
    """A long name of a colour, such as "pomarańczowa", is written smaller."""
    return min(1, 6.5 / len(card["colour"]))


def _small_card(card: Item, width: float, height: float) -> Item:
    look = {"fill": card["ink"], "font": CARD_FONT}
    return group(
        rect(card["box"], 0.08 * width, fill=card["fill"]),
        text(card["number"], (width / 2, 0.3 * height), 0.5 * height, bold=True, **look),
        text(card["symbol"], (width / 2, 0.75 * height), 0.38 * height, **look),
    )


CARD_STYLES = {"whole": _whole_card, "low ink": _low_ink_card, "small": _small_card}


def _fitted(sentence: str, width: float, height: float, size: float) -> Item:
    """A sentence in lines, made smaller until it fits. Only an absurdly long word is broken."""
    words = re.findall(r"\S{1,20}", cut(sentence, 240))
    while True:
        lines = words[:1]
        for word in words[1:]:
            if size_of(text(f"{lines[-1]} {word}", size=size))[0] <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        fitted = column([text(line, size=size, font=CARD_FONT) for line in lines])
        if size_of(fitted)[0] <= width and size_of(fitted)[1] <= height:
            return fitted
        size *= 0.95
