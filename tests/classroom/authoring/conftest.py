from collections import Counter

import pytest
from own_work import WEEK, save

from puzzlekit.classroom.authoring.handout import read_handout
from puzzlekit.course import copies, learner, lessons
from puzzlekit.course.own import setting


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lessons, "_in_use", None)
    monkeypatch.setattr(copies, "_in_class_notebook", False)
    monkeypatch.setattr(learner, "_hints_given", Counter())
    monkeypatch.setattr(setting, "_set_so_far", {})


@pytest.fixture(scope="session")
def week(tmp_path_factory):
    return read_handout(save(tmp_path_factory.mktemp("teacher") / "week.ipynb", WEEK))
