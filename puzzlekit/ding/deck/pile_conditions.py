"""The 27 conditions about the discard pile and the cards just played."""

from collections.abc import Callable

from puzzlekit.ding.deck.vocabulary import Card, Condition
from puzzlekit.ding.events import UPHELD
from puzzlekit.ding.view import View


def pile(text: str, test: Callable[[View], bool], depth: int = 0) -> Condition:
    return Condition(text, test, depth=depth, watches="pile")


def top(depth: int, text: str, test: Callable[..., bool]) -> Condition:
    """A condition on the top few discards: `a` is the top card, `b` the one below, and so on."""
    unpack: dict[int, Callable[[View], bool]] = {  # quicker than slicing and test(*cards)
        1: lambda v: test(v.discards[-1]),
        2: lambda v: test((d := v.discards)[-1], d[-2]),
        3: lambda v: test((d := v.discards)[-1], d[-2], d[-3]),
        4: lambda v: test((d := v.discards)[-1], d[-2], d[-3], d[-4]),
        5: lambda v: test((d := v.discards)[-1], d[-2], d[-3], d[-4], d[-5]),
    }
    return pile(text, unpack[depth], depth)


def landed(kind: str, text: str, test: Callable[[Card], bool]) -> Condition:
    """A condition on the card that YOU, or someone, just put down by a "play" or a "call"."""
    yours = text.startswith("YOU")

    def just_landed(view: View) -> bool:
        move = view.recent[0]
        on_pile = kind == "play" or move.verdict == UPHELD
        return on_pile and (move.seat == view.seat) == yours and test(view.top)

    return Condition(text, just_landed, depth=1, after=kind)


def is_run(a: Card, b: Card, c: Card) -> bool:
    low, middle, high = sorted((a.number, b.number, c.number))
    return low + 1 == middle == high - 1


# fmt: off
PILE = [
    top(2, "the top card is exactly 1 higher than the one below",
        lambda a, b: a.number == b.number + 1),
    top(3, "there is a black and a white among the top three cards",
        lambda a, b, c: {"black", "white"} <= {a.colour, b.colour, c.colour}),
    landed("play", "someone just played a 7 on their turn", lambda card: card.number == 7),
    top(2, "the top card is double the one below", lambda a, b: a.number == 2 * b.number),
    top(3, "the top three numbers make a run, in any order", is_run),
    pile("the discard pile holds exactly 20 cards", lambda v: len(v.discards) == 20),
    top(2, "the top two cards add up to 10", lambda a, b: a.number + b.number == 10),
    top(3, "the top three cards are all one colour",
        lambda a, b, c: a.colour == b.colour == c.colour),
    landed("call", "YOU just got rid of an odd card with a DING!",
           lambda card: card.number % 2 == 1),
    top(2, "the top two numbers are 7 or more apart", lambda a, b: abs(a.number - b.number) >= 7),
    top(3, "the top three numbers make a sandwich, like 4, 7, 4",
        lambda a, b, c: a.number == c.number != b.number),
    pile("the discard pile holds three or more 5s",
         lambda v: [card.number for card in v.discards].count(5) >= 3),
    top(2, "the top two numbers multiply to more than 70", lambda a, b: a.number * b.number > 70),
    top(3, "the top three cards are all red, orange or yellow",
        lambda a, b, c: {a.colour, b.colour, c.colour} <= {"red", "orange", "yellow"}),
    top(3, "the top three cards all have the same number",
        lambda a, b, c: a.number == b.number == c.number),
    top(3, "the top card is the sum of the two below it",
        lambda a, b, c: a.number == b.number + c.number),
    landed("play", "YOU just played a blue or green card on your turn",
           lambda card: card.colour in ("blue", "green")),
    top(4, "the top four cards are all even",
        lambda a, b, c, d: 0 == a.number % 2 == b.number % 2 == c.number % 2 == d.number % 2),
    top(3, "the last three numbers went down, like 8, 5, 2",
        lambda a, b, c: a.number < b.number < c.number),
    top(5, "the top five cards are five different colours",
        lambda a, b, c, d, e: len({a.colour, b.colour, c.colour, d.colour, e.colour}) == 5),
    top(1, "the top card is pink and higher than 6", lambda a: a.colour == "pink" and a.number > 6),
    top(2, "the top two digits, top one first, make a square, like 49",
        lambda a, b: 10 * a.number + b.number in (16, 25, 36, 49, 64, 81)),
    top(4, "the last four numbers went up, down, up",
        lambda a, b, c, d: d.number < c.number > b.number < a.number),
    landed("call", "someone just got rid of a grey or orange card with a DING!",
           lambda card: card.colour in ("grey", "orange")),
    top(3, "the top three cards add up to less than 8",
        lambda a, b, c: a.number + b.number + c.number < 8),
    top(4, "the top four numbers are a pair on another pair, like 2, 2, 8, 8",
        lambda a, b, c, d: a.number == b.number != c.number == d.number),
    pile("the pile has 10 or more cards, and its top and bottom share a colour",
         lambda v: len(v.discards) >= 10 and v.top.colour == v.discards[0].colour),
]
# fmt: on
