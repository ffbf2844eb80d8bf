"""Other answers to lesson 1: right ones, and wrong ones with any phrase of their feedback."""

import puzzlekit as pk


def cells(laid):
    return [cell for tile in laid for cell in tile]


def next_door_only(laid):
    return {cell for i in range(len(laid) - 1) for cell in laid[i] & laid[i + 1]}


def last_tile_only(area, laid):
    left = area
    for tile in laid:
        left = area - tile
    return left


def ask_the_board(area, laid):
    try:
        return pk.Board(pk.Puzzle("triangle", [area], laid), dict(enumerate(laid, 1))).is_solved()
    except pk.PuzzleError:
        return False


RIGHT = {
    "total_size": lambda laid: len(cells(laid)),
    "gaps": lambda area, laid: {c for c in area if c not in cells(laid)},
    "sticking_out": lambda area, laid: frozenset(c for c in cells(laid) if c not in area),
    "overlaps": lambda laid: {c for c in cells(laid) if cells(laid).count(c) > 1},
    "is_exact_cover": lambda area, laid: sorted(cells(laid)) == sorted(area),
    "cell_owners": lambda placed: {c: n for n, tile in sorted(placed.items()) for c in tile},
}
WRONG = {
    "total_size": {
        lambda laid: len(laid): None,
        lambda laid: len(set(cells(laid))): None,
    },
    "gaps": {
        last_tile_only: None,
        lambda area, laid: set(cells(laid)) - area: None,
    },
    "sticking_out": {
        lambda area, laid: area - set(cells(laid)): None,
        lambda area, laid: {c for c in cells(laid) if c in area}: None,
    },
    "overlaps": {
        next_door_only: None,
        lambda laid: {c for a in laid for b in laid for c in a & b}: None,
    },
    "is_exact_cover": {
        lambda area, laid: len(cells(laid)) == len(area): "size is not enough",
        lambda area, laid: set(cells(laid)) == area: "overlaps",
        ask_the_board: "kit's own",
        lambda area, laid: sorted(c for c in cells(laid) if c in area) == sorted(area): "sticks",
    },
    "cell_owners": {
        lambda placed: dict(placed): None,
        lambda placed: {c: n for n, t in enumerate(placed.values(), 1) for c in t}: None,
    },
}
