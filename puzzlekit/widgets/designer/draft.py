"""A puzzle in the making. Each change gives a new draft, so undoing is going back to an old one."""

import json
import secrets
from dataclasses import dataclass, field, replace
from itertools import count

from puzzlekit.text.words import counted
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import TRIANGLE, Cell, Grid, as_grid
from puzzlekit.tiling.notation import parse
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape, normal_form, shift, step_home
from puzzlekit.tiling.validation import Label, as_cell
from puzzlekit.ubongo.cards import TILES

MOST_TILES = 200


@dataclass(frozen=True)
class Draft:
    """Unlike a puzzle, a draft may have no area, an empty tile or a tile in pieces.

    A changed draft keeps its `token`, so all the drafts of one design share it.
    """

    grid: Grid
    flip: bool = True
    area_of: dict[Cell, int] = field(default_factory=dict)  # Areas are numbered from 1.
    tiles: dict[Label, Shape] = field(default_factory=dict)
    start: Puzzle | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(8), compare=False)

    def __post_init__(self) -> None:
        if len(self.tiles) > MOST_TILES:
            raise PuzzleError(f"The designer holds up to {MOST_TILES} tiles.")

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Draft":
        """A draft that begins as this puzzle."""
        area_of = {cell: n for n, area in enumerate(puzzle.areas, start=1) for cell in area}
        return cls(puzzle.geometry, puzzle.flip, area_of, dict(puzzle.tiles), puzzle)

    @classmethod
    def from_json(cls, text: str | bytes) -> tuple["Draft", str]:
        """A kept draft and its name. It gets a new token, so changing it spoils nothing."""
        data = json.loads(text)
        area_of = {as_cell(cell, "An area"): int(n) for n, cells in data["areas"] for cell in cells}
        tiles = {
            label: frozenset(as_cell(cell, "A tile") for cell in cells)
            for label, cells in data["tiles"]
        }
        start = parse(data["start"]) if data["start"] else None
        draft = cls(as_grid(data["grid"]), bool(data["flip"]), area_of, tiles, start)
        return draft, str(data["name"])

    def to_json(self, name: str) -> str:
        """A draft may not be a puzzle yet, so the notation cannot hold it."""
        areas = [[number, sorted(cells)] for number, cells in self.areas().items()]
        tiles = [[label, sorted(cells)] for label, cells in self.tiles.items()]
        settings = {"name": name, "grid": self.grid.name, "flip": self.flip}
        start = self.start and self.start.to_text()
        return json.dumps(settings | {"areas": areas, "tiles": tiles, "start": start})

    def areas(self) -> dict[int, Shape]:
        """The cells of each area that has any."""
        found: dict[int, set[Cell]] = {}
        for cell, number in self.area_of.items():
            found.setdefault(number, set()).add(cell)
        return {number: frozenset(found[number]) for number in sorted(found)}

    def is_blank(self) -> bool:
        """Is no cell painted, on the board or in a tile?"""
        return not self.area_of and not any(self.tiles.values())

    def describe(self) -> str:
        """The draft in a few words."""
        board = counted(len(self.area_of), self.grid.cell_name)
        return f"{board} painted, {counted(len(self.tiles), 'tile')}"

    def painted(self, cells: Shape, area: int, tile: Label | None = None) -> "Draft":
        """The draft after a stroke on the board, or on a tile. Area 0 rubs out."""
        if tile is not None:
            old = self.tiles.get(tile, frozenset())
            return self.with_tile(tile, old | cells if area else old - cells)
        area_of = self.area_of | dict.fromkeys(cells, area)
        return replace(self, area_of={cell: n for cell, n in area_of.items() if n})

    def with_tile(self, label: Label, cells: Shape) -> "Draft":
        """The draft with one more tile, or with a tile changed."""
        return replace(self, tiles=self.tiles | {label: cells})

    def without_tile(self, label: Label) -> "Draft":
        """The draft with one tile less."""
        return replace(self, tiles={k: cells for k, cells in self.tiles.items() if k != label})

    def free_label(self, wish: Label | None = None) -> Label:
        """A label for a new tile. On the triangle grid, 1 to 7 are kept for the game's tiles."""
        if wish is not None and wish not in self.tiles:
            return wish
        first = len(TILES) + 1 if self.grid is TRIANGLE else 1
        return next(number for number in count(first) if number not in self.tiles)

    def home(self) -> Cell:
        """The step from the sheet to the puzzle: a new board slides home, an old one stays."""
        return (0, 0) if self.start else step_home(self.grid, self.area_of)

    def puzzle(self) -> Puzzle:
        """The puzzle so far, or a PuzzleError that says what to do to make it one."""
        if not self.area_of:
            raise PuzzleError("There is no area yet. Paint one on the board.")
        tiles = {}
        for label, cells in self.tiles.items():
            if cells:
                untouched = self.start and self.start.tiles.get(label) == cells
                tiles[label] = cells if untouched else normal_form(self.grid, cells)
        home = self.home()
        areas = [shift(area, home) for area in self.areas().values()]
        puzzle = Puzzle(self.grid.name, areas, tiles, self.flip)
        return self.start if self.start and self.start == puzzle else puzzle  # Only it has a name.

    def text(self) -> str:
        """The puzzle in the notation, or nothing if the draft is not a puzzle yet."""
        try:
            return self.puzzle().to_text()
        except PuzzleError:
            return ""
