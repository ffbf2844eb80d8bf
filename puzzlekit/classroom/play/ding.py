"""DING! among people. `ding.live.Table` plays and judges. This adds the stop and the vote."""

import time
from dataclasses import dataclass, field
from math import ceil

from puzzlekit.classroom.play.tables import SITTING_IN, Message, Options, Person, SharedTable
from puzzlekit.ding.events import FALSE, Event
from puzzlekit.ding.game import IllegalMove, n_turns
from puzzlekit.ding.happenings import HAPPENINGS
from puzzlekit.ding.live import CALLED_FIRST, Table
from puzzlekit.ding.rules import Rules
from puzzlekit.ding.saved import as_file
from puzzlekit.ding.vocabulary import Card
from puzzlekit.pictures.scene import card as face
from puzzlekit.text.arguments import one_of
from puzzlekit.text.language import READER, _, joined
from puzzlekit.ubongo.match import Clock
from puzzlekit.widgets.ding_table.scene import Scene, choices, ending
from puzzlekit.widgets.ding_table.session import TableSession

MOST_SEATS = 7
STOP = 2.0  # table seconds after a call, in which everybody reads its verdict
VOTING = 20  # seconds to say who did it, and as many to vote
TURNS = ("play", "draw", "provoke")
MESSAGES = (*TURNS, "call", "name", "vote", "pause", "resume", "go", "leave_replay")
NOT_YET = _("The game has not started yet.")
STOPPED = _("A call has stopped the table. Wait a moment.")
DROPPED = _("The call was not explained, so it is dropped.")


@dataclass
class Ballot:
    """A call about something that was done in the room, where the engine cannot see."""

    caller: int
    card: Card
    closes_at: float
    doer: int | None = None
    votes: dict[int, bool] = field(default_factory=dict)

    @property
    def what(self) -> str:
        return str(self.card.condition.after)


class DingTable(SharedTable):
    def __init__(self, people: list[Person], options: Options, seed: int, clock: Clock) -> None:
        super().__init__(people, clock)
        seats = max(2, min(MOST_SEATS, len(people) + int(options["bots"])))
        simple = options["rules"] == "no calls"
        rules = Rules(dings=not simple, hand_size=5 if simple else 8, starter=seed % seats)
        names = [person.name for person in people]
        self.live = Table(seats - len(people), rules, seed, options["pace"], None, clock, names)
        self.game = self.live.game
        coach = options["coach"] == "on"
        self.sessions = [SeatSession(self, coach, seat) for seat in range(len(people))]
        self.choices = choices(rules, shared=True) | {"shared": True}
        self.ballot: Ballot | None = None
        self.tallies: dict[int, str] = {}  # by the moment of the call
        self.dropped_at: int | None = None  # the moment of a call that was never explained
        self.is_kept = False  # Has each person been given the file?
        self.file_name = time.strftime("ding-%Y-%m-%d-%H%M%S.json")

    def begin(self) -> None:
        self.live.resume()

    def advance(self) -> None:
        self.live.people = [person.name for person in self.people]
        self.game.names, self.live.opponents.away = self.live.names, self.away
        if ballot := self.ballot:
            all_voted = ballot.doer is not None and self.present <= {ballot.caller, *ballot.votes}
            if all_voted or self.clock() >= ballot.closes_at:
                self.count(ballot)
        self.live.catch_up()
        self.over, self.can_begin = self.game.over, not self.begun
        running = self.live.time.running and not self.over
        self.awaited = {self.game.turn} & self.present if running else ()
        fresh = [session.is_remark_fresh for session in self.sessions]
        self.progress = self.game.moment, self.begun, self.explaining, self.seconds_to_vote(), fresh

    def act(self, seat: int, message: Message) -> None:
        if message["type"] != "next":  # That is the space bar, which hurries nobody here.
            one_of("A message's type", message["type"], MESSAGES)
            self.sessions[seat].receive(message)

    @property
    def explaining(self) -> bool:
        return self.live.time.now < self.live.opponents.called_at + STOP and not self.over

    def call(self, seat: int, name: str, seen: int) -> None:
        """The engine judges a call, unless it is about a deed which a person may have done."""
        since, card = self.live.check_call(name, seen, seat), self.game.held(seat, name)
        is_deed = self.game.rules.dings and card.condition.after in HAPPENINGS and not self.over
        if not (is_deed and self.people[1:] and self.game.judge(seat, card, since)[0] == FALSE):
            self.live.call(card, seen, seat)
        elif seen < self.game.view(seat).latest_move:
            raise IllegalMove(_("Too late: the game moved on first. There is no penalty."))
        elif self.present - {seat}:
            self.live.time.paused, self.ballot = True, Ballot(seat, card, self.clock() + VOTING)
        else:
            raise IllegalMove(_("Nobody is here to vote on that, so it does not count."))

    def count(self, ballot: Ballot) -> None:
        """A tie upholds the call. One that was never explained is dropped, at no cost."""
        if ballot.doer is None:
            self.dropped_at = self.game.moment
        else:
            yes, no = (list(ballot.votes.values()).count(vote) for vote in (True, False))
            if yes >= no and ballot.doer != ballot.caller:
                self.game.happen(ballot.doer, ballot.what, ballot.caller)
            tally = _("Votes: {yes} for, {no} against.", yes=yes, no=no)
            self.tallies |= {self.game.moment + 1: tally} if ballot.votes else {}
            self.live.call(ballot.card, None, ballot.caller)
        self.ballot = None
        self.live.resume()

    def seconds_to_vote(self) -> int:
        return ceil(self.ballot.closes_at - self.clock()) if self.ballot else 0

    def page(self, seat: int) -> Message:
        session = self.sessions[seat]
        shown = {"scene": session.scene(), "replay": session.replay, "ballot": session.ballot()}
        soon = _("The next game is dealt in {seconds} s.", seconds=self.countdown)
        warning = soon if session.replay and self.countdown else ""
        return shown | {"view": "ding", "choices": self.choices, "warning": warning}

    def summary(self) -> Message:
        news = ending(self.game) if self.over else n_turns(self.game.turns)
        return {"news": news, "saves": self.over}

    def file(self, reader: int | None = None) -> bytes:
        """The finished game, for `ding.load_games`. A copy for one reader names nobody else."""
        names = list(self.game.names)
        if reader is not None:
            names[: len(self.people)] = [f"Player {n + 1}" for n in range(len(self.people))]
            names[reader] = READER
        return as_file(self.game, names, len(self.people))


