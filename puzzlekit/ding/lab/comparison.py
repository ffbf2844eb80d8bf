"""A fair comparison of two bots, or of two sets of rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from puzzlekit.ding.lab.results import Results
from puzzlekit.ding.lab.seating import Player, Players, as_bot, as_bots
from puzzlekit.ding.lab.simulation import Progress, simulate
from puzzlekit.ding.lab.stats import Estimate, mean, paired_proportions, proportion
from puzzlekit.ding.rules import Rules
from puzzlekit.text.arguments import as_seed, one_of, whole
from puzzlekit.text.words import counted

MEASURES = {
    "wins": "win rate",
    "turns": "turns per game",
    "calls": "upheld calls per game",
    "false_calls": "false calls per game",
    "starter_wins": "win rate for the starter",
    "unfinished": "share of unfinished games",
}
YES_OR_NO = ("wins", "starter_wins", "unfinished")
FEWEST_GAMES = 10  # with fewer, an average's interval cannot be trusted to decide anything


def compare(
    a: Player | Rules,
    b: Player | Rules,
    games: int = 1000,
    players: Players = 4,
    rules: Rules | None = None,
    seed: int | None = 1,
    jobs: Any = 1,
    *,
    measure: str | None = None,
    progress: Progress = None,
) -> "Comparison":
    """Play the same deals twice, once with `a` and once with `b`, rotating the seats.

    Two bots: each plays against the same opponents. `players` is the size of the table (the
    others pick at random) or a list of the opponents. The measure is "wins".

    Two Rules: the same `players` play by each. The measure is "turns". If you ask for "wins",
    those are the wins of the first of the players.

    >>> compare("sharp", "sleepy", games=200).higher
    'sharp'
    """
    games, seed = whole("games", games, 1), as_seed(seed)
    if isinstance(a, Rules) and isinstance(b, Rules):
        if rules is not None:
            raise ValueError("You are comparing two sets of rules, so leave out `rules`.")
        names, usual = [repr(a), repr(b)], "turns"
        sides: list[tuple[Players, Rules | None]] = [(players, a), (players, b)]
        for each in (a, b):
            each.check_players(len(as_bots(players)))
    elif isinstance(a, Rules) or isinstance(b, Rules):
        raise ValueError("Compare two bots, or two Rules, but not one of each.")
    else:
        opponents = as_bots(players)[0 if isinstance(players, list | tuple) else 1 :]
        whole("The number of opponents", len(opponents), 1, 6)
        names, usual = [str(as_bot(a)), str(as_bot(b))], "wins"
        sides = [([a, *opponents], rules), ([b, *opponents], rules)]
    measure = one_of("measure", measure or usual, MEASURES)
    if names[0] == names[1]:
        names = [f"{names[0]} (a)", f"{names[1]} (b)"]
    first, second = (
        simulate(games, *side, seed, jobs, rotate=True, progress=_half(progress, half))
        for half, side in enumerate(sides)
    )
    return Comparison(first, second, names, measure)


def _half(progress: Progress, half: int) -> Progress:
    """A progress function should see both runs as one."""
    if not callable(progress):
        return progress
    return lambda done, games: progress(half * games + done, 2 * games)


@dataclass(frozen=True, repr=False)
class Comparison:
    a: Results
    b: Results
    names: list[str]
    measure: str

    def by(self, measure: str) -> "Comparison":
        """The same games, judged by another measure."""
        return Comparison(self.a, self.b, self.names, one_of("measure", measure, MEASURES))

    def _scores(self, results: Results) -> Sequence[int]:
        if self.measure == "wins":
            return [bot == 0 for bot in results.winning_bots]
        if self.measure in YES_OR_NO:
            wanted = results.rules.starter if self.measure == "starter_wins" else None
            return [seat == wanted for seat in results.winners]
        return getattr(results, self.measure)

    @cached_property
    def estimates(self) -> list[Estimate]:
        """The measure for a and for b, each taken alone."""
        both = [self._scores(self.a), self._scores(self.b)]
        if self.measure in YES_OR_NO:
            return [proportion(sum(scores), len(scores)) for scores in both]
        return [mean(scores) for scores in both]

    @cached_property
    def difference(self) -> Estimate:
        """a minus b, taken deal by deal so that the luck of the deal cancels out."""
        gaps = [x - y for x, y in zip(self._scores(self.a), self._scores(self.b), strict=True)]
        if self.measure in YES_OR_NO:
            return paired_proportions(gaps.count(1), gaps.count(-1), len(gaps))
        return mean(gaps)

    @property
    def can_tell(self) -> bool:
        """Do these games show a difference?"""
        return self.a.games >= FEWEST_GAMES and 0 not in self.difference

    @property
    def higher(self) -> str | None:
        """The name of the side with the higher measure, or None if the games cannot tell."""
        return self.names[self.difference.value < 0] if self.can_tell else None

    @property
    def verdict(self) -> str:
        if self.a.games < FEWEST_GAMES:
            return f"These games cannot tell: play at least {FEWEST_GAMES}, and better hundreds."
        if not self.can_tell:
            return (
                "These games cannot tell the two apart: the interval includes 0. "
                f"If there is a difference, it is too small to show in {self.a.games:,} deals."
            )
        gap = abs(self.difference.value)
        size = f"{100 * gap:.1f} percentage points" if self.difference.percent else f"{gap:.2f}"
        lower = self.names[self.difference.value > 0]
        more = f"a higher {self.label}" if self.measure in YES_OR_NO else f"more {self.label}"
        return f"{self.higher} has {more} than {lower}, by about {size}."

    @property
    def label(self) -> str:
        return MEASURES[self.measure]

    def plot(self) -> Any:
        from puzzlekit.pictures.ding.charts import plot_comparison

        return plot_comparison(self)

    def __repr__(self) -> str:
        rows = [*zip(self.names, self.estimates, strict=True), ("Difference", self.difference)]
        width = max(len(name) for name, _ in rows)
        deals = counted(self.a.games, "deal")
        lines = [
            f"{self.label.capitalize()}, on the same {deals}, seats rotated, seed {self.a.seed}"
        ]
        lines += [f"  {name:{width}}  {estimate}" for name, estimate in rows]
        if self.a.unfinished or self.b.unfinished:
            lines.append(
                f"Unfinished games: {self.a.unfinished} and {self.b.unfinished}. "
                "They count as won by nobody, and as long as the turn cap."
            )
        return "\n".join([*lines, self.verdict])
