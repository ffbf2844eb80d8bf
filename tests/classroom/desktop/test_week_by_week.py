"""Handing out some lessons only, with the real course."""

import json
import re

import pytest
from learner_cells import run_cell

from puzzlekit.classroom.desktop import folder
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.cli import main
from puzzlekit.course import lessons, reveal, session
from puzzlekit.text.notebooks import read_cells

START, FIRST = "notebooks/00-start.ipynb", "notebooks/01-ubongo.ipynb"
OWN = {"Week-1.ipynb": b'{"cells": [{"source": "use_exercises()"}]}'}


def numbers(place):
    return sorted({int(path.name[:2]) for path in place.glob("*/[0-9][0-9]-*")})


def dangling(place):
    pages = [path for path in place.glob("*/*") if path.suffix in (".ipynb", ".md")]
    link = re.compile(r"""(?:\]\(|href=\\?")([\w./-]+\.(?:ipynb|md))""")
    found = [p.parent / to for p in pages for to in link.findall(p.read_text(encoding="utf-8"))]
    assert found
    return [path for path in found if not path.exists()]


@pytest.mark.parametrize("for_class", [True, False])
def test_lessons_come_week_by_week_and_no_link_dangles(tmp_path, for_class):
    folder.init(tmp_path, for_class, ["1", "9"])
    assert folder.init(tmp_path) == folder.Changes()  # as `lab` does
    with pytest.raises(ValueError, match="no lesson '2'"):
        folder.reset(tmp_path, "2")
    assert folder.reset(tmp_path, "1") == {}
    assert (numbers(tmp_path), dangling(tmp_path)) == ([0, 1, 9], [])

    changes = folder.init(tmp_path, lessons=["2"])
    assert changes.edited == changes.outdated == [] and START in changes.renewed
    assert (numbers(tmp_path), dangling(tmp_path)) == ([0, 1, 2, 9], [])
    assert b"](02-where-is-a-triangle.ipynb)" in (tmp_path / START).read_bytes()


def test_next_week_keeps_what_a_pupil_saved_and_blames_nobody(tmp_path):
    folder.init(tmp_path, True, ["1"])
    saved = {START: (tmp_path / START).read_bytes() + b"\n"}
    saved[FIRST] = (tmp_path / FIRST).read_bytes().replace(b"import", b"# mine\\nimport", 1)
    for name, content in saved.items():
        (tmp_path / name).write_bytes(content)
    changes = folder.init(tmp_path, lessons=["2"])
    assert (changes.edited, changes.outdated) == ([FIRST], [])
    assert saved == {name: (tmp_path / name).read_bytes() for name in saved}


def test_a_wrong_choice_writes_nothing_and_a_whole_copy_stays_whole(tmp_path):
    assert main(["init", str(tmp_path / "7b"), "--class", "--lessons", "77"]) == 2
    assert not (tmp_path / "7b").exists()
    folder.init(tmp_path)
    assert folder.init(tmp_path, lessons=["1"]) == folder.Changes()
    assert folder.read_choice(tmp_path)[1:] == lessons.names()


def test_a_teachers_notebook_is_put_back_and_reset_like_any_other(tmp_path):
    folder.init(tmp_path, True, ["1"], OWN)
    mine = tmp_path / "exercises" / "Week-1.ipynb"
    mine.write_bytes(b"my work")
    assert folder.reset(tmp_path, "1") == {}
    [backup] = folder.reset(tmp_path, "week-1").values()
    assert (backup.read_bytes(), mine.read_bytes()) == (b"my work", OWN[mine.name])
    mine.unlink()
    assert folder.init(tmp_path).added == ["exercises/Week-1.ipynb"]


@pytest.mark.parametrize("for_class", [True, False])
def test_a_notebook_sent_on_its_own_knows_whether_it_is_a_classs(
    tmp_path, monkeypatch, capsys, for_class
):
    monkeypatch.chdir(tmp_path)
    files = folder.course_files(for_class)
    for content in (files[f"exercises/{lesson}.ipynb"] for lesson in lessons.names()):
        assert not Notebook.from_cells("", read_cells(content)).own  # Marking sees no work.
        for cell in json.loads(content)["cells"]:
            imports = [line for line in cell["source"] if line.startswith("from puzzlekit.course ")]
            if any("reveal" in line for line in imports):
                session.start(session.Session())
                run_cell("".join(imports), {})
                reveal("neighbours")
                assert ("turned off" in capsys.readouterr().out) == for_class
    assert session.current().is_for_class() == for_class
