"""Run many games, and gather the results: one list for each thing measured, and estimates."""

import random
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from puzzlekit import saving
from puzzlekit.ding.bots import BOTS, HABITS, Bot, Players, as_bots
from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD, seat_names
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.lab.autoplay import play_out
from puzzlekit.ding.lab.isolation import (
    all_alike,
    copier,
    is_ours,
    restoring_dice,
    run_shared,
    seed_shared_dice,
)
from puzzlekit.ding.lab.stats import Estimate, mean, proportion
from puzzlekit.ding.rules import Rules, checked_rules
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.arguments import as_seed, one_of, whole
from puzzlekit.text.blame import blame_learner
from puzzlekit.text.spreadsheet import csv_text, for_excel
from puzzlekit.text.words import counted

#: So many games get a progress bar. A limit in seconds would make a cell's output vary.
LONG_RUN = 20_000

Progress = bool | Callable[[int, int], object] | None


class GameFigures(NamedTuple):
    """All that is kept of one game. The rest can be had by playing it again."""

    winner: int | None
    turns: int
    plays: int
    calls: int
    false_calls: int
    late_calls: int
    fired: set[tuple[str, int]]  # the colour and number of each card that was rightly called


COUNTS = ("turns", "plays", "calls", "false_calls", "late_calls")


def figures_of(game: Game) -> GameFigures:
    shown = [event for event in game.log if event.card]
    verdicts = [event.verdict for event in shown]
    plays = verdicts.count(None) - 1  # the card turned up at the deal is no play
    upheld, false, late = map(verdicts.count, (UPHELD, FALSE, TOO_LATE))
    fired = {(e.card.colour, e.card.number) for e in shown if e.card and e.verdict == UPHELD}
    return GameFigures(game.winner, game.turns, plays, upheld, false, late, fired)


@dataclass
class Experiment:
    """A recipe for numbered games. Game i depends on the seed and on i alone."""

    bots: list[Bot]
    rules: Rules
    seed: int
    rotate: bool  # does every bot move one seat to the left after each game?

    def bot_in(self, seat: int, number: int) -> int:
        """Which of the bots sits in this seat in this game?"""
        return (seat - number) % len(self.bots) if self.rotate else seat

    @cached_property
    def has_learner_code(self) -> bool:
        """Is there a bot or a condition that is not the kit's own?"""
        return bool(self.rules.conditions) or not all(map(is_ours, self.bots))

    @cached_property
    def names(self) -> list[str]:
        """The bots' names, made different from one another where they are not."""
        names = [str(bot) for bot in self.bots]
        if set(names) == {"random"} and not self.rotate:
            return list(seat_names(len(names)))
        return [name if names.count(name) == 1 else f"{name} {i}" for i, name in enumerate(names)]

    def run(self, numbers: range) -> list[GameFigures]:
        """Play these games, and keep only their figures. Our own bots need no reasons to read."""
        return list(map(figures_of, self.play(numbers, explaining=self.has_learner_code)))

    def play(self, numbers: Iterable[int], explaining: bool) -> Iterator[Game]:
        """Play these games one by one, each with fresh bots and its own luck."""
        makers = list(map(copier, self.bots))
        with restoring_dice() if self.has_learner_code else nullcontext():
            for number in numbers:
                order = [self.bot_in(seat, number) for seat in range(len(self.bots))]
                game = Game([self.names[i] for i in order], self.rules, self.seed, number)
                game.explaining, luck = explaining, random.Random(f"luck {self.seed} {number}")
                bots = [makers[i]() for i in order]
                for bot in bots:
                    bot.rng = luck
                if self.has_learner_code:
                    seed_shared_dice(f"dice {self.seed} {number}")
                yield play_or_blame(game, bots, luck)


def play_or_blame(game: Game, bots: list[Bot], luck: random.Random) -> Game:
    """Play to the end. If a learner's code fails, the error says in which game."""
    where = f"It happened in game {game.number} of seed {game.seed}."
    try:
        return play_out(game, bots, luck)
    except IllegalMove:
        raise  # It names the game already.
    except StopIteration as error:  # The loop over the games would take this for its own end.
        failure = ValueError("`next` found nothing.").with_traceback(error.__traceback__)
        raise blame_learner(failure, where) from None
    except Exception as error:
        blame_learner(error, where)
        raise


class GameTable:
    """Something that has a row for each game, and can save those rows."""

    def columns(self) -> dict[str, list]:
        raise NotImplementedError

    def to_csv(
        self, path: str | Path | None = None, overwrite: bool = False, *, delimiter: str = ","
    ) -> str | None:
        """Write one row for each game to a file. With no path, return the text."""
        text = as_csv(self.columns(), one_of("delimiter", delimiter, (",", ";", "\t")))
        if path is None:
            return text
        if Path(path).exists() and not overwrite:
            raise FileExistsError(f"{path} exists. Choose another name, or say overwrite=True.")
        write = saving.write if overwrite else saving.write_new
        write(Path(path), for_excel(text))
        return None


