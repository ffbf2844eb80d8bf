"""A few small tasks of the tests' own, in place of those of the lessons."""

import pytest
from sample_tasks import PRACTICE

from puzzlekit.course import learner, lessons


@pytest.fixture
def sample_tasks(monkeypatch, tmp_path):
    monkeypatch.setattr(lessons, "find_practice", {task.name: task for task in PRACTICE}.get)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_hints_given_yet():
    learner._hints_given.clear()
