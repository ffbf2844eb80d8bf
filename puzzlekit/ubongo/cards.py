"""The seven tiles and the 64 cards: A1 to A32 with four tiles, and B1 to B32 with six.

The shapes of the tiles are our own design, not those in the box.
"""

import json
import re
from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any, NamedTuple

from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.hints import left_tiles
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import first_empty_cell, search, solve
from puzzlekit.tiling.shapes import Label, Shape

TILES: dict[int, Shape] = {
    1: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)}),  # The bar.
    2: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 2)}),  # The wedge.
    3: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1)}),  # The hook.
    4: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 2)}),  # The tooth.
    5: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2)}),  # The claw.
    6: frozenset({(0, 2), (1, 1), (1, 2), (1, 3), (1, 4), (1, 5)}),  # The yacht.
    7: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2)}),  # The drop.
}


TILES_PER_AREA = {"A": 2, "B": 3}
NAMES = [f"{side}{number}" for side in TILES_PER_AREA for number in range(1, 33)]
LEVELS = ("easy", "medium", "hard")
# The tries at which "medium" and "hard" begin: each level gets about a third of new cards.
LEVEL_STARTS = {"A": (16, 28), "B": (260, 640)}
MOST_STEPS = 200_000


def as_side(side: object) -> str:
    """The side's capital letter."""
    letter = side.strip().upper() if isinstance(side, str) else None
    if letter not in TILES_PER_AREA:
        raise PuzzleError(f'There is no side {brief(side)}: choose "A" (easy) or "B" (hard).')
    return letter


def names(side: str | None = None) -> list[str]:
    """The names of the cards of one side, or of all 64."""
    return [name for name in NAMES if side is None or name[0] == as_side(side)]


def card(name: str) -> Puzzle:
    """The card with this name. Case, spaces and leading zeros do not matter.

    >>> card("b 07").name
    'B7'
    """
    typed = re.fullmatch(r"([AB])[-_]?0*([0-9]+)", "".join(str(name).upper().split()))
    tidy = typed[1] + typed[2] if typed else None
    if tidy not in NAMES:
        raise PuzzleError(f"There is no card {brief(name)}: the cards are A1-A32 and B1-B32.")
    stored = _stored()[tidy]
    tiles = {number: TILES[number] for number in stored["tiles"]}
    return Puzzle("triangle", stored["areas"], tiles, name=tidy)


def next_card(puzzle: Puzzle) -> Puzzle | None:
    """The card after this one, if this is one of the 64 and not the last.

    >>> next_card(card("A32")).name
    'B1'
    """
    if puzzle.name in NAMES[:-1] and puzzle == card(puzzle.name):
        return card(NAMES[NAMES.index(puzzle.name) + 1])
    return None


def hint_for(puzzle: Puzzle) -> list[Label]:
    """The rulebook's hint: the tiles that belong in the left area.

    >>> hint_for(card("B7"))
    [1, 3, 5]
    """
    solution = solve(puzzle)
    if solution is None:
        raise PuzzleError("This puzzle has no solution, so it has no hint.")
    return list(left_tiles(solution))


def opening_call(puzzle: Puzzle) -> str:
    """What to type to get a stored or a generated card. A generated card is named by its call."""
    return f'ubongo.card("{puzzle.name}")' if puzzle.name in NAMES else f"ubongo.{puzzle.name}"


@cache
def _stored() -> dict[str, Any]:
    return json.loads(files("puzzlekit.ubongo").joinpath("cards.json").read_text(encoding="utf-8"))


class Difficulty(NamedTuple):
    """Tries per solution, and what that means among cards of the same side."""

    tries: int
    level: str


def difficulty(puzzle: Puzzle) -> Difficulty:
    """Run the whole first-empty-cell search, and divide the tiles it tries by its solutions.

    That is how hard the card is for the computer. It says nothing about how hard people find it.
    A puzzle of up to four tiles is levelled like side A, and a bigger one like side B.
    """
    events = Counter(step.event for step in islice(search(puzzle, first_empty_cell), MOST_STEPS))
    if events.total() == MOST_STEPS:
        raise PuzzleError(f"This puzzle is too big to measure: it takes over {MOST_STEPS:,} steps.")
    if not events["solution"]:
        raise PuzzleError("This puzzle has no solution, so it has no difficulty.")
    tries = events["try"] // events["solution"]
    starts = LEVEL_STARTS["A" if len(puzzle.tiles) <= 4 else "B"]
    return Difficulty(tries, LEVELS[sum(tries >= start for start in starts)])
