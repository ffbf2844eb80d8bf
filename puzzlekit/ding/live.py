"""People and bots at one table, in real time, on the same Game as the simulations.

There is no timer and no thread. Whoever shows a `Table` calls `catch_up()` now and then, and the
bots do whatever has fallen due by the clock.
"""

import copy
import math
import secrets
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

from puzzlekit.ding.bots import BOTS, Bot, Player, as_bot
from puzzlekit.ding.events import FALSE, TOO_LATE, Event
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.lab import autoplay
from puzzlekit.ding.lab.isolation import seat_bots
from puzzlekit.ding.rules import Rules
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.arguments import as_seed, one_of, whole
from puzzlekit.text.language import READER, _
from puzzlekit.text.words import counted

Clock = Callable[[], float]  # like time.monotonic: seconds, never going back

SPEEDS = {"slow": 0.5, "normal": 1.0, "fast": 2.0, "untimed": 0.0}  # table seconds per second
LONGEST_GAP = 1.0  # seconds. A longer gap between two readings counts as only this long.

USUAL_BOTS = ("cheeky", "sleepy", "hasty", "planner", "random", "sharp")
NAMES = (READER, _("Fox"), _("Owl"), _("Yak"), _("Bee"), _("Elk"), _("Cat"))
ON_GUARD = _("They are on their guard. Provoke them again after your next turn.")
IDLE_AFTER = 20.0  # table seconds of waiting for the learner, after which no ticks are needed
YOU = 0  # the learner's seat
CALLED_FIRST = _("Too late: {name} called DING! first. There is no penalty, so look again.")
CALLED_BEFORE_TURN = _("Somebody called DING! before you could move. Look again.")

# Seconds, at the normal pace.
STEP = 1.6  # from a move to the coughs and the like, and from there to the next move
NOTICING = 3.5  # how long a cough or the like is left to be noticed
EXPLAINING = 4.0  # how long a caller explains; no bot may interrupt
HEAD_START = 1.0  # a bot calls after this, plus SLOWNESS times its own delay
SLOWNESS = 1.5
CLOSE_RACE = 1.0  # a bot that is beaten by less than this has already begun to shout


class TableClock:
    """The table's own time, which runs slowly, fast or not at all. It moves on when it is read."""

    def __init__(self, clock: Clock, pace: str) -> None:
        self.clock, self.pace = clock, one_of("pace", pace, SPEEDS)
        self.paused = True
        self.now = 0.0
        self._last_read = clock()

    @property
    def untimed(self) -> bool:
        return self.pace == "untimed"

    @property
    def running(self) -> bool:
        return not self.paused and not self.untimed

    def read(self) -> float:
        before, self._last_read = self._last_read, self.clock()
        if self.running:
            self.now += SPEEDS[self.pace] * min(self._last_read - before, LONGEST_GAP)
        return self.now


def chosen_bots(bots: int | Sequence[Player] | None, game: Game | None = None) -> list[Bot]:
    """The bots that were asked for. A number means that many of the usual ones."""
    if bots is None:
        bots = game.players - 1 if game else 3
    if not isinstance(bots, list | tuple):
        bots = USUAL_BOTS[: whole("bots (unless it is a list of bots)", bots, 1, 6)]
    whole("The number of bots", len(bots), 1, 6)
    if game and len(bots) != game.players - 1:
        seats = counted(game.players - 1, "bot")
        raise ValueError(f"That game has seats for {seats}, not {len(bots)}.")
    return [as_bot(bot) for bot in bots]


def own_bots(players: Sequence[Player], taken: Collection[str] = ()) -> dict[str, Bot]:
    """Each of these bots, under a name that none of ours has and that is not `taken`."""
    bots: dict[str, Bot] = {}
    for bot in map(as_bot, players):
        if any(bot is each for each in bots.values()):
            continue
        name = str(bot)
        while name in (*bots, *BOTS, *taken):
            name = f"{name} (yours)"
        bots[name] = bot
    return bots


class PlannedCall(NamedTuple):
    """A call that a bot is about to make."""

    due: float
    seat: int
    card: Card
    since: int  # the moment of the game that it was looking at


