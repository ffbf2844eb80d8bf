"""Keep what a value looked like at one moment, without running any of the learner's code."""

import re
import reprlib
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from enum import Enum
from functools import cached_property
from itertools import islice
from numbers import Number
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, Literal, NamedTuple

from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.blame import is_learners
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.validation import Label

MOST_PARTS = 24  # Of a longer list, the first and the last parts are kept.
MOST_CELLS = 400
MOST_LEVELS = 4
MOST_LETTERS = 200

PLAIN = type(None), bool, int, float, complex, str, bytes, range
CODE = FunctionType, BuiltinFunctionType, MethodType, type, ModuleType
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
SEEN_FROM_A_SEAT = "hand", "discards", "seat", "counts"

Part = tuple[str, int]  # A name or a key, which may be empty, and the number of a snapshot.


class Snapshot(NamedTuple):
    """A value as it is shown. Every kind has a text, and all but "text" are drawn too."""

    kind: Literal["text", "cell", "cells", "move", "board", "card", "group"]
    text: str
    cells: Shape = frozenset()  # For "cell", "cells" and "move".
    label: Label | None = None  # For "move".
    puzzle: int = 0  # For "board": its number among the album's puzzles,
    moves: tuple[Move, ...] = ()  # the tiles on it,
    solved: bool = False  # and whether they solve it.
    card: Card | None = None
    parts: tuple[Part, ...] = ()  # For "group": a collection or an object with something to draw.
    ends: tuple[str, str] = ("", "")  # What stands before and after the parts.


class Album:
    """Numbers each different snapshot, so that a value which stays the same is kept once.

    >>> album, pile = Album(), [5]
    >>> before = album.number(pile)
    >>> pile.append(3)
    >>> album.forget_changeable()
    >>> album[before].text, album[album.number(pile)].text
    ('[5]', '[5, 3]')
    """

    def __init__(self) -> None:
        self.snapshots: list[Snapshot] = []
        self.puzzles: list[Puzzle] = []
        self._numbers: dict[Snapshot, int] = {}
        # Values by their id. Holding on to a value keeps its id from being used again.
        self._fixed: dict[int, tuple[int, object]] = {}
        self._changeable: dict[int, tuple[int, object]] = {}
        self._puzzle_numbers: dict[int, int] = {}
        self._inside: list[int] = []  # The ids of the collections that are being looked into.
        self._cuts = 0  # How often a value lay too deep. What holds it is not worth remembering.

    def __getitem__(self, number: int) -> Snapshot:
        return self.snapshots[number]

    def number(self, value: object) -> int:
        """The number of the snapshot of a value as it is now."""
        if known := self._fixed.get(id(value)) or self._changeable.get(id(value)):
            return known[0]
        if id(value) in self._inside or (len(self._inside) >= MOST_LEVELS and not _is_plain(value)):
            self._cuts += 1
            return self.number_of_text("…")
        cuts = self._cuts
        self._inside.append(id(value))
        try:
            number = self._keep(self._take(value))
        except Exception:  # An object that is only half made, say.
            number = self.number_of_text(f"<{type(value).__name__}>")
        finally:
            self._inside.pop()
        if self._cuts == cuts or not self._inside:
            (self._fixed if _is_fixed(value) else self._changeable)[id(value)] = number, value
        return number

    def number_of_text(self, text: str) -> int:
        """The number of some words that are shown as they are."""
        return self._keep(Snapshot("text", text))

    def may_change(self, value: object) -> bool:
        """Could this value, which has a snapshot, look different after the next line?"""
        return id(value) not in self._fixed

    def forget_changeable(self) -> None:
        """Call this whenever the learner's code has run."""
        self._changeable.clear()

    def _keep(self, snapshot: Snapshot) -> int:
        number = self._numbers.setdefault(snapshot, len(self.snapshots))
        if number == len(self.snapshots):
            self.snapshots.append(snapshot)
        return number

    def _take(self, value: Any) -> Snapshot:
        kind = type(value)
        if kind in PLAIN:
            return Snapshot("text", _plain_text(value))
        if issubclass(kind, Board):
            return self._board(value)
        if issubclass(kind, Puzzle):
            return Snapshot("board", value.describe(), puzzle=self._puzzle_number(value))
        if kind is Move and _are_cells(value.cells):
            text = f"Move({value.label!r}, {_cells_text(sorted(value.cells), '{}')})"
            return Snapshot("move", text, frozenset(value.cells), value.label)
        if kind is Card:
            return Snapshot("card", str(value), card=value)
        if issubclass(kind, View):
            return self._object("View", [(name, getattr(value, name)) for name in SEEN_FROM_A_SEAT])
        if _is_cell(value):
            return Snapshot("cell", str(value), frozenset([value]))
        if issubclass(kind, dict):
            return self._dict(value)
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return self._object(kind.__name__, zip(kind._fields, value, strict=True))
        if base := next((base for base in BRACKETS if issubclass(kind, base)), None):
            return self._collection(value, base)
        if not issubclass(kind, (*CODE, Enum)) and _is_learners_class(kind):
            return self._object(kind.__name__, _fields(value))
        return Snapshot("text", _other_text(value))

    def _board(self, board: Board) -> Snapshot:
        moves, solved = tuple(map(Move._make, board.placed.items())), board.is_solved()
        puzzle = self._puzzle_number(board.puzzle)
        return Snapshot("board", board.describe(), puzzle=puzzle, moves=moves, solved=solved)

    def _puzzle_number(self, puzzle: Puzzle) -> int:
        number = self._puzzle_numbers.setdefault(id(puzzle), len(self.puzzles))
        if number == len(self.puzzles):
            self.puzzles.append(puzzle)
        return number

    def _collection(self, items: Collection[Any], base: type) -> Snapshot:
        opening, closing = BRACKETS[base][0], BRACKETS[base][1]
        is_set = base in (set, frozenset)
        if _are_cells(items):
            text = _cells_text(sorted(items) if is_set else items, opening + closing)
            return Snapshot("cells", text, frozenset(items))
        if is_set and not items:
            return Snapshot("text", "set()")
        if is_set and len(items) > MOST_CELLS:
            return Snapshot("text", f"{{… {len(items):,} …}}")
        if is_set:
            items = self._in_order(items)
        is_single = base is tuple and len(items) == 1 and all(map(_is_plain, items))
        ends = opening, ",)" if is_single else closing
        return self._group([("", item) for item in _shortened(items)], ends)

    def _in_order(self, items: Collection[Any]) -> list[Any]:
        """A set has no order of its own that is the same on every run."""
        if all(type(item) in (int, float) for item in items):
            return sorted(items)
        draft = self._draft
        draft.forget_changeable()
        return sorted(items, key=lambda item: draft[draft.number(item)].text)

    @cached_property
    def _draft(self) -> "Album":
        """For looking at a set's items. Our own numbers must not follow the order of a set."""
        draft = Album()
        draft._inside = self._inside
        return draft

    def _dict(self, value: dict[Any, Any]) -> Snapshot:
        pairs = [
            ("", pair) if type(pair) is Gap else (f"{self[self.number(pair[0])].text}: ", pair[1])
            for pair in _shortened(dict.items(value))
        ]
        return self._group(pairs, ("{", "}"))

    def _object(self, name: str, fields: Iterable[tuple[str, Any]]) -> Snapshot:
        pairs = [(f"{key}=", field) for key, field in islice(fields, MOST_PARTS)]
        return self._group(pairs, (f"{name}(", ")"))

    def _group(self, pairs: list[tuple[str, Any]], ends: tuple[str, str]) -> Snapshot:
        parts = tuple((key, self.number(part)) for key, part in pairs)
        texts = [key + self[number].text for key, number in parts]
        is_grid = len(pairs) > 1 and all(_is_row(key, row, pairs[0][1]) for key, row in pairs)
        text = ends[0] + (",\n " if is_grid else ", ").join(texts) + ends[1]
        if all(self[number].kind in ("text", "cell") for _, number in parts):
            return Snapshot("text", cut(text, 4 * MOST_LETTERS))
        return Snapshot("group", cut(text, MOST_LETTERS), parts=parts, ends=ends)


