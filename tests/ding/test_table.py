"""The live table, with a clock that moves only when the test says so."""

import asyncio
import sys
import threading

import pytest
from ding_tables import Clock, quiet_scene, sensible_move

from puzzlekit import ding
from puzzlekit.ding import live as table_bots
from puzzlekit.ding.live import Table

DEAF = ding.Bot(name="deaf", attention=0)
KEEN = ding.Bot(name="keen", reaction=1)  # calls between 1.75 and 3.25 seconds after its look
ONE_HIGHER = "red 1"  # "the top card is exactly 1 higher than the one below"


def seated(hands, discards="blue 7", bots=None, pace="normal", **rules):
    clock = Clock()
    bots = bots or [DEAF] * (len(hands) - 1)
    game = quiet_scene(hands, discards, **rules)
    return Table(bots, seed=1, pace=pace, game=game, clock=clock), clock


def wait(table, clock, seconds, tick=0.125):
    for _ in range(round(seconds / tick)):
        clock.now += tick
        table.catch_up()


def kinds(table):
    return [(event.seat, event.verdict or event.kind) for event in table.game.log[1:]]


def plain_table(pace="normal", **rules):
    hands = ["blue 2, red 3", "blue 5, red 6", "blue 8, red 9"]
    return seated(hands, pace=pace, **rules)


def race_table(pace="normal", bots=(DEAF, KEEN, DEAF)):
    """Once the yellow 7 is on the yellow 6, the learner and seat 2 can both call."""
    hands = ["yellow 7, grey 3, red 3", "red 6, red 9", "red 1, pink 1", "pink 4, pink 7"]
    always = ding.Condition("a 7 is on top", lambda view: view.top.number == 7)
    return seated(hands, "yellow 6", list(bots), pace, conditions={"grey 3": always})


def test_nothing_happens_until_the_learner_starts():
    table, clock = plain_table(starter=1)
    wait(table, clock, 30)
    assert kinds(table) == [] and not table.needs_ticks
    table.resume()
    wait(table, clock, 30)
    assert kinds(table) == [(1, "play"), (2, "play")]


@pytest.mark.parametrize(("pace", "seconds"), [("slow", 6.4), ("normal", 3.2), ("fast", 1.6)])
def test_the_pace_sets_how_long_a_bot_takes(pace, seconds):
    table, clock = plain_table(pace)
    table.play("blue 2")
    wait(table, clock, seconds - 0.1, tick=0.05)
    assert len(kinds(table)) == 1
    wait(table, clock, 0.2, tick=0.05)
    assert len(kinds(table)) == 2


@pytest.mark.parametrize("seed", range(3))
def test_the_game_does_not_depend_on_how_often_the_page_ticks(seed):
    logs = []
    for tick in (1, 0.25, 1 / 32):
        clock = Clock()
        table = Table(6, seed=seed, clock=clock)
        table.resume()
        while not table.stopped:
            wait(table, clock, 2, tick)
            sensible_move(table)
        logs.append(table.game.log)
    assert logs[0] == logs[1] == logs[2] and len(logs[0]) > 20


def test_a_burst_of_ticks_moves_nothing():
    table, _ = plain_table()
    table.play("blue 2")
    for _ in range(1000):
        table.catch_up()
    assert kinds(table) == [(0, "play")]


def test_the_table_waits_while_nobody_is_looking():
    table, clock = plain_table()
    table.play("blue 2")
    clock.now += 3600
    table.catch_up()
    assert kinds(table) == [(0, "play")]


def test_a_pause_stops_even_a_call_that_is_on_its_way():
    table, clock = race_table()
    table.play("yellow 7")
    table.pause()
    wait(table, clock, 60)
    assert kinds(table) == [(0, "play")] and not table.needs_ticks
    table.resume()
    wait(table, clock, 3.5)
    assert kinds(table)[-1] == (2, "upheld")


