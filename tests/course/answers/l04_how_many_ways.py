"""Other answers to lesson 4: right ones, and wrong ones with any phrase of their feedback."""

from functools import reduce
from itertools import product
from math import log
from operator import mul

from puzzlekit.tiling import TRIANGLE, orientations


def slides(shape, area, only_even=True):
    for down, across in {(r - row, c - col) for (r, c), (row, col) in product(area, shape)}:
        place = [(row + down, col + across) for row, col in shape]
        if area.issuperset(place) and not (only_even and (down + across) % 2):
            yield place


def nearby_only(shape, area):
    return [place for place in slides(shape, area) if abs(place[0][0]) < 50]


def without_looking(shape, area):
    top, left = min(shape)
    steps = [(r - top, c - left) for r, c in area if (r - top + c - left) % 2 == 0]
    return [{(r + down, c + across) for r, c in shape} for down, across in steps]


def placements(tile, area, flip=True):
    return [place for way in orientations(TRIANGLE, tile, flip) for place in slides(way, area)]


def covers(options, area):
    if not options:
        return [[]]
    first = [place for place in options[0] if place <= area]
    return [[place, *rest] for place in first for rest in covers(options[1:], area - place)]


def from_zero(options):
    total = 0
    for choices in options:
        total *= len(choices)
    return total


def by_size(options, area):
    return [laid for laid in product(*options) if sum(map(len, laid)) == len(area)]


RIGHT = {
    "combination_count": lambda options: reduce(mul, map(len, options), 1),
    "slides_into": lambda shape, area: set(map(frozenset, slides(shape, area))),
    "all_placements": placements,
    "brute_force": covers,
    "tiles_in_time": lambda places, tries: sum(
        places**n <= tries for n in range(1, tries.bit_length())
    ),
}
WRONG = {
    "combination_count": {
        lambda options: len(sum(options, [])): "multiply",
        lambda options: len(list(product(*options))): None,
        from_zero: None,
    },
    "slides_into": {
        lambda shape, area: slides(shape, area, only_even=False): "are odd",
        without_looking: None,
        nearby_only: "different answer",
        lambda shape, area: [p for p in slides(shape, area) if set(p) < area]: "different answer",
        lambda shape, area: [p for p in slides(shape, area) if tuple(p) in area]: None,
    },
    "all_placements": {
        slides: None,
        lambda tile, area: placements(tile, area, flip=False): None,
    },
    "brute_force": {
        by_size: None,
        lambda options, area: covers(options, area)[:1]: None,
        lambda options, area: next(iter(covers(options, area)), None): None,
    },
    "tiles_in_time": {
        lambda places, tries: int(log(tries, places)): "different answer",
        lambda places, tries: tries // places: None,
        lambda places, tries: sum(places**n < tries for n in range(1, 99)): None,
    },
}
