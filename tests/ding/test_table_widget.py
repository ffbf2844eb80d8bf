"""The table and the replay, driven by the messages that their pages send."""

import json
import re
from random import Random

import pytest
from ding_tables import Clock, quiet_scene, sensible_message

from puzzlekit import ding
from puzzlekit.widgets.ding_table.widget import TableWidget

SEED = 918273645
DEAF = ding.Bot(name="deaf", attention=0)
CARD_NAME = re.compile(rf"(?:{'|'.join(ding.COLOURS)}) \d")


@pytest.fixture(autouse=True)
def no_earlier_table(monkeypatch):
    monkeypatch.setattr(TableWidget, "latest", None)


def send(widget, kind, **more):
    widget.receive({"type": kind, **more})
    assert widget.error == ""
    return widget.scene


def wiretap(widget):
    """A list that gathers all that the widget sends to the page, starting with its whole state."""
    sent = [{key: value for key, value in widget.get_state().items() if key[0] != "_"}]
    widget._send = lambda message, buffers=None: sent.append(message)
    return sent


def any_message(game, rng):
    """Mostly sensible moves, but also every other thing that a page can ask for."""
    card = str(rng.choice(game.hands[0]))
    deed = {"what": rng.choice(list(ding.HAPPENINGS)), "target": rng.randrange(1, game.players)}
    others = [
        *[{"type": kind} for kind in ("draw", "next", "pause", "resume", "no such thing")],
        *[{"type": kind, "card": card} for kind in ("play", "call")],
        *[{"type": kind, **deed} for kind in ("do", "provoke")],
        {"type": "coach", "on": rng.random() < 0.5},
        {"type": "pace", "pace": rng.choice(["fast", "normal", "untimed"])},
    ]
    return rng.choice(others) if rng.random() < 0.3 else sensible_message(game) or {"type": "tick"}


@pytest.mark.parametrize("bots", [1, 3, 6])
def test_no_hidden_card_and_no_seed_ever_reaches_the_page(bots):
    clock, rng = Clock(), Random(bots)
    table = ding.play(bots, seed=SEED, pace="fast", coach=True, clock=clock)
    game, sent, mentioned = table.game, wiretap(table), set()
    sent += [repr(table), repr(table.picture())]
    while not game.over:
        clock.now += 1
        table.receive(any_message(game, rng))
        text = json.dumps([sent, repr(table)], ensure_ascii=False)
        sent.clear()
        shown = {event.card for event in game.log} | {c for p in game.positions for c in p.hands[0]}
        hidden = [card for card in ding.DECK if card not in shown]
        mentioned |= set(CARD_NAME.findall(text))
        assert not mentioned & set(map(str, hidden))
        assert not [c for c in hidden if f'"condition": "{c.condition}"' in text]
        assert str(SEED) not in text
    assert len(mentioned) > 12  # The tap did hear the cards that are no secret.


def test_the_page_is_sent_the_very_same_whatever_the_hidden_cards_are():
    """In one game Fox is about to call, as the learner has only one card; in the other, not."""
    heard = []
    for theirs, pile, seed in [("red 5, pink 1", "grey 2", 1), ("red 3, red 6", "black 4", 2)]:
        clock = Clock()
        game = quiet_scene(["blue 2, white 3", theirs], draw_pile=pile)
        table = ding.play(["random"], seed=seed, coach=True, game=game, clock=clock)
        sent = wiretap(table)
        del sent[0]["layout"]
        send(table, "play", card="blue 2")
        clock.now += 1
        send(table, "tick")
        heard.append((sent, repr(table), repr(table.picture()), bool(table.table.opponents.calls)))
    assert heard[0][:3] == heard[1][:3] and heard[0][3] and not heard[1][3]


def blurts_out_its_hand(view):
    raise KeyError(view.hand)


@pytest.mark.parametrize("bot", [blurts_out_its_hand, lambda view: view.hand[-1]])
def test_a_faulty_bot_stops_the_game_without_showing_its_hand(bot):
    game = quiet_scene(["blue 2, red 3", "blue 5, pink 1"])
    table = ding.play([bot], pace="untimed", game=game)
    sent = wiretap(table)
    send(table, "play", card="blue 2")
    scene = send(table, "next")
    assert scene["stopped"] and "table.problem" in scene["prompt"]
    assert "pink 1" in str(table.problem) and "pink 1" not in json.dumps(sent)
    assert not send(table, "deal")["stopped"]


