"""Try a learner's function on an exercise's cases. Notebooks and marking both come here."""

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from puzzlekit.course.checking import advice, causes, helpers
from puzzlekit.course.checking.attempts import (
    MINOR,
    Attempt,
    attempt_all,
    judged,
    run_cases,
    smallest_failure,
)
from puzzlekit.course.checking.definitions import (
    Namespace,
    functions_used,
    is_untouched,
    names_used,
    namespace_of,
    rewinder,
    short_stack,
    swapped,
)
from puzzlekit.course.checking.observation import Observation
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Example, Exercise, Function
from puzzlekit.course.guard import REASONS, Stopped, Trouble
from puzzlekit.course.values import from_data, to_data
from puzzlekit.text.words import counted

NOT_STARTED = "Write your code in place of the `...`, run that cell, and then check again."
NOT_DEFINED = "Run the cell that defines `{name}`. Its `def` must have just that name."
#: From Python 3.14 a type hint is worked out only when asked for. Ask for its text alone.
HINTS_AS_TEXT: dict[str, Any] = {"annotation_format": 4} if sys.version_info >= (3, 14) else {}
#: These say what to do already, or would be too costly to run again.
PLAIN = Trouble.BORROWED, Trouble.TOO_BIG, Trouble.ASKS, Trouble.EXITS, Trouble.LISTS, *MINOR
#: So much of a failing run is recorded. Of one that never ends, less is enough to show why.
LINES_WATCHED = 10_000


def assess(exercise: Exercise, function: Function, explain: bool = True) -> Verdict:
    """Judge an answer. If it leans on earlier answers that are not right, use ours for those.

    With `explain=False`, no time goes into looking for the cause of a failure.
    """
    function = helpers.as_written(function)
    if is_untouched(exercise, function):
        return missing(exercise.name, namespace_of(function), NOT_STARTED)
    if refusal := _refusal(exercise, function):
        return Verdict(exercise.name, "failed", refusal[1], kind=refusal[0])
    with trying(exercise, function) as (attempts, notes, rewind):
        verdict = _verdict(exercise, attempts)
        failure = smallest_failure(attempts)
        if explain and failure and failure.trouble not in PLAIN:
            rewind()
            lines = LINES_WATCHED // (5 if isinstance(failure.error, Stopped) else 1)
            _explain(verdict, Observation(exercise, function, failure, lines))
        is_wrong = verdict.kind in (Trouble.WRONG_VALUE, Trouble.JUDGED, Trouble.WRONG_KIND)
        if is_wrong and not verdict.cause and (exercise.mistakes or explain and not exercise.judge):
            rewind()
            more = attempt_all(exercise, function, 100 if exercise.mistakes else 12)
            if usual := advice.usual_mistake(exercise, more):
                verdict.kind, verdict.message = Trouble.USUAL_MISTAKE, usual
            elif explain:
                verdict.rows += advice.other_cases(exercise, more)
        if failure:
            rewind()  # A wrong value that is left in a `memo` would spoil the next check.
    if verdict.draw:  # The picture may run the answer again, so it needs the same helpers.
        verdict.draw = swapped(namespace_of(function), helpers.answers(notes))(verdict.draw)
    verdict.notes += notes.values()
    verdict.lent = list(helpers.answers(notes))
    return verdict


def missing(name: str, names: Namespace, otherwise: str = NOT_DEFINED) -> Verdict:
    """The verdict on an answer that is not there. It may be there under a misspelt name."""
    for other, value in list(names.items()):
        # With a word more or less, as in `fast_tromino_ways`, it is another function's name.
        is_near = abs(len(other) - len(name)) <= 2 and advice.near_miss(other, [name])
        if is_near and functions_used(value) and not is_untouched(None, value):
            message = f"You have a function called `{other}`, but it must be called `{name}`."
            message = f"{message} {advice.spelling(other, name)}".strip()
            return Verdict(name, "not started", message, cause="misspelt_name")
    return Verdict(name, "not started", otherwise.format(name=name))


def results(exercise: Exercise, function: Function, examples: Sequence[Example]) -> list[Any]:
    """What an answer does with some cases, as data for `verdict_on` in another process."""
    found: list[Any] = []
    with short_stack(function):
        for attempt in run_cases(exercise, helpers.as_written(function), examples):
            error = advice.error_message(attempt.error) if attempt.error else ""
            try:
                values = to_data((attempt.yours, attempt.after))
            except (TypeError, RecursionError):
                values, attempt.trouble = to_data((None, None)), Trouble.WRONG_KIND
            found.append([values, attempt.kind, attempt.printed, attempt.trouble, error])
    return found


