"""Backtracking, one step at a time. Solving, listing, hints and trees all read these steps.

A search has a strategy: one way to branch and any number of ways to prune. A way to branch looks
at a board and names what to decide next: an empty cell ("which tile covers it?") or an unused tile
("where does it go?"). A way to prune returns None to carry on, or why the board is hopeless.

The ways come first in this file. The search itself is the function `backtrack`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from typing import Any, Literal, NamedTuple

from puzzlekit.text.blame import CodeLine, blame_learner, is_learners, learners_lines
from puzzlekit.text.language import _
from puzzlekit.text.words import brief, listing
from puzzlekit.tiling.board import Board, Move, fresh_board
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.grids import TRIANGLE, Cell, points_up
from puzzlekit.tiling.puzzle import Puzzle, as_cell
from puzzlekit.tiling.shapes import Label, Shape, pieces


class DeadEnd(NamedTuple):
    """Why a board cannot be finished: in two or three words, in full, and where to look."""

    short: str
    sentence: str
    cells: Shape = frozenset()


Choice = Cell | Label
Branch = Callable[[Board], Choice]
Prune = Callable[[Board], DeadEnd | str | bool | None]
Way = Callable[[Board], Any]
BranchArgument = Branch | str
PruneArgument = Prune | str | Iterable[Prune | str] | None


# Ways to branch


def tile_by_tile(board: Board) -> Label:
    """Take the next tile in the list, and try it everywhere."""
    return board.unused[0]


def first_empty_cell(board: Board) -> Cell:
    """Take the first empty cell in reading order, and try every way to cover it."""
    return min(board.empty, key=board.puzzle.geometry.reading_order)


def fewest_options(board: Board) -> Cell:
    """Take the empty cell that the fewest moves cover: the tightest corner."""
    options = board.options()
    return min(options, key=lambda cell: options[cell])


# Ways to prune


def nothing_fits(choice: Choice) -> DeadEnd:
    """The dead end of a cell or a tile that has no legal move."""
    if isinstance(choice, tuple):
        return DeadEnd("nothing fits", f"No tile can cover {choice}.", frozenset([choice]))
    return DeadEnd(f"no room for {choice}", f"Tile {choice} fits nowhere.")


def uncovered_cell(board: Board) -> DeadEnd | None:
    """Give up if there is an empty cell that no legal move covers."""
    cell = board.openings.tightest_cell()
    return nothing_fits(cell) if cell and not board.openings.covering(cell) else None


def pockets(board: Board) -> Iterator[Shape]:
    """The groups of empty cells that hang together."""
    puzzle, empty = board.puzzle, board.empty
    for area in puzzle.areas:
        yield from pieces(puzzle.geometry, area & empty)


def bad_pockets(board: Board) -> Iterator[DeadEnd]:
    """Each pocket whose size no choice of the unused tiles adds up to."""
    puzzle = board.puzzle
    possible = totals((0, len(puzzle.tiles[label])) for label in board.unused)
    for pocket in pockets(board):
        if len(pocket) not in possible:
            size = puzzle.geometry.n_cells(len(pocket))
            sentence = _("No unused tiles add up to this pocket of {size}.", size=size)
            yield DeadEnd(f"pocket of {len(pocket)}", sentence, pocket)


def pocket_size(board: Board) -> DeadEnd | None:
    """Give up if there is a pocket whose size no choice of the unused tiles adds up to."""
    return next(bad_pockets(board), None)


def up_down_balance(board: Board) -> DeadEnd | None:
    """Give up if the unused tiles cannot match the empty up-triangles and down-triangles.

    A turn swaps a tile's ups and downs, so a tile with 2 more ups can also have 2 more downs.
    Other grids have no ups and downs, so there this never gives up.
    """
    puzzle, empty = board.puzzle, board.empty
    if puzzle.geometry is not TRIANGLE:
        return None
    surpluses = [surplus(puzzle.tiles[label]) for label in board.unused]
    if surplus(empty) in totals((extra, -extra) for extra in surpluses):
        return None
    ups = sum(map(points_up, empty))
    downs = len(empty) - ups
    sentence = f"The unused tiles cannot cover {ups} up-triangles and {downs} down-triangles."
    return DeadEnd(f"{ups} up, {downs} down", sentence, empty)


def surplus(cells: Shape) -> int:
    """How many more of these triangles point up than down."""
    return sum(1 if points_up(cell) else -1 for cell in cells)


def totals(pairs: Iterable[tuple[int, int]]) -> set[int]:
    """Every sum that you can make by taking one number from each pair.

    >>> sorted(totals([(0, 5), (0, 6), (0, 6)]))
    [0, 5, 6, 11, 12, 17]
    """
    found = {0}
    for (a, b), copies in Counter(pairs).items():
        found = {total + a * n + b * (copies - n) for total in found for n in range(copies + 1)}
    return found


BRANCHES = {way.__name__: way for way in (tile_by_tile, first_empty_cell, fewest_options)}
PRUNES = {way.__name__: way for way in (uncovered_cell, pocket_size, up_down_balance)}
BUILT_IN = [*BRANCHES.values(), *PRUNES.values()]
TOO_DEEP = DeadEnd("too deep", "The search goes on in a new call.")


class BoardChanged(PuzzleError):
    """A way to branch or prune did not leave the board as it found it."""


class Strategy:
    """Checks the `branch` and `prune` arguments of a search, and the answers that they give."""

    def __init__(self, branch: BranchArgument, prune: PruneArgument) -> None:
        if isinstance(prune, str) or not isinstance(prune, Iterable):
            prune = [] if prune is None else [prune]
        self.branch: Branch = _look_up(branch, BRANCHES, "branch")
        self.prunes: list[Prune] = [_look_up(way, PRUNES, "prune") for way in prune]
        self.deepest: int | None = None  # A board with so many tiles is TOO_DEEP. See `search_on`.

    @property
    def prunes_safely(self) -> bool:
        """Are all its ways to prune the kit's own, which never lose a solution?"""
        return all(way in BUILT_IN for way in self.prunes)

    def choose(self, board: Board) -> tuple[Choice, list[Move]]:
        """The cell or tile to decide next, and the moves that would decide it."""
        # The board remembers the answers of two of the ways, which saves looking at every cell.
        if self.branch is fewest_options and (cell := board.openings.tightest_cell()):
            return cell, board.moves(cell=cell)
        if self.branch is first_empty_cell and (cell := board.openings.first_empty_cell()):
            return cell, board.moves(cell=cell)
        choice = _ask(self.branch, board)
        if isinstance(choice, int | str) and choice in board.unused:
            return choice, board.moves(tile=choice)
        try:
            cell = as_cell(choice, "The choice")
        except PuzzleError:
            cell = None
        if cell and board.is_empty(cell):
            return cell, board.moves(cell=cell)
        problem = PuzzleError(
            f"{_name(self.branch)} returned {brief(choice)}. A way to branch must return "
            "one of board.empty or one of board.unused."
        )
        raise _blame(self.branch, problem)

    def objection(self, board: Board) -> DeadEnd | None:
        """The first reason to give up on this board, if there is one."""
        if board.depth == self.deepest:
            return TOO_DEEP
        for prune in self.prunes:
            why = _ask(prune, board)
            if isinstance(why, DeadEnd):
                return why
            if why:
                sentence = why if isinstance(why, str) else f"{_name(prune)} gave up here."
                return DeadEnd("pruned", sentence)
        return None

    def __str__(self) -> str:
        return " + ".join(_name(way) for way in [self.branch, *self.prunes])


