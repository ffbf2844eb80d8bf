"""A few small tasks of the tests' own, beside those of the lessons."""

import pytest
from sample_tasks import start_session


@pytest.fixture
def sample_tasks(monkeypatch, tmp_path):
    start_session()
    monkeypatch.chdir(tmp_path)
