"""Code that hangs, crashes or fills the disk, and runs that are cut short."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from class_work import ANSWERS, GOOD, IMPORT, RIGHT, mark_one, notebook, write

from puzzlekit.classroom.runner import answers
from puzzlekit.classroom.runner.pool import Ending
from puzzlekit.course.grading import grade

only_forks = pytest.mark.skipif(sys.platform != "linux", reason="changes what a fork inherits")
ENDLESS_LOG = "log = open('log.txt', 'w')\nwhile True: log.write('step ' * 200)"


def failed(pupil):
    answered = [name for name in pupil.verdicts if f"def {name}(" in "".join(ANSWERS)]
    return [name for name in answered if not pupil.verdicts[name]]


def test_a_stuck_statement_costs_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(answers, "STATEMENT_SECONDS", 2)
    cells = ["sum(range(10**12))", f"import time; time.sleep(999)\n{ANSWERS[0]}", *ANSWERS[1:]]
    pupil = mark_one(tmp_path, notebook(IMPORT, *cells))
    assert not failed(pupil)
    assert pupil.problems == [f"Ada.ipynb, cell {n}: {Ending.STUCK.value}" for n in (2, 3)]


def test_a_slow_cell_is_waited_for_if_an_answer_needs_it(tmp_path, monkeypatch):
    monkeypatch.setattr(answers, "STATEMENT_SECONDS", 1)
    slow = "import time\ndef slowly(): time.sleep(2); return 2\nTWO = slowly()"
    pupil = mark_one(tmp_path, notebook(slow, RIGHT.replace("% 2", "% TWO")))
    assert pupil.verdicts["neighbours"] and not pupil.problems


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        pytest.param("return sum(range(10**12))", Ending.STUCK, marks=only_forks),
        ("import os; os._exit(1)", Ending.CRASHED),
        ("x = [b'x' * 600_000_000, 0]; __import__('threading').Event().wait()", Ending.TOO_BIG),
    ],
)
def test_a_loop_in_c_or_a_crash_costs_that_answer_alone(body, ending, tmp_path, in_supervisors):
    in_supervisors("judging.STALL_SECONDS = 3; pool.MOST_MEMORY = 500_000_000")
    answer = f"def neighbours(cell): {body}\ncheck(neighbours)"
    pupil = mark_one(tmp_path, notebook(IMPORT, ANSWERS[0], answer, *ANSWERS[2:], "progress(2)"))
    assert failed(pupil) == ["neighbours"]
    assert pupil.problems == [f"neighbours: {ending.value}"]


def test_a_pupil_has_a_time_limit_and_keeps_what_was_earned(tmp_path):
    sleeper = "import threading\ndef neighbours(cell): threading.Event().wait()"
    pupil = mark_one(tmp_path, notebook(IMPORT, ANSWERS[0], sleeper), seconds=5)
    assert pupil.verdicts["is_up"] and pupil.total == 1
    assert pupil.problems == [f"neighbours: {Ending.OUT_OF_TIME.value}"]


@only_forks
@pytest.mark.parametrize(
    "trick",
    [
        "while True: pass",
        "c = get_ipython().channel\nwhile True: c.send(c.stage)",
        """while True: get_ipython().channel.connection.send_bytes(b'["Moving", {}]')""",
    ],
    ids=["works unseen", "never stops talking", "never listens"],
)
def test_the_clock_ends_a_run_that_is_never_charged(trick, tmp_path, in_supervisors):
    in_supervisors(
        "import psutil; psutil.Process.cpu_times = lambda p: (0, 0)\n"
        "psutil.Process.status = lambda p: 'running'; pool.CLOCK_FACTOR = 2"
    )
    files = {"Ada.ipynb": notebook(RIGHT, trick), "Bo.ipynb": GOOD}
    ada, bo = grade(write(tmp_path, files), [2], jobs=1, seconds=4, progress=False).pupils
    assert ada.problems == [f"Ada.ipynb, cell 2: {Ending.OUT_OF_TIME.value}"]
    assert ada.verdicts["neighbours"] and bo.verdicts["neighbours"]


def test_a_notebook_that_crashes_at_every_line_comes_to_an_end(tmp_path):
    pupil = mark_one(tmp_path, notebook("import os", "os._exit(1)\n" * 500, RIGHT), seconds=0.5)
    assert Ending.OUT_OF_TIME.value in pupil.problems[-1]


def test_files_have_a_cap_and_the_statement_that_breaks_it_is_named(tmp_path):
    many = "for n in range(25): open(f'{n}.txt', 'w').write('x' * 1_000_000)"
    deep = "import os\nwhile True: os.mkdir('d'); os.chdir('d')"
    pupil = mark_one(tmp_path, notebook(ENDLESS_LOG, many, deep, RIGHT))
    assert pupil.verdicts["neighbours"]
    assert pupil.problems == [f"Ada.ipynb, cell {n}: {Ending.WROTE_TOO_MUCH.value}" for n in (1, 2)]


def small_disk(size):
    return f"""import shutil, types
