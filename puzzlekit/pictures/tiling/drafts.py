"""Draw a design that is not a puzzle yet."""

from collections.abc import Iterable

from puzzlekit.pictures.palette import LINE
from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.tiling.boards import canvas, draw_shape
from puzzlekit.tiling.grids import Grid
from puzzlekit.tiling.shapes import Shape, bounds


def plot_draft(grid: Grid, cells: Shape, areas: Iterable[tuple[Shape, str]]) -> Picture:
    """The cells to paint on, and each painted area in its colour."""
    title = "Run this cell to paint a puzzle here."
    picture, ax, _ = canvas(f"A {grid.name} grid to paint on", grid, bounds(grid, cells), title)
    draw_shape(ax, grid, cells, edge=LINE)
    for area, colour in areas:
        draw_shape(ax, grid, area, colour)
    return picture
