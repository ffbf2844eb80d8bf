"""What `step_through` records is what Python did."""

import importlib
import os
import re
import subprocess
import sys
import threading

import pytest
import sample_calls as samples
import sample_searches
from sample_calls import run_cell

import puzzlekit as pk
from puzzlekit import ding, ubongo
from puzzlekit.course import step_through
from puzzlekit.widgets.stepper.recording import MOST_STEPS


def record(source, *arguments, **keywords):
    """Record a call of the last function in a cell."""
    name = re.findall(r"^def (\w+)", source, re.M)[-1]
    return step_through(run_cell(source)[name], *arguments, **keywords).recording


def line(recording, step):
    state = recording.steps[step].state
    return state.call.source.lines[state.line - state.call.source.first].strip()


def calls(recording):
    return [step.state.call for step in recording.steps if step.kind == "call"]


def texts(recording, step):
    """The variables of each call on the stack, the innermost first."""
    stack = recording.steps[step].stack()
    return [{name: value.text for name, value in state.variables.items()} for state in stack]


def values(recording, kind):
    return [step.value.text for step in recording.steps if step.kind == kind]


def test_factorial_step_by_step():
    recording = record(samples.FACTORIAL, 1)
    story = [
        (s.kind, line(recording, n), texts(recording, n)) for n, s in enumerate(recording.steps)
    ]
    outer, both = [{"n": "1"}], [{"n": "0"}, {"n": "1"}]
    assert story == [
        ("call", "def factorial(n):", outer),
        ("line", "if n == 0:", outer),
        ("line", "return n * factorial(n - 1)", outer),
        ("call", "def factorial(n):", both),
        ("line", "if n == 0:", both),
        ("line", "return 1", both),
        ("return", "return 1", both),
        ("return", "return n * factorial(n - 1)", outer),
    ]
    first, second = calls(recording)
    assert recording.tree() == {first: first, second: first} and not recording.cut_off


def test_waiting_calls_see_a_shared_list_change_and_printing_keeps_pace(capsys):
    recording = record(samples.PAY, 11, [])
    for step in range(len(recording.steps)):
        assert len({scope["pile"] for scope in texts(recording, step)}) == 1
    assert capsys.readouterr().out == ""
    run_cell(samples.PAY)["pay"](11, [])
    assert recording.printed == capsys.readouterr().out
    printed = [recording.printed[: step.printed] for step in recording.steps]
    assert printed[1:3] == ["", "[] 11\n"]
    assert [call.text for call in calls(recording)][1:3] == [
        "pay(6, [5])",
        "pay(1, [5, 5])",
    ]


def test_queens_has_the_known_tree_with_no_helper_or_comprehension_in_it():
    recording = record(samples.QUEENS, 5, [])
    assert {call.name for call in calls(recording)} == {"queens", "is_safe"}
    assert len(recording.tree()) == 54  # 1 + 5 + 12 + 14 + 12 + 10 ways to place 0 to 5 queens.
    assert values(recording, "return")[-1] == "10"


@pytest.mark.parametrize("solver", ["one_board", "copies", "counts", "yields"])
@pytest.mark.parametrize("puzzle", [ubongo.card("A7"), sample_searches.dominoes(2, 4)])
def test_a_tile_solvers_tree_of_calls_is_its_search_tree(solver, puzzle):
    solver = getattr(sample_searches, solver)
    stepper, tree = step_through(solver, pk.Board(puzzle)), pk.trace(solver, puzzle)
    nodes, steps = stepper.data["tree"], stepper.recording.steps
    assert [node["parent"] for node in nodes] == [node.parent for node in tree.nodes]
    assert [list(steps[node["born"]].board().moves) for node in nodes] == list(
        map(tree.moves, range(len(tree)))
    )
    assert all(node["face"] == stepper.data["steps"][node["born"]]["board"] for node in nodes)
    assert [n for n, node in enumerate(nodes) if node["solved"]] == tree.solutions
    assert all("board.py" not in call.source.file for call in calls(stepper.recording))


def test_methods_show_their_objects_fields():
    recording = record(samples.TOWERS, 3)
    assert {call.name for call in calls(recording)} == {"hanoi", "Towers.__init__", "Towers.move"}
    assert len(recording.tree()) == 1 + 15
    assert texts(recording, -2)[0]["self"] == "Towers(pegs={'A': [], 'B': [], 'C': [3, 2, 1]})"


