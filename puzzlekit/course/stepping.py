"""`step_through`: run a learner's function under the guard, record it, and open the recording."""

import ast
import inspect
import linecache
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial
from itertools import islice
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any

from puzzlekit import ubongo
from puzzlekit.course import session, values
from puzzlekit.course.cells import codes_in, first_line
from puzzlekit.course.checker import MINOR, smallest_failure, trying
from puzzlekit.course.checking import advice, definitions
from puzzlekit.course.checking.verdict import Attempt
from puzzlekit.course.exercise import Case, Exercise, Function
from puzzlekit.course.guard import LINES, Guard, Stopped, Trouble
from puzzlekit.course.values import is_cell, shown
from puzzlekit.ding import Card, View
from puzzlekit.text.blame import blame_learner, error_words, instruction, is_learners
from puzzlekit.text.language import Text
from puzzlekit.text.words import brief, cut
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.grids import Grid, as_grid
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.widgets.stepper.recording import (
    MOST_STEPS,
    NEAREST_CALLS,
    CallState,
    Happened,
    Invocation,
    Moment,
    Recording,
    Snapshot,
    Source,
    Variables,
)

if TYPE_CHECKING:
    from puzzlekit.widgets.stepper.widget import Stepper

#: With these, the value that a function returns may look just like the expected one.
EFFECTS = Trouble.CHANGES_INPUT, Trouble.WRONG_OUTPUT, Trouble.WRONG_CHANGE
BESIDE_THE_VALUE = Trouble.BORROWED, *EFFECTS, *MINOR
#: A recorded line costs far more than the guard expects, so the time is not left to it.
MOST_SECONDS = 30
MOST_CELLS, MOST_LEVELS, MOST_LETTERS = 400, 4, 200  # in the snapshot of one value

ENDED = "That was the last step."
WHY = "Is there a loop that never ends, or is the case just too big?"
FULL = f"The call was stopped after {MOST_STEPS:,} steps, the most that a recording holds. {WHY}"
TOO_SLOW = f"The recording was taking too long, so it ends here. {WHY}"
FAILING = "This is the smallest case that your function gets wrong."
PASSING = "Your function is right on every case of the check. This is one of them."
MANY_CALLS = "The check calls your function many times. This is the last of those calls."

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
COMPREHENSIONS = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"
PLAIN = type(None), bool, int, float, complex, str, Text, bytes, range
CODE = FunctionType, BuiltinFunctionType, MethodType, type, ModuleType
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
SEEN_FROM_A_SEAT = "hand", "discards", "seat", "counts"

_global_names = cache(definitions.global_names)


def step_through(
    function: Function, /, *arguments: Any, cells_on: str | Grid | None = None, **keywords: Any
) -> "Stepper":
    """Call `function(*arguments)`, and then go through what it did, line by line.

    Give an exercise's function alone to see the smallest case that it gets wrong.
    `cells_on` names the grid to draw cells on, if the guess is not the one you mean.
    """
    from puzzlekit.widgets.stepper.widget import Stepper

    if not callable(function):
        how = "Give its name with no brackets, and then its arguments: `step_through(pay, 11, [])`."
        fault = f"`step_through` needs your function, not {brief(function)}."
        raise blame_learner(TypeError(f"{fault} {how}"))
    grid = "" if cells_on is None else as_grid(cells_on).name
    exercise = session.current().find(function, sys._getframe(1).f_globals, "step_through")
    if isinstance(exercise, Exercise) and not (arguments or keywords):
        recording = _record_case(exercise, definitions.as_written(function))
    else:
        recording = Recorder(function).record(lambda: _use_up(function(*arguments, **keywords)))
    usual = exercise.grid if isinstance(exercise, Exercise) else ""
    recording.grid = grid or _guess_grid(recording, usual, function, arguments)
    return Stepper(recording)


