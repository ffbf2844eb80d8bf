"""A helper that was skipped blocks nothing, neither the check nor what comes after it."""

import pytest
from learner_cells import notebook_up_to, run_cell, worked_def

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.course import lessons
from puzzlekit.course.checker import assess


@pytest.mark.parametrize(
    "helper", ["", "def next_moves(board): ...", "def next_moves(b): return []"]
)
def test_an_answer_that_passed_on_a_loan_goes_on_working(helper, capsys):
    names = notebook_up_to("solve_board", skip=["next_moves"])
    run_cell(f"{helper}\n{worked_def('solve_board')}", names)
    theirs = names.get("next_moves")
    for _ in range(2):
        assert run_cell("verdict = check(solve_board)", names)["verdict"].lent == ["next_moves"]
        tree = pk.trace(names["solve_board"], ubongo.card("A5"))
        assert tree.result is True and not tree.faults
        assert names.get("next_moves") is theirs
    run_cell("progress(5)", names)
    assert "next_moves: passed" not in capsys.readouterr().out
    run_cell("def next_moves(board): return []", names)
    assert names["solve_board"](pk.Board(ubongo.card("A5"))) is False


def test_the_picture_of_a_failure_has_the_same_helpers_as_the_words():
    names = notebook_up_to("solve_board", skip=["next_moves"])
    run_cell(worked_def("solve_board").replace("return False", "return True"), names)
    exercise = lessons.find("solve_board")
    alone = assess(exercise, names["solve_board"], explain=False).draw()
    run_cell(worked_def("next_moves"), names)
    assert repr(alone) == repr(assess(exercise, names["solve_board"], explain=False).draw())


def test_only_the_helper_at_fault_is_blamed():
    names = notebook_up_to("same_tile", skip=["all_turns"])
    run_cell(worked_def("same_tile"), names)
    assert assess(lessons.find("same_tile"), names["same_tile"]).lent == ["all_turns"]


def test_a_helper_that_passes_in_another_form_is_named():
    names = notebook_up_to("perimeter")  # The worked `neighbours` returns a list.
    run_cell("as_list = neighbours\ndef neighbours(cell): return set(as_list(cell))", names)
    code = "def perimeter(s): return sum(neighbours(c)[n] not in s for c in s for n in [0, 1, 2])"
    run_cell(code, names)
    verdict = assess(lessons.find("perimeter"), names["perimeter"])
    assert verdict and verdict.lent == ["neighbours"]
