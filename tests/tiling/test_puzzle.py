import itertools

import numpy as np
import pytest

from puzzlekit import Board, Puzzle, PuzzleError, solve

DOMINO = [(0, 0), (0, 1)]
ELL = [(0, 0), (1, 0), (2, 0), (2, 1)]
MIRRORED_ELL = [(0, 1), (1, 1), (2, 1), (2, 0)]


@pytest.mark.parametrize(
    ("grid", "areas", "tiles", "culprit"),
    [
        ("round", [DOMINO], [DOMINO], "Unknown grid 'round'"),
        (["square"], [DOMINO], [DOMINO], "Unknown grid"),
        ("square", [], [DOMINO], "at least one area"),
        ("square", [DOMINO, []], [DOMINO], "Area 2 is empty"),
        ("square", [DOMINO], {"x": []}, "Tile x is empty"),
        ("square", [DOMINO], [DOMINO, [(0, 0), (1, 1)]], "Tile 2 is in 2 pieces"),
        ("triangle", [DOMINO], [[(0, 0), (0, 2)]], "Tile 1 is in 2 pieces"),
        ("triangle", [DOMINO], [[(0, 1), (1, 1)]], "meeting at a point"),
        ("square", [DOMINO, [(0, 1)]], [DOMINO], r"Area 1 and area 2 overlap at \(0, 1\)"),
        ("square", [[(0, 0), (0, 0)]], [DOMINO], r"Area 1 has the cell \(0, 0\) twice"),
        ("square", DOMINO, [DOMINO], "Area 1: the cell 0 is not two integers"),
        ("square", None, [DOMINO], "areas should be a list"),
        ("square", [DOMINO], 3, "tiles should be a list"),
        ("square", [DOMINO], {(1, 2): DOMINO}, r"label \(1, 2\)"),
        ("square", [DOMINO], {"a\nb": DOMINO}, "label"),
        ("square", [[(0, 0), (0, 10**6)]], [DOMINO], "extent is 1,000,001"),
        ("square", [[(10**5000, 0)]], [DOMINO], "coordinate is past the limit"),
        ("square", [((0, n) for n in itertools.count())], [DOMINO], "limit is 50,000"),
        ("square", [DOMINO], itertools.repeat(DOMINO), "limit is 25,000"),
    ],
)
def test_an_illegal_puzzle_names_the_culprit(grid, areas, tiles, culprit):
    with pytest.raises(PuzzleError, match=culprit):
        Puzzle(grid, areas, tiles)


@pytest.mark.parametrize(
    "cell", [(0,), (0, 1, 2), (0.5, 1), (1.0, 1), "01", None, (True, 0), {0, 1}]
)
def test_a_cell_must_be_two_integers(cell):
    with pytest.raises(PuzzleError, match="Tile 1: the cell .* is not two integers"):
        Puzzle("square", [DOMINO], [[cell]])


def test_cells_may_be_lists_or_arrays_and_areas_come_left_to_right():
    puzzle = Puzzle("square", [[[0, 7], [0, 8]], np.array(DOMINO)], [DOMINO, DOMINO])
    assert puzzle.areas == [set(DOMINO), {(0, 7), (0, 8)}]
    assert {type(number) for cell in puzzle.cells for number in cell} == {int}
    assert list(puzzle.tiles) == [1, 2]


def test_a_puzzle_too_big_to_search_is_refused():
    strip = [(0, col) for col in range(50_000)]
    with pytest.raises(PuzzleError, match="too big to search"):
        solve(Puzzle("square", [strip], [DOMINO] * 25_000))
    with pytest.raises(PuzzleError, match="too big to work on"):
        solve(Puzzle("square", [strip], [strip[:500]] * 100))


@pytest.mark.parametrize(
    ("label", "cells", "cause"),
    [
        (9, DOMINO, "no tile 9"),
        ([1], DOMINO, "no tile"),
        (1, [(1, 0), (1, 1)], "already on the board"),
        (2, [(1, 0), (2, 1)], "does not have the shape"),
        (2, [(2, 0), (3, 0)], r"sticks out of the area at \(3, 0\)"),
        (2, [(1, 1), (1, 2)], "bridges two areas"),
        (2, [(0, 0), (1, 0)], r"overlaps tile 1 at \(0, 0\)"),
        (3, MIRRORED_ELL, "does not allow flipping"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(label, cells, cause):
    left = [(row, col) for row in range(3) for col in range(2)]
    puzzle = Puzzle("square", [left, [(0, 2), (1, 2)]], [DOMINO, DOMINO, ELL], flip=False)
    board = Board(puzzle, {1: DOMINO})
    with pytest.raises(PuzzleError, match=cause):
        board.place(label, cells)
    assert board == Board(puzzle, {1: DOMINO})


def test_tiles_can_be_taken_back_in_any_order():
    strip = [(0, col) for col in range(6)]
    puzzle = Puzzle("square", [strip], [DOMINO] * 3)
    board = Board(puzzle, {1: strip[:2], 2: strip[2:4]})
    assert board.moves() == [(3, set(strip[4:]))]
    before = board.copy()
    board.take_back(1)
    assert board.moves() == [(1, set(strip[:2])), (1, set(strip[4:]))]
    assert list(before.placed) == [1, 2]
    with pytest.raises(PuzzleError, match="not on the board"):
        board.take_back(1)
