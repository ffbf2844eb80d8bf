"""A worker: a confined process that runs one task in a folder of its own, within limits.

A task goes in stages, and announces each before it begins. So if the worker hangs or dies, it is
known where, and another can be started that leaves that stage out. Nothing that a worker sends is
trusted: it travels as JSON, and must fit one of the dataclasses that its task names.
"""

import errno
import json
import multiprocessing
import os
import shutil
import signal
import socket
import sys
import tempfile
import threading
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from math import inf
from pathlib import Path
from typing import Any, Protocol, Self

import psutil
from cattrs.gen import make_dict_structure_fn, override
from cattrs.preconf.json import make_converter
from joblib.externals.loky.backend import get_context

from puzzlekit.classroom.runner.confinement import confine, pythons_own
from puzzlekit.course.checking.verdict import Verdict

TICK = 0.2  # seconds between two looks at a worker
#: Whatever a worker does, it ends when so many times its seconds have passed on the clock.
CLOCK_FACTOR = 10
MOST_MEMORY, MOST_WRITTEN, MOST_SENT, LEAST_FREE = 2_000_000_000, 20_000_000, 50_000_000, 1_000_000
#: What a file or a folder takes up, besides its content.
BLOCK = 4096
#: A run is cancelled by deleting this file from the runner's scratch folder.
IN_USE = "in-use"
#: A forked worker has all that its supervisor has loaded, and so starts at once. Only Linux can be
#: trusted to fork.
FORKS = sys.platform == "linux"
#: These errors come of a file's name. Any other is a fault of the computer.
BAD_NAME = {errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ, errno.ENOTDIR, errno.EEXIST}

_converter = make_converter()
_converter.register_structure_hook(
    Verdict, make_dict_structure_fn(Verdict, _converter, draw=override(omit=True))
)


class Ending(Enum):
    """Why a worker ended early."""

    CRASHED = "Python crashed or was shut down."
    STUCK = "The code was stuck and had to be ended."
    TOO_BIG = "The code used too much memory and had to be ended."
    WROTE_TOO_MUCH = "The code wrote 20 MB to files and had to be ended."
    DISK_FULL = "The code filled this computer's disk and had to be ended."
    OUT_OF_TIME = "The time limit for one pupil ran out."


class Ended(Exception):
    """A worker has ended early. The one argument is the `Ending`."""


@dataclass(frozen=True)
class Stage:
    """What a worker is about to do, and how long that may take in all."""

    kind: str  # such as "statement" or "answer"
    name: str = ""
    cell: int = 0
    number: int = 0
    seconds: float = field(default=inf, compare=False)
    #: How long it may stay at one instruction, as in a long call into C.
    stall: float = field(default=inf, compare=False)
    #: The names that a statement uses.
    uses: tuple[str, ...] = field(default=(), compare=False)


@dataclass
class Moving:
    """Says that the worker has not stalled."""


@dataclass
class Finished:
    """A worker's last message."""

    error: str = ""


class Task(Protocol):
    @property
    def sends(self) -> tuple[type, ...]:
        """The dataclasses that it may send."""

    @property
    def files(self) -> dict[str, bytes]:
        """What its folder holds, by paths with forward slashes."""

    def prepare(self) -> None:
        """Load what is needed. This is not confined, and runs none of a notebook's code."""

    def run(self, channel: "Channel") -> None: ...


@dataclass
class Run:
    """How a task went."""

    messages: list[Any]
    seconds: float
    #: None if the task ran to its end.
    ending: Ending | None
    last: Stage


def run_task(scratch: Path, task: Task, seconds: float) -> Run:
    messages, ending = [], None
    with Worker(scratch, task, seconds) as worker:
        try:
            while not isinstance(message := worker.receive(), Finished):
                messages.append(message)
        except Ended as ended:
            [ending] = ended.args
        # No run is free, so a notebook that crashes at every line comes to an end too.
        return Run(messages, max(worker.seconds_used(), TICK), ending, worker.stage)


