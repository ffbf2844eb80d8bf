"""What the projector needs to grow some solvers' trees side by side, each over its board."""

from collections.abc import Iterable
from math import log
from statistics import fmean
from typing import Any

from puzzlekit.classroom.league.solvers import CardRecord, SolverRecord
from puzzlekit.pictures.palette import tile_colours
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.shapes import bounds, outline


def race(cards: list[Puzzle], solvers: list[tuple[str, SolverRecord]]) -> dict[str, Any]:
    number = typical_card([record.moves for _, record in solvers])
    card, colours = cards[number], tile_colours(cards[number])
    searches = {n: record.cards[number] for n, (_, record) in enumerate(solvers)}
    moves = list(dict.fromkeys(move for each in searches.values() for _, move in each.tries))
    index = {move: n for n, move in enumerate(moves)}

    def loops(cells: Iterable[Cell]) -> list:
        return [
            [(round(x, 3), round(y, 3)) for x, y in way] for way in outline(card.geometry, cells)
        ]

    return {
        "box": bounds(card.geometry, card.cells),
        "areas": loops(card.cells),
        "depth": len(card.tiles),
        "tiles": [{"loops": loops(move.cells), "colour": colours[move.label]} for move in moves],
        "solvers": [
            {
                "name": solvers[n][0],
                "solved": search.solved,
                "parents": [0, *(parent for parent, _ in search.tries)],
                "tiles": [None, *(index[move] for _, move in search.tries)],
                "across": across(search),
            }
            for n, search in searches.items()
        ],
    }


def typical_card(moves: list[list[int]]) -> int:
    """The card on which the solvers came nearest to their own averages.

    >>> typical_card([[4, 30, 50], [9, 200, 400]])
    1
    """

    def oddness(card: int) -> float:
        return sum(log((each[card] + 1) / (fmean(each) + 1)) ** 2 for each in moves)

    return min(range(len(moves[0])), key=oddness)


def across(search: CardRecord) -> list[float]:
    """For each node, from 0 to 1: the middle of the leaves below it, which are evenly spread."""
    parents = [0, *(parent for parent, _ in search.tries)]
    leaves = [0] * len(parents)
    for node in reversed(range(len(parents))):
        leaves[node] = leaves[node] or 1
        leaves[parents[node]] += leaves[node] if node else 0
    free, middles = [0] * len(parents), [0.5]
    for node, parent in list(enumerate(parents))[1:]:
        free[node] = free[parent]
        free[parent] += leaves[node]
        middles.append(round((free[node] + leaves[node] / 2) / leaves[0], 4))
    return middles
