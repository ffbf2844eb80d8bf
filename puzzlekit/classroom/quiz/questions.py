"""The kinds of question for each lesson.

A kind is a function that takes dice and makes a question. Its sizes are fixed, so that one throw
is about as hard as another. In a big quiz a kind runs short of new questions and is thrown again
and again, so the kinds keep what they have worked out about each shape.
"""

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import prod
from random import Random
from typing import TypeVar

from puzzlekit import Board, Puzzle, tilings
from puzzlekit.ding import DECK, card, proportion, situation
from puzzlekit.ding.vocabulary import left_of
from puzzlekit.pictures.exhibits import Exhibit
from puzzlekit.text.words import listing
from puzzlekit.tiling import SQUARE, TRIANGLE, first_empty_cell, free_shapes, orientations, pieces
from puzzlekit.tiling.grids import Cell, Grid, points_up
from puzzlekit.tiling.shapes import Shape, border, free_form

Thing = TypeVar("Thing")

LETTERS = "ABCDEF"
INSTRUCTIONS = {
    "number": "Give a whole number.",
    "letter": "Give one letter.",
    "letters": "Give every letter that is right. There may be one, or more.",
}
CORNER = frozenset({(0, 0), (1, 0), (1, 1)})
DOMINO, BAR = [(0, 0), (0, 1)], [(0, 0), (0, 1), (0, 2)]
TETROMINOES = free_shapes(SQUARE, 4)
#: The cards whose words are about the top three numbers, and can be read in one way only.
ABOUT_THE_PILE = ["red 1", "orange 3", "orange 6", "yellow 2", "green 1", "pink 2", "black 2"]
HOUSE_RULES = [
    "everyone swaps hands at a 9",
    "a 1 skips the next player",
    "a 5 turns the play round",
    "you may play two 3s at once",
    "you may pass once in a game",
    "hands are held face up",
]


@dataclass
class QuizQuestion:
    title: str
    text: str
    form: str  # a key of INSTRUCTIONS
    #: A number, or letters in the order of the alphabet.
    answer: str
    why: str
    #: Lines that are set like code, below the text and the pictures.
    lines: list[str] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)

    @property
    def instruction(self) -> str:
        return INSTRUCTIONS[self.form]

    def as_asked(self) -> str:
        """All that a pupil is shown."""
        return repr((self.text, self.lines, self.exhibits))


Maker = Callable[[Random], QuizQuestion]


def asked(
    title: str, text: str, answer: object, why: str, lines: Iterable = (), exhibits: Iterable = ()
) -> QuizQuestion:
    """The answer is a number, one letter, or a list of all the right letters."""
    form = {int: "number", str: "letter", list: "letters"}[type(answer)]
    written = "".join(answer) if isinstance(answer, list) else str(answer)
    return QuizQuestion(title, text, form, written, why, list(lines), list(exhibits))


def lettered(choices: Iterable[object]) -> list[str]:
    return [f"{letter}:  {choice}" for letter, choice in zip(LETTERS, choices, strict=False)]


def letters_of(choices: Sequence[Thing], right: Collection[Thing]) -> list[str]:
    return [LETTERS[n] for n, choice in enumerate(choices) if choice in right]


def each_letter(facts: Iterable[object]) -> str:
    """A fact about each choice, for the key."""
    return listing(f"{letter}: {fact}" for letter, fact in zip(LETTERS, facts, strict=False))


def shuffled(dice: Random, things: Iterable[Thing]) -> list[Thing]:
    row = list(things)
    dice.shuffle(row)
    return row


def block(rows: int, columns: int) -> Shape:
    return frozenset((row, col) for row in range(rows) for col in range(columns))


def blob(dice: Random, grid: Grid, size: int, room: Collection[Cell]) -> Shape:
    """A shape in one piece, within the room. It is smaller if it runs out of room."""
    cells, room = frozenset([dice.choice(sorted(room))]), frozenset(room)
    while len(cells) < size and (free := _free_beside(grid, cells, room)):
        cells |= {dice.choice(free)}
    return cells


