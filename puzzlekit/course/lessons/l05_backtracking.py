"""Checks and hints for lesson 5, Backtracking."""

from collections.abc import Callable
from itertools import count, product
from typing import Any

from puzzlekit.course.exercise import Exercise
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import (
    SOLVERS,
    boards_on_the_way,
    dominoes,
    rectangle,
    small_puzzles,
)
from puzzlekit.course.practice.tasks import Bug, Ordering, Prediction, Reading
from puzzlekit.course.values import shown
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.search import solve, tilings
from puzzlekit.tiling.trees.tracing import trace

answers = Solutions(__name__)

Tree = list[Any]
Solver = Callable[[Board], Any]
LEFT_BEHIND = "Tiles are left on the board that were not there before."
MOST_NODES = 2000


def small_trees() -> list[Tree]:
    trees: list[Tree] = [[]]
    for _ in range(3):
        trees = [[], *([tree] for tree in trees), *map(list, product(trees[:4], repeat=2))]
    return sorted([*trees, [[], [], []], [[[]], [], [[], [[]]]]], key=answers.count_nodes)


def count_tips(tree: Tree) -> int:
    return sum(map(count_tips, tree)) or 1


def starts() -> list[Board]:
    """Empty boards, then half-filled ones, with and without a solution."""
    halfway = [board for board in boards_on_the_way() if 0 < len(board.unused) < 4]
    return [*map(Board, small_puzzles()), *halfway[::4]]


class Outcome:
    """What a solver returned, and the board as it left it."""

    def __init__(self, solver: Solver, start: Board) -> None:
        self.solver, self.board = solver, start.copy()
        self.answer = solver(self.board)

    def __repr__(self) -> str:
        return f"returned {self.answer!r}, and left {self.board!r}"

    def __deepcopy__(self, memo: object) -> "Outcome":
        return self


def judge_solver(yours: Outcome, start: Board) -> str | None:
    if yours.answer not in (True, False):
        return f"Your function returned `{shown(yours.answer)}`, and not `True` or `False`."
    if yours.answer and not yours.board.is_solved():
        if reaches_a_solution(yours, start):
            return "You say True, and the board was solved on the way, but tiles were taken back."
        return "You say True, but the board is not solved."
    if not yours.answer and solve(start):
        if reaches_a_solution(yours, start):
            return "Your search reaches a solved board, but in the end it says False."
        if deepest(yours, start) == 1 < len(start.unused):
            return "You say False, but this board can be finished. You never lay a second tile."
        return "You say False, but this board can be finished."
    if not start.placed.items() <= yours.board.placed.items():
        return "Tiles that were already on the board have been moved or taken off."
    return LEFT_BEHIND if not yours.answer and yours.board != start else None


def reaches_a_solution(yours: Outcome, start: Board) -> bool:
    return bool(trace(yours.solver, start, budget=MOST_NODES).solutions)


def deepest(yours: Outcome, start: Board) -> int:
    """The most tiles that the solver has added at any one time."""
    return max(node.depth for node in trace(yours.solver, start, budget=MOST_NODES).nodes)


def judge_count(yours: Outcome, start: Board) -> str | None:
    expected = sum(1 for _ in tilings(start))
    if not isinstance(yours.answer, int) or (expected > 1 and yours.answer is True):
        return f"Your function returned `{shown(yours.answer)}`, and not a number."
    if yours.board != start:
        return LEFT_BEHIND
    if yours.answer > expected:
        return f"That is too many: this board has {counted(expected, 'solution')}."
    if yours.answer < expected:
        return f"That is too few: this board has {counted(expected, 'solution')}."
    return None


def draw_nodes(yours: Any, expected: int, tree: Tree) -> Any:
    from puzzlekit.pictures.tiling.sketches import Twig, plot_twigs

    numbers = count(1)

    def grow(branches: Tree) -> Twig:
        return Twig(str(next(numbers)), [grow(branch) for branch in branches])

    return plot_twigs(grow(tree), f"The tree {tree}\nhas a node for each pair of brackets.")


def draw_levels(yours: Any, expected: int, tree: Tree) -> Any:
    from puzzlekit.pictures.tiling.sketches import Twig, plot_twigs

    def grow(branches: Tree, level: int) -> Twig:
        return Twig(str(level), [grow(branch, level + 1) for branch in branches])

    return plot_twigs(grow(tree, 1), f"The tree {tree}\nwith the level of each node.")


def draw_tree(yours: Any, expected: Any, start: Board) -> Any:
    """The learner's own search, in which the tracer marks the fault."""
    return trace(yours.solver, start, budget=MOST_NODES).plot() if yours else start.plot()


