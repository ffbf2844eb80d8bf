"""Which sheets there are, and which cards go on them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from puzzlekit.pictures.sheets.ding import ding_pages, rules_pages
from puzzlekit.pictures.sheets.dominoes import domino_pages
from puzzlekit.pictures.sheets.page import Page, to_pdf
from puzzlekit.pictures.sheets.ubongo import card_pages, key_pages, tile_pages, triangle_pages
from puzzlekit.pictures.sheets.worksheet import tree_pages
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.ubongo import card, generate, names

OF_CARDS = {"cards": card_pages, "key": key_pages}
FIXED: dict[str, Callable[[str], Iterator[Page]]] = {
    "tiles": tile_pages,
    "ding": ding_pages,
    "ding-low-ink": partial(ding_pages, style="low ink"),
    "rules": rules_pages,
    "paper": triangle_pages,
    "tree": tree_pages,
    "dominoes": domino_pages,
}
MOST_FRESH = 200


def stored_cards(words: Sequence[str]) -> list[Puzzle]:
    """The cards meant by names, ranges and sides. No words at all mean every card.

    >>> [each.name for each in stored_cards(["b7", "A1-A3,A31-32"])]
    ['B7', 'A1', 'A2', 'A3', 'A31', 'A32']
    """
    every, chosen = names(), []
    text = re.sub(r"\b([AB]) +(?=\d)", r"\1", " ".join(words).upper())
    for word in text.replace(",", " ").split():
        if word in ("A", "B"):
            chosen += names(word)
        elif span := re.fullmatch(r"([AB])(\d+)[-–]([AB]?)(\d+)", word):
            ends = span[1] + span[2], (span[3] or span[1]) + span[4]
            first, last = sorted(every.index(card(end).name) for end in ends)
            chosen += every[first : last + 1]
        else:
            chosen.append(word)
    return [card(name) for name in chosen or every]


def fresh_cards(
    sides: Sequence[str], count: int | None, seed: int | None, level: str | None
) -> list[Puzzle]:
    """`count` new cards of each side, from consecutive seeds."""
    count, seed = 8 if count is None else count, 1 if seed is None else seed
    if not 1 <= count <= MOST_FRESH:
        raise PuzzleError(f"Ask for 1 to {MOST_FRESH} fresh cards, not {count}.")
    return [generate(side, seed + n, level) for side in sides or "A" for n in range(count)]


def make_pdf(sheet: str, paper: str, cards: Sequence[Puzzle] = ()) -> bytes:
    pages = OF_CARDS[sheet](paper, cards) if sheet in OF_CARDS else FIXED[sheet](paper)
    return to_pdf(pages, f"puzzlekit {sheet}")
