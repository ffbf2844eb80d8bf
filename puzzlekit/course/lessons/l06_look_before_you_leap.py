"""Checks and hints for lesson 6, Look before you leap."""

from itertools import combinations
from typing import Any

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.course.exercise import Bug, Exercise, Ordering, Prediction, Reading
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import boards_on_the_way, rectangle
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import SQUARE, Cell
from puzzlekit.tiling.hints import hopeless_spot
from puzzlekit.tiling.places import Openings
from puzzlekit.tiling.search import (
    bad_pockets,
    fewest_options,
    pocket_size,
    pockets,
    surplus,
    totals,
)
from puzzlekit.tiling.shapes import free_shapes

answers = Solutions(__name__)


def clipped_boards() -> list[set[Cell]]:
    boxes = [set(rectangle(rows, cols)) for rows in (1, 2, 3, 4) for cols in (1, 2, 3, 4)]
    clipped = [box - {min(box), max(box)} for box in boxes if len(box) > 2]
    one_colour = [{cell for cell in rectangle(24, 24) if sum(cell) % 2 == odd} for odd in (0, 1)]
    return sorted([*boxes, *clipped, *(box - {(0, 1)} for box in boxes), *one_colour], key=len)


def with_many_moves() -> list[Board]:
    pentominoes = pk.Puzzle("square", [rectangle(5, 5)], free_shapes(SQUARE, 5))
    return [*boards_on_the_way(), Board(pentominoes)]


def judge_cell(yours: Any, board: Board) -> str | None:
    options = board.options()
    if isinstance(yours, int):
        return "That is a number, and not a cell."
    if any(isinstance(part, tuple) for part in yours):
        return "That has a cell inside it. Return just the cell."
    if tuple(yours) not in options:
        return "That is not one of the empty cells."
    mine, fewest = options[tuple(yours)], min(options.values())
    if mine == fewest:
        return None
    return f"Moves that cover your cell: {mine}. The tightest cell has only {fewest}."


def sums() -> list[tuple[int, list[int]]]:
    lists = [[5], [], [5, 6], [5, 6, 6], [7, 5, 6], [6, 5, 7, 5], [5, 5, 6, 6, 6, 7]]
    cases = [(total, sizes) for sizes in lists for total in range(min(sum(sizes), 24) + 2)]
    return cases + [(total, [*range(31, 41)]) for total in (320, 325, 355)]


def with_pockets() -> list[Board]:
    """Real cards with tiles placed in many ways. Some leave only pockets that look big enough."""
    cards = [Board(ubongo.card(name)) for name in ("A5", "B7")]
    one = [Board(board.puzzle, dict([move])) for board in cards for move in board.moves()[::4]]
    others = [Board(ubongo.card(f"A{number}")) for number in range(1, 9)]
    starts = [Board(board.puzzle, dict([move])) for board in others for move in board.moves()]
    roomy = [board for board in starts if min(pocket_sizes(board)) >= max(unused_sizes(board))]
    return [*cards, *one, *roomy, *(b for b in boards_on_the_way() if b.puzzle.grid == "triangle")]


def pocket_sizes(board: Board) -> list[int]:
    return [len(pocket) for pocket in pockets(board)]


def unused_sizes(board: Board) -> list[int]:
    return [len(board.puzzle.tiles[label]) for label in board.unused]


def draw_colours(yours: Any, expected: Any, cells: set[Cell]) -> Any:
    return pk.plot_cells("square", [cell for cell in cells if sum(cell) % 2 == 0], on=cells)


def draw_sum(yours: Any, expected: bool, total: int, sizes: list[int]) -> Any:
    """The total as a pocket, filled as far as the sizes can fill it."""
    from puzzlekit.pictures.sketches import plot_sum

    choices = (some for many in range(len(sizes) + 1) for some in combinations(sizes, many))
    best = max((some for some in choices if sum(some) <= total), key=sum)
    spare = list(sizes)
    for size in best:
        spare.remove(size)
    if not best:
        outcome = "taking none makes 0" if expected else "no size fits into it"
    else:
        verdict = "fills it" if expected else "is the most that fits"
        outcome = f"{' + '.join(map(str, best))} {verdict}"
    return plot_sum(total, best, spare, f"A pocket of {total}: {outcome}.") if total < 50 else None


def draw_pockets(yours: Any, expected: Any, board: Board) -> Any:
    """The board, with each pocket hatched whose size the unused tiles cannot make."""
    from puzzlekit.pictures.tiling.boards import plot_board

    return plot_board(board, marked=[cell for why in bad_pockets(board) for cell in why.cells])


