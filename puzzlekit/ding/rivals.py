"""The ladder: rivals that each have one idea more than the last, and a bot's climb past them."""

import copy
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

from puzzlekit.ding.bots import Bot, Player, as_bot
from puzzlekit.ding.champion import Champion
from puzzlekit.ding.lab.isolation import shared_dice
from puzzlekit.ding.lab.simulation import Results, simulate
from puzzlekit.ding.lab.stats import Estimate, proportion
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.arguments import as_seed, one_of, whole
from puzzlekit.text.words import counted


class Mouse(Bot):
    """Plays any card, and dares to call only with its last two."""

    name = "mouse"

    def call(self, view: View) -> Card | None:
        return super().call(view) if len(view.hand) <= 2 else None


class Joker(Bot):
    """With its last two cards, it provokes the cough, or whatever it may be, that they wait for."""

    name = "joker"
    cheek = 1.0

    def provoke(self, view: View) -> str | None:
        return super().provoke(view) if len(view.hand) <= 2 else None


class Trickster(Bot):
    """Provokes whenever it can, and so keeps the cards that wait for something at the table."""

    name = "trickster"
    cheek = 1.0

    def choose(self, view: View) -> Card:
        return min(view.playable, key=lambda card: card.condition.kind == "table")


RIVALS: dict[str, Bot] = {
    bot.name: bot for bot in [Mouse(), Bot(name="random"), Joker(), Trickster(), Champion()]
}
#: What a learner is told of the rival that stopped them.
TIPS = {
    "mouse": "The mouse plays any card, and calls only with its last two. Does yours call at all?",
    "random": "The random bot plays any card and misses no call. Could you make a call come true?",
    "joker": "The joker provokes what its last two cards are waiting for.",
    "trickster": "The trickster provokes all the time, and keeps the cards that it can provoke.",
    "champion": "The champion plans ahead, and does not always call. When is a call worth most?",
}


BEATEN, CLOSE, STRONGER = "beaten", "too close to tell", "stronger than yours"
NEXT_STEPS = {
    BEATEN: "You have beaten the champion. There is no higher rung!",
    CLOSE: "These games cannot tell your bot from {rival!r}. Improve it, or play more games.",
    STRONGER: "{rival!r} is stronger than your bot, for now.",
}


def ladder(
    bot: Player, games: int = 300, seed: int | None = 1, *, start: str = "mouse"
) -> "Ladder":
    """Play your bot against each of the `RIVALS` from `start` up, until it fails to beat one.

    At each table sit two copies of your bot and two of the rival, all with the same reactions.
    A rival is beaten if the whole interval of your share of the wins lies above a half.

    >>> ladder("random", games=100).beaten
    ['mouse']
    """
    yours, games, seed = on_equal_terms(bot), whole("games", games, 1), as_seed(seed)
    climb, names = Ladder(str(yours), {}), list(RIVALS)
    for name in names[names.index(one_of("start", start, names)) :]:
        climb.matches[name] = simulate(games, [yours, RIVALS[name]] * 2, seed=seed, rotate=True)
        if name not in climb.beaten:
            break
    return climb


@dataclass(frozen=True, repr=False)
class Ladder:
    """How far a bot got. To watch a game: `ding.replay(climb.matches["mouse"], 0)`."""

    name: str
    matches: dict[str, Results]

    @property
    def shares(self) -> dict[str, Estimate]:
        """Against each rival that was played, your share of the games that somebody won."""
        return {
            rival: proportion(
                sum(bot in (0, 2) for bot in match.winning_bots), match.games - match.unfinished
            )
            for rival, match in self.matches.items()
        }

    @property
    def outcomes(self) -> dict[str, str]:
        return {
            rival: CLOSE if 0.5 in share else BEATEN if share.low > 0.5 else STRONGER
            for rival, share in self.shares.items()
        }

    @property
    def beaten(self) -> list[str]:
        return [rival for rival, outcome in self.outcomes.items() if outcome == BEATEN]

    @property
    def heading(self) -> str:
        games = counted(next(iter(self.matches.values())).games, "game")
        return f"{self.name} on the ladder: its share of the wins in {games} with each rival"

    @property
    def advice(self) -> str:
        rival, outcome = list(self.outcomes.items())[-1]
        tip = [] if outcome == BEATEN else [TIPS[rival]]
        return " ".join([NEXT_STEPS[outcome].format(rival=rival), *tip])

    def __repr__(self) -> str:
        rungs = [f"  {r:9}  {share}: {self.outcomes[r]}" for r, share in self.shares.items()]
        return "\n".join([self.heading, *rungs, self.advice])

    def plot(self) -> Any:
        from puzzlekit.pictures.ding.charts import plot_ladder

        return plot_ladder(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.plot()._repr_mimebundle_(**options)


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
