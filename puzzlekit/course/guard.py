"""Run a learner's code so that it cannot hang the notebook, flood it or shut it down.

Python tells the guard of each line as it runs, so no thread is needed. The guard counts the lines,
and raises `Stopped` inside code that has used up its budget. A slow computer thus gives the same
verdict as a fast one. Only one long call into C, such as `sum(range(10**12))`, cannot be stopped.
"""

import builtins
import dis
import io
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from enum import StrEnum, auto
from functools import cache
from time import monotonic, sleep
from types import CodeType, FrameType
from typing import Any, NoReturn, TypeVar

from puzzlekit.text.blame import is_learners

T = TypeVar("T")
#: watcher(frame, event, value), as for `sys.settrace`: "call", "line", "return" or "exception".
Watcher = Callable[[FrameType, str, Any], object]

#: The usual budget for one case, and what a teacher's `seconds=1` stands for.
LINES, LINES_A_SECOND = 1_000_000, 10_000_000
MOST_BYTES, MOST_PRINTED = 500_000_000, 1_000_000
#: One line can do a great deal, such as copying a huge list. So code is also stopped when it has
#: worked this many times as long as its whole budget of simple lines takes on this computer.
HEAVY, LEAST_SECONDS = 8, 1.5
#: The clock and the memory are looked at this often, in seconds.
INTERVAL = 0.005
#: The guard needs room on the stack too. It checks for that once in so many calls.
SPARE_DEPTH, CALLS_PER_CHECK = 100, 20

JUMPS_BACK = {number for name, number in dis.opmap.items() if "JUMP_BACKWARD" in name}
#: `while True: pass` is one jump to itself, which Python 3.11 does not count as a new line.
JUMP_ON_THE_SPOT = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class Trouble(StrEnum):
    """What can be wrong with an answer. Code compares these, never the words."""

    # The guard had to stop it.
    TOO_SLOW = auto()
    TOO_BIG = auto()
    FLOOD = auto()
    ASKS = auto()
    EXITS = auto()
    ENDLESS = auto()
    LISTS = auto()
    BORROWED = auto()  # It has the kit do the very job that was set.
    # It ended by itself, or was not run.
    BANNED = auto()
    ERROR = auto()
    PARAMETERS = auto()
    CHANGES_INPUT = auto()
    PRINTS = auto()
    NO_RETURN = auto()
    WRONG_KIND = auto()
    UNHASHABLE = auto()
    NOT_A_SET = auto()
    WRONG_COLLECTION = auto()
    REPEATS = auto()
    WRONG_VALUE = auto()
    WRONG_OUTPUT = auto()
    WRONG_CHANGE = auto()
    USUAL_MISTAKE = auto()  # Its results are those of one of the exercise's usual mistakes.
    JUDGED = auto()  # The exercise's judge found fault with it, and said why.


REASONS = {
    Trouble.TOO_SLOW: "Your code took too long, so it was stopped.",
    Trouble.TOO_BIG: "Your code used too much memory, so it was stopped.",
    Trouble.FLOOD: "Your code printed a flood of text, so it was stopped.",
    Trouble.ASKS: "Your code calls `input()`, but there is nothing left for it to read.",
    Trouble.EXITS: (
        "Your code calls `exit()`, which shuts Python down. Use `return` to leave a function."
    ),
    Trouble.LISTS: "Your code lists the combinations one by one, and there are too many for that.",
    Trouble.ENDLESS: "Your function gave a huge number of items and had not finished.",
    Trouble.BORROWED: "That is the kit's own code at work. Now write yours.",
}


class Stopped(BaseException):
    """Ends the learner's code. It is no `Exception`, so `except Exception` lets it by."""

    def __init__(self, kind: Trouble, code: CodeType | None = None) -> None:
        super().__init__(kind)
        self.kind = kind
        self.code = code  # The banned function that was called, if that is the reason.

    def __str__(self) -> str:
        name = self.code.co_qualname.removesuffix(".__init__") if self.code else "<none>"
        if "<" in name:  # A lambda or an inner function has no name that a learner knows.
            return REASONS[self.kind]
        return f"That is the kit's own `{name.rpartition('.')[2]}` at work. Now write yours."


