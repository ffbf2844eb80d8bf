"""Copy, compare, show and pack the values that go into and come out of a learner's function."""

import copy
import json
import math
import re
from collections import deque
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping, Set, ValuesView
from contextlib import suppress
from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from io import IOBase
from itertools import islice
from numbers import Real
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from puzzlekit.course.guard import Stopped, Trouble
from puzzlekit.ding.deck.cards import card
from puzzlekit.ding.events import Event
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card
from puzzlekit.text.language import Text
from puzzlekit.text.words import cut
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.grids import Grid, as_grid
from puzzlekit.tiling.puzzle import Puzzle

MOST_ITEMS, MOST_DEPTH = 200_000, 50
#: Of a longer collection, only the first and the last items are shown.
MOST_SHOWN = 24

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


#: What a learner calls each kind of value, and several of them. The first that fits counts.
KINDS: dict[Any, tuple[str, str]] = {
    type(None): ("`None`", "`None`s"),
    bool: ("`True` or `False`", "`True` and `False`"),
    Real: ("a number", "numbers"),
    str: ("text", "texts"),
    Mapping: ("a dictionary", "dictionaries"),
    Set: ("a set", "sets"),
    list: ("a list", "lists"),
    Move: ("a move", "moves"),
    tuple: ("a tuple", "tuples"),
    Generator: ("a generator", "generators"),
    FunctionType | MethodType | BuiltinFunctionType: ("a function", "functions"),
}


def kind_of(value: Any, plural: bool = False) -> str:
    name = type(value).__name__
    other = f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} `{name}`", f"`{name}`s"
    return next((KINDS[kind] for kind in KINDS if isinstance(value, kind)), other)[plural]


def described(value: Any, plural: bool = False, levels: int = 2) -> str:
    """A value's kind, with that of its items.

    >>> described([{(0, 1)}]), described({})
    ('a list of sets of tuples', 'a dictionary')
    """
    if levels and isinstance(value, list | Set) and len(set(map(kind_of, value))) == 1:
        return f"{kind_of(value, plural)} of {described(next(iter(value)), True, levels - 1)}"
    return kind_of(value, plural)


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_cell(value: Any) -> bool:
    return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int


def without_numpy(value: Any) -> Any:
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpy else value


def is_collection(value: Any) -> bool:
    return isinstance(value, list | tuple | Set)


def is_frozen(value: Any) -> bool:
    return is_dataclass(value) and value.__dataclass_params__.frozen  # type: ignore[union-attr]


def copied(value: Any) -> Any:
    """A copy that a function may change without spoiling the original."""
    if type(value) in (list, tuple):
        return type(value)(map(copied, value))
    if type(value) is dict:
        return {key: copied(item) for key, item in value.items()}
    if type(value) is set:
        return set(value)
    if isinstance(value, int | str | frozenset) or is_frozen(value):
        return value
    if isinstance(value, View):  # Nothing inside one can be changed.
        return copy.copy(value)
    try:
        return copy.deepcopy(value)
    except TypeError:  # it holds a read-only view, so there is nothing to spoil
        return value


def changed(before: Any, after: Any) -> bool:
    """Whether a list, set or dict in `after` differs from the one it was copied from."""
    if before is after:
        return False
    if isinstance(before, list | tuple):
        return len(before) != len(after) or any(map(changed, before, after))
    if isinstance(before, dict):
        return before.keys() != after.keys() or any(changed(before[k], after[k]) for k in before)
    if type(before) is not type(after):
        return True
    return (isinstance(before, Set | Real | str) or is_frozen(before)) and before != after


def tidy(value: Any, depth: int = 0) -> Any:
    """Turn generators and arrays into lists, and a cell such as [0, 1] in them into (0, 1).

    >>> tidy([row, 0] for row in range(2))
    [(0, 0), (1, 0)]
    """
    if isinstance(value, int | str):
        return value
    if depth > MOST_DEPTH:  # such as a list inside itself, which would end a browser's kernel
        raise RecursionError
    value = without_numpy(value)
    if isinstance(value, Iterator | range | deque | ValuesView) and not isinstance(value, IOBase):
        value = list(islice(value, MOST_ITEMS + 1))
        if len(value) > MOST_ITEMS:
            raise Stopped(Trouble.ENDLESS)
    if type(value) in (list, tuple):
        if depth and len(value) == 2 and all(type(item) is int for item in value):
            return tuple(value)
        return type(value)(tidy(item, depth + 1) for item in value)
    if isinstance(value, dict):
        return {key: tidy(item, depth + 1) for key, item in value.items()}
    return value


