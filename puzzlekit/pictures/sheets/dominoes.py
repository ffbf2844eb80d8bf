"""Lesson 6 on paper: boards that lack two corners, and dominoes to cut out."""

from collections.abc import Iterator

from puzzlekit.pictures.scene import MIDDLE, group, padded, rect, shape
from puzzlekit.pictures.sheets.page import GREY, HEIGHT, WIDTH, Page, slots
from puzzlekit.text.language import _
from puzzlekit.tiling.grids import SQUARE, Cell
from puzzlekit.tiling.shapes import Box, bounds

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
        heading(page, top, _("Can dominoes cover these boards?"))
        for name, left in [("A", 0), ("B", WIDTH / 2)]:
            page.write(left + 6, top + 20, name, 16, bold=True)
            draw_empty_board(page, name, (left, top + 16, left + WIDTH / 2, top + 78))
        draw_dominoes(page, len(BOARDS["A"]) // 2, top + 82)
    page.line((0, HEIGHT / 2 + 2), (WIDTH, HEIGHT / 2 + 2), width=0.4)
    yield page
    for name in "CD":
        page = Page(paper, _("Dominoes, board {name}", name=name))
        heading(page, 0, _("Can dominoes cover board {name}?", name=name))
        draw_empty_board(page, name, (0, 18, WIDTH, 142))
        draw_dominoes(page, len(BOARDS[name]) // 2, 148)
        yield page
    yield answer_page(paper)


def heading(page: Page, top: float, question: str) -> None:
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


def answer_page(paper: str) -> Page:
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
        dominoes = [in_order[start : start + 2] for start in range(0, len(cells), 2) if can]
        board = group(
            shape(SQUARE, shaded, SHADE, stroke="none"),
            shape(SQUARE, cells, "none", width=2),
            *(rect(padded(bounds(SQUARE, each), -0.15), 0.15, width=1.5) for each in dominoes),
        )
        page.centre(board, (left, top + 14, right, bottom - 6), 10 if len(cells) > 16 else 20)
        middle = (left + right) / 2
        verdict = _("{name}: yes, for example like this") if can else _("{name}: no")
        page.write(middle, top + 4, verdict.format(name=name), 13, bold=True, align=MIDDLE)
        counts = _("{shaded} shaded and {plain} plain", shaded=len(shaded), plain=len(plain))
        page.write(middle, top + 10, counts, align=MIDDLE)
    return page
