"""Checks and hints for lesson 10, Interruptions."""

from collections import Counter
from itertools import product, takewhile
from typing import Any

from puzzlekit import ding
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import describe_view, draw_view, real_views
from puzzlekit.course.practice.tasks import Bug, Ordering, Prediction, Reading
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
    ]
    return [*map(ding.situation, made), *real_views()[:120:2]]


def judges_of(card: str) -> list[Function]:
    """The kit's ways to tell whether a card's words are true."""
    return [vars(View)["callable"].fget, ding.Condition.holds, ding.card(card).condition.test]


def colour_counts(view: View) -> list[int]:
    return list(Counter(card.colour for card in view.hand).values())


def logs() -> list[Log]:
    """Every short log that can happen with three seats."""
    found: list[Log] = [[]]
    for log in found:  # The list grows while we walk along it.
        turn = answers.whose_turn(log, 3)
        events = [(turn, "draw" if log else "play"), (2, "call"), (0, "cough"), (1, "cough")]
        if len(log) < 3:
            found += [[*log, event] for event in [*events, (2, "yawn")]]
    return [*found, [(0, "play"), (2, "cough"), (1, "play")], [(1, "cough"), (1, "laugh")]]


def still_counting(log: Log) -> Log:
    return list(takewhile(lambda event: event[1] not in MOVES, reversed(log)))


def last_move(log: Log) -> int:
    """The place in the log of the last play, draw or call, or -1."""
    return len(log) - len(still_counting(log)) - 1


def other_coughed(log: Log, me: int) -> bool:
    return any(what == "cough" and seat != me for seat, what in log)


def draw_left(yours: Any, expected: int, seat: int, players: int) -> Any:
    from puzzlekit.pictures.ding.cases import plot_seats

    marks = {"Start": seat, "Yours": yours, "Expected": expected}
    return plot_seats(f"Who is on the left of seat {seat}?", players, marks)


def draw_turn(yours: Any, expected: int, log: Log, players: int) -> Any:
    from puzzlekit.pictures.ding.cases import Box, plot_seats

    last = last_move(log)
    steps = [Box(f"seat {seat}", what, i == last) for i, (seat, what) in enumerate(log)]
    title = "The last play, draw or call decides who is next"
    if last < 0:
        title = "No play, draw or call yet, so seat 0 starts"
    return plot_seats(title, players, {"Yours": yours, "Expected": expected}, steps)


def draw_coughs(yours: Any, expected: bool, log: Log, me: int) -> Any:
    from puzzlekit.pictures.ding.cases import Box, plot_steps

    steps = []
    for i, (seat, what) in enumerate(log):
        counts = what == "cough" and seat != me and i > last_move(log)
        steps.append(Box(f"seat {seat}" + " (me)" * (seat == me), what, counts))
    title = (
        "A cough in bold still counts when I call"
        if expected
        else "No cough by somebody else still counts"
    )
    return plot_steps(title, [*steps, Box(f"seat {me} (me)", "DING!")])


EXERCISES = [
    Exercise(
        answers.adds_to_ten,
        kits_own=judges_of("yellow 2"),
        cases=piles,
        describe=describe_view,
        draw=draw_view,
        mistakes={
            lambda view: sum(card.number for card in view.discards[:2]) == 10: (
                "Your answers fit the bottom two cards. The top card is the last one."
            ),
            lambda view: sum(card.number for card in view.discards) == 10: (
                "Your answers fit the sum of the whole pile. Only the top two cards count."
            ),
        },
        hints=[
            "First deal with the short pile: `if len(view.discards) < 2`.",
            "The top card's number is `view.discards[-1].number`.",
        ],
    ),
    Exercise(
        answers.three_of_a_colour,
        kits_own=judges_of("red 2"),
        cases=hands,
        describe=describe_view,
        draw=draw_view,
        mistakes={
            lambda view: 3 in colour_counts(view): (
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
        cases=lambda: [(seat, players) for players in range(2, 8) for seat in range(players)],
        draw=draw_left,
        mistakes={
            lambda seat, players: seat + 1: "You always add 1, but after the last seat comes 0.",
            lambda seat, players: (seat + 1) % 4: (
                "Your answers fit four players, but there are not always four."
            ),
        },
        hints=[
            "Add 1. If that reaches `players`, you want 0.",
            "`% players` turns `players` into 0, and leaves smaller numbers alone.",
        ],
    ),
    Exercise(
        answers.whose_turn,
        cases=lambda: list(product(logs(), (3, 4))),
        draw=draw_turn,
        mistakes={
            lambda log, players: answers.left_of(log[-1][0], players) if log else 0: (
                "In your answers a cough or a yawn changes whose turn it is. It should not."
            ),
            lambda log, players: sum(what in MOVES for _, what in log) % players: (
                "After a call the turn jumps: it goes to the left of the seat that called."
            ),
            lambda log, players: answers.whose_turn([e for e in log if e[1] != "call"], players): (
                "A call changes the turn too."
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
        mistakes={
            other_coughed: "That cough is too late: a play, a draw or a call came after it.",
            lambda log, me: other_coughed(still_counting(log), -1): (
                'Your own cough does not count: "someone" means anyone else.'
            ),
            lambda log, me: other_coughed(log[-1:], me): (
                "A cough need not be the very last event. A yawn or another cough does not end it."
            ),
        },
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
