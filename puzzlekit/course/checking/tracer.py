"""The kit's one line tracer. Python calls it as code runs, so it needs no thread.

It does two things. It calls `pulse` every few milliseconds, whoever's code is running, which lets
the guard stop that code. And it tells a `watcher` of each step of the learner's own code.
"""

import dis
import sys
from _thread import get_ident
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from types import CodeType, FrameType
from typing import Any, TypeVar

from puzzlekit.text.blame import instruction, is_learners

T = TypeVar("T")
#: watcher(frame, event, value), as for `sys.settrace`: "call", "line", "return" or "exception".
Watcher = Callable[[FrameType, str, Any], object]

PULSE_SECONDS = 0.005
#: From Python 3.12, `sys.monitoring` gives the pulse far more cheaply than `sys.settrace`.
MONITORING: Any = getattr(sys, "monitoring", None)
TOOL = 4  # one of the two numbers that Python does not set aside for debuggers and the like
#: About how many times slower the pulse makes a loop.
SLOWDOWN = 3 if MONITORING else 5

JUMPS_BACK = {number for name, number in dis.opmap.items() if "JUMP_BACKWARD" in name}
#: `while True: pass` is one jump to itself, which Python 3.11 does not count as a new line.
JUMP_ON_THE_SPOT = bytes([dis.opmap["JUMP_BACKWARD"], 1])
#: The tracer needs room on the stack too. It checks for that once in so many calls.
SPARE_DEPTH, CALLS_PER_CHECK = 100, 20


class Tracer:
    """Runs code and follows it. An error from `pulse` or `watcher` is raised inside that code."""

    def __init__(self, pulse: Callable[[FrameType], None], watcher: Watcher | None = None) -> None:
        self.pulse, self.watcher = pulse, watcher
        #: The functions from `look_out_for` that the learner's code has called.
        self.seen: list[CodeType] = []
        self._wanted: dict[int, CodeType] = {}
        self._by_anyone = False
        self._raised = False  # Was the learner's last step an error?
        self._due = monotonic() + PULSE_SECONDS
        self._calls_left = CALLS_PER_CHECK
        # Python may still be about to call a hook that it has dropped, so we keep this one alive.
        self._hook = self._on_call
        #: By id, each piece of code that has run: the hook for its steps, if it jumps on the
        #: spot, and the code itself, so that its id is not used again.
        self._known: dict[int, tuple[Watcher | None, bool, CodeType]] = {}

    def run(self, work: Callable[[], T]) -> T:
        before = sys.gettrace()
        monitored = MONITORING and not self.watcher and MONITORING.get_tool(TOOL) is None
        try:
            if monitored:
                self._monitor()
            else:
                sys.settrace(self._hook)
            return work()
        finally:
            sys.settrace(before)
            if monitored:
                MONITORING.set_events(TOOL, 0)
                MONITORING.free_tool_id(TOOL)

    def look_out_for(self, functions: Iterable[CodeType], by_anyone: bool = False) -> None:
        """With `by_anyone`, it also counts if other code calls one of them for the learner."""
        self._wanted, self._by_anyone = {id(code): code for code in functions}, by_anyone

    def watch(self, watcher: Watcher, frame: FrameType | None) -> None:
        """Change the watcher, also for the calls that are under way in `frame` and above it."""
        self.watcher = watcher
        self._known.clear()
        for caller in callers(frame):
            if is_learners(caller.f_code):
                caller.f_trace = self._on_learners_step
        sys.settrace(self._hook)

    def _monitor(self) -> None:
        thread = get_ident()

        def on_jump(code: CodeType, offset: int, target: int) -> None:
            if monotonic() > self._due and get_ident() == thread:
                self._beat(sys._getframe(1))

        def on_start(code: CodeType, offset: int) -> None:
            if id(code) in self._wanted:
                self._note(sys._getframe(1))
            if monotonic() > self._due and get_ident() == thread:
                self._beat(sys._getframe(1))

        MONITORING.use_tool_id(TOOL, "puzzlekit")
        events = MONITORING.events
        MONITORING.register_callback(TOOL, events.JUMP, on_jump)
        MONITORING.register_callback(TOOL, events.PY_START, on_start)
        MONITORING.set_events(TOOL, events.JUMP | events.PY_START)

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        key = id(frame.f_code)
        hook, on_the_spot, _ = self._known.get(key) or self._meet(frame.f_code)
        if key in self._wanted:
            self._note(frame)
        if on_the_spot:
            frame.f_trace_opcodes = True
        self._calls_left -= 1
        if self._calls_left <= 0:
            self._safely(self._check_depth, frame)
        if hook and self.watcher:
            hook(frame, event, value)
        elif monotonic() > self._due:
            self._safely(self._beat, frame)
        return hook

    def _note(self, frame: FrameType) -> None:
        if not self.seen and frame.f_back and (self._by_anyone or is_learners(frame.f_back.f_code)):
            self.seen.append(frame.f_code)

    def _meet(self, code: CodeType) -> tuple[Watcher | None, bool, CodeType]:
        """Code that nobody watches, and that has no loop, needs no hook."""
        hook = None if JUMPS_BACK.isdisjoint(code.co_code[::2]) else self._on_step
        if self.watcher and is_learners(code):
            hook = self._on_learners_step
        on_the_spot = sys.version_info < (3, 12) and JUMP_ON_THE_SPOT in code.co_code
        self._known[id(code)] = hook, on_the_spot, code
        return self._known[id(code)]

    def _on_step(self, frame: FrameType, event: str, value: Any) -> None:
        if monotonic() > self._due and event != "return" and event != "exception":
            self._safely(self._beat, frame)

    def _on_learners_step(self, frame: FrameType, event: str, value: Any) -> None:
        # From Python 3.12, an error that leaves a comprehension seems to run its line once more.
        tidying = self._raised and event == "line" and instruction(frame) == "SWAP"
        self._raised = event == "exception"
        if self.watcher and event != "opcode" and not tidying:
            self._safely(self.watcher, frame, event, value)
        self._on_step(frame, event, value)

    def _beat(self, frame: FrameType) -> None:
        _descend(SPARE_DEPTH // 2)  # With no room on the stack, the pulse stays due.
        try:
            self.pulse(frame)
        finally:
            self._due = monotonic() + PULSE_SECONDS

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
def untraced() -> Iterator[None]:
    """Run at full speed some of the kit's own work that is sure to end."""
    hook = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(hook)


def callers(frame: FrameType | None) -> Iterator[FrameType]:
    """A frame and those that called it, as far up as the tracer."""
    while frame and frame.f_code is not Tracer.run.__code__:
        yield frame
        frame = frame.f_back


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


def _descend(levels: int) -> None:
    if levels:
        _descend(levels - 1)