def test_a_generator_is_one_call_that_pauses_and_goes_on():
    recording = record(samples.SUBSETS, ["a", "b"])
    assert len(calls(recording)) == len(recording.tree()) == 3
    given = [s for s in recording.steps if s.kind == "yield" and not s.state.caller]
    assert [s.value.text for s in given] == [
        "[]",
        "['a']",
        "['b']",
        "['a', 'b']",
    ]
    kinds = [step.kind for step in recording.steps]
    assert kinds.count("resume") == kinds.count("yield") and "error" not in kinds


def test_a_generator_that_is_dropped_leaves_no_steps_and_looking_uses_none_up():
    first = (
        "def first(items):\n    rest = iter(items)\n    for one in subsets(items):\n        break\n"
    )
    recording = record(samples.SUBSETS + first + "    return list(rest)\n", ["a"])
    assert not {"error", "abandon", "resume"} & {step.kind for step in recording.steps}
    assert values(recording, "return") == ["['a']"]


def test_variables_outside_the_function_are_followed():
    source = (
        "memo = {}\n"
        "def outer():\n"
        "    calls = 0\n"
        "    def inner(n):\n"
        "        nonlocal calls\n"
        "        calls += 1\n"
        "        memo[n] = calls\n"
        "    inner(7)\n"
    )
    recording = record(source)
    assert [scope["calls"] for scope in texts(recording, -2)] == ["1", "1"]
    [(name, value)] = recording.steps[-2].outside.items()
    assert (name, value.text) == ("memo", "{7: 1}")
    assert len({call.source for call in calls(recording)}) == 1 and not recording.tree()


def test_an_error_ends_the_steps_where_it_struck_and_a_caught_one_does_not():
    source = "def down(n):\n    return 1 / n + down(n - 1)\n"
    stepper = step_through(run_cell(source)["down"], 2)
    recording = stepper.recording
    assert stepper.step == stepper.last_step and "ZeroDivisionError" in recording.ending
    assert texts(recording, -1) == [{"n": "0"}, {"n": "1"}, {"n": "2"}]
    assert not any(node["caption"] for node in stepper.data["tree"])
    careful = "def careful():\n    try:\n        down(0)\n    except Exception:\n        return 5\n"
    recording = record(source + careful)
    kinds = [step.kind for step in recording.steps if step.kind != "line"]
    assert kinds == ["call", "call", "error", "abandon", "error", "return"]
    assert not recording.cut_off


