"""The chart of a comparison: the two sides above, and their difference below."""

import math
import textwrap

from matplotlib.axes import Axes

from puzzlekit.ding.lab.comparison import Comparison
from puzzlekit.pictures.ding.charts import bars, short, tidy
from puzzlekit.pictures.palette import ACCENT, BAD, INK
from puzzlekit.pictures.picture import Picture, plain

LETTERS = 72  # to a line of a title


def plot_comparison(comparison: Comparison) -> Picture:
    setting = textwrap.wrap(" ".join(comparison.setting), 78, max_lines=4)
    verdict = textwrap.wrap(comparison.verdict, LETTERS, max_lines=4)
    description = f"Difference in {comparison.label}: {comparison.difference}. {comparison.verdict}"
    picture = Picture(description, (8.4, 4.1 + 0.18 * (len(setting) + len(verdict))))
    above, below = picture.subplots(2, height_ratios=(5, 3))
    first, second = (short(label, 22) for label in comparison.labels)
    if first == second:
        first, second = f"{first} (first)", f"{second} (second)"
    estimates = dict(zip((first, second), comparison.estimates, strict=True))
    bars(above, estimates, reach=max(comparison.fair_shares, default=0))
    draw_fair_shares(above, comparison.fair_shares)
    tidy(above, comparison.heading, "\n".join(setting))
    draw_difference(below, comparison, f"{first}\nminus\n{second}")
    unit = "percentage points" if comparison.difference.percent else comparison.label
    tidy(below, "\n".join(verdict), f"{unit}, with the 95% interval")
    return picture


def draw_fair_shares(ax: Axes, shares: list[float]) -> None:
    """A dotted line across each bar. The two differ if more games went unfinished on one side."""
    if shares:
        ax.vlines(shares, [-0.5, 0.5], [0.5, 1.5], color=INK, linestyle=":")
        ax.text(shares[0], -0.55, f"fair share, {shares[0]:.0%}", size=9, ha="center", va="bottom")
        ax.set_ylim(1.6, -0.95)


def draw_difference(ax: Axes, comparison: Comparison, label: str) -> None:
    gap, scale = comparison.difference, 100 if comparison.difference.percent else 1
    low, high = (gap.low, gap.high) if gap.high < math.inf else (gap.value, gap.value)
    ax.axvline(0, color=BAD, linestyle="--")
    ax.plot([scale * low, scale * high], [0, 0], color=INK, marker="|", markersize=12)
    ax.plot([scale * gap.value], [0], "o", color=ACCENT, markeredgecolor=INK, markersize=10)
    reach = 1.25 * scale * max(abs(low), abs(high)) or 1
    ax.set(xlim=(-reach, reach), ylim=(-1, 1), yticks=[0], yticklabels=[plain(label)])
    ax.text(0, 0.6, " no difference ", color=BAD, size=9, ha="right" if gap.value > 0 else "left")
