"""Find a pupil's `my_bot` or `my_solver`, give it a heat within limits, and say why it is out."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from types import CodeType
from typing import Any, ClassVar, Protocol, TypeVar

from puzzlekit.classroom.marking.names import printable
from puzzlekit.classroom.marking.owners import HandIn
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.runner.pool import Channel, Ending, Runner
from puzzlekit.classroom.runner.shell import NotebookShell, NotebookTask, Originals
from puzzlekit.course import session
from puzzlekit.course.checking import advice
from puzzlekit.course.checking.definitions import Namespace, is_untouched
from puzzlekit.course.guard import Guard, Stopped, Trouble
from puzzlekit.ding.game import IllegalMove
from puzzlekit.ding.lab.isolation import seed_shared_dice
from puzzlekit.text.blame import error_words
from puzzlekit.text.words import listing
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.trees.tracing import Halt

T = TypeVar("T")

STATEMENT_SECONDS, LONGEST_NICKNAME = 20, 24
TOO_LONG = "It was stopped: it has a loop that never ends, or does more work than is allowed."
TAMPERED = "Its result is not true with an unchanged kit. An entry must not change the kit."


class Offence(Enum):
    """In words for the projector, which hold nothing that a pupil wrote."""

    MISSING = "no entry"
    CRASHED = "crashed"
    ILLEGAL = "illegal move"
    LOOPS = "took too long"
    BORROWED = "used the kit's own"
    OFF_THE_BOARD = "did not use the board"
    TAMPERED = "changed the kit"


@dataclass
class Foul(Exception):
    """Why an entry is out: in short, and in sentences for the teacher."""

    offence: Offence
    reason: str

    def __post_init__(self) -> None:
        super().__init__(self.offence, self.reason)


def as_foul(cause: BaseException | Ending) -> Foul:
    match cause:
        case Foul():
            return cause
        case Ending.STUCK | Stopped(kind=Trouble.TOO_SLOW | Trouble.FLOOD):
            return Foul(Offence.LOOPS, TOO_LONG)
        case Ending.OUT_OF_TIME:
            return Foul(Offence.LOOPS, cause.value)
        case Ending():
            return Foul(Offence.CRASHED, cause.value)
        case Stopped():
            return Foul(Offence.CRASHED, str(cause))
        case IllegalMove():
            return Foul(Offence.ILLEGAL, str(cause)[:500])
    where = "".join(f" {label}: {line}" for label, line in advice.learners_line(cause)[:1])
    if isinstance(cause, PuzzleError):
        return Foul(Offence.ILLEGAL, f"The board refused a move. {cause}"[:300] + where)
    words = "RecursionError" if isinstance(cause, RecursionError) else error_words(cause)
    return Foul(Offence.CRASHED, f"Your code raised `{words}`.{where}")


class Referee(Guard):
    """A guard whose stops are fouls. Its budget of `lines` is the same on any computer.

    The `seconds` for one piece of work only catch what spends its time in a library.
    `fouls` has the kit's code that an entry may not set going, each with its foul.
    """

    def __init__(self, seconds: float, names: dict[str, Any], fouls: dict[CodeType, Foul]) -> None:
        super().__init__(0, names, library_lines=math.inf, banned=fouls, banned_for_all=True)
        self.seconds, self.fouls = seconds, fouls

    def judge(self, work: Callable[[], T]) -> T:
        """Return `work()`, or raise a Foul."""
        try:
            return self.run(work)
        except BaseException as error:  # Even KeyboardInterrupt is the entry's own doing here.
            if self.stopped and self.stopped.code:
                raise self.fouls[self.stopped.code] from None
            raise error if isinstance(error, Halt) else as_foul(error) from None


def ban(functions: Iterable[Any], offence: Offence, reason: str) -> dict[CodeType, Foul]:
    """A foul for each function. The reason may name it as `{name}`."""
    return {f.__code__: Foul(offence, reason.format(name=f.__name__)) for f in functions}


class Contest(Protocol):
    """What every entry has to do: the same deals, or the same cards."""

    entry_name: ClassVar[str]  # "my_bot" or "my_solver"
    record_kind: ClassVar[type]

    def compete(self, entry: Any, names: Namespace, channel: Channel) -> Any:
        """In a worker: give the record of an entry's heat, or raise a Foul."""

    def is_true(self, record: Any) -> bool:
        """Check a record where no pupil's code has run."""


@dataclass
class Nickname:
    """What a pupil's notebook has under the name `nickname`."""

    text: str


