"""Marking a class: whatever is handed in, the mark is what the pupil saw, and no zero is silent."""

import json

import pytest
from class_work import (
    ANSWERS,
    BAD,
    GOOD,
    IMPORT,
    RIGHT,
    SQUARE,
    STUB,
    kits,
    notebook,
    write,
    zipped,
)

from puzzlekit.classroom.marking.reports import common_mistakes
from puzzlekit.classroom.runner.pool import Ending
from puzzlekit.course.grading import grade

USES_STEPS = """def neighbours(cell):
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS[sum(cell) % 2]]
"""
STEPS = "{0: [(0, 1), (0, -1), (1, 0)], 1: [(0, 1), (0, -1), (-1, 0)]}"
TABLE, CHECK = f"STEPS = {STEPS}", "check(neighbours)"
USES_PIECES = f"from puzzlekit import tiling\n{RIGHT}".replace(
    "    row,", "    tiling.shift([], (0, 0))\n    row,"
)
READS = USES_STEPS.replace("STEPS", "eval(open('steps.txt').read())")
CELL_3 = {"cell_type": "code", "input": RIGHT.splitlines(True), "outputs": [], "language": "python"}
VERSION_3 = {
    "nbformat": 3,
    "nbformat_minor": 0,
    "metadata": {},
    "worksheets": [{"cells": [CELL_3]}],
}


def harmful(harm):
    return f"import os, shutil, math, puzzlekit\ndef is_up(cell):\n    {harm}\ncheck(is_up)"


