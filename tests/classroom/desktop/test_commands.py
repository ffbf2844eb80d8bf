"""A command that the kit prints works where it is read."""

import subprocess

import pytest

from puzzlekit.classroom.desktop import commands

PYTHON = r"C:\Users\Jo O'Neil\kit\python.exe"


@pytest.mark.parametrize(
    ("shell", "python", "expected"),
    [
        (commands.POWERSHELL, PYTHON, r"& 'C:\Users\Jo O''Neil\kit\python.exe' -m pip"),
        (commands.POWERSHELL, r"C:\kit\python.exe", r"C:\kit\python.exe -m pip"),
        (commands.POWERSHELL, r"C:\R&D\python.exe", r"& 'C:\R&D\python.exe' -m pip"),
        (commands.COMMAND_PROMPT, PYTHON, f'"{PYTHON}" -m pip'),
        (commands.POSIX, "/my kit/python", "'/my kit/python' -m pip"),
    ],
)
def test_a_program_is_quoted_as_its_shell_needs(monkeypatch, shell, python, expected):
    monkeypatch.setattr(commands, "shell", lambda: shell)
    assert commands.module_command(python, "pip") == expected


@pytest.mark.parametrize("on_path", [True, False])
def test_the_command_in_a_message_can_be_typed(installed, tmp_path, on_path):
    env = installed.env | {"PATH": str(installed.executable.parent if on_path else tmp_path)}
    env["PROMPT"] = "$P$G"  # On Windows, shell=True means Command Prompt.
    here = {"cwd": tmp_path, "env": env, "encoding": "utf-8"}
    said = subprocess.check_output([installed.executable, "-m", "puzzlekit", "init", "a b"], **here)
    command = said.splitlines()[-1].removeprefix("Open it with: ")
    assert command.startswith("puzzlekit lab") == on_path
    assert "JupyterLab" in subprocess.check_output(f"{command} --help", shell=True, **here)


def test_in_a_notebook_the_command_is_a_cell(monkeypatch):
    import IPython

    monkeypatch.setattr(IPython, "get_ipython", lambda: type("Shell", (), {"kernel": None}))
    assert commands.program() == "%run -m puzzlekit"
