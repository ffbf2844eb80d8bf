"""The reason for a verdict: the card's words, and the evidence on which the table judges them.

Everybody hears it. So of the caller's hand it tells only the figure that the card asks about. The
cards behind that figure are kept apart from the text, since they are hidden.
"""

from collections.abc import Callable, Iterable
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from puzzlekit.ding.events import FALSE, MOVES, TOO_LATE, UPHELD, Event, Names, as_object, say
from puzzlekit.ding.happenings import HAPPENINGS, Happening
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import COLOUR_NAMES, Card, Condition
from puzzlekit.text.language import Plural, _, joined
from puzzlekit.text.words import listing, n_cards

FINDINGS = {
    UPHELD: _("“{words}” is true."),
    FALSE: _("“{words}” is not true."),
    TOO_LATE: _(
        "“{words}” was true, but is not any more. It was true until this happened: {ended}"
    ),
}
NOT_THE_HOLDER = _("“Someone” means anyone but the card's holder.")
NOBODY_HAS = {
    "play": _("Nobody has just played a card on their turn."),
    "call": _("Nobody has just got rid of a card with a DING! call."),
    "draw": _("Nobody has just drawn a card on their turn."),
}
COLOURLESS = {"black", "grey", "white"}
n_numbers = Plural("{n} number", "{n} numbers")
n_colours = Plural("{n} colour", "{n} colours")
n_pairs = Plural("{n} pair", "{n} different pairs")


class Evidence(NamedTuple):
    text: str
    cards: tuple[Card, ...] = ()  # those concerned, in the order in which the text has them


Show = Callable[[View, Names], Evidence]  # given the caller's view, and everybody's names


def explain(
    verdict: str, condition: Condition, view: View, names: Names, ended_by: Event | None = None
) -> str:
    """The reason for a verdict. For a late call, `ended_by` is the event that made it late."""
    words = condition.text
    if condition.about:
        words = say(names[view.seat], words, condition.about)
    finding = FINDINGS[verdict].format(words=words, ended=ended_by and ended_by.describe(names))
    if ended_by and condition.after in MOVES:
        return finding  # The evidence would be the latest move once more.
    return joined([finding, evidence(condition, view, names).text])


def evidence(condition: Condition, view: View, names: Names) -> Evidence:
    """What the table looks at to judge this condition, for the player whose view this is."""
    from_top = view.discards[::-1]
    if len(from_top) < condition.depth:
        text = _("That needs {needed} on the pile, and it has only {held}.")
        needed, held = n_cards(condition.depth), n_cards(len(from_top))
        return Evidence(text.format(needed=needed, held=held), from_top)
    if condition.explainer:
        return condition.explainer(view, names)
    # Nobody knows what a learner's test looks at, unless `after` or `depth` says.
    if condition.after in HAPPENINGS and condition.after not in view.just:
        return what_happened(HAPPENINGS[condition.after], view, names)
    if condition.after:
        return Evidence(joined(dict.fromkeys(event.describe(names) for event in view.recent)))
    if condition.depth > 1:
        cards = from_top[: condition.depth]
        shown = listing(card.as_text for card in cards)
        return Evidence(_("From the top, the pile shows {cards}.", cards=shown), cards)
    to_you = _("This house rule was tested on your view, with the {top} on top.")
    about_them = _("This house rule was tested on {name}'s view, with the {top} on top.")
    return of_caller(view, names, to_you, about_them, ())


def of_caller(
    view: View, names: Names, to_you: str, about_them: str, cards: Iterable[Card], **blanks: object
) -> Evidence:
    """A sentence about the caller. {held} is the size of their hand, and {top} the top card."""
    blanks |= {"held": n_cards(len(view.hand)), "top": view.top}
    return Evidence(say(names[view.seat], to_you, about_them, **blanks), tuple(cards))


# The evidence about what has just happened


def what_happened(happening: Happening, view: View, names: Names) -> Evidence:
    events = [event for event in view.recent if event.kind == happening.name]
    told = list(dict.fromkeys(event.describe(names) for event in events))
    not_done = happening.not_done.format(target=as_object(names[view.seat]))
    if not events:
        told += [not_done, _("A deed counts only until the next play, draw or call.")]
    elif happening.aimed and all(event.target != view.seat for event in events):
        told.append(not_done)
    elif not view.someone(happening.name):
        told.append(NOT_THE_HOLDER)
    return Evidence(joined(told))


def instead(kind: str, view: View, names: Names) -> Evidence:
    """The card waits for one kind of move. Say so, and what the latest move was instead."""
    latest = [event.describe(names) for event in view.recent if event.is_move]
    return Evidence(joined([NOBODY_HAS[kind], *latest]))


