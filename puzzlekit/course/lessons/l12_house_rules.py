"""Checks and hints for lesson 12, House rules."""

from collections.abc import Callable
from contextlib import nullcontext
from itertools import combinations
from statistics import fmean
from typing import Any

from puzzlekit import ding
from puzzlekit.course.exercise import Bug, Exercise, Prediction, Reading
from puzzlekit.course.guard import untraced
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import draw_ranges, draw_steps, real_views
from puzzlekit.ding.lab.simulation import Results
from puzzlekit.ding.view import View

answers = Solutions(__name__)

TRIAL_GAMES = 200
HAND_SIZES = range(6, 21)


def paired_turns() -> list[tuple[list[int], list[int]]]:
    house, normal = [30, 50, 41, 28, 77, 35, 46], [40, 44, 41, 60, 52, 39, 21]
    cases = [(house[start:end], normal[start:end]) for start, end in combinations(range(8), 2)]
    return [*cases, (list(range(900, 1200)), [40, 44, 41] * 100)]


def share_true(test: Callable[[View], Any]) -> float | str | None:
    """How often a condition holds in real games. As in a game, too short a pile makes it false."""
    if all(test(view) is None for view in real_views() if len(view.discards) > 20):
        return None
    condition = ding.Condition("the learner's", test)
    first, again = ([condition.holds(view) for view in real_views()] for _ in range(2))
    return round(fmean(first), 3) if first == again else "different answers for the same view"


def judge_condition(share: float | str) -> str | None:
    if isinstance(share, str):
        return "The others must be able to check a call, so it may depend only on the view."
    if share in (0, 1):
        return f"It is {'always' if share else 'never'} true in these games."
    if share < 0.02:
        return f"It is true at {share:.1%} of the moments: too rare. Ask for less."
    if share > 0.25:
        return f"It is true at {share:.1%} of the moments: too easy. Ask for more."
    return None


def trial(rules: ding.Rules) -> Results:
    """Games with the kit's own deck are sure to end, so the guard need not slow them down."""
    with untraced() if rules.deck == ding.Rules().deck else nullcontext():
        return ding.simulate(TRIAL_GAMES, rules=rules, seed=1)


def judge_rules(rules: Any) -> str | None:
    if not isinstance(rules, ding.Rules):
        return "That is not a `ding.Rules(...)`."
    if rules.hand_size not in HAND_SIZES:
        return "Deal at least 6 cards each, and no more than the deck has. Change something else."
    results = trial(rules)
    if results.unfinished:
        return "Some games were stopped before anybody won. That does not make them short."
    turns = results.average("turns")
    if turns.low > 30:
        return f"Turns per game: {turns}. That is too long. What makes cards go faster?"
    if turns.high < 20:
        return f"Turns per game: {turns}. That is too short. Go part of the way back."
    return None


def draw_deals(yours: Any, expected: float, house: list[int], normal: list[int]) -> Any:
    steps = [(f"{a} - {b}", str(a - b), False) for a, b in zip(house, normal, strict=True)]
    steps.append(("average", f"{expected:.3g}", True))
    return draw_steps("House minus normal, deal by deal", steps)


def draw_interval(yours: Any, expected: str, low: float, high: float) -> Any:
    where = {"longer": "is all above", "shorter": "is all below"}.get(expected, "includes")
    title = f"The interval {where} 0"
    return draw_ranges(title, "extra turns", {"Interval": (low, high)}, ("no difference", 0))


def draw_share(yours: Any, expected: None) -> Any:
    percent = 100 * yours if isinstance(yours, float) else None
    ranges = {"Yours": (percent, percent), "Wanted": (2, 25)}
    return draw_ranges("How often is your condition true?", "% of the moments", ranges)


def draw_length(yours: Any, expected: None) -> Any:
    is_playable = isinstance(yours, ding.Rules) and yours.hand_size in HAND_SIZES
    ranges: dict[str, Any] = {}
    if is_playable and not (results := trial(yours)).unfinished:
        ranges["Yours"] = results.average("turns").low, results.average("turns").high
    ranges["Wanted"] = 20, 30
    return draw_ranges("How long is a game?", "average number of turns", ranges)


EXERCISES = [
    Exercise(
        answers.mean_difference,
        cases=paired_turns,
        draw=draw_deals,
        hints=[
            "The total of the differences is the difference of the totals.",
            "Take `sum(normal)` from `sum(house)`, and divide by the number of deals.",
        ],
    ),
    Exercise(
        answers.conclusion,
        cases=lambda: list(combinations((-9, -2.5, -0.1, 0, 0.2, 3, 300, 900), 2)),
        draw=draw_interval,
        hints=[
            "The whole interval is above 0 if its low end is.",
            "The whole interval is below 0 if its high end is.",
        ],
    ),
    Exercise(
        answers.my_condition,
        extension=True,
        kits_own=[
            vars(View)["callable"].fget,
            ding.Condition.holds,
            *(card.condition.test for card in ding.DECK),
        ],
        run=share_true,
        judge=judge_condition,
        cases=[()],
        describe=lambda: f"{len(real_views())} moments from bots' games",
        draw=draw_share,
        hints=[
            "One number out of nine is on top about 11% of the time. Build on something like that.",
            "`and` makes a condition rarer, and `or` makes it more common.",
        ],
    ),
    Exercise(
        answers.break_time_rules,
        extension=True,
        judge=judge_rules,
        cases=[()],
        describe=lambda: f"{TRIAL_GAMES} games of four bots",
        draw=draw_length,
        lines=5_000_000,
        hints=[
            "Start with the smallest hand that is allowed.",
            "More calls end a game sooner. What does `liveliness` do to the calls?",
        ],
    ),
]

PRACTICE = [
    Prediction(
        "half_the_cards",
        usual=35,
        why="""Half the cards save much less than half the turns. With few cards you can seldom
        play or call, so you draw.""",
    ),
    Prediction(
        "silent_table",
        usual=True,
        why="""The interval below is all under 0, so the finding survives. Our conclusion:

        With four random bots, hands of 4 make a game about 11 turns shorter than hands of 8 (95%
        interval 7 to 15). They are quicker at a silent table too. We did not test other numbers of
        players, or people.""",
    ),
    Bug(
        answers.source("average_turns"),
        fix=("total = turns", "total += turns"),
        cases=[[40], [30, 50], [20, 25, 60]],
        hints=["What is in `total` after the second game?", "Each game must be added to `total`."],
    ),
    Prediction(
        "sensations",
        usual=6,
        why="""Every one of them is luck: a 95% interval misses about one time in twenty. To try
        many things and show only the best is called fishing. So plan first, report all that you
        tried, and check a surprise with a new seed.""",
    ),
    Reading(
        "rules_twice",
        formerly="no_change",
        usual=0.0,
        why="""The same seed and the same rules give the very same games. So there is no luck
        left to make a difference. When you change a rule, the games go their own ways.""",
    ),
    Prediction(
        "wary_table",
        usual=31,
        why="""Against the usual bots it wins about 40%. Here most of its lead is gone. So our
        evidence was about our bots. For people, you would measure how often tricks work.""",
    ),
]
