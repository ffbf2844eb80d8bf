"""The match of eight rounds, with its advanced variant.

People who share a screen solve in turn, each from zero on the stopwatch. The times that are
known already, of bots and of people who went before, race against them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from typing import Any, Literal

from puzzlekit.text.arguments import as_seed
from puzzlekit.text.words import brief
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.ubongo.bots import run
from puzzlekit.ubongo.cards import as_side
from puzzlekit.ubongo.equipment import Clock, Stopwatch, as_seats, require_solved, shuffled_stack

ROUNDS = 8
COUNTS = {"A": 20, "B": 30}
LONGEST_COUNT = 600
NEVER = inf  # The time of someone who gave up or was counted out.

Standing = Literal["waiting", "solving", "finished", "stopped", "late"]


@dataclass
class Round:
    """Each seat's card, in the order drawn, and the finishing times known so far."""

    cards: dict[int, str]
    count: float
    advanced: bool
    times: dict[int, float] = field(default_factory=dict)

    def time(self, seat: int) -> float:
        """When this seat finishes."""
        return self.times.get(seat, NEVER)

    @property
    def caller(self) -> int | None:
        """The first to finish. Of two at the same instant, the one who drew first."""
        first = min(self.cards, key=self.time)
        return first if self.time(first) < NEVER else None

    @property
    def deadline(self) -> float:
        """The last instant that is in time."""
        return NEVER if self.caller is None else round(self.time(self.caller) + self.count, 3)

    @property
    def end(self) -> float:
        """When there is nobody left to wait for."""
        return min(self.deadline, max((t for t in self.times.values() if t < NEVER), default=0))

    @property
    def late(self) -> list[int]:
        """The seats that do not keep their own card."""
        return [seat for seat in self.cards if self.keeper(seat) != seat]

    def keeper(self, seat: int) -> int | None:
        """Who gets this seat's card as a point. With None, it leaves the game."""
        if self.advanced:
            return seat if seat == self.caller else None
        in_time = self.caller is not None and self.time(seat) <= self.deadline
        return seat if in_time else self.caller

    def points(self, seat: int) -> int:
        """How many cards this seat wins."""
        return sum(self.keeper(other) == seat for other in self.cards)


