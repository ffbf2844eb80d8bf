"""The whole table at one moment, with all hands open. A replay is a list of these."""

from dataclasses import dataclass

from puzzlekit.ding.deck.vocabulary import Card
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
    recent: tuple[Event, ...]
    just: tuple[str, ...]

    def view(self, seat: int, log: tuple[Event, ...] = ()) -> View:
        """The part of all this that one seat may see."""
        return View(
            seat,
            self.hands[seat],
            self.discards,
            self.counts,
            self.turn,
            len(self.draw_pile),
            self.recent,
            self.just,
            log,
        )
