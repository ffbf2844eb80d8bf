"""Spot the states that wall in one or two cells, so that no more work is spent on them."""

import numpy as np

from puzzlekit.tiling.counting.layout import Positions
from puzzlekit.tiling.counting.plan import Bits

SIGHT = 32  # How many cells ahead to look.
WALL, BEYOND = SIGHT, SIGHT + 1  # Stand-ins for a neighbour that is covered, or out of sight.
BITS_OF_A_BYTE = (1 << np.arange(8, dtype=np.uint8))[:, None]


def in_sight(neighbours: Positions, turn: int) -> Positions:
    """The neighbours of the cells from this turn on, counting from this turn."""
    near = neighbours[:, turn : turn + SIGHT] - turn
    missing = (near < 0) | (near == np.arange(near.shape[1], dtype=np.intp))
    return np.where(missing, WALL, np.where(near < SIGHT, near, BEYOND))


def has_no_pocket(covered: Bits, near: Positions) -> Bits:
    """For each state, is every empty cell in a group of three or more?

    It is if it is a hub or touches one. A hub is an empty cell with two empty neighbours.
    """
    empty = empty_cells(covered)
    here, around = slice(near.shape[1]), empty[near]
    once, twice = around[0], np.zeros_like(around[0])
    for neighbour in around[1:]:
        twice |= once & neighbour
        once |= neighbour
    hubs = empty.copy()
    hubs[here] &= twice
    stranded = empty[here] & ~(twice | np.bitwise_or.reduce(hubs[near]))
    return np.unpackbits(~np.bitwise_or.reduce(stranded), count=len(covered)).view(bool)


def empty_cells(covered: Bits) -> Bits:
    """Turn the table on its side: a row for each cell, with one bit for each state."""
    four_bytes = (covered & (1 << SIGHT) - 1).astype("<u4").view(np.uint8).reshape(-1, 4).T.copy()
    rows = np.packbits(four_bytes[:, None] & BITS_OF_A_BYTE, axis=-1).reshape(SIGHT, -1)
    wall = np.zeros_like(rows[:1])
    return np.concatenate([~rows, wall, ~wall])
