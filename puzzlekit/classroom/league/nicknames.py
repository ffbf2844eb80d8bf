"""A nickname for each pupil: the one in the teacher's table, or else one that nobody can guess.

What a pupil asks for is only written into that table. The teacher decides whether it is shown.
"""

import re
from itertools import count, cycle
from pathlib import Path
from random import SystemRandom

from puzzlekit.classroom.league.heats import Competitor, as_nickname
from puzzlekit.classroom.marking.names import same_name, words_of
from puzzlekit.classroom.marking.tables import read_rows, tidy

QUALITIES = ["Bold", "Brave", "Bright", "Calm", "Cosmic", "Daring", "Jolly", "Mighty", "Swift"]
ANIMALS = ["Badger", "Falcon", "Gecko", "Heron", "Koala", "Lynx", "Otter", "Panda", "Puffin", "Yak"]
#: The column for what pupils ask. A table without it has nicknames that no teacher has allowed.
ASKED_FOR = "asked for"
CLASSMATES = "The nickname “{nickname}” cannot be used, as it has a classmate's name in it."

Nicknames = dict[tuple[str, str], str]  # by the pupil's name and id


def read_nicknames(table: Path) -> Nicknames:
    """The nicknames in the table of an earlier run, with the teacher's changes."""
    try:
        headings, *rows = [list(map(tidy, row)) for row in read_rows(table)]
    except (FileNotFoundError, ValueError):
        return {}
    if not {"pupil", "nickname", ASKED_FOR} <= set(headings):
        return {}
    cells = [dict(zip(headings, row, strict=False)) for row in rows]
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
