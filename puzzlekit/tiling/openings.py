"""What a board remembers from move to move: where its unused tiles still fit.

Nothing here is a rule of the game. It only saves looking at the whole board after every move.
"""

from bisect import bisect_left, insort
from collections.abc import Callable, Container, Set

from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.patches import Patch
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.validation import Label

Score = tuple[int, int, Cell]  # Lowest is best: a number, then the cell's rank, and the cell.


class Ranking:
    """The best cell of each patch, best first. Only the `stale` patches are scored again."""

    def __init__(self, patches: set[Patch]) -> None:
        self.stale = set(patches)
        self._score_of: dict[Patch, Score | None] = {}
        self._scores: list[Score] = []

    def best(self, best_in: Callable[[Patch], Score | None]) -> Score | None:
        """The best cell of the whole board, or None if the board is full."""
        for patch in self.stale:
            old, new = self._score_of.get(patch), best_in(patch)
            self._score_of[patch] = new
            if old:
                del self._scores[bisect_left(self._scores, old)]
            if new:
                insort(self._scores, new)
        self.stale.clear()
        return self._scores[0] if self._scores else None


class Openings:
    """The open places of one board. It shares the board's set of empty cells, and only reads it."""

    def __init__(self, puzzle: Puzzle, empty: Set[Cell], placed: Container[Label]) -> None:
        self._puzzle, self._patchwork, self._empty = puzzle, puzzle.patchwork, empty
        # The unused tiles of each kind, backwards, since a list changes quickest at its end.
        self._spare = {
            kind: [label for label in reversed(kind.labels) if label not in placed]
            for kind in puzzle.kinds
        }
        self._open: dict[Patch, int] = {}
        self._rankings: dict[str, Ranking] = {}

    def update(self, label: Label, cells: Shape, laid: bool) -> None:
        """Take note that a tile was laid on these cells, or lifted off them."""
        kind = self._puzzle.kinds_by_label[label]
        spare = self._spare[kind]
        if len(spare) == (1 if laid else 0):  # The last of its kind: that shows everywhere.
            self._spare[kind] = [] if laid else [label]
            stale = self._patchwork.patches
        else:
            at = bisect_left(spare, kind.from_end[label], key=kind.from_end.__getitem__)
            if laid:
                del spare[at]
            else:
                spare.insert(at, label)
            stale = self._patchwork.near(cells)
        for patch in stale:
            self._open.pop(patch, None)
        for ranking in self._rankings.values():
            ranking.stale |= stale

    def next_tiles(self) -> list[Label]:
        """The first unused tile of each kind that has one."""
        return [spare[-1] for spare in self._spare.values() if spare]

    def covering(self, cell: Cell) -> list[tuple[Label, Shape]]:
        """Each open place that covers the cell, with the first unused tile that fits it."""
        patch = self._patchwork.home.get(cell)
        places = patch and self._open_in(patch) & patch.covering[cell]
        if not patch or not places:
            return []
        return [(self._spare[kind][-1], place) for kind, place in patch.unpack(places)]

    def counts(self) -> dict[Cell, int]:
        """For each empty cell, in reading order, how many open places cover it."""
        counts = {cell: 0 for cell in self._puzzle.reading_order if cell in self._empty}
        for patch in self._patchwork.patches:
            places = self._open_in(patch)
            for cell, _, covering in patch.cells:
                if cell in counts:
                    counts[cell] = (places & covering).bit_count()
        return counts

    def first_empty_cell(self) -> Cell | None:
        """The first empty cell in reading order, if there is one."""
        best = self._best("first", self._first_in)
        return best and best[2]

    def tightest_cell(self) -> Cell | None:
        """The first of the empty cells with the lowest count, if there is one."""
        best = self._best("tightest", self._tightest_in)
        return best and best[2]

    def uncovered_cell(self) -> Cell | None:
        """The first empty cell that no open place covers, if there is one."""
        best = self._best("tightest", self._tightest_in)
        return best[2] if best and best[0] == 0 else None

    def _best(self, name: str, best_in: Callable[[Patch], Score | None]) -> Score | None:
        if name not in self._rankings:
            self._rankings[name] = Ranking(self._patchwork.patches)
        return self._rankings[name].best(best_in)

    def _open_in(self, patch: Patch) -> int:
        if patch not in self._open:
            kinds = filter(self._spare.get, self._spare)
            self._open[patch] = patch.open_places(self._empty, kinds)
        return self._open[patch]

    def _first_in(self, patch: Patch) -> Score | None:
        for cell, rank, _ in patch.cells:
            if cell in self._empty:
                return 0, rank, cell
        return None

    def _tightest_in(self, patch: Patch) -> Score | None:
        places, empty = self._open_in(patch), self._empty
        scores = [
            ((places & covering).bit_count(), rank, cell)
            for cell, rank, covering in patch.cells
            if cell in empty
        ]
        return min(scores, default=None)
