"""All that `puzzlekit print` prints. Each sheet is a function that gives its pages."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from puzzlekit import ding, ubongo
from puzzlekit.pictures import scene
from puzzlekit.pictures.palette import colours_of, tile_colour
from puzzlekit.pictures.scene import MIDDLE, RIGHT, Item, discs, placed, shape, size_of, sized
from puzzlekit.pictures.sheets.page import GREY, HEIGHT, WIDTH, Page, in_slots, slots, to_pdf
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.text.language import _, translate
from puzzlekit.text.words import listing
from puzzlekit.tiling import grids
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import SQUARE, TRIANGLE, Cell
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import tilings
from puzzlekit.tiling.shapes import Box, bounds, orientations
from puzzlekit.tiling.trees.tree import SearchTree, search_tree
from puzzlekit.ubongo.cards import TILES, hint_for, names, opening_call

# Ubongo Trigo. Tiles, cards and triangle paper all have triangles of one size.


SIDE = 16  # A triangle's side, in millimetres.
WHITE_NUMBERS = {"ink": "black", "backing": "white"}  # In greyscale, some tiles are too dark.
BESIDE = 4  # The least gap between a shape and a cutting line.


def tile_pages(paper: str) -> Iterator[Page]:
    """Three sets of the seven tiles, each set for one player."""
    page = Page(paper, _("Ubongo Trigo tiles"))
    lying = {n: min(orientations(TRIANGLE, TILES[n]), key=lambda it: max(it)[0]) for n in TILES}
    tiles = [shape(TRIANGLE, lying[n], tile_colour(n), n, size=0.3, **WHITE_NUMBERS) for n in lying]
    for slot in slots(1, 3):
        page.frame(slot)
        page.centre(scene.flow(tiles, (WIDTH - 2 * BESIDE) / SIDE, gap=0.15), slot, SIDE)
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
    colours = colours_of(card.tiles)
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

    >>> title_of(ubongo.generate("A", seed=5))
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


# A search tree to draw by hand, and the same sheet filled in by the real search


ACROSS = 4  # Small boards in each row of the tree.
ROOT = (0, 52, WIDTH, 104)
ROWS_TOP = 106
TITLE = _("Draw a search tree")
STEPS = _("""\
1. Find the first empty triangle: the leftmost one in the top row that has any.
2. Find every way to cover it with an unused tile. You may turn and flip the tiles.
3. Draw each way on its own board in the next row, and join it to the board it came from.
4. Do the same for each new board. If no tile fits, write "dead end" under it.
You will not need every board. How many dead ends and solutions does your tree have?""")


def left_half(name: str) -> Puzzle:
    """The left area of a card, with the tiles that belong in it."""
    whole = ubongo.card(name)
    tiles = {label: whole.tiles[label] for label in hint_for(whole)}
    return Puzzle("triangle", whole.areas[:1], tiles, name=name)


def worksheet_tree() -> SearchTree:
    """Of the left halves of the B cards, the biggest whole tree that fits on the sheet."""
    trees = [search_tree(left_half(name), "first_empty_cell", whole=True) for name in names("B")]
    widths = [max(Counter(node.depth for node in tree.nodes).values()) for tree in trees]
    return max(
        (tree for tree, width in zip(trees, widths, strict=True) if width <= ACROSS), key=len
    )


def blank_sheet(paper: str, title: str, drawn: BoardScene) -> Page:
    page = Page(paper, title)
    for number, step in enumerate(translate(STEPS).splitlines()):
        page.write(0, 15 + 6.3 * number, step, 10.5)
    page.centre(drawn.empty, ROOT, SIDE)
    page.write(0, 55, _("The tiles"), 9, fill=GREY)
    for row, label in enumerate(drawn.puzzle.tiles):
        page.centre(drawn.tile(label), (0, 59 + 15 * row, 24, 74 + 15 * row), 7)
    note = _("The left area of {name}.\nCut-out tiles fit on it.", name=drawn.puzzle.name)
    page.write(WIDTH, 55, note, 9, RIGHT, fill=GREY)
    return page


def tree_pages(paper: str) -> Iterator[Page]:
    """The worksheet, then its answer."""
    tree = worksheet_tree()
    drawn, rows = BoardScene(tree.puzzle, **WHITE_NUMBERS), len(tree.puzzle.tiles)
    width, height = size_of(drawn.empty)
    side, boxes = min(40 / width, 23 / height), slots(ACROSS, rows, top=ROWS_TOP)
    page = blank_sheet(paper, _("Worksheet"), drawn)
    page.write(0, 4, TITLE, 18, bold=True)
    page.write(WIDTH, 5, _("Name: {line}", line="_" * 32), align=RIGHT)
    for left, _top, right, bottom in boxes:
        page.centre(drawn.empty, (left, bottom - 34, right, bottom), side)
    yield page

    page = blank_sheet(paper, _("The worksheet's answer"), drawn)
    page.mark_as_answers(TITLE)
    places = scene.lay_out([node.parent for node in tree.nodes], compact=True)
    columns = max(ACROSS, max(x for x, y in places) + 1)
    side *= ACROSS / columns
    feet = [(WIDTH / 2, (ROOT[1] + ROOT[3] + height * SIDE) / 2 + 1)]  # Just below each board.
    for number, node in list(enumerate(tree.nodes))[1:]:
        x = (places[number][0] + 0.5) * WIDTH / columns
        y, reach = boxes[ACROSS * (node.depth - 1)][3] - 17, height * side / 2 + 1
        page.centre(drawn.board(tree.board(number).placed), (x, y, x, y), side)
        page.line(feet[node.parent], (x, y - reach), width=1.2)
        feet.append((x, y + reach))
    for node, (x, y) in zip(tree.nodes, feet, strict=True):
        if not node.children:
            outcome = _("solution") if node.solved else _("dead end")
            page.write(x, y + 2, outcome, 9, MIDDLE, bold=True, backing="white")
    yield page


# DING!: the 81 cards to cut out, in full colour or with little ink, and the rules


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
            page.draw(sized(scene.card(each), *size, style), (left + INSET, top + INSET))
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
            y += page.write(9, y, rule, 12, letters=80) + 1.2
        y -= 3
    for place, (name, caption) in enumerate(EXAMPLE.items()):
        left = 6 + 46 * place
        page.frame((left, y + 6, left + 36, y + 52))
        page.draw(sized(scene.card(ding.card(name)), 33, 43, "low ink"), (left + 1.5, y + 7.5))
        page.write(left + 18, y + 56, caption, 9.5, MIDDLE)
    page.write(0, 233.5, CREDIT, 8.5, fill=GREY)
    yield page


# Lesson 6: boards that lack two corners, and dominoes to cut out


SQUARE_SIDE = 15
SHADE = "#D9D9D9"
TASK = _("Cut out the dominoes. Cover every square, with no overlap, or say why nobody can.")


def without_corners(size: int, opposite: bool) -> frozenset[Cell]:
    cells = frozenset((row, col) for row in range(size) for col in range(size))
    return cells - {(0, 0), (size - 1 if opposite else 0, size - 1)}


BOARDS = {
    "A": without_corners(4, opposite=True),
    "B": without_corners(4, opposite=False),
    "C": without_corners(8, opposite=True),
    "D": without_corners(8, opposite=False),
}


def domino_pages(paper: str) -> Iterator[Page]:
    """The small boards twice on a page, each chessboard on its own, and the answers."""
    page = Page(paper, _("Dominoes, boards A and B"))
    for top in (0, HEIGHT / 2 + 6):
        domino_task(page, top, _("Can dominoes cover these boards?"))
        for name, left in [("A", 0), ("B", WIDTH / 2)]:
            page.write(left + 6, top + 20, name, 16, bold=True)
            draw_empty_board(page, name, (left, top + 16, left + WIDTH / 2, top + 78))
        draw_dominoes(page, len(BOARDS["A"]) // 2, top + 82)
    page.line((0, HEIGHT / 2 + 2), (WIDTH, HEIGHT / 2 + 2), width=0.4)
    yield page
    for name in "CD":
        page = Page(paper, _("Dominoes, board {name}", name=name))
        domino_task(page, 0, _("Can dominoes cover board {name}?", name=name))
        draw_empty_board(page, name, (0, 18, WIDTH, 142))
        draw_dominoes(page, len(BOARDS[name]) // 2, 148)
        yield page
    yield domino_answers(paper)


def domino_task(page: Page, top: float, question: str) -> None:
    page.write(0, top + 4, question, 16, bold=True)
    page.write(0, top + 11, TASK, 10.5)


def draw_empty_board(page: Page, name: str, room: Box) -> None:
    """Its squares have no colours: to think of them is the point of the lesson."""
    board = shape(SQUARE, BOARDS[name], "white", width=2, lines=GREY)  # A copier loses pale lines.
    page.centre(board, room, SQUARE_SIDE)


def draw_dominoes(page: Page, count: int, top: float) -> None:
    """They stand side by side, so that one cut serves two."""
    across = min(count, WIDTH // SQUARE_SIDE)
    left = (WIDTH - across * SQUARE_SIDE) / 2
    for number in range(count):
        row, col = divmod(number, across)
        x, y = left + col * SQUARE_SIDE, top + 2 * row * SQUARE_SIDE
        page.frame((x, y, x + SQUARE_SIDE, y + 2 * SQUARE_SIDE), width=1.2)
        page.line((x + 4, y + SQUARE_SIDE), (x + SQUARE_SIDE - 4, y + SQUARE_SIDE), width=0.4)


def domino_answers(paper: str) -> Page:
    page = Page(paper, _("Dominoes, the answers, not to scale"))
    page.mark_as_answers(_("Can dominoes cover the board?"))
    reason = _("Wherever a domino lies, it covers one shaded square and one plain one.")
    page.write(0, 16, reason, 10.5)
    for (name, cells), (left, top, right, bottom) in zip(
        BOARDS.items(), slots(2, 2, 24), strict=True
    ):
        shaded = {cell for cell in cells if sum(cell) % 2 == 0}
        plain, in_order = cells - shaded, sorted(cells)
        can = len(shaded) == len(plain)
        # Dominoes that lie flat will do, because each row of these boards has an even length.
        pairs = [bounds(SQUARE, in_order[n : n + 2]) for n in range(0, len(cells), 2) if can]
        board = scene.group(
            shape(SQUARE, shaded, SHADE, stroke="none"),
            shape(SQUARE, cells, "none", width=2),
            *(scene.rect(scene.padded(box, -0.15), 0.15, width=1.5) for box in pairs),
        )
        page.centre(board, (left, top + 14, right, bottom - 6), 10 if len(cells) > 16 else 20)
        middle = (left + right) / 2
        verdict = _("{name}: yes, for example like this") if can else _("{name}: no")
        page.write(middle, top + 4, verdict.format(name=name), 13, bold=True, align=MIDDLE)
        counts = _("{shaded} shaded and {plain} plain", shaded=len(shaded), plain=len(plain))
        page.write(middle, top + 10, counts, align=MIDDLE)
    return page


# Which sheets there are, and which cards go on them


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
            first, last = sorted(every.index(ubongo.card(end).name) for end in ends)
            chosen += every[first : last + 1]
        else:
            chosen.append(word)
    return [ubongo.card(name) for name in chosen or every]


def fresh_cards(
    sides: Sequence[str], count: int | None, seed: int | None, level: str | None
) -> list[Puzzle]:
    """`count` new cards of each side, from consecutive seeds."""
    count, seed = 8 if count is None else count, 1 if seed is None else seed
    if not 1 <= count <= MOST_FRESH:
        raise PuzzleError(f"Ask for 1 to {MOST_FRESH} fresh cards, not {count}.")
    return [ubongo.generate(side, seed + n, level) for side in sides or "A" for n in range(count)]


def make_pdf(sheet: str, paper: str, cards: Sequence[Puzzle] = ()) -> bytes:
    pages = OF_CARDS[sheet](paper, cards) if sheet in OF_CARDS else FIXED[sheet](paper)
    return to_pdf(pages, f"puzzlekit {sheet}")
