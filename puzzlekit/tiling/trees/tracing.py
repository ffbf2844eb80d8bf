"""Trees of the learner's own searches: by code, and by hand.

A solver is given a `TracedBoard`, which writes all that is done with it, and with its copies,
into a tree.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from puzzlekit.text.blame import blame_learner, learners_lines
from puzzlekit.text.words import brief
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.errors import PuzzleError, whole_number
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.puzzle import Cells
from puzzlekit.tiling.strategy import Choice, DeadEnd, nothing_fits, uncovered_cell
from puzzlekit.tiling.trees.recording import find_cut_off, find_repeat, starting_board
from puzzlekit.tiling.trees.tree import BUDGET, WENT_BACK, Fault, SearchTree
from puzzlekit.tiling.validation import Label

MOST_IDLE_CALLS = 200_000  # A solver that uses its board this often without a move is stopped.
NO_MOVES = DeadEnd("no moves", "No unused tile fits anywhere.")
CHANGED_MIND = DeadEnd("taken back", "You placed nothing more on this board.")
ENDLESS_LOOP = (
    "The solver used the board {calls:,} times without placing a tile. "
    "Is there a loop that never ends?"
)
LEFT_AT_END = "Tile {label} was never taken back: it was still there when the solver ended."
LEFT_AT_NEXT_MOVE = (
    "Tile {label} was never taken back: it was still there when the solver tried its next move."
)
LEFT_AT_TAKE_BACK = (
    "Tile {label} was never taken back: it was still there when the solver took back "
    "tile {older}, an older one."
)

Answers = dict[Choice | None, list[Move]]  # What `moves` gave for a cell, a tile or everything.


class Halt(BaseException):
    """Stops a solver. It is no Exception, so that `except Exception` lets it through."""


class Log:
    """What all the boards of one traced search share."""

    def __init__(self, tree: SearchTree, budget: int) -> None:
        self.tree, self.budget = tree, budget
        self.recording, self.halted = True, False
        self.idle_calls = 0
        self.left_at: dict[int, int] = {}  # The tree's size when a board last left each node.
        self.saw_solution_at = 0  # The tree's size when a board last said that it was solved.
        self.backtracking = True  # Was the last move made on a board that takes moves back?
        self.stale_move: PuzzleError | None = None  # The refusal of a move from an older board.

    def halt(self, fault: Fault | None = None) -> None:
        """Stop the solver: at a fault, or else at the budget."""
        self.halted, self.tree.stopped = True, "error" if fault else "budget"
        self.tree.faults += [fault] if fault else []
        raise Halt

    def count_call(self, node: int) -> None:
        """Note that the solver used a board. If it has caught a Halt, raise another."""
        if not self.recording:
            return
        if self.halted:
            raise Halt
        self.idle_calls += 1
        if self.idle_calls > MOST_IDLE_CALLS:
            sentence = ENDLESS_LOOP.format(calls=MOST_IDLE_CALLS)
            self.halt(Fault("runaway", node, sentence))


class TracedBoard(Board):
    """A board that knows its node in the tree."""

    def __init__(self, log: Log) -> None:
        self.log, self.node, self.takes_back = log, 0, True
        self.answers: dict[int, Answers] = {}  # For this node and those above it.
        super().__init__(log.tree.puzzle)
        for label, cells in log.tree.start.placed.items():
            super().place(label, cells)

    def is_solved(self) -> bool:
        self.log.count_call(self.node)
        if solved := super().is_solved():
            self.log.saw_solution_at = len(self.log.tree)
        return solved

    def moves(self, tile: Label | None = None, cell: Cell | None = None) -> list[Move]:
        self.log.count_call(self.node)
        moves = super().moves(tile, cell)
        if self.log.recording and (tile is None or cell is None):
            choice = tile if cell is None else (int(cell[0]), int(cell[1]))
            self.answers.setdefault(self.node, {})[choice] = list(moves)
            node = self.log.tree.nodes[self.node]
            if not (moves or node.children or node.solved or node.why or tile in self._placed):
                node.choice, node.why = choice, NO_MOVES if choice is None else nothing_fits(choice)
        return moves

    def place(self, label: Label, cells: Cells) -> None:
        log = self.log
        log.count_call(self.node)
        try:
            super().place(label, cells)
        except PuzzleError as refusal:
            if any(move == (label, cells) for move in self._offered_higher_up()):
                log.stale_move = refusal
            raise
        if log.recording:
            if len(log.tree) == log.budget:
                log.halt()
            self._note(Move(label, self._placed[label]))

    def take_back(self, label: Label) -> None:
        log, node = self.log, self.log.tree.nodes[self.node]
        log.count_call(self.node)
        super().take_back(label)
        if not log.recording:
            return
        if node.move is None:
            sentence = f"The solver took back tile {label}, which was there from the start."
            log.halt(Fault("error", 0, sentence))
        elif node.move.label != label:
            log.halt(never_taken_back(log.tree, self.node, LEFT_AT_TAKE_BACK, older=label))
        log.tree.steps.append(("back", self.node))
        log.left_at[self.node] = len(log.tree)
        self.answers.pop(self.node, None)
        self.node, self.takes_back, log.backtracking = node.parent, True, True

    def copy(self) -> Board:
        self.log.count_call(self.node)
        twin: Any = super().copy()
        twin.answers = {self.node: self.answers.setdefault(self.node, {})}
        twin.takes_back = False
        return twin

    def __del__(self) -> None:
        """A solver that copies boards takes nothing back: it goes back by dropping a copy."""
        if self.log.recording and not self.takes_back:
            self.log.left_at[self.node] = len(self.log.tree)

    def _note(self, move: Move) -> None:
        """Add the move to the tree, with a guess at the cell or tile that was being decided."""
        tree, answers = self.log.tree, self.answers.get(self.node, {})
        parent = tree.nodes[self.node]
        if not parent.children:
            fitting = [choice for choice in reversed(answers) if move in answers[choice]]
            parent.choice = min(fitting, key=lambda choice: len(answers[choice]), default=None)
            parent.why, parent.options = None, len(answers.get(parent.choice, []))
        if move not in answers.get(parent.choice, []) or len(parent.children) >= parent.options:
            parent.choice, parent.options = None, 0
        self.node = tree.add(self.node, move, solved=super().is_solved())
        tree.steps.append(("try", self.node))
        self.log.idle_calls, self.log.backtracking = 0, self.takes_back

    def _offered_higher_up(self) -> Iterator[Move]:
        """The moves that were legal on the way here, before the last tile was laid."""
        for node, answers in self.answers.items():
            if node != self.node:
                for moves in answers.values():
                    yield from moves


def never_taken_back(tree: SearchTree, node: int, sentence: str, **blanks: object) -> Fault:
    """The fault of leaving this node's tile on the board, and going on to do something else."""
    label = tree.moves(node)[-1].label
    return Fault("never taken back", node, sentence.format(label=label, **blanks))


