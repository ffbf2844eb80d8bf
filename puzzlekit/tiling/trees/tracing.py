"""Trees of the learner's own searches: by code, and by hand."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from puzzlekit.text.blame import blame_learner, learners_lines
from puzzlekit.text.words import brief
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.errors import PuzzleError, whole_number
from puzzlekit.tiling.pruning import DeadEnd, uncovered_cell
from puzzlekit.tiling.trees.faults import find_cut_off, find_repeat
from puzzlekit.tiling.trees.recording import starting_board
from puzzlekit.tiling.trees.traced_board import (
    LEFT_AT_END,
    LEFT_AT_NEXT_MOVE,
    Halt,
    Log,
    TracedBoard,
    never_taken_back,
)
from puzzlekit.tiling.trees.tree import BUDGET, WENT_BACK, Fault, SearchTree

CHANGED_MIND = DeadEnd("taken back", "You placed nothing more on this board.")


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
    """A hand can lift any tile: go back to before it, and down again through the newer ones."""
    newer = []
    while (kept := tree.nodes[here].move) and kept != move:
        newer.append(kept)
        here = tree.nodes[here].parent
    tree.steps.append(("back", here))
    here = tree.nodes[here].parent
    for kept in reversed(newer):
        here = _go(tree, here, kept, "keep")
    return here
