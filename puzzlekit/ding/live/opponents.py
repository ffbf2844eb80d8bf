"""The bots at a live table: what they will do next, and when.

They decide just as in a simulation, but leave a person the time to see it and to race them.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.events import FALSE, TOO_LATE, Event
from puzzlekit.ding.game import Game
from puzzlekit.ding.lab import autoplay
from puzzlekit.ding.lab.seating import Player, seat_bots

YOU = 0  # the learner's seat

# Seconds, at the normal pace.
BEAT = 1.6  # from a move to the coughs and the like, and from there to the next move
NOTICING = 3.5  # how long a cough or the like is left to be noticed
EXPLAINING = 4.0  # how long a caller explains; no bot may interrupt
HEAD_START = 1.0  # a bot calls after this, plus PATIENCE times its own delay
PATIENCE = 1.5
CLOSE_RACE = 1.0  # a bot that is beaten by less than this has already begun to shout


class PlannedCall(NamedTuple):
    """A call that a bot is about to make."""

    due: float
    seat: int
    card: Card
    since: int  # the moment of the game that it was looking at


class Opponents:
    def __init__(self, game: Game, players: Sequence[Player], rng: Random) -> None:
        self.game, self.rng = game, rng
        # A stand-in fills the learner's seat. It falls for nothing, so that is up to the learner.
        self.bots = seat_bots([Bot(gullibility=0), *players], rng)
        self.seats = range(1, game.players)
        self.calls: list[PlannedCall] = []
        self.hushed: set[int] = set()  # after a false call, a bot keeps quiet until the next turn
        self.stirred = False  # have this turn's coughs and the like happened yet?
        self.quiet_until = 0.0
        self.ready_at = BEAT

    @property
    def due(self) -> float:
        """When a bot will next act. It is never, if they are all waiting for the learner."""
        if self.game.over:
            return math.inf
        if self.calls:
            return min(self.calls).due
        return math.inf if self.stirred and self.game.turn == YOU else self.ready_at

    def act(self, now: float) -> None:
        """Do the one thing that is due."""
        if self.calls:
            self.calls.remove(call := min(self.calls))
            self.notice(self.game.call(call.seat, call.card, call.since), now)
        elif not self.stirred:
            self._stir(now)
        else:
            self.notice(autoplay.take_turn(self.game, self.bots[self.game.turn]), now)

    def notice(self, event: Event, now: float) -> None:
        """Something has happened. Make time for it, and let every bot look at the table."""
        wait = NOTICING
        if event.kind in ("play", "draw"):
            self.calls, self.hushed, self.stirred = [], set(), False
            self.quiet_until, self.ready_at, wait = now, now, BEAT
        elif event.kind == "call":
            self._hear(event, now)
            wait = EXPLAINING + BEAT
        self.ready_at = max(self.ready_at, now + wait)
        if event.verdict != TOO_LATE:
            self.look(now)

    def look(self, now: float) -> None:
        """Each bot that is not about to call gets one look, and may decide to."""
        if self.game.over or not self.game.rules.dings:
            return
        busy = self.hushed | {call.seat for call in self.calls}
        seats = [seat for seat in self.seats if seat not in busy]
        start = max(now, self.quiet_until) + HEAD_START
        for delay, seat, card in autoplay.race(self.game, self.bots, seats):
            self.calls.append(PlannedCall(start + PATIENCE * delay, seat, card, self.game.moment))

    def _stir(self, now: float) -> None:
        game, before = self.game, self.game.moment
        self.stirred, self.ready_at = True, now + BEAT
        if game.rules.dings:
            autoplay.stir(game, self.rng, self.seats)
            if game.turn != YOU:
                autoplay.tease(game, self.bots, self.rng)
        if game.moment > before:
            self.notice(game.events[-1], now)

    def _hear(self, event: Event, now: float) -> None:
        """Somebody has called. The others lose the race, and must let the caller explain."""
        self.quiet_until = now + EXPLAINING
        if event.verdict == TOO_LATE:
            self.calls = [call._replace(due=call.due + EXPLAINING) for call in self.calls]
            return
        if event.verdict == FALSE:
            self.hushed.add(event.seat)
        beaten, self.calls = sorted(self.calls), []
        for call in beaten:
            if call.due < now + CLOSE_RACE and not self.game.over and self._has_lapsed(call):
                self.game.call(call.seat, call.card, call.since)

    def _has_lapsed(self, call: PlannedCall) -> bool:
        """Was this call right when the bot decided on it, but is no longer?"""
        game = self.game
        then = game.view(call.seat, call.since)
        return call.card.condition.holds(then) and not autoplay.holds(game, call.seat, call.card)
