"""What the designer's page draws: sheets of cells to paint on, and small pictures of tiles."""

import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from puzzlekit.pictures.palette import LINE, colours_of, tile_colour
from puzzlekit.pictures.scene import Item, padded, shape
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import HEX, TRIANGLE, Cell, Grid
from puzzlekit.tiling.notation.writing import spot
from puzzlekit.tiling.shapes import (
    Label,
    Shape,
    bounds,
    free_shapes,
    normal_form,
    shift,
    step_home,
)
from puzzlekit.ubongo.cards import TILES
from puzzlekit.widgets.designer.draft import Draft

MOST_SHEET_CELLS = 2_500
# Rows and columns. As in the notation, a hexagon takes two columns.
BOARD_SIZE = {"triangle": (7, 27), "square": (8, 14), "hex": (8, 26)}
TILE_SIZE = {"triangle": (4, 9), "square": (6, 6), "hex": (5, 11)}
AREA_COLOURS = ["#9FDDDE", "#F3D9A4", "#D3C5EE", "#BFE3B0", "#F5BFC6", "#B8CDF0"]


@dataclass(frozen=True)
class Sheet:
    """The part of a grid that is on screen."""

    grid: Grid
    rows: range
    columns: range

    @classmethod
    def around(cls, grid: Grid, cells: Collection[Cell], size: tuple[int, int]) -> "Sheet":
        """A sheet of at least this size, with the cells in its middle and a margin round them."""
        spans = [range(length) for length in size]
        for axis, values in enumerate(zip(*(spot(grid, cell) for cell in cells), strict=True)):
            taken = max(values) - min(values) + 1
            length = max(size[axis], taken + 2 + 2 * axis * (grid is HEX))
            first = min(values) - (length - taken) // 2
            spans[axis] = range(first, first + length)
        return cls(grid, *spans)

    def __post_init__(self) -> None:
        size = len(self.rows) * len(self.columns) // (2 if self.grid is HEX else 1)
        if size > MOST_SHEET_CELLS:
            raise PuzzleError(
                f"That needs a sheet of {size:,} cells, and the designer shows up to "
                f"{MOST_SHEET_CELLS:,}. Write a bigger puzzle as text."
            )

    def bigger(self) -> "Sheet":
        """The sheet with more cells on every side."""
        rows = range(self.rows.start - 1, self.rows.stop + 1)
        return Sheet(self.grid, rows, range(self.columns.start - 2, self.columns.stop + 2))

    def row(self, y: int) -> list[Cell]:
        """One row's cells, from left to right."""
        if self.grid is HEX:
            return [((x - y) // 2, y) for x in self.columns if (x + y) % 2 == 0]
        return [(y, x) for x in self.columns]

    @cached_property
    def cells(self) -> Shape:
        return frozenset(cell for y in self.rows for cell in self.row(y))

    @cached_property
    def home(self) -> Cell:
        """The step that brings the sheet near (0, 0), where the page's floats are exact."""
        return step_home(self.grid, self.cells)

    @cached_property
    def drawn(self) -> dict[str, Any]:
        """Every cell as a shape of its own, row by row."""

        def alone(cell: Cell) -> Item:
            drawn = shape(self.grid, shift([cell], self.home))
            return {key: drawn[key] for key in ("kind", "box", "loops")} | {"name": name(cell)}

        box = padded(bounds(self.grid, shift(self.cells, self.home)), 0.1)
        rows = [[alone(cell) for cell in self.row(y)] for y in self.rows]
        return {"grid": self.grid.name, "box": box, "rows": rows}

    def patch(self, cells: Shape, colour: str, label: Label | None = None) -> Item:
        """A coloured shape on this sheet, with the `names` of its cells."""
        drawn = shape(self.grid, shift(cells, self.home), colour, label, role="patch", size=0.42)
        return drawn | {"names": sorted(map(name, cells))}


def name(cell: Cell) -> str:
    """A cell as text, since JavaScript's numbers cannot hold a far-off coordinate."""
    return f"{cell[0]},{cell[1]}"


def cells_named(names: Iterable[str]) -> Shape:
    return frozenset((int(a), int(b)) for a, b in (text.split(",") for text in names))


def thumbnail(grid: Grid, cells: Shape, colour: str, label: Label) -> Item:
    """A tile on its own, for a button. Its label goes beside it, as its `name`."""
    return shape(grid, cells and normal_form(grid, cells), colour, role="patch", name=str(label))


def area_colour(number: int) -> str:
    return AREA_COLOURS[(number - 1) % len(AREA_COLOURS)]


@cache
def shelf(grid: Grid, extra: tuple[tuple[Grid, Label | None, Shape], ...]) -> list[Any]:
    """Tiles to pick from, each as its label, cells and picture. One without a number is grey.

    After the `extra` ones come the game's seven on the triangle grid, and all small ones elsewhere.
    """
    tiles = [(label, cells) for its_grid, label, cells in extra if its_grid is grid]
    if grid is TRIANGLE:
        tiles += TILES.items()
    else:
        sizes = range(2, 5 if grid is HEX else 6)
        tiles += [(None, cells) for size in sizes for cells in free_shapes(grid, size)]
    return [
        (n, cells, thumbnail(grid, cells, tile_colour(n) if isinstance(n, int) else LINE, n or ""))
        for n, cells in tiles
    ]


@dataclass(frozen=True)
class Workspace:
    """All that Undo brings back: the draft, its two sheets, and the tile on the small one."""

    draft: Draft
    board: Sheet
    tile: Sheet
    chosen: Label | None = None

    @classmethod
    def of(cls, draft: Draft) -> "Workspace":
        grid = draft.grid
        board = Sheet.around(grid, draft.area_of, BOARD_SIZE[grid.name])
        return cls(draft, board, Sheet.around(grid, [], TILE_SIZE[grid.name]))

    def choosing(self, label: Label | None, draft: Draft) -> "Workspace":
        """With this draft, and one of its tiles on the small sheet. None begins a new tile."""
        cells = frozenset() if label is None else draft.tiles[label]
        tile = Sheet.around(draft.grid, cells, TILE_SIZE[draft.grid.name])
        return replace(self, draft=draft, tile=tile, chosen=label)

    @property
    def label(self) -> Label:
        """The tile that a stroke on the small sheet belongs to."""
        return self.draft.free_label() if self.chosen is None else self.chosen

    def drawn(self) -> dict[str, Any]:
        """The areas, the tiles, and the tile that is on the small sheet."""
        draft, label, areas = self.draft, self.label, self.draft.areas()
        colours = colours_of(draft.tiles | {label: frozenset()})
        text = ""
        with suppress(PuzzleError):  # It may not be a puzzle yet.
            text = draft.puzzle().to_text()
        on_sheet = self.tile.patch(draft.tiles.get(label, frozenset()), colours[label])
        return {
            "grid": draft.grid.name,
            "flip": draft.flip,
            "areas": [  # There is always one empty area to start on.
                self.board.patch(areas.get(number, frozenset()), area_colour(number))
                for number in range(1, max(areas, default=1) + 2)
            ],
            "tiles": [
                thumbnail(draft.grid, cells, colours[each], each) | {"id": repr(each)}
                for each, cells in draft.tiles.items()
            ],
            "chosen": None if self.chosen is None else repr(self.chosen),
            "tile": on_sheet | {"name": str(label)},
            "text": text,
        }

    def solution(self, solved: Board) -> list[Item]:
        """The tiles of a solution, where they lie on the sheet."""
        (a, b), colours = self.draft.home(), colours_of(self.draft.tiles)
        return [
            self.board.patch(shift(cells, (-a, -b)), colours[label], label)
            for label, cells in solved.placed.items()
        ]


def entry(path: Path, draft: Draft | None, title: str = "") -> dict[str, Any]:
    """A design that can be opened, known by its date and a picture of its board or biggest tile."""
    title = title or time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
    shown: dict[str, Any] = {"path": str(path), "title": title, "note": "", "preview": None}
    if draft:
        cells = frozenset(draft.area_of) or max(draft.tiles.values(), key=len, default=frozenset())
        fits = len(cells) <= MOST_SHEET_CELLS
        shown["note"] = draft.describe()
        shown["preview"] = fits and thumbnail(draft.grid, cells, area_colour(1), "")
    return shown
