from random import Random

from puzzlekit.classroom.league.bots import BotRecord, DingContest
from puzzlekit.classroom.league.heats import Competitor
from puzzlekit.classroom.league.holding import League
from puzzlekit.classroom.league.nicknames import give_nicknames
from puzzlekit.classroom.league.ranking import rank_bots


def field(chances, dice, games=1000):
    wins = [[dice.random() < chance for _ in range(games)] for chance in chances]
    return rank_bots([Competitor(str(n), record=BotRecord([], won)) for n, won in enumerate(wins)])


def test_bots_that_are_clearly_apart_get_their_own_places():
    ranked = field([0.25, 0.55, 0.25, 0.4], Random(1))
    assert [(each.pupil, each.place) for each in ranked[:2]] == [("1", 1), ("3", 2)]
    assert [each.place for each in ranked[2:]] == [3, 3]


def test_luck_alone_seldom_parts_a_class_of_equal_bots():
    dice = Random(2)
    parted = sum(field([0.3] * 30, dice, 200)[-1].place > 1 for _ in range(100))
    assert parted <= 8


def test_the_top_does_not_part_bots_that_are_exactly_level():
    wins = [[True] * n + [False] * (9 - n) for n in (5, 4, 4, 3)]
    ranked = rank_bots([Competitor("", record=BotRecord([], won)) for won in wins])
    assert [len(League(DingContest(9, 1), ranked, top).shown) for top in (1, 2, 9)] == [1, 3, 4]


def test_no_two_pupils_share_a_nickname():
    competitors = [Competitor("", nickname=wish) for wish in ["Fox", "fox", *[""] * 200]]
    give_nicknames(competitors, seed=1)
    assert [each.nickname for each in competitors[:2]] == ["Fox", "fox 2"]
    assert len({each.nickname.casefold() for each in competitors}) == 202
