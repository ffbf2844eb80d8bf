"""The rivals, weakest first. Each has one idea more than the last."""

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.rivals.champion import Champion
from puzzlekit.ding.view import View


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
SECRETS = {
    "mouse": "The mouse plays any card, and calls only with its last two. Does yours call at all?",
    "random": "The random bot plays any card and misses no call. Could you make a call come true?",
    "joker": "The joker provokes what its last two cards are waiting for.",
    "trickster": "The trickster provokes all the time, and keeps the cards that it can provoke.",
    "champion": "The champion plans ahead, and does not always call. When is a call worth most?",
}
