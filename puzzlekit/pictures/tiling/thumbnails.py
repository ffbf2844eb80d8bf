"""Boards drawn small, as the nodes of a tree."""

from collections.abc import Collection, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path

from puzzlekit.pictures.palette import BAD, EMPTY, INK, LINE, text_colour, tile_colours
from puzzlekit.pictures.picture import plain
from puzzlekit.pictures.tiling.boards import board_bounds
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.grids import Cell, Point
from puzzlekit.tiling.shapes import middle_cell, outline, shift, step_home
from puzzlekit.tiling.strategy import Choice

SMALLEST_SIDE = 0.035  # In inches. A board with smaller cells is shown as its newest tile's name.


class Thumbnails:
    """Draws boards of one puzzle, within so many inches, on axes whose units are inches."""

    def __init__(self, start: Board, most_width: float, most_height: float) -> None:
        self.start, self.puzzle, self.grid = start, start.puzzle, start.puzzle.geometry
        self.home, self.colours = step_home(self.grid, self.puzzle.cells), tile_colours(self.puzzle)
        left, top, right, bottom = board_bounds(self.puzzle)
        self.middle = (left + right) / 2, (top + bottom) / 2
        self.scale = min(most_width / (right - left), most_height / (bottom - top), 0.3)
        self.readable = self.scale >= SMALLEST_SIDE
        size = self.scale * (right - left), self.scale * (bottom - top)
        self.width, self.height = size if self.readable else (min(most_width, 1.0), 0.3)

    def draw(
        self,
        ax: Axes,
        at: Point,
        moves: Sequence[Move],
        marked: Collection[Cell] = (),
        choice: Choice | None = None,
    ) -> None:
        """The start with these moves made. The last tile is numbered and the choice has a dot."""
        if not self.readable:
            self._name(ax, at, moves[-1] if moves else None)
            return
        tiles = {**self.start.placed, **dict(moves)}
        self._fill(
            ax, at, [[cell] for cell in sorted(self.puzzle.cells)], fc=EMPTY, ec=LINE, lw=0.4
        )
        self._fill(ax, at, self.puzzle.areas, fc="none", ec=INK, lw=0.7)
        colours = [self.colours[label] for label in tiles]
        self._fill(ax, at, list(tiles.values()), fc=colours, ec=INK, lw=0.7)
        if marked:
            self._fill(ax, at, [marked], fc="white", ec=BAD, lw=1.6, hatch="xxxxxx")
        elif isinstance(choice, tuple):
            ax.plot(*self._centre(at, choice), "o", color=INK, ms=min(5, 30 * self.scale), zorder=4)
        if moves and self.scale > 0.07 and len(str(moves[-1].label)) <= 2:
            label, cells = moves[-1]
            x, y = self._centre(at, middle_cell(self.grid, shift(cells, self.home)), slid=True)
            style = {"ha": "center", "va": "center_baseline", "weight": "bold", "size": 9}
            ax.text(x, y, plain(label), style, color=text_colour(self.colours[label]), zorder=5)

    def _name(self, ax: Axes, at: Point, move: Move | None) -> None:
        colour = self.colours[move.label] if move else EMPTY
        text = plain(f"tile {str(move.label)[:6]}") if move else "start"
        box = {"fc": colour, "ec": "none", "boxstyle": "round,pad=0.2"}
        style = {"ha": "center", "va": "center", "size": 11, "color": text_colour(colour)}
        ax.text(*at, text, style, bbox=box, zorder=5)

    def _on_page(self, at: Point, point: Point) -> Point:
        x, y = point[0] - self.middle[0], point[1] - self.middle[1]
        return at[0] + self.scale * x, at[1] + self.scale * y

    def _centre(self, at: Point, cell: Cell, slid: bool = False) -> Point:
        return self._on_page(at, self.grid.centre(cell if slid else min(shift([cell], self.home))))

    def _fill(self, ax: Axes, at: Point, shapes: Sequence[Collection[Cell]], **style: Any) -> None:
        paths = []
        for cells in shapes:
            loops = outline(self.grid, shift(cells, self.home))
            corners = [[self._on_page(at, point) for point in loop + loop[:1]] for loop in loops]
            paths.append(Path.make_compound_path(*(Path(loop, closed=True) for loop in corners)))
        if paths:
            ax.add_collection(PathCollection(paths, zorder=3, joinstyle="round", **style), False)
