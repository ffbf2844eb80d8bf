"""Count tilings without listing them."""

from collections import Counter

from puzzlekit.tiling.board import Board, fresh_board
from puzzlekit.tiling.puzzle import Puzzle

__all__ = ["count"]


def count(puzzle: Puzzle | Board) -> int:
    """How many tilings there are, from an empty or a half-filled board."""
    board = fresh_board(puzzle)
    if board.puzzle.size_problem():
        return 0
    empty, unused = board.empty, set(board.unused)
    orders = sorted(empty), sorted(empty, key=lambda cell: cell[::-1])
    lines = [len({cell[axis] for cell in empty}) for axis in (0, 1)]
    number = {cell: n for n, cell in enumerate(orders[lines[0] < lines[1]])}
    moves: list[list[tuple[int, int]]] = [[] for _ in empty]
    for k, kind in enumerate(board.puzzle.kinds):
        for place in kind.places:
            if place <= empty:
                first = min(map(number.__getitem__, place))
                moves[first].append((k, sum(1 << number[cell] - first for cell in place)))
    states = Counter({(0, tuple(len(unused & set(k.labels)) for k in board.puzzle.kinds)): 1})
    for here in moves:
        before, states = states, Counter()
        for (covered, spare), ways in before.items():
            if covered & 1:
                states[covered >> 1, spare] += ways
                continue
            for k, cells in here:
                if spare[k] and not covered & cells:
                    left = (*spare[:k], spare[k] - 1, *spare[k + 1 :])
                    states[(covered | cells) >> 1, left] += ways
    return sum(states.values())
