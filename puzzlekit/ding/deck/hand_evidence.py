"""The evidence for the conditions about the hands.

A sentence gives a count or a total. Which cards lie behind it is only in the Evidence's `cards`.
"""

from collections.abc import Callable, Iterable
from itertools import count, takewhile

from puzzlekit.ding.deck.evidence import NOT_THE_HOLDER, Evidence, instead
from puzzlekit.ding.deck.vocabulary import Card, left_of
from puzzlekit.ding.names import Names, as_object, say
from puzzlekit.ding.view import View
from puzzlekit.text.words import counted, listing

NOBODY_DREW = "Nobody has just drawn a card on their turn."
COLOURLESS = {"black", "grey", "white"}


def on_left(view: View) -> int:
    """How many cards YOUR left-hand neighbour holds."""
    return view.counts[left_of(view.seat, len(view.counts))]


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
    blanks |= {"held": counted(len(view.hand), "card"), "top": view.top}
    return Evidence(say(names[view.seat], to_you, about_them, **blanks), tuple(cards))


def size_of(seat: int, view: View, names: Names) -> str:
    held = counted(view.counts[seat], "card")
    return say(names[seat], "You hold {held}.", "{name} holds {held}.", held=held)


# YOUR cards


def commonest_colour(view: View, names: Names) -> Evidence:
    most = max(groups(view, lambda card: card.colour), key=len)
    told = "Your commonest colour is on {n}.", "{name}'s commonest colour is on {n}."
    return of_caller(view, names, *told, most, n=counted(len(most), "card"))


def commonest_number(view: View, names: Names) -> Evidence:
    most = max(groups(view, lambda card: card.number), key=len)
    told = "Your commonest number is on {n}.", "{name}'s commonest number is on {n}."
    return of_caller(view, names, *told, most, n=counted(len(most), "card"))


def total(view: View, names: Names) -> Evidence:
    told = "Your cards add up to {n}.", "{name}'s cards add up to {n}."
    return of_caller(view, names, *told, view.hand, n=sum(card.number for card in view.hand))


def longest_run(view: View, names: Names) -> Evidence:
    held = {card.number: card for card in view.hand}
    run = max((list(takewhile(held.__contains__, count(low))) for low in held), key=len)
    told = "Your longest run has {n}.", "{name}'s longest run has {n}."
    return of_caller(view, names, *told, [held[n] for n in run], n=counted(len(run), "number"))


def the_last_two(view: View, names: Names) -> Evidence:
    if len(view.hand) != 2:
        told = "You hold {held}, not two.", "{name} holds {held}, not two."
    elif view.hand[0].matches(view.hand[1]):
        told = "Your two cards match each other.", "{name}'s two cards match each other."
    else:
        told = "Your two cards do not match.", "{name}'s two cards do not match."
    return of_caller(view, names, *told, view.hand)


def evens(view: View, names: Names) -> Evidence:
    even = [card for card in view.hand if card.number % 2 == 0]
    told = "You hold {held}, {n} of them even.", "{name} holds {held}, {n} of them even."
    return of_caller(view, names, *told, even, n=len(even))


