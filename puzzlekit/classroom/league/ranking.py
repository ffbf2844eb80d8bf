"""Put the rows in order, and give each its place."""

from hashlib import sha256
from math import comb
from random import Random
from statistics import NormalDist

from puzzlekit.classroom.league.heats import Competitor
from puzzlekit.ding.lab.stats import Estimate, Z, mean, paired_proportions, proportion


def in_order_of_lots(competitors: list[Competitor], seed: int) -> list[Competitor]:
    """The order in which level entries will stand.

    The lots follow from the seed and the whole class's code. So the same download gives the same
    league, but no pupil can foresee the lots, and no name has an advantage.
    """
    code = sorted(each.entrant.notebook.cells for each in competitors if each.entrant)
    drum = sha256(ascii([seed, code]).encode()).hexdigest()
    entered = [each for each in competitors if each.record]
    entered.sort(key=lambda each: Random(ascii([drum, each.pupil, each.id])).random())
    return entered + [each for each in competitors if not each.record]


def rank_bots(competitors: list[Competitor]) -> list[Competitor]:
    """Most wins first. A bot shares the place above unless that place's best is clearly better."""
    ranked = [each for each in competitors if each.record]
    ranked.sort(key=lambda each: -sum(each.record.won))
    leader = None
    for number, competitor in enumerate(ranked, start=1):
        won = competitor.record.won
        if leader is None or clearly_better(leader.record.won, won, len(ranked)):
            leader, competitor.place = competitor, number
        competitor.place, competitor.score = leader.place, proportion(sum(won), len(won))
    return ranked + [each for each in competitors if not each.record]


def clearly_better(first: list[bool], second: list[bool], bots: int) -> bool:
    """Deal by deal. The best of many equal bots is ahead by luck, so more bots need a wider gap.

    The 5% chance of a false alarm is shared out among all the pairs of bots (Bonferroni's rule).
    """
    gaps = [a - b for a, b in zip(first, second, strict=True)]
    gap = paired_proportions(gaps.count(1), gaps.count(-1), len(gaps))
    wider = NormalDist().inv_cdf(1 - 0.025 / comb(bots, 2)) / Z
    return (gap.high + gap.low) / 2 > wider * (gap.high - gap.low) / 2


def rank_solvers(competitors: list[Competitor]) -> list[Competitor]:
    """Most cards first, then fewest moves. Only solvers that are level on both share a place."""

    def merit(competitor: Competitor) -> tuple[int, int]:
        return -competitor.record.solved, sum(competitor.record.costs)

    ranked = sorted([each for each in competitors if each.record], key=merit)
    merits = list(map(merit, ranked))
    for competitor in ranked:
        moves = mean(competitor.record.costs)
        competitor.place = merits.index(merit(competitor)) + 1
        competitor.score = Estimate(moves.value, max(0, moves.low), moves.high)
    return ranked + [each for each in competitors if not each.record]
