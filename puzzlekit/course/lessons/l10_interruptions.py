"""Checks and hints for lesson 10, Interruptions."""

from collections import Counter
from itertools import product
from typing import Any

from puzzlekit import ding
from puzzlekit.course.exercise import Bug, Exercise, Function, Ordering, Prediction, Reading
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import MOST_DRAWN, draw_steps, real_views
from puzzlekit.ding import vocabulary
from puzzlekit.ding.view import View

answers = Solutions(__name__)

Log = list[tuple[int, str]]
MOVES = ("play", "draw", "call")


def piles() -> list[View]:
    made = ["red 4, red 6", "red 4, red 5", "red 4, red 7", "red 1, red 3, red 7", "red 5", "red 2"]
    views = [ding.situation("yellow 2", pile) for pile in [*made, "red 4, red 6, red 9"]]
    return views + real_views()[:120:2]


def hands() -> list[View]:
    made = [
        "red 2, red 5",
        "red 2, red 5, red 9",
        "red 2, pink 2, grey 2",
        "red 2, pink 1, pink 4, pink 8",
        "red 2, pink 1, red 4, grey 8, red 6",
        "red 2, red 5, red 7, red 9",
        ", ".join(f"red {number}" for number in range(1, 10)),
    ]
    return [*map(ding.situation, made), *real_views()[:120:2]]


def judges_of(card: str) -> list[Function]:
    """The kit's ways to tell whether a card's words are true."""
    return [vars(View)["callable"].fget, ding.Condition.holds, ding.card(card).condition.test]


def logs() -> list[Log]:
    """Every short log that can happen with three seats, and some longer ones."""
    found: list[Log] = [[]]
    for log in found:  # The list grows while we walk along it.
        turn = answers.whose_turn(log, 3)
        events = [(turn, "draw" if log else "play"), (2, "call"), (0, "cough"), (1, "cough")]
        if len(log) < 3:
            found += [[*log, event] for event in [*events, (2, "yawn")]]
    found += [[(0, "play"), (2, "cough"), (1, "play")], [(1, "cough"), (1, "laugh")]]
    return [*found, [(0, "play"), (1, "cough"), *[(2, "yawn")] * 12]]


def last_move(log: Log) -> int:
    """The place in the log of the last play, draw or call, or -1."""
    return max((place for place, (_, what) in enumerate(log) if what in MOVES), default=-1)


def draw_left(yours: Any, expected: int, seat: int, players: int) -> Any:
    from puzzlekit.pictures.sketches import plot_seats

    marks = {"Start": seat, "Yours": yours, "Expected": expected}
    title = f"Who is on the left of seat {seat}?"
    return plot_seats(title, players, marks) if players <= MOST_DRAWN else None


def draw_turn(yours: Any, expected: int, log: Log, players: int) -> Any:
    from puzzlekit.pictures.sketches import Box, plot_seats

    last = last_move(log)
    steps = [Box(f"seat {seat}", what, i == last) for i, (seat, what) in enumerate(log)]
    title = "The last play, draw or call decides who is next"
    if last < 0:
        title = "No play, draw or call yet, so seat 0 starts"
    return plot_seats(title, players, {"Yours": yours, "Expected": expected}, steps)


def draw_coughs(yours: Any, expected: bool, log: Log, me: int) -> Any:
    steps = []
    for i, (seat, what) in enumerate([*log, (me, "DING!")]):
        counts = what == "cough" and seat != me and i > last_move(log)
        steps.append((f"seat {seat}" + " (me)" * (seat == me), what, counts))
    title = "A cough in bold still counts" if expected else "No cough by somebody else still counts"
    return draw_steps(title, steps)


EXERCISES = [
    Exercise(
        answers.adds_to_ten,
        kits_own=judges_of("yellow 2"),
        cases=piles,
        hints=[
            "First deal with the short pile: `if len(view.discards) < 2`.",
            "The top card's number is `view.discards[-1].number`.",
        ],
    ),
    Exercise(
        answers.three_of_a_colour,
        kits_own=judges_of("red 2"),
        cases=hands,
        mistakes={
            lambda view: 3 in Counter(card.colour for card in view.hand).values(): (
                "You say False for four of a colour, but four include three."
            ),
        },
        hints=[
            "Make a list of the colours in your hand.",
            "`colours.count(colour)` says how often one is in the list. Try each colour.",
        ],
    ),
    Exercise(
        answers.left_of,
        kits_own=[vocabulary.left_of, ding.Game.left_of],
        cases=[(seat, n) for n in [*range(2, 8), 300] for seat in range(n)[-7:]],
        draw=draw_left,
        hints=[
            "Add 1. If that reaches `players`, you want 0.",
            "`% players` turns `players` into 0, and leaves smaller numbers alone.",
        ],
    ),
    Exercise(
        answers.whose_turn,
        cases=lambda: [*product(logs(), (3, 4)), *(([(seat, "call")], 9) for seat in (7, 8))],
        draw=draw_turn,
        mistakes={
            lambda log, players: sum(what in MOVES for _, what in log) % players: (
                "After a call the turn jumps: it goes to the left of the seat that called."
            ),
        },
        hints=[
            "Start with `turn = 0`, and go through the log in order.",
            'When `what in ["play", "draw", "call"]`, the turn becomes `left_of(seat, players)`.',
        ],
    ),
    Exercise(
        answers.cough_counts,
        kits_own=[View.someone, *judges_of("white 3")],
        extension=True,
        cases=lambda: list(product(logs(), (0, 2))),
        draw=draw_coughs,
        hints=[
            "Go through the log with one variable: does a cough count at this moment?",
            "Somebody else's cough sets it to True. A play, a draw or a call sets it to False.",
        ],
    ),
]

PRACTICE = [
    Reading(
        "one_higher_pile",
        usual=False,
        why="The 6 is on top. It is one lower than the 7 below it, and not one higher.",
    ),
    Bug(
        answers.source("has_repeat"),
        fix=("== 2", ">= 2"),
        cases=[[4, 7], [4, 7, 4], [5, 5, 5], [1, 2, 2], [3, 8, 8, 8, 8]],
        hints=["How often is 5 in `[5, 5, 5]`?", "Three times is more than once, too."],
    ),
    Prediction(
        "after_the_call",
        choices=["0", "1", "2", "3"],
        usual=3,
        why="Seat 3 is on the caller's left. So seats 0 and 1 both lose their turn.",
    ),
    Prediction(
        "card_between",
        choices=["upheld", "too late", "false"],
        usual="too late",
        why="""The words were true a moment ago, but a cough counts only until the next play, draw
        or call. So the same things in another order make another game.""",
    ),
    Reading(
        "who_coughed",
        usual=[3, 2],
        why="Each pair gives one `seat` and one `what`. The list keeps the seats that coughed.",
    ),
    Ordering(
        """
        def last_to_cough(log):
            found = None
            for seat, what in log:
                if what == "cough":
                    found = seat
            return found
        """,
        cases=[[(0, "play")], [(1, "cough"), (2, "yawn")], [(1, "cough"), (2, "cough")]],
        hints=["Before the loop, nobody has coughed.", "Each cough replaces the one before."],
    ),
    Prediction(
        "share_called",
        usual=39,
        why="""Bots do not really cough. We roll dice for that, at rates that we made up. Keep that
        in mind: it will matter in lesson 12.""",
    ),
]
