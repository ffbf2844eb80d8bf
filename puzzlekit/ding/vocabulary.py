"""The vocabulary of DING!: colours, cards and the conditions printed on them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from puzzlekit.text.arguments import one_of, whole
from puzzlekit.text.blame import blame_learner
from puzzlekit.text.language import _

if TYPE_CHECKING:
    from puzzlekit.ding.deck.evidence import Show
    from puzzlekit.ding.view import View

SYMBOLS = {
    _("red"): "♥",
    _("orange"): "▲",
    _("yellow"): "★",
    _("green"): "♣",
    _("blue"): "●",
    _("pink"): "✿",
    _("white"): "✚",
    _("grey"): "■",
    _("black"): "♠",
}
COLOUR_NAMES = {str(colour): colour for colour in SYMBOLS}  # for a player to read
COLOURS = tuple(COLOUR_NAMES)
NUMBERS = range(1, 10)
KINDS = ("pile", "hands", "table")


@dataclass(frozen=True, slots=True)
class Condition:
    """The words on a card, and a function that says whether they are true of a view.

    >>> from puzzlekit import ding
    >>> lucky = ding.Condition("the top card is a 7", lambda view: view.top.number == 7)
    >>> lucky.holds(ding.situation(discards="red 2, red 7"))
    True

    `depth` is how many discards the test reads: with fewer, the condition is false.
    `after` names a kind of event, such as "draw" or "cough". Unless that has just happened the
    condition is false, and the test is not even run.
    `watches` is a promise that speeds up simulations: the test reads only YOUR "hand", or only
    that and the "pile". Leave it out if the test may read "anything".
    """

    text: str
    test: Callable[[View], Any] = field(compare=False, repr=False)
    kind: str = field(default="pile", repr=False)
    depth: int = field(default=0, repr=False)
    after: str | None = field(default=None, repr=False)
    watches: str = field(default="anything", repr=False)
    # Only the deck's own 81 have these: the evidence, and the words with {name} in place of YOU.
    explainer: Show | None = field(default=None, init=False, compare=False, repr=False)
    about: str = field(default="", init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str) or not callable(self.test):
            raise ValueError("A condition is its words, then a function: Condition('...', test).")
        one_of("kind", self.kind, KINDS)
        whole("depth", self.depth, 0, 81)
        if self.after:
            object.__setattr__(self, "watches", self.after)
        else:
            one_of("watches", self.watches, ("hand", "pile", "anything"))

    def __str__(self) -> str:
        return self.text

    def holds(self, view: View) -> bool:
        """Is this true right now, for the player whose view this is?"""
        if (self.after and self.after not in view.just) or len(view.discards) < self.depth:
            return False
        return self.test(view) if self.explainer else self._learners_test(view)

    def _learners_test(self, view: View) -> bool:
        try:
            return _passes(self.test, view)
        except Exception as error:
            blame_learner(error, f"The test of the condition “{self}” failed.")
            raise


def _passes(test: Callable[[View], object], view: View) -> bool:
    """Run a learner's test on a copy of the view, in case it assigns to it."""
    try:
        return bool(test(copy(view)))
    except IndexError:
        with suppress(IndexError):  # If a deeper pile cures the error, the test is just false.
            test(replace(view, discards=view.discards * 81))
            return False
        raise


@dataclass(frozen=True, slots=True)
class Card:
    """One of the 81 cards. Its colour and number say which."""

    colour: str
    number: int
    condition: Condition = field(compare=False)

    @property
    def symbol(self) -> str:
        return SYMBOLS[self.colour]

    @property
    def as_text(self) -> str:
        """The card's name, for a player to read."""
        return _("{colour} {number}", colour=COLOUR_NAMES[self.colour], number=self.number)

    def matches(self, other: Card) -> bool:
        """May this card be played on the other one?"""
        return self.number == other.number or self.colour == other.colour

    def matching(self, cards: Iterable[Card]) -> list[Card]:
        """Those of the cards that match this one."""
        number, colour = self.number, self.colour
        return [card for card in cards if card.number == number or card.colour == colour]

    def __repr__(self) -> str:
        return f"{self.colour} {self.number}"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from puzzlekit.pictures.ding.cards import plot_cards

        return plot_cards([self])._repr_mimebundle_(**options)


def left_of(seat: int, players: int) -> int:
    """Play goes to the left: seats 0, 1, 2, ... and round to 0 again."""
    return (seat + 1) % players
