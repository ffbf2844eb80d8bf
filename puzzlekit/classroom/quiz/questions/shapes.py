"""Questions on lessons 1 to 4: covers, cells, turns and placements."""

from collections import defaultdict
from functools import cache
from math import prod
from random import Random

from puzzlekit.classroom.quiz.questions.question import (
    LETTERS,
    QuizQuestion,
    blob,
    block,
    each_letter,
    lettered,
    letters_of,
    shuffled,
    squares,
)
from puzzlekit.pictures.exhibits import Exhibit
from puzzlekit.text.words import listing
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import SQUARE, TRIANGLE, points_up
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import (
    Shape,
    border,
    free_form,
    free_shapes,
    orientations,
    pieces,
)

CORNER = frozenset({(0, 0), (1, 0), (1, 1)})


def exact_cover(dice: Random) -> QuizQuestion:
    room = block(3, 7)
    numbers = {cell: n for n, cell in enumerate(sorted(room), start=1)}
    faults = shuffled(dice, ["none", "overlap", "sticking out", "gap"])
    while True:
        area = blob(dice, TRIANGLE, 10, room)
        tries = [_a_try(dice, area, room, fault) for fault in faults]
        if all(tries):
            break
    drawing = Exhibit("", "triangle", [(sorted(room), "blank"), (sorted(area), "shaded")])
    drawing.labels = [(cell, str(n)) for cell, n in numbers.items()]
    return QuizQuestion(
        "Exact cover",
        "The area is the 10 shaded triangles. Each try below lays three tiles, and lists the "
        "cells under each tile. Which try is an exact cover of the area?",
        "letter",
        letters_of(faults, ["none"]),
        f"The faults are {each_letter(faults)}.",
        lettered("  ".join(_as_set({numbers[c] for c in tile}) for tile in laid) for laid in tries),
        [drawing],
    )


def _a_try(dice: Random, area: Shape, room: Shape, fault: str) -> list[Shape]:
    """Three tiles that cover the area but for the fault, or [] if the dice find none."""
    for _ in range(30):
        first = blob(dice, TRIANGLE, dice.choice([3, 4]), area)
        second = blob(dice, TRIANGLE, 3, area - first)
        tiles = shuffled(dice, [first, second, area - first - second])
        if fault != "none":  # One cell moves, so that counting the cells does not show the fault.
            less = tiles[0] - {dice.choice(sorted(tiles[0]))}
            onto = area - tiles[0] if fault == "overlap" else room - area
            free = sorted(border(TRIANGLE, less) & onto)
            if not free:
                continue
            tiles[0] = less if fault == "gap" else less | {dice.choice(free)}
        if all(2 <= len(tile) <= 4 and len(pieces(TRIANGLE, tile)) == 1 for tile in tiles):
            return shuffled(dice, tiles)
    return []


def _as_set(numbers: set[int]) -> str:
    return "{" + ", ".join(map(str, sorted(numbers))) + "}"


def set_signs(dice: Random) -> QuizQuestion:
    while True:
        a, b, c = (set(dice.sample(range(1, 12), 5)) for _ in range(3))
        if a & b and b & c and (a - b) & c:
            break
    left = (a | b) - (b & c)
    return QuizQuestion(
        "Sets",
        "What does this code print?",
        "number",
        str(len(left)),
        f"The set is {_as_set(left)}.",
        [f"a = {_as_set(a)}", f"b = {_as_set(b)}", f"c = {_as_set(c)}"]
        + ["print(len((a | b) - (b & c)))"],
    )


def touching_cells(dice: Random) -> QuizQuestion:
    cell = row, col = dice.randint(11, 48), dice.randint(11, 48)
    side, other = dice.choice([-1, 1]), dice.choice([-1, 1])
    steps = [(-1, 0), (1, 0), (0, side), (other, side), dice.choice([(0, -side), (0, 2 * other)])]
    choices = shuffled(dice, [(row + down, col + across) for down, across in steps])
    near = TRIANGLE.neighbours(cell)
    way = "up" if points_up(cell) else "down"
    return QuizQuestion(
        "Neighbours",
        "A triangle (row, col) points up when row + col is even. Rows count downwards. Which of "
        f"these triangles share an edge with {cell}?",
        "letters",
        letters_of(choices, near),
        f"It points {way}, so its neighbours are {listing(near)}.",
        lettered(choices),
    )