def test_the_coach_marks_what_can_be_played_or_called_and_only_when_asked():
    table = ding.play(game=quiet_scene(["blue 2, red 5, pink 7, red 3", "pink 1"]))

    def marked(mark):
        return [card["name"] for card in table.scene["hand"] if card[mark]]

    assert marked("playable") == marked("callable") == []
    send(table, "coach", on=True)
    assert marked("playable") == ["blue 2", "pink 7"] and marked("callable") == ["red 5"]
    send(table, "play", card="blue 2")
    assert marked("playable") == []


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ({"kind": "play", "card": "red 3"}, "neither number nor colour"),
        ({"kind": "draw"}, "you must play"),
        ({"kind": "call", "card": "black 9"}, "not in your hand"),
    ],
)
def test_a_refused_move_is_explained_until_something_happens(message, reason):
    table = ding.play(game=quiet_scene(["blue 2, red 3", "pink 1"]))
    assert reason in send(table, **message)["remark"] and table.game.moment == 0
    assert send(table, "play", card="blue 2")["remark"] == ""


@pytest.mark.parametrize(
    ("card", "rule", "verdict", "why", "then"),
    [
        ("white 3", "left", "upheld", "Owl coughed", "Play jumps to your left: Fox."),
        ("red 3", "left", "false", "is not true", "Penalty: 1 card. Play jumps to your left: Fox."),
        ("red 3", "resume", "false", "is not true", "Penalty: 1 card. Play goes on where it was."),
    ],
)
def test_a_verdict_says_why_and_who_is_next(card, rule, verdict, why, then):
    game = quiet_scene(["white 3, red 3", "pink 1", "pink 4"], starter=2, after_false_call=rule)
    game.happen(2, "cough")
    scene = send(ding.play(game=game), "call", card=card)
    assert (scene["verdict"]["verdict"], scene["verdict"]["then"]) == (verdict, then)
    assert why in scene["verdict"]["why"] and scene["turn"] == (1 if rule == "left" else 2)


def test_an_old_verdict_no_longer_says_who_is_next():
    table = ding.play([DEAF], pace="untimed", game=quiet_scene(["red 3, red 6", "pink 1"]))
    send(table, "call", card="red 3")
    verdict = send(table, "next")["verdict"]
    assert (verdict["verdict"], verdict["fresh"], verdict["then"]) == ("false", False, "")


def test_a_late_call_is_explained_and_the_winners_jump_stays_in_view():
    game = quiet_scene(["white 3, red 3", "red 5, red 6", "pink 1"])
    game.happen(2, "cough")
    game.call(1, "red 5")
    scene = send(ding.play(game=game), "call", card="white 3")
    verdict = scene["verdict"]
    assert verdict["verdict"] == "too late" and scene["move"]["jumped"] and scene["turn"] == 2
    assert "not any more" in verdict["why"] and "no penalty" in verdict["then"]


def test_the_learner_may_go_along_with_a_provocation():
    game = quiet_scene(["blue 2, red 3", "red 6, pink 1"])
    game.provoke(1, 0, "box", works=False)
    table = ding.play(["random"], pace="untimed", game=game)
    bait = table.scene["bait"]
    assert bait["text"] == "Fox asked you to pass the box."
    assert send(table, "do", what=bait["what"], target=bait["target"])["bait"] is None
    assert send(table, "next")["verdict"]["who"] == "Fox called with the red 6"


def test_a_seeded_table_has_a_steady_repr_and_a_picture():
    first, again, other = (ding.play(seed=seed)._repr_mimebundle_()[0] for seed in (1, 1, 2))
    assert first["text/plain"] == again["text/plain"] != other["text/plain"]
    assert first["image/png"]


# The replay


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
        assert (scene["ending"] is None) == (position is not game.positions[-1])
        send(replay, "step", by=1)
    assert replay.step == game.moment
    assert replay.scene["ending"] == f"{game.names[results.winners[3]]} won!"


def test_a_replay_hops_from_call_to_call():
    replay = ding.replay(ding.simulate(games=1))
    calls = [moment for moment, event in enumerate(replay.game.log) if event.kind == "call"]
    assert [send(replay, "next_call")["moment"] for _ in range(len(calls) + 1)] == [
        *calls,
        calls[-1],
    ]
    assert send(replay, "previous_call")["moment"] == calls[-2]
    assert send(replay, "go", step=-5)["moment"] == 0


def test_an_unfinished_game_replays_to_no_winner():
    replay = ding.replay(ding.simulate(games=1, rules=ding.Rules(max_turns=3)), step=-1)
    assert replay.scene["ending"] == "Out of turns: nobody won."
    assert replay._repr_mimebundle_()[0]["image/png"]


def test_with_no_arguments_the_game_last_played_is_replayed():
    with pytest.raises(ValueError, match="Play one first"):
        ding.replay()
    table = ding.play([DEAF], pace="untimed", game=quiet_scene(["blue 2, red 3", "pink 1"]))
    send(table, "play", card="blue 2")
    replay = ding.replay(step=-1)
    send(table, "next")
    assert send(replay, "step", by=1)["moment"] == 1  # It stays as the game was then.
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
