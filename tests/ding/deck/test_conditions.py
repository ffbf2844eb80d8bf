"""Each of the 81 conditions: a case where it holds, a near miss, and no two alike."""

# ruff: noqa: E501
import itertools
from collections import Counter

import pytest

from puzzlekit import ding

SPARE_COLOURS = ["red", "green", "blue", "pink", "grey", "orange", "yellow", "white", "black"]


def named(short):
    """ "3 blue7 4" is three cards. Where no colour is given, each has a different one."""
    words = short.split()
    return [f"{word[:-1] or SPARE_COLOURS[i % 9]} {word[-1]}" for i, word in enumerate(words)]


def pile(short, **more):
    """The top card is written last."""
    return {"discards": named(short), "hand": "red 1", **more}


def hand(short, top="black5", **more):
    return {"hand": named(short), "discards": named(top), **more}


def holding(mine, *others, **more):
    return hand(" ".join(["1"] * mine), others=others, **more)


def just(seat, kind):
    return {"just": [(seat, kind)]}


# card: (where it holds, then one or more cases where it does not)
CASES = {
    "red 1": (pile("6 7"), pile("7 6"), pile("5 7")),
    "red 4": (pile("white1 red1 black1"), pile("white1 red1 red2 black1")),
    "red 7": (pile("7", **just(1, "play")), pile("7", **just(0, "play")), pile("7", **just(1, "call")), pile("6", **just(1, "play"))),
    "orange 3": (pile("4 8"), pile("8 4")),
    "orange 6": (pile("5 3 4"), pile("3 3 5"), pile("3 4 6")),
    "orange 9": (pile("1 " * 20), pile("1 " * 19), pile("1 " * 21)),
    "yellow 2": (pile("3 7"), pile("3 8")),
    "yellow 5": (pile("red1 red2 red3"), pile("blue1 red2 red3")),
    "yellow 8": (pile("3", **just(0, "call")), pile("4", **just(0, "call")), pile("3", **just(1, "call")), pile("3", **just(0, "play"))),
    "green 1": (pile("9 2"), pile("2 8")),
    "green 4": (pile("4 7 4"), pile("4 4 4"), pile("4 4 7")),
    "green 7": (pile("5 1 5 5 2"), pile("5 1 5 2")),
    "blue 3": (pile("8 9"), pile("8 8")),
    "blue 6": (pile("red1 yellow1 red2"), pile("pink1 yellow1 orange2")),
    "blue 9": (pile("2 2 2"), pile("3 2 2")),
    "pink 2": (pile("2 3 5"), pile("5 3 2")),
    "pink 5": (pile("green2", **just(0, "play")), pile("green2", **just(1, "play")), pile("red2", **just(0, "play"))),
    "pink 8": (pile("2 4 8 8"), pile("3 4 8 8"), pile("1 3 5 7")),
    "white 1": (pile("8 5 2"), pile("2 5 8"), pile("5 5 2")),
    "white 4": (pile("1 1 1 1 1"), pile("1 1 1 1 red2")),
    "white 7": (pile("pink7"), pile("pink6"), pile("red7")),
    "grey 3": (pile("9 4"), pile("4 9")),
    "grey 6": (pile("1 5 2 6"), pile("5 1 6 2"), pile("1 5 2 2")),
    "grey 9": (pile("grey2", **just(2, "call")), pile("grey2", **just(0, "call")), pile("red2", **just(2, "call"))),
    "black 2": (pile("1 2 4"), pile("1 3 4")),
    "black 5": (pile("2 2 8 8"), pile("2 2 2 2"), pile("2 8 2 8")),
    "black 8": (pile("1 " * 10), pile("1 " * 11), pile("red1 red2")),
    "red 2": (hand("red1 red2 blue2 red3"), hand("red1 red2 blue2 blue3")),
    "red 5": (holding(3, 4, 1), holding(1, 4, 2)),
    "red 8": (hand("8 6"), hand("8 7")),
    "orange 1": (hand("1 4 1 1"), hand("1 4 1 4")),
    "orange 4": (holding(3, 1, 5), holding(2, 1, 5), holding(3, 1, 4)),
    "orange 7": (hand("1 5", **just(0, "draw")), hand("5 1", **just(0, "draw")), hand("1 5", **just(1, "draw"))),
    "yellow 3": (hand("6 3 3 5 4"), hand("3 3 4 5 7")),
    "yellow 6": (holding(2, 9, 3), holding(9, 8, 3)),
    "yellow 9": (hand("9 9"), hand("9 8"), hand("9 9 9")),
    "green 2": (hand("2 8"), hand("2"), hand("2 8 3")),
    "green 5": (holding(6, 6, 6), holding(7, 7, 7), holding(5, 6, 6)),
    "green 8": (hand("5 5 black1 2"), hand("5 5 1 2")),
    "blue 1": (hand("9 9 9 9 5"), hand("9 9 9 9 4")),
    "blue 4": (holding(6, 4, 2), holding(6, 5, 2)),
    "blue 7": (hand("black2 white2"), hand("black2 white3 grey2")),
    "pink 3": (hand("1 1 1 1 1 1"), hand("1 1 1 1 1 red2")),
    "pink 6": (holding(5, 3, 8, 3), holding(5, 3, 3, 4), holding(3, 4, 3, 3)),
    "pink 9": (holding(6, 4), holding(5, 4), holding(6, 4, turn=1), holding(6, 4, top="black1")),
    "white 2": (hand("1 1 2 2 3 3"), hand("1 1 1 1 3 3")),
    "white 5": (holding(2, 4, 5), holding(2, 5, 4), holding(4, 2, 5)),
    "white 8": (holding(2, 5, 3, **just(1, "draw")), holding(2, 5, 3, **just(2, "draw")), holding(5, 5, **just(0, "draw"))),
    "grey 1": (hand("1 3 2"), hand("1 4"), hand("1")),
    "grey 4": (holding(5, 4, 6), holding(1, 9, 6)),
    "grey 7": (hand("6 7 9"), hand("5 7 9"), hand("7 9")),
    "black 3": (holding(4, 8, 3, **just(2, "draw")), holding(4, 3, 3, **just(1, "draw")), holding(4, 3, 4, **just(2, "draw"))),
    "black 6": (holding(2, 7, 4), holding(2, 6, 4)),
    "black 9": (hand("black9 grey1"), hand("black9"), hand("black9 grey1 red1")),
}  # fmt: skip
HAPPENING_OF = {happening.text: happening for happening in ding.HAPPENINGS.values()}


