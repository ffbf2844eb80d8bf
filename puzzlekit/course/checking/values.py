"""Copy, compare and show the values that go into and come out of a learner's function."""

import copy
import math
import re
from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Set, ValuesView
from dataclasses import is_dataclass
from itertools import islice
from numbers import Real
from typing import Any

from puzzlekit.course.checking.guard import Stopped
from puzzlekit.course.checking.trouble import Trouble
from puzzlekit.ding.view import View
from puzzlekit.tiling.board import Move

MOST_ITEMS = 200_000
MOST_DEPTH = 50
MOST_CHARACTERS = 300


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
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Iterator | range | deque | ValuesView):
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


def shown(value: Any) -> str:
    """A short repr that is the same on every run.

    >>> shown([frozenset({"b", "a"}), (1,)])
    "[{'a', 'b'}, (1,)]"
    """
    text = _written(value)
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + " ..."


def _written(value: Any) -> str:
    if isinstance(value, Set) and value:
        try:
            items = sorted(value, key=lambda item: sorted(item) if isinstance(item, Set) else item)
        except TypeError:
            items = sorted(value, key=_written)
        return "{" + _listed(items) + "}"
    if isinstance(value, Set):
        return "set()"
    if type(value) is list:
        return f"[{_listed(value)}]"
    if type(value) is tuple or isinstance(value, Move):
        return f"({_listed(value)}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        pairs = islice(value.items(), 100)
        return "{" + ", ".join(f"{_written(k)}: {_written(v)}" for k, v in pairs) + "}"
    if isinstance(value, int) and value.bit_length() > 1000:
        return "a number with more than 300 digits"
    if callable(value) and hasattr(value, "__name__"):
        return value.__name__
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


def _listed(items: Any) -> str:
    return ", ".join(map(_written, items[:100]))
