"""Checks and hints for lesson 2, Where is a triangle?"""

from puzzlekit.course.exercise import Exercise, side_by_side

Cell = tuple[int, int]


def some_cells() -> list[tuple[Cell]]:
    """Cells near the corner first, then those with negative coordinates."""
    cells = [(row, col) for row in range(-3, 5) for col in range(-3, 5)]
    cells.sort(key=lambda cell: (min(cell) < 0, abs(cell[0]) + abs(cell[1])))
    return [(cell,) for cell in [*cells, (100, 37)]]


def beside_and(cell: Cell, *steps_down: int) -> set[Cell]:
    row, col = cell
    return {(row, col - 1), (row, col + 1)} | {(row + step, col) for step in steps_down}


def neighbours(cell: Cell) -> set[Cell]:
    return beside_and(cell, 1 if sum(cell) % 2 == 0 else -1)


EXERCISES = [
    Exercise(
        name="neighbours",
        answer=neighbours,
        cases=some_cells,
        draw=side_by_side("triangle"),
        mistakes={
            lambda cell: beside_and(cell, 1, -1): (
                "A square has four neighbours, but a triangle has only three sides."
            ),
            lambda cell: beside_and(cell, -1 if sum(cell) % 2 == 0 else 1): (
                "Up and down are swapped. A triangle that points up has its flat side below."
            ),
            lambda cell: beside_and(cell, 1 if cell[1] % 2 == 0 else -1): (
                "Which way a triangle points depends on `row + col`, not on `col` alone."
            ),
            lambda cell: {other for other in neighbours(cell) if min(other) >= 0}: (
                "The grid has no edge: negative rows and columns are cells too."
            ),
        },
        hints=[
            "Two of the three neighbours are always the same: one to the left, one to the right.",
            "The third is across the flat side. Where is that if the triangle points up?",
            "If `(row + col) % 2 == 0` the third is `(row + 1, col)`. Otherwise it is above.",
        ],
    ),
]
