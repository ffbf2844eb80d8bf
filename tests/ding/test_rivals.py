from dataclasses import replace

import pytest

from puzzlekit import ding
from puzzlekit.ding import champion
from puzzlekit.ding.champion import after, features
from puzzlekit.ding.rivals import on_equal_terms

CHAMPION = ding.RIVALS["champion"]


@pytest.fixture(scope="module")
def results():
    return ding.simulate(200, [CHAMPION, "random", "random", "random"], seed=7, rotate=True)


def test_the_champion_wins_about_half_and_never_calls_falsely(results):
    assert results.win_rate().low > 0.4
    assert sum(results.false_calls) == 0


def test_an_imagined_move_gives_the_view_that_the_real_one_does(results):
    game, moves = results.game(0), set()
    for moment, event in enumerate(game.log):
        if event.laid:
            imagined = after(game.view(event.seat, moment - 1), event.card, event.kind)
            real = game.view(event.seat, moment)
            assert replace(imagined, recent=(), log=()) == replace(real, recent=(), log=())
            assert imagined.callable == real.callable
            moves.add(event.kind)
    assert moves == {"play", "call"}


def test_the_champion_has_a_weight_for_each_sign(results):
    views = [p.view(s) for n in range(3) for p in results.game(n).positions[:-1] for s in range(4)]
    found = {
        feature for view in views if view.turn != view.seat for feature, n in features(view) if n
    }
    assert found <= champion.weights().keys()


@pytest.mark.parametrize("players", [2, 7])
def test_the_champion_can_play_at_any_table(players):
    rules = ding.Rules(hand_size=11)
    assert not ding.simulate(4, [CHAMPION] * players, rules).unfinished


def test_no_rival_has_better_reactions():
    for habit in ("attention", "reaction", "gullibility", "false_calls"):
        assert {getattr(rival, habit) for rival in ding.RIVALS.values()} == {
            getattr(ding.Bot, habit)
        }


def test_on_equal_terms_habits_make_no_difference():
    def winners(bot):
        return ding.simulate(20, [on_equal_terms(bot), "random"]).winners

    assert winners("sleepy") == winners("random") == winners(ding.Bot(reaction=0.01))


def test_a_climb_ends_at_the_first_rival_that_is_not_beaten():
    climb = ding.ladder("random", games=100)
    assert climb.outcomes == {"mouse": "beaten", "random": "too close to tell"}
    assert "cannot tell your bot from 'random'" in str(climb)
    assert ding.replay(climb.matches["mouse"], 0).game.over
    assert "too close to tell" in climb.plot().description


def test_a_stronger_rival_gives_its_secret_away():
    climb = ding.ladder("random", games=100, start="trickster")
    assert climb.outcomes == {"trickster": "stronger than yours"}
    assert "provokes" in climb.advice


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="start must be one of 'mouse'"):
        ding.ladder("random", start="lion")
    with pytest.raises(ding.IllegalMove, match="forget to return"):
        ding.ladder(lambda view: None)
