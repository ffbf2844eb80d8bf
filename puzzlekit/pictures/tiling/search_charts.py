"""Charts of how big searches are: counted over many puzzles, or estimated from dives."""

from collections import Counter
from math import log10
from statistics import median
from textwrap import fill, wrap

import numpy as np
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from puzzlekit.pictures.palette import ACCENT, BAD, INK, LINE, MUTED
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.tiling.trees.sizes import StrategyComparison, TreeEstimate, mean_with_interval

SIDES = {"A": ("side A", "#0072B2", "o"), "B": ("side B", "#E69F00", "s")}
OTHERS = "other puzzles", "#009E73", "D"
CUT_OFF = "cut off: really more", BAD, ">"
LOST = "lost a solution", BAD, "X"
UNRANKED = "not ranked", MUTED, "."


def plot_comparison(comparison: StrategyComparison) -> Picture:
    """A row of dots for each strategy, on a scale where each step is ten times the last."""
    order = comparison.in_order()
    rows, failures = len(order), comparison.failures()
    warning = [line for sentence in failures for line in wrap(sentence, 112)]
    description = " ".join([*failures, ". ".join(comparison.table())])
    picture = Picture(description, (10, 1.5 + 0.75 * rows + 0.2 * len(warning)))
    if warning:
        picture.suptitle(plain("\n".join(warning)), x=0.01, ha="left", size=11, color=BAD)
    ax = picture.add_subplot()
    dots: dict[tuple[str, str, str], list[tuple[float, float]]] = {}
    for row, title in enumerate(order):
        counts, wrong = comparison.nodes[title], any(comparison.lost[title])
        for n, offset in enumerate(_swarm(counts)):
            dots.setdefault(_look(comparison, title, n), []).append((counts[n], row + offset))
        if wrong:
            ax.axhspan(row - 0.48, row + 0.48, color=BAD, alpha=0.08, lw=0)
        else:
            ends = [row - 0.4, row + 0.4]
            ax.plot([median(counts)] * 2, ends, color=INK, lw=2, label="" if row else "median")
        words, ink = "\n".join(comparison.figures(title)), BAD if wrong else INK
        ax.text(1.01, row, words, transform=ax.get_yaxis_transform(), va="center", color=ink)
    for (label, colour, marker), points in dots.items():
        label = "a puzzle" if list(dots) == [OTHERS] else label
        xs, ys = zip(*points, strict=True)
        ax.scatter(xs, ys, s=26, c=colour, marker=marker, ec="w", lw=0.4, label=label)
    titles = [plain(fill(title.replace(" + ", " +\N{NO-BREAK SPACE}"), 24)) for title in order]
    ax.set_yticks(range(rows), titles, size=11)
    most = max(map(max, comparison.nodes.values()))
    least = 0.85 if min(map(min, comparison.nodes.values())) == 1 else 1  # Room for a whole dot.
    ax.set(xscale="log", xlim=(least, max(10, most * 1.5)), ylim=(rows - 0.5, -0.5))
    ax.set_xlabel("nodes (each grid line is 10 times the one before)")
    ax.set_title(comparison.title(), color=INK)
    ax.xaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_formatter=NullFormatter())
    ax.grid(axis="x", color=LINE)
    ax.set_axisbelow(True)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.tick_params(axis="y", length=0)
    picture.legend(loc="outside lower center", ncols=7, frameon=False)
    return picture


def _look(comparison: StrategyComparison, strategy: str, puzzle: int) -> tuple[str, str, str]:
    """The key, the colour and the marker of one dot."""
    if any(comparison.lost[strategy]):
        return LOST if comparison.lost[strategy][puzzle] else UNRANKED
    if comparison.cut_off[strategy][puzzle]:
        return CUT_OFF
    name = comparison.puzzles[puzzle]
    return SIDES.get(name[0], OTHERS) if name[1:].isdigit() else OTHERS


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
    picture = Picture(f"Knuth's estimate for {estimate.name}: about {estimate.figures()}", (9, 4.2))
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
    ax.set_title(f"About {estimate.figures()}", size=10, color=MUTED, wrap=True)
    ax.spines[["top", "right"]].set_visible(False)
    picture.legend(frameon=False, ncols=3, loc="outside lower center")
    return picture
