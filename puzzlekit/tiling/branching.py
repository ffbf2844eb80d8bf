"""Ways to branch. Each looks at a board and names what to decide next.

That is an empty cell ("which tile covers it?") or an unused tile ("where does it go?").
"""

from collections.abc import Callable

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.validation import Label

Choice = Cell | Label
Branch = Callable[[Board], Choice]


def tile_by_tile(board: Board) -> Label:
    """Take the next tile in the list, and try it everywhere."""
    return board.unused[0]


def first_empty_cell(board: Board) -> Cell:
    """Take the first empty cell in reading order, and try every way to cover it."""
    return min(board.empty, key=board.puzzle.geometry.reading_order)


def fewest_options(board: Board) -> Cell:
    """Take the empty cell that the fewest moves cover: the tightest corner."""
    options = board.options()
    return min(options, key=lambda cell: options[cell])


BRANCHES: dict[str, Branch] = {
    way.__name__: way for way in (tile_by_tile, first_empty_cell, fewest_options)
}

# These two look at every cell. The search gets the same answers from what the board remembers.
SHORT_CUTS: dict[str, Callable[[Board], Cell | None]] = {
    "first_empty_cell": lambda board: board.openings.first_empty_cell(),
    "fewest_options": lambda board: board.openings.tightest_cell(),
}