def _ask(way: Way, board: Board) -> Any:
    """The function's answer. It may try moves out, but must leave the board as it was."""
    if way in BUILT_IN:
        return way(board)
    before = board.placed
    try:
        answer = way(board)
    except Exception as error:
        _blame(way, error, f"{_name(way)} failed when the search gave it the board to look at.")
        raise
    if (after := board.placed) == before:
        return answer
    if left := [label for label in after if label not in before]:
        problem = f"{_name(way)} placed tile {left[0]} and never took it back."
    else:
        lifted = next(label for label in before if before[label] != after.get(label))
        problem = f"{_name(way)} took tile {lifted} back and never replaced it."
    raise _blame(way, BoardChanged(problem))


def _blame(way: Way, error: Exception, sentence: str = "") -> Exception:
    """Point at the learner's line that failed, or else at the first line of their function."""
    code = getattr(way, "__code__", None)
    if code and is_learners(code) and not learners_lines(error):
        line = CodeLine(code.co_filename, code.co_firstlineno, code.co_name)
        error.add_note(f"Your function starts in line {line.number}:\n    {line.text}")
    return blame_learner(error, sentence)


def _look_up(way: Any, known: Mapping[str, Way], verb: str) -> Way:
    if callable(way):
        return way
    if isinstance(way, str) and (name := "_".join(way.lower().split())) in known:
        return known[name]
    raise PuzzleError(
        f"{brief(way)} is not a way to {verb}. Pass a function of the board, "
        f"or one of {listing(map(repr, known))}."
    )