@lru_cache(maxsize=50_000)
def _free_beside(grid: Grid, cells: Shape, room: Shape) -> list[Cell]:
    return sorted(border(grid, cells) & room)


def areas(dice: Random, size: int, rows: int, columns: int) -> Iterator[Shape]:
    """Endless areas of squares. None has a hole, which could be taken for a part of it."""
    room = block(rows, columns)
    while True:
        area = blob(dice, SQUARE, size, room)
        if all(row in (0, rows - 1) or col in (0, columns - 1) for row, col in room - area):
            yield area


# Lessons 1 to 4: covers, cells, turns and placements


def exact_cover(dice: Random) -> QuizQuestion:
    room = block(3, 7)
    numbers = {cell: n for n, cell in enumerate(sorted(room), start=1)}
    faults = shuffled(dice, ["none", "overlap", "sticking out", "gap"])
    while True:
        area = blob(dice, TRIANGLE, 10, room)
        tries = [_a_try(dice, area, room, fault) for fault in faults]
        if all(tries):
            break
    drawing = Exhibit("", "triangle", [(sorted(room), "blank"), (sorted(area), "shaded")])
    drawing.labels = [(cell, str(n)) for cell, n in numbers.items()]
    return asked(
        "Exact cover",
        "The area is the 10 shaded triangles. Each try below lays three tiles, and lists the "
        "cells under each tile. Which try is an exact cover of the area?",
        LETTERS[faults.index("none")],
        f"The faults are {each_letter(faults)}.",
        lettered("  ".join(_as_set({numbers[c] for c in tile}) for tile in laid) for laid in tries),
        [drawing],
    )


def _a_try(dice: Random, area: Shape, room: Shape, fault: str) -> list[Shape]:
    """Three tiles that cover the area but for the fault, or [] if the dice find none."""
    for _ in range(30):
        first = blob(dice, TRIANGLE, dice.choice([3, 4]), area)
        second = blob(dice, TRIANGLE, 3, area - first)
        tiles = shuffled(dice, [first, second, area - first - second])
        if fault != "none":  # One cell moves, so that counting the cells does not show the fault.
            less = tiles[0] - {dice.choice(sorted(tiles[0]))}
            onto = area - tiles[0] if fault == "overlap" else room - area
            free = sorted(border(TRIANGLE, less) & onto)
            if not free:
                continue
            tiles[0] = less if fault == "gap" else less | {dice.choice(free)}
        if all(2 <= len(tile) <= 4 and len(pieces(TRIANGLE, tile)) == 1 for tile in tiles):
            return shuffled(dice, tiles)
    return []


def _as_set(numbers: set[int]) -> str:
    return "{" + ", ".join(map(str, sorted(numbers))) + "}"


def set_signs(dice: Random) -> QuizQuestion:
    while True:
        a, b, c = (set(dice.sample(range(1, 12), 5)) for _ in range(3))
        if a & b and b & c and (a - b) & c:
            break
    left = (a | b) - (b & c)
    return asked(
        "Sets",
        "What does this code print?",
        len(left),
        f"The set is {_as_set(left)}.",
        [f"a = {_as_set(a)}", f"b = {_as_set(b)}", f"c = {_as_set(c)}"]
        + ["print(len((a | b) - (b & c)))"],
    )


def touching_cells(dice: Random) -> QuizQuestion:
    cell = row, col = dice.randint(11, 48), dice.randint(11, 48)
    side, other = dice.choice([-1, 1]), dice.choice([-1, 1])
    steps = [(-1, 0), (1, 0), (0, side), (other, side), dice.choice([(0, -side), (0, 2 * other)])]
    choices = shuffled(dice, [(row + down, col + across) for down, across in steps])
    near = TRIANGLE.neighbours(cell)
    way = "up" if points_up(cell) else "down"
    return asked(
        "Neighbours",
        "A triangle (row, col) points up when row + col is even. Rows count downwards. Which of "
        f"these triangles share an edge with {cell}?",
        letters_of(choices, near),
        f"It points {way}, so its neighbours are {listing(near)}.",
        lettered(choices),
    )