def verdict_on(exercise: Exercise, examples: Sequence[Example], data: Any) -> Verdict:
    """Judge what `results` gave. A pupil's code may have written it, so it can be anything."""
    attempts = []
    with suppress(Exception):
        for example, (values, kind, printed, trouble, error) in zip(examples, data, strict=False):
            yours, after = from_data(values)
            attempt = Attempt(example, yours, str(kind), str(printed), after, detail=str(error))
            attempt.trouble = Trouble(trouble) if trouble else None
            attempts.append(judged(exercise, attempt))
        if smallest_failure(attempts) or len(attempts) == len(examples):
            return _verdict(exercise, attempts)
    kind = Trouble.WRONG_KIND
    return Verdict(exercise.name, "failed", advice.MESSAGES[kind], kind=kind)


@contextmanager
def trying(
    exercise: Exercise, function: Function
) -> Iterator[tuple[list[Attempt], dict[Exercise, str], Callable[[], None]]]:
    """Try the cases, and keep the helpers that they were tried with in place for a while.

    Gives the attempts, a note on each helper that is not right, and the answer's `rewinder`.
    """
    namespace, rewind = namespace_of(function), rewinder(function)

    def attempts_with(notes: dict[Exercise, str]) -> list[Attempt]:
        rewind()
        with swapped(namespace, helpers.answers(notes)):
            return attempt_all(exercise, function)

    with swapped(namespace, helpers.all_as_written(function)), short_stack(function):
        attempts = attempts_with({})
        notes = helpers.not_right(exercise, function) if smallest_failure(attempts) else {}
        if helpers.answers(notes):
            attempts = attempts_with(notes)
        failure = smallest_failure(attempts)
        if failure and failure.trouble not in REASONS:
            # A helper may pass with a list, where this answer needs the set that was asked for.
            sound = [h for h in helpers.used(exercise, function) if h.answer and h not in notes]
            for some in [*([helper] for helper in sound), *([sound] if len(sound) > 1 else [])]:
                more = notes | {h: helpers.OTHER_FORM.format(name=h.name) for h in some}
                if not smallest_failure(again := attempts_with(more)):
                    attempts, notes = again, more
                    break
        with swapped(namespace, helpers.answers(notes)):
            yield attempts, notes, rewind


def _refusal(exercise: Exercise, function: Function) -> tuple[Trouble, str] | None:
    """Why an answer is not even run, if there is a reason."""
    if helpers.is_kits_own(exercise, function):
        return Trouble.BORROWED, REASONS[Trouble.BORROWED]
    for name in sorted(names_used(function)):
        value = namespace_of(function).get(name)
        for word in {name, getattr(value, "__name__", name)}:
            if word in exercise.banned and not functions_used(value):
                return Trouble.BANNED, f"Your code uses `{word}`. Do this exercise without it."
    case = exercise.examples[0].case
    try:
        if exercise.run is None:
            inspect.signature(function, **HINTS_AS_TEXT).bind(*case)
    except TypeError:
        count = counted(len(case), "argument")
        message = f"`{exercise.name}` is called with {count}. Use the exercise's own `def` line."
        return Trouble.PARAMETERS, message
    except ValueError:  # a built-in function that does not tell
        pass
    return None


def _verdict(exercise: Exercise, attempts: list[Attempt]) -> Verdict:
    failure = smallest_failure(attempts)
    if failure is None:
        praise = f"Right on all {len(attempts)} cases." if len(attempts) > 1 else "That works."
        summary = list(exercise.summary(attempts[-1].yours)) if exercise.summary else []
        return Verdict(exercise.name, "passed", exercise.praise or praise, summary)
    message, rows = advice.failure_words(exercise, failure)
    verdict = Verdict(exercise.name, "failed", message, rows, kind=failure.trouble or "")
    if failure.error and failure.trouble != Trouble.BORROWED:
        rows += advice.learners_line(failure.error, [other.name for other in exercise.earlier])

    def draw() -> Any:
        assert exercise.draw
        expected, case = failure.example.value, failure.example.case
        with suppress(Exception):
            return exercise.draw(failure.yours, expected, *case)
        return exercise.draw(None, expected, *case)  # without what cannot be drawn

    verdict.draw = draw if exercise.draw and failure.trouble != Trouble.BORROWED else None
    return verdict


def _explain(verdict: Verdict, run: Observation) -> None:
    """Add what the recorded run shows: the slips in it, and its lines with their values."""
    found, error = causes.find(run), run.attempt.error
    for node, _, words in found:
        place = "" if node.function.file == run.functions[0].file else f" of `{node.function.name}`"
        verdict.message += f"\nLine {node.lineno}{place}: {words}"
    verdict.cause = found[0][1] if found else ""
    if found and isinstance(error, Stopped | RecursionError):  # Where it struck is mere chance.
        lines = [(node.lineno, node.function.lines[node.lineno - 1]) for node, _, _ in found]
        verdict.rows[1:] = [(f"Your line {number}", text.strip()) for number, text in lines]
    if not error or verdict.cause in ("", "wrong_operands", "endless_loop"):  # It may need more.
        with suppress(Exception):  # A learner's value may fail at anything, even at `repr`.
            verdict.rows += advice.what_ran(run)
