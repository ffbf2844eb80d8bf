"""Charts of DING! results. Every estimate is drawn with its 95% interval."""

import math
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from puzzlekit.ding.lab.comparison import Comparison
from puzzlekit.ding.lab.simulation import Results
from puzzlekit.ding.lab.stats import Estimate, proportion
from puzzlekit.ding.rivals import BEATEN, CLOSE, RIVALS, STRONGER, Ladder
from puzzlekit.pictures.palette import ACCENT, BAD, GOOD, INK, LINE, MUTED
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.text.arguments import one_of
from puzzlekit.text.words import counted

ROUND = [1, 2, 5, 10]  # the steps between ticks
BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 1}
LETTERS = 72  # to a line of a title
OUTCOMES = {BEATEN: ("✓", GOOD), CLOSE: ("?", "#B87800"), STRONGER: ("✗", BAD)}
KIND_TITLES = {"pile": "The discard pile", "hands": "The hands", "table": "At the table"}


def plot_results(results: Results, chart: str = "summary") -> Picture:
    one_of("chart", chart, ("summary", *CHARTS, "conditions"))
    if not results.games:
        raise ValueError("There is nothing to draw: simulate 1 game or more.")
    if chart == "conditions":
        return plot_conditions(results)
    wanted = ["wins", "turns"] if chart == "summary" else [chart]
    height = 2.2 if chart == "unfinished" else max(3.3, 1.5 + 0.4 * len(results.names))
    picture = Picture("", (9.6 if chart == "summary" else 6.8, height))
    axes = picture.subplots(1, len(wanted), squeeze=False)[0]
    said = [CHARTS[name](ax, results) for name, ax in zip(wanted, axes, strict=True)]
    picture.description = f"{counted(results.games, 'game')} of DING!. {' '.join(said)}"
    return picture


def tidy(ax: Axes, title: str, label: str) -> None:
    ax.set_title(plain(title), loc="left", fontsize=11, weight="bold", color=INK)
    ax.set_xlabel(plain(label), color=MUTED)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(LINE)


def bars(ax: Axes, estimates: Mapping[str, Estimate], size: float = 10, reach: float = 0) -> None:
    """A bar for each estimate, from the top down, with its interval and its value."""
    rows, values = range(len(estimates)), list(estimates.values())
    ends = [(max(0, e.low), e.high) if e.high < float("inf") else (e.value,) * 2 for e in values]
    ax.barh(rows, [e.value for e in values], height=0.66, color=ACCENT)
    furthest = max(reach, *(high for _, high in ends)) or 1
    for row, estimate, (low, high) in zip(rows, values, ends, strict=True):
        ax.plot([low, high], [row, row], color=INK, marker="|", markersize=0.7 * size, lw=1.2)
        place: dict = {"xytext": (5, 0), "textcoords": "offset points", "va": "center"}
        ax.annotate(estimate.show(estimate.value), (high, row), size=size, bbox=BACKING, **place)
    ax.set_yticks(rows, [plain(name) for name in estimates], size=size)
    ax.set(xlim=(0, furthest * 1.22), ylim=(len(rows) - 0.4, -0.6))
    ax.tick_params(axis="y", length=0)
    if values[0].percent:
        ticks = MaxNLocator(6, steps=ROUND).tick_values(0, furthest)
        ax.set_xticks([tick for tick in ticks if tick <= 1])
        ax.set_xlim(0, furthest * 1.22)
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0 if furthest > 0.06 else 2))


def short(name: str, most: int = 34) -> str:
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def draw_wins(ax: Axes, results: Results, by: str = "bot") -> str:
    rates = results.win_rates(by)
    bars(ax, {short(name): rate for name, rate in rates.items()})
    ax.axvline(results.fair_share, color=MUTED, linestyle=":", zorder=0)
    label = "share of games won, with 95% intervals\n(dotted line: a fair share)"
    if results.unfinished:
        label += f"\n{counted(results.unfinished, 'unfinished game')} had no winner"
    tidy(ax, f"Who wins? ({counted(results.games, 'game')})", label)
    return f"Wins: {', '.join(f'{name} {rate.value:.1%}' for name, rate in rates.items())}."


