"""Estimates with 95% confidence intervals. The lab's manual explains each method."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from puzzlekit.text.arguments import whole

Z = NormalDist().inv_cdf(0.975)  # 1.96: 95% of a bell curve lies within this many spreads


@dataclass(frozen=True)
class Estimate:
    """A best guess, and an interval that holds the true value in about 95 experiments in 100."""

    value: float
    low: float
    high: float
    percent: bool = False

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __float__(self) -> float:
        return self.value

    def show(self, number: float) -> str:
        return f"{number:.1%}" if self.percent else f"{number:.2f}"

    def __repr__(self) -> str:
        if math.isinf(self.high):
            return f"{self.show(self.value)} (too few games for an interval)"
        value, low, high = map(self.show, (self.value, self.low, self.high))
        return f"{value} (95% interval {low} to {high})"


def proportion(successes: int, trials: int) -> Estimate:
    """How often something happens. Wilson's interval also works for "never" and "always".

    >>> proportion(30, 100)
    30.0% (95% interval 21.9% to 39.6%)
    """
    n = whole("trials", trials, 0)
    k = whole("successes", successes, 0, n)
    if n == 0:
        return Estimate(math.nan, -math.inf, math.inf, percent=True)
    centre = (k + Z * Z / 2) / (n + Z * Z)
    margin = Z * math.sqrt(k * (n - k) / n + Z * Z / 4) / (n + Z * Z)
    return Estimate(k / n, centre - margin if k else 0.0, centre + margin if k < n else 1.0, True)


def mean(values: Sequence[float]) -> Estimate:
    """The average of some measurements, with Student's t interval.

    >>> mean([52, 61, 47, 70, 55])
    57.00 (95% interval 46.00 to 68.00)
    """
    n = len(values)
    average = math.fsum(values) / n if n else math.nan
    if n < 2:
        return Estimate(average, -math.inf, math.inf)
    variance = math.fsum((value - average) ** 2 for value in values) / (n - 1)
    margin = student_t(n - 1) * math.sqrt(variance / n)
    return Estimate(average, average - margin, average + margin)


def paired_proportions(only_first: int, only_second: int, pairs: int) -> Estimate:
    """How much more often the first of a pair succeeds, by Bonett and Price's interval.

    It adds one imaginary pair each way, so that a few games never claim to be certain.
    """
    first, second = (only_first + 1) / (pairs + 2), (only_second + 1) / (pairs + 2)
    centre = first - second
    margin = Z * math.sqrt((first + second - centre**2) / (pairs + 2))
    difference = (only_first - only_second) / pairs
    return Estimate(difference, max(-1.0, centre - margin), min(1.0, centre + margin), True)


def student_t(freedom: int) -> float:
    """What replaces 1.96 in a small sample: from tables, then by Cornish and Fisher's series."""
    if freedom <= 5:
        return (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)[freedom - 1]
    terms = [
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    ]
    return Z + sum(term / freedom**power for power, term in enumerate(terms, start=1))
