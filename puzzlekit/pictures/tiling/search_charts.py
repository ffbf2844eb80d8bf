"""Charts of how big searches are: counted over many puzzles, or estimated from dives."""

from collections import Counter
from math import log10
from statistics import median
from textwrap import fill

import numpy as np
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from puzzlekit.pictures.palette import ACCENT, BAD, INK, LINE, MUTED
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.tiling.trees.comparison import StrategyComparison
from puzzlekit.tiling.trees.estimate import TreeEstimate, mean_with_interval

SIDES = {"A": ("side A", "#0072B2", "o"), "B": ("side B", "#E69F00", "s")}
OTHERS = "other puzzles", "#009E73", "D"
CUT_OFF = "cut off: really more", BAD, ">"


def plot_comparison(comparison: StrategyComparison) -> Picture:
    """A row of dots for each strategy, on a scale where each step is ten times the last."""
    rows = len(comparison.nodes)
    picture = Picture(repr(comparison).replace("\n", ". "), (10, 1.5 + 0.75 * rows))
    ax = picture.add_subplot()
    dots: dict[tuple[str, str, str], list[tuple[float, float]]] = {}
    for row, (title, counts) in enumerate(comparison.nodes.items()):
        cuts, offsets = comparison.cut_off[title], _swarm(counts)
        for name, count, cut, offset in zip(comparison.puzzles, counts, cuts, offsets, strict=True):
            look = SIDES.get(name[0], OTHERS) if name[1:].isdigit() else OTHERS
            dots.setdefault(CUT_OFF if cut else look, []).append((count, row + offset))
        middle = median(counts)
        ax.plot(
            [middle] * 2, [row - 0.4, row + 0.4], color=INK, lw=2, label="" if row else "median"
        )
        words = comparison.summary(title).replace(", ", "\n")
        ax.text(1.01, row, words, transform=ax.get_yaxis_transform(), va="center", color=INK)
    for (label, colour, marker), points in dots.items():
        label = "a puzzle" if list(dots) == [OTHERS] else label
        xs, ys = zip(*points, strict=True)
        ax.scatter(xs, ys, s=26, c=colour, marker=marker, ec="w", lw=0.4, label=label)
    titles = [
        plain(fill(title.replace(" + ", " +\N{NO-BREAK SPACE}"), 24)) for title in comparison.nodes
    ]
    ax.set_yticks(range(rows), titles, size=11)
    most = max(map(max, comparison.nodes.values()))
    ax.set(xscale="log", xlim=(1, max(10, most * 1.5)), ylim=(rows - 0.5, -0.5))
    ax.set_xlabel("nodes (each grid line is 10 times the one before)")
    ax.set_title(comparison.title(), color=INK)
    ax.xaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_formatter=NullFormatter())
    ax.grid(axis="x", color=LINE)
    ax.set_axisbelow(True)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.tick_params(axis="y", length=0)
    picture.legend(loc="outside lower center", ncols=5, frameon=False)
    return picture


def _swarm(counts: list[int]) -> list[float]:
    """How far to move each dot up or down, so that dots with like counts stay apart."""
    bins = [round(16 * log10(count)) for count in counts]
    totals, seen, offsets = Counter(bins), Counter[int](), []
    for bin_ in bins:
        gap = min(0.1, 0.8 / totals[bin_])
        offsets.append(gap * (seen[bin_] - (totals[bin_] - 1) / 2))
        seen[bin_] += 1
    return offsets


def plot_estimate(estimate: TreeEstimate) -> Picture:
    """The estimate and its interval after more and more dives, and the true size if known."""
    total = len(estimate.guesses)
    dives = sorted({round(n) for n in np.linspace(min(10, total // 2), total, 100)})
    rows = [mean_with_interval(estimate.guesses[:n]) for n in dives]
    power = int(log10(estimate.high)) if estimate.high >= 10**9 else 0
    mean, low, high = ([min(row[n] / 10**power, 1e12) for row in rows] for n in range(3))
    picture = Picture(f"Knuth's estimate for {estimate.name}: {estimate.summary()}", (9, 4.2))
    ax = picture.add_subplot()
    ax.fill_between(dives, low, high, color=ACCENT, alpha=0.35, lw=0, label="95% interval")
    ax.plot(dives, mean, color="#0072B2", lw=2, label="estimate so far")
    truth = (estimate.exact or 0) / 10**power
    if truth:
        ax.axhline(truth, color=INK, ls="--", label="true size")
    ax.set(xlim=(0, total), ylim=(0, 1.6 * max(high[-1], truth)), xlabel="dives")
    ax.set_ylabel(f"nodes, in units of 10^{power}" if power else "nodes in the whole tree")
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    picture.suptitle(plain(estimate.name), color=INK, weight="bold")
    ax.set_title(estimate.summary().replace("about", "About"), size=10, color=MUTED, wrap=True)
    ax.spines[["top", "right"]].set_visible(False)
    picture.legend(frameon=False, ncols=3, loc="outside lower center")
    return picture
