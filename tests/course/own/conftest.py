from collections import Counter

import pytest
from own_work import WEEK, save

from puzzlekit.course import learner, lessons
from puzzlekit.course.desktop import folder
from puzzlekit.course.own import setting
from puzzlekit.course.own.handout import read_handout


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lessons, "_in_use", None)
    monkeypatch.setattr(folder, "_in_class_notebook", False)
    monkeypatch.setattr(learner, "_hints_given", Counter())
    monkeypatch.setattr(setting, "_set_so_far", {})


@pytest.fixture(scope="session")
def week(tmp_path_factory):
    return read_handout(save(tmp_path_factory.mktemp("teacher") / "week.ipynb", WEEK))
