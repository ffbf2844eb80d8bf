"""Run an answer on an exercise's cases, under the guard, and say which of them went wrong."""

from collections.abc import Hashable, Iterable, Set
from dataclasses import dataclass
from types import CodeType
from typing import Any

from puzzlekit.course.checking.definitions import code_of, namespace_of
from puzzlekit.course.checking.guard import Guard, Stopped
from puzzlekit.course.checking.tracer import untraced
from puzzlekit.course.checking.trouble import Trouble
from puzzlekit.course.checking.values import changed, copied, same
from puzzlekit.course.exercise import Case, Example, Exercise, Function

#: After a wrong answer, the other cases only help to describe it. They get this share of the time.
HURRY = 0.05


@dataclass
class Attempt:
    """What a function did with one case."""

    case: Case
    expected: Any
    yours: Any = None
    printed: str = ""
    error: BaseException | None = None
    trouble: Trouble | None = None
    #: What the exercise's judge said, or the name of the kit's function that did the job, if any.
    detail: str = ""


@untraced()
def fresh(value: Any) -> Any:
    return copied(value)


def attempt_all(exercise: Exercise, function: Function) -> list[Attempt]:
    """Try the cases. Go on past a wrong answer if that can tell the usual mistakes apart."""
    go_on = bool(exercise.mistakes)
    return _attempt(exercise, function, exercise.examples, exercise.seconds, go_on)


def first_failure(
    exercise: Exercise,
    function: Function,
    examples: Iterable[Example] | None = None,
    seconds: float | None = None,
) -> Attempt | None:
    tried = _attempt(exercise, function, examples or exercise.examples, seconds or exercise.seconds)
    return tried[-1] if tried[-1].trouble else None


def _attempt(
    exercise: Exercise,
    function: Function,
    examples: Iterable[Example],
    seconds: float,
    go_on: bool = False,
) -> list[Attempt]:
    attempts: list[Attempt] = []
    guard = Guard(seconds, namespace_of(function))
    guard.tracer.look_out_for(filter(None, map(code_of, exercise.kits_own)))

    def work() -> None:
        for example in examples:
            attempts.append(attempt := Attempt(example.case, example.value))
            guard.next_case()
            given = fresh(example.case)
            attempt.yours = fresh(exercise.call(function, given))
            attempt.printed = guard.printed
            attempt.trouble = _trouble(exercise, attempt, given)
            if guard.stopped or guard.tracer.seen or (attempt.trouble and not go_on):
                return
            if attempt.trouble:
                guard.seconds = HURRY * seconds

    try:
        guard.run(work)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        last = attempts[-1]
        last.error, last.printed = error, guard.printed
        last.trouble = error.kind if isinstance(error, Stopped) else Trouble.ERROR
    own = code_of(getattr(function, "func", function))  # It may be the kit's under another name.
    borrowed = guard.tracer.seen or [own for f in exercise.kits_own if own and code_of(f) is own]
    if borrowed:
        last = attempts[-1]
        last.trouble, last.detail, last.error = Trouble.BORROWED, _name(borrowed[0]), None
        return [last]
    return attempts


def _name(code: CodeType) -> str:
    """What a learner calls one of the kit's functions. A lambda or an inner one has no name."""
    name = code.co_qualname.removesuffix(".__init__")
    return "" if "<" in name else name.rpartition(".")[2]


def _trouble(exercise: Exercise, attempt: Attempt, given: Case) -> Trouble | None:
    """What is wrong with the value that came back, if anything."""
    if not exercise.may_change_input and changed(attempt.case, given):
        return Trouble.CHANGES_INPUT
    trouble = _judged(exercise, attempt) if exercise.judge else _compared(exercise, attempt)
    if trouble and attempt.yours is None:
        if attempt.printed:
            return Trouble.PRINTS
        if trouble != Trouble.JUDGED:
            return Trouble.NO_RETURN
    return trouble


@untraced()
def _compared(exercise: Exercise, attempt: Attempt) -> Trouble | None:
    if not same(attempt.yours, attempt.expected, exercise.tolerance, exercise.any_order):
        return Trouble.WRONG_VALUE
    if exercise.needs_set and not isinstance(attempt.yours, Set):
        return Trouble.NOT_A_SET
    unhashable = exercise.hashable and not isinstance(attempt.yours, Hashable)
    return Trouble.UNHASHABLE if unhashable else None


def _judged(exercise: Exercise, attempt: Attempt) -> Trouble | None:
    assert exercise.judge
    try:
        attempt.detail = exercise.judge(fresh(attempt.yours), *fresh(attempt.case)) or ""
    except Exception:
        return Trouble.WRONG_KIND
    return Trouble.JUDGED if attempt.detail else None
