"""An experiment is a recipe for numbered games. Game i depends on the seed and on i alone."""

import random
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from .autoplay import play_out
from .bots import Bot
from .events import FALSE, TOO_LATE, UPHELD
from .game import Game
from .rules import Rules
from .seating import copier, is_ours


class Outcome(NamedTuple):
    """All that is kept of one game. The rest can be had by playing it again."""

    winner: int | None
    turns: int
    plays: int
    calls: int
    false_calls: int
    late_calls: int


@dataclass
class Batch:
    """The outcomes of some games, and in how many of them each card was rightly called."""

    outcomes: list[Outcome] = field(default_factory=list)
    fired: Counter[str] = field(default_factory=Counter)

    def add(self, game: Game) -> None:
        calls = [event for event in game.log if event.verdict]
        verdicts = [event.verdict for event in calls]
        plays = [event.kind for event in game.log].count("play")
        tallies = map(verdicts.count, (UPHELD, FALSE, TOO_LATE))
        self.outcomes.append(Outcome(game.winner, game.turns, plays, *tallies))
        self.fired.update({str(event.card) for event in calls if event.verdict == UPHELD})


@dataclass
class Experiment:
    bots: list[Bot]
    rules: Rules
    seed: int
    rotate: bool  # does every bot move one seat to the left after each game?

    def bot_in(self, seat: int, number: int) -> int:
        """Which of the bots sits in this seat in this game?"""
        return (seat - number) % len(self.bots) if self.rotate else seat

    @property
    def has_learner_code(self) -> bool:
        return bool(self.rules.conditions) or not all(map(is_ours, self.bots))

    @property
    def names(self) -> list[str]:
        """The bots' names, made different from one another where they are not."""
        names = [str(bot) for bot in self.bots]
        if set(names) == {"random"} and not self.rotate:
            return [f"Seat {seat}" for seat in range(len(names))]
        return [name if names.count(name) == 1 else f"{name} {i}" for i, name in enumerate(names)]

    def games(self, numbers: range) -> Iterator[Game]:
        makers, names, guard = list(map(copier, self.bots)), self.names, self.has_learner_code
        for number in numbers:
            order = [self.bot_in(seat, number) for seat in range(len(self.bots))]
            game = Game([names[i] for i in order], self.rules, self.seed, number)
            luck = random.Random(f"luck {self.seed} {number}")
            bots = [makers[i]() for i in order]
            for bot in bots:
                bot.rng = luck
            if guard:
                seed_shared_dice(f"dice {self.seed} {number}")
            yield play_out(game, bots, luck)

    def run(self, numbers: range) -> Batch:
        batch = Batch()
        with borrowed_dice(self.has_learner_code):
            for game in self.games(numbers):
                batch.add(game)
        return batch

    def game(self, number: int) -> Game:
        with borrowed_dice(self.has_learner_code):
            return next(self.games(range(number, number + 1)))


# A learner's bot will use `random.choice` or numpy's. These draw on dice shared by the whole
# program, so we borrow them, seed them for each game, and hand them back as they were.

_ONE_BORROWER = threading.RLock()


def seed_shared_dice(seed: str) -> None:
    import numpy

    random.seed(seed)
    numpy.random.seed(random.getrandbits(32))


@contextmanager
def borrowed_dice(needed: bool) -> Iterator[None]:
    if not needed:
        yield
        return
    import numpy

    with _ONE_BORROWER:
        before = random.getstate(), numpy.random.get_state()
        try:
            yield
        finally:
            random.setstate(before[0])
            numpy.random.set_state(before[1])
