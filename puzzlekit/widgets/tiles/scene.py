"""All that the page needs to know about a puzzle: outlines, turn and flip tables, legal places.

A *pose* is one way for a tile to lie. A *spot* is [pose, across, down]: that pose, slid so many
steps across and so many rows down. The page names every move by its spot.
"""

from collections.abc import Sequence
from math import dist
from statistics import fmean
from typing import Any

from puzzlekit.pictures.palette import ACCENT, text_colour
from puzzlekit.pictures.scene import shape
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.places import Kind
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import (
    Label,
    Shape,
    bounds,
    flipped,
    normal_form,
    shift,
    step_home,
    turned,
)

# The smallest slides that keep a shape: one step across, and one row down.
SLIDES = {"triangle": ((0, 2), (1, 1)), "square": ((0, 1), (1, 0)), "hex": ((1, 0), (0, 1))}

MOST_TILES = 200
MOST_CELLS = 2_500
MOST_SIDES_ACROSS = 120
MOST_PLACE_CELLS = 1_000_000


class MatScene(BoardScene):
    """Translates between a puzzle's cells and the page's spots."""

    def __init__(self, puzzle: Puzzle) -> None:
        require_playable(puzzle)
        super().__init__(puzzle)
        self.labels = list(puzzle.tiles)
        self.cell_numbers = {cell: number for number, cell in enumerate(puzzle.reading_order)}

    def cells(self, label: Label, spot: Sequence[int]) -> Shape:
        """The cells under a tile that lies at this spot."""
        pose, across, down = spot
        (a, b), (c, d) = SLIDES[self.grid.name]
        step = across * a + down * c - self.home[0], across * b + down * d - self.home[1]
        return shift(self.puzzle.orientations(label)[pose], step)

    def spot(self, label: Label, cells: Shape) -> list[int]:
        """The spot of a tile that covers these cells."""
        cells = shift(cells, self.home)
        pose = self.puzzle.orientations(label).index(normal_form(self.grid, cells))
        (a, b), (c, d) = SLIDES[self.grid.name]
        u, v = step_home(self.grid, cells)
        return [pose, (v * c - u * d) // (a * d - b * c), (u * b - v * a) // (a * d - b * c)]

    def data(self) -> dict[str, Any]:
        """The scene as JSON can hold it."""
        puzzle, grid, colours = self.puzzle, self.grid, self.colours
        (x0, y0), (x1, y1) = grid.centre((0, 0)), grid.centre(SLIDES[grid.name][1])
        tiles = [
            {
                "label": str(label),
                "fill": colours[label],
                "ink": text_colour(colours[label]),
                "kind": puzzle.kinds.index(puzzle.kind_of(label)),
                "pose": puzzle.orientations(label).index(normal_form(grid, cells)),
            }
            for label, cells in puzzle.tiles.items()
        ]
        return {
            "name": puzzle.name,
            "board": self.empty,
            "down": [x1 - x0, y1 - y0],
            "degrees": 360 // grid.turns,
            "flip": puzzle.flip,
            "problem": puzzle.size_problem(),
            "kinds": [self._kind(kind) for kind in puzzle.kinds],
            "tiles": tiles,
        }

    def _kind(self, kind: Kind) -> dict[str, Any]:
        """A shape's poses, and each spot where it fits on the empty board with the cells there."""
        places = [
            [self.spot(kind.labels[0], cells), sorted(self.cell_numbers[cell] for cell in cells)]
            for cells in kind.places
        ]
        poses = [self._pose(cells, kind.orientations) for cells in kind.orientations]
        corners = [corner for loop in poses[0]["shape"]["loops"] for corner in loop]
        radius = max(dist(corner, poses[0]["middle"]) for corner in corners)
        return {"poses": poses, "places": places, "radius": round(radius, 4)}

    def _pose(self, cells: Shape, poses: list[Shape]) -> dict[str, Any]:
        """A pose's shape, which the page colours and labels, and where a turn and a flip lead."""
        grid = self.grid
        return {
            "shape": shape(grid, cells, ACCENT, label="", width=2),
            "middle": [fmean(axis) for axis in zip(*map(grid.centre, cells), strict=True)],
            "turn": poses.index(turned(grid, cells)),
            "flip": poses.index(flipped(grid, cells)) if self.puzzle.flip else None,
        }


def require_playable(puzzle: Puzzle) -> None:
    """Refuse a puzzle whose cells would be too small to see, or too many to send."""

    def limit(what: str, size: float, most: int) -> None:
        if size > most:
            raise PuzzleError(
                f"This puzzle is too big to play on screen: it has {size:,.0f} {what}, and the "
                f"limit is {most:,}. pk.solve(puzzle) takes bigger ones."
            )

    limit("tiles", len(puzzle.tiles), MOST_TILES)
    limit("cells", len(puzzle.cells), MOST_CELLS)
    limit("cells in its tiles", sum(map(len, puzzle.tiles.values())), MOST_CELLS)
    left, top, right, bottom = bounds(puzzle.geometry, normal_form(puzzle.geometry, puzzle.cells))
    limit("cell sides from end to end", max(right - left, bottom - top), MOST_SIDES_ACROSS)
    work = sum(len(kind.places) * kind.size for kind in puzzle.kinds)
    limit("cells in all the placements of its tiles", work, MOST_PLACE_CELLS)
