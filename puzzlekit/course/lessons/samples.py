"""Shapes, boards and moments of games that the lessons' checks share, and ways to draw them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any

from puzzlekit import ding, ubongo
from puzzlekit.ding.view import View
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.counting import count
from puzzlekit.tiling.grids import TRIANGLE, Cell
from puzzlekit.tiling.hints import attempt
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import backtrack, search, solve, tilings
from puzzlekit.tiling.shapes import Shape, free_shapes, orientations
from puzzlekit.tiling.trees.tree import search_tree

DOMINO = [(0, 0), (0, 1)]
#: A row of more boxes than this, or a table with more seats, could not be read.
MOST_DRAWN = 16
#: The kit's ways to solve a board or count its solutions.
SOLVERS: list[Callable[..., Any]] = [solve, count, tilings, search, backtrack, search_tree, attempt]


@cache
def small_shapes(most: int = 5) -> list[Shape]:
    """Every shape of up to `most` triangles, in two orientations each, smallest first."""
    shapes = (shape for size in range(1, most + 1) for shape in free_shapes(TRIANGLE, size))
    return [way for shape in shapes for way in orientations(TRIANGLE, shape)[:2]]


def rectangle(rows: int, cols: int) -> Shape:
    return frozenset((row, col) for row in range(rows) for col in range(cols))


def strip(length: int) -> Shape:
    return rectangle(1, length)


def strip_puzzle(sizes: Sequence[int]) -> Puzzle:
    return Puzzle("triangle", [strip(sum(sizes))], map(strip, sizes))


def dominoes(cells: Iterable[Cell], name: str = "") -> Puzzle:
    area = list(cells)
    return Puzzle("square", [area], [DOMINO] * (len(area) // 2), name=name)


@cache
def small_puzzles() -> list[Puzzle]:
    """Puzzles with no, one and several solutions, smallest first."""
    tee = [(0, 0), (0, 1), (0, 2), (1, 1)]
    boxes = [rectangle(1, 2), rectangle(2, 2), tee, rectangle(2, 3), rectangle(3, 4)]
    cards = [ubongo.card(f"A{number}") for number in range(1, 7)]
    impossible = Puzzle("triangle", cards[0].areas, [ubongo.TILES[n] for n in (1, 2, 4, 5)])
    return [*map(dominoes, boxes), *cards, impossible]


@cache
def boards_on_the_way() -> list[Board]:
    """Unsolved boards that a search passes through, the emptiest of small puzzles first."""
    boards = []
    for puzzle in [*small_puzzles()[1:8], ubongo.card("B7")]:
        tries = (s.board.copy() for s in search(puzzle, "tile_by_tile") if s.event == "try")
        boards += [Board(puzzle), *islice(tries, 0, 14, 2)]
    return [board for board in boards if board.empty]


def draw_ranges(title: str, unit: str, ranges: Mapping[str, Any], line: Any = None) -> Any:
    from puzzlekit.pictures.sketches import plot_ranges

    return plot_ranges(title, unit, ranges, line)


def draw_steps(title: str, steps: Sequence[tuple[str, str, bool]]) -> Any:
    """A row of boxes, each with a caption, its words, and whether it is lit."""
    from puzzlekit.pictures.sketches import Box, plot_steps

    return plot_steps(title, [Box(*step) for step in steps]) if len(steps) <= MOST_DRAWN else None


@cache
def real_views() -> list[View]:
    """What the player whose turn it is sees, at each moment of a few games."""
    results = ding.simulate(games=6, seed=1)
    positions = [position for number in range(6) for position in results.game(number).positions]
    return [view for position in positions if (view := position.view(position.turn)).hand]
