"""Try a learner's function on an exercise's cases. Notebooks and marking both come here.

The kit's answers stand in for earlier exercises that are not right yet, so that one gap does not
block a whole lesson. The kit's answer to the exercise itself is refused, however it is fetched.
"""

import inspect
import math
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from typing import Any

from puzzlekit.course import values
from puzzlekit.course.checking import advice, causes, definitions
from puzzlekit.course.checking.definitions import as_written, is_untouched, namespace_of, swapped
from puzzlekit.course.checking.observation import Observation
from puzzlekit.course.checking.verdict import Attempt, Verdict
from puzzlekit.course.exercise import Bug, Case, Example, Exercise, Function
from puzzlekit.course.guard import LINES, REASONS, Guard, Stopped, Trouble
from puzzlekit.course.values import copied, is_collection, kind_of, same, tidy
from puzzlekit.text.words import counted

Notes = dict[Exercise, str]  # on the earlier exercises that an answer cannot lean on

NOT_STARTED = "Write your code in place of the `...`, run that cell, and then check again."
NOT_DEFINED = "Run the cell that defines `{name}`. Its `def` must have just that name."
FIND_IT = "This function has a bug. Find it, change the code, and run the cell again."
NOT_RUN = "The cell with your `{name}` has not been run, so this check used the kit's own."
NOT_RIGHT = "Your `{name}` is not right yet, so this check used the kit's own."
OTHER_FORM = (
    "Your `{name}` passes its check, but this answer cannot use what it returns, so this check "
    "used the kit's own. See which type its exercise asks for."
)
MEND_FIRST = "This uses your `{name}`, which does not pass yet. Get that right first."

#: All the cases together get this many times the budget for one.
WHOLE_CHECK = 10
#: Our own cases begin small, so a big budget is given only to an answer that has needed some of it.
#: An endless loop in a small case is then stopped soon.
GROWTH = 50
#: The right items, held in the wrong way. A case with wrong items shows more, and so comes first.
MINOR = Trouble.UNHASHABLE, Trouble.NOT_A_SET, Trouble.WRONG_COLLECTION, Trouble.REPEATS
#: These say what to do already, or would be too costly to run again.
PLAIN = Trouble.BORROWED, Trouble.TOO_BIG, Trouble.ASKS, Trouble.EXITS, Trouble.LISTS, *MINOR
#: So much of a failing run is recorded. Of one that never ends, less is enough to show why.
LINES_WATCHED = 10_000
#: From Python 3.14 a type hint is worked out only when asked for. Ask for its text alone.
HINTS_AS_TEXT: dict[str, Any] = {"annotation_format": 4} if sys.version_info >= (3, 14) else {}


def assess(exercise: Exercise, function: Function, explain: bool = True) -> Verdict:
    """Judge an answer. With `explain=False`, no time goes into looking for a failure's cause."""
    function = as_written(function)
    untouched = is_untouched(exercise, function)
    if untouched and not isinstance(exercise, Bug):
        return missing(exercise.name, namespace_of(function), NOT_STARTED)
    if refusal := _refusal(exercise, function):
        return Verdict(exercise.name, "failed", refusal[1], kind=refusal[0])
    explain = explain and not untouched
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
    if failure and untouched:  # A bug to fix shows its symptom, but not its cause.
        verdict.status, verdict.message = "not started", FIND_IT
    if verdict.draw:  # The picture may run the answer again, so it needs the same helpers.
        verdict.draw = swapped(namespace_of(function), _lent(notes))(verdict.draw)
    verdict.notes += notes.values()
    verdict.lent = list(_lent(notes))
    return verdict


def missing(name: str, names: dict[str, Any], otherwise: str = NOT_DEFINED) -> Verdict:
    """The verdict on an answer that is not there. It may be there under a misspelt name."""
    for other, value in list(names.items()):
        # With a word more or less, as in `fast_tromino_ways`, it is another function's name.
        is_near = abs(len(other) - len(name)) <= 2 and advice.near_miss(other, [name])
        if is_near and definitions.functions_used(value) and not is_untouched(None, value):
            message = f"You have a function called `{other}`, but it must be called `{name}`."
            message = f"{message} {advice.spelling(other, name)}".strip()
            return Verdict(name, "not started", message, cause="misspelt_name")
    return Verdict(name, "not started", otherwise.format(name=name))


