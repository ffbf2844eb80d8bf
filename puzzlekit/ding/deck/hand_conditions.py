"""The 27 conditions about the hands. Of other hands they use only the number of cards.

Each is its words, its test, its evidence, and its words again with a name in place of YOU.
The called card still counts as part of YOUR hand.
"""

from collections.abc import Callable
from typing import Any

from puzzlekit.ding.deck import hand_evidence as show
from puzzlekit.ding.deck.evidence import Witness, explained
from puzzlekit.ding.deck.hand_evidence import COLOURLESS, drawer, on_left, on_right, right_drew
from puzzlekit.ding.deck.vocabulary import Condition
from puzzlekit.ding.view import View

EVEN = set(range(0, 82, 2))
RUNS_OF_FOUR = [range(low, low + 4) for low in range(1, 7)]


def hands(
    text: str, test: Callable[[View], bool], witness: Witness, about: str = "", **options: Any
) -> Condition:
    return explained(Condition(text, test, "hands", **options), witness, about)


def numbers(text: str, test: Callable[[list[int]], bool], *explainer: Any) -> Condition:
    """A condition on the numbers in YOUR hand."""
    return hands(text, lambda v: test([c.number for c in v.hand]), *explainer, watches="hand")


def colours(text: str, test: Callable[[list[str]], bool], *explainer: Any) -> Condition:
    """A condition on the colours in YOUR hand."""
    return hands(text, lambda v: test([c.colour for c in v.hand]), *explainer, watches="hand")


def has_three_alike(values: list) -> bool:
    return len(set(values)) <= len(values) - 2 and max(map(values.count, values)) >= 3


def has_run_of_four(values: list[int]) -> bool:
    return len(values) >= 4 and any(map(set(values).issuperset, RUNS_OF_FOUR))


def has_black_and_white_twins(view: View) -> bool:
    both = [card.number for card in view.hand if card.colour in ("black", "white")]
    return len(set(both)) < len(both)


def drew_up_to_top_number(view: View) -> bool:
    seat = drawer(view)
    return seat is not None and seat != view.seat and view.counts[seat] == view.top.number


# fmt: off
HANDS = [
    colours("YOU hold three cards of one colour", has_three_alike,
            show.commonest_colour, "{name} holds three cards of one colour"),
    hands("someone has only one card left", lambda v: 1 in v.others, show.smallest_other),
    numbers("YOUR cards add up to 7, 14 or 21", lambda n: sum(n) in (7, 14, 21),
            show.total, "{name}'s cards add up to 7, 14 or 21"),
    numbers("YOU hold three cards with the same number", has_three_alike,
            show.commonest_number, "{name} holds three cards with the same number"),
    hands("everyone holds an odd number of cards", lambda v: EVEN.isdisjoint(v.counts),
          show.all_sizes),
    hands("YOU just drew a card that matches the top card",
          lambda v: drawer(v) == v.seat and v.hand[-1].matches(v.top),
          show.own_draw, "{name} just drew a card that matches the top card", after="draw"),
    numbers("YOU hold four numbers in a row, like 3, 4, 5, 6", has_run_of_four,
            show.longest_run, "{name} holds four numbers in a row, like 3, 4, 5, 6"),
    hands("someone holds nine or more cards", lambda v: max(v.others) >= 9, show.biggest_other),
    hands("YOU hold just two cards, and they match each other",
          lambda v: len(v.hand) == 2 and v.hand[0].matches(v.hand[1]),
          show.the_last_two, "{name} holds just two cards, and they match each other",
          watches="hand"),
    numbers("YOU hold two or more cards, all even", lambda n: len(n) >= 2 and EVEN.issuperset(n),
            show.evens, "{name} holds two or more cards, all even"),
    hands("everyone holds the same number of cards, six or fewer",
          lambda v: len(set(v.counts)) == 1 and v.counts[0] <= 6, show.all_sizes),
    hands("three or more of YOUR cards match the top card", lambda v: len(v.playable) >= 3,
          show.matches, "three or more of {name}'s cards match the top card", watches="pile"),
    numbers("YOUR cards add up to more than 40", lambda n: sum(n) > 40,
            show.total, "{name}'s cards add up to more than 40"),
    hands("YOU hold at least two more cards than anyone else",
          lambda v: len(v.hand) >= max(v.others) + 2,
          show.lead, "{name} holds at least two more cards than anyone else"),
    hands("YOU hold a black and a white card with the same number", has_black_and_white_twins,
          show.twins, "{name} holds a black and a white card with the same number", watches="hand"),
    colours("YOU hold six different colours", lambda c: len(set(c)) >= 6,
            show.different_colours, "{name} holds six different colours"),
    hands("both YOUR neighbours hold fewer than four cards",
          lambda v: on_right(v) < 4 and on_left(v) < 4,
          show.neighbours, "both {name}'s neighbours hold fewer than four cards"),
    hands("it is YOUR turn, and none of your six or more cards matches",
          lambda v: v.turn == v.seat and len(v.hand) >= 6 and not v.playable,
          show.stuck, "it is {name}'s turn, and none of their six or more cards matches"),
    numbers("YOU hold pairs of three different numbers",
            lambda n: len(n) >= 6 and len({x for x in n if n.count(x) >= 2}) >= 3,
            show.pairs, "{name} holds pairs of three different numbers"),
    hands("the player on YOUR left holds exactly twice as many cards as you",
          lambda v: on_left(v) == 2 * len(v.hand), show.left_neighbour,
          "the player on {name}'s left holds exactly twice as many cards as {name}"),
    hands("someone just drew, and now holds as many cards as the top number",
          drew_up_to_top_number, show.anothers_draw, after="draw"),
    numbers("YOU hold two or more cards, no two more than 2 apart",
            lambda n: len(n) >= 2 and max(n) - min(n) <= 2,
            show.spread, "{name} holds two or more cards, no two more than 2 apart"),
    hands("all the hands together hold exactly 15 cards", lambda v: sum(v.counts) == 15,
          show.all_together),
    hands("YOU hold three or more cards, all higher than the top card",
          lambda v: len(v.hand) >= 3 and min([c.number for c in v.hand]) > v.top.number,
          show.higher, "{name} holds three or more cards, all higher than the top card",
          watches="pile"),
    hands("the player on YOUR right just drew, and still holds fewer cards than you",
          lambda v: right_drew(v) and on_right(v) < len(v.hand), show.right_draw,
          "the player on {name}'s right just drew, and still holds fewer cards than {name}",
          after="draw"),
    hands("the biggest hand has at least five more cards than the smallest",
          lambda v: max(v.counts) - min(v.counts) >= 5, show.extremes),
    colours("YOU hold two or more cards, all black, grey or white",
            lambda c: len(c) >= 2 and set(c) <= COLOURLESS,
            show.colourless, "{name} holds two or more cards, all black, grey or white"),
]
# fmt: on
