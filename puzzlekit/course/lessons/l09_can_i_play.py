"""Checks and hints for lesson 9, DING! Can I play?"""

import random
from collections.abc import Callable
from contextlib import suppress
from math import perm, sqrt
from typing import Any

from puzzlekit import ding
from puzzlekit.course.checking.definitions import swapped
from puzzlekit.course.exercise import Bug, Exercise, Ordering, Prediction, Reading, Simulation
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import draw_ranges, real_views
from puzzlekit.ding import Card, Game, View

answers = Solutions(__name__)

#: A single trial is run this often, and must give its likelier result at least once. So a count
#: that is out by one shows.
REPEATS = 40
#: The case with this many trials also makes sure that hands are really dealt.
FEW = 10


class Tie(float):
    """A risk that equals any chance within rounding of it, however that was worked out."""

    def __repr__(self) -> str:
        return f"{self:g}"

    def __lt__(self, chance: float) -> bool:
        return float(self) < chance - 1e-12

    def __gt__(self, chance: float) -> bool:
        return float(self) > chance + 1e-12

    def __le__(self, chance: float) -> bool:
        return not self > chance

    def __ge__(self, chance: float) -> bool:
        return not self < chance


class Calculated(float):
    """A share from a function that is always spot on, as no simulation is."""


def pairs() -> list[tuple[Card, Card]]:
    tops = ding.cards("blue 7, red 1")
    return [(card, top) for top in tops for card in ding.DECK if card != top]


def hands() -> list[tuple[list[Card], Card]]:
    made = ["blue 2", "red 1", "red 7, blue 2", "red 1, green 2, pink 7", "red 1, green 2"]
    cases = [(ding.cards(hand), ding.card("blue 7")) for hand in made]
    cases += [(list(view.hand), view.top) for view in real_views()[:120:2]]
    return [*cases, (list(ding.DECK[1:]), ding.DECK[0])]


def has_no_luck(function: Callable[[int, int], float]) -> bool:
    """Is it within one hand of the exact count for every size? Honest dice never manage that."""
    with suppress(TypeError):
        gaps = (abs(function(size, 400) - answers.chance_stuck(size)) for size in range(1, 9))
        return all(gap <= 1 / 400 for gap in gaps)
    return False


def with_seed(function: Callable[[int, int], float], hand_size: int, trials: int) -> float:
    """The same answer gets the same verdict each time, and the learner's dice stay as they were."""
    before = random.getstate()
    random.seed(hand_size)
    try:
        # Each single trial has new luck, even if the function begins with `random.seed`.
        with swapped(vars(random), {"seed": lambda *seed, **options: None} if trials == 1 else {}):
            shares = [function(hand_size, trials) for _ in range(REPEATS if trials == 1 else 1)]
        if trials == FEW and has_no_luck(function):
            return Calculated(shares[0])
        likelier = round(answers.chance_stuck(hand_size))
        return next((share for share in shares if share == likelier), shares[0])
    finally:
        random.setstate(before)


def risks() -> list[float]:
    """The last is just the chance for one card, so one card is not enough.

    It lies a hair below 4/5, for an answer that works in exact fractions.
    """
    return [0.9, 0.7, 0.6, 0.45, 0.3, 0.2, 0.1, 0.05, 0.01, 1e-3, 1e-6, 1e-12, Tie(64 / 80 - 1e-13)]


def most_luck(exact: float, trials: int) -> float:
    """A right simulation is hardly ever further than this from the exact chance."""
    return 5 * sqrt(exact * (1 - exact) / trials)


def judge_estimate(yours: float, hand_size: int, trials: int) -> str | None:
    exact = answers.chance_stuck(hand_size)
    luck = most_luck(exact, trials)
    if not 0 <= yours <= 1:
        return "That is not a share, which lies between 0 and 1."
    if abs(yours * trials - round(yours * trials)) > 1e-6:
        return f"No whole number of hands out of {trials} gives that share. Deal `trials` hands."
    if isinstance(yours, Calculated):
        return "Your shares are too exact to come from luck. Deal the hands, and count them."
    if trials == 1 and yours != round(exact):
        return f"In {REPEATS} runs of one trial you never got {round(exact)}, the likelier share."
    if abs(yours - exact) <= luck:
        return None
    if yours in (0, 1):
        return "All your trials came out the same, which luck does not explain."
    if abs(1 - yours - exact) <= luck:
        return "That is about the share of hands that can play, and not of those that cannot."
    if abs(yours - answers.chance_stuck(8)) <= luck:
        return "That is about the share for 8 cards, and not for `hand_size`."
    return f"The exact chance is {exact:.3f}, and luck does not explain a gap this big."


def draw_deck(yours: Any, expected: float, hand_size: int) -> Any:
    """The deck just before the last card of a stuck hand is dealt."""
    from puzzlekit.pictures.sketches import plot_groups

    top = ding.card("blue 7")
    match = [card for card in ding.DECK if card.matches(top) and card != top]
    miss = [card for card in ding.DECK if not card.matches(top)]
    dealt, miss = miss[: hand_size - 1], miss[hand_size - 1 :]
    groups = {f"{len(dealt)} dealt": dealt, f"{len(miss)} miss": miss, "16 match": match}
    return plot_groups(f"On the {top}: what is the chance that card {hand_size} misses?", groups)


