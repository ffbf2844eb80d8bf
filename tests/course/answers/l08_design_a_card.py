"""Other answers to lesson 8: right ones, and wrong ones with a phrase of their feedback."""

import puzzlekit as pk
from puzzlekit import ubongo


def inside(board, side=0):
    return [n for n, cells in board.placed.items() if min(cells) in board.puzzle.areas[side]]


def none_one_many(puzzle):
    solutions = pk.tilings(puzzle)
    first, second = next(solutions, None), next(solutions, None)
    return "many" if second else "one" if first else "none"


def events(puzzle):
    return [step.event for step in pk.search(puzzle, branch="first_empty_cell")] + ["solution"]


def with_the_usual_branch(puzzle):
    found = [step.event for step in pk.search(puzzle)] + ["solution"]
    return found[: found.index("solution")].count("try")


def with_other_tiles():
    card = ubongo.card("A1")
    return pk.Puzzle("triangle", card.areas, [ubongo.TILES[n] for n in (1, 2, 4, 5)])


RIGHT = {
    "tiles_on_left": inside,
    "none_one_many": none_one_many,
    "ways_to_share": lambda puzzle: len({str(sorted(inside(b, 1))) for b in pk.tilings(puzzle)}),
    "tries_to_solve": lambda p: events(p)[: events(p).index("solution")].count("try"),
    "my_card": lambda: ubongo.generate("B", seed=5),
}
WRONG = {
    "tiles_on_left": {
        lambda board: inside(board, 1): "on the right",
        lambda board: [board.placed[n] for n in inside(board)]: "their labels",
    },
    "none_one_many": {
        lambda puzzle: "one" if pk.solve(puzzle) else "none": "second solution",
        lambda puzzle: "many" if pk.solve(puzzle) else "none": "only one solution",
    },
    "ways_to_share": {
        lambda puzzle: pk.count(puzzle): "counts the solutions",
        lambda puzzle: len({n for b in pk.tilings(puzzle) for n in inside(b)}): "single tiles",
    },
    "tries_to_solve": {
        lambda puzzle: events(puzzle).count("try"): "first solution",
        lambda puzzle: events(puzzle).index("solution"): "every step",
        with_the_usual_branch: "cleverer search",
    },
    "my_card": {lambda: ubongo.card("A9"): "card A9", with_other_tiles: "no solution"},
}
