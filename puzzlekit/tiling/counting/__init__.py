"""Count tilings without listing them.

To read how, start with sweep.py. Then plan.py chooses the way across the board, and writes the
puzzle in bits.
"""

from contextlib import suppress
from numbers import Real
from traceback import clear_frames

from puzzlekit.text.words import brief
from puzzlekit.tiling.board import Board, fresh_board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import search

SEARCH_EFFORT = 5_000_000  # Steps x cells that the fallback may take: a second or two.


def count(puzzle: Puzzle | Board, *, memory_mb: float = 500, progress: bool = True) -> int:
    """How many boards `tilings` would give, from an empty or a half-filled board.

    A count that cannot be done in `memory_mb` megabytes raises a PuzzleError. One that takes
    more than two seconds shows a progress bar, unless `progress` is False.

    >>> chessboard = [(row, col) for row in range(8) for col in range(8)]
    >>> count(Puzzle("square", areas=[chessboard], tiles=[[(0, 0), (0, 1)]] * 32))
    12988816
    """
    if isinstance(memory_mb, bool) or not (isinstance(memory_mb, Real) and memory_mb > 0):
        raise PuzzleError(f"memory_mb should be a number above 0, not {brief(memory_mb)}.")
    budget, board = int(min(memory_mb, 10**12) * 1_000_000), fresh_board(puzzle)
    if board.puzzle.size_problem():
        return 0
    if board.is_solved():
        return 1
    try:
        with suppress(MemoryError):
            return by_sweeping(board, budget, progress)
    except KeyboardInterrupt as interrupt:
        clear_frames(interrupt.__traceback__)  # Or Jupyter's traceback would keep the states.
        raise
    with suppress(MemoryError):
        if (found := by_searching(board, budget)) is not None:
            return found
    raise PuzzleError(
        f"Counting this puzzle needs more memory than it can have: the budget is {memory_mb:,} MB. "
        "Try a narrower board or fewer shapes of tile. If the computer has memory to spare, "
        f"raise the budget, as in pk.count(puzzle, memory_mb={4 * memory_mb})."
    )


def by_sweeping(board: Board, budget: int, progress: bool) -> int:
    """The quick way. It raises MemoryError if the states outgrow `budget`, which is in bytes."""
    # These load numpy, which `import puzzlekit` should not have to wait for.
    from puzzlekit.tiling.counting.plan import Layout, Plan
    from puzzlekit.tiling.counting.sweep import sweep

    cells, kinds = len(board.empty), board.puzzle.kinds
    bytes_per_cell = 3_000 + 40 * sum(len(kind.orientations) * kind.size for kind in kinds)
    if cells * bytes_per_cell + 4_000 * min(cells, 200) > budget:  # What the planning takes.
        raise MemoryError
    layout = Layout(board)
    return sweep(Plan(layout, budget), budget, progress) if layout.is_promising() else 0


def by_searching(board: Board, budget: int) -> int | None:
    """The lean way, for a wide board with few tilings. None if there are too many to visit."""
    cells, kinds = len(board.puzzle.cells), board.puzzle.kinds
    place_bytes = sum(len(kind.orientations) * (300 + 150 * kind.size + cells) for kind in kinds)
    if cells * place_bytes > budget:
        return None
    found = 0
    for steps, step in enumerate(search(board)):
        found += step.event == "solution"
        if steps * cells > SEARCH_EFFORT:
            return None
    return found
