"""The whole table at one moment, with all hands open. A replay is a list of these."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.event_log import EventLog
from puzzlekit.ding.events import Event
from puzzlekit.ding.view import View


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
