"""Small pictures of the case on which a DING! exercise failed.

A learner's answer may be anything at all. What cannot be drawn is left out.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import cos, sin, tau
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch

from puzzlekit.ding.vocabulary import Card
from puzzlekit.pictures.ding.cards import box, draw_small_card, page, write
from puzzlekit.pictures.ding.charts import BACKING, tidy
from puzzlekit.pictures.palette import ACCENT, BAD, EMPTY, GOOD, INK, LINE, MUTED
from puzzlekit.pictures.picture import Picture

COLOURS = {"Yours": BAD, "Expected": GOOD, "Wanted": GOOD}
STEP = 1.05  # from one box of a row to the next, in inches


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


def titled_page(title: str, details: str, width: float, height: float) -> tuple[Picture, Axes]:
    width = max(width, 0.3 + 0.1 * len(title))
    picture, ax = page(f"{sentence(title)} {details}", width, height)
    write(ax, 0.1, -0.2, title, 0.15, weight="bold")
    return picture, ax


def plot_groups(title: str, groups: Mapping[str, Sequence[Card]]) -> Picture:
    """Labelled heaps of small cards, laid out 16 to a row."""
    rows = {label: -(-len(cards) // 16) for label, cards in groups.items() if cards}
    height = 0.45 + 0.44 * sum(rows.values()) + 0.12 * len(rows)
    picture, ax = titled_page(title, f"{', '.join(rows)}.", 7.1, height)
    top = -0.45
    for label in rows:
        write(ax, 0.1, top - 0.2, label, 0.15)
        for index, card in enumerate(groups[label]):
            row, column = divmod(index, 16)
            draw_small_card(ax, card, 1.55 + 0.34 * column, top - 0.44 * row - 0.4, 0.3, 0.4)
        top -= 0.44 * rows[label] + 0.12
    return picture


def in_words(steps: Sequence[Box]) -> str:
    return "".join(f"{step.above}: {step.inside}{' (lit)' * step.lit}. " for step in steps)


def draw_steps(ax: Axes, steps: Sequence[Box], left: float, top: float) -> None:
    for index, step in enumerate(steps):
        x, weight = left + STEP * index, "bold" if step.lit else "normal"
        fill, edge = (ACCENT, 2) if step.lit else (EMPTY, 0.8)
        box(ax, x, top - 0.8, 0.95, 0.55, facecolor=fill, linewidth=edge)
        write(ax, x + 0.475, top - 0.1, step.above, 0.14, ha="center")
        write(ax, x + 0.475, top - 0.525, step.inside, 0.15, ha="center", weight=weight)


def plot_steps(title: str, steps: Sequence[Box]) -> Picture:
    """A row of boxes. Those that matter are lit."""
    picture, ax = titled_page(title, in_words(steps).strip(), 0.1 + STEP * len(steps), 1.4)
    draw_steps(ax, steps, 0.1, -0.45)
    return picture


def plot_seats(
    title: str, players: int, marks: Mapping[str, object], steps: Sequence[Box] = ()
) -> Picture:
    """The table from above, with labels on some seats, and beside it what happened there."""
    labels = {
        seat: [label for label, value in marks.items() if drawable(value) == seat]
        for seat in range(players)
    }
    marked = "".join(f"{label}: seat {seat}. " for seat in labels for label in labels[seat])
    details = f"{players} seats. {in_words(steps)}{marked}".strip()
    picture, ax = titled_page(title, details, 4.2 + STEP * len(steps), 3.2)

    def place(seat: float, radius: float) -> tuple[float, float]:
        """Seat 0 is at the bottom, and its left is our left."""
        angle = tau * seat / players
        return 2 - radius * sin(angle), -1.8 - radius * cos(angle)

    ax.add_artist(Circle(place(0, 0), 0.6, facecolor=EMPTY, edgecolor=LINE))
    for seat in range(players):
        ends = place(seat + 0.15, 0.45), place(seat + 0.85, 0.45)
        bend = f"arc3,rad={-1.3 / players}"
        arrow: dict = {"arrowstyle": "->", "mutation_scale": 12, "shrinkA": 0, "shrinkB": 0}
        ax.add_artist(FancyArrowPatch(*ends, connectionstyle=bend, color=MUTED, **arrow))
        colour = COLOURS.get(labels[seat][-1], INK) if labels[seat] else LINE
        ax.add_artist(Circle(place(seat, 0.85), 0.2, facecolor="white", edgecolor=colour, lw=2))
        write(ax, *place(seat, 0.85), str(seat), 0.18, ha="center", weight="bold")
        x, y = place(seat, 1.2)
        side = "center" if abs(x - 2) < 0.1 else "left" if x > 2 else "right"
        write(ax, x, y, ", ".join(labels[seat]), 0.14, ha=side, color=colour)
    draw_steps(ax, steps, 4.2, -1.3)
    return picture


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
