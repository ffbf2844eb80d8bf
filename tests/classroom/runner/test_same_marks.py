"""The mark is the one that the pupil saw: on every run, and whatever Python they had."""

import json
import sys

import pytest
from class_work import IMPORT, RIGHT, notebook, write, zipped

from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.grading import grade

DICE = """import os, random, secrets, uuid, numpy as np
def neighbours(cell):
    raise ValueError(hash(str(ROLLS)))
ROLLS = [random.random(), random.Random().random(), random.SystemRandom().random(), os.urandom(4),
    np.random.rand(), np.random.default_rng().random(), np.random.RandomState().rand(),
    secrets.token_hex(), uuid.uuid4(), random.seed(), random.random(), list(set("abcdef"))]
assert ROLLS[1] != random.Random().random() and ROLLS[5] != np.random.default_rng().random()
"""
MINE = 'mine = {"size": 2}\n'
NEWER = {
    "same quotes": f'{MINE}print(f"{{mine["size"]}}")\n{RIGHT}',
    "inside the answer": MINE + RIGHT.replace("% 2", '% int(f"{mine["size"]:>{mine["size"]}}")'),
    "joined": f"""{MINE}assert ("{{" f"{{mine["size"] = }}{{"\\n".join("ab")!r}}"
        f"{{f"{{mine["size"]}}"}}}}}}") == '''{{mine["size"] = 2'a\\\\nb'2}}'''\n{RIGHT}""",
    "except": f"try: 1 / 0\nexcept KeyError, ZeroDivisionError: pass\n{RIGHT}",
    "types": "type Cell = tuple\n" + RIGHT.replace("(cell)", "[T](cell: Cell | T) -> Nothing"),
    "with a magic": f'%matplotlib inline\n{MINE}print(f"{{mine["size"]}}")\n{RIGHT}',
    "template": f'print(t"{{1}}")\n{RIGHT}',
    "batched": f"from itertools import batched\nassert [*batched('abc', 2)][1] == ('c',)\n{RIGHT}",
}
TOO_NEW = {
    "heap": "import heapq\n" + RIGHT.replace("    row,", "    heapq.heapify_max([])\n    row,"),
    "imported": "from heapq import heapify_max\n"
    + RIGHT.replace("    row,", "    heapify_max([])\n    row,"),
    "operator": "import operator\n"
    + RIGHT.replace("    row,", "    operator.is_none(1)\n    row,"),
    "t-string": RIGHT.replace("    row,", '    t"{cell}"\n    row,'),
}
#: A first line for the answer, and what its saved check shows.
CHECKED = {
    "new method": ("float.from_number(1)", "passed"),
    "new keyword": ("import functools; functools.reduce(max, [], initial=0)", "passed"),
    "misspelt function": ("import math; math.sqroot(4)", "failed"),
    "misspelt method": ("[].push(1)", "failed"),
    "changed since": ("return []", "passed"),
    "never checked": ("import math; math.sqroot(4)", "not started"),
    "misspelt import": ("from random import choise", "not started"),
}
IS_UP = "def is_up(cell): return sum(cell) % 2 == 0\n"
USES_TWO = RIGHT.replace("% 2", "% TWO[0]")
SLOW = "ding.simulate(10**9)"
DISPLAYS = {
    "slow": [f"{IS_UP}if check(is_up):\n    n = 1\n    display({SLOW})", SLOW, RIGHT],
    "asks for a hint": [f"hint('neighbours')\n{RIGHT}"],
    "sets a name": [f"{IS_UP}if check(is_up):\n    TWO = [2]", USES_TWO],
    "changes a list": ["TWO = [3]", f"{IS_UP}if check(is_up):\n    TWO[0] = 2", USES_TWO],
    "calls a method": ["TWO = [3]", f"{IS_UP}if check(is_up):\n    TWO.insert(0, 2)", USES_TWO],
    "holds the answer": [
        f"{IS_UP}if check(is_up):\n" + "".join(f"  {line}\n" for line in RIGHT.splitlines())
    ],
    "writes a file": ["ding.simulate(2).to_csv('a.csv')", f"open('a.csv')\n{RIGHT}"],
}


def checked(line, status):
    saved = json.loads(
        notebook(RIGHT.replace("    row,", f"    {line}\n    row,"), "check(neighbours)")
    )
    shown = {"text/plain": str(Verdict("neighbours", status, "Words.")).splitlines(True)}
    saved["cells"][1]["outputs"] = [{"output_type": "display_data", "data": shown}]
    return json.dumps(saved).encode()


@pytest.fixture(scope="module")
def pupils(tmp_path_factory):
    files = {f"{name}.ipynb": notebook(code) for name, code in (NEWER | TOO_NEW).items()}
    start = f"{IMPORT}\nfrom puzzlekit import ding"
    files |= {f"{name}.ipynb": notebook(start, *cells) for name, cells in DISPLAYS.items()}
    files |= {f"{name}.ipynb": checked(*how) for name, how in CHECKED.items()}
    tagged = notebook("x = 1", f"{RIGHT}__import__('os')._exit(1)")
    files["tagged.ipynb"] = tagged.replace(
        b'"outputs"', b'"metadata": {"tags": ["display"]}, "outputs"'
    )
    module = {
        "a.ipynb": notebook("from two import TWO", USES_TWO),
        "two.py": 'TWO = [len(f"{"ab"}")]',
    }
    files["module.zip"] = zipped(module)
    files["broken.ipynb"] = notebook(f'print(f"{{mine["size"}}")\n{RIGHT}')
    files |= {f"dice {n}.ipynb": notebook(DICE) for n in range(3)}
    marks = grade(write(tmp_path_factory.mktemp("class"), files), [2], jobs=2, progress=False)
    return {pupil.name: pupil for pupil in marks.pupils}


def test_all_dice_fall_alike_in_every_run(pupils):
    [said] = {pupils[f"dice {n}"].verdicts["neighbours"].message for n in range(3)}
    assert "ValueError" in said
    assert not any("went wrong" in note for note in pupils["dice 0"].verdicts["neighbours"].notes)


@pytest.mark.parametrize("name", [*NEWER, "module", *DISPLAYS, "tagged"])
def test_newer_syntax_and_left_out_displays_cost_nothing(pupils, name):
    assert pupils[name].verdicts["neighbours"], pupils[name].verdicts["neighbours"]
    assert not pupils[name].problems


@pytest.mark.parametrize("name", [*TOO_NEW, "new method", "new keyword"])
def test_work_that_needs_a_newer_python_is_not_marked(pupils, name):
    pupil = pupils[name]
    if sys.version_info >= (3, 14):
        assert pupil.verdicts["neighbours"]
    else:
        assert not pupil.marked and "needs Python 3.14" in pupil.problems[-1]


@pytest.mark.parametrize("name", list(CHECKED)[2:])
def test_a_slip_is_not_put_down_to_an_older_python(pupils, name):
    assert pupils[name].marked and not pupils[name].verdicts["neighbours"]


def test_a_syntax_error_of_every_python_is_still_one(pupils):
    assert pupils["broken"].marked and "SyntaxError" in str(pupils["broken"].verdicts["neighbours"])
