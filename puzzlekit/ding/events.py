"""Events: everything that the whole table can see or hear. None gives away a hidden card."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from puzzlekit.ding.deck.happenings import HAPPENINGS
from puzzlekit.ding.deck.vocabulary import Card

UPHELD, FALSE, TOO_LATE = "upheld", "false", "too late"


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

    def describe(self, names: Sequence[str] = ()) -> str:
        """Say what happened, in a sentence or two."""
        names = names or seat_names(7)
        text = f"{names[self.seat]} {self._deed(names)}."
        return text + " The discards were shuffled into a new draw pile." * self.reshuffled

    def _deed(self, names: Sequence[str]) -> str:
        target = "" if self.target is None else names[self.target]
        target = "you" if target == "You" else target
        if self.kind == "deal":
            return f"will start, on the {self.card}"
        if self.kind == "play":
            return f"played the {self.card}"
        if self.kind == "draw":
            return "could not play, and " + ("drew a card" if self.drew else "had nothing to draw")
        if self.kind == "call":
            penalty = f", and drew {plural(self.drew, 'card')}" if self.drew else ""
            return f"called DING! with the {self.card} ({self.verdict}){penalty}"
        if self.hoping_for:
            return HAPPENINGS[self.hoping_for].bait.format(target)
        return HAPPENINGS[self.kind].did.format(target)

    def __repr__(self) -> str:
        return f"<{self.describe()}>"


cardless = cache(Event)  # the same few draws and coughs come up again and again: make each once


def seat_names(players: int) -> tuple[str, ...]:
    return tuple([f"Seat {seat}" for seat in range(players)])


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
