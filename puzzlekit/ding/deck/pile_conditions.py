"""The 27 conditions about the discard pile and the cards just played.

Each is its words, its test, and its evidence.
"""

from collections.abc import Callable
from itertools import pairwise

from puzzlekit.ding.deck.evidence import (
    NOT_THE_HOLDER,
    Evidence,
    explained,
    instead,
    not_the_caller,
)
from puzzlekit.ding.events import Names
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import COLOUR_NAMES, Card, Condition
from puzzlekit.text.language import Plural, _, joined
from puzzlekit.text.words import listing, n_cards

Pile = tuple[Card, ...]  # the top card is last
NOBODY_HAS = {
    "play": _("Nobody has just played a card on their turn."),
    "call": _("Nobody has just got rid of a card with a DING! call."),
}
FIVES = Plural("The discard pile holds {n} five.", "The discard pile holds {n} fives.")


def pile(text: str, test: Callable[[Pile], bool], shows: Callable[[Pile], Evidence]) -> Condition:
    """A condition on the whole pile."""
    condition = Condition(text, lambda view: test(view.discards), watches="pile")
    return explained(condition, lambda view, names: shows(view.discards))


def top(depth: int, text: str, test: Callable[..., bool], shows: Callable[..., str]) -> Condition:
    """A condition on the top few discards: `a` is the top card, `b` the one below, and so on."""
    from_top = slice(-1, -1 - depth, -1)

    def on_top(view: View) -> bool:
        cards = view.discards
        if len(cards) < depth:
            return False
        if depth == 2:  # The two commonest depths are spelt out, since a call with * is slow.
            return test(cards[-1], cards[-2])
        return test(cards[-1], cards[-2], cards[-3]) if depth == 3 else test(*cards[from_top])

    def show(view: View, names: Names) -> Evidence:
        cards = view.discards[from_top]
        return Evidence(shows(*cards), cards[::-1] if shows is ups_and_downs else cards)

    return explained(Condition(text, on_top, depth=depth, watches="pile"), show)


def landed(
    kind: str, text: str, test: Callable[[Card], bool], *, by_you: bool = False, about: str = ""
) -> Condition:
    """A condition on the card that YOU, or someone, just put down by a "play" or a "call"."""

    def just_landed(view: View) -> bool:
        move = view.recent[0]
        return move.laid and (move.seat == view.seat) == by_you and test(view.top)

    def show(view: View, names: Names) -> Evidence:
        if kind not in view.just or not view.recent[0].laid:
            return instead(NOBODY_HAS[kind], view, names)
        told = [view.recent[0].describe(names)]
        if view.you(kind) != by_you:
            told.append(not_the_caller(view, names) if by_you else NOT_THE_HOLDER)
        return Evidence(joined(told), (view.top,))

    return explained(Condition(text, just_landed, depth=1, after=kind), show, about)


def is_run(a: Card, b: Card, c: Card) -> bool:
    low, middle, high = sorted((a.number, b.number, c.number))
    return low + 1 == middle == high - 1


def fives(discards: Pile) -> Pile:
    return tuple([card for card in discards if card.number == 5])


# Evidence that is too long for a line, or that several cards share


def top_and_below(a: Card, b: Card) -> str:
    return _("The top number is {a}, and the one below is {b}.", a=a.number, b=b.number)


def top_numbers(*cards: Card) -> str:
    return _("From the top, the numbers are {all}.", all=listing(card.number for card in cards))


def top_colours(*cards: Card) -> str:
    colours = listing(COLOUR_NAMES[card.colour] for card in cards)
    return _("From the top, the colours are {all}.", all=colours)


def sum_of(*cards: Card) -> str:
    """The numbers of some cards as a sum.

    >>> from puzzlekit import ding
    >>> sum_of(*ding.cards("red 7, blue 3"))
    '7 + 3 = 10'
    """
    numbers = [card.number for card in cards]
    return f"{' + '.join(map(str, numbers))} = {sum(numbers)}"


def ups_and_downs(*cards: Card) -> str:
    """The only evidence that goes in the order played, and not from the top."""
    played = [card.number for card in reversed(cards)]
    steps = [_("up") if b > a else _("down") if b < a else _("level") for a, b in pairwise(played)]
    numbers, ways = joined(map(str, played), ", "), joined(steps, ", ")
    return _("In the order played, the numbers went {numbers}: {ways}.", numbers=numbers, ways=ways)


def top_and_bottom(discards: Pile) -> Evidence:
    size, upper, lower = n_cards(len(discards)), discards[-1], discards[0]
    text = _("The pile has {size}, with the {upper} on top and the {lower} at the bottom.")
    cards = tuple(dict.fromkeys((upper, lower)))
    return Evidence(text.format(size=size, upper=upper, lower=lower), cards)