def test_the_quicker_learner_wins_the_race_and_play_jumps_to_their_left():
    table, clock = race_table()
    table.play("yellow 7")
    wait(table, clock, 0.5)
    assert table.call("grey 3").verdict == "upheld"
    assert kinds(table) == [(0, "play"), (0, "upheld")] and table.game.turn == 1


def test_a_bot_beaten_by_a_whisker_is_too_late_and_not_penalised():
    table, clock = race_table()
    table.play("yellow 7")
    wait(table, clock, table.opponents.due - 0.3)
    table.call("grey 3")
    assert kinds(table)[1:] == [(0, "upheld"), (2, "too late")] and table.game.counts[2] == 2


def test_the_slower_learner_is_too_late_even_if_the_page_has_not_ticked():
    table, clock = race_table()
    table.play("yellow 7")
    seen = table.game.moment
    wait(table, clock, table.opponents.due - 0.3)
    clock.now += 0.6
    assert table.call("grey 3", seen).verdict == "too late"
    assert kinds(table)[1] == (2, "upheld")
    assert table.game.counts[0] == 2 and table.game.turn == 3


@pytest.mark.parametrize(("page_lags", "verdict"), [(True, "too late"), (False, "false")])
def test_a_call_is_judged_against_what_the_page_showed(page_lags, verdict):
    table, _ = race_table("untimed")
    table.play("yellow 7")
    seen = table.game.moment
    assert table.step() and table.step()
    assert table.call("grey 3", seen if page_lags else None).verdict == verdict


def test_a_call_sent_twice_from_one_screen_costs_one_card():
    table, _ = plain_table()
    table.call("red 3", seen=0)
    with pytest.raises(ding.IllegalMove, match="counted once"):
        table.call("red 3", seen=0)
    assert table.game.counts[0] == 3
    assert table.call("red 3", seen=1).verdict == "false"  # Once the verdict is seen, it is meant.


def test_a_false_call_costs_a_card():
    table, _ = plain_table()
    assert table.call("red 3").verdict == "false"
    assert table.game.counts[0] == 3 and table.game.turn == 1


def test_no_bot_interrupts_an_explanation():
    table, clock = seated(["red 3, blue 2", "red 5, pink 1", "pink 4"], bots=[KEEN, DEAF])
    table.call("red 3")  # Seat 1 could call all along: someone has only one card.
    wait(table, clock, table_bots.EXPLAINING)
    assert kinds(table) == [(0, "false")]
    wait(table, clock, 3.5)
    assert kinds(table)[1] == (1, "upheld")


def test_a_bot_that_always_calls_falsely_cannot_hold_up_the_game():
    liar = ding.Bot(false_calls=1)
    table, clock = seated(["red 3, blue 2", "pink 1"], bots=[liar], penalty=0)
    table.resume()
    wait(table, clock, 120)
    assert kinds(table) == [(1, "false")] and not table.needs_ticks


def test_untimed_bots_move_only_when_asked():
    table, clock = plain_table("untimed")
    table.play("blue 2")
    wait(table, clock, 60)
    assert len(kinds(table)) == 1 and not table.needs_ticks
    assert [table.step() for _ in range(3)] == [True, True, False]
    assert table.game.turn == 0


def test_untimed_the_learner_wins_every_race_to_call():
    table, clock = race_table("untimed")
    table.play("yellow 7")
    wait(table, clock, 60)
    assert table.call("grey 3").verdict == "upheld"


def test_untimed_a_bot_calls_before_the_learner_takes_a_turn():
    table, _ = seated(["blue 2, red 3", "white 3, red 6"], bots=[KEEN], pace="untimed")
    table.do("cough")
    with pytest.raises(ding.IllegalMove, match="before you could move"):
        table.play("blue 2")
    assert kinds(table) == [(0, "cough"), (1, "upheld")]


def test_the_rulebooks_box_trick():
    fool = ding.Bot(attention=0, gullibility=1)
    table, _ = seated(["red 6, red 3", "pink 1", "pink 4"], bots=[DEAF, fool])
    assert table.provoke(2, "box").kind == "box"
    assert table.call("red 6").verdict == "upheld"


