"""Checks and hints for lesson 1, Ubongo!"""

from itertools import chain, combinations_with_replacement

from puzzlekit import ubongo
from puzzlekit.course.exercise import Bug, Exercise, Ordering, Prediction, Reading
from puzzlekit.course.lessons import Solutions
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.search import solve

answers = Solutions(__name__)

Cells = set[Cell]


def run_of(first: int, length: int) -> Cells:
    return {(0, col) for col in range(first, first + length)}


def tries() -> list[tuple[Cells, list[Cells]]]:
    """Short tiles laid along a strip in every way, right and wrong; then real cards; then many."""
    found = [
        (run_of(0, length), [run_of(start, 2) for start in starts])
        for tiles, length in [(1, 2), (2, 4), (3, 4), (3, 6)]
        for starts in combinations_with_replacement(range(length), tiles)
    ]
    found.insert(12, (run_of(0, 4), [run_of(3, 2), run_of(0, 2)]))  # the first tile sticks out
    found += [(area, [laid[0], laid[2], laid[1]]) for area, laid in found[-30:]]
    found += [(run_of(0, 2), [run_of(0, 3)]), (run_of(0, 2), [])]
    for name in ("A1", "B7"):
        board = solve(ubongo.card(name))
        assert board
        area, laid = set(board.puzzle.cells), [set(cells) for cells in board.placed.values()]
        found += [(area, laid), (area, laid[1:]), (area, [*laid, laid[0]])]
    area, laid = run_of(0, 300), [run_of(start, 10) for start in range(0, 300, 10)]
    return [*found, (area, laid), (area, laid[:1]), (run_of(0, 2), laid), (area, laid + laid[:3])]


def piles() -> list[list[Cells]]:
    return [laid for _, laid in tries()]


def covered(laid: list[Cells]) -> Cells:
    return set(chain(*laid))


def boards() -> list[dict[int, Cells]]:
    return [
        {7: run_of(0, 2)},
        {2: run_of(0, 1), 5: run_of(1, 2)},
        {6: run_of(4, 3), 1: run_of(0, 2), 3: {(1, 1), (1, 2)}},
        {},
        {number: run_of(3 * number, 3) for number in range(20)},
    ]


GRID = "triangle"
EXERCISES = [
    Exercise(
        answers.total_size,
        cases=piles,
        hints=[
            "`len(tile)` is the number of cells in one tile.",
            "Start with `total = 0`, add each tile's size in a loop, and return after the loop.",
        ],
    ),
    Exercise(
        answers.gaps,
        needs_set=True,
        cases=tries,
        hints=[
            "`area - tile` is a new set: the area without that tile's cells.",
            "Start with `left = area`. For each tile, set `left = left - tile`.",
        ],
    ),
    Exercise(
        answers.sticking_out,
        needs_set=True,
        cases=tries,
        hints=[
            "First collect every covered cell in one set. `set()` is an empty set to start from.",
            "`covered = covered | tile` adds a tile's cells. At the end, take the area away.",
        ],
    ),
    Exercise(
        answers.overlaps,
        needs_set=True,
        cases=piles,
        mistakes={
            lambda laid: covered([a & b for a in laid for b in laid if a != b]): (
                "You miss two tiles that lie on the very same cells. To Python, those two are "
                "equal."
            ),
        },
        hints=[
            "Go through the tiles with two sets: cells `seen` so far, and cells seen `twice`.",
            "`seen & tile` is where this tile lands on the earlier ones.",
            "Add `seen & tile` to `twice` first. Only then add the tile to `seen`.",
        ],
    ),
    Exercise(
        answers.is_exact_cover,
        kits_own=[Board.is_solved, Board.place],
        cases=tries,
        mistakes={
            lambda area, laid: answers.total_size(laid) == len(area): (
                "The right size is not enough: the tiles must lie on the right cells too."
            ),
            lambda area, laid: covered(laid) == area: "You say True although there are overlaps.",
            lambda area, laid: not answers.gaps(area, laid) and not answers.overlaps(laid): (
                "You say True although a tile sticks out."
            ),
        },
        hints=[
            "You have written a function for each of the three faults. Call them.",
            "All three sets must be empty. `len(cells) == 0` tests one; join the tests with `and`.",
        ],
    ),
    Exercise(
        answers.cell_owners,
        extension=True,
        cases=boards,
        hints=[
            "Start with `owners = {}`. You need a loop over the cells inside one over the tiles.",
            "The cells of a tile are `placed[number]`. For each, store `owners[cell] = number`.",
        ],
    ),
]

PRACTICE = [
    Reading(
        "unpacked_cell",
        usual=(0, 6),
        why="`row` is 1 and `col` is 4. So `other` is one row up, and two columns to the right.",
    ),
    Prediction(
        "set_of_dice",
        usual=3,
        why="""A set holds each thing only once, so this one is `{1, 2, 4}`. That suits an area:
        no cell is in it twice.""",
    ),
    Bug(
        answers.source("cells_in_row"),
        fix=("col == wanted", "row == wanted"),
        cases=[({(0, 1), (0, 2), (1, 2)}, row) for row in (0, 1, 2)],
        hints=[
            "The function should give the cells whose row is `wanted`.",
            "Read the line with `if`. Which of the cell's two numbers does it look at?",
        ],
    ),
    Reading(
        "sizes_by_number",
        usual="3 and 6",
        why="""The keys are now 1, 3 and 7, so there are 3 of them. `sizes[3]` is the value under
        the key 3, which is 6.""",
    ),
    Prediction(
        "honest_try",
        usual="C",
        choices=["A", "B", "C"],
        why="""A covers `(0, 1)` twice, and leaves a gap at `(0, 3)`. B sticks out at `(0, 4)`, and
        leaves a gap at `(0, 2)`.

        Every try has four triangles, as the strip has. So the right size is not enough.""",
    ),
    Ordering(
        """
        def under_tiles(laid):
            cells = set()
            for tile in laid:
                cells = cells | tile
            return cells
        """,
        cases=[[run_of(0, 2)], [run_of(0, 2), run_of(1, 2)], []],
        hints=["The set must be there before the loop adds to it. `return` comes last."],
    ),
]
