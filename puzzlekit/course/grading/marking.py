"""Mark pupils side by side, each in a process of their own, and end any that hangs."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import psutil

from puzzlekit.course import lessons as course
from puzzlekit.course.checking.tracer import SLOWDOWN
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.desktop.folder import PUPILS_PARTS, material
from puzzlekit.course.grading.hand_ins import Copier, code_cells, find_pupils, read_work
from puzzlekit.course.grading.marks import Marks, Pupil

#: The checker stops ordinary loops itself. A step that takes this many times its allowance of
#: processor time is stuck where the checker cannot reach, so its process is ended.
STUCK_FACTOR = 5 * SLOWDOWN
#: The same on the wall clock, for a step that only waits.
WAITING_FACTOR = 20 * SLOWDOWN
MOST_BYTES = 2_000_000_000
SETTINGS = {"PYTHONHASHSEED": "0", "MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1"}

CRASHED = "Python crashed or was shut down."
STUCK = "The code was stuck and had to be ended."
TOO_BIG = "The code used too much memory and had to be ended."
OUT_OF_TIME = "The time limit for one pupil ran out."


def grade(
    folder: Path | str,
    lessons: Iterable[str | int] = (),
    jobs: int | None = None,
    seconds: float = 120,
    progress: bool = True,
) -> Marks:
    """Mark each entry of a folder as one pupil. This runs their code, and is no sandbox.

    `lessons` are numbers, ranges or names (all, if none). `jobs` pupils are marked at a time
    (by default, one for each core), for at most `seconds` each.
    """
    from joblib import cpu_count
    from tqdm import tqdm

    if jobs is not None and jobs < 1:
        raise ValueError(f"The number of jobs must be at least 1, not {jobs}.")
    if not seconds > 0:
        raise ValueError(f"The time limit must be more than 0 seconds, not {seconds}.")
    choices = [lessons] if isinstance(lessons, str) else map(str, lessons)
    chosen = course.select(choices) or course.names()
    names = {lesson: [e.name for e in course.exercises(lesson)] for lesson in chosen}
    entries = find_pupils(Path(folder))
    marker = Marker({name: lesson for lesson in names for name in names[lesson]}, seconds)
    pool = ThreadPoolExecutor(jobs or cpu_count())
    try:
        marking = [pool.submit(marker.mark, name, entry) for name, entry in entries.items()]
        for _ in tqdm(as_completed(marking), "Marking", len(marking), disable=not progress):
            pass
    finally:
        marker.cancelled.set()  # this matters after Ctrl+C
        pool.shutdown(cancel_futures=True)
    return Marks(names, [pupil.result() for pupil in marking])


def _handed_out() -> set[str]:
    """The cells that every pupil was given, which are nobody's answer."""
    paths = [path for part in PUPILS_PARTS for path in (material() / part).glob("*.ipynb")]
    return {cell.strip() for path in paths for cell in code_cells(path)}


