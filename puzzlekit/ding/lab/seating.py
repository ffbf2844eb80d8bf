"""Turn whatever a learner calls a bot into a fresh Bot for each game, on equal terms if need be."""

import copy
import inspect
import pickle
from collections.abc import Callable, Collection, Sequence
from functools import partial
from random import Random
from typing import Any

from puzzlekit.ding.bots import BOTS, HABITS, SETTINGS, Bot
from puzzlekit.ding.lab.isolation import copies_of, pack, shared_dice
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.arguments import one_of, whole
from puzzlekit.text.blame import blame_learner

Player = Bot | type | str | Callable  # a Bot, a class, the name of one of ours, or a function
Players = int | Sequence[Player]
OUR_STRATEGIES = [bot.strategy for bot in BOTS.values()]


class WrappedBot(Bot):
    """An object that is not a Bot, but has a `choose` method and perhaps more."""

    def __init__(self, player: Any) -> None:
        super().__init__(name=getattr(player, "name", type(player).__name__))
        for part in ("choose", "call", "provoke", *HABITS):
            if hasattr(player, part):
                setattr(self, part, getattr(player, part))


def as_bot(player: Player) -> Bot:
    if isinstance(player, str):
        return BOTS[one_of("A bot's name", player, BOTS)]
    bot: Any = make(player) if isinstance(player, type) else player
    if hasattr(bot, "choose") and not isinstance(bot, Bot):
        bot = WrappedBot(bot)
    elif callable(bot) and not isinstance(bot, Bot):
        bot = Bot(bot, name="" if inspect.isroutine(bot) else type(bot).__name__)
    if not isinstance(bot, Bot):
        raise ValueError(
            f"{player!r} is not a bot. Give a function that takes a view and returns a card, "
            f"a class with a choose method, or one of {', '.join(map(repr, BOTS))}."
        )
    bot.check_habits()
    return bot


def make(kind: type) -> object:
    try:
        return kind()
    except Exception as error:
        blame_learner(error, f"No bot could be made by calling `{kind.__name__}()`.")
        raise


def is_ours(bot: Bot) -> bool:
    """Is this a bot known to keep no memory, and to use only its own random numbers?"""
    return bot.is_plain() and bot.strategy in OUR_STRATEGIES


def all_alike(bots: Sequence[Bot]) -> bool:
    """Are these one and the same player, whatever their names?"""

    def nature(bot: Bot) -> object:
        habits = [float(getattr(bot, habit)) for habit in HABITS]
        rest = {name: part for name, part in vars(bot).items() if name not in SETTINGS}
        try:
            return habits, type(bot), pack((bot.strategy, rest))
        except (TypeError, pickle.PicklingError):
            return habits, type(bot), bot.strategy, list(map(id, rest.values()))

    return all(nature(bot) == nature(bots[0]) for bot in bots[1:])


def as_code(bot: Bot) -> str:
    """A bot's name, or the call that makes it if the name does not tell its settings.

    >>> as_code(BOTS["sleepy"]), as_code(Bot(name="slow", reaction=2))
    ('sleepy', "Bot(name='slow', reaction=2)")
    """
    kind, name = type(bot), str(bot)
    habits = [f"{h}={getattr(bot, h)}" for h in HABITS if getattr(bot, h) != getattr(kind, h)]
    is_built_in = name in BOTS and all_alike([bot, BOTS[name]])
    if is_built_in or (not habits and (bot.strategy or kind is not Bot)):
        return name
    strategy = [getattr(bot.strategy, "__name__", "choose")] if bot.strategy else []
    return f"{kind.__name__}({', '.join([*strategy, f'name={name!r}', *habits])})"


def copier(bot: Bot) -> Callable[[], Bot]:
    """A function that makes copies of the bot as it is now, so no game can affect the next."""
    if is_ours(bot):
        mine = copy.copy(bot)
        return lambda: mine  # it has no memory, so one copy serves every game
    return copies_of(bot)


def as_bots(players: Players) -> list[Bot]:
    """A number of players means that many bots that pick at random."""
    if isinstance(players, list | tuple):
        return [as_bot(player) for player in players]
    return [BOTS["random"]] * whole("players (unless it is a list of bots)", players, 2, 7)


def seat_bots(players: Sequence[Player], rng: Random) -> list[Bot]:
    """Fresh bots for one game, which take their luck from `rng`."""
    bots = [copier(as_bot(player))() for player in players]
    for bot in bots:
        bot.rng = rng
    return bots


# Equal terms: all bots are as quick and as watchful, so that only their decisions count.

REACTIONS = ("attention", "reaction", "false_calls", "gullibility")
#: Given "choose", "call" or "provoke", and a view, it gives a bot's answer.
Decide = Callable[[str, View], Any]


class EqualBot(Bot):
    """A bot with the usual reactions, which passes its decisions on to another bot."""

    def __init__(self, decide: Decide, questions: Collection[str], name: str) -> None:
        super().__init__(name=name)
        self.decide, self.questions = decide, questions

    def choose(self, view: View) -> Card:
        return self.decide("choose", view)

    def call(self, view: View) -> Card | None:
        return self.decide("call", view) if "call" in self.questions else super().call(view)

    def provoke(self, view: View) -> str | None:
        return self.decide("provoke", view) if "provoke" in self.questions else None


def levelled(player: Player) -> Bot:
    """A copy with the usual reactions. Its luck is that of `random`, which each game seeds."""
    bot = copy.copy(as_bot(player))
    vars(bot).update({habit: getattr(Bot, habit) for habit in REACTIONS}, rng=shared_dice(0))
    return bot


def own_questions(bot: Bot) -> list[str]:
    """What a bot has its own way of deciding, beside which card to play."""

    def is_own(method: str) -> bool:
        return getattr(getattr(bot, method), "__func__", None) is not getattr(Bot, method)

    calls, provokes = is_own("call") or is_own("notice"), is_own("provoke") or bot.cheek > 0
    return ["call"] * calls + ["provoke"] * provokes


def decision(bot: Bot, question: str, view: View) -> Any:
    return getattr(bot, question)(view)


def on_equal_terms(player: Player) -> EqualBot:
    bot = levelled(player)
    return EqualBot(partial(decision, bot), own_questions(bot), str(bot))
