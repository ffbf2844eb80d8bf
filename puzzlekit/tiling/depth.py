"""Let a generator call itself to any depth. Python's own calls go only about 1,000 deep."""

from collections.abc import Callable, Iterator
from functools import wraps
from types import GeneratorType
from typing import Any, TypeVar, cast

Recursive = TypeVar("Recursive", bound=Callable[..., Iterator[Any]])


def any_depth(function: Recursive) -> Recursive:
    """Make `yield from function(...)` hand the deeper call to `unwind`, which runs them all."""

    @wraps(function)
    def hand_over(*arguments: Any, **keywords: Any) -> Iterator[Any]:
        yield function(*arguments, **keywords)

    return cast(Recursive, hand_over)


def unwind(first: Iterator[Any]) -> Iterator[Any]:
    """What all the calls yield. Those that wait for a deeper one are kept in a list."""
    calls = [first]
    while calls:
        item = next(calls[-1], None)
        if item is None:
            calls.pop()
        elif isinstance(item, GeneratorType):
            calls.append(item)
        else:
            yield item
