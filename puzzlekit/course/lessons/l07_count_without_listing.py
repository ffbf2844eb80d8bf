"""Checks and hints for lesson 7, Count without listing."""

from collections import Counter
from typing import Any

import puzzlekit as pk
from puzzlekit.course.exercise import Bug, Exercise, Ordering, Prediction, Reading
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import SOLVERS, rectangle
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import tilings
from puzzlekit.tiling.shapes import Shape, shift

answers = Solutions(__name__)

LONGEST_LISTED = 8  # A longer strip has too many tilings to draw.


def boards() -> list[Shape]:
    boxes = [rectangle(rows, cols) for rows in (1, 2, 3, 4) for cols in (1, 2, 3, 4, 5)]
    bitten = [box - bite for box in boxes for bite in ({(0, 0), (0, 1)}, {(0, 0), (1, 0)})]
    holey = [rectangle(3, 3) - {(1, 1)}, rectangle(4, 4) - {(0, 0), (3, 3)}]
    holey.append(shift(rectangle(3, 4), (300, -500)))
    return sorted(dict.fromkeys(filter(None, [*boxes, *bitten, *holey])), key=len)


def big_boards() -> list[Shape]:
    """The last two have millions of tilings, too many to go through one by one."""
    return [rectangle(6, 6), rectangle(8, 8) - {(7, 0), (7, 7)}, rectangle(8, 8)]


def draw_strip(yours: Any, expected: int, length: int) -> Any:
    """Every tiling of a short strip. For a long one, the shorter strips that it leads to."""
    from puzzlekit.pictures.sketches import Sketch, plot_empty_strip, plot_nodes

    def grow(length: int, levels: int) -> Sketch:
        return Sketch(str(length), [grow(length - cut, levels - 1) for cut in (1, 3) if levels])

    if length == 0:
        return plot_empty_strip(3, "Length 0 has no squares.\nIts one way is to lay nothing.")
    if length <= LONGEST_LISTED:
        strip = Puzzle("square", [rectangle(3, length)], [rectangle(1, 3)] * length)
        return pk.plot_boards({f"Way {n}": way for n, way in enumerate(tilings(strip), start=1)})
    tree = grow(length, levels=3)
    repeats = [label for label, times in Counter(tree.labels()).items() if times > 1]
    title = "Each length needs two shorter ones.\nThe orange ones come up more than once."
    return plot_nodes(tree, title, marked=repeats)


GRID = "square"
EXERCISES = [
    Exercise(
        answers.tromino_ways,
        kits_own=SOLVERS,
        cases=range(23),
        draw=draw_strip,
        hints=[
            "The first bar stands upright, or it lies flat. Then what must lie below it?",
            "Upright leaves a strip that is 1 shorter. Flat leaves one that is 3 shorter.",
            "Lengths 0, 1 and 2 have one way each: no bar can lie flat.",
        ],
    ),
    Exercise(
        answers.fast_tromino_ways,
        kits_own=SOLVERS,
        cases=[*range(16), *range(80, 201, 20)],
        draw=draw_strip,
        hints=[
            "Begin with the base case of `tromino_ways`: lengths 0, 1 and 2 have one way each.",
            "Follow `quick_ways` in the lesson: if `length not in memo`, work it out and store it.",
            "The function must call itself, `fast_tromino_ways`, and not the slow `tromino_ways`.",
        ],
    ),
    Exercise(
        answers.after_first_domino,
        extension=True,
        hashable=True,
        any_order=True,
        cases=boards,
        hints=[
            "The first square's partner is `(row, col + 1)` or `(row + 1, col)`.",
            "If the partner is `in empty`, what remains is `empty - {(row, col), partner}`.",
        ],
    ),
    Exercise(
        answers.domino_ways,
        kits_own=SOLVERS,
        extension=True,
        cases=lambda: [*boards(), *big_boards()],
        lines=3_000_000,
        hints=[
            "If `len(empty) == 0`, nothing is left to cover: you have found one way.",
            "Otherwise add up `domino_ways(rest)` for each `rest` in `after_first_domino(empty)`.",
        ],
    ),
]

PRACTICE = [
    Prediction("tilings_of_four", usual=5, why="Compare these with your sketches."),
    Prediction(
        "tilings_of_eight", usual=34, why="Each number is the sum of the two before it: 13 + 21."
    ),
    Prediction(
        "calls_without_a_memo",
        usual=242_785,
        why="""That is more calls than tilings! It answers the same few questions over and over:
        `calls.count(5)` shows that it worked out `ways(5)` 10,946 times.""",
    ),
    Reading(
        "hops_over_five",
        usual=2,
        why="""The frog hops 2 and then 3, or 3 and then 2. Each first hop leaves a smaller problem,
        and their counts are added. To watch, run `step_through(hops, 5)`.""",
    ),
    Bug(
        answers.source("routes"),
        fix=("*", "+"),
        cases=[(right, down) for right in range(4) for down in range(4)],
        hints=[
            "Draw the routes for one block right and one down.",
            "A route begins to the right, or else downwards. How do two such counts combine?",
        ],
    ),
    Prediction(
        "runs_with_a_memo",
        usual=101,
        why="""Once for each length from 0 to 100. No computer could list all those tilings, yet we
        know exactly how many there are.""",
    ),
    Prediction(
        "chessboard_tilings",
        usual=12_988_816,
        why="The formula gives the very same number. You can run it in the extension.",
    ),
    Reading(
        "printed_under_cache",
        usual="3 4",
        why="The second `double(3)` comes from the memo, so its lines do not run again.",
    ),
    Ordering(
        '''
        def remembered_square(number, memo):
            """The number times itself. Use the memo if it knows, and if not, tell it."""
            if number not in memo:
                answer = number * number
                memo[number] = answer
            return memo[number]
        ''',
        cases=[(3, {}), (3, {3: 9}), (4, {3: 9})],
        may_change_input=True,
        hints=["Look in the memo first.", "Work the answer out before you write it down."],
    ),
    Bug(
        answers.source("quick_hops"),
        fix=("    if stones == 0:", "    if stones < 0:\n        return 0\n    if stones == 0:"),
        cases=[(stones, {}) for stones in (0, 1, 2, 3, 5, 60)],
        may_change_input=True,
        hints=[
            "`quick_hops(1, {})` asks about -1, and that asks about -3. What should stop this?",
            "A hop that goes too far gives 0 ways. Add that base case, as in `hops`.",
        ],
    ),
    Prediction(
        "flat_or_upright",
        usual=0,
        why="""What can still happen depends only on which cells are empty, and not on how we got
        there. So the empty cells are the key for the memo. A key must not change, so it is a
        `frozenset`.""",
    ),
    Prediction(
        "tilings_of_ten",
        usual=258_584_046_368,
        why="Two methods that share nothing agree in all twelve digits. That is hardly luck.",
    ),
]
