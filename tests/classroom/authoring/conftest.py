import pytest
from own_work import WEEK, save

from puzzlekit.classroom.authoring.handout import read_handout


@pytest.fixture(autouse=True)
def empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def week(tmp_path_factory):
    return read_handout(save(tmp_path_factory.mktemp("teacher") / "week.ipynb", WEEK))
