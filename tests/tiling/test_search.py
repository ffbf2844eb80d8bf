import itertools
import random

import pytest
from tiling_oracle import all_tilings, random_puzzle

import puzzlekit as pk
from puzzlekit.tiling.grids import GRIDS
from puzzlekit.tiling.search import BRANCHES, PRUNES

DOMINO = [(0, 0), (0, 1)]


def rectangle(rows, cols, top=0, left=0):
    return [(top + row, left + col) for row in range(rows) for col in range(cols)]


def listed(start, **strategy):
    """The tilings as sets of cell sets, having made sure that none comes twice."""
    found = [frozenset(board.placed.values()) for board in pk.tilings(start, **strategy)]
    assert len(found) == len(set(found))
    return set(found)


@pytest.mark.parametrize("grid", GRIDS)
def test_every_strategy_finds_the_same_tilings_as_brute_force(grid):
    dice, counts = random.Random(1), set()
    for _ in range(60):
        puzzle = random_puzzle(dice, grid)
        expected = all_tilings(puzzle)
        counts.add(min(len(expected), 2))
        assert pk.count(puzzle) == len(expected)
        for branch, prune in itertools.product(BRANCHES, [None, *PRUNES, list(PRUNES)]):
            assert listed(puzzle, branch=branch, prune=prune) == expected
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("branch", BRANCHES)
def test_a_half_filled_board_gives_the_tilings_that_extend_it(branch):
    puzzle = pk.Puzzle("square", [rectangle(3, 4)], [DOMINO] * 6)
    laid = frozenset([(2, 2), (2, 3)])
    board = pk.Board(puzzle, {4: laid})
    assert listed(board, branch=branch) == {t for t in all_tilings(puzzle) if laid in t}
    assert board.placed == {4: laid}


@pytest.mark.parametrize("prune", PRUNES)
def test_every_way_to_prune_saves_work(prune):
    def tries(**strategy):
        steps = pk.search(pk.ubongo.card("B7"), branch="first empty cell", **strategy)
        return sum(step.event == "try" for step in steps)

    assert tries(prune=prune) < tries()


def test_a_learner_can_pass_functions():
    puzzle = pk.Puzzle("square", [rectangle(2, 4)], [DOMINO] * 4)
    assert len(listed(puzzle, branch=lambda board: max(board.empty))) == 5
    (step,) = pk.search(puzzle, prune=lambda board: "Too hard.")
    assert step.why.sentence == "Too hard."
    with pytest.raises(pk.PuzzleError, match="returned None"):
        pk.solve(puzzle, branch=lambda board: None)
    with pytest.raises(pk.PuzzleError, match="not a way to prune.*pocket_size"):
        pk.solve(puzzle, prune="pockets")


@pytest.mark.parametrize("dominoes", [199, 201])
def test_tiles_of_the_wrong_total_size_end_the_search_at_once(dominoes):
    puzzle = pk.Puzzle("square", [rectangle(20, 20)], [DOMINO] * dominoes)
    (step,) = pk.search(puzzle)
    assert step.why.sentence == f"The tiles cover {2 * dominoes} squares, but the board has 400."
    assert pk.solve(puzzle) is None


def test_no_flipping_holds_on_a_mirror_symmetric_board():
    ell = [(0, 0), (1, 0), (2, 0), (2, 1)]
    counts = [len(listed(pk.Puzzle("square", [rectangle(2, 4)], [ell] * 2, f))) for f in (1, 0)]
    assert counts == [2, 1]


def test_no_tile_bridges_two_areas_that_touch():
    assert pk.solve(pk.Puzzle("square", [[(0, 0)], [(0, 1)]], [DOMINO])) is None


@pytest.mark.parametrize("corner", [(-7, -9), (10**17, -(10**17))])
def test_a_board_may_lie_anywhere(corner):
    puzzle = pk.Puzzle("square", [rectangle(4, 4, *corner)], [DOMINO] * 8)
    assert len(listed(puzzle)) == 36


def test_1500_dominoes_need_no_deep_recursion():
    board = pk.solve(pk.Puzzle("square", [rectangle(1, 3000)], [DOMINO] * 1500))
    assert set(board.placed.values()) == {
        frozenset({(0, n), (0, n + 1)}) for n in range(0, 3000, 2)
    }


def test_tilings_are_lazy():
    puzzle = pk.Puzzle("square", [rectangle(14, 14)], [DOMINO] * 98)
    first, second = itertools.islice(pk.tilings(puzzle), 2)
    assert first.is_solved() and second.is_solved() and first != second
