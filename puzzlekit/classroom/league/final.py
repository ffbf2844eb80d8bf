"""The final: the best bots at one table, until one has enough wins.

Each finalist has a worker of its own, and their supervisor keeps the table. A finalist is sent
its seat's view, and sends back its answer.
"""

import copyreg
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from puzzlekit.classroom.league import bots
from puzzlekit.classroom.league.bots import SEATS, Answers, RefereedBot, at_the_table, scripted
from puzzlekit.classroom.league.entries import Entrant, Nickname
from puzzlekit.classroom.league.heats import Competitor
from puzzlekit.classroom.league.refereeing import Foul, Offence, foul_for_ending, foul_for_error
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.classroom.runner.worker import Channel, Ended, Ending, Stage, Worker
from puzzlekit.course.checking.definitions import Namespace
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
class Final:
    finalists: list[Competitor]
    #: Those between whom the lots decided: the bots level with the last finalist, if too many.
    drawn_from: list[Competitor]
    seed: int
    #: Each game's winner, by its number among the finalists. Any further number is a house bot.
    winners: list[int | None]
    last_deal: int
    last_answers: list[Answers]

    @property
    def drawn(self) -> list[Competitor]:
        return [each for each in self.finalists if each in self.drawn_from]

    def deciding_game(self, names: list[str]) -> Game:
        """The last game, played again from the finalists' answers."""
        seats = zip(self.last_answers, self.finalists, names, strict=True)
        table = [scripted(answers, each.record.questions, name) for answers, each, name in seats]
        return bots.play(at_the_table(*table), self.seed, self.last_deal, explaining=True)


@dataclass
class Decision:
    answer: str | None


def run_final(ranked: list[Competitor], seed: int, first_deal: int, runner: Runner) -> Final | None:
    """A finalist that fails gives its seat to the next in the table, and the final starts again."""
    waiting, seconds = list(ranked), min(runner.seconds, FINALIST_SECONDS)
    while len(finalists := waiting[:SEATS]) >= 2:
        seats = [
            (replace(e.entrant, play=partial(_answer, seed), result=Decision), e.record.questions)
            for e in finalists
            if e.entrant
        ]
        match runner.call(_keep_table, seats, seed, first_deal, seconds):
            case number, Foul(reason=reason):
                waiting.pop(number).notes.append(WITHDRAWN.format(reason=reason))
            case games:
                level = [each for each in waiting if each.score == finalists[-1].score]
                return Final(finalists, [] if level[-1] in finalists else level, seed, *games)
    return None


def _answer(seed: int, entry: Any, names: Namespace, channel: Channel) -> None:
    """In a finalist's worker: answer for its bot, until the worker is ended."""
    bot, playing = RefereedBot(entry, names, channel), None
    channel.begin(Stage("final"))
    channel.send(Decision(None))  # It is ready.
    while True:
        deal, question, view = channel.connection.recv()
        if deal != playing:
            bot.new_game(seed, playing := deal)
        answer = bot.decide(question, view)
        if answer is not None and bot.answers[-1] is None:
            raise Foul(Offence.ILLEGAL, f"Its `{question}` returned a {type(answer).__name__}.")
        channel.send(Decision(bot.answers[-1]))


def _keep_table(
    scratch: Path, seats: list[tuple[Entrant, list[str]]], seed: int, first: int, seconds: float
) -> tuple[list[int | None], int, list[Answers]] | tuple[int, Foul]:
    """Give the winners, the last deal and its answers, or else who failed and with which foul."""
    copyreg.pickle(Card, lambda each: (card, (str(each),)))  # A card travels by its name.
    workers: list[Worker] = []
    winners: list[int | None] = []
    asked = 0  # Whoever answered last is to blame for an illegal move.

    def decide(number: int, question: str, view: View) -> str | None:
        nonlocal asked
        asked = number
        workers[number].send((deal, question, view))
        answers[number].append(_decision(workers[number]))
        return answers[number][-1]

    table = [EqualBot(partial(decide, n), asks, task.name) for n, (task, asks) in enumerate(seats)]
    with ExitStack() as running:
        try:
            for asked, (task, _) in enumerate(seats):
                workers.append(running.enter_context(Worker(scratch, task, seconds, afresh=True)))
                _decision(workers[asked])
            for deal in range(first, first + MOST_GAMES):
                answers: list[Answers] = [[] for _ in seats]
                winners.append(bots.winning_bot(bots.play(at_the_table(*table), seed, deal)))
                if WINS_NEEDED in Counter(each for each in winners if each is not None).values():
                    break
        except (Foul, IllegalMove) as error:
            return asked, foul_for_error(error)
    return winners, deal, answers


def _decision(worker: Worker) -> str | None:
    try:
        while isinstance(message := worker.receive(), Nickname):
            pass
    except Ended as ended:
        raise foul_for_ending(*ended.args) from None
    if isinstance(message, Decision):
        return message.answer
    raise message if isinstance(message, Foul) else foul_for_ending(Ending.CRASHED)
