"""The seven tiles. The shapes are our own design, not those in the box."""

from puzzlekit.tiling.shapes import Shape

TILES: dict[int, Shape] = {
    1: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)}),  # The bar.
    2: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 2)}),  # The wedge.
    3: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1)}),  # The hook.
    4: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 2)}),  # The tooth.
    5: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2)}),  # The claw.
    6: frozenset({(0, 2), (1, 1), (1, 2), (1, 3), (1, 4), (1, 5)}),  # The yacht.
    7: frozenset({(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2)}),  # The drop.
}
