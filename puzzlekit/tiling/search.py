"""Backtracking, one step at a time. Solving, listing, hints and trees all read these steps."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from puzzlekit.tiling.board import Board, Move, fresh_board
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.strategy import (
    TOO_DEEP,
    BranchArgument,
    Choice,
    DeadEnd,
    PruneArgument,
    Strategy,
    fewest_options,
    nothing_fits,
)

STAGE = 100  # How many levels deep `backtrack` calls itself, before a new call takes over.


class Step(NamedTuple):
    """One thing that the search did. `board` is the search's own: copy it to keep it."""

    event: Literal["try", "back", "dead end", "solution"]
    board: Board
    move: Move | None = None  # For "try" and "back".
    choice: Choice | None = None  # The cell or tile that was being decided.
    why: DeadEnd | None = None  # For "dead end".
    options: int = 0  # For "try": how many moves there were to choose from.


def backtrack(board: Board, strategy: Strategy, done: set[Shape]) -> Iterator[Step]:
    """Yield each step of the search from this board on, and leave the board as it was."""
    if board.is_solved():
        yield Step("solution", board)
        return
    why = strategy.objection(board)
    if why:
        yield Step("dead end", board, why=why)
        return
    choice, moves = strategy.choose(board)
    moves = [move for move in moves if move.cells not in done]
    if not moves:
        yield Step("dead end", board, choice=choice, why=nothing_fits(choice))
    for move in moves:
        board.place(move.label, move.cells)
        yield Step("try", board, move, choice, options=len(moves))
        yield from backtrack(board, strategy, done)
        board.take_back(move.label)
        yield Step("back", board, move, choice)
        done.add(move.cells)  # A twin of this tile need not try the same cells again.
    for move in moves:
        done.remove(move.cells)


def search_on(board: Board, strategy: Strategy) -> Iterator[Step]:
    """The steps of a search that makes its moves on this very board.

    Python allows only about 1,000 calls within one another, and a puzzle may have more tiles.
    So `backtrack` is stopped at a certain depth, and waits while a new call searches from there.
    """
    if problem := board.puzzle.size_problem():
        yield Step("dead end", board, why=DeadEnd("sizes differ", problem))
        return
    done: set[Shape] = set()
    calls = [backtrack(board, strategy.down_to(board.depth + STAGE), done)]
    while calls:
        step = next(calls[-1], None)
        if step is None:
            calls.pop()
        elif step.why is TOO_DEEP:
            calls.append(backtrack(board, strategy.down_to(board.depth + STAGE), done))
        else:
            yield step


def search(
    puzzle: Puzzle | Board, branch: BranchArgument = fewest_options, prune: PruneArgument = None
) -> Iterator[Step]:
    """Lazily, every step of the search from an empty or a half-filled board."""
    strategy = Strategy(branch, prune)
    return search_on(fresh_board(puzzle), strategy)


def tilings(
    puzzle: Puzzle | Board, branch: BranchArgument = fewest_options, prune: PruneArgument = None
) -> Iterator[Board]:
    """Lazily, every solution. Swapping two tiles of the same shape does not make a new one."""
    steps = search(puzzle, branch, prune)
    return (step.board.copy() for step in steps if step.event == "solution")


def solve(
    puzzle: Puzzle | Board, branch: BranchArgument = fewest_options, prune: PruneArgument = None
) -> Board | None:
    """A solved board, or None if there is no solution.

    >>> solve(Puzzle("square", areas=[[(5, 5), (6, 5)]], tiles=[[(0, 0), (0, 1)]]))
    <Board: 1 of 1 tile placed, solved>
    """
    steps = search(puzzle, branch, prune)
    return next((step.board for step in steps if step.event == "solution"), None)
