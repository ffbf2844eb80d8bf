"""What a function prints, reads and changes, and cases that are judged in another process."""

import json

import pytest
from learner_cells import run_cell

from puzzlekit.course.checker import assess, results, verdict_on
from puzzlekit.course.exercise import Example, Exercise
from puzzlekit.course.guard import Trouble

GREETS = Exercise(name="f", recorded=[Example((2,), typed=("Ada",), printed="Hi Ada\nHi Ada\n")])
SORTS = Exercise(name="f", recorded=[Example(([2, 1],), after=([1, 2],))], banned=["sorted"])
LISTS = Exercise(name="f", recorded=[Example((2,), [0, 1])], any_collection=False)
ODD = Exercise(name="f", recorded=[Example((2,))], judge=lambda n, x: None if n % 2 else "Even.")
ANSWERS = [
    (GREETS, "print(x * f'Hi {input(\"Name? \")}  \\n')", ""),
    (GREETS, "return x * f'Hi {input()}\\n'", Trouble.WRONG_OUTPUT),
    (GREETS, "print('hi', input())", Trouble.WRONG_OUTPUT),
    (GREETS, "for _ in range(x): print('Hi', input())", Trouble.ASKS),
    (SORTS, "x.sort()", ""),
    (SORTS, "return [min(x), max(x)]", Trouble.WRONG_CHANGE),
    (LISTS, "return [*range(x)]", ""),
    (LISTS, "return (*range(x),)", Trouble.WRONG_COLLECTION),
    (LISTS, "yield from range(x)", Trouble.WRONG_COLLECTION),
    (LISTS, "return [0, 1 / 0]", Trouble.ERROR),
    (ODD, "return x + 1", ""),
    (ODD, "return x", Trouble.JUDGED),
]


@pytest.mark.parametrize(("exercise", "body", "kind"), ANSWERS)
def test_the_verdict_is_the_same_here_and_in_another_process(exercise, body, kind):
    function = run_cell(f"def f(x):\n    {body}", {})["f"]
    blind = [Example(example.case, typed=example.typed) for example in exercise.examples]
    data = json.loads(json.dumps(results(exercise, function, blind)))
    for verdict in (assess(exercise, function), verdict_on(exercise, exercise.examples, data)):
        assert (bool(verdict), verdict.kind) == (not kind, kind) and verdict.message


@pytest.mark.parametrize("data", [[], None, "passed", [[1]], [[["eval", "1"], "", "", None, ""]]])
def test_results_that_are_missing_or_damaged_do_not_pass(data):
    assert not verdict_on(LISTS, LISTS.examples, data)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("def g(x): return sorted(x)\ndef f(x): x[:] = g(x)", Trouble.BANNED),
        ("s = sorted\ndef f(x): x[:] = s(x)", Trouble.BANNED),
        ("def f(x):\n    sorted = [min(x), max(x)]\n    x[:] = sorted", ""),
        ("def sorted(x): return [min(x), max(x)]\ndef f(x): x[:] = sorted(x)", ""),
    ],
)
def test_a_banned_name_is_refused_unless_it_is_the_learners_own(source, kind):
    assert assess(SORTS, run_cell(source, {})["f"]).kind == kind
