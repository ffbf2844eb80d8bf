"""A search tree to draw by hand, and the same sheet filled in by the real search."""

from collections import Counter
from collections.abc import Iterator

from puzzlekit.pictures.palette import tile_colour
from puzzlekit.pictures.sheets.page import GREY, SIDE, WIDTH, Page, centred, slots
from puzzlekit.pictures.tiling.boards import board_bounds, draw_board, draw_tile
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import TRIANGLE, Point
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import search
from puzzlekit.tiling.shapes import Box, bounds
from puzzlekit.tiling.strategy import first_empty_cell
from puzzlekit.ubongo.cards import card, hint_for, names

ACROSS = 4  # Small boards in each row of the tree.
ROOT = (0, 52, WIDTH, 104)
ROWS_TOP = 106
TITLE = "Draw a search tree"
STEPS = """\
1. Find the first empty triangle: the leftmost one in the top row that has any.
2. Find every way to cover it with an unused tile. You may turn and flip the tiles.
3. Draw each way on its own board in the next row, and join it to the board it came from.
4. Do the same for each new board. If no tile fits, write "dead end" under it.
You will not need every board. How many dead ends and solutions does your tree have?"""


def left_half(name: str) -> Puzzle:
    """The left area of a card, with the tiles that belong in it."""
    whole = card(name)
    tiles = {label: whole.tiles[label] for label in hint_for(whole)}
    return Puzzle("triangle", whole.areas[:1], tiles, name=name)


def row_lengths(puzzle: Puzzle) -> Counter[int]:
    """How many boards of the whole tree have one tile, two tiles, and so on."""
    steps = search(puzzle, first_empty_cell)
    return Counter(len(step.board.placed) for step in steps if step.event == "try")


def worksheet_puzzle() -> Puzzle:
    """The left half of a B card whose tree is the biggest that fits on the sheet."""
    trees = {puzzle: row_lengths(puzzle) for puzzle in map(left_half, names("B"))}
    fitting = [puzzle for puzzle in trees if max(trees[puzzle].values()) <= ACROSS]
    return max(fitting, key=lambda puzzle: trees[puzzle].total())


def blank_sheet(paper: str, title: str, puzzle: Puzzle) -> Page:
    page = Page(paper, title)
    page.write(0, 13, STEPS, 10.5, va="top", linespacing=1.7)
    draw_board(page.layer(SIDE), Board(puzzle), at=centred(board_bounds(puzzle), ROOT, SIDE))
    page.write(0, 55, "The tiles", 9, color=GREY)
    for row, (label, cells) in enumerate(puzzle.tiles.items()):
        at = centred(bounds(TRIANGLE, cells), (0, 59 + 15 * row, 24, 74 + 15 * row), 7)
        draw_tile(page.layer(7), TRIANGLE, cells, label, tile_colour(int(label)), at, 8)
    page.write(WIDTH, 55, f"The left area of {puzzle.name}.", 9, color=GREY, ha="right")
    page.write(WIDTH, 60, "Cut-out tiles fit on it.", 9, color=GREY, ha="right")
    return page


def rows_of(puzzle: Puzzle) -> list[list[Box]]:
    boxes = slots(ACROSS, len(puzzle.tiles), top=ROWS_TOP)
    return [boxes[start : start + ACROSS] for start in range(0, len(boxes), ACROSS)]


def draw_small(page: Page, board: Board, box: Box) -> tuple[Point, Point]:
    """Draw a board in the lower part of its box. Gives the points just above and below it."""
    _, _, width, height = shape = board_bounds(board.puzzle)
    unit = min(40 / (width - shape[0]), 23 / height)
    x, y = (box[0] + box[2]) / 2, box[3] - 17
    draw_board(page.layer(unit), board, at=centred(shape, (x, y, x, y), unit), font=8)
    return (x, y - height * unit / 2 - 1), (x, y + height * unit / 2 + 1)


def draw_answer(page: Page, puzzle: Puzzle) -> None:
    free = rows_of(puzzle)
    path = [(WIDTH / 2, (ROOT[1] + ROOT[3] + board_bounds(puzzle)[3] * SIDE) / 2 + 1)]
    for step in search(puzzle, first_empty_cell):
        if step.event == "try":
            above, below = draw_small(page, step.board, free[len(path) - 1].pop(0))
            page.line(path[-1], above, width=1.2)
            path.append(below)
        elif step.event == "back":
            path.pop()
        else:
            page.write(path[-1][0], path[-1][1] + 2, step.event, 9, ha="center", weight="bold")


def tree_pages(paper: str) -> Iterator[Page]:
    """The worksheet, then its answer."""
    puzzle = worksheet_puzzle()
    page = blank_sheet(paper, "Worksheet", puzzle)
    page.write(0, 4, TITLE, 18, weight="bold")
    page.write(WIDTH, 5, "Name: " + "_" * 32, ha="right")
    for row in rows_of(puzzle):
        for box in row:
            draw_small(page, Board(puzzle), box)
    page.whiten_numbers()
    yield page
    page = blank_sheet(paper, "The worksheet's answer", puzzle)
    page.mark_as_answers(TITLE)
    draw_answer(page, puzzle)
    page.whiten_numbers()
    yield page
