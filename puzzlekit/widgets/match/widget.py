"""`ubongo.play`: the set-up panel, and then a match or the solo game."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from puzzlekit.text.words import listing
from puzzlekit.tiling.board import Board
from puzzlekit.ubongo.cards import card
from puzzlekit.ubongo.match import Clock, Match, Solo, Stopwatch
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import ActivityBox, Message
from puzzlekit.widgets.match.race import MatchMat
from puzzlekit.widgets.match.setup import Choices, SetupPanel, as_choices
from puzzlekit.widgets.tiles.widget import MatWidget

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


class Race(MatWidget):
    """A game that is under way."""

    _esm = script("match/widget.js")
    _css = styles("tiles/tiles.css", "match/match.css")
    LABEL = "Ubongo Trigo"
    mat: MatchMat

    def receive(self, message: Message) -> None:
        with self.hold_sync():
            earlier = self.error if message.get("type") == "tick" else ""
            super().receive(message)
            self.error = self.error or earlier  # The next tick must not wipe an error away.


class Ubongo(ActivityBox):
    """Shows the set-up panel or the race. `game` is the latest match or solo game."""

    def __init__(self, choices: Choices, clock: Clock, at_once: bool) -> None:
        Stopwatch(clock)  # Refuse a bad clock now, not when Start is pressed.
        super().__init__()
        self.clock = clock
        self.race: Race | None = None
        self.panel = SetupPanel(choices, self.begin, self.go_back)
        self.set_up()
        if at_once:
            self.begin(choices)

    @property
    def game(self) -> Match | Solo | None:
        """The latest game, once there is one."""
        return self.race.mat.game if self.race else None

    def set_up(self) -> None:
        """Show the panel. A game that is left waits behind it, until another one begins."""
        self.panel.offer_way_back(self.game is not None)
        self.children = (self.panel,)

    def go_back(self) -> None:
        """Show the game that was left. Its clock did not stop."""
        if self.race:
            self.race.receive({"type": "tick"})
            self.children = (self.race,)

    def begin(self, choices: Choices) -> None:
        """Show a new game, with the first card still face down."""
        old, self.race = self.race, Race(MatchMat(choices.game(self.clock), self.set_up))
        self.children = (self.race,)
        if old:
            old.close()

    def describe(self) -> str:
        side, seats, _, variant, _ = self.panel.typed()
        stage = "set-up" if self.panel in self.children else "game"
        if variant == "solo":
            return f"Ubongo {stage}: side {side}, solo"
        return f"Ubongo {stage}: side {side}, {variant}, {listing(seats)}"

    def shown_state(self) -> object:
        return [self.panel.typed(), self.race and self.race.shown_state()]

    def picture(self) -> "Picture":
        from puzzlekit.pictures.tiling.boards import plot_board

        if self.race and self.race.mat.game.card_name:
            return self.race.picture()
        example = card(f"{self.panel.side.value}1")
        return plot_board(Board(example), description=f"{self.describe()}. An example card")


def play(
    side: str = "A",
    seats: int | Sequence[str] | None = None,
    count: float | None = None,
    variant: str = "standard",
    seed: int | None = None,
    clock: Clock = time.monotonic,
) -> Ubongo:
    """Play Ubongo Trigo. With `seats`, or `variant="solo"`, the set-up panel is skipped.

    A seat is a person's name, or "slow bot", "medium bot" or "fast bot". The variant is
    "standard", "advanced" or "solo". The same seed deals the same cards.
    """
    choices = as_choices(side, seats, count, variant, seed)
    return Ubongo(choices, clock, at_once=seats is not None or choices.variant == "solo")