class Match:
    """`start` reveals a card; `finish` or `give_up` ends that turn; `catch_up` reads the clock.

    The phase is "ready" before a person's turn, "solving" during it, "counting" while only
    others are left to finish, "scored" after a round and "over" after the last one.
    """

    def __init__(
        self,
        seats: int | Sequence[str],
        side: str = "A",
        count: float | None = None,
        advanced: bool = False,
        *,
        seed: int | None,
        clock: Clock,
    ) -> None:
        self.seats, self.side, self.advanced = as_seats(seats), as_side(side), advanced
        if len(self.seats) < 2:
            raise PuzzleError("A match needs 2 to 4 seats.")
        agreed = as_count(count, self.side)
        self.count, self.seed = 0 if advanced else agreed, as_seed(seed, error=PuzzleError)
        self.stack = shuffled_stack(self.side, self.seed)[: ROUNDS * len(self.seats)]
        self.phase: Literal["ready", "solving", "counting", "scored", "over"] = "ready"
        self.scored: list[Round] = []
        self.round = self._deal()
        self.solver: int | None = None  # The person whose turn it is, or was last.
        self.elapsed = 0.0
        self._stopwatch = Stopwatch(clock)

    @property
    def up_next(self) -> int | None:
        """The person whose card `start` will reveal."""
        waiting = self._deal() if self.phase == "scored" else self.round
        return next((seat for seat in waiting.cards if seat not in waiting.times), None)

    @property
    def card_name(self) -> str | None:
        """The card of the person whose turn it is, or was last."""
        return None if self.solver is None else self.round.cards[self.solver]

    @property
    def can_start(self) -> bool:
        """Is a card waiting to be revealed?"""
        return self.phase in ("ready", "scored")

    @property
    def running(self) -> bool:
        """Is the stopwatch running?"""
        return self.phase in ("solving", "counting")

    @property
    def begun(self) -> bool:
        """Has any card been revealed?"""
        return self.phase != "ready" or self.solver is not None

    @property
    def round_is_scored(self) -> bool:
        """Is `round` the last of those in `scored`?"""
        return self.phase in ("scored", "over")

    @property
    def counted_to(self) -> int | None:
        """How far the caller has counted, while there is a count."""
        caller = self.round.caller
        if not self.running or caller is None or self.standing(caller) != "finished":
            return None
        return int(self.elapsed - self.round.time(caller))

    def standing(self, seat: int) -> Standing:
        """How a seat stands in this round, at the time on the stopwatch."""
        times = self.round.times
        if not self.begun or (seat not in times and seat != self.solver):
            return "waiting"
        if self.round.time(seat) <= min(self.elapsed, self.round.deadline):
            return "finished"
        if times.get(seat) == NEVER:
            return "stopped"
        return "late" if self.round_is_scored else "solving"

    @property
    def scores(self) -> list[int]:
        """How many cards each seat has won."""
        return [sum(past.points(seat) for past in self.scored) for seat in range(len(self.seats))]

    @property
    def winners(self) -> list[int]:
        """The seats with the most cards, once the match is over."""
        best = max(self.scores) if self.phase == "over" else None
        return [seat for seat, score in enumerate(self.scores) if score == best]

    def start(self) -> None:
        """Reveal the next card, and start the stopwatch."""
        if self.phase == "over":
            raise PuzzleError("No card is waiting to be revealed: the match is over.")
        if not self.can_start:
            raise PuzzleError("No card is waiting to be revealed: a card is being solved.")
        self.solver = self.up_next
        if self.phase == "scored":
            self.round = self._deal()
        self.phase, self.elapsed = "counting" if self.solver is None else "solving", 0.0
        self._stopwatch.start()

    def finish(self, board: Board) -> None:
        """Hand in a solved board. After the count it is too late, and nothing happens."""
        self.catch_up()
        if self.phase == "solving" and self.card_name:
            require_solved(board, self.card_name)
            self._end_turn(self.elapsed)

    def give_up(self) -> None:
        """End this turn without finishing."""
        self.catch_up()
        if self.phase == "solving":
            self._end_turn(NEVER)

    def skip_the_wait(self) -> None:
        """Score the round now, if no person is left to solve."""
        if self.phase == "counting":
            self._score()

    def catch_up(self) -> None:
        """Do whatever has fallen due. It makes no difference how often this is called."""
        if self.running:
            self.elapsed = self._stopwatch.read()
        if self.phase == "solving" and self.elapsed > self.round.deadline:
            self.elapsed = self.round.deadline
            self._end_turn(NEVER)
        if self.phase == "counting" and self.elapsed >= self.round.end:
            self._score()

    def _deal(self) -> Round:
        """The round after those scored. The start passes to the left each time."""
        number, seats = len(self.scored), len(self.seats)
        order = [(number + step) % seats for step in range(seats)]
        cards = dict(zip(order, self.stack[number * seats :], strict=False))
        dealt = Round(cards, self.count, self.advanced)
        for seat, (_, bot) in enumerate(self.seats):
            if bot:
                dealt.times[seat] = run(bot, cards[seat]).seconds
        return dealt

    def _end_turn(self, time: float) -> None:
        assert self.solver is not None
        self.round.times[self.solver] = time
        self.phase = "counting" if self.up_next is None else "ready"
        if self.phase == "counting" and self.elapsed >= self.round.end:
            self._score()

    def _score(self) -> None:
        self.scored.append(self.round)
        self.elapsed = max(self.elapsed, self.round.end)
        self.phase = "over" if len(self.scored) == ROUNDS else "scored"


def as_count(count: Any, side: str) -> float:
    """The seconds that the caller counts: the side's own number, unless another is agreed."""
    if count is None:
        return COUNTS[side]
    is_number = isinstance(count, Real) and not isinstance(count, bool)
    if not (is_number and 0 <= count <= LONGEST_COUNT):
        raise PuzzleError(f"The count should be 0 to {LONGEST_COUNT} seconds, not {brief(count)}.")
    return int(count) if count == int(count) else float(count)
