"""A bot's heat: the same deals as every other entry, from each seat in turn, with three house bots.

A heat is played in the pupil's own process, so nothing that another entry does can reach it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from puzzlekit.classroom.league.refereeing import Offence, Referee, ban
from puzzlekit.classroom.runner.worker import Channel, Stage
from puzzlekit.course.checking.definitions import Namespace
from puzzlekit.ding import champion, rivals
from puzzlekit.ding.bots import Bot
from puzzlekit.ding.game import Game
from puzzlekit.ding.lab.autoplay import play_out
from puzzlekit.ding.lab.isolation import seed_shared_dice
from puzzlekit.ding.lab.seating import EqualBot, copier, decision, levelled, own_questions
from puzzlekit.ding.view import View
from puzzlekit.ding.vocabulary import Card

SEATS = 4
#: An entry starts with so many lines of its own code to run, and gets more for each game.
FIRST_LINES, LINES_A_GAME = 1_000_000, 50_000
DECISION_SECONDS, GAME_SECONDS = 10, 30
AUDIT_EVERY = 25  # games. It is odd, so each seat has its turn.
RIVALS_PARTS = rivals.Trickster.choose, rivals.Joker.provoke, rivals.Mouse.call
BANNED = ban(
    [champion.worth, champion.chance, *RIVALS_PARTS],
    Offence.BORROWED,
    "It has one of the ladder's rivals play for it.",
)

Answers = list[str | None]  # all that one bot answered in one game


def play(bots: Sequence[Bot], seed: int, number: int, explaining: bool = False) -> Game:
    """Play one deal. From one deal to the next, the bots move one seat on."""
    seated = [bots[bot_in(seat, number)] for seat in range(len(bots))]
    game = Game(list(map(str, seated)), seed=seed, number=number)
    game.explaining, luck = explaining, Random(f"luck {seed} {number}")
    for bot in seated:
        bot.rng = luck
    return play_out(game, seated, luck)


def bot_in(seat: int, number: int) -> int:
    return (seat - number) % SEATS


def winning_bot(game: Game) -> int | None:
    return None if game.winner is None else bot_in(game.winner, game.number)


def at_the_table(*bots: Bot) -> list[Bot]:
    """These bots, and a house bot, which picks at random, in each seat that is left."""
    return [*bots, *(Bot(name=f"House {n + 1}") for n in range(SEATS - len(bots)))]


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


@dataclass(frozen=True)
class DingContest:
    games: int
    seed: int
    entry_name: ClassVar = "my_bot"
    record_kind: ClassVar = BotRecord

    def compete(self, entry: Any, names: Namespace, channel: Channel) -> None:
        """In a worker: play the heat and send its record, or raise a Foul."""
        bot = RefereedBot(entry, names, channel)
        record = BotRecord(bot.questions)
        bots = at_the_table(EqualBot(bot.decide, bot.questions, self.entry_name))
        for number in range(self.games):
            channel.begin(Stage("game", number=number, seconds=GAME_SECONDS))
            bot.new_game(self.seed, number)
            game = play(bots, self.seed, number)
            record.won.append(winning_bot(game) == 0)
            if number % AUDIT_EVERY == 0:
                record.samples[number] = bot.answers, len(game.log)
        channel.send(record)

    def is_true(self, record: BotRecord) -> bool:
        """Play the sampled games again, where no pupil's code has run. They must go the same."""
        for number in range(0, self.games, AUDIT_EVERY):
            answers, events = record.samples[number]
            bot = scripted(answers, record.questions, self.entry_name)
            game = play(at_the_table(bot), self.seed, number)
            if (winning_bot(game) == 0, len(game.log)) != (record.won[number], events):
                return False
        return len(record.won) == self.games
