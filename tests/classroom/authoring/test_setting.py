"""`set_exercise` in the teacher's own kernel, and the values that its cases may hold."""

import json
import random
import re
from fractions import Fraction

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import ding, ubongo
from puzzlekit.course import check, session, set_exercise
from puzzlekit.course.checker import assess
from puzzlekit.course.values import from_data, to_data

CARD = ubongo.card("A1")
SOLVED = pk.solve(CARD)
VIEW = ding.situation("red 1, blue 2", just=[(1, "play"), (2, "cough")])


@pytest.mark.parametrize(
    "value",
    [
        [None, True, 1, -0.5, float("inf"), "é\n", 10**30, Fraction(1, 3), range(1, 9, 2)],
        {(0, 1): frozenset({"a"}), "list": ["set", (), set(), {}]},
        (CARD, SOLVED, pk.Board(CARD).moves()[0], CARD.geometry),
        (VIEW, VIEW.recent, list(ding.DECK)),
    ],
)
def test_a_value_comes_back_as_it_was(value):
    back = from_data(json.loads(json.dumps(to_data(value))))
    assert back == value and repr(back) == repr(value)


def test_numpy_values_become_plain_ones():
    assert to_data((np.int64(3), np.arange(2))) == ["tuple", 3, ["list", 0, 1]]


def add(a, b):
    return a + b


def grow(items):
    items.append(1)
    return items


def toss(coins):
    return random.randint(0, coins)


def ask():
    return input() + input()


def apply(function):
    return function(1)


def forgets(number):
    number + 1  # noqa: B018


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: set_exercise("add", [(1, 2)]), "no quotes"),
        (lambda: set_exercise(add), "needs some cases"),
        (lambda: set_exercise(add, [1, 2]), "as `(a, b)`"),
        (lambda: set_exercise(add, {(1, 2): 3}), "must be a list"),
        (lambda: set_exercise(add, [(1, 2)], grid="round"), "round"),
        (lambda: set_exercise(add, [(1, 2)], hints=[3]), "in quotes"),
        (lambda: set_exercise(grow, [[]], points="3"), "`points` must be a number"),
        (lambda: set_exercise(toss, [1]), "uses dice"),
        (lambda: set_exercise(toss, [1], judge=lambda result, n: result >= 0), "gives: True"),
        (lambda: set_exercise(add, [(1, 2)], judge=lambda result: None), "judge(result, *case)"),
        (lambda: set_exercise(ask, [["Ada"]]), "all the lines to type"),
        (lambda: set_exercise(apply, [abs]), "cannot be handed out"),
        (lambda: set_exercise(forgets, [1]), "lack a `return`"),
    ],
)
def test_a_slip_is_put_into_plain_words(call, words):
    random.seed(0)
    with pytest.raises(ValueError, match=re.escape(words)):
        call()


def test_the_teacher_sees_the_results_and_can_check(capsys):
    set_exercise(add, [(1, 2), (0, 0.5)], hidden=[(1, 2)])
    said = capsys.readouterr().out
    assert "add(1, 2) gives 3" in said and "is among the `cases` too" in said
    assert check(add)


def test_a_list_is_wanted_unless_the_teacher_allows_more():
    def pair(number):
        return [number, number]

    for allowed in (False, True):
        set_exercise(pair, [1, 2], any_collection=allowed)
        exercise = session.current().course.find("pair")
        assert assess(exercise, lambda number: [number] * 2)
        assert bool(assess(exercise, lambda number: (number, number))) == allowed


def test_a_table_of_two_columns_is_shown_as_the_pupil_made_it():
    def table(rows):
        return [[row, row] for row in range(rows)]

    set_exercise(table, [2])
    verdict = assess(session.current().course.find("table"), lambda rows: [[0, 0], [1, 0]])
    assert dict(verdict.rows)["Yours"] == "[[0, 0], [1, 0]]" and "tuple" not in verdict.message


def test_the_lines_to_type_come_after_the_arguments():
    def add_typed(start):
        return start + int(input())

    set_exercise(add_typed, [(1, [2]), (5, ["7"])])
    examples = session.current().course.find("add_typed").examples
    assert [(e.case, e.typed, e.value) for e in examples] == [((1,), ("2",), 3), ((5,), ("7",), 12)]


DRAWN = {
    "2 cells; Yours: 0 cells; Expected: 2": (lambda s: set(s), {(0, 0), (0, 1)}, set()),
    "1 cell coloured": (lambda cell: 1, (0, 0), 2),
    "Empty on the board": (lambda board: board.empty, pk.Board(CARD), {(0, 0)}),
    "solved": (lambda board: 1, SOLVED, 2),
    "2 boards": (lambda puzzle: SOLVED, CARD, "nonsense"),
    "Not wanted: 1 of 1: 1 cell; Missing": (lambda s: [s], {(0, 0), (0, 1)}, [{(0, 0)}]),
    "Given, Yours, Expected": (lambda hand: hand[0], list(VIEW.hand), VIEW.hand[1]),
    "Top card, Hand, Expected": (lambda view: view.playable, VIEW, []),
    "Your hand": (lambda view: True, VIEW, False),
}


@pytest.mark.parametrize("described", DRAWN)
def test_a_failing_case_is_drawn(described):
    right, case, wrong = DRAWN[described]
    right.__name__ = "task"
    set_exercise(right, [case], grid="triangle")
    verdict = assess(session.current().course.find("task"), lambda given: wrong, explain=False)
    assert verdict.status == "failed" and described in verdict.draw().description