class Opponents:
    """The bots at a table. They decide as in a simulation, but leave a person time to react."""

    def __init__(self, game: Game, players: Sequence[Player], rng: Random) -> None:
        self.game, self.rng = game, rng
        self.seats = range(game.players - len(players), game.players)  # People come first.
        # The bot in a person's seat only takes their turns while they are away.
        self.bots = seat_bots([*[Bot(gullibility=0)] * self.seats.start, *players], rng)
        self.away: Collection[int] = ()
        self.calls: list[PlannedCall] = []
        self.silenced: set[int] = set()  # those who have called falsely in this turn
        self.had_happenings = False  # are this turn's coughs and the like over?
        self.quiet_until, self.called_at = 0.0, -math.inf
        self.ready_at = STEP

    @property
    def due(self) -> float:
        """When a bot will next act. It is never, if they are all waiting for a person."""
        if self.game.over:
            return math.inf
        if self.calls:
            return min(self.calls).due
        bots_turn = self.game.turn in self.seats or self.game.turn in self.away
        return self.ready_at if bots_turn or not self.had_happenings else math.inf

    def act(self, now: float) -> None:
        """Do the one thing that is due."""
        if self.calls:
            self.calls.remove(call := min(self.calls))
            self.notice(self.game.call(call.seat, call.card, call.since), now)
        elif not self.had_happenings:
            self._let_things_happen(now)
        else:
            self.notice(autoplay.take_turn(self.game, self.bots[self.game.turn]), now)

    def notice(self, event: Event, now: float) -> None:
        """Something has happened. Make time for it, and let every bot look at the table."""
        wait = NOTICING
        if event.kind in ("play", "draw"):
            self.calls, self.silenced, self.had_happenings = [], set(), False
            self.quiet_until, self.ready_at, wait = now, now, STEP
        elif event.kind == "call":
            self._hear(event, now)
            wait = EXPLAINING + STEP
        self.ready_at = max(self.ready_at, now + wait)
        if event.verdict != TOO_LATE:
            self.look(now)

    def look(self, now: float) -> None:
        """Each bot that is not about to call gets one look, and may decide to."""
        if self.game.over or not self.game.rules.dings:
            return
        busy = self.silenced | {call.seat for call in self.calls}
        seats = [seat for seat in self.seats if seat not in busy]
        start = max(now, self.quiet_until) + HEAD_START
        for delay, seat, card in autoplay.race(self.game, self.bots, seats):
            self.calls.append(PlannedCall(start + SLOWNESS * delay, seat, card, self.game.moment))

    def _let_things_happen(self, now: float) -> None:
        game, before = self.game, self.game.moment
        self.had_happenings, self.ready_at = True, now + STEP
        if game.rules.dings and self.seats:
            autoplay.let_things_happen(game, self.rng, self.seats)
            if game.turn in self.seats:
                autoplay.let_provoke(game, self.bots, self.rng)
        if game.moment > before:
            self.notice(game.positions[-1].event, now)

    def _hear(self, event: Event, now: float) -> None:
        """Somebody has called. The others lose the race, and must let the caller explain."""
        self.quiet_until = now + EXPLAINING
        if event.verdict == TOO_LATE:
            self.calls = [call._replace(due=call.due + EXPLAINING) for call in self.calls]
            return
        self.called_at = now
        if event.verdict == FALSE:
            self.silenced.add(event.seat)
        beaten, self.calls = sorted(self.calls), []
        for call in beaten:
            is_close = call.due < now + CLOSE_RACE and not self.game.over
            if is_close and self.game.judge(call.seat, call.card, call.since)[0] == TOO_LATE:
                self.game.call(call.seat, call.card, call.since)


