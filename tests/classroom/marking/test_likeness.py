"""Long answers that are alike are shown to the teacher, and to nobody else."""

import ast
import inspect
import re
import runpy
from dataclasses import replace
from pathlib import Path

import pytest
from class_work import IMPORT, notebook, write

from puzzlekit.classroom.marking import likeness, reports
from puzzlekit.classroom.marking.exercises import ExerciseMarker
from puzzlekit.classroom.marking.marks import Judgement, Marks, Pupil
from puzzlekit.course import lessons
from puzzlekit.course.cells import worked
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.grading import grade

OWN = """def in_one_piece(shape):
    wet = {max(shape)}
    for _ in shape:
        for row, col in list(wet):
            step = 1 if (row + col) % 2 == 0 else -1
            wet |= {(row, col - 1), (row, col + 1), (row + step, col)} & shape
    return len(wet) == len(shape)
"""
DISGUISED = '''%matplotlib inline
def in_one_piece(cells: set) -> bool:
  """All my own work."""
  ...  # your code here
  seen: set = { max(cells) }

  for i in cells:
    for (r, c) in list(seen):  # each one
      d = 1 if ((r+c) % 2 == 0) else -1
      seen |= {(r, c-1), (r, c+1),
               (r+d, c)} & cells
  return (len(seen) == len(cells))
check(in_one_piece)
'''


def alike(name, *codes):
    """The groups among pupils 0, 1, ... with these answers."""
    verdict = Verdict(name, "passed", "")
    pupils = [
        Pupil(str(n), judgements={name: Judgement(verdict, "", "", 1, code)})
        for n, code in enumerate(codes)
    ]
    found = likeness.likenesses(replace(ExerciseMarker([name]).blank, pupils=pupils))
    return [("".join(pupil.name for pupil in group.pupils), group.is_worked) for group in found]


def worked_answer(name):
    return worked(lessons.find(name).solution)


def test_names_comments_and_layout_hide_nothing():
    assert alike("in_one_piece", OWN, OWN.replace("max", "min"), DISGUISED) == [("02", False)]
    copy = re.sub(r"\bmove\b", "m", re.sub(r"\bboard\b", "b", worked_answer("solve_board")))
    assert alike("solve_board", copy) == [("0", True)]


def test_a_helper_is_part_of_the_answer():
    def wrapped(helper):
        return OWN.replace("in_one_piece", helper) + f"in_one_piece = lambda s: {helper}(s)"

    assert alike("in_one_piece", wrapped("flood"), wrapped("fill")) == [("01", False)]


@pytest.mark.parametrize(
    "name", ["is_up", "neighbours", "slide", "perimeter", "can_follow", "count_nodes"]
)
def test_short_answers_are_bound_to_be_alike(name):
    assert not alike(name, worked_answer(name), worked_answer(name))


def test_code_that_was_handed_out_does_not_count(monkeypatch):
    form = likeness.bare_form("in_one_piece", DISGUISED)
    stub = likeness.bare_form("in_one_piece", OWN.replace("return len(wet) == len(shape)", "..."))
    assert likeness.is_long(form, "") and not likeness.is_long(form, stub)
    monkeypatch.setattr(likeness, "kits", lambda part: {"lesson": {OWN.replace("in_one", "one")}})
    assert not alike("in_one_piece", OWN, DISGUISED)


def test_a_teachers_exercise_is_compared_with_their_own_answer():
    verdict, ours = Verdict("in_one_piece", "passed", ""), worked_answer("in_one_piece")
    pupils = [
        Pupil(name, judgements={verdict.name: Judgement(verdict, "", "", 1, code)})
        for name, code in {"Ash": DISGUISED, "Birch": ours}.items()
    ]
    cell = OWN.replace("    wet = ", "    # BEGIN SOLUTION\n    wet = ") + "    # END SOLUTION"
    own = {"titles": {"mine": "Mine"}, "answer_cells": {verdict.name: cell}}
    [found] = likeness.likenesses(Marks({"mine": [verdict.name]}, worth={}, pupils=pupils, **own))
    assert found.is_worked and found.pupils == pupils[:1]


def test_code_that_cannot_be_read_is_like_no_other():
    codes = ["def in_one_piece(:", "\0", "def in_one_piece(s): return " + "+".join("s" * 2000)]
    assert not alike("in_one_piece", *codes, *codes)


#: The files with other right answers. A lesson need not have one.
ANSWER_FILES = sorted((Path(__file__).parents[2] / "course" / "answers").glob("l[0-9]*.py"))


def honest_answers(path):
    """The other right answers to a lesson's exercises, each as a cell with its helpers."""
    text = path.read_text(encoding="utf-8")
    for name, function in runpy.run_path(path)["RIGHT"].items():
        code = inspect.unwrap(function).__code__
        [node, *_] = (
            node
            for node in ast.walk(ast.parse(text))
            if isinstance(node, ast.Lambda | ast.FunctionDef)
            if code.co_firstlineno
            in [n.lineno for n in [node, *getattr(node, "decorator_list", [])]]
        )
        if isinstance(node, ast.Lambda):
            yield name, f"{text}\n{name} = {ast.unparse(node)}"
        else:
            node.name = name
            yield name, f"{text}\n{ast.unparse(node)}"


def test_honest_answers_raise_no_alarm():
    answers = [answer for path in ANSWER_FILES for answer in honest_answers(path)]
    exercises = {exercise.name for exercise in lessons.all_exercises()}
    assert len(exercises & dict(answers).keys()) > 20
    for name, code in answers:
        assert likeness.bare_form(name, code)
        if name in exercises:
            assert alike(name, worked_answer(name), code) in ([], [("0", True)])


def test_only_the_report_tells_and_no_mark_changes(tmp_path):
    files = {"Ash.ipynb": notebook(IMPORT, OWN), "Birch.ipynb": notebook(IMPORT, DISGUISED)}
    marks = grade(write(tmp_path, files), [2], jobs=1, progress=False)
    section = reports.report(marks).decode().partition('<h2 id="alike">')[2].partition("<h2")[0]
    assert "Ash, Birch" in section and "in_one_piece" in section and "no proof" in section
    assert [(p.total, p.problems, p.notes) for p in marks.pupils] == [(1, [], [])] * 2
    ash, birch = (reports.feedback_page(marks, pupil).decode() for pupil in marks.pupils)
    assert "Birch" not in ash and "Ash" not in birch