def outer_edges(dice: Random) -> QuizQuestion:
    while True:
        shape = blob(dice, TRIANGLE, dice.randint(11, 14), block(3, 9))
        if len(pieces(TRIANGLE, {(r - 2, c - 2) for r, c in block(7, 13)} - shape)) == 1:
            break  # It has no hole, whose edges one might count or not.
    edges = sum(near not in shape for cell in shape for near in TRIANGLE.neighbours(cell))
    return asked(
        "Perimeter",
        "Each side of a small triangle is 1 long. How long is this shape's perimeter?",
        edges,
        f"Its {len(shape)} triangles have {3 * len(shape)} sides, and "
        f"{3 * len(shape) - edges} of those lie inside it.",
        exhibits=[Exhibit.of("", TRIANGLE, shape)],
    )


@cache
def _tiles(size: int, ways: int) -> list[Shape]:
    """The tiles of so many triangles that can lie in so many ways."""
    return [t for t in free_shapes(TRIANGLE, size) if len(orientations(TRIANGLE, t)) == ways]


def same_tile(dice: Random) -> QuizQuestion:
    tiles = dice.sample(_tiles(7, 12), 4)
    first = dice.choice(orientations(TRIANGLE, tiles[0]))
    flipped = orientations(TRIANGLE, first)[7:]  # The first six are only turned.
    others = [dice.choice(orientations(TRIANGLE, tile)) for tile in tiles[1:]]
    choices = shuffled(dice, [dice.choice(flipped), *others])
    answer = LETTERS[[free_form(TRIANGLE, choice) for choice in choices].index(tiles[0])]
    return asked(
        "The same tile",
        "You may slide, turn and flip a tile. Which of A to D is the same tile as the first?",
        answer,
        f"{answer} is the tile, flipped and turned.",
        exhibits=[Exhibit.of("The tile", TRIANGLE, first)]
        + [Exhibit.of(LETTERS[n], TRIANGLE, each, "plain") for n, each in enumerate(choices)],
    )


def ways_to_lie(dice: Random) -> QuizQuestion:
    ways = dice.choice([3, 6, 12])
    tile = dice.choice(_tiles(8, ways) + _tiles(9, ways))
    return asked(
        "Orientations",
        "You may turn this tile in steps of 60 degrees, and flip it. In how many different ways "
        "can it lie on the grid? Count the way that is shown. Sliding does not make a new way.",
        ways,
        f"Six turns on each of two sides make 12 ways, of which {ways} look different.",
        exhibits=[Exhibit.of("", TRIANGLE, dice.choice(orientations(TRIANGLE, tile)))],
    )


def placements(dice: Random) -> QuizQuestion:
    count = dice.randint(7, 11)
    area = next(each for each in areas(dice, 9, 3, 5) if _places_in(each) == count)
    tile = Exhibit.of("The tile", SQUARE, CORNER)
    return asked(
        "Placements",
        "You may slide, turn and flip the tile. In how many places does it fit inside the area? "
        "Two places are different if they do not cover the same three squares.",
        count,
        "It fits 4 times in each full block of 2 by 2, and once in each that lacks one square.",
        exhibits=[tile, Exhibit.of("The area", SQUARE, area, "plain")],
    )


@cache
def _places_in(area: Shape) -> int:
    return len(Board(Puzzle("square", [area], [CORNER])).moves())


