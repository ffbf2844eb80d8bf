"""Lend the kit's answers to earlier exercises, so that one gap does not block a whole lesson."""

from collections.abc import Mapping
from functools import wraps
from typing import Any

from puzzlekit.course.checking.attempts import first_failure
from puzzlekit.course.checking.definitions import (
    Namespace,
    is_untouched,
    names_used,
    namespace_of,
    swapped,
)
from puzzlekit.course.exercise import Exercise, Function

NOT_RUN = "The cell with your `{name}` has not been run, so this check used the kit's own."
NOT_RIGHT = "Your `{name}` is not right yet, so this check used the kit's own."
OTHER_FORM = (
    "Your `{name}` passes its check, but this answer cannot use what it returns, so this check "
    "used the kit's own. See which type its exercise asks for."
)
MEND_FIRST = "This uses your `{name}`, which does not pass yet. Get that right first."


def helpers(exercise: Exercise, function: Function) -> list[Exercise]:
    """The lesson's earlier exercises that an answer uses, and that we could lend."""
    used = names_used(function)
    return [other for other in exercise.earlier if other.name in used and other.answer]


def needed(exercise: Exercise, function: Function) -> dict[Exercise, str]:
    """The helpers that do not pass, each with a note for the learner."""
    namespace, notes = namespace_of(function), dict[Exercise, str]()
    for helper in helpers(exercise, function):
        theirs = namespace.get(helper.name)
        with swapped(namespace, answers(notes)):  # Its own helpers' faults are not held against it.
            if not callable(theirs):
                notes[helper] = NOT_RUN.format(name=helper.name)
            elif is_untouched(helper, theirs) or first_failure(helper, theirs):
                notes[helper] = NOT_RIGHT.format(name=helper.name)
    return notes


def not_to_be_had(exercise: Exercise, function: Function) -> list[str]:
    """A note on each helper that does not pass, and has no answer that could be lent."""
    namespace, used = namespace_of(function), names_used(function)
    return [
        MEND_FIRST.format(name=other.name)
        for other in exercise.earlier
        if other.name in used and other.answer is None
        if not callable(theirs := namespace.get(other.name)) or first_failure(other, theirs)
    ]


def answers(lent: Mapping[Exercise, str]) -> dict[str, Any]:
    return {helper.name: helper.answer for helper in lent}


def keep_lending(exercise: Exercise, function: Function, names: list[str]) -> Function:
    """An answer that goes on working as it did in its check, until its helpers are written anew."""
    namespace = namespace_of(function)
    theirs = {name: namespace.get(name) for name in names}
    ours = {other.name: other.answer for other in exercise.earlier if other.name in names}

    @wraps(function, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
    def with_loans(*arguments: Any, **options: Any) -> Any:
        now = namespace_of(function)
        still = {name: ours[name] for name in ours if now.get(name) is theirs[name]}
        with swapped(now, still):
            return function(*arguments, **options)

    extras = {name: getattr(function, name) for name in dir(function) if name.startswith("cache_")}
    vars(with_loans).update(extras, without_loans=function)
    return with_loans


def as_written(function: Function) -> Function:
    return getattr(function, "without_loans", function)


def all_as_written(function: Function) -> Namespace:
    """The learner's own versions of the functions that an answer uses."""
    namespace = namespace_of(function)
    used = {name: namespace[name] for name in names_used(function) if callable(namespace.get(name))}
    return {name: as_written(f) for name, f in used.items() if as_written(f) is not f}