def twins(view: View, names: Names) -> Evidence:
    heaps = groups(view, lambda card: card.number)
    both = [[card for card in heap if card.colour in ("black", "white")] for heap in heaps]
    found = [card for pair in both if len(pair) == 2 for card in pair]
    told = "You hold {n} in both black and white.", "{name} holds {n} in both black and white."
    return of_caller(view, names, *told, found, n=counted(len(found) // 2, "number"))


def different_colours(view: View, names: Names) -> Evidence:
    one_each = [heap[0] for heap in groups(view, lambda card: card.colour)]
    told = "You hold {n}.", "{name} holds {n}."
    return of_caller(view, names, *told, one_each, n=counted(len(one_each), "colour"))


def pairs(view: View, names: Names) -> Evidence:
    heaps = groups(view, lambda card: card.number)
    found = [card for heap in heaps if len(heap) >= 2 for card in heap[:2]]
    told = "You hold pairs of {n}.", "{name} holds pairs of {n}."
    return of_caller(view, names, *told, found, n=counted(len(found) // 2, "number"))


def spread(view: View, names: Names) -> Evidence:
    if len(view.hand) < 2:
        return Evidence(size_of(view.seat, view, names), view.hand)
    low, *_, high = sorted(view.hand, key=lambda card: card.number)
    to_you = "Your lowest and highest cards are {n} apart."
    about_them = "{name}'s lowest and highest cards are {n} apart."
    return of_caller(view, names, to_you, about_them, (low, high), n=high.number - low.number)


def colourless(view: View, names: Names) -> Evidence:
    found = [card for card in view.hand if card.colour in COLOURLESS]
    to_you = "You hold {held}, {n} of them black, grey or white."
    about_them = "{name} holds {held}, {n} of them black, grey or white."
    return of_caller(view, names, to_you, about_them, found, n=len(found))


# YOUR cards and the top card


def matches(view: View, names: Names) -> Evidence:
    told = "The {top} matches {n} of your cards.", "The {top} matches {n} of {name}'s cards."
    return of_caller(view, names, *told, [*view.playable, view.top], n=len(view.playable))


def stuck(view: View, names: Names) -> Evidence:
    if view.turn != view.seat:
        return Evidence(say(names[view.turn], "It is your turn.", "It is {name}'s turn."))
    to_you = "It is your turn, and the {top} matches {n} of your {held}."
    about_them = "It is {name}'s turn, and the {top} matches {n} of their {held}."
    cards = [*view.playable, view.top]
    return of_caller(view, names, to_you, about_them, cards, n=len(view.playable))


def higher(view: View, names: Names) -> Evidence:
    found = [card for card in view.hand if card.number > view.top.number]
    to_you = "You hold {held}, {n} of them higher than the {top}."
    about_them = "{name} holds {held}, {n} of them higher than the {top}."
    return of_caller(view, names, to_you, about_them, [*found, view.top], n=len(found))


# Draws


def own_draw(view: View, names: Names) -> Evidence:
    if drawer(view) is None:
        return instead(NOBODY_DREW, view, names)
    if drawer(view) != view.seat:
        caller = as_object(names[view.seat])
        return Evidence(f"{view.recent[0].describe(names)} That was not {caller}.")
    if view.hand[-1].matches(view.top):
        told = "Your new card matches the {top}.", "{name}'s new card matches the {top}."
    else:
        told = (
            "Your new card does not match the {top}.",
            "{name}'s new card does not match the {top}.",
        )
    return of_caller(view, names, *told, (view.hand[-1], view.top))


def anothers_draw(view: View, names: Names) -> Evidence:
    if (seat := drawer(view)) is None:
        return instead(NOBODY_DREW, view, names)
    if seat == view.seat:
        return Evidence(f"{view.recent[0].describe(names)} {NOT_THE_HOLDER}")
    to_you = "You just drew and now hold {held}, and the top number is {n}."
    about_them = "{name} just drew and now holds {held}, and the top number is {n}."
    held = counted(view.counts[seat], "card")
    return Evidence(say(names[seat], to_you, about_them, held=held, n=view.top.number), (view.top,))


def right_draw(view: View, names: Names) -> Evidence:
    if drawer(view) is None:
        return instead(NOBODY_DREW, view, names)
    if right_drew(view):
        to_you = "The player on your right just drew and holds {n}, and you hold {held}."
        about_them = (
            "The player on {name}'s right just drew and holds {n}, and {name} holds {held}."
        )
        return of_caller(view, names, to_you, about_them, (), n=counted(on_right(view), "card"))
    told = "That was not the player on your right.", "That was not the player on {name}'s right."
    return Evidence(f"{view.recent[0].describe(names)} {say(names[view.seat], *told)}")


# The sizes of the hands


def other_seats(view: View) -> list[int]:
    return [seat for seat in range(len(view.counts)) if seat != view.seat]


def smallest_other(view: View, names: Names) -> Evidence:
    seat = min(other_seats(view), key=lambda seat: view.counts[seat])
    return Evidence(f"{size_of(seat, view, names)} Apart from the caller, nobody holds fewer.")


def biggest_other(view: View, names: Names) -> Evidence:
    seat = max(other_seats(view), key=lambda seat: view.counts[seat])
    return Evidence(f"{size_of(seat, view, names)} Apart from the caller, nobody holds more.")


def all_sizes(view: View, names: Names) -> Evidence:
    return Evidence(f"The hands hold {listing(view.counts)} cards.")


def all_together(view: View, names: Names) -> Evidence:
    return Evidence(f"Together the hands hold {counted(sum(view.counts), 'card')}.")


def extremes(view: View, names: Names) -> Evidence:
    most, fewest = counted(max(view.counts), "card"), min(view.counts)
    return Evidence(f"The biggest hand has {most}, and the smallest has {fewest}.")


def lead(view: View, names: Names) -> Evidence:
    to_you = "You hold {held}, and the biggest other hand has {n}."
    about_them = "{name} holds {held}, and the biggest other hand has {n}."
    return of_caller(view, names, to_you, about_them, (), n=max(view.others))


def neighbours(view: View, names: Names) -> Evidence:
    to_you = "The player on your left holds {left}, and the one on your right holds {right}."
    about_them = "The player on {name}'s left holds {left}, and the one on the right holds {right}."
    left, right = counted(on_left(view), "card"), on_right(view)
    return of_caller(view, names, to_you, about_them, (), left=left, right=right)


def left_neighbour(view: View, names: Names) -> Evidence:
    to_you = "The player on your left holds {n}, and you hold {held}."
    about_them = "The player on {name}'s left holds {n}, and {name} holds {held}."
    return of_caller(view, names, to_you, about_them, (), n=counted(on_left(view), "card"))
