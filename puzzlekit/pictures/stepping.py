"""One step of a recording: the code with its line lit, the variables, and the board."""

import textwrap

from matplotlib.axes import Axes

from puzzlekit.pictures.palette import ACCENT, BAD, INK, MUTED
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.pictures.tiling.boards import board_bounds, draw_board, frame
from puzzlekit.text.words import cut
from puzzlekit.tiling.board import Board

MOST_ROWS, LEAST_ROWS = 18, 6
ROW = 0.22  # In inches.
CODE_LETTERS, STACK_LETTERS = 64, 40
CODE = {"family": "DejaVu Sans Mono", "size": 9.5, "va": "center", "clip_on": True}

Row = tuple[str, bool]  # A line of text, and whether it is lit.


def plot_step(
    code: list[Row], stack: list[Row], board: Board | None, description: str, cut_off: bool
) -> Picture:
    """What stands in for the stepper where no kernel runs."""
    now = next((row for row, (_, lit) in enumerate(code) if lit), 0)
    start = max(0, min(now - MOST_ROWS // 2, len(code) - MOST_ROWS))
    code = [(cut(text, CODE_LETTERS), lit) for text, lit in code[start : start + MOST_ROWS]]
    stack = [(cut(text, STACK_LETTERS), lit) for text, lit in stack[: MOST_ROWS - LEAST_ROWS]]
    rows = max(len(code), len(stack) + (0 if board is None else LEAST_ROWS), LEAST_ROWS)
    title = textwrap.fill(description, 115)
    height = ROW * (rows + title.count("\n") + 2)
    picture = Picture(description, (9, height))
    left, right = picture.subplots(1, 2, width_ratios=[CODE_LETTERS, STACK_LETTERS])
    picture.suptitle(plain(title), x=0.01, ha="left", size=10, color=BAD if cut_off else INK)
    _write(left, code, rows)
    _write(right, stack, rows)
    if board is not None:
        ax = right.inset_axes((0, 0, 1, 1 - (len(stack) + 0.5) / rows))
        draw_board(ax, board, font=9)
        frame(ax, board_bounds(board.puzzle))
    return picture


def _write(ax: Axes, rows: list[Row], room: int) -> None:
    ax.set(xlim=(0, 1), ylim=(room, 0))
    ax.set_axis_off()
    for number, (text, lit) in enumerate(rows):
        if lit:
            ax.axhspan(number, number + 1, color=ACCENT, alpha=0.35, lw=0)
        ax.text(0.01, number + 0.5, plain(text), CODE, color=INK if lit else MUTED)
