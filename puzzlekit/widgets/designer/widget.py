"""The designer: paint areas and tiles, and see at once how many solutions there are."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import traitlets

from puzzlekit.pictures.palette import EMPTY, LINE
from puzzlekit.pictures.scene import group
from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Grid, as_grid
from puzzlekit.tiling.puzzle import Cells, Puzzle, require_puzzle
from puzzlekit.tiling.shapes import Shape, flipped
from puzzlekit.tiling.validation import Label, as_tiles
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.designer import autosave, files, scene
from puzzlekit.widgets.designer.draft import Draft
from puzzlekit.widgets.designer.files import DesignFiles
from puzzlekit.widgets.designer.scene import BOARD_SIZE, TILE_SIZE, Sheet
from puzzlekit.widgets.designer.solution_count import SolutionCount, verdict
from puzzlekit.widgets.designer.words import WORDS
from puzzlekit.widgets.tiles.mat import PracticeMat

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

Tiles = Iterable[Cells] | Mapping[Any, Cells]
MOST_UNDOS = 200


def design(
    start: Puzzle | Grid | str = "triangle",
    *,
    flip: bool | None = None,
    tiles: Tiles = (),
    file: str | os.PathLike[str] = "my-puzzle.txt",
) -> "Designer":
    """Open the designer on an empty grid, or on a puzzle to change.

    `tiles` are more shapes to pick from, and `file` is the name that Save suggests.
    """
    on_a_grid = isinstance(start, str | Grid)
    draft = Draft(as_grid(start)) if on_a_grid else Draft.of(require_puzzle(start))
    if flip not in (None, True, False):
        raise PuzzleError(f"flip should be True or False, not {brief(flip)}.")
    return Designer(draft if flip is None else replace(draft, flip=bool(flip)), tiles, Path(file))


class Designer(Activity):
    """`puzzle` is the design so far, and `save()` writes it as text."""

    _esm = script("designer/designer.js")
    _css = styles("tiles/tiles.css", "designer/designer.css")
    WORDS = WORDS

    sheets = traitlets.Dict().tag(sync=True)
    shelf: "traitlets.List[dict[str, Any]]" = traitlets.List().tag(sync=True)
    work = traitlets.Dict().tag(sync=True)
    verdict = traitlets.Dict().tag(sync=True)
    notice = traitlets.Unicode().tag(sync=True)
    # These depend on the disk or come and go, so the underscore keeps them out of the repr.
    _files = traitlets.Dict().tag(sync=True)
    _trial_scene = traitlets.Dict().tag(sync=True)
    _trial_state = traitlets.Dict().tag(sync=True)
    _backup = traitlets.Dict().tag(sync=True)  # See `on_recover`.

    def __init__(self, draft: Draft, tiles: Tiles, file: Path) -> None:
        self._draft, self._store = draft, DesignFiles(file)
        self._earlier = self._store.latest(unless=draft)
        self._page = "paint"  # Or "open", or "play".
        self._gallery: dict[str, Any] = {}
        self._trial: PracticeMat | None = None
        self._board = Sheet.around(draft.grid, draft.area_of, BOARD_SIZE[draft.grid.name])
        named = isinstance(tiles, Mapping)
        extra = as_tiles(draft.grid, tiles).items()
        self._extra = {draft.grid: [(label if named else None, cells) for label, cells in extra]}
        self._past: list[tuple[Draft, Sheet, Label | None]] = []
        self._parked: dict[Grid, tuple[Draft, Sheet]] = {}  # The work on the other grids.
        self._count: SolutionCount | None = None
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
        self._take_up(Draft.of(require_puzzle(puzzle)))
        self.notice = ""
        self._show()

    def save(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write the puzzle as text, and return where. A name that is taken gets a number."""
        text = self.puzzle.to_text()
        saved = (
            files.save_new(files.with_suffix(Path(path)), text) if path else self._store.save(text)
        )
        self._show()
        return saved

    def receive(self, message: Message) -> None:
        if message.get("type") == "search":
            super().receive(message)  # It shows only what it has changed.
            return
        with self.hold_sync():
            self.notice, before, name = "", self._draft, self._store.wish
            super().receive(message)
            changed = (self._draft, self._store.wish) != (before, name)
            if changed and self._draft.token == before.token:
                self._store.keep(self._draft)
                self._earlier = None
            self._show()

    def on_paint(self, message: Message) -> None:
        """A stroke on the board or on the tile. Area 0 rubs out."""
        self._stroke, draft = message["stroke"], self._draft
        sheet = self._board if message["sheet"] == "board" else self._tile
        if message["grid"] != draft.grid.name:
            self.notice = "That stroke was not painted: the grid had just changed."
            return
        cells = frozenset(sheet.cells[name] for name in message["cells"] if name in sheet.cells)
        if len(cells) < len(set(message["cells"])):
            self.notice = "Part of that stroke was not painted: it lay outside the sheet."
        if sheet is self._board:
            self._change(draft.painted(cells, int(message["area"])))
            return
        label = self._label_on_sheet()
        self._change(draft.tile_painted(label, cells, bool(message["area"])))
        self._chosen = label

    def on_recover(self, message: Message) -> None:
        """Keep a design whose last strokes never reached Python, as when it was restarted.

        The browser has stored those strokes, with the `_backup` that they were painted on.
        """
        draft, name = autosave.from_text(message["design"])
        for stroke in message["strokes"]:
            cells = frozenset(map(scene.cell_named, stroke["cells"]))
            if stroke["sheet"] == "board":
                draft = draft.painted(cells, int(stroke["area"]))
            else:
                draft = draft.tile_painted(message["tile"], cells, bool(stroke["area"]))
        self._store.safe = self._store.autosave.keep(draft, name)
        self._earlier = self._store.latest(unless=self._draft)

    def on_pick(self, message: Message) -> None:
        wish, cells = self._on_shelf()[message["index"]]
        self._add(self._draft.free_label(wish), cells)

    def on_choose(self, message: Message) -> None:
        """Put a tile on the small sheet, or clear that sheet for a new tile."""
        labels = {repr(label): label for label in self._draft.tiles}
        self._choose(labels.get(message["tile"]))

    def on_copy(self, message: Message) -> None:
        if (label := self._chosen_tile()) is not None:
            self._add(self._draft.free_label(), self._draft.tiles[label])

    def on_mirror(self, message: Message) -> None:
        if (label := self._chosen_tile()) is not None and (cells := self._draft.tiles[label]):
            self._add(label, flipped(self._draft.grid, cells))

    def on_remove(self, message: Message) -> None:
        if (label := self._chosen_tile()) is not None:
            self._change(self._draft.without_tile(label))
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
        if not self._past:
            self.notice = "There is no change to undo."
            return
        self._parked[self._draft.grid] = self._draft, self._board
        self._draft, self._board, chosen = self._past.pop()
        self._choose(chosen)
        self._judge()

    def on_search(self, message: Message) -> None:
        """The page asks for the next slice. Of two views that ask, only the first is heard."""
        if (count := self._count) and message["ticket"] == self._ticket:
            known = count.first
            self._search(count)
            if count.first is known:
                self._show_verdict()
            else:
                self._show()  # There is now a solution to show too.

    def on_resume(self, message: Message) -> None:
        if self._count:
            self._count.resume()
            self._ticket += 1

    def on_rename(self, message: Message) -> None:
        try:
            self._store.rename(message["name"])
        except PuzzleError as problem:
            self.notice = str(problem)

    def on_save(self, message: Message) -> None:
        try:
            self._store.rename(message["name"])
            shown, path = self._store.file, self.save()
        except PuzzleError as problem:
            self.notice = f"Not saved. {problem}"
        except OSError as problem:
            self._store.keep(self._draft)
            self.notice = (
                f"Not saved. {self._store.file.name} cannot be written ({problem.strerror}). "
                "You can still get this design back with Open."
            )
        else:
            call = f'pk.load("{path.as_posix()}")'
            if path == shown:
                self.notice = f"Saved. Get it back with Open, or with {call}."
            else:
                self.notice = f"Saved. The name {shown.name} was taken, so use {call} or Open."

    def on_browse(self, message: Message) -> None:
        self._page, self._gallery = "open", self._store.gallery()

    def on_open(self, message: Message) -> None:
        """Open a file or a kept design. The design on the page is kept too, and Undo returns."""
        try:
            self._take_up(self._store.open(message["entry"]))
        except (PuzzleError, OSError) as problem:
            self.notice = f"Not opened. {problem}"

    def on_play(self, message: Message) -> None:
        """Try the design out, on a mat inside the designer."""
        try:
            puzzle = self.puzzle
            if not puzzle.tiles:
                raise PuzzleError("There are no tiles yet. Add some first.")
            if self._trial is None:
                self._trial = PracticeMat(puzzle)
            elif self._trial.board.puzzle != puzzle:
                self._trial.board = puzzle
            self._page = "play"
        except PuzzleError as problem:
            self.notice = f"This cannot be played. {problem}"

    def on_trial(self, message: Message) -> None:
        """Pass a message on to the mat."""
        if self._trial:
            self._trial.receive(message["message"])

    def on_back(self, message: Message) -> None:
        self._page = "paint"

    def _take_up(self, draft: Draft) -> None:
        self._change(draft, Sheet.around(draft.grid, draft.area_of, BOARD_SIZE[draft.grid.name]))
        self._draft = draft  # Even if it looks the same, it has its own token and notes.
        self._choose(None)
        self._page, self._earlier = "paint", None

    def _chosen_tile(self) -> Label | None:
        if self._chosen is None:
            self.notice = "Choose one of your tiles first."
        return self._chosen

    def _label_on_sheet(self) -> Label:
        return self._draft.free_label() if self._chosen is None else self._chosen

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
        self._count = None
        try:
            puzzle = self.puzzle
            if not puzzle.tiles:
                self._problem = verdict("unready", "No tiles yet", str(puzzle.size_problem()))
            elif sizes := puzzle.size_problem():
                self._problem = verdict("none", "No solution", sizes)
            else:
                self._count = SolutionCount(puzzle)
                self._search(self._count)
        except PuzzleError as problem:
            self._problem = verdict("unready", "Not a puzzle yet", str(problem))

    def _search(self, count: SolutionCount) -> None:
        self._ticket += 1
        try:
            count.advance()
        except PuzzleError as problem:  # It is past the limits of the search.
            self._count, self._problem = None, verdict("unknown", "Not known", str(problem))

    def _show(self) -> None:
        draft, count = self._draft, self._count
        with self.hold_sync():
            self.sheets = {"board": self._board.drawn, "tile": self._tile.drawn}
            self.shelf = scene.shelf(draft.grid, self._on_shelf())
            self.work = scene.work(draft, self._board, self._tile, self._chosen) | {
                "solution": scene.solution(draft, self._board, count.first if count else None),
                "can_undo": bool(self._past),
                "stroke": self._stroke,
            }
            self._files = {
                "page": self._page,
                "name": self._store.name_for(self.work["text"]),
                "safe": self._store.safe,
                "earlier": self._earlier,
                "gallery": self._gallery if self._page == "open" else None,
                "notes": list(draft.start.notes if draft.start else ()),
            }
            self._backup = {
                "folder": self._store.autosave.key,
                "design": autosave.as_text(draft, self._store.wish.name),
                "tile": self._label_on_sheet(),
            }
            if self._trial:
                self._trial_scene, self._trial_state = self._trial.scene, self._trial.state()
            self._show_verdict()

    def _show_verdict(self) -> None:
        known = self._count.verdict() if self._count else self._problem
        self.verdict = known | {"ticket": self._ticket}

    def describe(self) -> str:
        return f"Designer: {self._draft.describe()}. {self.verdict['title']}"

    def picture(self) -> "Picture":
        from puzzlekit.pictures.tiling.boards import plot_on_grid

        try:
            return self.puzzle.plot()
        except PuzzleError:
            sheet, areas = self._board, self._draft.areas().items()
            ground = sheet.patch(frozenset(sheet.cells.values()), EMPTY) | {"stroke": LINE}
            painted = group(ground, *(sheet.patch(area, scene.area_colour(n)) for n, area in areas))
            description = f"A {sheet.grid.name} grid to paint on"
            title = "Run this cell to paint a puzzle here."
            return plot_on_grid(description, sheet.grid, painted, title)
