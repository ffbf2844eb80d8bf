"""Hand tasks to a warden: a process that runs each one in a worker, and clears up after it."""

import os
import pickle
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import suppress
from typing import Any, TypeVar

from puzzlekit.classroom.runner.stages import Run, Task

Item = TypeVar("Item")
Result = TypeVar("Result")

PROGRAM = "from puzzlekit.classroom.runner.watching import serve; serve()"
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:replace",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PIP_NO_INDEX": "1",
}
#: The warden is out of reach of Ctrl+C and of a closed window, so that it lives to clear up.
APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}


class Warden:
    """Runs one task at a time. It ends when it is closed, or when this process ends in any way."""

    def __init__(self, cancelled: threading.Event) -> None:
        self.cancelled, self.scratch = cancelled, ""
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", PROGRAM],
            env=os.environ | SETTINGS,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            **APART,
        )

    def run(self, task: Task, seconds: float) -> Run:
        """Run a task for at most so long. A fault of this machine raises OSError."""
        assert self.process.stdin
        self.scratch = self.scratch or self._reply()
        with suppress(OSError):  # If the warden has gone, the missing reply will say so.
            pickle.dump((task, seconds), self.process.stdin)
            self.process.stdin.flush()
        return self._reply()

    def close(self) -> None:
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()
        self.process.wait()
        if self.scratch:
            shutil.rmtree(self.scratch, ignore_errors=True)

    def _reply(self) -> Any:
        assert self.process.stdout
        while not self.cancelled.is_set():
            try:
                reply = pickle.load(self.process.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise OSError("The process that runs the pupils' code has ended.") from None
            if isinstance(reply, OSError):
                raise reply
            if reply is not None:  # None only says that the task is still running.
                return reply
        raise CancelledError


def checked_limits(jobs: int | None, seconds: float) -> tuple[int, float]:
    """How many pupils at a time (by default, one for each core), and how long for each."""
    from joblib import cpu_count

    if jobs is not None and jobs < 1:
        raise ValueError(f"The number of jobs must be at least 1, not {jobs}.")
    if not seconds > 0:
        raise ValueError(f"The time limit must be more than 0 seconds, not {seconds}.")
    return jobs or cpu_count(), seconds


def side_by_side(
    work: Callable[[Item, Warden], Result],
    items: Sequence[Item],
    jobs: int,
    title: str,
    progress: bool,
) -> list[Result]:
    """The result for each item, in their order. Each of the jobs has a warden of its own."""
    from tqdm import tqdm

    cancelled, wardens = threading.Event(), dict[int, Warden]()

    def work_on(item: Item) -> Result:
        if (thread := threading.get_ident()) not in wardens:
            wardens[thread] = Warden(cancelled)
        return work(item, wardens[thread])

    pool = ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(work_on, item) for item in items]
        for done in tqdm(as_completed(futures), title, len(futures), disable=not progress):
            done.result()  # A fault of this machine stops the whole run at once.
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
        for warden in wardens.values():
            warden.close()
    return [done.result() for done in futures]
