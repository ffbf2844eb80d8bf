"""A teacher's week, with the built wheel and outside the checkout: hand out, answer, mark."""

import csv
import shutil

import nbformat

from puzzlekit.course import lessons
from puzzlekit.course.cells import blanked, worked


def fill_in(folder, lesson):
    """Type the worked answers over a notebook's stubs."""
    path = folder / "exercises" / f"{lesson}.ipynb"
    answers = {blanked(c): worked(c) for c in lessons.kit().lessons[lesson].code}
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = answers.get(cell.source, cell.source)
    nbformat.write(notebook, path)
    return path


def test_hand_out_a_class_copy_fill_in_answers_and_mark_them(installed, tmp_path):
    def run(*arguments):
        done = installed.run(*arguments, cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    run("init", "hand-out", "--class")
    hand_out, handed_in = tmp_path / "hand-out", tmp_path / "handed-in"
    peek = "from puzzlekit.course import reveal; reveal('neighbours')"
    assert "turned off" in installed.python("-c", peek, cwd=hand_out / "exercises").stdout
    assert "def neighbours" in installed.python("-c", peek, cwd=tmp_path).stdout

    triangles = "02-where-is-a-triangle"
    shutil.copytree(hand_out, handed_in / "Idle")
    diligent = shutil.copytree(hand_out, tmp_path / "diligent")
    for lesson in lessons.names():
        fill_in(diligent, lesson)
    shutil.make_archive(handed_in / "Łucja Żółć", "zip", diligent)
    shutil.copy(fill_in(hand_out, triangles), handed_in / "=Ada+1.ipynb")
    (handed_in / "Unlucky.zip").write_bytes(b"not a zip")

    run("grade", "handed-in", "--csv", "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["pupil"]: row for row in csv.DictReader(file)}
    everything = [exercise.name for exercise in lessons.all_exercises()]
    passed = {pupil: [n for n in everything if row[n] == "1"] for pupil, row in rows.items()}
    assert passed == {
        "Łucja Żółć": everything,
        "'=Ada+1": [exercise.name for exercise in lessons.exercises(triangles)],
        "Idle": [],
        "Unlucky": [],
    }
    assert all(int(row["total"]) == len(passed[pupil]) for pupil, row in rows.items())
    assert [pupil for pupil, row in rows.items() if row["problems"]] == ["Unlucky"]
    assert "Łucja Żółć" in (tmp_path / "marks.html").read_text(encoding="utf-8")
