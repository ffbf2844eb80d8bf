"""A failed check says what was seen, and gives a cause only where the code bears it out."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from learner_cells import notebook_up_to, run_cell, worked_def

from puzzlekit.course import lessons
from puzzlekit.course.checker import assess
from puzzlekit.course.checking.trouble import Trouble

SOLVER = """def solve_board(board):
    if board.is_solved():
        return True
    for move in next_moves(board):
        board.place(move.label, move.cells)
{}
    return False
"""


def verdict_on(source, **changes):
    name = re.findall(r"^def (\w+)", source, re.M)[-1]
    exercise = replace(lessons.find(name), **changes) if changes else lessons.find(name)
    return assess(exercise, run_cell(source, notebook_up_to(name))[name])


def changed(name, old, new):
    assert old in worked_def(name)
    return worked_def(name).replace(old, new)


CAUSES = {
    "deeper call ignored": (
        SOLVER.format("        solve_board(board)\n        return True"),
        "Line 6 calls `solve_board`, but ignores",
    ),
    "first pass": (
        SOLVER.format("        return solve_board(board)\n        board.take_back(move.label)"),
        "Line 6 returned on the first pass of the loop, so line 7 never ran.",
    ),
    "tiles for cells": (
        "def gaps(area, laid):\n    return {cell for cell in area if cell not in laid}",
        "`cell` is a tuple, and each item of `laid` is a set",
    ),
    "or for |": (changed("all_orientations", "|", "or"), "picks one of the two sets"),
    "a tie": (changed("cards_needed", ">=", ">"), "with another comparison"),
    "a trial short": (changed("simulate_stuck", "range(trials)", "range(1, trials)"), "`1` on"),
    "a set at home": (changed("slide_home", "return frozenset", "return set"), "`frozenset`"),
    "brackets": (changed("is_up", "(row + col)", "row + col"), "in the wrong order"),
    "not called": (changed("solve_board", "is_solved()", "is_solved"), "does not call it"),
    "or a word": (
        changed("whose_turn", 'in ["play", "draw", "call"]', '== "play" or "draw"'),
        "is always true",
    ),
    "elif": (
        "def after_first_domino(empty):\n    r, c = min(empty)\n    found = []\n"
        "    if (r, c + 1) in empty:\n        found.append(empty - {(r, c), (r, c + 1)})\n"
        "    elif (r + 1, c) in empty:\n        found.append(empty - {(r, c), (r + 1, c)})\n"
        "    return found",
        "Line 6 is skipped",
    ),
    "two slips": (
        changed("conclusion", "low > 0", "low >= 0").replace("high < 0", "high <= 0"),
        "lines 3 and 5",
    ),
    "no base case": (
        changed("domino_ways", "    if len(empty) == 0:\n        return 1\n", ""),
        "no `if` for a base case",
    ),
    "a short pile": (
        changed("adds_to_ten", "if len(view.discards) < 2:\n        return False", ""),
        "has 1 item",
    ),
    "nothing undone": (
        changed("count_solutions", "board.take_back(move.label)", ""),
        "no line in this cell takes one back",
    ),
    "dry paint": (changed("in_one_piece", "wet.add(other)", ""), "starts `wet` off"),
    "a spoilt memo": (changed("fast_tromino_ways", "- 3)", "- 2)"), "the `2` on line"),
    "a slip in a name": (changed("total_size", "return total", "return totall"), "mean `total`"),
    "a hidden function": (
        "def total_size(laid):\n    sum = 0\n    return sum(len(tile) for tile in laid)",
        "one of your own variables",
    ),
}


@pytest.mark.parametrize(("source", "cause"), CAUSES.values(), ids=CAUSES)
def test_the_cause_is_the_one_in_the_code(source, cause):
    verdict = verdict_on(source)
    assert verdict.status == "failed" and cause in verdict.message, str(verdict)


def test_a_stuck_loop_is_named():
    verdict = verdict_on("def is_up(cell):\n    while cell:\n        print", seconds=0.05)
    assert verdict.kind == Trouble.TOO_SLOW and "line 2 tests `cell`" in verdict.message


def test_the_same_wrong_answers_from_other_code_get_no_borrowed_cause():
    verdict = verdict_on("def total_size(laid):\n    return sum(map(len, laid and [laid[0]]))")
    assert verdict.kind == Trouble.USUAL_MISTAKE
    assert (verdict.message, verdict.cause) == ("Only the first tile is counted.", "")


def test_looking_for_a_cause_leaves_the_notebook_as_it_was():
    names = run_cell(CAUSES["a spoilt memo"][0], notebook_up_to("fast_tromino_ways"))
    before = dict(names)
    assert assess(lessons.find("fast_tromino_ways"), names["fast_tromino_ways"]).cause
    assert names == before and names["memo"] == {}


DODGES = [
    "def count_solutions(board):\n    return pk.count(board)",
    "from puzzlekit import tilings as t\ndef count_solutions(board):\n    return len([*t(board)])",
    "def can_follow(card, top):\n    return card.matches(top)",
    "def neighbours(cell):\n    return pk.tiling.TRIANGLE.neighbours(cell)",
    "def mine(s): return pk.tiling.pieces('triangle', s)\n"
    "def in_one_piece(shape):\n    return len(mine(shape)) == 1",
    "from puzzlekit import ding\n"
    "def adds_to_ten(view):\n    return ding.card('yellow 2').condition.test(view)",
]


@pytest.mark.parametrize("source", DODGES)
def test_the_kit_may_not_do_the_job_that_was_set(source):
    verdict = verdict_on(source)
    assert verdict.kind == Trouble.BORROWED and "Now write yours" in verdict.message
    assert "<" not in verdict.message


@pytest.mark.parametrize("name", ["gaps", "sticking_out", "overlaps", "all_turns", "slides_into"])
def test_a_list_is_refused_where_a_later_answer_needs_a_set(name):
    exercise = lessons.find(name)
    assert assess(exercise, lambda *case: list(exercise.answer(*case))).kind == Trouble.NOT_A_SET


@pytest.mark.parametrize(
    "source",
    [
        "def perimeter(shape):\n    near = pk.tiling.TRIANGLE.neighbours\n"
        "    return sum(b not in shape for a in shape for b in near(a))",
        "def count(board):\n    return 1\n"
        + changed("count_solutions", "return 1", "return count(0)"),
        "def break_time_rules():\n    return ding.Rules(hand_size=6, liveliness=4)",
    ],
)
def test_an_honest_answer_passes(source):
    assert (verdict := verdict_on(source)), str(verdict)


@pytest.mark.parametrize(
    "body", ["len(list(product(*options)))", "len([*__import__('itertools').product(*options)])"]
)
def test_combinations_may_not_be_listed(body):
    assert verdict_on(f"def combination_count(options):\n    return {body}").kind == Trouble.LISTS


def test_a_sample_of_mutants_fail_and_most_are_explained(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "benchmarks")
    from advice_quality import all_mutants, judge

    results = [judge(mutant) for mutant in random.Random(1).sample(all_mutants(), 40)]
    wrong = [result for result in results if result.differs]
    assert len(wrong) > 30
    assert [result.mutant for result in wrong if result.verdict] == []
    assert [result.mutant for result in wrong if result.is_told_to_do_what_it_does] == []
    assert sum(result.is_specific for result in wrong) > 0.8 * len(wrong)
