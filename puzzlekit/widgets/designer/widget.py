"""The designer: paint areas and tiles, and see at once how many solutions there are."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import traitlets

from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.tiling.boards import plot_puzzle
from puzzlekit.text.words import brief, counted
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Grid, as_grid
from puzzlekit.tiling.puzzle import Cells, Puzzle, require_puzzle
from puzzlekit.tiling.shapes import Shape, flipped
from puzzlekit.tiling.validation import Label, as_tiles
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.designer import scene
from puzzlekit.widgets.designer.draft import Draft
from puzzlekit.widgets.designer.files import plain_name, write_new
from puzzlekit.widgets.designer.scene import BOARD_SIZE, TILE_SIZE, Sheet
from puzzlekit.widgets.designer.tally import Tally, verdict

Tiles = Iterable[Cells] | Mapping[Any, Cells]
MOST_UNDOS = 200


def design(
    start: Puzzle | str = "triangle",
    *,
    flip: bool | None = None,
    tiles: Tiles = (),
    file: str | os.PathLike[str] = "my-puzzle.txt",
) -> "Designer":
    """Open the designer on an empty grid, or on a puzzle to change.

    `tiles` are more shapes to pick from, and `file` is the name that Save suggests.
    """
    draft = Draft(as_grid(start)) if isinstance(start, str) else Draft.of(require_puzzle(start))
    if flip not in (None, True, False):
        raise PuzzleError(f"flip should be True or False, not {brief(flip)}.")
    return Designer(draft if flip is None else replace(draft, flip=bool(flip)), tiles, Path(file))


class Designer(Activity):
    """`puzzle` is the design so far, and `save()` writes it as text."""

    _esm = script("designer/designer.js")
    _css = styles("designer/designer.css")

    sheets = traitlets.Dict().tag(sync=True)
    shelf: traitlets.List[dict[str, Any]] = traitlets.List().tag(sync=True)
    work = traitlets.Dict().tag(sync=True)
    verdict = traitlets.Dict().tag(sync=True)
    notice = traitlets.Unicode().tag(sync=True)

    def __init__(self, draft: Draft, tiles: Tiles, file: Path) -> None:
        self._draft, self._file = draft, file
        self._board = Sheet.around(draft.grid, draft.area_of, BOARD_SIZE[draft.grid.name])
        named = isinstance(tiles, Mapping)
        extra = as_tiles(draft.grid, tiles).items()
        self._extra = {draft.grid: [(label if named else None, cells) for label, cells in extra]}
        self._past: list[tuple[Draft, Sheet, Label | None]] = []
        self._parked: dict[Grid, tuple[Draft, Sheet]] = {}  # The work on the other grids.
        self._tally: Tally | None = None
        self._problem: dict[str, Any] = {}
        self._stroke, self._ticket = "", 0
        self._chosen: Label | None = None
        self._choose(None)
        super().__init__()
        self._judge()
        self._show()

    @property
    def puzzle(self) -> Puzzle:
        """The design as a puzzle. A PuzzleError says why, if it is not one yet."""
        return self._draft.puzzle()

    @puzzle.setter
    def puzzle(self, puzzle: Puzzle) -> None:
        draft = Draft.of(require_puzzle(puzzle))
        self._change(draft, Sheet.around(draft.grid, puzzle.cells, BOARD_SIZE[puzzle.grid]))
        self._choose(None)
        self._show()

    def save(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write the puzzle as text, and return where. A name that is taken gets a number."""
        return write_new(Path(path or self._file), self.puzzle.to_text())

    def receive(self, message: Message) -> None:
        if message.get("type") == "search":
            super().receive(message)  # It shows only what it has changed.
            return
        with self.hold_sync():
            self.notice = ""
            super().receive(message)
            self._show()

    def on_paint(self, message: Message) -> None:
        """A stroke on the board or on the tile. Area 0 rubs out."""
        self._stroke, draft = message["stroke"], self._draft
        sheet = self._board if message["sheet"] == "board" else self._tile
        if message["grid"] != draft.grid.name:
            return  # It was painted just before the grid changed.
        cells = frozenset(sheet.cells[name] for name in message["cells"] if name in sheet.cells)
        if sheet is self._board:
            self._change(draft.painted(cells, int(message["area"])))
            return
        label = draft.free_label() if self._chosen is None else self._chosen
        old = draft.tiles.get(label, frozenset())
        self._change(draft.with_tile(label, old | cells if message["area"] else old - cells))
        self._chosen = label

    def on_pick(self, message: Message) -> None:
        wish, cells = self._on_shelf()[message["index"]]
        self._add(self._draft.free_label(wish), cells)

    def on_choose(self, message: Message) -> None:
        """Put a tile on the small sheet, or clear that sheet for a new tile."""
        labels = {repr(label): label for label in self._draft.tiles}
        self._choose(labels.get(message["tile"]))

    def on_copy(self, message: Message) -> None:
        if self._chosen is not None:
            self._add(self._draft.free_label(), self._draft.tiles[self._chosen])

    def on_mirror(self, message: Message) -> None:
        if self._chosen is not None and (cells := self._draft.tiles[self._chosen]):
            self._add(self._chosen, flipped(self._draft.grid, cells))

    def on_remove(self, message: Message) -> None:
        if self._chosen is not None:
            self._change(self._draft.without_tile(self._chosen))
            self._choose(None)

    def on_flip(self, message: Message) -> None:
        self._change(replace(self._draft, flip=not self._draft.flip))

    def on_grid(self, message: Message) -> None:
        grid = as_grid(message["grid"])
        self._parked[self._draft.grid] = self._draft, self._board
        fresh = Draft(grid, self._draft.flip), Sheet.around(grid, [], BOARD_SIZE[grid.name])
        self._change(*self._parked.get(grid, fresh))
        self._choose(None)

    def on_bigger(self, message: Message) -> None:
        self._change(self._draft, self._board.bigger())

    def on_clear(self, message: Message) -> None:
        self._change(Draft(self._draft.grid, self._draft.flip))
        self._choose(None)

    def on_undo(self, message: Message) -> None:
        if self._past:
            self._parked[self._draft.grid] = self._draft, self._board
            self._draft, self._board, chosen = self._past.pop()
            self._choose(chosen)
            self._judge()

    def on_search(self, message: Message) -> None:
        """The page asks for the next slice. Of two views that ask, only the first is heard."""
        if (tally := self._tally) and message["ticket"] == self._ticket:
            known = tally.first
            self._search(tally)
            if tally.first is known:
                self._show_verdict()
            else:
                self._show()  # There is now a solution to show too.

    def on_resume(self, message: Message) -> None:
        if self._tally:
            self._tally.resume()
            self._ticket += 1

    def on_save(self, message: Message) -> None:
        try:
            path = self.save(self._file.with_name(plain_name(message["name"])))
            self.notice = f'Saved. Open it with pk.load("{path.as_posix()}")'
        except (PuzzleError, OSError) as problem:
            self.notice = f"Not saved. {problem}"

    def _on_shelf(self) -> list[tuple[Label | None, Shape]]:
        return self._extra.get(self._draft.grid, []) + scene.usual_shelf(self._draft.grid)

    def _add(self, label: Label, cells: Shape) -> None:
        self._change(self._draft.with_tile(label, cells))
        self._choose(label)

    def _choose(self, label: Label | None) -> None:
        grid = self._draft.grid
        cells = frozenset() if label is None else self._draft.tiles[label]
        self._tile, self._chosen = Sheet.around(grid, cells, TILE_SIZE[grid.name]), label

    def _change(self, draft: Draft, board: Sheet | None = None) -> None:
        if (draft, board or self._board) != (self._draft, self._board):
            self._past = [*self._past[-MOST_UNDOS:], (self._draft, self._board, self._chosen)]
            self._parked[self._draft.grid] = self._draft, self._board
            self._draft, self._board = draft, board or self._board
            self._judge()

    def _judge(self) -> None:
        """Start counting the solutions afresh, if there can be any."""
        self._tally = None
        try:
            puzzle = self.puzzle
            if not puzzle.tiles:
                self._problem = verdict("unready", "No tiles yet", str(puzzle.size_problem()))
            elif sizes := puzzle.size_problem():
                self._problem = verdict("none", "No solution", sizes)
            else:
                self._tally = Tally(puzzle)
                self._search(self._tally)
        except PuzzleError as problem:
            self._problem = verdict("unready", "Not a puzzle yet", str(problem))

    def _search(self, tally: Tally) -> None:
        self._ticket += 1
        try:
            tally.advance()
        except PuzzleError as problem:  # It is past the limits of the search.
            self._tally, self._problem = None, verdict("unknown", "Not known", str(problem))

    def _show(self) -> None:
        draft, tally = self._draft, self._tally
        with self.hold_sync():
            self.sheets = {"board": self._board.drawn, "tile": self._tile.drawn}
            self.shelf = scene.shelf(draft.grid, self._on_shelf())
            self.work = scene.work(draft, self._board, self._tile, self._chosen) | {
                "solution": scene.solution(draft, self._board, tally.first if tally else None),
                "can_undo": bool(self._past),
                "stroke": self._stroke,
                "file": self._file.name,
            }
            self._show_verdict()

    def _show_verdict(self) -> None:
        known = self._tally.verdict() if self._tally else self._problem
        self.verdict = known | {"ticket": self._ticket}

    def describe(self) -> str:
        board = counted(len(self._draft.area_of), self._draft.grid.cell_name)
        tiles = counted(len(self._draft.tiles), "tile")
        return f"Designer: {board} painted, {tiles}; {self.verdict.get('title', '').lower()}"

    def picture(self) -> Picture:
        try:
            return plot_puzzle(self.puzzle)
        except PuzzleError:
            return scene.blank_picture(self._board, self._draft)
