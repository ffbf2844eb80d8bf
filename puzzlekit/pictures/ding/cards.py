"""DING! cards. Each names its colour and shows its symbol, so it reads in greyscale too."""

import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch
from matplotlib.text import Text

from puzzlekit.ding.deck.cards import Cards, cards
from puzzlekit.ding.events import READER, seat_names
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.pictures import palette
from puzzlekit.pictures.ding.colours import FILL, INK
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.text.words import counted

FONT = "DejaVu Sans"  # it comes with matplotlib, and has all nine symbols
WIDTH, HEIGHT, GAP = 1.15, 1.65, 0.1  # of a card on screen, in inches
PER_ROW = 8


class ScaledText(Text):
    """Text whose size is in the units of the y axis, so that it grows with what it is on."""

    def __init__(self, x: float, y: float, text: str, height: float, **style: Any) -> None:
        super().__init__(x, y, plain(text), fontfamily=FONT, in_layout=False, **style)
        self.height = height

    def draw(self, renderer: Any) -> None:
        (_, bottom), (_, top) = self.get_transform().transform([(0, 0), (0, self.height)])
        self.set_fontsize(abs(top - bottom) / renderer.points_to_pixels(1))
        super().draw(renderer)


def write(ax: Axes, x: float, y: float, text: str, height: float, **style: Any) -> None:
    style = {"ha": "left", "va": "center", "color": palette.INK, "zorder": 3, **style}
    ax.add_artist(ScaledText(x, y, text, height, **style))


def box(ax: Axes, x: float, y: float, width: float, height: float, **style: Any) -> None:
    corners = f"round,pad=0,rounding_size={0.08 * min(width, abs(height))}"
    style = {"edgecolor": palette.INK, "linewidth": 0.8, "clip_on": False, **style}
    ax.add_artist(FancyBboxPatch((x, y), width, height, corners, in_layout=False, **style))


def draw_card(ax: Axes, card: Card, x: float, y: float, width: float, height: float) -> None:
    """Draw a whole card, with its lower left corner at (x, y), on axes of equal scales."""
    unit, ink, top = min(width, height / 1.4), INK[card.colour], y + height
    edge, head = 0.05 * unit, 0.42 * unit
    box(ax, x, y, width, height, facecolor=FILL[card.colour])
    panel = height - head - edge
    box(ax, x + edge, y + edge, width - 2 * edge, panel, facecolor="white", linewidth=0.4)
    bold = {"color": ink, "weight": "bold"}
    write(ax, x + 2 * edge, top - 0.24 * unit, str(card.number), 0.34 * unit, **bold)
    right = x + width - 2 * edge
    write(ax, right, top - 0.14 * unit, card.symbol, 0.2 * unit, color=ink, ha="right")
    write(ax, right, top - 0.32 * unit, card.colour, 0.115 * unit, ha="right", **bold)
    words, size = fit(str(card.condition), width - 3 * edge, panel - 2 * edge, 0.11 * unit)
    write(ax, x + width / 2, y + edge + panel / 2, words, size, ha="center", linespacing=1.2)


def fit(text: str, width: float, height: float, size: float) -> tuple[str, float]:
    """Break text into lines, and shrink it until it fits. No font is measured, as fonts vary."""
    text = textwrap.shorten(text, 240, placeholder="…") if len(text) > 240 else text
    letter = 0.75 if sum(map(str.isupper, text)) > len(text) / 2 else 0.63
    while True:
        room = int(width / (letter * size))
        lines = textwrap.wrap(text, room)
        whole_words = all(len(word) <= room or len(word) > 20 for word in text.split())
        if whole_words and len(lines) * 1.25 * size <= height:
            return "\n".join(lines), size
        size *= 0.94


def draw_small_card(ax: Axes, card: Card, x: float, y: float, width: float, height: float) -> None:
    """Draw just a card's number and symbol."""
    box(ax, x, y, width, height, facecolor=FILL[card.colour])
    middle, style = x + width / 2, {"color": INK[card.colour], "ha": "center"}
    write(ax, middle, y + 0.68 * height, str(card.number), 0.5 * height, weight="bold", **style)
    write(ax, middle, y + 0.24 * height, card.symbol, 0.38 * height, **style)