def as_csv(columns: dict[str, list], delimiter: str = ",") -> str:
    return csv_text(chain([list(columns)], zip(*columns.values(), strict=True)), delimiter)


def as_code(bot: Bot) -> str:
    """A bot's name, or the call that makes it if the name does not tell its settings.

    >>> as_code(BOTS["sleepy"]), as_code(Bot(name="slow", reaction=2))
    ('sleepy', "Bot(name='slow', reaction=2)")
    """
    kind, name = type(bot), str(bot)
    habits = [f"{h}={getattr(bot, h)}" for h in HABITS if getattr(bot, h) != getattr(kind, h)]
    is_built_in = name in BOTS and all_alike([bot, BOTS[name]])
    has_own_code = bot.strategy or kind is not Bot
    if is_built_in or "choose" in vars(bot) or (has_own_code and not habits):
        return name
    strategy = [getattr(bot.strategy, "__name__", "choose")] if bot.strategy else []
    return f"{kind.__name__}({', '.join([*strategy, f'name={name!r}', *habits])})"


class Results(GameTable):
    """Each list has one entry for each game. Unfinished games are in every list and estimate."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.rules, self.seed, self.names = experiment.rules, experiment.seed, experiment.names[:]
        self.winners: list[int | None] = []  # the seat, or None if the game was unfinished
        self.turns: list[int] = []  # ordinary turns: plays and passes alike
        self.plays: list[int] = []  # turns on which a card was played
        self.calls: list[int] = []  # upheld calls
        self.false_calls: list[int] = []
        self.late_calls: list[int] = []
        self._fired: Counter[tuple[str, int]] = Counter()

    def add(self, batch: list[GameFigures]) -> None:
        """Take in the figures of some more games."""
        winners, *counts, fired = zip(*batch, strict=True)
        self.winners += winners
        for name, values in zip(COUNTS, counts, strict=True):
            getattr(self, name).extend(values)
        self._fired.update(chain(*fired))

    @property
    def games(self) -> int:
        return len(self.winners)

    @property
    def unfinished(self) -> int:
        """How many games were stopped at the turn cap."""
        return self.winners.count(None)

    @property
    def winning_bots(self) -> list[int | None]:
        """For each game, the winner's place in the list of players. Seats may have rotated."""
        bot_in = self.experiment.bot_in
        return [None if seat is None else bot_in(seat, i) for i, seat in enumerate(self.winners)]

    # Estimates

    def win_rates(self, by: str = "bot") -> dict[str, Estimate]:
        """The share of all games won by each "bot", or from each "seat"."""
        if one_of("by", by, ("bot", "seat")) == "bot":
            wins, names = Counter(self.winning_bots), self.names
        else:
            wins, names = Counter(self.winners), list(seat_names(len(self.names)))
        return {name: proportion(wins[i], self.games) for i, name in enumerate(names)}

    def win_rate(self, player: int | str = 0) -> Estimate:
        """The share of games won by one bot: give its name, or its place in the list."""
        if not isinstance(player, str):
            player = self.names[whole("player", player, 0, len(self.names) - 1)]
        return self.win_rates()[one_of("player", player, self.names)]

    def average(self, of: str = "turns") -> Estimate:
        """The average per game of "turns", "plays", "calls", "false_calls" or "late_calls"."""
        return mean(getattr(self, one_of("What to average", of, COUNTS)))

    def unfinished_rate(self) -> Estimate:
        return proportion(self.unfinished, self.games)

    def fire_rates(self) -> dict[Card, Estimate]:
        """For each card, the share of games in which it was rightly called. Commonest first."""
        fired = Counter({card: self._fired[card.colour, card.number] for card in self.rules.deck})
        return {card: proportion(games, self.games) for card, games in fired.most_common()}

    @property
    def fair_share(self) -> float:
        """The win rate that each player would have, if they shared the finished games equally."""
        return (1 - self.unfinished / max(1, self.games)) / len(self.names)

    @property
    def call_share(self) -> float:
        """Of all the cards that were got rid of, the share that went by a call."""
        return sum(self.calls) / max(1, sum(self.calls) + sum(self.plays))

    # One game

    def game(self, number: int) -> Game:
        """Play one of the games again, exactly as it went. The first is number 0."""
        if not self.games:
            raise ValueError("There are no games to replay: simulate 1 or more.")
        number = whole("The game's number", number, 0, self.games - 1)
        [game] = self.experiment.play([number], explaining=True)
        before = self.winners[number], *(getattr(self, name)[number] for name in COUNTS)
        if figures_of(game)[:-1] != before:
            raise RuntimeError(
                f"Game {number} of seed {self.seed} went differently when it was played again. "
                "A bot or condition has been changed, or remembers things between games, or uses "
                "a clock or unseeded luck. Keep a bot's memory in `self`, set in `__init__`."
            )
        return game

    def story(self, number: int = 0, start: int = 0, stop: int | None = None) -> Any:
        """One of the games, told in words and pictures."""
        return self.game(number).story(start, stop)

    # The data

    def columns(self) -> dict[str, list]:
        """The games as columns, ready for `pandas.DataFrame(results.columns())`."""
        return {
            "game": list(range(self.games)),
            "winner": list(self.winners),
            "winner_name": [None if i is None else self.names[i] for i in self.winning_bots],
            "finished": [seat is not None for seat in self.winners],
            **{name: list(getattr(self, name)) for name in COUNTS},
        }

    def recipe_columns(self) -> dict[str, list]:
        """The columns, and beside each game all that it takes to play it again."""
        players = ", ".join(map(as_code, self.experiment.bots))
        recipe = {"seed": self.seed, "rules": repr(self.rules), "players": players}
        recipe["rotate"] = self.experiment.rotate
        return self.columns() | {name: [each] * self.games for name, each in recipe.items()}

    # Showing

    def plot(self, chart: str = "summary") -> Any:
        """Draw the "summary", "wins", "seats", "turns", "calls", "conditions" or "unfinished"."""
        from puzzlekit.pictures.ding.charts import plot_results

        return plot_results(self, chart)

    def __repr__(self) -> str:
        facts = [f"{counted(self.games, 'game')} of DING!", f"seed {self.seed}", repr(self.rules)]
        title = ", ".join([*facts, "seats rotated"] if self.experiment.rotate else facts)
        if not self.games:
            return title
        rows: dict[str, object] = {f"{name} wins": r for name, r in self.win_rates().items()}
        rows["Turns per game"] = self.average("turns")
        rows["Upheld calls per game"] = self.average("calls")
        if any(self.false_calls):
            rows["False calls per game"] = self.average("false_calls")
        rows["Unfinished games"] = f"{self.unfinished:,}"
        width = max(map(len, rows))
        return "\n".join([title, *(f"  {label:{width}}  {value}" for label, value in rows.items())])


