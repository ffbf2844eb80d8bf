"""A board that writes what a learner's solver does with it, and with its copies, into a tree."""

from collections.abc import Iterator
from typing import Any

from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.branching import Choice
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import Cell
from puzzlekit.tiling.pruning import DeadEnd, nothing_fits
from puzzlekit.tiling.puzzle import Cells
from puzzlekit.tiling.trees.tree import Fault, SearchTree
from puzzlekit.tiling.validation import Label

PATIENCE = 200_000  # A solver that uses its board this often without a move is going in circles.
NO_MOVES = DeadEnd("no moves", "No unused tile fits anywhere.")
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
        self.stale_move: PuzzleError | None = None

    def halt(self, fault: Fault | None = None) -> None:
        """Stop the solver: at a fault, or else at the budget."""
        self.halted, self.tree.stopped = True, "error" if fault else "budget"
        self.tree.faults += [fault] if fault else []
        raise Halt

    def count_call(self, node: int) -> None:
        """Note that the solver used a board. A bare `except:` does not get it past a halt."""
        if not self.recording:
            return
        if self.halted:
            raise Halt
        self.idle_calls += 1
        if self.idle_calls > PATIENCE:
            sentence = f"The solver used the board {PATIENCE:,} times without placing a tile."
            self.halt(Fault("runaway", node, f"{sentence} Is there a loop that never ends?"))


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
