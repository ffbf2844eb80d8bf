"""Share an experiment's games among joblib's workers, which may be a Dask cluster's."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, redirect_stdout
from typing import Any

import joblib

from puzzlekit.ding.lab.isolation import pack
from puzzlekit.ding.lab.simulation import Experiment, GameFigures

Batch = list[GameFigures]


def run_shared(experiment: Experiment, ranges: Iterable[range], jobs: Any) -> Iterator[Batch]:
    try:
        packed = pack(experiment)
    except (TypeError, pickle.PicklingError) as error:
        raise ValueError(f"A bot or condition cannot be sent ({error}). Use jobs=1.") from None
    on_dask = not isinstance(jobs, int)
    with joblib.parallel_config(backend="dask", client=jobs) if on_dask else nullcontext():
        parallel = joblib.Parallel(n_jobs=-1 if on_dask else jobs, return_as="generator")
        task = joblib.delayed(run_alone if experiment.has_learner_code else run)
        yield from parallel(task(packed, numbers) for numbers in ranges)


def run(packed: bytes, numbers: range) -> Batch:
    return pickle.loads(packed).run(numbers)


def run_alone(packed: bytes, numbers: range) -> Batch:
    """A Dask worker's other threads roll the shared dice too, so there we start a new process."""
    if threading.current_thread() is threading.main_thread():
        return run(packed, numbers)
    answer = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((packed, numbers)),
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
    )
    batch = pickle.loads(answer.stdout)
    if isinstance(batch, Exception):
        raise batch
    return batch


if __name__ == "__main__":
    try:
        with redirect_stdout(sys.stderr):  # a bot's prints must not get into the answer
            outcome: Batch | Exception = run(*pickle.load(sys.stdin.buffer))
    except Exception as failure:
        outcome = failure
    sys.stdout.buffer.write(pack(outcome))