def trace(solver: Callable[[Board], Any], puzzle: Any, *, budget: int = BUDGET) -> SearchTree:
    """Call `solver(board)` on a new board, and return the tree of what it did.

    The solver may place and take back, or place on copies, and may return or yield anything.
    `tree.result` is its answer, and `tree.faults` says where it went wrong.
    """
    if not callable(solver):
        raise PuzzleError(
            f"Expected your solver, not {brief(solver)}. Pass the function itself, "
            "with no brackets after its name: pk.trace(solve, puzzle)."
        )
    name = getattr(solver, "__name__", "<lambda>").replace("<lambda>", "your solver")
    budget = whole_number("budget", budget, 1)
    tree = SearchTree(starting_board(puzzle), name)
    log = Log(tree, budget)
    board = TracedBoard(log)
    try:
        with suppress(Halt):
            tree.result = _run(solver, board)
    except Exception as error:
        if len(tree) == 1:
            blame_learner(error, "The solver stopped before its first move, so there is no tree.")
            raise
        _note_error(log, error)
    finally:
        log.recording = False
    _close(log)
    if tree.stopped == "budget":
        tree.rerun = partial(trace, solver, tree.start, budget=2 * budget)
    return tree


def _run(solver: Callable[[Board], Any], board: TracedBoard) -> Any:
    result = solver(board)
    if not isinstance(result, Iterator):
        return result
    answers = []
    for answer in result:  # A generator does its work only when it is asked.
        board.log.count_call(board.node)
        answers.append(Board(answer.puzzle, answer.placed) if isinstance(answer, Board) else answer)
    return answers


def _last_node(tree: SearchTree) -> int:
    """Where the board stood after the last step."""
    event, node = tree.steps[-1]
    return tree.nodes[node].parent if event == "back" else node


