"""Hints in three steps: how to share the tiles, whether the board can be finished, one move.

Every hint comes from the real search, which gets a budget of steps. A hint that ran out of
steps says so, and claims nothing that the search did not find out.
"""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import combinations, islice
from typing import Literal, NamedTuple

from puzzlekit.text.language import Plural, _, joined
from puzzlekit.text.words import listing
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import bad_pockets, pockets, search
from puzzlekit.tiling.shapes import Label, Shape

MOST_STEPS = 20_000
TILES = Plural("tile {labels}", "tiles {labels}")
CAN_STAY = Plural("The other tile can stay.", "The other {n:,} tiles can stay.")
STRANDED = Plural(
    "No unused tile can cover the marked {cell}.", "No unused tile can cover the marked {cell}s."
)
GAVE_UP_ON_BOARD = _(
    "The search stopped after {steps:,} steps without learning whether this board can be finished."
)
GAVE_UP_ON_PUZZLE = _(
    "The search stopped after {steps:,} steps without learning whether this puzzle has a solution."
)


class Hint(NamedTuple):
    """A sentence, and what to point at."""

    text: str
    tone: Literal["plain", "good", "bad"] = "plain"
    tiles: tuple[Label, ...] = ()
    cells: Shape = frozenset()
    move: Move | None = None


class SearchOutcome(NamedTuple):
    """What a search found. Without a solution, `sure` tells "none exists" from "I gave up"."""

    solution: Board | None
    sure: bool
    steps: int = 0

    @property
    def impossible(self) -> bool:
        """Did the search try everything, in vain?"""
        return self.solution is None and self.sure


def attempt(board: Board, budget: int) -> SearchOutcome:
    """Search for a way to finish the board, for at most `budget` steps."""
    steps, taken = search(board), 0
    for taken, step in enumerate(islice(steps, budget), start=1):
        if step.event == "solution":
            return SearchOutcome(step.board, True, taken)
    return SearchOutcome(None, next(steps, None) is None, taken)


