"""Where shapes lie on the page: their outlines, their bounds and a spot for a label."""

from collections.abc import Collection, Iterable
from math import dist

from puzzlekit.tiling.grids import Cell, Grid, Point

Box = tuple[float, float, float, float]  # Left, top, right, bottom.


def bounds(grid: Grid, cells: Iterable[Cell]) -> Box:
    """The smallest upright box around the cells."""
    xs, ys = zip(*(corner for cell in cells for corner in grid.corners(cell)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def outline(grid: Grid, cells: Iterable[Cell]) -> list[list[Point]]:
    """The shape's edge as closed loops of corners: clockwise outside, the other way round holes."""
    edges: set[tuple[Point, Point]] = set()
    for cell in cells:
        corners = grid.corners(cell)
        edges.update(zip(corners, corners[1:] + corners[:1], strict=True))
    onward: dict[Point, list[Point]] = {}
    for start, end in sorted(edges):
        if (end, start) not in edges:  # An inner edge is there twice, once each way.
            onward.setdefault(start, []).append(end)
    loops = []
    for start in onward:
        while onward[start]:
            loop = [start]
            while (corner := onward[loop[-1]].pop()) != start:
                loop.append(corner)
            loops.append(loop)
    return loops


def middle_cell(grid: Grid, cells: Collection[Cell]) -> Cell:
    """The shape's own cell that is nearest to its middle: a good place for a label."""
    centres = {cell: grid.centre(cell) for cell in sorted(cells)}
    xs, ys = zip(*centres.values(), strict=True)
    middle = sum(xs) / len(xs), sum(ys) / len(ys)
    return min(centres, key=lambda cell: round(dist(centres[cell], middle), 6))
