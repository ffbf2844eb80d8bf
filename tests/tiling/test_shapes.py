import math

import pytest
from tiling_oracle import centre, touching

from puzzlekit.tiling.grids import GRIDS, SQUARE
from puzzlekit.tiling.shapes import free_shapes, orientations, outline

CELLS = [(a, b) for a in range(-4, 5) for b in range(-4, 5)]
each_grid = pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)


@pytest.mark.parametrize(
    ("name", "free", "fixed"),
    [
        ("triangle", [1, 1, 1, 3, 4, 12, 24, 66], [2, 3, 6, 14, 36, 94, 250, 675]),
        ("square", [1, 1, 2, 5, 12, 35], [1, 2, 6, 19, 63, 216]),
        ("hex", [1, 1, 3, 7, 22], [1, 3, 11, 44, 186]),
    ],
)
def test_published_numbers_of_free_and_fixed_shapes(name, free, fixed):
    grid = GRIDS[name]
    by_size = [free_shapes(grid, size) for size in range(1, len(free) + 1)]
    assert [len(shapes) for shapes in by_size] == free
    assert [sum(len(orientations(grid, s)) for s in shapes) for shapes in by_size] == fixed


@each_grid
def test_neighbours_are_the_nearest_cells_and_share_two_corners(grid):
    for cell in CELLS:
        assert sorted(grid.neighbours(cell)) == touching(grid.name, cell)
        for near in grid.neighbours(cell):
            assert len(set(grid.corners(cell)) & set(grid.corners(near))) == 2


@each_grid
def test_a_turn_is_clockwise_and_a_flip_is_left_to_right(grid):
    def arrow(move, cell):
        return centre(grid.name, move(cell)) - centre(grid.name, move((0, 0)))

    angle = 2 * math.pi / grid.turns
    for cell in CELLS:
        before = arrow(tuple, cell)
        clockwise = complex(math.cos(angle), math.sin(angle))  # Because y runs down.
        assert arrow(grid.turn, cell) == pytest.approx(before * clockwise)
        assert arrow(grid.flip, cell) == pytest.approx(-before.conjugate())


@each_grid
def test_an_outline_encloses_the_area_of_its_cells(grid):
    def area(loops):
        edges = [pair for loop in loops for pair in zip(loop, loop[1:] + loop[:1], strict=True)]
        return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges) / 2

    holey = [(a, b) for a, b in CELLS if (a * a + 3 * b) % 5]
    assert area(outline(grid, holey)) == pytest.approx(len(holey) * area([grid.corners((0, 0))]))


def test_a_ring_has_an_outer_and_an_inner_outline():
    ring = [(a, b) for a in range(3) for b in range(3) if (a, b) != (1, 1)]
    assert sorted(map(len, outline(SQUARE, ring))) == [4, 12]
