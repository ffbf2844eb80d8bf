"""Ways to prune. Each looks at a board, and returns None to carry on or why it is hopeless."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.branching import Choice
from puzzlekit.tiling.grids import TRIANGLE, points_up
from puzzlekit.tiling.shapes import Shape, pieces


class DeadEnd(NamedTuple):
    """Why a board cannot be finished: in two or three words, in full, and where to look."""

    short: str
    sentence: str
    cells: Shape = frozenset()


Prune = Callable[[Board], DeadEnd | str | bool | None]


def nothing_fits(choice: Choice) -> DeadEnd:
    """The dead end of a cell or a tile that has no legal move."""
    if isinstance(choice, tuple):
        return DeadEnd("nothing fits", f"No tile can cover {choice}.", frozenset([choice]))
    return DeadEnd(f"no room for {choice}", f"Tile {choice} fits nowhere.")


def uncovered_cell(board: Board) -> DeadEnd | None:
    """Give up if there is an empty cell that no legal move covers."""
    cell = board.openings.uncovered_cell()
    return None if cell is None else nothing_fits(cell)


def pockets(board: Board) -> Iterator[Shape]:
    """The groups of empty cells that hang together."""
    puzzle, empty = board.puzzle, board.empty
    for area in puzzle.areas:
        yield from pieces(puzzle.geometry, area & empty)


def bad_pockets(board: Board) -> Iterator[DeadEnd]:
    """Each pocket whose size no choice of the unused tiles adds up to."""
    puzzle = board.puzzle
    possible = totals((0, len(puzzle.tiles[label])) for label in board.unused)
    for pocket in pockets(board):
        if len(pocket) not in possible:
            size = counted(len(pocket), puzzle.geometry.cell_name)
            sentence = f"No unused tiles add up to this pocket of {size}."
            yield DeadEnd(f"pocket of {len(pocket)}", sentence, pocket)


def pocket_size(board: Board) -> DeadEnd | None:
    """Give up if there is a pocket whose size no choice of the unused tiles adds up to."""
    return next(bad_pockets(board), None)


def up_down_balance(board: Board) -> DeadEnd | None:
    """Give up if the unused tiles cannot match the empty up-triangles and down-triangles.

    A turn swaps a tile's ups and downs, so a tile with 2 more ups can also have 2 more downs.
    Other grids have no ups and downs, so there this never gives up.
    """
    puzzle, empty = board.puzzle, board.empty
    if puzzle.geometry is not TRIANGLE:
        return None
    surpluses = [surplus(puzzle.tiles[label]) for label in board.unused]
    if surplus(empty) in totals((extra, -extra) for extra in surpluses):
        return None
    ups = sum(map(points_up, empty))
    downs = len(empty) - ups
    sentence = f"The unused tiles cannot cover {ups} up-triangles and {downs} down-triangles."
    return DeadEnd(f"{ups} up, {downs} down", sentence, empty)


def surplus(cells: Shape) -> int:
    """How many more of these triangles point up than down."""
    return sum(1 if points_up(cell) else -1 for cell in cells)


def totals(pairs: Iterable[tuple[int, int]]) -> set[int]:
    """Every sum that you can make by taking one number from each pair.

    >>> sorted(totals([(0, 5), (0, 6), (0, 6)]))
    [0, 5, 6, 11, 12, 17]
    """
    found = {0}
    for (a, b), copies in Counter(pairs).items():
        found = {total + a * n + b * (copies - n) for total in found for n in range(copies + 1)}
    return found


PRUNES: dict[str, Prune] = {
    way.__name__: way for way in (uncovered_cell, pocket_size, up_down_balance)
}
