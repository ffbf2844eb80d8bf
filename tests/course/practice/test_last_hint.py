"""In a class copy, the last hint of every exercise leads to an answer that passes."""

from dataclasses import replace
from itertools import permutations

import pytest

from puzzlekit.course import hint, lessons, session
from puzzlekit.course.cells import blanked
from puzzlekit.course.copies import CLASS_MARK
from puzzlekit.course.exercise import Bug, Course, Example, Exercise, Lesson
from puzzlekit.course.practice import ordering

BLANK_PAGE = [
    "from math import sqrt\nunused = 1 / 0\n%time pass",
    "from math import isqrt\nunused = 1 / 0\nmemo = {}",
    "# BEGIN SOLUTION\nimport random\n# END SOLUTION",
    """# BEGIN SOLUTION
SIDES = 36


def roll():
    return random.randint(1, isqrt(SIDES))


def is_up(cell):
    memo[cell] = roll()
    return sum(cell) % 2 == 0


print(is_up((0, 0)))
# END SOLUTION
check("is_up")""",
]


def worked_answer(name):
    exercise = lessons.find(name)
    return ordering.worked_answer(exercise, lessons.kit().lessons[exercise.lesson].code)


@pytest.fixture
def last_hint_for(tmp_path, monkeypatch, capsys):
    (tmp_path / CLASS_MARK).touch()
    monkeypatch.chdir(tmp_path)

    def ask(name):
        total = len(session.current().course.find(name).hints) + 1
        for number in [*range(1, total + 1), total]:
            hint(name)
            text = capsys.readouterr().out
            assert text.startswith(f"{name}: hint {number} of {total}")
            assert "teacher" not in text and "reveal" not in text
        return text

    return ask


@pytest.mark.parametrize("name", [exercise.name for exercise in lessons.all_exercises()])
def test_the_last_hint_is_not_the_answer_but_can_be_made_into_it(name, last_hint_for):
    text, exercise, answer = last_hint_for(name), lessons.find(name), worked_answer(name)
    assert "SOLUTION" not in text
    if ordering.FILL_IN in text:
        whole = "\n".join(answer.lines)
        code, words = ordering.with_gaps(whole)
        assert words and code.splitlines()[-1] in text
        assert whole in [filled(code, order) for order in permutations(words)]
        assert ordering.judge(exercise, f"{answer.head}\n{whole}", answer.given())
        return
    assert all(line.strip() in text for piece in answer.lines for line in piece.splitlines())
    mixed = ordering.out_of_order(exercise, answer)
    sorter = ordering.sorter_for(exercise, answer.head, mixed, answer.given)
    pieces = ordering.glued(answer.lines)
    assert 3 <= len(sorter.lines) <= 9 and sorted(sorter.lines) == sorted(pieces)
    assert "✘" in sorter._judge(sorter.ordered)
    assert "✔" in sorter._judge(pieces)


def filled(code, words):
    for word in words:
        code = code.replace(ordering.GAP, word, 1)
    return code


def test_the_lines_that_were_handed_out_stay_in_their_place():
    answer = worked_answer("neighbours")
    assert blanked(lessons.find("neighbours").solution).startswith(answer.head + "\n    ...")


def test_an_answer_from_a_blank_cell_brings_what_the_learner_may_lack():
    exercise = replace(lessons.find("is_up"), solution=BLANK_PAGE[-1])
    answer = ordering.worked_answer(exercise, BLANK_PAGE)
    assert answer.setting == "from math import isqrt\nmemo = {}"
    assert answer.head == "import random\nSIDES = 36\ndef roll():"
    assert len(answer.lines) == 4
    assert ordering.judge(exercise, "\n".join([answer.head, *answer.lines]), answer.given())
    assert answer.given()["memo"] == {}


def test_a_long_answer_comes_in_nine_pieces_of_about_one_size():
    lines = [f"    x = {number}" for number in range(30)]
    pieces = ordering.glued(lines)
    assert len(pieces) == 9 and "\n".join(pieces) == "\n".join(lines)
    assert max(len(piece.splitlines()) for piece in pieces) <= 4


def test_a_small_task_has_a_last_hint_too(sample_tasks, last_hint_for):
    assert "`total = number`" in last_hint_for("sum_of_all")
    assert "begins like this: `times = 0`" in last_hint_for("halvings")


@pytest.mark.parametrize(
    ("slip", "line"),
    [
        (("    a += 1\n", ""), "return a"),
        (("\n    return a", ""), "a += 1"),
        ((" 1", " 11"), "a += 11"),
    ],
)
def test_the_line_of_a_bug_is_found_even_if_one_is_missing(slip, line):
    right = "def f(a):\n    a += 1\n    return a"
    bug = Bug(right.replace(*slip), fix=(right.replace(*slip), right))
    assert ordering.line_with_slip(bug) == line


def test_an_exercise_with_no_worked_answer_ends_with_its_own_hints(
    last_hint_for, monkeypatch, capsys
):
    own = Exercise(name="own", recorded=[Example((), 1)], hints=["Count."])
    session.start(session.Session(Course([Lesson("own", "Own", [own])], "Own")))
    hint("own")
    assert capsys.readouterr().out.startswith("own: hint 1 of 1\n  1. Count.\n  That was the last")


def test_outside_a_class_the_hints_end_with_reveal(capsys):
    for _ in range(9):
        hint("is_up")
    text = capsys.readouterr().out
    assert '`hint("is_up")`' in text  # There is no `is_up` yet, so the name keeps its quotes.
    assert '`reveal("is_up")`' in text and ordering.GAP not in text
