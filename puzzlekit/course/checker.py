"""Try a learner's function on an exercise's cases. Notebooks and marking both come here."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from puzzlekit.course.checking import advice, loans
from puzzlekit.course.checking.attempts import Attempt, attempt_all
from puzzlekit.course.checking.definitions import (
    is_untouched,
    namespace_of,
    rewinder,
    short_stack,
    swapped,
)
from puzzlekit.course.checking.diagnosis import diagnose
from puzzlekit.course.checking.trouble import WRONG_WRAPPING, Trouble
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.text.words import counted

NOT_STARTED = "Write your code in place of the `...`, run that cell, and then check again."
#: From Python 3.14 a type hint is worked out only when asked for. Ask for its text alone.
HINTS_AS_TEXT: dict[str, Any] = {"annotation_format": 4} if sys.version_info >= (3, 14) else {}


def assess(exercise: Exercise, function: Function, explain: bool = True) -> Verdict:
    """Judge an answer. If it leans on earlier answers that are not right, lend it ours.

    With `explain=False`, no time goes into looking for the cause of a failure.
    """
    function = loans.as_written(function)
    if is_untouched(exercise, function):
        return Verdict(exercise.name, "not started", NOT_STARTED)
    if message := _wrong_parameters(exercise, function):
        return Verdict(exercise.name, "failed", message, kind=Trouble.PARAMETERS)
    namespace, rewind = namespace_of(function), rewinder(function)
    with swapped(namespace, loans.all_as_written(function)), short_stack(function):
        attempts, lent = _attempts_and_loans(exercise, function, rewind)
        with swapped(namespace, loans.answers(lent)):
            verdict = _verdict(exercise, attempts)
            if explain and (failure := _failure(attempts)):
                diagnose(verdict, exercise, function, failure, rewind)
                verdict.notes += loans.not_to_be_had(exercise, function)
    if not verdict:
        rewind()
    if verdict.draw:  # The picture may run the answer again, so it needs the same helpers.
        verdict.draw = swapped(namespace, loans.answers(lent))(verdict.draw)
    verdict.notes += lent.values()
    verdict.lent = [helper.name for helper in lent]
    return verdict


def smallest_failure(exercise: Exercise, function: Function) -> Attempt | None:
    """The failure that the check would show, or None if there is none."""
    rewind = rewinder(function)
    rewind()
    failure = _failure(attempt_all(exercise, function))
    rewind()
    return failure


@contextmanager
def helpers_lent(exercise: Exercise, function: Function) -> Iterator[list[str]]:
    """Stand in for the earlier answers that do not pass. Gives a note on each, for the learner."""
    with short_stack(function):
        lent = loans.needed(exercise, function)
        with swapped(namespace_of(function), loans.answers(lent)):
            yield list(lent.values())


def _attempts_and_loans(
    exercise: Exercise, function: Function, rewind: Callable[[], None]
) -> tuple[list[Attempt], dict[Exercise, str]]:
    def attempts_with(lent: dict[Exercise, str]) -> list[Attempt]:
        rewind()
        with swapped(namespace_of(function), loans.answers(lent)):
            return attempt_all(exercise, function)

    attempts = attempts_with({})
    lent = loans.needed(exercise, function) if _failure(attempts) else {}
    if lent:
        attempts = attempts_with(lent)
    failure = _failure(attempts)
    if failure and failure.trouble != Trouble.TOO_SLOW:
        sound = [helper for helper in loans.helpers(exercise, function) if helper not in lent]
        for some in [*([helper] for helper in sound), *([sound] if len(sound) > 1 else [])]:
            more = lent | {helper: loans.OTHER_FORM.format(name=helper.name) for helper in some}
            if not _failure(again := attempts_with(more)):
                return again, more
    return attempts, lent


def _failure(attempts: list[Attempt]) -> Attempt | None:
    """The smallest failing case. A wrong value comes before a right one in the wrong wrapping."""
    failures = [attempt for attempt in attempts if attempt.trouble]
    return min(failures, key=lambda failure: failure.trouble in WRONG_WRAPPING, default=None)


def _verdict(exercise: Exercise, attempts: list[Attempt]) -> Verdict:
    failure = _failure(attempts)
    if failure is None:
        praise = f"Right on all {len(attempts)} cases." if len(attempts) > 1 else "That works."
        return Verdict(exercise.name, "passed", praise)
    kind, message, rows = advice.observed(exercise, failure, attempts)

    def draw() -> Any:
        assert exercise.draw
        with suppress(Exception):
            return exercise.draw(failure.yours, failure.expected, *failure.case)
        return exercise.draw(None, failure.expected, *failure.case)  # without what cannot be drawn

    drawn = exercise.draw and kind != Trouble.BORROWED
    return Verdict(exercise.name, "failed", message, rows, draw=draw if drawn else None, kind=kind)


def _wrong_parameters(exercise: Exercise, function: Function) -> str:
    case = exercise.examples[0].case
    try:
        if exercise.run is None:
            inspect.signature(function, **HINTS_AS_TEXT).bind(*case)
    except TypeError:
        count = counted(len(case), "argument")
        return f"`{exercise.name}` is called with {count}. Use the exercise's own `def` line."
    except ValueError:  # a built-in function that does not tell
        pass
    return ""
