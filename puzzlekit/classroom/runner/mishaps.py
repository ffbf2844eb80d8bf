"""Say how a cell that went wrong may have cost an answer its mark."""

import builtins
import linecache
import re

from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.shell import Mishap
from puzzlekit.classroom.runner.stages import Ending
from puzzlekit.course.checking import advice
from puzzlekit.course.checking.verdict import Row, Verdict


def never_defined(name: str, mishap: Mishap, notebook: Notebook) -> Verdict:
    note = f"Cell {mishap.cell} did not get as far as defining `{name}`."
    return Verdict(name, "failed", *_told(mishap), notes=[note])


def notes(
    copies: list[Mishap], others: list[Mishap], used: set[str], notebook: Notebook
) -> list[str]:
    """Tell of the broken `copies` of an answer, and of `others` in cells with a name it uses."""
    names = used - vars(builtins).keys()
    suspects = copies + [
        mishap
        for mishap in others
        if mishap not in copies
        if names.intersection(re.findall(r"\w+", notebook.cells[mishap.cell - 1]))
    ]
    return [
        f"Cell {mishap.cell} went wrong, which may matter here. {_told(mishap)[0]}"
        for mishap in suspects[:3]
    ]


def _told(mishap: Mishap) -> tuple[str, list[Row]]:
    """A mishap in words, with the pupil's line."""
    cause = mishap.cause
    if isinstance(cause, Ending):
        return cause.value, []
    if not isinstance(cause, SyntaxError):
        return advice.error_message(cause), advice.learners_line(cause)
    line = cause.text or linecache.getline(cause.filename or "", cause.lineno or 0)
    rows = [(f"Your line {cause.lineno}", line.strip()[:200])] if line else []
    kind = type(cause).__name__.replace("_IncompleteInputError", "SyntaxError")  # newer Pythons
    return f"Python cannot read this code: `{kind}: {cause.msg}`.", rows
