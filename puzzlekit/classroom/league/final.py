"""The final: the best bots at one table, until one has enough wins.

Each finalist has a worker of its own, and their supervisor keeps the table. A finalist is sent
its seat's view, and sends back its answer.
"""

import io
import itertools
import pickle
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from puzzlekit.classroom.league import bots
from puzzlekit.classroom.league.bots import SEATS, Answers, RefereedBot, at_the_table, scripted
from puzzlekit.classroom.league.entries import Entrant, Nickname
from puzzlekit.classroom.league.heats import Competitor
from puzzlekit.classroom.league.refereeing import Foul, Offence, foul_for_ending, foul_for_error
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.classroom.runner.worker import Channel, Ended, Ending, Stage, Worker
from puzzlekit.ding.deck.cards import card
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.lab.seating import EqualBot
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card

WINS_NEEDED, MOST_GAMES = 10, 100
#: All that one finalist may take. It has played its whole heat, and the final is far shorter.
FINALIST_SECONDS = 60
WITHDRAWN = "It was withdrawn from the final, and keeps its place. {reason}"


@dataclass
class FinalRecord:
    """The finalists are numbered as they were given. Any further number is a house bot."""

    winners: list[int | None]
    last_deal: int
    last_answers: list[Answers]


@dataclass
class Final:
    finalists: list[Competitor]
    record: FinalRecord
    seed: int
    #: Those between whom the lots decided: the bots level with the last finalist, if too many.
    drawn_from: list[Competitor]

    @property
    def drawn(self) -> list[Competitor]:
        return [each for each in self.finalists if any(each is e for e in self.drawn_from)]

    def deciding_game(self, names: list[str]) -> Game:
        """The last game, played again from the finalists' answers."""
        seats = zip(self.record.last_answers, self.finalists, names, strict=True)
        table = [scripted(answers, each.record.questions, name) for answers, each, name in seats]
        return bots.play(at_the_table(*table), self.seed, self.record.last_deal, explaining=True)


def run_final(ranked: list[Competitor], seed: int, first_deal: int, runner: Runner) -> Final | None:
    """A finalist that fails gives its seat to the next in the table, and the final starts again."""
    waiting, seconds = list(ranked), min(runner.seconds, FINALIST_SECONDS)
    while len(finalists := waiting[:SEATS]) >= 2:
        seats = [Finalist(e.entrant, e.record.questions, seed) for e in finalists if e.entrant]
        outcome = runner.call(_keep_table, seats, seed, first_deal, seconds)
        if isinstance(outcome, FinalRecord):
            level = [each for each in waiting if each.score == finalists[-1].score]
            is_drawn = any(each.score == finalists[-1].score for each in waiting[SEATS:])
            return Final(finalists, outcome, seed, level if is_drawn else [])
        number, foul = outcome
        waiting.pop(number).notes.append(WITHDRAWN.format(reason=foul.reason))
    return None


@dataclass
class Decision:
    answer: str | None


@dataclass
class Finalist:
    """The task of running one notebook, and then answering for its bot until it is ended."""

    sends: ClassVar = (Nickname, Decision, Foul)
    entrant: Entrant
    questions: list[str]
    seed: int

    @property
    def files(self) -> dict[str, bytes]:
        return self.entrant.files

    def prepare(self) -> None:
        self.entrant.prepare()

    def run(self, channel: Channel) -> None:
        try:
            entry, playing = RefereedBot(self.entrant, channel), None
            channel.begin(Stage("final"))
            channel.send(Decision(None))  # It is ready.
            while True:
                deal, question, view = pickle.loads(channel.receive())
                if deal != playing:
                    entry.new_game(self.seed, playing := deal)
                answer = entry.decide(question, view)
                if answer is not None and entry.answers[-1] is None:
                    kind = type(answer).__name__
                    raise Foul(Offence.ILLEGAL, f"Its `{question}` returned a {kind}.")
                channel.send(Decision(entry.answers[-1]))
        except Exception as error:
            channel.send(foul_for_error(error))


def _keep_table(
    scratch: Path, seats: list[Finalist], seed: int, first_deal: int, seconds: float
) -> FinalRecord | tuple[int, Foul]:
    """Play the final. If a finalist fails, give its number and its foul."""
    workers: list[Worker] = []
    winners: list[int | None] = []
    asked = 0  # Whoever answered last is to blame for an illegal move.

    def decide(number: int, question: str, view: View) -> str | None:
        nonlocal asked
        asked, request = number, io.BytesIO()
        CardsByName(request).dump((deal, question, view))
        workers[number].send(request.getvalue())
        answers[number].append(_decision(workers[number]))
        return answers[number][-1]

    table = [EqualBot(partial(decide, n), s.questions, s.entrant.name) for n, s in enumerate(seats)]
    with ExitStack() as running:
        try:
            for asked, seat in enumerate(seats):
                workers.append(running.enter_context(Worker(scratch, seat, seconds, afresh=True)))
                _decision(workers[asked])
            for deal in itertools.count(first_deal):
                answers: list[Answers] = [[] for _ in seats]
                winners.append(bots.winning_bot(bots.play(at_the_table(*table), seed, deal)))
                wins = Counter(winner for winner in winners if winner is not None)
                if WINS_NEEDED in wins.values() or len(winners) == MOST_GAMES:
                    break
        except (Foul, IllegalMove) as error:
            return asked, foul_for_error(error)
    return FinalRecord(winners, deal, answers)


def _decision(worker: Worker) -> str | None:
    try:
        while isinstance(message := worker.receive(), Nickname):
            pass
    except Ended as ended:
        raise foul_for_ending(*ended.args) from None
    if isinstance(message, Decision):
        return message.answer
    raise message if isinstance(message, Foul) else foul_for_ending(Ending.CRASHED)


class CardsByName(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        return (card, (str(thing),)) if isinstance(thing, Card) else NotImplemented
