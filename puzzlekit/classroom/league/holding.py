"""Hold a league: the heats, the ranking, the final, the nicknames, and the teacher's table.

A nickname is the one in the teacher's table, or else one that nobody can guess. What a pupil asks
for is only written into that table, so the teacher decides whether it is shown.
"""

import re
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import count, cycle
from pathlib import Path
from random import Random, SystemRandom

from puzzlekit.classroom.league.bots import BotRecord, DingContest, Final, run_final
from puzzlekit.classroom.league.entries import Competitor, as_nickname, run_heat
from puzzlekit.classroom.league.solvers import SearchContest, SolverRecord, new_cards
from puzzlekit.classroom.marking.names import printable, same_name, words_of
from puzzlekit.classroom.marking.owners import HandIn
from puzzlekit.classroom.marking.tables import as_csv, read_rows, tidy
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.text.words import listing

GAMES, CARDS = 1000, 20
QUALITIES = ["Bold", "Brave", "Bright", "Calm", "Cosmic", "Daring", "Jolly", "Mighty", "Swift"]
ANIMALS = ["Badger", "Falcon", "Gecko", "Heron", "Koala", "Lynx", "Otter", "Panda", "Puffin", "Yak"]
#: The column for what pupils ask. A table without it has nicknames that no teacher has allowed.
ASKED_FOR = "asked for"
CLASSMATES = "The nickname “{nickname}” cannot be used, as it has a classmate's name in it."
HOW_TO_ALLOW = (
    f"To allow one, copy it in the CSV file from the column “{ASKED_FOR}” to “nickname”, or type "
    "another there. Save the file, and run this command again."
)

Nicknames = dict[tuple[str, str], str]  # by the pupil's name and id


@dataclass
class League:
    contest: DingContest | SearchContest
    #: Best first, and then those that are out.
    competitors: list[Competitor]
    #: How many rows the class is to see. None is all of them.
    top: int | None = None
    final: Final | None = None

    @property
    def shown(self) -> list[Competitor]:
        """The top rows, and any that are exactly level with the last. Never a failed entry."""
        sound = [each for each in self.competitors if not each.failure]
        ranks = [each.record.rank for each in sound[: self.top]]
        return [each for each in sound if each.record.rank in ranks]

    def place_of(self, competitor: Competitor) -> str:
        """Such as "3", or "=3" if the place is shared."""
        shared = sum(each.place == competitor.place for each in self.competitors) > 1
        return f"{'=' * shared}{competitor.place}" if competitor.place else "-"

    def spreadsheet(self, delimiter: str) -> bytes:
        columns = (BotRecord if isinstance(self.contest, DingContest) else SolverRecord).COLUMNS
        rows = [["pupil", "place", *columns, "reason", "nickname", "id", "notes", ASKED_FOR]]
        for each in self.competitors:
            row = [each.place, *each.record.figures()] if each.place else [""] * (len(columns) + 1)
            row += [each.foul.reason if each.foul else "", each.nickname, each.id]
            rows.append([each.pupil, *row, " ".join(each.notes), each.asked_for])
        return as_csv(rows, delimiter)

    def summary(self, nicknames: bool) -> str:
        names = [f"{e.pupil} ({e.nickname})" if nicknames else e.pupil for e in self.competitors]
        width, lines = max(map(len, names), default=0), []
        for name, each in zip(names, self.competitors, strict=True):
            result = f"Out: {each.foul.reason}" if each.foul else each.record
            lines.append(f"{self.place_of(each):>4}  {name:{width}}  {result}")
            lines += [f"        {note}" for note in each.notes]
        if self.final and (drawn := listing(each.pupil for each in self.final.drawn)):
            level = len(self.final.level)
            lines.append(f"{level} bots were level for the final. The lots chose {drawn}.")
        asking = [each for each in self.competitors if each.asked_for not in ("", each.nickname)]
        if nicknames and asking:
            lines.append("The page does not show these nicknames, which pupils asked for:")
            lines += [*(f"  {each.pupil}: {each.asked_for}" for each in asking), HOW_TO_ALLOW]
        return "\n".join(map(printable, lines))


