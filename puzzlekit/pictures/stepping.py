"""One step of a recording: the code with its line lit, the variables, and the board."""

import textwrap

from matplotlib.axes import Axes

from puzzlekit.pictures.palette import ACCENT, BAD, INK, MUTED
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.pictures.tiling.boards import board_bounds, draw_board, frame
from puzzlekit.stepping.captions import call_text
from puzzlekit.stepping.recording import Recording
from puzzlekit.stepping.snapshots import cut
from puzzlekit.tiling.board import Board

MOST_ROWS, LEAST_ROWS = 18, 6
ROW = 0.22  # In inches.
CODE_LETTERS, STACK_LETTERS = 64, 40
CODE = {"family": "DejaVu Sans Mono", "size": 9.5, "va": "center", "clip_on": True}

Row = tuple[str, bool]  # A line of text, and whether it is lit.


def plot_step(recording: Recording, step: int, description: str) -> Picture:
    """What stands in for the stepper where no kernel runs."""
    code, stack = _code_rows(recording, step), _stack_rows(recording, step)
    shown = recording.board(step)
    rows = max(len(code), len(stack) + (0 if shown is None else LEAST_ROWS), LEAST_ROWS)
    title = textwrap.fill(description, 115)
    height = ROW * (rows + title.count("\n") + 2)
    picture = Picture(description, (9, height))
    left, right = picture.subplots(1, 2, width_ratios=[CODE_LETTERS, STACK_LETTERS])
    picture.suptitle(
        plain(title), x=0.01, ha="left", size=10, color=BAD if recording.cut_off else INK
    )
    _write(left, code, rows)
    _write(right, stack, rows)
    if shown is not None:
        snapshot = recording.album[shown]
        board = Board(recording.album.puzzles[snapshot.puzzle], dict(snapshot.moves))
        ax = right.inset_axes((0, 0, 1, 1 - (len(stack) + 0.5) / rows))
        draw_board(ax, board, font=9)
        frame(ax, board_bounds(board.puzzle))
    return picture


def _code_rows(recording: Recording, step: int) -> list[Row]:
    call = recording.calls[recording.steps[step].call]
    source, line = recording.sources[call.source], call.at(step).line
    rows = [
        (cut(f"{number:3} {text}", CODE_LETTERS), number == line)
        for number, text in enumerate(source.lines, start=source.first)
    ]
    start = max(0, min(line - source.first - MOST_ROWS // 2, len(rows) - MOST_ROWS))
    return rows[start : start + MOST_ROWS]


def _stack_rows(recording: Recording, step: int) -> list[Row]:
    rows: list[Row] = []
    for call in recording.stack(step):
        rows.append((call_text(recording, recording.calls[call]), not rows))
        values = recording.variables(step, call).items()
        rows += [(f"  {name} = {' '.join(value.text.split())}", False) for name, value in values]
        if len(rows) >= MOST_ROWS - LEAST_ROWS:
            break
    return [(cut(text, STACK_LETTERS), lit) for text, lit in rows[:MOST_ROWS]]


def _write(ax: Axes, rows: list[Row], room: int) -> None:
    ax.set(xlim=(0, 1), ylim=(room, 0))
    ax.set_axis_off()
    for number, (text, lit) in enumerate(rows):
        if lit:
            ax.axhspan(number, number + 1, color=ACCENT, alpha=0.35, lw=0)
        ax.text(0.01, number + 0.5, plain(text), CODE, color=INK if lit else MUTED)
