"""Ubongo Trigo on paper. Tiles, cards and triangle paper all have triangles of one size."""

import re
from collections.abc import Iterator, Sequence

from matplotlib.collections import PolyCollection
from matplotlib.patches import Circle

from puzzlekit.pictures.palette import tile_colour, tile_colours
from puzzlekit.pictures.sheets.page import GREY, HEIGHT, SIDE, WIDTH, Page, centred, in_slots, slots
from puzzlekit.pictures.tiling.boards import (
    board_bounds,
    draw_board,
    draw_shape,
    draw_tile,
    in_rows,
)
from puzzlekit.text.words import listing
from puzzlekit.tiling import grids
from puzzlekit.tiling.grids import TRIANGLE, Point
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import tilings
from puzzlekit.tiling.shapes import Box, bounds, orientations
from puzzlekit.ubongo.cards import TILES, hint_for, opening_call
from puzzlekit.ubongo.generator import height

BESIDE = 4  # The least gap, in millimetres, between a shape and a cutting line.


def tile_pages(paper: str) -> Iterator[Page]:
    """Three sets of the seven tiles, each set for one player."""
    page = Page(paper, "Ubongo Trigo tiles")
    lying = {n: min(orientations(TRIANGLE, TILES[n]), key=height) for n in TILES}
    boxes = {n: bounds(TRIANGLE, cells) for n, cells in lying.items()}
    for slot in slots(1, 3):
        moves, around = in_rows(boxes, (WIDTH - 2 * BESIDE) / SIDE, gap=(0.15, 0.25))
        x, y = centred(around, slot, SIDE)
        page.cutting_box(slot)
        for n, (dx, dy) in moves.items():
            draw_tile(page.layer(SIDE), TRIANGLE, lying[n], n, tile_colour(n), (x + dx, y + dy), 14)
    page.whiten_numbers()
    yield page


def card_pages(paper: str, cards: Sequence[Puzzle]) -> Iterator[Page]:
    """Two cards to a page."""
    for page, filled in in_slots(paper, "Ubongo Trigo cards", cards, slots(1, 2)):
        for card, slot in filled:
            draw_card(page, card, slot)
        yield page


def draw_card(page: Page, card: Puzzle, slot: Box) -> None:
    left, top, right, bottom = slot
    page.cutting_box(slot)
    title = title_of(card)
    page.write(left + 6, top + 10, title, 20 if len(title) < 16 else 11, weight="bold")
    colours = tile_colours(card)
    for place, label in enumerate(reversed(card.tiles)):
        x, y, colour = right - 11 - 12 * place, top + 10, colours[label]
        page.mm.add_patch(Circle((x, y), 5, fc=colour, ec="black", lw=1))
        page.mm.add_patch(Circle((x, y), 2.9, fc="white", ec="none"))
        page.write(x, y, str(label), 13, ha="center", weight="bold")
    page.write(right - 7 - 12 * len(card.tiles), top + 10, "Use tiles", ha="right")
    page.write(left + 6, bottom - 6, "On screen:", 8, color=GREY)
    page.write(left + 23, bottom - 6, f"pk.play({opening_call(card)})", 9, family="monospace")
    for area, at in zip(card.areas, arrange(card, room_in(slot)), strict=True):
        draw_shape(page.layer(SIDE), TRIANGLE, area, at=at, line=1.8)


def room_in(slot: Box) -> Box:
    """The part of a card that is for its areas."""
    left, top, right, bottom = slot
    return left, top + 18, right, bottom - 10


def arrange(card: Puzzle, room: Box) -> list[Point]:
    """How far to move the two areas: side by side, or the right one lower if they are too wide."""
    left, top, right, bottom = room
    boxes = [bounds(TRIANGLE, area) for area in card.areas]
    wide = [(box[2] - box[0]) * SIDE for box in boxes]
    tall = [(box[3] - box[1]) * SIDE for box in boxes]
    gap, spare = (right - left - sum(wide)) / 3, (bottom - top - sum(tall)) / 3
    ends = [(top, bottom), (top, bottom)]
    if gap < BESIDE and spare > 0:
        gap, ends = 12, [(top, top + tall[0] + 2 * spare), (bottom - tall[1] - 2 * spare, bottom)]
    starts = left + gap, right - gap - wide[1]
    return [
        centred(box, (x, upper, x + width, lower), SIDE)
        for box, x, width, (upper, lower) in zip(boxes, starts, wide, ends, strict=True)
    ]


def title_of(card: Puzzle) -> str:
    """A stored card's name. A fresh one is named by its call, which we shorten.

    >>> from puzzlekit.ubongo import generate
    >>> title_of(generate("A", seed=5))
    'A, seed 5'
    """
    return re.sub(r'generate\(|difficulty=|[")]', "", card.name).replace("=", " ")


def key_pages(paper: str, cards: Sequence[Puzzle]) -> Iterator[Page]:
    """A small solution of each card, with the rulebook's hint."""
    unit = 6.4
    for page, filled in in_slots(paper, "Answer key, not to scale", cards, slots(2, 6, top=11)):
        page.mark_as_answers("Ubongo Trigo cards")
        for card, (left, top, right, bottom) in filled:
            page.line((left + 2, top), (right - 2, top), width=0.4, colour=GREY)
            page.write(left + 2, top + 4, title_of(card), 9, weight="bold")
            page.write(left + 2, top + 8, f"Hint: {listing(hint_for(card))} go on the left", 7.5)
            at = centred(board_bounds(card), (left, top + 9, right, bottom), unit)
            draw_board(page.layer(unit), next(tilings(card)), at=at, font=8)
        page.whiten_numbers()
        yield page


def triangle_pages(paper: str) -> Iterator[Page]:
    """Triangle paper, on which the cut-out tiles fit."""
    page = Page(paper, "Triangle paper")
    rows, columns = int(HEIGHT / SIDE / grids.HEIGHT), int(2 * WIDTH / SIDE) - 1
    cells = [(row, col) for row in range(rows) for col in range(columns)]
    dx, dy = centred(bounds(TRIANGLE, cells), (0, 0, WIDTH, HEIGHT), SIDE)
    triangles = [[(x + dx, y + dy) for x, y in TRIANGLE.corners(cell)] for cell in cells]
    page.layer(SIDE).add_collection(PolyCollection(triangles, fc="none", ec="#888888", lw=0.5))
    yield page
