"""Checks and hints for lesson 5, Backtracking."""

from collections.abc import Callable
from itertools import chain, count, product
from typing import Any

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.course.drawing import side_by_side
from puzzlekit.course.exercise import Bug, Exercise, Ordering, Prediction, Reading, WarmUp
from puzzlekit.course.lessons import Solutions
from puzzlekit.course.lessons.samples import (
    SOLVERS,
    boards_on_the_way,
    dominoes,
    rectangle,
    small_puzzles,
    strip_puzzle,
)
from puzzlekit.course.values import shown
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.search import solve, tilings
from puzzlekit.tiling.shapes import Shape
from puzzlekit.tiling.trees.tracing import trace

answers = Solutions(__name__)

Tree = list[Any]
Moves = list[tuple[Any, Shape]]
Solver = Callable[[Board], Any]
LEFT_BEHIND = "Tiles are left on the board that were not there before."
MOST_NODES = 2000


def nested(levels: int) -> Tree:
    return [nested(levels - 1)] if levels > 1 else []


def some_trees() -> list[Tree]:
    trees: list[Tree] = [[]]
    for _ in range(3):
        trees = [[], *([tree] for tree in trees), *map(list, product(trees[:4], repeat=2))]
    trees += [[[], [], []], [[[]], [], [[], [[]]]], [[], nested(30)], [[[]] * 20] * 15]
    return sorted(trees, key=answers.count_nodes)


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
        return "You say False, but this board can be finished."
    if not start.placed.items() <= yours.board.placed.items():
        return "Tiles that were already on the board have been moved or taken off."
    return LEFT_BEHIND if not yours.answer and yours.board != start else None


def reaches_a_solution(yours: Outcome, start: Board) -> bool:
    return bool(trace(yours.solver, start, budget=MOST_NODES).solutions)


def judge_count(yours: Outcome, start: Board) -> str | None:
    expected = sum(1 for _ in tilings(start))
    if not isinstance(yours.answer, int) or (expected > 1 and yours.answer is True):
        return f"Your function returned `{shown(yours.answer)}`, and not a number."
    if yours.board != start:
        return LEFT_BEHIND
    if yours.answer != expected:
        amount = "many" if yours.answer > expected else "few"
        return f"That is too {amount}: this board has {counted(expected, 'solution')}."
    return None


def plain_puzzles() -> list[tuple[set[Any], Moves]]:
    """Strips of triangles and then real cards, each as its cells and its moves."""
    puzzles = list(map(strip_puzzle, [(2,), (1, 2), (2, 2), (1, 2, 3)]))
    puzzles += [*small_puzzles()[5:], ubongo.card("B7")]
    return [(set(p.cells), [(n, c) for n in p.tiles for c in p.placements(n)]) for p in puzzles]


def judge_cover(yours: Any, empty: set[Any], moves: Moves) -> str | None:
    if answers.cover_area(empty, moves) is None:
        return None if yours is None else "These moves cannot cover it, so the answer is `None`."
    if not isinstance(yours, dict):
        return "These moves can cover it. Return a dictionary from each tile's number to its cells."
    if any((number, frozenset(cells)) not in moves for number, cells in yours.items()):
        return "One of your tiles lies where none of its moves puts it."
    is_exact = sorted(chain(*yours.values())) == sorted(empty)
    return None if is_exact else "Your tiles do not cover each empty cell exactly once."


def draw_nodes(yours: Any, expected: int, tree: Tree, levels: bool = False) -> Any:
    """The tree with a number in each node: its level, or else its place in the count."""
    from puzzlekit.pictures.sketches import Sketch, plot_nodes

    numbers = count(1)

    def grow(branches: Tree, level: int) -> Sketch:
        label = str(level if levels else next(numbers))
        return Sketch(label, [grow(branch, level + 1) for branch in branches])

    words = "with the level of each node" if levels else "has a node for each pair of brackets"
    return plot_nodes(grow(tree, 1), f"The tree {tree}\n{words}.") if len(str(tree)) < 60 else None


def draw_tree(yours: Any, expected: Any, start: Board) -> Any:
    """The learner's own search, in which the tracer marks the fault."""
    return trace(yours.solver, start, budget=MOST_NODES).plot() if yours else start.plot()


def draw_moves(yours: Any, expected: list[Move], start: Board) -> Any:
    boards = {"The board": start}
    for caption, moves in [("Yours", yours or []), ("Expected", expected)]:
        for number, (label, cells) in enumerate(moves[:4], start=1):
            after = Board(start.puzzle, {**start.placed, label: cells})
            boards[f"{caption}\n{number} of {len(moves)}"] = after
    return pk.plot_boards(boards)


GRID = "triangle"
EXERCISES = [
    Exercise(
        answers.count_nodes,
        cases=some_trees,
        draw=draw_nodes,
        hints=[
            "A tree is one node at the top, plus all the nodes of each branch.",
            "Start at 1. For each `branch in tree`, add `count_nodes(branch)`.",
            "A tip has no branches, so the loop does nothing: that is where the recursion stops.",
        ],
    ),
    Exercise(
        answers.count_levels,
        extension=True,
        cases=some_trees,
        draw=lambda yours, expected, tree: draw_nodes(yours, expected, tree, levels=True),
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
        cases=lambda: [*starts(), Board(dominoes(rectangle(2, 13)))],
        lines=5_000_000,
        draw=draw_tree,
        hints=[
            "A solved board can be finished in exactly one way: by doing nothing.",
            "Keep a `total`. For each move: place it, add `count_solutions(board)`, take it back.",
        ],
    ),
    # The short route leaves out the last sitting, so marking counts these apart from the core.
    Exercise(
        answers.moves_left,
        extension=True,
        any_order=True,
        cases=lambda: [(moves, *moves[n]) for _, moves in plain_puzzles()[1:] for n in (0, -1)],
        hints=[
            "Go through the moves with `for other, place in moves`, and keep some of them.",
            "Keep `(other, place)` if `other != number` and `len(place & cells) == 0`.",
        ],
    ),
    Exercise(
        answers.cover_area,
        extension=True,
        kits_own=[*SOLVERS, Board.place, Board.moves],
        judge=judge_cover,
        cases=plain_puzzles,
        draw=lambda yours, _, empty, moves: side_by_side(GRID, {"Empty": empty, **(yours or {})}),
        hints=[
            "The base case: if `len(empty) == 0`, no more tiles are needed, so return `{}`.",
            "For each `number, cells in moves`, ask whether `min(empty) in cells`.",
            "Then `found = cover_area(empty - cells, moves_left(moves, number, cells))`.",
            "If `found is not None`, set `found[number] = cells`, and return `found`.",
        ],
    ),
]

PRACTICE = [
    Prediction(
        "amounts_to_pay",
        usual="11 6 1 3 0",
        why="""Two 5s leave 1, and no coin fits. That call returns `False`. The call for 6 was
        waiting: it takes its 5 back, and tries a 3. One more 3 leaves 0.

        To watch it, run `step_through(pay, 11, [])` in a new cell.""",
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
    WarmUp(
        answers.source("count_boxes"),
        cases=map(nested, [1, 2, 3, 4, 30]),
        hints=[
            "The base case: if `box == []`, there is just this 1 box.",
            "Otherwise there is this box, and all those that `count_boxes(box[0])` finds.",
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
        "first_fit_on_a7",
        formerly="hasty_solves",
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
    Reading(
        "rest_of_the_moves",
        usual=1,
        why="Only tile 2 is left, and one of its two places covers `(0, 0)`. The other one fits.",
    ),
]