class SeatSession(TableSession):
    """The widget's session, at a table that has other people."""

    def __init__(self, shared: DingTable, coach: bool, seat: int) -> None:
        super().__init__(shared.live, coach, seat)
        self.shared = shared

    def check(self, message: Message) -> None:
        shared, kind = self.shared, message["type"]
        if kind not in (*TURNS, "call", "pause", "resume"):
            return
        if not shared.begun:
            raise IllegalMove(NOT_YET)
        if shared.ballot and kind == "call" and shared.ballot.caller != self.seat:
            raise IllegalMove(CALLED_FIRST.format(name=self.game.names[shared.ballot.caller]))
        # A call that was made before the other one was seen gets its own verdict: too late.
        raced = kind == "call" and message["seen"] < self.game.view(0).latest_move
        if shared.ballot or (shared.explaining and kind in (*TURNS, "call") and not raced):
            raise IllegalMove(STOPPED)

    def on_call(self, message: Message) -> None:
        self.shared.call(self.seat, message["card"], message["seen"])

    def on_name(self, message: Message) -> None:
        """The caller says who did it. To name oneself is to admit that the call was false."""
        shared, ballot = self.shared, self.shared.ballot
        if ballot and ballot.caller == self.seat and ballot.doer is None:
            ballot.doer = range(len(shared.people)).index(message["seat"])
            ballot.closes_at = shared.clock() + (0 if ballot.doer == self.seat else VOTING)

    def on_vote(self, message: Message) -> None:
        ballot = self.shared.ballot
        if ballot and ballot.doer is not None and ballot.caller != self.seat:
            ballot.votes.setdefault(self.seat, message["yes"] is True)

    def ballot(self) -> Scene | None:
        """The call that the table is to judge, and this seat's answers, as [message, text]."""
        ballot = self.shared.ballot
        if not ballot:
            return None
        names, answers = self.table.seen_by(self.seat).names, []
        caller, people = names[ballot.caller], range(len(self.shared.people))
        if ballot.doer is not None:
            aimed = HAPPENINGS[ballot.what].aimed
            deed = Event(ballot.what, ballot.doer, target=ballot.caller if aimed else None)
            may_vote = self.seat not in (ballot.caller, *ballot.votes)
            asked = _("Is that true?") if may_vote else _("The table is voting.")
            question = joined([deed.describe(names), asked])
            if may_vote:
                answers = [[{"type": "vote", "yes": True}, _("Yes")]]
                answers += [[{"type": "vote", "yes": False}, _("No")]]
        elif ballot.caller == self.seat:
            question = _("Who did it?")
            answers = [[{"type": "name", "seat": n}, names[n]] for n in people if n != self.seat]
            answers += [[{"type": "name", "seat": self.seat}, _("Nobody: I was wrong")]]
        else:
            question = _("{name} is saying who did it.", name=caller)
        return {
            "who": _("{name} called with the {card}.", name=caller, card=ballot.card),
            "face": face(ballot.card),
            "question": question,
            "answers": answers,
            "seconds": self.shared.seconds_to_vote(),
        }

    def scene(self) -> Scene:
        shared, scene = self.shared, super().scene()
        for seat in shared.away:
            scene["styles"][seat] = _("bot sits in")
        if scene["verdict"] and (shared.ballot or not scene["verdict"]["fresh"]):
            scene["verdict"] = None  # The log has it, and a phone has no room for both.
        for told in [scene["verdict"], *scene["log"]]:
            if told and told["moment"] in shared.tallies:
                is_lost = self.game.log[told["moment"]].verdict == FALSE
                why = _("The table said no.") if is_lost else told["why"]
                told["why"] = joined([why, shared.tallies[told["moment"]]])
        held = bool(shared.ballot) or shared.explaining
        if scene["remark"] in (STOPPED, NOT_YET) and shared.begun and not held:
            scene["remark"] = ""
        return scene | {
            "held": held,
            "yourTurn": scene["yourTurn"] and shared.begun and not held,
            "wanted": scene["wanted"] if self.table.players and shared.begun else None,
            "provocation": None,
            "ticking": False,
        }

    def _prompt(self, scene: Scene) -> str:
        shared = self.shared
        if shared.can_begin or shared.countdown:
            return shared.waiting_news() or _("Read your cards, then press Ready.")
        if shared.ballot or shared.explaining:
            return STOPPED
        if shared.over:
            return scene["ending"]
        prompt = SITTING_IN if self.seat in shared.away else super()._prompt(scene)
        return joined([DROPPED, prompt]) if shared.dropped_at == self.game.moment else prompt

    def _main_button(self) -> dict[str, str] | None:
        shared = self.shared
        if own := shared.own_button(self.seat):
            return {"type": own[0], "label": own[1]}
        return None if shared.can_begin or shared.over or shared.ballot else super()._main_button()