shutil.disk_usage = lambda path: types.SimpleNamespace(free={size} - pool._size(path))"""


def test_a_pupil_who_fills_a_small_disk_does_not_stop_the_others(tmp_path, in_supervisors):
    in_supervisors(small_disk(5_000_000))
    hog = "import time\nopen('log.txt', 'w').write('x' * 6_000_000), time.sleep(2)"
    waits = notebook("import time; time.sleep(0.5)", RIGHT)
    files = {"Ada.ipynb": notebook(hog, RIGHT), "Bo.ipynb": waits, "Cy.ipynb": waits}
    ada, *others = grade(write(tmp_path, files), [2], jobs=2, progress=False).pupils
    assert ada.problems == [f"Ada.ipynb, cell 1: {Ending.DISK_FULL.value}"]
    assert all(pupil.verdicts["neighbours"] for pupil in [ada, *others])
    assert not any(pupil.problems for pupil in others)


@pytest.mark.parametrize(
    ("fault", "phrase"),
    [
        (small_disk(100), "space"),
        pytest.param("judging.Judge = None", "cannot run", marks=only_forks),
        ("import os; os._exit(1)", "has ended"),
    ],
    ids=["full", "broken", "gone"],
)
def test_a_fault_of_the_computer_stops_the_run(fault, phrase, tmp_path, in_supervisors):
    in_supervisors(fault)
    with pytest.raises(OSError, match=phrase) as raised:
        grade(write(tmp_path, {"Ada.ipynb": GOOD}), [2], progress=False)
    assert not isinstance(raised.value, BrokenPipeError)  # The command would take it for `| head`.


@only_forks
def test_workers_that_are_started_afresh_give_the_same_marks(tmp_path, in_supervisors):
    """As they are on Windows and macOS."""
    in_supervisors("pool.FORKS = False")
    pupil = mark_one(tmp_path, notebook(IMPORT, "import os; os._exit(1)", *ANSWERS))
    assert not failed(pupil) and pupil.problems == [f"Ada.ipynb, cell 2: {Ending.CRASHED.value}"]


def test_two_threads_can_mark_at_once_and_leave_no_trace(tmp_path):
    before = dict(os.environ), os.getcwd()  # noqa: PTH109
    with ThreadPoolExecutor(2) as threads:
        pupils = list(threads.map(lambda name: mark_one(tmp_path / name, GOOD), "ab"))
    assert [pupil.total for pupil in pupils] == [1, 1]
    assert (dict(os.environ), os.getcwd()) == before  # noqa: PTH109


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("how", ["interrupt", "kill"])
def test_however_the_run_ends_nothing_is_left(how, tmp_path):
    if how == "interrupt" and os.name == "nt":
        pytest.skip("Ctrl+C cannot be sent to one process")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    cell = "import time\nopen('started', 'w')\nwhile True: time.sleep(1)"
    write(tmp_path, {"class/Ada.ipynb": notebook(RIGHT, *[cell] * 9), "class/Bo.ipynb": GOOD})
    env = os.environ | dict.fromkeys(["TMPDIR", "TEMP"], str(scratch))
    # A test that is run in the background inherits an order to ignore Ctrl+C.
    program = "import signal, runpy; signal.signal(2, signal.default_int_handler)\n"
    program += "runpy.run_module('puzzlekit', run_name='__main__')"
    command = [sys.executable, "-c", program, "grade", "class", "--lessons", "2", "--jobs", "2"]
    run = psutil.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL)
    wait_for(lambda: any("started" in files for _, _, files in os.walk(scratch)))
    family = run.children(recursive=True)
    assert len(family) >= 3
    run.kill() if how == "kill" else run.send_signal(2)
    assert run.wait(60) == 130 or how == "kill"

    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(is_gone, family)))
    assert not any(scratch.iterdir()) and not (tmp_path / "marks.csv").exists()
