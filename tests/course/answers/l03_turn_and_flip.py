"""Other answers to lesson 3: right ones, and wrong ones with any phrase of their feedback."""

from puzzlekit.tiling import SQUARE, TRIANGLE, flipped, normal_form, orientations


def mirror(shape):
    return [(cell[0], 0 - cell[1]) for cell in shape]


def home(shape, nudge=1):
    top, left = min(r for r, _ in shape), min(c for _, c in shape)
    return tuple(sorted((r - top, c - left + nudge * ((top + left) % 2)) for r, c in shape))


def turns(shape, times=6):
    for _ in range(times):
        yield home(shape)
        shape = [TRIANGLE.turn(cell) for cell in shape]


def both_sides(shape):
    return {*turns(shape), *turns(mirror(shape))}


RIGHT = {
    "mirror": mirror,
    "slide_home": lambda shape: home(shape),
    "without_slid_copies": lambda shapes: [
        sorted(s) for n, s in enumerate(shapes) if home(s) not in map(home, shapes[:n])
    ],
    "all_turns": lambda shape: frozenset(turns(shape)),
    "all_orientations": both_sides,
    "same_tile": lambda a, b: min(both_sides(a)) == min(both_sides(b)),
}
WRONG = {
    "without_slid_copies": {
        lambda shapes: list(dict.fromkeys(map(home, shapes))): None,
        lambda shapes: [s for n, s in enumerate(shapes) if s not in shapes[:n]]: None,
    },
    "mirror": {
        lambda shape: set(map(SQUARE.flip, shape)): "kit's own",
        lambda shape: [(-r, c) for r, c in shape]: None,
        lambda shape: [cell[::-1] for cell in shape]: None,
    },
    "slide_home": {
        lambda shape: flipped(TRIANGLE, mirror(shape)): "kit's own",
        lambda shape: orientations(TRIANGLE, shape)[0]: "kit's own",
        lambda shape: set(home(shape)): "frozenset",
        lambda shape: home(shape, 0): "odd slide",
        lambda shape: home(shape, -1): None,
        lambda shape: home([(r - min(shape)[0], c) for r, c in shape]): None,
    },
    "all_turns": {
        lambda shape: list(turns(shape)): None,
        lambda shape: set(turns(shape, 4)): None,
        lambda shape: set(turns(shape, 5)): None,
    },
    "all_orientations": {
        lambda shape: set(turns(shape)): "the flip",
        lambda shape: {*turns(shape), home(mirror(shape))}: None,
        lambda shape: {*map(frozenset, turns(shape)), *mirror(shape)}: None,
    },
    "same_tile": {
        lambda a, b: normal_form(TRIANGLE, b) in orientations(TRIANGLE, a): "kit's own",
        lambda a, b: home(a) == home(b): None,
        lambda a, b: home(a) in turns(b): None,
    },
}
