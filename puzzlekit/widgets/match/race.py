"""The mat, with a match or a solo game around it. It needs no widget."""

from collections.abc import Callable
from typing import Any

from puzzlekit.text.language import _
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.hints import Hint, Hints
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.ubongo.cards import card
from puzzlekit.ubongo.match import Match, Solo
from puzzlekit.widgets.match.commentary import about_match, about_solo
from puzzlekit.widgets.tiles.mat import MOVES, Mat, Message

FACE_DOWN = Puzzle("triangle", [[(0, 0)]], [[(0, 0)]])  # The page gets no card before its time.


class MatchMat(Mat):
    """The page's ticks only ask the game to read its clock: they are never counted."""

    _solution: Board | None

    def __init__(self, game: Match | Solo, leave: Callable[[], None]) -> None:
        self.game, self._leave = game, leave
        super().__init__(FACE_DOWN)

    def receive(self, message: Message) -> None:
        self.game.catch_up()
        if message.get("type") in MOVES and self.game.phase != "solving":
            message = {**message, "type": "late"}
        super().receive(message)

    def on_tick(self, message: Message) -> None:
        self._hand_in()

    def on_drop(self, message: Message) -> None:
        super().on_drop(message)
        self._hand_in()

    def on_late(self, message: Message) -> None:
        self.say(Hint(_("That move came after the end of the turn, and did not count.")), "late")

    def on_start(self, message: Message) -> None:
        if self.game.can_start:  # A double click starts one turn.
            self.game.start()
            self._show_card()

    def on_give_up(self, message: Message) -> None:
        self.game.give_up()
        self._show_card()

    def on_skip_the_wait(self, message: Message) -> None:
        if isinstance(self.game, Match):
            self.game.skip_the_wait()

    def on_leave(self, message: Message) -> None:
        self._leave()

    def on_show_solution(self, message: Message) -> None:
        """The solution is only shown. The board stays as the player left it."""
        if self._lost():
            self._solution = Hints(self.board).nearest.solution
            text = _("Here is a solution of card {name}.", name=self.board.puzzle.name)
            self.say(Hint(text), "solution")

    def on_hide_solution(self, message: Message) -> None:
        self._changed()

    def _changed(self) -> None:
        super()._changed()
        self._solution = None

    def _lost(self) -> bool:
        """Has a turn ended with its card unsolved?"""
        ended = self.game.card_name is not None and self.game.phase != "solving"
        return ended and not self.board.is_solved()

    def _hand_in(self) -> None:
        if self.board.is_solved():
            self.game.finish(self.board)

    def _show_card(self) -> None:
        if self.game.card_name not in (None, self.board.puzzle.name):
            self.board = card(str(self.game.card_name))

    def state(self) -> dict[str, Any]:
        game, state = self.game, super().state()
        about = about_match(game) if isinstance(game, Match) else about_solo(game)
        if self._solution:
            state["spots"] = self.spots(self._solution)
            about["actions"].insert(0, ["hide_solution", _("Show my tiles")])
        elif self._lost():
            about["actions"].insert(0, ["show_solution", _("Show the solution")])
        about |= {
            "phase": game.phase,
            "running": game.running,
            "revealed": game.card_name is not None,
            "solution": self._solution is not None,
        }
        return {**state, "game": about}
