"""The runner: marking, the league and `handout` all run notebooks through it."""

import threading
from collections.abc import Callable, Sequence
from typing import Self, TypeVar

from puzzlekit.classroom.runner.stages import Run, Task
from puzzlekit.classroom.runner.wardens import Warden, checked_limits, side_by_side

Item = TypeVar("Item")
Result = TypeVar("Result")


class Runner:
    """Runs `jobs` tasks at a time. A pupil has so many `seconds` for all of theirs."""

    def __init__(self, jobs: int | None, seconds: float) -> None:
        self.jobs, self.seconds = checked_limits(jobs, seconds)
        self.wardens: dict[int, Warden] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for warden in self.wardens.values():
            warden.close()

    def run(self, task: Task, seconds: float) -> Run:
        if (thread := threading.get_ident()) not in self.wardens:
            self.wardens[thread] = Warden(threading.Event())
        return self.wardens[thread].run(task, seconds)

    def map(
        self, work: Callable[[Item], Result], items: Sequence[Item], title: str, progress: bool
    ) -> list[Result]:
        def work_on(item: Item, warden: Warden) -> Result:
            self.wardens[threading.get_ident()] = warden
            return work(item)

        return side_by_side(work_on, items, self.jobs, title, progress)