GRID = "square"
EXERCISES = [
    Exercise(
        answers.hopeless_cells,
        cases=boards_on_the_way,
        hints=[
            "Go through `board.empty`, and ask for each cell's moves.",
            "Keep a cell if `len(board.moves(cell=cell)) == 0`.",
        ],
    ),
    Exercise(
        answers.tightest_cell,
        kits_own=[fewest_options, Openings.tightest_cell],
        judge=judge_cell,
        cases=with_many_moves,
        hints=[
            "A cell's number of moves is `len(board.moves(cell=cell))`.",
            "Make a list of `(number of moves, cell)` pairs. Then use `min`, as for the animals.",
        ],
    ),
    Exercise(
        answers.colour_balance,
        kits_own=[surplus],
        cases=clipped_boards,
        draw=draw_colours,
        hints=[
            "A number is even if `number % 2 == 0`. Count the squares where `row + col` is even.",
            "All the other squares are plain. Take their number away.",
        ],
    ),
    Exercise(
        answers.can_make,
        kits_own=[totals],
        cases=sums,
        draw=draw_sum,
        mistakes={
            lambda total, sizes: answers.can_make(total, sizes * 6): (
                "Each size may be used only once."
            ),
        },
        hints=[
            "Keep a set of all the sums that you can make. With no tiles it is `{0}`.",
            "With one more size you can make the old sums, and each old sum plus that size.",
            "Do what `with_one_more` does, once for each size. Then ask whether `total in sums`.",
        ],
    ),
    Exercise(
        answers.has_bad_pocket,
        kits_own=[pocket_size, bad_pockets, hopeless_spot],
        extension=True,
        cases=with_pockets,
        draw=draw_pockets,
        describe=lambda board: (
            f"pockets of sizes {pocket_sizes(board)}; unused tiles of sizes {unused_sizes(board)}"
        ),
        hints=[
            "For each pocket, ask `can_make(len(pocket), sizes)`.",
            "One pocket that cannot be made is enough to return True.",
        ],
    ),
]

PRACTICE = [
    Prediction(
        "boards_on_b7",
        formerly="boards_without_looking",
        usual=439,
        why="""And no try can work. A person needs only a glance: the first tile has cut off
        empty cells that no tile fits into.""",
    ),
    Prediction(
        "small_pocket_rule",
        formerly="solutions_with_a_guess",
        usual=0,
        why="""It threw the solution away! Two of the tiles have only 5 triangles, so a pocket of 5
        is not hopeless. A way to prune must never guess. Try it: mend the function.""",
    ),
    Prediction(
        "smallest_tree",
        usual="fewest_options",
        choices=["tile_by_tile", "first_empty_cell", "fewest_options"],
        why="""Good players start in the tightest corner too. A cell with no move ends the branch at
        once, and a cell with one move is no guess at all.""",
    ),
    Prediction(
        "boards_when_pruned",
        usual=2125,
        why="Pruning helps, and starting in the tightest corner helps even more.",
    ),
    Bug(
        answers.source("is_too_small"),
        fix=("max(", "min("),
        cases=[(pocket, sizes) for sizes in ([5, 7], [7, 6], [6, 4, 7]) for pocket in range(1, 9)],
        hints=[
            "A tile of size 5 may fill a pocket of 5, even if the other tiles are bigger.",
            "Which tile is the last hope for a small pocket?",
        ],
    ),
    Reading(
        "fewest_legs",
        usual="hen",
        why="""The smallest pair is `(2, "hen")`. So pairs let `min` find the thing that has the
        smallest number.""",
    ),
    Prediction(
        "coloured_left_over",
        usual=0,
        why="""Every domino covers one coloured square and one plain one. The board has 6 and 8, so
        two plain squares are always left. No domino covers those: the puzzle is impossible!

        The plain squares stay 2 ahead, whatever you do. A thing that no move can change is an
        invariant. The same proof works for any even size, however long a search would take.""",
    ),
    Reading(
        "sums_with_a_six",
        usual={6, 11},
        why="Those are the sums that use the 6. If you leave it out, you can still make 0 and 5.",
    ),
    Bug(
        answers.source("with_one_more"),
        fix=("&", "|"),
        cases=[({0}, 5), ({0, 5}, 6), ({0, 6}, 6), ({0, 5, 6, 11}, 7)],
        hints=[
            "You want the old sums and the bigger ones, all in one set.",
            "`&` keeps only what is in both sets. `|` joins them.",
        ],
    ),
    Ordering(
        '''
        def all_choices(sizes):
            """Every way to pick some of the sizes. For [5, 6]: [], [5], [6] and [5, 6]."""
            choices = [[]]
            for size in sizes:
                with_it = [choice + [size] for choice in choices]
                choices = choices + with_it
            return choices
        ''',
        cases=[[5], [5, 6], [5, 6, 7], []],
        hints=[
            "Before any size, there is one choice: to take none.",
            "A variable must get its value before a line uses it.",
        ],
    ),
]
