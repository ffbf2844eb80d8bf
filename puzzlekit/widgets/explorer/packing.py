"""Boards and tiles as the page draws them, and a way to send what repeats only once."""

from collections.abc import Collection, Hashable, Iterable
from typing import Any, TypeVar

from puzzlekit.pictures.palette import text_colour, tile_colours
from puzzlekit.tiling.board import Move
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import bounds, middle_cell, normal_form, outline, shift, step_home

Thing = TypeVar("Thing", bound=Hashable)


def numbered(things: Iterable[Thing]) -> tuple[list[Thing], list[int]]:
    """Each different thing once, and for every thing its place in that list.

    >>> numbered("abba")
    (['a', 'b'], [0, 1, 1, 0])
    """
    numbers: dict[Thing, int] = {}
    places = [numbers.setdefault(thing, len(numbers)) for thing in things]
    return list(numbers), places


def rounded(numbers: Iterable[float]) -> list[float]:
    return [round(number, 3) for number in numbers]


class PageShapes:
    """Cells as points on the page, slid home because the page's numbers are floats."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.grid, self.colours = puzzle, puzzle.geometry, tile_colours(puzzle)
        self.home = step_home(self.grid, puzzle.cells)

    def loops(self, cells: Collection[Cell]) -> list[list[list[float]]]:
        """The outline of some cells."""
        return [list(map(rounded, loop)) for loop in outline(self.grid, shift(cells, self.home))]

    def empty_board(self) -> dict[str, Any]:
        """The areas, and every tile as it lies in the tray."""
        puzzle = self.puzzle
        tray = {label: normal_form(self.grid, cells) for label, cells in puzzle.tiles.items()}
        return {
            "box": rounded(bounds(self.grid, shift(puzzle.cells, self.home))),
            "cells": [self.loops([cell])[0] for cell in puzzle.reading_order],
            "areas": [loop for area in puzzle.areas for loop in self.loops(area)],
            "tray": [
                self._tile(Move(label, cells)) | {"box": rounded(bounds(self.grid, cells))}
                for label, cells in tray.items()
            ],
        }

    def tile(self, move: Move) -> dict[str, Any]:
        """A tile where it lies on the board."""
        return self._tile(Move(move.label, shift(move.cells, self.home)))

    def _tile(self, move: Move) -> dict[str, Any]:
        colour = self.colours[move.label]
        return {
            "key": repr(move.label),  # Tile 1 and tile "1" are two tiles.
            "label": str(move.label),
            "loops": [list(map(rounded, loop)) for loop in outline(self.grid, move.cells)],
            "at": rounded(self.grid.centre(middle_cell(self.grid, move.cells))),
            "colour": colour,
            "ink": text_colour(colour),
        }