@pytest.mark.parametrize(
    "source",
    [
        "def spin():\n while True:\n  try:\n   x = 1\n  except:\n   pass\n",
        "def endless():\n    while True:\n        yield 1\n",
    ],
)
def test_an_endless_loop_shows_the_steps_up_to_the_cap(source, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", None)
    tracer = sys.gettrace()
    recording = record(source)
    assert len(recording.steps) == MOST_STEPS == 20_000
    assert recording.cut_off and "20,000 steps" in recording.ending
    assert sys.gettrace() is tracer


def test_endless_recursion_shows_its_calls():
    stepper = step_through(run_cell(samples.FACTORIAL)["factorial"], -1)
    assert "RecursionError" in stepper.recording.ending
    assert len(list(stepper.recording.steps[-1].stack())) > 200
    assert "factorial(-1)" in repr(stepper.picture())


def test_each_function_shows_the_text_that_it_was_made_from():
    names = run_cell("def helper():\n    return 'old'\ndef main():\n    return helper()\n")
    old = names["helper"]
    run_cell("\n\ndef helper():\n    return 'new'\n", names)
    assert line(step_through(old).recording, -1) == "return 'old'"
    assert line(step_through(names["main"]).recording, -2) == "return 'new'"


@pytest.mark.parametrize("edit", [("+", "-"), ("1", "2"), ("    ", "\n    "), ("):", "")])
def test_a_file_that_was_edited_since_its_import_is_not_shown(edit, tmp_path, monkeypatch):
    file, source = tmp_path / "my_own_module.py", "def more(n):\n    return n + 1\n"
    file.write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    more = importlib.import_module("my_own_module").more
    del sys.modules["my_own_module"]
    assert line(step_through(more, 1).recording, 1) == "return n + 1"
    file.write_text(source.replace(*edit) + "\n", encoding="utf-8")
    stepper = step_through(more, 1)
    assert calls(stepper.recording)[0].source.lines == () and stepper.picture().png()


def test_a_cached_function_is_run_afresh():
    source = "from functools import cache\n@cache\n" + samples.FACTORIAL
    factorial = run_cell(source)["factorial"]
    assert len(step_through(factorial, 3).data["tree"]) == 4
    assert len(step_through(factorial, 3).data["tree"]) == 4


def itself():
    loop = [1]
    loop.append(loop)
    return loop


@pytest.mark.parametrize(
    ("value", "kind", "text"),
    [
        ({(0, 1), (0, 0)}, "cells", "{(0, 0), (0, 1)}"),
        ([(0, 1), (0, 1)], "cells", "[(0, 1), (0, 1)]"),
        ((0, 1), "text", "(0, 1)"),
        ([(0, 0), (1000, 10**400)], "text", "[(0, 0), (1000, ≈ 1.0"),
        (pk.Move(3, frozenset({(0, 0)})), "move", "Move(3, {(0, 0)})"),
        (ubongo.card("A1"), "board", "Puzzle A1"),
        (ding.card("blue 7"), "card", "blue 7"),
        ({"top": ding.card("blue 7")}, "group", "{'top': blue 7}"),
        (ding.situation(hand="red 1", discards="red 2"), "group", "View(hand=(red 1,)"),
        ([[0, 1], [1, 0]], "text", "[[0, 1],\n [1, 0]]"),
        (list(range(10**5)), "text", "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, … 99,978 more …, 99989"),
        (itself(), "text", "[1, [1, [1, [1, …]]]]"),
        (10**300, "text", "≈ 1.000000e+300"),
        (object(), "text", "<object object>"),
        (float("nan"), "text", "nan"),
    ],
    ids=lambda given: given if type(given) is str and given.isalpha() else "",
)
def test_values_are_drawn_or_written(value, kind, text):
    stepper = step_through(run_cell("def same(value):\n    return value\n")["same"], value)
    shown = stepper.data["values"][stepper.data["steps"][-1]["value"]]
    assert shown["kind"] == kind and shown["text"].startswith(text)
    assert stepper.picture().png()


def test_cells_are_drawn_on_the_grid_that_is_meant():
    source = "def size(cells):\n    return len(cells)\n"
    assert record(source, ubongo.TILES[1]).grid == "triangle"
    assert record(source, {(0, 0)}, cells_on="hex").grid == "hex"
    assert record(source, cells={(0, 0)}).grid == ""


def test_a_slip_in_the_call_is_named():
    factorial = run_cell(samples.FACTORIAL)["factorial"]
    with pytest.raises(TypeError, match="needs your function, not 6"):
        step_through(factorial(3))
    with pytest.raises(TypeError, match=r"(?s)missing 1 required.*step_through\(factorial, \.\.\."):
        step_through(factorial)
    with pytest.raises(TypeError, match="`solve` ran none"):
        step_through(pk.solve, ubongo.card("A1"))


def test_the_repr_and_the_picture_follow_the_step_and_the_code():
    def shown(source, step=0):
        stepper = step_through(run_cell(source)["factorial"], 3)
        stepper.receive({"type": "step", "step": step})
        return repr(stepper), repr(stepper.picture())

    first, later = shown(samples.FACTORIAL), shown(samples.FACTORIAL, 4)
    edited = shown(samples.FACTORIAL.replace("return 1", "return 2"))
    assert first == shown(samples.FACTORIAL)
    assert len({*first, *later, *edited}) == 6


def test_the_repr_is_the_same_whatever_the_hash_seed():
    sets = "set('abcdef'), {frozenset(word) for word in ['gh', 'ij', 'kl', 'mn']}"
    code = f"from puzzlekit.course import step_through as s; print(s(lambda x, y: x, {sets}))"
    command = [sys.executable, "-c", code]
    runs = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": n}) for n in "12"}
    assert len(runs) == 1


def test_a_comprehension_that_ends_early_does_not_end_its_generator():
    recording = record("def checks():\n    yield any(n for n in [1, 2])\n    yield 5\n")
    assert len(calls(recording)) == 1 and values(recording, "yield") == ["True", "5"]


def test_an_error_deep_in_a_comprehension_ends_the_recording_where_it_struck():
    source = "def down(n):\n    1 / n\n    return [down(n - 1) for _ in range(2)]"
    recording = record(source, 3)
    assert (
        recording.steps[-1].kind == "error"
        and recording.steps[-1].state.call is calls(recording)[3]
    )
