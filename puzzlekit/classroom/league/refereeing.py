"""Run an entry's code within limits, and say why an entry is out."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from types import CodeType
from typing import Any, TypeVar

from puzzlekit.classroom.runner.worker import Ending
from puzzlekit.course.checking import advice
from puzzlekit.course.guard import Guard, Stopped, Trouble
from puzzlekit.ding.game import IllegalMove
from puzzlekit.text.blame import error_words
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.trees.tracing import Halt

T = TypeVar("T")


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


TOO_LONG = "It was stopped: it has a loop that never ends, or does more work than is allowed."


def foul_for_ending(ending: Ending) -> Foul:
    if ending is Ending.STUCK:
        return Foul(Offence.LOOPS, TOO_LONG)
    return Foul(Offence.LOOPS if ending is Ending.OUT_OF_TIME else Offence.CRASHED, ending.value)


def foul_for_error(error: BaseException) -> Foul:
    if isinstance(error, Foul):
        return error
    if isinstance(error, IllegalMove):
        return Foul(Offence.ILLEGAL, str(error)[:500])
    if isinstance(error, Stopped):
        if error.kind in (Trouble.TOO_SLOW, Trouble.FLOOD):  # Either may strike first.
            return Foul(Offence.LOOPS, TOO_LONG)
        return Foul(Offence.CRASHED, str(error))
    where = [f"{label}: {line}" for label, line in advice.learners_line(error)[:1]]
    if isinstance(error, PuzzleError):
        refusal = f"The board refused a move. {error}"[:300]
        return Foul(Offence.ILLEGAL, " ".join([refusal, *where]))
    words = "RecursionError" if isinstance(error, RecursionError) else error_words(error)
    return Foul(Offence.CRASHED, " ".join([f"Your code raised `{words}`.", *where]))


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
            if isinstance(error, Halt):
                raise
            raise foul_for_error(error) from None


def ban(functions: Iterable[Any], offence: Offence, reason: str) -> dict[CodeType, Foul]:
    """A foul for each function. The reason may name it as `{name}`."""
    return {f.__code__: Foul(offence, reason.format(name=f.__name__)) for f in functions}
