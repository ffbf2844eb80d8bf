"""What came of one case and of a whole check, and how that is shown: as a box, or else as text."""

import html
import math
import re
import sys
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal

from puzzlekit.course.exercise import Case, Example
from puzzlekit.course.guard import LINES, Guard, Stopped, Trouble

Status = Literal["passed", "failed", "not started"]
Row = tuple[str, str]  # a label, and some code or a value

COLOURS = {"passed": "#009E73", "failed": "#D55E00", "not started": "#8A8A8A", "": "#59C5C7"}
SIGNS = {"passed": "✔", "failed": "✘", "not started": "○"}


@dataclass
class Attempt:
    """What a function did with one case."""

    example: Example
    yours: Any = None
    #: What kind of value that was, before a generator or an array was made into a list.
    kind: str = ""
    printed: str = ""
    #: The arguments after the call, if it changed them.
    after: Case | None = None
    error: BaseException | None = None
    trouble: Trouble | None = None
    #: What the exercise's judge said.
    detail: str = ""
    #: How many lines it ran.
    lines: float = 0


@dataclass(repr=False)
class Verdict:
    """How an answer did. It is truthy only if the answer passed."""

    name: str
    status: Status
    message: str
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    draw: Callable[[], Any] | None = None
    #: For a failed answer, which `Trouble` it has.
    kind: str = ""
    #: The kind of the first slip that the recorded run showed, if any.
    cause: str = ""
    #: The earlier exercises for which the kit's own answer stood in.
    lent: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return f"<{self.name}: {self.status}>"

    def __str__(self) -> str:
        return as_text(self.title, self.message.splitlines(), self.rows, self.notes)

    def _ipython_display_(self) -> None:
        """Show nothing at the end of a cell, because `check` has shown the feedback already."""

    @property
    def title(self) -> str:
        return f"{self.name}: {'not right yet' if self.status == 'failed' else self.status}"

    def show(self) -> None:
        show(self.title, self.message.splitlines(), self.rows, self.notes, self.status)
        if self.draw and in_notebook():
            import_module("matplotlib.figure")  # It loads far more slowly under the guard.
            with suppress(Exception, Stopped):  # a wild answer may be impossible to draw
                if (picture := Guard(5 * LINES, library_lines=math.inf).run(self.draw)) is not None:
                    display(picture)


def show(
    title: str,
    lines: Sequence[str] = (),
    rows: Sequence[Row] = (),
    notes: Sequence[str] = (),
    status: str = "",
    unseen: Sequence[str] = (),
) -> None:
    """Show a message. Words between backticks are code. A notebook only saves what is `unseen`."""
    box = in_box(title, paragraphs(lines) + table(rows) + paragraphs(notes), status)
    text = as_text(title, lines, rows, [*notes, *unseen])
    # Jupyter would set what stands between two dollar signs as mathematics.
    both = {"text/plain": text, "text/html": box.replace("$", "<span>$</span>")}
    display(both if in_notebook() else text, raw=True)


def table(rows: Sequence[Row]) -> str:
    return "".join(
        f'<div style="display:flex;margin-top:4px"><span style="min-width:8em">{html.escape(label)}'
        '</span><span style="font-family:monospace;white-space:pre-wrap;overflow-wrap:anywhere">'
        f"{html.escape(value)}</span></div>"
        for label, value in rows
    )


def display(thing: Any, raw: bool = False) -> None:
    """Show a thing as a notebook would. Text is printed, in the letters that the screen has."""
    if in_notebook() and not isinstance(thing, str):
        import_module("IPython.display").display(thing, raw=raw)
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(str(thing).encode(encoding, "replace").decode(encoding))


def as_text(title: str, lines: Sequence[str], rows: Sequence[Row], notes: Sequence[str]) -> str:
    width = max((len(label) for label, _ in rows), default=0) + 2
    table = [f"{label:{width}}" + value.replace("\n", "\n" + " " * width) for label, value in rows]
    body = [*lines, *(textwrap.indent(row, "  ") for row in table), *notes]
    return "\n".join([title, *(textwrap.indent(line, "  ") for line in body)])


def with_code(text: str) -> str:
    """Text as HTML, with the words between backticks set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))


def paragraphs(texts: Sequence[str]) -> str:
    return "".join(f'<div style="margin-top:4px">{with_code(text)}</div>' for text in texts)


def in_box(title: str, content: str, status: str) -> str:
    heading = html.escape(f"{SIGNS.get(status, '')} {title}".strip())
    return (
        f'<div style="border-left:5px solid {COLOURS[status]};background:{COLOURS[status]}1c;'
        f'padding:8px 12px;max-width:60em"><b>{heading}</b>{content}</div>'
    )


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell is not None and type(shell).__name__ != "TerminalInteractiveShell"
