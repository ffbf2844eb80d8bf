"""Checks on arguments. Each gives the value back, or raises an error that says what is allowed.

The error is a ValueError, unless `error` names a kind of your own, such as PuzzleError.
"""

import math
import operator
import secrets
from collections.abc import Collection
from numbers import Real
from typing import Any

from puzzlekit.text.language import _
from puzzlekit.text.words import brief

Error = type[ValueError]


def whole(
    name: str, value: Any, low: int, high: float = math.inf, *, error: Error = ValueError
) -> int:
    """A whole number from `low` to `high`.

    >>> whole("players", 9, 2, 7)
    Traceback (most recent call last):
    ValueError: players must be a whole number from 2 to 7, not 9.
    """
    number = value if type(value) is int else _as_int(value)
    if number is not None and low <= number <= high:
        return number
    upwards = "up" if high == math.inf else f"to {high:,}"
    raise error(f"{name} must be a whole number from {low:,} {upwards}, not {brief(value)}.")


def amount(name: str, value: Any, low: float, high: float = math.inf) -> float:
    """A finite number from `low` to `high`, whole or not."""
    if isinstance(value, Real) and value != math.inf and low <= float(value) <= high:
        return float(value)
    upwards = "up" if high == math.inf else f"to {high:,}"
    raise ValueError(f"{name} must be a number from {low:,} {upwards}, not {brief(value)}.")


def one_of(name: str, value: Any, choices: Collection, *, error: Error = ValueError) -> Any:
    """One of the choices."""
    if value.__hash__ is None or value not in choices:
        raise error(f"{name} must be one of {', '.join(map(repr, choices))}, not {brief(value)}.")
    return value


def as_seed(seed: Any, *, error: Error = ValueError) -> int:
    """Any whole number is a seed. None picks a new one, short enough to write down.

    >>> as_seed(-7), as_seed(None) in range(1_000_000)
    (-7, True)
    """
    number = secrets.randbelow(1_000_000) if seed is None else _as_int(seed)
    if number is None:
        why = _("seed must be a whole number, or None for a new one, not {seed}.", seed=brief(seed))
        raise error(why)
    return number


def _as_int(value: Any) -> int | None:
    """A whole number of Python's or of numpy's as an int. True and 2.0 are not whole numbers."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None
