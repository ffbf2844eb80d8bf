"""The warden's own program: start a worker for each task, watch it, and leave nothing behind.

The warden runs no pupil's code itself. It learns that marking is over, even after a kill, when
its pipes to the marking process close.
"""

import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

from puzzlekit.classroom.runner.scratch import fill, remove
from puzzlekit.classroom.runner.stages import Channel, Ending, Moving, Run, Stage, Task

TICK = 0.2
MOST_BYTES = 2_000_000_000
SPARE_BYTES = 1_000_000
#: A forked worker has all that the warden has loaded, and so starts at once. Only Linux can be
#: trusted to fork.
WORKERS: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
DIE_WITH_PARENT, ADOPT_ORPHANS = 1, 36  # Linux's PR_SET_PDEATHSIG and PR_SET_CHILD_SUBREAPER


@dataclass
class Finished:
    """A worker's last message, with the modules that the next worker may as well inherit."""

    modules: list[str]


def serve() -> None:
    """Take tasks from standard input, and say how each run went on standard output."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if WORKERS.get_start_method() == "fork":
        for pipe in (requests, replies):
            os.register_at_fork(after_in_child=_closer(pipe.fileno(), nowhere))
    signal.signal(signal.SIGTERM, lambda *details: sys.exit())
    _ask_linux(ADOPT_ORPHANS, 1)

    def reply(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    scratch = None
    try:
        scratch = Path(tempfile.mkdtemp(prefix="marks-"))
        reply(str(scratch))
        while True:
            task, seconds = pickle.load(requests)
            reply(_run(task, seconds, scratch, still_running=lambda: reply(None)))
    except OSError as error:
        reply(error)
    finally:
        if scratch:
            remove(scratch)


def _closer(descriptor: int, nowhere: int) -> Callable[[], object]:
    return lambda: os.dup2(nowhere, descriptor)


def _ask_linux(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


def _run(task: Task, seconds: float, scratch: Path, still_running: Callable[[], None]) -> Run:
    if WORKERS.get_start_method() == "fork":
        task.prepare()
    scratch.mkdir(exist_ok=True)
    home = Path(tempfile.mkdtemp(dir=scratch))
    fill(home / "work", task.files)
    ours, theirs = WORKERS.Pipe(duplex=False)
    worker = WORKERS.Process(target=_work, args=(task, home, theirs))
    watch = Watch(seconds)
    with ours, theirs:
        worker.start()
        theirs.close()
        try:
            run = watch.follow(worker, ours, still_running)
        finally:
            _end(worker, watch.family)
            remove(home)
    # The pupil's code may have failed for lack of room, and that must not become a mark.
    fill(scratch, {"spare": bytes(SPARE_BYTES)})
    (scratch / "spare").unlink()
    return run


def _work(task: Task, home: Path, connection: Connection) -> None:
    """The worker's life."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        os.setsid()
    _ask_linux(DIE_WITH_PARENT, signal.SIGTERM)
    for name in ("TMPDIR", "TEMP", "TMP", "IPYTHONDIR"):
        os.environ[name] = tempfile.tempdir = str(home)
    os.chdir(home / "work")
    channel = Channel(connection)
    try:
        task.prepare()
        task.run(channel)
    except Exception as error:
        if channel.stage.what is None:  # No code of the pupil's has run.
            channel.send(OSError(f"This computer cannot run the pupils' code: {error!r}"))
    else:
        channel.send(Finished([name for name in list(sys.modules) if name[:10] == "puzzlekit."]))
        if os.getpid() == channel.pid:
            time.sleep(60)  # While it lives, the warden can find the processes that it started.
    os._exit(0)


class Watch:
    """Follows a worker, and keeps the time of each of its stages.

    Time counts while the code works or waits of its own accord, but not while it queues for a
    busy processor. So a slow day for the teacher's computer costs no marks.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.stage = Stage(None, float("inf"))
        self.spent: dict[Hashable, float] = defaultdict(float)
        self.family: set[psutil.Process] = set()
        self.worked = self.charged = self.stalled = 0.0

    def follow(self, worker: Any, line: Connection, still_running: Callable[[], None]) -> Run:
        messages: list[object] = []
        ending, next_look = None, time.monotonic() + TICK
        while not ending:
            alive = worker.is_alive()
            if line.poll(max(0, next_look - time.monotonic()) if alive else 0):
                match _received(line):
                    case Ending() as early:
                        ending = early
                    case Stage() as stage:
                        self.stage, self.stalled = stage, 0
                    case Moving():
                        self.stalled = 0
                    case OSError() as error:
                        raise error
                    case Finished(modules):
                        _load(modules)
                        break
                    case message:
                        messages.append(message)
            elif not alive:
                ending = Ending.CRASHED
            if not ending and time.monotonic() >= next_look:
                still_running()
                ending, next_look = self._look(worker.pid), time.monotonic() + TICK
        if ending and self.stage.what is None:
            raise OSError("This computer could not start a process for the pupils' code.")
        return Run(messages, self.charged, ending, self.stage.what)

    def _look(self, pid: int) -> Ending | None:
        worked, memory, queueing = 0.0, 0, False
        family = _family(pid)
        self.family.update(family)
        for member in family:
            with suppress(psutil.Error):
                worked += sum(member.cpu_times()[:2])
                memory += member.memory_info().rss
                # Other systems call a waiting process "running" too.
                queueing |= psutil.LINUX and member.status() in ("running", "disk-sleep")
        more, self.worked = max(0, worked - self.worked), worked
        if self.stage.what is None:
            return None
        waited = 0 if queueing else max(0, TICK - more)
        self.spent[self.stage.what] += more + waited
        self.stalled += more + waited
        self.charged += more / self.stage.slowdown + waited
        if memory > MOST_BYTES:
            return Ending.TOO_BIG
        if self.charged > self.seconds:
            return Ending.OUT_OF_TIME
        stuck = self.spent[self.stage.what] > self.stage.seconds or self.stalled > self.stage.stall
        return Ending.STUCK if stuck else None


def _received(line: Connection) -> object:
    try:
        return line.recv()
    except (EOFError, OSError):
        return Ending.CRASHED


def _load(modules: list[str]) -> None:
    if WORKERS.get_start_method() == "fork":
        for name in modules:
            with suppress(ImportError):
                import_module(name)


def _family(pid: int) -> list[psutil.Process]:
    """A worker and all that it started. On Linux, orphans become the warden's children."""
    try:
        if psutil.LINUX and WORKERS.get_start_method() == "fork":
            return psutil.Process().children(recursive=True)
        worker = psutil.Process(pid)
        return [worker, *worker.children(recursive=True)]
    except psutil.Error:
        return []


def _end(worker: Any, seen: set[psutil.Process]) -> None:
    family = seen.union(_family(worker.pid))
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    worker.join()
    psutil.wait_procs([member for member in family if member.pid != worker.pid], timeout=2)