def combinations(dice: Random) -> QuizQuestion:
    counts = shuffled(dice, [*dice.sample(range(3, 10), 2), dice.choice([20, 30, 40, 50])])
    return asked(
        "Brute force",
        f"Three different tiles have {listing(counts)} placements. Brute force takes one placement "
        "for each tile, in every way, even if they overlap. How many combinations are there?",
        prod(counts),
        f"Multiply: {' × '.join(map(str, counts))}.",
    )


# Lessons 5 to 8: backtracking, pruning, counting and designing


def next_try(dice: Random) -> QuizQuestion:
    """At most one tile fits, so neither the order of the tiles nor that of the moves matters."""
    answer = dice.choice("ABCD")
    for area in areas(dice, 20, 4, 6):
        board = Board(Puzzle("square", [area], TETROMINOES))
        for _ in range(2):
            if moves := board.moves(cell=first_empty_cell(board)):
                board.place(*dice.choice(sorted(moves, key=lambda move: sorted(move.cells))))
        first = first_empty_cell(board)
        fitting = {move.label for move in board.moves(cell=first)}
        room = next(piece for piece in pieces(SQUARE, board.empty) if first in piece)
        if len(board.placed) == 2 and len(fitting) == (answer != "D") and len(room) >= 4:
            break
    unused = shuffled(dice, [label for label in board.unused if label not in fitting])
    for label in fitting:
        unused.insert(LETTERS.index(answer), label)
    able = f"Only tile {answer}" if fitting else "No unused tile"
    laid = [(sorted(cells), "shaded") for cells in board.placed.values()]
    tiles = [Exhibit.of(LETTERS[n], SQUARE, board.puzzle.tiles[x]) for n, x in enumerate(unused)]
    return asked(
        "What the solver tries next",
        "The empty squares have dots. A backtracking solver always covers the first of them, in "
        "the order that you read a page. It may turn and flip tiles, and it does not look ahead. "
        "It has just laid the second of the two tiles on the board, and A, B and C are unused. "
        "What does it do next?",
        answer,
        f"{able} can cover the first empty square.",
        lettered([*(f"It lays tile {letter}." for letter in "ABC"), "It takes a tile back."]),
        [Exhibit("The board", "square", [(sorted(board.puzzle.cells), "plain"), *laid]), *tiles],
    )


def coins_tried(dice: Random) -> QuizQuestion:
    count = dice.randint(6, 9)
    while True:
        small, big = sorted(dice.sample(range(3, 13), 2))
        amount, piles = dice.randint(12, 40), list[list[int]]()
        if _pay(amount, [big, small], [], piles) and len(piles[-1]) + 2 <= len(piles) == count:
            break
    return asked(
        "Backtracking",
        f"A backtracking solver must pay exactly {amount} with coins worth {big} and {small}, and "
        f"has plenty of each. On each pile it tries the {big} first, and then the {small}. It "
        f"never puts down a coin that would go over {amount}, and it stops when it has paid. "
        "How many times does it put down a coin? Count those that it takes back too.",
        count,
        f"Its piles are {listing('+'.join(map(str, pile)) for pile in piles)}.",
    )


def _pay(amount: int, coins: list[int], pile: list[int], piles: list[list[int]]) -> bool:
    """Whether the pile can be made up to the amount. Each pile on the way goes into `piles`."""
    for coin in coins:
        if sum(pile) + coin <= amount and len(piles) < 20:
            piles.append([*pile, coin])
            if _pay(amount, coins, piles[-1], piles):
                return True
    return sum(pile) == amount


def tightest_square(dice: Random) -> QuizQuestion:
    for area in areas(dice, 18, 4, 6):
        board, cells = Board(Puzzle("square", [area], [BAR])), dice.sample(sorted(area), 4)
        counts = [len(board.moves(cell=cell)) for cell in cells]
        if sorted(counts)[:2] in ([1, 2], [2, 3]):
            break
    drawing = Exhibit.of("The empty area", SQUARE, area, "plain")
    drawing.labels = list(zip(cells, LETTERS, strict=False))
    return asked(
        "The tightest cell",
        "The only tiles are bars of three squares, which may lie across or down. Which of the "
        "squares A to D can be covered by the fewest different moves?",
        LETTERS[counts.index(min(counts))],
        f"The numbers of moves are {each_letter(counts)}.",
        exhibits=[Exhibit.of("A bar", SQUARE, BAR), drawing],
    )


