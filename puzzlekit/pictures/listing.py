"""Lines of code as a picture: what stands in for the sorter and the stepper."""

from puzzlekit.pictures.palette import BAD, INK, MUTED
from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.render import plot
from puzzlekit.pictures.scene import (
    LEFT,
    TOP,
    Item,
    column,
    group,
    paragraph,
    rect,
    row,
    size_of,
    text,
)
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.text.words import cut
from puzzlekit.tiling.board import Board

MOST_CODE_ROWS, MOST_STACK_ROWS = 18, 12

Row = tuple[str, bool]  # A line of text, and whether it is lit.


def plot_listing(description: str, code: str) -> Picture:
    return plot(description, _listing([(line, False) for line in code.splitlines()], 100, INK))


def plot_step(
    code: list[Row], stack: list[Row], board: Board | None, description: str, cut_off: bool
) -> Picture:
    """One step of a recording: the code around its lit line, the variables, and the board."""
    now = next((number for number, (_, lit) in enumerate(code) if lit), 0)
    start = max(0, min(now - MOST_CODE_ROWS // 2, len(code) - MOST_CODE_ROWS))
    right = [_listing(stack[:MOST_STACK_ROWS], 40, MUTED)]
    if board is not None:
        scene = BoardScene(board.puzzle).board(board.placed)
        width, height = size_of(scene)
        right.append(group(scene, scale=min(240 / width, 100 / height)))
    left = _listing(code[start : start + MOST_CODE_ROWS], 64, MUTED)
    title = paragraph(description, 115, LEFT, size=10, fill=BAD if cut_off else INK)
    return plot(description, column([title, row([left, column(right, 8, LEFT)], 24, TOP)], 8, LEFT))


def _listing(rows: list[Row], letters: int, ink: str) -> Item:
    items = []
    for line, lit in rows:
        words = text(cut(line, letters), size=10, align=LEFT, font="monospace")
        backing = rect(words["box"], fill="#C5EBEB", stroke="none")
        items.append(group(backing, words) if lit else words | {"fill": ink})
    return column(items, 3, LEFT)
