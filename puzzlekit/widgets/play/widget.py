"""`pk.play`: solve a puzzle by hand, with hints."""

from typing import Any

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.hints import Hint, Hints
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.ubongo.cards import next_card
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Message
from puzzlekit.widgets.tiles.mat import Mat
from puzzlekit.widgets.tiles.scene import Scene

# The steps of a hint, each with the words on the button that asks for it.
STEPS = [
    ("Hint: which tiles?", Hints.share),
    ("Hint: can I finish?", Hints.verdict),
    ("Hint: one move", Hints.move),
]
SHARE, VERDICT, MOVE = range(3)


class Play(Mat):
    """A puzzle to solve by hand.

    `board` is the board on the page. `history` lists every ("place", move) and
    ("take back", move) since the board was `start`.
    """

    _esm = script("play/play.js")
    _css = styles("tiles/tiles.css")
    _step: int
    _hints: Hints | None

    def hint(self) -> Hint:
        """Show the next hint. After a move they start again with "can I finish?"."""
        self._hints = self._hints or Hints(self.board)
        hint = STEPS[self._step][1](self._hints)
        self._step = self._first_step() if self._step == MOVE else self._step + 1
        self.say(hint, source="hint")
        self.publish()
        return hint

    def on_hint(self, message: Message) -> None:
        self.hint()

    def on_next_card(self, message: Message) -> None:
        self.board = next_card(self.board.puzzle) or self.board

    def _first_step(self) -> int:
        return SHARE if len(self._scene.puzzle.areas) > 1 else VERDICT

    def _lay_out(self, scene: Scene) -> None:
        super()._lay_out(scene)
        self._step = self._first_step()
        self._hints = None

    def _changed(self) -> None:
        super()._changed()
        if self._hints:
            self._step, self._hints = VERDICT, None

    def snapshot(self) -> dict[str, Any]:
        offer = ["hint", STEPS[self._step][0]]  # The button's message, and its text.
        if self.board.is_solved() and (following := next_card(self.board.puzzle)):
            offer = ["next_card", f"Next card: {following.name}"]
        return {**super().snapshot(), "offer": offer}


def play(puzzle: Puzzle | Board) -> Play:
    """A widget to solve the puzzle in, or to carry on from a half-filled board."""
    return Play(puzzle)