def test_one_provocation_between_turns():
    wary = ding.Bot(attention=0, gullibility=0)
    table, _ = seated(["red 6, blue 2", "pink 1"], bots=[wary])
    assert table.provoke(1, "box").kind == "provoke"
    with pytest.raises(ding.IllegalMove, match="on their guard"):
        table.provoke(1, "box")
    table.play("blue 2")
    assert table.provoke(1, "box").kind == "provoke"


def test_coughing_is_at_the_learners_own_risk():
    table, clock = seated(["blue 2, red 3", "white 3, red 6"], bots=[KEEN])
    table.do("cough")
    wait(table, clock, 4)
    assert kinds(table) == [(0, "cough"), (1, "upheld")]


def test_nothing_is_ever_done_in_the_learners_name():
    pest = ding.Bot(cheek=1, attention=0)
    table = Table([pest], ding.Rules(liveliness=10), seed=1, pace="untimed")
    while not table.stopped:
        if not table.step():
            sensible_move(table)
    assert any(event.hoping_for and event.target == 0 for event in table.game.log)
    assert {event.kind for event in table.game.log if event.seat == 0} <= {
        *("deal", "play", "draw", "call")
    }


@pytest.mark.parametrize("bots", range(1, 7))
@pytest.mark.parametrize("dings", [True, False])
def test_whole_games_end_and_keep_all_81_cards(bots, dings):
    clock = Clock()
    table = Table(bots, ding.Rules(dings=dings), seed=bots, pace="fast", clock=clock)
    while not table.stopped:
        sensible_move(table)
        wait(table, clock, 1, tick=1)
    game = table.game
    assert table.problem is None and game.hands[game.winner] == () and not table.needs_ticks
    assert sorted(map(str, sum(game.hands, game.discards + game.draw_pile))) == sorted(
        map(str, ding.DECK)
    )
    assert dings or {event.kind for event in game.log} == {"deal", "play", "draw"}


def test_a_seed_deals_the_same_cards_as_in_a_simulation():
    table, results = Table(3, seed=5), ding.simulate(games=2, players=4, seed=5)
    table.deal()
    for number, game in enumerate(table.games):
        assert game.positions[0].hands == results.game(number).positions[0].hands
    assert Table().game.hands != Table().game.hands


def test_an_arranged_game_is_left_as_it_was():
    game = ding.arrange(["blue 2, red 1", "white 3"], "blue 7")
    Table(game=game).play("blue 2")
    assert game.counts == (2, 1) and game.names[0] == "Seat 0"


@pytest.mark.skipif(sys.platform == "emscripten", reason="A browser's loop hides its timers.")
def test_a_table_starts_no_thread_and_no_task():
    async def sit_down():
        before = threading.enumerate(), asyncio.all_tasks()
        table = ding.play(seed=1)
        table.receive({"type": "resume"})
        table.receive({"type": "tick"})
        assert (threading.enumerate(), asyncio.all_tasks()) == before
        assert not asyncio.get_running_loop()._scheduled

    asyncio.run(sit_down())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": 0}, "from 1 to 6"),
        ({"bots": 7}, "from 1 to 6"),
        ({"bots": []}, "from 1 to 6"),
        ({"bots": ["clever"]}, "one of 'random'"),
        ({"pace": "quick"}, "one of 'slow'"),
        ({"seed": "one"}, "whole number"),
        ({"rules": "fair"}, "ding.Rules"),
        ({"bots": 6, "rules": ding.Rules(hand_size=12)}, "from 1 to 11"),
        ({"game": "red 1"}, "ding.arrange"),
        ({"bots": 3, "game": ding.Game(2)}, "seats for 1"),
    ],
)
def test_bad_arguments_give_the_allowed_range(arguments, message):
    with pytest.raises(ValueError, match=message):
        ding.play(**arguments)