class Worker:
    """A supervisor's side of a worker. Use it in a `with`.

    A thread watches the limits, and kills a worker that breaks one. That ends any wait for it.
    """

    def __init__(self, scratch: Path, task: Task, seconds: float, afresh: bool = False) -> None:
        """Start it `afresh` if the supervisor holds others' work, which a fork would inherit."""
        self.scratch, self.task, self.seconds = scratch, task, seconds
        self.forks = FORKS and not afresh
        self.kinds = {kind.__name__: kind for kind in (Stage, Moving, Finished, *task.sends)}
        self.stage, self.has_begun, self.is_awaited = Stage("start"), False, False
        self.worked = self.charged = self.in_stage = self.stalled = 0.0
        self.bytes_left = MOST_SENT
        self.why_killed: Exception | None = None
        self.lock, self.is_over = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        self._check_cancelled()
        if self.forks:
            pythons_own()
            self.task.prepare()
        self.temporary = tempfile.TemporaryDirectory(dir=self.scratch, ignore_cleanup_errors=True)
        self.folder = Path(self.temporary.name)
        try:
            fill(self.folder / "work", self.task.files)
            self.size_at_start = _size(self.folder)
            if shutil.disk_usage(self.scratch).free < LEAST_FREE:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(self.scratch.parent))
        except OSError:
            self.temporary.cleanup()
            raise
        context: Any = multiprocessing.get_context("fork") if self.forks else get_context("loky")
        self.connection, theirs = context.Pipe()
        with theirs:
            arguments = self.task, self.folder, theirs, self.forks
            self.process = context.Process(target=_work, args=arguments)
            self.process.start()
        self.started, self.watcher = time.monotonic(), threading.Thread(target=self._watch)
        self.watcher.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.is_over.set()
        self.watcher.join()
        self.process.join()
        self.connection.close()
        with suppress(RecursionError):  # from folders that lie a thousand deep
            self.temporary.cleanup()

    def seconds_used(self) -> float:
        return max(self.charged, (time.monotonic() - self.started) / CLOCK_FACTOR)

    def send(self, request: object) -> None:
        self.is_awaited = True
        with suppress(OSError):  # It has died, which `receive` will find.
            self.connection.send(request)

    def receive(self) -> Any:
        """The task's next message. This raises `Ended` if the worker dies or breaks a limit."""
        while isinstance(message := self._next_message(), Stage | Moving):
            self.stalled = 0
            if isinstance(message, Stage):
                with self.lock:  # The worker waits for this, so the right stage is blamed.
                    self._check_files()
                    self.stage, self.has_begun, self.in_stage = message, True, 0
                self.send(None)
        if isinstance(message, Finished) and message.error:
            self._check_files()
            if not self.has_begun:
                raise OSError(f"This computer cannot run the pupils' code: {message.error}")
            raise Ended(Ending.CRASHED)
        return message

    def _next_message(self) -> Any:
        try:
            self.is_awaited = True
            text = self.connection.recv_bytes(self.bytes_left)
            self.is_awaited, self.bytes_left = False, self.bytes_left - len(text)
            kind, data = json.loads(text)
            return _converter.structure(data, self.kinds[kind])
        except Exception:  # The worker has died, or has sent what is no message.
            return Finished("A process ended as it started.")

    def _watch(self) -> None:
        before = self.started
        while not self.why_killed and not self.is_over.wait(TICK):
            passed, before = time.monotonic() - before, time.monotonic()
            with self.lock:
                try:
                    self._check_limits(passed)
                except Exception as error:
                    self.why_killed = error
        with suppress(psutil.NoSuchProcess):
            if self.process.is_alive():
                psutil.Process(self.process.pid).kill()
        if sys.platform != "win32":  # A process that it has made may still hold the other end.
            with suppress(OSError), socket.socket(fileno=os.dup(self.connection.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)

    def _check_limits(self, passed: float) -> None:
        """Time counts while the code works or waits, but on Linux not while it queues."""
        self._check_cancelled()
        with suppress(psutil.Error):  # It has just died.
            process = psutil.Process(self.process.pid)
            if process.memory_info().rss > MOST_MEMORY:
                raise Ended(Ending.TOO_BIG)
            worked = sum(process.cpu_times()[:2])
            # Other systems call a waiting process "running" too.
            is_queueing = psutil.LINUX and process.status() in ("running", "disk-sleep")
            waited = passed if self.is_awaited and not is_queueing else 0
            used = max(worked - self.worked, waited) if self.has_begun else 0
            self.worked, self.charged = worked, self.charged + used
            self.in_stage, self.stalled = self.in_stage + used, self.stalled + used
        self._check_files()
        if self.seconds_used() > self.seconds:
            raise Ended(Ending.OUT_OF_TIME)
        if self.in_stage > self.stage.seconds or self.stalled > self.stage.stall:
            raise Ended(Ending.STUCK)

    def _check_files(self) -> None:
        if self.why_killed:  # A limit that it broke earlier comes first.
            raise self.why_killed
        if _size(self.folder) - self.size_at_start >= MOST_WRITTEN:
            raise Ended(Ending.WROTE_TOO_MUCH)
        if shutil.disk_usage(self.scratch).free < LEAST_FREE:
            raise Ended(Ending.DISK_FULL)

    def _check_cancelled(self) -> None:
        if not (self.scratch / IN_USE).exists():
            raise CancelledError


class Channel:
    """A worker's line to its supervisor."""

    def __init__(self, connection: Any) -> None:
        self.connection, self.stage, self.lock = connection, Stage("start"), threading.RLock()

    def send(self, message: object) -> None:
        text = json.dumps([type(message).__name__, _converter.unstructure(message)])
        with self.lock:
            self.connection.send_bytes(text.encode())

    def begin(self, stage: Stage) -> None:
        with self.lock:
            self.stage = stage
            self.send(stage)
            self.connection.recv()

    def report_movement(self, thread: int) -> None:
        before = None
        while not threading.Event().wait(0.5):
            frame = sys._current_frames()[thread]
            if (place := (frame, frame.f_lasti)) != before:
                self.send(Moving())
            before = place


def _work(task: Task, folder: Path, connection: Any, is_forked: bool) -> None:
    """A worker's life."""
    channel = Channel(connection)
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if is_forked:  # It has inherited the pool's pipes, whose messages are unpickled.
            last = max(int(path.name) for path in Path("/proc/self/fd").iterdir())
            os.closerange(3, connection.fileno())
            os.closerange(connection.fileno() + 1, last + 1)
        task.prepare()
        os.chdir(folder / "work")
        confine(folder, MOST_WRITTEN)
        threading.Thread(target=channel.report_movement, args=[threading.get_ident()]).start()
        task.run(channel)
        channel.send(Finished())
    except BaseException as error:
        channel.send(Finished(repr(error)))
    finally:
        os._exit(0)


def fill(folder: Path, files: dict[str, bytes]) -> None:
    """Write the files that a folder lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
        except OSError as error:
            too_long_for_windows = error.errno == errno.ENOENT and os.name == "nt"
            if error.errno not in BAD_NAME and not too_long_for_windows:
                raise OSError(error.errno, error.strerror, str(folder)) from None


def _size(folder: Path) -> int:
    total, waiting = 0, [folder]
    while waiting:
        with suppress(OSError):  # The worker may delete things meanwhile.
            for path in waiting.pop().iterdir():
                total += BLOCK + path.stat().st_size
                waiting += [path] * path.is_dir()
    return total
