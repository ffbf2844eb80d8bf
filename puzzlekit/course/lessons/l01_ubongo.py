"""Checks and hints for lesson 1, Ubongo!"""

from collections import Counter
from itertools import chain, combinations_with_replacement, pairwise
from typing import Any

from puzzlekit import ubongo
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice.tasks import Bug, Ordering, Prediction, Reading
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.search import solve

Cells = set[Cell]


def run_of(first: int, length: int) -> Cells:
    return {(0, col) for col in range(first, first + length)}


def tries() -> list[tuple[Cells, list[Cells]]]:
    """Short tiles laid along a strip in every way, right and wrong; then some real cards."""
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
    return found


def piles() -> list[tuple[list[Cells]]]:
    return [(laid,) for _, laid in tries()]


def covered(laid: list[Cells]) -> Cells:
    return set(chain(*laid))


def total_size(laid: list[Cells]) -> int:
    return sum(map(len, laid))


def gaps(area: Cells, laid: list[Cells]) -> Cells:
    return area - covered(laid)


def sticking_out(area: Cells, laid: list[Cells]) -> Cells:
    return covered(laid) - area


def overlaps(laid: list[Cells]) -> Cells:
    return {cell for cell, tiles in Counter(chain(*laid)).items() if tiles > 1}


def is_exact_cover(area: Cells, laid: list[Cells]) -> bool:
    return covered(laid) == area and not overlaps(laid)


def boards() -> list[tuple[dict[int, Cells]]]:
    return [
        ({7: run_of(0, 2)},),
        ({2: run_of(0, 1), 5: run_of(1, 2)},),
        ({6: run_of(4, 3), 1: run_of(0, 2), 3: {(1, 1), (1, 2)}},),
        ({},),
    ]


def cell_owners(placed: dict[int, Cells]) -> dict[Cell, int]:
    return {cell: number for number in placed for cell in placed[number]}


def draw_placed(yours: Any, expected: Any, placed: dict[int, Cells]) -> Any:
    from puzzlekit.pictures.tiling.shapes import compare_shapes

    return compare_shapes("triangle", {}, {f"Tile {n}": cells for n, cells in placed.items()})


def draw_try(yours: Any, expected: Any, *case: Any) -> Any:
    """The area, if there is one, and each tile. Answers that are cells come after them."""
    from puzzlekit.pictures.tiling.shapes import compare_shapes

    *area, laid = case
    tiles = {f"Tile {number}": cells for number, cells in enumerate(laid, start=1)}
    rivals = {"Yours": yours, "Expected": expected} if isinstance(expected, set) else {}
    return compare_shapes("triangle", rivals, {"Area": area[0], **tiles} if area else tiles)


GRID = "triangle"  # What `step_through` draws cells on, where no board says.
EXERCISES = [
    Exercise(
        name="total_size",
        answer=total_size,
        cases=piles,
        draw=draw_try,
        mistakes={
            len: "That is the number of tiles. Add up the number of cells in each tile.",
            lambda laid: len(covered(laid)): "A cell that is under two tiles should count twice.",
            lambda laid: total_size(laid[:1]): ("Only the first tile is counted."),
        },
        hints=[
            "`len(tile)` is the number of cells in one tile.",
            "Start with `total = 0`, add each tile's size in a loop, and return after the loop.",
        ],
    ),
    Exercise(
        name="gaps",
        needs_set=True,
        answer=gaps,
        cases=tries,
        draw=draw_try,
        mistakes={
            lambda area, laid: area: ("Nothing is taken away: you return the whole area."),
            sticking_out: (
                "Those are the covered cells outside the area. The gaps are its cells with no tile."
            ),
            lambda area, laid: gaps(area, laid[-1:]): ("Only the last tile is taken away."),
            lambda area, laid: gaps(area, laid[:1]): ("Only the first tile is taken away."),
        },
        hints=[
            "`area - tile` is a new set: the area without that tile's cells.",
            "Start with `left = area`. For each tile, set `left = left - tile`.",
            "`left -= tile` would change `area` itself, so write it out in full.",
        ],
    ),
    Exercise(
        name="sticking_out",
        needs_set=True,
        answer=sticking_out,
        cases=tries,
        draw=draw_try,
        mistakes={
            gaps: (
                "Those are the gaps. We want the other way round: covered, but not in the area."
            ),
            lambda area, laid: covered(laid) & area: (
                "Those are the covered cells inside the area. We want the ones outside it."
            ),
            lambda area, laid: sticking_out(area, laid[-1:]): ("Only the last tile counts."),
        },
        hints=[
            "First collect every covered cell in one set. `set()` is an empty set to start from.",
            "`covered = covered | tile` adds a tile's cells. At the end, take the area away.",
        ],
    ),
    Exercise(
        name="overlaps",
        needs_set=True,
        answer=overlaps,
        cases=piles,
        draw=draw_try,
        mistakes={
            covered: ("Every cell is counted as an overlap, as if a tile could overlap itself."),
            lambda laid: covered([a & b for a, b in pairwise(laid)]): (
                "You find only overlaps of a tile with the next one. Any two tiles can overlap."
            ),
            lambda laid: covered([a & b for a in laid for b in laid if a != b]): (
                "You miss two tiles that lie on the very same cells. To Python, those two are "
                "equal."
            ),
            lambda laid: set.intersection(*laid) if len(laid) > 1 else set(): (
                "Those cells are under all the tiles. Being under two of them is enough."
            ),
        },
        hints=[
            "Go through the tiles with two sets: cells `seen` so far, and cells seen `twice`.",
            "`seen & tile` is where this tile lands on the earlier ones.",
            "Add `seen & tile` to `twice` first. Only then add the tile to `seen`.",
        ],
    ),
    Exercise(
        name="is_exact_cover",
        kits_own=[Board.is_solved, Board.place],
        answer=is_exact_cover,
        cases=tries,
        draw=draw_try,
        mistakes={
            lambda area, laid: total_size(laid) == len(area): (
                "The right size is not enough: the tiles must lie on the right cells too."
            ),
            lambda area, laid: covered(laid) == area: ("You say True although there are overlaps."),
            lambda area, laid: not gaps(area, laid) and not overlaps(laid): (
                "You say True although a tile sticks out."
            ),
            lambda area, laid: False: ("You never say True, even for an exact cover."),
        },
        hints=[
            "You have written a function for each of the three faults. Call them.",
            "All three sets must be empty. `len(cells) == 0` tests one; join the tests with `and`.",
        ],
    ),
    Exercise(
        name="cell_owners",
        extension=True,
        answer=cell_owners,
        cases=boards,
        draw=draw_placed,
        mistakes={
            lambda placed: placed: "Your keys are still the tiles' numbers. They should be cells.",
            lambda placed: cell_owners(dict(enumerate(placed.values(), start=1))): (
                "You number the tiles 1, 2, 3. Each has its own number: its key in `placed`."
            ),
        },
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
        """
        def cells_in_row(shape, wanted):
            found = set()
            for row, col in shape:
                if row == wanted:
                    found.add((row, col))
            return found
        """,
        slip=("row == wanted", "col == wanted"),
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
        cases=[([run_of(0, 2)],), ([run_of(0, 2), run_of(1, 2)],), ([],)],
        hints=["The set must be there before the loop adds to it. `return` comes last."],
    ),
]