def histogram(ax: Axes, values: Sequence[int], average: Estimate) -> None:
    width = 1 + (max(values) - min(values)) // 45  # each bar covers the same whole numbers
    counts = sorted(Counter(value // width for value in values).items())
    middles = [group * width + (width - 1) / 2 for group, _ in counts]
    ax.bar(middles, [count for _, count in counts], width=0.9 * width, color=ACCENT)
    ax.axvline(average.value, ymax=0.88, color=INK)
    ax.xaxis.set_major_locator(MaxNLocator(steps=ROUND, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=ROUND, integer=True))
    ax.set_ylabel("games", color=MUTED)
    ax.margins(y=0.25)
    ax.text(0.02, 0.93, f"Line: the average, {average}", size=9, transform=ax.transAxes)


def draw_turns(ax: Axes, results: Results) -> str:
    histogram(ax, results.turns, results.average("turns"))
    label = "turns in a game"
    if results.unfinished:
        cap = results.rules.max_turns
        label += f"\n({counted(results.unfinished, 'unfinished game')} stopped at {cap:,})"
    tidy(ax, "How long is a game?", label)
    return f"Turns per game: {results.average('turns')}."


def draw_calls(ax: Axes, results: Results) -> str:
    histogram(ax, results.calls, results.average("calls"))
    share = f"{results.call_share:.0%} of the cards put down went by a call"
    tidy(ax, "How many DING! calls?", f"upheld calls in a game\n({share})")
    return f"Upheld calls per game: {results.average('calls')}."


def draw_unfinished(ax: Axes, results: Results) -> str:
    finished = proportion(results.games - results.unfinished, results.games)
    bars(ax, {"finished": finished, "unfinished": results.unfinished_rate()})
    title = f"How many games end within {counted(results.rules.max_turns, 'turn')}?"
    tidy(ax, title, f"share of {counted(results.games, 'game')}, with 95% intervals")
    return f"Unfinished: {results.unfinished_rate()}."


CHARTS = {
    "wins": draw_wins,
    "seats": lambda ax, results: draw_wins(ax, results, by="seat"),
    "turns": draw_turns,
    "calls": draw_calls,
    "unfinished": draw_unfinished,
}


def plot_conditions(results: Results) -> Picture:
    rates = results.fire_rates()
    first, *_, last = rates
    description = (
        f"How often each of the 81 conditions is called in {counted(results.games, 'game')}: from "
        f"{rates[first].value:.1%} of games for {first} to {rates[last].value:.1%} for {last}."
    )
    groups = {
        title: {
            f"{short(str(card.condition), 76)}  {card.symbol} {card}": rate
            for card, rate in rates.items()
            if card.condition.kind == kind
        }
        for kind, title in KIND_TITLES.items()
    }
    groups = {title: group for title, group in groups.items() if group}
    picture = Picture(description, (9.6, 17))
    heights = [len(group) + 1 for group in groups.values()]
    axes = picture.subplots(len(groups), squeeze=False, height_ratios=heights)[:, 0]
    for ax, (title, group) in zip(axes, groups.items(), strict=True):
        bars(ax, group, size=8.5, reach=min(1, rates[first].high))
        tidy(ax, title, "")
    axes[-1].set_xlabel("share of games in which it was called,\nwith 95% intervals")
    return picture


def plot_comparison(comparison: Comparison) -> Picture:
    """The two sides above, and their difference below."""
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


def plot_ladder(ladder: Ladder) -> Picture:
    """The rivals, with a bot's result against each that it reached."""
    picture = Picture(" ".join(repr(ladder).split()), (8.4, 4.0))
    ax = picture.subplots()
    ax.axvline(0.5, color=INK, linestyle=":", zorder=1)
    for rung, rival in enumerate(RIVALS):
        ax.barh(rung, 1, height=0.6, color=LINE, alpha=0.3, zorder=0)
        words, colour = "not played", MUTED
        if share := ladder.shares.get(rival):
            sign, colour = OUTCOMES[ladder.outcomes[rival]]
            words = f"{sign} {share.value:.0%}, {ladder.outcomes[rival]}"
            ax.barh(rung, share.value, height=0.6, color=colour, alpha=0.6)
            ax.plot([share.low, share.high], [rung, rung], color=INK, marker="|", markersize=9)
        ax.text(1.02, rung, words, color=colour, va="center", size=11, bbox=BACKING)
    ax.set_yticks(range(len(RIVALS)), list(RIVALS), size=12)
    ax.set(xlim=(0, 1), ylim=(-0.6, len(RIVALS) - 0.4), xticks=[0, 0.25, 0.5, 0.75, 1])
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.tick_params(axis="y", length=0)
    title = ladder.heading.replace(ladder.name, short(ladder.name, 18), 1)
    tidy(ax, title, "To beat a rival, the whole 95% interval must lie past the dotted line.")
    advice = textwrap.fill(ladder.advice, 90)
    picture.supxlabel(advice, size=11, color=INK)
    return picture
