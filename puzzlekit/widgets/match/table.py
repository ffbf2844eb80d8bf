"""The table of tiles with a match or a solo game around it."""

from collections.abc import Callable
from typing import Any

from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.ubongo.cards import card
from puzzlekit.ubongo.match import Match
from puzzlekit.ubongo.solo import Solo
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Message
from puzzlekit.widgets.match.words import match_view, solo_view
from puzzlekit.widgets.tiles.table import TileTable

FACE_DOWN = Puzzle("triangle", [[(0, 0)]], [[(0, 0)]])  # The page gets no card before its time.
MOVES = "drop", "undo", "reset"


class GameTable(TileTable):
    """The page's ticks only ask the game to read its clock: they are never counted."""

    _esm = script("match/match.js")
    _css = styles("tiles/tiles.css", "match/match.css")

    def __init__(self, game: Match | Solo, leave: Callable[[], None]) -> None:
        self.game, self._leave = game, leave
        super().__init__(FACE_DOWN)

    def receive(self, message: Message) -> None:
        self.game.catch_up()
        if message.get("type") in MOVES and self.game.phase != "solving":
            message = {**message, "type": "tick"}  # Too late: the page puts the tile back.
        with self.hold_sync():
            earlier = self.error if message.get("type") == "tick" else ""
            super().receive(message)
            self.error = self.error or earlier  # The next tick must not wipe an error away.

    def on_tick(self, message: Message) -> None:
        self._hand_in()

    def on_drop(self, message: Message) -> None:
        super().on_drop(message)
        self._hand_in()

    def on_start(self, message: Message) -> None:
        if self.game.phase in ("ready", "scored"):  # A double click starts one turn.
            self.game.start()
            self._show_card()

    def on_give_up(self, message: Message) -> None:
        self.game.give_up()
        self._show_card()

    def on_skip_the_wait(self, message: Message) -> None:
        if isinstance(self.game, Match):
            self.game.skip_the_wait()

    def on_new_game(self, message: Message) -> None:
        self._leave()

    def _hand_in(self) -> None:
        if self.board.is_solved():
            self.game.finish(self.board)

    def _show_card(self) -> None:
        if self.game.card_name not in (None, self.board.puzzle.name):
            self.board = card(str(self.game.card_name))

    def snapshot(self) -> dict[str, Any]:
        game = self.game
        view = match_view(game) if isinstance(game, Match) else solo_view(game)
        view |= {"phase": game.phase, "revealed": game.card_name is not None}
        return {**super().snapshot(), "game": view}
