"""Run a learner's code so that it cannot hang the notebook, flood it or shut it down.

A second thread watches the clock and the memory, and raises `Stopped` inside the learner's code
when it has had too much of either. This needs no signals and does not slow the code down. It
cannot stop a single long call into C, such as `sum(range(10**12))`.
"""

import builtins
import ctypes
import io
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any, NoReturn, TypeVar

import psutil

T = TypeVar("T")

TICK = 0.05
MOST_BYTES = 500_000_000
MOST_PRINTED = 1_000_000
KEPT_PRINTED = 400
#: The limit is on processor time, so a busy laptop is not held against anyone. Code that only
#: waits is stopped when the clock on the wall has gone this many times as far.
WALL_CLOCK_FACTOR = 5

TOO_SLOW = (
    "Your code took too long, so it was stopped. Is there a loop that never ends? "
    "Or does it do far more work than it needs to?"
)
TOO_BIG = "Your code used too much memory, so it was stopped. Is there a loop that never ends?"
FLOOD = "Your code printed a flood of text, so it was stopped. Is there a loop that never ends?"
ASKS = "Your code calls `input()`, but nobody is there to type. Use the function's parameters."
EXITS = "Your code calls `exit()`, which shuts Python down. Use `return` to leave a function."

_running = threading.local()  # .guard is the guard at work in this thread


class Stopped(BaseException):
    """Ends the learner's code. It is no `Exception`, so `except Exception` lets it by."""

    def __del__(self) -> None:
        # A bare `except:` has just swallowed us. Raise again at that code's very next line,
        # which is outside its `try`.
        guard = getattr(_running, "guard", None)
        if guard and guard.reason:
            sys.settrace(lambda *event: None)
            sys._getframe(1).f_trace = _stop_again


def _stop_again(frame: FrameType, event: str, argument: Any) -> None:
    if getattr(_running, "guard", None):
        raise Stopped


class Guard(io.TextIOBase):
    """Runs code within limits, and stands in for the screen meanwhile."""

    def __init__(self, seconds: float, namespace: dict[str, Any] | None = None) -> None:
        self.seconds = seconds
        self.namespace = namespace or {}
        self.reason = ""
        self.started = time.process_time()
        self.next_case()

    def next_case(self) -> None:
        """Forget what was printed, and allow more time unless a great deal has gone already."""
        self.printed, self.characters = "", 0
        self.deadline = min(time.process_time(), self.started + 2 * self.seconds) + self.seconds
        self.wall_deadline = time.monotonic() + WALL_CLOCK_FACTOR * self.seconds

    def run(self, work: Callable[[], T]) -> T:
        """Return `work()`, or raise its error, or raise `Stopped` with the reason."""
        finished = threading.Event()
        self._armed = False
        watcher = threading.Thread(target=self._watch, args=(threading.get_ident(), finished))
        tracer, outer = sys.gettrace(), getattr(_running, "guard", None)
        with self._standing_in():
            try:
                watcher.start()
                _running.guard, self._armed = self, True
                result = work()
            except SystemExit as error:
                raise Stopped(EXITS).with_traceback(error.__traceback__) from None
            except Stopped as error:
                error.args = (self.reason,) if self.reason else error.args
                raise
            finally:
                self._armed, _running.guard = False, outer
                finished.set()
                if self.reason:
                    sys.settrace(tracer)
        if self.reason:
            raise Stopped(self.reason)
        return result

    def write(self, text: str) -> int:
        self.printed += text[: KEPT_PRINTED - len(self.printed)]
        self.characters += len(text)
        if self.characters > MOST_PRINTED:
            self._stop(FLOOD)
        return len(text)

    def _stop(self, reason: str) -> NoReturn:
        self.reason = self.reason or reason
        raise Stopped

    @contextmanager
    def _standing_in(self) -> Iterator[None]:
        stand_ins = {
            "input": lambda *prompt: self._stop(ASKS),
            "exit": lambda *code: self._stop(EXITS),
            "quit": lambda *code: self._stop(EXITS),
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
        try:
            for names, name, _ in originals:
                names[name] = stand_ins[name]
            with redirect_stdout(self), redirect_stderr(self):  # type: ignore[type-var]
                yield
        finally:
            sys.stdin = keyboard
            for names, name, original in originals:
                names[name] = original

    def _watch(self, thread: int, finished: threading.Event) -> None:
        interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
        target, error = ctypes.c_ulong(thread), ctypes.py_object(Stopped)
        most_memory, before = 0, self.started
        while not finished.wait(TICK):
            now, memory = time.process_time(), psutil.Process().memory_info().rss
            most_memory = most_memory or memory + MOST_BYTES
            if _is_importing(thread):  # loading a library is slow, and not the learner's fault
                self.started += now - before
                self.deadline += now - before
                self.wall_deadline += TICK
            before = now
            late = now > self.deadline or time.monotonic() > self.wall_deadline
            slow = FLOOD if self.characters > MOST_PRINTED / 100 else TOO_SLOW
            reason = self.reason or (TOO_BIG if memory > most_memory else slow if late else "")
            if reason and self._armed:
                self.reason = reason
                interrupt(target, error)


def _is_importing(thread: int) -> bool:
    """Whether a thread's guarded code is in the middle of importing an installed library."""
    frame = sys._current_frames().get(thread)
    for caller, _ in traceback.walk_stack(frame) if frame else ():
        if caller.f_code is Guard.run.__code__:
            break
        if caller.f_code.co_name == "<module>" and "site-packages" in caller.f_code.co_filename:
            return True
    return False
