"""Backtracking, one step at a time. Solving, listing, hints and trees all read these steps."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from puzzlekit.tiling.board import Board, Move, fresh_board
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.strategies import Choice, DeadEnd, fewest_options, nothing_fits
from puzzlekit.tiling.strategy import BranchArgument, PruneArgument, Strategy


class Step(NamedTuple):
    """One thing that the search did. `board` is the search's own: copy it to keep it."""

    event: Literal["try", "back", "dead end", "solution"]
    board: Board
    move: Move | None = None  # For "try" and "back".
    choice: Choice | None = None  # The cell or tile that was being decided.
    why: DeadEnd | None = None  # For "dead end".
    options: int = 0  # For "try": how many moves there were to choose from.


def backtrack(board: Board, strategy: Strategy, done: set[Shape]) -> Iterator[Any]:
    """Yield the steps from this board on. Yielding another `backtrack` goes one level deeper."""
    if board.is_solved():
        yield Step("solution", board)
        return
    if why := strategy.objection(board):
        yield Step("dead end", board, why=why)
        return
    choice, moves = strategy.choose(board)
    moves = [move for move in moves if move.cells not in done]
    if not moves:
        yield Step("dead end", board, choice=choice, why=nothing_fits(choice))
    for move in moves:
        board.place(move.label, move.cells)
        yield Step("try", board, move, choice, options=len(moves))
        yield backtrack(board, strategy, done)
        board.take_back(move.label)
        yield Step("back", board, move, choice)
        done.add(move.cells)  # A twin of this tile need not try the same cells again.
    done.difference_update(move.cells for move in moves)


def unwind(first: Iterator[Any]) -> Iterator[Step]:
    """Run the levels from a list, because Python's own calls go only about 1,000 deep."""
    levels = [first]
    while levels:
        step = next(levels[-1], None)
        if step is None:
            levels.pop()
        elif isinstance(step, Step):
            yield step
        else:
            levels.append(step)


def search(
    puzzle: Puzzle | Board, branch: BranchArgument = fewest_options, prune: PruneArgument = None
) -> Iterator[Step]:
    """Lazily, every step of the search from an empty or a half-filled board."""
    board, strategy = fresh_board(puzzle), Strategy(branch, prune)
    if problem := board.puzzle.size_problem():
        return iter([Step("dead end", board, why=DeadEnd("sizes differ", problem))])
    return unwind(backtrack(board, strategy, set()))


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
