"""Who could call right now? Testing every card after every event would be most of the work.

So each condition says what it `watches`, and one that was false is tested again only when
that has changed. The answer is always the same as every seat's `view.callable`.
"""

from functools import lru_cache

from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.game import Game


@lru_cache(maxsize=256)
def what_changed(just: tuple[str, ...], new_pile: bool) -> tuple[set[str], set[str]]:
    """What to test again in a hand that is as it was, and in one that has changed."""
    news = {"anything", *just, *["pile"] * new_pile}
    return news, news | {"hand", "pile"}


class Lookout:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.discards: tuple = ()  # the pile at the last look
        self.idle_hands: list[tuple] = [()] * game.players  # hands with nothing to call then

    def callable(self) -> dict[int, list[Card]]:
        """For each seat that has any, the cards whose condition holds."""
        now, idle_hands = self.game.positions[-1], self.idle_hands
        news, with_new_hand = what_changed(now.just, now.discards is not self.discards)
        self.discards = now.discards
        found: dict[int, list[Card]] = {}
        view, depth = now.view(0, self.game.log), len(now.discards)
        for seat, hand in enumerate(now.hands):
            changed = news if hand is idle_hands[seat] else with_new_hand
            view.seat = seat
            view.hand = idle_hands[seat] = hand
            for card in hand:
                condition = card.condition
                if condition.watches in changed and condition.depth <= depth:
                    try:
                        holds = condition.test(view)
                    except IndexError:
                        holds = condition.holds(view)  # it knows about too few discards
                    if holds:
                        found.setdefault(seat, []).append(card)
                        idle_hands[seat] = ()
        return found
