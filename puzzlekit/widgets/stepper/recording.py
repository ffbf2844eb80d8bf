"""What the stepper shows: the steps of a call, the calls, and their variables as they changed."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Literal, NamedTuple

from puzzlekit.ding.vocabulary import Card
from puzzlekit.tiling.board import Move
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Label, Shape

MOST_STEPS = 20_000
LONGEST_ARGUMENT = 30
NEAREST_CALLS = 20  # The variables of so many calls, from the innermost out, are kept up to date.

Part = tuple[str, int]  # A name or a key, which may be empty, and the number of a snapshot.
Variables = tuple[Part, ...]
Happened = Literal["call", "line", "return", "yield", "resume", "error", "abandon"]


class Snapshot(NamedTuple):
    """A value as it is shown. Every kind has a text, and all but "text" are drawn too."""

    kind: Literal["text", "cell", "cells", "move", "board", "card", "group"]
    text: str
    cells: Shape = frozenset()  # For "cell", "cells" and "move".
    label: Label | None = None  # For "move".
    puzzle: int = 0  # For "board": its number among the recording's puzzles,
    moves: tuple[Move, ...] = ()  # the tiles on it,
    solved: bool = False  # and whether they solve it.
    card: Card | None = None
    parts: tuple[Part, ...] = ()  # For "group": a collection or an object with something to draw.
    ends: tuple[str, str] = ("", "")  # What stands before and after the parts.


class Source(NamedTuple):
    """The lines of one function, with any functions inside it. They keep their cell's numbers."""

    file: str
    first: int
    lines: tuple[str, ...]  # Empty if the text is lost.


class Moment(NamedTuple):
    """One step of a recording. At a "line", that line is about to run."""

    kind: Happened
    call: int
    value: int | None = None  # The snapshot of what was returned, yielded or raised.
    outside: Variables = ()  # The global variables that the function uses.
    printed: int = 0  # How many characters have been printed so far.


class CallState(NamedTuple):
    """How a call stands, from one step on."""

    since: int
    line: int
    caller: int | None
    variables: Variables


@dataclass
class Invocation:
    """One call of one of the learner's functions."""

    name: str
    function: int  # The same number for all calls of one function.
    source: int
    arguments: Variables
    history: list[CallState] = field(default_factory=list)
    ended: int | None = None  # The step at which it returned, or was abandoned for an error.

    def at(self, step: int) -> CallState:
        return self.history[bisect_right(self.history, step, key=lambda it: it.since) - 1]


@dataclass
class Recording:
    """Everything that `step_through` shows. Calls are numbered in the order of their making."""

    snapshots: list[Snapshot] = field(default_factory=list)  # Each different one, once.
    puzzles: list[Puzzle] = field(default_factory=list)
    steps: list[Moment] = field(default_factory=list)
    calls: list[Invocation] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    recursive: set[int] = field(default_factory=set)  # Functions that were twice on the stack.
    printed: str = ""
    grid: str = ""  # The grid of bare cells, if it is known.
    notes: list[str] = field(default_factory=list)  # Sentences on where the case came from.
    ending: str = ""  # A sentence on why there are no more steps.
    cut_off: bool = False  # By an error or a limit.
    expected: int | None = None  # The snapshot of an exercise's right answer.

    def stack(self, step: int) -> Iterator[int]:
        """The calls that are under way at a step, the innermost first."""
        call: int | None = self.steps[step].call
        while call is not None:
            yield call
            call = self.calls[call].at(step).caller

    def variables(self, step: int, call: int) -> dict[str, Snapshot]:
        return {name: self.snapshots[n] for name, n in self.calls[call].at(step).variables}

    def call_text(self, call: Invocation) -> str:
        """A call with its arguments. One that is too long to write goes by its name."""
        texts = []
        for name, number in call.arguments:
            kind, text, *_ = self.snapshots[number]
            fits = len(text) <= LONGEST_ARGUMENT and kind not in ("board", "move")
            texts.append(" ".join(text.split()) if fits else name)
        return f"{call.name}({', '.join(texts)})"

    def board(self, step: int) -> int | None:
        """The snapshot of the board that the innermost call with a board is working on."""
        if not self.puzzles:
            return None
        near = (self.calls[call].at(step) for call in islice(self.stack(step), NEAREST_CALLS))
        for variables in chain((it.variables for it in near), [self.steps[step].outside]):
            fields = (part for _, n in variables for part in self.snapshots[n].parts if part[0])
            for _, number in chain(variables, fields):  # A field is such as `self.board`.
                if self.snapshots[number].kind == "board":
                    return number
        return None

    def tree(self) -> dict[int, int]:
        """The tree of calls: the first call and those of recursive functions, with their parents.

        It is empty if nothing recursed, or if the kit's code made several separate calls.
        """
        callers = [call.history[0].caller for call in self.calls]
        if not self.recursive or callers.count(None) > 1:
            return {}
        parents, nearest = {0: 0}, [0]
        for number, caller in enumerate(callers[1:], start=1):
            above = nearest[caller or 0]
            if self.calls[number].function in self.recursive:
                parents[number] = above
            nearest.append(number if number in parents else above)
        return parents
