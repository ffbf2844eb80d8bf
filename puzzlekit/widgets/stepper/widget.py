"""The stepper: one position drives the line, the stack, the board and the tree of calls."""

from itertools import islice
from typing import TYPE_CHECKING

from puzzlekit.tiling.board import Board
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.explorer.widget import Timeline
from puzzlekit.widgets.stepper.data import page_data
from puzzlekit.widgets.stepper.recording import NEAREST_CALLS, Recording

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


class Stepper(Timeline):
    """A recording of a call. After an error it opens at the line that raised it."""

    _esm = script("stepper/stepper.js")
    _css = styles("scene/cards.css", "explorer/timeline.css", "stepper/stepper.css")
    LABEL = "Your code, step by step"

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        super().__init__(data=page_data(recording))
        if recording.cut_off and recording.steps[-1].kind == "error":
            self.step = self.last_step

    @property
    def last_step(self) -> int:
        return len(self.recording.steps) - 1

    def describe(self) -> str:
        recording = self.recording
        call = recording.call_text(recording.calls[0])
        where = f"Stepping through {call}, at step {self.step:,} of {self.last_step:,}."
        return " ".join([where, *recording.notes, *[recording.ending] * recording.cut_off])

    def picture(self) -> "Picture":
        from puzzlekit.pictures.sketches import plot_step

        recording, step = self.recording, self.step
        call = recording.calls[recording.steps[step].call]
        source, line = recording.sources[call.source], call.at(step).line
        code = [(f"{n:3} {text}", n == line) for n, text in enumerate(source.lines, source.first)]
        stack: list[tuple[str, bool]] = []
        for number in islice(recording.stack(step), NEAREST_CALLS):
            stack.append((recording.call_text(recording.calls[number]), not stack))
            for name, value in recording.variables(step, number).items():
                stack.append((f"  {name} = {' '.join(value.text.split())}", False))
        board = None
        if (shown := recording.board(step)) is not None:
            snapshot = recording.snapshots[shown]
            board = Board(recording.puzzles[snapshot.puzzle], dict(snapshot.moves))
        return plot_step(code, stack, board, self.describe(), recording.cut_off)
