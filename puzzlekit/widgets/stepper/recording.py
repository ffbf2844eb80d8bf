"""What the stepper shows: the steps of a call, each with the calls that are under way."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from types import CodeType
from typing import Literal, NamedTuple

from puzzlekit.ding import Card
from puzzlekit.tiling.board import Move
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape

MOST_STEPS = 20_000
LONGEST_ARGUMENT = 30
NEAREST_CALLS = 20  # The variables of so many calls, from the innermost out, are kept up to date.

Happened = Literal["call", "line", "return", "yield", "resume", "error", "abandon"]


class Snapshot(NamedTuple):
    """A value as it was at one moment. Every kind has a text, and all but "text" are drawn too."""

    kind: Literal["text", "cell", "cells", "move", "board", "card", "group"]
    text: str
    cells: Shape = frozenset()  # of a "cell", "cells" or a "move"
    moves: tuple[Move, ...] = ()  # the tiles on a "board", or the one "move"
    puzzle: int = 0  # a board's place among the recording's puzzles
    solved: bool = False
    card: Card | None = None
    #: A "group" is a collection or an object with something to draw. Each part may have a key.
    parts: tuple[tuple[str, "Snapshot"], ...] = ()
    ends: tuple[str, str] = ("", "")  # what stands before and after the parts

    @property
    def line(self) -> str:
        return " ".join(self.text.split())


Variables = dict[str, Snapshot]


class Source(NamedTuple):
    """The lines of one function, with any functions inside it. They keep their cell's numbers."""

    file: str
    first: int
    lines: tuple[str, ...]  # Empty if the text is lost.


@dataclass(eq=False)
class Invocation:
    """One call of one of the learner's functions."""

    code: CodeType
    source: Source
    arguments: Variables

    @property
    def name(self) -> str:
        return self.code.co_qualname.rpartition("<locals>.")[2].strip("<>")

    @cached_property
    def text(self) -> str:
        """The call with its arguments. One that is too long to write goes by its name."""
        texts = []
        for name, value in self.arguments.items():
            fits = len(value.text) <= LONGEST_ARGUMENT and value.kind not in ("board", "move")
            texts.append(value.line if fits else name)
        return f"{self.name}({', '.join(texts)})"


@dataclass(eq=False)
class CallState:
    """How a call stands. Steps share a state for as long as nothing in it changes."""

    call: Invocation
    line: int
    variables: Variables
    caller: "CallState | None"


class Moment(NamedTuple):
    """One step of a recording. At a "line", that line is about to run."""

    kind: Happened
    state: CallState
    value: Snapshot | None  # what was returned, yielded or raised
    outside: Variables  # the global variables that the function uses
    printed: int  # how many characters have been printed so far

    def stack(self) -> Iterator[CallState]:
        """The calls that are under way, the innermost first."""
        state: CallState | None = self.state
        while state:
            yield state
            state = state.caller

    def board(self) -> Snapshot | None:
        """The board that the innermost call with a board is working on."""
        near = (state.variables for state in islice(self.stack(), NEAREST_CALLS))
        for variables in chain(near, [self.outside]):
            fields = (part for value in variables.values() for key, part in value.parts if key)
            for value in chain(variables.values(), fields):  # A field is such as `self.board`.
                if value.kind == "board":
                    return value
        return None


@dataclass
class Recording:
    """Everything that `step_through` shows."""

    steps: list[Moment]
    puzzles: list[Puzzle]
    printed: str
    ending: str  # a sentence on why there are no more steps
    cut_off: bool  # by an error or a limit
    notes: list[str] = field(default_factory=list)  # sentences on where the case came from
    grid: str = ""  # that of bare cells, if it is known
    expected: Snapshot | None = None  # an exercise's right answer

    def tree(self) -> dict[Invocation, Invocation]:
        """The tree of calls: the first call and those of recursive functions, with their parents.

        It is empty if nothing recursed, or if the kit's code made several separate calls.
        """
        starts = {step.state.call: step for step in self.steps if step.kind == "call"}

        def callers(call: Invocation) -> Iterator[Invocation]:
            return (state.call for state in islice(starts[call].stack(), 1, None))

        first, *others = starts
        recursive = {c.code for c in others if any(above.code is c.code for above in callers(c))}
        if not recursive or not all(starts[call].state.caller for call in others):
            return {}
        parents = {first: first}
        for call in (call for call in others if call.code in recursive):
            parents[call] = next(filter(parents.get, callers(call)), first)
        return parents
