"""Events: everything that the whole table can see or hear. None gives away a hidden card.

They are told with the players' names. One player may be the reader, who is spoken to as "you".
"""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.language import READER, SecondPerson, _, joined
from puzzlekit.text.words import brief, listing, n_cards

UPHELD, FALSE, TOO_LATE = "upheld", "false", "too late"
MOVES = ("deal", "play", "draw", "call")
HAPPENING_KINDS = tuple(HAPPENINGS)
EVENT_KINDS = (*MOVES, "provoke", *HAPPENINGS)

#: How a call is told, by its verdict.
CALLS = {
    UPHELD: _("{name} called DING! with the {card} (upheld)."),
    FALSE: _("{name} called DING! with the {card} (false)."),
    TOO_LATE: _("{name} called DING! with the {card} (too late)."),
}

Names = Sequence[str]  # one for each seat


@cache
def seat_names(players: int) -> tuple[str, ...]:
    return tuple([_("Seat {number}", number=seat) for seat in range(players)])


def read_names(typed: Sequence[object]) -> tuple[str, ...]:
    """Names as somebody typed them. The player who is called "You" is the reader."""
    return tuple([READER if name == READER else name for name in map(str, typed)])


def say(name: str, to_you: str, about_them: str, **blanks: object) -> str:
    """Fill in whichever of two sentences suits this player.

    >>> [say(name, "You hold {n}.", "{name} holds {n}.", n=3) for name in (READER, "Fox")]
    ['You hold 3.', 'Fox holds 3.']
    """
    return (to_you if isinstance(name, SecondPerson) else about_them).format(name=name, **blanks)


def as_object(name: str) -> str:
    """The name as it stands after a verb: "Fox pointed at you"."""
    return SecondPerson("you") if isinstance(name, SecondPerson) else name


class Event(NamedTuple):
    """One line of a game's log."""

    kind: str  # "deal", "play", "draw", "call", "provoke", or a happening such as "cough"
    seat: int  # who did it (for the deal: who starts)
    card: Card | None = None  # the card played, called or turned up; never a card drawn
    drew: int = 0  # how many cards the player had to draw
    reshuffled: bool = False  # did the discards become a new draw pile?
    verdict: str | None = None  # for a call: "upheld", "false" or "too late"
    why: str = ""  # for a call: the reason for the verdict
    target: int | None = None  # who was provoked, named, pointed at...
    hoping_for: str | None = None  # for a provocation: the happening it should bring about

    @property
    def is_move(self) -> bool:
        """After a move, what happened before it counts no longer. A late call is no move."""
        return self.kind in MOVES and self.verdict != TOO_LATE

    @property
    def laid(self) -> bool:
        """Did the player get rid of the card?"""
        return self.kind == "play" or self.verdict == UPHELD

    def describe(self, names: Names = ()) -> str:
        """Say what happened, in a sentence or two."""
        deed = self._deed(names or seat_names(7))
        if self.reshuffled:
            return joined([deed, _("The discards were shuffled into a new draw pile.")])
        return deed

    def _deed(self, names: Names) -> str:
        name, card = names[self.seat], self.card
        target = "" if self.target is None else as_object(names[self.target])
        match self.kind:
            case "deal":
                return _("{name} will start, on the {card}.", name=name, card=card)
            case "play":
                return _("{name} played the {card}.", name=name, card=card)
            case "draw" if self.drew:
                return _("{name} could not play, and drew a card.", name=name)
            case "draw":
                return _("{name} could not play, and had nothing to draw.", name=name)
            case "call" if self.drew:
                told = _("{name} called DING! with the {card} (false), and drew {penalty}.")
                return told.format(name=name, card=card, penalty=n_cards(self.drew))
            case "call":
                return CALLS[str(self.verdict)].format(name=name, card=card)
        if self.hoping_for:
            return HAPPENINGS[self.hoping_for].provoked.format(name=name, target=target)
        happening = HAPPENINGS[self.kind]
        return say(name, happening.done_by_you or happening.done, happening.done, target=target)

    def __repr__(self) -> str:
        return f"<{self.describe()}>"


def event_kind(kind: str, allowed: tuple[str, ...] = EVENT_KINDS) -> str:
    """Give back the name of an event, or else name the one that was probably meant.

    >>> event_kind("coughs")
    Traceback (most recent call last):
    ValueError: There is no happening called 'coughs'. Did you mean 'cough'?
    """
    if kind in allowed:
        return kind
    known = [happening for happening in HAPPENINGS.values() if happening.name in allowed]
    clues = {each.text: each.name for each in known}
    clues |= {each.done.format(name="", target="").strip(" ."): each.name for each in known}
    clues |= {name: name for name in allowed}
    typed = str(kind).lower()
    near = get_close_matches(typed, clues, 1, 0.7) or [clue for clue in clues if typed in clue]
    if near:
        meant = clues[near[0]]
        raise ValueError(f"There is no happening called {brief(kind)}. Did you mean {meant!r}?")
    choices = listing(map(repr, allowed), most=len(allowed), last="or")
    raise ValueError(f"There is no happening called {brief(kind)}. Give one of {choices}.")
