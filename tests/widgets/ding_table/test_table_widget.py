"""The table, driven by the messages that its page sends."""

import json
import re
from collections import Counter
from random import Random

import pytest
from ding_tables import Clock, quiet_scene, send, sensible_message

from puzzlekit import ding

SEED = 918273645
DEAF = ding.Bot(name="deaf", attention=0)
CARD_NAME = re.compile(rf"(?:{'|'.join(ding.COLOURS)}) \d")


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
        {"type": "go", "step": 0},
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
    provocation = table.scene["provocation"]
    assert provocation["text"] == "Fox asked you to pass the box."
    assert (
        send(table, "do", what=provocation["what"], target=provocation["target"])["provocation"]
        is None
    )
    assert send(table, "next")["verdict"]["who"] == "Fox called with the red 6."


def test_a_seeded_table_has_a_steady_repr_and_a_picture():
    first, again, other = (ding.play(seed=seed)._repr_mimebundle_()[0] for seed in (1, 1, 2))
    assert first["text/plain"] == again["text/plain"] != other["text/plain"]
    assert first["image/png"]


def test_a_refusal_is_still_mentioned_when_a_bot_moves_straight_after_it():
    clock = Clock()
    game = quiet_scene(["red 3, red 2", "blue 5, pink 1"], starter=1)
    table = ding.play([DEAF], game=game, clock=clock)
    send(table, "resume")

    def after(seconds):
        clock.now += seconds
        return send(table, "tick")

    assert [after(1)["moment"] for _ in range(3)] == [0, 0, 0]
    assert "not your turn" in send(table, "draw")["remark"]
    remark = after(0.3)["remark"]
    assert remark.startswith("Your last move did not count. Your turn.")
    assert [after(1)["remark"] for _ in range(3)][-1] == ""


@pytest.mark.parametrize("bots", [1, 4])
def test_every_move_changes_the_game_or_gets_a_word(bots):
    clock, rng = Clock(), Random(bots)
    table, heard = ding.play(bots, seed=bots, pace="fast", clock=clock), Counter()
    for _ in range(250):
        clock.now += 1
        game = table.game
        message = any_message(game, rng) if game.hands[0] else {"type": "draw"}
        before = game.moment
        table.receive(message)
        if message["type"] in ("play", "draw", "call", "do", "provoke"):
            made = any(event.seat == 0 for event in game.log[before + 1 :])
            assert made or table.scene["remark"], message
            heard[made] += 1
    assert heard[True] > 3 and heard[False] > 3


def card_that_says(words):
    return next(str(card) for card in ding.DECK if words in str(card.condition))


def test_a_call_on_a_hand_shows_its_cards_only_to_those_who_may_see_them():
    card = card_that_says("three cards of one colour")
    yellows = "yellow 1, yellow 4, yellow 7"
    mine = ding.play(game=quiet_scene([f"{card}, {yellows}", "pink 1"]))
    verdict = send(mine, "call", card=card)["verdict"]
    assert {face["name"] for face in verdict["cards"]} == set(yellows.split(", "))

    game = quiet_scene(["pink 1", f"{card}, {yellows}"])
    theirs = ding.play(["random"], pace="untimed", game=game)
    verdict = send(theirs, "next")["verdict"]
    assert verdict["verdict"] == "upheld" and verdict["cards"] == []
    assert "Fox" in verdict["why"] and "YOU" not in verdict["why"]
    opened = ding.replay(theirs, step=-1).scene["verdict"]
    assert {face["name"] for face in opened["cards"]} == set(yellows.split(", "))


def test_a_call_on_the_pile_marks_the_cards_that_were_below_it():
    game = quiet_scene(["pink 1", "red 1, pink 4"], "blue 2, yellow 6, yellow 7")
    game.call(1, "red 1")  # the top card is exactly 1 higher than the one below
    cards = ding.play(game=game).scene["verdict"]["cards"]
    assert {face["name"] for face in cards} == {"yellow 6", "yellow 7"}


def test_the_players_can_be_changed_and_a_learners_bot_stays_on_offer():
    table = ding.play([ding.Bot(name="sharp", attention=0), "hasty"], seed=1)
    assert table.scene["seated"] == ["sharp (yours)", "hasty"]
    scene = send(table, "seat", bots=["sleepy"])
    assert table.game.names == ("You", "Fox") and scene["styles"] == ["", "sleepy"]
    send(table, "seat", bots=["sharp", "sharp (yours)", "random"])
    assert [bot.attention for bot in table.table.players] == [1, 0, 1]
    assert table.game.counts == (8, 8, 8, 8)


def test_more_players_than_there_are_cards_for_is_refused_and_the_game_stays():
    table = ding.play(1, ding.Rules(hand_size=20))
    game = table.game
    assert "7 players" in send(table, "seat", bots=["random"] * 6)["remark"]
    assert table.game is game and len(table.table.players) == 1


def test_provoking_offers_the_learners_own_cards_and_the_easiest_bot_first():
    game = quiet_scene(["white 3, red 1", "pink 1", "pink 4", "pink 7"])
    scene = ding.play(["sharp", "random", "sleepy"], game=game).scene
    assert scene["wanted"] == [{"what": "cough", "card": "white 3"}]
    assert [target["name"] for target in scene["targets"]] == ["Yak", "Owl", "Fox"]


def test_the_help_tells_the_rules_that_are_in_play():
    def told(**rules):
        return " ".join(ding.play(rules=ding.Rules(**rules)).choices["howToPlay"])

    assert "draw 1 card" in told() and "draw 3 cards" in told(penalty=3)
    assert "After an upheld call" in told(after_false_call="resume")
    assert "DING!" not in told(dings=False)


def test_the_hands_are_opened_only_once_the_game_is_over():
    table = ding.play(game=quiet_scene(["blue 2", "pink 1"]))
    assert "stay hidden" in send(table, "go", step=0)["remark"] and not table.replay
    assert send(table, "play", card="blue 2")["ending"] == "You won!"
    send(table, "go", step=0)
    assert table.replay == ding.replay(table).scene | {"reader": 0}
    send(table, "go", step=1)
    assert table.replay["ending"] == "You won!"
    send(table, "deal")
    assert not table.replay
