"""Bots: players that are given a view, and answer with a card."""

import inspect
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.arguments import amount, one_of, whole
from puzzlekit.text.blame import blame_learner

T = TypeVar("T")
HABITS = ("attention", "reaction", "false_calls", "cheek", "gullibility")
SETTINGS = {"name", "strategy", "rng", *HABITS}


class Bot:
    """A player that picks evenly among its legal cards, and never misses a call.

    Change how it picks with a function, `Bot(highest)`, and its habits by name,
    `Bot(attention=0.5)`. Or write a subclass with your own `choose` or `call`.
    """

    name = ""
    attention = 1.0  # the chance of noticing, at each look, that it could call
    reaction = 1.0  # the seconds it takes to call, on average
    false_calls = 0.0  # the chance, at each look, of calling with a card that does not hold
    cheek = 0.0  # the chance, before its turn, of provoking a happening that it holds
    gullibility = 0.5  # the chance of falling for a provocation
    strategy: Callable[[View], Any] | None = None
    rng = Random(0)  # each game gives its bots a seeded one

    def __init__(
        self, choose: Callable[[View], Any] | None = None, *, name: str = "", **habits: float
    ) -> None:
        if choose is not None and not callable(choose):
            raise ValueError(f"Bot(...) takes a function that chooses a card, not {choose!r}.")
        if unknown := sorted(habits.keys() - HABITS):
            raise ValueError(f"A bot has no habit {unknown[0]!r}. It has {', '.join(HABITS)}.")
        self.strategy = choose
        self.name = name or self.name or getattr(choose, "__name__", "").strip("<>")
        vars(self).update(habits)
        self.check_habits()

    def check_habits(self) -> None:
        """Raise a ValueError if a habit is out of its range."""
        for habit in HABITS:
            low, high = (0.01, 60) if habit == "reaction" else (0, 1)
            amount(habit, getattr(self, habit), low, high)

    def choose(self, view: View) -> Card:
        """Pick one of `view.playable`. A bot with nothing to play draws without being asked."""
        return self.strategy(view) if self.strategy else self.pick(view.playable)

    def call(self, view: View) -> Card | None:
        """Look at the table, and return a card to call DING! with, or None to keep quiet."""
        ready = view.callable
        if ready:
            return self.notice(ready)
        if self.false_calls and self.rng.random() < self.false_calls:
            return self.pick(view.hand)
        return None

    def notice(self, ready: list[Card]) -> Card | None:
        """One of the cards that could be called, if the bot is paying attention."""
        return self.pick(ready) if self.rng.random() < self.attention else None

    def provoke(self, view: View) -> str | None:
        """Return a happening to trick somebody into, such as "box", or None."""
        if not self.cheek or self.rng.random() >= self.cheek:
            return None
        wanted = [c.condition.after for c in view.hand if c.condition.after in HAPPENINGS]
        return self.pick(wanted) if wanted else None

    def delay(self) -> float:
        """How many seconds this one call takes: from half to one and a half times `reaction`."""
        return self.reaction * (0.5 + self.rng.random())

    def pick(self, options: Sequence[T]) -> T:
        """One of the options, each as likely as the next."""
        return options[int(self.rng.random() * len(options))]

    def is_plain(self) -> bool:
        """Are its methods all the ones written here?"""
        return type(self) is Bot and vars(self).keys() <= SETTINGS

    def __repr__(self) -> str:
        return self.name or type(self).__name__


def highest(view: View) -> Card:
    """Play the highest number."""
    return max(view.playable, key=lambda card: card.number)


def keep_options(view: View) -> Card:
    """Play the card that leaves me the most cards to follow it with."""
    return max(view.playable, key=lambda card: sum(map(card.matches, view.hand)))


def keep_callers(view: View) -> Card:
    """Play the cards that wait for a cough or the like first: they are seldom called."""
    return max(view.playable, key=lambda card: card.condition.kind == "table")


BOTS = {
    "random": Bot(name="random"),
    "sleepy": Bot(name="sleepy", attention=0.25, reaction=2.5, gullibility=0.8),
    "hasty": Bot(highest, name="hasty", attention=0.8, reaction=0.6, false_calls=0.04),
    "planner": Bot(keep_options, name="planner"),
    "cheeky": Bot(name="cheeky", attention=0.8, cheek=0.3, false_calls=0.01),
    "sharp": Bot(keep_callers, name="sharp", reaction=0.5, gullibility=0.1),
}

Player = Bot | type | str | Callable  # a Bot, a class, the name of one of ours, or a function
Players = int | Sequence[Player]


def as_bot(player: Player) -> Bot:
    """Turn whatever a learner calls a bot into a Bot."""
    if isinstance(player, str):
        return BOTS[one_of("A bot's name", player, BOTS)]
    given: Any = player
    try:
        given = given() if isinstance(given, type) else given
    except Exception as error:
        blame_learner(error, f"No bot could be made by calling `{given.__name__}()`.")
        raise
    if isinstance(given, Bot):
        bot = given
    elif hasattr(given, "choose"):  # It is no Bot, but has some of a Bot's methods and habits.
        bot = Bot(name=getattr(given, "name", type(given).__name__))
        for part in ("choose", "call", "provoke", *HABITS):
            if hasattr(given, part):
                setattr(bot, part, getattr(given, part))
    elif callable(given):
        bot = Bot(given, name="" if inspect.isroutine(given) else type(given).__name__)
    else:
        raise ValueError(
            f"{player!r} is not a bot. Give a function that takes a view and returns a card, "
            f"a class with a choose method, or one of {', '.join(map(repr, BOTS))}."
        )
    bot.check_habits()
    return bot


def as_bots(players: Players) -> list[Bot]:
    """A number of players means that many bots that pick at random."""
    if isinstance(players, list | tuple):
        return [as_bot(player) for player in players]
    return [BOTS["random"]] * whole("players (unless it is a list of bots)", players, 2, 7)
