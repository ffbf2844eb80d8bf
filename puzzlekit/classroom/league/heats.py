"""Give each pupil's entry a heat of its own, under a warden, and note what came of it."""

from dataclasses import dataclass, field
from typing import Any

from puzzlekit.classroom.league.bots import BotRecord, DingContest
from puzzlekit.classroom.league.entries import Entrant, Nickname, entrants
from puzzlekit.classroom.league.refereeing import Foul, Offence, foul_for_ending, foul_for_error
from puzzlekit.classroom.league.solvers import SearchContest, SolverRecord
from puzzlekit.classroom.marking.downloads import HandIn
from puzzlekit.classroom.marking.marks import printable
from puzzlekit.classroom.marking.work import read_work
from puzzlekit.classroom.runner.stages import Channel, Ending, Statement
from puzzlekit.classroom.runner.wardens import Warden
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
    notes: list[str] = field(default_factory=list)
    entrant: Entrant | None = None
    foul: Foul | None = None
    record: Any = None
    place: int | None = None
    #: A bot's share of the wins, or a solver's moves for a card.
    score: Estimate | None = None


@dataclass
class Heat:
    """The task of running one notebook, and then its entry."""

    contest: Contest
    entrant: Entrant
    files: dict[str, bytes] = field(default_factory=dict)  # The entrant brings its own.

    def prepare(self) -> None:
        import numpy.random  # noqa: F401  (every heat seeds it)

    def run(self, channel: Channel) -> None:
        try:
            channel.send(self.contest.compete(self.entrant, channel))
        except Exception as error:
            if channel.stage.what is None:
                raise  # No code of the pupil's has run.
            foul = error if isinstance(error, Foul) else foul_for_error(error)
            channel.send(Foul(foul.offence, foul.reason))


def run_heat(contest: Contest, seconds: float, hand_in: HandIn, warden: Warden) -> Competitor:
    work, name = read_work(hand_in), contest.entry_name
    competitor = Competitor(hand_in.name, hand_in.id, notes=[*hand_in.problems, *work.problems])
    found = entrants(work, name)
    for entrant in found:
        competitor.entrant, competitor.foul = entrant, None
        try:
            competitor.record = _record(Heat(contest, entrant), competitor, warden, seconds)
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


def _record(heat: Heat, competitor: Competitor, warden: Warden, seconds: float) -> Any:
    """Run a heat to its end, starting afresh without any statement that ends the process."""
    while True:
        run = warden.run(heat, seconds)
        seconds -= run.seconds
        for message in run.messages:
            if isinstance(message, Nickname):
                competitor.nickname = printable(" ".join(message.text.split()))[:LONGEST_NICKNAME]
            elif isinstance(message, BotRecord | SolverRecord):
                return message
            elif isinstance(message, Foul):
                raise message
        last, ending = run.last, run.ending or Ending.CRASHED
        if not isinstance(last, Statement) or last in heat.entrant.fatal:
            raise foul_for_ending(ending)
        if ending is Ending.OUT_OF_TIME:
            raise foul_for_ending(ending)
        heat.entrant.fatal[last] = ending
        competitor.notes.append(f"{heat.entrant.notebook.place(last.cell)}: {ending.value}")
