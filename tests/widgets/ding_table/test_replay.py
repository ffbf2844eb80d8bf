"""The replay, driven by the messages that its page sends."""

import pytest
from ding_tables import quiet_scene, send

from puzzlekit import ding
from puzzlekit.widgets.ding_table.widget import TableWidget


def test_a_replay_shows_every_step_of_a_simulated_game_with_all_hands_open():
    results = ding.simulate(games=4, players=["hasty", "cheeky", "sharp"])
    replay, game = ding.replay(results, 3), results.game(3)
    for position in game.positions:
        scene = replay.scene
        hands = [{card["name"] for card in hand} for hand in scene["hands"]]
        assert hands == [set(map(str, hand)) for hand in position.hands]
        assert scene["log"][0]["text"] == position.event.describe(game.names)
        if position.event.verdict:
            assert scene["verdict"]["why"] == position.event.why != ""
        if position.event.verdict == "upheld" and not scene["ending"]:
            assert scene["verdict"]["then"].endswith(f"left: {game.names[position.turn]}.")
        assert (scene["ending"] is None) == (position is not game.positions[-1])
        send(replay, "go", step=replay.step + 1)
    assert replay.step == game.moment
    assert replay.scene["ending"] == f"{game.names[results.winners[3]]} won!"


def test_a_replay_knows_its_calls_and_its_ends():
    replay = ding.replay(ding.simulate(games=1))
    calls = [moment for moment, event in enumerate(replay.game.log) if event.kind == "call"]
    assert replay.scene["callSteps"] == calls != []
    assert send(replay, "go", step=-5)["moment"] == 0


def test_an_unfinished_game_replays_to_no_winner():
    replay = ding.replay(ding.simulate(games=1, rules=ding.Rules(max_turns=3)), step=-1)
    assert replay.scene["ending"] == "Out of turns: nobody won."
    assert replay._repr_mimebundle_()[0]["image/png"]


def test_with_no_arguments_the_game_last_played_is_replayed(monkeypatch):
    monkeypatch.setattr(TableWidget, "latest", None)
    with pytest.raises(ValueError, match="Play one first"):
        ding.replay()
    table = ding.play(
        [ding.Bot(attention=0)], pace="untimed", game=quiet_scene(["blue 2, red 3", "pink 1"])
    )
    send(table, "play", card="blue 2")
    replay = ding.replay(step=-1)
    send(table, "next")
    assert send(replay, "go", step=2)["moment"] == 1  # It stays as the game was then.
    send(table, "deal")
    ding.play()
    assert ding.replay().game.log == ding.replay(table).game.log == table.table.games[0].log
    assert ding.replay(table, 1).game.moment == 0


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((ding.simulate(games=2), 2), {}, "from 0 to 1"),
        ((ding.Game(), 1), {}, "single game"),
        ((ding.Game(),), {"step": 1}, "from -1 to 0"),
        ((17,), {}, "ding.simulate"),
    ],
)
def test_bad_arguments_to_replay(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        ding.replay(*arguments, **options)
