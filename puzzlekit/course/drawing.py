"""The usual picture of a case. It is chosen by the kinds of value that are in it."""

from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import Any

import puzzlekit as pk
from puzzlekit.course.exercise import Case
from puzzlekit.course.values import is_collection
from puzzlekit.ding import Card, View
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape

MOST_GIVEN, MOST_FAULTS = 12, 3  # shapes in one picture


def can_draw(grid: str, expected: Any, case: Case) -> bool:
    return any(
        isinstance(value, Board | Puzzle | View) or _cards(value) or (grid and _shapes("", value))
        for value in (expected, *case)
    )


def draw_case(grid: str, names: Sequence[str], yours: Any, expected: Any, *case: Any) -> Any:
    """The arguments under their `names`, with both answers if they can be drawn. Or else None."""
    from puzzlekit.pictures.sketches import plot_groups

    captions = chain(names or ["Given"], map("Given {}".format, count(2)))
    given, answers = dict(zip(captions, case, strict=False)), {"Yours": yours, "Expected": expected}
    boards = {name: v for name, v in (given | answers).items() if isinstance(v, Board | Puzzle)}
    if "Expected" in boards:
        return pk.plot_boards(boards)  # type: ignore[arg-type]
    for name in [name for name in given if name in boards]:
        board = Board(given[name]) if isinstance(given[name], Puzzle) else given[name]
        if (marked := cells_in(expected) or cells_in(yours)) and marked <= board.puzzle.cells:
            return side_by_side(board.puzzle.grid, {"Empty on the board": board.empty}, answers)
        return given[name].plot()
    if grid and any(_shapes("", value) for value in (expected, *case)):
        return _draw_cells(grid, given, answers)
    view = next((value for value in case if isinstance(value, View)), None)
    if view and not _cards(expected):
        return view.plot(marked=[card for card in view.hand if card == yours])
    given |= {"Top card": view.top, "Hand": view.hand} if view else {}
    heaps = {name: _cards(value) for name, value in (given | answers).items()}
    return plot_groups("The cards in this case", heaps) if any(heaps.values()) else None


def _draw_cells(grid: str, given: dict[str, Any], answers: dict[str, Any]) -> Any:
    """If the right answer is many shapes, only the first that differ are drawn."""
    shapes = dict(chain(*(_shapes(name, value).items() for name, value in given.items())))
    if len(shapes) > MOST_GIVEN:
        return None
    yours, expected = (set(_shapes("", value).values()) for value in answers.values())
    if expected and not cells_in(answers["Expected"]):
        for caption, faults in ("Not wanted", yours - expected), ("Missing", expected - yours):
            first = sorted(faults, key=sorted)[:MOST_FAULTS]
            shapes |= {f"{caption}: {n} of {len(faults)}": s for n, s in enumerate(first, start=1)}
        return side_by_side(grid, shapes)
    if len(shapes) == 1 and not (yours or expected):
        return pk.plot_cells(grid, *shapes.values())
    return side_by_side(grid, shapes, answers)


def side_by_side(grid: str, given: Mapping[str, Any], answers: Mapping[str, Any] = {}) -> Any:
    """Sets of cells under their captions, and then those of the answers that are cells too."""
    from puzzlekit.pictures.tiling.boards import compare_shapes

    return compare_shapes(grid, {name: cells_in(value) for name, value in answers.items()}, given)


def cells_in(value: Any) -> Shape | None:
    """A cell or a collection of cells, as a shape. None for any other value."""
    cells = [value] if _is_cell(value) else value
    is_shape = is_collection(cells) and all(map(_is_cell, cells))
    return frozenset(map(tuple, cells)) if is_shape else None


def _is_cell(value: Any) -> bool:
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    return is_pair and all(type(number) is int for number in value)


def _shapes(name: str, value: Any) -> dict[str, Shape]:
    """A shape under its name, or those of a collection under such names as `laid[0]`."""
    if cells := cells_in(value):
        return {name: cells}
    items = dict(enumerate(value)) if is_collection(value) else value
    items = items if isinstance(items, Mapping) else {}
    found = {f"{name}[{key!r}]": cells for key in items if (cells := cells_in(items[key]))}
    return found if len(found) == len(items) else {}


def _cards(value: Any) -> list[Card]:
    items = list(value) if is_collection(value) else [value]
    if not all(isinstance(item, Card) for item in items):
        return []
    return items if isinstance(value, list | tuple) else sorted(items, key=str)
