"""A failed check says what its recorded run shows, and finds no slip in a right answer."""

import re
import runpy
from pathlib import Path

import pytest
from learner_cells import notebook_up_to, run_cell, worked_def

from puzzlekit.course import lessons
from puzzlekit.course.checker import assess, missing
from puzzlekit.course.checking import causes
from puzzlekit.course.checking.observation import Observation, first
from puzzlekit.course.checking.verdict import Attempt
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.guard import Trouble

SOLVER = """def solve_board(board):
    if board.is_solved():
        return True
    for move in next_moves(board):
        board.place(move.label, move.cells)
{}
    return False
"""


def verdict_on(source):
    name = re.findall(r"^def (\w+)", source, re.M)[-1]
    return assess(lessons.find(name), run_cell(source, notebook_up_to(name))[name])


def on_own_exercise(body, case, expected):
    """As for a teacher's exercise, of which the checker knows only a case and its result."""
    source = "def f(x):\n" + "".join(f"    {line}\n" for line in body.splitlines())
    exercise = Exercise(lambda x: expected, name="f", cases=[case], lines=50_000)
    return assess(exercise, run_cell(source, {})["f"])


def changed(name, old, new):
    assert old in worked_def(name)
    return worked_def(name).replace(old, new)


#: A function's body, its argument, the right result, and the words for each slip in it.
SLIPS = [
    ("return 1 if x.isupper else 2", "a", 2, ["2: `x.isupper` is a function here, so it always"]),
    ("return x.upper", "a", "A", ["write `x.upper()`"]),
    ("x = x[:].sort()\nreturn x[0]", [2, 1], 1, ["2: `.sort` makes its change and gives `None`"]),
    ("x.strip()\nreturn x", " a", "a", ["`x.strip()` gives `'a'`, but"]),
    ("y = 0\ny == x\nreturn y", 3, 3, ["3: `y == x` only compares"]),
    ("x % 2 == 0", 4, True, ["2: `x % 2 == 0` gives `True`, but that is not returned. To give"]),
    ("if x > 0:\n    x == 3\nelse:\n    False", 3, True, ["put `return` before it"]),
    ("x % 2 == 0\nreturn x", 4, True, ["`x % 2 == 0` gives `True`, but that is neither"]),
    ("return x == 'a' or 'b'", "c", False, ["`'b'` is not compared with anything"]),
    ("return x == '3'", 3, True, ["`x` is a number here, and `'3'` is text"]),
    ("return x in ['1', '2']", 1, True, ["each item of `['1', '2']` is text"]),
    ("return x == 'y\u0435s'", "yes", True, ["Cyrillic letter"]),
    ("return x == 'Yes'", "yes", True, ["Capital and small"]),
    ("total = 1\nreturn t\u043etal", 0, 1, ["Did you mean `total`? One `\u043e` is a Cyrillic"]),
    ("return x * 0,5", 4, 2.0, ["A decimal has a point: `0.5`"]),
    ("rate = 1,25\nreturn rate + x", 4, 5.25, ["2: The comma makes two values of `1,25`"]),
    ("d = {}\nd[x] += 1\nreturn d", "a", {"a": 1}, ["`d` has no key `'a'` here. A key must"]),
    ("return x['color']", {"colour": 1}, 1, ["Did you mean `colour`?"]),
    ("return x[2]", [1], 1, ["`x` has 1 item here, so it has no `[2]`"]),
    ("return 1 if x == 0 else f(x - 2)", 3, 1, ["went `f(3)`, `f(1)`, `f(-1)`, `f(-3)`"]),
    ("return f(x)", 3, 1, ["the same as the one before"]),
    ("while x > 0:\n    x - 1\nreturn x", 3, 0, ["`x` stayed `3`", "3: `x - 1` gives `2`"]),
    ("for n in x:\n    t = 0\n    t += n\nreturn t", [1, 2], 3, ["3: `t` is set afresh"]),
    ("t = 0\nfor n in x:\n    t += n\n    return t", [1, 2], 3, ["ended it in its first round"]),
    ("x = x[:]\nfor n in x:\n    x.remove(n)\nreturn x", [1, 2], [], ["skips the next one"]),
    ("return 6 - x / 8 - x", 4, 0.5, ["works out `x / 8` first"]),
    ("t = 1\nt =+ x\nreturn t", 2, 3, ["3: `=+` only gives"]),
    ("return x == ('a' or 'b')", "b", True, ["only picks one of its sides, which is `'a'`"]),
    ("return 5", 1, 2, ["given `x`, but no line uses it"]),
    ("t = 0\nfor w in x:\n    t += len(x)\nreturn t", ["ab"], 2, ["in this loop uses `w`"]),
    ("return 2 ^ x", 3, 8, ["`**`"]),
    ("return x + 1 % 3", 2, 0, ["works out `1 % 3` first"]),
    ("return {'1': 5}[x]", 1, 5, ["That is a number, but its keys are such as `'1'`"]),
    ("s = set()\ns.add([x, x])\nreturn s", 1, {(1, 1)}, ["A tuple can"]),
    ("a, b = x.pop\nreturn a", [(1, 2)], 1, ["write `x.pop()`"]),
    ("return x // 2", 3, 1.5, ["rounds down"]),
    ("x += [1]\nreturn x", [], [1], ["2: `x += [1]` changes the value"]),
    ("return x + '!'", 3, "3!", ["`x` is `3`, a number"]),
    ("if x > 5:\n    return 1", 3, 0, ["without reaching a `return`"]),
    (
        "found = []\nfor w in x:\n    if w.isdigit:\n        found = found.append(w)\nreturn found",
        ["a"],
        [],
        ["4: `w.isdigit` is a function", "5: `.append` makes its change"],
    ),
]


