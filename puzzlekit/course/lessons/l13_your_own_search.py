"""Checks and hints for lesson 13, Your own search."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from puzzlekit.course.exercise import Bug, Exercise, Function, Ordering, Prediction, Reading, WarmUp
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.values import shown

answers = Solutions(__name__)

Queens = list[int]
Sudoku = list[list[int]]
Checker = Callable[[Queens], bool]

#: A board of this size has a solution, but is too big for trying every order of the columns.
BIG = 13
SOLVED = [0, 4, 7, 5, 2, 6, 1, 3]
DIGITS = list(range(1, 10))
CELLS = list(product(range(9), repeat=2))
GROUPS = {
    "Row {number} does not hold each of 1 to 9 once.": lambda row, col: row,
    "Column {number} does not hold each of 1 to 9 once.": lambda row, col: col,
    "A box of 3 by 3 does not hold each of 1 to 9 once.": lambda row, col: row // 3 * 3 + col // 3,
}


def checker_of(attack: Callable[[int, int], bool]) -> Checker:
    """`attack(down, across)` says whether two queens that are so far apart attack."""

    def checker(queens: Queens) -> bool:
        pairs = combinations(range(len(queens)), 2)
        return not any(attack(b - a, queens[b] - queens[a]) for a, b in pairs)

    return checker


def last_is_safe(queens: Queens) -> bool:
    return all(
        abs(queens[-1] - column) not in (0, up) for up, column in enumerate(queens[-2::-1], 1)
    )


#: The bugs that a learner's tests must catch. They are also the usual mistakes in `no_attacks`.
PLANTED: dict[Checker, str] = {
    lambda queens: True: "It says `True` to every list.",
    lambda queens: False: "It says `False` to every list.",
    checker_of(lambda down, across: abs(across) == down): "It misses two queens in one column.",
    checker_of(lambda down, across: across in (0, down)): (
        "It misses an attack along a diagonal that goes down to the left."
    ),
    checker_of(lambda down, across: across in (0, -down)): (
        "It misses an attack along a diagonal that goes down to the right."
    ),
    checker_of(lambda down, across: down == 1 and abs(across) <= 1): (
        "It misses an attack between queens that are two or more rows apart."
    ),
    last_is_safe: "It misses an attack that the last queen has no part in.",
    lambda queens: queens != [] and answers.no_attacks(queens): "It is wrong about the empty list.",
}
CHECKERS = [answers.no_attacks, *PLANTED]


@dataclass(frozen=True)
class Testing:
    """What a learner's tests made of one checker."""

    failed: bool
    last_call: str

    def __repr__(self) -> str:
        return "a test failed" if self.failed else "no test failed"


def run_tests(tests: Function, number: int) -> Testing:
    calls = [""]

    def checker(queens: Queens) -> bool:  # One wrapper for all, so only their answers differ.
        answer = CHECKERS[number](queens)
        calls[0] = f"`checker({shown(queens)})` is `{answer}`"
        return answer

    try:
        failed = tests(checker) is False
    except AssertionError:
        failed = True
    return Testing(failed, calls[0])


def judge_tests(testing: Testing, number: int) -> str | None:
    bug = PLANTED.get(CHECKERS[number])
    if not testing.last_call:
        return "Your tests must call `checker`, the function that they are given."
    if testing.failed and not bug:
        return f"A right checker fails your tests. They got as far as this: {testing.last_call}."
    if bug and not testing.failed:
        return f"A checker with a bug gets past your tests. {bug} Add a test that shows this."
    return None


def judge_placing(yours: Any, n: int, queens: Queens) -> str | None:
    if n < BIG and answers.place_queens(n, queens) is None:
        return None if yours is None else "This board cannot be finished, so the answer is `None`."
    if yours is None:
        return "This board can be finished."
    if not isinstance(yours, list | tuple) or any(type(column) is not int for column in yours):
        return "Return the whole list of columns, such as `[1, 3, 0, 2]`."
    if len(yours) != n:
        return f"The board has {n} rows, so the list must be {n} long."
    if not set(yours) <= set(range(n)):
        return f"The columns of this board go from 0 to {n - 1}."
    if list(yours[: len(queens)]) != queens:
        return "The queens that are on the board already must stay where they are."
    return None if answers.no_attacks(list(yours)) else "Two of your queens attack each other."


