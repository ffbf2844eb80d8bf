"""Run tasks in workers: confined processes, each with a folder of its own and with limits.

The `Runner` has a pool of supervisors. A supervisor starts a new `Worker` for each task, and ends
it if it takes too much. The pool is loky's, which comes with joblib. Unlike those built on
`multiprocessing`, it does not run the caller's script again, and it can set a hash seed.

A task goes in stages, and announces each before it begins. So if the worker hangs or dies, it is
known where, and another can be started that leaves that stage out. Nothing that a worker sends is
trusted: it travels as JSON, and must fit one of the dataclasses that its task names.
"""

import errno
import json
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from math import inf
from multiprocessing import get_context
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

import psutil
from cattrs.gen import make_dict_structure_fn, override
from cattrs.preconf.json import make_converter
from joblib import cpu_count
from joblib.externals import loky
from tqdm import tqdm

from puzzlekit.classroom.runner.confinement import confine, pythons_own
from puzzlekit.course.checking.verdict import Verdict

T = TypeVar("T")

SETTINGS = {
    "PYTHONUTF8": "1",
    "PYTHONWARNINGS": "ignore",  # such as the one about a fork beside a thread
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # A pupil's `jobs=4` then works without further processes.
}
TICK = 0.2  # the most seconds between two looks at a worker
#: Whatever a worker does, it ends when so many times its seconds have passed on the clock.
CLOCK_FACTOR = 10
MOST_MEMORY, MOST_WRITTEN, MOST_SENT, LEAST_FREE = 2_000_000_000, 20_000_000, 50_000_000, 1_000_000
BLOCK = 4096  # what a file or a folder takes up, besides its content
#: A run is cancelled by deleting this file from the runner's scratch folder.
IN_USE = "in-use"
#: A forked worker starts at once, with all that its supervisor has loaded. Only Linux forks safely.
FORKS = sys.platform == "linux"
#: These errors come of a file's name. Any other is a fault of the computer.
BAD_NAME = {errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ, errno.ENOTDIR, errno.EEXIST}

_starting, _supervising = threading.Lock(), threading.Lock()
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
    #: What its folder holds, by paths with forward slashes.
    files: dict[str, bytes]

    @property
    def sends(self) -> tuple[type, ...]:
        """The dataclasses that it may send."""

    def prepare(self) -> None:
        """Load what is needed. This is not confined, and runs none of a notebook's code."""

    def run(self, channel: "Channel") -> None: ...


@dataclass
class Run:
    """How a task went."""

    messages: list[Any]
    seconds: float
    ending: Ending | None  # None if the task ran to its end
    last: Stage


