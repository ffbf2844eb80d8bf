"""A shape is a set of cells. Here shapes slide, turn, flip, fall into pieces and get outlines."""

from collections.abc import Collection, Iterable
from math import dist

from puzzlekit.tiling.grids import Cell, Grid, Point, as_grid

Shape = frozenset[Cell]
Label = int | str  # What a tile is called.
Box = tuple[float, float, float, float]  # On the page: left, top, right, bottom.


def shift(cells: Iterable[Cell], step: Cell) -> Shape:
    """Add the same step to every cell."""
    x, y = step
    return frozenset([(a + x, b + y) for a, b in cells])


def step_home(grid: Grid, cells: Collection[Cell]) -> Cell:
    """The step that slides a shape as close to (0, 0) as it goes without changing."""
    step = -min(cells)[0], -min([b for _, b in cells])
    return step if grid.keeps_shape(step) else (step[0], step[1] + 1)


def normal_form(grid: Grid | str, cells: Collection[Cell]) -> Shape:
    """The shape slid home. Two shapes differ only by a slide if their normal forms are equal."""
    return shift(cells, step_home(as_grid(grid), cells))


def turned(grid: Grid | str, cells: Iterable[Cell]) -> Shape:
    """The shape turned one step clockwise, in normal form."""
    return normal_form(grid, list(map(as_grid(grid).turn, cells)))


def flipped(grid: Grid | str, cells: Iterable[Cell]) -> Shape:
    """The shape mirrored left to right, in normal form."""
    return normal_form(grid, list(map(as_grid(grid).flip, cells)))


def orientations(grid: Grid | str, cells: Collection[Cell], flip: bool = True) -> list[Shape]:
    """Every different way that a shape can lie, starting with the way it lies now."""
    found = []
    sides = [normal_form(grid, cells)]
    if flip:
        sides.append(flipped(grid, cells))
    for shape in sides:
        while shape not in found:
            found.append(shape)
            shape = turned(grid, shape)
    return found


def free_form(grid: Grid, cells: Collection[Cell], flip: bool = True) -> Shape:
    """One orientation that stands for them all. Congruent shapes have equal free forms."""
    return min(orientations(grid, cells, flip), key=sorted)


def border(grid: Grid, cells: Collection[Cell]) -> Shape:
    """The cells outside a shape that share an edge with it."""
    return frozenset(near for cell in cells for near in grid.neighbours(cell)).difference(cells)


def pieces(grid: Grid | str, cells: Iterable[Cell]) -> list[Shape]:
    """Split cells into the groups that hang together edge to edge, in reading order."""
    grid, unseen = as_grid(grid), set(cells)
    firsts = sorted(unseen, key=grid.reading_order)
    return [frozenset(flood(grid, first, unseen)) for first in firsts if first in unseen]


def flood(grid: Grid, first: Cell, unseen: set[Cell]) -> list[Cell]:
    """Take the piece with the cell `first` out of `unseen`, and list it, nearest cells first."""
    unseen.remove(first)
    piece = [first]
    for cell in piece:  # The list grows while we walk along it.
        for near in grid.neighbours(cell):
            if near in unseen:
                unseen.remove(near)
                piece.append(near)
    return piece


def free_shapes(grid: Grid | str, size: int) -> list[Shape]:
    """Every shape of `size` cells, counting turned and flipped copies once.

    >>> len(free_shapes("square", 5))  # The pentominoes.
    12
    """
    grid = as_grid(grid)
    shapes = {free_form(grid, [(0, 0)])} if size > 0 else set()
    for _ in range(size - 1):
        grown = {shape | {cell} for shape in shapes for cell in border(grid, shape)}
        shapes = {free_form(grid, shape) for shape in grown}
    return sorted(shapes, key=sorted)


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
