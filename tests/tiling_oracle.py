"""A brute-force tiler that shares no code with the kit: it works from distances in the plane.

Two sets of cells are congruent when a rigid motion maps one's centres onto the other's.
"""

import cmath
import itertools
import math

from puzzlekit import Puzzle

NEIGHBOUR_DISTANCE = {"triangle": 1 / math.sqrt(3), "square": 1, "hex": 1}


def centre(grid, cell):
    a, b = cell
    if grid == "square":
        return complex(b, a)
    if grid == "hex":
        return complex(a + b / 2, b * math.sqrt(3) / 2)
    return complex(b / 2, (a + (2 / 3 if (a + b) % 2 == 0 else 1 / 3)) * math.sqrt(3) / 2)


def touching(grid, cell):
    near = [(cell[0] + a, cell[1] + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
    apart = {other: abs(centre(grid, other) - centre(grid, cell)) for other in near}
    return [other for other in near if math.isclose(apart[other], NEIGHBOUR_DISTANCE[grid])]


def _centred(points):
    middle = sum(points) / len(points)
    return frozenset((round((p - middle).real, 5), round((p - middle).imag, 5)) for p in points)


def places(puzzle, label):
    """Every subset of an area that is congruent to the tile."""
    points = [centre(puzzle.grid, cell) for cell in puzzle.tiles[label]]
    sides = [points, [p.conjugate() for p in points]] if puzzle.flip else [points]
    turns = 4 if puzzle.grid == "square" else 6
    angles = [cmath.exp(2j * math.pi * n / turns) for n in range(turns)]
    looks = {_centred([p * angle for p in side]) for side in sides for angle in angles}
    return [
        frozenset(cells)
        for area in puzzle.areas
        for cells in itertools.combinations(sorted(area), len(points))
        if _centred([centre(puzzle.grid, cell) for cell in cells]) in looks
    ]


def all_tilings(puzzle):
    """Every tiling, each as a set of cell sets."""
    partial = {frozenset()}
    for label in puzzle.tiles:
        options = places(puzzle, label)
        partial = {
            laid | {place}
            for laid in partial
            for place in options
            if all(place.isdisjoint(other) for other in laid)
        }
    board = frozenset().union(*puzzle.areas)
    return {laid for laid in partial if frozenset().union(*laid) == board}


def random_puzzle(dice, grid):
    """A small puzzle, anywhere in the plane. Its areas may touch, and it may have no solution."""

    def grown(start, size, taken):
        cells = [start]
        for _ in range(size - 1):
            free = [n for cell in cells for n in touching(grid, cell) if n not in taken + cells]
            cells += dice.sample(free, min(1, len(free)))
        return cells

    parts = [grown((dice.randint(-50, 50), dice.randint(-50, 50)), dice.randint(1, 4), [])]
    for _ in range(dice.randint(1, 3)):
        taken = sum(parts, [])
        free = [n for cell in taken for n in touching(grid, cell) if n not in taken]
        parts.append(grown(dice.choice(free), dice.randint(1, 4), taken))
    cut = dice.randint(1, len(parts))
    areas = [area for area in (sum(parts[:cut], []), sum(parts[cut:], [])) if area]
    tiles = [part if dice.random() < 0.6 else grown((0, 0), len(part), []) for part in parts]
    return Puzzle(grid, areas, tiles, flip=dice.random() < 0.5)
