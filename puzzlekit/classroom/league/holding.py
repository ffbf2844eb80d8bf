"""Hold a league: the heats side by side, then the ranking, then the final."""

from dataclasses import dataclass
from functools import partial

from puzzlekit.classroom.league.bots import DingContest
from puzzlekit.classroom.league.final import Final, run_final
from puzzlekit.classroom.league.heats import Competitor, Contest, run_heat
from puzzlekit.classroom.league.nicknames import Nicknames, give_nicknames
from puzzlekit.classroom.league.ranking import in_order_of_lots, rank_bots, rank_solvers
from puzzlekit.classroom.league.solvers import SearchContest, new_cards
from puzzlekit.classroom.marking.downloads import HandIn
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.text.arguments import whole

GAMES, CARDS = 1000, 20


@dataclass(frozen=True)
class LeaguePlan:
    """The teacher's choices, checked before any work is done."""

    kind: str  # "ding" or "search"
    games: int | None = None
    cards: int | None = None
    seed: int = 1
    top: int | None = None

    def __post_init__(self) -> None:
        if (self.cards if self.kind == "ding" else self.games) is not None:
            raise ValueError("--games is for the league ding, and --cards for the league search.")
        for name in ("games", "cards", "top"):
            if getattr(self, name) is not None:
                whole(f"--{name}", getattr(self, name), 1)

    def contest(self) -> Contest:
        if self.kind == "ding":
            return DingContest(self.games or GAMES, self.seed)
        return SearchContest(new_cards(self.cards or CARDS, self.seed), self.seed)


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
    contest, top = plan.contest(), plan.top
    with Runner(jobs, seconds) as runner:
        competitors = runner.map(
            partial(run_heat, contest, runner), hand_ins, "Heats", progress=True
        )
        give_nicknames(competitors, nicknames)
        competitors = in_order_of_lots(competitors, contest.seed)
        if not isinstance(contest, DingContest):
            return League(contest, rank_solvers(competitors), top)
        league = League(contest, rank_bots(competitors), top)
        league.final = run_final(league.shown, contest.seed, contest.games, runner)
    return league
