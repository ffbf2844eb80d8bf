"""`progress` after a restart."""

import json
import sys

import pytest
from learner_cells import run_cell, worked_def

from puzzlekit import saving
from puzzlekit.classroom.desktop import folder
from puzzlekit.course import history

NOTEBOOK = "exercises/02-where-is-a-triangle.ipynb"
START = "from puzzlekit.course import check, progress\n"
WRONG = "def slide(shape, down, across):\n    return shape"


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "exercises").mkdir()
    (tmp_path / NOTEBOOK).write_bytes((folder.material() / NOTEBOOK).read_bytes())
    (tmp_path / folder.RECORD).write_text("{}", encoding="utf-8")
    monkeypatch.chdir(tmp_path / "exercises")
    return tmp_path


def save(home, name, source, output=None):
    notebook = json.loads((home / NOTEBOOK).read_text(encoding="utf-8"))
    [cell] = [cell for cell in notebook["cells"] if f"def {name}(" in "".join(cell["source"])]
    cell["source"] = source
    if output:
        cell["outputs"] = [{"output_type": "display_data", "data": {"text/plain": output}}]
    (home / NOTEBOOK).write_text(json.dumps(notebook), encoding="utf-8")


def check(name, source):
    return run_cell(f"{START}{source}\nverdict = check({name})", {})["verdict"]


@pytest.fixture
def after_restart(capsys):
    def progress(call="progress(2)"):
        capsys.readouterr()
        run_cell(START + call, {})
        return capsys.readouterr().out

    return progress


def test_each_exercise_is_told_as_it_stands(home, after_restart):
    for name, source in [(n, worked_def(n)) for n in ("is_up", "neighbours")] + [("slide", WRONG)]:
        check(name, source)
        save(home, name, source)
    save(home, "is_up", worked_def("is_up") + "  # a comment changes nothing")
    save(home, "neighbours", worked_def("neighbours").replace("+ 1", "+ 2"))
    save(home, "perimeter", worked_def("perimeter"))
    text = after_restart()
    for line in [
        "1 of 6 passed, 1 of them earlier",
        "is_up: passed earlier",
        "neighbours: changed since",
        "slide: not right at its last check",
        "perimeter: written",
        "in_one_piece: not started",
    ]:
        assert line in text
    assert after_restart("progress()") == text


def test_a_pass_counts_once_its_answer_is_saved_but_not_after_a_reset(home, after_restart):
    check("is_up", worked_def("is_up"))
    text = after_restart()
    assert "0 of 6 passed" in text and "is_up: passed earlier, but that answer is not in" in text
    save(home, "is_up", worked_def("is_up"))
    assert "1 of 6 passed" in after_restart()
    check("is_up", worked_def("is_up"))
    (home / NOTEBOOK).write_bytes((folder.material() / NOTEBOOK).read_bytes())
    assert "is_up: not started" in after_restart()


def test_a_failure_and_its_hints_are_recorded_for_a_room(home, after_restart, monkeypatch):
    def entry():
        return history.Record("checks").entries["is_up"]

    run_cell("from puzzlekit.course import hint\nhint('is_up')\nhint('is_up')", {})
    assert entry() == {"hints": 2} and "is_up: not started" in after_restart()
    wrong = "def is_up(cell):\n    row, col = cell  # mine\n    (row + col) % 2 == 0"
    verdict = check("is_up", wrong)
    after_restart(f"{wrong}\nprogress(2)")
    failure = entry()["failure"]
    assert wrong in failure["cell"] and failure["message"] == verdict.message
    assert failure["cause"] == verdict.cause != ""
    first = entry()["time"]
    monkeypatch.setattr(history.time, "time", lambda: first + 60)
    check("is_up", wrong + " + 1")
    assert (entry()["since"], entry()["time"]) == (first, pytest.approx(first + 60, abs=0.01))
    monkeypatch.setattr(history.time, "time", lambda: first + 86_400)
    check("is_up", wrong)
    assert entry()["since"] == entry()["time"]
    check("is_up", worked_def("is_up"))
    assert (entry()["passed"], entry()["failure"], entry()["hints"]) == (True, None, 2)


def test_a_folder_with_no_record_goes_by_its_saved_outputs(home, after_restart):
    save(home, "is_up", worked_def("is_up"), ["is_up: passed\n", "  Right on all 65 cases."])
    save(home, "slide", WRONG, "slide: not right yet\n")
    (home / "exercises" / "broken.ipynb").write_text("{", encoding="utf-8")
    text = after_restart()
    assert "is_up: passed earlier, says its saved output" in text and "slide: written" in text


def test_a_read_only_folder_or_a_damaged_record_stops_nothing(home, after_restart, monkeypatch):
    def refuse(path, content):
        raise PermissionError(path)

    (home / "exercises" / ".puzzlekit-checks.json").write_text("[1", encoding="utf-8")
    monkeypatch.setattr(saving, "write", refuse)
    assert check("is_up", worked_def("is_up"))
    assert "is_up: not started" in after_restart()


def test_nothing_is_written_into_the_kits_own_copy(monkeypatch):
    monkeypatch.setattr(history, "in_notebook", lambda: True)
    for place in (folder.material(), folder.material() / "solutions"):
        monkeypatch.chdir(place)
        assert check("is_up", worked_def("is_up"))
    assert list(folder.material().glob("*/.puzzlekit-*.json")) == []


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Before 3.14 the `def` itself fails.")
def test_an_undefined_type_hint_does_no_harm(home, after_restart):
    source = worked_def("is_up").replace("(cell):", "(cell: Cell) -> Truth:")
    assert check("is_up", source)
    assert not check("is_up", source.replace("== 0", "== 1"))
    assert "is_up: passed" in after_restart(f"{source}\nprogress(2)")