@dataclass
class Marker:
    exercises: dict[str, str]  # with their lessons
    seconds: float
    handed_out: set[str] = field(default_factory=_handed_out)
    cancelled: threading.Event = field(default_factory=threading.Event)

    def mark(self, name: str, entry: Path) -> Pupil:
        pupil = Pupil(name)
        try:
            with tempfile.TemporaryDirectory(
                prefix="marks-", ignore_cleanup_errors=True
            ) as scratch:
                self._mark_in(Path(scratch), entry, pupil)
        except Exception as error:  # whatever it was, the rest of the class is still marked
            pupil.problems.append(f"Marking failed ({type(error).__name__}: {error}).")
        missing = " ".join(["No answer was found.", *pupil.problems[-1:]])
        pupil.verdicts = {
            name: pupil.verdicts.get(name, Verdict(name, "not started", missing))
            for name in self.exercises
        }
        return pupil

    def _mark_in(self, scratch: Path, entry: Path, pupil: Pupil) -> None:
        folder = scratch / "work"
        folder.mkdir()
        Copier(pupil.problems).copy(entry, folder)
        work = {
            file: [(cell, cell.strip() not in self.handed_out) for cell in cells]
            for file, cells in read_work(folder, pupil.problems).items()
        }
        fatal: dict[str, str] = {}
        deadline = time.monotonic() + self.seconds
        while work and not self.cancelled.is_set():
            todo = {name: n for name, n in self.exercises.items() if name not in pupil.verdicts}
            job = {"folder": str(folder), "work": work, "todo": todo, "fatal": fatal}
            run = Run(scratch, job, deadline, self.cancelled)
            reason = run.to_the_end()
            pupil.verdicts.update(run.verdicts)
            if not reason:
                return
            pupil.problems.append(f"{run.step or 'At the start'}: {reason}")
            if run.step in todo and run.step not in run.verdicts:
                pupil.verdicts[run.step] = Verdict(run.step, "failed", reason)
            if reason == OUT_OF_TIME or not run.step or run.step in fatal:
                return
            fatal[run.step] = reason


class Run:
    """One worker process, followed through its log."""

    def __init__(
        self, scratch: Path, job: dict[str, Any], deadline: float, cancelled: threading.Event
    ) -> None:
        self.job, self.log = scratch / "job.json", scratch / "log.jsonl"
        self.job.write_text(json.dumps({"log": str(self.log), **job}), encoding="utf-8")
        self.log.write_bytes(b"")
        self.folder, self.deadline, self.cancelled = job["folder"], deadline, cancelled
        self.verdicts: dict[str, Verdict] = {}
        self.step, self.finished, self.unread = "", False, b""
        self.used, self.most_used, self.step_deadline = 0.0, float("inf"), deadline
        self.next_look = time.monotonic() + 0.5

    def to_the_end(self) -> str:
        """Run the worker, and say why it ended early, if it did."""
        process = psutil.Popen(
            [sys.executable, "-P", "-m", "puzzlekit.course.grading.worker", str(self.job)],
            cwd=self.folder,
            env=os.environ | SETTINGS,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        reason = ""
        with self.log.open("rb") as log:
            try:
                while not reason and process.poll() is None:
                    time.sleep(0.03)
                    self._catch_up(log)
                    reason = self._overrun(process)
            finally:
                _end(process)
            self._catch_up(log)
        return "" if self.finished else reason or CRASHED

    def _catch_up(self, log: IO[bytes]) -> None:
        *lines, self.unread = (self.unread + log.read()).split(b"\n")
        for event in map(json.loads, lines):
            self.finished = "finished" in event
            if "verdict" in event:
                self.verdicts[event["verdict"]["name"]] = Verdict(**event["verdict"])
            if "step" in event:
                self.step = event["step"]
                self.most_used = self.used + STUCK_FACTOR * event["seconds"]
                self.step_deadline = time.monotonic() + WAITING_FACTOR * event["seconds"]

    def _overrun(self, process: psutil.Process) -> str:
        now = time.monotonic()
        if now > self.deadline or self.cancelled.is_set():
            return OUT_OF_TIME
        if now > self.next_look:  # finding a process's children is slow, so do it seldom
            self.next_look = now + 0.5
            with suppress(psutil.Error):
                family = _family(process)
                self.used = sum(sum(member.cpu_times()[:2]) for member in family)
                if sum(member.memory_info().rss for member in family) > MOST_BYTES:
                    return TOO_BIG
        return STUCK if self.used > self.most_used or now > self.step_deadline else ""


def _family(process: psutil.Process) -> list[psutil.Process]:
    """On Windows, an environment's python.exe runs the real one as its child."""
    return [*process.children(recursive=True), process]


def _end(process: psutil.Popen) -> None:
    if process.poll() is None:
        with suppress(psutil.Error):
            for member in _family(process):
                with suppress(psutil.Error):
                    member.kill()
        process.wait()
