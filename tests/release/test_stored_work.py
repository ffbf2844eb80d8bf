"""What users stored with a release still opens: their folder, their lessons and their answers."""

import doctest
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from puzzlekit.classroom.desktop import folder
from puzzlekit.cli import main
from puzzlekit.course import copies

ARCHIVES = sorted(Path(__file__).parent.glob("*.zip"))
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
    answered = (place / EXERCISE).read_bytes().replace(b"...  # your code here", b"return 1", 1)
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


def run_cells(place):
    names = sorted(path.name for path in place.glob("*.ipynb"))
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
    pages = sorted(released.glob("manual/*.md"))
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
