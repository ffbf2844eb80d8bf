"""`step_through`: run a learner's function under the guard, record it, and open the recording."""

import inspect
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Any

from puzzlekit import ubongo
from puzzlekit.course import session
from puzzlekit.course.checker import trying
from puzzlekit.course.checking import advice, helpers
from puzzlekit.course.checking.attempts import MINOR, Attempt, smallest_failure
from puzzlekit.course.checking.definitions import code_of, namespace_of
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.course.guard import LINES, Guard, Stopped, Trouble
from puzzlekit.course.stepping.recorder import Recorder
from puzzlekit.course.values import copied
from puzzlekit.text.blame import blame_learner, is_learners
from puzzlekit.text.words import brief
from puzzlekit.tiling.grids import Grid, as_grid
from puzzlekit.widgets.stepper.recording import MOST_STEPS, Recording

if TYPE_CHECKING:
    from puzzlekit.widgets.stepper.widget import Stepper

#: With these, the value that a function returns may look just like the expected one.
BESIDE_THE_VALUE = (
    Trouble.BORROWED,
    Trouble.CHANGES_INPUT,
    Trouble.WRONG_OUTPUT,
    Trouble.WRONG_CHANGE,
    *MINOR,
)

ENDED = "That was the last step."
FULL = (
    f"The call was stopped after {MOST_STEPS:,} steps, the most that a recording holds. "
    "Is there a loop that never ends, or is the case just too big?"
)
TOO_SLOW = (
    "The recording was taking too long, so it ends here. "
    "Is there a loop that never ends, or is the case just too big?"
)
FAILING = "This is the smallest case that your function gets wrong."
PASSING = "Your function is right on every case of the check. This is one of them."
MANY_CALLS = "The check calls your function many times. This is the last of those calls."


def step_through(
    function: Function, /, *arguments: Any, cells_on: str | Grid | None = None, **keywords: Any
) -> "Stepper":
    """Call `function(*arguments)`, and then go through what it did, line by line.

    Give an exercise's function alone to see the smallest case that it gets wrong.
    `cells_on` names the grid to draw cells on, if the guess is not the one you mean.
    """
    from puzzlekit.widgets.stepper.widget import Stepper

    if not callable(function):
        raise _refusal(
            f"`step_through` needs your function, not {brief(function)}. Give its name with no "
            "brackets after it, and then its arguments, as in `step_through(pay, 11, [])`."
        )
    grid = "" if cells_on is None else as_grid(cells_on).name
    exercise = None if arguments or keywords else _exercise_of(function, sys._getframe(1).f_globals)
    if exercise:
        recording = _record_case(exercise, helpers.as_written(function))
    else:
        recording = _record(function, lambda: _use_up(function(*arguments, **keywords))).recording
    recording.grid = grid or _guess_grid(recording, function, arguments)
    return Stepper(recording)


def _exercise_of(function: Function, names: dict[str, Any]) -> Exercise | None:
    aliases = [name for name, value in names.items() if value is function]  # as for a lambda
    return next(filter(None, map(session.current().course.find, [_name(function), *aliases])), None)


def _record_case(exercise: Exercise, function: Function) -> Recording:
    with trying(exercise, function) as (attempts, notes, rewind):
        failure = smallest_failure(attempts)
        example = (failure or attempts[len(attempts) // 3]).example
        given = copied(example.case)
        rewind()
        work = partial(exercise.call, function, given)
        recorder = _record(function, work, bool(exercise.run), example.typed)
        rewind()  # A wrong value that is left in a `memo` would spoil the next check.
    recording = recorder.recording
    recording.notes = [*(recording.notes or _notes_on(exercise, failure)), *notes.values()]
    recording.grid = exercise.grid
    if failure and failure.trouble not in BESIDE_THE_VALUE and not (exercise.judge or exercise.run):
        recorder.snapshots.forget_changeable()
        recording.expected = recorder.snapshots.number(example.value)
    return recording


def _notes_on(exercise: Exercise, failure: Attempt | None) -> list[str]:
    """Why this case is shown, and what is wrong where the returned value would not show it."""
    if failure is None:
        return [PASSING]
    message, _ = advice.failure_words(exercise, failure)
    if failure.trouble == Trouble.BORROWED:
        return [message]
    return (
        [FAILING, message] if failure.trouble in (*BESIDE_THE_VALUE, Trouble.JUDGED) else [FAILING]
    )


def _record(
    function: Function,
    work: Callable[[], object],
    last_only: bool = False,
    typed: Sequence[str] = (),
) -> Recorder:
    recorder = Recorder(lambda: guard.stop(Trouble.TOO_SLOW), last_only)
    guard: Guard = Guard(5 * LINES, namespace_of(function), watcher=recorder)
    recording = recorder.recording
    recording.ending = ENDED
    if hasattr(function, "cache_clear"):  # An answer from memory would take no steps.
        function.cache_clear()

    def run() -> None:
        with redirect_stdout(recorder):  # type: ignore[type-var]
            work()

    try:
        guard.run(run, typed)
    except (Exception, Stopped) as error:
        if not recording.steps:
            raise blame_learner(error, _how_to_call(function)) from None
        recorder.drop_unwinding()
        is_slow = isinstance(error, Stopped) and error.kind == Trouble.TOO_SLOW
        recording.cut_off = True
        recording.ending = (
            FULL if recorder.full else TOO_SLOW if is_slow else advice.error_message(error)
        )
    if not recording.steps:
        raise _refusal(f"`step_through` shows your own code, and `{_name(function)}` ran none.")
    recording.notes = [MANY_CALLS] if recorder.restarted else []
    return recorder


def _use_up(result: object) -> None:
    """A generator does its work only when it is asked for its items."""
    if inspect.isgenerator(result) and is_learners(result.gi_code):
        deque(result, maxlen=0)


def _guess_grid(recording: Recording, function: Function, arguments: tuple[Any, ...]) -> str:
    """The grid of a board, or of the exercise, or triangles where there is a sign of them."""
    if recording.puzzles:
        return recording.puzzles[0].geometry.name
    exercise = session.current().course.find(_name(function))
    if grid := recording.grid or (exercise and exercise.grid):
        return grid
    has_tile = any(given is tile for given in arguments for tile in ubongo.TILES.values())
    names = getattr(code_of(function), "co_names", ())
    return "triangle" if has_tile or "TRIANGLE" in names else ""


def _name(function: Function) -> str:
    return getattr(function, "__name__", type(function).__name__)


def _how_to_call(function: Function) -> str:
    return f"Give the function and then its arguments: `step_through({_name(function)}, ...)`."


def _refusal(sentence: str) -> TypeError:
    return blame_learner(TypeError(sentence))
