"""Hold a league: the heats side by side, then the ranking, then the final."""

from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from math import comb
from random import Random
from statistics import NormalDist

from puzzlekit.classroom.league.bots import DingContest
from puzzlekit.classroom.league.final import Final, run_final
from puzzlekit.classroom.league.heats import Competitor, Contest, run_heat
from puzzlekit.classroom.league.nicknames import Nicknames, give_nicknames
from puzzlekit.classroom.league.solvers import SearchContest, new_cards
from puzzlekit.classroom.marking.downloads import HandIn
from puzzlekit.classroom.marking.work import read_work
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.ding.lab.stats import Estimate, Z, mean, paired_proportions, proportion
from puzzlekit.text.arguments import whole

GAMES, CARDS = 1000, 20


@dataclass(frozen=True)
class LeaguePlan:
    """The teacher's choices, checked before any work is done."""

    kind: str  # "ding" or "search"
    games: int | None = None
    cards: int | None = None
    seed: int | None = None
    top: int | None = None

    def __post_init__(self) -> None:
        if (self.cards if self.kind == "ding" else self.games) is not None:
            raise ValueError("--games is for the league ding, and --cards for the league search.")
        for name in ("games", "cards", "top"):
            if getattr(self, name) is not None:
                whole(f"--{name}", getattr(self, name), 1)

    def contest(self, hand_ins: list[HandIn]) -> Contest:
        seed = seed_from(hand_ins) if self.seed is None else self.seed
        if self.kind == "ding":
            return DingContest(self.games or GAMES, seed)
        return SearchContest(new_cards(self.cards or CARDS, seed), seed)


def seed_from(hand_ins: list[HandIn]) -> int:
    """A seed that the same download always gives, but that no pupil can know beforehand."""
    code = sorted(each.cells for hand_in in hand_ins for each in read_work(hand_in).notebooks)
    return int(sha256(ascii(code).encode()).hexdigest()[:7], 16)


@dataclass
class League:
    contest: Contest
    #: Best first, and then those that are out.
    competitors: list[Competitor]
    #: How many rows the class is to see. None is all of them.
    top: int | None = None
    final: Final | None = None

    @property
    def ranked(self) -> list[Competitor]:
        return [each for each in self.competitors if each.place]

    @property
    def shown(self) -> list[Competitor]:
        """The top rows, and any that are exactly level with the last. Never a failed entry."""
        top = [each for each in self.ranked if not each.failure][: self.top]
        level = [(each.place, each.score and each.score.value) for each in top]
        return [e for e in self.ranked if (e.place, e.score and e.score.value) in level]


def hold(
    plan: LeaguePlan, hand_ins: list[HandIn], jobs: int, seconds: float, nicknames: Nicknames
) -> League:
    contest = plan.contest(hand_ins)
    with Runner(jobs, seconds) as runner:
        everyone = runner.map(partial(run_heat, contest, runner), hand_ins, "Heats", progress=True)
        give_nicknames(everyone, nicknames)
        rank = rank_bots if isinstance(contest, DingContest) else rank_solvers
        ranked = rank(in_order_of_lots([each for each in everyone if each.record], contest.seed))
        league = League(contest, ranked + [each for each in everyone if not each.record], plan.top)
        if isinstance(contest, DingContest):
            league.final = run_final(league.shown, contest.seed, contest.games, runner)
    return league


def in_order_of_lots(competitors: list[Competitor], seed: int) -> list[Competitor]:
    """The order in which level entries will stand.

    The lots follow from the seed and all the entries' code. So the same download gives the same
    league, but no pupil can foresee the lots, and no name has an advantage.
    """
    code = sorted(each.entrant.notebook.cells for each in competitors if each.entrant)
    drum = sha256(ascii([seed, code]).encode()).hexdigest()
    return sorted(competitors, key=lambda each: Random(ascii([drum, each.pupil, each.id])).random())


def rank_bots(competitors: list[Competitor]) -> list[Competitor]:
    """Most wins first. A bot shares the place above unless that place's best is clearly better."""
    ranked = sorted(competitors, key=lambda each: -sum(each.record.won))
    leader = None
    for number, competitor in enumerate(ranked, start=1):
        won = competitor.record.won
        if leader is None or clearly_better(leader.record.won, won, len(ranked)):
            leader, competitor.place = competitor, number
        competitor.place, competitor.score = leader.place, proportion(sum(won), len(won))
    return ranked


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

    ranked = sorted(competitors, key=merit)
    merits = list(map(merit, ranked))
    for competitor in ranked:
        moves = mean(competitor.record.costs)
        competitor.place = merits.index(merit(competitor)) + 1
        competitor.score = Estimate(moves.value, max(0, moves.low), moves.high)
    return ranked
