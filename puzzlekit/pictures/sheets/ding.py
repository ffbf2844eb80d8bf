"""DING! on paper: the 81 cards to cut out, in full colour or with little ink, and the rules."""

import textwrap
from collections.abc import Iterator

from puzzlekit import ding
from puzzlekit.pictures.scene import MIDDLE, RIGHT, card, sized
from puzzlekit.pictures.sheets.page import GREY, WIDTH, Page, in_slots, slots
from puzzlekit.text.language import _, translate

INSET = 2.5  # Millimetres from the cutting line to the card's face.
FOOT = 5.5  # The same below the face, where the call goes.

RULES = {  # One rule to a line.
    _("Set up"): _(
        "Deal 8 cards to each player, and keep yours hidden. The rest is the draw pile. Turn up "
        "its top card to start the discard pile. Whoever last had a holiday starts."
    ),
    _("On your turn"): _(
        "You must play a card with the number or the colour of the top discard. If you have none, "
        "draw one card, and your turn is over. Play goes to the left.\n"
        "When the draw pile runs out, shuffle all discards but the top two into a new one."
    ),
    _("At any moment: DING!"): _(
        'Each card has a condition. If it is true now, call "DING!" and play that card, on your '
        "turn or not. It need not match.* Explain why, and the table judges.\n"
        "If you were wrong, take the card back and draw one more.\n"
        "If it was true but no longer is, you are too late. You keep the card and draw none.*\n"
        "Nobody may interrupt an explanation. Of two callers, the quicker one wins.*\n"
        "After a call, play goes on from the player to the caller's left.\n"
        '"YOU" on a card is its holder, and "someone" is anyone else. You may tempt the others '
        "into doing what your card says. It counts until the next card is played or drawn, or "
        "the next call is judged.*"
    ),
    _("Winning"): _("Whoever lays down their last card wins."),
}
EXAMPLE = {
    "blue 7": _("The top discard"),
    "blue 2": _("On your turn:\nthe same colour"),
    "pink 7": _("On your turn:\nthe same number"),
    "white 3": _('Someone coughs:\ncall "DING!"'),
}
CREDIT = _(
    "* Our ruling, where the rulebook is silent. DING! is a game by Kasper Lapp.\n"
    "Three of this deck's conditions are from its rulebook, and the other 78 are our own."
)


def ding_pages(paper: str, style: str = "whole") -> Iterator[Page]:
    """Nine cards to a page."""
    for page, filled in in_slots(paper, _("DING! cards"), ding.DECK, slots(3, 3)):
        for each, (left, top, right, bottom) in filled:
            page.frame((left, top, right, bottom))
            size = right - left - 2 * INSET, bottom - top - INSET - FOOT
            page.draw(sized(card(each), *size, style), (left + INSET, top + INSET))
            call = f'ding.card("{each}")'
            page.write((left + right) / 2, bottom - 3, call, 6.5, MIDDLE, font="monospace")
        yield page


def rules_pages(paper: str) -> Iterator[Page]:
    """One page, for each table."""
    page = Page(paper, _("The rules of DING!"))
    page.write(0, 4, _("How to play DING!"), 20, bold=True)
    page.write(WIDTH, 5, _("2 to 7 players, 81 cards"), align=RIGHT, fill=GREY)
    y, number = 11.0, 0
    for heading, rules in RULES.items():
        page.write(0, y + 5, heading, 13, bold=True)
        y += 11.5
        for rule in translate(rules).splitlines():
            number += 1
            page.write(7, y, f"{number}.", 12, align=RIGHT)
            for line in textwrap.wrap(rule, 80):
                page.write(9, y, line, 12)
                y += 5.7
            y += 1.3
        y -= 3
    for place, (name, caption) in enumerate(EXAMPLE.items()):
        left = 6 + 46 * place
        page.frame((left, y + 6, left + 36, y + 52))
        page.draw(sized(card(ding.card(name)), 33, 43, "low ink"), (left + 1.5, y + 7.5))
        page.write(left + 18, y + 56, caption, 9.5, MIDDLE)
    page.write(0, 233.5, CREDIT, 8.5, fill=GREY)
    yield page