def draw_moves(yours: Any, expected: list[Move], start: Board) -> Any:
    from puzzlekit.pictures.tiling.shapes import plot_boards

    boards = {"The board": start}
    for caption, moves in [("Yours", yours or []), ("Expected", expected)]:
        for number, (label, cells) in enumerate(moves[:4], start=1):
            after = Board(start.puzzle, {**start.placed, label: cells})
            boards[f"{caption}\n{number} of {len(moves)}"] = after
    return plot_boards(boards)


EXERCISES = [
    Exercise(
        answers.count_nodes,
        cases=small_trees,
        draw=draw_nodes,
        mistakes={
            lambda tree: 1 + len(tree): (
                "You count only the top and its branches. A branch can have branches too."
            ),
        },
        hints=[
            "A tree is one node at the top, plus all the nodes of each branch.",
            "Start at 1. For each `branch in tree`, add `count_nodes(branch)`.",
            "A tip has no branches, so the loop does nothing: that is where the recursion stops.",
        ],
    ),
    Exercise(
        answers.count_levels,
        extension=True,
        cases=small_trees,
        draw=draw_levels,
        hints=[
            "A tree has one level more than its tallest branch.",
            "Start `tallest` at 0. For each branch, keep `count_levels(branch)` if it is bigger.",
        ],
    ),
    Exercise(
        answers.next_moves,
        any_order=True,
        cases=boards_on_the_way,
        draw=draw_moves,
        mistakes={
            lambda board: board.moves(cell=min(board.puzzle.cells)): (
                "Those are the moves on the board's first cell, which may be covered already."
            ),
        },
        hints=[
            "Two rows of the table are all that you need.",
            "Find the first empty cell, and hand it to `board.moves(cell=...)`.",
        ],
    ),
    Exercise(
        answers.solve_board,
        kits_own=SOLVERS,
        run=Outcome,
        judge=judge_solver,
        cases=starts,
        draw=draw_tree,
        hints=[
            "Begin with the base case, where there is nothing to do: `if board.is_solved()`.",
            "Loop over `next_moves(board)`. Place the move, then call `solve_board(board)`.",
            "If that call says True, return True at once. Otherwise take the move back.",
            "Only when the loop has run out of moves, return False.",
        ],
    ),
    Exercise(
        answers.count_solutions,
        kits_own=SOLVERS,
        extension=True,
        run=Outcome,
        judge=judge_count,
        cases=starts,
        draw=draw_tree,
        hints=[
            "A solved board can be finished in exactly one way: by doing nothing.",
            "Keep a `total`. For each move: place it, add `count_solutions(board)`, take it back.",
        ],
    ),
]

PRACTICE = [
    Prediction(
        "amounts_to_pay",
        usual="11 6 1 3 0",
        why="""Two 5s leave 1, and no coin fits. That call returns `False`. The call for 6 was
        waiting: it takes its 5 back, and tries a 3. One more 3 leaves 0.""",
    ),
    Reading(
        "echo_from_two",
        usual="2 1 1 2",
        why="""`echo(2)` prints 2, and waits while `echo(1)` prints 1 twice. Then it goes on, and
        its own `number` is still 2. To watch, run `step_through(echo, 2)`.""",
    ),
    Bug(
        answers.source("fold_layers"),
        fix=("return 0", "return 1"),
        cases=range(1, 7),
        hints=[
            "Run `step_through(fold_layers, 2)`. Which call is the first to return a wrong number?",
            "Look at the base case. How many layers has a sheet with no fold?",
        ],
    ),
    Reading(
        "tiles_while_trying",
        usual="1 1",
        why="Each move is taken back before the next, so each is tried on the same empty board.",
    ),
    Ordering(
        '''
        def finish_in_one(board):
            """Finish the board with one move, or leave it as it was and return False."""
            for move in board.moves():
                board.place(move.label, move.cells)
                if board.is_solved():
                    return True
                board.take_back(move.label)
            return False
        ''',
        cases=[Board(dominoes(rectangle(rows, 2))) for rows in (1, 2, 3)],
        may_change_input=True,
        hints=[
            "For each move: make it, look at the board, and undo it if it did not help.",
            "You can only say False when every move has been tried.",
        ],
    ),
    Bug(
        answers.source("can_pay"),
        fix=("\n        return False", "\n    return False"),
        cases=range(15),
        hints=[
            "Run `step_through(can_pay, 3)`. Which coins does it try?",
            "It may only give up after the loop. Look at how far the last line is indented.",
        ],
    ),
    Prediction(
        "hasty_solves",
        usual=False,
        why="""It reaches a dead end and gives up, although the card has a solution. The note in
        the picture names its fault: it never takes a tile back.""",
    ),
    Prediction(
        "boards_for_a7",
        usual=15,
        why="""Each dead end throws away every combination that starts with those moves. To save
        room, the picture folds a few boards into a stack.""",
    ),
]
