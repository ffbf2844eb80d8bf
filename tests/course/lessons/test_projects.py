"""Lessons 13 and 14: their facts, their rubrics, and the cell that saves a file."""

import csv
import re
from fractions import Fraction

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
    cells = [cell.source for cell in outline.read(GAME, "notebooks") if "def race" in cell.source]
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