def _refusal(exercise: Exercise, function: Function) -> tuple[Trouble, str] | None:
    """Why an answer is not even run, if there is a reason."""
    if definitions.is_kits_own(exercise, function):
        return Trouble.BORROWED, REASONS[Trouble.BORROWED]
    for name, value in definitions.values_used(function).items():
        for word in {name, getattr(value, "__name__", name)}:
            if word in exercise.banned and not definitions.functions_used(value):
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


# Hidden cases: one process runs them, and another judges them.


def results(exercise: Exercise, function: Function, examples: Sequence[Example]) -> list[Any]:
    """What an answer does with some cases, as data for `verdict_on` in another process."""
    found: list[Any] = []
    with definitions.short_stack(function):
        for attempt in run_cases(exercise, as_written(function), examples):
            error = advice.error_message(attempt.error) if attempt.error else ""
            try:
                data = values.to_data((attempt.yours, attempt.after))
            except (TypeError, RecursionError):
                data, attempt.trouble = values.to_data((None, None)), Trouble.WRONG_KIND
            found.append([data, attempt.kind, attempt.printed, attempt.trouble, error])
    return found


def verdict_on(exercise: Exercise, examples: Sequence[Example], data: Any) -> Verdict:
    """Judge what `results` gave. A pupil's code may have written it, so it can be anything."""
    attempts = []
    with suppress(Exception):
        for example, (both, kind, printed, trouble, error) in zip(examples, data, strict=False):
            yours, after = values.from_data(both)
            attempt = Attempt(example, yours, str(kind), str(printed), after, detail=str(error))
            attempt.trouble = Trouble(trouble) if trouble else None
            attempts.append(judged(exercise, attempt))
        if smallest_failure(attempts) or len(attempts) == len(examples):
            return _verdict(exercise, attempts)
    kind = Trouble.WRONG_KIND
    return Verdict(exercise.name, "failed", advice.MESSAGES[kind], kind=kind)


# Running the cases.


@contextmanager
def trying(
    exercise: Exercise, function: Function
) -> Iterator[tuple[list[Attempt], Notes, Callable[[], None]]]:
    """Try the cases, and keep the helpers that they were tried with in place for a while.

    Gives the attempts, a note on each helper that is not right, and the answer's `rewinder`.
    """
    namespace, rewind = namespace_of(function), definitions.rewinder(function)
    used = definitions.values_used(function)
    helpers = [earlier for earlier in exercise.earlier if earlier.name in used]
    own = {
        name: as_written(f) for name, f in used.items() if callable(f) and as_written(f) is not f
    }

    def attempts_with(notes: Notes) -> list[Attempt]:
        rewind()
        with swapped(namespace, _lent(notes)):
            return attempt_all(exercise, function)

    with swapped(namespace, own), definitions.short_stack(function):
        attempts = attempts_with({})
        notes = _not_right(helpers, namespace) if smallest_failure(attempts) else {}
        if _lent(notes):
            attempts = attempts_with(notes)
        failure = smallest_failure(attempts)
        if failure and failure.trouble not in REASONS:
            # A helper may pass with a list, where this answer needs the set that was asked for.
            sound = [helper for helper in helpers if helper.answer and helper not in notes]
            for some in [*([helper] for helper in sound), *([sound] if len(sound) > 1 else [])]:
                more = notes | {helper: OTHER_FORM.format(name=helper.name) for helper in some}
                if not smallest_failure(again := attempts_with(more)):
                    attempts, notes = again, more
                    break
        with swapped(namespace, _lent(notes)):
            yield attempts, notes, rewind


def _not_right(helpers: list[Exercise], namespace: dict[str, Any]) -> Notes:
    notes: Notes = {}
    for helper in helpers:
        with swapped(namespace, _lent(notes)):  # Its own helpers' faults are not held against it.
            if not callable(theirs := namespace.get(helper.name)):
                notes[helper] = NOT_RUN
            elif is_untouched(helper, theirs) or smallest_failure(attempt_all(helper, theirs)):
                notes[helper] = NOT_RIGHT
    return {h: (note if h.answer else MEND_FIRST).format(name=h.name) for h, note in notes.items()}


