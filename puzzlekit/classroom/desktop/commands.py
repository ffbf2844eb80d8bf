"""Write a command so that it works where the user reads it."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

POSIX, POWERSHELL, COMMAND_PROMPT = "a terminal", "PowerShell", "Command Prompt"


def shell() -> str:
    """Of the two shells of Windows, only Command Prompt sets PROMPT."""
    if sys.platform != "win32":
        return POSIX
    return COMMAND_PROMPT if "PROMPT" in os.environ else POWERSHELL


def quoted(word: str | Path) -> str:
    """A path or a name as one word of a command."""
    word = str(word)
    if shell() == POSIX:
        return shlex.quote(word)
    if re.fullmatch(r"[\w.:\\/=-]+", word):
        return word
    if shell() == POWERSHELL:  # It takes curly quotes for quotes too.
        return "'" + re.sub("(['‘’])", r"\1\1", word) + "'"
    return f'"{word}"'


def module_command(python: str, arguments: str) -> str:
    """`python -m ...`. PowerShell takes a quoted program for mere text, unless it follows &."""
    call = "& " if shell() == POWERSHELL and quoted(python) != python else ""
    return f"{call}{quoted(python)} -m {arguments}"


def in_a_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


def program() -> str:
    """What the user types to run this copy of the kit."""
    if in_a_notebook():
        return "%run -m puzzlekit"
    if "PUZZLEKIT_COMMAND" in os.environ:  # set by start.py
        return os.environ["PUZZLEKIT_COMMAND"]
    found = shutil.which("puzzlekit")
    if found and Path(found).resolve().parent == Path(sysconfig.get_path("scripts")).resolve():
        return "puzzlekit"
    return module_command(sys.executable, "puzzlekit")