def simulate(
    games: int = 1000,
    players: Players = 4,
    rules: Rules | None = None,
    seed: int | None = 1,
    jobs: Any = 1,
    *,
    rotate: bool = False,
    progress: Progress = None,
) -> Results:
    """Let bots play many games, and gather the results.

    >>> results = simulate(games=50, players=["sharp", "sleepy"], rotate=True)
    >>> len(results.winners)
    50

    players   how many bots that pick at random, or a list of bots
    seed      the same seed gives the same games; None picks a new one
    jobs      how many processes to use (-1: one for each core), or a Dask client
    rotate    move every bot one seat on after each game, so that none gains by starting
    progress  True or False for a progress bar (None: only from 20,000 games),
              or a function to be called with (games done, games in all)
    """
    games = whole("games", games, 0)
    rules = replace(checked_rules(rules))  # a copy that no bot or condition can get at
    bots = [copier(bot)() for bot in as_bots(players)]  # later changes must not alter a replay
    rules.check_players(len(bots))
    results = Results(Experiment(bots, rules, as_seed(seed), bool(rotate)))
    stream = batches(results.experiment, games, jobs)
    bar: Any = nullcontext()
    if progress is True or (progress is None and games >= LONG_RUN):
        from puzzlekit.text.progress_bar import ProgressBar

        bar = ProgressBar(total=games, unit=" games")
    with bar as shown:
        for batch in stream:
            results.add(batch)
            if shown is not None:
                shown.update(len(batch))
            elif callable(progress):
                progress(results.games, games)
    try:  # Copying a bot cannot wipe every kind of memory, so see that some games come out again.
        for number in range(min(3, games) if results.experiment.has_learner_code else 0):
            results.game(number)
    except RuntimeError as error:
        warnings.warn(str(error), stacklevel=2)
    return results


def batches(experiment: Experiment, games: int, jobs: Any) -> Iterator[list[GameFigures]]:
    """Play the games a batch at a time, in order, so that few are ever in memory."""
    if not hasattr(jobs, "scheduler_info"):
        name = "jobs (unless it is -1, for all cores, or a Dask client)"
        jobs = -1 if jobs == -1 else whole(name, jobs, 1)
    size = min(1000, max(10, games // 50))
    ranges = (range(start, min(games, start + size)) for start in range(0, games, size))
    if jobs == 1 or sys.platform == "emscripten":  # A browser has one process.
        return map(experiment.run, ranges)
    return run_shared(experiment, ranges, jobs)
