"""Keep what a value looked like at one moment, without running any of the learner's code."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from enum import Enum
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from puzzlekit.course.values import MOST_SHOWN, Gap, in_order, is_cell, shortened, shown
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.blame import is_learners
from puzzlekit.text.language import Text
from puzzlekit.text.words import cut
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.widgets.stepper.recording import Snapshot

MOST_CELLS = 400
MOST_LEVELS = 4
MOST_LETTERS = 200

PLAIN = type(None), bool, int, float, complex, str, Text, bytes, range
CODE = FunctionType, BuiltinFunctionType, MethodType, type, ModuleType
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
SEEN_FROM_A_SEAT = "hand", "discards", "seat", "counts"


class Snapshots:
    """Numbers each different snapshot, so that a value which stays the same is kept once.

    >>> taken, pile = Snapshots(), [5]
    >>> before = taken.number(pile)
    >>> pile.append(3)
    >>> taken.forget_changeable()
    >>> taken[before].text, taken[taken.number(pile)].text
    ('[5]', '[5, 3]')
    """

    def __init__(self) -> None:
        self.taken: list[Snapshot] = []
        self.puzzles: list[Puzzle] = []
        self._numbers: dict[Snapshot, int] = {}
        # Values by their id. Holding on to a value keeps its id from being used again.
        self._fixed: dict[int, tuple[int, object]] = {}
        self._changeable: dict[int, tuple[int, object]] = {}
        self._puzzle_numbers: dict[int, int] = {}
        self._inside: list[int] = []  # The ids of the collections that are being looked into.
        self._cuts = 0  # How often a value lay too deep. What holds it is not worth remembering.

    def __getitem__(self, number: int) -> Snapshot:
        return self.taken[number]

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
        number = self._numbers.setdefault(snapshot, len(self.taken))
        if number == len(self.taken):
            self.taken.append(snapshot)
        return number

    def _take(self, value: Any) -> Snapshot:
        kind = type(value)
        if kind in PLAIN:
            return Snapshot("text", shown(value, MOST_LETTERS))
        if issubclass(kind, Board):
            return self._board(value)
        if issubclass(kind, Puzzle):
            return Snapshot("board", value.describe(), puzzle=self._puzzle_number(value))
        if kind is Move and _are_cells(value.cells):
            return Snapshot("move", f"Move{shown(value)}", frozenset(value.cells), value.label)
        if kind is Card:
            return Snapshot("card", str(value), card=value)
        if issubclass(kind, View):
            return self._object("View", [(name, getattr(value, name)) for name in SEEN_FROM_A_SEAT])
        if is_cell(value):
            return Snapshot("cell", str(value), frozenset([value]))
        if issubclass(kind, dict):
            return self._dict(value)
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return self._object(kind.__name__, zip(kind._fields, value, strict=True))
        if base := next((base for base in BRACKETS if issubclass(kind, base)), None):
            return self._collection(value, base)
        if not issubclass(kind, (*CODE, Enum)) and _is_learners_class(kind):
            return self._object(kind.__name__, _fields(value))
        return Snapshot("text", shown(value, MOST_LETTERS))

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
            return Snapshot("cells", shown(items), frozenset(items))
        if is_set and not 0 < len(items) <= MOST_CELLS:
            return Snapshot("text", f"{{… {len(items):,} …}}" if items else "set()")
        items = in_order(items) if is_set else items
        is_single = base is tuple and len(items) == 1 and all(map(_is_plain, items))
        ends = opening, ",)" if is_single else closing
        return self._group([("", item) for item in shortened(items)], ends)

    def _dict(self, value: dict[Any, Any]) -> Snapshot:
        pairs = [
            ("", pair) if type(pair) is Gap else (f"{self[self.number(pair[0])].text}: ", pair[1])
            for pair in shortened(dict.items(value))
        ]
        return self._group(pairs, ("{", "}"))

    def _object(self, name: str, fields: Iterable[tuple[str, Any]]) -> Snapshot:
        pairs = [(f"{key}=", field) for key, field in islice(fields, MOST_SHOWN)]
        return self._group(pairs, (f"{name}(", ")"))

    def _group(self, pairs: list[tuple[str, Any]], ends: tuple[str, str]) -> Snapshot:
        parts = tuple((key, self.number(part)) for key, part in pairs)
        texts = [key + self[number].text for key, number in parts]
        is_grid = len(pairs) > 1 and all(_is_row(key, row, pairs[0][1]) for key, row in pairs)
        text = ends[0] + (",\n " if is_grid else ", ").join(texts) + ends[1]
        if all(self[number].kind in ("text", "cell") for _, number in parts):
            return Snapshot("text", cut(text, 4 * MOST_LETTERS))
        return Snapshot("group", cut(text, MOST_LETTERS), parts=parts, ends=ends)


def _is_row(key: str, row: Any, first: Any) -> bool:
    """Is this a row of a grid that is written as a list of lists?"""
    is_flat = not key and type(row) is list and len(row) > 1 and type(row[0]) in PLAIN
    return is_flat and len(row) == len(first)


def _are_cells(items: Collection[Any]) -> bool:
    return 0 < len(items) <= MOST_CELLS and all(map(is_cell, items))


def _is_plain(value: object) -> bool:
    return type(value) in PLAIN or is_cell(value)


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
