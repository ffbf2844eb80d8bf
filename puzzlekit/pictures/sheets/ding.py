"""The 81 DING! cards, to cut out."""

from collections.abc import Iterator

from puzzlekit.ding import DECK
from puzzlekit.pictures.ding.cards import draw_card
from puzzlekit.pictures.sheets.page import Page, in_slots, slots

INSET = 2.5  # Millimetres from the cutting line to the card's face.
FOOT = 5.5  # The same below the face, where the call goes.


def ding_pages(paper: str) -> Iterator[Page]:
    """Nine cards to a page."""
    for page, filled in in_slots(paper, "DING! cards", DECK, slots(3, 3)):
        upright = page.layer(1, y_up=True)
        for card, (left, top, right, bottom) in filled:
            page.cutting_box((left, top, right, bottom))
            size = right - left - 2 * INSET, bottom - top - INSET - FOOT
            draw_card(upright, card, left + INSET, FOOT - bottom, *size)
            call = f'ding.card("{card}")'
            page.write((left + right) / 2, bottom - 3, call, 6.5, ha="center", family="monospace")
        yield page
