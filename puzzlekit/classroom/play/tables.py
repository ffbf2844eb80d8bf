"""What all the games share: who is at a table, who is ready, and for whom a bot sits in."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from math import ceil, inf
from typing import Any

from puzzlekit.text.language import Plural, _
from puzzlekit.ubongo.match import Clock

Message = dict[str, Any]
Options = dict[str, str]

# Seconds.
GRACE = 10  # for a page to come back, as after a reload
WAIT = 30  # from the first player who is ready until the start
COUNTDOWN = 3  # from the last one

READY, BACK = ["ready", _("Ready")], ["back", _("I am back")]  # A button is [message, text].
AGAIN = ["ready", _("Play again")]
SITTING_IN = _("A bot is sitting in for you.")
WAITING = Plural(
    "Waiting for {n} more player, at most {seconds} s.",
    "Waiting for {n} more players, at most {seconds} s.",
)


@dataclass(eq=False)
class Person:
    """Whoever knows the secret is this person, on however many screens."""

    id: Any
    name: str
    left_at: float  # when their last screen closed
    secret: str = field(default_factory=secrets.token_urlsafe)
    screens: set[Any] = field(default_factory=set)
    table: "SharedTable | None" = None


class SharedTable:
    """One game. Person n has seat n. There is no timer: `catch_up` does what has fallen due."""

    PATIENCE = 45  # seconds for which others wait for a person who does nothing

    # `advance` keeps these up to date.
    over = False
    can_begin = False  # Is the game, or its next round, waiting until people are ready?
    awaited: Collection[int] = ()  # the seats without which the others cannot go on
    progress: object = None  # It changes whenever time has changed what a page shows.

    def __init__(self, people: list[Person], clock: Clock) -> None:
        self.people, self.clock = people, clock
        self.id = secrets.token_hex(4)
        self.ready: set[int] = set()
        self.away: set[int] = set()  # the seats in which a bot sits
        self.begun = self.wants_another = False
        self._begins_at = inf
        self._idle: set[int] = set()
        self._awaited_since: dict[int, float] = {}
        for person in people:
            person.left_at = clock() + WAIT  # Some have yet to open their page.

    def begin(self) -> None:
        """Everybody is ready."""

    def advance(self) -> None:
        """Follow the clock, the names, and who is away."""

    def act(self, seat: int, message: Message) -> None:
        """Do what this seat's page asks for."""

    def page(self, seat: int) -> Message:
        """All that this seat may see."""
        raise NotImplementedError

    def summary(self) -> Message:
        """What the projector shows: no card, no tile, and no name beside a failure."""
        raise NotImplementedError

    @property
    def present(self) -> set[int]:
        return set(range(len(self.people))) - self.away

    def receive(self, seat: int, message: Message) -> None:
        self._idle.discard(seat)
        self._awaited_since.pop(seat, None)
        self.catch_up()
        if message["type"] == "ready" and self.own_button(seat) in (READY, AGAIN):
            self.ready.add(seat)
            self._begins_at = min(self._begins_at, self.clock() + WAIT)
        elif message["type"] not in ("ready", "back"):
            self.act(seat, message)
            self.advance()
        self.catch_up()

    def catch_up(self) -> None:
        now = self.clock()
        self._find_who_is_away(now)
        if self.ready and self.ready >= self.present:
            self._begins_at = min(self._begins_at, now if self.over else now + COUNTDOWN)
        if now >= self._begins_at:
            self.ready, self._begins_at, self.wants_another = set(), inf, self.over
            if not self.over:
                self.begun = True
                self.begin()
        self.advance()

    def _find_who_is_away(self, now: float) -> None:
        since = {seat: self._awaited_since.get(seat, now) for seat in self.awaited}
        self._awaited_since = since
        self._idle |= {seat for seat in since if now > since[seat] + self.PATIENCE}
        away = self._idle | {
            seat
            for seat, person in enumerate(self.people)
            if not person.screens and now > person.left_at + GRACE
        }
        # If nobody is left to be kept waiting, the game may as well wait.
        self.away = away if len(away) < len(self.people) else set()

    @property
    def countdown(self) -> int:
        """The seconds until the start, or 0 if nobody is ready yet."""
        return max(1, ceil(self._begins_at - self.clock())) if self._begins_at < inf else 0

    @property
    def is_starting(self) -> bool:
        return 0 < self.countdown <= COUNTDOWN

    def waiting_news(self) -> str:
        """How soon it will start, once that is known."""
        if self.countdown > COUNTDOWN:
            return WAITING(len(self.present - self.ready), seconds=self.countdown)
        return _("Starting in {seconds}…", seconds=self.countdown) if self.countdown else ""

    def own_button(self, seat: int) -> list[str] | None:
        """The button with which this person says that they are ready, or back."""
        if self.can_begin or self.over:
            asked = seat not in self.ready and not self.is_starting
            return (AGAIN if self.over else READY) if asked else None
        return BACK if seat in self.away else None
