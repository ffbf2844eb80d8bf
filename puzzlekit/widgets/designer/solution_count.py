"""Count a design's solutions a slice at a time, so that the designer never has to wait long."""

from itertools import islice
from typing import Any

from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.search import search
from puzzlekit.tiling.strategy import pocket_size
from puzzlekit.widgets.designer.draft import Draft

ENOUGH = 100  # Solutions. Beyond this, the number says nothing new about a design.
SLICE = 40_000  # Steps x cells, because a step on a bigger board takes longer.
SLICES_PER_RUN = 200  # Then the search pauses, until it is asked to go on.
QUICK_TO_START = 300_000  # Board cells x orientations x tile size.

TITLES = {
    "unready": "Not a puzzle yet",
    "no tiles": "No tiles yet",
    "unknown": "Not known yet",
    "none": "No solution",
    "some": "At least one solution",
    "one": "Exactly one solution",
    "many": "Many solutions",
}


class SolutionCount:
    """How many solutions have been found so far, and whether there may be more."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.first: Board | None = None
        self.found = self.steps = self.slices = self.most_slices = 0
        self.outcome: tuple[str, str] | None = None  # A key of TITLES and a note, once it is known.
        try:
            puzzle = draft.puzzle()
            if sizes := puzzle.size_problem():
                self.outcome = "none" if puzzle.tiles else "no tiles", sizes
                return
            self._search = search(puzzle, prune=pocket_size)
        except PuzzleError as problem:
            self.outcome = "unready", str(problem)
            return
        ways = sum(len(kind.orientations) * kind.size for kind in puzzle.kinds)
        if ways * len(puzzle.cells) <= QUICK_TO_START:
            self.resume()
            self.advance()

    @property
    def state(self) -> str:
        if self.outcome:
            return "done"
        return "searching" if self.slices < self.most_slices else "paused"

    def resume(self) -> None:
        """Allow another run of slices."""
        self.most_slices = self.slices + SLICES_PER_RUN

    def advance(self) -> None:
        """Search for one slice."""
        self.slices += 1
        allowed = max(10, SLICE // len(self.draft.area_of))
        goal = self.steps + allowed
        try:
            for step in islice(self._search, allowed):
                self.steps += 1
                if step.event == "solution":
                    self.found += 1
                    self.first = self.first or step.board.copy()
        except PuzzleError as problem:  # It is past the limits of the search.
            self.outcome = "unknown", str(problem)
            return
        if self.found >= ENOUGH:
            self.outcome = "many", f"There are at least {ENOUGH}."
        elif self.steps < goal:
            self.outcome = [
                ("none", "The sizes match, but the tiles do not fit."),
                ("one", ""),
                ("many", f"There are {self.found}, counting turned and mirrored ones."),
            ][min(self.found, 2)]

    def verdict(self) -> dict[str, Any]:
        """What the page shows. It never says "none" or "one" until the search has ended."""
        kind, note = self.outcome or (
            ["unknown", "some", "many"][min(self.found, 2)],
            self._so_far(),
        )
        progress = {"state": self.state, "slices": self.slices}
        return {"kind": kind, "title": TITLES[kind], "note": note} | progress

    def _so_far(self) -> str:
        so_far = f"{self.found or 'None'} found in {self.steps:,} steps."
        if self.state == "searching":
            return f"{so_far} Still searching: you can go on painting."
        return f"{so_far} Paused." if self.steps else "This board is big, and slow to search."
