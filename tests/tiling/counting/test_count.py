"""Counting against the search and a brute-force oracle, and on boards of awkward kinds."""

import random

import pytest
from count_boards import DOMINO, block, paired
from tiling_oracle import all_tilings, random_puzzle, touching

import puzzlekit as pk
from puzzlekit.tiling.counting import sweep
from puzzlekit.tiling.grids import GRIDS
from puzzlekit.tiling.shapes import free_shapes, shift


def listed(start):
    return sum(1 for _ in pk.tilings(start))


def symmetric_area(dice, grid):
    """Copies of a few cells under some turn, a mirror, or both."""
    cells = {(0, 0)}
    for _ in range(dice.randint(1, 5)):
        cells.add(dice.choice(touching(grid.name, dice.choice(sorted(cells)))))
    turns = dice.choice([n for n in range(1, grid.turns + 1) if grid.turns % n == 0])
    if turns == grid.turns or dice.random() < 0.5:
        cells |= set(map(grid.flip, cells))
    copy = cells
    for turn in range(1, grid.turns):
        copy = set(map(grid.turn, copy))
        cells = cells | copy if turn % turns == 0 else cells
    return cells


def cut_up(dice, grid, area):
    """Random tiles that cover the area."""
    left, tiles = set(area), []
    while left:
        tile = [min(left)]
        for _ in range(dice.randint(2, 4)):
            free = [n for cell in tile for n in touching(grid, cell) if n in left - set(tile)]
            tile += dice.sample(free, min(1, len(free)))
        left -= set(tile)
        tiles.append(tile)
    return tiles


def symmetric_puzzles(grid, number):
    """Solvable puzzles with a symmetric outline. Cutting it into areas may spoil the symmetry."""
    dice = random.Random(4)
    while number:
        cells = symmetric_area(dice, GRIDS[grid])
        if 8 <= len(cells) <= 20:
            half = {cell for cell in cells if cell[0] < 0 and number % 3 == 0}
            areas = [area for area in (half, cells - half) if area]
            tiles = [tile for area in areas for tile in cut_up(dice, grid, area)]
            yield pk.Puzzle(grid, areas, tiles, flip=dice.random() < 0.5)
            number -= 1


@pytest.mark.parametrize("grid", GRIDS)
def test_small_puzzles_agree_with_brute_force(grid):
    dice = random.Random(2)
    puzzles = [random_puzzle(dice, grid) for _ in range(60)]
    counts = [len(all_tilings(puzzle)) for puzzle in puzzles]
    assert [pk.count(puzzle) for puzzle in puzzles] == counts
    assert min(counts) == 0 and max(counts) > 1


@pytest.mark.parametrize("grid", GRIDS)
def test_a_symmetric_board_agrees_with_the_search(grid, monkeypatch):
    # Small boards get the tricks that are meant for big ones.
    monkeypatch.setattr(sweep, "MANY", 0)
    for puzzle in symmetric_puzzles(grid, 40):
        assert pk.count(puzzle) == listed(puzzle) > 0


@pytest.mark.parametrize("grid", GRIDS)
def test_each_board_on_the_way_to_a_solution_agrees_with_the_search(grid):
    for puzzle in symmetric_puzzles(grid, 10):
        board = pk.solve(puzzle)
        for label in list(board.placed):
            before = board.placed
            assert pk.count(board) == listed(board)
            assert board.placed == before
            board.take_back(label)


def test_a_mirror_of_the_board_is_no_symmetry_for_tiles_that_may_not_flip():
    tiles = [[(0, 0), (0, 1), (0, 2), (1, 0)], [(0, 0)], [(0, 0), (0, 1), (1, 0)]]
    one_sided, two_sided = (pk.Puzzle("square", [block(2, 4)], tiles, f) for f in (False, True))
    assert pk.count(one_sided) == len(all_tilings(one_sided))
    assert pk.count(two_sided) == 2 * pk.count(one_sided)


def test_a_tile_does_not_bridge_touching_areas():
    assert pk.count(pk.Puzzle("square", [block(2, 2), block(2, 2, 0, 2)], [DOMINO] * 4)) == 4
    assert pk.count(pk.Puzzle("square", [block(1, 3), block(1, 3, 1)], [DOMINO] * 3)) == 0


def test_many_areas_multiply():
    areas = [block(2, 3, 0, 3 * n) for n in range(100)]
    assert pk.count(pk.Puzzle("square", areas, [DOMINO] * 300)) == 3**100


@pytest.mark.parametrize("grid", GRIDS)
def test_far_off_coordinates_change_nothing(grid):
    near = block(4, 5)
    far = {(a - 10**18 + 10, b + 10**17) for a, b in near}
    assert pk.count(paired(far, grid)) == listed(paired(near, grid)) > 0


def test_areas_may_lie_far_apart():
    areas = [block(2, 3), block(3, 2, 49_000, -49_000)]
    assert pk.count(pk.Puzzle("square", areas, [DOMINO] * 6)) == 9


@pytest.mark.parametrize("area", [block(1, 3000), block(3000, 1)])
def test_a_long_strip(area):
    assert pk.count(paired(area)) == 1


def test_a_frontier_wider_than_64_bits():
    puzzle = pk.Puzzle("square", [block(12, 15)], [block(1, 12)] * 15)
    assert pk.count(puzzle) == 5  # All upright, or a square of 12 lying flat, in one of 4 places.


def test_more_than_64_shapes_of_tile():
    shapes = free_shapes(GRIDS["square"], 7)[:70]
    areas = [shift(shape, (0, 10 * n)) for n, shape in enumerate(shapes)]
    puzzle = pk.Puzzle("square", [*areas, block(2, 3, -5)], shapes + [DOMINO] * 3)
    assert pk.count(puzzle) == 3


def test_a_bent_strip_is_swept_along_its_length():
    def bend(arm):
        return paired(block(arm + 2, arm + 2) - block(arm, arm))

    fibonacci = [1, 1]  # How many ways there are for a straight strip of each length.
    while len(fibonacci) <= 61:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])

    def expected(arm):  # At most one arm reaches into the corner.
        return 2 * fibonacci[arm] * (fibonacci[arm] + fibonacci[arm - 1])

    assert listed(bend(4)) == expected(4)
    assert pk.count(bend(60), memory_mb=2) == expected(60)


def test_tiles_of_the_wrong_total_size_give_0_however_big_the_board():
    assert pk.count(pk.Puzzle("square", [block(200, 200)], [block(30, 40)]), memory_mb=0.001) == 0
    assert pk.count(pk.Board(pk.Puzzle("square", [block(2, 2)], []))) == 0


def test_a_cell_or_a_tile_with_no_place_gives_0_however_wide_the_board():
    assert pk.count(paired(block(60, 60) | {(70, 70), (80, 80)}), memory_mb=20) == 0
    tiles = [block(1, 32)] + [DOMINO] * 434
    assert pk.count(pk.Puzzle("square", [block(30, 30)], tiles), memory_mb=20) == 0


def test_only_a_puzzle_or_a_board_can_be_counted():
    with pytest.raises(pk.PuzzleError, match="Expected a puzzle, not 'A1'"):
        pk.count("A1")
