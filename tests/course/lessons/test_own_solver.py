"""The learner's functions from lessons 1 to 5 join into a solver that uses nothing of the kit's."""

import shutil
import sys

import pytest
from learner_cells import run_cell

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.course import bring_in, lessons, session
from puzzlekit.course.cells import worked
from puzzlekit.course.copies import material
from puzzlekit.course.exercise import Course
from tools import outline

LESSON = "05-backtracking"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The folder of a learner who has done lessons 1 to 4."""
    for path in (material() / "solutions").glob("0[1-4]-*.ipynb"):
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def edit(folder, lesson, old, new):
    [path] = folder.glob(f"0{lesson}-*")
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def last_sitting():
    names = {"display": lambda thing: None}
    for cell in outline.read(LESSON, "solutions"):
        if cell.is_code and cell.sitting == 3 and "progress(5)" not in cell.source:
            run_cell(worked(cell.source), names)
    return names


def test_the_solver_solves_real_cards_and_calls_no_function_of_the_kit(folder, capsys):
    names, called = last_sitting(), set()
    assert "Your own functions: 11 of 11" in capsys.readouterr().out
    for card in map(ubongo.card, ["A1", "A32", "B1", "B32"]):
        area, tiles = set(card.cells), {n: set(tile) for n, tile in card.tiles.items()}
        sys.setprofile(lambda frame, event, _: event == "call" and called.add(frame.f_code))
        try:
            placed = names["solve_card"](area, tiles)
        finally:
            sys.setprofile(None)
        assert pk.Board(card, placed).is_solved()
    assert [code for code in called if not code.co_filename.startswith("<")] == []
    assert {"slide", "mirror", "slide_home", "slides_into"} <= {code.co_name for code in called}


def test_the_learners_code_is_used_with_its_helpers_and_nothing_else_is_run(folder, capsys):
    edit(folder, 3, "def mirror(", r"def minus(n): return -n\n1 / 0\ndef mirror(")
    edit(folder, 3, "(row, -col)", "(row, minus(col))")
    assert last_sitting()["minus"](3) == -3
    assert "11 of 11" in capsys.readouterr().out


def test_a_wrong_broken_or_missing_answer_is_replaced_and_named(folder, capsys):
    edit(folder, 3, "(row, -col)", "(row, col)")
    edit(folder, 4, "def slides_into(shape, area):", "def slides_into(shape, area)")
    next(folder.glob("02-*")).unlink()
    last_sitting()
    said = capsys.readouterr().out
    assert "8 of 11" in said and "referee says True" in said
    for name in ("mirror", "slides_into", "slide"):
        assert f"`{name}` is the worked answer" in said


def test_a_copy_without_the_earlier_lessons_says_so(monkeypatch, capsys):
    monkeypatch.setattr(session.current(), "course", Course([lessons.kit().lessons[LESSON]]))
    assert not bring_in("slide")
    assert "No lesson in this copy has `slide`" in capsys.readouterr().out
