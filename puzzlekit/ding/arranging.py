"""Set a scene by hand, to try out a rule, a condition or a bot."""

from collections.abc import Sequence
from typing import Any

from puzzlekit.ding.deck.cards import Cards, cards
from puzzlekit.ding.events import HAPPENING_KINDS, MOVES, UPHELD, Event, event_kind
from puzzlekit.ding.game import Game
from puzzlekit.ding.rules import Rules
from puzzlekit.ding.view import View
from puzzlekit.text.arguments import whole


def show(shown: Cards, marked: Cards = (), title: str = "") -> Any:
    """A picture of some cards, with a tick on any `marked` ones."""
    from puzzlekit.pictures.ding.cards import plot_cards

    return plot_cards(shown, marked, title)


def arrange(
    hands: Sequence[Cards],
    discards: Cards,
    draw_pile: Cards = (),
    rules: Rules | None = None,
    names: Sequence[str] = (),
) -> Game:
    """A game with these hands and discards (top card last), ready to be played on.

    `draw_pile` gives the next cards to be drawn; the rest of the deck lies shuffled below them.

    >>> arrange(["blue 2, red 1", "white 3"], "blue 7").play(0, "blue 2")
    <Seat 0 played the blue 2.>
    """
    if isinstance(hands, str) or (names and len(names) != len(hands)):
        raise ValueError("Give a list with one hand for each player, like ['red 1', 'blue 7'].")
    game = Game(list(names) or len(hands), rules)
    unused = {card: card for hand in game.hands for card in hand}
    unused |= {card: card for card in game.discards + game.draw_pile}

    def take(wanted: Cards) -> tuple:
        try:
            return tuple([unused.pop(card) for card in cards(wanted)])
        except KeyError as twice:
            raise ValueError(f"There is only one {twice} in the deck.") from None

    dealt, pile, next_cards = [take(hand) for hand in hands], take(discards), take(draw_pile)
    if not all(dealt) or not pile:
        raise ValueError("Every hand, and the discard pile, needs at least one card.")
    game.start(dealt, pile, next_cards + tuple(unused))
    return game


def situation(
    hand: Cards = (),
    discards: Cards = "blue 7",
    others: Sequence[int] = (8, 8, 8),
    just: Sequence[tuple] = (),
    turn: int = 0,
) -> View:
    """What seat 0 would see, without the trouble of a whole game.

    `others` says how many cards seats 1, 2, ... hold. `just` lists what has just happened, as
    (seat, kind) or (seat, kind, target): `[(1, "play"), (2, "cough"), (3, "point", 0)]`.

    >>> situation("blue 2, red 1, pink 7", discards="blue 7").playable
    [blue 2, pink 7]
    """
    mine, pile = tuple(cards(hand)), tuple(cards(discards))
    counts = (len(mine), *[whole("A hand's size", count, 0, 80) for count in others])
    last_seat = whole("The number of players", len(counts), 2, 7) - 1
    if not pile:
        raise ValueError("The discard pile needs at least one card.")

    def event(seat: int, kind: str, target: int | None = None) -> Event:
        whole("seat", seat, 0, last_seat)
        event_kind(kind, (*MOVES, *HAPPENING_KINDS))
        card = pile[-1] if kind in ("deal", "play", "call") else None
        verdict = UPHELD if kind == "call" else None
        return Event(kind, seat, card, int(kind == "draw"), verdict=verdict, target=target)

    recent: tuple[Event, ...] = ()
    for each in [event(*row) for row in just]:
        recent = (each,) if each.is_move else (*recent, each)
    kinds, left = tuple(each.kind for each in recent), max(0, 81 - sum(counts) - len(pile))
    turn = whole("turn", turn, 0, last_seat)
    return View(0, mine, pile, counts, turn, left, recent, kinds, recent)
