import json
import random
from itertools import combinations
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling import hints
from puzzlekit.tiling.grids import SQUARE
from puzzlekit.tiling.hints import Hints
from puzzlekit.tiling.shapes import free_shapes

DOMINO = [(0, 0), (0, 1)]
PRINTED = json.loads((Path(__file__).parents[2] / "tools" / "trigo-hints.json").read_bytes())


def rectangle(rows, cols):
    return [(row, col) for row in range(rows) for col in range(cols)]


def carelessly_filled(puzzle, seed):
    dice, board = random.Random(seed), pk.Board(puzzle)
    for _ in range(dice.randrange(1, len(puzzle.tiles))):
        if moves := board.moves():
            board.place(*dice.choice(moves))
    return board


def follow(board, hint):
    for label in hint.tiles:
        board.take_back(label)
    board.place(*hint.move)


def test_rule_12_the_hint_names_the_tiles_of_the_left_area():
    assert len(PRINTED) == 64
    for name, tiles in PRINTED.items():
        assert list(Hints(pk.Board(ubongo.card(name))).share().tiles) == tiles
    assert Hints(pk.Board(ubongo.card("B7"))).share().text == (
        "Use tiles 1, 3 and 5 for the left area."
    )


TWINS = pk.Puzzle("square", [rectangle(3, 4)], [DOMINO] * 3 + [[(0, 0), (0, 1), (1, 0)]] * 2)


@pytest.mark.parametrize("puzzle", [*map(ubongo.card, ["A3", "A20", "B7", "B30"]), TWINS])
def test_the_verdict_and_the_move_agree_with_a_list_of_all_solutions(puzzle):
    solutions = [set(solution.placed.values()) for solution in pk.tilings(puzzle)]
    for seed in range(25):
        board = carelessly_filled(puzzle, seed)
        laid = set(board.placed.values())
        most_kept = max(len(laid & solution) for solution in solutions)
        advice = Hints(board)
        verdict, hint = advice.verdict(), advice.move()

        assert verdict.tone == ("good" if most_kept == len(laid) else "bad")
        assert verdict.tone == "good" or verdict.cells or verdict.tiles
        assert verdict.cells <= board.empty
        assert len(laid) - len(hint.tiles) == most_kept
        follow(board, hint)
        assert any(set(board.placed.values()) <= solution for solution in solutions)


def test_following_the_hints_solves_a_card():
    board = carelessly_filled(ubongo.card("B12"), seed=4)
    for _ in range(6):
        if not board.is_solved():
            follow(board, Hints(board).move())
    assert board.is_solved()
    assert Hints(board).move().move is None


def test_the_smallest_pocket_of_the_wrong_size_is_marked():
    board = pk.Board(pk.Puzzle("square", [rectangle(1, 6)], [DOMINO] * 3), {1: [(0, 3), (0, 4)]})
    hint = Hints(board).verdict()
    assert hint.cells == {(0, 5)}
    assert "pocket of 1 square" in hint.text


def test_a_pocket_of_the_wrong_shape_is_marked():
    corner, bar = [(0, 0), (0, 1), (1, 0)], rectangle(1, 3)
    puzzle = pk.Puzzle("square", [rectangle(3, 3)], [bar, corner, corner])
    hint = Hints(pk.Board(puzzle, {1: [(1, 0), (1, 1), (1, 2)]})).verdict()
    assert hint.cells == set(bar)
    assert "No unused tile fits into this pocket" in hint.text


def test_without_a_pocket_the_tile_to_take_back_is_named():
    boards = (carelessly_filled(ubongo.card("B7"), seed) for seed in range(200))
    board, hint = next((b, hint) for b in boards if (hint := Hints(b).verdict()).tiles)
    assert f"Take back {hints.named(hint.tiles)}." in hint.text
    for label in hint.tiles:
        board.take_back(label)
    assert pk.solve(board)


def test_a_puzzle_without_a_solution_does_not_blame_the_learner():
    tee = pk.Puzzle("square", [[(0, 0), (0, 1), (0, 2), (1, 1)]], [DOMINO] * 2)
    for board in pk.Board(tee), pk.Board(tee, {1: DOMINO}):
        advice = Hints(board)
        for hint in advice.share(), advice.verdict(), advice.move():
            assert hint.text == "This puzzle has no solution, wherever the tiles go."


def test_both_sizes_are_given_when_they_differ():
    hint = Hints(pk.Board(pk.Puzzle("square", [rectangle(1, 5)], [DOMINO]))).move()
    assert "cover 2 squares, but the board has 5" in hint.text


def test_a_hint_never_flips_a_tile_that_may_not_be_flipped():
    ell = [(0, 0), (1, 0), (2, 0), (2, 1)]
    puzzle = pk.Puzzle("square", [rectangle(4, 2)], [ell, ell], flip=False)
    assert Hints(pk.Board(puzzle)).move().move.cells in puzzle.placements(1)
    assert len(puzzle.orientations(1)) == 4


@pytest.mark.parametrize("tiles_down", [0, 6])
def test_a_hard_puzzle_gets_a_bounded_search_and_an_honest_answer(monkeypatch, tiles_down):
    """Without two opposite corners a chessboard has no tiling, but the search cannot see why."""
    chessboard = set(rectangle(10, 10)) - {(0, 0), (9, 9)}
    board = pk.Board(pk.Puzzle("square", [chessboard], [DOMINO] * 49))
    for label in range(1, tiles_down + 1):
        board.place(label, [(label, 0), (label, 1)])
    taken = []
    counting = lambda board: (taken.append(1) or step for step in pk.search(board))  # noqa: E731
    monkeypatch.setattr(hints, "search", counting)

    advice = Hints(board, budget=500)
    for hint in advice.verdict(), advice.move():
        assert "stopped after 500 steps" in hint.text
        assert (hint.tone, hint.move) == ("plain", None)
    assert len(taken) <= 4 * 500


def test_a_move_admits_it_when_a_better_one_may_have_been_missed():
    puzzle = pk.Puzzle("square", [rectangle(6, 10)], free_shapes(SQUARE, 5))
    board = carelessly_filled(puzzle, seed=5)
    enough = hints.attempt(pk.Board(puzzle), 20_000).steps
    hint = Hints(board, budget=enough).move()
    assert "ran out of steps" in hint.text
    follow(board, hint)
    assert pk.solve(board)


def test_a_big_easy_board_gets_enough_steps_to_lay_every_tile():
    puzzle = pk.Puzzle("square", [rectangle(2, 2000)], [DOMINO] * 2000)
    assert Hints(pk.Board(puzzle)).verdict().tone == "good"


def test_the_tiles_are_lifted_fewest_first():
    board = pk.solve(ubongo.card("A1"))
    left = [set(smaller.placed) for smaller in hints.ways_to_lift(board)]
    assert [len(labels) for labels in left] == [3] * 4 + [2] * 6 + [1] * 4 + [0]
    assert all(set(pair) in left for pair in combinations(board.placed, 2))