@pytest.mark.parametrize(("body", "case", "expected", "phrases"), SLIPS)
def test_the_usual_slips_are_named_in_any_exercise(body, case, expected, phrases):
    verdict = on_own_exercise(body, case, expected)
    assert all(phrase in verdict.message for phrase in phrases), str(verdict)
    assert verdict.message.count("\nLine ") <= len(phrases) + 1


CAUSES = {
    "deeper call ignored": (
        SOLVER.format("        solve_board(board)\n        board.take_back(move.label)"),
        "Line 6: The deeper call `solve_board(board)` gave `True`",
    ),
    "first round": (
        SOLVER.format("        return solve_board(board)\n        board.take_back(move.label)"),
        "Line 6: `return solve_board(board)` is inside the loop of line 4",
    ),
    "never undone": (
        SOLVER.format("        if solve_board(board):\n            return True"),
        "So this choice was never undone",
    ),
    "no base case": (
        changed("domino_ways", "    if len(empty) == 0:\n        return 1\n", ""),
        "that is the base case",
    ),
    "a helper's result": (
        "def spin(s):\n    return {(c, r) for r, c in s}\n"
        "def all_turns(shape):\n    spin(shape)\n    return {slide_home(shape)}",
        "Line 4: `spin(shape)` gives",
    ),
    "a set in a set": (
        "def sticking_out(area, laid):\n    out = set()\n    for tile in laid:\n"
        "        out.add(tile - area | tile)\n    return out",
        "To collect its items, use `|`",
    ),
    "a cell for a tile": (
        "def next_moves(board):\n    cell = min(board.empty)\n    return board.moves(cell)",
        "Your `cell` went in as its `tile`",
    ),
    "a flood with no end": (
        changed("in_one_piece", " and other not in wet", ""),
        "again and again",
    ),
    "no memo": (
        "def fast_tromino_ways(n):\n    f = fast_tromino_ways\n"
        "    return 1 if n < 3 else f(n - 1) + f(n - 3)",
        "was worked out again and again",
    ),
}


@pytest.mark.parametrize(("source", "cause"), CAUSES.values(), ids=CAUSES)
def test_the_cause_is_the_one_in_the_code(source, cause):
    verdict = verdict_on(source)
    assert verdict.status == "failed" and cause in verdict.message, str(verdict)


def test_with_no_slip_to_name_it_blames_no_line_and_shows_the_values():
    body = "t = 1\nfor n in x:\n    if n > 9:\n        pass\n    t = t + n * 2\nreturn t"
    verdict = on_own_exercise(body, [3, 4], 14)
    assert (verdict.message, verdict.cause) == ("Your function gives a different answer here.", "")
    assert dict(verdict.rows)["What ran"].splitlines()[1:] == [
        " 3  for n in x:  # n = 3, then 4",
        " 4      if n > 9:  # 3 > 9 is False, then 4 > 9 is False",
        " 5          pass  # never ran",
        " 6      t = t + n * 2  # 1 + (3 * 2) is 7, then 7 + (4 * 2) is 15",
        " 7  return t  # 15",
    ]


@pytest.mark.parametrize(
    ("body", "case", "note"),
    [
        ("return {(r, r + 1) for r, c in x}", {(2, 5)}, "its items: (2, 2 + 1) is (2, 3)"),
        ("return [n for n in x if n % 2]", [3], "its test: 3 % 2 is 1"),
        ("s = []\ns.append(x - 1)\nreturn s", 3, "# 3 - 1 is 2"),
        ("for n in range(1, x):\n    x += n\nreturn x", 1, "# over range(1, 1)"),
        ("for n in x:\n    if n > 8:\n        return n", range(20), "and later 9 > 8 is True"),
        ("return 1 // x + f(x - 1)", 2, "in the call f(0):"),
    ],
)
def test_the_listing_shows_how_a_value_came_about(body, case, note):
    assert note in dict(on_own_exercise(f"y = x\n{body}", case, "?").rows)["What ran"]


