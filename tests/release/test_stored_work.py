"""What users stored with a release still opens: their folder, their lessons and their answers."""

import csv
import doctest
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from release_surface import FOR_MAINTAINERS

from puzzlekit.classroom.desktop import folder
from puzzlekit.cli import main
from puzzlekit.course import copies

ARCHIVES = [
    record.with_suffix(".zip") for record in sorted(Path(__file__).parent.glob("???????.json"))
]
with_teachers_files = pytest.mark.parametrize(
    "released",
    [each for each in ARCHIVES if each.stem != "ea301e3"],
    indirect=True,
    ids=lambda a: a.stem,
)
BLANK = b"...  # your code here"
EXERCISE = "exercises/02-where-is-a-triangle.ipynb"
RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for name in sys.argv[1:]:
    shell.reset()
    with open(name, encoding="utf-8") as file:
        for cell in json.load(file)["cells"]:
            if cell["cell_type"] == "code":
                shell.run_cell("".join(cell["source"]), store_history=True).raise_error()
"""


def contents(place):
    files = filter(Path.is_file, place.rglob("*"))
    return {path.relative_to(place).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(params=ARCHIVES, ids=lambda archive: archive.stem)
def released(request, tmp_path, monkeypatch):
    with zipfile.ZipFile(request.param) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setenv("PYTHONUTF8", "1")
    return tmp_path


@pytest.mark.parametrize("copy", ["mine", "class"])
def test_a_released_folder_upgrades_with_nothing_changed(released, copy):
    place = released / copy
    answered = (place / EXERCISE).read_bytes().replace(BLANK, b"return 1", 1)
    (place / EXERCISE).write_bytes(answered)
    (place / "notebooks" / "fish.txt").write_bytes(b"##\n")
    before = contents(place)

    changes = folder.init(place)

    after = contents(place)
    old_notes, new_notes = (json.loads(files.pop(folder.RECORD)) for files in (before, after))
    assert after.items() >= before.items() and new_notes.items() >= old_notes.items()
    assert set(after) == set(before) | set(changes.added)
    assert EXERCISE in changes.edited + changes.outdated
    assert set(changes.edited) <= {EXERCISE}  # The kit's own changes are not laid on the learner.
    assert copies.is_class_copy(place) == (copy == "class") != (place / "solutions").exists()

    assert main(["reset", EXERCISE, "--dir", copy]) == 0
    assert list(contents(place / "backups").values()) == [answered]


def run_cells(place, pattern="*.ipynb"):
    names = sorted(path.name for path in place.glob(pattern))
    command = [sys.executable, "-c", RUN_CELLS, *names]
    done = subprocess.run(command, cwd=place, capture_output=True, encoding="utf-8")
    assert names and done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def test_the_released_lessons_run(released):
    assert "[state " in run_cells(released / "mine" / "notebooks")


def test_the_released_worked_answers_pass(released, request):
    printed = run_cells(released / "mine" / "solutions")
    record = request.node.callspec.params["released"].with_suffix(".json")
    assert [
        n for n in json.loads(record.read_bytes())["exercises"] if f"{n}: passed" not in printed
    ] == []


def test_the_released_manuals_examples_run(released):
    """Their wording may change, but not whether they raise an error, nor of which kind."""
    pages = sorted(
        page for page in released.glob("manual/*.md") if page.name not in FOR_MAINTAINERS
    )
    assert pages
    for page in pages:
        names = {"__name__": "__main__"}
        for example in doctest.DocTestParser().get_examples(page.read_text(encoding="utf-8")):
            if example.exc_msg is None:
                exec(example.source, names)
                continue
            with pytest.raises(Exception) as caught:
                exec(example.source, names)
            kind = example.exc_msg.partition(":")[0].rpartition(".")[2]
            assert kind in [base.__name__ for base in caught.type.__mro__], example.source


@with_teachers_files
def test_a_folder_remembers_what_was_handed_out(released):
    place = released / "weekly"
    own = (place / "exercises" / "week-1.ipynb").read_bytes()
    (place / "exercises" / "week-1.ipynb").unlink()
    assert main(["init", "weekly", "--lessons", "3"]) == 0
    assert sorted(path.name[:2] for path in place.glob("exercises/[0-9]*")) == ["01", "02", "03"]
    assert (place / "exercises" / "week-1.ipynb").read_bytes() == own


@with_teachers_files
def test_progress_knows_the_released_checks(released):
    command = [sys.executable, "-c", "from puzzlekit.course import progress; progress(2)"]
    said = subprocess.check_output(command, cwd="weekly/exercises", encoding="utf-8")
    assert "is_up: passed earlier" in said and "neighbours: not right at its last check" in said


def totals(*arguments):
    assert main(["grade", "handed-in", *arguments]) == 0
    with Path("marks.csv").open(encoding="utf-8-sig") as file:
        return {row["pupil"]: row["total"] for row in csv.DictReader(file)}


@with_teachers_files
def test_a_released_handout_is_checked_and_marked(released):
    handout = Path("teacher/week-1-pupils.ipynb").read_bytes()
    Path("handed-in").mkdir()
    for pupil, rows in {"Ada": "row", "Bo": "abs(row)"}.items():  # Only a hidden case tells.
        answer = f"return {{({rows}, -col) for row, col in shape}}".encode()
        Path("handed-in", f"{pupil}.ipynb").write_bytes(handout.replace(BLANK, answer, 1))
    assert run_cells(released / "handed-in").count("✔ mirror: passed") == 2
    assert totals("--exercises", "teacher/week-1.ipynb") == {"Ada": "1", "Bo": "0"}


@with_teachers_files
def test_a_released_teachers_notebook_is_handed_out_again(released):
    assert main(["handout", "teacher/week-1.ipynb", "-o", "again/week-1.ipynb"]) == 0
    said = run_cells(released / "again")
    assert "mirror: not started" in said and "of_colour: not started" in said


@with_teachers_files
def test_a_released_quiz_is_marked(released):
    key = json.loads(Path("quiz/teacher/key.json").read_bytes())
    Path("handed-in").mkdir()
    for version, known in zip(key["versions"], [12, 5], strict=True):
        name = f"{version['stem']}.ipynb"
        text = Path("quiz/pupils/notebooks", name).read_text(encoding="utf-8")
        for number, question in enumerate(version["questions"][:known], start=1):
            text = re.sub(rf'(?<=answer_{number} = \\")', question["answer"], text)
        Path("handed-in", name).write_text(text, encoding="utf-8")
    assert totals("--quiz", "quiz") == {"Ada King": "12", "Łucja Żak": "5"}