def bad_pockets(dice: Random) -> QuizQuestion:
    sizes = sorted(dice.sample(range(3, 10), 3))
    sums = sorted({sum(some) for n in (1, 2, 3) for some in itertools.combinations(sizes, n)})
    bad = dice.sample([n for n in range(sizes[0], sum(sizes)) if n not in sums], dice.randint(2, 3))
    pockets = shuffled(dice, bad + dice.sample(sums[:-1], 5 - len(bad)))
    return asked(
        "Pruning",
        f"The three unused tiles have {listing(sizes)} triangles. Each of five boards has a pocket "
        "that is cut off from the rest. Which pockets prove, by their size alone, that the board "
        "cannot be finished?",
        letters_of(pockets, bad),
        f"The tiles add up only to {listing(sums)}.",
        lettered(f"a pocket of {size} triangles" for size in pockets),
    )


def longer_path(dice: Random) -> QuizQuestion:
    while True:
        short, long = sorted(dice.sample(range(1, 6), 2))
        length, ways = dice.randint(8, 30), [1]
        for n in range(1, length + 1):
            ways.append(sum(ways[n - slab] for slab in (short, long) if slab <= n))
        if short < 3 and ways[-2] and 15 <= ways[-1] <= 150:
            break
    known = range(length - 8, length - 2)
    top, bottom = "".join(f"{n:5}" for n in known), "".join(f"{ways[n]:5}" for n in known)
    return asked(
        "Counting without listing",
        f"A path is paved with one row of slabs, each {short} or {long} long. The order of the "
        "slabs matters. The table says in how many ways some shorter paths can be paved. In how "
        f"many ways can a path of length {length} be paved?",
        ways[length],
        f"ways({length}) = ways({length - short}) + ways({length - long}) = "
        f"{ways[length - short]} + {ways[length - long]}.",
        [f"length{top}", f"ways  {bottom}"],
    )


def domino_tilings(dice: Random) -> QuizQuestion:
    count = dice.randint(3, 6)
    area = next(each for each in areas(dice, 10, 3, 5) if len(_domino_covers(each)) == count)
    boards, (row, col) = _domino_covers(area), min(area)
    across = sum({(row, col), (row, col + 1)} in board.placed.values() for board in boards)
    return asked(
        "Dominoes",
        "In how many ways can five dominoes cover this area? The dominoes are all alike, so "
        "swapping two of them does not make a new way.",
        count,
        f"The domino on the first square lies across in {across}, and down in {count - across}.",
        exhibits=[Exhibit.of("", SQUARE, area, "plain")],
    )


@cache
def _domino_covers(area: Shape) -> list[Board]:
    balanced = sum((row + col) % 2 for row, col in area) == 5
    return list(tilings(Puzzle("square", [area], [DOMINO] * 5))) if balanced else []


def ways_to_share(dice: Random) -> QuizQuestion:
    tiles = sorted(dice.sample(range(1, 8), 5))
    shares = dice.sample(list(itertools.combinations(tiles, 3)), dice.randint(2, 5))
    lefts = shuffled(dice, shares + dice.choices(shares, k=6 - len(shares)))
    return asked(
        "Ways to share",
        f"A card has the tiles {listing(tiles)}, and six solutions. Here are the tiles that each "
        "solution has in the left area, in the order they were laid. In how many different ways "
        "can the tiles be shared between the left and the right area?",
        len(shares),
        f"The order does not count, so the left has {listing(sorted(shares), last='or')}.",
        [f"solution {n}:  {shuffled(dice, left)}" for n, left in enumerate(lefts, start=1)],
    )


