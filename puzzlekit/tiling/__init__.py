"""Cover areas with tiles, on a grid of triangles, squares or hexagons.

These are the building blocks that the lessons use. The rest is in `puzzlekit` itself.
"""

from puzzlekit.tiling.grids import HEX, SQUARE, TRIANGLE
from puzzlekit.tiling.search import (
    fewest_options,
    first_empty_cell,
    pocket_size,
    tile_by_tile,
    uncovered_cell,
    up_down_balance,
)
from puzzlekit.tiling.shapes import (
    flipped,
    free_shapes,
    normal_form,
    orientations,
    pieces,
    shift,
    turned,
)

__all__ = [
    "HEX",
    "SQUARE",
    "TRIANGLE",
    "fewest_options",
    "first_empty_cell",
    "flipped",
    "free_shapes",
    "normal_form",
    "orientations",
    "pieces",
    "pocket_size",
    "shift",
    "tile_by_tile",
    "turned",
    "uncovered_cell",
    "up_down_balance",
]
