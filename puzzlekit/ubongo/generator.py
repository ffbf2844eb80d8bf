"""New cards, by generate and test: glue tiles into two areas, and keep the card if it is good."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeVar

from puzzlekit.text.arguments import as_seed
from puzzlekit.text.words import brief, listing
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import TRIANGLE, Cell
from puzzlekit.tiling.hints import left_tiles
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import tilings
from puzzlekit.tiling.shapes import Shape, border, orientations, pieces, shift
from puzzlekit.ubongo.cards import LEVELS, TILES, TILES_PER_AREA, as_side
from puzzlekit.ubongo.cards import difficulty as measure

T = TypeVar("T")
GAP = 4  # Columns from the left area's last triangle to the right area's first.
MOST_NOTCHES = 4  # Triangles missing from the area's hull.
LIMB_SIZE = 4


def generate(side: str = "A", seed: int | None = None, difficulty: str | None = None) -> Puzzle:
    """A new card, with exactly one way to share its tiles between the areas.

    `difficulty` is "easy", "medium" or "hard". The card's name is the call that makes it again.

    >>> generate("B", seed=1).name
    'generate("B", seed=1)'
    """
    side, seed = as_side(side), as_seed(seed, error=PuzzleError)
    if difficulty not in (None, *LEVELS):
        levels = listing(map(repr, LEVELS))
        raise PuzzleError(f"There is no difficulty {brief(difficulty)}: the levels are {levels}.")
    level = f', difficulty="{difficulty}"' if difficulty else ""
    name = f'generate("{side}", seed={seed}{level})'
    dice, each = random.Random(f"{side} {seed}"), TILES_PER_AREA[side]
    while True:
        numbers = shuffled(dice, list(TILES))
        card = attempt(dice, numbers[:each], numbers[each : 2 * each], name)
        if card and (difficulty is None or measure(card).level == difficulty):
            return card


def attempt(dice: random.Random, left: list[int], right: list[int], name: str) -> Puzzle | None:
    """Try once to make a good card with these tiles on the left and those on the right."""
    first = glued(dice, left)
    second = first and glued(dice, right)
    if not first or not second:
        return None
    tiles = {number: TILES[number] for number in sorted(left + right)}
    card = Puzzle("triangle", side_by_side(first, second), tiles, name=name)
    return card if hides_its_tiles(card) and shares_one_way(card) else None


def glued(dice: random.Random, numbers: list[int]) -> Shape | None:
    """A compact area made of these tiles, lying flat; or None if this try leads nowhere."""
    first, *others = shuffled(dice, numbers)
    area = TILES[first]
    for number in others:
        choices = compact_joins(area, number)
        if not choices:
            return None
        area = pick(dice, choices)
    ways = orientations(TRIANGLE, area)
    fewest_rows = min(map(height, ways))
    return pick(dice, [way for way in ways if height(way) == fewest_rows])


@cache
def compact_joins(area: Shape, number: int) -> list[Shape]:
    """Every compact shape that one more tile makes of this area."""
    joined = {area | place for place in places_beside(area, TILES[number])}
    return sorted(filter(is_compact, joined), key=sorted)


def places_beside(area: Shape, tile: Shape) -> Iterator[Shape]:
    """Every place where the tile touches the area along an edge."""
    targets = border(TRIANGLE, area)
    for way in orientations(TRIANGLE, tile):
        steps = {(a - row, b - col) for a, b in targets for row, col in way}
        for step in filter(TRIANGLE.keeps_shape, steps):
            place = shift(way, step)
            if place.isdisjoint(area):
                yield place


def side_by_side(left: Shape, right: Shape) -> list[Shape]:
    """The two areas in one plane, with a gap between them."""
    down = max(0, (height(left) - height(right)) // 2)
    across = max(col for _, col in left) + GAP - min(col for _, col in right)
    return [left, shift(right, (down, across + (down + across) % 2))]


def height(cells: Shape) -> int:
    """How many rows a shape in normal form takes."""
    return max(cells)[0] + 1


# Python promises that `random()` gives the same numbers for a seed in every version.
# It makes no such promise for `choice` or `shuffle`, so these two are built on `random()`.


def pick(dice: random.Random, things: Sequence[T]) -> T:
    """One of the things, at random."""
    return things[int(dice.random() * len(things))]


def shuffled(dice: random.Random, things: Sequence[T]) -> list[T]:
    """The things in a random order."""
    return sorted(things, key=lambda _: dice.random())


# What makes a good card. The stored cards and all generated ones pass the same tests.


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
