"""What a learner reads after check, hint, reveal and progress."""

import math
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.course import check, hint, lessons, progress, reveal
from puzzlekit.course.checker import assess
from puzzlekit.course.copies import CLASS_MARK
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.guard import Trouble
from puzzlekit.course.values import same, shown, tidy
from puzzlekit.tiling.board import Move
from puzzlekit.tiling.grids import points_up

BOARD = pk.Board(ubongo.card("A1"))
NEIGHBOURS = lessons.find("neighbours")


def right(cell):
    row, col = cell
    return {(row, col - 1), (row, col + 1), (row + 1 - (row + col) % 2 * 2, col)}


def exercise(name, answer, *cases, **options):
    cases = [case[0] if len(case) == 1 else case for case in cases]
    return Exercise(answer, name=name, cases=cases, **options)


@pytest.mark.parametrize(
    "form",
    [
        list,
        frozenset,
        iter,
        lambda cells: sorted(cells, reverse=True),
        lambda cells: map(list, cells),
        lambda cells: np.array(list(cells)),
        lambda cells: dict.fromkeys(cells).keys(),
    ],
)
def test_any_collection_in_any_order_passes(form):
    assert assess(NEIGHBOURS, lambda cell: form(right(cell)))


@pytest.mark.parametrize(
    ("yours", "expected", "alike"),
    [
        ([[[0, 1], [0, 0]]], {frozenset({(0, 0), (0, 1)})}, True),
        ([[[1, 0], [0, 0]]], {frozenset({(0, 0), (0, 1)})}, False),
        ([1, 1, 2], {1, 2}, False),
        ([1, 1], {1, 2}, False),
        ({1, 2}, [1, 2], False),
        ({1: [[0, 1]]}, {1: {(0, 1)}}, True),
        (Counter("aab"), {"a": 2, "b": 1}, True),
        (1 / 3, Fraction(1, 3), True),
        (float("nan"), 0.5, False),
        (10**400, 0.5, False),
        (10**20 + 1, 10**20, False),
        (np.True_, True, True),
        (None, False, False),
        ([], False, False),
        ("ab", ["a", "b"], False),
    ],
)
def test_what_counts_as_the_same(yours, expected, alike):
    assert same(tidy(yours), expected) is alike


@pytest.mark.parametrize(
    ("wrong", "phrase"),
    [
        (lambda cell: print(right(cell)), "prints, but returns"),
        (lambda cell: list(right(cell)).sort(), "returned `None`"),
        (lambda cell: len(right(cell)), "returned a number"),
        (lambda cell: 2 * list(right(cell)), "more often"),
        (lambda row, col: [], "called with 1 argument"),
        (lambda cell: {list(cell)}, "A tuple can"),
    ],
)
def test_usual_mistakes_are_named(wrong, phrase):
    assert phrase in assess(NEIGHBOURS, wrong).message


def test_the_smallest_failing_case_is_shown_with_what_is_missing():
    verdict = assess(NEIGHBOURS, lambda cell: right(cell) - {(1, 1), (4, 4)})
    assert dict(verdict.rows)["Case"] == "neighbours((1, 0))"
    assert dict(verdict.rows)["Missing"] == "[(1, 1)]"


def test_changing_the_input_fails_and_spoils_no_later_check():
    def in_place(numbers):
        numbers.sort()
        return numbers

    ordered = exercise("ordered", sorted, ([2, 1],))
    assert assess(ordered, in_place).kind == Trouble.CHANGES_INPUT
    assert "wrong order" in assess(ordered, lambda numbers: numbers).message
    assert assess(exercise("ordered", sorted, ([2, 1],), may_change_input=True), in_place)


def test_an_empty_set_is_not_called_another_kind_of_item():
    rests = exercise("rests", lambda n: [set()], (1,))
    assert "different answer" in assess(rests, lambda n: [{(0, 0)}]).message
    assert "is a number, but each should be a set" in assess(rests, lambda n: [3]).message


def test_a_judge_accepts_any_right_answer():
    def judge(yours, number):
        return "Not a factor." if number % yours else None

    factor = exercise("factor", None, (6,), judge=judge)
    assert assess(factor, lambda number: 2) and assess(factor, lambda number: 3)
    assert assess(factor, lambda number: 4).message == "Not a factor."
    assert assess(factor, lambda number: "2").kind == Trouble.WRONG_KIND


@pytest.mark.parametrize(
    ("slip", "tip"),
    [
        (lambda cell: {} | {cell}, "empty set is `set()`"),
        (lambda cell: {cell} + {cell}, "not `+`"),
        (lambda cell: {cell} - [cell], "Both sides must be sets"),
        (lambda cell: set().append(cell), "has `.add`"),
        (lambda cell: set().add({cell}), "keeps it whole"),
        (lambda cell: {{cell}: 1}, "keeps it whole"),
        (lambda cell: [].add(cell), "has `.append`"),
        (lambda cell: frozenset().add(cell), "makes a copy that can"),
        (lambda cell: set(cell[0]), "One number has no items"),
        (lambda cell: [row for row, col in cell], "not a pair"),
        (lambda cell: {cell} - cell, "set of one cell"),
        (lambda cell: set().add(*cell), "brackets of its own"),
        (lambda cell: points_up(*cell), "brackets of its own"),
        (lambda cell: len(pk.tilings(BOARD)), "`next(...)`"),
        (lambda cell: BOARD.empty(), "leave out the `()`"),
        (lambda cell: list(cell) - list(cell), "Loop over `zip"),
        (lambda cell: math.sqrt(-1), "no square root"),
        (lambda cell: 0.5 * float(cell[0])(1 - cell[1]), "write `*`"),
    ],
)
def test_a_beginners_slip_gets_a_tip(slip, tip):
    assert tip in assess(NEIGHBOURS, slip).message


