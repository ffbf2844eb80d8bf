"""What a learner's Python records for a room's projector."""

import json
import random
from collections import defaultdict
from fractions import Fraction
from itertools import count
from math import comb

import pytest

from puzzlekit import ding
from puzzlekit.course import copies, lessons, predict, simulate_for_class
from puzzlekit.course.practice import predicting
from tools import outline

pytestmark = pytest.mark.usefixtures("sample_tasks")


@pytest.fixture
def recorded(tmp_path):
    """Makes this a learner's folder, and gives a function that reads one of its records."""
    (tmp_path / copies.RECORD).write_text("{}", encoding="utf-8")
    (tmp_path / "exercises").mkdir()

    def read(name):
        path = tmp_path / "exercises" / f".puzzlekit-{name}.json"
        return json.loads(path.read_bytes()) if path.exists() else {}

    return read


def from_notebook(lesson, *beginnings):
    """The names that some of a lesson's cells make."""
    names = {"ding": ding, "predict": predict, "simulate_for_class": simulate_for_class}
    for cell in outline.read(lesson, "notebooks"):
        if cell.is_code and cell.source.startswith(beginnings):
            exec(cell.source, names)
    return names


@pytest.fixture
def deals():
    return from_notebook("09-can-i-play", "top =", "others =", "import random\n\n\n", "def many")


def test_the_first_guess_that_is_taken_is_the_one_that_counts(recorded):
    for guess in [..., "lots", "400", 41_503]:
        predict("boards", guess, 41_503)
    predict("winner", " fox", "Fox")
    predict("gives", "x" * 5000, 3)
    found = {name: entry["guess"] for name, entry in recorded("guesses").items()}
    assert len(found.pop("gives")) == 200
    assert found == {"boards": "400", "winner": "'Fox'"}


def test_nothing_is_written_outside_a_learners_folder(tmp_path, deals):
    predict("boards", 400, 41_503)
    simulate_for_class("own_deals", deals["many_deals"], 50)
    assert list(tmp_path.iterdir()) == []


def test_each_run_has_a_new_seed_whatever_was_seeded_and_can_be_repeated(recorded, deals, capsys):
    for _ in range(10):
        random.seed(7)
        simulate_for_class("own_deals", deals["many_deals"], 50)
    runs, said = recorded("runs"), capsys.readouterr().out
    assert len(runs) >= 9  # Two of a million seeds may be equal.
    for key, run in runs.items():
        seed = int(key.removeprefix("own_deals "))
        assert run == {"successes": sum(deals["many_deals"](50, seed)), "trials": 50}
        assert f"{run['successes']} of 50, with seed {seed}:" in said


@pytest.mark.parametrize("trials", [..., "50", 50.5, True, None, 0, 19, 2001, 10**30])
def test_a_run_waits_for_a_sensible_number(recorded, deals, capsys, trials):
    capsys.readouterr()
    simulate_for_class("own_deals", deals["many_deals"], trials)
    assert "from 20 to 2000" in capsys.readouterr().out and recorded("runs") == {}


@pytest.mark.parametrize(
    "change",
    [
        "def lucky_deal(): return any(card.matches(top) for card in random.sample(others, 7))",
        "others = list(ding.DECK)",
        "top = ding.card('red 1')",
        "def many_deals(n, seed): random.seed(1); return [lucky_deal() for _ in range(n)]",
    ],
)
def test_a_changed_experiment_is_shown_but_not_pooled(recorded, deals, capsys, change):
    exec(change, deals)
    simulate_for_class("own_deals", deals["many_deals"], 50)
    assert "does not join" in capsys.readouterr().out and recorded("runs") == {}


@pytest.mark.parametrize("result", [None, 12, [True], [2] * 50, "x" * 50])
def test_an_experiment_that_gives_something_else_is_explained(result):
    with pytest.raises(ValueError, match="for each trial"):
        simulate_for_class("own_bot", lambda trials, seed: result, 50)


def test_about_one_interval_in_twenty_misses_the_true_chance(recorded, deals, monkeypatch):
    chance = lessons.kit().tasks["own_deals"].chance
    assert chance == pytest.approx(1 - Fraction(comb(64, 8), comb(80, 8)))
    seeds, runs = count(1000), defaultdict(dict)
    monkeypatch.setattr(predicting, "as_seed", lambda _: next(seeds))
    monkeypatch.setattr(predicting.Record, "note", lambda _, key, **run: runs[key].update(run))
    for trials in [20, 50, 100, 200] * 250:
        simulate_for_class("own_deals", deals["many_deals"], trials)
    misses = sum(chance not in ding.proportion(**run) for run in runs.values())
    assert len(runs) == 1000 and 25 <= misses <= 75
    pooled = [sum(run[part] for run in runs.values()) for part in ("successes", "trials")]
    assert chance in ding.proportion(*pooled)


def test_the_tournaments_of_equal_players_hold_a_quarter_as_often():
    names = from_notebook("11-luck-or-skill", "from puzzlekit.course import simulate_for_class")
    wins = [sum(names["tournament"](21, seed)) for seed in range(200)]
    chance = lessons.kit().tasks["own_tournament"].chance
    assert 2 <= sum(chance not in ding.proportion(won, 21) for won in wins) <= 20
    assert chance in ding.proportion(sum(wins), 21 * 200)
