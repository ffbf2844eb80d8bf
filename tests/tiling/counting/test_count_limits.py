"""Long counts: their memory, their progress bar, and stopping them."""

import ast
import gc
import re
import sys
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
from count_boards import block, full_set, paired, slanted

import puzzlekit as pk
from puzzlekit.tiling import counting
from puzzlekit.tiling.counting import sweep


@pytest.fixture
def short_fallback(monkeypatch):
    monkeypatch.setattr(counting, "SEARCH_EFFORT", 10_000)


def test_past_the_budget_the_count_is_refused_with_advice(short_fallback):
    with pytest.raises(pk.PuzzleError, match=r"budget is 20 MB.*memory_mb=80") as refusal:
        pk.count(paired(block(40, 40)), memory_mb=20)
    assert refusal.value.__context__ is None  # It would keep the states alive.


@pytest.mark.parametrize(
    ("puzzle", "megabytes"),
    [
        (paired(block(40, 40)), 20),
        (paired(block(16, 30)), 3),
        (full_set("square", [5], block(6, 10)), 3),
        (full_set("hex", [5], block(10, 11)), 30),
        (pk.Puzzle("square", [block(20, 20)], [block(1, 5)] * 40 + [block(2, 2)] * 50), 5),
        (paired(block(2, 500), "hex"), 4.2),
    ],
    ids=["dominoes", "big counts", "pentominoes", "pentahexes", "wide states", "long strip"],
)
def test_the_budget_is_kept(puzzle, megabytes, short_fallback):
    tracemalloc.start()
    with suppress(pk.PuzzleError):
        pk.count(puzzle, memory_mb=megabytes, progress=False)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert megabytes / 10 < peak / 1e6 < megabytes


def test_when_the_computer_runs_out_of_memory_the_search_takes_over(monkeypatch):
    def no_memory(*_):
        raise MemoryError

    monkeypatch.setattr("numpy.concatenate", no_memory)
    assert pk.count(paired(block(4, 4))) == 36


def test_a_wide_board_with_one_tiling_is_counted():
    assert pk.count(paired(slanted(22, 22), "triangle"), memory_mb=6) == 1


@pytest.mark.parametrize("megabytes", [0, -1, float("nan"), "500", None, True])
def test_the_budget_must_be_a_positive_number(megabytes):
    with pytest.raises(pk.PuzzleError, match="memory_mb should be a number above 0"):
        pk.count(paired(block(2, 2)), memory_mb=megabytes)


@pytest.mark.parametrize("megabytes", [float("inf"), 10**400])
def test_the_budget_may_be_endless(megabytes):
    assert pk.count(paired(block(2, 2)), memory_mb=megabytes) == 2


def test_only_long_work_shows_progress_and_only_on_stderr(monkeypatch, capsys):
    pk.count(paired(block(8, 8)))
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sweep, "QUIET_SECONDS", 0)
    pk.count(paired(block(8, 8)), progress=False)
    assert capsys.readouterr() == ("", "")
    assert pk.count(paired(block(8, 8))) == 12988816
    printed = capsys.readouterr()
    assert printed.out == "" and "of 64 cells" in printed.err


@pytest.mark.skipif(sys.platform == "emscripten", reason="A browser's kernel has no interrupt.")
def test_an_interrupt_frees_the_states_and_spoils_nothing():
    pk.count(paired(block(2, 2)))  # All that it imports is loaded.
    board, before = pk.Board(paired(block(16, 16))), sys.getprofile()

    def interrupt(*_):
        if tracemalloc.get_traced_memory()[0] > 2_000_000:
            raise KeyboardInterrupt

    tracemalloc.start()
    sys.setprofile(interrupt)
    try:
        with pytest.raises(KeyboardInterrupt) as kept:  # As Jupyter keeps the last traceback.
            pk.count(board)
    finally:
        sys.setprofile(before)
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert kept.tb and held < 600_000
    assert pk.count(board) == 2444888770250892795802079170816


def test_the_bar_starts_no_thread(monkeypatch):
    monkeypatch.setattr(sweep, "QUIET_SECONDS", 0)
    monkeypatch.setattr("tqdm.tqdm.monitor", None)
    monkeypatch.setattr("threading.Thread.start", lambda _: pytest.fail("A thread was started."))
    assert pk.count(paired(block(4, 4))) == 36


def test_no_array_leaves_its_width_to_the_computer():
    calls = [
        node
        for file in Path(counting.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in ("np.array", "np.arange", "np.zeros", "np.ones")
    ]
    texts = [ast.unparse(call) for call in calls]
    assert texts and not [t for t in texts if not re.search(r"(int\w+|bool|dtype)\)$", t)]
