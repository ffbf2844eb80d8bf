"""The mat: a board and a tray of tiles. `pk.play` adds hints to it, and `ubongo.play` a race."""

import asyncio
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import traitlets

from puzzlekit.tiling.board import Board, Move, fresh_board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.hints import Hint, named
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.validation import Label
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.tiles.scene import Scene
from puzzlekit.widgets.tiles.words import WORDS

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

MOVES = "drop", "undo", "reset"
FRAME = 0.04  # Seconds. A solver that runs on the board must not flood the page.
MISFITS = {  # The page marks the cells, so these give no coordinates.
    "outside": "Tile {label} sticks out of the area. Turn it or move it.",
    "bridge": "Tile {label} bridges two areas, but must lie within one. Turn it or move it.",
    "overlap": "Tile {label} overlaps {others}. Turn it or move it.",
}


class Mat(Activity):
    """The page reports each drop whole. The board judges it, and `state` tells the page."""

    WORDS = WORDS

    scene = traitlets.Dict().tag(sync=True)
    state = traitlets.Dict().tag(sync=True)

    def __init__(self, start: Puzzle | Board) -> None:
        board = fresh_board(start)
        scene = Scene(board.puzzle)  # Refuse a bad puzzle before the page hears of a widget.
        super().__init__()
        self._heard: str | None = None  # The id of the last drop, for the page that waits on it.
        self._busy = False
        self._shown_at = 0.0
        self._later: asyncio.TimerHandle | None = None
        self._lay_out(scene)
        self._adopt(board)

    @property
    def board(self) -> Board:
        """The board on the page. Change it, or assign another one, and the page follows."""
        return self._board

    @board.setter
    def board(self, new: Board | Puzzle | Mapping[Label, Any]) -> None:
        board = Board(self._board.puzzle, new) if isinstance(new, Mapping) else fresh_board(new)
        with self.hold_sync():
            if board.puzzle == self._board.puzzle:
                self._undo.append(self._board.placed)
            else:
                self._lay_out(Scene(board.puzzle))
            self._board.watchers.remove(self._watch)
            self._adopt(board)

    def _lay_out(self, scene: Scene) -> None:
        self._scene = scene
        self._undo: list[dict[Label, Shape]] = []
        self.scene = {**scene.data(), "number": self.scene.get("number", 0) + 1}

    def _adopt(self, board: Board) -> None:
        self._board, self.start = board, board.copy()
        self.history: list[tuple[str, Move]] = []
        board.watchers.append(self._watch)
        self._changed()
        self.publish()

    def _watch(self, event: str, move: Move) -> None:
        self.history.append((event, move))
        self._changed()
        if not self._busy:
            self._publish_soon()

    def _changed(self) -> None:
        self._note: dict[str, Any] | None = None

    def receive(self, message: Message) -> None:
        """Answer each message with one update, even if it failed."""
        with self.hold_sync():
            self._busy, self._heard = True, message.get("id", self._heard)
            if message.get("scene", self.scene["number"]) == self.scene["number"]:
                super().receive(message)
            elif message.get("type") in MOVES:
                self.say(
                    Hint("That move was not made: it was meant for the puzzle before."), "late"
                )
            self._busy = False
            self.publish()

    def on_drop(self, message: Message) -> None:
        """Move a tile to a spot, or to the tray if the spot is None."""
        label, before = self._scene.labels[message["tile"]], self._board.placed
        cells = self._scene.cells(label, message["spot"]) if message["spot"] else None
        if self._note and self._note["source"] != "hint":
            self._note = None
        if cells == before.get(label):
            return
        if label in before:
            self._board.take_back(label)
        if cells:
            self._try(label, cells)
        if self._board.placed != before:
            self._undo.append(before)

    def _try(self, label: Label, cells: Shape) -> None:
        try:
            self._board.place(label, cells)
        except PuzzleError as problem:
            if problem.misfit is None:
                raise
            others = [other for other, under in self._board.placed.items() if under & cells]
            why = MISFITS[problem.misfit].format(label=label, others=named(others))
            self.say(Hint(why, "bad", cells=cells - self._board.empty), source="drop")

    def on_undo(self, message: Message) -> None:
        """Go back to the board before the last move."""
        if self._undo:
            self._restore(self._undo.pop())

    def on_reset(self, message: Message) -> None:
        """Put every tile back into the tray. This too can be undone."""
        if self._board.placed:
            self._undo.append(self._board.placed)
        self._restore({})

    def _restore(self, wanted: dict[Label, Shape]) -> None:
        self._note = None
        for label, cells in reversed(self._board.placed.items()):
            if wanted.get(label) != cells:
                self._board.take_back(label)
        for label in wanted:
            if label in self._board.unused:
                self._board.place(label, wanted[label])

    def say(self, hint: Hint, source: str) -> None:
        """Show a sentence and its marks until the board changes."""
        scene, move, placed = self._scene, hint.move, self._board.placed
        to_blame = [placed[label] for label in hint.tiles] if hint.tone == "bad" else []
        self._note = {
            "source": source,
            "text": hint.text,
            "tone": hint.tone,
            "tiles": [scene.labels.index(label) for label in hint.tiles],
            "marked": scene.outline(hint.cells.union(*to_blame)),
            "move": move and {"tile": scene.labels.index(move.label), "spot": scene.spot(*move)},
        }

    def spots(self, board: Board) -> list[list[int] | None]:
        """Where each tile lies, or None for one in the tray."""
        scene, placed = self._scene, board.placed
        return [scene.spot(each, placed[each]) if each in placed else None for each in scene.labels]

    def snapshot(self) -> dict[str, Any]:
        """All that changes on the page."""
        return {
            "scene": self.scene["number"],
            "spots": self.spots(self._board),
            "solved": self._board.is_solved(),
            "undo": bool(self._undo),
            "note": self._note,
            "heard": self._heard,
        }

    def publish(self) -> None:
        """Bring the page up to date."""
        if self._later:
            self._later.cancel()
        self._later, self._shown_at = None, time.monotonic()
        self.state = self.snapshot()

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
        return self._board.describe()

    def picture(self) -> "Picture":
        return self._board.plot()
