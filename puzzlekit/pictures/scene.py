"""The one format in which boards, cards and trees are drawn, and ways to arrange what is in it.

A scene is an item: a dict that JSON can hold. picture.py draws it with matplotlib, and
widgets/scene/render.js on a page. Each item has a `kind`, and the `box` that it takes up.

    shape   `loops` around some `cells` of a grid, perhaps with a `label`
    card    a card of DING!, which a page lays out itself and a picture needs `sized`
    lines   `runs` of points
    rect    its box, with corners of some `radius`
    discs   of one `radius`, around some `centres`
    text    one line of `text`, `at` a point
    group   `items`, moved to `at` and scaled by `scale`

An item's look is its `fill`, its `stroke` and the stroke's `width`, and whether it is `dashed` or
`hatched`. Widths are in points or pixels; all other lengths grow with the scale. y runs down.
On a page, an item's `role` names the style that may change its look, as the dark theme does.
"""

import re
import textwrap
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from puzzlekit.ding.vocabulary import COLOUR_NAMES, Card
from puzzlekit.pictures.palette import CARD_COLOURS, EMPTY, INK, LINE, text_colour
from puzzlekit.text.language import translate
from puzzlekit.text.words import cut
from puzzlekit.tiling.grids import Cell, Grid, Point
from puzzlekit.tiling.shapes import middle_cell, outline

Item = dict[str, Any]

# What things are aligned by.
LEFT = TOP = 0.0
MIDDLE = 0.5
RIGHT = BOTTOM = 1.0
LINE_HEIGHT = 1.3
CARD_FONT = "DejaVu Sans"  # It comes with matplotlib, and has all nine symbols.


def shape(
    grid: Grid, cells: Collection[Cell], fill: str = EMPTY, label: object = None, **look: Any
) -> Item:
    """Cells with thin `lines` between them and a thick one around them. A cell's side is 1."""
    loops = [rounded(loop) for loop in outline(grid, cells)]
    item = {
        "kind": "shape",
        "box": box_around(point for loop in loops for point in loop),
        "loops": loops,
        "cells": [rounded(grid.corners(cell)) for cell in sorted(cells)],
        "fill": fill,
        "lines": LINE if fill == EMPTY else "#00000026",
        "stroke": INK,
        "width": 1.5,
    }
    if label is not None and cells:
        [at] = rounded([grid.centre(middle_cell(grid, cells))])
        item |= {"label": str(label), "at": at, "ink": text_colour(fill), "size": 0.36}
    return item | look


def lines(*runs: Sequence[Point], stroke: str = INK, width: float = 1, **look: Any) -> Item:
    box = box_around(point for run in runs for point in run)
    return {"kind": "lines", "box": box, "runs": runs, "stroke": stroke, "width": width, **look}


def rect(box: Sequence[float], radius: float = 0, **look: Any) -> Item:
    return {"kind": "rect", "box": box, "radius": radius, "stroke": INK, "width": 0.8, **look}


def discs(centres: Sequence[Point], radius: float, fill: str, **look: Any) -> Item:
    box = padded(box_around(centres), radius)
    return {"kind": "discs", "box": box, "centres": centres, "radius": radius, "fill": fill, **look}


def text(
    words: object, at: Point = (0, 0), size: float = 10.5, align: float = MIDDLE, **look: Any
) -> Item:
    """It may be `bold` or `italic`, and have a `font`. In a picture it may have a `backing`."""
    words = str(translate(words))
    ems = 0.61 * len(words) if look.get("font") == "monospace" else sum(map(_letter_width, words))
    width, half = size * ems * (1.14 if look.get("bold") else 1), size * LINE_HEIGHT / 2
    box = [at[0] - align * width, at[1] - half, at[0] + (1 - align) * width, at[1] + half]
    item = {"kind": "text", "box": box, "text": words, "at": at, "size": size, "align": align}
    return item | {"fill": INK} | look


