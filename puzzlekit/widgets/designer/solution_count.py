"""Count a puzzle's solutions a slice at a time, so that the designer never has to wait long."""

from itertools import islice
from typing import Any

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import search
from puzzlekit.tiling.strategy import pocket_size

ENOUGH = 100  # Solutions. Beyond this, the number says nothing new about a design.
SLICE = 40_000  # Steps x cells, because a step on a bigger board takes longer.
SLICES_PER_RUN = 200  # Then the search pauses, until it is asked to go on.
QUICK_TO_START = 300_000  # Board cells x orientations x tile size.


class SolutionCount:
    """How many solutions have been found so far, and whether there may be more."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.first: Board | None = None
        self.found = self.steps = 0
        self.finished = False
        self._search = search(puzzle, prune=pocket_size)
        ways = sum(len(kind.orientations) * kind.size for kind in puzzle.kinds)
        self.slices_left = SLICES_PER_RUN if ways * len(puzzle.cells) <= QUICK_TO_START else 0

    @property
    def state(self) -> str:
        """Whether the search is "done", "searching" or "paused"."""
        if self.finished or self.found >= ENOUGH:
            return "done"
        return "searching" if self.slices_left else "paused"

    def resume(self) -> None:
        """Allow another run of slices."""
        self.slices_left = SLICES_PER_RUN

    def advance(self) -> None:
        """Search for one slice."""
        if self.state != "searching":
            return
        self.slices_left -= 1
        allowed = max(10, SLICE // len(self.puzzle.cells))
        goal = self.steps + allowed
        for step in islice(self._search, allowed):
            self.steps += 1
            if step.event == "solution":
                self.found += 1
                self.first = self.first or step.board.copy()
                if self.found == ENOUGH:
                    return
        self.finished = self.steps < goal

    def verdict(self) -> dict[str, Any]:
        """What is known so far. It never says "none" or "one" until the search has ended."""
        if self.found >= ENOUGH:
            return verdict("many", "Many solutions", f"There are at least {ENOUGH}.")
        if self.finished:
            if self.found == 0:
                return verdict("none", "No solution", "The sizes match, but the tiles do not fit.")
            if self.found == 1:
                return verdict("one", "Exactly one solution", "")
            note = f"There are {self.found}, counting turned and mirrored ones."
            return verdict("many", "Many solutions", note)
        so_far = f"{self.found or 'None'} found in {self.steps:,} steps."
        if self.state == "searching":
            note = f"{so_far} Still searching: you can go on painting."
        else:
            note = f"{so_far} Paused." if self.steps else "This board is big, and slow to search."
        titles = "Not known yet", "At least one solution", "Many solutions"
        kind = "many" if self.found > 1 else "unknown"
        return verdict(kind, titles[min(self.found, 2)], note, self.state)


def verdict(kind: str, title: str, note: str, state: str = "done") -> dict[str, Any]:
    """What the page shows under the board."""
    return {"kind": kind, "title": title, "note": note, "state": state}
