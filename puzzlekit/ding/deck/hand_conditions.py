"""The 27 conditions about the hands. Of other hands they use only the number of cards.

The list at the end gives each one's words, its test, its evidence, and its words again with a name
in place of YOU. The called card still counts as part of YOUR hand. The evidence gives only a count
or a total: the cards behind it are kept apart from its text, since they are hidden.
"""

from collections.abc import Callable, Iterable
from itertools import count, takewhile
from typing import Any

from puzzlekit.ding.deck.evidence import (
    NOT_THE_HOLDER,
    Evidence,
    Show,
    explained,
    instead,
    not_the_caller,
)
from puzzlekit.ding.events import Names, say
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card, Condition
from puzzlekit.text.language import Plural, _, joined
from puzzlekit.text.words import listing, n_cards

NOBODY_DREW = _("Nobody has just drawn a card on their turn.")
NOBODY_HAS_FEWER = _("Apart from the caller, nobody holds fewer.")
NOBODY_HAS_MORE = _("Apart from the caller, nobody holds more.")
COLOURLESS = {"black", "grey", "white"}
EVEN = set(range(0, 82, 2))
RUNS_OF_FOUR = [range(low, low + 4) for low in range(1, 7)]
n_numbers = Plural("{n} number", "{n} numbers")
n_colours = Plural("{n} colour", "{n} colours")


def on_left(view: View) -> int:
    """How many cards YOUR left-hand neighbour holds."""
    return view.counts[(view.seat + 1) % len(view.counts)]


def on_right(view: View) -> int:
    return view.counts[view.seat - 1]


def drawer(view: View) -> int | None:
    """The seat that just drew a card on its turn, if one did."""
    return view.recent[0].seat if "draw" in view.just and view.recent[0].drew else None


def right_drew(view: View) -> bool:
    return drawer(view) == (view.seat - 1) % len(view.counts)


def groups(view: View, alike: Callable[[Card], object]) -> list[list[Card]]:
    """YOUR hand, sorted into heaps of cards that are alike."""
    heaps: dict[object, list[Card]] = {}
    for card in view.hand:
        heaps.setdefault(alike(card), []).append(card)
    return list(heaps.values())


def of_caller(
    view: View, names: Names, to_you: str, about_them: str, cards: Iterable[Card], **blanks: object
) -> Evidence:
    """A sentence about the caller. {held} is the size of their hand, and {top} the top card."""
    blanks |= {"held": n_cards(len(view.hand)), "top": view.top}
    return Evidence(say(names[view.seat], to_you, about_them, **blanks), tuple(cards))


def size_of(seat: int, view: View, names: Names) -> str:
    held = n_cards(view.counts[seat])
    return say(names[seat], _("You hold {held}."), _("{name} holds {held}."), held=held)


# The evidence about YOUR cards


def commonest_colour(view: View, names: Names) -> Evidence:
    most = max(groups(view, lambda card: card.colour), key=len)
    told = _("Your commonest colour is on {n}."), _("{name}'s commonest colour is on {n}.")
    return of_caller(view, names, *told, most, n=n_cards(len(most)))


def commonest_number(view: View, names: Names) -> Evidence:
    most = max(groups(view, lambda card: card.number), key=len)
    told = _("Your commonest number is on {n}."), _("{name}'s commonest number is on {n}.")
    return of_caller(view, names, *told, most, n=n_cards(len(most)))


def total(view: View, names: Names) -> Evidence:
    told = _("Your cards add up to {n}."), _("{name}'s cards add up to {n}.")
    return of_caller(view, names, *told, view.hand, n=sum(card.number for card in view.hand))


def longest_run(view: View, names: Names) -> Evidence:
    held = {card.number: card for card in view.hand}
    run = max((list(takewhile(held.__contains__, count(low))) for low in held), key=len)
    told = _("Your longest run has {n}."), _("{name}'s longest run has {n}.")
    return of_caller(view, names, *told, [held[n] for n in run], n=n_numbers(len(run)))


def the_last_two(view: View, names: Names) -> Evidence:
    if len(view.hand) != 2:
        told = _("You hold {held}, not two."), _("{name} holds {held}, not two.")
    elif view.hand[0].matches(view.hand[1]):
        told = _("Your two cards match each other."), _("{name}'s two cards match each other.")
    else:
        told = _("Your two cards do not match."), _("{name}'s two cards do not match.")
    return of_caller(view, names, *told, view.hand)


