"""Functions as learners write them, for the tests of `step_through`."""

import linecache
from itertools import count

_cells = count()


def run_cell(source, namespace=None):
    """Run code as a notebook does, which keeps the text of each run under a name of its own."""
    namespace = {"__name__": "__main__"} if namespace is None else namespace
    file = f"<cell {next(_cells)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), namespace)
    return namespace


FACTORIAL = """\
def factorial(n):
    if n == 0:
        return 1
    return n * factorial(n - 1)
"""

PAY = """\
def pay(amount, pile):
    print(pile, amount)
    if amount == 0:
        return True
    for coin in [5, 3]:
        if coin <= amount:
            pile.append(coin)
            if pay(amount - coin, pile):
                return True
            pile.pop()
    return False
"""

QUEENS = """\
def is_safe(placed, row, col):
    return all(c != col and abs(c - col) != row - r for r, c in placed)

def queens(size, placed):
    if len(placed) == size:
        return 1
    row = len(placed)
    free = [col for col in range(size) if is_safe(placed, row, col)]
    return sum(queens(size, placed + [(row, col)]) for col in free)
"""

SOLVER = """\
def next_moves(board):
    first = min(board.empty)
    return board.moves(cell=first)

def solve(board):
    if board.is_solved():
        return True
    for move in next_moves(board):
        board.place(move.label, move.cells)
        if solve(board):
            return True
        board.take_back(move.label)
    return False
"""

TOWERS = """\
class Towers:
    def __init__(self, discs):
        self.pegs = {"A": list(range(discs, 0, -1)), "B": [], "C": []}

    def __repr__(self):
        raise SystemExit("A recording must not run the learner's code to show a value.")

    def move(self, discs, start, goal, spare):
        if discs:
            self.move(discs - 1, start, spare, goal)
            self.pegs[goal].append(self.pegs[start].pop())
            self.move(discs - 1, spare, goal, start)

def hanoi(discs):
    Towers(discs).move(discs, "A", "C", "B")
"""

SUBSETS = """\
def subsets(items):
    if not items:
        yield []
        return
    for rest in subsets(items[1:]):
        yield rest
        yield [items[0], *rest]
"""
