"""Count tilings without listing them.

To read how, start with sweep.py. Then plan.py writes the puzzle in bits, order.py chooses the
way across the board, and symmetry.py, pockets.py and scout.py each save some work.
"""

from contextlib import suppress
from traceback import clear_frames

from puzzlekit.tiling.board import Board, fresh_board
from puzzlekit.tiling.counting.budget import Budget
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import search

__all__ = ["count"]

SEARCH_EFFORT = 5_000_000  # Steps x cells that the fallback may take: a second or two.


def count(puzzle: Puzzle | Board, *, memory_mb: float = 500, progress: bool = True) -> int:
    """How many boards `tilings` would give, from an empty or a half-filled board.

    A count that cannot be done in `memory_mb` megabytes raises a PuzzleError. One that takes
    more than two seconds shows a progress bar, unless `progress` is False.

    >>> chessboard = [(row, col) for row in range(8) for col in range(8)]
    >>> count(Puzzle("square", areas=[chessboard], tiles=[[(0, 0), (0, 1)]] * 32))
    12988816
    """
    budget = Budget(memory_mb)
    if isinstance(puzzle, Puzzle) and puzzle.size_problem():
        return 0  # However big it is.
    board = fresh_board(puzzle)
    if board.puzzle.size_problem():
        return 0
    if board.is_solved():
        return 1
    try:
        with suppress(MemoryError):
            return by_sweeping(board, budget, progress)
    except KeyboardInterrupt as interrupt:
        clear_frames(interrupt.__traceback__)  # Jupyter keeps the traceback: not the states too.
        raise
    with suppress(MemoryError):
        if (found := by_searching(board, budget)) is not None:
            return found
    raise PuzzleError(
        f"Counting this puzzle needs more memory than it can have: the budget is {memory_mb:,} MB. "
        "Try a narrower board or fewer shapes of tile. If the computer has memory to spare, "
        f"raise the budget, as in pk.count(puzzle, memory_mb={4 * memory_mb})."
    )


def by_sweeping(board: Board, budget: Budget, progress: bool) -> int:
    """The quick way. It raises MemoryError if the frontier is too wide."""
    # These load numpy, which `import puzzlekit` should not have to wait for.
    from puzzlekit.tiling.counting.layout import Layout
    from puzzlekit.tiling.counting.scout import best_sweep
    from puzzlekit.tiling.counting.sweep import finish

    budget.check(Layout.bytes_for(board))
    layout = Layout(board)
    return finish(best_sweep(layout, budget), progress) if layout.is_promising() else 0


def by_searching(board: Board, budget: Budget) -> int | None:
    """The lean way, for a wide board with few tilings. None if there are too many to visit."""
    cells, kinds = len(board.puzzle.cells), board.puzzle.kinds
    place_bytes = sum(len(kind.orientations) * (300 + 150 * kind.size + cells) for kind in kinds)
    budget.check(cells * place_bytes)
    found = 0
    for steps, step in enumerate(search(board)):
        found += step.event == "solution"
        if steps * cells > SEARCH_EFFORT:
            return None
    return found
