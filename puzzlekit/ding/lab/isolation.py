"""Keep each game apart from the others, whatever a learner's bot remembers or rolls.

A bot is copied afresh for every game. If it uses `random` or `numpy.random`, it rolls dice
that the whole program shares: we borrow those, seed them for each game, and hand them back.
"""

import copy
import io
import pickle
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import cloudpickle

T = TypeVar("T")
_ONE_BORROWER = threading.RLock()


def shared_dice(which: int) -> Any:
    """The generator behind `random.choice` (0), or behind `numpy.random.choice` (1)."""
    import numpy

    return (random.choice, numpy.random.choice)[which].__self__  # type: ignore[union-attr]


def seed_shared_dice(seed: str) -> None:
    random.seed(seed)
    shared_dice(1).seed(random.getrandbits(32))


@contextmanager
def borrowed_dice() -> Iterator[None]:
    with _ONE_BORROWER:
        before = random.getstate(), shared_dice(1).get_state()
        try:
            yield
        finally:
            random.setstate(before[0])
            shared_dice(1).set_state(before[1])


class Packer(cloudpickle.Pickler):
    """Pickles notebook code by value, but refers to the shared dice instead of copying them."""

    def reducer_override(self, thing: Any) -> Any:
        for which in (0, 1):
            if thing is shared_dice(which):
                return shared_dice, (which,)
        return super().reducer_override(thing)


def pack(thing: object, packer: type[Packer] = Packer) -> bytes:
    file = io.BytesIO()
    packer(file).dump(thing)
    return file.getvalue()


def copies_of(thing: T) -> Callable[[], T]:
    """A function that makes copies of the thing as it is now.

    A notebook function is copied together with the variables that it uses.
    """
    classes: list[type] = []  # shared, not copied: unpickling would rewrite the learner's class

    class KeepClasses(Packer):
        def persistent_id(self, part: Any) -> int | None:
            if not isinstance(part, type):
                return None
            classes.append(part)
            return len(classes) - 1

    class FindClasses(pickle.Unpickler):
        def persistent_load(self, index: int) -> type:
            return classes[index]

    try:
        packed = pack(thing, KeepClasses)
    except (TypeError, pickle.PicklingError):  # it uses an open file, a widget or the like
        return lambda: copy.deepcopy(thing)
    return lambda: FindClasses(io.BytesIO(packed)).load()