@dataclass
class Runner:
    """Runs `jobs` tasks at a time, by default one for each core. Use it in a `with`.

    `seconds` is what one pupil may have in all. A fault of this computer raises OSError.
    """

    jobs: int | None
    seconds: float
    hash_seed: int = 0

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise ValueError(f"The number of jobs must be at least 1, not {self.jobs}.")
        if not self.seconds > 0:
            raise ValueError(f"The time limit must be more than 0 seconds, not {self.seconds}.")

    def __enter__(self) -> Self:
        # loky replaces a supervisor whose memory has grown. That is no news for a teacher.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        self.pools: dict[bool, Any] = {}  # by whether it is for secrets
        self.at_once, self.scratch = 1, Path(tempfile.mkdtemp(prefix="puzzlekit-")).resolve()
        (self.scratch / IN_USE).touch()
        return self

    def __exit__(self, *error: object) -> None:
        (self.scratch / IN_USE).unlink(missing_ok=True)
        for pool in self.pools.values():
            pool.shutdown()
        _remove(self.scratch)

    def map(self, work: Callable[[Any], T], items: Sequence, title: str, progress: bool) -> list[T]:
        """The result for each item, in their order. The work may call `run`."""
        self.at_once = min(self.jobs or cpu_count(), len(items) or 1)
        with ThreadPoolExecutor(self.at_once) as threads:
            try:
                futures = [threads.submit(work, item) for item in items]
                list(tqdm(as_completed(futures), title, len(futures), disable=not progress))
            except BaseException:  # Ctrl+C
                (self.scratch / IN_USE).unlink()
                threads.shutdown(cancel_futures=True)
                raise
        self.at_once = 1  # One pupil may have filled the disk for the others, so those go again.
        return [
            work(item) if isinstance(done.exception(), OSError) else done.result()
            for item, done in zip(items, futures, strict=True)
        ]

    def run(self, task: Task, seconds: float, secret: bool = False) -> Run:
        """Run a task in a new worker, for at most so long.

        A worker may inherit its supervisor's memory, so `secret` tasks have their own supervisor.
        """
        run = self.call(_run_task, task, seconds, secret=secret)
        if run.ending is Ending.DISK_FULL and self.at_once > 1:
            raise OSError(errno.ENOSPC, "It is not known whose code filled the disk.")
        return run

    def call(self, function: Callable[..., T], *arguments: Any, secret: bool = False) -> T:
        """Have a supervisor call `function(start, *arguments)`. `start` makes a `Worker`."""
        try:
            with _starting, ExitStack() as afterwards:
                # No new process may import from this folder, which may hold a pupil's `random.py`.
                if not os.environ.get("PYTHONSAFEPATH"):
                    os.environ["PYTHONSAFEPATH"] = "1"
                    afterwards.callback(os.environ.pop, "PYTHONSAFEPATH")
                if secret not in self.pools:
                    self.pools[secret] = loky.ProcessPoolExecutor(
                        max_workers=1 if secret else self.at_once,
                        initializer=_become_supervisor,
                        initargs=(os.getpid(), self.scratch),
                        env=SETTINGS | {"PYTHONHASHSEED": str(self.hash_seed)},
                    )
                future = self.pools[secret].submit(_supervise, self.scratch, function, *arguments)
            return future.result()
        except BrokenExecutor as error:
            raise OSError("The process that runs the pupils' code has ended.") from error


