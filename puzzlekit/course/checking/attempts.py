"""Run an answer on an exercise's cases, under the guard, and say which of them went wrong."""

import math
from collections.abc import Hashable, Iterable, Iterator, Set
from dataclasses import dataclass
from typing import Any

from puzzlekit.course.checking.definitions import code_of, namespace_of
from puzzlekit.course.exercise import Case, Example, Exercise, Function
from puzzlekit.course.guard import LINES, Guard, Stopped, Trouble
from puzzlekit.course.values import changed, copied, is_collection, kind_of, same, tidy

#: All the cases together get this many times the budget for one.
WHOLE_CHECK = 10
#: Our own cases begin small, so a big budget is given only to an answer that has needed some of it.
#: An endless loop in a small case is then stopped soon.
GROWTH = 50
#: The right items, held in the wrong way. A case with wrong items shows more, and so comes first.
MINOR = Trouble.UNHASHABLE, Trouble.NOT_A_SET, Trouble.WRONG_COLLECTION, Trouble.REPEATS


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


def run_cases(
    exercise: Exercise, function: Function, examples: Iterable[Example]
) -> Iterator[Attempt]:
    """Run the cases until one ends in an error. This needs none of the right results."""
    banned = filter(None, map(code_of, [*exercise.kits_own, exercise.answer]))
    guard = Guard(exercise.lines, namespace_of(function), banned=banned)
    used = 0.0
    for example in examples:
        attempt, given = Attempt(example), copied(example.case)
        budget = min(exercise.lines, WHOLE_CHECK * exercise.lines - used)
        if not exercise.recorded:
            budget = min(budget, LINES + GROWTH * used)
        guard.lines, guard.library_lines = budget, 2 * budget

        def work(attempt: Attempt = attempt, given: Case = given) -> Any:
            result = exercise.run(function, *given) if exercise.run else function(*given)
            attempt.kind = kind_of(result)
            tidied = tidy(result)  # That also makes a pair in a list a cell, as the lessons want.
            is_as_given = not exercise.any_collection and type(result) in (list, tuple, dict)
            return result if is_as_given else tidied

        try:
            attempt.yours = copied(guard.run(work, example.typed))
            attempt.after = given if changed(example.case, given) else None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            attempt.error = guard.stopped or error
            attempt.trouble = (
                attempt.error.kind if isinstance(attempt.error, Stopped) else Trouble.ERROR
            )
        attempt.printed = guard.printed
        used += max(budget - guard.lines, budget - guard.library_lines / 2)
        yield attempt
        if attempt.error:
            return


def attempt_all(exercise: Exercise, function: Function, at_least: int = 0) -> list[Attempt]:
    """Try the cases up to the first real failure, and `at_least` so many if none raises."""
    attempts: list[Attempt] = []
    for attempt in run_cases(exercise, function, exercise.examples):
        attempts.append(judged(exercise, attempt))
        if attempt.trouble not in (None, *MINOR) and len(attempts) >= at_least:
            break
    return attempts


def smallest_failure(attempts: Iterable[Attempt]) -> Attempt | None:
    failures = [attempt for attempt in attempts if attempt.trouble]
    return min(failures, key=lambda failure: failure.trouble in MINOR, default=None)


def judged(exercise: Exercise, attempt: Attempt) -> Attempt:
    """An attempt with its `trouble` filled in."""
    try:
        attempt.trouble = (
            attempt.trouble or _effects(exercise, attempt) or _result(exercise, attempt)
        )
    except Stopped as stopped:
        attempt.error, attempt.trouble = stopped, stopped.kind
    except Exception:  # The value is of a kind that cannot even be compared or judged.
        attempt.trouble = Trouble.WRONG_KIND if attempt.yours is not None else _nothing(attempt)
    return attempt


def lines_of(printed: str) -> list[str]:
    """What was printed, without the spaces that nobody can see."""
    return [line.rstrip() for line in printed.rstrip().splitlines()]


def _effects(exercise: Exercise, attempt: Attempt) -> Trouble | None:
    """What is wrong with what was printed, or with how the arguments were left."""
    example = attempt.example
    if example.printed is not None and lines_of(attempt.printed) != lines_of(example.printed):
        return Trouble.WRONG_OUTPUT
    if example.after is not None:
        after = tidy(attempt.after or example.case)
        return (
            None if same(after, tidy(example.after), exercise.tolerance) else Trouble.WRONG_CHANGE
        )
    return Trouble.CHANGES_INPUT if attempt.after and not exercise.may_change_input else None


def _result(exercise: Exercise, attempt: Attempt) -> Trouble | None:
    trouble = _ask_judge(exercise, attempt) if exercise.judge else _compare(exercise, attempt)
    is_explained = trouble == Trouble.JUDGED and (exercise.judges_printed or not attempt.printed)
    return _nothing(attempt) if trouble and attempt.yours is None and not is_explained else trouble


def _nothing(attempt: Attempt) -> Trouble:
    return Trouble.PRINTS if attempt.printed else Trouble.NO_RETURN


def _compare(exercise: Exercise, attempt: Attempt) -> Trouble | None:
    yours, expected = attempt.yours, attempt.example.value
    if expected is None and all(example.value is None for example in exercise.examples):
        return None  # The function is there to print or to change something.
    if not same(yours, expected, exercise.tolerance, exercise.any_order):
        once = list({repr(item): item for item in yours}.values()) if is_collection(yours) else None
        is_set = exercise.any_order or isinstance(expected, Set)
        repeats = is_set and same(once, expected, any_order=True)
        return Trouble.REPEATS if repeats else Trouble.WRONG_VALUE
    if (
        not exercise.any_collection
        and is_collection(expected)
        and attempt.kind != kind_of(expected)
    ):
        return Trouble.WRONG_COLLECTION
    if exercise.needs_set and not isinstance(yours, Set):
        return Trouble.NOT_A_SET
    return Trouble.UNHASHABLE if exercise.hashable and not isinstance(yours, Hashable) else None


def _ask_judge(exercise: Exercise, attempt: Attempt) -> Trouble | None:
    """A judge may run the learner's code again, so it is guarded too."""
    judge, example = exercise.judge, attempt.example
    assert judge
    given = copied((attempt.printed if exercise.judges_printed else attempt.yours, *example.case))
    guard = Guard(WHOLE_CHECK * exercise.lines, library_lines=math.inf)
    attempt.detail = str(guard.run(lambda: judge(*given, *example.typed)) or "")
    return Trouble.JUDGED if attempt.detail else None
