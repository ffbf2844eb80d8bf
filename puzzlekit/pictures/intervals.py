"""Many intervals for one chance, side by side."""

from collections.abc import Sequence

from puzzlekit.ding import Estimate
from puzzlekit.pictures.palette import ACCENT, BAD, INK
from puzzlekit.pictures.picture import Picture


def plot_intervals(intervals: Sequence[Estimate], chance: float) -> Picture:
    """A line for each interval. Those that miss the true `chance` are red, with a cross."""
    missed = [n for n, each in enumerate(intervals) if not each.low <= chance <= each.high]
    width = sum(each.high - each.low for each in intervals) / len(intervals)
    picture = Picture(
        f"{len(intervals) - len(missed)} of {len(intervals)} intervals contain the true chance. "
        f"On average they are {100 * width:.0f} points wide.",
        size=(7.5, 3),
    )
    chart = picture.add_subplot(ylim=(0, 1), ylabel="chance to win", xticks=[])
    chart.set_xlabel("one line for each experiment")
    chart.yaxis.set_major_formatter("{x:.0%}")
    lows, highs = [each.low for each in intervals], [each.high for each in intervals]
    colours = [BAD if n in missed else ACCENT for n in range(len(intervals))]
    chart.vlines(range(len(intervals)), lows, highs, colors=colours, linewidth=2.5)
    chart.axhline(chance, color=INK, linestyle="--", linewidth=1, label="the true chance")
    crosses = [highs[n] + 0.04 for n in missed]
    chart.plot(missed, crosses, "x", color=BAD, label="misses it")
    chart.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderpad=0)
    chart.margins(x=0.01)
    return picture
