"""Checks and hints for lesson 4, How many ways?"""

import itertools
from collections.abc import Iterable, Iterator
from itertools import product
from math import prod
from typing import Any

from puzzlekit import ubongo
from puzzlekit.course.checking.definitions import names_used, namespace_of, swapped
from puzzlekit.course.drawing import side_by_side
from puzzlekit.course.exercise import Bug, Exercise, Function, Ordering, Prediction, Reading
from puzzlekit.course.guard import Stopped, Trouble
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import SOLVERS, rectangle, small_shapes, strip, strip_puzzle
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.places import slide_over
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape, shift

answers = Solutions(__name__)

Options = list[list[Shape]]
MOST_TIPS = 32
MOST_LISTED = 10_000


def menus() -> list[list[list[str]]]:
    sizes = [*product((2, 3, 1), repeat=2), *product((2, 3, 5), repeat=3), (4,), (3, 0), (2,) * 5]
    sizes += [(10,) * 7, (7,) * 25]  # The last count is too big for a float to hold exactly.
    return [[list("abcdefghij"[:size]) for size in menu] for menu in sizes]


def without_listing(function: Function, options: list[list[str]]) -> Any:
    """`product` runs in C, where the guard cannot stop it. So this one stops by itself."""

    def short_product(*lists: Iterable[Any], repeat: int = 1) -> Iterator[tuple[Any, ...]]:
        for number, combination in enumerate(product(*lists, repeat=repeat)):
            if number > MOST_LISTED:
                raise Stopped(Trouble.LISTS)
            yield combination

    names = namespace_of(function)
    theirs = {name: short_product for name in names_used(function) if names.get(name) is product}
    with swapped(names, theirs), swapped(vars(itertools), {"product": short_product}):
        return function(options)


def tiles_and_areas() -> list[tuple[Shape, Shape]]:
    small = [(tile, area) for area in map(strip, (3, 4, 6)) for tile in small_shapes(3)]
    small.insert(1, (shift(strip(1), (0, 2)), strip(3)))  # It has to slide to the left.
    small.append((shift(strip(2), (2, 0)), strip(4)))  # It has to slide up.
    small.append((strip(2), shift(strip(4), (300, -500))))  # No fixed range of steps will do.
    small.append((strip(1), strip(60)))
    areas = [*ubongo.card("A3").areas, shift(ubongo.card("A5").areas[0], (-3, -5))]
    return small + [(ubongo.TILES[number], area) for area in areas for number in (1, 2, 6)]


def odd_slides_too(shape: Shape, area: Shape) -> set[Shape]:
    top, left = min(shape)
    places = [shift(shape, (row - top, col - left)) for row, col in area]
    return {place for place in places if place <= area}