def lists_to_check() -> list[Queens]:
    short = [list(columns) for size in range(4) for columns in product(range(4), repeat=size)]
    moved = [[*SOLVED[:row], (SOLVED[row] + 3) % 8, *SOLVED[row + 1 :]] for row in range(8)]
    far_apart = [[0, 2, 5, 3], [0, 2, 4, 1, 7, 0], [0, 2, 4, 6, 1, 3, 5, 7]]
    thirty = [*range(1, 30, 2), *range(0, 30, 2)]
    big = [thirty, [*thirty, 31], [int("300"), 0, int("300")]]  # Two equal numbers are two objects.
    return [*short, [1, 3, 0, 2], *far_apart, SOLVED, *moved, *big]


def boards() -> list[tuple[int, Queens]]:
    """Some are begun, so a table of the published counts is not enough."""
    small = [(4, [1, 3, 0, 2]), (4, [1, 3, 0]), (4, [2]), (4, [0]), (1, []), (2, []), (3, [])]
    return [*small, (4, []), (5, [4]), (5, []), (6, [0]), (6, []), (7, [3]), (7, []), (8, [])]


def draw_board(yours: Any, expected: Any, n: int, queens: Queens) -> Any:
    from puzzlekit.pictures.queens import plot_queens

    return plot_queens(yours if isinstance(yours, list | tuple) else queens, n)


def draw_list(yours: Any, expected: bool, queens: Queens) -> Any:
    size = max(4, len(queens), *(column + 1 for column in queens))
    return draw_board(None, None, size, queens) if size <= BIG else None


