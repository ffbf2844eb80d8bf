"""Who could call right now? Testing every card after every event would be most of the work.

So each condition says what it `watches`, and one that was false is tested again only when
that has changed. This alters no game: it only saves asking bots that have nothing to say.
"""

from .game import Game


class Lookout:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.discards: tuple = ()  # the pile at the last look
        self.idle_hands: list[tuple] = [()] * game.players  # hands with nothing to call then

    def seats(self) -> list[int]:
        """The seats that hold a card whose condition is true."""
        now, log = self.game.positions[-1], self.game.log
        news = {"anything", *now.just}
        if now.discards is not self.discards:
            self.discards = now.discards
            news.add("pile")
        found = []
        for seat, hand in enumerate(now.hands):
            changed = news if hand is self.idle_hands[seat] else news | {"hand", "pile"}
            self.idle_hands[seat], view = hand, None
            for card in hand:
                if card.condition.watches in changed:
                    view = view or now.view(seat, log)
                    if card.condition.holds(view):
                        self.idle_hands[seat] = ()
                        found.append(seat)
                        break
        return found
