"""Try a learner's function on an exercise's cases. Notebooks and marking both come here."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import CodeType
from typing import Any

from puzzlekit.course import lessons
from puzzlekit.course.checking import advice
from puzzlekit.course.checking.guard import Guard, Stopped
from puzzlekit.course.checking.values import changed, copied, same, shown
from puzzlekit.course.checking.verdict import Row, Verdict
from puzzlekit.course.checking.worked import is_untouched
from puzzlekit.course.exercise import Case, Exercise, Function

NOT_STARTED = "Write your code in place of the `...`, run that cell, and then check again."
#: After a wrong answer, this many more cases are tried, to tell the usual mistakes apart.
FURTHER_CASES = 60


@dataclass
class Attempt:
    """What a function did with one case."""

    case: Case
    expected: Any
    yours: Any = None
    printed: str = ""
    error: BaseException | None = None
    fault: str = ""  # empty if all was well


def assess(exercise: Exercise, function: Function) -> Verdict:
    """Judge an answer. If it leans on earlier answers that are not right, lend it ours."""
    if is_untouched(exercise.name, function):
        return Verdict(exercise.name, "not started", NOT_STARTED)
    verdict = _try(exercise, function)
    loans = {} if verdict else _loans(exercise, function)
    if loans:
        with _lent(loans, _namespace(function)):
            verdict = _try(exercise, function)
        verdict.notes += [
            f"Your `{name}` is not right yet, so this check used the kit's own." for name in loans
        ]
    return verdict


def smallest_failing_case(exercise: Exercise, function: Function) -> Case | None:
    """A fresh copy of the first case that an answer gets wrong, or None if there is none.

    `exercise.call(function, case)` runs it as the check does.
    """
    return next((copied(a.case) for a in _attempts(exercise, function) if a.fault), None)


def _try(exercise: Exercise, function: Function) -> Verdict:
    examples = exercise.examples
    if wrong_parameters := _wrong_parameters(exercise, function):
        return Verdict(exercise.name, "failed", wrong_parameters)
    if hasattr(function, "cache_clear"):  # it may remember answers built on older helpers
        function.cache_clear()
    attempts = _attempts(exercise, function)
    failure = next((attempt for attempt in attempts if attempt.fault), None)
    if failure is None:
        praise = f"Right on all {len(examples)} cases." if len(examples) > 1 else "That works."
        return Verdict(exercise.name, "passed", praise)
    return _failed(exercise, failure, _usual_mistake(exercise, attempts))


def _attempts(exercise: Exercise, function: Function) -> list[Attempt]:
    attempts: list[Attempt] = []
    guard = Guard(exercise.seconds, _namespace(function))

    def work() -> None:
        since_fault = 0
        for case, expected in exercise.examples:
            guard.next_case()
            attempt, given = Attempt(case, expected), copied(case)
            attempts.append(attempt)
            attempt.yours = copied(exercise.call(function, given))
            attempt.printed = guard.printed
            attempt.fault = _fault(exercise, attempt, given)
            since_fault += bool(since_fault or attempt.fault)
            if since_fault > FURTHER_CASES or guard.stopped:
                return

    try:
        guard.run(work)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        last = attempts[-1]
        last.error, last.printed, last.fault = error, guard.printed, advice.error_message(error)
    return attempts


def _fault(exercise: Exercise, attempt: Attempt, given: Case) -> str:
    """What is wrong with the value that came back, if anything."""
    if not exercise.may_change_input and changed(attempt.case, given):
        return advice.CHANGES
    if exercise.judge is None:
        right = same(attempt.yours, attempt.expected, exercise.tolerance, exercise.any_order)
        fault = "" if right else advice.WRONG_VALUE
    else:
        try:
            fault = exercise.judge(copied(attempt.yours), *copied(attempt.case)) or ""
        except Exception:
            fault = advice.WRONG_KIND
    if fault and attempt.yours is None:
        if attempt.printed:
            return advice.PRINTS
        if fault in (advice.WRONG_VALUE, advice.WRONG_KIND):
            return advice.NO_RETURN
    return fault


def _usual_mistake(exercise: Exercise, attempts: list[Attempt]) -> str:
    """The advice for the first of the usual mistakes that gives just the learner's answers."""
    answered = [attempt for attempt in attempts if attempt.error is None]
    if not any(attempt.fault for attempt in answered):
        return ""

    def agrees(mistake: Function, attempt: Attempt) -> bool:
        theirs = exercise.call(mistake, copied(attempt.case))
        return same(attempt.yours, theirs, exercise.tolerance, exercise.any_order)

    def search() -> Iterator[str]:
        for mistake, message in exercise.mistakes.items():
            with suppress(Exception):
                if all(agrees(mistake, attempt) for attempt in answered):
                    yield message

    with suppress(Stopped):
        return Guard(2 * exercise.seconds).run(lambda: next(search(), ""))
    return ""


