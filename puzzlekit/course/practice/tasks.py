"""The kinds of practice that a lesson's module lists in `PRACTICE`."""

import ast
import linecache
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from puzzlekit.course.exercise import Case, Exercise, Function
from puzzlekit.text.words import digest

#: The cases of a small task are small, so an endless loop can be stopped soon.
SECONDS = 0.4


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


class Reading(Prediction):
    """Say what this code gives. Unlike a prediction, it can be worked out, so it is checked."""


class CodeTask:
    """A task about one right function, `code`, which may use the names in `given`.

    The other options are those of an `Exercise`.
    """

    def __init__(
        self,
        code: str,
        *,
        cases: Sequence[Case],
        hints: Sequence[str],
        given: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        self.code, self.given = textwrap.dedent(code).strip(), dict(given or {})
        definition, *rest = ast.parse(self.code).body
        if rest or not isinstance(definition, ast.FunctionDef):
            raise ValueError(f"A task's code must be one `def`, and this is not:\n{self.code}")
        self.name = definition.name
        self.exercise = Exercise(
            name=self.name,
            cases=lambda: cases,
            hints=hints,
            answer=defined(self.name, self.code, self.given),
            **{"seconds": SECONDS, **options},
        )


class Ordering(CodeTask):
    """Put these lines in order. Any order that works passes."""


class Bug(CodeTask):
    """Fix this bug. `slip` is a piece of the right code, and what the learner gets in its place."""

    def __init__(self, code: str, *, slip: tuple[str, str], **options: Any) -> None:
        super().__init__(code, **options)
        if self.code.count(slip[0]) != 1:
            raise ValueError(f"{slip[0]!r} must stand exactly once in the code of {self.name}.")
        self.handed_out = self.code.replace(*slip)


Practice = Prediction | CodeTask


def defined(name: str, code: str, given: Mapping[str, Any]) -> Function:
    """The function that some code defines. Its lines can be looked up, as those of a cell can."""
    file, namespace = f"<{name} {digest(code)}>", dict(given)
    linecache.cache[file] = (len(code), None, f"{code}\n".splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), namespace)
    return namespace[name]