def _lent(notes: Notes) -> dict[str, Function]:
    """The kit's answers to some exercises. A teacher's exercises come without any."""
    return {helper.name: helper.answer for helper in notes if helper.answer}


def run_cases(
    exercise: Exercise, function: Function, examples: Iterable[Example]
) -> Iterator[Attempt]:
    """Run the cases until one ends in an error. This needs none of the right results."""
    banned = filter(None, map(definitions.code_of, [*exercise.kits_own, exercise.answer]))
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
            attempt.after = given if values.changed(example.case, given) else None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            attempt.error = cause = guard.stopped or error
            attempt.trouble = cause.kind if isinstance(cause, Stopped) else Trouble.ERROR
        attempt.printed, attempt.lines = guard.printed, budget - guard.lines
        used += max(attempt.lines, budget - guard.library_lines / 2)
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
    nothing = Trouble.PRINTS if attempt.printed else Trouble.NO_RETURN
    try:
        attempt.trouble = attempt.trouble or _effects(exercise, attempt)
        if not attempt.trouble:
            attempt.trouble = (_ask_judge if exercise.judge else _compare)(exercise, attempt)
            is_explained = attempt.detail and (exercise.judges_printed or not attempt.printed)
            if attempt.trouble and attempt.yours is None and not is_explained:
                attempt.trouble = nothing
    except Stopped as stopped:
        attempt.error, attempt.trouble = stopped, stopped.kind
    except Exception:  # The value is of a kind that cannot even be compared or judged.
        attempt.trouble = nothing if attempt.yours is None else Trouble.WRONG_KIND
    return attempt


def _effects(exercise: Exercise, attempt: Attempt) -> Trouble | None:
    """What is wrong with what was printed, or with how the arguments were left."""
    example, lines_of = attempt.example, advice.lines_of
    if example.printed is not None and lines_of(attempt.printed) != lines_of(example.printed):
        return Trouble.WRONG_OUTPUT
    if example.after is None:
        return Trouble.CHANGES_INPUT if attempt.after and not exercise.may_change_input else None
    is_right = same(tidy(attempt.after or example.case), tidy(example.after), exercise.tolerance)
    return None if is_right else Trouble.WRONG_CHANGE


def _compare(exercise: Exercise, attempt: Attempt) -> Trouble | None:
    yours, expected = attempt.yours, attempt.example.value
    if expected is None and all(example.value is None for example in exercise.examples):
        return None  # The function is there to print or to change something.
    if not same(yours, expected, exercise.tolerance, exercise.any_order):
        once = list({repr(item): item for item in yours}.values()) if is_collection(yours) else None
        is_set = exercise.any_order or isinstance(expected, Set)
        repeats = is_set and same(once, expected, any_order=True)
        return Trouble.REPEATS if repeats else Trouble.WRONG_VALUE
    is_strict = is_collection(expected) and not exercise.any_collection
    if is_strict and attempt.kind != kind_of(expected):
        return Trouble.WRONG_COLLECTION
    if exercise.needs_set and not isinstance(yours, Set):
        return Trouble.NOT_A_SET
    keys = yours if isinstance(expected, list) else [yours]
    is_unfit = exercise.hashable and not all(isinstance(key, Hashable) for key in keys)
    return Trouble.UNHASHABLE if is_unfit else None


def _ask_judge(exercise: Exercise, attempt: Attempt) -> Trouble | None:
    """A judge may run the learner's code again, so it is guarded too."""
    judge, example = exercise.judge, attempt.example
    assert judge
    given = copied((attempt.printed if exercise.judges_printed else attempt.yours, *example.case))
    guard = Guard(WHOLE_CHECK * exercise.lines, library_lines=math.inf)
    attempt.detail = str(guard.run(lambda: judge(*given, *example.typed)) or "")
    return Trouble.JUDGED if attempt.detail else None