@pytest.mark.parametrize(
    ("formula", "row"),
    [
        ("x * x + 1", ("Other cases", "Each of 6 wrong results is 1 too big.")),
        ("x - x", ("Other cases", "It gives 0 in all 6 tried.")),
        ("x + x", ("Also wrong", "f(5) gives 10, not 25")),
    ],
)
def test_a_wrong_formula_is_shown_on_more_than_one_case(formula, row):
    exercise = Exercise(lambda x: x * x, name="f", cases=range(6))
    assert row in assess(exercise, run_cell(f"def f(x):\n    return {formula}", {})["f"]).rows


def test_a_function_on_one_line_is_listed_with_its_values():
    verdict = verdict_on("def is_up(cell): sum(cell) % 2 == 0")
    assert dict(verdict.rows)["What ran"] == " 1  sum(cell) % 2 == 0  # 0 % 2 == 0 is True"


def test_calls_one_after_another_are_not_taken_for_a_recursion():
    exercise = Exercise(abs, name="f", cases=[99], run=lambda f, n: [*map(f, range(n))], lines=999)
    source = "def f(x):\n    while x > 70:\n        x += 1\n    return x"
    assert "The calls went" not in assess(exercise, run_cell(source, {})["f"]).message


@pytest.mark.parametrize("lesson", lessons.names())
def test_no_slip_is_found_in_a_right_answer(lesson):
    file = Path(__file__).parents[1] / "answers" / f"{lessons.module_name(lesson)}.py"
    others = runpy.run_path(file)["RIGHT"] if file.exists() else {}  # A new lesson may have none.
    for exercise in lessons.exercises(lesson):
        worked = run_cell(worked_def(exercise.name), notebook_up_to(exercise.name))[exercise.name]
        as_if_wrong = Attempt(
            exercise.examples[len(exercise.examples) // 2], trouble=Trouble.WRONG_VALUE
        )
        for right in (worked, others.get(exercise.name, worked)):
            found = causes.find(Observation(exercise, right, as_if_wrong))
            assert [words for _, _, words in found] == [], exercise.name


def test_the_recorded_run_gives_what_the_function_gives_whatever_its_syntax():
    source = """
from functools import cache, reduce
@cache
def f(x: int, *more, step=2) -> list:
    "A docstring."
    global last
    class Box:
        size: int = x
        def twice(self): return super().__hash__() and 2 * self.size
    def numbers():
        nonlocal x
        x += yield from [x]
    first, *rest = [n for n in range(x)][::step]
    match rest:
        case [2, other] | {"é": other} if (last := other): text = f"é{other!r:>{x}}"
        case _: text = ""
    try: del rest[0]; assert rest, "empty"
    finally: pass
    total = reduce(lambda a, b=1: a + b, (*rest, 1))
    return [Box().twice(), text, total, next(numbers()), {**{1: x}}]
"""
    function = run_cell(source, {})["f"]
    right = function.__wrapped__(5)
    exercise = Exercise(lambda x: None, name="f", cases=[5])
    run = Observation(exercise, function, Attempt(exercise.examples[0]))
    assert run.unfinished is None and first(run.functions[0].body[-1].value) == right


def test_looking_for_a_cause_leaves_the_notebook_as_it_was():
    source = changed("fast_tromino_ways", "- 3)", "- 2)")
    names = run_cell(source, notebook_up_to("fast_tromino_ways"))
    before, memo, code = dict(names), dict(names["memo"]), names["fast_tromino_ways"].__code__
    assert len(assess(lessons.find("fast_tromino_ways"), names["fast_tromino_ways"]).rows) > 3
    assert names == before and names["memo"] == memo and names["fast_tromino_ways"].__code__ is code


@pytest.mark.parametrize("name", ["neighbors", "Neighbours", "neighb\u043eurs"])
def test_an_answer_under_a_misspelt_name_is_pointed_out(name):
    names = run_cell(f"def neighbours(cell): ...\ndef {name}(cell):\n    return [cell]", {})
    for verdict in (
        assess(lessons.find("neighbours"), names["neighbours"]),
        missing("neighbours", names),
    ):
        assert f"called `{name}`, but it must be called `neighbours`" in verdict.message


def test_another_exercise_is_not_taken_for_a_misspelling():
    assert not missing("fast_tromino_ways", notebook_up_to("fast_tromino_ways")).cause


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
    source = worked_def(name).replace(f"def {name}", "def right")
    assert (
        verdict_on(f"{source}\ndef {name}(*case): return list(right(*case))").kind
        == Trouble.NOT_A_SET
    )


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
