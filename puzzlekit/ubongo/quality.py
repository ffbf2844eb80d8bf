"""What makes a good card. The stored cards and all generated ones pass the same tests."""

from puzzlekit.tiling.grids import TRIANGLE, Cell
from puzzlekit.tiling.hints import left_tiles
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import tilings
from puzzlekit.tiling.shapes import Shape, border, pieces

MOST_NOTCHES = 4  # Triangles missing from the area's hull.
LIMB_SIZE = 4


def perimeter(cells: Shape) -> int:
    """How many edges the shape shows to the outside."""
    return sum(near not in cells for cell in cells for near in TRIANGLE.neighbours(cell))


def strips(cell: Cell) -> tuple[int, int, int]:
    """Every triangle lies in three straight strips: a level one and two slanting ones."""
    row, col = cell
    return row, (col + row) // 2, (col - row + 1) // 2


def hull(cells: Shape) -> Shape:
    """The smallest shape without dents that holds these cells."""
    spans = [range(min(n), max(n) + 1) for n in zip(*map(strips, cells), strict=True)]
    rows, slants, _ = spans
    near = [(row, 2 * slant - row + half) for row in rows for slant in slants for half in (0, 1)]
    return frozenset(cell for cell in near if strips(cell)[2] in spans[2])


def has_hole(area: Shape) -> bool:
    """Is some notch shut in on all sides?"""
    notches = pieces(TRIANGLE, hull(area) - area)
    return any(border(TRIANGLE, notch) <= area for notch in notches)


def has_limb(area: Shape) -> bool:
    """Does a big part hang from a single triangle? That would show where a tile goes."""
    splits = (pieces(TRIANGLE, area - {cell}) for cell in area)
    return any(sum(len(part) >= LIMB_SIZE for part in split) > 1 for split in splits)


def is_compact(area: Shape) -> bool:
    """Is the area plump, with few notches, no hole and no limb?"""
    plump = perimeter(area) <= len(area) and len(hull(area) - area) <= MOST_NOTCHES
    return plump and not has_hole(area) and not has_limb(area)


def hides_its_tiles(card: Puzzle) -> bool:
    """Does every tile fit in both areas, and could two or more tiles cover each triangle?"""
    reaches = [frozenset().union(*card.placements(label)) for label in card.tiles]
    fit_in_both = all(reach & area for reach in reaches for area in card.areas)
    return fit_in_both and all(sum(cell in reach for reach in reaches) >= 2 for cell in card.cells)


def shares_one_way(card: Puzzle) -> bool:
    """Do all solutions put the same tiles in the left area?"""
    return len({left_tiles(board) for board in tilings(card)}) == 1
