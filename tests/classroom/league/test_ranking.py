import re
from collections import Counter
from random import Random

from puzzlekit.classroom.league.bots import BotRecord, DingContest
from puzzlekit.classroom.league.entries import Competitor
from puzzlekit.classroom.league.holding import League, give_nicknames, rank
from puzzlekit.classroom.league.solvers import CardRecord, SearchContest, SolverRecord


def field(chances, dice, games=1000):
    wins = [[dice.random() < chance for _ in range(games)] for chance in chances]
    return rank([Competitor(str(n), record=BotRecord([], won)) for n, won in enumerate(wins)])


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
    ranked = rank([Competitor("", record=BotRecord([], won)) for won in wins])
    assert [len(League(DingContest(9, 1), ranked, top).shown) for top in (1, 2, 9)] == [1, 3, 4]


def test_no_two_pupils_share_a_nickname():
    competitors = [Competitor(f"p{n}") for n in range(202)]
    give_nicknames(competitors, {("p0", ""): "Fox", ("p1", ""): "fox"})
    assert {each.nickname.casefold() for each in competitors[:2]} == {"fox", "fox 2"}
    assert len({each.nickname.casefold() for each in competitors}) == 202


def test_the_register_does_not_tell_the_nicknames_and_none_has_a_pupils_name():
    given = set()
    for _ in range(20):
        competitors = [Competitor(name) for name in ["Ada Swift", "Bo Heron", *"cdefghij"]]
        give_nicknames(competitors, {})
        given.add(tuple(each.nickname for each in competitors))
    assert len(given) == 20 and not re.search("Swift|Heron", str(given))


def test_lots_give_each_name_the_same_chance_wherever_it_stands_in_the_register():
    level = [Competitor(name, record=BotRecord([], [True])) for name in "abcdefgh"]
    seats = Counter(each.pupil for seed in range(400) for each in rank(level, seed)[:4])
    assert len(seats) == 8 and all(160 < count < 240 for count in seats.values())
    assert rank(level, 1) == rank(level[::-1], 1)


def test_a_solver_that_gives_up_does_not_look_good():
    def solver(name, *searches):
        cards = [CardRecord(solved, [(0, None)] * moves) for solved, moves in searches]
        return Competitor(name, record=SolverRecord(cards))

    ranked = rank(
        [
            solver("none", (False, 1), (False, 1)),
            solver("half", (True, 6), (False, 1)),
            solver("slow", (True, 900), (True, 700)),
        ]
    )
    assert [(e.pupil, e.record.score.value) for e in ranked] == [
        ("slow", 800),
        ("half", 2503),
        ("none", 5000),
    ]
    league = League(SearchContest([], 1), ranked)
    assert [each.pupil for each in league.shown] == ["slow", "half"]
