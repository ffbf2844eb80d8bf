"""Keep each game apart from the others, whatever a learner's bot remembers or rolls.

A bot is copied afresh for every game. It may use `random` or `numpy.random`, whose generators the
whole program shares. These shared dice are seeded for each game, and restored afterwards.
"""

import copy
import io
import marshal
import pickle
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any, ForwardRef, TypeVar

import cloudpickle

T = TypeVar("T")
_DICE_LOCK = threading.RLock()


def shared_dice(which: int) -> Any:
    """The generator behind `random.choice` (0), or behind `numpy.random.choice` (1)."""
    import numpy

    return (random.choice, numpy.random.choice)[which].__self__  # type: ignore[union-attr]


def seed_shared_dice(seed: str) -> None:
    random.seed(seed)
    shared_dice(1).seed(random.getrandbits(32))


@contextmanager
def restoring_dice() -> Iterator[None]:
    """Leave the shared dice as they were found. Only one thread at a time may be in here."""
    with _DICE_LOCK:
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
        if isinstance(thing, CodeType):  # cloudpickle would forget which cell it is in
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, ForwardRef):  # a wrong type hint in a dataclass
            return str, (thing.__forward_arg__,)
        if isinstance(thing, FunctionType):
            try:
                return super().reducer_override(thing)
            except Exception:  # From Python 3.14, a wrong type hint fails only when it is read.
                thing = without_hints(thing)
        return super().reducer_override(thing)


def without_hints(function: FunctionType) -> FunctionType:
    twin = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    for part in ("__name__", "__qualname__", "__defaults__", "__kwdefaults__", "__dict__"):
        setattr(twin, part, getattr(function, part))
    return twin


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