def _letter_width(letter: str) -> float:
    """A generous guess. No font is measured, so that a scene is the same on every computer."""
    if letter in " fijlrtI.,:;'!()[]-\N{NO-BREAK SPACE}":
        return 0.36
    if letter in "mwMW%@#+=<>" or letter >= "\N{EM DASH}":
        return 0.95
    return 0.72 if letter.isupper() else 0.63


def paragraph(words: object, letters: int = 100, align: float = MIDDLE, **look: Any) -> Item:
    """Text in lines of at most so many letters."""
    wrapped = [
        line for part in str(translate(words)).splitlines() for line in textwrap.wrap(part, letters)
    ]
    return column([text(line, align=align, **look) for line in wrapped], align=align)


# Arranging items


def group(*items: Any, at: Point = (0, 0), scale: float = 1, **more: Any) -> Item:
    """Items, from the bottom up. Here and below, whatever is false or empty is left out."""
    shown = _present(items)
    box = box_around(corner for item in shown for corner in (item["box"][:2], item["box"][2:]))
    box = [at[n % 2] + scale * edge for n, edge in enumerate(box)]
    return {"kind": "group", "box": box, "items": shown, "at": at, "scale": scale, **more}


def placed(item: Item, at: Point, by: Point = (MIDDLE, MIDDLE), scale: float = 1) -> Item:
    """An item moved to a point, by its middle or by another part such as (LEFT, TOP)."""
    (left, top, _, _), (width, height) = item["box"], size_of(item)
    x, y = left + by[0] * width, top + by[1] * height
    return group(item, at=(at[0] - scale * x, at[1] - scale * y), scale=scale)


def row(items: Iterable[Any], gap: float = 0, align: float = MIDDLE) -> Item:
    parts: list[Item] = []
    for item in _present(items):
        parts.append(placed(item, (parts[-1]["box"][2] + gap if parts else 0, 0), (LEFT, align)))
    return group(*parts)


def column(items: Iterable[Any], gap: float = 0, align: float = MIDDLE) -> Item:
    parts: list[Item] = []
    for item in _present(items):
        parts.append(placed(item, (0, parts[-1]["box"][3] + gap if parts else 0), (align, TOP)))
    return group(*parts)


def flow(items: Iterable[Item], width: float, gap: float = 0, align: float = LEFT) -> Item:
    """Items in rows of at most this width, like words on a page."""
    rows: list[list[Item]] = [[]]
    for item in items:
        if sum(size_of(each)[0] + gap for each in rows[-1]) + size_of(item)[0] > width:
            rows.append([])
        rows[-1].append(item)
    return column([row(each, gap, TOP) for each in rows], gap, align)


def in_room(item: Item, width: float, height: float, align: float = MIDDLE) -> Item:
    """An item that takes up this much room, whatever its own size."""
    moved = placed(item, (align * width, height / 2), (align, MIDDLE))
    return moved | {"box": [0, 0, width, height]}


def size_of(item: Item) -> Point:
    left, top, right, bottom = item["box"]
    return right - left, bottom - top


def box_around(points: Iterable[Sequence[float]]) -> list[float]:
    xs, ys = zip(*(list(points) or [(0, 0)]), strict=True)
    return [min(xs), min(ys), max(xs), max(ys)]


def padded(box: Sequence[float], margin: float) -> list[float]:
    return [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin]


def rounded(points: Iterable[Point]) -> list[Point]:
    """Points that take little room as text."""
    return [(round(x, 4), round(y, 4)) for x, y in points]


def _present(items: Iterable[Any]) -> list[Item]:
    return [item for item in items if item and item.get("items") != []]


