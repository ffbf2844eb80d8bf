"""Turn what the guard tells of a learner's code into a recording."""

import ast
import inspect
import io
import linecache
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from types import CodeType, FrameType
from typing import Any

from puzzlekit.course.cells import codes_in, first_line
from puzzlekit.course.checking.definitions import global_names, module_of
from puzzlekit.course.stepping.snapshots import CODE, Snapshots
from puzzlekit.text.blame import error_words, instruction
from puzzlekit.tiling.grids import Grid
from puzzlekit.widgets.stepper.recording import (
    MOST_STEPS,
    NEAREST_CALLS,
    CallState,
    Happened,
    Invocation,
    Moment,
    Recording,
    Source,
    Variables,
)

MOST_PRINTED = 200_000
FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
COMPREHENSIONS = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"


@dataclass
class Running:
    """A call that has not ended. Comprehensions count as part of it, though they have frames."""

    number: int
    frames: list[FrameType]
    line: int
    caller: int | None = None
    values: dict[str, Any] = field(default_factory=dict)
    changeable: bool = True  # Can its variables change while it waits for another call?
    raised: BaseException | None = None  # The error that is passing through it.


class Recorder(io.TextIOBase):
    """A watcher for the guard, which also stands in for the screen.

    It calls `when_full` in place of taking more than `MOST_STEPS` steps.
    With `last_only`, each call from outside the learner's code starts the recording afresh.
    """

    def __init__(self, when_full: Callable[[], object], last_only: bool = False) -> None:
        self.when_full, self.last_only = when_full, last_only
        self.snapshots, self.full, self.restarted = Snapshots(), False, False
        self.recording = Recording(self.snapshots.taken, self.snapshots.puzzles)
        self._stack: list[Running] = []
        self._paused: dict[FrameType, Running] = {}  # Generators that wait at a `yield`.
        self._depths: Counter[int] = Counter()  # How often each function is on the stack.
        self._functions: dict[CodeType, tuple[int, int]] = {}  # Its number, and its source's.

    def write(self, text: str) -> int:
        self.recording.printed += text[: MOST_PRINTED - len(self.recording.printed)]
        return len(text)

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "call":
            self._enter(frame)
        elif not self._stack or self._stack[-1].frames[-1] is not frame:
            return
        elif event == "line":
            # From Python 3.12, an error that leaves a comprehension seems to run its line again.
            if self._stack[-1].raised and instruction(frame) == "SWAP":
                return
            self._stack[-1].line, self._stack[-1].raised = frame.f_lineno, None
            self._note("line")
        elif event == "exception":
            self._raise(frame, value[1])
        elif len(self._stack[-1].frames) > 1:
            self._stack[-1].frames.pop()
        else:
            self._leave(frame, value)

    def drop_unwinding(self) -> None:
        """End at the line where an error struck, and not after every call has given up."""
        steps = self.recording.steps
        while len(steps) > 1 and {steps[-1].kind, steps[-2].kind} <= {"error", "abandon"}:
            steps.pop()
        for call in self.recording.calls:
            call.history = [standing for standing in call.history if standing.since < len(steps)]
            call.ended = call.ended if (call.ended or 0) < len(steps) else None

    def _enter(self, frame: FrameType) -> None:
        code, stack = frame.f_code, self._stack
        is_inner = code.co_name in COMPREHENSIONS
        if is_inner and stack and code in _inner_codes(stack[-1].frames[0].f_code):
            stack[-1].frames.append(frame)
            return
        resumed = self._paused.pop(frame, None)
        if self.last_only and self.recording.steps and not (stack or resumed or is_inner):
            self.restarted = True
            self.recording.steps, self.recording.calls, self.recording.printed = [], [], ""
            self._paused.clear()
        self._make_room()
        running = resumed or self._begin(frame)
        running.caller = stack[-1].number if stack else None
        stack.append(running)
        function = self.recording.calls[running.number].function
        self._depths[function] += 1
        if self._depths[function] > 1:
            self.recording.recursive.add(function)
        self._note("resume" if resumed else "call")

    def _begin(self, frame: FrameType) -> Running:
        code, recording = frame.f_code, self.recording
        if code not in self._functions:
            source = _source_of(code)
            if source not in recording.sources:
                recording.sources.append(source)
            self._functions[code] = len(self._functions), recording.sources.index(source)
        self.snapshots.forget_changeable()
        given = frame.f_locals
        arguments = self._pictured({key: given[key] for key in _parameters(code) if key in given})
        name = code.co_qualname.rpartition("<locals>.")[2].strip("<>")
        recording.calls.append(Invocation(name, *self._functions[code], arguments))
        return Running(len(recording.calls) - 1, [frame], code.co_firstlineno)

    def _raise(self, frame: FrameType, error: BaseException) -> None:
        running = self._stack[-1]
        if isinstance(error, GeneratorExit) and len(running.frames) > 1:
            return  # Only a comprehension is ended early, as by `any`.
        is_new, running.raised = running.raised is not error, error
        if isinstance(error, GeneratorExit):
            self._take_back_resuming(running)
        elif is_new and not isinstance(error, StopIteration):  # That is how every loop ends.
            running.line = frame.f_lineno or running.line
            self._note("error", error_words(error))

    def _take_back_resuming(self, running: Running) -> None:
        """Python wakes a generator that nobody needs any more, only to end it."""
        steps, history = self.recording.steps, self.recording.calls[running.number].history
        if steps[-1].kind == "resume" and steps[-1].call == running.number:
            steps.pop()
            if history[-1].since == len(steps):
                history.pop()

    def _leave(self, frame: FrameType, value: Any) -> None:
        running = self._stack[-1]
        call = self.recording.calls[running.number]
        last = instruction(frame)
        failed = running.raised and not isinstance(running.raised, StopIteration)
        if last.startswith("RETURN"):
            self._note("return", value)
            call.ended = len(self.recording.steps) - 1
        elif last in ("YIELD_VALUE", "RESUME") and not failed:
            self._note("yield", value)
            self._paused[frame] = running
        elif not isinstance(running.raised, GeneratorExit):
            self._note("abandon")
            call.ended = len(self.recording.steps) - 1
        self._depths[call.function] -= 1
        self._stack.pop()

    def _make_room(self) -> None:
        if len(self.recording.steps) >= MOST_STEPS:
            self.full = True
            self.when_full()

    def _note(self, kind: Happened, value: Any = None) -> None:
        """Add a step. The calls that wait may hold the very list that has just changed."""
        self._make_room()
        recording, top = self.recording, self._stack[-1]
        self.snapshots.forget_changeable()
        for running in self._stack[-NEAREST_CALLS:]:
            if running is top or running.changeable:
                self._look_at(running, running is top)
        frame = top.frames[0]
        used = [name for name in _global_names(frame.f_code) if name in frame.f_globals]
        outside = {name: frame.f_globals[name] for name in used if _is_data(frame.f_globals[name])}
        shown = self.snapshots.number(value) if kind in ("return", "yield") else None
        if kind == "error":
            shown = self.snapshots.number_of_text(value)
        moment = Moment(kind, top.number, shown, self._pictured(outside), len(recording.printed))
        recording.steps.append(moment)

    def _look_at(self, running: Running, is_top: bool) -> None:
        is_shared = bool(running.frames[0].f_code.co_cellvars)
        if is_top or is_shared:
            running.values = _locals(running.frames)
        variables = self._pictured(running.values)
        if is_top:
            may_change = map(self.snapshots.may_change, running.values.values())
            running.changeable = is_shared or any(may_change)
        history = self.recording.calls[running.number].history
        standing = CallState(len(self.recording.steps), running.line, running.caller, variables)
        if not history or history[-1][1:] != standing[1:]:
            history.append(standing)

    def _pictured(self, values: dict[str, Any]) -> Variables:
        return tuple(zip(values, map(self.snapshots.number, values.values()), strict=True))