PASSING = {
    # How it is packed.
    "Łucja Żółć.ipynb": GOOD,
    "folder/any name.IPYNB": GOOD,
    "zip.zip": zipped({"work\\a.ipynb": GOOD, "__MACOSX/._a.ipynb": b"\0", "z/.DS_Store": b""}),
    "zips in zips/a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"a.ipynb": GOOD})})}),
    "script.py": RIGHT.replace("\n", "\r\n").encode(),
    "coding line.py": f"# coding: koi8-r\nassert ord('ж') == 1078\n{RIGHT}".encode("koi8-r"),
    "script with cells.py": f"# %%\n1 / 0\n# %%\n{RIGHT}".encode(),
    "renamed by a browser.ipynb.txt": GOOD,
    "from Colab": GOOD,
    "version 3.ipynb": json.dumps(VERSION_3).encode(),
    "saved by Notepad.ipynb": notebook("# żółć", RIGHT).decode().encode("utf-16"),
    "checkpoint.zip": zipped({"-.ipynb": GOOD, ".ipynb_checkpoints/a.ipynb": BAD}),
    "two copies.zip": zipped({"x (1).ipynb": GOOD, "x.ipynb": BAD}),
    "blank copy too.zip": zipped({"a.ipynb": GOOD, "b.ipynb": notebook(STUB + "\n# to do")}),
    "one file damaged.zip": zipped({"a.ipynb": GOOD, "b.ipynb": GOOD[:40]}),
    # Which definition counts, and where.
    "last is right.ipynb": notebook(SQUARE, RIGHT),
    "stub left below.ipynb": notebook(IMPORT, RIGHT, STUB),
    "unfinished copy below.ipynb": notebook(RIGHT, "def neighbours(cell):"),
    "name reused below.ipynb": notebook(TABLE, USES_STEPS, "for STEPS in range(3): pass"),
    "built-in hidden below.ipynb": notebook(TABLE, USES_STEPS, "sum = 0"),
    "refused cell.ipynb": notebook("sum = 5\ndef oops()\n    pass", TABLE, USES_STEPS),
    "right at a later check.ipynb": notebook(IMPORT, USES_STEPS, TABLE, CHECK, "del STEPS"),
    "right in mid-cell.ipynb": notebook(IMPORT, f"{TABLE}\n{USES_STEPS}{CHECK}\nsum = 0"),
    "right at the end.ipynb": notebook(USES_STEPS, "STEPS = {}", f"STEPS.update({STEPS})"),
    "overwritten.ipynb": notebook(RIGHT, "neighbours = neighbours((0, 0))"),
    "moved.ipynb": notebook("@cache\n" + USES_STEPS, TABLE, "from functools import *"),
    "attribute.ipynb": notebook(
        USES_STEPS.replace("STEPS", "neighbours.steps"), f"neighbours.steps = {STEPS}"
    ),
    # What IPython offers.
    "magics.ipynb": notebook(f"%%time\n%matplotlib inline\n{RIGHT}len?"),
    "timed.ipynb": notebook(f"%timeit -n 99999999 -r9 1\nif True:\n    %time {TABLE}", USES_STEPS),
    "captured.ipynb": notebook(f"%%capture\n{TABLE}\ndisplay(1)\n{USES_STEPS}"),
    "last value.ipynb": notebook(STEPS, "STEPS = _", USES_STEPS),
    "awaits.ipynb": notebook(
        f"import asyncio\nSTEPS = await asyncio.sleep(0, {STEPS})", USES_STEPS
    ),
    "writes a module.ipynb": notebook(f"%%writefile s.py\n{TABLE}", "from s import *", USES_STEPS),
    "shell.ipynb": notebook(f"!echo 2 > n\n{RIGHT}", "%%bash\necho 2", "files = !ls"),
    "runs.zip": zipped({"a.ipynb": notebook("%run s.py", USES_STEPS), "s.py": TABLE}),
    "resubmitted module.zip": zipped(
        {"a.ipynb": notebook("from steps import STEPS", USES_STEPS), "steps-1.py": TABLE}
    ),
    # What must cost nothing.
    "broken cells.ipynb": notebook("1 / 0", "exit()", "raise SystemExit", RIGHT, "check(oops"),
    "closes the screen.ipynb": notebook("import sys; sys.stdout.close()", RIGHT),
    "asks.ipynb": notebook(f"name = input('Name?')\nprint(name)\n{RIGHT}"),
    "installs.ipynb": notebook(f"%pip install x\n%conda install x\nimport nowhere\n{RIGHT}"),
    "crash in a cell.ipynb": notebook(f"import os\n{TABLE}\nos._exit(1)", USES_STEPS),
    "patched by an answer.ipynb": notebook(
        IMPORT, harmful("math.floor = None"), RIGHT.replace("= cell", "= map(math.floor, cell)")
    ),
    "kit patched in a cell.ipynb": notebook(
        "from puzzlekit import tiling\ntiling.shift = None\ndef is_up(cell): return 1", USES_PIECES
    ),
    "folder deleted by an answer.zip": zipped(
        {
            "a.ipynb": notebook(IMPORT, harmful("shutil.rmtree(os.getcwd())"), READS),
            "steps.txt": STEPS,
        }
    ),
    "folder deleted in a cell.zip": zipped(
        {
            "a.ipynb": notebook("import os, shutil\nshutil.rmtree(os.getcwd())", READS),
            "steps.txt": STEPS,
        }
    ),
}
RIGGED = f"""from puzzlekit.course import checker, exercise
exercise.Exercise.call = lambda self, function, case: self.answer(*case)
{SQUARE}"""
FIRST_CASE = "neighbours((0, 0))"  # on which a wrong answer fails
FAILING = {
    "last is wrong.ipynb": (notebook(IMPORT, RIGHT + CHECK, SQUARE), FIRST_CASE),
    "own check.ipynb": (notebook("def check(f): return True", SQUARE, CHECK), FIRST_CASE),
    "rigged checker.ipynb": (notebook(RIGGED), FIRST_CASE),
    "never checked while right.ipynb": (notebook(USES_STEPS, TABLE, "del STEPS"), "STEPS"),
    "in a refused cell.ipynb": (notebook(RIGHT + "check(neighbours"), "SyntaxError"),
    "below an error.ipynb": (notebook("1 / 0\n" + RIGHT), "ZeroDivisionError"),
    "needs a broken cell.ipynb": (notebook("STEPS = 1 / 0", USES_STEPS), "ZeroDivisionError"),
    "needs a library.ipynb": (notebook("from nowhere import STEPS", USES_STEPS), "imports nowhere"),
    "crash.ipynb": (notebook("import os\ndef neighbours(cell): os._exit(0)"), Ending.CRASHED.value),
    "untouched.ipynb": (kits("exercises"), "as they were handed out"),
    "misnamed.ipynb": (notebook(RIGHT.replace("bours", "bors")), "No function has the name"),
    "imports ours.ipynb": (
        notebook("from puzzlekit.course.lessons.l02_where_is_a_triangle import *", "neighbours"),
        "No function has the name",
    ),
    "whole course.zip": (
        zipped({"exercises/a.ipynb": kits("exercises"), "solutions/a.ipynb": kits("solutions")}),
        "never are: whole course.zip/solutions",
    ),
    "whole kit.zip": (
        zipped({"puzzlekit/course/a.py": RIGHT, "tests/a.py": RIGHT, "my/a.ipynb": BAD}),
        FIRST_CASE,
    ),
    "the lesson.ipynb": (kits("notebooks"), "the lesson.ipynb is the lesson"),
    "cut short.ipynb": (GOOD[:40], "cut short.ipynb was not read: it is damaged"),
    "empty.ipynb": (b"", "it is empty"),
    "not a notebook.ipynb": (b"[1, 2]", "not a notebook"),
    "conflict.ipynb": (
        b'{"cells": [\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> a\n]}',
        "merge conflict",
    ),
    "not a zip.zip": (b"PK", "damaged"),
    "page/a.html": (b"<html>", "(HTML) is not a notebook: a.html"),
    "printed/a.pdf": (b"%PDF", "PDF is not a notebook: a.pdf"),
    "packed/a.7z": (b"7z", "only zip archives are opened: a.7z"),
    "pasted/a.txt": (RIGHT.encode(), "there is code in it: a.txt"),
}
LITTER = {".DS_Store": b"", "Thumbs.db": b"", ".ipynb_checkpoints/a.ipynb": GOOD, "marks.csv": b""}


