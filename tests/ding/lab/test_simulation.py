"""Simulations: learners' bots, results and bad arguments."""

# ruff: noqa: E501
import io
import random
import threading

import numpy as np
import pandas as pd
import pytest

from puzzlekit import ding
from puzzlekit.ding.lab import simulation


def notebook(source):
    """Names defined as a notebook defines them: in __main__, where no worker can import them."""
    names = {"__name__": "__main__", "ding": ding, "random": random, "np": np}
    exec(source, names)
    return names


BOTS = {
    "function": "def bot(view): return view.playable[-1]",
    "card name": "def bot(view): return str(view.playable[-1])",
    "random": "def bot(view): return random.choice(view.playable)",
    "from random": "from random import choice\ndef bot(view): return choice(view.playable)",
    "numpy": "def bot(view): return view.playable[np.random.randint(len(view.playable))]",
    "from numpy": "from numpy.random import randint\ndef bot(v): return v.playable[randint(len(v.playable))]",
    "global list": "seen = []\ndef bot(v): seen.append(1); return v.playable[len(seen) % 2 - 1]",
    "global number": "n = 0\ndef bot(v):\n global n; n += 1; return v.playable[n % 2 - 1]",
    "default": "def bot(v, seen=[]): seen.append(1); return v.playable[len(seen) % 2 - 1]",
    "plain class": "class bot:\n n = 0\n def choose(self, v): self.n += 1; return v.playable[self.n % 2 - 1]",
    "instance": "class B(ding.Bot):\n def __init__(self): self.seen = []\n def choose(self, v): self.seen.append(1); return v.playable[len(self.seen) % 2 - 1]\nbot = B()",
    "callable": "class B:\n def __call__(self, v): return v.playable[0]\nbot = B()",
}  # fmt: skip


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("source", BOTS.values(), ids=BOTS)
def test_game_i_depends_on_the_seed_and_i_alone(source):
    bot = notebook(source)["bot"]
    short = ding.simulate(12, [bot, bot, "hasty"], seed=3)
    random.random(), np.random.random()
    long = ding.simulate(25, [bot, bot, "hasty"], seed=3)
    assert short.to_csv().splitlines() == long.to_csv().splitlines()[:13]
    for number in (24, 7, 13):
        game = long.game(number)
        assert (game.winner, game.turns) == (long.winners[number], long.turns[number])


def test_a_bot_that_rolls_dice_gets_different_rolls_in_each_game():
    rolls = []

    class Roller(ding.Bot):
        note = rolls.append

        def choose(self, view):
            self.note(random.random())
            return view.playable[0]

    results = ding.simulate(10, [Roller, "random"])
    assert len(set(rolls)) > 30 and results.games == 10


def test_another_seed_gives_other_games_and_no_seed_is_recorded():
    assert ding.simulate(10, seed=1).turns != ding.simulate(10, seed=2).turns
    fresh = ding.simulate(10, seed=None)
    assert ding.simulate(10, seed=fresh.seed).turns == fresh.turns


def test_the_shared_dice_are_handed_back():
    random.seed(5), np.random.seed(5)
    expected = random.random(), np.random.random()
    random.seed(5), np.random.seed(5)
    ding.simulate(3, [notebook(BOTS["random"])["bot"], "random"])
    assert (random.random(), np.random.random()) == expected


def test_memory_that_cannot_be_wiped_is_reported():
    source = "class bot:\n seen = []\n def choose(s, v): s.seen.append(1); return v.playable[-(len(s.seen) > 30)]"
    with pytest.warns(UserWarning, match="remembers things between games"):
        ding.simulate(20, [notebook(source)["bot"]] * 2)


def test_a_bot_that_cannot_be_pickled_still_plays():
    lock = threading.Lock()
    assert ding.simulate(3, [lambda view: lock and view.playable[0], "random"]).games == 3


def test_a_replay_is_not_spoilt_by_later_changes_to_the_bot():
    names = notebook("place = 0\ndef bot(view): return view.playable[place]")
    results = ding.simulate(5, [names["bot"]] * 2)
    names["place"] = -1
    assert [results.game(i).turns for i in range(5)] == results.turns


