"""Questions on lessons 5 to 8: backtracking, pruning, counting and designing."""

from functools import cache
from itertools import combinations
from random import Random

from puzzlekit.classroom.quiz.questions.question import (
    LETTERS,
    QuizQuestion,
    each_letter,
    lettered,
    letters_of,
    shuffled,
    squares,
)
from puzzlekit.pictures.exhibits import Exhibit
from puzzlekit.text.words import listing
from puzzlekit.tiling.board import Board
from puzzlekit.tiling.grids import SQUARE
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import tilings
from puzzlekit.tiling.shapes import Shape, free_shapes, pieces
from puzzlekit.tiling.strategy import first_empty_cell

DOMINO, BAR = [(0, 0), (0, 1)], [(0, 0), (0, 1), (0, 2)]
TETROMINOES = free_shapes(SQUARE, 4)


def next_try(dice: Random) -> QuizQuestion:
    """At most one tile fits, so neither the order of the tiles nor that of the moves matters."""
    answer = dice.choice("ABCD")
    while True:
        board = _two_moves_in(dice)
        first = first_empty_cell(board)
        fitting = {move.label for move in board.moves(cell=first)}
        room = next(piece for piece in pieces(SQUARE, board.empty) if first in piece)
        if len(board.placed) == 2 and len(fitting) == (answer != "D") and len(room) >= 4:
            break
    unused = shuffled(dice, [label for label in board.unused if label not in fitting])
    for label in fitting:
        unused.insert(LETTERS.index(answer), label)
    laid = [(sorted(cells), "shaded") for cells in board.placed.values()]
    tiles = [Exhibit.of(LETTERS[n], SQUARE, board.puzzle.tiles[x]) for n, x in enumerate(unused)]
    return QuizQuestion(
        "What the solver tries next",
        "The empty squares have dots. A backtracking solver always covers the first of them, in "
        "the order that you read a page. "
        "It may turn and flip tiles, and it does not look ahead. It has just laid the second "
        "of the two tiles on the board, and A, B and C are unused. What does it do next?",
        "letter",
        answer,
        f"Only tile {answer} can cover the first empty square."
        if fitting
        else "No unused tile can cover the first empty square.",
        lettered([*(f"It lays tile {letter}." for letter in "ABC"), "It takes a tile back."]),
        [Exhibit("The board", "square", [(sorted(board.puzzle.cells), "plain"), *laid]), *tiles],
    )


def _two_moves_in(dice: Random) -> Board:
    area = squares(dice, 20, 4, 6)
    board = Board(Puzzle("square", [area], TETROMINOES))
    for _ in range(2):
        if moves := board.moves(cell=first_empty_cell(board)):
            move = dice.choice(sorted(moves, key=lambda move: sorted(move.cells)))
            board.place(move.label, move.cells)
    return board


def coins_tried(dice: Random) -> QuizQuestion:
    count = dice.randint(6, 9)
    while True:
        small, big = sorted(dice.sample(range(3, 13), 2))
        amount, piles = dice.randint(12, 40), list[list[int]]()
        if _pay(amount, [big, small], [], piles) and len(piles[-1]) + 2 <= len(piles) == count:
            break
    return QuizQuestion(
        "Backtracking",
        f"A backtracking solver must pay exactly {amount} with coins worth {big} and {small}, and "
        f"has plenty of each. On each pile it tries the {big} first, and then the {small}. It "
        f"never puts down a coin that would go over {amount}, and it stops when it has paid. "
        "How many times does it put down a coin? Count those that it takes back too.",
        "number",
        str(count),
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
    while True:
        area = squares(dice, 18, 4, 6)
        board, cells = Board(Puzzle("square", [area], [BAR])), dice.sample(sorted(area), 4)
        counts = [len(board.moves(cell=cell)) for cell in cells]
        if sorted(counts)[:2] in ([1, 2], [2, 3]):
            break
    drawing = Exhibit.of("The empty area", SQUARE, area, "plain")
    drawing.labels = list(zip(cells, LETTERS, strict=False))
    return QuizQuestion(
        "The tightest cell",
        "The only tiles are bars of three squares, which may lie across or down. Which of the "
        "squares A to D can be covered by the fewest different moves?",
        "letter",
        letters_of(counts, [min(counts)]),
        f"The numbers of moves are {each_letter(counts)}.",
        exhibits=[Exhibit.of("A bar", SQUARE, BAR), drawing],
    )


def bad_pockets(dice: Random) -> QuizQuestion:
    sizes = sorted(dice.sample(range(3, 10), 3))
    sums = sorted({sum(some) for n in (1, 2, 3) for some in combinations(sizes, n)})
    bad = dice.sample([n for n in range(sizes[0], sum(sizes)) if n not in sums], dice.randint(2, 3))
    pockets = shuffled(dice, bad + dice.sample(sums[:-1], 5 - len(bad)))
    return QuizQuestion(
        "Pruning",
        f"The three unused tiles have {listing(sizes)} triangles. Each of five boards has a pocket "
        "that is cut off from the rest. Which pockets prove, by their size alone, that the board "
        "cannot be finished?",
        "letters",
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
    return QuizQuestion(
        "Counting without listing",
        f"A path is paved with one row of slabs, each {short} or {long} long. The order of the "
        "slabs matters. The table says in how many ways some shorter paths can be paved. In how "
        f"many ways can a path of length {length} be paved?",
        "number",
        str(ways[length]),
        f"ways({length}) = ways({length - short}) + ways({length - long}) = "
        f"{ways[length - short]} + {ways[length - long]}.",
        [
            "length" + "".join(f"{n:5}" for n in known),
            "ways  " + "".join(f"{ways[n]:5}" for n in known),
        ],
    )


def domino_tilings(dice: Random) -> QuizQuestion:
    count = dice.randint(3, 6)
    while True:
        area = squares(dice, 10, 3, 5)
        if len(boards := _domino_covers(area)) == count:
            break
    row, col = min(area)
    across = sum({(row, col), (row, col + 1)} in board.placed.values() for board in boards)
    return QuizQuestion(
        "Dominoes",
        "In how many ways can five dominoes cover this area? The dominoes are all alike, so "
        "swapping two of them does not make a new way.",
        "number",
        str(count),
        f"The domino on the first square lies across in {across}, and down in {count - across}.",
        exhibits=[Exhibit.of("", SQUARE, area, "plain")],
    )


@cache
def _domino_covers(area: Shape) -> list[Board]:
    balanced = sum((row + col) % 2 for row, col in area) == 5
    return list(tilings(Puzzle("square", [area], [DOMINO] * 5))) if balanced else []


def ways_to_share(dice: Random) -> QuizQuestion:
    tiles = sorted(dice.sample(range(1, 8), 5))
    shares = dice.sample(list(combinations(tiles, 3)), dice.randint(2, 5))
    lefts = shuffled(dice, shares + dice.choices(shares, k=6 - len(shares)))
    return QuizQuestion(
        "Ways to share",
        f"A card has the tiles {listing(tiles)}, and six solutions. Here are the tiles that each "
        "solution has in the left area, in the order they were laid. In how many different ways "
        "can the tiles be shared between the left and the right area?",
        "number",
        str(len(shares)),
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
    return QuizQuestion(
        "Generators",
        "How many values does the generator yield before the loop ends?",
        "number",
        str(count),
        f"It yields {listing(sizes)}. The last one ends the loop.",
        code.splitlines(),
    )
