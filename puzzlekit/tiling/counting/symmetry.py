"""On a symmetric board, count one tiling of each family and multiply.

Take a tile that has no twin, and a turn or flip that leaves the board as it is. That move pairs
the tilings that have the tile in one place with those that have it in another. So it is enough
to try one place of each family, and let it weigh as much as the whole family.
"""

import numpy as np

from puzzlekit.tiling.counting.layout import Layout, Numbers, Positions, Supply, names


def symmetries(layout: Layout) -> list[Positions]:
    """The turns and flips that change nothing. Each lists where it sends the cells."""
    mirrors = all(supply.mirrors for supply in layout.supplies)
    views = layout.views if mirrors else layout.views[: layout.grid.turns]
    found = []
    for view, order in zip(views, names(views).argsort(axis=1), strict=True):
        steps = view[order] - views[0]
        if (steps == steps[0]).all() and layout.grid.keeps_shape(steps[0]):
            pairs = set(zip(layout.region.tolist(), layout.region[order].tolist(), strict=True))
            if len(pairs) == layout.region.max() + 1:  # Each region lands on a single region.
                found.append(order)
    return found


def weights(layout: Layout, turns: Positions, late: int | None) -> list[Numbers]:
    """For each supply, how many places each of its places stands for. 0 means "skip it".

    One tile is held to one place of each family. Either the most awkward tile must come early,
    which soon ends the states that put it off, or the tile `late` must come late.
    """
    found = [np.ones(supply.places.shape[1], np.int64) for supply in layout.supplies]
    if layout.singles and len(moves := symmetries(layout)) > 1:
        held = min(layout.singles, key=lambda n: len(found[n])) if late is None else late
        images = turns[moves] if late is None else -turns[moves]
        found[held] = family_sizes(layout.supplies[held], images)
    return found


def family_sizes(supply: Supply, images: Positions) -> Numbers:
    """The size of each place's family if that place is its lowest, and otherwise 0."""
    places = np.sort(images[:, supply.places.T]).swapaxes(0, 1).tolist()
    families = [list(map(tuple, family)) for family in places]
    sizes = [len(set(family)) * (family[0] == min(family)) for family in families]
    return np.array(sizes, np.int64)