def with_gaps(gaps: int) -> Sudoku:
    """A full grid with some cells emptied, so it has a solution."""
    luck = random.Random(gaps)
    digits, empty = luck.sample(DIGITS, 9), luck.sample(CELLS, gaps)
    return [
        [0 if (row, col) in empty else digits[(3 * row + row // 3 + col) % 9] for col in range(9)]
        for row in range(9)
    ]


def impossible() -> Sudoku:
    """No digits clash yet. But the top row has two gaps, and its 9 can go in neither."""
    grid = [[0] * 9 for _ in range(9)]
    grid[0][:7] = DIGITS[:7]
    grid[1][6] = 9
    return grid


def sudokus() -> list[Sudoku]:
    return [*map(with_gaps, (0, 1, 5, 25, 42, 48)), impossible()]


def judge_sudoku(yours: Any, grid: Sudoku) -> str | None:
    if grid == impossible():
        return None if yours is None else "This Sudoku has no solution, so the answer is `None`."
    if yours is None:
        return "This Sudoku has a solution."
    if not isinstance(yours, list | tuple) or [len(row) for row in yours] != [9] * 9:
        return "Return the filled grid: a list of 9 rows, each a list of 9 numbers."
    if any(grid[row][col] not in (0, yours[row][col]) for row, col in CELLS):
        return "A digit that was given has been changed."
    if any(0 in row for row in yours):
        return "Some cells are still empty."
    for (fault, group), number in product(GROUPS.items(), range(9)):
        if sorted(yours[row][col] for row, col in CELLS if group(row, col) == number) != DIGITS:
            return fault.format(number=number)
    return None


EXERCISES = [
    Exercise(
        answers.no_attacks,
        cases=lists_to_check,
        draw=draw_list,
        mistakes={
            **PLANTED,
            checker_of(lambda down, across: across == 0): "It misses attacks along the diagonals.",
        },
        hints=[
            "Begin with `def no_attacks(queens):`. Look at every pair of rows, with two loops.",
            "`for row in range(len(queens)):` and inside it `for above in range(row):`.",
            "For each pair, ask `two_attack(queens, above, row)`, which you wrote as a warm-up.",
            "Return `False` at the first attack. Return `True` only after both loops have ended.",
        ],
    ),
    Exercise(
        answers.queen_tests,
        run=run_tests,
        judge=judge_tests,
        cases=range(len(CHECKERS)),
        describe=lambda number: (
            f"planted bug {number} of {len(PLANTED)}" if number else "a checker that is right"
        ),
        hints=[
            "Begin with `def queen_tests(checker):`. Each line is `assert checker(...)` for a good "
            "list, or `assert not checker(...)` for a bad one.",
            "Give each bad list just one attack. A second one would hide that the first is missed.",
            "Use `plot_queens` to draw an attack that the bug misses. Make that list a test.",
        ],
    ),
    Exercise(
        answers.place_queens,
        judge=judge_placing,
        cases=lambda: [*boards(), (BIG, [])],
        draw=draw_board,
        may_change_input=True,
        lines=20_000_000,
        hints=[
            "Begin with `def place_queens(n, queens):`. When is the list finished? Return it then.",
            "The choices are the columns, `range(n)`. One fits if `no_attacks(queens + [column])`.",
            "For a column that fits, call `place_queens` with the longer list. If that does not "
            "give `None`, return what it gives. Otherwise let the loop go on.",
        ],
    ),
    Exercise(
        answers.count_queens,
        cases=lambda: [*boards(), (9, [])],
        draw=draw_board,
        may_change_input=True,
        mistakes={
            lambda n, queens: answers.count_queens(n, []): (
                "That is the count for an empty board. The given queens must stay where they are."
            ),
        },
        lines=20_000_000,
        hints=[
            "It has the shape of `place_queens`. A finished board is 1 solution.",
            "Start a total at 0. Add what each deeper call gives, and return it after the loop.",
        ],
    ),
    Exercise(
        answers.solve_sudoku,
        extension=True,
        judge=judge_sudoku,
        cases=sudokus,
        describe=lambda grid: "\n".join(map(str, grid)),
        may_change_input=True,
        lines=20_000_000,
        hints=[
            "Find the first cell that holds 0. If there is none, the grid is finished.",
            "The box of a cell begins at row `row // 3 * 3` and column `col // 3 * 3`.",
            "Write a digit that fits, and go deeper. If no digit works, write 0 again and return "
            "`None`.",
        ],
    ),
]

PRACTICE = [
    Reading(
        "queens_apart",
        usual=(2, 2),
        why="""The queens are 2 rows apart and 2 columns apart. When those two numbers are equal,
        the queens share a diagonal. That is the red line in the picture.""",
    ),
    WarmUp(
        answers.source("two_attack"),
        cases=[(q, *rows) for q in ([0, 2, 0], [1, 0, 3]) for rows in combinations(range(3), 2)],
        hints=[
            "The queens are `abs(queens[row] - queens[above])` columns apart.",
            "They attack if that number is 0, or if it equals `row - above`.",
        ],
    ),
    Reading(
        "pairs_of_rows",
        usual=[(0, 1), (0, 2), (1, 2)],
        why="Row 0 has no row above it. Row 1 has one, and row 2 has two. So each pair comes once.",
    ),
    Ordering(
        """
        def all_different(numbers):
            for later in range(len(numbers)):
                for earlier in range(later):
                    if numbers[earlier] == numbers[later]:
                        return False
            return True
        """,
        cases=[[4, 7], [4, 4], [4, 7, 4], []],
        hints=["One equal pair is enough for `False`. `True` must wait until both loops end."],
    ),
    Prediction(
        "tests_of_rising",
        formerly="weak_tests",
        usual="missed",
        choices=["caught", "missed"],
        why="""`rising` looks at the first two numbers only, and in both tests that is enough.
        `assert not checker([1, 3, 2])` would catch it. Tests that pass do not prove code right.
        A good test aims at one way of being wrong.""",
    ),
    Prediction(
        "square_chain",
        usual=True,
        why="""With 1 to 8, the longest row has only four numbers: 8, 1, 3, 6. And 15 is the first
        size after 1 that has a chain. Check the one below in your head: it takes just 14 sums.""",
    ),
    Reading(
        "longer_row",
        usual=[8, 1],
        why="""`row + [3]` makes a new list, and leaves `row` as it was. So after a dead end there
        is nothing to take back: the search still has the shorter list.""",
    ),
    Prediction(
        "work_to_find",
        usual=987_165,
        why="""The work of checking grows by one sum for each new number. The work of finding
        jumps about, because a search can be lucky, but it soon leaves checking far behind.
        In the chart, each number up the side is ten times the one below.""",
    ),
    Bug(
        answers.source("frog_ways"),
        fix=("ways = frog", "ways += frog"),
        cases=range(7),
        hints=["The frog has two first hops. Do the ways after both of them reach the total?"],
    ),
]
