"""The game: a match of eight rounds with its advanced variant, and the solo game.

People with a screen each solve together. Those who share one solve in turn, each from zero on the
stopwatch, against the times that are known already: those of the bots and of who went before.
"""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from typing import Any, Literal, NamedTuple

from puzzlekit.text.arguments import as_seed
from puzzlekit.text.language import READER, _, joined
from puzzlekit.text.words import brief, listing
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.ubongo.bots import PACES, run
from puzzlekit.ubongo.cards import as_side, card, names
from puzzlekit.ubongo.generator import shuffled

Clock = Callable[[], float]  # Gives the time in seconds, as time.monotonic does.

MOST_SEATS = 4
LONGEST_NAME = 20
SECONDS = 20 * 60  # Of the solo game.
ROUNDS = 8
COUNTS = {"A": 20, "B": 30}
LONGEST_COUNT = 600
BOT_NAMES = {"slow bot": _("Slow bot"), "medium bot": _("Medium bot"), "fast bot": _("Fast bot")}
NEVER = inf  # The time of someone who gave up or was counted out.

Standing = Literal["waiting", "solving", "finished", "stopped", "late"]


class Contestant(NamedTuple):
    """Who is in a seat: a person, or one of the bots."""

    name: str
    bot: str | None = None


def as_seats(seats: int | Sequence[str]) -> list[Contestant]:
    """Who sits where, from their names. A number stands for you and as many slow bots as it takes.

    >>> [seat.name for seat in as_seats(3)]
    ['You', 'Slow bot 1', 'Slow bot 2']
    """
    if isinstance(seats, bool | str) or not isinstance(seats, int | Sequence):
        raise PuzzleError(
            f'The seats should be a list like ["Ada", "slow bot"], not {brief(seats)}.'
        )
    number = seats if isinstance(seats, int) else len(seats)
    if not 1 <= number <= MOST_SEATS:
        raise PuzzleError(_("Ubongo is for 1 to 4 seats, not {number}.", number=brief(number)))
    given = ["You", *["slow bot"] * (number - 1)] if isinstance(seats, int) else seats
    found = [_as_contestant(name) for name in given]
    totals, so_far = Counter(seat.name for seat in found), Counter[str]()
    for index, (name, bot) in enumerate(found):
        so_far[name] += 1
        if totals[name] > 1:
            found[index] = Contestant(joined([name, str(so_far[name])]), bot)
    return found


def _as_contestant(given: object) -> Contestant:
    name = " ".join(given.split()) if isinstance(given, str) else ""
    if not name.isprintable() or not 1 <= len(name) <= LONGEST_NAME:
        why = _("The seat {name} needs a name of 1 to {most} letters.")
        raise PuzzleError(why.format(name=brief(given), most=LONGEST_NAME))
    words = re.split("[ _-]", name.lower())
    for bot in PACES:
        if bot in (" ".join(words), f"{name.lower()} bot"):
            return Contestant(BOT_NAMES[bot], bot)
    if "bot" in words:
        why = _("There is no {name}: the bots are {bots}.")
        raise PuzzleError(why.format(name=repr(name), bots=listing(map(repr, PACES))))
    return Contestant(READER if name == READER else name)


class Stopwatch:
    """Counts whole milliseconds, so that "exactly on the deadline" is not left to rounding."""

    def __init__(self, clock: Clock) -> None:
        if not callable(clock):
            raise PuzzleError(f"The clock should be a function giving seconds, not {brief(clock)}.")
        self._clock = clock
        self._started = 0.0

    def start(self) -> None:
        """Start again from zero."""
        self._started = self._clock()

    def read(self) -> float:
        """The seconds since the start."""
        return round(self._clock() - self._started, 3)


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


class CardGame:
    """What a match and the solo game share: a stack of cards, revealed against a stopwatch."""

    def __init__(self, side: str, seed: int | None, clock: Clock) -> None:
        self.side, self.seed = as_side(side), as_seed(seed, error=PuzzleError)
        self.stack = shuffled(random.Random(f"stack {self.seed}"), names(self.side))  # Top first.
        self.phase: Literal["ready", "solving", "counting", "scored", "over"] = "ready"
        self.card_name: str | None = None  # The card that is being solved, or was last.
        self.elapsed = 0.0
        self._stopwatch = Stopwatch(clock)

    @property
    def can_start(self) -> bool:
        """Is a card waiting to be revealed?"""
        return self.phase in ("ready", "scored")

    def _require_card(self) -> None:
        if not self.can_start:
            why = "the game is over" if self.phase == "over" else "a card is being solved"
            raise PuzzleError(f"No card is waiting to be revealed: {why}.")


