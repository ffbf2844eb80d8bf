"""The stepper: one position drives the line, the stack, the board and the tree of calls."""

from typing import TYPE_CHECKING

from puzzlekit.stepping.captions import call_text
from puzzlekit.stepping.recording import Recording
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.explorer.timeline import Timeline
from puzzlekit.widgets.stepper.data import page_data

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


class Stepper(Timeline):
    """A recording of a call. After an error it opens at the line that raised it."""

    _esm = script("stepper/stepper.js")
    _css = styles("explorer/timeline.css", "stepper/stepper.css")

    WORDS = {
        "label": "Your code, step by step",
        "code": "Your code",
        "stack": "The calls under way, the innermost first",
        "counter": "Step {step} of {last}",
        "over": "Over",
        "over help": "Go to this call's next step, without entering the calls that it makes",
        "out": "Out",
        "out help": "Go to where this call ends",
        "at line": "at line {line}",
        "waits": "waits at line {line}",
        "more calls": "More calls that wait: {calls}",
        "outside": "Outside the function",
        "printed": "Printed",
        "expected": "The check expected:",
        "changed": "just changed",
        "as text": "Values as text",
        "no source": "The text of this function is lost, or was edited after Python read it.",
        "key over": "over",
        "key out": "out",
    }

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
        call = call_text(recording, recording.calls[0])
        where = f"Stepping through {call}, at step {self.step:,} of {self.last_step:,}."
        return " ".join([where, *recording.notes, *[recording.ending] * recording.cut_off])

    def picture(self) -> "Picture":
        from puzzlekit.pictures.stepping import plot_step

        return plot_step(self.recording, self.step, self.describe())
