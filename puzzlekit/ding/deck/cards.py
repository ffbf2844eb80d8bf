"""The 81 cards, and the condition that is printed on each.

There are 27 conditions of each kind: about the pile, about the hands, and about what players do
at the table. Each has its words, its test, and the evidence that explains a verdict. One that
speaks of YOU has its words once more, with a name in place of YOU.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from puzzlekit.ding.deck import evidence as tell
from puzzlekit.ding.deck.evidence import COLOURLESS, Evidence, Show, drawer, on_left, on_right
from puzzlekit.ding.events import Names
from puzzlekit.ding.happenings import HAPPENINGS, Happening
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import COLOURS, NUMBERS, Card, Condition
from puzzlekit.text.language import _

Cards = str | Iterable[Card | str]  # cards, their names, or one text such as "red 1, blue 7"
EVEN = set(range(0, 82, 2))
RUNS_OF_FOUR = [range(low, low + 4) for low in range(1, 7)]


def printed(
    text: str, test: Callable[[View], bool], show: Show, about: str = "", **options: Any
) -> Condition:
    """One of the deck's own conditions."""
    condition = Condition(text, test, **options)
    object.__setattr__(condition, "explainer", show)  # A Condition refuses plain assignment.
    object.__setattr__(condition, "about", about)
    return condition


pile = partial(printed, watches="pile")  # A condition on the whole pile.
hands = partial(printed, kind="hands")  # Of the others' hands it uses only the number of cards.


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
        return Evidence(shows(*cards), cards[::-1] if shows is tell.ups_and_downs else cards)

    return pile(text, on_top, show, depth=depth)


def landed(
    kind: str, text: str, test: Callable[[Card], bool], *, by_you: bool = False, about: str = ""
) -> Condition:
    """A condition on the card that YOU, or someone, just put down by a "play" or a "call"."""

    def just_landed(view: View) -> bool:
        move = view.recent[0]
        return move.laid and (move.seat == view.seat) == by_you and test(view.top)

    show = partial(tell.card_laid, kind, by_you)
    return printed(text, just_landed, show, about, depth=1, after=kind)


def numbers(text: str, test: Callable[[list[int]], bool], *explainer: Any) -> Condition:
    """A condition on the numbers in YOUR hand. The called card still counts."""
    return hands(text, lambda v: test([c.number for c in v.hand]), *explainer, watches="hand")


def colours(text: str, test: Callable[[list[str]], bool], *explainer: Any) -> Condition:
    """A condition on the colours in YOUR hand."""
    return hands(text, lambda v: test([c.colour for c in v.hand]), *explainer, watches="hand")


def at_the_table(happening: Happening) -> Condition:
    """The condition that someone does this (to YOU, if it is aimed at a player)."""
    name = happening.name

    def done_to_you(view: View) -> bool:
        return any(event.kind == name and event.target == view.seat for event in view.recent)

    test = done_to_you if happening.aimed else lambda view: view.someone(name)
    show = partial(tell.what_happened, happening)
    return printed(happening.text, test, show, happening.about, kind="table", after=name)


