"""Give each pupil's entry a heat of its own, and note what came of it."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from puzzlekit.classroom.league.bots import DingContest
from puzzlekit.classroom.league.entries import STATEMENT_SECONDS, Entrant, Nickname
from puzzlekit.classroom.league.refereeing import Foul, Offence, foul_for_ending
from puzzlekit.classroom.league.solvers import SearchContest, SolverRecord
from puzzlekit.classroom.marking.downloads import HandIn
from puzzlekit.classroom.marking.marks import printable
from puzzlekit.classroom.marking.work import read_work
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.classroom.runner.worker import Ending
from puzzlekit.ding.lab.stats import Estimate
from puzzlekit.text.words import listing

Contest = DingContest | SearchContest
LONGEST_NICKNAME = 24
TAMPERED = "Its result is not true with an unchanged kit. An entry must not change the kit."


@dataclass(eq=False)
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


def as_nickname(text: str) -> str:
    return printable(" ".join(text.split()))[:LONGEST_NICKNAME].strip()


def run_heat(contest: Contest, runner: Runner, hand_in: HandIn) -> Competitor:
    work, name = read_work(hand_in), contest.entry_name
    competitor = Competitor(hand_in.name, hand_in.id, notes=[*hand_in.problems, *work.problems])
    rules: dict[str, Any] = {"name": name, "play": contest.compete, "result": contest.record_kind}
    notebooks = [each for each in work.notebooks if each.may_define([name])]
    if not notebooks:
        why = " ".join([f"No `{name}` was found.", *competitor.notes])
        competitor.foul, competitor.notes = Foul(Offence.MISSING, why), []
    entrants = [Entrant(each, work.files, STATEMENT_SECONDS, **rules) for each in notebooks]
    for entrant in sorted(entrants, key=Entrant.claim, reverse=True):
        competitor.entrant, competitor.foul = entrant, None
        try:
            competitor.record = _audited(_record(entrant, competitor, runner), contest)
        except Foul as foul:
            competitor.foul = foul
        if not competitor.foul or competitor.foul.offence is not Offence.MISSING:
            if others := [each.path for each in notebooks if each is not entrant.notebook]:
                path = entrant.notebook.path
                competitor.notes.append(f"`{name}` was taken from {path}, not {listing(others)}.")
            break
    if isinstance(competitor.record, SolverRecord):
        competitor.notes += competitor.record.notes
    return competitor


def _record(entrant: Entrant, competitor: Competitor, runner: Runner) -> Any:
    """Run a heat to its end, starting afresh without any statement that ends the worker."""
    for run in runner.runs(entrant, runner.seconds, entrant.fatal):
        for message in run.messages:
            if isinstance(message, Foul):
                raise message
            if not isinstance(message, Nickname):
                return message
            competitor.asked_for = as_nickname(message.text)
        ending = run.ending or Ending.CRASHED
        if run.last.kind != "statement" or ending is Ending.OUT_OF_TIME:
            break
        competitor.notes.append(f"{entrant.notebook.place(run.last.cell)}: {ending.value}")
    raise foul_for_ending(ending)


def _audited(record: Any, contest: Contest) -> Any:
    with suppress(Exception):  # A record can hold anything.
        if contest.is_true(record):
            return record
    raise Foul(Offence.TAMPERED, TAMPERED)