@dataclass(kw_only=True)
class Entrant(NotebookTask):
    """The task of running a notebook as marking does, and then having its entry compete."""

    contest: Contest

    @property
    def sends(self) -> tuple[type, ...]:
        return Nickname, Foul, self.contest.record_kind

    def run(self, channel: Channel) -> None:
        shell = NotebookShell(self, channel)
        try:
            channel.send(self.contest.compete(self._load(shell), shell.user_ns, channel))
        except Exception as error:
            channel.send(as_foul(error))

    def _load(self, shell: NotebookShell) -> Any:
        session.start(LeagueSession())
        notebook, names, name, theirs = self.notebook, shell.user_ns, self.contest.entry_name, None
        kit = Originals("puzzlekit", "builtins", "random")
        shell.read_ahead(leave_out_display=True, needed=[name, "nickname"])
        seed_shared_dice("notebook")
        for number in notebook.code_cells:
            before = names.get(name)
            shell.run_numbered_cell(number)
            kit.restore()
            if number in notebook.own and names.get(name) is not before:
                theirs = names.get(name)
        if isinstance(nickname := names.get("nickname"), str):
            shell.channel.send(Nickname(f"{nickname[:100]}"))
        # What was handed out does not replace the pupil's work, even if that has a mistake.
        entry = names[name] = names.get(name) if theirs is None else theirs
        for error in shell.errors if theirs is None else []:
            if self._defines(error.cell) and (error.cell in notebook.own or entry is None):
                raise Foul(Offence.CRASHED, f"{notebook.place(error.cell)}: {error.told()[0]}")
        if entry is None:
            raise Foul(Offence.MISSING, f"{notebook.path} does not define `{name}`.")
        if callable(entry) and is_untouched(None, entry):
            raise Foul(Offence.MISSING, f"`{name}` in {notebook.path} is still empty.")
        return entry

    def _defines(self, cell: int) -> bool:
        name = self.contest.entry_name
        binding = rf"^\s*((def|class) +{name}\b|{name} *=|from .* import .*{name})"
        return bool(re.search(binding, self.notebook.cells[cell - 1], re.M))

    def claim(self) -> tuple[bool, bool, bool, int]:
        """How likely it is that this notebook is the one that the pupil meant."""
        own, defining = self.notebook.own, set(filter(self._defines, self.notebook.code_cells))
        is_named = "league" in Path(self.notebook.path).name.lower()
        return bool(defining & own), is_named, bool(defining), len(own)


class LeagueSession(session.Session):
    def progress(self, lesson: int | str | None, names: dict[str, Any]) -> None:
        """Nobody reads it here, and it would check every answer again."""


@dataclass(eq=False)
class Competitor:
    """One pupil's row. It has a record and a place, or else a foul."""

    pupil: str
    id: str = ""
    nickname: str = ""
    #: The nickname in the pupil's notebook. It never reaches the page by itself.
    asked_for: str = ""
    notes: list[str] = field(default_factory=list)
    entrant: Any = None
    foul: Foul | None = None
    record: Any = None
    place: int = 0

    @property
    def failure(self) -> str:
        """In words for the projector, why the entry failed. It is "" if it did not."""
        return self.foul.offence.value if self.foul else self.record.failure


def as_nickname(text: str) -> str:
    return printable(" ".join(text.split()))[:LONGEST_NICKNAME].strip()


def run_heat(contest: Contest, runner: Runner, hand_in: HandIn) -> Competitor:
    work, name = Work(hand_in.entries), contest.entry_name
    competitor = Competitor(hand_in.name, hand_in.id, notes=hand_in.problems + work.problems)
    notebooks = [each for each in work.notebooks if each.may_define([name])]
    if not notebooks:
        why = " ".join([f"No `{name}` was found.", *competitor.notes])
        competitor.foul, competitor.notes = Foul(Offence.MISSING, why), []
    entrants = [Entrant(each, work.files, STATEMENT_SECONDS, contest=contest) for each in notebooks]
    for entrant in sorted(entrants, key=Entrant.claim, reverse=True):
        competitor.entrant, competitor.foul = entrant, None
        try:
            competitor.record = _record(entrant, competitor, runner)
            competitor.notes += competitor.record.notes
        except Foul as foul:
            competitor.foul = foul
            if foul.offence is Offence.MISSING:
                continue
        if others := listing(each.path for each in notebooks if each is not entrant.notebook):
            path = entrant.notebook.path
            competitor.notes.append(f"`{name}` was taken from {path}, not {others}.")
        break
    return competitor


def _record(entrant: Entrant, competitor: Competitor, runner: Runner) -> Any:
    """Run a heat to its end, starting afresh without any statement that ends the worker."""
    for run in entrant.runs(runner, runner.seconds):
        for message in run.messages:
            if isinstance(message, Nickname):
                competitor.asked_for = as_nickname(message.text)
                continue
            with suppress(Exception):  # A record can hold anything.
                if not isinstance(message, Foul) and entrant.contest.is_true(message):
                    return message
            raise message if isinstance(message, Foul) else Foul(Offence.TAMPERED, TAMPERED)
        ending = run.ending or Ending.CRASHED
        if run.last.kind != "statement" or ending is Ending.OUT_OF_TIME:
            break
        competitor.notes.append(f"{entrant.notebook.place(run.last.cell)}: {ending.value}")
    raise as_foul(ending)