def _note_error(log: Log, error: Exception) -> None:
    tree, node = log.tree, _last_node(log.tree)
    tree.error = error
    if log.halted:
        return
    tree.stopped = "error"
    if error is log.stale_move and node:
        tree.faults.append(never_taken_back(tree, node, LEFT_AT_NEXT_MOVE))
        return
    kind, words = type(error).__name__, str(error)[:300]
    if lines := learners_lines(error):
        _, number, function = lines[-1]
        sentence = f"The solver stopped with {kind} in {function}, line {number}: {words}"
    else:
        sentence = f"The solver stopped with {kind}: {words}"
    tree.faults.append(Fault("error", node, sentence))


def _close(log: Log) -> None:
    """Work out how the solver ended and what it was done with, then look for faults."""
    tree, last = log.tree, _last_node(log.tree)
    if tree.complete and _stopped_at_solution(log):
        tree.stopped = "solution"
    elif tree.complete and last and log.backtracking:
        tree.faults.append(never_taken_back(tree, last, LEFT_AT_END))
        tree.stopped = "error"
    if not tree.complete:
        _mark_unfinished(log, last)
    for node in tree.nodes:
        if not (node.children or node.solved or node.unfinished or node.why):
            node.why = WENT_BACK
    tree.add_up()
    if len(tree) == 1 and isinstance(tree.result, Board) and tree.result != tree.start:
        sentence = "The solver made a new Board. Use the one it is given, or board.copy()."
        tree.faults.append(Fault("error", 0, sentence))
    else:
        find_cut_off(tree)
    if tree.result is False and tree.solutions:
        sentence = "This board is solved, but the solver returned False. Is a `return` missing?"
        tree.faults.append(Fault("answer lost", tree.solutions[0], sentence))
    find_repeat(tree)


def _stopped_at_solution(log: Log) -> bool:
    """Was a solution the last thing the solver saw, and did it then stop short?"""
    tree = log.tree
    if not (tree.nodes[-1].solved or log.saw_solution_at == len(tree)):
        return False
    if tree.result is True or isinstance(tree.result, Board | dict):
        return True
    counted_all = isinstance(tree.result, int) or len(tree.solutions) > 1
    return not counted_all and (_last_node(tree) > 0 or len(tree) == 1)


def _mark_unfinished(log: Log, last: int) -> None:
    """Mark the boards that the solver still held when it made its last move."""
    tree = log.tree
    taken_back = {node for event, node in tree.steps if event == "back"}
    for number, node in enumerate(tree.nodes):
        held = log.left_at.get(number, len(tree)) == len(tree) and number not in taken_back
        node.unfinished = held and (number == last or not (node.children or node.why))
    tree.nodes[tree.nodes[-1].parent].unfinished = True


def hand_tree(game: Any) -> SearchTree:
    """The tree of the moves that were made by hand in a `play` widget."""
    if not hasattr(game, "history"):
        raise PuzzleError(
            f"Expected a widget from pk.play, not {brief(game)}. "
            "Write game = pk.play(puzzle), make some moves, and then pk.hand_tree(game)."
        )
    first_moves = [("place", Move(*pair)) for pair in game.start.placed.items()]
    tree, here = SearchTree(Board(game.start.puzzle), "your moves"), 0
    for event, move in [*first_moves, *game.history]:
        here = _go(tree, here, move, "try") if event == "place" else _lift(tree, here, move)
    tree.stopped = "solution" if tree.nodes[here].solved else "paused"
    tree.nodes[here].unfinished = tree.nodes[tree.nodes[here].parent].unfinished = True
    tips = [
        n for n, node in enumerate(tree.nodes) if not (node.children or node.solved or n == here)
    ]
    for number, board in zip(tips, tree.boards(tips), strict=False):
        tree.nodes[number].why = uncovered_cell(board) or CHANGED_MIND
    tree.add_up()
    return tree


def _go(tree: SearchTree, here: int, move: Move, event: Any) -> int:
    """Step down to the child with this move. A move that was made before has its node already."""
    known = (child for child in tree.nodes[here].children if tree.nodes[child].move == move)
    there = next(known, None) or tree.add(here, move)
    all_laid = tree.nodes[there].depth == len(tree.puzzle.tiles)
    tree.nodes[there].solved = all_laid and not tree.puzzle.size_problem()
    tree.steps.append((event, there))
    return there


def _lift(tree: SearchTree, here: int, move: Move) -> int:
    """A person can lift any tile: go back to before it, and down again through the newer ones."""
    newer = []
    while (kept := tree.nodes[here].move) and kept != move:
        newer.append(kept)
        here = tree.nodes[here].parent
    tree.steps.append(("back", here))
    here = tree.nodes[here].parent
    for kept in reversed(newer):
        here = _go(tree, here, kept, "keep")
    return here
