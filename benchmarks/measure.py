"""What the benchmarks share: timing, peak memory and tables."""

import multiprocessing
import platform
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path
from time import process_time
from typing import Any

import psutil


def cpu_seconds(work: Callable[[], Any], spend: float = 0.5) -> tuple[Any, float]:
    """The result of `work`, and the least processor time it took in `spend` seconds of repeats."""
    times, end = [], process_time() + spend
    while not times or process_time() < end:
        start, runs = process_time(), 0
        while not runs or process_time() - start < 0.02:  # Windows' clock ticks every 16 ms.
            result, runs = work(), runs + 1
        times.append((process_time() - start) / runs)
    return result, min(times)


def peak_megabytes(work: Callable[..., Any], *arguments: Any) -> float:
    """The peak memory of a new process that does this work, with Python and its imports."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(work, *arguments).result()
        return pool.submit(peak_bytes).result() / 1e6


def peak_bytes() -> int:
    """The most memory that this process has held."""
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    if sys.platform == "linux":  # Here getrusage would also count the parent's peak.
        status = Path("/proc/self/status").read_text(encoding="utf-8")
        return 1024 * int(status.split("VmHWM:")[1].split()[0])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def print_row(cells: Iterable[object]) -> None:
    """One row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    """The top of a Markdown table, with all but the first column set to the right."""
    print_row(titles)
    print("|---" + "|--:" * (len(titles) - 1) + "|")


def print_machine(*packages: str) -> None:
    """What the figures were measured on."""
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    print(f"{system}, {versions}\n")
