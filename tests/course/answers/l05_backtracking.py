"""Other answers to lesson 5: right ones, and wrong ones with any phrase of their feedback."""

from itertools import accumulate

import puzzlekit as pk
from puzzlekit import solve as mine
from puzzlekit.tiling.hints import attempt


def next_moves(board):
    return (move for move in reversed(board.moves()) if sorted(board.empty)[0] in move.cells)


def after(board, move):
    return pk.Board(board.puzzle, {**board.placed, move.label: move.cells})


def with_a_stack(board):
    todo = [board]
    while todo:
        now = todo.pop()
        if not now.empty:
            for label in board.unused:
                board.place(label, now.placed[label])
            return True
        todo += [after(now, move) for move in next_moves(now)]
    return False


def gives_up_early(board):
    if board.is_solved():
        return True
    for label, cells in board.moves(cell=min(board.empty)):
        board.place(label, cells)
        if gives_up_early(board):
            return True
        board.take_back(label)
        return False
    return False


def always_takes_back(board):
    if board.is_solved():
        return True
    for label, cells in next_moves(board):
        board.place(label, cells)
        found = always_takes_back(board)
        board.take_back(label)
        if found:
            return True
    return False


def ignores_the_answer(board):
    if board.is_solved():
        return True
    for label, cells in next_moves(board):
        board.place(label, cells)
        ignores_the_answer(board)
        board.take_back(label)
    return False


def one_move_only(board):
    for label, cells in board.moves():
        board.place(label, cells)
        if board.is_solved():
            return True
        board.take_back(label)
    return board.is_solved()


def counted(board, moves=next_moves, add=sum):
    if board.is_solved():
        return 1
    return add([0, *(counted(after(board, move), moves, add) for move in moves(board))])


def without_the_top(tree):
    return sum(map(without_the_top, tree))


def copies_from(solver):
    def solve_board(board):
        solution = solver(board)
        for label in board.unused if solution else []:
            board.place(label, solution.placed[label])
        return bool(solution)

    return solve_board


def first_branch_only(tree):
    return 1 + first_branch_only(tree[0]) if tree else 1


def tile_by_tile(empty, moves):
    if not empty:
        return {}
    for number, cells in (move for move in moves if move[0] == moves[0][0]):
        rest = [move for move in moves if move[0] != number and move[1] <= empty - cells]
        if (found := tile_by_tile(empty - cells, rest)) is not None:
            return {number: sorted(cells), **found}
    return None


RIGHT = {
    "moves_left": lambda moves, n, cells: [
        m for m in moves[::-1] if m[0] != n and not m[1] & cells
    ],
    "cover_area": tile_by_tile,
    "count_nodes": lambda tree: str(tree).count("["),
    "count_levels": lambda tree: max(accumulate((c == "[") - (c == "]") for c in str(tree))),
    "next_moves": next_moves,
    "solve_board": with_a_stack,
    "count_solutions": counted,
}
WRONG = {
    "moves_left": {
        lambda moves, number, cells: [move for move in moves if move[0] != number]: None,
        lambda moves, number, cells: [move for move in moves if not move[1] & cells]: None,
    },
    "cover_area": {
        lambda empty, moves: tile_by_tile(empty, moves) or {}: "the answer is `None`",
        lambda empty, moves: bool(tile_by_tile(empty, moves)): "Return a dictionary",
        lambda empty, moves: {1: empty}: "none of its moves",
        lambda empty, moves: dict(moves): "exactly once",
    },
    "count_nodes": {lambda tree: len(tree) + 1: None, without_the_top: None},
    "count_levels": {
        lambda tree: str(tree).count("["): None,
        first_branch_only: "different answer",
    },
    "next_moves": {
        lambda board: board.moves(): None,
        lambda board: board.moves(cell=(0, 0)): None,
    },
    "solve_board": {
        copies_from(mine): "kit's own `solve`",
        copies_from(lambda board: attempt(board, 1000).solution): "kit's own `attempt`",
        gives_up_early: "first round",
        one_move_only: "can be finished",
        always_takes_back: "tiles were taken back",
        ignores_the_answer: "nothing uses that",
    },
    "count_solutions": {
        lambda board: pk.count(board): "kit's own `count`",
        lambda board: len(pk.search_tree(board, whole=True).solutions): "kit's own",
        lambda board: counted(board, add=max): "too few",
        lambda board: counted(board, pk.Board.moves if len(board.empty) < 7 else next_moves): (
            "too many"
        ),
    },
}
