"""Trees of the learner's own searches: by code, and by hand.

A solver is given a `TracedBoard`, which writes all that is done with it, and with its copies,
into a tree.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from puzzlekit.text.blame import blame_learner, learners_lines
from puzzlekit.text.words import brief
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.errors import PuzzleError, whole_number
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.puzzle import Cells
from puzzlekit.tiling.search import Choice, DeadEnd, nothing_fits, uncovered_cell
from puzzlekit.tiling.shapes import Label
from puzzlekit.tiling.trees.tree import (
    BUDGET,
    WENT_BACK,
    Event,
    Fault,
    SearchTree,
    find_cut_off,
    find_repeat,
    starting_board,
)

MOST_IDLE_CALLS = 200_000  # A solver that uses its board this often without a move is stopped.
NO_MOVES = DeadEnd("no moves", "No unused tile fits anywhere.")
CHANGED_MIND = DeadEnd("taken back", "You placed nothing more on this board.")

Answers = dict[Choice | None, list[Move]]  # What `moves` gave for a cell, a tile or everything.


class Halt(BaseException):
    """Stops a solver. It is no Exception, so that `except Exception` lets it through."""


class Log:
    """What all the boards of one traced search share."""

    def __init__(self, tree: SearchTree, budget: int) -> None:
        self.tree, self.budget, self.recording = tree, budget, True
        self.idle_calls = 0
        self.last = 0  # The node at which the last step left its board.
        self.left_at: dict[int, int] = {}  # The tree's size when a board last left each node.
        self.saw_solution_at = 0  # The tree's size when a board last said that it was solved.
        self.backtracking = True  # Was the last move made on a board that takes moves back?
        self.stale_move: PuzzleError | None = (
            None  # A move was refused that had been legal earlier.
        )

    def check(self, node: int) -> None:
        """Count a use of a board, and stop a solver that is stuck or has been cut off."""
        self.idle_calls += 1
        if self.idle_calls > MOST_IDLE_CALLS and self.recording and not self.tree.cut_off:
            sentence = (
                f"The solver used the board {MOST_IDLE_CALLS:,} times without placing a tile. "
                "Is there a loop that never ends?"
            )
            self.tree.stop_at("runaway", node, sentence)
        if self.recording and self.tree.cut_off:
            raise Halt

    def never_taken_back(self, node: int, when: str) -> None:
        """Note that this node's tile stayed on the board, and what the solver did instead."""
        label = self.tree.moves(node)[-1].label
        sentence = f"Tile {label} was never taken back: it was still there when the solver {when}."
        self.tree.stop_at("never taken back", node, sentence)

    def note_error(self, error: Exception) -> None:
        """Blame the learner's line, unless the real fault is a tile that is in the way."""
        if error is self.stale_move and self.last:
            self.never_taken_back(self.last, "tried its next move")
        else:
            lines = learners_lines(error)
            where = f" in {lines[-1].function}, line {lines[-1].number}" if lines else ""
            what = f"{type(error).__name__}{where}: {str(error)[:300]}"
            self.tree.stop_at("error", self.last, f"The solver stopped with {what}")

    def close(self) -> None:
        """Work out how the solver ended, and which boards it was done with."""
        tree = self.tree
        if tree.complete and self._stopped_at_solution():
            tree.stopped = "solution"
        elif tree.complete and self.last and self.backtracking:
            self.never_taken_back(self.last, "ended")
        taken_back = {node for event, node in tree.steps if event == "back"}
        newest_parent = tree.nodes[-1].parent
        for number, node in enumerate(tree.nodes):
            is_tip = not (node.children or node.why)
            # Did the solver still hold this board when it made its last move?
            held = self.left_at.get(number, len(tree)) == len(tree) and number not in taken_back
            waiting = held and (is_tip or number == self.last)
            if not tree.complete and (waiting or number == newest_parent):
                node.unfinished = True
            elif is_tip and not node.solved:
                node.why = WENT_BACK
        tree.add_up()

    def _stopped_at_solution(self) -> bool:
        """Was a solution the last thing the solver saw, and did it then stop short?"""
        tree = self.tree
        if not (tree.nodes[-1].solved or self.saw_solution_at == len(tree)):
            return False
        if tree.result is True or isinstance(tree.result, Board | dict):
            return True
        counted_all = isinstance(tree.result, int) or len(tree.solutions) > 1
        return not counted_all and (self.last > 0 or len(tree) == 1)


