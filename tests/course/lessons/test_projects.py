"""Lessons 13 and 14: their facts, their rubrics, and the cell that saves a file."""

import csv
import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from learner_cells import run_cell, worked_def

from puzzlekit.course import lessons
from puzzlekit.course.checker import assess
from puzzlekit.course.lessons import l14_your_own_game
from tools import outline

SEARCH, GAME = "13-your-own-search", "14-your-own-game"


def test_the_kit_counts_the_published_solutions_for_queens():
    counts = [lessons.find("count_queens").answer(n, []) for n in range(1, 10)]
    assert counts == [1, 0, 0, 2, 10, 4, 40, 92, 352]  # OEIS A000170


def test_the_race_that_the_checks_know_is_the_lessons():
    cells = [
        cell.source for cell in outline.read(GAME, "notebooks") if "def race(seed)" in cell.source
    ]
    assert len(cells) == 2
    for cell in cells:
        source = re.search(r"^def race.*?\n\n\n", cell, re.M | re.S)[0]
        race = run_cell(f"from random import Random\n{source}", {})["race"]
        assert all(race(seed) == l14_your_own_game.race(seed) for seed in range(100))


def test_the_guide_has_the_true_chance_in_the_shrinking_die():
    wins = {}  # By the size of the die, the chance of the player who is about to roll it.
    for sides in range(2, 7):
        wins[sides] = Fraction(1 + sum(1 - chance for chance in wins.values()), sides + 1)
    assert f"true chance is {wins[6]}," in guide(GAME)


def test_a_game_that_passes_shows_who_won():
    game = run_cell(f"from random import Random\n{worked_def('my_game')}", {})["my_game"]
    first = sum(game(seed)["winner"] == 1 for seed in range(1000))
    verdict = assess(lessons.find("my_game"), game)
    assert verdict and ("Games won", f"player 1: {first}, player 2: {1000 - first}") in verdict.rows


TUG = """
from random import Random
def my_game(seed):
    luck = Random(seed)
    for _ in range(3):
        pass
    flag = turns = 0
    while abs(flag) < 12:
        flag += sum(
            luck.randint(1, 6) for die in range(1)
        ) * (-1) ** turns
        turns += 1
    return {"winner": 1 if flag > 0 else 2, "turns": turns}
"""


def test_a_game_that_passes_is_shown_turn_by_turn_and_is_not_called_right():
    verdict = assess(lessons.find("my_game"), run_cell(TUG, {})["my_game"])
    assert verdict and "ight" not in verdict.message and "does not know" in verdict.message
    rows = dict(verdict.rows)
    luck, flag = Random(int(list(rows)[2].split()[1])), 0
    for turn in range(1, 7):
        flag += luck.randint(1, 6) * (-1) ** (turn - 1)
        assert rows[f"After turn {turn}"] == f"flag = {flag}, turns = {turn}"
    assert len(rows) <= 12


def chart_verdict(drawing, game=TUG, labels=("turns", "games")):
    """`t` lists the turns, `n` counts them, and `x` and `y` are the sorted keys and counts."""
    source = f"""{game}
def draw_turns(rows, chart):
    t = [row["turns"] for row in rows]
    by_winner = [[row["turns"] for row in rows if row["winner"] == w] for w in (1, 2)]
    n = Counter(t)
    x, y = zip(*sorted(n.items()))
    {drawing}
    chart.set(xlabel={labels[0]!r}, ylabel={labels[1]!r})
"""
    return assess(lessons.find("draw_turns"), run_cell(source, {"Counter": Counter})["draw_turns"])