class Gap(int):
    """Stands for so many parts of a long collection."""


def _shortened(items: Any) -> list[Any]:
    """The two ends of a collection, in a time that does not grow with its length."""
    if len(items) <= MOST_PARTS:
        return list(items)
    half = MOST_PARTS // 2 - 1
    last = list(islice(reversed(items), half))
    return [*islice(items, half), Gap(len(items) - 2 * half), *reversed(last)]


def _is_row(key: str, row: Any, first: Any) -> bool:
    """Is this a row of a grid that is written as a list of lists?"""
    is_flat = not key and type(row) is list and len(row) > 1 and type(row[0]) in PLAIN
    return is_flat and len(row) == len(first)


def _is_cell(value: Any) -> bool:
    return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int


def _are_cells(items: Collection[Any]) -> bool:
    return 0 < len(items) <= MOST_CELLS and all(map(_is_cell, items))


def _is_plain(value: object) -> bool:
    return type(value) in PLAIN or _is_cell(value)


def _is_fixed(value: Any) -> bool:
    if type(value) in (tuple, frozenset, Move):
        return all(map(_is_fixed, value))
    return type(value) in (*PLAIN, *CODE, Card, Puzzle)


def _is_learners_class(kind: type) -> bool:
    """A class that was written in the notebook, or that has a method of the learner's."""
    methods = [method for method in vars(kind).values() if type(method) is FunctionType]
    written = kind.__module__ == "__main__" or "<locals>" in kind.__qualname__
    return written or any(is_learners(method.__code__) for method in methods)


def _fields(value: Any) -> Iterator[tuple[str, Any]]:
    if "__dict__" in dir(type(value)):
        yield from object.__getattribute__(value, "__dict__").items()
    for name in getattr(type(value), "__slots__", ()):
        if not name.startswith("__"):
            yield name, object.__getattribute__(value, name)


def _cells_text(cells: Collection[Cell], brackets: str) -> str:
    texts = [_other_text(cell) if type(cell) is Gap else str(cell) for cell in _shortened(cells)]
    return brackets[0] + ", ".join(texts) + brackets[1]


def _plain_text(value: Any) -> str:
    if type(value) is int and value.bit_length() > 3 * MOST_LETTERS:
        return f"≈ {Decimal(value):.6e}" if value.bit_length() < 10_000 else "<int>"
    return cut(repr(value[:MOST_LETTERS] if type(value) in (str, bytes) else value), MOST_LETTERS)


def _other_text(value: Any) -> str:
    if type(value) is Gap:
        return f"… {value:,} more …"
    if isinstance(value, Number):
        return str(value)
    if isinstance(value, CODE):
        return value.__name__
    if isinstance(value, Iterator):  # To look inside would use it up.
        return f"<{type(value).__name__}>"
    short = reprlib.Repr()
    short.maxother = MOST_LETTERS
    return re.sub(r" at 0x[0-9a-fA-F]+", "", short.repr(value))


def cut(text: str, most: int) -> str:
    """A text of at most so many letters."""
    return text if len(text) <= most else text[: most - 1] + "…"
