"""Other answers to lesson 6: right ones, and wrong ones with any phrase of their feedback."""

from puzzlekit.tiling import TRIANGLE, fewest_options, pieces, pocket_size
from puzzlekit.tiling.search import totals


def can_make(total, sizes):
    if not sizes:
        return total == 0
    return can_make(total, sizes[1:]) or can_make(total - sizes[0], sizes[1:])


def with_repeats(total, sizes):
    return total == 0 or any(with_repeats(total - n, sizes) for n in set(sizes) if n <= total)


def reached(board):
    return {cell for move in board.moves() for cell in move.cells}


def options(board):
    return {cell: len(board.moves(cell=cell)) for cell in sorted(board.empty, reverse=True)}


def verdicts(board):
    sizes = [len(board.puzzle.tiles[label]) for label in board.unused]
    return [can_make(len(pocket), sizes) for pocket in pieces(TRIANGLE, board.empty)]


RIGHT = {
    "colour_balance": lambda cells: len(cells) - 2 * sum(sum(cell) % 2 for cell in cells),
    "hopeless_cells": lambda board: sorted(board.empty - reached(board)),
    "tightest_cell": lambda board: list(min(options(board).items(), key=lambda pair: pair[1])[0]),
    "can_make": can_make,
    "has_bad_pocket": lambda board: not all(verdicts(board)),
}
WRONG = {
    "colour_balance": {
        lambda cells: sum(1 if sum(cell) % 2 else -1 for cell in cells): None,
        lambda cells: sum(sum(cell) % 2 == 0 for cell in cells): None,
    },
    "hopeless_cells": {
        reached: None,
        lambda board: board.puzzle.cells - reached(board): None,
    },
    "tightest_cell": {
        lambda board: fewest_options(board): "kit's own",
        lambda board: board.openings.tightest_cell(): "kit's own",
        lambda board: min(options(board).values()): "not a cell",
        lambda board: min((n, cell) for cell, n in options(board).items()): "just the cell",
        lambda board: min(options(board)): "tightest cell has only",
    },
    "can_make": {
        lambda total, sizes: total in totals((0, size) for size in sizes): "kit's own",
        lambda total, sizes: total in [0, *sizes, sum(sizes)]: "different answer",
        with_repeats: "only once",
        lambda total, sizes: total in {size + so_far for size in sizes for so_far in ()}: None,
        lambda total, sizes: sum(sizes) >= total: None,
    },
    "has_bad_pocket": {
        lambda board: bool(pocket_size(board)): "kit's own",
        lambda board: reached(board) != board.empty: "different answer",
        lambda board: all(verdicts(board)): None,
        lambda board: any(p not in range(40) for p in pieces(TRIANGLE, board.empty)): None,
        lambda board: not verdicts(board)[0]: None,
        lambda board: any(len(p) < 5 for p in pieces(TRIANGLE, board.empty)): None,
    },
}