def _locals(frames: list[FrameType]) -> dict[str, Any]:
    """A call's variables, without Python's own and without the functions that it can see."""
    free = frames[0].f_code.co_freevars
    return {
        name: value
        for frame in frames
        for name, value in frame.f_locals.items()
        if name[0] != "." and (name not in free or _is_data(value))
    }


def _is_data(value: object) -> bool:
    return not (callable(value) or issubclass(type(value), (*CODE, Grid)))


def _parameters(code: CodeType) -> tuple[str, ...]:
    starred = (code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)).bit_count()
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
    return tuple(name for name in names if name[0] != ".")


@cache
def _inner_codes(code: CodeType) -> frozenset[CodeType]:
    return frozenset(codes_in(code))


_global_names = cache(global_names)


def _source_of(code: CodeType) -> Source:
    """The text of the outermost function around some code."""
    file, line = code.co_filename, code.co_firstlineno
    if not (module := module_of(code)):
        return Source(file, line, ())
    nodes = [node for node in ast.walk(module) if isinstance(node, FUNCTIONS)] + module.body
    spans = [(first_line(node), node.end_lineno or 0) for node in nodes]
    first, last = next((span for span in spans if span[0] <= line <= span[1]), (line, line))
    lines = linecache.getlines(file)[first - 1 : last]
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
    return Source(file, first, tuple(s.removeprefix(indent).rstrip().expandtabs(4) for s in lines))
