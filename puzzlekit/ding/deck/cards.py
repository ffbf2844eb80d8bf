"""The 81 cards: each colour and each number has three conditions of each kind."""

from collections.abc import Iterable
from functools import partial

from puzzlekit.ding.deck.evidence import explained, what_happened
from puzzlekit.ding.deck.hand_conditions import HANDS
from puzzlekit.ding.deck.pile_conditions import PILE
from puzzlekit.ding.happenings import HAPPENINGS, Happening
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import COLOURS, NUMBERS, Card, Condition

Cards = str | Iterable[Card | str]  # cards, their names, or one text such as "red 1, blue 7"


def at_the_table(happening: Happening) -> Condition:
    """The condition that someone does this (to YOU, if it is aimed at a player)."""
    name = happening.name

    def done_to_you(view: View) -> bool:
        return any(event.kind == name and event.target == view.seat for event in view.recent)

    test = done_to_you if happening.aimed else lambda view: view.someone(name)
    condition = Condition(happening.text, test, "table", after=name)
    return explained(condition, partial(what_happened, happening), happening.about)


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
