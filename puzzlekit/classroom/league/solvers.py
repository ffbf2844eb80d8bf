"""A solver's heat: the same new cards as every other entry, on a board that counts its moves."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from puzzlekit.classroom.league.refereeing import TOO_LONG, Foul, Offence, Referee, ban
from puzzlekit.classroom.runner.worker import Channel, Stage
from puzzlekit.course.checking.definitions import Namespace
from puzzlekit.course.lessons.samples import SOLVERS
from puzzlekit.ding.lab.isolation import seed_shared_dice
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import search_on
from puzzlekit.tiling.trees.tracing import trace
from puzzlekit.ubongo.generator import generate

#: For each card.
MOST_MOVES, MOST_LINES, SOLVER_SECONDS, CARD_SECONDS = 5_000, 3_000_000, 30, 60
BANNED = ban(
    map(inspect.unwrap, [*SOLVERS, search_on]),
    Offence.BORROWED,
    "It has the kit's own solver do the job: it calls `{name}`.",
) | ban(
    [Board.__init__],
    Offence.OFF_THE_BOARD,
    "It makes a new Board, where moves are not counted. Use the one it is given, or board.copy().",
)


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
        if not all(
            0 <= parent <= n and move in moves for n, (parent, move) in enumerate(self.tries)
        ):
            return False
        return not self.solved or Board(card, dict(self.last_board)).is_solved()


@dataclass
class SolverRecord:
    cards: list[CardRecord] = field(default_factory=list)

    @property
    def solved(self) -> int:
        return sum(card.solved for card in self.cards)

    @property
    def moves(self) -> list[int]:
        return [len(card.tries) for card in self.cards]

    @property
    def costs(self) -> list[int]:
        """The moves for each card. An unsolved one costs them all, so giving up never pays."""
        return [len(card.tries) if card.solved else MOST_MOVES for card in self.cards]

    @property
    def notes(self) -> list[str]:
        notes = [f"Card {n}: {card.remark}" for n, card in enumerate(self.cards, 1) if card.remark]
        if self.solved >= 5 and all(len(c.tries) == len(c.last_board) for c in self.cards):
            notes.append("It never tried a wrong move. Does it search where moves are not counted?")
        return notes[:1]


@dataclass(frozen=True)
class SearchContest:
    cards: list[Puzzle]
    seed: int
    entry_name: ClassVar = "my_solver"
    record_kind: ClassVar = SolverRecord

    def compete(self, solver: Any, names: Namespace, channel: Channel) -> None:
        """In a worker: search each card and send the record, or raise a Foul."""
        referee, record = Referee(SOLVER_SECONDS, names, BANNED), SolverRecord()
        for number, card in enumerate(self.cards):
            channel.begin(Stage("card", number=number, seconds=CARD_SECONDS))
            seed_shared_dice(f"dice {self.seed} {number}")
            referee.lines = MOST_LINES
            record.cards.append(search_card(solver, card, referee))
        if not any(record.moves):
            raise Foul(
                Offence.OFF_THE_BOARD, "It never laid a tile on the board that it was given."
            )
        channel.send(record)

    def is_true(self, record: SolverRecord) -> bool:
        """Lay out each solution again, where no pupil's code has run."""
        searches = zip(record.cards, self.cards, strict=True)
        return all(search.is_sound(card) for search, card in searches)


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
