"""The three grids: which cells touch, how a cell turns and flips, and where to draw it.

On the page x runs to the right and y runs down. Every turn is clockwise.
"""

from abc import ABC, abstractmethod
from math import sqrt

from puzzlekit.text.language import Plural, _
from puzzlekit.text.words import brief, listing
from puzzlekit.tiling.errors import PuzzleError

Cell = tuple[int, int]
Point = tuple[float, float]

HEIGHT = sqrt(3) / 2  # The height of a triangle whose sides have length 1.


class Grid(ABC):
    """What the rest of the kit needs to know about a grid."""

    name: str
    cell_name: str
    n_cells: Plural  # Such as "3 squares".
    turns: int  # How many turns make a full circle.

    @abstractmethod
    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that share an edge with this one."""

    @abstractmethod
    def turn(self, cell: Cell) -> Cell:
        """Where the cell lands when the whole grid turns one step clockwise."""

    @abstractmethod
    def flip(self, cell: Cell) -> Cell:
        """Where the cell lands when the whole grid is mirrored left to right."""

    @abstractmethod
    def corners(self, cell: Cell) -> list[Point]:
        """The cell's corners on the page, clockwise."""

    def centre(self, cell: Cell) -> Point:
        """The middle of the cell on the page."""
        xs, ys = zip(*self.corners(cell), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def keeps_shape(self, step: Cell) -> bool:
        """Does a shape stay the same when `step` is added to each of its cells?"""
        return True

    def reading_order(self, cell: Cell) -> Cell:
        """A sort key: top to bottom, then left to right."""
        return cell

    def __repr__(self) -> str:
        return f"<the {self.name} grid>"

    def __reduce__(self) -> str:
        return self.name.upper()  # There is one grid of each kind: a copy or a pickle is the same.


def points_up(cell: Cell) -> bool:
    """Does this triangle point up?"""
    row, col = cell
    return (row + col) % 2 == 0


class TriangleGrid(Grid):
    """Cells are (row, col). A triangle points up when row + col is even."""

    name, cell_name, turns = "triangle", _("triangle"), 6
    n_cells = Plural("{n:,} triangle", "{n:,} triangles")

    def neighbours(self, cell: Cell) -> list[Cell]:
        row, col = cell
        other_row = row + 1 if points_up(cell) else row - 1
        return [(row, col - 1), (row, col + 1), (other_row, col)]

    def turn(self, cell: Cell) -> Cell:
        # Turn the triangle's centre by 60 degrees about the tip of (0, 0). Counting across
        # in half sides, and down in thirds of a row, keeps all the numbers whole.
        row, col = cell
        across, down = col, 3 * row + (2 if points_up(cell) else 1)
        across, down = (across - down) // 2, (3 * across + down) // 2
        return down // 3, across

    def flip(self, cell: Cell) -> Cell:
        row, col = cell
        return row, -col

    def corners(self, cell: Cell) -> list[Point]:
        row, col = cell
        x, top, bottom = col / 2, row * HEIGHT, (row + 1) * HEIGHT
        if points_up(cell):
            return [(x, top), (x + 0.5, bottom), (x - 0.5, bottom)]
        return [(x - 0.5, top), (x + 0.5, top), (x, bottom)]

    def keeps_shape(self, step: Cell) -> bool:
        return sum(step) % 2 == 0  # An odd step swaps up-triangles and down-triangles.


class SquareGrid(Grid):
    """Cells are (row, col)."""

    name, cell_name, turns = "square", _("square"), 4
    n_cells = Plural("{n:,} square", "{n:,} squares")

    def neighbours(self, cell: Cell) -> list[Cell]:
        row, col = cell
        return [(row, col - 1), (row, col + 1), (row - 1, col), (row + 1, col)]

    def turn(self, cell: Cell) -> Cell:
        row, col = cell
        return col, -row

    def flip(self, cell: Cell) -> Cell:
        row, col = cell
        return row, -col

    def corners(self, cell: Cell) -> list[Point]:
        row, col = cell
        return [(col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)]


class HexGrid(Grid):
    """Cells are axial (q, r): r is the row, and each row starts half a cell further right."""

    name, cell_name, turns = "hex", _("hexagon"), 6
    n_cells = Plural("{n:,} hexagon", "{n:,} hexagons")

    def neighbours(self, cell: Cell) -> list[Cell]:
        q, r = cell
        return [(q - 1, r), (q + 1, r), (q, r - 1), (q + 1, r - 1), (q - 1, r + 1), (q, r + 1)]

    def turn(self, cell: Cell) -> Cell:
        q, r = cell
        return -r, q + r

    def flip(self, cell: Cell) -> Cell:
        q, r = cell
        return -q - r, r

    def corners(self, cell: Cell) -> list[Point]:
        q, r = cell
        steps = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
        return [((2 * q + r + dx) / 2, (3 * r + dy) * HEIGHT / 3) for dx, dy in steps]

    def reading_order(self, cell: Cell) -> Cell:
        q, r = cell
        return r, q


TRIANGLE, SQUARE, HEX = TriangleGrid(), SquareGrid(), HexGrid()
GRIDS: dict[str, Grid] = {grid.name: grid for grid in (TRIANGLE, SQUARE, HEX)}


def as_grid(grid: object) -> Grid:
    """A grid, given as itself or by its name: "triangle", "square" or "hex"."""
    if isinstance(grid, Grid):
        return grid
    if not isinstance(grid, str) or grid not in GRIDS:
        raise PuzzleError(f"Unknown grid {brief(grid)}: the grids are {listing(map(repr, GRIDS))}.")
    return GRIDS[grid]
