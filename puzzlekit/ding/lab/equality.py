"""Seat bots on equal terms: all are as quick and as watchful, so only their decisions count."""

import copy
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.lab.isolation import shared_dice
from puzzlekit.ding.lab.seating import Player, as_bot
from puzzlekit.ding.view import View

REACTIONS = ("attention", "reaction", "false_calls", "gullibility")
#: Given "choose", "call" or "provoke", and a view, it gives a bot's answer.
Decide = Callable[[str, View], Any]


class EqualBot(Bot):
    """Has the usual reactions, whatever the bot that decides for it may do to its own."""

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
