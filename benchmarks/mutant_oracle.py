"""Tell whether a mutant behaves differently from the worked answer, without the checker.

Both are run on random inputs that owe nothing to the exercises' cases, and their results are
compared by this module's own rules.
"""

import copy
import random
import sys
from contextlib import suppress

import puzzlekit as pk
from puzzlekit import ding, ubongo

TRIES = 40
MOST_LINES = 60_000
EVENTS = ["play", "draw", "call", "cough", "cough", "yawn"]


def cell(rng):
    return rng.randint(-4, 4), rng.randint(-4, 4)


def blob(rng, size, grid=pk.tiling.TRIANGLE):
    cells = [cell(rng)]
    while len(set(cells)) < size:
        cells.append(rng.choice(grid.neighbours(rng.choice(cells))))
    return set(cells)


def shape(rng):
    return blob(rng, rng.randint(1, 6))


def laid_and_area(rng):
    cells = sorted(area := blob(rng, 6))
    laid = [set(cells[:2]), set(cells[2:5]), set(cells[5:])]
    rng.choice(laid).update(rng.choice([[], [], [cell(rng)], [rng.choice(cells)]]))
    return area, laid[: rng.choice([2, 3, 3])]


def puzzle(rng):
    """Two rows of squares, and bars that fill them in no, one or several ways."""
    bars = [rng.randint(1, 3) for _ in range(rng.randint(2, 4))]
    left = rng.randint(1, sum(bars) - 1)
    areas = [range(left), range(left + 1, sum(bars) + 1)]
    return pk.Puzzle(
        "square", [[(0, c) for c in a] for a in areas], [[(0, c) for c in range(n)] for n in bars]
    )


def board(rng):
    found = pk.Board(ubongo.card(f"A{rng.randint(9, 30)}"))
    for _ in range(rng.randint(0, 2)):
        if moves := found.moves():
            found.place(*rng.choice(moves))
    return found


def solved(rng):
    return pk.solve(ubongo.card(f"A{rng.randint(9, 30)}"))


def search(rng):
    given = puzzle(rng)
    return [given.placements(label) for label in given.tiles], given.cells


def tree(rng, depth=3):
    return [tree(rng, depth - 1) for _ in range(rng.randint(0, depth))]


def view(rng):
    while True:
        cards = rng.sample(ding.DECK, 14)
        seen = ding.situation(cards[: rng.randint(2, 10)], cards[10 : rng.randint(11, 14)])
        if seen.playable:
            return seen


def pile_of_ten(rng):
    a = rng.choice(ding.DECK)
    b = rng.choice([card for card in ding.DECK if card.number + a.number == 10 and card != a])
    hand, below = rng.sample([card for card in ding.DECK if card not in (a, b)], 2)
    return rng.choice([view(rng), ding.situation([hand], [below, a, b][rng.randint(0, 2) :])])


def log(rng):
    return [(rng.randrange(3), rng.choice(EVENTS)) for _ in range(rng.randint(0, 6))]


def numbers(rng, many, low, high):
    return [rng.randint(low, high) for _ in range(many)]


def squares(rng):
    return frozenset(blob(rng, rng.choice([1, 2, 4, 6, 8]), pk.tiling.SQUARE))


def one(make):
    return lambda rng: (make(rng),)


