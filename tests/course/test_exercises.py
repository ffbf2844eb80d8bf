"""Every exercise accepts its solution and another right answer, and helps with wrong ones."""

import ast
import linecache
import runpy
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from puzzlekit.course import lessons
from puzzlekit.course.cells import blanked, worked
from puzzlekit.course.checker import assess
from puzzlekit.pictures.picture import Picture

NOT_DRAWN = [
    "queen_tests",
    "solve_sudoku",
    *(e.name for e in lessons.exercises("14-your-own-game")),
]
every_exercise = pytest.mark.parametrize(
    ("lesson", "exercise"),
    [
        pytest.param(lesson, exercise, id=f"{lesson}-{exercise.name}")
        for lesson in lessons.names()
        for exercise in lessons.exercises(lesson)
    ],
)


@cache
def other_answers(lesson):
    """The first fourteen lessons have these. For a later one, they are up to its author."""
    path = Path(__file__).parent / "answers" / f"{lessons.module_name(lesson)}.py"
    return runpy.run_path(path) if path.exists() or lessons.number(lesson) <= 14 else None


def from_notebook(lesson, name, answered):
    """A function of the exercise notebook, with every other exercise left unanswered."""
    namespace = {}
    for number, cell in enumerate(lessons.kit().lessons[lesson].code):
        is_answer = answered and cell == lessons.find(name).solution
        source = worked(cell) if is_answer else blanked(cell)
        file = f"{lesson} {name} {answered} cell {number}"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        tree = ast.parse(source)
        tree.body = [line for line in tree.body if not isinstance(line, ast.Expr | ast.If)]
        exec(compile(tree, file, "exec"), namespace)
        if cell == lessons.find(name).solution:
            return namespace.get(name)  # A milestone's blank cell defines nothing.
    raise LookupError(name)


@every_exercise
def test_right_answers_pass_and_wrong_ones_get_help(lesson, exercise):
    name, others = exercise.name, other_answers(lesson)
    stub = from_notebook(lesson, name, answered=False)
    assert assess(exercise, stub).status == "not started" if stub else lessons.number(lesson) > 12
    assert (verdict := assess(exercise, from_notebook(lesson, name, answered=True))), str(verdict)
    if others is None:
        return
    assert (verdict := assess(exercise, others["RIGHT"][name])), str(verdict)
    assert len(others["WRONG"][name]) >= 2
    for wrong, phrase in others["WRONG"][name].items():
        verdict = assess(exercise, wrong, explain=exercise.name == "solve_board")
        assert verdict.status == "failed", f"{wrong.__name__}: {verdict}"
        assert phrase is None or phrase in verdict.message, f"{wrong.__name__}: {verdict}"
    assert isinstance(verdict.draw(), Picture) or name in NOT_DRAWN


@every_exercise
def test_each_usual_mistake_fails_and_is_told_apart(lesson, exercise):
    assert len(exercise.hints) >= 2
    for mistake, message in exercise.mistakes.items():
        verdict = assess(exercise, lambda *case, wrong=mistake: wrong(*case), explain=False)
        assert verdict.message == message


def test_the_course_has_fifty_exercises_with_different_names():
    names = Counter(exercise.name for exercise in lessons.all_exercises())
    assert [name for name, times in names.items() if times > 1] == []
    assert len(names) >= 50


def test_checks_load_no_pictures_until_one_is_needed():
    script = (
        "import sys; from puzzlekit.course import lessons; list(lessons.all_exercises());"
        "assert not {'matplotlib', 'anywidget'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@every_exercise
def test_a_case_can_be_drawn_without_an_answer(lesson, exercise):
    case, expected = exercise.examples[0].case, exercise.examples[0].value
    picture = exercise.draw(None, expected, *case)
    if exercise.name in ["my_card", *NOT_DRAWN]:  # There is nothing but the answer to draw.
        assert picture is None
    else:
        assert isinstance(picture, Picture)