def test_a_class_may_decide_its_own_calls():
    class Quiet:
        def choose(self, view):
            return view.playable[0]

        def call(self, view):
            return None

    results = ding.simulate(5, [Quiet, Quiet()])
    assert (results.calls, results.names) == ([0] * 5, ["Quiet 0", "Quiet 1"])


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda v: next(c for c in v.hand if c not in v.playable), r"play \w+ \d\. .*neither"),
        (lambda v: v.top, r"play \w+ \d\. .*not in your hand"),
        (lambda v: None, "play None. Did it forget to return"),
        (lambda v: v.playable, r"play \[.*must return one card"),
        (lambda v: 0, "play 0. It must return one card"),
        (lambda v: "purple 3", "play 'purple 3'. There is no card"),
    ],
)
def test_an_illegal_move_names_the_bot_the_seed_and_the_move(answer, message):
    with pytest.raises(ding.IllegalMove, match=rf"'cheat' \(seat 1, game 0 of seed 9\).*{message}"):
        ding.simulate(5, ["random", ding.Bot(answer, name="cheat")], seed=9)


def test_an_illegal_call_names_the_bot_too():
    class Grabber(ding.Bot):
        def call(self, view):
            return view.top

    with pytest.raises(ding.IllegalMove, match="'Grabber' .* tried to call with .*not in your"):
        ding.simulate(1, [Grabber, "random"])


def test_an_error_in_a_bot_says_which_game():
    with pytest.raises(ZeroDivisionError, match="game 0 of seed 1"):
        ding.simulate(1, [lambda view: 1 / 0, "random"])


def test_a_bot_whose_next_finds_nothing_does_not_end_the_run_in_silence():
    def seven(view):
        return next(card for card in view.playable if card.number == 7)

    with pytest.raises(ValueError, match="(?s)`next` found nothing.*game 0 of seed 1") as caught:
        ding.simulate(20, [seven, "random"])
    assert "card.number == 7" in caught.value._render_traceback_()[0]


@pytest.mark.parametrize(
    ("attempt", "allowed"),
    [
        (lambda: ding.simulate(players=1), "from 2 to 7"),
        (lambda: ding.simulate(players=8), "from 2 to 7"),
        (lambda: ding.simulate(0, players=["random"] * 8), "from 2 to 7"),
        (lambda: ding.simulate(players=[]), "from 2 to 7"),
        (lambda: ding.simulate(players="sharp"), "list of bots"),
        (lambda: ding.simulate(players=[3, 4]), "not a bot"),
        (lambda: ding.simulate(players=["shrap", "random"]), "'sharp'"),
        (lambda: ding.simulate(games=-1), "from 0 up"),
        (lambda: ding.simulate(games=2.5), "whole number"),
        (lambda: ding.simulate(games=True), "whole number"),
        (lambda: ding.simulate(jobs=0), "from 1 up"),
        (lambda: ding.simulate(seed="one"), "whole number"),
        (lambda: ding.simulate(rules={"dings": False}), "ding.Rules"),
        (lambda: ding.simulate(players=4, rules=ding.Rules(hand_size=21)), "from 1 to 20"),
        (lambda: ding.simulate(players=7, rules=ding.Rules(hand_size=12)), "from 1 to 11"),
        (lambda: ding.simulate(players=3, rules=ding.Rules(starter=3)), "from 0 to 2"),
        (lambda: ding.simulate(3).game(3), "from 0 to 2"),
        (lambda: ding.simulate(3).plot("pie"), "'wins'"),
        (lambda: ding.Game(8), "from 2 to 7"),
        (lambda: ding.Rules(hand_size=0), "from 1 to 40"),
        (lambda: ding.Rules(penalty=-1), "from 0 to 80"),
        (lambda: ding.Rules(dings="no"), "True, False"),
        (lambda: ding.Rules(after_false_call="right"), "'left', 'resume'"),
        (lambda: ding.Rules(rates={"cough": 2}), "from 0 to 1"),
        (lambda: ding.Rules(rates={"coff": 0.1}), "'cough'"),
        (lambda: ding.Rules(liveliness=float("nan")), "from 0 up"),
        (lambda: ding.Rules(conditions={"blue 7": len}), "ding.Condition"),
        (lambda: ding.Rules(conditions={"blue 0": ding.DECK[0].condition}), "from 1 to 9"),
        (lambda: ding.Condition(len, "words"), "words, then a function"),
        (lambda: ding.Bot(attention=1.5), "from 0 to 1"),
        (lambda: ding.Bot(atention=1), "It has attention"),
        (lambda: ding.compare("sharp", ding.Rules()), "not one of each"),
        (lambda: ding.compare("sharp", "random", games=0), "from 1 up"),
        (lambda: ding.compare("sharp", "random", players=["random"] * 7), "from 1 to 6"),
        (lambda: ding.compare("sharp", "random", measure="fun"), "'turns'"),
        (lambda: ding.arrange(["red 1", "red 1"], "blue 7"), "only one red 1"),
    ],
)
def test_a_bad_argument_gives_the_allowed_range(attempt, allowed):
    with pytest.raises(ValueError, match=allowed):
        attempt()


