"""A long board is searched by the same rules as a short one, with work in proportion."""

import random
import sys

import pytest
from count_boards import block, paired
from tiling_oracle import random_puzzle

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling import HEX, fewest_options, first_empty_cell, orientations
from puzzlekit.tiling.grids import GRIDS
from puzzlekit.tiling.search import Strategy, backtrack


@pytest.mark.parametrize("grid", GRIDS)
def test_what_a_board_remembers_is_what_the_rules_say(grid):
    dice = random.Random(1)
    long = pk.Puzzle(grid, [block(3, 20)], [[(0, 0), (0, 1)]] * 3 + [[(0, 0), (0, 1), (0, 2)]] * 9)
    for puzzle in [*(random_puzzle(dice, grid) for _ in range(15)), long, long, long]:
        board = pk.Board(puzzle)
        for _ in range(12):
            moves = board.moves()
            covering = {cell: [m for m in moves if cell in m.cells] for cell in board.empty}
            assert {cell: board.moves(cell=cell) for cell in board.empty} == covering
            assert board.options() == {cell: len(covering[cell]) for cell in covering}
            if board.empty:
                assert board.openings.tightest_cell() == fewest_options(board)
                assert board.openings.first_empty_cell() == first_empty_cell(board)
            if moves and dice.random() < 0.7:
                board.place(*dice.choice(moves))
            elif board.placed:
                board.take_back(dice.choice(list(board.placed)))


def test_a_search_goes_deeper_than_pythons_calls_do():
    assert pk.solve(paired(block(2, 1200))).is_solved()


@pytest.mark.parametrize("stage", [1, 2, 3])
def test_a_search_in_stages_takes_the_steps_of_plain_backtracking(stage, monkeypatch):
    monkeypatch.setattr("puzzlekit.tiling.search.STAGE", stage)
    for puzzle in (paired(block(3, 4)), ubongo.card("B12")):
        plain = backtrack(pk.Board(puzzle), Strategy("first_empty_cell", "pocket_size"), set())
        staged = pk.search(puzzle, "first_empty_cell", "pocket_size")
        assert [s._replace(board=0) for s in staged] == [s._replace(board=0) for s in plain]


def lines_run(work, length):
    puzzle, lines, before = paired(block(2, length)), 0, sys.gettrace()

    def count(*_):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        assert work(puzzle)
    finally:
        sys.settrace(before)
    return lines


@pytest.mark.parametrize(
    "work",
    [
        pk.solve,
        lambda puzzle: pk.search_tree(puzzle, "first_empty_cell", lambda board: False),
        lambda puzzle: pk.trace(pk.solve, puzzle),
        lambda puzzle: pk.parse(puzzle.to_text()),
    ],
    ids=["solve", "search_tree", "trace", "text"],
)
def test_five_times_the_strip_runs_five_times_the_lines(work):
    assert lines_run(work, 600) < 5.5 * lines_run(work, 120)


def test_a_grid_is_taken_by_name_or_as_an_object():
    bent = [(0, 0), (0, 1), (1, 1)]
    assert orientations("hex", bent) == orientations(HEX, bent)
    assert pk.Puzzle(HEX, [bent], [bent]) == pk.Puzzle("hex", [bent], [bent])
    assert repr(pk.plot_cells(HEX, bent)) == repr(pk.plot_cells("hex", bent))
