"""Finish a sweep, with a progress bar once it has turned out to be long."""

from time import process_time

from puzzlekit.tiling.counting.sweep import Sweep

QUIET_SECONDS = 2.0  # Of processor time, so that a busy computer prints nothing extra.
BAR = "Counting: {n:,} of {total:,} cells |{bar}| {elapsed}{postfix}"


def finish(sweep: Sweep, progress: bool) -> int:
    """The number of tilings."""
    quiet_until = process_time() + QUIET_SECONDS
    while not sweep.finished:
        if progress and process_time() >= quiet_until:
            finish_with_bar(sweep)
        else:
            sweep.advance()
    return sweep.ways


def finish_with_bar(sweep: Sweep) -> None:
    """The bar gives no time to go, because the cells in the middle take far the longest."""
    from puzzlekit.text.progress_bar import ProgressBar

    with ProgressBar(
        total=sweep.plan.length, initial=sweep.turn, bar_format=BAR, miniters=1, leave=False
    ) as bar:
        while not sweep.finished:
            sweep.advance()
            bar.set_postfix_str(f"{sweep.states.size:,} states", refresh=False)
            bar.update()