def test_an_endless_loop_is_shown_by_one_of_its_own_lines():
    def helper():
        return 0

    def stuck(cell):
        while cell:
            for _ in range(2):
                if helper():
                    cell = None

    quick = replace(NEIGHBOURS, lines=5000)
    for _ in range(8):
        line = assess(quick, stuck).rows[1][1]
        assert line.startswith(("while", "for", "if", "cell =")), line


def test_an_error_in_a_helper_names_the_helper():
    def helper():
        return 1 / 0

    def answer(cell):
        return helper()

    assert assess(NEIGHBOURS, answer).rows[-1] == ("Inside", "helper, called from answer")


def test_moves_are_shown_as_short_pairs():
    assert shown([Move(1, frozenset({(0, 1), (0, 0)}))]) == "[(1, {(0, 0), (0, 1)})]"


@pytest.mark.parametrize("answer", [lambda cell: 1 / 0, lambda cell: "north"])
def test_no_answer_is_not_drawn_as_an_empty_one(answer):
    captions = [text.get_text() for text in assess(NEIGHBOURS, answer).draw().axes[0].texts]
    assert "Expected" in captions and "Yours" not in captions


def test_an_error_shows_the_learners_line_and_none_of_ours():
    def broken(cell):
        return ubongo.card("no such card")

    text = str(assess(NEIGHBOURS, broken))
    assert 'return ubongo.card("no such card")' in text
    assert "raise " not in text and ".py" not in text


@pytest.mark.parametrize("double", ["", "def double(n): ...", "def double(n): return n + 2"])
def test_an_earlier_answer_does_not_block_a_later_one(double):
    group = [exercise("double", lambda n: 2 * n, (3,)), exercise("four", lambda n: 4 * n, (3,))]
    group[1].earlier = group[:1]
    names = {}
    exec(f"{double}\ndef twice(n): return double(n)\ndef four(n): return twice(twice(n))", names)
    theirs = names.get("double")
    verdict = assess(group[1], names["four"])
    assert verdict and verdict.lent == ["double"] and "`double`" in str(verdict)
    assert names.get("double") is theirs
    exec("def four(n): return double(n)", names)
    assert not assess(group[1], names["four"])


def test_an_empty_function_is_not_started():
    def neighbours(cell):
        """Only a docstring."""

    verdict = check(neighbours)
    assert not verdict and verdict.status == "not started"


def test_an_unknown_name_gets_the_nearest():
    def neighbors(cell):
        return right(cell)

    verdict = check(neighbors)
    assert not verdict and "Did you mean `neighbours`?" in verdict.message
    assert "needs your function, not its result" in check(neighbors((0, 0))).message


def test_hints_come_one_at_a_time(capsys, monkeypatch):
    total = len(NEIGHBOURS.hints)
    for given in [*range(1, total + 1), total]:
        hint("neighbours")
        text = capsys.readouterr().out
        assert [h for h in NEIGHBOURS.hints if h in text] == NEIGHBOURS.hints[:given]


def test_reveal_shows_the_solution_except_in_a_class_copy(capsys, monkeypatch, tmp_path):
    (tmp_path / "exercises").mkdir()
    monkeypatch.chdir(tmp_path / "exercises")
    reveal("neighbours")
    text = capsys.readouterr().out
    assert "def neighbours(" in text and "return" in text and "SOLUTION" not in text
    (tmp_path / CLASS_MARK).touch()
    reveal("neighbours")
    text = capsys.readouterr().out
    assert "turned off" in text and "def " not in text


def test_progress_checks_the_answers_as_they_are_now(capsys):
    names = {"progress": progress, "neighbours": right}
    exec("progress(2); neighbours = lambda cell: []; progress()", names)
    before, after = capsys.readouterr().out.split("Lesson 2: ")[1:]
    assert before.startswith("1 of") and "neighbours: passed" in before
    assert after.startswith("0 of") and "neighbours: not right yet" in after


def test_a_plain_script_gets_text_even_on_an_old_windows_console(tmp_path, monkeypatch):
    script = tmp_path / "mine.py"
    script.write_text(
        "from puzzlekit.course import check, progress\n"
        "neighbours = lambda cell: 1 / 0\n"
        "print(bool(check(neighbours)))\nprogress(2)\n",
        encoding="utf-8",
    )
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert done.stdout.count("ZeroDivisionError") == 1
    assert "Your line 2  neighbours = lambda cell: 1 / 0" in done.stdout
    assert "False\nLesson 2: 0 of" in done.stdout
