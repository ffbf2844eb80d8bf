"""Checks and hints for lesson 8, Design a card."""

from itertools import islice
from typing import Any

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.course.exercise import Bug, Exercise, Ordering, Prediction, Reading
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import dominoes, rectangle, small_puzzles, strip
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.counting import count
from puzzlekit.tiling.grids import TRIANGLE
from puzzlekit.tiling.hints import left_tiles
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import tilings
from puzzlekit.tiling.shapes import Shape, free_form, shift
from puzzlekit.tiling.trees.tree import search_tree
from puzzlekit.ubongo import generator

answers = Solutions(__name__)


def two_strips(left: int, right: int, *lengths: int) -> Puzzle:
    areas = [strip(left), shift(strip(right), (0, left + 1))]
    return Puzzle("square", areas, [strip(length) for length in lengths])


def two_area_puzzles() -> list[Puzzle]:
    sizes = [(1, 2, 1, 2), (2, 2, 1, 3), (3, 4, 1, 2, 4), (3, 3, 1, 2, 3), (5, 5, 1, 2, 3, 4)]
    sizes.append((7, 14, 1, 2, 3, 4, 5, 6))
    return [*(two_strips(*size) for size in sizes), *map(ubongo.card, ["A1", "A2", "A6", "B2"])]


def solved_boards() -> list[Board]:
    return [board for puzzle in two_area_puzzles() for board in islice(tilings(puzzle), 3)]


def outlines(card: Puzzle) -> set[Shape]:
    return {free_form(TRIANGLE, area) for area in card.areas}


def judge_card(card: Any) -> str | None:
    if not isinstance(card, Puzzle):
        return "That is not a puzzle. `pk.parse(...)` makes one from its text."
    if card.name.startswith("generate("):
        return "That card comes from `ubongo.generate`. Make one of your own."
    if card.grid != "triangle" or len(card.areas) != 2:
        return "A card has exactly two separate areas, on the triangle grid."
    shapes = {free_form(TRIANGLE, tile) for tile in card.tiles.values()}
    allowed = {free_form(TRIANGLE, tile) for tile in ubongo.TILES.values()}
    if not shapes <= allowed or not 4 <= len(shapes) == len(card.tiles):
        return "Use four or more of the seven Ubongo tiles, each only once."
    if (ways := answers.ways_to_share(card)) > 1:
        return f"The tiles can be shared in {ways} ways. Change an outline, and try again."
    if ways == 0:
        return card.size_problem() or "It has no solution. Change an outline, and try again."
    for stored in map(ubongo.card, ubongo.names("A" if len(shapes) == 4 else "B")):
        if len(stored.cells) == len(card.cells) and outlines(stored) == outlines(card):
            return f"That is card {stored.name}. Make one of your own."
    return None


def draw_shares(yours: Any, expected: Any, puzzle: Puzzle) -> Any:
    """The first few solutions, each with the tiles on its left."""
    found = enumerate(islice(tilings(puzzle), 16), start=1)
    shown = {
        f"Solution {n}\nleft: {sorted(left_tiles(board), key=str)}": board for n, board in found
    }
    return pk.plot_boards(shown) if shown else puzzle.plot()


EXERCISES = [
    Exercise(
        answers.tiles_on_left,
        kits_own=[left_tiles],
        cases=solved_boards,
        hints=[
            "`for label in board.placed` gives each label, and `board.placed[label]` its cells.",
            "A tile lies in the left area if its cells are `<=` that area.",
        ],
    ),
    Exercise(
        answers.ways_to_share,
        cases=two_area_puzzles,
        draw=draw_shares,
        hints=[
            "Collect each solution's `tiles_on_left` in a set, which drops the repeats.",
            "Only a `frozenset` can go into a set: add `frozenset(tiles_on_left(board))`.",
        ],
    ),
    Exercise(
        answers.none_one_many,
        kits_own=[count],
        cases=lambda: [*small_puzzles(), dominoes(rectangle(8, 8))],
        lines=400_000,  # Two solutions need far fewer, and no budget is enough to list them all.
        hints=[
            "Ask for one solution at a time. `list(...)` would wait for all of them.",
            'If `next(solutions, None) is None`, say "none". If not, ask once more.',
        ],
    ),
    Exercise(
        answers.my_card,
        kits_own=[generator.generate, generator.attempt],
        judge=judge_card,
        cases=[()],
        draw=lambda yours, expected: None if yours is None else yours.plot(),
        hints=[
            "Sketch first: push two tiles together on paper, twice. Then paint those outlines.",
            "The areas must not touch, and together they are exactly as big as the four tiles.",
            "If there are several ways to share, give the two areas different sizes.",
        ],
    ),
    Exercise(
        answers.tries_to_solve,
        kits_own=[search_tree],
        extension=True,
        cases=lambda: [*small_puzzles(), ubongo.card("B1")],
        hints=[
            "Loop over the steps, and look at `step.event`.",
            'Add 1 for each "try", and leave the loop at the first "solution".',
        ],
    ),
]

PRACTICE = [
    Prediction(
        "good_blobs",
        usual=18,
        why="""Most of the work is wasted, and more tiles make it worse. So puzzle makers work
        backwards: they glue tiles together and keep the outline. Then a solution is certain.""",
    ),
    Prediction(
        "solutions_of_twins",
        usual=8,
        why="""Some have tiles 1 and 2 on the left, and the others 3 and 4. That is two ways to
        share, so it is not a good card.""",
    ),
    Bug(
        answers.source("lies_inside"),
        fix=("area <= cells", "cells <= area"),
        cases=[(set(strip(n)), set(rectangle(rows, 2))) for n in (1, 2, 3) for rows in (1, 2)],
        hints=[
            "`a <= b` asks whether all of the set `a` is in `b`.",
            "Which set is the small one?",
        ],
    ),
    Reading(
        "different_teams",
        usual=2,
        why="A frozenset has no order, so the first and the last are equal. A set drops repeats.",
    ),
    Reading(
        "tickets_printed",
        usual="7 8",
        why="Nobody asks for a third ticket, so that work is never done.",
    ),
    Ordering(
        '''
        def first_over(limit, numbers):
            """The first number that is over the limit, or None. Look no further than that."""
            for number in numbers:
                if number > limit:
                    return number
            return None
        ''',
        cases=[(5, [3, 8, 9]), (5, [7, 6]), (5, [1, 2])],
        hints=["`return` ends the loop at once.", "You can only say `None` after the loop."],
    ),
    Prediction(
        "harder_card",
        usual="first",
        choices=["first", "second"],
        why="""That measures how hard a card is for one program. Whether people agree is another
        question, and only people can answer it.""",
    ),
]
