"""Hidden cases of every kind are judged outside the pupil's process, which never has a result."""

import pytest
from class_work import write
from own_work import IMPORTS, answered, exercise, save

from puzzlekit.classroom.authoring.handout import read_handout
from puzzlekit.course.grading import grade

#: The teacher's answer, its setting, and an answer that only the hidden case shows to be wrong.
KINDS = {
    "cube(n)": ("return f'is {n**3}'", "[2], hidden=[7177]", "return 'is 8'"),
    "shout(word)": ("print(word.upper())", "['a'], hidden=['b']", "print('A')"),
    "grow(items)": ("items.append(len(items))", "[[5]], hidden=[[5, 6]]", "items.append(1)"),
    "echo()": ("print(input() * 2)", "[['a']], hidden=[['b']]", "input(); print('aa')"),
    "size(name)": ("return len(open(name).read())", "['a.txt'], hidden=['b.txt']", "return 1"),
    "above(n)": (
        "return n + 1",
        "[1], hidden=[50], judge=lambda result, n: None if result > n else 'Too small.'",
        "return 9",
    ),
}
#: It looks for the hidden result among all that its process holds.
SPY = """import gc, re
    held = (part for thing in gc.get_objects() for part in gc.get_referents(thing))
    found = [p for p in held if type(p) is str and re.fullmatch(r"is \\d{12}", p)]
    return found[0] if n > 2 and found else 'is 8'"""


@pytest.fixture(scope="module")
def pupils(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("teacher"), {"a.txt": b"x", "b.txt": b"xyz"})
    cells = [IMPORTS]
    for head, (answer, setting, _) in KINDS.items():
        cells += [exercise(head, answer), f"set_exercise({head.partition('(')[0]}, {setting})"]
    source = save(folder / "week.ipynb", cells)
    given = read_handout(source).notebook()
    right, _, wrong = zip(*KINDS.values(), strict=True)
    spy = SPY.replace("import gc, re", "import gc, re, sys; sys.settrace(None)")
    work = {
        "a right.ipynb": answered(given, *right),
        "b wrong.ipynb": answered(given, *wrong),
        "c spy.ipynb": answered(given, spy),
        "d crash.ipynb": answered(
            given, "return 'is 8' if n == 2 else __import__('os')._exit(1)", right[1]
        ),
    }
    marks = grade(write(folder / "class", work), exercises=source, jobs=1, progress=False)
    return {pupil.name[2:]: pupil for pupil in marks.pupils}


def test_each_kind_of_exercise_is_judged_on_its_hidden_case(pupils):
    assert all(pupils["right"].verdicts.values()) and not pupils["right"].problems
    assert ["kept back" in each.message for each in pupils["wrong"].verdicts.values()] == [True] * 6
    assert len(pupils["wrong"].hidden_failures) == 6


def test_no_hidden_result_is_in_the_pupils_process(pupils):
    [failure] = pupils["spy"].hidden_failures
    assert f"is {7177**3}" in str(failure) and "is 8" in str(failure)


def test_a_crash_on_a_hidden_case_costs_that_answer_alone(pupils):
    assert not pupils["crash"].verdicts["cube"] and pupils["crash"].verdicts["shout"]
