"""With no arguments, `step_through` takes a case from the exercise."""

import json
import runpy
from pathlib import Path

import pytest
from sample_calls import run_cell

from puzzlekit.course import lessons, step_through, stepping
from puzzlekit.course.cells import worked

ANSWERS = Path(__file__).parents[1] / "course" / "answers"
DRAWN = {1: "cells", 2: "cell", 3: "cells", 4: "cells", 5: "move", 6: "board", 7: "cells"}
DRAWN |= {8: "board", 9: "card", 10: "card", 11: "card", 12: "card", 13: "text", 14: "text"}


def worked_answers(lesson):
    names = run_cell("display = print")
    for cell in lessons.kit().lessons[lesson].code:
        lines = worked(cell).split("\n\n\ncheck(")[0].split("\n\n\nif check(")[0]
        if "def " in cell or "import " in cell:
            run_cell(lines + "\n", names)
    return names


@pytest.mark.parametrize("lesson", lessons.names())
def test_every_worked_answer_opens_with_its_text_and_its_things_drawn(lesson):
    names, kinds = worked_answers(lesson), set()
    for exercise in lessons.exercises(lesson):
        stepper = step_through(names[exercise.name])
        recording = stepper.recording
        assert recording.steps[0].state.call.name == exercise.name
        assert recording.ending in (stepping.ENDED, stepping.FULL)
        assert all(step.state.call.source.lines for step in recording.steps)
        kinds |= {value["kind"] for value in json.loads(json.dumps(stepper.data))["values"]}
    assert lessons.number(lesson) not in DRAWN or DRAWN[lessons.number(lesson)] in kinds


@pytest.mark.parametrize("lesson", lessons.select(["1-14"]))
def test_a_typical_wrong_answer_opens_at_a_case_that_it_gets_wrong(lesson):
    answers = runpy.run_path(ANSWERS / f"{lessons.module_name(lesson)}.py")["WRONG"]
    name, wrong = next(iter(answers.items()))
    honest = next(answer for answer, words in wrong.items() if "kit's own" not in str(words))
    names = {name: honest, "step_through": step_through}
    recording = eval(f"step_through({name})", names).recording
    assert stepping.FAILING in recording.notes
    assert recording.steps[-1].value != recording.expected


def test_the_case_is_the_smallest_that_fails():
    source = "def count_nodes(tree):\n    return 1 + len(tree)\n"
    recording = step_through(run_cell(source)["count_nodes"]).recording
    assert recording.steps[0].state.variables["tree"].text == "[[[]]]"
    assert (recording.steps[-1].value.text, recording.expected.text) == ("2", "3")


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("can_follow", "(card, top):\n    return card.matches(top)", "kit's own `matches`"),
        ("gaps", "(area, laid):\n    return list(area.difference(*laid))", "not in a set"),
        ("gaps", "(area, laid):\n    area -= set().union(*laid)\n    return area", "its input"),
        ("solve_board", "(board):\n    return True", "the board is not solved"),
    ],
)
def test_a_fault_that_the_returned_value_does_not_show_is_named(name, body, words):
    recording = step_through(run_cell(f"def {name}{body}\n")[name]).recording
    assert words in recording.notes[-1] and recording.expected is None


def test_a_right_answer_is_not_called_wrong():
    source = "def is_up(cell):\n    return sum(cell) % 2 == 0\n"
    recording = step_through(run_cell(source)["is_up"]).recording
    assert recording.notes == [stepping.PASSING] and recording.expected is None
    assert recording.grid == "triangle"


def test_of_many_calls_the_one_that_raises_is_shown():
    source = "def my_condition(view):\n    return 1 / (view.top.number - 7) > 0\n"
    recording = step_through(run_cell(source)["my_condition"]).recording
    assert [step.kind for step in recording.steps].count("call") == 1
    assert "ZeroDivisionError" in recording.ending
