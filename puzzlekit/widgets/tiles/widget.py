"""A mat in a notebook, and `pk.play`: solve a puzzle by hand, with hints."""

import asyncio
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import traitlets

from puzzlekit.text.language import _
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.hints import Hint
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Label
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.tiles.mat import Mat, PlayedCard, PracticeMat

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

FRAME = 0.04  # Seconds. A solver that runs on the board must not flood the page.


class MatWidget(Activity):
    """Passes the page's messages to a mat, and keeps the page up to date."""

    LABEL = _("Tiling puzzle")
    TRANSLATED = True
    scene = traitlets.Dict().tag(sync=True)
    state = traitlets.Dict().tag(sync=True)

    def __init__(self, mat: Mat) -> None:
        super().__init__()
        self.mat, mat.on_change = mat, self._publish_soon
        self._later: asyncio.TimerHandle | None = None
        self.publish()

    @property
    def board(self) -> Board:
        """The board on the page. Change it, or assign another one, and the page follows."""
        return self.mat.board

    @board.setter
    def board(self, new: Board | Puzzle | Mapping[Label, Any]) -> None:
        self.mat.board = new
        self.publish()

    def apply(self, message: Message) -> None:
        """Answer each message with one update, even if it failed."""
        with self.hold_sync():
            try:
                self.mat.receive(message)
            finally:
                self.publish()

    def publish(self) -> None:
        if self._later:
            self._later.cancel()
        self._later, self._shown_at = None, time.monotonic()
        with self.hold_sync():
            self.scene, self.state = self.mat.scene, self.mat.state()

    def _publish_soon(self) -> None:
        if time.monotonic() - self._shown_at >= FRAME:
            self.publish()
        elif not self._later:
            try:
                self._later = asyncio.get_running_loop().call_later(FRAME, self.publish)
            except RuntimeError:  # There is no event loop outside a notebook.
                self.publish()

    def shown_state(self) -> object:
        self.publish()
        return super().shown_state()

    def describe(self) -> str:
        return self.board.describe()

    def picture(self) -> "Picture":
        return self.board.plot()


class Play(MatWidget):
    """A puzzle to solve by hand."""

    _esm = script("tiles/play.js")
    _css = styles("tiles/tiles.css")
    mat: PracticeMat

    @property
    def start(self) -> Board:
        """The board from which `history` replays."""
        return self.mat.played.start

    @property
    def history(self) -> list[tuple[str, Move]]:
        """Every ("place", move) and ("take back", move), on the last card that was played."""
        return self.mat.played.history

    @property
    def earlier(self) -> list[PlayedCard]:
        """The `start` and `history` of each card that was left by Next card."""
        return self.mat.earlier

    def hint(self) -> Hint:
        """Show the next hint. After a move they start again with "can I finish?"."""
        hint = self.mat.hint()
        self.publish()
        return hint


def play(puzzle: Puzzle | Board) -> Play:
    """A widget to solve the puzzle in, or to carry on from a half-filled board."""
    return Play(PracticeMat(puzzle))
