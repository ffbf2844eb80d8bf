"""Ubongo among people: a table at which `Match` keeps the rules, or a race on one new card."""

import copy
from collections.abc import Collection
from statistics import median

from puzzlekit.classroom.play.tables import SITTING_IN, Message, Options, Person, SharedTable
from puzzlekit.text.language import READER, _, joined
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.ubongo.bots import tries
from puzzlekit.ubongo.cards import card, opening_call
from puzzlekit.ubongo.generator import generate
from puzzlekit.ubongo.match import Clock, Contestant, Match, Stopwatch
from puzzlekit.widgets.match.race import TimedMat, about_match, minutes

MOST_SEATS = 4
STAND_IN = "slow bot"
LONGEST_RACE = 10 * 60  # seconds


class SeatMat(TimedMat):
    """One person's card, at a table or in a race."""

    def __init__(self, table: "UbongoTable | ClassRace", seat: int) -> None:
        super().__init__()
        self.table, self.seat = table, seat

    @property
    def solving(self) -> bool:
        return self.seat in self.table.solving

    def hand_in(self) -> None:
        self.table.finish(self.seat)

    def is_lost(self) -> bool:
        return super().is_lost() and self.seat not in self.table.away  # They may come back to it.

    def about(self) -> Message:
        table = self.table
        about, own = table.about(self.seat), table.own_button(self.seat)
        about["actions"] += [own] if own else []
        if table.is_starting and not table.over:
            about["cover"] = str(table.countdown)
        if table.countdown:
            about["news"] = table.waiting_news()
        return about

    def share_done(self) -> float:
        return len(self.board.placed) / len(self.board.puzzle.tiles)


class MatTable(SharedTable):
    """Each person has a mat."""

    mats: list[SeatMat]
    solving: Collection[int] = ()  # the seats that may move tiles

    def act(self, seat: int, message: Message) -> None:
        self.mats[seat].receive(message)

    def page(self, seat: int) -> Message:
        return {"view": "ubongo", "scene": self.mats[seat].scene, "state": self.mats[seat].state()}


class UbongoTable(MatTable):
    PATIENCE = 120

    def __init__(self, people: list[Person], options: Options, seed: int, clock: Clock) -> None:
        super().__init__(people, clock)
        bots = [options["bots"]] * (MOST_SEATS - len(people)) if options["bots"] else []
        seats = ["Player"] * len(people) + (bots or ([] if people[1:] else [STAND_IN]))
        side, advanced = options["side"], options["variant"] == "advanced"
        self.match = Match(seats, side, None, advanced, seed=seed, clock=clock, together=True)
        self.mats = [SeatMat(self, seat) for seat in range(len(people))]

    def begin(self) -> None:
        self.match.start()
        for seat, mat in enumerate(self.mats):
            mat.board = card(self.match.round.cards[seat])

    def advance(self) -> None:
        self.match.catch_up()
        for seat, person in enumerate(self.people):
            self.match.seats[seat] = Contestant(person.name)
            if seat in self.away:
                self.match.sit_in(seat, STAND_IN)
            else:
                self.match.take_back(seat)
        match, self.solving = self.match, self.match.solving
        self.over, self.can_begin = match.phase == "over", match.can_start
        # Thinking keeps nobody waiting, until somebody else has stopped.
        self.awaited = match.solving[:] if self.present - set(match.solving) else ()
        self.progress = match.phase, int(match.elapsed), match.counted_to

    def act(self, seat: int, message: Message) -> None:
        if message["type"] == "give_up":
            self.match.give_up(seat)
        elif message["type"] == "skip_the_wait":
            self.match.skip_the_wait()
        else:
            super().act(seat, message)

    def finish(self, seat: int) -> None:
        self.match.finish(self.mats[seat].board, seat)

    def about(self, reader: int) -> Message:
        match = copy.copy(self.match)  # It is told with the reader as "You".
        match.seats = [
            Contestant(READER if seat == reader else name, STAND_IN if seat in self.away else bot)
            for seat, (name, bot) in enumerate(match.seats)
        ]
        if match.phase == "solving" and reader not in self.solving:
            match.phase = "counting"
        about: Message = about_match(match) | {"phase": match.phase, "actions": []}
        for seat in self.solving:
            about["seats"][seat]["progress"] = self.mats[seat].share_done()
        for seat in self.away:
            about["seats"][seat]["doing"] = _("bot sits in")
        if reader in self.solving:
            about["actions"] = [["give_up", _("Give up")]]
        elif reader in self.away and match.running:
            about["news"] = SITTING_IN
        elif self.match.phase == "counting":
            about["actions"] = [["skip_the_wait", _("Skip the wait")]]
        return about

    def summary(self) -> Message:
        return {"news": about_match(self.match)["news" if self.over else "title"]}


