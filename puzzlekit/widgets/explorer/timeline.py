"""What the explorer and the stepper share: a recording that the page goes through by itself."""

from typing import Any

import traitlets

from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.widgets.base import Activity, Message


class Timeline(Activity):
    """The page gets all the steps, so it never waits for the kernel. It only says where it is."""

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