def _become_supervisor(teachers_pid: int, scratch: Path) -> None:
    """Outlive Ctrl+C, a closed terminal and a kill of the teacher's process, to clear up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()

    def clear_up() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(teachers_pid).wait()
        (scratch / IN_USE).unlink(missing_ok=True)
        with _supervising:
            _remove(scratch)
            os._exit(0)

    threading.Thread(target=clear_up, daemon=True).start()


def _supervise(scratch: Path, function: Callable[..., T], *arguments: Any) -> T:
    # Clearing up fails if a worker has made folders that lie a thousand deep.
    with _supervising, suppress(RecursionError), ExitStack() as cleanup:
        result = function(partial(Worker, scratch, cleanup), *arguments)
    return result


def _run_task(start: Callable[..., "Worker"], task: Task, seconds: float) -> Run:
    worker, messages, ending = start(task, seconds), [], None
    try:
        while not isinstance(message := worker.receive(), Finished):
            messages.append(message)
    except Ended as ended:
        [ending] = ended.args
    # No run is free, so a notebook that crashes at every line comes to an end too.
    return Run(messages, max(worker.seconds_used(), TICK), ending, worker.stage)


class Worker:
    """A supervisor's side of a worker, which waits for a reply to each message that it sends."""

    def __init__(
        self, scratch: Path, cleanup: ExitStack, task: Task, seconds: float, forks: bool = True
    ) -> None:
        """Do not fork if the supervisor holds other pupils' work, which a fork would inherit."""
        if forks := forks and FORKS:
            pythons_own()
            task.prepare()
        temporary = tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True)
        self.folder = Path(cleanup.enter_context(temporary))
        fill(self.folder / "work", task.files)
        if shutil.disk_usage(scratch).free < LEAST_FREE:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(scratch.parent))
        self.kinds = {kind.__name__: kind for kind in (Stage, Moving, Finished, *task.sends)}
        self.most_size, self.bytes_left = _size(self.folder) + MOST_WRITTEN, MOST_SENT
        self.seconds, self.started, self.next_look = seconds, time.monotonic(), 0.0
        self.worked = self.charged = self.in_stage = self.stalled = 0.0
        self.stage, self.has_begun = Stage("start"), False

        context: Any = get_context("fork") if forks else loky.backend.get_context("loky")
        self.connection, theirs = context.Pipe()
        self.child = context.Process(target=_work, args=(task, self.folder, theirs, forks))
        with theirs:
            self.child.start()
        self.process = psutil.Process(self.child.pid)
        cleanup.callback(self._end)

    def _end(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.child.join()
        self.listener.join(1)  # A process that the worker has made may still hold the pipe.
        self.connection.close()

    def seconds_used(self) -> float:
        return max(self.charged, (time.monotonic() - self.started) / CLOCK_FACTOR)

    def receive(self, reply: object = None) -> Any:
        """The task's next message. This raises `Ended` if the worker dies or breaks a limit."""
        while isinstance(message := self._next_message(reply), Stage | Moving):
            reply, self.stalled = None, 0
            if isinstance(message, Stage):
                self.stage, self.has_begun, self.in_stage = message, True, 0
        if isinstance(message, Finished) and message.error:
            if not self.has_begun:
                raise OSError(f"This computer cannot run the pupils' code: {message.error}")
            raise Ended(Ending.CRASHED)
        return message

    def _next_message(self, reply: object) -> Any:
        """A thread talks to the worker, which may never listen or never finish its message."""
        messages = [Finished("A process ended as it started.")]

        def listen() -> None:
            with suppress(Exception):  # The worker has died, or has sent what is no message.
                self.connection.send(reply)
                text = self.connection.recv_bytes(self.bytes_left)
                self.bytes_left -= len(text)
                kind, data = json.loads(text)
                messages.append(_converter.structure(data, self.kinds[kind]))

        self.listener = threading.Thread(target=listen, daemon=True)
        self.listener.start()
        while True:
            self.listener.join(TICK)
            is_silent = self.listener.is_alive()
            if time.monotonic() > self.next_look:
                self._measure(waited=TICK if is_silent else 0)
            self._check_limits()
            if not is_silent:
                return messages[-1]

    def _measure(self, waited: float) -> None:
        """Time counts while the code works or waits, but on Linux not while it queues."""
        self.next_look = time.monotonic() + TICK / 2
        if not self.folder.with_name(IN_USE).exists():
            raise CancelledError
        with suppress(psutil.Error):  # It has just died.
            if self.process.memory_info().rss > MOST_MEMORY:
                raise Ended(Ending.TOO_BIG)
            worked = sum(self.process.cpu_times()[:2])
            # Other systems call a waiting process "running" too.
            if waited and psutil.LINUX and self.process.status() in ("running", "disk-sleep"):
                waited = 0
            used = max(worked - self.worked, waited) if self.has_begun else 0
            self.worked, self.charged = worked, self.charged + used
            self.in_stage, self.stalled = self.in_stage + used, self.stalled + used

    def _check_limits(self) -> None:
        if _size(self.folder) >= self.most_size:
            raise Ended(Ending.WROTE_TOO_MUCH)
        if shutil.disk_usage(self.folder.parent).free < LEAST_FREE:
            raise Ended(Ending.DISK_FULL)
        if self.seconds_used() > self.seconds:
            raise Ended(Ending.OUT_OF_TIME)
        if self.in_stage > self.stage.seconds or self.stalled > self.stage.stall:
            raise Ended(Ending.STUCK)


class Channel:
    """A worker's line to its supervisor."""

    def __init__(self, connection: Any) -> None:
        self.connection, self.stage, self.lock = connection, Stage("start"), threading.RLock()
        connection.recv()  # The supervisor speaks first.

    def send(self, message: object) -> Any:
        """Send a message, and give the reply."""
        text = json.dumps([type(message).__name__, _converter.unstructure(message)])
        with self.lock:
            self.connection.send_bytes(text.encode())
            return self.connection.recv()

    def begin(self, stage: Stage) -> None:
        self.stage = stage
        self.send(stage)

    def report_movement(self, thread: int) -> None:
        before = None
        while not threading.Event().wait(0.5):
            frame = sys._current_frames()[thread]
            if (place := (frame, frame.f_lasti)) != before:
                self.send(Moving())
            before = place


def _work(task: Task, folder: Path, connection: Any, is_forked: bool) -> None:
    """A worker's life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    channel = Channel(connection)
    try:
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
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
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


def _remove(scratch: Path) -> None:
    with suppress(RecursionError):
        shutil.rmtree(scratch, ignore_errors=True)
