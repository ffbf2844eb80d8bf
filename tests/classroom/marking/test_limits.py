"""Code that hangs, reaches out or is huge, and runs that are cut short."""

import os
import socket
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from class_work import ANSWERS, GOOD, IMPORT, RIGHT, mark_one, notebook, write, zipped

from puzzlekit.classroom.marking import work
from puzzlekit.classroom.marking.downloads import read_download
from puzzlekit.classroom.runner import answers, judging, wardens
from puzzlekit.classroom.runner.stages import Ending
from puzzlekit.course.grading import grade


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(answers, "Judging", partial(judging.Judging, statement_seconds=1))


def in_the_warden(monkeypatch, code):
    imports = "from puzzlekit.classroom.runner import judging\n"
    imports += "from puzzlekit.classroom.runner import watching\n"
    monkeypatch.setattr(wardens, "PROGRAM", f"{imports}{code}\n{wardens.PROGRAM}")


def failed(pupil):
    return [name for name, verdict in pupil.verdicts.items() if not verdict]


def test_a_stuck_statement_costs_nothing_else(tmp_path, hasty):
    stuck = ["while True: pass", "sum(range(10**12))", "import time; time.sleep(999)"]
    pupil = mark_one(
        tmp_path, notebook(IMPORT, *stuck[:2], f"{stuck[2]}\n{ANSWERS[0]}", *ANSWERS[1:])
    )
    assert not failed(pupil)
    assert pupil.problems == [f"Ada.ipynb, cell {n}: {Ending.STUCK.value}" for n in (2, 3, 4)]


def test_a_slow_cell_is_waited_for_if_an_answer_needs_it(tmp_path, hasty):
    slow = "import time\ndef slowly(): time.sleep(2); return 2\nTWO = slowly()"
    pupil = mark_one(tmp_path, notebook(slow, RIGHT.replace("% 2", "% TWO")))
    assert pupil.verdicts["neighbours"] and not pupil.problems


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("return sum(range(10**12))", Ending.STUCK),
        ("import os; os._exit(1)", Ending.CRASHED),
        ("import time; x = b'x' * 400_000_000; time.sleep(9)", Ending.TOO_BIG),
    ],
)
def test_a_loop_in_c_or_a_crash_costs_that_answer_alone(body, ending, tmp_path, monkeypatch):
    in_the_warden(monkeypatch, "judging.STALL_FACTOR = 1.5; watching.MOST_BYTES = 300_000_000")
    answer = f"def neighbours(cell): {body}\ncheck(neighbours)"
    pupil = mark_one(tmp_path, notebook(IMPORT, ANSWERS[0], answer, *ANSWERS[2:], "progress(2)"))
    assert failed(pupil) == ["neighbours"]
    assert pupil.problems == [f"neighbours: {ending.value}"]


def test_a_pupil_has_a_time_limit_and_keeps_what_was_earned(tmp_path):
    reached = tmp_path / "reached"
    sleeper = f"import time\ndef neighbours(cell): open({str(reached)!r}, 'w'); time.sleep(1000)"
    pupil = mark_one(tmp_path / "class", notebook(IMPORT, ANSWERS[0], sleeper), seconds=2)
    assert reached.exists() and pupil.verdicts["is_up"] and pupil.total == 1
    assert pupil.problems == [f"neighbours: {Ending.OUT_OF_TIME.value}"]


def test_nothing_is_installed_and_nothing_reaches_out(tmp_path):
    ran = tmp_path / "ran"
    pretend_pip = f"open({str(ran)!r}, 'w')"
    with socket.create_server(("127.0.0.1", 0)) as server:
        cells = [
            f"import socket\nsocket.socket().connect({server.getsockname()})",
            "import subprocess, sys\nsubprocess.run([sys.executable, '-m', 'pip', 'install', 'x'])",
            "!{sys.executable} -m pip install x",
            "%pip install x",
            "import ipywidgets\nipywidgets.interact(lambda n: n, n=3)\nimport puzzlekit as pk",
            f"pk.design()\nbreakpoint()\n{RIGHT}",
        ]
        work = zipped({"a.ipynb": notebook(*cells), "pip.py": pretend_pip})
        pupil = mark_one(tmp_path / "class", work, "Ada.zip")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert pupil.verdicts["neighbours"] and not ran.exists() and not pupil.problems


