"""The lab's numbers against exact probabilities, scipy, and their own promise of 95%."""

from math import comb

import numpy as np
import pytest
from scipy import stats

from puzzlekit import ding
from puzzlekit.ding.lab.stats import paired_proportions, student_t

CAN_START = 1 - comb(64, 8) / comb(80, 8)


def test_the_starter_can_play_at_once_with_the_exact_probability():
    games = 10_000
    plays = sum(ding.simulate(games, rules=ding.Rules(dings=False, max_turns=1)).plays)
    assert stats.binomtest(plays, games, CAN_START).pvalue > 0.001


def test_every_card_is_as_likely_as_any_other_to_be_turned_up():
    tops = [ding.DECK.index(ding.Game(number=number).top) for number in range(4000)]
    assert stats.chisquare(np.bincount(tops, minlength=81)).pvalue > 0.001


def test_equal_bots_with_rotated_seats_come_out_equal_although_the_seats_are_not():
    results = ding.simulate(4000, 4, ding.Rules(hand_size=1, dings=False), rotate=True)
    assert stats.chisquare(np.bincount(results.winners)).pvalue < 1e-4
    assert stats.chisquare(np.bincount(results.winning_bots)).pvalue > 0.001


def test_equal_bots_come_out_equal_in_the_full_game():
    results = ding.simulate(1200, ["hasty"] * 3, rotate=True)
    assert stats.chisquare(np.bincount(results.winning_bots)).pvalue > 0.001


def test_random_bots_pick_evenly_among_their_legal_cards():
    bot, view = ding.Bot(), ding.situation("blue 1, red 2, pink 7, blue 3", "blue 7")
    picks = [view.hand.index(bot.choose(view)) for _ in range(3000)]
    assert set(picks) == {0, 2, 3} and stats.chisquare(np.bincount(picks)[[0, 2, 3]]).pvalue > 1e-6


@pytest.mark.parametrize(("successes", "trials"), [(0, 1), (0, 20), (7, 20), (20, 20), (251, 1000)])
def test_a_proportions_interval_is_wilsons(successes, trials):
    ours = ding.proportion(successes, trials)
    theirs = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs))


def test_a_means_interval_is_students():
    for freedom in [*range(1, 40), 1000]:
        assert student_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-3)
    values = [3, 9, 4, 4, 12, 7, 5, 30, 2]
    theirs, ours = stats.ttest_1samp(values, 0).confidence_interval(), ding.mean(values)
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs), rel=1e-3)


@pytest.mark.parametrize(
    ("first", "second", "pairs"), [(0.2, 0.2, 50), (0.25, 0.1, 200), (0.03, 0.01, 300)]
)
def test_a_paired_interval_covers_about_95_percent(first, second, pairs):
    trials = np.random.default_rng(1).multinomial(pairs, [first, second, 1 - first - second], 4000)
    covered = [first - second in paired_proportions(a, b, pairs) for a, b, _ in trials]
    assert 0.935 < np.mean(covered) < 0.975


def test_intervals_from_real_games_cover_about_95_percent():
    """With one card each and one turn, the starter wins if its card matches: 16 times in 80."""
    rules = ding.Rules(hand_size=1, dings=False, max_turns=1)
    runs = [ding.simulate(60, 2, rules, seed) for seed in range(300)]
    assert 0.91 < np.mean([0.2 in run.win_rate(0) for run in runs]) < 0.99


def test_intervals_for_game_length_cover_about_95_percent():
    turns = np.array(ding.simulate(1500).turns)
    samples = np.random.default_rng(1).choice(turns, (2000, 100)).tolist()
    assert 0.92 < np.mean([turns.mean() in ding.mean(sample) for sample in samples]) < 0.97


def test_compare_seldom_claims_a_difference_between_equal_bots():
    class Rolling(ding.Bot):
        """Picks as evenly as "random" does, but with other rolls, so the games part ways."""

        def choose(self, view):
            return self.pick(view.playable[::-1])

    rules = ding.Rules(hand_size=4, dings=False)
    claims = [ding.compare(Rolling, "random", 30, 2, rules, seed).can_tell for seed in range(40)]
    assert sum(claims) <= 5