class ClassRace(MatTable):
    """Everybody has the same card, which nobody has seen before. A latecomer joins in at once."""

    def __init__(self, people: list[Person], options: Options, seed: int, clock: Clock) -> None:
        super().__init__(people, clock)
        self.card = generate(options["side"], seed % 1_000_000)
        self.solver_moves = len(tries(self.card))
        self.mats = []
        self.times: dict[int, float] = {}  # by seat, in the order of finishing
        self.stopwatch, self.elapsed = Stopwatch(clock), 0.0
        self.ready = self.present

    def begin(self) -> None:
        self.stopwatch.start()

    def advance(self) -> None:
        self.mats += [SeatMat(self, seat) for seat in range(len(self.mats), len(self.people))]
        if self.begun and not self.over:
            for mat in self.mats:
                if not mat.revealed:  # The card's own name would tell a solver how to make it.
                    mat.board = Puzzle("triangle", self.card.areas, self.card.tiles, name="★")
            self.elapsed = min(self.stopwatch.read(), LONGEST_RACE)
            self.over = self.elapsed == LONGEST_RACE or self.present <= set(self.times)
        running = self.begun and not self.over
        self.solving = set(range(len(self.people))) - set(self.times) if running else ()
        self.progress = self.over, int(self.elapsed), len(self.mats)

    def own_button(self, seat: int) -> None:
        """Only the host starts a race."""

    def finish(self, seat: int) -> None:
        self.times[seat] = self.elapsed

    def moves(self, seat: int) -> int:
        """How often this person has put a tile on the board."""
        return sum(event == "place" for event, _move in self.mats[seat].history)

    def about(self, reader: int) -> Message:
        news = _("The race is over.") if self.over else _("Cover both areas!")
        if reader in self.times:
            place, time = list(self.times).index(reader) + 1, minutes(self.times[reader])
            news = _("Place {place}, in {time}!", place=place, time=time)
            moves = _("Your moves: {yours}. The solver’s: {solver}.")
            news = joined([news, moves.format(yours=self.moves(reader), solver=self.solver_moves)])
        done, entered = len(self.times), len(self.people)
        everyone = {"name": _("Finished"), "score": f"{done} / {entered}", "doing": ""}
        return {
            "title": _("Race"),
            "time": minutes(self.elapsed),
            "seats": [everyone | {"progress": done / entered, "active": False}],
            "news": news,
            "phase": "solving" if reader in self.solving else "scored",
            "count": None,
            "actions": [],
            "scores": None,
        }

    def summary(self) -> Message:
        """Only those who have finished have a name. The others are in the order of their tiles."""
        finished = [[self.people[seat].name, minutes(time)] for seat, time in self.times.items()]
        others = [mat.share_done() for mat in self.mats if mat.seat not in self.times]
        time = minutes(self.elapsed)
        news = _("The race is over, after {time}.", time=time) if self.over else time
        return {
            "news": self.waiting_news() or news,
            "finished": finished,
            "others": sorted(others, reverse=True),
            "moves": self._moves_compared() if self.over else [],
            "call": opening_call(self.card) if self.over else "",
        }

    def _moves_compared(self) -> list[tuple[str, float]]:
        rows: list[tuple[str, float]] = [(_("The fewest possible"), len(self.card.tiles))]
        if moves := [self.moves(seat) for seat in self.times]:
            rows += [(_("Our fewest"), min(moves)), (_("Our median"), median(moves))]
            rows += [(_("Our most"), max(moves))]
        elif moves := [self.moves(mat.seat) for mat in self.mats if self.moves(mat.seat)]:
            rows += [(_("Our median, without finishing"), median(moves))]
        return [*rows, (_("The solver"), self.solver_moves)]