def same(yours: Any, expected: Any, tolerance: float = 1e-9, any_order: bool = False) -> bool:
    """Whether a value is as good as the expected one, whose type says what matters.

    For a set, any collection of the same items will do, each once. For a list or tuple the
    order counts. For a float, near is enough.

    >>> same([(0, 1), (0, 0)], {(0, 0), (0, 1)}), same([2, 1], [1, 2]), same(0.1 + 0.2, 0.3)
    (True, False, True)
    """
    if isinstance(expected, Mapping):
        return (
            isinstance(yours, Mapping)
            and yours.keys() == expected.keys()
            and all(same(yours[key], expected[key], tolerance) for key in expected)
        )
    if not is_collection(expected):
        if isinstance(yours, Real) and isinstance(expected, Real) and type(expected) is not int:
            return expected - tolerance <= yours <= expected + tolerance  # type: ignore[operator]
        return (yours == expected) is True
    if not is_collection(yours) or len(yours) != len(expected):
        return False
    if any_order or isinstance(expected, Set):
        return _pair_off(yours, expected, tolerance)
    in_order = len(yours) < 2 or not isinstance(yours, Set)
    return in_order and all(same(a, b, tolerance) for a, b in zip(yours, expected, strict=True))


def _pair_off(yours: Any, expected: Any, tolerance: float) -> bool:
    """Whether each of your items has its own partner among the expected ones."""
    waiting: dict[Hashable, list[Any]] = {}
    for item in expected:
        waiting.setdefault(_outline(item), []).append(item)
    for item in yours:
        alike = waiting.get(_outline(item), [])
        partner = next((i for i, other in enumerate(alike) if same(item, other, tolerance)), None)
        if partner is None:
            return False
        del alike[partner]
    return True


def _outline(value: Any) -> Hashable:
    """A rough key that values share if they may be the same, which saves trying every pair."""
    if isinstance(value, Mapping):
        return frozenset((key, _outline(item)) for key, item in value.items())
    if is_collection(value):
        return frozenset(map(_outline, value))
    if isinstance(value, Real) and not isinstance(value, int):
        return round(float(value)) if math.isfinite(value) else None
    return value if isinstance(value, Hashable) else None


def shown(value: Any, most: int = 300, digits: int = 17, depth: int = 0) -> str:
    """A value as Python writes it, but of at `most` so many letters, and the same on every run.

    >>> shown([frozenset({"b", "a"}), (1 / 3,)], digits=3)
    "[{'a', 'b'}, (0.333,)]"
    """

    def part(item: Any) -> str:
        if item is value or (depth > 5 and not isinstance(item, Real | str)):
            return "…"
        return shown(item, most, digits, depth + 1)

    def listed(items: Any, write: Any = part) -> str:
        items = shortened(items) if most <= 1000 else items
        return ", ".join(str(item) if type(item) is Gap else write(item) for item in items)

    value = without_numpy(value)
    if isinstance(value, Set):
        text = "{" + listed(in_order(value)) + "}" if value else "set()"
    elif isinstance(value, Mapping):
        text = "{" + listed(dict(value).items(), lambda pair: ": ".join(map(part, pair))) + "}"
    elif type(value) is list:
        text = f"[{listed(value)}]"
    elif type(value) in (tuple, Move):
        text = f"({listed(value)}{',' * (len(value) == 1)})"
    elif isinstance(value, float):
        text = repr(float(f"{value:.{digits}g}"))
    elif isinstance(value, int) and value.bit_length() > 600:
        text = f"≈ {Decimal(value):.6e}" if value.bit_length() < 10_000 else "a huge number"
    elif callable(value) and hasattr(value, "__name__"):
        text = value.__name__
    elif isinstance(value, Generator):
        text = f"<{type(value).__name__}>"
    else:
        text = re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))
    return cut(text, most)


def in_order(items: Iterable[Any]) -> list[Any]:
    """A set's items in an order that is the same on every run."""
    with suppress(TypeError):
        return sorted(items, key=_sorting_key)
    return sorted(items, key=shown)


def _sorting_key(value: Any) -> Any:
    """`<` does not put sets in order, so they are compared as sorted lists."""
    if isinstance(value, Set):
        return sorted(map(_sorting_key, value))
    return list(map(_sorting_key, value)) if isinstance(value, tuple) else value


class Gap(int):
    """Stands for so many items of a long collection."""

    def __repr__(self) -> str:
        return f"… {int(self):,} more …"


def shortened(items: Any) -> list[Any]:
    """The two ends of a collection, in a time that does not grow with its length."""
    if len(items) <= MOST_SHOWN:
        return list(items)
    half = MOST_SHOWN // 2 - 1
    last = list(islice(reversed(items), half))
    return [*islice(items, half), Gap(len(items) - 2 * half), *reversed(last)]


def to_data(value: Any) -> Any:
    """A value as JSON can hold it: itself, or a list of its kind and its parts.

    One that only code could make again raises TypeError, with the name of its type.

    >>> to_data({(0, 1)})
    ['set', ['tuple', 0, 1]]
    """
    value = without_numpy(value)
    if value is None or type(value) in (bool, int, float, str, Text):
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
    raise TypeError(type(value).__name__)