def who_moved(by_you: bool, view: View, names: Names) -> str:
    """The latest move. If the wrong player made it, say that too."""
    move = view.recent[0]
    if (move.seat == view.seat) == by_you:
        return move.describe(names)
    not_you = say(names[view.seat], _("That was not you."), _("That was not {name}."))
    return joined([move.describe(names), not_you if by_you else NOT_THE_HOLDER])


def card_laid(kind: str, by_you: bool, view: View, names: Names) -> Evidence:
    if kind not in view.just or not view.recent[0].laid:
        return instead(kind, view, names)
    return Evidence(who_moved(by_you, view, names), (view.top,))


def drawer(view: View) -> int | None:
    """The seat that just drew a card on its turn, if one did."""
    return view.recent[0].seat if "draw" in view.just and view.recent[0].drew else None


def own_draw(view: View, names: Names) -> Evidence:
    if drawer(view) is None:
        return instead("draw", view, names)
    if drawer(view) != view.seat:
        return Evidence(who_moved(True, view, names))
    if view.hand[-1].matches(view.top):
        to_you = _("Your new card matches the {top}.")
        about_them = _("{name}'s new card matches the {top}.")
    else:
        to_you = _("Your new card does not match the {top}.")
        about_them = _("{name}'s new card does not match the {top}.")
    return of_caller(view, names, to_you, about_them, (view.hand[-1], view.top))


def anothers_draw(view: View, names: Names) -> Evidence:
    if (seat := drawer(view)) is None:
        return instead("draw", view, names)
    if seat == view.seat:
        return Evidence(who_moved(False, view, names))
    to_you = _("You just drew and now hold {held}, and the top number is {n}.")
    about_them = _("{name} just drew and now holds {held}, and the top number is {n}.")
    held = n_cards(view.counts[seat])
    return Evidence(say(names[seat], to_you, about_them, held=held, n=view.top.number), (view.top,))


def right_draw(view: View, names: Names) -> Evidence:
    if drawer(view) is None:
        return instead("draw", view, names)
    if drawer(view) == (view.seat - 1) % len(view.counts):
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


# The evidence about the pile. The top card comes first.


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


def pile_size(view: View, names: Names) -> Evidence:
    text = _("The discard pile holds {cards}.", cards=n_cards(len(view.discards)))
    return Evidence(text, view.discards[::-1])


def fives(view: View, names: Names) -> Evidence:
    found = tuple([card for card in view.discards if card.number == 5])
    told = Plural("The discard pile holds {n} five.", "The discard pile holds {n} fives.")
    return Evidence(told(len(found)), found)


def top_and_bottom(view: View, names: Names) -> Evidence:
    size, upper, lower = n_cards(len(view.discards)), view.top, view.discards[0]
    text = _("The pile has {size}, with the {upper} on top and the {lower} at the bottom.")
    cards = tuple(dict.fromkeys((upper, lower)))
    return Evidence(text.format(size=size, upper=upper, lower=lower), cards)


# The evidence about YOUR cards


def groups(view: View, alike: Callable[[Card], object]) -> list[list[Card]]:
    """YOUR hand, sorted into heaps of cards that are alike."""
    heaps: dict[object, list[Card]] = {}
    for card in view.hand:
        heaps.setdefault(alike(card), []).append(card)
    return list(heaps.values())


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
    told = _("You hold {n}."), _("{name} holds {n}.")
    return of_caller(view, names, *told, found, n=n_pairs(len(found) // 2))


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


# The evidence about the sizes of the hands


def on_left(view: View) -> int:
    """How many cards YOUR left-hand neighbour holds."""
    return view.counts[(view.seat + 1) % len(view.counts)]


def on_right(view: View) -> int:
    return view.counts[view.seat - 1]


def size_of(seat: int, view: View, names: Names) -> str:
    held = n_cards(view.counts[seat])
    return say(names[seat], _("You hold {held}."), _("{name} holds {held}."), held=held)


def smallest_other(view: View, names: Names) -> Evidence:
    others = [seat for seat in range(len(view.counts)) if seat != view.seat]
    seat = min(others, key=lambda seat: view.counts[seat])
    rest = _("Apart from the caller, nobody holds fewer.")
    return Evidence(joined([size_of(seat, view, names), rest]))


def biggest_other(view: View, names: Names) -> Evidence:
    others = [seat for seat in range(len(view.counts)) if seat != view.seat]
    seat = max(others, key=lambda seat: view.counts[seat])
    rest = _("Apart from the caller, nobody holds more.")
    return Evidence(joined([size_of(seat, view, names), rest]))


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
