"""Checks on arguments. Each error gives the allowed range."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any


def whole(name: str, value: Any, low: int, high: float = math.inf) -> int:
    is_whole = type(value) is int or (isinstance(value, Integral) and type(value) is not bool)
    if not is_whole or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number {_between(low, high)}, not {value!r}.")
    return int(value)


def amount(name: str, value: Any, low: float, high: float = math.inf) -> float:
    if not isinstance(value, Real) or not low <= float(value) <= high or value == math.inf:
        raise ValueError(f"{name} must be a number {_between(low, high)}, not {value!r}.")
    return float(value)


def one_of(name: str, value: Any, choices: Collection) -> Any:
    if value.__hash__ is None or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return value


def _between(low: float, high: float) -> str:
    return f"from {low} up" if high == math.inf else f"from {low} to {high}"
