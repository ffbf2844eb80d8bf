"""`grade` beside `check` in a real kernel, on seeded notebooks made of pupils' habits."""

import random
import re

import pytest
from class_work import IMPORT, notebook, write
from jupyter_client.manager import start_new_kernel

from puzzlekit.course.grading import grade

NOTEBOOKS = 24
#: Each defines `is_up`, rightly or not. Most lean on something from another cell.
DEFINITIONS = [
    "def is_up(cell):\n    return sum(cell) % 2 == 0",
    "def is_up(cell):\n    return sum(cell) % 2 == 1",
    "def is_up(cell):\n    return (cell[0] + cell[1]) % n == 0",
    "def is_up(cell):\n    return Grid.sides[(cell[0] + cell[1]) % 2]",
    "def is_up(cell):\n    return even(cell[0] + cell[1])",
    "def is_up(cell):\n    p = Point(*cell)\n    return (p.row + p.col) % p.MOD == 0",
    "from functools import cache\n@cache\ndef is_up(cell):\n    return sum(cell) % n == 0",
    "is_up = lambda cell: sum(cell) % n == 0",
    '%time pass\ndef is_up(cell):\n    """Row 0:\n^v^v\n"""\n    return sum(cell) % 2 == 0',
    "%%time\ndef is_up(cell):\n    return (cell[0] - cell[1]) % n == 0",
]
HABITS = [
    "n = 2",
    "n = 2",
    "n = 1\nif True:\n    %time n = 2",
    "for n in range(3, 6):\n    print(n * n)",
    "sum = 0\nfor k in [1, 2]:\n    sum = sum + k",
    "sum = 5\ndef unfinished()\n    pass",
    "# shorter?\ndef is_up(cell):",
    "n = 2\n1 / 0\nn = 3",
    "class Grid:\n    sides = []\nfor k in range(2):\n    Grid.sides.append(k == 0)",
    "class Grid:\n    sides = [False, True]",
    "%%writefile tools.py\ndef even(n):\n    return n % 2 == 0",
    "%%writefile tools.py\ndef even(n):\n    return n % 2 == 0",
    "%run tools.py",
    "def even(number):\n    return number % n == 0",
    "import dataclasses, typing\n@dataclasses.dataclass\nclass Point:\n"
    "    MOD: typing.ClassVar[int] = 2\n    row: int\n    col: int",
    "%%capture\nn = 2",
    "1 + 1",
    "check(is_up)",
    "check(is_up)",
]
PROBE = "check(is_up)"


def make_cells(rng):
    """The cells, and the index of the one with the last definition."""
    cells = rng.choices(HABITS, k=9)
    places = sorted(rng.sample(range(len(cells)), rng.choice([1, 2])))
    for place in places:
        cells[place] = rng.choice(DEFINITIONS) + rng.choice(["", "\ncheck(is_up)", "\nn = 7"])
    return [IMPORT, *cells], places[-1] + 1


@pytest.fixture(scope="module")
def run():
    manager, client = start_new_kernel()

    def run(code):
        """Whether a cell shows a pass."""
        shown = []
        client.execute_interactive(code, output_hook=shown.append, timeout=300, stop_on_error=False)
        texts = [message["content"].get("data", {}).get("text/plain", "") for message in shown]
        return any(re.match("is_up: passed", text) for text in texts)

    run("%xmode Minimal")
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def seen_to_pass(run, cells, last, folder):
    folder.mkdir()
    run(f"%reset -f\n__import__('os').chdir({str(folder)!r})")
    passed = False
    for index, cell in enumerate(cells):
        passed |= run(cell) and index >= last
        if index in (last, len(cells) - 1):
            passed |= run(PROBE)
    return passed


def test_grade_agrees_with_check_in_a_kernel(run, tmp_path):
    rng = random.Random(11)
    made = {str(number): make_cells(rng) for number in range(NOTEBOOKS)}
    files = {f"{name}.ipynb": notebook(*cells) for name, (cells, _) in made.items()}
    marks = grade(write(tmp_path / "class", files), [2], progress=False)
    ours = {pupil.name: bool(pupil.verdicts["is_up"]) for pupil in marks.pupils}
    theirs = {name: seen_to_pass(run, *made[name], tmp_path / name) for name in made}
    assert not [made[name] for name in made if ours[name] != theirs[name]]
    assert NOTEBOOKS / 4 < sum(ours.values()) < NOTEBOOKS * 3 / 4, "too few of one kind"