def test_workers_that_are_started_afresh_give_the_same_marks(tmp_path, monkeypatch):
    """As they are on Windows and macOS."""
    in_the_warden(monkeypatch, "watching.WORKERS = watching.multiprocessing.get_context('spawn')")
    pupil = mark_one(tmp_path, notebook(IMPORT, "import os; os._exit(1)", *ANSWERS))
    assert not failed(pupil) and pupil.problems == [f"Ada.ipynb, cell 2: {Ending.CRASHED.value}"]


def read(folder, files):
    [hand_in] = read_download(write(folder, files)).hand_ins
    return work.read_work(hand_in)


def test_size_costs_no_marks(tmp_path):
    huge = notebook(RIGHT, output="x" * 100_000_000)
    found = read(tmp_path, {"Ada.zip": zipped({"film.mp4": bytes(60_000_000), "a.ipynb": huge})})
    assert [each.cells for each in found.notebooks] == [[RIGHT]] and not found.problems
    assert "film.mp4" in found.notes[0] and sum(map(len, found.files.values())) < 1000


def test_code_and_endless_zips_have_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(work, "MOST_UNPACKED", 20_000_000)
    deep = zipped({"a.txt": ""})
    for _ in range(6):
        deep = zipped({"z.zip": deep})
    files = {
        "a.ipynb": GOOD,
        "long.py": "#" * 6_000_000,
        "deep.zip": deep,
        "big.zip": bytes(30_000_000),
    }
    found = read(tmp_path, {"Ada.zip": zipped(files)})
    assert [each.path for each in found.notebooks] == ["Ada.zip/a.ipynb"]
    for reason in ("too many zips", "unpacks to over 20 MB", "limit of 5 MB"):
        assert reason in " ".join(found.problems)


def test_a_zip_cannot_write_outside_the_scratch_folder(tmp_path):
    names = ["../../a.py", "..\\..\\b.py", "/c.py", "C:\\d.py", "x/../../../e.py"]
    found = read(tmp_path, {"Ada.zip": zipped(dict.fromkeys(names, ""))})
    paths = ["a.py", "b.py", "c.py", "C_/d.py", "x/e.py"]
    assert set(found.files) == {f"Ada.zip/{path}" for path in paths}


@pytest.mark.parametrize(
    ("fault", "phrase"),
    [
        ("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))", "too large"),
        ("judging.Judge = None", "cannot run"),
        ("raise SystemExit", "has ended"),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs fork, and a limit on the size of files")
def test_a_fault_of_the_machine_stops_the_run(fault, phrase, tmp_path, monkeypatch):
    in_the_warden(monkeypatch, fault)
    with pytest.raises(OSError, match=phrase):
        grade(write(tmp_path, {"Ada.ipynb": GOOD}), [2], progress=False)


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("how", ["interrupt", "kill"])
def test_however_the_run_ends_nothing_is_left(how, tmp_path):
    if how == "interrupt" and os.name == "nt":
        pytest.skip("Ctrl+C cannot be sent to one process")
    scratch, started = tmp_path / "scratch", tmp_path / "started"
    scratch.mkdir()
    cell = f"""import subprocess, sys, time
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"], start_new_session=True)
open({str(started)!r}, "w")
while True: time.sleep(1)"""
    write(tmp_path, {"class/Ada.ipynb": notebook(RIGHT, *[cell] * 9)})
    env = os.environ | dict.fromkeys(["TMPDIR", "TEMP"], str(scratch))
    # A test that is run in the background inherits an order to ignore Ctrl+C.
    program = "import signal, runpy; signal.signal(2, signal.default_int_handler)\n"
    program += "runpy.run_module('puzzlekit', run_name='__main__')"
    command = [sys.executable, "-c", program, "grade", "class", "--lessons", "2"]
    run = psutil.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL)
    wait_for(started.exists)
    family = run.children(recursive=True)
    assert len(family) >= 3 and any(scratch.iterdir())
    run.kill() if how == "kill" else run.send_signal(2)
    assert run.wait(60) == 130 or how == "kill"

    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(is_gone, family)))
    assert not any(scratch.iterdir()) and not (tmp_path / "marks.csv").exists()
