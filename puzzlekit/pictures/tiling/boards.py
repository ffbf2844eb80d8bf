"""Pictures of a puzzle or a board."""

from collections.abc import Collection

from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.render import plot
from puzzlekit.pictures.scene import MIDDLE, Item, column, flow, group, paragraph, size_of
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import Cell, Grid
from puzzlekit.tiling.puzzle import Puzzle

SIDES = {"triangle": 38, "square": 28, "hex": 31}  # A cell's side, in points.
PAGE_WIDTH, PAGE_HEIGHT = 630, 420
MOST_TRAY_TILES = 24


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
