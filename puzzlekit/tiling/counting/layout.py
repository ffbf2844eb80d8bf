"""What is left to do on a board, as arrays: numbered cells, and the places where tiles fit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import Cell, Grid
from puzzlekit.tiling.shapes import Shape, flipped, pieces, step_home

# Every array names its width, because in a browser numpy's own choice has only 32 bits.
Numbers = NDArray[np.int64]  # To calculate with.
Positions = NDArray[np.intp]  # To index arrays with.

ROW = 1 << 20  # Wider than any board and tile, so that a * ROW + b is a key for the cell (a, b).


class Supply(NamedTuple):
    """The unused tiles of one shape. Each column of `places` lists the cells of one place."""

    copies: int
    places: Positions
    mirrors: bool  # May such a tile lie as its own mirror image?


class Layout:
    """The empty cells, slid home and numbered in sorted order, and the tiles that are left.

    A region is a group of empty cells that hang together within one area.
    """

    def __init__(self, board: Board) -> None:
        puzzle, empty, unused = board.puzzle, board.empty, set(board.unused)
        self.grid = puzzle.geometry
        regions = [piece for area in puzzle.areas for piece in pieces(self.grid, area & empty)]
        regions.sort(key=len)
        region_of = {cell: number for number, cells in enumerate(regions) for cell in cells}
        cells, (down, across) = sorted(empty), step_home(self.grid, empty)
        self.cells = [(a + down, b + across) for a, b in cells]
        self.region: Numbers = np.array([region_of[cell] for cell in cells], np.int64)
        self.views = views(self.grid, self.cells)
        self._keys = keys(self.views[0])
        self.neighbours = self._neighbours()
        self.supplies = [
            Supply(copies, self._places(kind.orientations), self._mirrors(kind.orientations))
            for kind in puzzle.kinds
            if (copies := len(unused.intersection(kind.labels)))
        ]

    def __len__(self) -> int:
        return len(self.cells)

    @staticmethod
    def bytes_for(board: Board) -> int:
        """The most memory that it takes to lay this board out and to choose an order."""
        per_cell = sum(len(kind.orientations) * kind.size for kind in board.puzzle.kinds)
        cells = len(board.empty)
        return cells * (3_000 + 40 * per_cell) + 4_000 * min(cells, 200)

    def is_promising(self) -> bool:
        """Does every tile fit somewhere, and some tile on every cell?"""
        covered = np.zeros(len(self), bool)
        for supply in self.supplies:
            covered[supply.places] = True
        return bool(covered.all()) and all(supply.places.size for supply in self.supplies)

    def _find(self, wanted: Numbers) -> tuple[Positions, NDArray[np.bool_]]:
        """The numbers of the cells with these keys, and whether each is really there.

        The last axis runs over the board's cells: a cell in another region does not count.
        """
        found = self._keys[:-1].searchsorted(wanted)
        return found, (self._keys[found] == wanted) & (self.region[found] == self.region)

    def _neighbours(self) -> Positions:
        """Column n lists the neighbours of cell n, with n itself for each that is missing."""
        around = np.array([self.grid.neighbours(cell) for cell in self.cells], np.int64)
        found, there = self._find(keys(around).T)
        return np.where(there, found, np.arange(len(self), dtype=np.intp))

    def _places(self, orientations: list[Shape]) -> Positions:
        """Slide the first cell of each orientation on to every cell, and keep what fits."""
        shapes = np.array([sorted(shape) for shape in orientations], np.int64)
        steps = self.views[0] - shapes[:, :1]
        found, there = self._find(keys(shapes).T[:, :, None] + keys(steps))
        return found[:, there.all(axis=0) & self.grid.keeps_shape((steps[..., 0], steps[..., 1]))]

    def _mirrors(self, orientations: list[Shape]) -> bool:
        return flipped(self.grid, orientations[0]) in orientations


def keys(cells: Numbers) -> Numbers:
    """One integer for each cell. The integers sort and add as the cells do."""
    return cells[..., 0] * ROW + cells[..., 1]


def views(grid: Grid, cells: list[Cell]) -> Numbers:
    """Where the cells land after each number of turns, and then the same in a mirror."""
    found = []
    for _side in range(2):
        for _turn in range(grid.turns):
            found.append(np.array(cells, np.int64))
            cells = [grid.turn(cell) for cell in cells]
        cells = [grid.flip(cell) for cell in cells]
    return np.stack(found)
