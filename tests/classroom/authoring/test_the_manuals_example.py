import json
import re
import shlex
from pathlib import Path

import pytest
from class_work import write
from learner_cells import run_cell
from own_work import IMPORTS, answered, code_of, save

from puzzlekit.classroom.authoring.handout import read_handout
from puzzlekit.course.grading import grade

PAGE = (Path(__file__).parents[3] / "docs" / "own-exercises.md").read_text(encoding="utf-8")


def test_from_nothing_to_a_marked_class_with_only_the_wheel(installed, tmp_path):
    def run(block):
        command, *shown = block.splitlines()
        done = installed.run(*shlex.split(command)[2:], cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        assert [line for line in shown if line not in done.stdout.splitlines()] == []

    new, handout, marking = re.findall(r"(?s)```console\n(.*?)```", PAGE)
    run(new)
    notebook = json.loads((tmp_path / "week-1.ipynb").read_bytes())
    cells = re.findall(r"(?s)```python\n(.*?)```", PAGE)[:2]
    notebook["cells"][2:] = [{"cell_type": "code", "source": cell} for cell in cells]
    write(tmp_path, {"week-1.ipynb": json.dumps(notebook).encode()})
    run(handout)
    given = (tmp_path / "week-1-pupils.ipynb").read_bytes()
    work = {
        "Pupil A.ipynb": answered(given, "return max(shape)[0] - min(shape)[0] + 1"),
        "Pupil B.ipynb": answered(given, re.search(r"`(return .*?)`", PAGE)[1]),
    }
    write(tmp_path / "handed-in", work)
    run(marking)
    page = (tmp_path / "feedback" / "Pupil B - feedback.html").read_text(encoding="utf-8")
    assert "kept back" in page and "(5, 2)" not in page
    assert "height({(5, 2), (6, 2)})" in (tmp_path / "marks.html").read_text(encoding="utf-8")


#: For each kind of exercise in the manual: another right answer, and a wrong one.
KINDS = {
    "countdown": ("for n in range(start): print(start - n, '')", "return [*range(start, 0, -1)]"),
    "double_all": ("numbers[:] = [n + n for n in numbers]", "return [n + n for n in numbers]"),
    "greet": ("print(input(), 'will be', int(input('?')) + 1)", "print(input(), 'will be 15')"),
    "count_words": (
        "return [w[0] for w in open('words.txt').read().split()].count(letter)",
        "return {'a': 2}.get(letter, 1)",  # Only the hidden case tells.
    ),
    "a_factor": ("return max(n for n in range(2, number) if not number % n)", "return number"),
    "smallest": ("return -max(-n for n in numbers)", "return sorted(numbers)[0]"),
    "different": ("return tuple(dict.fromkeys(words))", "return words"),
}


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("teacher"), {"words.txt": b"ant\nape\nbee\n"})
    examples = re.findall(r"(?s)```python\n(.*?)```", PAGE)[2:]
    cells = [cell for each in examples for cell in re.split(r"(?m)^(?=set_exercise)", each)]
    return save(folder / "kinds.ipynb", [IMPORTS, *cells])


def test_each_kind_is_checked_and_marked_with_only_the_one_file(kinds, tmp_path):
    handout = read_handout(kinds)
    assert [setting.name for setting in handout.settings] == list(KINDS) and not handout.given_away
    right, wrong = (
        answered(handout.notebook(), *each) for each in zip(*KINDS.values(), strict=True)
    )
    for notebook, passing in [(right, list(KINDS)), (wrong, ["count_words"])]:
        names = {}
        for cell in code_of(notebook):
            run_cell(cell, names)
        assert [name for name in KINDS if names["check"](names[name])] == passing
    work = write(tmp_path / "handed-in", {"Ada.ipynb": right, "Bo.ipynb": wrong})
    ada, bo = grade(work, exercises=kinds, jobs=1, progress=False).pupils
    assert all(ada.verdicts.values()) and not any(bo.verdicts.values())
