"""Run one failing case again under the tracer, and note what the learner's code did."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from puzzlekit.course.checking.attempts import Attempt
from puzzlekit.course.checking.definitions import definition, namespace_of
from puzzlekit.course.checking.guard import Guard, Stopped
from puzzlekit.course.checking.trouble import Trouble
from puzzlekit.course.checking.values import copied
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.text.blame import instruction

MOST_STEPS = 6000
#: Variables are copied only at the first few visits to a line.
MOST_COPIES = 4


class Cause(NamedTuple):
    """Something in the learner's code that the code itself, or a run of it, bears out."""

    kind: str
    line: int
    sentence: str


@dataclass(eq=False)
class Call:
    """One call of a learner's function."""

    arguments: tuple[Any, ...]
    lines: list[int] = field(default_factory=list)
    returned: bool = False
    result: Any = None


@dataclass(eq=False)
class Observation:
    """One of the learner's functions, and what it did in the failing case."""

    code: CodeType
    tree: ast.FunctionDef
    failure: Attempt
    calls: list[Call] = field(default_factory=list)
    #: By line, the variables as they were at the first few visits to it.
    variables: dict[int, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))

    def nodes(self, *kinds: Any) -> list[Any]:
        found = [node for node in ast.walk(self.tree) if isinstance(node, kinds)]
        return sorted(found, key=lambda node: getattr(node, "lineno", 0))

    def ran(self, node: ast.stmt | ast.expr) -> bool:
        return node.lineno in self.variables


def gather(exercise: Exercise, function: Function, failure: Attempt) -> list[Observation]:
    """What the answer did, and then each helper of its own that ran."""
    recorder = _Recorder(exercise, function, failure)
    with suppress(Exception, Stopped):
        recorder.guard.run(lambda: exercise.call(function, copied(failure.case)))
    return [observed for observed in recorder.by_code.values() if observed]


def blocks(tree: ast.AST) -> Iterator[tuple[Any, list[ast.stmt]]]:
    """Each run of statements at one indentation, with the statement that it belongs to."""
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt):
            for part in ("body", "orelse"):
                if block := getattr(node, part, None):
                    yield node, block


class _Recorder:
    def __init__(self, exercise: Exercise, function: Function, failure: Attempt) -> None:
        self.guard = Guard(min(exercise.seconds, 0.5), namespace_of(function), self._on_step)
        self.failure, self.steps = failure, 0
        self.checked_apart = {earlier.name for earlier in exercise.earlier}
        self.by_code: dict[CodeType, Observation | None] = {}
        self.stack: list[tuple[Observation | None, Call]] = []
        self.raising = False

    def _on_step(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "call":
            self._enter(frame)
        observed, call = self.stack[-1]
        if event == "line":
            self.steps += 1
            if self.steps > MOST_STEPS:
                self.guard.stop(Trouble.TOO_SLOW)
            call.lines.append(frame.f_lineno)
            if observed and len(seen := observed.variables[frame.f_lineno]) < MOST_COPIES:
                seen.append({name: _frozen(item) for name, item in frame.f_locals.items()})
        elif event == "return":
            failed = self.raising or instruction(frame) == "RERAISE"  # as after `finally`
            call.returned, call.result = not failed, value
            self.stack.pop()
        self.raising = event == "exception"

    def _enter(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_name.startswith("<"):  # A comprehension is part of the function around it.
            self.stack.append((self.stack[-1][0] if self.stack else None, Call(())))
            return
        if code not in self.by_code:
            tree = None if code.co_name in self.checked_apart else definition(code)
            self.by_code[code] = Observation(code, tree, self.failure) if tree else None
        names = code.co_varnames[: code.co_argcount]
        call = Call(tuple(_frozen(frame.f_locals.get(name)) for name in names))
        self.stack.append((observed := self.by_code[code], call))
        if observed and not code.co_flags & inspect.CO_GENERATOR:
            observed.calls.append(call)


def _frozen(value: Any) -> Any:
    """A plain list, set or dict as it is at this moment. Anything else is left as it is."""
    return value.copy() if type(value) in (list, set, dict) and len(value) < 1000 else value
