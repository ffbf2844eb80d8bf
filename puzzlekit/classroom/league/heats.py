"""Give each pupil's entry a heat of its own, and note what came of it."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from puzzlekit.classroom.league.bots import BotRecord, DingContest
from puzzlekit.classroom.league.entries import Entrant, Nickname, entrants
from puzzlekit.classroom.league.refereeing import Foul, Offence, foul_for_ending, foul_for_error
from puzzlekit.classroom.league.solvers import SearchContest, SolverRecord
from puzzlekit.classroom.marking.downloads import HandIn
from puzzlekit.classroom.marking.marks import printable
from puzzlekit.classroom.marking.work import read_work
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.classroom.runner.worker import Channel, Ending
from puzzlekit.ding.lab.stats import Estimate
from puzzlekit.text.words import listing

Contest = DingContest | SearchContest
LONGEST_NICKNAME = 24


@dataclass
class Competitor:
    """One pupil's row. It has a record and a place, or else a foul."""

    pupil: str
    id: str = ""
    nickname: str = ""
    #: The nickname in the pupil's notebook. It never reaches the page by itself.
    asked_for: str = ""
    notes: list[str] = field(default_factory=list)
    entrant: Entrant | None = None
    foul: Foul | None = None
    record: Any = None
    place: int | None = None
    #: A bot's share of the wins, or a solver's moves for a card.
    score: Estimate | None = None

    @property
    def failure(self) -> str:
        """In words for the projector, why the entry failed. It is "" if it did not."""
        if self.foul:
            return self.foul.offence.value
        return "solved no card" * (isinstance(self.record, SolverRecord) and not self.record.solved)


@dataclass
class Heat:
    """The task of running one notebook, and then its entry."""

    sends: ClassVar = (Nickname, BotRecord, SolverRecord, Foul)
    contest: Contest
    entrant: Entrant

    @property
    def files(self) -> dict[str, bytes]:
        return self.entrant.files

    def prepare(self) -> None:
        self.entrant.prepare()

    def run(self, channel: Channel) -> None:
        try:
            channel.send(self.contest.compete(self.entrant, channel))
        except Exception as error:
            if channel.stage.kind == "start":
                raise  # No code of the pupil's has run.
            channel.send(foul_for_error(error))


def as_nickname(text: str) -> str:
    return printable(" ".join(text.split()))[:LONGEST_NICKNAME].strip()


def run_heat(contest: Contest, runner: Runner, hand_in: HandIn) -> Competitor:
    work, name = read_work(hand_in), contest.entry_name
    competitor = Competitor(hand_in.name, hand_in.id, notes=[*hand_in.problems, *work.problems])
    found = entrants(work, name)
    for entrant in found:
        competitor.entrant, competitor.foul = entrant, None
        try:
            competitor.record = _record(Heat(contest, entrant), competitor, runner)
            contest.audit(competitor.record)
        except Foul as foul:
            competitor.record, competitor.foul = None, foul
        if not competitor.foul or competitor.foul.offence is not Offence.MISSING:
            if others := [each.notebook.path for each in found if each is not entrant]:
                path = entrant.notebook.path
                competitor.notes.append(f"`{name}` was taken from {path}, not {listing(others)}.")
            break
    if not found:
        why = " ".join([f"No `{name}` was found.", *competitor.notes])
        competitor.foul, competitor.notes = Foul(Offence.MISSING, why), []
    if isinstance(competitor.record, SolverRecord):
        competitor.notes += competitor.record.notes
    return competitor


def _record(heat: Heat, competitor: Competitor, runner: Runner) -> Any:
    """Run a heat to its end, starting afresh without any statement that ends the worker."""
    for run in runner.runs(heat, runner.seconds, heat.entrant.fatal):
        for message in run.messages:
            if isinstance(message, Nickname):
                competitor.asked_for = as_nickname(message.text)
            elif isinstance(message, Foul):
                raise message
            elif isinstance(message, heat.contest.record_kind):
                return message
        ending = run.ending or Ending.CRASHED
        if run.last.kind not in ("reading", "statement") or ending is Ending.OUT_OF_TIME:
            break
        competitor.notes.append(f"{heat.entrant.notebook.place(run.last.cell)}: {ending.value}")
    raise foul_for_ending(ending)
