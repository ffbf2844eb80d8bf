"""Counts that others have published or proved. None of them comes from the kit."""

from fractions import Fraction
from itertools import product
from math import comb, cos, factorial, pi, prod

import pytest
from count_boards import DOMINO, block, full_set, paired, slanted

import puzzlekit as pk


@pytest.mark.parametrize(
    ("rows", "cols"), [(1, 2), (2, 9), (3, 8), (5, 6), (8, 8), (9, 8), (4, 17)]
)
def test_dominoes_follow_kasteleyns_formula(rows, cols):
    squared = prod(
        4 * cos(pi * j / (rows + 1)) ** 2 + 4 * cos(pi * k / (cols + 1)) ** 2
        for j, k in product(range(1, rows + 1), range(1, cols + 1))
    )
    assert pk.count(paired(block(rows, cols))) == round(squared**0.25)


def test_a_count_past_64_bits_is_an_exact_python_integer():
    found = pk.count(paired(block(14, 14)))
    assert found == 112202208776036178000000
    assert type(found) is type(pk.count(paired(block(2, 2)))) is int


def test_strips_two_wide_give_fibonacci_numbers_on_both_sides_of_64_bits():
    fibonacci = [1, 1]
    while len(fibonacci) <= 1500:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    for length in [*range(84, 97), 1500]:
        assert pk.count(paired(block(2, length))) == fibonacci[length]


@pytest.mark.parametrize(("a", "b", "c"), [(1, 1, 1), (2, 2, 2), (2, 3, 5), (7, 1, 4), (8, 8, 8)])
def test_lozenges_follow_macmahons_formula(a, b, c):
    hexagon = {
        (row, col)
        for row in range(b + c)
        for col in range(max(-row, row - 2 * b + 1), 2 * a + min(row, 2 * c - row - 1) + 1)
    }
    boxes = product(range(1, a + 1), range(1, b + 1), range(1, c + 1))
    expected = prod(Fraction(sum(box) - 1, sum(box) - 2) for box in boxes)
    assert pk.count(paired(hexagon, "triangle")) == expected


@pytest.mark.parametrize("order", [1, 4, 12])
def test_an_aztec_diamond_has_a_power_of_two(order):
    square = block(2 * order, 2 * order, -order, -order)
    diamond = {(row, col) for row, col in square if abs(row + 0.5) + abs(col + 0.5) <= order}
    assert pk.count(paired(diamond)) == 2 ** comb(order + 1, 2)


@pytest.mark.parametrize(
    ("grid", "sizes", "area", "up_to_symmetry", "symmetries"),
    [  # From David Goodger's Polyform Puzzler.
        ("square", [5], block(3, 20), 2, 4),
        ("square", [5], block(6, 10), 2339, 4),
        ("square", [5], block(8, 8) - block(2, 2, 3, 3), 65, 8),
        ("triangle", [6], slanted(6, 6), 156, 4),
        ("triangle", [6], slanted(4, 9), 74, 2),
        ("triangle", [6], slanted(3, 12), 0, 2),
        ("hex", [4], block(4, 7), 9, 2),
        (
            "hex",
            [3, 4],
            {
                (q, r)
                for q, r in block(9, 9, -4, -4)
                if max(q, r, -q - r) <= 2 or min(q, r, -q - r) >= -2
            },
            167,
            12,
        ),
    ],
)
def test_polyform_boards(grid, sizes, area, up_to_symmetry, symmetries):
    assert pk.count(full_set(grid, sizes, area)) == up_to_symmetry * symmetries


@pytest.mark.parametrize(("singles", "dominoes"), [(1, 1), (4, 4), (5, 16), (17, 3), (90, 105)])
def test_a_row_of_two_shapes_is_a_choice_of_positions(singles, dominoes):
    tiles = [[(0, 0)]] * singles + [DOMINO] * dominoes
    puzzle = pk.Puzzle("square", [block(1, singles + 2 * dominoes)], tiles)
    assert pk.count(puzzle) == comb(singles + dominoes, singles)


def test_a_row_of_different_bars_is_an_ordering():
    bars = [block(1, length) for length in range(1, 13)]
    assert pk.count(pk.Puzzle("square", [block(1, 78)], bars)) == factorial(12)
