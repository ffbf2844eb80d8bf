"""A learner against bots, in real time, on the same Game as the simulations.

There is no timer and no thread. Whoever shows the table calls `catch_up()` now and then,
and the bots do whatever has fallen due by the clock.
"""

import copy
import math
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.events import Event
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.lab.seating import Player
from puzzlekit.ding.live.clock import SPEEDS, Clock, TableClock
from puzzlekit.ding.live.opponents import YOU, Opponents
from puzzlekit.ding.live.players import chosen_bots
from puzzlekit.ding.names import READER
from puzzlekit.ding.rules import Rules
from puzzlekit.text.arguments import as_seed, one_of, whole

NAMES = (READER, "Fox", "Owl", "Yak", "Bee", "Elk", "Cat")
ON_GUARD = "They are on their guard. Provoke them again after your next turn."
DOZE_AFTER = 20.0  # table seconds of waiting for the learner, after which no ticks are needed


class Table:
    """The learner has seat 0. A move that is not allowed raises IllegalMove.

    >>> table = Table(bots=1, seed=1, pace="untimed")
    >>> table.play(table.game.view(0).playable[0]).kind
    'play'
    """

    def __init__(
        self,
        bots: int | Sequence[Player] | None = None,
        rules: Rules | None = None,
        seed: int | None = None,
        pace: str = "normal",
        game: Game | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        if game is not None and (not isinstance(game, Game) or rules is not None):
            raise ValueError("game must come from ding.arrange(...), and brings its own rules.")
        self.players = chosen_bots(bots, game)
        self.seed = secrets.randbits(64) if seed is None else as_seed(seed)
        self.rules = game.rules if game else rules
        self.time = TableClock(clock, pace)
        self.games: list[Game] = []  # every game dealt at this table; the one in play is last
        self.deal(copy.deepcopy(game))

    @property
    def names(self) -> tuple[str, ...]:
        return NAMES[: len(self.players) + 1]

    @property
    def easiest_first(self) -> list[int]:
        """The bots' seats, from the easiest to trick to the hardest."""
        return sorted(self.opponents.seats, key=lambda seat: -self.players[seat - 1].gullibility)

    def seat(self, bots: Sequence[Player]) -> None:
        """Deal a new game, against these bots."""
        players = chosen_bots(bots)
        try:
            self.game.rules.check_players(len(players) + 1)
        except ValueError as problem:
            raise IllegalMove(str(problem)) from None
        self.players = players
        self.deal()

    def deal(self, game: Game | None = None) -> None:
        """Lay out a new game. It waits until the learner is ready."""
        number = len(self.games)
        self.game = game or Game(self.names, self.rules, self.seed, number)
        self.game.names = self.names
        self.games.append(self.game)
        self.rng = Random(f"table {self.seed} {number}")
        self.opponents = Opponents(self.game, self.players, self.rng)
        self.time.now, self.time.paused = 0.0, True
        self.started = False
        self.may_provoke = True  # once between two turns, or it would always work in the end
        self.problem: Exception | None = None  # what went wrong in a bot or a condition

    # Time

    def catch_up(self) -> None:
        """Let the bots do all that is due by now. Asking more often makes them no faster."""
        now = self.time.read()
        with self._bots_at_work():
            while self.time.running and not self.stopped and self.opponents.due <= now:
                self.opponents.act(self.opponents.due)

    def step(self) -> bool:
        """Skip ahead to the next thing that a bot does. Was there one?"""
        self.resume()
        before = self.game.moment
        with self._bots_at_work():
            while self.game.moment == before and not self.stopped and self.opponents.due < math.inf:
                self.time.now = max(self.time.now, self.opponents.due)
                self.opponents.act(self.time.now)
        return self.game.moment > before

    def pause(self) -> None:
        self.catch_up()
        self.time.paused = True

    def resume(self) -> None:
        self.catch_up()
        self.time.paused = False
        if not self.started:
            self.started = True
            with self._bots_at_work():
                self.opponents.look(self.time.now)

    def set_pace(self, pace: str) -> None:
        self.catch_up()
        self.time.pace = one_of("pace", pace, SPEEDS)

    @property
    def stopped(self) -> bool:
        return self.game.over or self.problem is not None

    @property
    def needs_ticks(self) -> bool:
        """Stays true for a while even if no bot means to call, so as to give nothing away."""
        dozing = self.time.now > self.opponents.ready_at + DOZE_AFTER
        waiting = dozing and self.opponents.due == math.inf
        return self.time.running and not self.stopped and not waiting

    # The learner's moves. Each one also ends a pause.

    def play(self, card: Card | str) -> Event:
        return self._take_turn(lambda: self.game.play(YOU, card))

    def draw(self) -> Event:
        return self._take_turn(lambda: self.game.draw(YOU))

    def call(self, card: Card | str, seen: int | None = None) -> Event:
        """Call DING!. `seen` is the moment of the game that the learner was looking at."""
        now = self.game.moment
        seen = now if seen is None else min(whole("seen", seen, 0), now)
        # A page that is slow to answer invites a second press, which must cost nothing.
        since_seen = self.game.events[seen + 1 :]
        if any(e.verdict and e.seat == YOU and str(e.card) == str(card) for e in since_seen):
            raise IllegalMove(f"You pressed DING! on the {card} twice, so it counted once.")
        since = self.game.before_latest_move(seen)
        return self._move(lambda: self.game.call(YOU, card, since))

    def do(self, what: str, target: int | None = None) -> Event:
        """Cough, or the like. A bot may hold the card for it."""
        return self._move(lambda: self.game.happen(YOU, what, target))

    def provoke(self, target: int, what: str) -> Event:
        """Try to trick a bot. The event is its happening if that works, or else the attempt."""
        if not self.may_provoke:
            raise IllegalMove(ON_GUARD)
        bot = self.opponents.bots[whole("target", target, 1, len(self.players))]
        event = self._move(
            lambda: self.game.provoke(YOU, target, what, self.rng.random() < bot.gullibility)
        )
        self.may_provoke = False
        return event

    def _take_turn(self, move: Callable[[], Event]) -> Event:
        if self.time.untimed and self.game.turn == YOU:
            self.resume()
            # With no clock to race against, a bot that wants to call gets in before a turn.
            if self.opponents.calls and self.step():
                raise IllegalMove("Somebody called DING! before you could move. Look again.")
        event = self._move(move)
        self.may_provoke = True
        return event

    def _move(self, move: Callable[[], Event]) -> Event:
        self.catch_up()  # A bot that was quicker goes first.
        if self.problem:
            raise IllegalMove("This game has stopped. Deal a new one.")
        event = move()
        self.started, self.time.paused = True, False
        with self._bots_at_work():
            self.opponents.notice(event, self.time.now)
        return event

    @contextmanager
    def _bots_at_work(self) -> Iterator[None]:
        """Keep a bot's error here. Its text may tell of the bot's hand, and of the seed."""
        try:
            yield
        except Exception as problem:
            self.problem = problem
