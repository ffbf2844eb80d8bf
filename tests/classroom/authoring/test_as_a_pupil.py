"""The pupils' version, with no other file in reach."""

from pathlib import Path

import pytest
from class_work import RIGHT as TRIANGLES
from learner_cells import run_cell
from own_work import RIGHT, answered, code_of

from puzzlekit.course import history, lessons, session
from puzzlekit.course.history import Standing


def run_all(notebook):
    names = {}
    for source in code_of(notebook):
        run_cell(source, names)
    return names


def test_as_handed_out_nothing_is_started(week, capsys):
    run_all(week.notebook())
    said = capsys.readouterr().out
    assert said.count("neighbours: not started") == 2 and "Squares: 0 of 2 passed" in said


def test_the_teachers_exercise_is_checked_and_not_the_kits_namesake(week, capsys):
    names = run_all(answered(week.notebook(), RIGHT, "return not neighbours(cell) & shape"))
    said = capsys.readouterr().out
    assert "Squares: 2 of 2 passed" in said and "Marking will try 1 more case" in said
    run_cell(f"{TRIANGLES}\nverdict = check(neighbours)", names)
    assert ("Missing", "[(-1, 0)]") in names["verdict"].rows


def test_hints_end_with_the_teachers_and_reveal_shows_nothing(week, capsys):
    names = run_all(week.notebook())
    capsys.readouterr()
    run_cell("for _ in range(4): hint(neighbours)\nreveal(neighbours)\nhint(is_lonely)", names)
    said = capsys.readouterr().out
    assert "hint 2 of 2" in said and "hint 3" not in said and "2. Up." in said
    assert "reveal is turned off" in said and "return" not in said


def test_a_wrong_helper_is_named_and_a_wrong_line_is_shown(week, capsys):
    run_all(answered(week.notebook(), "return set()", "return not neighbours(cell) & shape"))
    assert "This uses your `neighbours`, which does not pass yet" in capsys.readouterr().out
    run_all(answered(week.notebook(), RIGHT.replace("row - 1", "row - 2")))
    said = capsys.readouterr().out
    assert "What ran" in said and "row - 2" in said and "[(-1, 0)]" in said


def test_stepping_shows_the_failing_case_with_what_was_expected(week):
    names = run_all(answered(week.notebook(), "return {(row, col + 1)}"))
    recording = run_cell("shown = step_through(neighbours)", names)["shown"].recording
    assert recording.grid == "square" and recording.expected is not None


def test_a_damaged_first_cell_says_so(week):
    with pytest.raises(ValueError, match="long line in this cell has been changed"):
        run_cell(code_of(week.notebook())[0].replace('"eN', '"N'), {})


def test_the_record_of_checks_keeps_namesakes_apart(week, monkeypatch):
    monkeypatch.setattr(history, "in_notebook", lambda: True)
    Path("week.ipynb").write_bytes(notebook := answered(week.notebook(), RIGHT))
    run_all(notebook)
    own = session.current().course.find("neighbours")
    assert history.History("Squares").standing(own) == Standing.PASSED_EARLIER
    assert history.History("").standing(lessons.find("neighbours")) == Standing.NOT_STARTED
