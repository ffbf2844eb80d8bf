"""What the explorer and the stepper share: a recording that the page goes through by itself."""

from typing import Any

import traitlets

from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.widgets.base import Activity, Message


class Timeline(Activity):
    """The page gets all the steps, so it never waits for the kernel. It only says where it is."""

    WORDS = {
        "back": "‹ Back",
        "forward": "Step ›",
        "play": "Play",
        "pause": "Pause",
        "more": "More",
        "slider": "Step",
        "counter": "Step {step}",
        "speed": "Speed",
        "per second": "{steps} a second",
        "board": "The board at this step",
        "more tiles": "+{tiles}",
        "tile": "tile {label}",
        "start": "start",
        "tree": "The tree so far",
        "folded": "+{nodes} folded",
        "fold": "Fold",
        "unfold": "Unfold",
        "fold all": "Fold all",
        "unfold all": "Unfold all",
        "look ahead": "Look ahead",
        "zoom out": "Zoom out",
        "zoom in": "Zoom in",
        "fit": "Fit",
        "space": "Space",
        "key step": "step",
        "key play": "play",
    }

    data = traitlets.Dict().tag(sync=True)
    step = traitlets.CInt(0).tag(sync=True)

    @property
    def last_step(self) -> int:
        raise NotImplementedError

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        step = proposal["value"]
        if not 0 <= step <= self.last_step:
            raise PuzzleError(f"There is no step {brief(step)}: they are 0 to {self.last_step}.")
        return step

    def on_step(self, message: Message) -> None:
        self.step = message["step"]
