"""The DING! league: each bot's heat against three random bots, and the final of the best four.

A heat is played in the pupil's own process, so nothing that another entry does can reach it. In
the final, each bot has a worker of its own, and their supervisor keeps the table.
"""

import copyreg
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import comb
from random import Random
from statistics import NormalDist
from typing import Any, ClassVar, Self

from puzzlekit.classroom.league import entries
from puzzlekit.classroom.league.entries import Competitor, Foul, Offence, Referee, as_foul, ban
from puzzlekit.classroom.runner.pool import Channel, Ended, Ending, Runner, Stage, Worker
from puzzlekit.course.checking.definitions import Namespace
from puzzlekit.ding import Bot, Card, Game, IllegalMove, View, card, champion, rivals
from puzzlekit.ding.lab.autoplay import play_out
from puzzlekit.ding.lab.isolation import copier, seed_shared_dice
from puzzlekit.ding.lab.stats import Estimate, Z, paired_proportions, proportion
from puzzlekit.ding.rivals import EqualBot, decision, levelled, own_questions

SEATS, WINS_NEEDED, MOST_FINAL_GAMES = 4, 10, 100
#: An entry starts with so many lines of its own code to run, and gets more for each game.
FIRST_LINES, LINES_A_GAME = 1_000_000, 50_000
DECISION_SECONDS, GAME_SECONDS, FINAL_SECONDS = 10, 30, 60
AUDIT_EVERY = 25  # games. It is odd, so each seat has its turn.
RIVALS_PARTS = rivals.Trickster.choose, rivals.Joker.provoke, rivals.Mouse.call
BORROWED = "It has one of the ladder's rivals play for it."
BANNED = ban([champion.worth, champion.chance, *RIVALS_PARTS], Offence.BORROWED, BORROWED)
WITHDRAWN = "It was withdrawn from the final, and keeps its place. {reason}"

Answers = list[str | None]  # all that one bot answered in one game


def play(bots: Sequence[Bot], seed: int, number: int, explaining: bool = False) -> Game:
    """Play one deal, with random bots in any empty seats. With each deal, all move one seat on."""
    everyone = [*bots, *(Bot(name=f"House {n + 1}") for n in range(SEATS - len(bots)))]
    seated = [everyone[(seat - number) % SEATS] for seat in range(SEATS)]
    game = Game(list(map(str, seated)), seed=seed, number=number)
    game.explaining, luck = explaining, Random(f"luck {seed} {number}")
    for bot in seated:
        bot.rng = luck
    return play_out(game, seated, luck)


def winning_bot(game: Game) -> int | None:
    return None if game.winner is None else (game.winner - game.number) % SEATS


def scripted(answers: Answers, questions: list[str], name: str) -> Bot:
    """A bot that gives again the answers of a game, and runs none of a pupil's code."""
    script = iter(answers)
    return EqualBot(lambda question, view: next(script), questions, name)


class RefereedBot:
    """A pupil's bot in its own process. It is made anew for each game."""

    def __init__(self, entry: Any, names: Namespace, channel: Channel) -> None:
        channel.begin(Stage("making the bot", seconds=GAME_SECONDS))
        self.referee = Referee(DECISION_SECONDS, names, BANNED)
        self.referee.lines = FIRST_LINES
        self.bot = self.referee.judge(lambda: levelled(entry))
        self.questions, self.make = own_questions(self.bot), copier(self.bot)
        self.answers: Answers = []

    def new_game(self, seed: int, number: int) -> None:
        seed_shared_dice(f"dice {seed} {number}")
        self.bot, self.answers = self.make(), []
        self.referee.lines += LINES_A_GAME

    def decide(self, question: str, view: View) -> Any:
        answer = self.referee.judge(lambda: decision(self.bot, question, view))
        self.answers.append(str(answer) if isinstance(answer, Card | str) else None)
        return answer


@dataclass
class BotRecord:
    """How a heat went."""

    questions: list[str]
    won: list[bool] = field(default_factory=list)
    #: For some of the games, by number: the bot's answers, and how many events there were.
    samples: dict[int, tuple[Answers, int]] = field(default_factory=dict)
    COLUMNS = "wins", "games", "percent", "low", "high"
    failure, notes = "", ()

    def __str__(self) -> str:
        return f"won {self.score}"

    @property
    def rank(self) -> int:
        """The lowest is the best."""
        return -sum(self.won)

    @property
    def score(self) -> Estimate:
        return proportion(sum(self.won), len(self.won))

    def figures(self) -> list[float]:
        ends = self.score.value, self.score.low, self.score.high
        return [sum(self.won), len(self.won), *(round(100 * end, 1) for end in ends)]

    def beats(self, other: Self, bots: int) -> bool:
        """Whether it is clearly better, deal by deal. The best of many equal bots is ahead by luck.

        So the 5% chance of a false alarm is shared out among all the pairs (Bonferroni's rule).
        """
        gaps = [a - b for a, b in zip(self.won, other.won, strict=True)]
        gap = paired_proportions(gaps.count(1), gaps.count(-1), len(gaps))
        wider = NormalDist().inv_cdf(1 - 0.025 / comb(bots, 2)) / Z
        return gap.high + gap.low > wider * (gap.high - gap.low)


