"""DING! on paper: the 81 cards to cut out, in full colour or with little ink, and the rules."""

import textwrap
from collections.abc import Callable, Iterator

from matplotlib.axes import Axes

from puzzlekit.ding import DECK, card
from puzzlekit.ding.vocabulary import Card
from puzzlekit.pictures.ding.cards import box, draw_card, fit, write
from puzzlekit.pictures.ding.colours import FILL, INK
from puzzlekit.pictures.sheets.page import GREY, WIDTH, Page, in_slots, slots

INSET = 2.5  # Millimetres from the cutting line to the card's face.
FOOT = 5.5  # The same below the face, where the call goes.

RULES = {
    "Set up": [
        "Deal 8 cards to each player, and keep yours hidden. The rest is the draw pile. Turn up "
        "its top card to start the discard pile. Whoever last had a holiday starts.",
    ],
    "On your turn": [
        "You must play a card with the number or the colour of the top discard. If you have none, "
        "draw one card, and your turn is over. Play goes to the left.",
        "When the draw pile runs out, shuffle all discards but the top two into a new one.",
    ],
    "At any moment: DING!": [
        'Each card has a condition. If it is true now, call "DING!" and play that card, on your '
        "turn or not. It need not match.* Explain why, and the table judges.",
        "If you were wrong, take the card back and draw one more.",
        "If it was true but no longer is, you are too late. You keep the card and draw none.*",
        "Nobody may interrupt an explanation. Of two callers, the quicker one wins.*",
        "After a call, play goes on from the player to the caller's left.",
        '"YOU" on a card is its holder, and "someone" is anyone else. You may tempt the others '
        "into doing what your card says. It counts until the next card is played or drawn, or "
        "the next call is judged.*",
    ],
    "Winning": ["Whoever lays down their last card wins."],
}
EXAMPLE = {
    "blue 7": "The top discard",
    "blue 2": "On your turn:\nthe same colour",
    "pink 7": "On your turn:\nthe same number",
    "white 3": 'Someone coughs:\ncall "DING!"',
}
CREDIT = (
    "* Our ruling, where the rulebook is silent. DING! is a game by Kasper Lapp.\n"
    "Three of this deck's conditions are from its rulebook, and the other 78 are our own."
)


def ding_pages(paper: str, draw: Callable[..., None] = draw_card) -> Iterator[Page]:
    """Nine cards to a page."""
    for page, filled in in_slots(paper, "DING! cards", DECK, slots(3, 3)):
        upright = page.layer(1, y_up=True)
        for each, (left, top, right, bottom) in filled:
            page.cutting_box((left, top, right, bottom))
            size = right - left - 2 * INSET, bottom - top - INSET - FOOT
            draw(upright, each, left + INSET, FOOT - bottom, *size)
            call = f'ding.card("{each}")'
            page.write((left + right) / 2, bottom - 3, call, 6.5, ha="center", family="monospace")
        yield page


def low_ink_pages(paper: str) -> Iterator[Page]:
    return ding_pages(paper, draw_low_ink_card)


def draw_low_ink_card(
    ax: Axes, each: Card, x: float, y: float, width: float, height: float
) -> None:
    """A white card with a patch of its colour, at the left, where a fanned hand shows it."""
    top, patch = y + height, 0.19 * width
    write(ax, x + 0.03 * width, top - 0.13 * width, str(each.number), 0.22 * width, weight="bold")
    left, middle = x + 0.22 * width, top - 0.12 * width
    box(ax, left, middle - patch / 2, patch, patch, facecolor=FILL[each.colour], linewidth=0.5)
    write(
        ax, left + patch / 2, middle, each.symbol, 0.7 * patch, color=INK[each.colour], ha="center"
    )
    write(ax, left + 1.25 * patch, middle, each.colour, 0.11 * width, weight="bold")
    room = height - 0.3 * width
    words, size = fit(str(each.condition), 0.9 * width, room, 0.095 * width)
    write(ax, x + width / 2, y + room / 2, words, size, ha="center", linespacing=1.2)


def rules_pages(paper: str) -> Iterator[Page]:
    """One page, for each table."""
    page = Page(paper, "The rules of DING!")
    page.write(0, 4, "How to play DING!", 20, weight="bold")
    page.write(WIDTH, 5, "2 to 7 players, 81 cards", ha="right", color=GREY)
    y, number = 11.0, 0
    for heading, rules in RULES.items():
        page.write(0, y + 5, heading, 13, weight="bold")
        y += 11.5
        for rule in rules:
            number += 1
            page.write(7, y, f"{number}.", 12, ha="right")
            for line in textwrap.wrap(rule, 80):
                page.write(9, y, line, 12)
                y += 5.7
            y += 1.3
        y -= 3
    for place, (name, caption) in enumerate(EXAMPLE.items()):
        left = 6 + 46 * place
        page.cutting_box((left, y + 6, left + 36, y + 52))
        draw_low_ink_card(page.layer(1, y_up=True), card(name), left + 1.5, -y - 50.5, 33, 43)
        page.write(left + 18, y + 54, caption, 9.5, ha="center", va="top")
    page.write(0, 232, CREDIT, 8.5, va="top", color=GREY)
    yield page