def budget_for(puzzle: Puzzle) -> int:
    """A step takes longer on a big board, so it gets fewer: but enough to lay every tile."""
    places = sum(len(kind.places) for kind in puzzle.kinds)
    effort = len(puzzle.cells) * (1 + places // 2_000)
    return max(100, 2 * len(puzzle.tiles), min(MOST_STEPS, 50 * MOST_STEPS // effort))


def ways_to_lift(board: Board) -> Iterator[Board]:
    """The board without one tile, then without two, and so on. The newest tiles go first."""
    newest_first = list(board.placed)[::-1]
    for number in range(1, len(newest_first) + 1):
        for lifted in combinations(newest_first, number):
            smaller = board.copy()
            for label in lifted:
                smaller.take_back(label)
            yield smaller


def hopeless_spot(board: Board) -> tuple[str, Shape] | None:
    """A reason to give up that you can see without trying anything, and where to look."""
    wrong_size = {why.cells: why.sentence for why in bad_pockets(board)}
    stranded = frozenset(cell for cell, moves in board.options().items() if moves == 0)
    for pocket in sorted(pockets(board), key=len):  # The smallest is the easiest to understand.
        if pocket in wrong_size:
            return wrong_size[pocket], pocket
        if pocket <= stranded:
            return _("No unused tile fits into this pocket."), pocket
    if stranded:
        return STRANDED(len(stranded), cell=board.puzzle.geometry.cell_name), stranded
    return None


def left_tiles(board: Board) -> tuple[Label, ...]:
    """The tiles that lie in the left area."""
    left, placed = board.puzzle.areas[0], board.placed
    return tuple(label for label in board.puzzle.tiles if label in placed and placed[label] <= left)


def named(labels: Collection[Label]) -> str:
    """Some tiles, as a sentence names them."""
    return TILES(len(labels), labels=listing(labels, most=12))


class Hints:
    """The three hints for a board as it stands.

    >>> row = Puzzle("square", [[(0, 0), (0, 1), (0, 2)]], [[(0, 0)], [(0, 0), (0, 1)]])
    >>> hints = Hints(Board(row, {1: [(0, 1)]}))
    >>> hints.verdict().text
    'This board cannot be finished. No unused tiles add up to this pocket of 1 square.'
    >>> hints.move().text
    'Move tile 1 to the outline.'
    """

    def __init__(self, board: Board, budget: int | None = None) -> None:
        self.board = board.copy()
        self.puzzle = board.puzzle
        self.budget = budget_for(self.puzzle) if budget is None else budget

    def share(self) -> Hint:
        """The rulebook's hint: the tiles of the left area."""
        if self.nearest.solution is None:
            return self._no_solution()
        labels = left_tiles(self.nearest.solution)
        return Hint(_("Use {tiles} for the left area.", tiles=named(labels)), tiles=labels)

    def verdict(self) -> Hint:
        """Can the board still be finished? If not, why not?"""
        if self._as_it_stands.solution:
            if self.board.placed:
                return Hint(_("So far, so good: this board can still be finished."), "good")
            return Hint(_("This puzzle can be solved. Start in a tight corner."), "good")
        if not self.board.placed or self._from_scratch.impossible:
            return self._no_solution()
        if spot := hopeless_spot(self.board):
            why, cells = spot
            return Hint(joined([_("This board cannot be finished."), why]), "bad", cells=cells)
        if not self._as_it_stands.sure:
            return Hint(GAVE_UP_ON_BOARD.format(steps=self.budget))
        text = _("This board cannot be finished: every way to go on gets stuck.")
        if self.nearest.solution is None:
            return Hint(joined([text, self._no_solution().text]), "bad")
        wrong = self._tiles_off(self.nearest.solution)
        advice = _("Take back {tiles}.", tiles=named(wrong))
        return Hint(self._with_doubt(text, advice), "bad", wrong)

    def move(self) -> Hint:
        """One move towards the solution that keeps the most tiles where they are."""
        if self.board.is_solved():
            return Hint(_("The puzzle is solved: there is nothing left to move."), "good")
        if self.nearest.solution is None:
            return self._no_solution()
        wrong = self._tiles_off(self.nearest.solution)
        move = self._next_move(self.nearest.solution, wrong)
        others = [label for label in wrong if label != move.label]
        kept = len(self.board.placed) - len(wrong)
        if not wrong:
            advice = _("Put tile {label} on the outline.")
        elif others:
            advice = _("Take back {tiles}, then move tile {label} to the outline.")
        else:
            advice = _("Move tile {label} to the outline.")
        said = [advice.format(label=move.label, tiles=named(others))]
        if wrong and kept:
            said.append(CAN_STAY(kept))
        return Hint(self._with_doubt(*said), tiles=wrong, move=move)

    @cached_property
    def _as_it_stands(self) -> SearchOutcome:
        return attempt(self.board, self.budget)

    @cached_property
    def _from_scratch(self) -> SearchOutcome:
        return attempt(Board(self.puzzle), self.budget) if self.board.placed else self._as_it_stands

    @cached_property
    def nearest(self) -> SearchOutcome:
        """The solution that keeps the most tiles. It is `sure` if no better one was missed."""
        if self._as_it_stands.solution or not self.board.placed:
            return self._as_it_stands
        if self._from_scratch.impossible:
            return self._from_scratch
        sure, left = self._as_it_stands.sure, self.budget
        for smaller in ways_to_lift(self.board):
            if left <= 0:
                break
            trial = attempt(smaller, self.budget // 5)  # Leave some steps for the other trials.
            if trial.solution:
                return SearchOutcome(trial.solution, sure)
            sure, left = sure and trial.sure, left - trial.steps - len(smaller.unused)
        return SearchOutcome(self._from_scratch.solution, False)

    def _tiles_off(self, solution: Board) -> tuple[Label, ...]:
        """The tiles on the board that lie where no tile of the solution does."""
        right, placed = set(solution.placed.values()), self.board.placed
        return tuple(
            label for label in self.puzzle.tiles if label in placed and placed[label] not in right
        )

    def _next_move(self, solution: Board, wrong: tuple[Label, ...]) -> Move:
        """A step towards the solution. If a tile is in the wrong place, it puts that right."""
        free, taken = [*wrong, *self.board.unused], set(self.board.placed.values())
        kind = self.puzzle.kind_of(free[0]) if wrong else None
        label, cells = next(
            (label, cells)
            for label, cells in solution.placed.items()
            if cells not in taken and (kind is None or label in kind.labels)
        )
        twins = self.puzzle.kind_of(label).labels
        return Move(next(twin for twin in free if twin in twins), cells)

    def _no_solution(self) -> Hint:
        if problem := self.puzzle.size_problem():
            return Hint(joined([_("This puzzle has no solution."), problem]), "bad")
        if self._from_scratch.sure:
            return Hint(_("This puzzle has no solution, wherever the tiles go."), "bad")
        return Hint(GAVE_UP_ON_PUZZLE.format(steps=self.budget))

    def _with_doubt(self, *sentences: str) -> str:
        doubt = _("The search ran out of steps, so there may be a way that keeps more tiles.")
        return joined(sentences if self.nearest.sure else [*sentences, doubt])
