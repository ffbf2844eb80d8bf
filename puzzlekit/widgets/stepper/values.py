"""Pack a recording's values for the page, with the outlines of whatever is drawn."""

from itertools import product
from typing import Any

from puzzlekit.pictures.palette import ACCENT, colours_of
from puzzlekit.pictures.scene import card, rounded
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Move
from puzzlekit.tiling.grids import Cell, as_grid
from puzzlekit.tiling.shapes import Shape, shift
from puzzlekit.widgets.explorer.widget import board_and_tray
from puzzlekit.widgets.stepper.recording import Recording, Snapshot

WIDEST = 40  # Pairs of numbers that lie further apart than this are hardly meant as cells.
FURTHEST = 10**6
BIGGEST_BACKDROP = 400
LONGEST_CAPTION = 36


class PageValues:
    """Each cell's corners and each tile's outline are sent once, and then by number."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.grid = recording, as_grid(recording.grid or "square")
        self.scenes = [BoardScene(puzzle) for puzzle in recording.puzzles]
        self.home = self.scenes[0].home if self.scenes else (0, 0)
        self._cells: dict[Cell, int] = {}
        self._tiles: dict[tuple[int, Move], int] = {}

    def data(self) -> dict[str, Any]:
        values = list(map(self._value, self.recording.snapshots))
        backdrop = self._numbers(self._backdrop())
        return {
            "values": values,
            "backdrop": backdrop,
            "cells": [rounded(self.grid.corners(cell)) for cell in self._cells],
            "puzzles": list(map(board_and_tray, self.scenes)),
            "tiles": [self.scenes[puzzle].tile(*move) for puzzle, move in self._tiles],
        }

    def _value(self, snapshot: Snapshot) -> dict[str, Any]:
        value: dict[str, Any] = {"kind": snapshot.kind, "text": snapshot.text}
        if snapshot.kind == "group":
            return value | {"parts": snapshot.parts, "ends": snapshot.ends}
        if snapshot.kind == "board":
            keys = [(snapshot.puzzle, move) for move in snapshot.moves]
            tiles = [self._tiles.setdefault(key, len(self._tiles)) for key in keys]
            return value | {"puzzle": snapshot.puzzle, "tiles": tiles}
        if snapshot.card:
            return value | card(snapshot.card)
        if not self._is_drawn(snapshot):
            return value | {"kind": "text"}
        if self.scenes and snapshot.kind != "cells":  # The big board marks a cell or a move.
            value["shape"] = self.scenes[0].shape(snapshot.cells)
        return value | {
            "cells": self._numbers(shift(snapshot.cells, self.home)),
            "caption": self._caption(snapshot),
            "colour": self._colour(snapshot),
        }

    def _is_drawn(self, snapshot: Snapshot) -> bool:
        """One pair of numbers is taken for a cell only if the grid is known."""
        if not snapshot.cells or (snapshot.kind == "cell" and not self.recording.grid):
            return False
        axes = zip(*shift(snapshot.cells, self.home), strict=True)
        return all(max(v) - min(v) <= WIDEST and abs(v[0]) < FURTHEST for v in axes)

    def _caption(self, snapshot: Snapshot) -> str:
        if snapshot.kind == "move":
            return f"tile {snapshot.label}"
        if len(snapshot.text) <= LONGEST_CAPTION:
            return snapshot.text
        return counted(len(snapshot.cells), self.grid.cell_name)

    def _colour(self, snapshot: Snapshot) -> str:
        if snapshot.label is None:
            return ACCENT
        colours = self.scenes[0].colours if self.scenes else colours_of([snapshot.label])
        return colours.get(snapshot.label, ACCENT)

    def _backdrop(self) -> Shape:
        """What all cells are drawn on, so that one can see where they lie: a board, or a patch."""
        cells = frozenset(self._cells)
        if self.scenes:
            cells = shift(self.scenes[0].puzzle.cells, self.home)
        elif cells:
            down, across = (range(min(v), max(v) + 1) for v in zip(*cells, strict=True))
            fits = len(down) * len(across) <= BIGGEST_BACKDROP
            cells = frozenset(product(down, across) if fits else ())
        return cells if len(cells) <= BIGGEST_BACKDROP else frozenset()

    def _numbers(self, cells: Shape) -> list[int]:
        return [self._cells.setdefault(cell, len(self._cells)) for cell in sorted(cells)]