def lay_out(parents: Sequence[int], compact: bool = False) -> list[Point]:
    """Each node's column and row in a tree. Node 0 is the root, and a node follows its parent.

    Each leaf has a column of its own, unless the tree is `compact`: then subtrees are pushed
    together until they touch, so that a small one may stand over a part of a deep one.

    >>> lay_out([0, 0, 0, 2, 2])
    [(0.75, 0), (0.0, 1), (1.5, 1), (1.0, 2), (2.0, 2)]
    >>> lay_out([0, 0, 0, 2, 2], compact=True)
    [(1.0, 0), (0.0, 1), (1.0, 1), (0.5, 2), (1.5, 2)]
    """
    children: list[list[int]] = [[] for _ in parents]
    for node in range(1, len(parents)):
        children[parents[node]].append(node)
    offsets = [0.0] * len(parents)  # From each node's parent.
    extents: dict[int, list[Point]] = {}  # How far left and right each row of a subtree reaches.
    for node in reversed(range(len(parents))):
        rows: list[Point] = []
        by_height: dict[int, list[float]] = {0: [0.0]}
        for child in children[node]:
            own = extents.pop(child)
            gaps = (old[1] + 1 - new[0] for old, new in zip(rows, own, strict=False))
            offsets[child] = x = max(gaps, default=0.0)
            by_height.setdefault(len(own), []).append(x)
            for row, (left, right) in enumerate(own):
                rows[row : row + 1] = [(rows[row][0] if row < len(rows) else left + x, right + x)]
        tallest = by_height[len(rows)]
        middle = (tallest[0] + tallest[-1]) / 2
        for child in children[node]:
            offsets[child] -= middle
        below = [(left - middle, right - middle) for left, right in rows]
        extents[node] = [(0.0, 0.0), *below] if compact or not below else below
    places: list[Point] = [(0.0 - min(left for left, _ in extents[0]), 0)]
    for node in range(1, len(parents)):
        x, y = places[parents[node]]
        places.append((x + offsets[node], y + 1))
    return places


# The cards of DING!


def card(which: Card) -> Item:
    return {
        "kind": "card",
        "name": str(which),
        "number": which.number,
        "colour": COLOUR_NAMES[which.colour],
        "symbol": which.symbol,
        "condition": str(which.condition),
        "fill": CARD_COLOURS[which.colour],
        "ink": text_colour(CARD_COLOURS[which.colour]),
    }


def sized(face: Item, width: float, height: float, style: str = "whole") -> Item:
    """A card that is drawn "whole", with "low ink", or "small": as its number and symbol."""
    draw = {"whole": _whole_card, "low ink": _low_ink_card, "small": _small_card}[style]
    return draw(translate(face), width, height) | {"box": [0, 0, width, height]}


def _whole_card(card: Item, width: float, height: float) -> Item:
    """It names its colour and shows its symbol, so it can be read in greyscale too."""
    unit = min(width, height / 1.4)
    edge, head, look = 0.05 * unit, 0.42 * unit, {"fill": card["ink"], "font": CARD_FONT}
    panel, right = [edge, head, width - edge, height - edge], width - 2 * edge
    words = _fitted(card["condition"], width - 3 * edge, height - head - 3 * edge, 0.11 * unit)
    small = 0.115 * unit * _colour_scale(card)
    return group(
        rect([0, 0, width, height], 0.08 * unit, fill=card["fill"]),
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
        rect([0, 0, width, height], 0.08 * width, fill=card["fill"]),
        text(card["number"], (width / 2, 0.3 * height), 0.5 * height, bold=True, **look),
        text(card["symbol"], (width / 2, 0.75 * height), 0.38 * height, **look),
    )


def _fitted(sentence: str, width: float, height: float, size: float) -> Item:
    """A sentence in lines, made smaller until it fits. Only an absurdly long word is broken."""
    words = re.findall(r"\S{1,20}", cut(sentence, 240))
    while True:
        rows = words[:1]
        for word in words[1:]:
            if size_of(text(f"{rows[-1]} {word}", size=size))[0] <= width:
                rows[-1] += f" {word}"
            else:
                rows.append(word)
        fitted = column([text(line, size=size, font=CARD_FONT) for line in rows])
        if size_of(fitted)[0] <= width and size_of(fitted)[1] <= height:
            return fitted
        size *= 0.95