def values_yielded(dice: Random) -> QuizQuestion:
    start, step, count = dice.randint(2, 9), dice.randint(3, 7), dice.randint(4, 8)
    sizes = [start + step * n for n in range(count)]
    limit = dice.randrange(sizes[-2], sizes[-1])
    code = f"""\
def sizes():
    size = {start}
    while True:
        yield size
        size = size + {step}

for size in sizes():
    if size > {limit}:
        break"""
    return asked(
        "Generators",
        "How many values does the generator yield before the loop ends?",
        count,
        f"It yields {listing(sizes)}. The last one ends the loop.",
        code.splitlines(),
    )


# Lessons 9 to 12: the rules of DING!, chances and intervals


def playable_cards(dice: Random) -> QuizQuestion:
    count = dice.randint(2, 3)
    while True:
        top, *hand = dice.sample(DECK, 7)
        playable = [each for each in hand if each.matches(top)]
        if len(playable) == count and len({each.colour == top.colour for each in playable}) == 2:
            break
    return asked(
        "Can I play?",
        f"It is your turn in DING!, and the top card is the {top}. Which of your cards may you "
        "play, without a call?",
        letters_of(hand, playable),
        f"A card must be {top.colour}, or have the number {top.number}.",
        exhibits=[Exhibit(f"Top: {top}", card=str(top))]
        + [Exhibit(f"{LETTERS[n]}: {each}", card=str(each)) for n, each in enumerate(hand)],
    )


def stuck_hand(dice: Random) -> QuizQuestion:
    misses = dice.randint(5, 11)
    size = misses + dice.randint(2, 6)
    return asked(
        "The chance of being stuck",
        f"A small deck has {size} cards, and {size - misses} of them match the top card. You are "
        f"dealt two cards from it. The chance that neither matches is x/{size * (size - 1)}. "
        "What is x?",
        misses * (misses - 1),
        f"The chance is {misses}/{size} × {misses - 1}/{size - 1}.",
    )


def next_player(dice: Random) -> QuizQuestion:
    players = dice.randint(5, 7)
    turns = [dice.randrange(players)]
    lines: list[str] = []
    for what in [dice.choice(["play", "draw"]), "call", *shuffled(dice, ["cough", "play", "draw"])]:
        turn = turns[-1]
        other = dice.choice([seat for seat in range(players) if seat != turn])
        line, seat = {
            "play": ("The player whose turn it is plays a card.", turn),
            "draw": ("The player whose turn it is cannot play, and draws.", turn),
            "call": (f"Seat {other} calls DING!, and the call is upheld.", other),
            "cough": (f"Seat {other} coughs.", other),
        }[what]
        lines.append(f"{len(lines) + 1}. {line}")
        turns.append(turn if what == "cough" else left_of(seat, players))
    return asked(
        "Who plays next",
        f"In a game of DING! the seats are 0 to {players - 1}. Seat 1 is on the left of seat 0, "
        f"and so on round the table. It is the turn of seat {turns[0]}. Then these things happen, "
        "and nobody runs out of cards. Which seat's turn is it now?",
        turns[-1],
        f"After each event, the turn is with seat {listing(turns[1:])}.",
        lines,
    )


def true_conditions(dice: Random) -> QuizQuestion:
    while True:
        pile = dice.sample(DECK, 3)
        conditions = [card(name).condition for name in dice.sample(ABOUT_THE_PILE, 5)]
        true = [each for each in conditions if each.holds(situation(discards=pile))]
        if len(true) == 2:
            break
    places = ["Bottom", "Middle", "Top"]
    return asked(
        "Conditions",
        "The discard pile has these three cards. Which of the conditions are true?",
        letters_of(conditions, true),
        f"From the top down, the numbers are {listing(each.number for each in pile[::-1])}.",
        lettered(conditions),
        [Exhibit(f"{places[n]}: {each}", card=str(each)) for n, each in enumerate(pile)],
    )


