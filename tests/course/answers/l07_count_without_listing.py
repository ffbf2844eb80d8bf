"""Other answers to lesson 7: right ones, and wrong ones with any phrase of their feedback."""

from collections import Counter
from math import comb

import puzzlekit as pk


def by_formula(length, flat=3):
    return sum(comb(length - (flat - 1) * blocks, blocks) for blocks in range(length // flat + 1))


def from_zero(length):
    a, b, c = 0, 1, 1
    for _ in range(length):
        a, b, c = b, c, a + c
    return a


def rests(empty, look=True):
    first = min(empty)
    for other in (first[0], first[1] + 1), (first[0] + 1, first[1]):
        if other in empty or not look:
            yield frozenset(cell for cell in empty if cell not in (first, other))


def level_by_level(empty):
    level = Counter([frozenset(empty)])
    for _ in range(len(empty) // 2):
        before, level = level, Counter()
        for cells, ways in before.items():
            for rest in rests(cells):
                level[rest] += ways
    return level[frozenset()]


def one_by_one(empty):
    return sum(map(one_by_one, rests(empty))) if empty else 1


def by_the_kit(cells, size):
    bars = [[(0, col) for col in range(size)]] * (len(cells) // size)
    return pk.count(pk.Puzzle("square", [cells], bars)) if bars else int(not cells)


def strip_by_the_kit(length):
    return by_the_kit([(row, col) for row in range(3) for col in range(length)], 3)


STRIPS = {
    strip_by_the_kit: "kit's own",
    lambda length: by_formula(length, 2): None,
    from_zero: None,
}
RIGHT = {
    "tromino_ways": by_formula,
    "fast_tromino_ways": by_formula,
    "after_first_domino": rests,
    "domino_ways": level_by_level,
}
WRONG = {
    "tromino_ways": STRIPS,
    "fast_tromino_ways": STRIPS,
    "after_first_domino": {
        lambda empty: [set(rest) for rest in rests(empty)]: "needs them in a `frozenset`",
        lambda empty: rests(empty, look=False): None,
        lambda empty: list(rests(empty))[:1]: None,
        lambda empty: [empty - set(rest) for rest in rests(empty)]: None,
    },
    "domino_ways": {
        lambda empty: by_the_kit(empty, 2): "kit's own",
        one_by_one: "too long",
        lambda empty: 0 * len(empty): None,
        lambda empty: len(list(rests(empty))): None,
    },
}