INPUTS = {
    "total_size overlaps": lambda r: laid_and_area(r)[1:],
    "gaps sticking_out is_exact_cover": laid_and_area,
    "cell_owners": one(lambda r: solved(r).placed),
    "is_up neighbours": one(cell),
    "slide": lambda r: (shape(r), down := r.randint(-3, 3), down + 2 * r.randint(-2, 2)),
    "perimeter mirror slide_home all_turns all_orientations colour_balance": one(shape),
    "in_one_piece": one(lambda r: shape(r) | r.choice([set(), shape(r)])),
    "without_slid_copies": one(lambda r: [blob(r, 2) for _ in range(4)]),
    "same_tile": lambda r: (blob(r, 5), blob(r, 5)),
    "combination_count": one(lambda r: [["x"] * n for n in numbers(r, r.randint(1, 4), 0, 5)]),
    "slides_into all_placements": lambda r: (frozenset(blob(r, 3)), frozenset(blob(r, 10))),
    "brute_force": search,
    "tiles_in_time": lambda r: (r.randint(2, 4), r.randint(1, 30)),
    "count_nodes count_levels": one(tree),
    "next_moves hopeless_cells tightest_cell has_bad_pocket": one(board),
    "solve_board count_solutions": one(lambda r: pk.Board(puzzle(r))),
    "can_make": lambda r: (r.randint(0, 20), numbers(r, r.randint(0, 4), 1, 8)),
    "tromino_ways": one(lambda r: r.randint(0, 12)),
    "fast_tromino_ways": one(lambda r: r.choice([r.randint(0, 12), r.randint(0, 90)])),
    "after_first_domino domino_ways": one(squares),
    "tiles_on_left": one(solved),
    "none_one_many ways_to_share tries_to_solve": one(puzzle),
    "can_follow": lambda r: r.sample(ding.DECK, 2),
    "legal_cards": lambda r: (list((seen := view(r)).hand), seen.top),
    "chance_stuck": one(lambda r: r.randint(1, 30)),
    "simulate_stuck": lambda r: (r.randint(1, 6), r.randint(1, 20)),
    "cards_needed": one(lambda r: r.choice([r.uniform(0.01, 1), 0.8])),
    "left_of": lambda r: (r.randrange(players := r.randint(2, 7)), players),
    "adds_to_ten": one(pile_of_ten),
    "three_of_a_colour highest_first longest_colour my_condition to_provoke": one(view),
    "least_called": lambda r: (view(r), {str(card): r.random() for card in ding.DECK}),
    "whose_turn": lambda r: (log(r), r.randint(3, 5)),
    "cough_counts": lambda r: (log(r), r.randrange(3)),
    "win_share": lambda r: (numbers(r, r.randint(1, 9), 0, 3), r.randrange(4)),
    "margin": lambda r: (r.random(), r.randint(1, 999)),
    "beats_luck": lambda r: (r.randint(0, games := r.randint(20, 500)), games, r.randint(2, 6)),
    "mean_difference": lambda r: (numbers(r, n := r.randint(1, 6), 9, 99), numbers(r, n, 9, 99)),
    "conclusion": lambda r: sorted(n / 2 for n in r.sample(range(-4, 5), 2)),
    "my_card break_time_rules": lambda r: (),
}
MAKERS = {name: make for names, make in INPUTS.items() for name in names.split()}

#: Where several results are right, what they have in common. An invention only has to exist.
ESSENCE = {
    "solve_board": lambda result, given: (result, given.is_solved(), result or len(given.placed)),
    "count_solutions": lambda result, given: (result, len(given.placed)),
    "tightest_cell": lambda result, given: (result in given.empty, len(given.moves(cell=result))),
    "highest_first": lambda card, seen: (card in seen.playable, card.number),
    "longest_colour": lambda card, seen: (
        card in seen.playable,
        sum(other.colour == card.colour for other in seen.hand),
    ),
    "to_provoke": lambda word, seen: (
        word and any(c.condition.after == word and c.condition.kind == "table" for c in seen.hand)
    ),
    "my_card": lambda result: type(result),
    "my_condition": lambda result, seen: result is None,
    "break_time_rules": lambda result: type(result),
}


def plain(value):
    """A value without what no exercise cares about: rounding, and the order of a list."""
    if isinstance(value, list | set | frozenset):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    return round(value, 9) if isinstance(value, float) else value


def behaviour(name, function, arguments):
    """What a call gives, or None if it raises or runs too many lines."""
    file, lines = (
        getattr(function, "__wrapped__", function).__code__.co_filename,
        iter(range(MOST_LINES)),
    )

    def count(frame, event, value):
        if next(lines, None) is None:
            raise TimeoutError
        return count

    arguments = [a.copy() if isinstance(a, pk.Board) else copy.copy(a) for a in arguments]
    random.seed(1)
    before = sys.gettrace()
    with suppress(Exception):
        sys.settrace(lambda frame, *_: count if frame.f_code.co_filename == file else None)
        try:
            result = function(*arguments)
        finally:
            sys.settrace(before)
        return [ESSENCE[name](result, *arguments) if name in ESSENCE else plain(result)]
    return None


def examples(name, worked):
    rng = random.Random(name)
    inputs = [MAKERS[name](rng) for _ in range(TRIES)]
    found = [(arguments, behaviour(name, worked, arguments)) for arguments in inputs]
    assert all(result for _, result in found), f"The worked {name} fails on a random input."
    return found


def differs(name, mutant, examples):
    return any(behaviour(name, mutant, arguments) != result for arguments, result in examples)