def require_solved(board: Board, name: str) -> None:
    """Any exact cover of the right card will do."""
    if board.puzzle != card(name) or not board.is_solved():
        raise PuzzleError(f"That is not a solution of card {name}.")


class Match(CardGame):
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
        together: bool = False,
    ) -> None:
        super().__init__(side, seed, clock)
        self.seats, self.advanced, self.together = as_seats(seats), advanced, together
        if len(self.seats) < 2:
            raise PuzzleError(_("A match needs 2 to 4 seats."))
        agreed = as_count(count, self.side)
        self.count = 0 if advanced else agreed
        self.stack = self.stack[: ROUNDS * len(self.seats)]
        self.scored: list[Round] = []
        self.round = self._deal()
        self.begun = False  # Has any card been revealed?
        self.solving: list[int] = []  # The people who are at work on their cards.

    @property
    def up_next(self) -> int | None:
        """The person whose card `start` will reveal."""
        waiting = self._deal() if self.phase == "scored" else self.round
        return next((seat for seat in waiting.cards if seat not in waiting.times), None)

    @property
    def running(self) -> bool:
        """Is the stopwatch running?"""
        return self.phase in ("solving", "counting")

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
        if not self.begun or (seat not in times and seat not in self.solving):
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
        """Reveal the next card, or everyone's together, and start the stopwatch."""
        self._require_card()
        if self.phase == "scored":
            self.round = self._deal()
        waiting = [seat for seat in self.round.cards if seat not in self.round.times]
        self.solving = waiting if self.together else waiting[:1]
        self.card_name = self.round.cards[waiting[0]] if waiting else None
        self.phase, self.elapsed, self.begun = "solving" if waiting else "counting", 0.0, True
        self._stopwatch.start()

    def finish(self, board: Board, seat: int | None = None) -> None:
        """Hand in a solved board. After the count it is too late, and nothing happens."""
        for solver in self._still_solving(seat):
            require_solved(board, self.round.cards[solver])
            self._end_turn(solver, self.elapsed)

    def give_up(self, seat: int | None = None) -> None:
        """End a turn without finishing."""
        for solver in self._still_solving(seat):
            self._end_turn(solver, NEVER)

    def sit_in(self, seat: int, bot: str) -> None:
        """Let a bot solve this person's card."""
        for solver in self._still_solving(seat):
            self._end_turn(solver, max(self.elapsed, run(bot, self.round.cards[solver]).seconds))

    def take_back(self, seat: int) -> None:
        """Give a person their card again, unless the bot that sat in has finished it."""
        if self.running and self.elapsed < self.round.time(seat) < NEVER:
            del self.round.times[seat]
            self.phase, self.solving = "solving", [*self.solving, seat]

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
            for seat in self.solving[:]:
                self._end_turn(seat, NEVER)
        if self.phase == "counting" and self.elapsed >= self.round.end:
            self._score()

    def _deal(self) -> Round:
        """The round after those scored. The start passes to the left each time."""
        number, seats = len(self.scored), len(self.seats)
        order = [(number + step) % seats for step in range(seats)]
        cards = dict(zip(order, self.stack[number * seats :], strict=False))
        dealt = Round(cards, self.count, self.advanced)
        for seat, (_name, bot) in enumerate(self.seats):
            if bot:
                dealt.times[seat] = run(bot, cards[seat]).seconds
        return dealt

    def _still_solving(self, seat: int | None) -> list[int]:
        """This seat, or with None whoever's turn it is, unless their time has run out."""
        self.catch_up()
        return [solver for solver in self.solving if seat in (None, solver)]

    def _end_turn(self, seat: int, time: float) -> None:
        self.round.times[seat] = time
        self.solving.remove(seat)
        if not self.solving:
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


class Solo(CardGame):
    """`start` reveals a card; `finish` or `give_up` puts it away; `catch_up` reads the clock.

    The phase is "ready" before the first card, "solving" during one, "scored" after a solved
    one, and "over" when the time or the stack has run out. The clock never pauses.
    """

    def __init__(self, side: str = "A", *, seed: int | None, clock: Clock) -> None:
        super().__init__(side, seed, clock)
        self.solved: list[str] = []
        self.skipped: list[str] = []

    @property
    def is_master(self) -> bool:
        """Has the player earned the title "Ubongo master"?"""
        return self.side == "B" and len(self.solved) == len(self.stack)

    @property
    def cards_left(self) -> int:
        """How many cards are neither solved nor skipped."""
        return len(self.stack) - len(self.solved) - len(self.skipped)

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
        self._require_card()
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
