"""Many states at once, as arrays: pick some, lay a tile on each, and merge the equal ones."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzlekit.tiling.counting.budget import bytes_each
from puzzlekit.tiling.counting.plan import Bits, CellPlaces


class States(NamedTuple):
    """Two arrays of the same length: the states, and how many ways lead to each."""

    bits: Bits
    ways: Bits

    @property
    def size(self) -> int:
        """How many states there are."""
        return len(self.bits)

    def at(self, index: Bits) -> "States":
        """The states at these positions."""
        return States(self.bits.take(index), self.ways.take(index))

    def where(self, wanted: Bits) -> "States":
        """The states for which `wanted` is true."""
        return self.at(wanted.nonzero()[0])

    def bytes_for_ways(self) -> int:
        """About how much memory one state's number of ways takes."""
        if self.ways.dtype != object:
            return 8
        biggest = max(self.ways[:: 1 + self.size // 8])
        return bytes_each(max(65, biggest.bit_length())) // 2  # Copies of an array share them.

    def batches(self, size: int) -> Iterator["States"]:
        """The same states, `size` at a time."""
        for start in range(0, self.size, size):
            yield States(self.bits[start : start + size], self.ways[start : start + size])

    def laid(self, step: CellPlaces) -> "States":
        """Every way to lay one more tile, from each of these states."""
        fits = (step.needs[:, None] & self.bits) == 0
        pairs = fits.ravel().nonzero()[0]
        place = pairs // self.size
        bits, ways = self.at(pairs - place * self.size)
        if step.weights is not None:
            ways *= step.weights.take(place)
        return States(bits + step.adds.take(place), ways)

    def moved_on(self, low: int) -> "States":
        """Drop the covered cell at bit `low`, and bring the cells above it down by one."""
        drop = self.bits >> (low + 1)
        drop += 1
        drop <<= low
        return States(self.bits - drop, self.ways)

    def merged(self) -> "States":
        """Equal states have equal futures: keep one of each, and add up their ways."""
        if self.size < 2:
            return self
        bits, ways = self.at(self.bits.argsort())
        firsts = np.append(True, bits[1:] != bits[:-1]).nonzero()[0]
        return States(bits.take(firsts), np.add.reduceat(ways, firsts))


def joined(parts: list[States]) -> States:
    """All these states together."""
    return States(*map(np.concatenate, zip(*parts, strict=True)))
