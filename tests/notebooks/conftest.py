import runpy
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def refresh(pytestconfig):
    """The functions of tools/refresh.py."""
    return SimpleNamespace(**runpy.run_path(pytestconfig.rootpath / "tools" / "refresh.py"))
