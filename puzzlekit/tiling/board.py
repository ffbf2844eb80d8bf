"""A board: a puzzle with some of its tiles laid down. It allows legal moves only."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlekit.text.words import brief, counted
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.places import Kind
from puzzlekit.tiling.puzzle import Cells, Puzzle, require_puzzle
from puzzlekit.tiling.shapes import Shape, flipped, normal_form
from puzzlekit.tiling.validation import Label, as_cell, as_shape

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


class Move(NamedTuple):
    """A tile, and the cells to lay it on."""

    label: Label
    cells: Shape


Watcher = Callable[[str, Move], None]  # Hears ("place", move) and ("take back", move).


class Board:
    """Lay tiles with `place` and lift them with `take_back`.

    >>> board = Board(Puzzle("square", [[(0, 0), (0, 1), (0, 2)]], [[(0, 0)], [(0, 0), (1, 0)]]))
    >>> board.place(2, [(0, 1), (0, 2)])
    >>> board.moves()
    [Move(label=1, cells=frozenset({(0, 0)}))]
    >>> board.place(1, [(0, 1)])
    Traceback (most recent call last):
    puzzlekit.tiling.errors.PuzzleError: Tile 1 overlaps tile 2 at (0, 1).
    """

    def __init__(self, puzzle: Puzzle, placed: Mapping[Label, Cells] | None = None) -> None:
        self.puzzle = require_puzzle(puzzle)
        self.watchers: list[Watcher] = []
        self._placed: dict[Label, Shape] = {}
        self._empty = set(puzzle.cells)
        self._spare = {kind: len(kind.labels) for kind in puzzle.kinds}
        self._open: list[int] = []  # The places still open after 0, 1, 2, ... tiles.
        for label, cells in (placed or {}).items():
            self.place(label, cells)

    @property
    def placed(self) -> dict[Label, Shape]:
        """The cells under each tile on the board, in the order in which they were laid."""
        return dict(self._placed)

    @property
    def empty(self) -> Shape:
        """The cells that no tile covers yet."""
        return frozenset(self._empty)

    @property
    def unused(self) -> list[Label]:
        """The labels of the tiles that are not on the board."""
        return [label for label in self.puzzle.tiles if label not in self._placed]

    def is_solved(self) -> bool:
        """Is every cell covered, and every tile used?"""
        return not self._empty and len(self._placed) == len(self.puzzle.tiles)

    def place(self, label: Label, cells: Cells) -> None:
        """Lay a tile on these cells, or raise a PuzzleError that says why it cannot go there."""
        kind = self.puzzle.kind_of(label)
        known = kind.known_places
        shape = known.get(cells) if isinstance(cells, frozenset) else None
        if shape is None or label in self._placed or not shape <= self._empty:
            shape = as_shape(cells, f"Tile {label}")
            if problem := self._objection(label, shape):
                raise PuzzleError(f"Tile {label} {problem}.")
            known[shape] = shape
        self._placed[label] = shape
        self._empty -= shape
        self._spare[kind] -= 1
        for watcher in self.watchers:
            watcher("place", Move(label, shape))

    def take_back(self, label: Label) -> None:
        """Lift a tile off the board."""
        kind = self.puzzle.kind_of(label)
        if label not in self._placed:
            raise PuzzleError(f"Tile {label} is not on the board, so it cannot be taken back.")
        del self._open[list(self._placed).index(label) + 1 :]
        cells = self._placed.pop(label)
        self._empty |= cells
        self._spare[kind] += 1
        for watcher in self.watchers:
            watcher("take back", Move(label, cells))

    def moves(self, tile: Label | None = None, cell: Cell | None = None) -> list[Move]:
        """The legal moves: all of them, those of one tile, or those that cover one cell.

        Of several unused tiles with the same shape, the first stands for them all.
        """
        table, places = self.puzzle.table, self._open_places()
        if cell is not None:
            places &= table.covering.get(as_cell(cell, "moves(cell=...)"), 0)
        if tile is not None:
            places &= table.of_kind[self.puzzle.kind_of(tile)]
            if tile in self._placed:
                return []
            return [Move(tile, cells) for _, cells in table.unpack(places)]
        return [Move(self._first_unused(kind), cells) for kind, cells in table.unpack(places)]

    def options(self) -> dict[Cell, int]:
        """For each empty cell, in reading order, how many legal moves would cover it."""
        covering, places, empty = self.puzzle.table.covering, self._open_places(), self._empty
        return {
            cell: (places & bits).bit_count() for cell, bits in covering.items() if cell in empty
        }

    def copy(self) -> "Board":
        """A board with the same tiles on it, which changes on its own."""
        twin = copy(self)
        twin._placed, twin._empty = dict(self._placed), set(self._empty)
        twin._spare, twin._open = dict(self._spare), list(self._open)
        twin.watchers = []
        return twin

    def __deepcopy__(self, memo: object) -> "Board":
        return self.copy()

    def _objection(self, label: Label, cells: Shape) -> str | None:
        """The first rule that this move breaks, if any."""
        puzzle, grid = self.puzzle, self.puzzle.geometry
        allowed = puzzle.kind_of(label).orientations
        if label in self._placed:
            return "is already on the board: take it back first"
        if normal_form(grid, cells) not in allowed:
            if flipped(grid, cells) in allowed:
                return "would have to be flipped, and this puzzle does not allow flipping"
            return f"does not have the shape of the cells {brief(sorted(cells))}"
        if outside := cells - puzzle.cells:
            return f"sticks out of the area at {min(outside)}"
        if not any(cells <= area for area in puzzle.areas):
            return "bridges two areas: a tile must lie within one"
        if taken := cells - self._empty:
            other = next(other for other, under in self._placed.items() if min(taken) in under)
            return f"overlaps tile {other} at {min(taken)}"
        return None

    def _first_unused(self, kind: Kind) -> Label:
        if self._spare[kind] == len(kind.labels):
            return kind.labels[0]
        return next(label for label in kind.labels if label not in self._placed)

    def _open_places(self) -> int:
        """The places where an unused tile still fits, as bits of the puzzle's table."""
        table = self.puzzle.table
        if not self._open:
            self._open.append(table.everything)
        if len(self._open) <= len(self._placed):
            for cells in list(self._placed.values())[len(self._open) - 1 :]:
                blocked = 0
                for cell in cells:
                    blocked |= table.covering[cell]
                self._open.append(self._open[-1] & ~blocked)
        places = self._open[-1]
        for kind, spare in self._spare.items():
            if not spare:
                places &= ~table.of_kind[kind]
        return places

    def plot(self) -> "Picture":
        """A picture of the board, with the unused tiles below it."""
        from puzzlekit.pictures.tiling.boards import plot_board

        return plot_board(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.plot()._repr_mimebundle_(**options)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._placed == other._placed and self.puzzle == other.puzzle

    def describe(self) -> str:
        """The board in a few words."""
        title = f"Board {self.puzzle.name}" if self.puzzle.name else "Board"
        placed = f"{len(self._placed)} of {counted(len(self.puzzle.tiles), 'tile')} placed"
        empty = counted(len(self._empty), f"empty {self.puzzle.geometry.cell_name}")
        return f"{title}: {placed}, {'solved' if self.is_solved() else empty}"

    def __repr__(self) -> str:
        return f"<{self.describe()}>"


def fresh_board(start: Puzzle | Board) -> Board:
    """A board to work on: an empty one for a puzzle, or a copy of a half-filled one."""
    return start.copy() if isinstance(start, Board) else Board(start)