# fmt: off
PILE = [
    top(2, _("the top card is exactly 1 higher than the one below"),
        lambda a, b: a.number == b.number + 1, top_and_below),
    top(3, _("there is a black and a white among the top three cards"),
        lambda a, b, c: {"black", "white"} <= {a.colour, b.colour, c.colour}, top_colours),
    landed("play", _("someone just played a 7 on their turn"), lambda card: card.number == 7),
    top(2, _("the top card is double the one below"),
        lambda a, b: a.number == 2 * b.number, top_and_below),
    top(3, _("the top three numbers make a run, in any order"), is_run, top_numbers),
    pile(_("the discard pile holds exactly 20 cards"), lambda p: len(p) == 20,
         lambda p: Evidence(_("The discard pile holds {cards}.", cards=n_cards(len(p))), p[::-1])),
    top(2, _("the top two cards add up to 10"), lambda a, b: a.number + b.number == 10,
        lambda a, b: _("The top two cards make {sum}.", sum=sum_of(a, b))),
    top(3, _("the top three cards are all one colour"),
        lambda a, b, c: a.colour == b.colour == c.colour, top_colours),
    landed("call", _("YOU just got rid of an odd card with a DING!"),
           lambda card: card.number % 2 == 1,
           by_you=True, about=_("{name} just got rid of an odd card with a DING!")),
    top(2, _("the top two numbers are 7 or more apart"), lambda a, b: abs(a.number - b.number) >= 7,
        lambda a, b: _("The top two numbers, {a} and {b}, are {gap} apart.",
                       a=a.number, b=b.number, gap=abs(a.number - b.number))),
    top(3, _("the top three numbers make a sandwich, like 4, 7, 4"),
        lambda a, b, c: a.number == c.number != b.number, top_numbers),
    pile(_("the discard pile holds three or more 5s"), lambda p: len(fives(p)) >= 3,
         lambda p: Evidence(FIVES(len(fives(p))), fives(p))),
    top(2, _("the top two numbers multiply to more than 70"), lambda a, b: a.number * b.number > 70,
        lambda a, b: _("The top two numbers make {a} × {b} = {product}.",
                       a=a.number, b=b.number, product=a.number * b.number)),
    top(3, _("the top three cards are all red, orange or yellow"),
        lambda a, b, c: {a.colour, b.colour, c.colour} <= {"red", "orange", "yellow"}, top_colours),
    top(3, _("the top three cards all have the same number"),
        lambda a, b, c: a.number == b.number == c.number, top_numbers),
    top(3, _("the top card is the sum of the two below it"),
        lambda a, b, c: a.number == b.number + c.number,
        lambda a, b, c: _("The top number is {a}, and the two below it make {sum}.",
                          a=a.number, sum=sum_of(b, c))),
    landed("play", _("YOU just played a blue or green card on your turn"),
           lambda card: card.colour in ("blue", "green"),
           by_you=True, about=_("{name} just played a blue or green card on their turn")),
    top(4, _("the top four cards are all even"),
        lambda a, b, c, d: 0 == a.number % 2 == b.number % 2 == c.number % 2 == d.number % 2,
        top_numbers),
    top(3, _("the last three numbers went down, like 8, 5, 2"),
        lambda a, b, c: a.number < b.number < c.number, ups_and_downs),
    top(5, _("the top five cards are five different colours"),
        lambda a, b, c, d, e: len({a.colour, b.colour, c.colour, d.colour, e.colour}) == 5,
        top_colours),
    top(1, _("the top card is pink and higher than 6"),
        lambda a: a.colour == "pink" and a.number > 6,
        lambda a: _("The top card is the {card}.", card=a)),
    top(2, _("the top two digits, top one first, make a square, like 49"),
        lambda a, b: 10 * a.number + b.number in (16, 25, 36, 49, 64, 81),
        lambda a, b: _("Top one first, the digits make {a}{b}.", a=a.number, b=b.number)),
    top(4, _("the last four numbers went up, down, up"),
        lambda a, b, c, d: d.number < c.number > b.number < a.number, ups_and_downs),
    landed("call", _("someone just got rid of a grey or orange card with a DING!"),
           lambda card: card.colour in ("grey", "orange")),
    top(3, _("the top three cards add up to less than 8"),
        lambda a, b, c: a.number + b.number + c.number < 8,
        lambda a, b, c: _("The top three cards make {sum}.", sum=sum_of(a, b, c))),
    top(4, _("the top four numbers are a pair on another pair, like 2, 2, 8, 8"),
        lambda a, b, c, d: a.number == b.number != c.number == d.number, top_numbers),
    pile(_("the pile has 10 or more cards, and its top and bottom share a colour"),
         lambda p: len(p) >= 10 and p[-1].colour == p[0].colour, top_and_bottom),
]
# fmt: on
