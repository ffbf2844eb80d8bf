"""`ubongo.play`: the set-up panel, and then a match or the solo game."""

import time
from collections.abc import Sequence

from ipywidgets import VBox

from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.tiling.boards import plot_board
from puzzlekit.text.words import listing
from puzzlekit.tiling.board import Board
from puzzlekit.ubongo.cards import card
from puzzlekit.ubongo.equipment import Clock, Stopwatch
from puzzlekit.ubongo.match import Match
from puzzlekit.ubongo.solo import Solo
from puzzlekit.widgets.base import Pictured
from puzzlekit.widgets.match.setup import Choices, SetupPanel, as_choices
from puzzlekit.widgets.match.table import GameTable


class Ubongo(Pictured, VBox):
    """Shows the set-up panel or the table. `game` is the latest match or solo game."""

    def __init__(self, choices: Choices, clock: Clock, at_once: bool) -> None:
        Stopwatch(clock)  # Refuse a bad clock now, not when Start is pressed.
        super().__init__()
        self.clock = clock
        self.table: GameTable | None = None
        self.panel = SetupPanel(choices, self.begin)
        self.set_up()
        if at_once:
            self.begin(choices)

    @property
    def game(self) -> Match | Solo | None:
        """The game at the table, once there is one."""
        return self.table.game if self.table else None

    def set_up(self) -> None:
        """Show the panel."""
        self.children = [self.panel]

    def begin(self, choices: Choices) -> None:
        """Show the table, with the first card still face down."""
        old, self.table = self.table, GameTable(choices.game(self.clock), self.set_up)
        self.children = [self.table]
        if old:
            old.close()

    def describe(self) -> str:
        side, seats, _, variant, _ = self.panel.typed()
        stage = "set-up" if self.panel in self.children else "table"
        return (
            f"Ubongo {stage}: side {side}, {variant}" + (variant != "solo") * f", {listing(seats)}"
        )

    def shown_state(self) -> object:
        return [self.panel.typed(), self.table and self.table.shown_state()]

    def picture(self) -> Picture:
        if self.table and self.table.game.card_name:
            return self.table.picture()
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
