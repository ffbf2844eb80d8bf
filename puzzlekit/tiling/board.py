"""A board: a puzzle with some of its tiles laid down. It allows legal moves only."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlekit.text.words import brief, counted
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.places import Openings
from puzzlekit.tiling.puzzle import Cells, Puzzle, as_cell, as_shape, require_puzzle
from puzzlekit.tiling.shapes import Label, Shape, flipped, normal_form

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture


class Move(NamedTuple):
    """A tile, and the cells to lay it on."""

    label: Label
    cells: Shape


Watcher = Callable[[str, Move], None]  # Is told ("place", move) and ("take back", move).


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
        self._openings: Openings | None = None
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

    @property
    def depth(self) -> int:
        """How many tiles are on the board."""
        return len(self._placed)

    def is_solved(self) -> bool:
        """Is every cell covered, and every tile used?"""
        return not self._empty and len(self._placed) == len(self.puzzle.tiles)

    def is_empty(self, cell: Cell) -> bool:
        """Is this one of the cells in `empty`?"""
        return cell in self._empty

    def place(self, label: Label, cells: Cells) -> None:
        """Lay a tile on these cells, or raise a PuzzleError that says why it cannot go there."""
        kind = self.puzzle.kind_of(label)
        if label in self._placed:
            raise PuzzleError(f"Tile {label} is already on the board: take it back first.")
        known = kind.known.get(cells) if isinstance(cells, frozenset) else None
        place = known or self._checked(label, as_shape(cells, f"Tile {label}"))
        if not place <= self._empty:
            taken = min(place - self._empty)
            other = next(other for other, under in self._placed.items() if taken in under)
            raise PuzzleError(f"Tile {label} overlaps tile {other} at {taken}.", "overlap")
        self._placed[label] = place
        self._empty -= place
        self._announce("place", label, place)

    def _checked(self, label: Label, cells: Shape) -> Shape:
        """The same cells, if they have the tile's shape and lie within one area."""
        grid, ways = self.puzzle.geometry, self.puzzle.orientations(label)
        if normal_form(grid, cells) not in ways:
            why = f"Tile {label} does not have the shape of the cells {brief(sorted(cells))}."
            if flipped(grid, cells) in ways:
                why = f"Tile {label} would be flipped, and this puzzle does not allow flipping."
            raise PuzzleError(why)
        if outside := cells - self.puzzle.cells:
            raise PuzzleError(f"Tile {label} sticks out of the area at {min(outside)}.", "outside")
        if not any(cells <= area for area in self.puzzle.areas):
            why = f"Tile {label} bridges two areas: a tile must lie within one."
            raise PuzzleError(why, "bridge")
        return cells

    def take_back(self, label: Label) -> None:
        """Lift a tile off the board."""
        self.puzzle.kind_of(label)  # It refuses a tile that the puzzle does not have.
        if label not in self._placed:
            raise PuzzleError(f"Tile {label} is not on the board, so it cannot be taken back.")
        cells = self._placed.pop(label)
        self._empty |= cells
        self._announce("take back", label, cells)

    def moves(self, tile: Label | None = None, cell: Cell | None = None) -> list[Move]:
        """The legal moves: all of them, those of one tile, or those that cover one cell.

        Of several unused tiles with the same shape, the first stands for them all.
        """
        kind_of, empty = self.puzzle.kind_of, self._empty
        kind = None if tile is None else kind_of(tile)
        if tile in self._placed:
            return []
        if cell is None:
            labels = self.openings.next_tiles() if tile is None else [tile]
            return [Move(n, place) for n in labels for place in kind_of(n).places if place <= empty]
        found = self.openings.covering(as_cell(cell, "moves(cell=...)"))
        if tile is None:
            return [Move(label, place) for label, place in found]
        return [Move(tile, place) for twin, place in found if kind_of(twin) is kind]

    def options(self) -> dict[Cell, int]:
        """For each empty cell, in reading order, how many legal moves would cover it."""
        return self.openings.counts()

    @property
    def openings(self) -> Openings:
        """Where the unused tiles still fit. It is worked out on first use, and kept up to date."""
        if self._openings is None:
            self._openings = Openings(self.puzzle.place_index, self._empty, self._placed)
        return self._openings

    def copy(self) -> "Board":
        """A board with the same tiles on it, which changes on its own."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._placed, twin._empty = dict(self._placed), set(self._empty)
        twin.watchers, twin._openings = [], None
        return twin

    def __deepcopy__(self, memo: object) -> "Board":
        return self.copy()

    def _announce(self, event: str, label: Label, cells: Shape) -> None:
        """Bring the openings up to date after a move, and tell the watchers."""
        if self._openings:
            self._openings.update(self.puzzle.kinds_by_label[label], label, cells, event == "place")
        for watcher in self.watchers:
            watcher(event, Move(label, cells))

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
