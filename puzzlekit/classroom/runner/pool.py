"""The runner: a pool of supervisors, each of which runs one task at a time in a new worker.

The pool is loky's, which comes with joblib. Unlike those built on `multiprocessing`, it does not
run the caller's script again, and it can give its processes a hash seed.
"""

import errno
import os
import shutil
import signal
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil
from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor
from tqdm import tqdm

from puzzlekit.classroom.runner.worker import IN_USE, Ending, Run, Stage, Task, run_task

Item = TypeVar("Item")
Result = TypeVar("Result")

SETTINGS = {
    "PYTHONUTF8": "1",
    "PYTHONSAFEPATH": "1",
    "PYTHONWARNINGS": "ignore",  # such as the one about a fork beside a thread
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # A pupil's `jobs=4` then works without further processes.
}
_starting = threading.Lock()
_supervising = threading.Lock()


def checked_limits(jobs: int | None, seconds: float) -> tuple[int, float]:
    """How many pupils at a time (by default, one for each core), and how long for each."""
    if jobs is not None and jobs < 1:
        raise ValueError(f"The number of jobs must be at least 1, not {jobs}.")
    if not seconds > 0:
        raise ValueError(f"The time limit must be more than 0 seconds, not {seconds}.")
    return jobs or cpu_count(), seconds


class Runner:
    """Runs `jobs` tasks at a time, for any threads. Use it in a `with`.

    `seconds` is what one pupil may have in all. A fault of this computer raises OSError.
    """

    def __init__(self, jobs: int | None, seconds: float, hash_seed: int = 0) -> None:
        self.jobs, self.seconds = checked_limits(jobs, seconds)
        self.settings = SETTINGS | {"PYTHONHASHSEED": str(hash_seed)}
        self.pools: dict[bool, ProcessPoolExecutor] = {}  # by whether it is for secrets
        self.places, self.queue = threading.Semaphore(self.jobs), threading.Lock()

    def __enter__(self) -> Self:
        # loky replaces a supervisor whose memory has grown. That is no news for a teacher.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        self.scratch = Path(tempfile.mkdtemp(prefix="puzzlekit-")).resolve()
        (self.scratch / IN_USE).touch()
        return self

    def __exit__(self, *error: object) -> None:
        self._cancel()
        for pool in self.pools.values():
            pool.shutdown()
        _remove(self.scratch)

    def map(
        self, work: Callable[[Item], Result], items: Sequence[Item], title: str, progress: bool
    ) -> list[Result]:
        """The result for each item, in their order. The work may call `run`."""
        self.jobs = min(self.jobs, len(items) or 1)
        self.places = threading.Semaphore(self.jobs)
        with ThreadPoolExecutor(self.jobs) as threads:
            try:
                futures = [threads.submit(work, item) for item in items]
                for done in tqdm(as_completed(futures), title, len(futures), disable=not progress):
                    done.result()
            except BaseException:  # Ctrl+C, or a fault of this computer
                self._cancel()
                threads.shutdown(cancel_futures=True)
                raise
        return [done.result() for done in futures]

    def run(self, task: Task, seconds: float, secret: bool = False) -> Run:
        """Run a task in a new worker, for at most so long.

        A worker may inherit its supervisor's memory, so `secret` tasks have their own supervisor.
        """
        try:
            with self._taking(places=1):
                run = self.call(run_task, task, seconds, secret=secret)
            if run.ending is not Ending.DISK_FULL:
                return run
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        with self._taking(places=self.jobs):  # Another pupil may have filled the disk. Go alone.
            return self.call(run_task, task, seconds, secret=secret)

    def runs(self, task: Task, seconds: float, fatal: dict[Stage, Ending]) -> Iterator[Run]:
        """Run a task again and again, until it ends well or has had so many `seconds` in all.

        Each stage that ends a worker is added to `fatal`, for the task to leave out next time.
        """
        while True:
            run = self.run(task, seconds)
            seconds -= run.seconds
            if run.ending and seconds <= 0:
                run.ending = Ending.OUT_OF_TIME
            is_new = run.last not in fatal
            if run.ending and is_new:
                fatal[run.last] = run.ending
            yield run
            if run.ending in (None, Ending.OUT_OF_TIME) or not is_new:
                return

    def call(
        self, function: Callable[..., Result], *arguments: Any, secret: bool = False
    ) -> Result:
        """Have a supervisor call `function(scratch folder, *arguments)`, which starts workers."""
        try:
            with _starting, _safe_path():
                if secret not in self.pools:
                    self.pools[secret] = ProcessPoolExecutor(
                        max_workers=1 if secret else self.jobs,
                        initializer=_become_supervisor,
                        initargs=(os.getpid(), self.scratch),
                        env=self.settings,
                    )
                future = self.pools[secret].submit(_supervise, function, self.scratch, *arguments)
            return future.result()
        except BrokenExecutor as error:
            raise OSError("The process that runs the pupils' code has ended.") from error

    def _cancel(self) -> None:
        (self.scratch / IN_USE).unlink(missing_ok=True)

    @contextmanager
    def _taking(self, places: int) -> Iterator[None]:
        with ExitStack() as taken:
            with self.queue:
                for _ in range(places):
                    taken.enter_context(self.places)
            yield


def _remove(scratch: Path) -> None:
    with suppress(RecursionError):
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _safe_path() -> Iterator[None]:
    """Keep new processes from importing from this folder, which may hold a pupil's `random.py`."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if not before:
            del os.environ["PYTHONSAFEPATH"]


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


def _supervise(function: Callable[..., Result], *arguments: Any) -> Result:
    with _supervising:
        return function(*arguments)