def draw_estimate(yours: Any, expected: None, hand_size: int, trials: int) -> Any:
    exact = answers.chance_stuck(hand_size)
    luck = most_luck(exact, trials)
    ranges = {"Yours": (yours, yours), "Wanted": (max(0, exact - luck), min(1, exact + luck))}
    title = "Luck moves a simulation only so far"
    return draw_ranges(title, "share of stuck hands", ranges, ("the exact chance", exact))


def draw_risks(yours: Any, expected: int, risk: float) -> Any:
    from puzzlekit.pictures.sketches import plot_risks

    sizes = range(max(1, expected - 4), expected + 5)
    chances = {size: answers.chance_stuck(size) for size in sizes}
    return plot_risks(chances, risk, {"Yours": yours, "Expected": expected})


PLAYABLE = [vars(View)["playable"].fget, Game.playable, Game.can_play]

EXERCISES = [
    Exercise(
        answers.can_follow,
        kits_own=[Card.matches, *PLAYABLE],
        cases=pairs,
        mistakes={
            lambda card, top: card.colour == top.colour: "The same number is a match too.",
            lambda card, top: card.number == top.number: "The same colour is a match too.",
        },
        hints=[
            "`card.colour == top.colour` is True when the colours match.",
            "Compare the numbers in the same way, and join the two tests with `or`.",
        ],
    ),
    Exercise(
        answers.legal_cards,
        kits_own=PLAYABLE,
        any_order=True,
        cases=hands,
        hints=[
            "Start with an empty list, and go through the hand.",
            "Append each card for which `can_follow(card, top)` is True.",
        ],
    ),
    Exercise(
        answers.chance_stuck,
        cases=[*range(1, 21), 30, 40],
        draw=draw_deck,
        mistakes={
            lambda size: 0.8**size: (
                "A dealt card is gone: both 64 and 80 go down by one each time."
            ),
            lambda size: perm(64, size) / 80**size: "The 80 goes down too: the deck gets smaller.",
        },
        hints=[
            "Start with `chance = 1`, and multiply once for each card.",
            "When `dealt` cards are gone, `64 - dealt` of the `80 - dealt` that are left miss.",
        ],
    ),
    Exercise(
        answers.simulate_stuck,
        run=with_seed,
        judge=judge_estimate,
        cases=[(2, 1000), (1, 1000), (3, 1000), (8, 1000), (2, 1), (8, 1), (4, FEW)],
        draw=draw_estimate,
        lines=5_000_000,
        hints=[
            "Repeat `trials` times: deal a hand, and count it if it is stuck.",
            "A hand is stuck if `sum([card.matches(top) for card in hand])` is 0.",
            "After the loop, return the count divided by `trials`.",
        ],
    ),
    Exercise(
        answers.cards_needed,
        extension=True,
        cases=risks,
        draw=draw_risks,
        hints=[
            "Try 1 card, then 2, and so on. `chance_stuck` tells you when to stop.",
            "Add a card `while chance_stuck(hand_size) >= risk`.",
        ],
    ),
]

PRACTICE = [
    Reading(
        "small_numbers",
        usual=[2, 6, 1],
        why="The `if` leaves out the red 7. Of each other card, the list gets just the number.",
    ),
    Prediction(
        "matching_cards",
        usual=16,
        why="8 other cards are blue, and 8 other cards are 7s. So 64 of the 80 miss.",
    ),
    Prediction(
        "lucky_deals",
        usual=85,
        why="""Only one card in five matches, but you get eight tries.

        Other luck can give a slightly different answer, so a simulation gives only an estimate.""",
    ),
    Simulation(
        "own_deals",
        question="How often can you play at once?",
        chance=1 - perm(64, 8) / perm(80, 8),
        why="It is exact: 1 − 64/80 × 63/79 × … × 57/73.",
        usual="70f8b288",
    ),
    Bug(
        answers.source("high_cards"),
        fix=("        return found", "    return found"),
        cases=[ding.cards(hand) for hand in ("red 7", "red 2, blue 9", "red 6, red 5, pink 8")],
        hints=[
            "How many cards does it look at?",
            "A `return` inside a loop ends the loop at once.",
        ],
    ),
    Prediction(
        "always_closer",
        usual=False,
        why="""It wobbles, but the wobbles shrink. Change the 7 in `random.seed(7)`, and run both
        cells again: other wobbles settle near the same line.""",
    ),
    Ordering(
        """
        def all_happen(chances):
            result = 1
            for chance in chances:
                result = result * chance
            return result
        """,
        cases=[[0.5], [0.5, 0.5], [0.8, 0.5, 0.25]],
        hints=["`result` needs a value before the loop uses it.", "Return it after the loop."],
    ),
]
