"""A bot really searches for the solution of its card, and pays for every try with time."""

from functools import cache
from itertools import takewhile
from typing import NamedTuple

from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import first_empty_cell, pocket_size, search
from puzzlekit.ubongo.cards import card


class Pace(NamedTuple):
    """How many seconds a bot looks at its card, and how many each try then takes."""

    looking: float
    per_try: float


PACES = {"slow bot": Pace(60, 5), "medium bot": Pace(20, 2), "fast bot": Pace(6, 0.75)}


class BotRun(NamedTuple):
    """A bot's work on one card: how many tiles lie on its board after each try."""

    pace: Pace
    tiles_down: tuple[int, ...]

    @property
    def seconds(self) -> float:
        """When the bot finishes."""
        return self.pace.looking + self.pace.per_try * len(self.tiles_down)

    def tries_after(self, seconds: float) -> int:
        """How many tries the bot has made by this time."""
        tries = int((seconds - self.pace.looking) / self.pace.per_try)
        return max(0, min(tries, len(self.tiles_down)))


@cache
def run(bot: str, card_name: str) -> BotRun:
    """Work from the top left, and turn back at a pocket that no tiles add up to.

    >>> run("slow bot", "A1").seconds > run("fast bot", "A1").seconds
    True
    """
    return BotRun(PACES[bot], tries(card(card_name)))


def tries(puzzle: Puzzle) -> tuple[int, ...]:
    """How many tiles lie on a bot's board after each of its tries, until it is solved."""
    steps = search(puzzle, first_empty_cell, pocket_size)
    unsolved = takewhile(lambda step: step.event != "solution", steps)
    return tuple(len(step.board.placed) for step in unsolved if step.event == "try")
