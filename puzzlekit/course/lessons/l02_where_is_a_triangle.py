"""Checks and hints for lesson 2, Where is a triangle?"""

from itertools import pairwise
from typing import Any

from puzzlekit.course.exercise import Bug, Exercise, Ordering, Prediction, Reading
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import rectangle, small_shapes
from puzzlekit.tiling.grids import TRIANGLE, Cell, points_up
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import border, pieces, shift
from puzzlekit.ubongo.generator import perimeter

answers = Solutions(__name__)

WITH_A_HOLE = rectangle(3, 7) - {(1, 3)}
SPECKS = frozenset((0, col) for col in range(0, 180, 2))


def some_cells() -> list[Cell]:
    """Cells near the corner first, then those with negative coordinates."""
    cells = [(row, col) for row in range(-3, 5) for col in range(-3, 5)]
    cells.sort(key=lambda cell: (min(cell) < 0, abs(cell[0]) + abs(cell[1])))
    return [*cells, (100, 37), (300, 300), (-2001, 1000)]


def some_shapes() -> list[set[Cell]]:
    return [set(shape) for shape in [*small_shapes(6), WITH_A_HOLE, SPECKS]]


def slides() -> list[tuple[set[Cell], int, int]]:
    steps = [(0, 2), (1, 1), (2, 0), (1, -1), (-1, 3), (0, 0), (300, -500)]
    return [(set(shape), *step) for shape in small_shapes(4) for step in steps]


def whole_and_broken() -> list[set[Cell]]:
    """Whole shapes, the same with a cell missing, and the same after an odd slide."""
    whole = [set(shape) for shape in small_shapes(6)]
    broken = [shape - {cell} for shape in whole[2:24] for cell in sorted(shape)[1:3]]
    shapes = [*whole, *broken, *(answers.slide(shape, 0, 1) for shape in whole[:20])]
    shapes += [{(0, 0), (0, 1), (0, 4), (0, 5)}, {(0, col) for col in range(-9, 9)}]
    shapes += [{*rectangle(2, 3), (0, 5)}, set(WITH_A_HOLE)]  # Counting edges cannot tell these.
    shapes += [set(rectangle(10, 26)), set(rectangle(10, 26) - shift(rectangle(10, 1), (0, 22)))]
    return sorted(shapes, key=len)


def journeys() -> list[tuple[set[Cell], Cell, Cell]]:
    """Some have two ways round, so that a flood that goes deep first takes the longer one."""
    shapes = [rectangle(1, 4), rectangle(2, 3), {(0, 0), (0, 2)}, WITH_A_HOLE]
    cases = [(set(shape), min(shape), goal) for shape in shapes for goal in sorted(shape)]
    return [*cases, (set(rectangle(2, 300)), (1, 299), (0, 0))]


def judge_path(yours: Any, shape: set[Cell], start: Cell, goal: Cell) -> str | None:
    if (best := answers.shortest_path(shape, start, goal)) is None:
        return None if yours is None else "No path leads to this goal, so the answer is `None`."
    if not yours or (yours[0], yours[-1]) != (start, goal):
        return "There is a path. Return a list of its cells, from the start to the goal."
    if any(b not in shape or b not in answers.neighbours(a) for a, b in pairwise(yours)):
        return "Each cell of a path must be in the shape, and be a neighbour of the one before it."
    if len(yours) > len(best):
        return f"Your path has {len(yours)} cells, but {len(best)} will do."
    return None


def none_alone(shape: set[Cell]) -> bool:
    return len(shape) == 1 or all(shape.intersection(answers.neighbours(cell)) for cell in shape)


