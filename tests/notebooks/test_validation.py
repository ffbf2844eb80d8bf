"""Strict nbval notices a changed number, picture or widget, and passes what is unchanged."""

import subprocess
import sys

import nbformat
import pytest

SETUP = """
import traitlets
from puzzlekit.pictures.picture import Picture
from puzzlekit.widgets.base import Activity

def triangle(height):
    picture = Picture("A triangle", size=(1, 1))
    picture.add_subplot(xlim=(0, 9), ylim=(0, 9)).fill([0, 1, 2], [0, height, 0])
    return picture

class Counter(Activity):
    _esm = "export default {}"
    count = traitlets.Int().tag(sync=True)
    def describe(self): return "A counter"
    def picture(self): return triangle(1)
"""
CELLS = {"number": "6 * 7", "picture": "triangle(7)", "widget": "Counter(count=7)"}


@pytest.fixture(scope="module")
def report(refresh, tmp_path_factory):
    """What nbval says of a notebook with each cell twice, the second changed since it was saved."""
    path = tmp_path_factory.mktemp("nbval") / "lesson.ipynb"
    sources = [SETUP, *CELLS.values(), *CELLS.values()]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    refresh.save(nbformat.v4.new_notebook(cells=cells), path)
    refresh.refresh(path)
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells[-len(CELLS) :]:
        cell.source = cell.source.replace("7", "8")
    refresh.save(notebook, path)
    command = [sys.executable, "-m", "pytest", "-v", "--nbval", "--nbval-current-env", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, errors="replace")
    return done.stdout


@pytest.mark.parametrize("kind", CELLS)
def test_nbval_fails_on_a_changed(kind, report):
    unchanged = 1 + list(CELLS).index(kind)
    changed = unchanged + len(CELLS)
    assert f"Cell {unchanged} PASSED" in report
    assert f"Cell {changed} FAILED" in report
    assert f"Cell {changed}: Cell outputs differ" in report
