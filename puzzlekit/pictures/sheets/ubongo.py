"""Ubongo Trigo on paper. Tiles, cards and triangle paper all have triangles of one size."""

import re
from collections.abc import Iterator, Sequence

from puzzlekit.pictures.palette import tile_colour, tile_colours
from puzzlekit.pictures.scene import MIDDLE, RIGHT, Item, discs, flow, placed, shape, size_of
from puzzlekit.pictures.sheets.page import (
    GREY,
    HEIGHT,
    SIDE,
    WHITE_NUMBERS,
    WIDTH,
    Page,
    in_slots,
    slots,
)
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.text.language import _
from puzzlekit.text.words import listing
from puzzlekit.tiling import grids
from puzzlekit.tiling.grids import TRIANGLE
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import tilings
from puzzlekit.tiling.shapes import Box, orientations
from puzzlekit.ubongo.cards import TILES, hint_for, opening_call
from puzzlekit.ubongo.generator import height

BESIDE = 4  # The least gap, in millimetres, between a shape and a cutting line.


def tile_pages(paper: str) -> Iterator[Page]:
    """Three sets of the seven tiles, each set for one player."""
    page = Page(paper, _("Ubongo Trigo tiles"))
    lying = {n: min(orientations(TRIANGLE, TILES[n]), key=height) for n in TILES}
    tiles = [shape(TRIANGLE, lying[n], tile_colour(n), n, size=0.3, **WHITE_NUMBERS) for n in lying]
    for slot in slots(1, 3):
        page.frame(slot)
        page.centre(flow(tiles, (WIDTH - 2 * BESIDE) / SIDE, gap=0.15), slot, SIDE)
    yield page


def card_pages(paper: str, cards: Sequence[Puzzle]) -> Iterator[Page]:
    """Two cards to a page."""
    for page, filled in in_slots(paper, _("Ubongo Trigo cards"), cards, slots(1, 2)):
        for card, slot in filled:
            draw_card(page, card, slot)
        yield page


def draw_card(page: Page, card: Puzzle, slot: Box) -> None:
    left, top, right, bottom = slot
    page.frame(slot)
    title = title_of(card)
    page.write(left + 6, top + 10, title, 20 if len(title) < 16 else 11, bold=True)
    colours = tile_colours(card)
    for place, label in enumerate(reversed(card.tiles)):
        x, y, colour = right - 11 - 12 * place, top + 10, colours[label]
        page.draw(discs([(x, y)], 5, colour, stroke="black", width=1))
        page.draw(discs([(x, y)], 2.9, "white"))
        page.write(x, y, str(label), 13, align=MIDDLE, bold=True)
    page.write(right - 7 - 12 * len(card.tiles), top + 10, _("Use tiles"), align=RIGHT)
    page.write(left + 6, bottom - 6, _("On screen:"), 8, fill=GREY)
    page.write(left + 23, bottom - 6, f"pk.play({opening_call(card)})", 9, font="monospace")
    for area in arrange(card, (left, top + 18, right, bottom - 10)):
        page.draw(area)


def arrange(card: Puzzle, room: Box) -> list[Item]:
    """The two areas side by side, or the right one lower if they are too wide."""
    left, top, right, bottom = room
    areas = BoardScene(card).empty["items"]
    wide, tall = ([size_of(area)[axis] * SIDE for area in areas] for axis in (0, 1))
    gap, spare = (right - left - sum(wide)) / 3, (bottom - top - sum(tall)) / 3
    ys = [(top + bottom) / 2] * 2
    if gap < BESIDE and spare > 0:
        gap, ys = 12, [top + spare + tall[0] / 2, bottom - spare - tall[1] / 2]
    xs = left + gap + wide[0] / 2, right - gap - wide[1] / 2
    return [placed(area, (x, y), scale=SIDE) for area, x, y in zip(areas, xs, ys, strict=True)]


def title_of(card: Puzzle) -> str:
    """A stored card's name. A fresh one is named by its call, which we shorten.

    >>> from puzzlekit.ubongo import generate
    >>> title_of(generate("A", seed=5))
    'A, seed 5'
    """
    return re.sub(r'generate\(|difficulty=|[")]', "", card.name).replace("=", " ")


def key_pages(paper: str, cards: Sequence[Puzzle]) -> Iterator[Page]:
    """A small solution of each card, with the rulebook's hint."""
    for page, filled in in_slots(paper, _("Answer key, not to scale"), cards, slots(2, 6, top=11)):
        page.mark_as_answers(_("Ubongo Trigo cards"))
        for card, (left, top, right, bottom) in filled:
            page.line((left + 2, top), (right - 2, top), width=0.4, stroke=GREY)
            page.write(left + 2, top + 4, title_of(card), 9, bold=True)
            hint = _("Hint: {tiles} go on the left", tiles=listing(hint_for(card)))
            page.write(left + 2, top + 8, hint, 7.5)
            solved = BoardScene(card, **WHITE_NUMBERS).board(next(tilings(card)).placed)
            page.centre(solved, (left, top + 9, right, bottom), 6.4)
        yield page


def triangle_pages(paper: str) -> Iterator[Page]:
    """Triangle paper, on which the cut-out tiles fit."""
    page = Page(paper, _("Triangle paper"))
    rows, columns = int(HEIGHT / SIDE / grids.HEIGHT), int(2 * WIDTH / SIDE) - 1
    cells = [(row, col) for row in range(rows) for col in range(columns)]
    grid = shape(TRIANGLE, cells, "none", stroke="none", lines="#888888")
    page.centre(grid, (0, 0, WIDTH, HEIGHT), SIDE)
    yield page
