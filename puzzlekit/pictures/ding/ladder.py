"""The ladder of rivals, with a bot's result on each rung that it reached."""

import textwrap

from matplotlib.ticker import PercentFormatter

from puzzlekit.ding.rivals import BEATEN, CLOSE, RIVALS, STRONGER, Ladder
from puzzlekit.pictures.ding.charts import BACKING, short, tidy
from puzzlekit.pictures.palette import BAD, GOOD, INK, LINE, MUTED
from puzzlekit.pictures.picture import Picture

LOOKS = {BEATEN: ("✓", GOOD), CLOSE: ("?", "#B87800"), STRONGER: ("✗", BAD)}


def plot_ladder(ladder: Ladder) -> Picture:
    picture = Picture(" ".join(repr(ladder).split()), (8.4, 4.0))
    ax = picture.subplots()
    ax.axvline(0.5, color=INK, linestyle=":", zorder=1)
    for rung, rival in enumerate(RIVALS):
        ax.barh(rung, 1, height=0.6, color=LINE, alpha=0.3, zorder=0)
        words, colour = "not played", MUTED
        if share := ladder.shares.get(rival):
            sign, colour = LOOKS[ladder.outcomes[rival]]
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
