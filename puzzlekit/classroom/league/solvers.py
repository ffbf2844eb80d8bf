"""The search league: the same new cards for every solver, on a board that counts its moves."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Self

from puzzlekit.classroom.league.entries import TOO_LONG, Foul, Offence, Referee, ban
from puzzlekit.classroom.runner.pool import Channel, Stage
from puzzlekit.course.checking.definitions import Namespace
from puzzlekit.course.lessons.samples import SOLVERS
from puzzlekit.ding.lab.isolation import seed_shared_dice
from puzzlekit.ding.lab.stats import Estimate, mean
from puzzlekit.text.words import counted
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import search_on
from puzzlekit.tiling.trees.tracing import trace
from puzzlekit.ubongo.generator import generate

#: For each card.
MOST_MOVES, MOST_LINES, SOLVER_SECONDS, CARD_SECONDS = 5_000, 3_000_000, 30, 60
BORROWED = "It has the kit's own solver do the job: it calls `{name}`."
NEW_BOARD = "It makes a new Board, where moves are not counted. Use the one it is given, or a copy."
NO_MOVES = "It never laid a tile on the board that it was given."
BANNED = ban(map(inspect.unwrap, [*SOLVERS, search_on]), Offence.BORROWED, BORROWED)
BANNED |= ban([Board.__init__], Offence.OFF_THE_BOARD, NEW_BOARD)


def new_cards(count: int, seed: int) -> list[Puzzle]:
    """One card in five is of side A. No pupil's `generate` with a short seed makes one of them."""
    dice, cards = Random(f"league {seed}"), []
    for number in range(count):
        card = generate("A" if number % 5 == 4 else "B", int(dice.random() * 2**53))
        cards.append(Puzzle("triangle", card.areas, card.tiles))  # without the name, a recipe
    return cards


@dataclass
class CardRecord:
    """A search of one card, up to its first solution."""

    solved: bool
    #: Each move that was tried, after the number of the move that it followed (0 for none).
    tries: list[tuple[int, Move]]
    #: Why it was not solved, if that is known.
    remark: str = ""

    @property
    def last_board(self) -> list[Move]:
        moves, number = [], len(self.tries)
        while number:
            number, move = self.tries[number - 1]
            moves.append(move)
        return moves

    def is_sound(self, card: Puzzle) -> bool:
        """Whether it is a tree of the card's own moves, which ends in a solution if it says so."""
        board = Board(card)
        moves = {move for tile in board.unused for move in board.moves(tile)}
        is_tree = all(0 <= up <= n and move in moves for n, (up, move) in enumerate(self.tries))
        return is_tree and (not self.solved or Board(card, dict(self.last_board)).is_solved())


@dataclass
class SolverRecord:
    cards: list[CardRecord]
    COLUMNS = "solved", "cards", "moves", "moves per card", "low", "high"

    def __post_init__(self) -> None:
        self.solved = sum(card.solved for card in self.cards)
        self.moves = [len(card.tries) for card in self.cards]
        #: The moves for each card. An unsolved one costs them all, so giving up never pays.
        self.costs = [len(card.tries) if card.solved else MOST_MOVES for card in self.cards]
        self.rank = -self.solved, sum(self.costs)  # The lowest is the best.
        self.failure = "" if self.solved else "solved no card"

    def __str__(self) -> str:
        cards, moves = counted(len(self.cards), "card"), counted(sum(self.moves), "move")
        return f"solved {self.solved} of {cards}, in {moves}"

    @property
    def score(self) -> Estimate:
        moves = mean(self.costs)
        return Estimate(moves.value, max(0, moves.low), moves.high)

    @property
    def notes(self) -> list[str]:
        notes = [f"Card {n}: {card.remark}" for n, card in enumerate(self.cards, 1) if card.remark]
        if self.solved >= 5 and all(len(c.tries) == len(c.last_board) for c in self.cards):
            notes.append("It never tried a wrong move. Does it search where moves are not counted?")
        return notes[:1]

    def figures(self) -> list[float]:
        ends = self.score.value, self.score.low, self.score.high
        return [self.solved, len(self.cards), sum(self.moves), *(round(end, 1) for end in ends)]

    def beats(self, other: Self, solvers: int) -> bool:
        return self.rank < other.rank


@dataclass(frozen=True)
class SearchContest:
    cards: list[Puzzle]
    seed: int
    entry_name: ClassVar[str] = "my_solver"
    record_kind: ClassVar[type] = SolverRecord

    def compete(self, entry: Any, names: Namespace, channel: Channel) -> SolverRecord:
        referee, searches = Referee(SOLVER_SECONDS, names, BANNED), []
        for number, card in enumerate(self.cards):
            channel.begin(Stage("card", number=number, seconds=CARD_SECONDS))
            seed_shared_dice(f"dice {self.seed} {number}")
            referee.lines = MOST_LINES
            searches.append(search_card(entry, card, referee))
        if not any(search.tries for search in searches):
            raise Foul(Offence.OFF_THE_BOARD, NO_MOVES)
        return SolverRecord(searches)

    def is_true(self, record: SolverRecord) -> bool:
        return all(each.is_sound(card) for each, card in zip(record.cards, self.cards, strict=True))


def search_card(solver: Any, card: Puzzle, referee: Referee) -> CardRecord:
    fouls: list[Foul] = []

    def search(board: Any) -> None:
        result = solver(board)
        for _ in result if isinstance(result, Iterator) else []:  # It works only when asked.
            if board.log.tree.nodes[-1].solved:
                break

    def refereed(board: Board) -> None:
        try:
            referee.judge(lambda: search(board))
        except Foul as foul:
            fouls.append(foul)

    tree = trace(refereed, card, budget=MOST_MOVES + 1)
    if any(fault.kind == "runaway" for fault in tree.faults):
        fouls.append(Foul(Offence.LOOPS, TOO_LONG))
    solutions = tree.solutions
    for foul in fouls:
        if not solutions or foul.offence is not Offence.LOOPS:  # It may go on to list them all.
            raise foul
    nodes = tree.nodes[: solutions[0] + 1] if solutions else tree.nodes
    record = CardRecord(bool(solutions), [(node.parent, node.move) for node in nodes if node.move])
    if not solutions:
        out_of_moves = [f"It used up its {MOST_MOVES:,} moves."] * (tree.stopped == "budget")
        record.remark = [*out_of_moves, *(fault.sentence for fault in tree.faults), ""][0]
    return record
