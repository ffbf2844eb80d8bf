"""The solo game: as many cards as you can solve in 20 minutes."""

from typing import Literal

from puzzlekit.text.arguments import as_seed
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.ubongo.cards import as_side
from puzzlekit.ubongo.equipment import Clock, Stopwatch, require_solved, shuffled_stack

SECONDS = 20 * 60


class Solo:
    """`start` reveals a card; `finish` or `give_up` puts it away; `catch_up` reads the clock.

    The phase is "ready" before the first card, "solving" during one, "scored" after a solved
    one, and "over" when the time or the stack has run out. The clock never pauses.
    """

    def __init__(self, side: str = "A", *, seed: int | None, clock: Clock) -> None:
        self.side, self.seed = as_side(side), as_seed(seed, error=PuzzleError)
        self.stack = shuffled_stack(self.side, self.seed)
        self.phase: Literal["ready", "solving", "scored", "over"] = "ready"
        self.card_name: str | None = None
        self.solved: list[str] = []
        self.skipped: list[str] = []
        self.elapsed = 0.0
        self._stopwatch = Stopwatch(clock)

    @property
    def is_master(self) -> bool:
        """Has the player earned the title "Ubongo master"?"""
        return self.side == "B" and len(self.solved) == len(self.stack)

    @property
    def cards_left(self) -> int:
        """How many cards are neither solved nor skipped."""
        return len(self.stack) - len(self.solved) - len(self.skipped)

    @property
    def can_start(self) -> bool:
        """Is a card waiting to be revealed?"""
        return self.phase in ("ready", "scored")

    @property
    def running(self) -> bool:
        """Is the stopwatch running?"""
        return self.phase in ("solving", "scored")

    @property
    def seconds_left(self) -> float:
        """How much of the 20 minutes is left."""
        return SECONDS - self.elapsed

    def start(self) -> None:
        """Reveal the next card. The first one starts the stopwatch."""
        if self.phase == "over":
            raise PuzzleError("No card is waiting to be revealed: the game is over.")
        if not self.can_start:
            raise PuzzleError("No card is waiting to be revealed: a card is being solved.")
        if self.phase == "ready":
            self._stopwatch.start()
        self._reveal()

    def finish(self, board: Board) -> None:
        """Hand in a solved board. After 20 minutes it is too late, and nothing happens."""
        self.catch_up()
        if self.phase == "solving" and self.card_name:
            require_solved(board, self.card_name)
            self.solved.append(self.card_name)
            self.phase = "scored" if self.cards_left else "over"

    def give_up(self) -> None:
        """Skip this card for good, and reveal the next."""
        self.catch_up()
        if self.phase == "solving" and self.card_name:
            self.skipped.append(self.card_name)
            self._reveal()

    def catch_up(self) -> None:
        """End the game if the time is up."""
        if self.running:
            self.elapsed = self._stopwatch.read()
            if self.elapsed > SECONDS:
                self.phase, self.elapsed = "over", SECONDS

    def _reveal(self) -> None:
        if self.cards_left:
            self.phase, self.card_name = "solving", self.stack[-self.cards_left]
        else:
            self.phase = "over"
