"""The kinds of practice that a lesson's module lists in `PRACTICE`."""

import ast
import linecache
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from puzzlekit.course.checker import assess
from puzzlekit.course.checking.definitions import code_of, definition
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.text.words import digest

FIND_IT = "This function has a bug. Find it, change the code, and run the cell again."


@dataclass(eq=False)
class Prediction:
    """A question that the learner guesses at, before the cell's code answers it."""

    name: str
    _: KW_ONLY
    #: Shown with the answer. A blank line starts a new paragraph.
    why: str
    #: The answer that `why` explains. If the code gives another, `why` is left out.
    usual: Any = ...
    #: The words to choose from, if the question has such an answer.
    choices: Sequence[str] = ()
    #: Its name in released notebooks, if that name gave the answer away.
    formerly: str = ""


class Reading(Prediction):
    """Say what this code gives. Unlike a prediction, it can be worked out, so it is checked."""


@dataclass(eq=False)
class Simulation:
    """An estimate of one chance, which each learner makes with luck of their own."""

    name: str
    _: KW_ONLY
    question: str
    #: The line that a projector draws, and a sentence on how that number is known.
    chance: float
    why: str
    #: The mark of the lesson's experiment, which has just that chance. It is empty if each
    #: learner has an experiment of their own. `chance` is then only something to compare with.
    usual: str = ""


class CodeTask:
    """A task about one right function, `code`, which may use the names in `given`.

    The other options are those of an `Exercise`.
    """

    def __init__(self, code: str, given: Mapping[str, Any] | None = None, **options: Any) -> None:
        self.code, self.given = textwrap.dedent(code).strip(), dict(given or {})
        first, *rest = ast.parse(self.code).body
        if rest or not isinstance(first, ast.FunctionDef):
            raise ValueError(f"A task's code must be one `def`, and this is not:\n{self.code}")
        self.name = first.name
        answer = defined(self.name, self.code, dict(self.given))
        self.exercise = Exercise(answer, solution=self.code, **options)


class Ordering(CodeTask):
    """Put these lines in order. Any order that works passes."""


class WarmUp(CodeTask):
    """Write this small function. It leads up to an exercise, but is not marked."""


class Bug(CodeTask):
    """Fix this bug. `code` has the bug, and `fix` is a piece of it with what should stand there."""

    def __init__(self, code: str, *, fix: tuple[str, str], **options: Any) -> None:
        self.handed_out = textwrap.dedent(code).strip()
        if self.handed_out.count(fix[0]) != 1:
            raise ValueError(f"{fix[0]!r} must stand exactly once in this code:\n{code}")
        super().__init__(self.handed_out.replace(*fix), **options)

    def assess(self, function: Function) -> Verdict:
        """Until the learner has changed the code, show the symptom and give no cause."""
        written = definition(code_of(function))
        if not written or ast.unparse(written) != ast.unparse(ast.parse(self.handed_out)):
            return assess(self.exercise, function)
        verdict = assess(self.exercise, function, explain=False)
        if not verdict:
            verdict.status, verdict.message = "not started", FIND_IT
        return verdict


Practice = Prediction | Simulation | CodeTask


def defined(name: str, code: str, names: dict[str, Any]) -> Function:
    """Run the code that defines a function. Its lines can be looked up, as those of a cell can."""
    file = f"<{name} {digest(code)}>"
    linecache.cache[file] = (len(code), None, f"{code}\n".splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), names)
    return names[name]
