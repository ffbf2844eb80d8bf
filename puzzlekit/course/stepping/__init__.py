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
from puzzlekit.course.checker import MINOR, smallest_failure, trying
from puzzlekit.course.checking import advice
from puzzlekit.course.checking.definitions import as_written, code_of, namespace_of
from puzzlekit.course.checking.verdict import Attempt
from puzzlekit.course.exercise import Case, Exercise, Function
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

#: A recorded line costs far more than the guard expects, so the time is not left to it.
MOST_SECONDS = 30

ENDED = "That was the last step."
WHY = "Is there a loop that never ends, or is the case just too big?"
FULL = f"The call was stopped after {MOST_STEPS:,} steps, the most that a recording holds. {WHY}"
TOO_SLOW = f"The recording was taking too long, so it ends here. {WHY}"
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
    exercise = session.current().find(function, sys._getframe(1).f_globals, "step_through")
    if isinstance(exercise, Exercise) and not (arguments or keywords):
        recording = _record_case(exercise, as_written(function))
    else:
        recording = _record(function, lambda: _use_up(function(*arguments, **keywords))).recording
    usual = exercise.grid if isinstance(exercise, Exercise) else ""
    recording.grid = grid or _guess_grid(recording, usual, function, arguments)
    return Stepper(recording)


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
    if failure and failure.trouble not in BESIDE_THE_VALUE and not (exercise.judge or exercise.run):
        recorder.snapshots.forget_changeable()
        recording.expected = recorder.snapshots.number(example.value)
    return recording


def _notes_on(exercise: Exercise, failure: Attempt | None) -> list[str]:
    """Why this case is shown, and what is wrong where the returned value would not show it."""
    if failure is None:
        return [PASSING]
    message, _ = advice.failure_words(exercise, failure)
    notes = [] if failure.trouble == Trouble.BORROWED else [FAILING]
    return [*notes, message] if failure.trouble in (*BESIDE_THE_VALUE, Trouble.JUDGED) else notes


def _record(
    function: Function,
    work: Callable[[], object],
    last_only: bool = False,
    typed: Sequence[str] = (),
) -> Recorder:
    recorder = Recorder(lambda: guard.stop(Trouble.TOO_SLOW), last_only)
    guard: Guard = Guard(5 * LINES, namespace_of(function), watcher=recorder)
    guard.seconds = MOST_SECONDS
    recording, name = recorder.recording, getattr(function, "__name__", type(function).__name__)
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
            how = f"Give the function and then its arguments: `step_through({name}, ...)`."
            raise blame_learner(error, how) from None
        recorder.drop_unwinding()
        is_slow = isinstance(error, Stopped) and error.kind == Trouble.TOO_SLOW
        recording.cut_off = True
        recording.ending = (
            FULL if recorder.full else TOO_SLOW if is_slow else advice.error_message(error)
        )
    if not recording.steps:
        raise _refusal(f"`step_through` shows your own code, and `{name}` ran none.")
    recording.notes = [MANY_CALLS] if recorder.restarted else []
    return recorder


def _use_up(result: object) -> None:
    """A generator does its work only when it is asked for its items."""
    if inspect.isgenerator(result) and is_learners(result.gi_code):
        deque(result, maxlen=0)


def _guess_grid(recording: Recording, usual: str, function: Function, arguments: Case) -> str:
    """The grid of a board, or the `usual` one, or triangles if there is a sign of them."""
    if recording.puzzles:
        return recording.puzzles[0].geometry.name
    has_tile = any(given is tile for given in arguments for tile in ubongo.TILES.values())
    names = getattr(code_of(function), "co_names", ())
    return usual or ("triangle" if has_tile or "TRIANGLE" in names else "")


def _refusal(sentence: str) -> TypeError:
    return blame_learner(TypeError(sentence))
