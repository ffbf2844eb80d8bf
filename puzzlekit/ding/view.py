"""What one seat may see. Bots and conditions are given this, and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from puzzlekit.ding.event_log import EventLog, PlainLog
from puzzlekit.ding.events import Event, event_kind
from puzzlekit.ding.vocabulary import Card


@dataclass(repr=False)
class View:
    """A snapshot of the table from one seat. It has no link to the game or the other hands.

    A learner's bot or condition gets a view of its own, and nothing inside one can be changed.
    So whatever it assigns to its view, nobody else sees.
    """

    # Only these can be assigned to, so a misspelt name is an error.
    __slots__ = (
        "counts",
        "discards",
        "events",
        "hand",
        "just",
        "left_to_draw",
        "recent",
        "seat",
        "turn",
    )

    seat: int
    hand: tuple[Card, ...]  # the newest card is last
    discards: tuple[Card, ...]  # the top card is last
    counts: tuple[int, ...]  # how many cards each seat holds
    turn: int  # whose turn it is
    left_to_draw: int
    recent: tuple[Event, ...]  # the latest play, draw or call, and all that happened since
    just: tuple[str, ...]  # the kinds of those events, such as ("play", "cough")
    log: PlainLog = PlainLog()  # every event so far, as a tuple

    if TYPE_CHECKING:
        events: EventLog = field(init=False)  # where `log` keeps them

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def playable(self) -> list[Card]:
        """My cards that match the top card in number or colour."""
        top = self.top
        return [card for card in self.hand if card.matches(top)]

    @property
    def callable(self) -> list[Card]:
        """My cards whose condition holds right now."""
        return [card for card in self.hand if card.condition.holds(self)]

    @property
    def others(self) -> tuple[int, ...]:
        """How many cards the others hold, from my left round to my right."""
        return self.counts[self.seat + 1 :] + self.counts[: self.seat]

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

    def with_hand(self, hand: tuple[Card, ...]) -> View:
        return replace(self, hand=hand, log=self.events)

    def with_discards(self, discards: tuple[Card, ...]) -> View:
        return replace(self, discards=discards, log=self.events)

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
    event: Event  # what led here
    hands: tuple[tuple[Card, ...], ...]
    counts: tuple[int, ...]
    discards: tuple[Card, ...]
    draw_pile: tuple[Card, ...]
    turn: int
    log: EventLog = field(repr=False, compare=False)

    @property
    def recent(self) -> tuple[Event, ...]:
        return self.log.recent

    @property
    def just(self) -> tuple[str, ...]:
        return self.view(0).just

    def view(self, seat: int, log: Sequence[Event] = ()) -> View:
        """The part of all this that one seat may see. Each view is new, and its owner's to keep."""
        recent = self.log.recent
        return View(
            seat,
            self.hands[seat],
            self.discards,
            self.counts,
            self.turn,
            len(self.draw_pile),
            recent,
            (recent[0].kind,) if len(recent) == 1 else tuple([event.kind for event in recent]),
            log or self.log,
        )
