"""Other answers to lesson 2: right ones, and wrong ones with any phrase of their feedback."""

import puzzlekit as pk
from puzzlekit.tiling import TRIANGLE


def neighbours(cell):
    row, col = cell
    yield [row + (-1) ** (row + col & 1), col]
    for step in (1, -1):
        yield [row, col + step]


def as_on_squares(cell):
    row, col = cell
    return [(row, col - 1), (row, col + 1), (row - 1, col), (row + 1, col)]


def by_column_alone(cell):
    row, col = cell
    return [(row, col - 1), (row, col + 1), (row - 1 if col % 2 else row + 1, col)]


def near(cell):
    return {tuple(other) for other in neighbours(cell)}


def in_one_piece(shape):
    wet = {max(shape)}
    for _ in shape:
        wet |= {cell for cell in shape if near(cell) & wet}
    return len(wet) == len(shape)


def one_step_only(shape):
    return len(shape & near(min(shape))) + 1 == len(shape)


def nobody_alone(shape):
    return len(shape) < 2 or not any(shape.isdisjoint(near(cell)) for cell in shape)


def enough_joins(shape):
    return sum(len(near(cell) & shape) for cell in shape) // 2 >= len(shape) - 1


def search(shape, start, goal, take=0):
    todo, seen = [[start]], {start}
    while todo:
        path = todo.pop(take)
        if path[-1] == goal:
            return path
        for cell in sorted(near(path[-1]) & shape - seen, reverse=True):
            seen.add(cell)
            todo.append([*path, cell])
    return None


def is_a_tile(shape):
    try:
        return bool(pk.Puzzle("triangle", [shape], [shape]))
    except pk.PuzzleError:
        return False


RIGHT = {
    "is_up": lambda cell: cell[0] % 2 == cell[1] % 2,
    "neighbours": neighbours,
    "slide": lambda shape, down, across: [[c[0] + down, c[1] + across] for c in shape],
    "perimeter": lambda shape: 3 * len(shape) - sum(b in near(a) for a in shape for b in shape),
    "in_one_piece": in_one_piece,
    "shortest_path": lambda shape, start, goal: (p := search(shape, goal, start)) and p[::-1],
}
WRONG = {
    "shortest_path": {
        lambda *case: search(*case) or []: "the answer is `None`",
        lambda *case: search(*case)[1:]: "from the start to the goal",
        lambda shape, start, goal: sorted({start, goal}): "neighbour of the one before",
        lambda *case: search(*case, take=-1): "will do",
    },
    "is_up": {
        lambda cell: TRIANGLE.keeps_shape(cell): "kit's own",
        lambda cell: sum(cell) % 2 == 1: "swapped",
        lambda cell: cell[0] + cell[1] % 2 == 0: None,
    },
    "neighbours": {as_on_squares: None, by_column_alone: None},
    "slide": {
        lambda shape, down, across: {(x + across, y + down) for x, y in shape}: None,
        lambda shape, down, across: {(r - down, c + across) for r, c in shape}: None,
    },
    "perimeter": {
        lambda shape: sum(len(near(cell)) for cell in shape): None,
        lambda shape: len({n for cell in shape for n in near(cell)} - shape): "along two edges",
    },
    "in_one_piece": {
        one_step_only: None,
        nobody_alone: "two islands",
        is_a_tile: "kit's own",
        enough_joins: "different answer",
    },
}
