"""Tell a learner's code from the kit's and the libraries', and point at their line in an error."""

import dis
import linecache
import os
import re
import traceback
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple, TypeVar

E = TypeVar("E", bound=BaseException)

#: The kit's folder, and the standard library's. In a browser that one is a zip file.
NOT_THE_LEARNERS = (
    f"{Path(__file__).parents[1]}{os.sep}",
    f"{Path(re.__file__).parents[1]}{os.sep}",
)
#: Installed packages, the frozen part of Python, and code that a library generates or compiles.
LIBRARY = re.compile(r"[/\\](site|dist)-packages[/\\]|^<(frozen|class|decorator-gen)\b|\.p(yx|xd)$")
MOST_LINES = 3


class CodeLine(NamedTuple):
    """A line of a learner's code, in a cell or a file."""

    file: str
    number: int
    function: str

    @property
    def text(self) -> str:
        return linecache.getline(self.file, self.number).strip()[:200]


def is_learners(code: CodeType) -> bool:
    """Whether code is a learner's own. Give it `frame.f_code` or `function.__code__`."""
    # Python writes the methods of a dataclass or a named tuple itself.
    generated = code.co_qualname.startswith("__create_fn__") or code.co_varnames[:1] == ("_cls",)
    return not generated and _is_learners_file(code.co_filename)


@cache
def _is_learners_file(file: str) -> bool:
    return not file.startswith(NOT_THE_LEARNERS) and not LIBRARY.search(file)


def learners_lines(error: BaseException) -> list[CodeLine]:
    """The learner's lines that were running when an error struck. The innermost is last."""
    return [
        CodeLine(frame.f_code.co_filename, number or _line_before(frame), frame.f_code.co_name)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_learners(frame.f_code)
    ]


def _line_before(frame: FrameType) -> int:
    """The latest line number. The jump back to the top of a loop may have none of its own."""
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return lines[-1] if lines else frame.f_code.co_firstlineno


def instruction(frame: FrameType) -> str:
    """The name of the step of bytecode at which a frame stands."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]]


def error_words(error: BaseException) -> str:
    """An error's type and message, short and the same on every run."""
    words = f"{type(error).__name__}: {error}".removesuffix(": ")
    return re.sub(r" at 0x[0-9a-fA-F]+", "", words)[:300]


def blame_learner(error: E, sentence: str = "") -> E:
    """Make a notebook show an error as the learner's own lines and a sentence, and return it.

    Call it where the error is caught, before `raise`. The error keeps its type and traceback, and
    the sentence becomes a note on it. All of this survives the trip from a worker process.
    """
    if sentence:
        error.add_note(sentence)
    lines = list(dict.fromkeys(learners_lines(error)))[-MOST_LINES:]
    words = [f"{type(error).__name__}: {error}", *getattr(error, "__notes__", [])]
    # IPython asks an error for `_render_traceback_` before it draws a traceback of its own.
    vars(error)["_render_traceback_"] = partial(_short_traceback, lines, words)
    return error


def _short_traceback(lines: Sequence[CodeLine], words: Sequence[str]) -> list[str]:
    shown = [f"Your line {line.number}, in {line.function}:\n    {line.text}" for line in lines]
    return [*(text.rstrip() for text in shown), *words]
