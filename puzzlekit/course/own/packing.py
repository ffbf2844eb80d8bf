"""Write the values of a teacher's cases as data."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import fields
from fractions import Fraction
from typing import Any

from puzzlekit.ding.deck.cards import card
from puzzlekit.ding.events import Event
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.grids import Grid, as_grid
from puzzlekit.tiling.puzzle import Puzzle

#: What puts each kind of value together again from its parts.
MAKERS: dict[str, Any] = {
    "list": lambda *items: list(items),
    "tuple": lambda *items: items,
    "set": lambda *items: set(items),
    "frozenset": lambda *items: frozenset(items),
    "dict": lambda *pairs: dict(pairs),
    "range": range,
    "fraction": Fraction,
    "grid": as_grid,
    "puzzle": Puzzle,
    "board": Board,
    "move": Move,
    "card": card,
    "event": Event,
    "view": View,
}


class Unpackable(TypeError):
    """A value that only code could make again. The message is the name of its type."""


def to_data(value: Any) -> Any:
    """A value as JSON can hold it: itself, or a list of its kind and its parts.

    >>> to_data({(0, 1)})
    ['set', ['tuple', 0, 1]]
    """
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or type(value) in (bool, int, float, str):
        return value
    kind, parts = _taken_apart(value)
    data = [to_data(part) for part in parts]
    return [kind, *(sorted(data, key=json.dumps) if kind.endswith("set") else data)]


def from_data(data: Any) -> Any:
    return MAKERS[data[0]](*map(from_data, data[1:])) if isinstance(data, list) else data


def _taken_apart(value: Any) -> tuple[str, Iterable[Any]]:
    match value:
        case Card() if value.condition == card(str(value)).condition:
            return "card", [str(value)]
        case View():
            return "view", [getattr(value, field.name) for field in fields(View)]
        case Puzzle():
            return "puzzle", [value.grid, value.areas, value.tiles, value.flip, value.name]
        case Board():
            return "board", [value.puzzle, value.placed]
        case Grid():
            return "grid", [value.name]
        case Fraction():
            return "fraction", [value.numerator, value.denominator]
        case range():
            return "range", [value.start, value.stop, value.step]
        case Mapping():
            return "dict", value.items()
    for kind in (Move, Event, list, tuple, set, frozenset):
        if isinstance(value, kind):
            return kind.__name__.lower(), value
    raise Unpackable(type(value).__name__)
