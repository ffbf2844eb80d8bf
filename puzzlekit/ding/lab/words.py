"""What a comparison says, in plain words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from puzzlekit.ding.bots import Bot
from puzzlekit.ding.rules import Rules, house_rules
from puzzlekit.text.words import counted, listing

if TYPE_CHECKING:
    from puzzlekit.ding.lab.comparison import Comparison


class Side(NamedTuple):
    """What one side of a comparison is called."""

    label: str  # in a table or a chart
    name: str  # in the middle of a sentence
    has: str = ""  # the sentence that lists its house rules


YOURS = Side("Your rules", "your rules", "Your rules have {changes}.")
NORMAL = Side("Normal rules", "the normal rules")
FIRST = Side("First rules", "the first rules", "The first rules have {changes}.")
SECOND = Side("Second rules", "the second rules", "The second rules have {changes}.")

FINDINGS = {
    "wins": "{player} wins more often with {high} than with {low}, by about {size}.",
    "turns": "Games are about {size} longer with {high} than with {low}.",
    "calls": "A game has about {size} more with {high} than with {low}.",
    "false_calls": "A game has about {size} more with {high} than with {low}.",
    "starter_wins": "The starter wins more often with {high} than with {low}, by about {size}.",
    "unfinished": "More games go unfinished with {high} than with {low}, by about {size}.",
}
UNITS = {"turns": "turn", "calls": "upheld call", "false_calls": "false call"}


def sides(comparison: Comparison) -> tuple[Side, Side]:
    if comparison.of_rules:
        match bool(house_rules(comparison.a.rules)), bool(house_rules(comparison.b.rules)):
            case True, False:
                return YOURS, NORMAL
            case False, True:
                return NORMAL, YOURS
        return FIRST, SECOND
    first, second = (str(results.experiment.bots[0]) for results in (comparison.a, comparison.b))
    if first == second:
        first, second = f"{first} (first)", f"{second} (second)"
    return Side(first, first), Side(second, second)


def finding(comparison: Comparison) -> str:
    """The difference that the games have shown."""
    gap, measure, bots = comparison.difference, comparison.measure, comparison.a.experiment.bots
    high, low = sides(comparison)[:: 1 if gap.value > 0 else -1]
    if gap.percent:
        size = f"{100 * abs(gap.value):.1f} percentage points"
    else:
        size = counted(roughly(abs(gap.value)), UNITS[measure])  # type: ignore[arg-type]
    if measure == "turns" and high is YOURS:
        return f"Your rules make games about {size} longer than the normal rules."
    if measure == "turns" and low is YOURS:
        return f"Your rules make games about {size} shorter than the normal rules."
    if measure == "wins" and not comparison.of_rules:
        return (
            f"{high.name} has a higher win rate than {low.name}, by about {size}, "
            f"when each plays against {company(bots[1:])}."
        )
    return FINDINGS[measure].format(high=high.name, low=low.name, size=size, player=bots[0])


def roughly(number: float) -> float:
    """
    >>> roughly(7.4), roughly(1.04), roughly(0.0372)
    (7, 1, 0.037)
    """
    two_digits = float(f"{number:.2g}")
    return round(number) if number >= 2 or two_digits.is_integer() else two_digits


def who_played(comparison: Comparison) -> str:
    bots = comparison.a.experiment.bots
    if not comparison.of_rules:
        return f"Each played against {company(bots[1:])}."
    if comparison.measure == "wins":
        return f"These are the wins of the first player, {bots[0]}, against {company(bots[1:])}."
    return f"The players were {company(bots)}."


def company(bots: Sequence[Bot]) -> str:
    """Some bots, such as "sharp and 2 random bots"."""
    tally = Counter(map(str, bots))
    return listing(name if n == 1 else counted(n, f"{name} bot") for name, n in tally.items())


def rules_played(comparison: Comparison) -> list[str]:
    """A sentence for each set of house rules."""
    named = zip(sides(comparison), (comparison.a.rules, comparison.b.rules), strict=True)
    told = [(side.has, rules) for side, rules in named]
    if not comparison.of_rules:
        told = [("Both played with {changes}.", comparison.a.rules)]
    return [has.format(changes=changes(rules)) for has, rules in told if house_rules(rules)]


def changes(rules: Rules) -> str:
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