def page(description: str, width: float, height: float) -> tuple[Picture, Axes]:
    """A blank picture measured in inches, with (0, 0) at its top left, so y runs negative."""
    picture = Picture(description, (width, height), layout="none")
    ax = picture.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(-height, 0))
    ax.set_axis_off()
    return picture, ax


def rows_height(count: int, per_row: int = PER_ROW) -> float:
    return -(-count // per_row) * (HEIGHT + GAP)


def draw_rows(
    ax: Axes, shown: Sequence[Card], top: float, marked: Sequence[Card] = (), per_row: int = PER_ROW
) -> None:
    for index, card in enumerate(shown):
        row, column = divmod(index, per_row)
        x, y = GAP + column * (WIDTH + GAP), top - row * (HEIGHT + GAP) - HEIGHT
        if card in marked:
            frame = x - 0.04, y - 0.04, WIDTH + 0.08, HEIGHT + 0.08
            box(ax, *frame, facecolor=palette.ACCENT, linewidth=2)
        draw_card(ax, card, x, y, WIDTH, HEIGHT)
        if card in marked:
            tick = {"boxstyle": "circle,pad=0.15", "facecolor": palette.ACCENT}
            write(ax, x + WIDTH / 2, y + 0.08, "✓", 0.17, ha="center", bbox=tick)


def in_words(shown: Sequence[Card]) -> str:
    return "; ".join(f"{card} ({card.condition})" for card in shown) or "no cards"


def plot_cards(shown: Cards, marked: Cards = (), title: str = "") -> Picture:
    """Some cards side by side, with a frame and a tick on any `marked` ones."""
    found, ticked = cards(shown), cards(marked)
    per_row, top = 9 if len(found) % 9 == 0 else PER_ROW, GAP + 0.3 * bool(title)
    words = in_words(found) if len(found) <= 12 else counted(len(found), "DING! card")
    description = f"{title}: " * bool(title) + words + f". Marked: {ticked}" * bool(ticked)
    width = max(GAP + min(len(found), per_row) * (WIDTH + GAP), 0.3 + 0.115 * len(title))
    picture, ax = page(description, width, top + rows_height(len(found), per_row))
    write(ax, GAP, -0.2, title, 0.16, weight="bold")
    draw_rows(ax, found, -top, ticked, per_row)
    return picture


def plot_view(view: View, marked: Cards = ()) -> Picture:
    """What one seat sees: the top of the pile, the others' card counts, the news, its hand."""
    pile, ticked, facts = view.discards[::-1][:3], cards(marked), table_facts(view)
    description = (
        f"Discards, top first: {', '.join(map(str, pile))}. {' '.join(facts)} "
        f"Your hand: {in_words(view.hand)}." + f" Marked: {ticked}" * bool(ticked)
    )
    lines = [line for fact in facts for line in textwrap.wrap(fact, 42)]
    left = GAP + len(pile) * (WIDTH + GAP) + 0.15
    middle = 0.35 + max(HEIGHT, 0.23 * len(lines)) + 0.45
    width = max(left + 3.7, GAP + min(len(view.hand), PER_ROW) * (WIDTH + GAP))
    picture, ax = page(description, width, middle + rows_height(len(view.hand)))
    for place, label in enumerate(["Top card", "below it", "below that"][: len(pile)]):
        weight = "normal" if place else "bold"
        write(ax, GAP + place * (WIDTH + GAP), -0.2, label, 0.16, weight=weight)
    draw_rows(ax, pile, -0.35, ticked)
    for row, line in enumerate(lines):
        write(ax, left, -0.47 - 0.23 * row, line, 0.15)
    write(ax, GAP, 0.2 - middle, f"YOUR hand (seat {view.seat})", 0.16, weight="bold")
    draw_rows(ax, view.hand, -middle, ticked)
    return picture


def table_facts(view: View) -> list[str]:
    names = [READER if seat == view.seat else name for seat, name in enumerate(seat_names(7))]
    return [
        "It is your turn." if view.turn == view.seat else f"It is seat {view.turn}'s turn.",
        f"From your left, the others hold {', '.join(map(str, view.others))}.",
        f"The discard pile has {counted(len(view.discards), 'card')}.",
        *(event.describe(names) for event in view.recent if event.kind != "deal"),
    ]
