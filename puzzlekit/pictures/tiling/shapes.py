"""Pictures for thinking about shapes: side by side, on a numbered grid, or against each other."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from puzzlekit.pictures.palette import ACCENT, BAD, INK, LINE, MUTED, TILE_COLOURS
from puzzlekit.pictures.picture import Picture, plain
from puzzlekit.pictures.tiling import boards
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Board, fresh_board
from puzzlekit.tiling.grids import Grid, as_grid
from puzzlekit.tiling.puzzle import Cells
from puzzlekit.tiling.shapes import Box, Shape, bounds, normal_form, shift, step_home
from puzzlekit.tiling.validation import MAX_CELLS, as_cell, as_list

MOST_PANELS = 72
MOST_NUMBERED_CELLS = 250
INCHES_PER_LETTER = 0.085
NUMBERED_INCHES = {"triangle": 0.95, "square": 0.55, "hex": 0.62}


def plot_shapes(
    grid: Grid | str, shapes: Iterable[Cells] | Mapping[Any, Cells], colour: str = ACCENT
) -> Picture:
    """Shapes side by side on one scale. The keys of a dict become their captions."""
    geometry = as_grid(grid)
    given = [(caption, _cells(cells)) for caption, cells in _captioned(shapes)]
    shown = [
        (caption, cells and normal_form(geometry, cells)) for caption, cells in given[:MOST_PANELS]
    ]
    boxes = [_box_at_home(geometry, cells) for _, cells in shown]
    description = f"{counted(len(given), 'shape')} on the {geometry.name} grid"
    picture, panels = _panels(description, boxes, 0.42, captions=dict(shown))
    for ax, (caption, cells) in zip(panels, shown, strict=True):
        boards.draw_shape(ax, geometry, cells, colour)
        ax.set_title(plain(caption), size=10, color=INK)
    _note_the_rest(picture, len(given))
    return picture


def plot_boards(some_boards: Iterable[Board] | Mapping[Any, Board]) -> Picture:
    """Boards side by side on one scale. The keys of a dict become their captions."""
    given = _captioned(some_boards)
    shown = [(caption, fresh_board(board)) for caption, board in given[:MOST_PANELS]]
    boxes = [boards.board_bounds(board.puzzle) for _, board in shown]
    boxes = [(left - 0.3, top - 0.2, right + 0.3, low + 0.2) for left, top, right, low in boxes]
    picture, panels = _panels(counted(len(given), "board"), boxes, 0.32, captions=dict(shown))
    for ax, (caption, board) in zip(panels, shown, strict=True):
        ax.add_artist(Rectangle((0, 0), 1, 1, transform=ax.transAxes, fc="#E8F5F5", zorder=0))
        boards.draw_board(ax, board, font=min(9, 28 * _inches_per_side(ax)))
        ax.set_title(plain(caption), size=10, color=INK)
    _note_the_rest(picture, len(given))
    return picture


def plot_cells(grid: Grid | str, cells: Cells = (), on: Cells | None = None) -> Picture:
    """Cells coloured in on a patch of grid, or `on` other cells, with all their coordinates."""
    geometry, shape = as_grid(grid), _cells(cells)
    patch = _patch(shape, spare_rows=1) if on is None else _cells(on) | shape
    description = (
        f"The {geometry.name} grid with coordinates, {counted(len(shape), 'cell')} coloured"
    )
    box = _box_at_home(geometry, patch)
    picture, (ax,) = _panels(description, [box], NUMBERED_INCHES[geometry.name])
    _draw_on_grid(ax, geometry, patch, shape, ACCENT)
    return picture


def compare_shapes(
    grid: Grid | str, rivals: Mapping[str, Cells | None], given: Mapping[str, Cells] | None = None
) -> Picture:
    """Sets of cells on copies of one numbered patch of grid: first those given, then the rivals.

    Where the rivals differ, the cells are ringed. A rival that is None is left out.
    """
    geometry = as_grid(grid)
    everything = {**(given or {}), **rivals}
    sets = {caption: _cells(cells) for caption, cells in everything.items() if cells is not None}
    patch = _patch(frozenset().union(*sets.values()), spare_rows=0)
    shared = patch.intersection(*(sets[caption] for caption in rivals if caption in sets))
    colours = dict(zip(rivals, TILE_COLOURS, strict=False))
    description = "; ".join(f"{name}: {counted(len(sets[name]), 'cell')}" for name in sets)
    boxes = [_box_at_home(geometry, patch)] * len(sets)
    picture, panels = _panels(description, boxes, NUMBERED_INCHES[geometry.name], min(len(sets), 4))
    for ax, (caption, cells) in zip(panels, sets.items(), strict=True):
        ringed = cells - shared if caption in rivals else frozenset()
        _draw_on_grid(ax, geometry, patch, cells, colours.get(caption, ACCENT), ringed)
        ax.set_title(plain(caption), size=11, color=INK)
    return picture


def _cells(cells: Cells) -> Shape:
    return frozenset(as_cell(cell, "The shape") for cell in as_list(cells, "A shape", MAX_CELLS))


def _captioned(things: Iterable[Any] | Mapping[Any, Any]) -> list[tuple[Any, Any]]:
    if isinstance(things, Mapping):
        return list(things.items())
    return [("", thing) for thing in as_list(things, "The things to draw", MAX_CELLS)]


def _note_the_rest(picture: Picture, given: int) -> None:
    if given > MOST_PANELS:
        picture.supxlabel(f"The first {MOST_PANELS} of {given:,}", size=10, color=MUTED)
    elif given == 0:
        picture.text(0.5, 0.5, "Nothing to draw", ha="center", va="center", color=MUTED)


def _patch(cells: Shape, spare_rows: int) -> Shape:
    """A block of grid around the cells; just the cells if they lie too far apart for that."""
    firsts, seconds = zip(*(cells or [(0, 0)]), strict=True)
    rows = range(min(firsts) - spare_rows, max(firsts) + spare_rows + 1)
    cols = range(min(seconds) - 1, max(seconds) + 2)
    if len(rows) * len(cols) > MOST_NUMBERED_CELLS:
        return cells
    return frozenset((row, col) for row in rows for col in cols)


def _box_at_home(grid: Grid, cells: Shape) -> Box:
    return bounds(grid, normal_form(grid, cells or [(0, 0)]))


def _draw_on_grid(
    ax: Axes, grid: Grid, patch: Shape, cells: Shape, colour: str, ringed: Shape = frozenset()
) -> None:
    down, across = home = step_home(grid, patch or [(0, 0)])
    boards.draw_shape(ax, grid, shift(patch, home), line=1.2, edge=LINE)
    boards.draw_shape(ax, grid, shift(cells, home), colour)
    boards.draw_shape(ax, grid, shift(ringed, home), "none", line=2.5, edge=BAD)
    squeeze = _inches_per_side(ax) / NUMBERED_INCHES[grid.name]
    for cell in sorted(patch) if squeeze > 0.5 else []:
        style = {"ha": "center", "va": "center", "size": 9.5 * min(squeeze, 1)}
        ink = INK if cell in cells else MUTED
        x, y = grid.centre((cell[0] + down, cell[1] + across))
        ax.text(x, y, f"{cell[0]},{cell[1]}", style, color=ink)


def _inches_per_side(ax: Any) -> float:
    left, right = ax.get_xlim()
    return ax.figure.get_figwidth() / ax.get_gridspec().ncols / (right - left)


def _panels(
    description: str,
    boxes: list[Box],
    inches: float,
    columns: int = 0,
    captions: Iterable[Any] = (),
) -> tuple[Picture, list[Axes]]:
    """A picture with one panel for each box, at `inches` to a cell's side if the page allows."""
    width = max((right - left for left, _, right, _ in boxes), default=1) + 0.3
    letters = max((len(line) for text in captions for line in str(text).splitlines()), default=0)
    width = max(width, INCHES_PER_LETTER * min(letters, 40) / inches)
    height = max((bottom - top for _, top, _, bottom in boxes), default=1) + 0.3
    page_width, page_height = boards.MOST_INCHES
    columns = columns or max(1, min(7, int(page_width / (width * inches))))
    rows = max(1, ceil(len(boxes) / columns))
    columns = max(1, ceil(len(boxes) / rows))  # Rows of about equal length.
    inches = min(inches, page_width / (columns * width), page_height / height)
    size = max(1.5, columns * width * inches), rows * (height * inches + 0.3)
    picture = Picture(description, size)
    panels = [picture.add_subplot(rows, columns, n + 1) for n in range(len(boxes))]
    for ax, (left, top, right, bottom) in zip(panels, boxes, strict=True):
        x, y = (left + right) / 2, (top + bottom) / 2
        boards.frame(ax, (x - width / 2, y - height / 2, x + width / 2, y + height / 2), margin=0)
    return picture, panels
