"""`solve` and `grade` on the command line."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.cli import main
from puzzlekit.tiling.notation import board_text

DOMINO = [(0, 0), (0, 1)]
TEE = [(0, 0), (0, 1), (0, 2), (1, 1)]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(puzzle, name="puzzle.txt"):
    Path(name).write_text(puzzle.to_text(), encoding="utf-8")
    return name


@pytest.mark.parametrize("words", [["B7"], ["b07"], ["B 07"], ["B", "7"]])
def test_solve_prints_a_cards_solution(words, capsys):
    assert main(["solve", *words]) == 0
    assert board_text(pk.solve(ubongo.card("B7"))) in capsys.readouterr().out


def test_a_file_wins_over_a_card_of_the_same_name(capsys):
    assert main(["solve", saved(pk.Puzzle("square", [DOMINO], [DOMINO]), "A1")]) == 0
    assert "1 1" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("tiles", "said"),
    [([DOMINO, DOMINO], "No solution. Every way"), ([DOMINO], "2 squares, but the board has 4")],
)
def test_no_solution_exits_1_and_gives_areas_that_differ(tiles, said, capsys):
    assert main(["solve", saved(pk.Puzzle("square", [TEE], tiles))]) == 1
    assert said in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "cause"),
    [("C1", "A1-A32 and B1-B32"), ("gone.txt", "gone.txt"), ("folder", "folder"), ("", "no card")],
)
def test_a_bad_name_exits_2(name, cause, capsys):
    Path("folder").mkdir()
    assert main(["solve", name]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("content", [b"", bytes(range(256)), b"grid: cubes\nboard\n##\ntile\n##"])
def test_a_bad_file_exits_2_with_a_planned_message(content, capsys):
    Path("bad.txt").write_bytes(content)
    assert main(["solve", "bad.txt"]) == 2
    message = capsys.readouterr().err
    assert message.startswith("puzzlekit solve: ") and "Unexpected" not in message


@pytest.mark.parametrize(("error", "code"), [(MemoryError, 2), (KeyboardInterrupt, 130)])
def test_a_failure_while_solving_is_not_taken_for_no_solution(error, code, monkeypatch):
    def fail(puzzle):
        raise error

    monkeypatch.setattr("puzzlekit.cli.puzzles.solve", fail)
    assert main(["solve", "A1"]) == code


@pytest.mark.parametrize("code_page", ["cp437", "cp1252"])
def test_solve_works_on_a_windows_code_page(code_page):
    def run(name):
        command = [sys.executable, "-m", "puzzlekit", "solve", name]
        env = os.environ | {"PYTHONIOENCODING": code_page}
        return subprocess.run(command, env=env, capture_output=True, encoding=code_page)

    done = run(saved(pk.Puzzle("square", [DOMINO], {"Ż": DOMINO}, name="Łucja"), "Żółć.txt"))
    assert (done.returncode, done.stderr) == (0, "")
    assert "1 1" in done.stdout
    missing = run("Łódź.txt")
    assert missing.returncode == 2 and "Traceback" not in missing.stderr


def test_grade_passes_on_its_options_and_keeps_earlier_marks(capsys):
    Path("class").mkdir()
    answer = (
        "def neighbours(cell):\n"
        "    r, c = cell\n"
        "    return [(r, c - 1), (r, c + 1), (r - 1 if (r + c) % 2 else r + 1, c)]"
    )
    work = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(answer)])
    nbformat.write(work, "class/Ada.ipynb")
    Path("marks.csv").write_bytes(b"edited by the teacher")

    assert main(["grade", "class", "--semicolon", "--lessons", "2", "--jobs", "1"]) == 0
    head, row = Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()
    marks = dict(zip(head.split(";"), row.split(";"), strict=True))
    assert (marks["pupil"], marks["neighbours"], marks["total"]) == ("Ada", "1", "1")
    assert Path("marks-old-1.csv").read_bytes() == b"edited by the teacher"
    assert "Ada" in Path("marks.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["gone"], "gone"), ([".", "--csv", "."], "not a file"), ([".", "--csv", "a.html"], "both")],
)
def test_grade_refuses_before_it_marks(arguments, cause, capsys):
    assert main(["grade", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert not list(Path().iterdir())
