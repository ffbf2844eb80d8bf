"""The slider panel must give just what the same call in code gives."""

import csv
import html
import re

import pytest

from puzzlekit import ding
from puzzlekit.widgets.ding_panel.widget import QUESTIONS


def run(panel, **settings):
    for name, value in settings.items():
        panel.controls[name].value = value
    panel.run_button.click()
    return panel.result


@pytest.fixture
def panel():
    return ding.panel(games=20)


def test_every_control_reaches_the_simulation(panel):
    rules = {"hand_size": 5, "penalty": 3, "after_false_call": "resume", "liveliness": 4}
    result = run(
        panel, games=50, seed=7, rotate=True, players=3, bot="hasty", others="sharp", **rules
    )
    same = ding.simulate(50, ["hasty", "sharp", "sharp"], ding.Rules(**rules), 7, rotate=True)
    assert result.columns() == same.columns()
    assert not any(run(panel, dings=False).calls) and panel.controls["penalty"].disabled


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_code_shown_gives_the_figures_shown(panel, question):
    result = run(panel, question=question, attention=0.3, hand_size=4)
    code = html.unescape(re.search("<pre.*?>(.*)</pre>", panel.code.value, re.DOTALL)[1])
    assert "attention=0.3" in code
    assert repr(eval(code)) == repr(result)
    assert html.escape(repr(result)) in panel.figures.value


@pytest.mark.parametrize("question", list(QUESTIONS)[:2])
def test_each_chart_is_drawn_without_playing_again(panel, question, monkeypatch):
    run(panel, question=question, bot="sleepy")
    monkeypatch.setattr("puzzlekit.widgets.ding_panel.widget.call_for", None)
    images = set()
    for index in range(len(panel.chart.options)):
        panel.chart.index = index
        images.add(bytes(panel.image.value))
        assert "Change a setting" in panel.status.value
    assert len(images) == len(panel.chart.options) > 1


def test_the_sentence_above_each_chart_is_true_of_the_games(panel):
    games = run(panel, bot="sharp", rotate=True)

    def said(chart):
        panel.chart.value = chart
        return html.unescape(panel.finding.value)

    won = sum((seat - number) % 4 == 0 for number, seat in enumerate(games.winners))
    assert f"sharp, won {won / 20:.1%} of these games against 3 random bots" in said("wins")
    assert f"started won {games.winners.count(0) / 20:.1%}" in said("seats")
    assert "A fair share is 25.0%" in said("seats")
    assert f"{sum(games.turns) / 20:.1f} turns" in said("turns")
    assert "Every one" in said("unfinished")
    run(panel, question="Do my house rules matter?", hand_size=2, games=50)
    assert "Your rules make games about" in said("turns") and "shorter" in said("turns")


def test_saving_writes_the_games_in_the_chart_and_replaces_no_file(panel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def saved(name):
        panel.save_button.click()
        assert name in panel.status.value
        return list(csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines()))

    games = run(panel, seed=77, hand_size=5)
    panel.controls["seed"].value = 78  # Not run, so not saved.
    rows = saved("ding-games-1.csv")
    assert [int(row["turns"]) for row in rows] == games.turns
    assert {row["seed"] for row in rows} == {"77"} and "hand_size=5" in rows[0]["rules"]
    run(panel, question="Do my house rules matter?")
    assert len(saved("ding-games-2.csv")) == 2 * 20


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_custom_bots_games_can_be_played_again_from_the_file(question, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = ding.panel(games=20)
    run(panel, question=question, attention=0.3, reaction=0.4, false_calls=0.1)
    panel.save_button.click()
    rows = list(csv.DictReader((tmp_path / "ding-games-1.csv").read_text("utf-8").splitlines()))
    names = vars(ding) | {name: name for name in ding.BOTS} | {"ding": ding}
    players, rules = eval(f"[{rows[0]['players']}]", names), eval(rows[0]["rules"], names)
    again = ding.simulate(20, players, rules, int(rows[0]["seed"]), rotate=eval(rows[0]["rotate"]))
    assert again.turns == [int(row["turns"]) for row in rows[:20]]


def test_a_chart_that_is_out_of_date_says_so(panel):
    panel.controls["players"].value = 5
    assert "Press Run" in panel.status.value
    run(panel)
    assert "Change a setting" in panel.status.value


def test_the_sliders_allow_no_hand_that_cannot_be_dealt(panel):
    assert run(panel, hand_size=20, players=7).rules.hand_size == 11


def test_the_habit_sliders_follow_the_bot_and_make_a_new_one(panel):
    run(panel, bot="sleepy")
    assert (panel.settings["bot"], panel.settings["reaction"]) == ("sleepy", 2.5)
    assert run(panel, attention=0.5).names[0] == "custom"


def test_it_says_when_a_penalty_had_no_chance_to_matter(panel):
    run(panel, penalty=4)
    assert "Nobody called falsely" in panel.status.value
    run(panel, false_calls=0.2)
    assert "Change a setting" in panel.status.value


def test_a_faulty_bot_is_named_as_text_and_the_last_result_stays():
    panel = ding.panel(ding.Bot(name="fine"), ding.Bot(lambda view: None, name="<b>"), games=20)
    before = panel.result
    assert before.names[0] == "fine"
    assert run(panel, bot="<b>") is before
    assert "&lt;b&gt;" in panel.status.value and "seed 1" in panel.status.value
    assert not panel.run_button.disabled


def test_it_has_a_picture_and_a_repr_that_follows_the_results(panel):
    data, _ = panel._repr_mimebundle_()
    assert data["image/png"] and repr(panel) == repr(ding.panel(games=20))
    assert repr(panel) != repr(ding.panel(games=20, seed=2))
