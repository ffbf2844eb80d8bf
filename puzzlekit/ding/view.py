"""The table at one moment: as one seat may see it, and with all hands open."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from puzzlekit.ding.events import Event, event_kind
from puzzlekit.ding.vocabulary import Card


@dataclass(repr=False, slots=True)
class View:
    """What one seat may see, and all that a bot is given. It has no link to another hand.

    A learner's bot or condition gets a view of its own, and nothing inside one can be changed.
    So whatever it assigns to its view, nobody else sees.
    """

    seat: int
    hand: tuple[Card, ...]  # the newest card is last
    discards: tuple[Card, ...]  # the top card is last
    counts: tuple[int, ...]  # how many cards each seat holds
    turn: int  # whose turn it is
    left_to_draw: int
    recent: tuple[Event, ...]  # the latest play, draw or call, and all that happened since
    just: tuple[str, ...]  # the kinds of those events, such as ("play", "cough")
    log: tuple[Event, ...]  # every event so far

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def playable(self) -> list[Card]:
        """My cards that match the top card in number or colour."""
        return self.discards[-1].matching(self.hand)

    @property
    def callable(self) -> list[Card]:
        """My cards whose condition holds right now."""
        return [card for card in self.hand if card.condition.holds(self)]

    @property
    def others(self) -> tuple[int, ...]:
        """How many cards the others hold, from my left round to my right."""
        return self.counts[self.seat + 1 :] + self.counts[: self.seat]

    @property
    def latest_move(self) -> int:
        """Where in the log the latest play, draw or call stands, or else the deal."""
        return next((n for n in reversed(range(len(self.log))) if self.log[n].is_move), 0)

    def who(self, kind: str) -> set[int]:
        """The seats that just did this."""
        kind = event_kind(kind)
        return {event.seat for event in self.recent if event.kind == kind}

    def someone(self, kind: str) -> bool:
        """Did anyone but me just do this? For example, `view.someone("cough")`."""
        return bool(self.who(kind) - {self.seat})

    def you(self, kind: str) -> bool:
        """Did I just do this? For example, `view.you("draw")`."""
        return self.seat in self.who(kind)

    def __repr__(self) -> str:
        return f"<Seat {self.seat} holds {list(self.hand)}; the top card is {self.top}>"

    def plot(self, marked: Any = ()) -> Any:
        """Draw the pile and my hand, with a frame round any `marked` cards."""
        from puzzlekit.pictures.ding.cards import plot_view

        return plot_view(self, marked)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.plot()._repr_mimebundle_(**options)


@dataclass(slots=True)
class Position:
    """The whole table just after an event, with all hands open. A replay is a list of these."""

    moment: int
    hands: tuple[tuple[Card, ...], ...]
    counts: tuple[int, ...]
    discards: tuple[Card, ...]
    draw_pile: tuple[Card, ...]
    turn: int
    recent: tuple[Event, ...]
    just: tuple[str, ...]
    _events: list[Event] = field(repr=False, compare=False)  # the game's own list, which grows

    @property
    def event(self) -> Event:
        """What led here."""
        return self._events[self.moment]

    @property
    def log(self) -> tuple[Event, ...]:
        return tuple(self._events[: self.moment + 1])

    def view(self, seat: int) -> View:
        """The part of all this that one seat may see. Each view is a new one."""
        table = self.discards, self.counts, self.turn, len(self.draw_pile)
        return View(seat, self.hands[seat], *table, self.recent, self.just, self.log)
