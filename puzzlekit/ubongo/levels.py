"""How hard a card is for the computer. It says nothing about how hard people find it."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from puzzlekit.tiling.branching import first_empty_cell
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import search

LEVELS = ("easy", "medium", "hard")
# The tries at which "medium" and "hard" begin: each level gets about a third of new cards.
LEVEL_STARTS = {"A": (16, 28), "B": (260, 640)}
MOST_STEPS = 200_000


class Difficulty(NamedTuple):
    """Tries per solution, and what that means among cards of the same side."""

    tries: int
    level: str


def difficulty(puzzle: Puzzle) -> Difficulty:
    """Run the whole first-empty-cell search, and divide the tiles it tries by its solutions.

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