def cases(card):
    if card.condition.kind != "table":
        return CASES[str(card)]
    happening = HAPPENING_OF[str(card.condition)]
    name, another = happening.name, "cough" if happening.name != "cough" else "box"
    events = [[(1, name, 0)], [(0, name, 1)], [(1, another)], [(1, name, 0), (2, "play")], []]
    events += [[(1, name, 2)]] * happening.aimed
    return [{"just": each} for each in events]


@pytest.mark.parametrize("card", ding.DECK, ids=str)
def test_holds(card):
    assert card.condition.holds(ding.situation(**cases(card)[0]))


@pytest.mark.parametrize("card", ding.DECK, ids=str)
def test_does_not_hold(card):
    misses = cases(card)[1:]
    assert [card.condition.holds(ding.situation(**miss)) for miss in misses] == [False] * len(
        misses
    )
    assert misses


def test_each_fits_a_card():
    assert max(len(str(card.condition)) for card in ding.DECK) <= 72


def test_every_colour_and_number_has_three_of_each_kind():
    for part in ("colour", "number"):
        tally = Counter((getattr(card, part), card.condition.kind) for card in ding.DECK)
        assert set(tally.values()) == {3}


def test_no_two_conditions_are_equivalent_or_even_mostly_true_together():
    results = ding.simulate(60, ["sleepy"] * 4)
    positions = [position for i in range(60) for position in results.game(i).positions]
    views = [position.view(i % 4) for i, position in enumerate(positions)]
    truths = {c: {i for i, v in enumerate(views) if c.condition.holds(v)} for c in ding.DECK}
    assert all(0 < len(true) < 0.75 * len(views) for true in truths.values())
    for one, other in itertools.combinations(ding.DECK, 2):
        overlap = len(truths[one] & truths[other]) / len(truths[one] | truths[other])
        assert overlap < 0.5, (one, other)


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_a_quarter_to_a_half_of_the_cards_go_by_calls(players):
    assert 0.25 < ding.simulate(150, players).call_share < 0.5


def test_at_the_fullest_table_about_half_go_by_calls():
    assert ding.simulate(150, 7).call_share == pytest.approx(0.5, abs=0.03)


def test_every_condition_fires_sometimes_and_none_nearly_always():
    assert all(0.01 < rate.value < 0.6 for rate in ding.simulate(600).fire_rates().values())


def test_a_learners_own_index_error_is_not_hidden():
    faulty = ding.Condition("my tenth card is a 1", lambda view: view.hand[9].number == 1)
    with pytest.raises(IndexError):
        ding.simulate(20, rules=ding.Rules(conditions={"blue 7": faulty}))
