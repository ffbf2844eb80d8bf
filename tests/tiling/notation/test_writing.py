"""Seeded properties of writing and reading, and the drawing of a solved board."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from puzzlekit import Board, Puzzle, PuzzleError, parse, solve, ubongo
from puzzlekit.text.decoding import decode
from puzzlekit.tiling.grids import GRIDS
from puzzlekit.tiling.notation import board_text

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # See test_guesses.py for those.

SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
SAMPLES = [
    file.read_text(encoding="utf-8")
    for file in sorted((Path(__file__).parent / "samples").iterdir())
]
CARDS = [f"{side}{number}" for side in "AB" for number in range(1, 33)]
TRICKY = [
    *("1", "-1", "a", "A", "X", "x", "x3", "X 3", "at", "AT", "at 1, 2", "tile", "v", "#", "# no"),
    *('"', "\\", " a ", "a // b", "'a'", "“a”", "…", "ß", "٣", "a:", "🐟", '"' * 40, "flip: no"),
]


def grown(grid, start, size, rng):
    cells = [start]
    while len(cells) < size:
        near = rng.choice(GRIDS[grid].neighbours(rng.choice(cells)))
        cells += [near] * (near not in cells)
    return cells


def random_puzzle(grid, rng):
    """Areas may touch, interleave, fall into pieces and lie far apart or far away."""
    far = rng.choice([0, 0, 5, 10**17])
    spread = rng.choice([1, 4, 12, 20_000])
    a, b = rng.randint(-far, far), rng.randint(-far, far)
    count, owners = rng.choice([1, 2, 3, 30]), {}
    for _ in range(rng.randint(1, count + 2)):
        start = a + rng.randint(-spread, spread), b + rng.randint(-spread, spread)
        owners |= dict.fromkeys(grown(grid, start, rng.randint(1, 12), rng), rng.randrange(count))
    areas = [[cell for cell in owners if owners[cell] == n] for n in set(owners.values())]
    tiles = {}
    for _ in range(rng.randint(0, 4)):
        cells = grown(grid, rng.choice([(0, 0), (a, b + 1)]), rng.randint(1, 7), rng)
        first = rng.randint(-3, 9)
        labels = rng.choice([[rng.choice(TRICKY)], range(first, first + rng.randint(1, 4))])
        tiles |= dict.fromkeys(labels, cells)
    return Puzzle(grid, areas, tiles, rng.random() < 0.5, rng.choice(["", *TRICKY]))


def assert_round_trip(puzzle):
    again = parse(decode(puzzle.to_text().encode("utf-8")))
    assert again == puzzle
    assert (again.areas, list(again.tiles), again.name) == (
        puzzle.areas,
        list(puzzle.tiles),
        puzzle.name,
    )


@pytest.mark.parametrize("grid", GRIDS)
def test_any_puzzle_comes_back_exactly(grid):
    rng = random.Random(grid)
    for _ in range(400):
        assert_round_trip(random_puzzle(grid, rng))


@SEEDED
@given(st.text(max_size=40) | st.integers(-(10**18), 10**18), st.text())
def test_any_label_and_name_come_back(label, name):
    try:
        puzzle = Puzzle("square", [[(0, 0)]], {label: [(1, 2)]}, name=name)
    except PuzzleError:
        puzzle = Puzzle("square", [[(0, 0)]], [], name=name)
    assert_round_trip(puzzle)


def test_every_card_comes_back():
    for name in CARDS:
        assert_round_trip(ubongo.card(name))


def test_many_copies_take_one_heading():
    puzzle = Puzzle("square", [[(0, col) for col in range(3000)]], [[(0, 0), (0, 1)]] * 1500)
    assert puzzle.to_text().endswith("#\n\ntile 1 x 1500\n##\n")
    assert_round_trip(puzzle)


@pytest.mark.parametrize("grid", GRIDS)
def test_the_text_grows_with_the_cells_and_not_with_the_space_between_them(grid):
    corners = Puzzle(grid, [[(0, 0), (49_999, 49_999)], [(0, 49_999)]], [])
    assert len(corners.to_text()) < 150
    stairs = [(n // 2, (n + 1) // 2 + (grid == "triangle")) for n in range(2000)]
    thin = Puzzle(grid, [stairs], [stairs])
    assert len(thin.to_text()) < 25 * 4000
    assert_round_trip(corners)
    assert_round_trip(thin)


def triangles(puzzle):
    shapes = [*puzzle.areas, *puzzle.tiles.values()]
    ways = [(row + col) % 2 for shape in shapes for row, col in shape]
    return ways.count(0), ways.count(1)


@pytest.mark.parametrize("name", CARDS[::4])
def test_no_slip_in_one_row_turns_a_triangle_over(name):
    lines = ubongo.card(name).to_text().splitlines()
    for n, line in enumerate(lines):
        if not re.fullmatch("[v^.]+", line):
            continue
        for slip in [], [" " + line], ["  " + line], ["\t" + line], [line[1:]], [line, line]:
            text = "\n".join([*lines[:n], *slip, *lines[n + 1 :]])
            drawn = text.partition("board")[2]
            try:
                assert triangles(parse(text)) == (drawn.count("^"), drawn.count("v"))
            except PuzzleError as problem:
                assert re.match(r"Line \d+: ", str(problem))


@pytest.mark.parametrize("middle", ["", " v^v^v\n", "\tv^v^v\n"])
def test_a_dropped_or_indented_row_of_triangles_is_named(middle):
    assert len(parse("board\n^v^v^\nv^v^v\n^v^v^").cells) == 15
    with pytest.raises(PuzzleError, match="Line 3: "):
        parse(f"board\n^v^v^\n{middle}^v^v^")


@settings(SEEDED, max_examples=300)
@given(st.text() | st.text("#.^vAXO10 \t\n,") | st.binary().map(decode))
def test_any_text_gives_a_puzzle_or_a_puzzle_error(text):
    with suppress(PuzzleError):
        assert_round_trip(parse(text))


def test_any_damage_to_a_file_gives_a_puzzle_or_a_puzzle_error():
    rng, puzzles = random.Random(1), 0
    bits = [
        *'#.^vAXO10 \t\n\n,;:"\\-…İſ\x0c',
        *TRICKY,
        "9" * 30,
        " x 2",
        " at 1, 1",
        "\nand at 3, 3\n",
    ]
    bits += [line + "\n" for text in SAMPLES for line in text.splitlines()]
    for _ in range(4000):
        text = rng.choice(SAMPLES)
        for _ in range(rng.randint(1, 4)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(bits) + text[at + rng.choice([0, 0, 1, 9]) :]
        try:
            puzzle = parse(text)
        except PuzzleError:
            continue
        assert_round_trip(puzzle)
        puzzles += 1
    assert puzzles > 100


def test_hexagons_are_drawn_as_they_are_typed():
    picture = " A A\nB B A\n B B"
    placed = {"A": [(1, 0), (2, 0), (2, 1)], "B": [(0, 1), (1, 1), (0, 2), (1, 2)]}
    assert board_text(Board(parse(f"grid: hex\n{picture}"), placed)) == picture


def test_triangles_are_drawn_with_the_outline_of_each_tile():
    board = Board(parse("^v^\ntile 1\n^v\ntile 2\n^"), {1: [(0, 0), (0, 1)], 2: [(0, 2)]})
    assert board_text(board).splitlines() == [
        "   ______",
        "  /     /\\",
        " /1  1 /2 \\",
        "/_____/____\\",
    ]


def test_labels_that_do_not_fit_get_a_key():
    board = solve(parse('board\n###\ntile "żółw"\n###'))
    assert board_text(board) == "1 1 1\n\n1 is tile '\\u017c\\xf3\\u0142w'"


@pytest.mark.parametrize("grid", GRIDS)
def test_any_board_is_drawn_small_and_in_ascii(grid):
    rng = random.Random(grid)
    for _ in range(60):
        puzzle = random_puzzle(grid, rng)
        text = board_text(Board(puzzle))
        assert text.isascii() and len(text) < 2000 + 300 * len(puzzle.cells)
        assert text.count("?") == len(puzzle.cells)
