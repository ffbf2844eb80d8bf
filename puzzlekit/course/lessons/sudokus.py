"""The Sudokus of lesson 13, and a judge that owes nothing to any search."""

import random
from itertools import product
from typing import Any

Grid = list[list[int]]

DIGITS = list(range(1, 10))
CELLS = list(product(range(9), repeat=2))
GROUPS = {
    "Row {number} does not hold each of 1 to 9 once.": lambda row, col: row,
    "Column {number} does not hold each of 1 to 9 once.": lambda row, col: col,
    "A box of 3 by 3 does not hold each of 1 to 9 once.": lambda row, col: row // 3 * 3 + col // 3,
}


def with_gaps(gaps: int) -> Grid:
    """A full grid with some cells emptied, so it has a solution."""
    luck = random.Random(gaps)
    digits, empty = luck.sample(DIGITS, 9), luck.sample(CELLS, gaps)
    return [
        [0 if (row, col) in empty else digits[(3 * row + row // 3 + col) % 9] for col in range(9)]
        for row in range(9)
    ]


def impossible() -> Grid:
    """No digits clash yet. But the top row has two gaps, and its 9 can go in neither."""
    grid = [[0] * 9 for _ in range(9)]
    grid[0][:7] = DIGITS[:7]
    grid[1][6] = 9
    return grid


def cases() -> list[tuple[Grid]]:
    return [*((with_gaps(gaps),) for gaps in (0, 1, 5, 25, 42, 48)), (impossible(),)]


def describe(grid: Grid) -> str:
    return "\n".join(map(str, grid))


def judge(yours: Any, grid: Grid) -> str | None:
    if grid == impossible():
        return None if yours is None else "This Sudoku has no solution, so the answer is `None`."
    if yours is None:
        return "This Sudoku has a solution. After a dead end, is the cell emptied again?"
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