def small_searches() -> list[tuple[Options, Shape]]:
    puzzles = list(map(strip_puzzle, [(2,), (1, 2), (2, 3), (1, 2, 3), (2, 3, 4)]))
    for name, numbers in [("A1", (1, 2)), ("A3", (1, 3)), ("A3", (2, 4)), ("B7", (1, 3, 5))]:
        left = ubongo.card(name).areas[0]
        puzzles.append(Puzzle("triangle", [left], [ubongo.TILES[number] for number in numbers]))
    searches = [([p.placements(label) for label in p.tiles], p.cells) for p in puzzles]
    ten_tiles = [[shift(strip(2), (0, n // 2 * 4 + col)) for col in (0, 2)] for n in range(10)]
    return [*searches, (ten_tiles, strip(20))]


def budgets() -> list[tuple[int, int]]:
    """Also tries that are only just enough, or one short, where a rounded logarithm goes wrong."""
    exact = [(places, places**tiles) for places, tiles in [(2, 3), (3, 5), (10, 15), (2, 300)]]
    return [(2, 5), (3, 10), (10, 5000), (5, 4), *exact, *((p, tries - 1) for p, tries in exact)]


def draw_budget(yours: Any, expected: int, places: int, tries: int) -> Any:
    return draw_choices(yours, tries, [list("abcdefghij"[:places])] * max(expected, 1))


def draw_choices(yours: Any, expected: int, options: list[list[str]]) -> Any:
    """A tree with a level for each list, or for as many of them as there is room for."""
    from puzzlekit.pictures.sketches import Sketch, plot_nodes

    def grow(label: str, lists: list[list[str]]) -> Sketch:
        return Sketch(label, [grow(thing, lists[1:]) for thing in lists[0]] if lists else [])

    shown = list(options)
    while prod(map(len, shown)) > MOST_TIPS:
        shown.pop()
    title = "Each path from top to bottom is one way."
    if expected == 0:
        title = "One list is empty, so no path gets past it."
    elif shown != options:
        title = f"The ways to choose from just {counted(len(shown), 'list')} of {len(options)}."
    return plot_nodes(grow("", shown), title)


def draw_search(yours: Any, expected: Any, options: Options, area: Shape) -> Any:
    """The area, and one combination that the learner has wrong."""
    found = {tuple(map(frozenset, laid)) for laid in yours or []}
    laid = next((laid for laid in product(*options) if (laid in found) != (laid in expected)), ())
    caption = "Wrong" if laid in found else "Missing"
    places = {f"{caption} way: tile {n}": place for n, place in enumerate(laid, start=1)}
    return side_by_side(GRID, {"Area": area, **places})


GRID = "triangle"
EXERCISES = [
    Exercise(
        answers.slides_into,
        needs_set=True,
        kits_own=[slide_over, Puzzle.placements, Board.moves],
        cases=tiles_and_areas,
        mistakes={odd_slides_too: "Some of your slides are odd, and so break the shape."},
        hints=[
            "To bring the first cell to `(row, col)`, go `row - first_row` down. How far across?",
            "Skip the slide if `down + across` is odd. Otherwise `shift(shape, (down, across))`.",
            "Add the shifted shape to `places` if it is `<= area`.",
        ],
    ),
    Exercise(
        answers.all_placements,
        kits_own=[Puzzle.placements, Board.moves],
        cases=tiles_and_areas,
        hints=[
            "Loop over `orientations(TRIANGLE, tile)`.",
            "`slides_into(way, area)` is a set for each one. Join them all with `|`.",
        ],
    ),
    Exercise(
        answers.combination_count,
        cases=menus,
        run=without_listing,
        draw=draw_choices,
        mistakes={
            lambda options: sum(map(len, options)): (
                "That is the sum. Each choice goes with each other one, so their numbers multiply."
            ),
        },
        hints=[
            "Each list offers `len(choices)` choices. What does the product rule do with those?",
            "Start with `total = 1`, and multiply it by each list's length.",
        ],
    ),
    Exercise(
        answers.brute_force,
        any_order=True,
        kits_own=SOLVERS,
        extension=True,
        cases=small_searches,
        draw=draw_search,
        describe=lambda options, area: (
            f"an area of {len(area)} triangles; placements for each tile: {[*map(len, options)]}"
        ),
        hints=[
            "`for combination in product(*options)` gives a tuple with a placement for each tile.",
            "Join its placements into one set, starting again from `set()` for each combination.",
            "If that set `== area`, append the combination to your list.",
        ],
    ),
    Exercise(
        answers.tiles_in_time,
        extension=True,
        cases=budgets,
        draw=draw_budget,
        hints=[
            "Start with 0 tiles and 1 combination. One more tile multiplies that by `places`.",
            "Add a tile `while combinations * places <= tries`, and count as you go.",
        ],
    ),
]

PRACTICE = [
    Prediction(
        "places_of_six",
        usual=4,
        why="Here they all are. It is easy to miss one by hand, so we will let Python look.",
    ),
    Reading(
        "step_to_land",
        usual=(2, 4),
        why="""The first cell is `(1, 1)`. From there to `(3, 5)` is 2 down and 4 across. A step is
        where you land, minus where you start.""",
    ),
    Ordering(
        """
        def places_inside(shape, steps, area):
            places = set()
            for step in steps:
                place = shift(shape, step)
                if place <= area:
                    places.add(place)
            return places
        """,
        given={"shift": shift},
        cases=[(strip(2), steps, strip(4)) for steps in ([(0, 2)], [(0, 0), (0, 4), (0, 2)])],
        hints=["For each step: slide, then test, then keep."],
    ),
    Bug(
        answers.source("even_steps"),
        fix=("across % 2", "(down + across) % 2"),
        cases=[((0, 0), {(1, 0), (1, 1)}), ((0, 1), strip(4)), ((1, 2), rectangle(3, 3))],
        hints=[
            "A step is even when its two numbers add up to an even number.",
            "`%` is worked out before `+`, so the sum needs brackets.",
        ],
    ),
    Prediction(
        "six_tile_combinations",
        usual=352_514_448,
        why="""That is 19 x 53 x 39 x 22 x 24 x 17, about 94,000 times as many as on card A3. At a
        million a second, they take 6 minutes.

        Each extra tile multiplies the work, and a bigger card gives each tile more places too. This
        is called a combinatorial explosion.""",
    ),
    Reading(
        "wasted_tries",
        usual=40,
        why="`choices[2:]` is `[10, 4]`. That makes 40 tries, and not one of them can work.",
    ),
    Prediction(
        "first_two_tiles",
        formerly="early_clashes",
        usual=41,
        why="""For each of those, brute force still tries 350,064 ways to add the other tiles. You
        would never do that by hand. When two tiles clash, you stop and move one.""",
    ),
    Prediction(
        "pentomino_years",
        usual=2_752_221_963_534,
        why="""That is about 200 times the age of the universe. A computer that is a million times
        as fast would still need over two million years. We need a better idea.""",
    ),
    Bug(
        answers.source("lock_codes"),
        fix=("codes + digits", "codes * digits"),
        cases=[(2, 3), (1, 10), (4, 10)],
        hints=["Each digit of a new wheel goes with each code so far. Do choices add?"],
    ),
]
