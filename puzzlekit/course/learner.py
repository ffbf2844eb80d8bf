"""The four functions that a learner calls."""

import difflib
import sys
from collections import Counter
from typing import Any

from puzzlekit.course import lessons
from puzzlekit.course.checker import NOT_STARTED, assess
from puzzlekit.course.checking import worked as solutions
from puzzlekit.course.checking.verdict import SIGNS, Verdict, show
from puzzlekit.course.desktop.folder import is_class_copy
from puzzlekit.course.exercise import Exercise, Function

_hints_given: Counter[str] = Counter()


def check(function: Function) -> Verdict:
    """Try your function on many cases and show how it did. The result is truthy if it passed."""
    names = _callers_names()
    if isinstance(function, str) and callable(names.get(function)):
        function = names[function]
    found = _find(function, names, "check")
    if isinstance(found, Verdict):
        verdict = found
    elif not callable(function):
        verdict = Verdict(found.name, "not started", f"Run the cell that defines `{found.name}`.")
    else:
        verdict = assess(found, function)
        if not verdict:
            verdict.notes.append(f"Stuck? Run `hint({found.name})`.")
    verdict.show()
    return verdict


def hint(function: Function | str) -> None:
    """Show a hint for an exercise. Run it again for the next one."""
    found = _find(function, _callers_names(), "hint")
    if isinstance(found, Verdict):
        found.show()
        return
    name, hints = found.name, found.hints
    given = _hints_given[name] = min(_hints_given[name] + 1, len(hints))
    if given < len(hints):
        more = f"Run `hint({name})` again for the next hint."
    elif is_class_copy():
        more = "That was the last hint. If you are still stuck, ask your teacher."
    else:
        more = f"That was the last hint. `reveal({name})` shows a worked answer."
    lines = [f"{number}. {text}" for number, text in enumerate(hints[:given], start=1)]
    show(f"{name}: hint {given} of {len(hints)}", lines, notes=[more])


def reveal(function: Function | str) -> None:
    """Show a worked answer to an exercise."""
    found = _find(function, _callers_names(), "reveal")
    if isinstance(found, Verdict):
        found.show()
    elif is_class_copy():
        advice = f"Try `hint({found.name})`, or ask your teacher."
        show("reveal is turned off in this class copy", [advice])
    else:
        answer = solutions.worked(solutions.answer_cell(found.name))
        advice = "Read it, then write your own without looking."
        show(f"{found.name}: one way to do it", rows=[("Answer", answer)], notes=[advice])


def progress(lesson: int | str | None = None) -> None:
    """Check all your answers to a lesson, such as `progress(2)`, and show a summary."""
    names = _callers_names()
    if lesson is not None:
        chosen = lessons.select([str(lesson)])
    else:
        chosen = [n for n in lessons.names() if any(e.name in names for e in lessons.exercises(n))]
    if not chosen:
        show("No answers yet", ["Run the cells with your functions first."])
    for name in chosen:
        verdicts = [assess_in(names, exercise) for exercise in lessons.exercises(name)]
        passed = sum(map(bool, verdicts))
        title = f"Lesson {lessons.number(name)}: {passed} of {len(verdicts)} passed"
        lines = [f"{SIGNS[verdict.status]} {verdict.title}" for verdict in verdicts]
        show(title, lines, status="passed" if all(verdicts) else "")


def assess_in(names: dict[str, Any], exercise: Exercise) -> Verdict:
    """Judge whatever goes by an exercise's name among a learner's variables."""
    function = names.get(exercise.name)
    if not callable(function):
        return Verdict(exercise.name, "not started", NOT_STARTED)
    return assess(exercise, function)


def _callers_names() -> dict[str, Any]:
    return sys._getframe(2).f_globals


def _find(function: Any, names: dict[str, Any], verb: str) -> Exercise | Verdict:
    """The exercise that a function answers, or else a verdict that says why there is none."""
    if not callable(function) and not isinstance(function, str):
        advice = f"Give the function's name with no brackets after it, as in `{verb}(neighbours)`."
        return Verdict(verb, "failed", f"`{verb}` needs your function, not its result. {advice}")
    name = function if isinstance(function, str) else getattr(function, "__name__", "")
    aliases = [alias for alias, value in names.items() if value is function]  # as for a lambda
    for candidate in [name, *aliases]:
        if exercise := lessons.find(candidate):
            return exercise
    known = [exercise.name for exercise in lessons.all_exercises()]
    [nearest] = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0)
    return Verdict(name, "failed", f"No exercise is called `{name}`. Did you mean `{nearest}`?")
