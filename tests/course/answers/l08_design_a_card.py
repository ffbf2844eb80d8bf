"""Other answers to lesson 8: right ones, and wrong ones with any phrase of their feedback."""

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling.hints import left_tiles

WORDS = ["none", "one", "many"]
GENERATED = ubongo.generate("A", seed=5)


def inside(board, side=0):
    return [n for n, cells in board.placed.items() if min(cells) in board.puzzle.areas[side]]


def none_one_many(puzzle):
    found = 0
    for step in pk.search(puzzle):
        found += step.event == "solution"
        if found == 2:
            break
    return WORDS[found]


def events(puzzle):
    return [step.event for step in pk.search(puzzle, branch="first_empty_cell")] + ["solution"]


def with_the_usual_branch(puzzle):
    found = [step.event for step in pk.search(puzzle)] + ["solution"]
    return found[: found.index("solution")].count("try")


def with_other_tiles():
    card = ubongo.card("A1")
    return pk.Puzzle("triangle", card.areas, [ubongo.TILES[n] for n in (1, 2, 4, 5)])


def pasted_from_the_designer():
    return pk.parse(r"""
        version: 1
        grid: triangle
        flip: yes

        board
        ....^.........^..
        ..v^v^.......^v^.
        ^v^v^v^....v^v^v^

        tile 1
        ^v^v^

        tile 2
        ^v^v
        ..v.

        tile 3
        ^v^v
        v^..

        tile 6
        .^...
        ^v^v^
    """)


RIGHT = {
    "tiles_on_left": inside,
    "none_one_many": none_one_many,
    "ways_to_share": lambda puzzle: len({str(sorted(inside(b, 1))) for b in pk.tilings(puzzle)}),
    "tries_to_solve": lambda p: events(p)[: events(p).index("solution")].count("try"),
    "my_card": pasted_from_the_designer,
}
WRONG = {
    "tiles_on_left": {
        lambda board: left_tiles(board): "kit's own",
        lambda board: inside(board, 1): None,
        lambda board: [board.placed[n] for n in inside(board)]: None,
    },
    "none_one_many": {
        lambda puzzle: WORDS[min(2, pk.count(puzzle))]: "kit's own",
        lambda puzzle: WORDS[min(2, len(list(pk.tilings(puzzle))))]: "too long",
        lambda puzzle: "one" if pk.solve(puzzle) else "none": None,
        lambda puzzle: "many" if pk.solve(puzzle) else "none": None,
    },
    "ways_to_share": {
        lambda puzzle: pk.count(puzzle): None,
        lambda puzzle: len({n for b in pk.tilings(puzzle) for n in inside(b)}): None,
    },
    "tries_to_solve": {
        lambda puzzle: len(pk.search_tree(puzzle, "first_empty_cell")) - 1: "kit's own",
        lambda puzzle: events(puzzle).count("try"): None,
        lambda puzzle: events(puzzle).index("solution"): None,
        with_the_usual_branch: None,
    },
    "my_card": {
        lambda: ubongo.generate("A", seed=5): "kit's own",
        lambda: GENERATED: "of your own",
        lambda: ubongo.card("A9"): "card A9",
        with_other_tiles: "no solution",
    },
}
