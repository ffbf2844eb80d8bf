"""Boards with published counts, rebuilt from their descriptions, and more of the same kinds.

The polyform boards are from David Goodger's Polyform Puzzler (https://github.com/tiwo/puzzler).
The White Chocolate puzzle is as given in kota7's ubongosolve (https://github.com/kota7/ubongosolve).
Both count turned and flipped copies of a tiling once. Here they all count.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from puzzlekit import Puzzle
from puzzlekit.tiling.grids import GRIDS, Cell
from puzzlekit.tiling.shapes import Shape, free_shapes, shift

DOMINO = [(0, 0), (0, 1)]  # Two cells side by side: on triangles, a lozenge.


class Case(NamedTuple):
    """What it takes to make a puzzle, and its published number of tilings if there is one."""

    grid: str
    areas: list[Shape]
    tiles: list[Shape]
    published: int | None = None
    flip: bool = True

    def puzzle(self) -> Puzzle:
        """A new puzzle, with nothing worked out yet."""
        return Puzzle(self.grid, self.areas, self.tiles, self.flip)


@cache
def every(grid: str, size: int) -> list[Shape]:
    """One tile of each shape of this size."""
    return free_shapes(GRIDS[grid], size)


def drawn(picture: str) -> list[Shape]:
    """One shape for each letter in a picture whose rows are separated by spaces."""
    marks = {(r, c): mark for r, row in enumerate(picture.split()) for c, mark in enumerate(row)}
    letters = sorted(set(marks.values()) - {"."})
    return [frozenset(cell for cell in marks if marks[cell] == letter) for letter in letters]


def rectangle(rows: int, columns: int, corner: Cell = (0, 0)) -> Shape:
    """A rectangle of squares, or a parallelogram of hexagons."""
    return shift(((r, c) for r in range(rows) for c in range(columns)), corner)


def spiral(legs: int, width: int) -> Shape:
    """A corridor of squares that winds outwards."""
    corners, (row, col) = [(0, 0)], (0, 0)
    for leg in range(legs):
        down, across = [(0, 1), (1, 0), (0, -1), (-1, 0)][leg % 4]
        for _ in range((leg // 2 + 1) * (width + 2)):
            row, col = row + down, col + across
            corners.append((row, col))
    return frozenset(cell for corner in corners for cell in rectangle(width, width, corner))


def strips(spans: Iterable[tuple[int, int]]) -> Shape:
    """A shape with one row for each (first column, length)."""
    return frozenset((r, c + n) for r, (c, length) in enumerate(spans) for n in range(length))


def parallelogram(rows: int, columns: int) -> Shape:
    """A parallelogram of 2 x rows x columns triangles."""
    return strips((-r, 2 * columns) for r in range(rows))


def hexagon(a: int, b: int, c: int) -> Shape:
    """A hexagon of triangles with sides a, b, c, a, b, c."""
    lefts = [-r if r < b else r - 2 * b + 1 for r in range(b + c)]
    rights = [2 * a + (r if r < c else 2 * c - r - 1) for r in range(b + c)]
    return strips((left, right - left + 1) for left, right in zip(lefts, rights, strict=True))


def pairs(grid: str, area: Shape, published: int | None = None) -> Case:
    """An area to cover with dominoes or lozenges."""
    return Case(grid, [area], [frozenset(DOMINO)] * (len(area) // 2), published)


def hexiamonds(areas: list[Shape], published: int | None = None) -> Case:
    """Areas to cover with the 12 shapes of six triangles."""
    return Case("triangle", areas, every("triangle", 6), published)


def pentominoes(areas: list[Shape], published: int | None = None) -> Case:
    """Areas to cover with the 12 shapes of five squares."""
    return Case("square", areas, every("square", 5), published)


TRIHEXES, TETRAHEXES = every("hex", 3), every("hex", 4)
TETROMINOES = every("square", 4)
CHOCOLATE = drawn(
    """AAAAA.BBBB.CCC.DDDD.EEE.FFFF.GG.HHH
       ....A....B..CC....D...E...FF..G...H
       .........B........................H"""
)
UP_TRIANGLE = strips((-r, 2 * r + 1) for r in range(6))
DOWN_TRIANGLE = strips((3 + r, 11 - 2 * r) for r in range(6))
HEXAGRAM = drawn(
    "......A .....AA ..AAAAAAA ..AAAAAA ..AAAAA .AAAAAA AAAAAAA ..AA ..A",
)
YIN_YANG = drawn(
    ".AA..BBBB AA..BBBBBB AA..BBBBBB AAA..BBBBB AAAAA..BBB AAAAAA..BB AAAAAA..BB .AAAA..BB"
)

PUBLISHED = {
    "Hexiamonds 6x6": hexiamonds([parallelogram(6, 6)], 156 * 4),
    "Hexiamonds 4x9": hexiamonds([parallelogram(4, 9)], 74 * 2),
    "Hexiamonds 3x12": hexiamonds([parallelogram(3, 12)], 0),
    "Hexiamonds, two triangles": hexiamonds([UP_TRIANGLE, DOWN_TRIANGLE], 0),
    "Tetrahexes 4x7": Case("hex", [rectangle(7, 4)], TETRAHEXES, 9 * 2),
    "Tri- and tetrahexes, hexagram": Case("hex", HEXAGRAM, TRIHEXES + TETRAHEXES, 167 * 12),
    "Pentominoes 3x20": pentominoes([rectangle(3, 20)], 2 * 4),
    "Pentominoes 8x8, centre hole": pentominoes(
        [rectangle(8, 8) - rectangle(2, 2, (3, 3))], 65 * 8
    ),
    "Pentominoes, yin and yang": pentominoes(YIN_YANG, 3 * 2),
    "Pentominoes 6x10": pentominoes([rectangle(6, 10)], 2339 * 4),
    "White Chocolate 5x8": Case("square", [rectangle(5, 8)], CHOCOLATE, 7764 * 4),
}

# Other outlines, boards without symmetry, repeated tiles, several areas and no flipping.
OTHERS = {
    "Pentominoes 4x15": pentominoes([rectangle(4, 15)]),
    "Pentominoes 5x12": pentominoes([rectangle(5, 12)]),
    "Pentominoes, two 5x6": pentominoes([rectangle(5, 6), rectangle(5, 6, (0, 6))]),
    "Pentominoes 8x8, scattered holes": pentominoes(
        [rectangle(8, 8) - {(1, 2), (3, 5), (5, 1), (6, 6)}]
    ),
    "Pentominoes, an L": pentominoes([rectangle(9, 10) - rectangle(5, 6)]),
    "Pentominoes 6x10, no flipping": pentominoes([rectangle(6, 10)])._replace(flip=False),
    "Hexiamonds, trapezium": hexiamonds([strips((-r, 15 + 2 * r) for r in range(4))]),
    "Hexiamonds, long hexagon": hexiamonds([hexagon(8, 2, 2)]),
    "Hexiamonds, ring": hexiamonds([hexagon(4, 4, 4) - shift(hexagon(2, 2, 2), (2, 2))]),
    "Hexiamonds, chevron": hexiamonds([strips((min(r, 5 - r) + 1, 12) for r in range(6))]),
    "Tri- and tetrahexes, hexagon": Case(
        "hex",
        [strips((max(0, 3 - r), 7 - abs(3 - r)) for r in range(7))],
        TRIHEXES + TETRAHEXES,
    ),
    "Tri- and tetrahexes, no symmetry": Case(
        "hex", [rectangle(5, 8) - {(0, 0), (0, 1), (2, 5)}], TRIHEXES + TETRAHEXES
    ),
    "Tetrominoes twice, 5x8": Case("square", [rectangle(5, 8)], TETROMINOES * 2),
    "Pentiamonds three times": Case("triangle", [parallelogram(5, 6)], every("triangle", 5) * 3),
    "Dominoes 8x8": pairs("square", rectangle(8, 8), 12988816),
    "Lozenges, hexagon of side 4": pairs("triangle", hexagon(4, 4, 4), 232848),
}
