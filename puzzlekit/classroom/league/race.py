"""What the projector needs to grow some solvers' trees side by side, each over its board."""

from math import log
from statistics import fmean
from typing import Any

from puzzlekit.classroom.league.solvers import SolverRecord
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.pictures.tree_layout import lay_out
from puzzlekit.tiling.puzzle import Puzzle


def race(cards: list[Puzzle], solvers: list[tuple[str, SolverRecord]]) -> dict[str, Any]:
    number = typical_card([record.moves for _, record in solvers])
    scene = BoardScene(cards[number])
    searches = {n: record.cards[number] for n, (_, record) in enumerate(solvers)}
    moves = list(dict.fromkeys(move for each in searches.values() for _, move in each.tries))
    index = {move: n for n, move in enumerate(moves)}
    parents = {n: [0, *(parent for parent, _ in each.tries)] for n, each in searches.items()}
    return {
        "board": scene.empty,
        "depth": len(scene.puzzle.tiles),
        "tiles": [scene.tile(*move) for move in moves],
        "solvers": [
            {
                "name": solvers[n][0],
                "solved": search.solved,
                "parents": parents[n],
                "tiles": [None, *(index[move] for _, move in search.tries)],
                "places": lay_out(parents[n]),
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
