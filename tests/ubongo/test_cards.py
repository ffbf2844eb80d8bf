import itertools
import json
import os
import runpy
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from tiling_oracle import touching

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.pictures.palette import colours_of
from puzzlekit.tiling.grids import TRIANGLE
from puzzlekit.tiling.shapes import free_form, orientations, pieces
from puzzlekit.ubongo.cards import opening_call

ROOT = Path(__file__).parents[2]
HINTS = json.loads((ROOT / "tools" / "trigo-hints.json").read_text(encoding="utf-8"))


def ways_to_share(card):
    """Try every split of the tiles, solving each area as a puzzle of its own."""

    def fills(area, labels):
        return pk.solve(pk.Puzzle("triangle", [area], [card.tiles[n] for n in labels]))

    left, right = card.areas
    splits = [s for n in range(len(card.tiles)) for s in itertools.combinations(card.tiles, n)]
    return [list(s) for s in splits if fills(left, s) and fills(right, set(card.tiles) - set(s))]


def assert_good(card):
    left, right = card.areas
    assert max(col for _, col in left) + 2 < min(col for _, col in right)
    for area in card.areas:
        corners = {corner for cell in area for corner in TRIANGLE.corners(cell)}
        rim = sum(near not in area for cell in area for near in touching("triangle", cell))
        edges = (3 * len(area) + rim) // 2
        assert len(pieces(TRIANGLE, area)) == 1
        assert len(corners) - edges + len(area) == 1, "Euler's formula shows a hole"
        assert rim <= len(area)
        for tile in card.tiles.values():
            assert pk.Puzzle("triangle", [area], [tile]).placements(1), (
                "a tile fits on one side only"
            )
    assert len(ways_to_share(card)) == 1


def test_rule_1_seven_tiles_each_with_its_own_shape_and_colour():
    assert [len(ubongo.TILES[number]) for number in range(1, 8)] == [5, 5, 6, 6, 6, 6, 7]
    assert len({free_form(TRIANGLE, tile) for tile in ubongo.TILES.values()}) == 7
    colours = {pair for n in ubongo.names() for pair in colours_of(ubongo.card(n).tiles).items()}
    assert len(colours) == len({colour for _, colour in colours}) == 7


def test_rule_2_there_are_64_puzzles():
    assert ubongo.names() == list(HINTS)
    assert len(ubongo.names("a")) == len(ubongo.names("B")) == 32


def test_rule_3_two_separate_areas_with_four_or_six_tiles():
    for name in ubongo.names():
        card = ubongo.card(name)
        assert_good(card)
        assert list(card.tiles) == sorted(card.tiles), "the order would give the split away"
        assert len(card.tiles) == {"A": 4, "B": 6}[name[0]]


def test_rule_4_areas_are_covered_exactly_with_tiles_turned_and_flipped():
    for name in ubongo.names():
        card = ubongo.card(name)
        placed = pk.solve(card).placed
        assert Counter(itertools.chain(*placed.values())) == Counter(itertools.chain(*card.areas))
        assert all(
            free_form(TRIANGLE, placed[n]) == free_form(TRIANGLE, card.tiles[n]) for n in placed
        )
    assert max(len(orientations(TRIANGLE, tile)) for tile in ubongo.TILES.values()) == 12


def test_ruling_the_printed_hint_table_is_true_of_our_cards():
    for name, left in HINTS.items():
        assert ways_to_share(ubongo.card(name)) == [left]
        assert ubongo.hint_for(ubongo.card(name)) == left


def test_no_two_cards_are_alike_even_turned_or_flipped():
    outlines = {frozenset(free_form(TRIANGLE, a) for a in ubongo.card(n).areas) for n in HINTS}
    assert len(outlines) == 64


def test_the_script_makes_the_stored_deck():
    script = runpy.run_path(str(ROOT / "tools" / "make_cards.py"))
    assert script["as_json"](script["make_deck"]()) == script["DECK"].read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["b7", "B 07", " b-7 ", "B007"])
def test_card_names_are_forgiving(name):
    assert ubongo.card(name) == ubongo.card("B7")


@pytest.mark.parametrize("name", ["B33", "A0", "C1", "", 7, None])
def test_an_unknown_card_lists_the_range(name):
    with pytest.raises(pk.PuzzleError, match="A1-A32 and B1-B32"):
        ubongo.card(name)


@pytest.mark.parametrize("side", "AB")
@pytest.mark.parametrize("level", [None, "easy", "medium", "hard"])
def test_generated_cards_are_as_good_as_stored_ones(side, level):
    cards = [ubongo.generate(side, seed=seed, difficulty=level) for seed in range(-1, 5)]
    assert len(set(cards)) == len(cards)
    for card in cards:
        assert_good(card)
        assert level in (None, ubongo.difficulty(card).level)


def test_every_card_names_the_call_that_opens_it():
    for card in ubongo.card("A3"), ubongo.generate("b", difficulty="hard"):
        assert eval(opening_call(card)) == card


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_the_same_card_for_good(hash_seed):
    code = "from puzzlekit import ubongo; print(*map(sorted, ubongo.generate('B', seed=1).areas))"
    env = os.environ | {"PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, encoding="utf-8")
    assert printed.strip() == (
        "[(0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6), (1, 2), (1, 3), (1, 4), (1, 5), (1, "
        "6), (1, 7), (1, 8), (1, 9), (2, 5), (2, 6), (2, 7), (2, 8), (2, 9)] [(0, 13), (0, 14),"
        " (0, 15), (0, 16), (0, 18), (1, 13), (1, 14), (1, 15), (1, 16), (1, 17), (1, 18), (2, "
        "13), (2, 14), (2, 15), (2, 16), (2, 17)]"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"side": "C"}, "no side"), ({"seed": 1.5}, "whole number"), ({"difficulty": 3}, "'medium'")],
)
def test_the_generator_names_a_bad_argument(arguments, cause):
    with pytest.raises(pk.PuzzleError, match=cause):
        ubongo.generate(**arguments)


def test_difficulty_is_tries_per_solution():
    square = pk.Puzzle("square", [[(0, 0), (0, 1), (1, 0), (1, 1)]], [[(0, 0), (0, 1)]] * 2)
    assert ubongo.difficulty(square) == (4 // 2, "easy")
    with pytest.raises(pk.PuzzleError, match="no solution"):
        ubongo.difficulty(pk.Puzzle("square", square.areas, []))
