"""Pictures of boards and shapes: alone, side by side, or on a numbered grid.

Lengths are in points.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import ceil
from typing import Any

from puzzlekit.pictures.palette import ACCENT, BAD, INK, LINE, MUTED, TILE_COLOURS
from puzzlekit.pictures.picture import Picture, plot
from puzzlekit.pictures.scene import (
    BOTTOM,
    MIDDLE,
    Item,
    column,
    flow,
    group,
    in_room,
    paragraph,
    rect,
    row,
    shape,
    size_of,
    text,
)
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Board, fresh_board
from puzzlekit.tiling.grids import Cell, Grid, as_grid
from puzzlekit.tiling.puzzle import MAX_CELLS, Cells, Puzzle, as_cell, as_list
from puzzlekit.tiling.shapes import Shape, normal_form, shift, step_home

SIDES = {"triangle": 38, "square": 28, "hex": 31}  # A cell's side.
PAGE_WIDTH, PAGE_HEIGHT = 630, 420
MOST_TRAY_TILES = 24
MOST_PANELS = 72
MOST_NUMBERED_CELLS = 250
NUMBERED_SIDES = {"triangle": 66, "square": 38, "hex": 43}
PADDING, GAP = 6, 8  # Inside a panel, and between two.


def plot_on_grid(description: str, grid: Grid, scene: Item, title: str) -> Picture:
    """A scene that is measured in cells, under a title. A big one is made to fit the page."""
    width, height = size_of(scene)
    scale = min(SIDES[grid.name], PAGE_WIDTH / max(width, 1), PAGE_HEIGHT / max(height, 1))
    return plot(description, column([paragraph(title, size=11), group(scene, scale=scale)], 8))


def plot_board(board: Board, marked: Collection[Cell] = (), description: str = "") -> Picture:
    """The board, with its unused tiles in a tray below it."""
    puzzle, unused, scene = board.puzzle, board.unused, BoardScene(board.puzzle)
    tiles = [scene.tile(label) for label in unused[:MOST_TRAY_TILES]]
    tray = flow(tiles, max(size_of(scene.empty)[0], 19), 0.4, MIDDLE)
    notes = [puzzle.name, puzzle.size_problem(), "" if puzzle.flip else "No flipping."]
    if len(unused) > len(tiles):
        notes.append(f"{len(tiles)} of the {len(unused):,} unused tiles are shown.")
    title = "\n".join(note for note in notes if note)
    whole = column([scene.board(board.placed, marked), tray], 0.6)
    return plot_on_grid(description or board.describe(), scene.grid, whole, title)


def plot_puzzle(puzzle: Puzzle) -> Picture:
    """The empty areas, with the tiles below them."""
    return plot_board(Board(puzzle), description=puzzle.describe())


def plot_shapes(
    grid: Grid | str, shapes: Iterable[Cells] | Mapping[Any, Cells], colour: str = ACCENT
) -> Picture:
    """Shapes side by side on one scale. The keys of a dict become their captions."""
    geometry = as_grid(grid)
    given = [(caption, _cells(cells)) for caption, cells in _captioned(shapes)]
    panels = [
        (caption, shape(geometry, cells and normal_form(geometry, cells), colour))
        for caption, cells in given[:MOST_PANELS]
    ]
    description = f"{counted(len(given), 'shape')} on the {geometry.name} grid"
    return _plot_panels(description, panels, 28, len(given))


def plot_boards(some_boards: Iterable[Board] | Mapping[Any, Board]) -> Picture:
    """Boards side by side on one scale. The keys of a dict become their captions."""
    given = _captioned(some_boards)
    shown = [(caption, fresh_board(board)) for caption, board in given[:MOST_PANELS]]
    panels = [(caption, BoardScene(board.puzzle).board(board.placed)) for caption, board in shown]
    return _plot_panels(counted(len(given), "board"), panels, 22, len(given), tint="#E8F5F5")


def plot_cells(grid: Grid | str, cells: Cells = (), on: Cells | None = None) -> Picture:
    """Cells coloured in on a patch of grid, or `on` other cells, with all their coordinates."""
    geometry, coloured = as_grid(grid), _cells(cells)
    patch = _patch(coloured, spare_rows=1) if on is None else _cells(on) | coloured
    description = (
        f"The {geometry.name} grid with coordinates, {counted(len(coloured), 'cell')} coloured"
    )
    panel = _on_grid(geometry, patch, coloured, ACCENT, columns=1)
    return _plot_panels(description, [("", panel)], NUMBERED_SIDES[geometry.name])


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
    columns, panels = ceil(len(sets) / max(1, ceil(len(sets) / 4))), []
    for caption, cells in sets.items():
        ringed = cells - shared if caption in rivals else frozenset()
        colour = colours.get(caption, ACCENT)
        panels.append((caption, _on_grid(geometry, patch, cells, colour, columns, ringed)))
    description = "; ".join(f"{name}: {counted(len(sets[name]), 'cell')}" for name in sets)
    return _plot_panels(description, panels, NUMBERED_SIDES[geometry.name], columns=columns)


def _cells(cells: Cells) -> Shape:
    return frozenset(as_cell(cell, "The shape") for cell in as_list(cells, "A shape", MAX_CELLS))


def _captioned(things: Iterable[Any] | Mapping[Any, Any]) -> list[tuple[Any, Any]]:
    if isinstance(things, Mapping):
        return list(things.items())
    return [("", thing) for thing in as_list(things, "The things to draw", MAX_CELLS)]


def _patch(cells: Shape, spare_rows: int) -> Shape:
    """A block of grid around the cells; just the cells if they lie too far apart for that."""
    firsts, seconds = zip(*(cells or [(0, 0)]), strict=True)
    rows = range(min(firsts) - spare_rows, max(firsts) + spare_rows + 1)
    cols = range(min(seconds) - 1, max(seconds) + 2)
    if len(rows) * len(cols) > MOST_NUMBERED_CELLS:
        return cells
    return frozenset((a, b) for a in rows for b in cols)


def _on_grid(
    grid: Grid, patch: Shape, cells: Shape, colour: str, columns: int, ringed: Shape = frozenset()
) -> Item:
    """The coordinates are left out if so many columns of patches would make them too small."""
    down, across = home = step_home(grid, patch or [(0, 0)])
    ground, side = shape(grid, shift(patch, home), stroke=LINE), NUMBERED_SIDES[grid.name]
    legible = _side_that_fits(*size_of(ground), columns) > side / 2
    coordinates = []
    for a, b in sorted(patch) if legible else []:
        words, ink = f"{a},{b}", INK if (a, b) in cells else MUTED
        size = 9.5 / side * min(1, 6 / len(words))
        coordinates.append(text(words, grid.centre((a + down, b + across)), size, fill=ink))
    return group(
        ground,
        cells and shape(grid, shift(cells, home), colour),
        ringed and shape(grid, shift(ringed, home), "none", stroke=BAD, width=2.5),
        *coordinates,
    )


def _side_that_fits(width: float, height: float, columns: int) -> float:
    room = PAGE_WIDTH / columns - 2 * PADDING - GAP
    return min(room / max(width, 1), PAGE_HEIGHT / max(height, 1))


def _plot_panels(
    description: str,
    panels: Sequence[tuple[Any, Item]],
    side: float,
    given: int = 0,
    columns: int = 0,
    tint: str = "",
) -> Picture:
    """Captioned scenes in rows of about equal length, with this side to a cell if they fit."""
    if not panels:
        return plot(description, text("Nothing to draw", fill=MUTED))
    captions = [paragraph(caption, 40) for caption, _ in panels]
    width, height = (max(size_of(scene)[axis] for _, scene in panels) for axis in (0, 1))
    widest_caption = max(size_of(caption)[0] for caption in captions)
    fitting = int(PAGE_WIDTH / (max(width * side + 2 * PADDING, widest_caption) + GAP))
    columns = columns or ceil(len(panels) / ceil(len(panels) / max(1, min(7, fitting))))
    side = min(side, _side_that_fits(width, height, columns))
    room = max(width * side + 2 * PADDING, widest_caption), height * side + 2 * PADDING
    backing = tint and rect([0, 0, *room], fill=tint, stroke="none")
    drawn = [
        column([caption, group(backing, in_room(group(scene, scale=side), *room))], 2)
        for caption, (_, scene) in zip(captions, panels, strict=True)
    ]
    rows = [row(drawn[n : n + columns], GAP, BOTTOM) for n in range(0, len(drawn), columns)]
    rest = given > MOST_PANELS and text(f"The first {MOST_PANELS} of {given:,}", fill=MUTED)
    return plot(description, column([*rows, rest], GAP))
