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


class TimedMat(Mat):
    """A card that is face down at first, and can be worked on only while its turn lasts."""

    _solution: Board | None

    def __init__(self) -> None:
        super().__init__(FACE_DOWN)

    @property
    def solving(self) -> bool:
        """Is it this player's turn?"""
        raise NotImplementedError

    def hand_in(self) -> None:
        """The card has been solved."""
        raise NotImplementedError

    def about(self) -> dict[str, Any]:
        """What match.js shows around the mat."""
        raise NotImplementedError

    def receive(self, message: Message) -> None:
        if message.get("type") in MOVES and not self.solving:
            message = {**message, "type": "late"}
        super().receive(message)

    def on_drop(self, message: Message) -> None:
        super().on_drop(message)
        if self.board.is_solved():
            self.hand_in()

    def on_late(self, message: Message) -> None:
        self.say(Hint(_("That move came after the end of the turn, and did not count.")), "late")

    def on_show_solution(self, message: Message) -> None:
        """The solution is only shown. The board stays as the player left it."""
        if self.is_lost():
            self._solution = Hints(self.board).nearest.solution
            text = _("Here is a solution of card {name}.", name=self.board.puzzle.name)
            self.say(Hint(text), "solution")

    def on_hide_solution(self, message: Message) -> None:
        self._changed()

    def _changed(self) -> None:
        super()._changed()
        self._solution = None

    @property
    def revealed(self) -> bool:
        return self.board.puzzle != FACE_DOWN

    def is_lost(self) -> bool:
        """Has a turn ended with its card unsolved?"""
        return self.revealed and not self.solving and not self.board.is_solved()

    def state(self) -> dict[str, Any]:
        state, about = super().state(), self.about()
        if self._solution:
            state["spots"] = self.spots(self._solution)
            about["actions"].insert(0, ["hide_solution", _("Show my tiles")])
        elif self.is_lost():
            about["actions"].insert(0, ["show_solution", _("Show the solution")])
        about |= {"revealed": self.revealed, "solution": self._solution is not None}
        return {**state, "game": about}


class MatchMat(TimedMat):
    """A game at one screen. The page's ticks only ask it to read its clock."""

    def __init__(self, game: Match | Solo, leave: Callable[[], None]) -> None:
        self.game, self._leave = game, leave
        super().__init__()

    @property
    def solving(self) -> bool:
        return self.game.phase == "solving"

    def hand_in(self) -> None:
        self.game.finish(self.board)

    def about(self) -> dict[str, Any]:
        game = self.game
        about = about_match(game) if isinstance(game, Match) else about_solo(game)
        return about | {"phase": game.phase, "running": game.running}

    def receive(self, message: Message) -> None:
        self.game.catch_up()
        super().receive(message)
        if self.game.card_name and self.game.card_name != self.board.puzzle.name:
            self.board = card(self.game.card_name)

    def on_tick(self, message: Message) -> None:
        """Every message makes the game catch up."""

    def on_start(self, message: Message) -> None:
        if self.game.can_start:  # A double click starts one turn.
            self.game.start()

    def on_give_up(self, message: Message) -> None:
        self.game.give_up()

    def on_skip_the_wait(self, message: Message) -> None:
        if isinstance(self.game, Match):
            self.game.skip_the_wait()

    def on_leave(self, message: Message) -> None:
        self._leave()
