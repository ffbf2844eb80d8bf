import pytest

from puzzlekit.classroom.runner import pool

PROGRAM = """from puzzlekit.classroom.runner import confinement, judging, pool
{code}
pool._become_supervisor(*arguments)"""


@pytest.fixture
def in_supervisors(monkeypatch):
    """Have some code run in each supervisor as it starts. A forked worker inherits its effect."""

    def arrange(code):
        program = PROGRAM.format(code=code)
        monkeypatch.setattr(pool, "_become_supervisor", lambda *a: exec(program, {"arguments": a}))

    return arrange