def _failed(exercise: Exercise, attempt: Attempt, usual_mistake: str) -> Verdict:
    case, yours, expected = attempt.case, attempt.yours, attempt.expected
    message = attempt.fault
    rows: list[Row] = [("Case", _described(exercise, case))]
    if attempt.error:
        rows += advice.learners_line(attempt.error)
    else:
        rows.append(("Yours", shown(yours)))
        if exercise.judge is None and message != advice.CHANGES:
            rows.append(("Expected", shown(expected)))
        if message == advice.WRONG_VALUE:
            message, items = advice.difference(yours, expected, exercise.any_order)
            rows += items
        if message not in (advice.CHANGES, advice.PRINTS):
            message = usual_mistake or message
    if attempt.printed.strip():
        rows.append(("Printed", "\n".join(attempt.printed.strip().splitlines()[:6])))

    def draw() -> Any:
        assert exercise.draw
        with suppress(Exception):
            return exercise.draw(yours, expected, *case)
        return exercise.draw(None, expected, *case)  # What cannot be drawn is left out.

    kind = attempt.error.kind if isinstance(attempt.error, Stopped) else ""
    return Verdict(exercise.name, "failed", message, rows, draw=exercise.draw and draw, kind=kind)


def _described(exercise: Exercise, case: Case) -> str:
    if exercise.describe:
        return exercise.describe(*case)
    return f"{exercise.name}({', '.join(map(shown, case))})"


def _wrong_parameters(exercise: Exercise, function: Function) -> str:
    case = exercise.examples[0][0]
    try:
        if exercise.run is None:
            inspect.signature(function).bind(*case)
    except TypeError:
        count = "1 argument" if len(case) == 1 else f"{len(case)} arguments"
        return f"`{exercise.name}` is called with {count}. Keep the `def` line as it was given."
    except ValueError:  # a built-in function that does not tell
        pass
    return ""


def _namespace(function: Function) -> dict[str, Any]:
    return getattr(inspect.unwrap(function), "__globals__", {})


def _loans(exercise: Exercise, function: Function) -> dict[str, Function]:
    """Our answers to the lesson's earlier exercises that `function` uses and that do not pass."""
    namespace, used = _namespace(function), _names_used(function)
    return {
        earlier.name: earlier.answer
        for earlier in lessons.before(exercise)
        if earlier.name in used
        and earlier.answer
        and not (callable(theirs := namespace.get(earlier.name)) and _try(earlier, theirs))
    }


def _names_used(function: Function) -> set[str]:
    """The global names that a function uses, itself or through the learner's other functions."""
    namespace, names = _namespace(function), set[str]()
    todo = [getattr(inspect.unwrap(function), "__code__", None)]
    while todo:
        if isinstance(code := todo.pop(), CodeType):
            helpers = [inspect.unwrap(namespace.get(n, len)) for n in set(code.co_names) - names]
            names.update(code.co_names)
            todo += code.co_consts
            todo += [f.__code__ for f in helpers if getattr(f, "__globals__", None) is namespace]
    return names


@contextmanager
def _lent(loans: dict[str, Function], namespace: dict[str, Any]) -> Iterator[None]:
    theirs = {name: namespace[name] for name in loans if name in namespace}
    namespace.update(loans)
    try:
        yield
    finally:
        for name in loans:
            del namespace[name]
        namespace.update(theirs)
