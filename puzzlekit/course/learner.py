"""The four functions that a learner calls."""

import difflib
import sys
from collections import Counter
from types import FunctionType
from typing import Any

from puzzlekit.course import lessons
from puzzlekit.course.checker import assess
from puzzlekit.course.checking import history, loans, worked
from puzzlekit.course.checking.definitions import namespace_of
from puzzlekit.course.checking.history import Standing
from puzzlekit.course.checking.trouble import Trouble
from puzzlekit.course.checking.verdict import Verdict, in_notebook, show
from puzzlekit.course.copies import is_class_copy
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.course.practice import bugs, last_hint
from puzzlekit.course.practice.tasks import CodeTask
from puzzlekit.text.words import counted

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
        advice = f"Run the cell that defines `{found.name}`. Its `def` must have just that name."
        verdict = Verdict(found.name, "not started", advice)
    else:
        verdict = bugs.assess_task(found, function)
        history.remember(verdict, function)
        if verdict:
            _keep_working(loans.as_written(function), verdict)
            if found.hidden:
                more = counted(found.hidden, "more case")
                verdict.notes.append(f"Marking will try {more}, which your teacher has kept back.")
        else:
            verdict.notes += _offer_of_steps(verdict, names)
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
    asked = _as_asked(function, found)
    # In place of `reveal`, a class has one more hint, made from the worked answer.
    total = len(hints) + (is_class_copy() and found.expected is None)
    given = _hints_given[name] = min(_hints_given[name] + 1, total)
    title = f"{name}: hint {given} of {total}"
    lines = [f"{number}. {text}" for number, text in enumerate(hints[:given], start=1)]
    if given > len(hints):
        last_hint.show(found, title, lines)
    elif given < total:
        show(title, lines, notes=[f"Run `hint({asked})` again for the next hint."])
    elif found.expected is not None:
        show(title, lines, notes=["That was the last hint. If you are stuck, ask your teacher."])
    else:
        more = f"That was the last hint. `reveal({asked})` shows a worked answer."
        show(title, lines, notes=[more])


def reveal(function: Function | str) -> None:
    """Show a worked answer to an exercise."""
    found = _find(function, _callers_names(), "reveal")
    if isinstance(found, Verdict):
        found.show()
    elif is_class_copy() or found.expected is not None:
        advice = f"Try `hint({_as_asked(function, found)})`, or ask your teacher."
        show("reveal is turned off in this class copy", [advice])
    else:
        answer = _worked_answer(found.name)
        advice = "Read it, then write your own without looking."
        show(f"{found.name}: one way to do it", rows=[("Answer", answer)], notes=[advice])


def progress(lesson: int | str | None = None) -> None:
    """Check all your answers to a lesson, such as `progress(2)`, and show a summary."""
    names, past = _callers_names(), history.History()
    chosen = lessons.names() if lesson is None else lessons.select([str(lesson)])
    shown = False
    for name in chosen:
        exercises = lessons.exercises(name)
        standings = {e.name: _standing(e, names.get(e.name), past) for e in exercises}
        begun = any(key in names or standings[key] != Standing.NOT_STARTED for key in standings)
        if lesson is not None or begun:
            _show_progress(lessons.called(name).title, standings)
            shown = True
    if not shown:
        show("No answers yet", ["Run the cells with your functions first."])


def _as_asked(function: Function | str, exercise: Exercise) -> str:
    """A name that came in quotes keeps them, since there may be no such function yet."""
    return f'"{exercise.name}"' if isinstance(function, str) else exercise.name


def _worked_answer(name: str) -> str:
    task = lessons.find_practice(name)
    return task.code if isinstance(task, CodeTask) else worked.worked(worked.answer_cell(name))


def _standing(exercise: Exercise, function: Any, past: history.History) -> Standing:
    """Check an answer that this kernel has. For any other, go by what is on disk."""
    if not callable(function):
        return past.standing(exercise.name)
    verdict = assess(exercise, function, explain=False)
    history.remember(verdict, function)
    if verdict.status != "not started":
        return Standing.PASSED if verdict else Standing.FAILED
    return Standing.NOT_STARTED


def _show_progress(lesson: str, standings: dict[str, Standing]) -> None:
    counts = Counter(standings.values())
    earlier = counts[Standing.PASSED_EARLIER] + counts[Standing.SAVED_AS_PASSED]
    passed, total = counts[Standing.PASSED] + earlier, len(standings)
    title = f"{lesson}: {passed} of {total} passed"
    if earlier:
        title = f"{lesson}: {passed} of {total} passed, {earlier} of them earlier"
    lines = [standing.value.format(name=name) for name, standing in standings.items()]
    unrun = counts.keys() - {Standing.PASSED, Standing.FAILED, Standing.NOT_STARTED}
    advice = "Python forgets your functions when it restarts. Run their cells to check them again."
    status = "passed" if counts[Standing.PASSED] == total else ""
    show(title, lines, notes=[advice] if unrun else [], status=status)


def _offer_of_steps(verdict: Verdict, names: dict[str, Any]) -> list[str]:
    """A notebook can show the failing case line by line, if the answer got as far as running."""
    if not in_notebook() or verdict.kind in ("", Trouble.PARAMETERS, Trouble.BORROWED):
        return []
    if "step_through" in names:
        return [f"To watch this case line by line, run `step_through({verdict.name})`."]
    return [
        "To watch this case line by line, run `from puzzlekit.course import step_through`, "
        f"and then `step_through({verdict.name})`."
    ]


def _keep_working(function: Function, verdict: Verdict) -> None:
    """Let an answer that passed with the kit's helpers keep them, so that it can be used."""
    namespace = namespace_of(function)
    for name, value in list(namespace.items()):
        if isinstance(value, FunctionType | type(function)) and loans.as_written(value) is function:
            namespace[name] = (
                loans.keep_lending(function, verdict.lent) if verdict.lent else function
            )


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
