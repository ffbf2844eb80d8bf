"""The rivals, weakest first. Each has one idea more than the last."""

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.rivals.champion import Champion
from puzzlekit.ding.rivals.foresight import after, longest_chain
from puzzlekit.ding.view import View


class Mouse(Bot):
    """Plays any card, and dares to call only with its last two."""

    name = "mouse"

    def call(self, view: View) -> Card | None:
        return super().call(view) if len(view.hand) <= 2 else None


class Thinker(Bot):
    """Plays the card that lets it make the most calls straight afterwards."""

    name = "thinker"

    def choose(self, view: View) -> Card:
        return max(view.playable, key=lambda card: longest_chain(after(view, card)))


class Trickster(Thinker):
    """Also provokes the cough, or whatever it may be, that one of its cards waits for."""

    name = "trickster"
    cheek = 1.0


RIVALS: dict[str, Bot] = {
    bot.name: bot for bot in [Mouse(), Bot(name="random"), Thinker(), Trickster(), Champion()]
}
#: What a learner is told of the rival that stopped them.
SECRETS = {
    "mouse": "The mouse plays any card, and calls only with its last two. Does yours call at all?",
    "random": "The random bot plays any card and misses no call. Which cards are worth keeping?",
    "thinker": "The thinker plays the card that lets it call DING! straight afterwards.",
    "trickster": "The trickster thinks ahead too, and provokes what its cards are waiting for.",
    "champion": "The champion does not always call when it can. When is a call worth the most?",
}
