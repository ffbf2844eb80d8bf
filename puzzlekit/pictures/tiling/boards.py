"""Draw shapes, puzzles and boards.

The `draw_` functions draw on axes whose y runs down, in units of one cell's side.
The `plot_` functions make a whole picture.
"""

from collections.abc import Collection, Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from puzzlekit.pictures.palette import BAD, EMPTY, INK, LINE, text_colour, tile_colours
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import Cell, Grid, Point
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Box, bounds, middle_cell, normal_form, outline, shift, step_home
from puzzlekit.tiling.validation import Label

INCHES_PER_SIDE = {"triangle": 0.55, "square": 0.4, "hex": 0.45}
MOST_INCHES = 9.0, 6.0
MOST_TRAY_TILES = 24
MARGIN = 0.25


def draw_shape(
    ax: Axes,
    grid: Grid,
    cells: Collection[Cell],
    colour: str = EMPTY,
    at: Point = (0, 0),
    line: float = 1.5,
    edge: str = INK,
    **style: Any,
) -> None:
    """Fill the cells, with thin lines between them and a thick one around them."""
    if not cells:
        return

    def moved(points: list[Point]) -> list[Point]:
        return [(x + at[0], y + at[1]) for x, y in points]

    inner = LINE if colour == EMPTY else "#00000026"
    polygons = [moved(grid.corners(cell)) for cell in sorted(cells)]
    ax.add_collection(PolyCollection(polygons, fc=colour, ec=inner, lw=line / 2, zorder=1))
    loops = [Path(moved(loop + loop[:1]), closed=True) for loop in outline(grid, cells)]
    path = Path.make_compound_path(*loops)
    ax.add_artist(PathPatch(path, fc="none", ec=edge, lw=line, joinstyle="round", **style))


def draw_tile(
    ax: Axes,
    grid: Grid,
    cells: Collection[Cell],
    label: Label,
    colour: str,
    at: Point = (0, 0),
    font: float = 11,
) -> None:
    """A coloured shape with its label, which is left out where it would be too small to read."""
    draw_shape(ax, grid, cells, colour, at, line=min(1.5, font / 7))
    font = min(font, 2.2 * font / len(str(label)))
    if font >= 4:
        x, y = grid.centre(middle_cell(grid, cells))
        style = {"ha": "center", "va": "center_baseline", "weight": "bold", "size": font}
        ax.text(x + at[0], y + at[1], plain(label), style, color=text_colour(colour))


def draw_board(
    ax: Axes, board: Board, marked: Collection[Cell] = (), at: Point = (0, 0), font: float = 11
) -> None:
    """The areas, slid home to (0, 0), with the tiles on them. Marked cells are hatched."""
    puzzle, grid = board.puzzle, board.puzzle.geometry
    home, colours = step_home(grid, puzzle.cells), tile_colours(puzzle)
    for area in puzzle.areas:
        draw_shape(ax, grid, shift(area, home), at=at, line=min(1.8, font / 6))
    for label, cells in board.placed.items():
        draw_tile(ax, grid, shift(cells, home), label, colours[label], at, font)
    draw_shape(ax, grid, shift(marked, home), "#FFFFFF80", at, edge=BAD, hatch="////")


def board_bounds(puzzle: Puzzle) -> Box:
    """The box that `draw_board` draws in."""
    return bounds(puzzle.geometry, normal_form(puzzle.geometry, puzzle.cells))


def frame(ax: Axes, box: Box, margin: float = MARGIN) -> None:
    """Show this box, undistorted and without axes."""
    left, top, right, bottom = box
    ax.set(xlim=(left - margin, right + margin), ylim=(bottom + margin, top - margin))
    ax.set_aspect("equal")
    ax.set_axis_off()


def canvas(description: str, grid: Grid, box: Box, title: str = "") -> tuple[Picture, Axes, float]:
    """A picture that fits the box, its axes, and the font size that fits one cell."""
    width, height = box[2] - box[0] + 2 * MARGIN, box[3] - box[1] + 2 * MARGIN
    usual = INCHES_PER_SIDE[grid.name]
    scale = min(usual, MOST_INCHES[0] / width, MOST_INCHES[1] / height)
    lines = title.splitlines()
    least_width = max((0.09 * len(line) + 0.3 for line in lines), default=0.5)
    size = max(width * scale, min(least_width, 9)), max(height * scale, 0.5) + 0.3 * len(lines)
    picture = Picture(description, size)
    ax = picture.add_subplot()
    ax.set_title(plain(title), size=11, color=INK)
    frame(ax, box)
    return picture, ax, 11 * scale / usual


def in_rows(boxes: Mapping[Any, Box], width: float, gap: Point) -> tuple[dict[Any, Point], Box]:
    """Lay boxes out like words on a page: how far to move each one, and the box around all."""
    moves, x, y, right, bottom = {}, 0.0, 0.0, 0.0, 0.0
    for key, (x0, y0, x1, y1) in boxes.items():
        if x > 0 and x + x1 - x0 > width:
            x, y = 0.0, bottom + gap[1]
        moves[key] = x - x0, y - y0
        right, bottom = max(right, x + x1 - x0), max(bottom, y + y1 - y0)
        x += x1 - x0 + gap[0]
    return moves, (0, 0, right, bottom)


def plot_board(board: Board, marked: Collection[Cell] = (), description: str = "") -> Picture:
    """The board, with its unused tiles in a tray below it."""
    puzzle, grid = board.puzzle, board.puzzle.geometry
    left, top, right, bottom = board_bounds(puzzle)
    unused, colours = board.unused, tile_colours(puzzle)
    tray = {label: normal_form(grid, puzzle.tiles[label]) for label in unused[:MOST_TRAY_TILES]}
    boxes = {label: bounds(grid, cells) for label, cells in tray.items()}
    moves, (_, _, tray_width, tray_height) = in_rows(boxes, max(right - left, 19), (0.4, 0.4))
    width, tray_top = max(right - left, tray_width), bottom + 0.6
    box = 0, top, width, tray_top + tray_height if tray else bottom

    notes = [puzzle.name, puzzle.size_problem(), "" if puzzle.flip else "No flipping."]
    if len(unused) > len(tray):
        notes.append(f"{len(tray)} of the {len(unused):,} unused tiles are shown.")
    title = "\n".join(note for note in notes if note)
    picture, ax, font = canvas(description or board.describe(), grid, box, title)
    draw_board(ax, board, marked, ((width - right - left) / 2, 0), font)
    for label, (x, y) in moves.items():
        at = x + (width - tray_width) / 2, y + tray_top
        draw_tile(ax, grid, tray[label], label, colours[label], at, font)
    return picture


def plot_puzzle(puzzle: Puzzle) -> Picture:
    """The empty areas, with the tiles below them."""
    return plot_board(Board(puzzle), description=puzzle.describe())
