"""New cards, by generate and test: glue tiles into two areas, and keep the card if it is good."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeVar

from puzzlekit.text.arguments import as_seed
from puzzlekit.text.words import brief, listing
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import TRIANGLE
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape, border, orientations, shift
from puzzlekit.ubongo.cards import TILES_PER_AREA, as_side
from puzzlekit.ubongo.levels import LEVELS
from puzzlekit.ubongo.levels import difficulty as measure
from puzzlekit.ubongo.quality import hides_its_tiles, is_compact, shares_one_way
from puzzlekit.ubongo.tiles import TILES

T = TypeVar("T")
GAP = 4  # Columns from the left area's last triangle to the right area's first.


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
