"""Boards for the counting tests."""

import puzzlekit as pk
from puzzlekit.tiling.grids import GRIDS
from puzzlekit.tiling.shapes import free_shapes

DOMINO = [(0, 0), (0, 1)]


def block(rows, cols, top=0, left=0):
    return {(row, col) for row in range(top, top + rows) for col in range(left, left + cols)}


def slanted(rows, cols):
    """A parallelogram of triangles."""
    return {(row, col - row) for row, col in block(rows, 2 * cols)}


def paired(area, grid="square"):
    """The area, with dominoes or lozenges to cover it."""
    return pk.Puzzle(grid, [area], [DOMINO] * (len(area) // 2))


def full_set(grid, sizes, *areas):
    """The areas, with one tile of every shape of these sizes."""
    tiles = [shape for size in sizes for shape in free_shapes(GRIDS[grid], size)]
    return pk.Puzzle(grid, areas, tiles)