class TracedBoard(Board):
    """A board that knows its node in the tree."""

    def __init__(self, log: Log) -> None:
        self.log, self.node, self.takes_back = log, 0, True
        self.answers: dict[int, Answers] = {}  # For this node and those above it.
        super().__init__(log.tree.puzzle)
        for label, cells in log.tree.start.placed.items():
            super().place(label, cells)

    def is_solved(self) -> bool:
        self.log.check(self.node)
        if solved := super().is_solved():
            self.log.saw_solution_at = len(self.log.tree)
        return solved

    def moves(self, tile: Label | None = None, cell: Cell | None = None) -> list[Move]:
        self.log.check(self.node)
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
        log.check(self.node)
        try:
            super().place(label, cells)
        except PuzzleError as refusal:
            higher_up = [answers for node, answers in self.answers.items() if node != self.node]
            if any((label, cells) in moves for each in higher_up for moves in each.values()):
                log.stale_move = refusal
            raise
        if not log.recording:
            return
        if len(log.tree) == log.budget:
            log.tree.stopped = "budget"
            raise Halt
        move = Move(label, self._placed[label])
        self._note_choice(move)
        self.node = log.last = log.tree.add(self.node, move, solved=super().is_solved())
        log.tree.steps.append(("try", self.node))
        log.idle_calls, log.backtracking = 0, self.takes_back

    def take_back(self, label: Label) -> None:
        log, node = self.log, self.log.tree.nodes[self.node]
        log.check(self.node)
        super().take_back(label)
        if not log.recording:
            return
        if node.move is None:
            sentence = f"The solver took back tile {label}, which was there from the start."
            log.tree.stop_at("error", 0, sentence)
        elif node.move.label != label:
            log.never_taken_back(self.node, f"took back tile {label}, an older one")
        if log.tree.cut_off:
            raise Halt
        log.tree.steps.append(("back", self.node))
        log.left_at[self.node] = len(log.tree)
        self.answers.pop(self.node, None)
        self.node = log.last = node.parent
        self.takes_back = log.backtracking = True

    def copy(self) -> Board:
        self.log.check(self.node)
        twin: Any = super().copy()
        twin.answers = {self.node: self.answers.setdefault(self.node, {})}
        twin.takes_back = False
        return twin

    def __del__(self) -> None:
        """A solver that copies boards takes nothing back: it goes back by dropping a copy."""
        if self.log.recording and not self.takes_back:
            self.log.left_at[self.node] = len(self.log.tree)

    def _note_choice(self, move: Move) -> None:
        """Work out which cell or tile the solver is deciding, from what it asked `moves` for."""
        node, answers = self.log.tree.nodes[self.node], self.answers.get(self.node, {})
        if not node.children:
            fitting = [choice for choice in reversed(answers) if move in answers[choice]]
            node.choice = min(fitting, key=lambda choice: len(answers[choice]), default=None)
            node.why, node.options = None, len(answers.get(node.choice, []))
        if move not in answers.get(node.choice, []) or len(node.children) >= node.options:
            node.choice, node.options = None, 0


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
    tree = SearchTree(starting_board(puzzle), name)
    log = Log(tree, whole_number("budget", budget, 1))
    try:
        tree.result = _run(solver, TracedBoard(log))
    except Halt:
        pass
    except Exception as error:
        if len(tree) == 1:
            blame_learner(error, "The solver stopped before its first move, so there is no tree.")
            raise
        tree.error = error
        if not tree.cut_off:
            log.note_error(error)
    finally:
        log.recording = False
    log.close()
    if len(tree) == 1 and isinstance(tree.result, Board) and tree.result != tree.start:
        sentence = "The solver made a new Board. Use the one it is given, or board.copy()."
        tree.faults.append(Fault("error", 0, sentence))
    else:
        find_cut_off(tree)
    if tree.result is False and tree.solutions:
        sentence = "This board is solved, but the solver returned False. Is a `return` missing?"
        tree.faults.append(Fault("answer lost", tree.solutions[0], sentence))
    find_repeat(tree)
    if tree.stopped == "budget":
        tree.rerun = partial(trace, solver, tree.start, budget=2 * log.budget)
    return tree


def _run(solver: Callable[[Board], Any], board: TracedBoard) -> Any:
    result = solver(board)
    if not isinstance(result, Iterator):
        return result
    answers = []
    for answer in result:  # A generator does its work only when it is asked.
        board.log.check(board.node)
        answers.append(Board(answer.puzzle, answer.placed) if isinstance(answer, Board) else answer)
    return answers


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
    tips = [n for n, node in enumerate(tree.nodes) if node.outcome == "unexplored" and n != here]
    for number, board in tree.boards(tips):
        tree.nodes[number].why = uncovered_cell(board) or CHANGED_MIND
    tree.add_up()
    return tree


def _go(tree: SearchTree, here: int, move: Move, event: Event) -> int:
    """Step down to the child with this move. A move that was made before has its node already."""
    known = (child for child in tree.nodes[here].children if tree.nodes[child].move == move)
    solves = tree.nodes[here].depth + 1 == len(tree.puzzle.tiles) and not tree.puzzle.size_problem()
    there = next(known, None) or tree.add(here, move, solves)
    tree.steps.append((event, there))
    return there


def _lift(tree: SearchTree, here: int, move: Move) -> int:
    """A person can lift any tile: go back to before it, and down again through the newer ones."""
    path, moves = tree.path(here), tree.moves(here)
    older = moves.index(move)
    tree.steps.append(("back", path[older + 1]))
    here = path[older]
    for kept in moves[older + 1 :]:
        here = _go(tree, here, kept, "keep")
    return here