def allowed_chances(dice: Random) -> QuizQuestion:
    games = dice.choice([40, 50, 60, 80, 100])
    wins = dice.randint(games // 4, games // 2)
    interval = proportion(wins, games)
    low, high = round(100 * interval.low), round(100 * interval.high)
    # No choice lies at an end of the interval, where rounding would decide.
    inside = dice.sample(range(low + 2, high - 1), dice.randint(2, 3))
    outside = [dice.randint(low - 9, low - 2), dice.randint(high + 2, high + 5), high + 9]
    chances = shuffled(dice, inside + outside[: 5 - len(inside)])
    return asked(
        "What an interval allows",
        f"A bot won {wins} of {games} games. The 95% interval for its true chance of winning is "
        f"{low}% to {high}%. Which of these true chances does that interval allow?",
        letters_of(chances, inside),
        f"The interval allows every chance from {low}% to {high}%.",
        lettered(f"{chance}%" for chance in chances),
    )


def games_needed(dice: Random) -> QuizQuestion:
    games, times = 10 * dice.randint(4, 30), dice.randint(3, 5)
    factors = shuffled(dice, [times, 2 * times, times**2, dice.choice([2, times**3])])
    return asked(
        "How many games",
        f"After {games} games, the interval for a bot's chance of winning is {times} times as wide "
        "as you want it to be. About how many games in all will make it the width that you want?",
        LETTERS[factors.index(times**2)],
        f"It takes {times} × {times} times the games.",
        lettered(games * factor for factor in factors),
    )


def shorter_games(dice: Random) -> QuizQuestion:
    kinds = ["shorter", "longer", "unsure", "unsure", dice.choice(["shorter", "unsure"])]
    lines, kinds = [], shuffled(dice, kinds)
    for rule, kind in zip(dice.sample(HOUSE_RULES, 5), kinds, strict=True):
        margin, clear = dice.randint(20, 45), dice.randint(5, 40)  # in tenths of a turn
        small = -dice.randint(5, margin - 5)
        change = {"shorter": -margin - clear, "longer": margin + clear, "unsure": small}[kind]
        low, high = (change - margin) / 10, (change + margin) / 10
        lines.append(f"{rule:29} {change / 10:+.1f}  (95% interval {low:+.1f} to {high:+.1f})")
    return asked(
        "Drawing a conclusion",
        "Here are made-up results for five house rules: the average turns in a game with the rule, "
        "minus those without it. For which rules does the interval let you conclude that games "
        "are shorter?",
        letters_of(kinds, ["shorter"]),
        "The whole interval must lie below 0.",
        lettered(lines),
    )


def lucky_findings(dice: Random) -> QuizQuestion:
    rules, games = 20 * dice.randint(3, 19), 100 * dice.randint(2, 9)
    return asked(
        "Fishing",
        f"You test {rules} house rules on {games} games each. In truth, none of them changes the "
        "length of a game. For each rule you work out a 95% interval for the change. On average, "
        "how many of the intervals will leave out 0?",
        rules // 20,
        f"A 95% interval misses the truth one time in twenty: {rules} / 20.",
    )


#: By the lesson's number.
MAKERS: dict[int, list[Maker]] = {
    1: [exact_cover, set_signs],
    2: [touching_cells, outer_edges],
    3: [same_tile, ways_to_lie],
    4: [placements, combinations],
    5: [next_try, coins_tried],
    6: [tightest_square, bad_pockets],
    7: [longer_path, domino_tilings],
    8: [ways_to_share, values_yielded],
    9: [playable_cards, stuck_hand],
    10: [next_player, true_conditions],
    11: [allowed_chances, games_needed],
    12: [shorter_games, lucky_findings],
    # The two projects put the ideas of lessons 5 and 11 to work.
    13: [coins_tried, next_try],
    14: [allowed_chances, games_needed],
}
