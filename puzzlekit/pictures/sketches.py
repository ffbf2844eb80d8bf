"""Small pictures for the course: of the case on which an exercise failed, and of some code.

A learner's answer may be anything at all. What cannot be drawn is left out.
"""

import cmath
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from puzzlekit.ding.vocabulary import Card
from puzzlekit.pictures.ding.cards import labelled_cards, titled
from puzzlekit.pictures.ding.charts import BACKING, tidy
from puzzlekit.pictures.palette import (
    ACCENT,
    BAD,
    EMPTY,
    GOOD,
    INK,
    LINE,
    MUTED,
    TILE_COLOURS,
    tile_colour,
)
from puzzlekit.pictures.picture import Picture, plot
from puzzlekit.pictures.scene import (
    LEFT,
    MIDDLE,
    RIGHT,
    TOP,
    Item,
    card,
    column,
    discs,
    group,
    lay_out,
    lines,
    paragraph,
    rect,
    row,
    shape,
    size_of,
    text,
)
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.pictures.tiling.boards import plot_on_grid
from puzzlekit.text.words import cut
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import SQUARE, Point

COLOURS = {"Yours": BAD, "Expected": GOOD, "Wanted": GOOD}
LEVEL = 1.4  # From one row of a sketch to the next.
MOST_CODE_ROWS, MOST_STACK_ROWS = 18, 12

Row = tuple[str, bool]  # A line of text, and whether it is lit.


# DING! and chances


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
        y, colour, dot = len(names), COLOURS.get(name, INK), low == high
        ax.plot([low, high], [y, y], color=colour, marker="o" if dot else "|", ms=10, lw=3)
        words = f"{low:.3g}" if dot else f"{low:.3g} to {high:.3g}"
        above: dict = {"xytext": (0, 9), "textcoords": "offset points", "ha": "center"}
        ax.annotate(words, ((low + high) / 2, y), color=colour, bbox=BACKING, **above)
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


# Trees of circles, and bars of squares


@dataclass
class Sketch:
    """A node, with all that hangs from it."""

    label: str = ""
    children: Sequence["Sketch"] = ()

    def labels(self) -> Iterator[str]:
        yield self.label
        for child in self.children:
            yield from child.labels()


def plot_nodes(tree: Sketch, title: str, marked: Collection[str] = ()) -> Picture:
    """A tree that grows downwards. Nodes with a marked label are orange."""
    nodes, parents = [tree], [0]
    for number, node in enumerate(nodes):  # The list grows while we walk along it.
        nodes += node.children
        parents += [number] * len(node.children)
    points = [(x, y * LEVEL) for x, y in lay_out(parents)]
    items = [lines(*zip((points[n] for n in parents), points, strict=True), stroke=MUTED)]
    for node, point in zip(nodes, points, strict=True):
        fill = TILE_COLOURS[0] if node.label in marked else ACCENT
        items += [discs([point], 0.42, fill, stroke=INK, width=1), text(node.label, point, 0.36)]
    return _plot(title, *items)


def plot_sum(total: int, used: Sequence[int], spare: Sequence[int], title: str) -> Picture:
    """A row of `total` squares with the `used` bars in it, and the `spare` bars below it."""

    def bar(size: int, x: float, y: float, is_tile: bool = True) -> Item:
        look = (tile_colour(size), size) if is_tile else (EMPTY, None)
        return group(shape(SQUARE, [(0, col) for col in range(size)], *look), at=(x, y))

    return _plot(
        title,
        bar(total, 0, 0, is_tile=False),
        lines([(0, 0), (0, 1)], width=1.5),  # All that there is to see of a pocket of 0.
        text("pocket", (-0.3, 0.5), 0.39, RIGHT, fill=MUTED),
        *[text("unused", (-0.3, 0.5 + LEVEL), 0.39, RIGHT, fill=MUTED)] * bool(spare),
        *(bar(size, end - size, 0) for size, end in zip(used, accumulate(used), strict=True)),
        *(bar(size, 0, LEVEL * n) for n, size in enumerate(spare, start=1)),
    )


def plot_empty_strip(height: int, title: str) -> Picture:
    """A strip of length 0: only its two ends, which are one line."""
    return _plot(title, lines([(0, 0), (0, height)], width=2))


def _plot(title: str, *items: Item) -> Picture:
    return plot_on_grid(title.replace("\n", " "), SQUARE, group(*items), title)


# Lines of code, which stand in for the sorter and the stepper


def plot_listing(description: str, code: str) -> Picture:
    return plot(description, _listing([(line, False) for line in code.splitlines()], 100, INK))


def plot_step(
    code: list[Row], stack: list[Row], board: Board | None, description: str, cut_off: bool
) -> Picture:
    """One step of a recording: the code around its lit line, the variables, and the board."""
    now = next((number for number, (_, lit) in enumerate(code) if lit), 0)
    start = max(0, min(now - MOST_CODE_ROWS // 2, len(code) - MOST_CODE_ROWS))
    right = [_listing(stack[:MOST_STACK_ROWS], 40, MUTED)]
    if board is not None:
        scene = BoardScene(board.puzzle).board(board.placed)
        width, height = size_of(scene)
        right.append(group(scene, scale=min(240 / width, 100 / height)))
    left = _listing(code[start : start + MOST_CODE_ROWS], 64, MUTED)
    title = paragraph(description, 115, LEFT, size=10, fill=BAD if cut_off else INK)
    return plot(description, column([title, row([left, column(right, 8, LEFT)], 24, TOP)], 8, LEFT))


def _listing(rows: list[Row], letters: int, ink: str) -> Item:
    items = []
    for line, lit in rows:
        words = text(cut(line, letters), size=10, align=LEFT, font="monospace")
        backing = rect(words["box"], fill="#C5EBEB", stroke="none")
        items.append(group(backing, words) if lit else words | {"fill": ink})
    return column(items, 3, LEFT)
