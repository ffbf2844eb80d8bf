"""The checker outlives whatever a learner's function does, and says what happened."""

import builtins
import dataclasses
import gc
import subprocess
import sys
import time

import pytest
from learner_cells import notebook_up_to, run_cell, worked_def

from puzzlekit.course import guard, lessons
from puzzlekit.course.checker import assess
from puzzlekit.course.guard import Trouble

IMPATIENT = dataclasses.replace(lessons.find("neighbours"), lines=20_000)
PATIENT = dataclasses.replace(IMPATIENT, lines=guard.LINES)

RIGHT = run_cell(worked_def("neighbours"), notebook_up_to("neighbours"))["neighbours"]


def function(body):
    namespace = {}
    source = "def neighbours(cell):\n" + "".join(f"    {line}\n" for line in body.splitlines())
    exec(compile(source, "cell", "exec"), namespace)
    return namespace["neighbours"]


LOOPS = {
    "one line": "while True: pass",
    "counting": "n = 0\nwhile n >= 0:\n    n += 1",
    "catches Exception": "while True:\n try:\n  while True: pass\n except Exception: pass",
    "bare except": "while True:\n try:\n  while True: cell = 1\n except: pass",
    "catches BaseException": (
        "while True:\n try:\n  while True: cell = 1\n except BaseException as e: continue"
    ),
    "two bare excepts": (
        "while True:\n try:\n  while True:\n   try:\n    while True: cell = 1\n"
        "   except: pass\n except: pass"
    ),
    "swallows it and returns": "try:\n while True: cell = 1\nexcept: return []",
    "loops again in finally": "try:\n while True: cell = 1\nfinally:\n while True: cell = 2",
    "keeps what it caught": (
        "kept = []\nwhile True:\n try:\n  while True: pass\n"
        " except BaseException as e: kept.append(e)"
    ),
    "recursion in a bare except": "try: neighbours(cell)\nexcept: neighbours(cell)",
    "after too deep a recursion": "def f(): f()\ntry: f()\nexcept: pass\nwhile True: pass",
    "in the kit": (
        "import puzzlekit as pk\narea = [(n // 10, n % 10) for n in range(100)]\n"
        "list(pk.tilings(pk.Puzzle('square', [area], [[(0, 0), (0, 1)]] * 50)))"
    ),
    "in a library's loop": (
        "import heapq, itertools\nreturn heapq.nsmallest(2, itertools.repeat(1))"
    ),
    "sleeping": "import time\nwhile True: time.sleep(0.01)",
    "generator that never yields": "while True: pass\nyield cell",
    "comprehension": "import itertools\nreturn [n for n in itertools.count() if n < 0]",
}
OTHERS = {
    "recursion": ("return neighbours(cell)", "calls itself without end"),
    "endless generator": ("while True: yield cell", "had not finished"),
    "endless iterator": ("import itertools\nreturn itertools.count()", "had not finished"),
    "huge range": ("return range(10**12)", "had not finished"),
    "flood": ("while True: print(cell)", "flood"),
    "flood on stderr": ("import sys\nwhile True: print(cell, file=sys.stderr)", "flood"),
    "input": ("return input('Which cell? ')", "`input()`"),
    "input until it works": ("while True:\n try: return int(input())\n except: pass", "`input()`"),
    "exit": ("exit()", "`exit()`"),
    "quit": ("quit(1)", "`exit()`"),
    "sys.exit": ("import sys\nsys.exit('bye')", "`exit()`"),
    "BaseException": ("raise BaseException('odd')", "BaseException: odd"),
    "a list inside itself": ("found = []\nfound.append(found)\nreturn found", "without end"),
}


@pytest.fixture
def survive(capsys):
    """Assess a function's body, and see that nothing is left changed or printed."""

    def state():
        return sys.stdout, sys.stdin, sys.gettrace(), builtins.input, builtins.exit

    def run(exercise, body):
        before = state()
        verdict = assess(exercise, function(body), explain=exercise is PATIENT)
        assert state() == before
        assert capsys.readouterr() == ("", "")
        assert assess(PATIENT, RIGHT)
        return verdict

    return run


@pytest.mark.parametrize("body", LOOPS.values(), ids=LOOPS)
def test_an_endless_loop_is_stopped(body, survive):
    verdict = survive(IMPATIENT, body)
    assert (verdict.status, verdict.kind) == ("failed", Trouble.TOO_SLOW)


def test_the_guard_holds_when_it_strikes_during_a_garbage_collection(survive):
    usual = gc.get_threshold()
    gc.callbacks.append(lambda phase, info: None)
    gc.set_threshold(20)
    try:
        verdict = survive(IMPATIENT, LOOPS["recursion in a bare except"])
    finally:
        gc.callbacks.pop()
        gc.set_threshold(*usual)
    assert verdict.kind == Trouble.TOO_SLOW


@pytest.mark.parametrize(("body", "phrase"), OTHERS.values(), ids=OTHERS)
def test_other_runaways_are_named(body, phrase, survive):
    verdict = survive(PATIENT, body)
    assert verdict.status == "failed"
    assert phrase in verdict.message
    assert len(str(verdict)) < 1000


def test_a_loop_that_fills_the_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(guard, "MOST_BYTES", 3_000_000)
    hoarder = function("found = []\nwhile True: found.append(list(cell))")
    assert assess(PATIENT, hoarder, explain=False).kind == Trouble.TOO_BIG


def test_a_list_that_doubles_is_stopped(monkeypatch):
    monkeypatch.setattr(guard, "MOST_BYTES", 30_000_000)
    hoarder = function("found = [0]\nwhile len(found) < 10**8: found = found + found")
    assert assess(PATIENT, hoarder, explain=False).kind == Trouble.TOO_BIG


def test_the_budget_is_in_lines_whatever_the_clock_says(monkeypatch):
    def lines_used():
        counter, count = guard.Guard(1000), function("for n in range(100):\n    cell += n")
        counter.run(lambda: count(0))
        return 1000 - counter.lines

    usual, real = lines_used(), time.monotonic
    monkeypatch.setattr(guard, "monotonic", lambda: 1000 * real())
    assert lines_used() == usual == 202


def test_lines_that_each_do_a_great_deal_are_stopped_by_processor_time():
    counter = guard.Guard(10**9)
    counter.seconds = 0.05
    with pytest.raises(guard.Stopped):
        counter.run(lambda: function("while True: sum(range(10**5))")(0))
    assert counter.lines > 10**8


def test_a_big_budget_is_not_spent_on_a_small_case():
    names = run_cell(
        "rounds = 0\ndef count_queens(n, queens):\n global rounds\n while n: rounds += 1", {}
    )
    assert assess(lessons.find("count_queens"), names["count_queens"]).kind == Trouble.TOO_SLOW
    assert names["rounds"] < 1.1 * guard.LINES < lessons.find("count_queens").lines


def test_a_check_needs_no_thread_ctypes_or_psutil():
    script = (
        "import sys, threading; threading.Thread.start = None\n"
        "sys.modules.update(psutil=None, ctypes=None)\n"
        "from puzzlekit.course import check\n"
        "def is_up(cell): return sum(cell) % 2 == 0\n"
        "assert check(is_up)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_importing_and_sleeping_are_free(monkeypatch):
    monkeypatch.delitem(sys.modules, "this", raising=False)
    sleeper = function("import this, time\ntime.sleep(10**6)")
    guard.Guard(10).run(lambda: sleeper(0))


def test_interrupting_the_kernel_still_interrupts():
    with pytest.raises(KeyboardInterrupt):
        assess(PATIENT, function("raise KeyboardInterrupt"))
