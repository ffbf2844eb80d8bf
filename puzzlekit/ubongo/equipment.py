"""What a match and the solo game share: seats, the shuffled stack, a stopwatch and the referee."""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from puzzlekit.text.words import brief, listing
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.ubongo.bots import PACES
from puzzlekit.ubongo.cards import card, names
from puzzlekit.ubongo.generator import shuffled

Clock = Callable[[], float]  # Gives the time in seconds, as time.monotonic does.

MOST_SEATS = 4
LONGEST_NAME = 20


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
        raise PuzzleError(f"Ubongo is for 1 to {MOST_SEATS} seats, not {brief(number)}.")
    given = ["You", *["slow bot"] * (number - 1)] if isinstance(seats, int) else seats
    found = [_as_contestant(name) for name in given]
    totals, so_far = Counter(seat.name for seat in found), Counter[str]()
    for index, (name, bot) in enumerate(found):
        so_far[name] += 1
        if totals[name] > 1:
            found[index] = Contestant(f"{name} {so_far[name]}", bot)
    return found


def _as_contestant(given: object) -> Contestant:
    name = " ".join(given.split()) if isinstance(given, str) else ""
    if not name.isprintable() or not 1 <= len(name) <= LONGEST_NAME:
        raise PuzzleError(f"The seat {brief(given)} needs a name of 1 to {LONGEST_NAME} letters.")
    words = re.split("[ _-]", name.lower())
    for bot in PACES:
        if bot in (" ".join(words), f"{name.lower()} bot"):
            return Contestant(bot.capitalize(), bot)
    if "bot" in words:
        raise PuzzleError(f"There is no {name!r}: the bots are {listing(map(repr, PACES))}.")
    return Contestant(name)


def shuffled_stack(side: str, seed: int) -> list[str]:
    """The names of the 32 cards of a side, top card first."""
    return shuffled(random.Random(f"stack {seed}"), names(side))


def require_solved(board: Board, card_name: str) -> None:
    """Any exact cover of the right card will do."""
    if board.puzzle != card(card_name) or not board.is_solved():
        raise PuzzleError(f"That is not a solution of card {card_name}.")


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
