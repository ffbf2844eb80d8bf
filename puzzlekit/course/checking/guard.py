"""Run a learner's code so that it cannot hang the notebook, flood it or shut it down.

At each pulse of the tracer, the guard looks at the clock and the memory, and raises `Stopped`
inside code that has had too much of either. It cannot stop a single long call into C, such as
`sum(range(10**12))`.
"""

import builtins
import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any, NoReturn, TypeVar

from puzzlekit.course.checking.memory import MemoryGauge
from puzzlekit.course.checking.tracer import SLOWDOWN, Tracer, Watcher, callers
from puzzlekit.course.checking.trouble import Trouble
from puzzlekit.text.blame import is_learners

T = TypeVar("T")

MOST_BYTES = 500_000_000
MOST_PRINTED = 1_000_000
KEPT_PRINTED = 400
#: The limit is on processor time, less the tracer's share, so a busy laptop is not held against
#: anyone. Code that only waits is stopped when it has waited this many times its limit.
WALL_CLOCK_FACTOR = 5

REASONS = {
    Trouble.TOO_SLOW: (
        "Your code took too long, so it was stopped. Is there a loop that never ends? "
        "Or does it do far more work than it needs to?"
    ),
    Trouble.TOO_BIG: (
        "Your code used too much memory, so it was stopped. Is there a loop that never ends?"
    ),
    Trouble.FLOOD: (
        "Your code printed a flood of text, so it was stopped. Is there a loop that never ends?"
    ),
    Trouble.ASKS: (
        "Your code calls `input()`, but nobody is there to type. Use the function's parameters."
    ),
    Trouble.EXITS: (
        "Your code calls `exit()`, which shuts Python down. Use `return` to leave a function."
    ),
    Trouble.LISTS: "Your code lists the combinations one by one, and there are too many for that.",
    Trouble.ENDLESS: (
        "Your function gave a huge number of items and had not finished. "
        "Is there a loop around `yield` that never ends?"
    ),
}


class Stopped(BaseException):
    """Ends the learner's code. It is no `Exception`, so `except Exception` lets it by."""

    def __init__(self, kind: Trouble) -> None:
        super().__init__(kind)
        self.kind = kind

    def __str__(self) -> str:
        return REASONS[self.kind]


class Guard(io.TextIOBase):
    """Runs code within limits, and stands in for the screen meanwhile.

    `seconds` is the time that the code may need when nothing traces it. The `watcher` hears of
    each step of the learner's code, and may end it with `guard.stop`.
    """

    def __init__(
        self,
        seconds: float,
        namespace: dict[str, Any] | None = None,
        watcher: Watcher | None = None,
    ) -> None:
        self.seconds = seconds
        self.namespace = namespace or {}
        self.tracer = Tracer(self._look, watcher)
        self.stopped: Stopped | None = None
        self.used = 0.0
        self.next_case()

    def next_case(self) -> None:
        """Forget what was printed, and allow more time unless a great deal has gone already."""
        self.printed, self.characters = "", 0
        self.deadline = min(self.used, 2 * self.seconds) + self.seconds
        self.waited = 0.0

    def run(self, work: Callable[[], T]) -> T:
        """Return `work()`, or raise its error, or raise `Stopped` with the reason."""
        self._clocks = time.process_time(), time.monotonic()
        with self._standing_in(), closing(MemoryGauge()) as self._memory:
            try:
                result = self.tracer.run(work)
            except SystemExit as error:
                raise Stopped(Trouble.EXITS).with_traceback(error.__traceback__) from None
        if self.stopped:
            raise self.stopped
        return result

    def stop(self, kind: Trouble) -> NoReturn:
        """End the code. If it catches that, it is stopped again at its very next line."""
        if self.stopped is None:
            self.stopped = Stopped(kind)
            self.tracer.watch(self._stop_again, sys._getframe())
        raise self.stopped

    def _stop_again(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "line" and self.stopped:
            raise self.stopped

    def write(self, text: str) -> int:
        self.printed += text[: KEPT_PRINTED - len(self.printed)]
        self.characters += len(text)
        if self.characters > MOST_PRINTED:
            self.stop(Trouble.FLOOD)
        return len(text)

    def _look(self, frame: FrameType) -> None:
        before, self._clocks = self._clocks, (time.process_time(), time.monotonic())
        if _is_importing(frame):  # loading a library is slow, and not the learner's fault
            self._memory.close()
            return
        worked, passed = (now - then for now, then in zip(self._clocks, before, strict=True))
        self.used += worked / (2 * SLOWDOWN if self._memory.is_slowing else SLOWDOWN)
        self.waited += max(0, passed - 20 * worked)
        if self.stopped:
            raise self.stopped
        if self._memory.read() > MOST_BYTES:
            self.stop(Trouble.TOO_BIG)
        if self.used > self.deadline or self.waited > WALL_CLOCK_FACTOR * max(self.seconds, 0.3):
            self.stop(Trouble.FLOOD if self.characters > MOST_PRINTED / 100 else Trouble.TOO_SLOW)

    @contextmanager
    def _standing_in(self) -> Iterator[None]:
        stand_ins = {
            "input": lambda *prompt: self.stop(Trouble.ASKS),
            "exit": lambda *code: self.stop(Trouble.EXITS),
            "quit": lambda *code: self.stop(Trouble.EXITS),
            "breakpoint": lambda: None,
        }
        # IPython keeps an `exit` of its own among the learner's names, which ends the kernel.
        originals = [
            (names, name, names[name])
            for names in (vars(builtins), self.namespace)
            for name in stand_ins
            if callable(names.get(name))
        ]
        keyboard, sys.stdin = sys.stdin, io.StringIO()
        # An error that strikes in a `__del__` is lost, and needs no report. `id` does nothing.
        report, sys.unraisablehook = sys.unraisablehook, id
        try:
            for names, name, _ in originals:
                names[name] = stand_ins[name]
            with redirect_stdout(self), redirect_stderr(self):  # type: ignore[type-var]
                yield
        finally:
            sys.stdin, sys.unraisablehook = keyboard, report
            for names, name, original in originals:
                names[name] = original


def _is_importing(frame: FrameType) -> bool:
    """Whether the guarded code is importing a library, which a browser may first have to fetch."""
    codes = (caller.f_code for caller in callers(frame))
    return any(c.co_name in ("<module>", "find_spec") and not is_learners(c) for c in codes)
