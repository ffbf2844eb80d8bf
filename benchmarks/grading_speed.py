"""Marking a class beside running its notebooks with nbclient, on the same number of cores.

    python benchmarks/grading_speed.py              30 pupils with one notebook and with twelve; 300
    python benchmarks/grading_speed.py --sample 0   the same, with nbclient running every notebook

nbclient starts a kernel for each notebook, so its time grows in step with their number. To save
minutes it runs only the first pupils' notebooks, about `--sample` of them, and is scaled up.
The pupils take the lessons in turn. Of their answers, 80% are right, 10% wrong and 10% missing.
Processor time includes all child processes (except on Windows, which does not report them).
"""

import argparse
import math
import os
import platform
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from joblib import cpu_count
from nbclient import NotebookClient

from puzzlekit.course import lessons
from puzzlekit.course.cells import blanked, worked
from puzzlekit.course.copies import material
from puzzlekit.course.grading import grade


def hand_in(folder: Path, lesson: str, rng: random.Random) -> int:
    """Write one pupil's notebook, and say how many of its answers are right."""
    notebook = nbformat.read(material() / "exercises" / f"{lesson}.ipynb", as_version=4)
    right = 0
    for exercise in lessons.exercises(lesson):
        marked = lessons.find(exercise.name).solution
        stub = blanked(marked)
        wrong = f"def {exercise.name}(*case):\n    return 'wrong'\n\ncheck({exercise.name})"
        [answer] = rng.choices([worked(marked), wrong, stub], [8, 1, 1])
        next(cell for cell in notebook.cells if cell.source == stub).source = answer
        right += answer not in (wrong, stub)
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / f"{lesson}.ipynb")
    return right


def make_class(folder: Path, pupils: int, notebooks: int) -> list[int]:
    """Write a class's work, and give the total that each pupil should get."""
    rng, names = random.Random(1), lessons.names()
    return [
        sum(
            hand_in(folder / f"pupil {pupil}", names[(pupil + n) % len(names)], rng)
            for n in range(min(notebooks, len(names)))
        )
        for pupil in range(pupils)
    ]


def run_notebook(path: Path) -> None:
    client = NotebookClient(nbformat.read(path, as_version=4), allow_errors=True, timeout=600)
    client.execute(cwd=path.parent, stderr=subprocess.DEVNULL)


def run_class(notebooks: list[Path], jobs: int) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        list(pool.map(run_notebook, notebooks))


def timed(label: str, work: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
    print(f"{label:28} {wall:7.1f} s on the clock {cpu:7.1f} s of processor time", flush=True)
    return wall, cpu


def measure(
    pupils: int, notebooks: int, jobs: int, sample: int | None
) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        totals = make_class(folder, pupils, notebooks)

        def mark() -> None:
            marks = grade(folder, jobs=jobs, seconds=3600, progress=False)
            for pupil, total in zip(marks.pupils, totals, strict=True):
                failures = [str(v) for v in pupil.verdicts.values() if v.status == "failed"]
                assert pupil.total == total, (pupil.name, total, pupil.problems, failures)

        times = [timed(f"grade, {pupils} pupils x {notebooks}", mark)]
        if sample is not None:
            some = min(pupils, math.ceil(sample / notebooks) or pupils)
            paths = [path for n in range(some) for path in (folder / f"pupil {n}").glob("*.ipynb")]
            wall, cpu = timed(f"nbclient, {some} of them", lambda: run_class(paths, jobs))
            times.append((wall * pupils / some, cpu * pupils / some))
        return times


def compare(label: str, slow: tuple[float, float], fast: tuple[float, float]) -> None:
    wall, cpu = (a / b for a, b in zip(slow, fast, strict=True))
    print(f"{label}: {wall:.1f}x on the clock, {cpu:.1f}x in processor time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--notebooks", type=int, nargs="+", default=[1, 12], help="for each pupil")
    parser.add_argument("--sample", type=int, default=48, help="notebooks for nbclient; 0 for all")
    parser.add_argument("--jobs", type=int, default=cpu_count())
    parser.add_argument("--times", type=int, default=10, help="size of the big class; 0 for none")
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.platform()}, {args.jobs} jobs")
    for notebooks in args.notebooks:
        ours, theirs = measure(args.pupils, notebooks, args.jobs, args.sample)
        compare("nbclient / grade", theirs, ours)
        if args.times and notebooks == args.notebooks[0]:
            [big] = measure(args.times * args.pupils, notebooks, args.jobs, sample=None)
            compare(f"{args.times} times the pupils", big, ours)


if __name__ == "__main__":
    main()
