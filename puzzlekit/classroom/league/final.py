"""The final: the best bots at one table, until one has enough wins.

Each finalist stays in a process of its own. It is sent its seat's view, and sends back its answer.
"""

import io
import itertools
import os
import pickle
from collections import Counter
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from puzzlekit.classroom.league import bots
from puzzlekit.classroom.league.bots import SEATS, Answers, RefereedBot, at_the_table, scripted
from puzzlekit.classroom.league.entries import Entrant
from puzzlekit.classroom.league.heats import Competitor
from puzzlekit.classroom.league.refereeing import Foul, Offence, foul_for_ending
from puzzlekit.classroom.runner.stages import Channel, Stage
from puzzlekit.classroom.runner.wardens import Warden
from puzzlekit.ding.deck.cards import card
from puzzlekit.ding.game import Game, IllegalMove
from puzzlekit.ding.lab.seating import EqualBot
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card

WINS_NEEDED, MOST_GAMES = 10, 100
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

    def deciding_game(self, names: list[str]) -> Game:
        """The last game, played again from the finalists' answers."""
        seats = zip(self.record.last_answers, self.finalists, names, strict=True)
        table = [scripted(answers, each.record.questions, name) for answers, each, name in seats]
        return bots.play(at_the_table(*table), self.seed, self.record.last_deal, explaining=True)


def run_final(
    ranked: list[Competitor], seed: int, first_deal: int, seconds: float, warden: Warden
) -> Final | None:
    """A finalist that fails gives its seat to the next in the table, and the final starts again."""
    waiting = list(ranked)
    while len(finalists := waiting[:SEATS]) >= 2:
        seats = [(each.entrant, each.record.questions) for each in finalists if each.entrant]
        run = warden.run(FinalTask(seats, seed, first_deal, seconds), SEATS * seconds)
        outcome = run.messages[-1] if run.messages else None
        if isinstance(outcome, FinalRecord):
            return Final(finalists, outcome, seed)
        foul = foul_for_ending(run.ending) if run.ending else outcome
        assert isinstance(foul, Foul) and isinstance(run.last, int)
        waiting.pop(run.last).notes.append(WITHDRAWN.format(reason=foul.reason))
    return None


@dataclass
class FinalTask:
    """Its stages are the numbers of the finalists, so the warden knows who kept it waiting."""

    seats: list[tuple[Entrant, list[str]]]
    seed: int
    first_deal: int
    seconds: float
    files: dict[str, bytes] = field(default_factory=dict)

    def prepare(self) -> None:
        import numpy.random  # noqa: F401  (every finalist seeds it)

    def run(self, channel: Channel) -> None:
        try:
            channel.send(self._play(channel))
        except IllegalMove as error:
            channel.send(Foul(Offence.ILLEGAL, str(error)[:500]))
        except Foul as foul:
            channel.send(Foul(foul.offence, foul.reason))

    def _play(self, channel: Channel) -> FinalRecord:
        remotes, table = [], []
        for number, (entrant, questions) in enumerate(self.seats):
            remotes.append(RemoteBot(entrant, self.seed, channel, Stage(number, self.seconds)))
            table.append(EqualBot(remotes[-1].decide, questions, entrant.name))
        winners: list[int | None] = []
        for deal in itertools.count(self.first_deal):
            for remote in remotes:
                remote.deal, remote.answers = deal, []
            winners.append(bots.winning_bot(bots.play(at_the_table(*table), self.seed, deal)))
            wins = Counter(winner for winner in winners if winner is not None)
            if WINS_NEEDED in wins.values() or len(winners) == MOST_GAMES:
                break
        return FinalRecord(winners, deal, [remote.answers for remote in remotes])


class RemoteBot:
    """The table's line to one finalist's process."""

    def __init__(self, entrant: Entrant, seed: int, channel: Channel, stage: Stage) -> None:
        from puzzlekit.classroom.runner.watching import WORKERS

        self.channel, self.stage, self.deal = channel, stage, 0
        self.answers: Answers = []
        self.line, theirs = WORKERS.Pipe()
        folder = Path(f"finalist-{stage.what}").resolve()
        WORKERS.Process(target=_serve, args=(entrant, seed, folder, theirs)).start()
        theirs.close()
        self._ask(None)

    def decide(self, question: str, view: View) -> str | None:
        self.answers.append(self._ask((self.deal, question, view)))
        return self.answers[-1]

    def _ask(self, request: object) -> Any:
        self.channel.begin(self.stage)
        packed = io.BytesIO()
        CardsByName(packed).dump(request)
        try:
            self.line.send_bytes(packed.getvalue())
            while not isinstance(reply := self.line.recv(), Foul | list):
                pass  # Its notebook announces its statements.
        except (EOFError, OSError):
            reply = Foul(Offence.CRASHED, "Python crashed or was shut down.")
        if isinstance(reply, Foul):
            raise reply
        return reply[0]


class CardsByName(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        return (card, (str(thing),)) if isinstance(thing, Card) else NotImplemented


def _serve(entrant: Entrant, seed: int, folder: Path, line: Connection) -> None:
    """A finalist's life. The warden ends it."""
    folder.mkdir()
    os.chdir(folder)
    channel, playing = Channel(line), None
    try:
        line.recv()
        entry = RefereedBot(entrant, channel)
        channel.send([None])
        while True:
            deal, question, view = line.recv()
            if deal != playing:
                entry.new_game(seed, playing := deal)
            answer = entry.decide(question, view)
            if answer is not None and entry.answers[-1] is None:
                raise Foul(Offence.ILLEGAL, f"Its `{question}` returned a {type(answer).__name__}.")
            channel.send(entry.answers[-1:])
    except Foul as foul:
        channel.send(foul)
    finally:
        os._exit(0)