@dataclass(frozen=True)
class DingContest:
    games: int
    seed: int
    entry_name: ClassVar[str] = "my_bot"
    record_kind: ClassVar[type] = BotRecord

    def compete(self, entry: Any, names: Namespace, channel: Channel) -> BotRecord:
        bot = RefereedBot(entry, names, channel)
        record = BotRecord(bot.questions)
        for number in range(self.games):
            channel.begin(Stage("game", number=number, seconds=GAME_SECONDS))
            bot.new_game(self.seed, number)
            game = play([EqualBot(bot.decide, bot.questions, self.entry_name)], self.seed, number)
            record.won.append(winning_bot(game) == 0)
            if number % AUDIT_EVERY == 0:
                record.samples[number] = bot.answers, len(game.log)
        return record

    def is_true(self, record: BotRecord) -> bool:
        """Play the sampled games again. They must go the same way."""
        for number in range(0, self.games, AUDIT_EVERY):
            answers, events = record.samples[number]
            game = play([scripted(answers, record.questions, self.entry_name)], self.seed, number)
            if (winning_bot(game) == 0, len(game.log)) != (record.won[number], events):
                return False
        return len(record.won) == self.games


@dataclass
class Decision:
    answer: str | None


class FinalSeat(DingContest):
    """A finalist's worker is sent its seat's views, and answers until it is ended."""

    record_kind = Decision

    def compete(self, entry: Any, names: Namespace, channel: Channel) -> BotRecord:
        bot, playing, answer = RefereedBot(entry, names, channel), None, None
        channel.begin(Stage("final"))
        while True:
            deal, question, view = channel.send(Decision(answer))  # The first says it is ready.
            if deal != playing:
                bot.new_game(self.seed, playing := deal)
            given, answer = bot.decide(question, view), bot.answers[-1]
            if given is not None and answer is None:
                raise Foul(Offence.ILLEGAL, f"Its `{question}` returned a {type(given).__name__}.")


@dataclass
class Final:
    finalists: list[Competitor]
    #: If too many bots were level with the last finalist, all between whom the lots decided.
    level: list[Competitor]
    #: Each game's winner, by its number among the finalists. Any further number is a house bot.
    winners: list[int | None]
    last_answers: list[Answers]

    @property
    def drawn(self) -> list[Competitor]:
        return [each for each in self.finalists if each in self.level]

    def deciding_game(self, contest: DingContest, names: list[str]) -> Game:
        """The last game, played again from the finalists' answers."""
        seats = zip(self.last_answers, self.finalists, names, strict=True)
        table = [scripted(answers, each.record.questions, name) for answers, each, name in seats]
        return play(table, contest.seed, contest.games + len(self.winners) - 1, explaining=True)


def run_final(ranked: list[Competitor], contest: DingContest, runner: Runner) -> Final | None:
    """A finalist that fails gives its seat to the next in the table, and the final starts again."""
    waiting, seat = list(ranked), FinalSeat(contest.games, contest.seed)
    while len(finalists := waiting[:SEATS]) >= 2:
        seats = [(replace(each.entrant, contest=seat), each.record.questions) for each in finalists]
        match runner.call(_keep_table, seats, contest, min(runner.seconds, FINAL_SECONDS)):
            case number, Foul(reason=reason):
                waiting.pop(number).notes.append(WITHDRAWN.format(reason=reason))
            case games:
                level = [each for each in waiting if each.record.rank == finalists[-1].record.rank]
                return Final(finalists, [] if level[-1] in finalists else level, *games)
    return None


def _keep_table(
    start: Callable[..., Worker], seats: list[tuple], heats: DingContest, seconds: float
) -> tuple[Any, Any]:
    """Give the winners and the last game's answers, or else who failed and with which foul."""
    copyreg.pickle(Card, lambda each: (card, (str(each),)))  # A card travels by its name.
    workers, winners = list[Worker](), list[int | None]()
    asked = 0  # Whoever answered last is to blame for an illegal move.

    def decide(number: int, question: str, view: View) -> str | None:
        nonlocal asked
        asked = number
        answers[number].append(_decision(workers[number], (deal, question, view)))
        return answers[number][-1]

    table = [EqualBot(partial(decide, n), asks, "my_bot") for n, (_, asks) in enumerate(seats)]
    try:
        for asked, (task, _) in enumerate(seats):
            workers.append(start(task, seconds, forks=False))
            _decision(workers[asked])
        for deal in range(heats.games, heats.games + MOST_FINAL_GAMES):
            answers: list[Answers] = [[] for _ in seats]
            winners.append(winning_bot(play(table, heats.seed, deal)))
            if WINS_NEEDED in Counter(each for each in winners if each is not None).values():
                break
    except (Foul, IllegalMove, Ended) as error:
        return asked, as_foul(error.args[0] if isinstance(error, Ended) else error)
    return winners, answers


def _decision(worker: Worker, question: object = None) -> str | None:
    message = worker.receive(question)
    while isinstance(message, entries.Nickname):
        message = worker.receive()
    if not isinstance(message, Decision):
        raise as_foul(message if isinstance(message, Foul) else Ending.CRASHED)
    return message.answer
