"""The mat: a board and a tray of tiles. It needs no widget, and mat.js is its other half.

Send a page `scene` whenever its "number" changes, and `state()` after each message or change.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from puzzlekit.text.language import _
from puzzlekit.tiling.board import Board, Move, fresh_board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.hints import Hint, Hints, named
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Label, Shape
from puzzlekit.ubongo.cards import next_card
from puzzlekit.widgets.tiles.scene import MatScene

Message = dict[str, Any]
MOVES = "drop", "undo", "reset"
MISFITS = {  # The page marks the cells, so these give no coordinates.
    "outside": _("Tile {label} sticks out of the area. Turn it or move it."),
    "bridge": _("Tile {label} bridges two areas, but must lie within one. Turn it or move it."),
    "overlap": _("Tile {label} overlaps {others}. Turn it or move it."),
}


class Mat:
    """The page reports each drop whole. The board judges it, and `state` tells the page."""

    def __init__(self, start: Puzzle | Board) -> None:
        self.on_change: Callable[[], None] = lambda: None  # Called when a tile comes or goes.
        self.scene: dict[str, Any] = {}
        self._heard: str | None = None  # The id of the last drop, for the page that waits on it.
        board = fresh_board(start)
        self._lay_out(board.puzzle)
        self._adopt(board)

    @property
    def board(self) -> Board:
        return self._board

    @board.setter
    def board(self, new: Board | Puzzle | Mapping[Label, Any]) -> None:
        board = Board(self._board.puzzle, new) if isinstance(new, Mapping) else fresh_board(new)
        if board.puzzle == self._board.puzzle:
            self._undo.append(self._board.placed)
        else:
            self._lay_out(board.puzzle)
        self._board.watchers.remove(self._watch)
        self._adopt(board)

    def _lay_out(self, puzzle: Puzzle) -> None:
        self._scene = scene = MatScene(puzzle)
        self._undo: list[dict[Label, Shape]] = []
        self.scene = {**scene.data(), "number": self.scene.get("number", 0) + 1}

    def _adopt(self, board: Board) -> None:
        self._board, self.start = board, board.copy()
        self.history: list[tuple[str, Move]] = []
        board.watchers.append(self._watch)
        self._changed()

    def _watch(self, event: str, move: Move) -> None:
        self.history.append((event, move))
        self._changed()
        self.on_change()

    def _changed(self) -> None:
        self._note: dict[str, Any] | None = None

    def receive(self, message: Message) -> None:
        """Call the method that the message names, such as `on_undo`."""
        self._heard = message.get("id", self._heard)
        if message.get("scene", self.scene["number"]) == self.scene["number"]:
            getattr(self, f"on_{message['type']}")(message)
        elif message["type"] in MOVES:
            self.say(Hint(_("That move was not made: it was meant for the puzzle before.")), "late")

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
        marked = hint.cells.union(*(placed[label] for label in hint.tiles if hint.tone == "bad"))
        self._note = {
            "source": source,
            "text": hint.text,
            "tone": hint.tone,
            "tiles": [scene.labels.index(label) for label in hint.tiles],
            "marks": scene.marks(marked) if marked else None,
            "move": move and {"tile": scene.labels.index(move.label), "spot": scene.spot(*move)},
        }

    def spots(self, board: Board) -> list[list[int] | None]:
        """Where each tile lies, or None for one in the tray."""
        scene, placed = self._scene, board.placed
        return [scene.spot(each, placed[each]) if each in placed else None for each in scene.labels]

    def state(self) -> dict[str, Any]:
        """All that changes on the page."""
        return {
            "scene": self.scene["number"],
            "spots": self.spots(self._board),
            "solved": self._board.is_solved(),
            "undo": bool(self._undo),
            "note": self._note,
            "heard": self._heard,
        }


# The steps of a hint, each with the words on the button that asks for it.
STEPS = [
    (_("Hint: which tiles?"), Hints.share),
    (_("Hint: can I finish?"), Hints.verdict),
    (_("Hint: one move"), Hints.move),
]
SHARE, VERDICT, MOVE = range(3)


class PlayedCard(NamedTuple):
    """The moves that were made on a card. `pk.hand_tree` can draw them."""

    start: Board
    history: list[tuple[str, Move]]


class PracticeMat(Mat):
    """A mat with hints, which offers the next Ubongo card when one is solved."""

    _step: int
    _hints: Hints | None

    def __init__(self, start: Puzzle | Board) -> None:
        self.earlier: list[PlayedCard] = []  # The cards that were left by Next card.
        self._dealt: Board | None = None  # The board that Next card brought.
        super().__init__(start)

    @property
    def played(self) -> PlayedCard:
        """The moves on this card. Straight after Next card, those on the card before it."""
        untouched = self.board is self._dealt and not self.history
        return self.earlier[-1] if untouched else PlayedCard(self.start, self.history)

    def hint(self) -> Hint:
        self._hints = self._hints or Hints(self.board)
        hint = STEPS[self._step][1](self._hints)
        self._step = self._first_step() if self._step == MOVE else self._step + 1
        self.say(hint, source="hint")
        return hint

    def on_hint(self, message: Message) -> None:
        self.hint()

    def on_next_card(self, message: Message) -> None:
        if self.board.is_solved() and (following := next_card(self.board.puzzle)):
            self.earlier.append(self.played)
            self.board = following
            self._dealt = self.board

    def _first_step(self) -> int:
        return SHARE if len(self._scene.puzzle.areas) > 1 else VERDICT

    def _lay_out(self, puzzle: Puzzle) -> None:
        super()._lay_out(puzzle)
        self._step = self._first_step()
        self._hints = None

    def _changed(self) -> None:
        super()._changed()
        if self._hints:
            self._step, self._hints = VERDICT, None

    def state(self) -> dict[str, Any]:
        offer = ["hint", STEPS[self._step][0]]  # The button's message, and its text.
        if self.board.is_solved() and (following := next_card(self.board.puzzle)):
            offer = ["next_card", _("Next card: {name}", name=following.name)]
        return {**super().state(), "offer": offer}
