"""An experiment is a recipe for numbered games. Game i depends on the seed and on i alone."""

import random
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.lab.autoplay import play_out
from puzzlekit.ding.lab.isolation import borrowed_dice, seed_shared_dice
from puzzlekit.ding.lab.seating import copier, is_ours
from puzzlekit.ding.names import seat_names
from puzzlekit.ding.rules import Rules
from puzzlekit.text.blame import blame_learner


class GameFigures(NamedTuple):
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

    outcomes: list[GameFigures] = field(default_factory=list)
    fired: Counter[tuple[str, int]] = field(default_factory=Counter)

    def add(self, game: Game) -> None:
        shown = [event for event in game.log if event.card]
        verdicts = [event.verdict for event in shown]
        plays = verdicts.count(None) - 1  # the card turned up at the deal is no play
        tallies = map(verdicts.count, (UPHELD, FALSE, TOO_LATE))
        self.outcomes.append(GameFigures(game.winner, game.turns, plays, *tallies))
        self.fired.update(
            {(e.card.colour, e.card.number) for e in shown if e.card and e.verdict == UPHELD}
        )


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
            return list(seat_names(len(names)))
        return [name if names.count(name) == 1 else f"{name} {i}" for i, name in enumerate(names)]

    def player(self, explaining: bool) -> Callable[[int], Game]:
        """A function that plays the game with a given number."""
        makers, names, guard = list(map(copier, self.bots)), self.names, self.has_learner_code

        def play(number: int) -> Game:
            order = [self.bot_in(seat, number) for seat in range(len(self.bots))]
            game = Game([names[i] for i in order], self.rules, self.seed, number)
            game.explaining = explaining or guard
            luck = random.Random(f"luck {self.seed} {number}")
            bots = [makers[i]() for i in order]
            for bot in bots:
                bot.rng = luck
            if not guard:
                return play_out(game, bots, luck)
            seed_shared_dice(f"dice {self.seed} {number}")
            try:
                return play_out(game, bots, luck)
            except IllegalMove:
                raise  # It names the game already.
            except Exception as error:
                blame_learner(error, f"It happened in game {number} of seed {self.seed}.")
                raise

        return play

    def run(self, numbers: range) -> Batch:
        batch, play = Batch(), self.player(explaining=False)
        with borrowed_dice() if self.has_learner_code else nullcontext():
            for number in numbers:
                batch.add(play(number))
        return batch

    def game(self, number: int) -> Game:
        with borrowed_dice() if self.has_learner_code else nullcontext():
            return self.player(explaining=True)(number)
