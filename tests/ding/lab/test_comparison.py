"""Comparisons: fair, in plain words, and never claiming what cannot be so."""

import pandas as pd
import pytest

from puzzlekit import ding


def test_compare_gives_both_bots_the_same_deals_and_every_seat():
    result = ding.compare("sharp", "sleepy", games=8)
    for number in range(8):
        a, b = result.a.game(number), result.b.game(number)
        assert (a.positions[0].hands, a.positions[0].draw_pile) == (
            b.positions[0].hands,
            b.positions[0].draw_pile,
        )
        assert a.names.index("sharp") == b.names.index("sleepy") == number % 4


def test_compare_finds_a_real_difference_either_way_round():
    result = ding.compare(ding.Bot(name="asleep", attention=0), "random", 200, players=["random"])
    assert result.difference.high < 0 and result.higher == "random"
    assert result.verdict.startswith("random has a higher win rate than asleep")
    assert result.difference.value == pytest.approx(
        result.a.win_rate().value - result.b.win_rate().value
    )


def test_compare_says_plainly_when_the_games_cannot_tell():
    for result in (ding.compare("random", "random", 40), ding.compare("sharp", "sleepy", 1)):
        assert "cannot tell" in str(result) and result.higher is None
        assert result.difference.low < 0 < result.difference.high


def test_compare_two_sets_of_rules():
    result = ding.compare(ding.Rules(dings=False, max_turns=150), ding.Rules(), games=60)
    assert result.higher == "Rules(dings=False, max_turns=150)"
    assert result.by("calls").higher == "Rules()"
    assert f"Unfinished games: {result.a.unfinished} and 0" in str(result)
    assert result.by("unfinished").difference.value == result.a.unfinished / 60
    assert result.by("starter_wins").estimates[1].value == result.b.winners.count(0) / 60


@pytest.mark.parametrize("order", [1, -1])
def test_house_rules_are_told_in_plain_words_either_way_round(order):
    result = ding.compare(*[ding.Rules(hand_size=3), ding.Rules()][::order], games=60)
    gap = round(abs(sum(result.a.turns) - sum(result.b.turns)) / 60)
    assert (
        result.verdict == f"Your rules make games about {gap} turns shorter than the normal rules."
    )
    assert result.labels == ["Your rules", "Normal rules"][::order]
    assert "Your rules have hands of 3 cards." in str(result) and "Rules(" not in str(result)
    assert "more with the normal rules than with your rules" in result.by("calls").verdict


def test_a_win_rate_says_whose_it_is_against_whom_and_what_is_fair():
    rules = ding.compare(ding.Rules(penalty=3), ding.Rules(), 4, ["hasty", "sharp", "sharp"])
    assert "first player, hasty, against 2 sharp bots" in str(rules.by("wins"))
    assert "fair share of the wins is 33.3%" in str(rules.by("wins")) and not rules.fair_shares
    assert "Each played against 3 random bots." in str(ding.compare("sharp", "sleepy", 4))


def lowest(view):
    return min(view.playable, key=lambda card: card.number)


class First:
    def choose(self, view):
        return view.playable[0]


@pytest.mark.parametrize(
    ("players", "lucky_seed"),
    [
        (2, 10),
        ([lowest, lowest], 7),
        ([First, First()], 37),
        (["random", ding.Bot(name="twin", attention=1)], 10),
    ],
)
def test_luck_among_equal_players_is_never_announced_as_a_difference(players, lucky_seed):
    one, two = ding.Rules(hand_size=1, dings=False), ding.Rules(hand_size=2, dings=False)
    fluke = ding.compare(one, two, 10, players, seed=lucky_seed, measure="wins")
    assert 0 not in fluke.difference
    assert (fluke.can_tell, fluke.higher) == (False, None) and "luck" in fluke.verdict


def test_which_seat_starts_is_never_announced_as_a_difference():
    one, two = (ding.Rules(hand_size=1, dings=False, starter=seat) for seat in (0, 1))
    fluke = ding.compare(one, two, 10, ["hasty", "sharp"], seed=46)
    assert 0 not in fluke.difference and not fluke.can_tell


def test_symmetry_hides_no_real_difference():
    capped = ding.compare(ding.Rules(max_turns=2), ding.Rules(), 40, 2, measure="wins")
    assert capped.higher == "Rules()" and capped.fair_shares == [0, 0.5]
    unequal = ["random", ding.Bot(name="random", attention=0)]
    assert ding.compare(ding.Rules(dings=False), ding.Rules(), 80, unequal, measure="wins").can_tell


def test_an_exported_game_can_be_played_again_from_its_row(tmp_path):
    result = ding.compare(ding.Rules(hand_size=3), ding.Rules(), 5, ["hasty", "sharp"], seed=None)
    result.to_csv(tmp_path / "games.csv")
    frame = pd.read_csv(tmp_path / "games.csv")
    assert list(frame.side) == ["Your rules"] * 5 + ["Normal rules"] * 5
    assert list(frame.turns) == result.columns()["turns"]
    for row in frame.itertuples():
        recipe = row.players.split(", "), eval(row.rules, vars(ding)), row.seed
        assert ding.simulate(row.game + 1, *recipe, rotate=row.rotate).turns[-1] == row.turns


@pytest.mark.parametrize("wrong", [{"measure": "fun"}, {"jobs": 0}, {"seed": 1.5}, {"b": 7}])
def test_arguments_are_checked_before_any_game(wrong):
    with pytest.raises(ValueError):
        ding.compare(**{"a": lambda view: 1 / 0, "b": "random", **wrong})


def test_the_export_gives_the_settings_of_a_bot_of_your_own():
    bot = ding.Bot(name="custom", attention=0.3, false_calls=0.1)
    result = ding.compare(bot, "random", 10, players=[ding.Bot(name="sleepy", reaction=9)])
    players = eval(f"[{result.columns()['players'][0]}]", vars(ding))
    assert ding.simulate(10, players, rotate=True).columns() == result.a.columns()