class Guard:
    """Runs code within a budget of the learner's `lines`, and another of everyone else's.

    `names` are the learner's global variables. `banned` has the code that they may not call or,
    with `banned_for_all`, have called for them. The `watcher` hears of each step of their code.

    >>> guard = Guard(lines=100)
    >>> guard.run(lambda: print("Hello") or 7), guard.printed, guard.lines
    (7, 'Hello\\n', 99)
    """

    def __init__(
        self,
        lines: float = LINES,
        names: dict[str, Any] | None = None,
        *,
        library_lines: float | None = None,
        banned: Iterable[CodeType] = (),
        banned_for_all: bool = False,
        watcher: Watcher | None = None,
    ) -> None:
        #: What is left of the two budgets. They may be topped up between runs.
        self.lines = lines
        self.library_lines = 2 * lines if library_lines is None else library_lines
        #: Processor time for one run. By default it follows from the budget.
        self.seconds: float | None = None
        self.names, self.watcher = names or {}, watcher
        self.banned, self.banned_for_all = {id(code): code for code in banned}, banned_for_all
        self.screen = _Screen(self)
        self.stopped: Stopped | None = None
        self._calls_left = CALLS_PER_CHECK
        # Python may still be about to call a hook that it has dropped, so we keep this one alive.
        self._hook = self._on_call
        #: By id, each piece of code that has run: the hook for its lines, if it jumps on the
        #: spot, and the code itself, so that its id is not used again.
        self._known: dict[int, tuple[Watcher | None, bool, CodeType]] = {}

    @property
    def printed(self) -> str:
        return self.screen.getvalue()

    def run(self, work: Callable[[], T], typed: Iterable[str] = ()) -> T:
        """Return `work()`, or raise its error, or raise `Stopped`. `input()` reads from `typed`."""
        self.screen, self.stopped, self._imports = _Screen(self), None, 0
        self._seconds = self.seconds or max(LEAST_SECONDS, HEAVY * self.lines * _seconds_a_line())
        self._deadline, self._due = time.process_time() + self._seconds, monotonic() + INTERVAL
        before = sys.gettrace()
        with self._standing_in(typed):
            try:
                sys.settrace(self._hook)
                result = work()
            except (SystemExit, MemoryError) as error:
                kind = Trouble.EXITS if isinstance(error, SystemExit) else Trouble.TOO_BIG
                raise Stopped(kind).with_traceback(error.__traceback__) from None
            finally:
                sys.settrace(before)
        if self.stopped:
            raise self.stopped
        return result

    def stop(self, kind: Trouble, code: CodeType | None = None) -> NoReturn:
        """End the code. If it catches that, it is stopped again at its very next line."""
        self.stopped = self.stopped or Stopped(kind, code)
        # The kit's own `finally` blocks get what they need in order to tidy up.
        self.library_lines, self._due = max(self.library_lines, 10_000), monotonic() + 0.1
        raise self.stopped

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        code = frame.f_code
        hook, on_the_spot, _ = self._known.get(id(code)) or self._meet(code)
        if self._imports and not is_learners(code):
            return None
        if id(code) in self.banned:
            self._safely(self._refuse, frame)
        if on_the_spot:
            frame.f_trace_opcodes = True
        self._calls_left -= 1
        if self._calls_left <= 0:
            self._safely(self._check_depth, frame)
        (hook or self._on_library_step)(frame, event, value)
        return hook

    def _meet(self, code: CodeType) -> tuple[Watcher | None, bool, CodeType]:
        """A library's function with no loop needs no hook, and counts as one line."""
        hook: Watcher | None = None
        if is_learners(code):
            hook = self._on_learners_step
        elif code.co_name == "_find_and_load":
            hook = self._on_import
        elif not JUMPS_BACK.isdisjoint(code.co_code[::2]):
            hook = self._on_library_step
        on_the_spot = sys.version_info < (3, 12) and JUMP_ON_THE_SPOT in code.co_code
        self._known[id(code)] = hook, on_the_spot, code
        return self._known[id(code)]

    def _on_learners_step(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "line" or event == "opcode":
            self.lines -= 1
            if self.lines < 0 or self.stopped or monotonic() > self._due:
                self._safely(self._check_limits, frame)
        if self.watcher and event != "opcode":
            self._safely(self.watcher, frame, event, value)

    def _on_library_step(self, frame: FrameType, event: str, value: Any) -> None:
        if event != "return" and event != "exception":
            self.library_lines -= 1
            if self.library_lines < 0 or monotonic() > self._due:
                self._safely(self._check_limits, frame)

    def _on_import(self, frame: FrameType, event: str, value: Any) -> None:
        """Loading a library is slow, and a browser may first have to fetch it. That is free."""
        if event == "call":
            self._imports += 1
        elif event == "return":
            self._imports -= 1
            self._deadline = time.process_time() + self._seconds

    def _check_limits(self, frame: FrameType) -> None:
        _descend(SPARE_DEPTH // 2)  # With no room on the stack, the check stays due.
        self._due = monotonic() + INTERVAL
        if is_learners(frame.f_code) and sum(map(_bytes, frame.f_locals.values())) > MOST_BYTES:
            self.stop(Trouble.TOO_BIG)
        is_spent = min(self.lines, self.library_lines) < 0 or time.process_time() > self._deadline
        if is_spent or self.stopped:
            self.stop(
                Trouble.FLOOD if self.screen.tell() > MOST_PRINTED / 100 else Trouble.TOO_SLOW
            )

    def _refuse(self, frame: FrameType) -> None:
        if self.banned_for_all or (frame.f_back and is_learners(frame.f_back.f_code)):
            self.stop(Trouble.BORROWED, frame.f_code)

    def _check_depth(self, frame: FrameType) -> None:
        """Raise RecursionError a little early. If it struck in a hook, tracing would end."""
        try:
            sys._getframe(sys.getrecursionlimit() // 5)
        except ValueError:  # the stack is nowhere near that deep
            pass
        else:
            _descend(SPARE_DEPTH)
        self._calls_left = CALLS_PER_CHECK

    def _safely(self, action: Callable[..., object], frame: FrameType, *details: Any) -> None:
        """Call `action`, and go on tracing even if it raises."""
        try:
            action(frame, *details)
        except BaseException:
            frame.f_trace = _Restart(self._hook, frame)  # type: ignore[assignment]
            raise

    @contextmanager
    def _standing_in(self, typed: Iterable[str]) -> Iterator[None]:
        """Stand in for the screen, the keyboard, and whatever would wait or end Python."""
        keyboard = io.StringIO("".join(f"{line}\n" for line in typed))
        stand_ins = {
            "input": lambda prompt="": (keyboard.readline() or self.stop(Trouble.ASKS))[:-1],
            "exit": lambda *code: self.stop(Trouble.EXITS),
            "quit": lambda *code: self.stop(Trouble.EXITS),
            "breakpoint": lambda: None,
            "sleep": lambda seconds: (
                None if is_learners(sys._getframe(1).f_code) else sleep(seconds)
            ),
        }
        # IPython keeps an `exit` of its own among the learner's names, which ends the kernel.
        originals = [
            (names, name, names[name])
            for names in (vars(builtins), vars(time), self.names)
            for name in stand_ins
            if callable(names.get(name))
            if names is not self.names or getattr(names[name], "__globals__", None) is not names
        ]
        stdin, sys.stdin = sys.stdin, keyboard
        # An error that strikes in a `__del__` is lost, and needs no report. `id` does nothing.
        report, sys.unraisablehook = sys.unraisablehook, id
        try:
            for names, name, _ in originals:
                names[name] = stand_ins[name]
            with redirect_stdout(self.screen), redirect_stderr(_Screen(self)):
                yield
        finally:
            sys.stdin, sys.unraisablehook = stdin, report
            for names, name, original in originals:
                names[name] = original


class _Screen(io.StringIO):
    def __init__(self, guard: Guard) -> None:
        super().__init__()
        self.guard = guard

    def write(self, text: str) -> int:
        if self.tell() + len(text) > MOST_PRINTED:
            self.guard.stop(Trouble.FLOOD)
        return super().write(text)


class _Restart:
    """When a hook raises, Python stops tracing and drops `frame.f_trace`.

    Dropping this object starts it again. Otherwise a bare `except:` in the learner's code
    would leave that code unguarded.
    """

    def __init__(self, on_call: Watcher, frame: FrameType) -> None:
        self.on_call, self.frame, self.hook = on_call, frame, frame.f_trace

    def __del__(self) -> None:
        sys.settrace(self.on_call)  # type: ignore[arg-type]
        self.frame.f_trace = self.hook


@contextmanager
def untraced(hook: Watcher | None = None) -> Iterator[None]:
    """Run at full speed, and uncounted, some of the kit's own work that is sure to end."""
    before, start = sys.gettrace(), time.process_time()
    sys.settrace(hook)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if isinstance(guard := getattr(before, "__self__", None), Guard):
            guard._deadline += time.process_time() - start
        sys.settrace(before)


@cache
def _seconds_a_line() -> float:
    """How long this computer takes for a simple line, when a hook like the guard's hears of it."""

    def hook(frame: FrameType, event: str, value: Any) -> Any:
        return monotonic() and hook

    def timed(lines: int) -> float:
        start = time.perf_counter()
        for _ in range(lines // 2):
            pass
        return (time.perf_counter() - start) / lines

    with untraced(hook):
        return min(timed(10_000) for _ in range(3))


def _bytes(value: Any) -> int:
    """Roughly what a variable holds. The last item of a list stands for all of them."""
    if type(value) is list and value:
        return sys.getsizeof(value) + len(value) * sys.getsizeof(value[-1])
    return sys.getsizeof(value) if type(value) in (int, str, tuple, set, dict) else 0


def _descend(levels: int) -> None:
    if levels:
        _descend(levels - 1)
