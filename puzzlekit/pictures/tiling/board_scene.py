"""A puzzle's areas and tiles as items of a scene, for pictures, printed sheets and pages alike."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from puzzlekit.pictures.palette import BAD, EMPTY, colours_of
from puzzlekit.pictures.scene import Item, group, shape
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Label, Shape, normal_form, shift, step_home


class BoardScene:
    """The board is slid home to (0, 0), because floats cannot hold a far-off coordinate."""

    def __init__(self, puzzle: Puzzle, **tile_look: Any) -> None:
        self.puzzle, self.grid, self.tile_look = puzzle, puzzle.geometry, tile_look
        self.home, self.colours = step_home(self.grid, puzzle.cells), colours_of(puzzle.tiles)

    def shape(self, cells: Collection[Cell], fill: str = EMPTY, **look: Any) -> Item:
        """Some cells of the board."""
        return shape(self.grid, shift(cells, self.home), fill, **look)

    @cached_property
    def empty(self) -> Item:
        return group(*(self.shape(area, width=1.8, role="area") for area in self.puzzle.areas))

    def tile(self, label: Label, cells: Collection[Cell] | None = None) -> Item:
        """A tile on these cells of the board, or else by itself. Its `key` tells 1 from "1"."""
        if cells is None:
            cells = normal_form(self.grid, self.puzzle.tiles[label])
        else:
            cells = shift(cells, self.home)
        look = {"label": label, "role": "tile", "key": repr(label), **self.tile_look}
        return shape(self.grid, cells, self.colours[label], **look)

    def marks(self, cells: Collection[Cell]) -> Item:
        """Stripes, so that a marked cell differs from a red tile by more than its colour."""
        return self.shape(cells, "#FFD9D2B0", stroke=BAD, hatched=True, role="marks")

    def board(self, placed: Mapping[Label, Shape], marked: Collection[Cell] = ()) -> Item:
        tiles = [self.tile(label, cells) for label, cells in placed.items()]
        return group(self.empty, *tiles, marked and self.marks(marked))