def outer_edges(dice: Random) -> QuizQuestion:
    while True:
        shape = blob(dice, TRIANGLE, dice.randint(11, 14), block(3, 9))
        if len(pieces(TRIANGLE, {(r - 2, c - 2) for r, c in block(7, 13)} - shape)) == 1:
            break  # It has no hole, whose edges one might count or not.
    edges = sum(near not in shape for cell in shape for near in TRIANGLE.neighbours(cell))
    return QuizQuestion(
        "Perimeter",
        "Each side of a small triangle is 1 long. How long is this shape's perimeter?",
        "number",
        str(edges),
        f"Its {len(shape)} triangles have {3 * len(shape)} sides, and "
        f"{3 * len(shape) - edges} of those lie inside it.",
        exhibits=[Exhibit.of("", TRIANGLE, shape)],
    )


@cache
def _tiles_by_ways(size: int) -> dict[int, list[Shape]]:
    found = defaultdict(list)
    for tile in free_shapes(TRIANGLE, size):
        found[len(orientations(TRIANGLE, tile))].append(tile)
    return dict(found)


def same_tile(dice: Random) -> QuizQuestion:
    tiles = dice.sample(_tiles_by_ways(7)[12], 4)
    first = dice.choice(orientations(TRIANGLE, tiles[0]))
    flipped = orientations(TRIANGLE, first)[7:]  # The first six are only turned.
    others = [dice.choice(orientations(TRIANGLE, tile)) for tile in tiles[1:]]
    choices = shuffled(dice, [dice.choice(flipped), *others])
    answer = letters_of([free_form(TRIANGLE, choice) for choice in choices], tiles[:1])
    return QuizQuestion(
        "The same tile",
        "You may slide, turn and flip a tile. Which of A to D is the same tile as the first?",
        "letter",
        answer,
        f"{answer} is the tile, flipped and turned.",
        exhibits=[Exhibit.of("The tile", TRIANGLE, first)]
        + [Exhibit.of(LETTERS[n], TRIANGLE, each, "plain") for n, each in enumerate(choices)],
    )


def ways_to_lie(dice: Random) -> QuizQuestion:
    ways = dice.choice([3, 6, 12])
    tile = dice.choice([tile for size in (8, 9) for tile in _tiles_by_ways(size).get(ways, [])])
    return QuizQuestion(
        "Orientations",
        "You may turn this tile in steps of 60 degrees, and flip it. In how many different ways "
        "can it lie on the grid? Count the way that is shown. Sliding does not make a new way.",
        "number",
        str(ways),
        f"Six turns on each of two sides make 12 ways, of which {ways} look different.",
        exhibits=[Exhibit.of("", TRIANGLE, dice.choice(orientations(TRIANGLE, tile)))],
    )


def placements(dice: Random) -> QuizQuestion:
    count = dice.randint(7, 11)
    while True:
        area = squares(dice, 9, 3, 5)
        if _places_in(area) == count:
            break
    return QuizQuestion(
        "Placements",
        "You may slide, turn and flip the tile. In how many places does it fit inside the area? "
        "Two places are different if they do not cover the same three squares.",
        "number",
        str(count),
        "It fits 4 times in each full block of 2 by 2, and once in each that lacks one square.",
        exhibits=[
            Exhibit.of("The tile", SQUARE, CORNER),
            Exhibit.of("The area", SQUARE, area, "plain"),
        ],
    )


@cache
def _places_in(area: Shape) -> int:
    return len(Board(Puzzle("square", [area], [CORNER])).moves())


def combinations(dice: Random) -> QuizQuestion:
    counts = shuffled(dice, [*dice.sample(range(3, 10), 2), dice.choice([20, 30, 40, 50])])
    return QuizQuestion(
        "Brute force",
        f"Three different tiles have {listing(counts)} placements. Brute force takes one placement "
        "for each tile, in every way, even if they overlap. How many combinations are there?",
        "number",
        str(prod(counts)),
        f"Multiply: {' × '.join(map(str, counts))}.",
    )
