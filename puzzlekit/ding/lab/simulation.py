"""Run many games: in this process, in several, or on a Dask cluster."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from puzzlekit.ding.lab.experiment import Batch, Experiment
from puzzlekit.ding.lab.results import Results
from puzzlekit.ding.lab.seating import Players, as_bots, copier
from puzzlekit.ding.rules import Rules, checked_rules
from puzzlekit.text.arguments import as_seed, whole

LONG_RUN = 20_000  # games. Counted, not timed, so that a cell's output is the same on any computer.

Progress = bool | Callable[[int, int], object] | None


def simulate(
    games: int = 1000,
    players: Players = 4,
    rules: Rules | None = None,
    seed: int | None = 1,
    jobs: Any = 1,
    *,
    rotate: bool = False,
    progress: Progress = None,
) -> Results:
    """Let bots play many games, and gather the results.

    >>> results = simulate(games=50, players=["sharp", "sleepy"], rotate=True)
    >>> len(results.winners)
    50

    players   how many bots that pick at random, or a list of bots
    seed      the same seed gives the same games; None picks a new one
    jobs      how many processes to use (-1: one for each core), or a Dask client
    rotate    move every bot one seat on after each game, so that none gains by starting
    progress  True or False for a progress bar (None: only from 20,000 games),
              or a function to be called with (games done, games in all)
    """
    games = whole("games", games, 0)
    rules = replace(checked_rules(rules))  # a copy that no bot or condition can get at
    bots = [copier(bot)() for bot in as_bots(players)]  # later changes must not alter a replay
    rules.check_players(len(bots))
    results = Results(Experiment(bots, rules, as_seed(seed), bool(rotate)))
    for batch in with_progress(batches(results.experiment, games, jobs), games, progress):
        results.add(batch)
    warn_of_memory(results)
    return results


def batches(experiment: Experiment, games: int, jobs: Any) -> Iterator[Batch]:
    """Play the games a batch at a time, in order, so that few are ever in memory."""
    if not hasattr(jobs, "scheduler_info"):
        name = "jobs (unless it is -1, for all cores, or a Dask client)"
        jobs = -1 if jobs == -1 else whole(name, jobs, 1)
    size = min(1000, max(10, games // 50))
    ranges = (range(start, min(games, start + size)) for start in range(0, games, size))
    if jobs == 1 or sys.platform == "emscripten":  # A browser has one process.
        return map(experiment.run, ranges)
    from puzzlekit.ding.lab.workers import run_shared

    return run_shared(experiment, ranges, jobs)


def with_progress(stream: Iterable[Batch], games: int, progress: Progress) -> Iterator[Batch]:
    if progress is True or (progress is None and games >= LONG_RUN):
        from puzzlekit.text.progress_bar import ProgressBar

        with ProgressBar(total=games, unit=" games") as bar:
            yield from with_progress(stream, games, lambda done, _: bar.update(done - bar.n))
        return
    done = 0
    for batch in stream:
        done += len(batch.outcomes)
        if callable(progress):
            progress(done, games)
        yield batch


def warn_of_memory(results: Results) -> None:
    """Copying a bot cannot wipe every kind of memory, so check that some games come out again."""
    if results.experiment.has_learner_code:
        try:
            for number in range(min(3, results.games)):
                results.game(number)
        except RuntimeError as error:
            warnings.warn(str(error), stacklevel=3)
