"""Checks and hints for lesson 3, Turn and flip."""

from itertools import combinations_with_replacement

from puzzlekit.course.exercise import Bug, Exercise, Function, Ordering, Prediction, Reading, WarmUp
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import small_shapes
from puzzlekit.tiling.grids import SQUARE, TRIANGLE, Cell
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import (
    Shape,
    flipped,
    free_form,
    normal_form,
    orientations,
    shift,
    step_home,
    turned,
)

answers = Solutions(__name__)

#: The kit's ways to list the orientations of a shape.
LISTERS: list[Function] = [orientations, Puzzle.orientations]


def scattered() -> list[set[Cell]]:
    """Small shapes, at home and away from it."""
    steps = [(0, 0), (1, 1), (0, 2), (-2, -4), (301, -501)]
    return [set(shift(shape, step)) for shape in small_shapes() for step in steps]


def some_tiles() -> list[set[Cell]]:
    return [set(shift(shape, (1, 1))) for shape in small_shapes(6)[::2]]


def pairs() -> list[tuple[set[Cell], set[Cell]]]:
    """Pairs of tiles: the same, turned, flipped, and really different."""
    tiles = small_shapes()[::2]
    return [
        (set(a), set(shift(way, (1, 5))))
        for a, b in combinations_with_replacement(tiles, 2)
        if len(a) == len(b) or len(b) <= 3
        for way in (b, turned(TRIANGLE, b), flipped(TRIANGLE, b))
    ]


def rows_of_shapes() -> list[list[set[Cell]]]:
    up, down, diamond = {(1, 1)}, {(0, 1)}, {(0, 2), (0, 3)}
    short = [[up], [up, {(0, 4)}], [up, down], [diamond, up, {(1, 1), (1, 2)}, down, up], []]
    return [*short, scattered()[::3]]


def into_the_corner(shape: set[Cell]) -> Shape:
    top, left = map(min, zip(*shape, strict=True))
    return shift(shape, (-top, -left))


GRID = "triangle"
EXERCISES = [
    Exercise(
        answers.slide_home,
        kits_own=[normal_form, step_home, turned, flipped, *LISTERS],
        hashable=True,
        cases=scattered,
        mistakes={
            into_the_corner: (
                "Your shapes all end at column 0, even after an odd slide, which breaks a shape."
            ),
        },
        hints=[
            "Find `left` in the same way as `top`: it is the smallest column.",
            "If `top + left` is odd, make `left` one smaller, so that the slide becomes even.",
            "Each cell becomes `(row - top, col - left)`. Wrap the new set in `frozenset(...)`.",
        ],
    ),
    Exercise(
        answers.without_slid_copies,
        extension=True,
        cases=rows_of_shapes,
        hints=[
            "Keep a set of the normal forms that you have seen, and a list of the shapes to keep.",
            "If `slide_home(shape)` is not in the set, add it, and append `shape` to the list.",
        ],
    ),
    Exercise(
        answers.mirror,
        kits_own=[TRIANGLE.flip, SQUARE.flip, flipped],
        cases=scattered,
        hints=[
            "A cell 3 columns right of the mirror lands 3 columns left of it, in the same row.",
            "Build a new set in which each `(row, col)` has become `(row, -col)`.",
        ],
    ),
    Exercise(
        answers.all_turns,
        needs_set=True,
        kits_own=LISTERS,
        cases=some_tiles,
        hints=[
            "Start with an empty set, and repeat something six times.",
            "Each time, set `shape = turn_once(shape)`, and add `slide_home(shape)` to your set.",
        ],
    ),
    Exercise(
        answers.all_orientations,
        kits_own=LISTERS,
        cases=some_tiles,
        mistakes={
            answers.all_turns: (
                "You have the turns, but not the flip. This tile's mirror image is none of its "
                "turns."
            ),
        },
        hints=[
            "A tile has two sides: `shape` and `mirror(shape)`.",
            "Take `all_turns` of each side, and join the two sets with `|`.",
        ],
    ),
    Exercise(
        answers.same_tile,
        extension=True,
        kits_own=[free_form, *LISTERS],
        cases=pairs,
        hints=[
            "They are the same tile if `b` is one of the orientations of `a`.",
            "The orientations are all at home, so slide `b` home before you look for it with `in`.",
        ],
    ),
]

PRACTICE = [
    Prediction(
        "three_homes",
        usual=2,
        why="""`here` and `there` slide to the same cells, and a set keeps only one of them.

        `third` is upside down, which no slide can change. Column 0 is 3 up and 2 left, and 3 + 2 is
        odd. So it goes only 1 left, and stops at column 1.""",
    ),
    Reading(
        "top_left_corner",
        usual=(2, 5),
        why="""The smallest row is 2, and the smallest column is 5. They come from different cells:
        `(2, 5)` is not in the shape at all.""",
    ),
    WarmUp(
        answers.source("is_odd_slide"),
        cases=[(2, 4), (2, 5), (1, 3), (1, 4), (3, 0), (0, -3), (301, 500)],
        hints=["A number is odd if `number % 2 == 1`.", "Put the sum in brackets before the `%`."],
    ),
    Ordering(
        """
        def steps_to_home(top, left):
            steps_left = left
            if (top + steps_left) % 2 == 1:
                steps_left = steps_left - 1
            return (top, steps_left)
        """,
        cases=[(2, 4), (2, 5), (1, 3), (1, 4)],
        hints=["First try going all the way. If that is odd, go one column less."],
    ),
    Bug(
        answers.source("square_home"),
        fix=("col + left", "col - left"),
        cases=[{(2, 3)}, {(1, 5), (2, 4), (2, 5)}, {(0, -2), (0, -1)}],
        hints=["The rows come out right. Compare what happens to `row` and to `col`."],
    ),
    Prediction(
        "yacht_ways",
        usual=12,
        why="""Two sides with 6 turns each make 12. No tile has more: a second flip only brings the
        first side back.""",
    ),
    Reading(
        "any_big_tile",
        usual=(True, False),
        why="7 is over 6, and one is enough for `any`. But 5 is not over 5, so `all` is `False`.",
    ),
    Prediction(
        "equal_ways",
        usual=False,
        why="""Tiles 1, 5 and 7 have just 6. Each has a mirror line, so flipping it gives a shape
        that turning gives too.

        A move that leaves a shape looking the same is a symmetry. The more symmetries, the fewer
        orientations.""",
    ),
    Prediction(
        "hexagon_ways",
        usual=1,
        why="Every turn and every flip leaves it looking the same. All 12 moves are symmetries.",
    ),
    Ordering(
        """
        def hours_landed_on(hour, step):
            found = set()
            for _ in range(6):
                hour = (hour + step) % 12
                found.add(hour)
            return found
        """,
        cases=[(0, 6), (0, 4), (0, 1), (3, 5)],
        hints=["The hand jumps first. Then the hour that it has landed on goes into the set."],
    ),
]