def test_no_games_and_one_game_can_still_be_shown():
    none = ding.simulate(0)
    assert (none.winners, str(none)) == ([], "0 games of DING!, seed 1, Rules()")
    assert "too few games" in str(ding.simulate(1))


def test_the_columns_agree_with_the_games_themselves():
    results = ding.simulate(12, ["hasty", "sleepy", "sharp"], ding.Rules(max_turns=35), rotate=True)
    frame = pd.DataFrame(results.columns())
    assert 0 < results.unfinished == (~frame.finished).sum() < 12
    fired = dict.fromkeys(ding.DECK, 0)
    for row in frame.itertuples():
        game = results.game(row.game)
        told = [event.verdict or event.kind for event in game.log]
        tallies = [told.count(each) for each in ("play", "upheld", "false", "too late")]
        assert [row.plays, row.calls, row.false_calls, row.late_calls] == tallies
        assert game.names[row.game % 3] == "hasty"
        assert game.winner is None or row.winner_name == game.names[game.winner]
        for card in {event.card for event in game.log if event.verdict == "upheld"}:
            fired[card] += 1
    assert {card: round(12 * rate.value) for card, rate in results.fire_rates().items()} == fired
    assert results.win_rate("sharp").value == (frame.winner_name == "sharp").mean()
    assert results.win_rates("seat")["Seat 1"].value == (frame.winner == 1).mean()
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(results.to_csv())), frame)


def test_csv_keeps_names_as_text_and_overwrites_only_when_told(tmp_path):
    results = ding.simulate(10, [ding.Bot(name="=1+1"), ding.Bot(name='Zoë, "Z"')])
    path = tmp_path / "games.csv"
    results.to_csv(path)
    assert set(pd.read_csv(path).winner_name) == {"'=1+1", 'Zoë, "Z"'}
    assert path.read_bytes().startswith(b"\xef\xbb\xbfgame,")  # or Excel would garble the ë
    assert results.to_csv(delimiter=";").startswith("game;winner;")
    with pytest.raises(FileExistsError):
        ding.simulate(2).to_csv(path)
    assert len(pd.read_csv(path)) == 10
    ding.simulate(2).to_csv(path, overwrite=True)
    assert len(pd.read_csv(path)) == 2


def test_a_full_disk_leaves_the_old_csv_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "games.csv"
    path.write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="games.csv"):
        ding.simulate(2).to_csv(path, overwrite=True)
    assert path.read_bytes() == b"old"


def test_only_long_runs_show_progress_unless_asked(capsys, monkeypatch):
    monkeypatch.setattr(simulation, "LONG_RUN", 30)
    for games, progress, shown in [(29, None, 0), (30, None, 1), (30, False, 0), (5, True, 1)]:
        ding.simulate(games, progress=progress)
        out, err = capsys.readouterr()
        assert (out, f"{games}/{games}" in err) == ("", shown)


def test_a_progress_function_sees_a_comparison_as_one_run():
    steps = []
    ding.compare("sharp", "sleepy", 20, progress=lambda *step: steps.append(step))
    assert steps == [(10, 40), (20, 40), (30, 40), (40, 40)]


def test_a_story_tells_every_event_and_the_ending():
    game = ding.arrange(["grey 8", "white 3"], "blue 7", "red 2", names=["You", "Ada"])
    game.draw(0)
    game.provoke(1, 0, "cough")
    game.call(1, "white 3")
    assert str(game.story(1)).splitlines() == [
        "  1  You could not play, and drew a card. Drawn: red 2.",
        "  2  Ada told you, “You sound a bit croaky”.",
        "  3  You coughed.",
        "  4  Ada called DING! with the white 3 (upheld).",
        "       “someone coughs” is true. You coughed.",
        "Ada won, after 1 turn.",
    ]