GRID = "triangle"
EXERCISES = [
    Exercise(
        answers.is_up,
        kits_own=[points_up, TRIANGLE.keeps_shape, TRIANGLE.neighbours],
        cases=some_cells,
        mistakes={
            lambda cell: not points_up(cell): "Up and down are swapped: an even sum points up.",
            lambda cell: cell[1] % 2 == 0: (
                "Your answers follow the column alone. The row matters too."
            ),
        },
        hints=[
            "A number is even when `number % 2 == 0`.",
            "The number to test is `row + col`. A comparison is already True or False: return it.",
        ],
    ),
    Exercise(
        answers.neighbours,
        any_order=True,
        kits_own=[TRIANGLE.neighbours, border],
        cases=some_cells,
        mistakes={
            lambda cell: answers.slide(answers.neighbours((cell[0], cell[1] + 1)), 0, -1): (
                "Your third cell is across the tip. A triangle that points up has its base below."
            ),
        },
        hints=[
            "Two of the three neighbours are always the same: one to the left, one to the right.",
            "The third is across the level side. Where is that if the triangle points up?",
            "If `(row + col) % 2 == 0` the third is `(row + 1, col)`. Otherwise it is above.",
        ],
    ),
    Exercise(
        answers.slide,
        kits_own=[shift],
        cases=slides,
        hints=[
            "Build a new set. `for row, col in shape` gives you each cell's two numbers.",
            "The cell `(row, col)` lands on `(row + down, col + across)`.",
        ],
    ),
    Exercise(
        answers.perimeter,
        kits_own=[perimeter],
        extension=True,
        cases=some_shapes,
        mistakes={
            lambda shape: len(border(TRIANGLE, shape)): (
                "That is the number of outside cells, but one of them can touch along two edges."
            ),
        },
        hints=[
            "Each edge of a cell leads to one neighbour. When is that edge on the outside?",
            "Loop over the cells, and over `neighbours(cell)`. Count those `not in shape`.",
        ],
    ),
    Exercise(
        answers.in_one_piece,
        kits_own=[pieces, Puzzle.__init__],
        cases=whole_and_broken,
        lines=5_000_000,
        mistakes={none_alone: "Every cell here has a neighbour, yet there are two islands."},
        hints=[
            "While the to-do list is not empty, take a cell off it with `todo.pop()`.",
            "A neighbour gets wet if it is `in shape` and `not in wet`.",
            "Add such a neighbour to both `wet` and `todo`. Without `wet` the loop never ends.",
        ],
    ),
    Exercise(
        answers.shortest_path,
        extension=True,
        judge=judge_path,
        cases=journeys,
        hints=[
            "Begin with your flood fill. A cell is wet if it is `in paths`.",
            "When `other` gets wet from `here`, store `paths[other] = paths[here] + [other]`.",
            "Take the oldest cell off the list, with `todo.pop(0)`. Stop if it is the goal.",
        ],
    ),
]

PRACTICE = [
    Prediction(
        "far_triangle",
        usual=False,
        why="""A triangle points up when `row + col` is even. 10 + 37 is odd, so this one points
        down. The cell below touches only its tip.""",
    ),
    Reading(
        "even_tens",
        usual=[20, 40],
        why="Only the even numbers, 2 and 4, are kept. Each is multiplied by 10.",
    ),
    Prediction(
        "slide_by_five",
        usual=2,
        why="""It fell apart! Adding an odd number made each triangle point the other way.

        A slide keeps a shape only when `down + across` is even.""",
    ),
    Ordering(
        """
        def left_and_right(cell):
            row, col = cell
            left = (row, col - 1)
            right = (row, col + 1)
            return [left, right]
        """,
        cases=[(0, 0), (2, 5)],
        hints=["A name must get its value before a line can use it."],
    ),
    Prediction(
        "pieces_unseen",
        usual=3,
        why="""`(0, 0)`, `(0, 1)` and `(0, 2)` lie side by side. `(0, 4)` and `(1, 3)` touch other
        cells only at corners, so each is a piece by itself.""",
    ),
    Reading(
        "first_hole",
        usual="2 False",
        why="""2 is the first column that is missing. `break` leaves the loop there, so it never
        gets to 4. `hole` is now 2, so `hole is None` is `False`.""",
    ),
    Reading(
        "work_through",
        usual="2 7 1",
        why="""2 comes off first, and puts 7 on the list, which is then `[1, 7]`. So 7 is next, and
        1 is last. A to-do list can grow while you work through it.""",
    ),
    Ordering(
        """
        def downstream(pipes, start):
            wet = set()
            todo = [start]
            while len(todo) > 0:
                place = todo.pop()
                wet.add(place)
                todo = todo + pipes[place]
            return wet
        """,
        cases=[({1: []}, 1), ({1: [2], 2: []}, 1), ({1: [2, 3], 2: [4], 3: [], 4: [], 5: [1]}, 1)],
        hints=["In the loop, first take a place off the list. Only then can you use `place`."],
    ),
    Bug(
        answers.source("paint_row"),
        fix=("wet.add(other)", "wet.add(other)\n                todo.append(other)"),
        cases=[({1, 2}, 1), ({1, 2, 3}, 1), ({1, 2, 3, 5}, 3), ({1, 3, 4, 5, 6, 7}, 5)],
        hints=[
            "The paint gets only one step from the start. Watch the list `todo`.",
            "A line is missing. A cell that gets wet must also go on the to-do list.",
        ],
    ),
]
