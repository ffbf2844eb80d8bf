"""What a session remembers, and a course of which only some lessons are there."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from learner_cells import run_cell, worked_def

import puzzlekit
from puzzlekit.course import lessons, session
from puzzlekit.course.cells import SOLUTION

START = "from puzzlekit.course import *\n"


def test_a_new_session_forgets_the_hints_and_the_class(capsys):
    run_cell(f"{START}class_copy()\nhint('is_up')\nhint('is_up')", {})
    session.start(session.Session())
    capsys.readouterr()
    run_cell(f"{START}hint('is_up')\nreveal('is_up')", {})
    said = capsys.readouterr().out
    assert "hint 1 of 2" in said and "one way to do it" in said


def test_every_exercise_has_its_cell_and_its_sitting():
    for exercise in lessons.all_exercises():
        assert f"def {exercise.name}(" in exercise.solution and SOLUTION.search(exercise.solution)
    sittings = {each.name: each.sitting for each in lessons.exercises("09-can-i-play")}
    assert [name for name in sittings if sittings[name] == 1] == ["can_follow", "legal_cards"]


@pytest.mark.parametrize("given", [[], ["02-where-is-a-triangle", "14-your-own-game"]])
def test_the_checker_works_with_the_files_of_some_lessons_alone(tmp_path, given):
    left_out = shutil.ignore_patterns("lessons", "classroom", "cli", "material", "__pycache__")
    shutil.copytree(Path(puzzlekit.__file__).parent, tmp_path / "puzzlekit", ignore=left_out)
    files = lessons.checker_files(given)
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    shipped = b"".join(files.values()).decode()
    for exercise in lessons.all_exercises():
        assert (f"def {exercise.name}(" in shipped) == (exercise.lesson in given)
    (tmp_path / "pupil.py").write_text(
        f"{START}{worked_def('perimeter')}\ncheck(perimeter)\ncheck('gaps')\nclass_copy()\n"
        "for _ in range(5):\n    hint('findings')",
        encoding="utf-8",
    )
    command = [sys.executable, "-X", "utf8", "pupil.py"]
    said = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert "No exercise is called `gaps`" in said
    assert ("perimeter: passed" in said) == ("share.low > 0.5" in said) == bool(given)
