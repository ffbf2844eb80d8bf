"""What a simulation found: one list for each thing measured, and estimates made from them."""

from collections import Counter
from collections.abc import Iterable
from itertools import repeat
from pathlib import Path
from typing import Any

from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.game import Game
from puzzlekit.ding.lab.experiment import Batch, Experiment, GameFigures
from puzzlekit.ding.lab.export import rows_of, write_csv
from puzzlekit.ding.lab.stats import Estimate, mean, proportion
from puzzlekit.ding.names import seat_names
from puzzlekit.text.arguments import one_of, whole
from puzzlekit.text.words import counted


class Results:
    """Each list has one entry for each game. Unfinished games are in every list and estimate."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.rules, self.seed, self.names = experiment.rules, experiment.seed, experiment.names
        self.winners: list[int | None] = []  # the seat, or None if the game was unfinished
        self.turns: list[int] = []  # ordinary turns: plays and passes alike
        self.plays: list[int] = []  # turns on which a card was played
        self.calls: list[int] = []  # upheld calls
        self.false_calls: list[int] = []
        self.late_calls: list[int] = []
        self._fired: Counter[tuple[str, int]] = Counter()

    @property
    def _lists(self) -> tuple[list, ...]:
        """In the order of the fields of GameFigures."""
        return self.winners, self.turns, self.plays, self.calls, self.false_calls, self.late_calls

    def add(self, batch: Batch) -> None:
        for column, values in zip(self._lists, zip(*batch.outcomes, strict=True), strict=True):
            column.extend(values)
        self._fired += batch.fired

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
        return mean(getattr(self, one_of("What to average", of, GameFigures._fields[1:])))

    def unfinished_rate(self) -> Estimate:
        return proportion(self.unfinished, self.games)

    def fire_rates(self) -> dict[Card, Estimate]:
        """For each card, the share of games in which it was rightly called. Commonest first."""
        deck = sorted(self.rules.deck, key=lambda card: -self._fired[card.colour, card.number])
        return {
            card: proportion(self._fired[card.colour, card.number], self.games) for card in deck
        }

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
        game = self.experiment.game(whole("The game's number", number, 0, self.games - 1))
        again = Batch()
        again.add(game)
        if again.outcomes[0] != tuple(column[number] for column in self._lists):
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
        return {name: list(column) for name, column in self._columns().items()}

    def _columns(self) -> dict[str, Iterable]:
        return {
            "game": range(self.games),
            "winner": self.winners,
            "winner_name": (None if i is None else self.names[i] for i in self.winning_bots),
            "finished": (seat is not None for seat in self.winners),
            **dict(zip(GameFigures._fields[1:], self._lists[1:], strict=True)),
        }

    def recipe_columns(self) -> dict[str, Iterable]:
        """The columns, and beside each game all that it takes to play it again."""
        players = ", ".join(map(str, self.experiment.bots))
        recipe = {"seed": self.seed, "rules": repr(self.rules), "players": players}
        recipe["rotate"] = self.experiment.rotate
        return self._columns() | {name: repeat(each, self.games) for name, each in recipe.items()}

    def to_csv(
        self, path: str | Path | None = None, overwrite: bool = False, *, delimiter: str = ","
    ) -> str | None:
        """Write one row for each game to a file. With no path, return the text."""
        return write_csv(rows_of(self._columns()), path, overwrite, delimiter)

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