@pytest.mark.parametrize(
    "drawing",
    [
        "chart.hist(t)",
        "chart.hist(t, bins=range(0, 500, 20), align='left', rwidth=0.5)",
        "chart.hist(t, bins=[0, 10, 20, 50, 500])",
        "chart.hist(t, bins=range(min(t), max(t) + 2))",
        "chart.hist(t, density=True)",
        "chart.hist(t, weights=[100 / len(t)] * len(t))",
        "chart.hist(t, cumulative=True)",
        "chart.hist(t, histtype='step')",
        "chart.hist(t, histtype='stepfilled', log=True)",
        "chart.hist(t, log=True); chart.axvline(sum(t) / len(t)); chart.axvspan(5, 9)",
        "chart.hist(by_winner)",
        "chart.hist(by_winner, stacked=True)",
        "chart.bar(x, y, width=0.3, align='edge')",
        "chart.bar(t[:30] + list(x), [n[k] for k in t[:30] + list(x)])",
        "[chart.bar(k, n[k]) for k in n]",
        "chart.bar(list(map(str, n)), n.values())",
        "m = Counter(f'{k // 10 * 10}-{k // 10 * 10 + 9}' for k in t); chart.bar([*m], m.values())",
        "chart.plot(x, y, 'o-')",
        "chart.scatter(x, y)",
        "chart.stem(x, y)",
    ],
)
def test_an_honest_chart_of_the_learners_game_passes(drawing):
    verdict = chart_verdict(drawing)
    assert verdict and "your own game" in dict(verdict.rows)["Tried on"], str(verdict)


@pytest.mark.parametrize("drawing", ["chart.barh(x, y)", "chart.hist(t, orientation='horizontal')"])
def test_a_chart_on_its_side_needs_its_labels_turned_too(drawing):
    assert chart_verdict(drawing, labels=("games", "turns"))
    assert "swapped" in chart_verdict(drawing).message


@pytest.mark.parametrize(
    "drawing",
    [
        "chart.hist(t, bins=range(1, 21))",
        "chart.hist(t, bins=range(1, 21), density=True)",
        "chart.hist(t); chart.set_xlim(0, 20)",
        "chart.hist(t, bins=range(min(t), max(t) + 2), align='right')",
        "chart.hist(t[:500])",
        "chart.hist([min(k, 20) for k in t])",
        "chart.bar([k + 1 for k in x], y)",
        "chart.bar(range(len(y)), y)",
        "chart.bar(t[:99], 1)",
        "chart.bar(y, x)",
    ],
)
def test_a_chart_that_drops_or_misplaces_games_fails(drawing):
    assert "games of your game took from" in chart_verdict(drawing).message


@pytest.mark.parametrize("game", ["", "def my_game(seed): ...", "def my_game(s):\n while 1: s = 1"])
def test_an_unfinished_game_does_not_hold_up_the_chart(game):
    verdict = chart_verdict("chart.hist(t)", game)
    assert verdict and "the kit's race" in dict(verdict.rows)["Tried on"]


def test_findings_that_fail_only_on_the_learners_game_fail():
    code = f"from puzzlekit import ding\n{TUG}\n{worked_def('findings')}"
    exercise = lessons.find("findings")
    assert assess(exercise, run_cell(code, {})["findings"])
    short_games_only = code.replace("for row in rows]", 'for row in rows if row["turns"] < 10]')
    assert "does not fit" in assess(exercise, run_cell(short_games_only, {})["findings"]).message


def guide(lesson):
    return (outline.ROOT / "guides" / f"{lesson}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("lesson", [SEARCH, GAME])
def test_learner_and_teacher_have_the_same_rubric(lesson):
    [rubric] = [c.source for c in outline.read(lesson, "exercises") if "## Rubric" in c.source]
    assert rubric[rubric.index("| | Starting") :] in guide(lesson)


def test_saving_needs_a_name_and_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells, names = lessons.kit().lessons[GAME].code, {}
    imports = [cell for cell in cells if "import csv" in cell]
    for source in [*imports, *map(worked_def, ["my_game", "play_many", "as_csv"])]:
        run_cell(source, names)
    [save] = [cell for cell in cells if cell.startswith('file_name = ""')]
    run_cell(save, names)
    assert list(tmp_path.iterdir()) == []

    save, file = save.replace('""', '"mine.csv"', 1), tmp_path / "mine.csv"
    run_cell(save, names)
    rows = list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["seed"] for row in rows] == [str(seed) for seed in range(1000)]
    assert int(rows[7]["turns"]) == names["my_game"](7)["turns"]

    file.write_bytes(b"edited")
    run_cell(save, names)
    assert file.read_bytes() == b"edited"