def evens(view: View, names: Names) -> Evidence:
    even = [card for card in view.hand if card.number % 2 == 0]
    told = _("You hold {held}, {n} of them even."), _("{name} holds {held}, {n} of them even.")
    return of_caller(view, names, *told, even, n=len(even))


def twins(view: View, names: Names) -> Evidence:
    heaps = groups(view, lambda card: card.number)
    both = [[card for card in heap if card.colour in ("black", "white")] for heap in heaps]
    found = [card for pair in both if len(pair) == 2 for card in sorted(pair, key=str)]
    told = (
        _("You hold {n} in both black and white."),
        _("{name} holds {n} in both black and white."),
    )
    return of_caller(view, names, *told, found, n=n_numbers(len(found) // 2))


def different_colours(view: View, names: Names) -> Evidence:
    one_each = [heap[0] for heap in groups(view, lambda card: card.colour)]
    told = _("You hold {n}."), _("{name} holds {n}.")
    return of_caller(view, names, *told, one_each, n=n_colours(len(one_each)))


def pairs(view: View, names: Names) -> Evidence:
    heaps = groups(view, lambda card: card.number)
    found = [card for heap in heaps if len(heap) >= 2 for card in heap[:2]]
    told = _("You hold pairs of {n}."), _("{name} holds pairs of {n}.")
    return of_caller(view, names, *told, found, n=n_numbers(len(found) // 2))


def spread(view: View, names: Names) -> Evidence:
    if len(view.hand) < 2:
        return Evidence(size_of(view.seat, view, names), view.hand)
    low, *between, high = sorted(view.hand, key=lambda card: card.number)
    to_you = _("Your lowest and highest cards are {n} apart.")
    about_them = _("{name}'s lowest and highest cards are {n} apart.")
    return of_caller(view, names, to_you, about_them, (low, high), n=high.number - low.number)


def colourless(view: View, names: Names) -> Evidence:
    found = [card for card in view.hand if card.colour in COLOURLESS]
    to_you = _("You hold {held}, {n} of them black, grey or white.")
    about_them = _("{name} holds {held}, {n} of them black, grey or white.")
    return of_caller(view, names, to_you, about_them, found, n=len(found))


# The evidence about YOUR cards and the top card


def matches(view: View, names: Names) -> Evidence:
    told = _("The {top} matches {n} of your cards."), _("The {top} matches {n} of {name}'s cards.")
    return of_caller(view, names, *told, [view.top, *view.playable], n=len(view.playable))


def stuck(view: View, names: Names) -> Evidence:
    if view.turn != view.seat:
        return Evidence(say(names[view.turn], _("It is your turn."), _("It is {name}'s turn.")))
    to_you = _("It is your turn, and the {top} matches {n} of your {held}.")
    about_them = _("It is {name}'s turn, and the {top} matches {n} of their {held}.")
    cards = [view.top, *view.playable]
    return of_caller(view, names, to_you, about_them, cards, n=len(view.playable))


def higher(view: View, names: Names) -> Evidence:
    found = [card for card in view.hand if card.number > view.top.number]
    to_you = _("You hold {held}, {n} of them higher than the {top}.")
    about_them = _("{name} holds {held}, {n} of them higher than the {top}.")
    return of_caller(view, names, to_you, about_them, [*found, view.top], n=len(found))


# The evidence about draws


def own_draw(view: View, names: Names) -> Evidence:
    if drawer(view) is None:
        return instead(NOBODY_DREW, view, names)
    if drawer(view) != view.seat:
        return Evidence(joined([view.recent[0].describe(names), not_the_caller(view, names)]))
    if view.hand[-1].matches(view.top):
        to_you = _("Your new card matches the {top}.")
        about_them = _("{name}'s new card matches the {top}.")
    else:
        to_you = _("Your new card does not match the {top}.")
        about_them = _("{name}'s new card does not match the {top}.")
    return of_caller(view, names, to_you, about_them, (view.hand[-1], view.top))


def anothers_draw(view: View, names: Names) -> Evidence:
    if (seat := drawer(view)) is None:
        return instead(NOBODY_DREW, view, names)
    if seat == view.seat:
        return Evidence(joined([view.recent[0].describe(names), NOT_THE_HOLDER]))
    to_you = _("You just drew and now hold {held}, and the top number is {n}.")
    about_them = _("{name} just drew and now holds {held}, and the top number is {n}.")
    held = n_cards(view.counts[seat])
    return Evidence(say(names[seat], to_you, about_them, held=held, n=view.top.number), (view.top,))


def right_draw(view: View, names: Names) -> Evidence:
    if drawer(view) is None:
        return instead(NOBODY_DREW, view, names)
    if right_drew(view):
        to_you = _("The player on your right just drew and holds {n}, and you hold {held}.")
        about_them = _(
            "The player on {name}'s right just drew and holds {n}, and {name} holds {held}."
        )
        return of_caller(view, names, to_you, about_them, (), n=n_cards(on_right(view)))
    told = (
        _("That was not the player on your right."),
        _("That was not the player on {name}'s right."),
    )
    return Evidence(joined([view.recent[0].describe(names), say(names[view.seat], *told)]))


# The evidence about the sizes of the hands


def other_seats(view: View) -> list[int]:
    return [seat for seat in range(len(view.counts)) if seat != view.seat]


def smallest_other(view: View, names: Names) -> Evidence:
    seat = min(other_seats(view), key=lambda seat: view.counts[seat])
    return Evidence(joined([size_of(seat, view, names), NOBODY_HAS_FEWER]))


def biggest_other(view: View, names: Names) -> Evidence:
    seat = max(other_seats(view), key=lambda seat: view.counts[seat])
    return Evidence(joined([size_of(seat, view, names), NOBODY_HAS_MORE]))


def all_sizes(view: View, names: Names) -> Evidence:
    return Evidence(_("The hands hold {sizes} cards.", sizes=listing(view.counts)))


def all_together(view: View, names: Names) -> Evidence:
    return Evidence(_("Together the hands hold {cards}.", cards=n_cards(sum(view.counts))))


def extremes(view: View, names: Names) -> Evidence:
    told = _("The biggest hand has {most}, and the smallest has {fewest}.")
    return Evidence(told.format(most=n_cards(max(view.counts)), fewest=min(view.counts)))


def lead(view: View, names: Names) -> Evidence:
    to_you = _("You hold {held}, and the biggest other hand has {n}.")
    about_them = _("{name} holds {held}, and the biggest other hand has {n}.")
    return of_caller(view, names, to_you, about_them, (), n=max(view.others))


def neighbours(view: View, names: Names) -> Evidence:
    to_you = _("The player on your left holds {left}, and the one on your right holds {right}.")
    about_them = _(
        "The player on {name}'s left holds {left}, and the one on the right holds {right}."
    )
    left, right = n_cards(on_left(view)), on_right(view)
    return of_caller(view, names, to_you, about_them, (), left=left, right=right)


def left_neighbour(view: View, names: Names) -> Evidence:
    to_you = _("The player on your left holds {n}, and you hold {held}.")
    about_them = _("The player on {name}'s left holds {n}, and {name} holds {held}.")
    return of_caller(view, names, to_you, about_them, (), n=n_cards(on_left(view)))


# The conditions


def hands(
    text: str, test: Callable[[View], bool], show: Show, about: str = "", **options: Any
) -> Condition:
    return explained(Condition(text, test, "hands", **options), show, about)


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
    colours(_("YOU hold three cards of one colour"), has_three_alike,
            commonest_colour, _("{name} holds three cards of one colour")),
    hands(_("someone has only one card left"), lambda v: 1 in v.others, smallest_other),
    numbers(_("YOUR cards add up to 7, 14 or 21"), lambda n: sum(n) in (7, 14, 21),
            total, _("{name}'s cards add up to 7, 14 or 21")),
    numbers(_("YOU hold three cards with the same number"), has_three_alike,
            commonest_number, _("{name} holds three cards with the same number")),
    hands(_("everyone holds an odd number of cards"), lambda v: EVEN.isdisjoint(v.counts),
          all_sizes),
    hands(_("YOU just drew a card that matches the top card"),
          lambda v: drawer(v) == v.seat and v.hand[-1].matches(v.top),
          own_draw, _("{name} just drew a card that matches the top card"), after="draw"),
    numbers(_("YOU hold four numbers in a row, like 3, 4, 5, 6"), has_run_of_four,
            longest_run, _("{name} holds four numbers in a row, like 3, 4, 5, 6")),
    hands(_("someone holds nine or more cards"), lambda v: max(v.others) >= 9, biggest_other),
    hands(_("YOU hold just two cards, and they match each other"),
          lambda v: len(v.hand) == 2 and v.hand[0].matches(v.hand[1]),
          the_last_two, _("{name} holds just two cards, and they match each other"),
          watches="hand"),
    numbers(_("YOU hold two or more cards, all even"), lambda n: len(n) >= 2 and EVEN.issuperset(n),
            evens, _("{name} holds two or more cards, all even")),
    hands(_("everyone holds the same number of cards, six or fewer"),
          lambda v: len(set(v.counts)) == 1 and v.counts[0] <= 6, all_sizes),
    hands(_("three or more of YOUR cards match the top card"), lambda v: len(v.playable) >= 3,
          matches, _("three or more of {name}'s cards match the top card"), watches="pile"),
    numbers(_("YOUR cards add up to more than 40"), lambda n: sum(n) > 40,
            total, _("{name}'s cards add up to more than 40")),
    hands(_("YOU hold at least two more cards than anyone else"),
          lambda v: len(v.hand) >= max(v.others) + 2,
          lead, _("{name} holds at least two more cards than anyone else")),
    hands(_("YOU hold a black and a white card with the same number"), has_black_and_white_twins,
          twins, _("{name} holds a black and a white card with the same number"), watches="hand"),
    colours(_("YOU hold six different colours"), lambda c: len(set(c)) >= 6,
            different_colours, _("{name} holds six different colours")),
    hands(_("both YOUR neighbours hold fewer than four cards"),
          lambda v: on_right(v) < 4 and on_left(v) < 4,
          neighbours, _("both {name}'s neighbours hold fewer than four cards")),
    hands(_("it is YOUR turn, and none of your six or more cards matches"),
          lambda v: v.turn == v.seat and len(v.hand) >= 6 and not v.playable,
          stuck, _("it is {name}'s turn, and none of their six or more cards matches")),
    numbers(_("YOU hold pairs of three different numbers"),
            lambda n: len(n) >= 6 and len({x for x in n if n.count(x) >= 2}) >= 3,
            pairs, _("{name} holds pairs of three different numbers")),
    hands(_("the player on YOUR left holds exactly twice as many cards as you"),
          lambda v: on_left(v) == 2 * len(v.hand), left_neighbour,
          _("the player on {name}'s left holds exactly twice as many cards as {name}")),
    hands(_("someone just drew, and now holds as many cards as the top number"),
          drew_up_to_top_number, anothers_draw, after="draw"),
    numbers(_("YOU hold two or more cards, no two more than 2 apart"),
            lambda n: len(n) >= 2 and max(n) - min(n) <= 2,
            spread, _("{name} holds two or more cards, no two more than 2 apart")),
    hands(_("all the hands together hold exactly 15 cards"), lambda v: sum(v.counts) == 15,
          all_together),
    hands(_("YOU hold three or more cards, all higher than the top card"),
          lambda v: len(v.hand) >= 3 and min([c.number for c in v.hand]) > v.top.number,
          higher, _("{name} holds three or more cards, all higher than the top card"),
          watches="pile"),
    hands(_("the player on YOUR right just drew, and still holds fewer cards than you"),
          lambda v: right_drew(v) and on_right(v) < len(v.hand), right_draw,
          _("the player on {name}'s right just drew, and still holds fewer cards than {name}"),
          after="draw"),
    hands(_("the biggest hand has at least five more cards than the smallest"),
          lambda v: max(v.counts) - min(v.counts) >= 5, extremes),
    colours(_("YOU hold two or more cards, all black, grey or white"),
            lambda c: len(c) >= 2 and set(c) <= COLOURLESS,
            colourless, _("{name} holds two or more cards, all black, grey or white")),
]
# fmt: on
