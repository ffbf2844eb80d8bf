"""The 27 conditions about the hands. Of other hands they use only the number of cards.

The called card still counts as part of YOUR hand.
"""

from collections.abc import Callable
from typing import Any

from puzzlekit.ding.deck.vocabulary import Condition
from puzzlekit.ding.view import View

EVEN = set(range(0, 82, 2))
NINE_OR_MORE = set(range(9, 82))
RUNS_OF_FOUR = [range(low, low + 4) for low in range(1, 7)]


def hands(text: str, test: Callable[[View], bool], **options: Any) -> Condition:
    return Condition(text, test, "hands", **options)


def numbers(text: str, test: Callable[[list[int]], bool]) -> Condition:
    """A condition on the numbers in YOUR hand."""
    return hands(text, lambda view: test([card.number for card in view.hand]), watches="hand")


def colours(text: str, test: Callable[[list[str]], bool]) -> Condition:
    """A condition on the colours in YOUR hand."""
    return hands(text, lambda view: test([card.colour for card in view.hand]), watches="hand")


def has_three_alike(values: list) -> bool:
    return len(set(values)) <= len(values) - 2 and max(map(values.count, values)) >= 3


def has_run_of_four(values: list[int]) -> bool:
    return len(values) >= 4 and any(map(set(values).issuperset, RUNS_OF_FOUR))


def has_black_and_white_twins(view: View) -> bool:
    both = [card.number for card in view.hand if card.colour in ("black", "white")]
    return len(set(both)) < len(both)


def on_left(view: View) -> int:
    """How many cards YOUR left-hand neighbour holds."""
    return view.counts[(view.seat + 1) % len(view.counts)]


def on_right(view: View) -> int:
    return view.counts[view.seat - 1]


def drawer(view: View) -> int:
    """The seat that just drew a card on its turn, or -1 if there was nothing to draw."""
    move = view.recent[0]
    return move.seat if move.drew else -1


# fmt: off
HANDS = [
    colours("YOU hold three cards of one colour", has_three_alike),
    hands("someone has only one card left", lambda v: 1 in v.counts and 1 in v.others),
    numbers("YOUR cards add up to 7, 14 or 21", lambda n: sum(n) in (7, 14, 21)),
    numbers("YOU hold three cards with the same number", has_three_alike),
    hands("everyone holds an odd number of cards", lambda v: EVEN.isdisjoint(v.counts)),
    hands("YOU just drew a card that matches the top card",
          lambda v: drawer(v) == v.seat and v.hand[-1].matches(v.top), after="draw"),
    numbers("YOU hold four numbers in a row, like 3, 4, 5, 6", has_run_of_four),
    hands("someone holds nine or more cards",
          lambda v: not NINE_OR_MORE.isdisjoint(v.counts) and max(v.others) >= 9),
    hands("YOU hold just two cards, and they match each other",
          lambda v: len(v.hand) == 2 and v.hand[0].matches(v.hand[1]), watches="hand"),
    numbers("YOU hold two or more cards, all even",
            lambda n: len(n) >= 2 and EVEN.issuperset(n)),
    hands("everyone holds the same number of cards, six or fewer",
          lambda v: v.counts[0] == v.counts[1] <= 6 and len(set(v.counts)) == 1),
    hands("three or more of YOUR cards match the top card",
          lambda v: len(v.hand) >= 3 and len(v.playable) >= 3, watches="pile"),
    numbers("YOUR cards add up to more than 40", lambda n: sum(n) > 40),
    hands("YOU hold at least two more cards than anyone else",
          lambda v: (n := sorted(v.counts))[-1] == len(v.hand) >= n[-2] + 2),
    hands("YOU hold a black and a white card with the same number",
          has_black_and_white_twins, watches="hand"),
    colours("YOU hold six different colours", lambda c: len(set(c)) >= 6),
    hands("both YOUR neighbours hold fewer than four cards",
          lambda v: on_right(v) < 4 and on_left(v) < 4),
    hands("it is YOUR turn, and none of your six or more cards matches",
          lambda v: v.turn == v.seat and len(v.hand) >= 6 and not v.playable),
    numbers("YOU hold pairs of three different numbers",
            lambda n: len(n) >= 6 and len({x for x in n if n.count(x) >= 2}) >= 3),
    hands("the player on YOUR left holds exactly twice as many cards as you",
          lambda v: on_left(v) == 2 * len(v.hand)),
    hands("someone just drew, and now holds as many cards as the top number",
          lambda v: drawer(v) not in (-1, v.seat) and v.counts[drawer(v)] == v.top.number,
          after="draw"),
    numbers("YOU hold two or more cards, no two more than 2 apart",
            lambda n: len(n) >= 2 and max(n) - min(n) <= 2),
    hands("all the hands together hold exactly 15 cards", lambda v: sum(v.counts) == 15),
    hands("YOU hold three or more cards, all higher than the top card",
          lambda v: len(v.hand) >= 3 and min([c.number for c in v.hand]) > v.top.number,
          watches="pile"),
    hands("the player on YOUR right just drew, and still holds fewer cards than you",
          lambda v: drawer(v) == (v.seat - 1) % len(v.counts) and on_right(v) < len(v.hand),
          after="draw"),
    hands("the biggest hand has at least five more cards than the smallest",
          lambda v: (n := sorted(v.counts))[-1] - n[0] >= 5),
    colours("YOU hold two or more cards, all black, grey or white",
            lambda c: len(c) >= 2 and set(c) <= {"black", "grey", "white"}),
]
# fmt: on