def is_run(a: Card, b: Card, c: Card) -> bool:
    low, middle, high = sorted((a.number, b.number, c.number))
    return low + 1 == middle == high - 1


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
PILE = [
    top(2, _("the top card is exactly 1 higher than the one below"),
        lambda a, b: a.number == b.number + 1, tell.top_and_below),
    top(3, _("there is a black and a white among the top three cards"),
        lambda a, b, c: {"black", "white"} <= {a.colour, b.colour, c.colour}, tell.top_colours),
    landed("play", _("someone just played a 7 on their turn"), lambda card: card.number == 7),
    top(2, _("the top card is double the one below"),
        lambda a, b: a.number == 2 * b.number, tell.top_and_below),
    top(3, _("the top three numbers make a run, in any order"), is_run, tell.top_numbers),
    pile(_("the discard pile holds exactly 20 cards"), lambda v: len(v.discards) == 20,
         tell.pile_size),
    top(2, _("the top two cards add up to 10"), lambda a, b: a.number + b.number == 10,
        lambda a, b: _("The top two cards make {sum}.", sum=tell.sum_of(a, b))),
    top(3, _("the top three cards are all one colour"),
        lambda a, b, c: a.colour == b.colour == c.colour, tell.top_colours),
    landed("call", _("YOU just got rid of an odd card with a DING!"),
           lambda card: card.number % 2 == 1,
           by_you=True, about=_("{name} just got rid of an odd card with a DING!")),
    top(2, _("the top two numbers are 7 or more apart"), lambda a, b: abs(a.number - b.number) >= 7,
        lambda a, b: _("The top two numbers, {a} and {b}, are {gap} apart.",
                       a=a.number, b=b.number, gap=abs(a.number - b.number))),
    top(3, _("the top three numbers make a sandwich, like 4, 7, 4"),
        lambda a, b, c: a.number == c.number != b.number, tell.top_numbers),
    pile(_("the discard pile holds three or more 5s"),
         lambda v: [c.number for c in v.discards].count(5) >= 3, tell.fives),
    top(2, _("the top two numbers multiply to more than 70"), lambda a, b: a.number * b.number > 70,
        lambda a, b: _("The top two numbers make {a} × {b} = {product}.",
                       a=a.number, b=b.number, product=a.number * b.number)),
    top(3, _("the top three cards are all red, orange or yellow"),
        lambda a, b, c: {a.colour, b.colour, c.colour} <= {"red", "orange", "yellow"},
        tell.top_colours),
    top(3, _("the top three cards all have the same number"),
        lambda a, b, c: a.number == b.number == c.number, tell.top_numbers),
    top(3, _("the top card is the sum of the two below it"),
        lambda a, b, c: a.number == b.number + c.number,
        lambda a, b, c: _("The top number is {a}, and the two below it make {sum}.",
                          a=a.number, sum=tell.sum_of(b, c))),
    landed("play", _("YOU just played a blue or green card on your turn"),
           lambda card: card.colour in ("blue", "green"),
           by_you=True, about=_("{name} just played a blue or green card on their turn")),
    top(4, _("the top four cards are all even"),
        lambda a, b, c, d: 0 == a.number % 2 == b.number % 2 == c.number % 2 == d.number % 2,
        tell.top_numbers),
    top(3, _("the last three numbers went down, like 8, 5, 2"),
        lambda a, b, c: a.number < b.number < c.number, tell.ups_and_downs),
    top(5, _("the top five cards are five different colours"),
        lambda a, b, c, d, e: len({a.colour, b.colour, c.colour, d.colour, e.colour}) == 5,
        tell.top_colours),
    top(1, _("the top card is pink and higher than 6"),
        lambda a: a.colour == "pink" and a.number > 6,
        lambda a: _("The top card is the {card}.", card=a)),
    top(2, _("the top two digits, top one first, make a square, like 49"),
        lambda a, b: 10 * a.number + b.number in (16, 25, 36, 49, 64, 81),
        lambda a, b: _("Top one first, the digits make {a}{b}.", a=a.number, b=b.number)),
    top(4, _("the last four numbers went up, down, up"),
        lambda a, b, c, d: d.number < c.number > b.number < a.number, tell.ups_and_downs),
    landed("call", _("someone just got rid of a grey or orange card with a DING!"),
           lambda card: card.colour in ("grey", "orange")),
    top(3, _("the top three cards add up to less than 8"),
        lambda a, b, c: a.number + b.number + c.number < 8,
        lambda a, b, c: _("The top three cards make {sum}.", sum=tell.sum_of(a, b, c))),
    top(4, _("the top four numbers are a pair on another pair, like 2, 2, 8, 8"),
        lambda a, b, c, d: a.number == b.number != c.number == d.number, tell.top_numbers),
    pile(_("the pile has 10 or more cards, and its top and bottom share a colour"),
         lambda v: len(v.discards) >= 10 and v.top.colour == v.discards[0].colour,
         tell.top_and_bottom),
]
HANDS = [
    colours(_("YOU hold three cards of one colour"), has_three_alike,
            tell.commonest_colour, _("{name} holds three cards of one colour")),
    hands(_("someone has only one card left"), lambda v: 1 in v.others, tell.smallest_other),
    numbers(_("YOUR cards add up to 7, 14 or 21"), lambda n: sum(n) in (7, 14, 21),
            tell.total, _("{name}'s cards add up to 7, 14 or 21")),
    numbers(_("YOU hold three cards with the same number"), has_three_alike,
            tell.commonest_number, _("{name} holds three cards with the same number")),
    hands(_("everyone holds an odd number of cards"), lambda v: EVEN.isdisjoint(v.counts),
          tell.all_sizes),
    hands(_("YOU just drew a card that matches the top card"),
          lambda v: drawer(v) == v.seat and v.hand[-1].matches(v.top),
          tell.own_draw, _("{name} just drew a card that matches the top card"), after="draw"),
    numbers(_("YOU hold four numbers in a row, like 3, 4, 5, 6"), has_run_of_four,
            tell.longest_run, _("{name} holds four numbers in a row, like 3, 4, 5, 6")),
    hands(_("someone holds nine or more cards"), lambda v: max(v.others) >= 9, tell.biggest_other),
    hands(_("YOU hold just two cards, and they match each other"),
          lambda v: len(v.hand) == 2 and v.hand[0].matches(v.hand[1]),
          tell.the_last_two, _("{name} holds just two cards, and they match each other"),
          watches="hand"),
    numbers(_("YOU hold two or more cards, all even"), lambda n: len(n) >= 2 and EVEN.issuperset(n),
            tell.evens, _("{name} holds two or more cards, all even")),
    hands(_("everyone holds the same number of cards, six or fewer"),
          lambda v: len(set(v.counts)) == 1 and v.counts[0] <= 6, tell.all_sizes),
    hands(_("three or more of YOUR cards match the top card"), lambda v: len(v.playable) >= 3,
          tell.matches, _("three or more of {name}'s cards match the top card"), watches="pile"),
    numbers(_("YOUR cards add up to more than 40"), lambda n: sum(n) > 40,
            tell.total, _("{name}'s cards add up to more than 40")),
    hands(_("YOU hold at least two more cards than anyone else"),
          lambda v: len(v.hand) >= max(v.others) + 2,
          tell.lead, _("{name} holds at least two more cards than anyone else")),
    hands(_("YOU hold a black and a white card with the same number"), has_black_and_white_twins,
          tell.twins, _("{name} holds a black and a white card with the same number"),
          watches="hand"),
    colours(_("YOU hold six different colours"), lambda c: len(set(c)) >= 6,
            tell.different_colours, _("{name} holds six different colours")),
    hands(_("both YOUR neighbours hold fewer than four cards"),
          lambda v: on_right(v) < 4 and on_left(v) < 4,
          tell.neighbours, _("both {name}'s neighbours hold fewer than four cards")),
    hands(_("it is YOUR turn, and none of your six or more cards matches"),
          lambda v: v.turn == v.seat and len(v.hand) >= 6 and not v.playable,
          tell.stuck, _("it is {name}'s turn, and none of their six or more cards matches")),
    numbers(_("YOU hold pairs of three different numbers"),
            lambda n: len(n) >= 6 and len({x for x in n if n.count(x) >= 2}) >= 3,
            tell.pairs, _("{name} holds pairs of three different numbers")),
    hands(_("the player on YOUR left holds exactly twice as many cards as you"),
          lambda v: on_left(v) == 2 * len(v.hand), tell.left_neighbour,
          _("the player on {name}'s left holds exactly twice as many cards as {name}")),
    hands(_("someone just drew, and now holds as many cards as the top number"),
          drew_up_to_top_number, tell.anothers_draw, after="draw"),
    numbers(_("YOU hold two or more cards, no two more than 2 apart"),
            lambda n: len(n) >= 2 and max(n) - min(n) <= 2,
            tell.spread, _("{name} holds two or more cards, no two more than 2 apart")),
    hands(_("all the hands together hold exactly 15 cards"), lambda v: sum(v.counts) == 15,
          tell.all_together),
    hands(_("YOU hold three or more cards, all higher than the top card"),
          lambda v: len(v.hand) >= 3 and min([c.number for c in v.hand]) > v.top.number,
          tell.higher, _("{name} holds three or more cards, all higher than the top card"),
          watches="pile"),
    hands(_("the player on YOUR right just drew, and still holds fewer cards than you"),
          lambda v: drawer(v) == (v.seat - 1) % len(v.counts) and on_right(v) < len(v.hand),
          tell.right_draw,
          _("the player on {name}'s right just drew, and still holds fewer cards than {name}"),
          after="draw"),
    hands(_("the biggest hand has at least five more cards than the smallest"),
          lambda v: max(v.counts) - min(v.counts) >= 5, tell.extremes),
    colours(_("YOU hold two or more cards, all black, grey or white"),
            lambda c: len(c) >= 2 and set(c) <= COLOURLESS,
            tell.colourless, _("{name} holds two or more cards, all black, grey or white")),
]
# fmt: on


def make_deck() -> tuple[Card, ...]:
    kinds = [map(at_the_table, HAPPENINGS.values()), iter(PILE), iter(HANDS)]
    return tuple(
        Card(colour, number, next(kinds[(row + number) % 3]))
        for row, colour in enumerate(COLOURS)
        for number in NUMBERS
    )


DECK = make_deck()
_BY_NAME = {str(each): each for each in DECK}


def card(name: Card | str, number: int | None = None) -> Card:
    """Find a card by its name.

    >>> print(card("white 3").condition)
    someone coughs
    """
    if isinstance(name, Card):
        return name
    text = str(name) if number is None else f"{name} {number}"
    found = _BY_NAME.get(" ".join(text.lower().replace("gray", "grey").split()))
    if found is None:
        raise ValueError(
            f"There is no card {text!r}. Give a colour ({', '.join(COLOURS)}) "
            "and a number from 1 to 9, like 'blue 7'."
        )
    return found


def cards(names: Cards) -> list[Card]:
    """Find several cards.

    >>> cards("red 1, blue 7")
    [red 1, blue 7]
    """
    if isinstance(names, str):
        names = [name for name in names.split(",") if name.strip()]
    return [card(name) for name in ([names] if isinstance(names, Card) else names)]
