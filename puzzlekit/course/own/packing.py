"""Write a teacher's cases as data, and that data as one line of a notebook. No code goes in.

The line is compressed so that a pupil does not read the hints by accident. It is no secret.
"""

import base64
import json
import re
import zlib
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

FORMAT = 1
CALL = re.compile(r"""^use_exercises\(\s*("(?:[^"\\\n]|\\.)*"),\s*"([^"]*)""", re.M)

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


def pack(exercises: list[dict[str, Any]], cells: list[str]) -> str:
    """The exercises, and the cells in which pupils answer them, as one word."""
    text = json.dumps({"format": FORMAT, "exercises": exercises, "cells": cells})
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def unpack(packed: str) -> dict[str, Any]:
    try:
        content = json.loads(zlib.decompress(base64.b64decode(packed)))
        is_newer = content["format"] > FORMAT
    except (ValueError, TypeError, LookupError, zlib.error):
        raise ValueError(
            "The long line in this cell has been changed. Undo that, or copy the cell from a "
            "fresh copy of the notebook."
        ) from None
    if is_newer:
        raise ValueError("These exercises were made with a newer puzzlekit. Upgrade this one.")
    return content


def call(title: str, packed: str) -> str:
    """The line that gives a pupil's notebook its exercises."""
    return f'use_exercises({json.dumps(title, ensure_ascii=False)}, "{packed}")'


def found_in(cells: Iterable[str]) -> tuple[str, str]:
    """The title and the packed exercises in a notebook's code. Both are "" if it has none."""
    for match in filter(None, map(CALL.search, cells)):
        try:
            return json.loads(match[1]), match[2]
        except ValueError:
            return match[1], match[2]
    return "", ""
