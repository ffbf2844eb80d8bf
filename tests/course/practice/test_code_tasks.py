"""Fix this bug, and put these lines in order."""

from itertools import permutations

import pytest
from learner_cells import run_cell
from sample_tasks import PRACTICE

from puzzlekit.course import check, put_in_order
from puzzlekit.course.checker import FIND_IT
from puzzlekit.course.exercise import Bug, Ordering
from puzzlekit.course.practice import ordering

pytestmark = pytest.mark.usefixtures("sample_tasks")
ORDERING, BUG = PRACTICE[-2:]


def checked(code):
    return check(run_cell(code, {})["sum_of_all"])


@pytest.mark.parametrize("remark", ["", "  # is it here?"])
def test_a_bug_as_handed_out_shows_its_symptom_and_not_its_line(remark):
    verdict = checked(BUG.stub + remark)
    assert (verdict.status, verdict.message) == ("not started", FIND_IT)
    assert [value for _, value in verdict.rows][:3] == ["sum_of_all([4, 5])", "5", "9"]
    assert not verdict.cause


def test_a_wrong_fix_is_judged_as_any_answer_is():
    verdict = checked(BUG.code.replace("return total", "print(total)"))
    assert verdict.status == "failed" and "print" in verdict.message


@pytest.mark.parametrize("code", [BUG.code, "def sum_of_all(numbers):\n    return sum(numbers)"])
def test_any_fix_that_works_passes(code):
    assert checked(code)


def test_an_author_is_told_of_a_task_that_cannot_work():
    with pytest.raises(ValueError, match="exactly once"):
        Bug(BUG.code, fix=("total", "t"), cases=[], hints=[])
    with pytest.raises(ValueError, match="one `def`"):
        Ordering("x = 1\n" + BUG.code, cases=[], hints=[])


def tried(*places):
    sorter, (_, lines) = put_in_order("halvings"), ordering.cut_up(ORDERING.code)
    sorter.receive({"type": "arrange", "order": [sorter.lines.index(lines[n]) for n in places]})
    sorter.receive({"type": "check"})
    assert not sorter.error
    return sorter


def test_of_all_orders_just_those_that_work_pass():
    passing = [order for order in permutations(range(5)) if "✔" in tried(*order).feedback]
    assert passing == [(0, 1, 2, 3, 4), (0, 1, 3, 2, 4)]


@pytest.mark.parametrize(
    ("order", "words"), [((0, 2, 1, 3, 4), "stops at line 4"), ((1, 2, 3, 0, 4), "times")]
)
def test_a_wrong_order_is_explained(order, words):
    assert words in tried(*order).feedback


def test_code_and_values_stay_text_in_the_feedback():
    task = Ordering("def f(x):\n    return x", cases=["<img>"])
    sorter = ordering.sorter_for(task, "def f(x):", ["    return x + '<b>!'"], dict)
    sorter.receive({"type": "check"})
    assert "&lt;img&gt;&lt;b&gt;!" in sorter.feedback and "<img" not in sorter.feedback


def test_an_order_that_never_ends_is_stopped():
    code = "def halvings(number):\n    while True:\n        pass"
    assert "stopped" in ordering.judge(ORDERING, code, {}).message


def test_a_move_takes_the_verdict_away_and_a_bad_message_changes_nothing():
    sorter = tried(0, 1, 2, 3, 4)
    sorter.receive({"type": "arrange", "order": [0, 0, 1, 2, 3]})
    assert "each line once" in sorter.error and "✔" in sorter.feedback
    sorter.receive({"type": "arrange", "order": sorter.order[::-1]})
    assert sorter.feedback == ""


def test_the_hints_end_with_the_first_lines():
    sorter = put_in_order("halvings")
    for _ in range(3):
        sorter.receive({"type": "hint"})
    assert len(sorter.hints_shown) == 2 and not sorter.has_hint
    assert "`times = 0` → `while number > 1:`" in sorter.hints_shown[1]


def test_a_statement_or_a_comment_is_not_cut_from_its_lines():
    pieces = ["    # Two of them.\n    a = [\n        1,\n    ]", "    if a:", "        return '('"]
    assert ordering.cut_up("def f():\n" + "\n\n".join(pieces)) == ("def f():", pieces)


@pytest.mark.parametrize("count", range(2, 11))
def test_a_shuffle_leaves_no_line_in_its_place(count):
    lines = list("abcdefghij"[:count])
    mixed = ordering.shuffled(lines, f"seed {count}")
    assert sorted(mixed) == lines and not any(map(str.__eq__, lines, mixed))
