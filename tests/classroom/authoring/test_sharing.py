"""However a teacher writes them, pupils do not get what only the answers or hidden cases need."""

from pathlib import Path

import pytest
from learner_cells import run_cell
from own_work import IMPORTS, exercise, save

from puzzlekit.classroom.authoring.cells import given_away, read_cells
from puzzlekit.classroom.authoring.sharing import Sharing
from puzzlekit.course import session

DOUBLE = exercise("double(n)", "return 2 * n")
HELPED = exercise("double(n)", "return twice(n)")
TWICE = "def twice(n):\n    return n + n + 0 * 777"
SET = "set_exercise(double, [1, 2])"
SET_MINE = "set_exercise(double, [1, 2], hidden=mine)"


def shared(*sources):
    """What pupils get of some cells, and why `handout` could not say that they hold no secret."""
    cells, names = read_cells(save(Path("week.ipynb"), [IMPORTS, *sources])), {}
    for cell in cells:
        run_cell(cell.source.replace("%time ", "").replace("%", "#") * cell.is_code, names)
    [setting] = settings = session.current().settings
    setting.cell = len(cells)
    sharing = Sharing(cells, settings)
    left, judge = sharing.without_withheld(), sharing.judge("double")
    given = "\n".join([*(cell.for_pupils() for cell in left), judge or ""])
    doubts = [*sharing.faults(), *sharing.doubts()]
    setting.options["judge"] = judge
    return given, [*doubts, *given_away(left, settings)]


@pytest.mark.parametrize(
    "sources",
    [
        ["cases, mine = [1], [777]", "set_exercise(double, cases=cases, hidden=mine)"],
        ["def mine():\n    return [777]", "set_exercise(double, [1], hidden=mine())"],
        ["mine = []", "mine.append(777)", SET_MINE],
        ["mine = [0]", "mine[0] = 777\nprint(mine)", SET_MINE],
        ["mine = [0]\nmine += [777]", SET_MINE],
        ["big = 777", "mine = []\nfor n in [big]:\n    mine.append(n)", SET_MINE],
        ["mine = []\ndef add(n):\n    mine.append(n)", "add(777)", SET_MINE],
        ["mine = [0]", "more = mine", "list.append(more, 777)", SET_MINE],
        ["more = [777]", "mine = [0]", "list.extend(mine, more)", SET_MINE],
        ["# 777 catches most\nmine = [\n    777,\n]", SET_MINE],
        ["%matplotlib inline\n%time mine = [777]", SET_MINE],
        ["class Mine:\n    cases = [777]", "set_exercise(double, [1], hidden=Mine.cases)"],
        ["every = [1, 2, 777]\nprint(every)", "set_exercise(double, every[:2], hidden=every[2:])"],
        ["options = {'hidden': [777]}", "set_exercise(double, [1], **options)"],
        ["mine = [777]", "for f, h in [(double, mine)]:\n    set_exercise(f, [1], hidden=h)"],
        ["## Task\nThe answer is `mine` to keep.", "mine = [777]", SET_MINE],
        ["mine = [777] * (1\n    != 2)", SET_MINE],
        ["def make():\n    global mine\n    mine = [777]", "make()", SET_MINE],
        [TWICE, HELPED, SET],
        [
            "table = {}",
            "for n in range(777):\n    table[n] = 2 * n",
            "twice = table.get",
            HELPED,
            SET,
        ],
    ],
    ids=lambda sources: sources[0][:30],
)
def test_a_secret_stays_and_the_rest_goes(sources):
    answer = [] if HELPED in sources else [DOUBLE]
    given, doubts = shared(*answer, "shown = 5", "print(shown)", *sources)
    assert "777" not in given and doubts == []
    assert "def double(n)" in given and "shown = 5" in given and "print(shown)" in given


def test_a_secret_is_taken_out_of_the_exercises_own_cell():
    given, doubts = shared(f"{TWICE}\n\n\n{HELPED}\n\n\nmine = [7771]", SET_MINE)
    assert given.strip().endswith("def double(n):\n    ...  # your code here")
    assert "777" not in given and doubts == []


@pytest.mark.parametrize(
    "sources",
    [
        ["## Task\nUse `twice`.", TWICE, HELPED, SET],
        ["## Task\nCall twice(n).", TWICE, HELPED, SET],
        [TWICE, HELPED, "set_exercise(double, [1, 2], hints=['Try `twice`.'])"],
        [TWICE, DOUBLE.replace(":\n", ":\n    m = twice(n)\n", 1), SET],
        [TWICE, DOUBLE, SET],
        ["cases = [1, 777]", "print(cases)", DOUBLE, "set_exercise(double, cases)"],
        [TWICE, DOUBLE, "set_exercise(double, [1], judge=lambda r, n: r != twice(n) and 'No.')"],
    ],
)
def test_what_pupils_are_meant_to_have_goes_to_them(sources):
    given, doubts = shared(*sources)
    assert "777" in given and doubts == []


@pytest.mark.parametrize(
    ("sources", "words"),
    [
        ([TWICE, "print(twice(4))", HELPED, SET], "which an answer uses"),
        ([DOUBLE, "double(-777)", "mine = [-777]", SET_MINE], "hidden case `double(-777)`"),
        ([DOUBLE, "x = 1\n# mine = [-777]", "mine = [-777]", SET_MINE], "read the hidden case"),
        (
            [DOUBLE, "mine = [3]", SET_MINE.replace("mine", "mine, judge=lambda r, n: r in mine")],
            "cannot use `mine`",
        ),
    ],
)
def test_a_secret_that_pupils_would_get_is_pointed_out(sources, words):
    assert words in " ".join(shared(*sources)[1])
