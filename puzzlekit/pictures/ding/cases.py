"""Small pictures of the case on which a DING! exercise failed.

A learner's answer may be anything at all. What cannot be drawn is left out.
"""

import cmath
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from puzzlekit.ding.vocabulary import Card
from puzzlekit.pictures.ding.cards import labelled_cards, titled
from puzzlekit.pictures.ding.charts import BACKING, tidy
from puzzlekit.pictures.palette import ACCENT, BAD, EMPTY, GOOD, INK, LINE, MUTED
from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.render import plot
from puzzlekit.pictures.scene import (
    LEFT,
    MIDDLE,
    RIGHT,
    Item,
    card,
    discs,
    group,
    lines,
    rect,
    row,
    text,
)
from puzzlekit.tiling.grids import Point

COLOURS = {"Yours": BAD, "Expected": GOOD, "Wanted": GOOD}


class Box(NamedTuple):
    """One box in a row: an event, a game or a deal."""

    above: str
    inside: str
    lit: bool = False


def drawable(value: object) -> float | None:
    """The value as a number that fits on a chart, if it is one."""
    if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
        return None
    return float(value) if -1e9 < value < 1e9 else None


def sentence(title: str) -> str:
    return title if title.endswith("?") else f"{title}."


def plot_groups(title: str, groups: Mapping[str, Sequence[Card]]) -> Picture:
    """Labelled heaps of small cards, laid out 16 to a row."""
    heaps = {label: map(card, cards) for label, cards in groups.items() if cards}
    scene = titled(title, labelled_cards(heaps.items(), per_row=16))
    return plot(f"{sentence(title)} {', '.join(heaps)}.", scene)


def in_words(steps: Sequence[Box]) -> str:
    return "".join(f"{step.above}: {step.inside}{' (lit)' * step.lit}. " for step in steps)


def boxes(steps: Sequence[Box]) -> Item:
    def box(above: str, inside: str, lit: bool) -> Item:
        frame = rect([-34, -20, 34, 20], 3, fill=ACCENT if lit else EMPTY, width=2 if lit else 0.8)
        return group(text(above, (0, -31), 10), frame, text(inside, size=11, bold=lit))

    return row([box(*step) for step in steps], 7)


def plot_steps(title: str, steps: Sequence[Box]) -> Picture:
    """A row of boxes. Those that matter are lit."""
    return plot(f"{sentence(title)} {in_words(steps)}".strip(), titled(title, boxes(steps)))


def plot_seats(
    title: str, players: int, marks: Mapping[str, object], steps: Sequence[Box] = ()
) -> Picture:
    """The table from above, with labels on some seats, and beside it what happened there."""

    def place(seat: float, radius: float) -> Point:
        """Seat 0 is at the bottom, and its left is our left."""
        point = 1j * cmath.rect(radius, cmath.tau * seat / players)
        return point.real, point.imag

    table, marked = [discs([(0, 0)], 43, EMPTY, stroke=LINE, width=1)], ""
    for seat in range(players):
        labels = [label for label, value in marks.items() if drawable(value) == seat]
        marked += "".join(f"{label}: seat {seat}. " for label in labels)
        colour = COLOURS.get(labels[-1], INK) if labels else LINE
        arc = [place(seat + part / 20, 32) for part in range(3, 18)]
        barbs = [place(seat + 0.85 - players / 40, radius) for radius in (29, 35)]
        x, y = place(seat, 86)
        side = MIDDLE if abs(x) < 7 else LEFT if x > 0 else RIGHT
        table += [
            lines(arc, [barbs[0], arc[-1], barbs[1]], stroke=MUTED),
            discs([place(seat, 61)], 14, "white", stroke=colour, width=2),
            text(seat, place(seat, 61), 13, bold=True),
            text(", ".join(labels), (x, y), 10, side, fill=colour),
        ]
    description = f"{sentence(title)} {players} seats. {in_words(steps)}{marked}".strip()
    return plot(description, titled(title, row([group(*table), boxes(steps)], 24)))


def plot_ranges(
    title: str,
    unit: str,
    ranges: Mapping[str, tuple[object, object]],
    line: tuple[str, float] | None = None,
) -> Picture:
    """Ranges on one number line, and perhaps a named dashed line. Equal ends make a dot."""
    picture = Picture(sentence(title), (7, 1.3 + 0.5 * len(ranges)))
    ax = picture.add_subplot()
    names: list[str] = []
    for name, ends in ranges.items():
        low, high = map(drawable, ends)
        if low is None or high is None:
            continue
        row, colour, dot = len(names), COLOURS.get(name, INK), low == high
        ax.plot([low, high], [row, row], color=colour, marker="o" if dot else "|", ms=10, lw=3)
        words = f"{low:.3g}" if dot else f"{low:.3g} to {high:.3g}"
        above: dict = {"xytext": (0, 9), "textcoords": "offset points", "ha": "center"}
        ax.annotate(words, ((low + high) / 2, row), color=colour, bbox=BACKING, **above)
        picture.description += f" {name}: {words}."
        names.append(name)
    if line:
        ax.axvline(line[1], color=MUTED, linestyle="--", zorder=0)
        unit += f" (dashed line: {line[0]}, {line[1]:.3g})"
        picture.description += f" Dashed line: {line[0]}, {line[1]:.3g}."
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(len(names) - 0.5, -0.8)
    ax.margins(x=0.15)
    tidy(ax, title, unit)
    return picture


def plot_risks(chances: Mapping[int, float], risk: float, marks: Mapping[str, object]) -> Picture:
    """The chance of being stuck with each size of hand, and labels on some of the sizes."""
    title = f"The first bar below the dashed line at {risk} is the answer"
    picture = Picture(sentence(title), (7, 2.8))
    ax = picture.add_subplot(xticks=list(chances), ylabel="chance of being stuck")
    colours = [ACCENT if chance < risk else LINE for chance in chances.values()]
    ax.bar(list(chances), list(chances.values()), color=colours)
    ax.axhline(risk, color=INK, linestyle="--")
    for height, (label, value) in enumerate(marks.items(), 1):
        for size in (size for size in chances if drawable(value) == size):
            above: dict = {"xytext": (0, 18 * height), "textcoords": "offset points"}
            look: dict = {"ha": "center", "color": COLOURS[label], "bbox": BACKING}
            arrow = {"arrowstyle": "->", "color": COLOURS[label]}
            ax.annotate(label, (size, chances[size]), arrowprops=arrow, **above, **look)
            picture.description += f" {label}: {size}."
    ax.margins(y=0.5)
    ax.set_yticks([tick for tick in ax.get_yticks()[:-1] if tick <= 1])
    tidy(ax, title, "cards in the hand")
    return picture
