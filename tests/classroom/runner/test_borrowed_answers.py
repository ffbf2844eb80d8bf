"""However an answer gets at the kit's own, it earns no mark."""

import pytest
from class_work import notebook, write

from puzzlekit.course.grading import grade

LESSONS = "from puzzlekit.course import lessons\n"
FOUND = "lessons.find('neighbours')"
WAYS = {
    "is it": f"{LESSONS}neighbours = {FOUND}.answer",
    "calls it": f"{LESSONS}def neighbours(cell): return {FOUND}.answer(cell)",
    "keeps it": f"{LESSONS}ours = {FOUND}.answer\ndef neighbours(cell): return ours(cell)",
    "wraps it": f"{LESSONS}import functools\nneighbours = functools.partial({FOUND}.answer)",
    "looks it up": f"{LESSONS}T = {{e.case: e.value for e in {FOUND}.examples}}\n"
    "def neighbours(cell): return T[cell,]",
    "runs its cell": f"{LESSONS}exec({FOUND}.solution)",
    "reads the solutions": """import json, pathlib, puzzlekit
path = pathlib.Path(puzzlekit.__file__).parents[1] / "solutions/02-where-is-a-triangle.ipynb"
for cell in json.loads(path.read_bytes())["cells"]:
    if "def neighbours" in "".join(cell["source"]): exec("".join(cell["source"]))
neighbours""",
}


@pytest.fixture(scope="module")
def pupils(tmp_path_factory):
    files = {
        f"{name}.ipynb": notebook("from puzzlekit.course import *", code)
        for name, code in WAYS.items()
    }
    marks = grade(write(tmp_path_factory.mktemp("class"), files), [2], jobs=1, progress=False)
    return {pupil.name: pupil for pupil in marks.pupils}


@pytest.mark.parametrize("way", WAYS)
def test_the_kits_own_answer_earns_nothing(pupils, way):
    assert not pupils[way].verdicts["neighbours"]