def _record_case(exercise: Exercise, function: Function) -> Recording:
    recorder = Recorder(function, last_only=bool(exercise.run))
    with trying(exercise, function) as (attempts, notes, rewind):
        failure = smallest_failure(attempts)
        example = (failure or attempts[len(attempts) // 3]).example
        rewind()
        work = partial(exercise.call, function, values.copied(example.case))
        recording = recorder.record(work, example.typed)
        rewind()  # A wrong value that is left in a `memo` would spoil the next check.
    recording.notes = [*(recording.notes or _notes_on(exercise, failure)), *notes.values()]
    if failure and failure.trouble not in BESIDE_THE_VALUE and not (exercise.judge or exercise.run):
        recording.expected = recorder.snapshots.of(example.value)
    return recording


def _notes_on(exercise: Exercise, failure: Attempt | None) -> list[str]:
    """Why this case is shown, and what is wrong where the returned value would not show it."""
    if failure is None:
        return [PASSING]
    message, _ = advice.failure_words(exercise, failure)
    notes = [] if failure.trouble == Trouble.BORROWED else [FAILING]
    return [*notes, message] if failure.trouble in (*BESIDE_THE_VALUE, Trouble.JUDGED) else notes


def _use_up(result: object) -> None:
    """A generator does its work only when it is asked for its items."""
    if inspect.isgenerator(result) and is_learners(result.gi_code):
        deque(result, maxlen=0)


def _guess_grid(recording: Recording, usual: str, function: Function, arguments: Case) -> str:
    """The grid of a board, or the `usual` one, or triangles if there is a sign of them."""
    if recording.puzzles:
        return recording.puzzles[0].geometry.name
    has_tile = any(given is tile for given in arguments for tile in ubongo.TILES.values())
    names = getattr(definitions.code_of(function), "co_names", ())
    return usual or ("triangle" if has_tile or "TRIANGLE" in names else "")


@dataclass
class Running:
    """A call that has not ended. Comprehensions count as part of it, though they have frames."""

    frames: list[FrameType]
    state: CallState
    line: int
    raised: BaseException | None = None  # the error that is passing through it


class Recorder:
    """Turns what the guard tells of a learner's code into steps.

    With `last_only`, each call from outside the learner's code starts the recording afresh.
    """

    def __init__(self, function: Function, last_only: bool = False) -> None:
        self.function, self.last_only, self.restarted = function, last_only, False
        self.guard = Guard(5 * LINES, definitions.namespace_of(function), watcher=self._watch)
        self.guard.seconds = MOST_SECONDS
        self.snapshots, self.steps = Snapshots(), list[Moment]()
        self._stack: list[Running] = []
        self._paused: dict[FrameType, Running] = {}  # generators that wait at a `yield`
        self._source_of = cache(_source_of)

    def record(self, work: Callable[[], object], typed: Sequence[str] = ()) -> Recording:
        name = getattr(self.function, "__name__", type(self.function).__name__)
        steps, ending = self.steps, ENDED
        if hasattr(self.function, "cache_clear"):  # An answer from memory would take no steps.
            self.function.cache_clear()
        try:
            self.guard.run(work, typed)
        except (Exception, Stopped) as error:
            if not steps:
                how = f"Give the function and then its arguments: `step_through({name}, ...)`."
                raise blame_learner(error, how) from None
            ending = advice.error_message(error)
            if isinstance(error, Stopped) and error.kind == Trouble.TOO_SLOW:
                ending = TOO_SLOW
            ending = FULL if len(steps) == MOST_STEPS else ending
            # End at the line where the error struck, and not after every call has given up.
            while len(steps) > 1 and {steps[-1].kind, steps[-2].kind} <= {"error", "abandon"}:
                steps.pop()
        if not steps:
            fault = f"`step_through` shows your own code, and `{name}` ran none."
            raise blame_learner(TypeError(fault))
        puzzles, notes = list(self.snapshots.puzzles.values()), [MANY_CALLS] * self.restarted
        return Recording(steps, puzzles, self.guard.printed, ending, ending != ENDED, notes)

    def _watch(self, frame: FrameType, event: str, value: Any) -> None:
        self.snapshots.changeable.clear()
        if event == "call":
            self._enter(frame)
        elif not self._stack or (running := self._stack[-1]).frames[-1] is not frame:
            return
        elif event == "line":
            # From Python 3.12, an error that leaves a comprehension seems to run its line again.
            if not (running.raised and instruction(frame) == "SWAP"):
                running.line, running.raised = frame.f_lineno, None
                self._note("line")
        elif event == "exception":
            self._raise(running, value[1])
        elif len(running.frames) > 1:
            running.frames.pop()
        else:
            self._leave(running, value)

    def _enter(self, frame: FrameType) -> None:
        code, stack = frame.f_code, self._stack
        is_inner = code.co_name in COMPREHENSIONS
        if is_inner and stack and code in codes_in(stack[-1].frames[0].f_code):
            stack[-1].frames.append(frame)
        elif frame in self._paused:
            stack.append(self._paused.pop(frame))
            self._note("resume")
        else:
            if self.last_only and self.steps and not (stack or is_inner):
                self.restarted = True
                self.steps.clear()
                self._paused.clear()
            given = {k: v for k, v in _locals([frame]).items() if k not in code.co_freevars}
            call = Invocation(code, self._source_of(code), self.snapshots.of_all(given))
            stack.append(Running([frame], CallState(call, 0, {}, None), code.co_firstlineno))
            self._note("call")

    def _raise(self, running: Running, error: BaseException) -> None:
        if isinstance(error, GeneratorExit) and len(running.frames) > 1:
            return  # Only a comprehension is ended early, as by `any`.
        is_new, running.raised = running.raised is not error, error
        if isinstance(error, GeneratorExit):
            if self.steps[-1][:2] == ("resume", running.state):
                self.steps.pop()  # Python woke a generator that nobody needs, only to end it.
        elif is_new and not isinstance(error, StopIteration):  # That is how every loop ends.
            running.line = running.frames[-1].f_lineno or running.line
            self._note("error", Snapshot("text", error_words(error)))

    def _leave(self, running: Running, value: Any) -> None:
        last = instruction(running.frames[0])
        failed = running.raised and not isinstance(running.raised, StopIteration)
        if last.startswith("RETURN"):
            self._note("return", self.snapshots.of(value))
        elif last in ("YIELD_VALUE", "RESUME") and not failed:
            self._note("yield", self.snapshots.of(value))
            self._paused[running.frames[0]] = running
        elif not isinstance(running.raised, GeneratorExit):
            self._note("abandon")
        self._stack.pop()

    def _note(self, kind: Happened, value: Snapshot | None = None) -> None:
        """Add a step. The calls that wait may hold the very list that has just changed."""
        if len(self.steps) == MOST_STEPS:
            self.guard.stop(Trouble.TOO_SLOW)
        stack = self._stack
        caller = stack[-NEAREST_CALLS - 1].state if len(stack) > NEAREST_CALLS else None
        for running in stack[-NEAREST_CALLS:]:
            was, variables = running.state, self.snapshots.of_all(_locals(running.frames))
            if (was.line, was.variables, was.caller) != (running.line, variables, caller):
                running.state = CallState(was.call, running.line, variables, caller)
            caller = running.state
        frame = stack[-1].frames[0]
        names, used = frame.f_globals, _global_names(frame.f_code)
        data = {name: names[name] for name in used if name in names and _is_data(names[name])}
        outside = self.snapshots.of_all(data)
        self.steps.append(Moment(kind, stack[-1].state, value, outside, self.guard.screen.tell()))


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


def _source_of(code: CodeType) -> Source:
    """The text of the outermost function around some code."""
    file, line = code.co_filename, code.co_firstlineno
    if not (module := definitions.module_of(code)):
        return Source(file, line, ())
    nodes = [node for node in ast.walk(module) if isinstance(node, FUNCTIONS)] + module.body
    spans = [(first_line(node), node.end_lineno or 0) for node in nodes]
    first, last = next((span for span in spans if span[0] <= line <= span[1]), (line, line))
    lines = linecache.getlines(file)[first - 1 : last]
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
    return Source(file, first, tuple(s.removeprefix(indent).rstrip().expandtabs(4) for s in lines))


class Snapshots:
    """Keeps what values look like at one moment, without running any of the learner's code."""

    def __init__(self) -> None:
        self.puzzles: dict[int, Puzzle] = {}  # by id
        # By a value's id and level. Holding on to the value keeps its id from being used again.
        self.fixed: dict[tuple[int, int], tuple[Snapshot, object]] = {}
        self.changeable: dict[tuple[int, int], tuple[Snapshot, object]] = {}  # until the next step
        self._kept: dict[Snapshot, Snapshot] = {}  # Each different one is kept only once.

    def of_all(self, variables: dict[str, Any]) -> Variables:
        return {name: self.of(value) for name, value in variables.items()}

    def of(self, value: object, level: int = 0) -> Snapshot:
        key = id(value), level
        if known := self.fixed.get(key) or self.changeable.get(key):
            return known[0]
        try:
            snapshot = self._take(value, level)
        except Exception:  # An object may be only half made.
            snapshot = Snapshot("text", f"<{type(value).__name__}>")
        snapshot = self._kept.setdefault(snapshot, snapshot)
        (self.fixed if _is_fixed(value) else self.changeable)[key] = snapshot, value
        return snapshot

    def _take(self, value: Any, level: int) -> Snapshot:
        kind = type(value)
        if kind in PLAIN:
            return Snapshot("text", shown(value, MOST_LETTERS))
        if is_cell(value):
            return Snapshot("cell", str(value), frozenset([value]))
        if level >= MOST_LEVELS:
            return Snapshot("text", "…")
        if issubclass(kind, Board | Puzzle):
            board = Board(value) if issubclass(kind, Puzzle) else value
            self.puzzles[id(board.puzzle)] = board.puzzle
            place = list(self.puzzles).index(id(board.puzzle))
            moves = tuple(map(Move._make, board.placed.items()))
            return Snapshot("board", value.describe(), frozenset(), moves, place, board.is_solved())
        if kind is Move and _are_cells(cells := value.cells):
            move = Move(value.label, frozenset(cells))
            return Snapshot("move", f"Move{shown(value)}", move.cells, (move,))
        if kind is Card:
            return Snapshot("card", str(value), card=value)
        if issubclass(kind, dict):
            items = values.shortened(dict.items(value))
            pairs = [
                ("", p) if type(p) is values.Gap else (f"{self.of(p[0], level + 1).text}: ", p[1])
                for p in items
            ]
            return self._group("{", pairs, "}", level)
        if (fields := _fields(value)) is not None:
            pairs = [(f"{name}=", field) for name, field in islice(fields, values.MOST_SHOWN)]
            return self._group(f"{kind.__name__}(", pairs, ")", level)
        if base := next((base for base in BRACKETS if issubclass(kind, base)), None):
            return self._collection(value, base, level)
        return Snapshot("text", shown(value, MOST_LETTERS))

    def _collection(self, items: Collection[Any], base: type, level: int) -> Snapshot:
        if _are_cells(items):
            return Snapshot("cells", shown(items), frozenset(items))
        if base in (set, frozenset):
            if not 0 < len(items) <= MOST_CELLS:
                return Snapshot("text", f"{{… {len(items):,} …}}" if items else "set()")
            items = values.in_order(items)
        opening, closing = BRACKETS[base][0], BRACKETS[base][1]
        closing = ",)" if base is tuple and len(items) == 1 else closing
        return self._group(opening, [("", x) for x in values.shortened(items)], closing, level)

    def _group(self, opening: str, pairs: list[Any], closing: str, level: int) -> Snapshot:
        parts = tuple((key, self.of(part, level + 1)) for key, part in pairs)
        is_grid = len(pairs) > 1 and all(_is_row(key, row, pairs[0][1]) for key, row in pairs)
        inside = (",\n " if is_grid else ", ").join(key + part.text for key, part in parts)
        text, ends = opening + inside + closing, (opening, closing)
        if all(part.kind in ("text", "cell") for _, part in parts):
            return Snapshot("text", cut(text, 4 * MOST_LETTERS))
        return Snapshot("group", cut(text, MOST_LETTERS), parts=parts, ends=ends)


def _is_row(key: str, row: Any, first: Any) -> bool:
    """Is this a row of a grid that is written as a list of lists?"""
    is_flat = not key and type(row) is list and len(row) > 1 and type(row[0]) in PLAIN
    return is_flat and len(row) == len(first)


def _are_cells(items: Collection[Any]) -> bool:
    return 0 < len(items) <= MOST_CELLS and all(map(is_cell, items))


def _is_fixed(value: Any) -> bool:
    if type(value) in (tuple, frozenset, Move):
        return all(map(_is_fixed, value))
    return type(value) in (*PLAIN, *CODE, Card, Puzzle)


def _fields(value: Any) -> Iterable[tuple[str, Any]] | None:
    """Those of a view, a named tuple, or an object of the learner's own class. Else None."""
    kind = type(value)
    if issubclass(kind, View):
        return [(name, getattr(value, name)) for name in SEEN_FROM_A_SEAT]
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return zip(kind._fields, value, strict=True)
    methods = [method for method in vars(kind).values() if type(method) is FunctionType]
    is_own = kind.__module__ == "__main__" or any(is_learners(m.__code__) for m in methods)
    if not is_own or issubclass(kind, (*CODE, *BRACKETS, Enum)):
        return None
    names = getattr(kind, "__slots__", None) or object.__getattribute__(value, "__dict__")
    return [(name, object.__getattribute__(value, name)) for name in names]
