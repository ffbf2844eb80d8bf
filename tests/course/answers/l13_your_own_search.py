"""Other answers to lesson 13: right ones, and wrong ones with any phrase of their feedback."""

from itertools import combinations, permutations, product

PUBLISHED = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352]  # OEIS A000170


def by_sets(queens):
    lines = [{column + slope * row for row, column in enumerate(queens)} for slope in (-1, 0, 1)]
    return all(len(line) == len(queens) for line in lines)


def next_rows_only(queens):
    return all(abs(a - b) > 1 for a, b in zip(queens, queens[1:], strict=False))


def every_short_list(checker):
    lists = [list(columns) for size in range(4) for columns in product(range(5), repeat=size)]
    return all(checker(queens) == by_sets(queens) for queens in lists)


def good_lists_only(checker):
    assert checker([1, 3, 0, 2])


def two_attacks_at_once(checker):
    assert checker([])
    assert not checker([0, 0, 1])


def wrong_test(checker):
    assert checker([0, 1])


def own_checker_tested(checker):
    assert not by_sets([0, 0])


def from_the_right_in_place(n, queens):
    if len(queens) == n:
        return queens
    for column in reversed(range(n)):
        queens.append(column)
        if by_sets(queens) and from_the_right_in_place(n, queens):
            return queens
        queens.pop()
    return None


def never_backs_up(n, queens):
    if len(queens) == n:
        return queens
    for column in range(n):
        if by_sets([*queens, column]):
            return never_backs_up(n, [*queens, column])
    return None


def count_by_rows(n, queens):
    boards = [queens]
    for _ in range(len(queens), n):
        boards = [[*b, column] for b in boards for column in range(n) if by_sets([*b, column])]
    return len(boards)


def count_rooks(n, queens):
    return sum(1 for _ in permutations(range(n - len(queens))))


def sudoku(grid, boxes=True, undo=True):
    def options(row, col):
        return set(range(1, 10)) - {
            grid[r][c]
            for r, c in product(range(9), repeat=2)
            if r == row or c == col or (boxes and (r // 3, c // 3) == (row // 3, col // 3))
        }

    for row, col in product(range(9), repeat=2):
        if grid[row][col] == 0:
            for digit in sorted(options(row, col), reverse=True):
                grid[row][col] = digit
                if sudoku(grid, boxes, undo):
                    return grid
            grid[row][col] *= not undo
            return None
    return grid


RIGHT = {
    "no_attacks": by_sets,
    "queen_tests": every_short_list,
    "place_queens": from_the_right_in_place,
    "count_queens": count_by_rows,
    "solve_sudoku": sudoku,
}
WRONG = {
    "no_attacks": {
        next_rows_only: "two or more rows apart",
        lambda queens: len(set(queens)) == len(queens): "along the diagonals",
        lambda q: all(q[b] - q[a] not in (0, b - a) for a, b in combinations(range(len(q)), 2)): (
            "down to the left"
        ),
    },
    "queen_tests": {
        good_lists_only: "`True` to every list",
        two_attacks_at_once: "in one column",
        wrong_test: "`checker([0, 1])` is `False`",
        own_checker_tested: "must call `checker`",
    },
    "place_queens": {
        never_backs_up: "can be finished",
        lambda n, queens: from_the_right_in_place(n, []): "must stay where they are",
        lambda n, queens: queens + [0] * (n - len(queens)): "attack each other",
        lambda n, queens: from_the_right_in_place(n, queens) is not None: "whole list",
    },
    "count_queens": {
        lambda n, queens: PUBLISHED[n]: "count for an empty board",
        lambda n, queens: int(count_by_rows(n, queens) > 0): None,
        count_rooks: "different answer",
    },
    "solve_sudoku": {
        lambda grid: grid: "still empty",
        lambda grid: sudoku(grid, boxes=False): "box of 3 by 3",
        lambda grid: sudoku(grid, undo=False): "has a solution",
        lambda grid: sudoku(grid) or grid: "no solution",
    },
}