def hold(
    kind: str,
    hand_ins: list[HandIn],
    runner: Runner,
    size: int | None = None,
    seed: int | None = None,
    top: int | None = None,
) -> League:
    """The league "ding" or "search", with `size` games for each bot or cards for each solver."""
    secret = seed_from(hand_ins)
    seed = secret if seed is None else seed
    contest: DingContest | SearchContest = DingContest(size or GAMES, seed)
    if kind == "search":
        contest = SearchContest(new_cards(size or CARDS, seed), seed)
    with runner:
        everyone = runner.map(partial(run_heat, contest, runner), hand_ins, "Heats", progress=True)
        ranked = rank([each for each in everyone if each.record], lots=seed + secret)
        league = League(contest, ranked + [each for each in everyone if not each.record], top)
        if isinstance(contest, DingContest):
            league.final = run_final(league.shown, contest, runner)
    return league


def seed_from(hand_ins: list[HandIn]) -> int:
    """A seed that the same download always gives, but that no pupil can know beforehand."""
    code = sorted(each.cells for hand_in in hand_ins for each in Work(hand_in.entries).notebooks)
    return int(sha256(ascii(code).encode()).hexdigest()[:7], 16)


def rank(competitors: list[Competitor], lots: int = 0) -> list[Competitor]:
    """Best first. An entry shares the place above unless the best of that place beats it.

    Those that are exactly level stand in the order of the lots, which favour no name.
    """
    drawn = sorted(competitors, key=lambda e: Random(ascii([lots, e.pupil, e.id])).random())
    ranked, leader = sorted(drawn, key=lambda each: each.record.rank), None
    for number, competitor in enumerate(ranked, start=1):
        if leader is None or leader.record.beats(competitor.record, len(ranked)):
            leader, competitor.place = competitor, number
        competitor.place = leader.place
    return ranked


def read_nicknames(table: Path) -> Nicknames:
    """The nicknames in the table of an earlier run, with the teacher's changes."""
    try:
        headings, *rows = [list(map(tidy, row)) for row in read_rows(table)]
    except (FileNotFoundError, ValueError):
        return {}
    cells = [dict(zip(headings, row, strict=False)) for row in rows if ASKED_FOR in headings]
    return {(row.get("pupil", ""), row.get("id", "")): row.get("nickname", "") for row in cells}


def give_nicknames(competitors: list[Competitor], allowed: Nicknames) -> None:
    pupils, dice = [each.pupil for each in competitors], SystemRandom()
    spare = [f"{quality} {animal}" for quality in QUALITIES for animal in ANIMALS]
    spare = [n for n in spare if n not in allowed.values() and not names_any(n, pupils)]
    ours, taken = cycle(dice.sample(spare, len(spare)) or ["Player"]), set[str]()
    # In a big class, a number tells two pupils apart. It must not follow the register either.
    for competitor in dice.sample(competitors, len(competitors)):
        nickname = as_nickname(allowed.get((tidy(competitor.pupil), tidy(competitor.id)), ""))
        classmates = [each.pupil for each in competitors if each is not competitor]
        for wanted in dict.fromkeys([nickname, competitor.asked_for]):
            if names_any(wanted, classmates):
                competitor.notes.append(CLASSMATES.format(nickname=wanted))
        if not nickname or names_any(nickname, classmates):
            nickname = next(ours)
        ways = (nickname if n == 1 else f"{nickname} {n}" for n in count(1))
        competitor.nickname = next(way for way in ways if way.casefold() not in taken)
        taken.add(competitor.nickname.casefold())


def names_any(nickname: str, pupils: list[str]) -> bool:
    """Whether a nickname has one of some pupils' names in it.

    >>> [names_any(n, ["Zoë King"]) for n in ("Sleepy ZOE", "xXZoe99", "kingzoe", "Viking")]
    [True, True, True, False]
    """
    parted = re.sub(r"\d+|(?<=\w)(?=[A-Z][a-z])", " ", nickname)
    words = set(words_of(nickname) + words_of(parted))
    return any(words & set(words_of(pupil)) or same_name(parted, pupil) for pupil in pupils)
