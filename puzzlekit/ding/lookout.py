"""Who could call right now? Testing every card after every event would be most of the work.

So each condition says what it `watches`, and one that was false is tested again only when
that has changed. The answer is always the same as every seat's `view.callable`.
"""

from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.game import Game


class Lookout:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.discards: tuple = ()  # the pile at the last look
        self.idle_hands: list[tuple] = [()] * game.players  # hands with nothing to call then

    def callable(self) -> dict[int, list[Card]]:
        """For each seat that has any, the cards whose condition holds."""
        now, idle_hands = self.game.positions[-1], self.idle_hands
        view = now.view(0)  # It goes round the table. Only the deck's own tests see this one.
        news = {"anything", *view.just}
        if now.discards is not self.discards:
            news.add("pile")
        self.discards = now.discards
        found: dict[int, list[Card]] = {}
        for seat, hand in enumerate(now.hands):
            changed = news if hand is idle_hands[seat] else news | {"hand", "pile"}
            view.seat = seat
            view.hand = idle_hands[seat] = hand
            for card in hand:
                if card.condition.watches in changed and card.condition.holds(view):
                    found.setdefault(seat, []).append(card)
                    idle_hands[seat] = ()
        return found
