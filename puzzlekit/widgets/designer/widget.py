"""The designer: paint areas and tiles, and see at once how many solutions there are."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import traitlets

from puzzlekit import saving
from puzzlekit.pictures.palette import EMPTY, LINE
from puzzlekit.pictures.scene import group
from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Grid, as_grid
from puzzlekit.tiling.puzzle import Cells, Puzzle, as_tiles, require_puzzle
from puzzlekit.tiling.shapes import (
    Label,
    Shape,
    flipped,
)
from puzzlekit.widgets.assets import script, styles
from puzzlekit.widgets.base import Activity, Message
from puzzlekit.widgets.designer.draft import DesignFiles, Draft, first_free, verdicts, with_suffix
from puzzlekit.widgets.designer.workspace import Workspace, area_colour, cells_named, entry, shelf
from puzzlekit.widgets.tiles.mat import PracticeMat

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture

Tiles = Iterable[Cells] | Mapping[Any, Cells]
REFUSALS = {"save": "Not saved. ", "open": "Not opened. ", "play": "This cannot be played. "}
TITLES = {
    "unready": "Not a puzzle yet",
    "no tiles": "No tiles yet",
    "unknown": "Not known yet",
    "none": "No solution",
    "some": "At least one solution",
    "one": "Exactly one solution",
    "many": "Many solutions",
}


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
    LABEL = "Puzzle designer"

    sheets = traitlets.Dict().tag(sync=True)
    shelf: "traitlets.List[dict[str, Any]]" = traitlets.List().tag(sync=True)
    work = traitlets.Dict().tag(sync=True)
    verdict = traitlets.Dict().tag(sync=True)
    solution: "traitlets.List[dict[str, Any]]" = traitlets.List().tag(sync=True)
    notice = traitlets.Unicode().tag(sync=True)
    # These depend on the disk or come and go, so the underscore keeps them out of the repr.
    _files = traitlets.Dict().tag(sync=True)
    _gallery = traitlets.Dict().tag(sync=True)
    _trial_scene = traitlets.Dict().tag(sync=True)
    _trial_state = traitlets.Dict().tag(sync=True)
    _backup = traitlets.Dict().tag(sync=True)  # See `on_recover`.

    def __init__(self, draft: Draft, tiles: Tiles, file: Path) -> None:
        self._now, self._store = Workspace.of(draft), DesignFiles(file)
        self._past: list[Workspace] = []
        self._judged: Draft | None = None  # The draft that the verdict is about.
        self._earlier = self._last_kept()
        self._page = "paint"  # Or "open", or "play".
        self._trial: PracticeMat | None = None
        named, extra = isinstance(tiles, Mapping), as_tiles(draft.grid, tiles).items()
        self._extra = tuple((draft.grid, label if named else None, cells) for label, cells in extra)
        super().__init__()
        self._show()

    @property
    def _draft(self) -> Draft:
        return self._now.draft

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
        content = self.puzzle.to_text().encode("utf-8")
        saved = first_free(with_suffix(Path(path or self._store.wish)), content)
        if not saved.exists() or saved.read_bytes() != content:
            saving.write_new(saved, content)
        self._show()
        return saved

    def apply(self, message: Message) -> None:
        """Act on a message, say why if it was refused, and keep what has changed."""
        if message["type"] == "search":  # Of two views that ask for a slice, one is heard.
            if self.verdict["state"] != "done" and message["slices"] == self.verdict["slices"]:
                self._verdict = next(self._verdicts)
                self._show_verdict()
            return
        with self.hold_sync():
            self.notice, before, wish = "", self._draft, self._store.wish
            try:
                super().apply(message)
            except (PuzzleError, OSError) as problem:
                self.notice = f"{REFUSALS.get(message['type'], '')}{problem}"
            changed = (self._draft, self._store.wish) != (before, wish)
            if changed and self._draft.token == before.token:
                self._keep()
            self._show()

    def on_paint(self, message: Message) -> None:
        now, cells = self._now, cells_named(message["cells"])
        if message["grid"] != now.draft.grid.name:
            raise PuzzleError("That stroke was not painted: the grid had just changed.")
        sheet, tile = (now.board, None) if message["sheet"] == "board" else (now.tile, now.label)
        if not cells <= sheet.cells:
            self.notice = "Part of that stroke was not painted: it lay outside the sheet."
        draft = now.draft.painted(cells & sheet.cells, message["area"], tile)
        self._change(replace(now, draft=draft, chosen=now.chosen if tile is None else tile))

    def on_recover(self, message: Message) -> None:
        """Keep a design whose last strokes never reached Python, as when it was restarted.

        The browser has stored those strokes, with the `_backup` that they were painted on.
        """
        draft, name = Draft.from_json(message["design"])
        for stroke in message["strokes"]:
            tile = None if stroke["sheet"] == "board" else message["tile"]
            draft = draft.painted(cells_named(stroke["cells"]), stroke["area"], tile)
        self._store.keep(draft, name)
        self._earlier = self._last_kept()

    def on_pick(self, message: Message) -> None:
        wish, cells, _ = shelf(self._draft.grid, self._extra)[message["index"]]
        self._add(self._draft.free_label(wish), cells)

    def on_choose(self, message: Message) -> None:
        """Put a tile on the small sheet, or clear that sheet for a new tile."""
        labels = {repr(label): label for label in self._draft.tiles}
        self._change(self._now.choosing(labels.get(message["tile"]), self._draft))

    def on_copy(self, message: Message) -> None:
        self._add(self._draft.free_label(), self._draft.tiles[self._chosen()])

    def on_mirror(self, message: Message) -> None:
        if cells := self._draft.tiles[self._chosen()]:
            self._add(self._chosen(), flipped(self._draft.grid, cells))

    def on_remove(self, message: Message) -> None:
        tiles = dict(self._draft.tiles)
        del tiles[self._chosen()]
        self._change(self._now.choosing(None, replace(self._draft, tiles=tiles)))

    def on_flip(self, message: Message) -> None:
        self._change(replace(self._now, draft=replace(self._draft, flip=not self._draft.flip)))

    def on_grid(self, message: Message) -> None:
        """Each grid keeps its own work."""
        grid = as_grid(message["grid"])
        earlier = [each for each in [*self._past, self._now] if each.draft.grid is grid]
        self._change(earlier[-1] if earlier else Workspace.of(Draft(grid, self._draft.flip)))

    def on_bigger(self, message: Message) -> None:
        self._change(replace(self._now, board=self._now.board.bigger()))

    def on_clear(self, message: Message) -> None:
        self._change(self._now.choosing(None, Draft(self._draft.grid, self._draft.flip)))

    def on_undo(self, message: Message) -> None:
        if not self._past:
            raise PuzzleError("There is no change to undo.")
        self._now = self._past.pop()

    def on_rename(self, message: Message) -> None:
        if message["name"] != self._files["name"]:
            self._store.rename(message["name"])

    def on_save(self, message: Message) -> None:
        self.on_rename(message)
        try:
            path = self.save()
        except OSError as problem:
            self._keep()
            way_back = " You can still get this design back with Open." * self._store.safe
            why = f"{self._store.wish.name} cannot be written ({problem.strerror}).{way_back}"
            raise PuzzleError(why) from None
        self.notice = f'Saved. Get it back with Open, or with pk.load("{path.as_posix()}").'
        if path.name not in (message["name"], self._store.wish.name):
            self.notice += f" The name {message['name']} was taken."

    def on_browse(self, message: Message) -> None:
        files = [entry(path, draft, path.name) for path, draft in self._store.saved()]
        kept = [entry(path, draft) for path, draft in self._store.kept()]
        self._page, self._gallery = "open", {"files": files, "kept": kept}

    def on_open(self, message: Message) -> None:
        """Open a file or a kept design. The design on the page is kept too, and Undo returns."""
        self._take_up(self._store.open(Path(message["path"])))

    def on_play(self, message: Message) -> None:
        """Try the design out, on a mat inside the designer."""
        puzzle = self.puzzle
        if not puzzle.tiles:
            raise PuzzleError("There are no tiles yet. Add some first.")
        self._trial, self._page = self._trial or PracticeMat(puzzle), "play"
        if self._trial.board.puzzle != puzzle:
            self._trial.board = puzzle

    def on_trial(self, message: Message) -> None:
        """Pass a message on to the mat."""
        if self._trial:
            self._trial.receive(message["message"])

    def on_back(self, message: Message) -> None:
        self._page = "paint"

    def _last_kept(self) -> dict[str, Any] | None:
        """The design that was changed last, if it is not the one on the page."""
        path, draft = next(self._store.kept(), (Path(), self._draft))
        return None if draft == self._draft else entry(path, draft)

    def _take_up(self, draft: Draft) -> None:
        self._change(Workspace.of(draft))
        self._page, self._earlier = "paint", None

    def _keep(self) -> None:
        self._earlier = None
        if self._draft.area_of or any(self._draft.tiles.values()):
            self._store.keep(self._draft, self._store.wish.name)

    def _chosen(self) -> Label:
        if self._now.chosen is None:
            raise PuzzleError("Choose one of your tiles first.")
        return self._now.chosen

    def _add(self, label: Label, cells: Shape) -> None:
        self._change(self._now.choosing(label, self._draft.with_tile(label, cells)))

    def _change(self, new: Workspace) -> None:
        if (new.draft, new.board) != (self._draft, self._now.board):
            self._past.append(self._now)
        self._now = new

    def _show(self) -> None:
        now, draft, store = self._now, self._draft, self._store
        with self.hold_sync():
            self.sheets = {"board": now.board.drawn, "tile": now.tile.drawn}
            self.shelf = [drawn for *_, drawn in shelf(draft.grid, self._extra)]
            self.work = now.drawn() | {"can_undo": bool(self._past)}
            self._files = {
                "page": self._page,
                "name": first_free(store.wish, self.work["text"].encode("utf-8")).name,
                "safe": store.safe,
                "earlier": self._earlier,
                "notes": list(draft.start.notes if draft.start else ()),
            }
            design = draft.to_json(store.wish.name)
            self._backup = {"folder": store.folder_key, "design": design, "tile": now.label}
            if self._trial:
                self._trial_scene, self._trial_state = self._trial.scene, self._trial.state()
            if self._judged != draft:
                self._judged, self._verdicts = draft, verdicts(draft)
                self._verdict = next(self._verdicts)
            self._show_verdict()

    def _show_verdict(self) -> None:
        kind, note, state, slices, solved = self._verdict
        self.solution = self._now.solution(solved) if solved else []
        progress = {"state": state, "slices": slices}
        self.verdict = {"kind": kind, "title": TITLES[kind], "note": note} | progress

    def describe(self) -> str:
        return f"Designer: {self._draft.describe()}. {self.verdict['title']}"

    def picture(self) -> "Picture":
        from puzzlekit.pictures.tiling.boards import plot_on_grid

        try:
            return self.puzzle.plot()
        except PuzzleError:
            sheet, areas = self._now.board, self._draft.areas().items()
            ground = sheet.patch(sheet.cells, EMPTY) | {"stroke": LINE}
            painted = group(ground, *(sheet.patch(area, area_colour(n)) for n, area in areas))
            description = f"A {sheet.grid.name} grid to paint on"
            title = "Run this cell to paint a puzzle here."
            return plot_on_grid(description, sheet.grid, painted, title)