def _name(function: Way) -> str:
    return getattr(function, "__name__", "your function")


# The search

STAGE = 100  # How many levels deep `backtrack` calls itself, before a new call takes over.


class Step(NamedTuple):
    """One thing that the search did. `board` is the search's own: copy it to keep it."""

    event: Literal["try", "back", "dead end", "solution"]
    board: Board
    move: Move | None = None  # For "try" and "back".
    choice: Choice | None = None  # The cell or tile that was being decided.
    why: DeadEnd | None = None  # For "dead end".
    options: int = 0  # For "try": how many moves there were to choose from.


def backtrack(board: Board, strategy: Strategy, done: set[Shape]) -> Iterator[Step]:
    """Yield each step of the search from this board on, and leave the board as it was."""
    if board.is_solved():
        yield Step("solution", board)
        return
    why = strategy.objection(board)
    if why:
        yield Step("dead end", board, why=why)
        return
    choice, moves = strategy.choose(board)
    moves = [move for move in moves if move.cells not in done]
    if not moves:
        yield Step("dead end", board, choice=choice, why=nothing_fits(choice))
    for move in moves:
        board.place(move.label, move.cells)
        yield Step("try", board, move, choice, options=len(moves))
        yield from backtrack(board, strategy, done)
        board.take_back(move.label)
        yield Step("back", board, move, choice)
        done.add(move.cells)  # A twin of this tile need not try the same cells again.
    for move in moves:
        done.remove(move.cells)


def search_on(board: Board, strategy: Strategy) -> Iterator[Step]:
    """The steps of a search that makes its moves on this very board.

    Python allows only about 1,000 calls within one another, and a puzzle may have more tiles.
    So `backtrack` is stopped at a certain depth, and waits while a new call searches from there.
    """
    if problem := board.puzzle.size_problem():
        yield Step("dead end", board, why=DeadEnd("sizes differ", problem))
        return
    strategy, start = copy(strategy), board.depth
    done: set[Shape] = set()
    calls = [backtrack(board, strategy, done)]
    while calls:
        strategy.deepest = start + STAGE * len(calls)
        step = next(calls[-1], None)
        if step is None:
            calls.pop()
        elif step.why is TOO_DEEP:
            calls.append(backtrack(board, strategy, done))
        else:
            yield step


def search(
    puzzle: Puzzle | Board, branch: BranchArgument = fewest_options, prune: PruneArgument = None
) -> Iterator[Step]:
    """Lazily, every step of the search from an empty or a half-filled board."""
    strategy = Strategy(branch, prune)
    return search_on(fresh_board(puzzle), strategy)


def tilings(
    puzzle: Puzzle | Board, branch: BranchArgument = fewest_options, prune: PruneArgument = None
) -> Iterator[Board]:
    """Lazily, every solution. Swapping two tiles of the same shape does not make a new one."""
    steps = search(puzzle, branch, prune)
    return (step.board.copy() for step in steps if step.event == "solution")


def solve(
    puzzle: Puzzle | Board, branch: BranchArgument = fewest_options, prune: PruneArgument = None
) -> Board | None:
    """A solved board, or None if there is no solution.

    >>> solve(Puzzle("square", areas=[[(5, 5), (6, 5)]], tiles=[[(0, 0), (0, 1)]]))
    <Board: 1 of 1 tile placed, solved>
    """
    steps = search(puzzle, branch, prune)
    return next((step.board for step in steps if step.event == "solution"), None)