class Table:
    """People have the first seats, and bots the rest. A forbidden move raises IllegalMove.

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
        people: Sequence[str] = (READER,),
    ) -> None:
        if game is not None and (not isinstance(game, Game) or rules is not None):
            raise ValueError("game must come from ding.arrange(...), and brings its own rules.")
        self.people = people
        self.players = [] if bots == 0 and len(people) > 1 else chosen_bots(bots, game)
        self.seed = secrets.randbits(64) if seed is None else as_seed(seed)
        self.rules = game.rules if game else rules
        self.time = TableClock(clock, pace)
        self.games: list[Game] = []  # every game dealt at this table; the one in play is last
        self.deal(copy.deepcopy(game))

    @property
    def names(self) -> tuple[str, ...]:
        return *self.people, *NAMES[1 : len(self.players) + 1]

    def seen_by(self, seat: int) -> Game:
        """The game as it stands, in which this seat's player is "You"."""
        game = copy.copy(self.game)
        game.names = tuple([READER if n == seat else name for n, name in enumerate(self.names)])
        return game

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
        self.provoked: set[int] = set()  # since their turn. Enough tries would always work.
        self.problem: Exception | None = None  # what went wrong in a bot or a condition

    # Time

    def catch_up(self) -> None:
        """Let the bots do all that is due by now. Asking more often makes them no faster."""
        now = self.time.read()
        with self._catching_errors():
            while self.time.running and not self.stopped and self.opponents.due <= now:
                self.opponents.act(self.opponents.due)

    def step(self) -> bool:
        """Skip ahead to the next thing that a bot does. Was there one?"""
        self.resume()
        before = self.game.moment
        with self._catching_errors():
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
            with self._catching_errors():
                self.opponents.look(self.time.now)

    def set_pace(self, pace: str) -> None:
        self.catch_up()
        self.time.pace = one_of("pace", pace, SPEEDS)

    @property
    def stopped(self) -> bool:
        return self.game.over or self.problem is not None

    @property
    def needs_ticks(self) -> bool:
        """Should `catch_up` be called? If it stopped at once, that would show that no bot calls."""
        idle = self.time.now > self.opponents.ready_at + IDLE_AFTER
        waiting = idle and self.opponents.due == math.inf
        return self.time.running and not self.stopped and not waiting

    # A person's moves. Each also ends a pause. `seen` is the moment that their screen showed.

    def play(self, card: Card | str, seen: int | None = None, seat: int = YOU) -> Event:
        return self._take_turn(seat, seen, lambda: self.game.play(seat, card))

    def draw(self, seen: int | None = None, seat: int = YOU) -> Event:
        return self._take_turn(seat, seen, lambda: self.game.draw(seat))

    def call(self, card: Card | str, seen: int | None = None, seat: int = YOU) -> Event:
        since = self.check_call(card, seen, seat)
        return self._move(lambda: self.game.call(seat, card, since))

    def check_call(self, card: Card | str, seen: int | None, seat: int) -> int:
        """Refuse a call that another has beaten. Give the moment from which it is to be judged."""
        game, (seen, unseen) = self.game, self._calls_since(seen)
        since = game.before_latest_move(seen)
        for call in unseen:
            # A page that is slow to answer invites a second press, which must cost nothing.
            if call.seat == seat and str(call.card) == str(card):
                why = _("You pressed DING! on the {card} twice, so it counted once.")
                raise IllegalMove(why.format(card=call.card))
        rivals = [call.seat for call in unseen if call.is_move and call.seat != seat]
        if rivals and game.judge(seat, game.held(seat, card), since)[0] != TOO_LATE:
            raise IllegalMove(CALLED_FIRST.format(name=self.names[rivals[0]]))
        return since

    def do(self, what: str, target: int | None = None, seat: int = YOU) -> Event:
        """Cough, or the like. A bot may hold the card for it."""
        return self._move(lambda: self.game.happen(seat, what, target))

    def provoke(self, target: int, what: str, seat: int = YOU) -> Event:
        """Try to trick a bot. The event is its happening if that works, or else the attempt."""
        if seat in self.provoked:
            raise IllegalMove(ON_GUARD)
        bot = self.opponents.bots[one_of("target", target, self.opponents.seats)]
        event = self._move(
            lambda: self.game.provoke(seat, target, what, self.rng.random() < bot.gullibility)
        )
        self.provoked.add(seat)
        return event

    def _calls_since(self, seen: int | None) -> tuple[int, list[Event]]:
        """The moment that a player saw, and the calls that have been made since."""
        seen = self.game.moment if seen is None else min(whole("seen", seen, 0), self.game.moment)
        self.catch_up()
        return seen, [event for event in self.game.log[seen + 1 :] if event.verdict]

    def _take_turn(self, seat: int, seen: int | None, move: Callable[[], Event]) -> Event:
        if self.time.untimed and self.game.turn == seat:
            self.resume()
            # With no clock to race against, a bot that wants to call gets in before a turn.
            if self.opponents.calls and self.step():
                raise IllegalMove(CALLED_BEFORE_TURN)
        if any(call.is_move and call.seat != seat for call in self._calls_since(seen)[1]):
            raise IllegalMove(CALLED_BEFORE_TURN)
        event = self._move(move)
        self.provoked.discard(seat)
        return event

    def _move(self, move: Callable[[], Event]) -> Event:
        self.catch_up()  # A bot that was quicker goes first.
        if self.problem:
            raise IllegalMove(_("This game has stopped. Deal a new one."))
        event = move()
        self.started, self.time.paused = True, False
        with self._catching_errors():
            self.opponents.notice(event, self.time.now)
        return event

    @contextmanager
    def _catching_errors(self) -> Iterator[None]:
        """Keep a bot's error from the screen, since it may show the bot's hand and the seed."""
        try:
            yield
        except Exception as problem:
            self.problem = problem


# The three ways to open DING! on screen. A widget is loaded only when it is asked for.


def play(
    bots: int | Sequence[Player] | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    *,
    pace: str = "normal",
    coach: bool = False,
    game: Game | None = None,
    clock: Clock = time.monotonic,
) -> Any:
    """Sit down at the table, and play against bots in real time.

    bots   how many, from 1 to 6 (3 unless you say), or a list such as ["sleepy", my_bot]
    seed   the same seed gives the same deals; None gives new ones
    pace   "slow", "normal", "fast" or "untimed"
    coach  mark the cards that can be played or called
    game   start from a scene made by `ding.arrange`; you have its first hand
    """
    from puzzlekit.widgets.ding_table.widget import TableWidget

    return TableWidget(Table(bots, rules, seed, pace, game, clock), coach)


def replay(source: Any = None, number: int | None = None, *, step: int = 0) -> Any:
    """Go through a game step by step, with all hands open.

    ding.replay()             the game that you played last
    ding.replay(table)        the latest game at `table = ding.play()`
    ding.replay(results, 17)  game 17 of a simulation
    ding.replay(game)         any Game, or the file of a saved one
    """
    from puzzlekit.widgets.ding_table.widget import Replay, find_game

    return Replay(find_game(source, number), step)


def panel(*bots: Player, games: int = 200, seed: int | None = 1) -> Any:
    """Run experiments with sliders. Any bots that you give join the ones to choose from."""
    from puzzlekit.widgets.ding_panel.widget import Panel

    return Panel(bots, games, seed)
