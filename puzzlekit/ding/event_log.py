"""A game's events, in order. Like a tuple, a log never changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain
from typing import Any

from puzzlekit.ding.events import TOO_LATE, Event

PAGE = 64  # events
Events = tuple[Event, ...]


class EventLog(Sequence[Event]):
    """Adding to a tuple copies all of it, so a long game would get slower with every turn.

    A log is kept in pages. A longer log shares the full ones, and copies only the last.
    """

    __slots__ = ("_asides", "_full", "_last")

    def __init__(self, full: tuple[Events, ...] = (), last: Events = (), asides: int = 0) -> None:
        self._full, self._last = full, last
        self._asides = asides  # how many events have come since the latest move

    @classmethod
    def of(cls, events: Iterable[Event]) -> EventLog:
        return reduce(cls.followed_by, events, cls())

    def followed_by(self, event: Event) -> EventLog:
        asides = 0 if event.is_move else self._asides + 1
        if len(self._last) < PAGE:
            return EventLog(self._full, self._last + (event,), asides)
        return EventLog(self._full + (self._last,), (event,), asides)

    @property
    def latest_move(self) -> int:
        """The moment of the latest play, draw or call, or else of the deal."""
        return len(self) - 1 - self._asides

    @property
    def recent(self) -> Events:
        """What still counts: the latest move and all that has happened since, but no late call."""
        if not self._asides:
            return self._last[-1:]
        count = self._asides + 1
        latest = self._last[-count:] if count <= len(self._last) else self[-count:]
        return tuple([event for event in latest if event.verdict != TOO_LATE])

    def __len__(self) -> int:
        return PAGE * len(self._full) + len(self._last)

    def __getitem__(self, index: Any) -> Any:
        moments = range(len(self))[index]
        return tuple(map(self._at, moments)) if isinstance(index, slice) else self._at(moments)

    def _at(self, moment: int) -> Event:
        page, line = divmod(moment, PAGE)
        return self._full[page][line] if page < len(self._full) else self._last[line]

    def __iter__(self) -> Iterator[Event]:
        return chain(*self._full, self._last)

    def __repr__(self) -> str:
        return repr(tuple(self))


@lru_cache(maxsize=1)  # A loop may ask for the same log again and again.
def as_tuple(log: EventLog) -> Events:
    return tuple(log)


class PlainLog:
    """A `log` that is kept in its owner's `events`, and is made a tuple only when it is read."""

    def __set__(self, owner: Any, events: Sequence[Event]) -> None:
        owner.events = events if type(events) is EventLog else EventLog.of(events)

    def __get__(self, owner: Any, kind: type | None = None) -> Events:
        if owner is None:  # A dataclass asks the class itself for a default, and there is none.
            raise AttributeError("Only a game or a view has a log.")
        return as_tuple(owner.events)
