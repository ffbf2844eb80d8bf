"""Puzzles, and solvers in the styles that learners write, for the tests of search trees."""

import copy
from collections import deque

import puzzlekit as pk

DOMINO = [(0, 0), (0, 1)]


def dominoes(rows, columns):
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    return pk.Puzzle("square", [cells], [DOMINO] * (rows * columns // 2))


def honeycomb():
    cells = [(q, r) for q in range(4) for r in range(3)]
    tiles = [[(0, 0), (1, 0), (0, 1)], [(0, 0), (1, 0), (2, 0)], [(0, 0), (1, 0), (1, 1)]]
    return pk.Puzzle("hex", [cells], [*tiles, tiles[2]])


def next_moves(board):
    return board.moves(cell=min(board.empty))


def one_board(board):
    if board.is_solved():
        return True
    for move in next_moves(board):
        board.place(move.label, move.cells)
        if one_board(board):
            return True
        board.take_back(move.label)
    return False


def copies(board, duplicate=lambda board: board.copy()):
    if board.is_solved():
        return board
    for move in next_moves(board):
        child = duplicate(board)
        child.place(*move)
        if solved := copies(child, duplicate):
            return solved
    return None


def deep_copies(board):
    return copies(board, copy.deepcopy)


def counts(board):
    if not board.empty:
        return 1
    total = 0
    for move in next_moves(board):
        board.place(*move)
        total += counts(board)
        board.take_back(move.label)
    return total


def yields(board):
    if board.is_solved():
        yield board
        return
    for move in next_moves(board):
        board.place(*move)
        yield from yields(board)
        board.take_back(move.label)


def with_a_list(board, take=deque.pop):
    waiting = deque([board])
    while waiting:
        board = take(waiting)
        if board.is_solved():
            return board
        for move in next_moves(board):
            waiting.append(board.copy())
            waiting[-1].place(*move)
    return None


def breadth_first(board):
    return with_a_list(board, deque.popleft)


def tries_everything(board):
    if not board.unused:
        return True
    label = board.unused[0]
    for cells in board.puzzle.placements(label):
        try:
            board.place(label, cells)
        except:  # noqa: E722 (learners do write this)
            continue
        if tries_everything(board):
            return True
        board.take_back(label)
    return False


def forgets_to_take_back(board):
    if board.is_solved():
        return True
    for move in next_moves(board):
        board.place(*move)
        if forgets_to_take_back(board):
            return True
    return False


def first_move_only(board):
    if board.is_solved():
        return True
    for move in next_moves(board)[:1]:
        board.place(*move)
        if first_move_only(board):
            return True
        board.take_back(move.label)
    return False
