"""Choose a picture for a case of a teacher's exercise, by the kinds of value that are in it."""

from collections.abc import Mapping
from typing import Any

from puzzlekit.course.exercise import Case
from puzzlekit.course.values import is_collection
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.puzzle import Puzzle


def can_draw(grid: str, expected: Any, case: Case) -> bool:
    return any(
        isinstance(value, Board | Puzzle | View)
        or _cards(value)
        or (grid and (cells_in(value) or _shapes(value)))
        for value in (expected, *case)
    )


def draw(grid: str, yours: Any, expected: Any, *case: Any) -> Any:
    """The case, with both answers if they can be drawn. None if there is nothing to draw."""
    from puzzlekit.pictures.sketches import plot_groups
    from puzzlekit.pictures.tiling.boards import compare_shapes, plot_boards, plot_shapes

    given = {f"Given {n}" if n > 1 else "Given": value for n, value in enumerate(case, start=1)}
    answers = {"Yours": yours, "Expected": expected}
    rivals = {name: cells_in(value) for name, value in answers.items()}
    boards = {name: value for name, value in given.items() if isinstance(value, Board | Puzzle)}
    shapes = {name: cells for name, value in given.items() if grid and (cells := cells_in(value))}
    views = [value for value in case if isinstance(value, View)]
    if isinstance(expected, Board | Puzzle):
        drawn = {name: v for name, v in answers.items() if isinstance(v, Board | Puzzle)}
        return plot_boards(boards | drawn)  # type: ignore[arg-type]
    if boards:
        board = next(iter(boards.values()))
        board = board if isinstance(board, Board) else Board(board)
        marked = cells_in(expected)
        if not marked or not set(marked) <= board.puzzle.cells:
            return board.plot()
        return compare_shapes(board.puzzle.grid, rivals, {"Empty on the board": board.empty})
    if grid and (cells_in(expected) or (is_collection(expected) and not expected and shapes)):
        return compare_shapes(grid, rivals, shapes)
    if grid and _shapes(expected):
        return plot_shapes(
            grid, shapes | _numbered("Yours", yours) | _numbered("Expected", expected)
        )
    if shapes:
        return compare_shapes(grid, {}, shapes)
    if grid and (several := next(filter(_shapes, case), None)):
        return plot_shapes(grid, _numbered("Given", several))
    if views and not _cards(expected):
        return views[0].plot()
    heaps = {name: _cards(value) for name, value in given.items()}
    heaps |= {"Top card": [views[0].top], "Hand": list(views[0].hand)} if views else {}
    heaps |= {name: _cards(value) for name, value in answers.items()}
    return plot_groups("The cards in this case", heaps) if any(heaps.values()) else None


def cells_in(value: Any) -> list[Cell] | None:
    """A cell or a collection of cells, as a list. None for any other value."""
    if _is_cell(value):
        return [tuple(value)]
    is_shape = is_collection(value) and all(map(_is_cell, value))
    return [tuple(cell) for cell in value] if is_shape else None


def _is_cell(value: Any) -> bool:
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    return is_pair and all(type(number) is int for number in value)


def _shapes(value: Any) -> list[list[Cell]]:
    items = list(value.values()) if isinstance(value, Mapping) else value
    found = [cells_in(item) for item in items] if is_collection(items) else []
    return [cells for cells in found if cells] if all(found) else []


def _numbered(caption: str, value: Any) -> dict[str, list[Cell]]:
    return {f"{caption} {n}": cells for n, cells in enumerate(_shapes(value), start=1)}


def _cards(value: Any) -> list[Card]:
    items = list(value) if is_collection(value) else [value]
    if not all(isinstance(item, Card) for item in items):
        return []
    return items if isinstance(value, list | tuple) else sorted(items, key=str)