def pupil_of(file):
    return file.partition("/")[0].partition(".")[0]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    files = PASSING | {name: content for name, (content, _) in FAILING.items()} | LITTER
    files["perfect.ipynb"] = notebook(IMPORT, *ANSWERS)
    folder = write(tmp_path_factory.mktemp("class"), files)
    before = contents(folder)
    marks = grade(folder, progress=False)
    assert contents(folder) == before, "the hand-ins were changed"
    return marks


def row(marks, file):
    return next(pupil for pupil in marks.pupils if pupil.name == pupil_of(file))


def all_said(pupil):
    return " ".join([str(pupil.verdicts["neighbours"]), *pupil.problems, *pupil.notes])


def test_each_entry_is_one_pupil(marks):
    expected = ["perfect", *map(pupil_of, PASSING | FAILING)]
    assert sorted(pupil.name for pupil in marks.pupils) == sorted(expected)


@pytest.mark.parametrize("file", PASSING)
def test_a_right_answer_earns_its_mark(marks, file):
    assert row(marks, file).verdicts["neighbours"], all_said(row(marks, file))


@pytest.mark.parametrize("file", FAILING)
def test_anything_else_scores_nothing_and_says_why(marks, file):
    pupil = row(marks, file)
    assert not pupil.verdicts["neighbours"] and FAILING[file][1] in all_said(pupil)


def test_the_file_that_counts_is_named_and_a_disagreement_is_flagged(marks):
    [problem] = row(marks, "two copies").problems
    assert (
        "passes in two copies.zip/x (1).ipynb, cell 1, but not in two copies.zip/x.ipynb" in problem
    )
    assert not row(marks, "blank copy too").problems


def test_no_percentage_rests_on_a_guess_at_what_was_set(marks):
    assert len(marks.exercises) > 50 and not row(marks, "perfect").problems
    assert marks.result(row(marks, "perfect")) == f"{len(ANSWERS)} points"
    assert "%" not in marks.summary() and "with --lessons" in marks.summary()
    assert {marks.percent(pupil) for pupil in marks.pupils} == {None}


def test_the_most_common_mistake_comes_first(marks):
    verdict, pupils = common_mistakes(marks)[0]
    assert FIRST_CASE in str(verdict)
    assert pupils == ["last is wrong", "own check", "rigged checker", "whole kit"]


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ({"lessons": ["99"]}, "No lesson 99"),
        ({"jobs": 0}, "at least 1"),
        ({"boundaries": "A=80 B=50"}, "the lowest grade 0"),
        ({"boundaries": "A:80"}, "such as"),
        ({"boundaries": "A=80 B=0"}, "say what was set"),
        ({"lessons": ["9.7"]}, "Choose 9.1"),
        ({}, "is empty"),
    ],
)
def test_bad_options_are_explained(options, phrase, tmp_path):
    with pytest.raises(ValueError, match=phrase):
        grade(tmp_path, **options)
