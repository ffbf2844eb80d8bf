import shutil

import pytest
from room_driver import Browser, opened, prepare

ROSTER = "Name,Student ID\nAda King,101\nBo Lee,102\nCy <b>Day</b>,103\n"


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    home = tmp_path_factory.mktemp("prepared")
    (home / "class.csv").write_text(ROSTER, encoding="utf-8")
    assert prepare(home / "7b", "--roster", home / "class.csv", "--lessons", "2") == 0
    return home


@pytest.fixture
def folder(prepared, tmp_path):
    """A room with lesson 2 and three pupils, beside their class.csv."""
    return shutil.copytree(prepared, tmp_path / "school") / "7b"


@pytest.fixture
def server(folder):
    with opened(folder) as server:
        yield server


@pytest.fixture
def teacher(server):
    return server.teacher


@pytest.fixture
def ada(server, teacher):
    return Browser(server, teacher.code_of("Ada King"))


@pytest.fixture
def bo(server, teacher):
    return Browser(server, teacher.code_of("Bo Lee"))
