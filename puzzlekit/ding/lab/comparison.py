"""A fair comparison of two bots, or of two sets of rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from puzzlekit.ding.bots import Bot, Player, Players, as_bot, as_bots
from puzzlekit.ding.lab.isolation import all_alike
from puzzlekit.ding.lab.simulation import GameTable, Progress, Results, simulate
from puzzlekit.ding.lab.stats import Estimate, mean, paired_proportions, proportion
from puzzlekit.ding.rules import Rules, house_rules
from puzzlekit.text.arguments import as_seed, one_of, whole
from puzzlekit.text.words import counted, listing

MEASURES = {
    "wins": "win rate",
    "turns": "turns per game",
    "calls": "upheld calls per game",
    "false_calls": "false calls per game",
    "starter_wins": "win rate for the starter",
    "unfinished": "share of unfinished games",
}
FINDINGS = {
    "wins": "{player} wins more often with {high} than with {low}, by about {size}.",
    "turns": "Games are about {size} longer with {high} than with {low}.",
    "calls": "A game has about {size} more with {high} than with {low}.",
    "false_calls": "A game has about {size} more with {high} than with {low}.",
    "starter_wins": "The starter wins more often with {high} than with {low}, by about {size}.",
    "unfinished": "More games go unfinished with {high} than with {low}, by about {size}.",
}
UNITS = {"turns": "turn", "calls": "upheld call", "false_calls": "false call"}
#: What a set of rules is called in a table, and in the middle of a sentence.
RULES_NAMES = {
    "Your rules": "your rules",
    "Normal rules": "the normal rules",
    "First rules": "the first rules",
    "Second rules": "the second rules",
}
WINS = ("wins", "starter_wins")
YES_OR_NO = (*WINS, "unfinished")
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
) -> Comparison:
    """Play the same deals twice, once with `a` and once with `b`, rotating the seats.

    Two bots: each plays against the same opponents. `players` is the size of the table (the
    others pick at random) or a list of the opponents. The measure is "wins".

    Two Rules: the same `players` play by each. The measure is "turns". If you ask for "wins",
    those are the wins of the first of the players.

    >>> compare("sharp", "sleepy", games=200).higher
    'sharp'
    """
    games, seed = whole("games", games, 1), as_seed(seed)
    sides: list[tuple[Players, Rules | None]]
    if isinstance(a, Rules) and isinstance(b, Rules):
        if rules is not None:
            raise ValueError("You are comparing two sets of rules, so leave out `rules`.")
        b.check_players(len(as_bots(players)))  # Before the games with `a` are played.
        sides, usual = [(players, a), (players, b)], "turns"
    elif isinstance(a, Rules) or isinstance(b, Rules):
        raise ValueError("Compare two bots, or two Rules, but not one of each.")
    else:
        opponents = as_bots(players)[0 if isinstance(players, list | tuple) else 1 :]
        whole("The number of opponents", len(opponents), 1, 6)
        a, b = as_bot(a), as_bot(b)
        sides, usual = [([a, *opponents], rules), ([b, *opponents], rules)], "wins"
    measure = one_of("measure", measure or usual, MEASURES)

    names = [str(a), str(b)] if str(a) != str(b) else [f"{a} (a)", f"{b} (b)"]
    first, second = (
        simulate(games, *side, seed, jobs, rotate=True, progress=_half(progress, half))
        for half, side in enumerate(sides)
    )
    return Comparison(first, second, names, measure, of_rules=isinstance(a, Rules))


def _half(progress: Progress, half: int) -> Progress:
    """A progress function should see both runs as one."""
    if not callable(progress):
        return progress
    return lambda done, games: progress(half * games + done, 2 * games)


@dataclass(frozen=True, repr=False)
class Comparison(GameTable):
    """The same deals, played once for each side. Print it, or ask for its `verdict`."""

    a: Results
    b: Results
    names: list[str]  # as in code. `labels` has them in plain words.
    measure: str
    of_rules: bool = False  # are the sides two sets of rules, rather than two bots?

    def by(self, measure: str) -> Comparison:
        """The same games, judged by another measure."""
        return replace(self, measure=one_of("measure", measure, MEASURES))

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
    def fair_shares(self) -> list[float]:
        """If wins are measured: on each side, the win rate that all would have if equal."""
        return [self.a.fair_share, self.b.fair_share] if self.measure in WINS else []

    @cached_property
    def symmetry(self) -> str:
        """Why there can be no real difference, whatever the games show. Empty if there can be."""
        if not self.of_rules:
            return ""
        a, b = self.a.rules, self.b.rules
        # Conditions with the same words count as equal, so their tests are compared too.
        tests = [{card: new.test for card, new in rules.conditions.items()} for rules in (a, b)]
        if a != b and replace(a, starter=b.starter) == b and tests[0] == tests[1]:
            return "The seats rotate, so it cannot matter which one starts: any gap is luck."
        # Equal players share the finished games equally, so only fewer of those can cost wins.
        equals = self.measure == "wins" and all_alike(self.a.experiment.bots)
        if equals and not self.by("unfinished").can_tell:
            return "The players are all alike, so no rule can favour one of them: any gap is luck."
        return ""

    @property
    def can_tell(self) -> bool:
        """Do these games show a difference?"""
        return self.a.games >= FEWEST_GAMES and 0 not in self.difference and not self.symmetry

    @property
    def higher(self) -> str | None:
        """The name of the side with the higher measure, or None if the games cannot tell."""
        return self.names[self.difference.value < 0] if self.can_tell else None

    # In words

    @property
    def verdict(self) -> str:
        if self.symmetry:
            return self.symmetry
        if self.a.games < FEWEST_GAMES:
            return f"These games cannot tell: play at least {FEWEST_GAMES}, and better hundreds."
        if not self.can_tell:
            return (
                "These games cannot tell the two apart: the interval includes 0. "
                f"If there is a difference, it is too small to show in {self.a.games:,} deals."
            )
        return self._finding()

    def _finding(self) -> str:
        gap, measure, bots = self.difference, self.measure, self.a.experiment.bots
        high, low = self.labels[:: 1 if gap.value > 0 else -1]
        if gap.percent:
            size = f"{100 * abs(gap.value):.1f} percentage points"
        else:
            size = counted(roughly(abs(gap.value)), UNITS[measure])  # type: ignore[arg-type]
        if self.of_rules and measure == "turns" and "Your rules" in self.labels:
            way = "longer" if high == "Your rules" else "shorter"
            return f"Your rules make games about {size} {way} than the normal rules."
        if self.of_rules:
            high, low = RULES_NAMES[high], RULES_NAMES[low]
        elif measure == "wins":
            return (
                f"{high} has a higher win rate than {low}, by about {size}, "
                f"when each plays against {company(bots[1:])}."
            )
        return FINDINGS[measure].format(high=high, low=low, size=size, player=bots[0])

    @property
    def label(self) -> str:
        return MEASURES[self.measure]

    @property
    def labels(self) -> list[str]:
        """What the two sides are called, such as "Your rules" and "Normal rules"."""
        if not self.of_rules:
            a, b = (str(results.experiment.bots[0]) for results in (self.a, self.b))
            return [a, b] if a != b else [f"{a} (first)", f"{b} (second)"]
        labels = ["Your rules" if changes(r.rules) else "Normal rules" for r in (self.a, self.b)]
        return labels if labels[0] != labels[1] else ["First rules", "Second rules"]

    @property
    def heading(self) -> str:
        return f"{self.label.capitalize()}, on the same {counted(self.a.games, 'deal')}"

    @property
    def setting(self) -> list[str]:
        """Sentences that say who played, and by which house rules."""
        bots, changed = self.a.experiment.bots, [changes(self.a.rules), changes(self.b.rules)]
        if not self.of_rules:
            both = [f"Both played with {changed[0]}."] if changed[0] else []
            return [f"Each played against {company(bots[1:])}.", *both]
        who = f"The players were {company(bots)}."
        if self.measure == "wins":
            who = f"These are the wins of the first player, {bots[0]}, against {company(bots[1:])}."
        sides = zip(self.labels, changed, strict=True)
        return [who, *(f"{RULES_NAMES[s].capitalize()} have {has}." for s, has in sides if has)]

    def __repr__(self) -> str:
        rows = [*zip(self.labels, self.estimates, strict=True), ("Difference", self.difference)]
        width = max(len(label) for label, _ in rows)
        lines = [f"{self.heading} (seats rotated, seed {self.a.seed})", *self.setting]
        lines += [f"  {label:{width}}  {estimate}" for label, estimate in rows]
        if shares := dict.fromkeys(f"{share:.1%}" for share in self.fair_shares):
            lines.append(f"A fair share of the wins is {listing(shares, last='or')}.")
        if self.a.unfinished or self.b.unfinished:
            lines.append(
                f"Unfinished games: {self.a.unfinished} and {self.b.unfinished}. "
                "They count as won by nobody, and as long as the turn cap."
            )
        return "\n".join([*lines, self.verdict])

    def plot(self) -> Any:
        from puzzlekit.pictures.ding.charts import plot_comparison

        return plot_comparison(self)

    # The data

    def columns(self) -> dict[str, list]:
        """The games of both sides, ready for `pandas.DataFrame(comparison.columns())`."""
        a, b = self.a.recipe_columns(), self.b.recipe_columns()
        sides = [label for label in self.labels for _ in range(self.a.games)]
        return {"side": sides} | {name: a[name] + b[name] for name in a}

    recipe_columns = columns


def roughly(number: float) -> float:
    """A whole number, or two digits of a small one.

    >>> roughly(7.4), roughly(1.04), roughly(0.0372)
    (7, 1, 0.037)
    """
    two_digits = float(f"{number:.2g}")
    return round(number) if number >= 2 or two_digits.is_integer() else two_digits


def company(bots: Sequence[Bot]) -> str:
    """Some bots, such as "sharp and 2 random bots"."""
    tally = Counter(map(str, bots))
    return listing(name if n == 1 else counted(n, f"{name} bot") for name, n in tally.items())


def changes(rules: Rules) -> str:
    """The house rules in plain words. It is empty if there are none."""
    rates = [f"“{name}” at {100 * rate:g}% a turn" for name, rate in rules.rates.items()]
    words = {
        "hand_size": [f"hands of {counted(rules.hand_size, 'card')}"],
        "dings": ["no calls"],
        "penalty": [f"a penalty of {counted(rules.penalty, 'card')}"],
        "after_false_call": ["the turn resumed after a false call"],
        "liveliness": [f"a liveliness of {float(rules.liveliness):g}"],
        "rates": rates,
        "conditions": [f"“{words}” on the {card}" for card, words in rules.conditions.items()],
        "starter": [f"seat {rules.starter} as the starter"],
        "max_turns": [f"a cap of {counted(rules.max_turns, 'turn')}"],
    }
    return listing(change for name in house_rules(rules) for change in words[name])
