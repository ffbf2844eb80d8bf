"""Make a run repeatable: seed all dice, and undo what a notebook has patched in the kit."""

import os
import random
import sys
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any


def seed_all_dice() -> None:
    """Seed the shared dice, and any that ask the system for a seed, as `default_rng()` does."""
    import numpy.random

    source, plain_seed = random.Random(0), random.Random.seed

    def seed(dice: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(dice, source.getrandbits(64) if a is None else a, version)

    # numpy, `secrets` and `SystemRandom` all get their seeds through `random._urandom`.
    os.urandom = vars(random)["_urandom"] = source.randbytes  # type: ignore[assignment]
    random.Random.seed = seed  # type: ignore[assignment]
    random.seed = random.seed.__self__.seed  # type: ignore[attr-defined]
    random.seed(0)
    numpy.random.seed(0)


class Originals:
    """The functions, classes and constants of some packages, as they are before any patch."""

    def __init__(self, *packages: str) -> None:
        modules = [
            module
            for name, module in list(sys.modules.items())
            if any(f"{name}.".startswith(f"{package}.") for package in packages)
        ]
        owners = {id(owner): owner for module in modules for owner in _owners(module)}
        self.originals = [(owner, _fixed_parts(owner)) for owner in owners.values()]

    def restore(self) -> None:
        for owner, parts in self.originals:
            present = owner.__dict__
            for name, part in parts.items():
                if present.get(name) is not part:
                    if part is not None:
                        setattr(owner, name, part)
                    else:
                        del present[name]


def _owners(module: ModuleType) -> Iterator[Any]:
    """A module, and the kit's classes and objects in it, such as a grid."""
    yield module
    for value in vars(module).values():
        kind = value if isinstance(value, type) else type(value)
        if kind.__module__.startswith("puzzlekit.") and hasattr(value, "__dict__"):
            yield value


def _fixed_parts(owner: Any) -> dict[str, Any]:
    """What should stay as it is. None stands for a method that an object must not hide."""
    if not isinstance(owner, type | ModuleType):
        members = (member for kind in type(owner).__mro__ for member in vars(kind).items())
        methods = (name for name, value in members if isinstance(value, FunctionType))
        return {name: vars(owner).get(name) for name in methods}
    return {
        name: value
        for name, value in vars(owner).items()
        if value is not None
        and (callable(value) or name.isupper() or isinstance(value, property | ModuleType))
    }
