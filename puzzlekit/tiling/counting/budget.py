"""Keep a count within its memory budget: ask before the big arrays are made, not after."""

from numbers import Real

from puzzlekit.text.words import brief
from puzzlekit.tiling.errors import PuzzleError

MEGABYTE = 1_000_000


class Budget:
    """How much memory a count may use."""

    def __init__(self, megabytes: float) -> None:
        is_number = isinstance(megabytes, Real) and not isinstance(megabytes, bool)
        if not (is_number and megabytes > 0):
            raise PuzzleError(f"memory_mb should be a number above 0, not {brief(megabytes)}.")
        self.bytes: int = int(min(megabytes, 10**12) * MEGABYTE)

    def check(self, size: int) -> None:
        """Stop if `size` bytes are too many."""
        if size > self.bytes:
            raise MemoryError


def bytes_each(bits: int) -> int:
    """What one integer of this many bits costs in an array. Past 64 bits it is a Python object."""
    return 8 if bits <= 64 else 44 + bits // 7
