"""The 27 conditions about the discard pile and the cards just played."""

from collections.abc import Callable

from .events import UPHELD
from .view import View
from .vocabulary import Card, Condition


def numbers(depth: int, text: str, test: Callable[[list[int]], bool]) -> Condition:
    """A condition on the numbers of the top few discards. `n[0]` is the top card's."""
    top_first = slice(-1, -depth - 1, -1)
    return Condition(text, lambda v: test([c.number for c in v.discards[top_first]]), depth=depth)


def colours(depth: int, text: str, test: Callable[[set[str]], bool]) -> Condition:
    """A condition on the set of colours among the top few discards."""
    return Condition(text, lambda v: test({c.colour for c in v.discards[-depth:]}), depth=depth)


def landed(kind: str, text: str, test: Callable[[Card], bool]) -> Condition:
    """A condition on the card that YOU, or someone, just put down by a "play" or a "call"."""
    yours = text.startswith("YOU")

    def just_landed(view: View) -> bool:
        move = view.recent[0]
        on_pile = kind == "play" or move.verdict == UPHELD
        return on_pile and (move.seat == view.seat) == yours and test(view.top)

    return Condition(text, just_landed, depth=1, after=kind)


# fmt: off
PILE = [
    numbers(2, "the top card is exactly 1 higher than the one below", lambda n: n[0] == n[1] + 1),
    colours(2, "the top two cards are black and white", lambda c: c == {"black", "white"}),
    landed("play", "someone just played a 7 on their turn", lambda card: card.number == 7),
    numbers(2, "the top card is double the one below", lambda n: n[0] == 2 * n[1]),
    numbers(3, "the top three numbers make a run, in any order",
            lambda n: len(set(n)) == 3 and max(n) - min(n) == 2),
    Condition("the discard pile holds exactly 20 cards", lambda v: len(v.discards) == 20),
    numbers(2, "the top two cards add up to 15", lambda n: sum(n) == 15),
    colours(4, "the top four cards are all one colour", lambda c: len(c) == 1),
    landed("call", "YOU just got rid of an odd card with a DING!",
           lambda card: card.number % 2 == 1),
    numbers(2, "the top two cards are a 1 and a 9", lambda n: set(n) == {1, 9}),
    numbers(3, "the top three numbers make a sandwich, like 4, 7, 4",
            lambda n: n[0] == n[2] != n[1]),
    Condition("the discard pile holds five or more 5s",
              lambda v: [c.number for c in v.discards].count(5) >= 5),
    numbers(2, "the top two numbers multiply to more than 70", lambda n: n[0] * n[1] > 70),
    colours(3, "the top three cards are red, yellow and green, in any order",
            lambda c: c == {"red", "yellow", "green"}),
    numbers(4, "the top four cards all have the same number", lambda n: len(set(n)) == 1),
    numbers(3, "the top card is the sum of the two below it", lambda n: n[0] == n[1] + n[2]),
    landed("play", "YOU just played a blue or green card on your turn",
           lambda card: card.colour in ("blue", "green")),
    numbers(5, "the top five cards are all even", lambda n: not any(x % 2 for x in n)),
    numbers(3, "the top three numbers fall: each is lower than the one below",
            lambda n: n[0] < n[1] < n[2]),
    colours(6, "the top six cards are six different colours", lambda c: len(c) == 6),
    Condition("the top card is pink and higher than 6",
              lambda v: v.top.colour == "pink" and v.top.number > 6, depth=1),
    numbers(2, "the top two digits, top one first, make a square, like 49",
            lambda n: 10 * n[0] + n[1] in (16, 25, 36, 49, 64, 81)),
    numbers(4, "the last four numbers went up, down, up", lambda n: n[3] < n[2] > n[1] < n[0]),
    landed("call", "someone just got rid of a grey or orange card with a DING!",
           lambda card: card.colour in ("grey", "orange")),
    numbers(3, "the top three cards add up to less than 6", lambda n: sum(n) < 6),
    numbers(4, "the top four numbers are a pair on another pair, like 2, 2, 8, 8",
            lambda n: n[0] == n[1] != n[2] == n[3]),
    Condition("the pile has 10 or more cards, and its top and bottom share a colour",
              lambda v: len(v.discards) >= 10 and v.top.colour == v.discards[0].colour),
]
# fmt: on
