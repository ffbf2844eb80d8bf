"""Check your answers to the exercises, ask for a hint, and see how far you have come."""

import inspect
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from puzzlekit.course import session
from puzzlekit.course.cells import code_from, needed_for, statements, worked
from puzzlekit.course.checker import assess
from puzzlekit.course.checking.definitions import Namespace
from puzzlekit.course.checking.verdict import Verdict, show
from puzzlekit.course.exercise import Function, Ordering, Prediction, Simulation, defined
from puzzlekit.course.handouts import course_from
from puzzlekit.course.history import History
from puzzlekit.course.practice import ordering
from puzzlekit.course.practice.predicting import Experiment, take_guess, take_run
from puzzlekit.course.setting import set_exercise
from puzzlekit.course.stepping import step_through
from puzzlekit.text.blame import blame_learner
from puzzlekit.text.notebooks import read_cells

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture
    from puzzlekit.widgets.sliders import Sliders
    from puzzlekit.widgets.sorter.widget import Sorter

__all__ = [
    "bring_in",
    "check",
    "class_copy",
    "hint",
    "predict",
    "progress",
    "put_in_order",
    "reveal",
    "set_exercise",
    "show_source",
    "simulate_for_class",
    "sliders",
    "step_through",
    "use_exercises",
]

YOURS = "✔ `{name}` is yours, from {lesson}."
OURS = "○ `{name}` is the worked answer, because no saved answer from {lesson} passes here."
FINISH_IT = "To use your own, finish it in its notebook. Save that, and run this cell again."


def check(function: Function | str) -> Verdict:
    """Try your function on many cases and show how it did. The result is truthy if it passed."""
    return session.current().check(function, _callers_names())


def hint(function: Function | str) -> None:
    """Show a hint for an exercise. Run it again for the next one."""
    now = session.current()
    found = now.find(function, _callers_names(), "hint")
    if isinstance(found, Verdict):
        return found.show()
    name, hints, asked = found.name, found.hints, _as_asked(function, found.name)
    # In place of `reveal`, a class has one more hint, made from the worked answer.
    total = len(hints) + bool(found.solution and now.is_for_class())
    given = now.hints_given[name] = min(now.hints_given[name] + 1, total)
    History(now.course.title).remember_hints(found, given)
    title = f"{name}: hint {given} of {total}"
    lines = [f"{number}. {text}" for number, text in enumerate(hints[:given], start=1)]
    if given > len(hints):
        return ordering.show_last_hint(found, now.course.lessons[found.lesson].code, title, lines)
    if given < total:
        more = f"Run `hint({asked})` again for the next hint."
    elif found.solution:
        more = f"That was the last hint. `reveal({asked})` shows a worked answer."
    else:
        more = "That was the last hint. If you are stuck, ask your teacher."
    return show(title, lines, notes=[more])


def reveal(function: Function | str) -> None:
    """Show a worked answer to an exercise."""
    found = session.current().find(function, _callers_names(), "reveal")
    if isinstance(found, Verdict):
        found.show()
    elif session.current().is_for_class() or not found.solution:
        advice = f"Try `hint({_as_asked(function, found.name)})`, or ask your teacher."
        show("reveal is turned off in this class copy", [advice])
    else:
        rows = [("Answer", worked(found.solution))]
        advice = "Read it, then write your own without looking."
        show(f"{found.name}: one way to do it", rows=rows, notes=[advice])


def progress(lesson: int | str | None = None) -> None:
    """Check all your answers to a lesson, such as `progress(2)`, and show a summary."""
    session.current().progress(lesson, _callers_names())


def predict(name: str, guess: Any, answer: Any, /, *more: Any) -> None:
    """Set a guess beside the answer, and then show `more`. While the guess is `...`, show neither.

    If `answer` is a function, it is called with `more`. The answer is then what it prints, or else
    what it returns.
    """
    take_guess(session.current().task(name, Prediction), guess, answer, more)


def simulate_for_class(name: str, experiment: Experiment, trials: Any, /) -> None:
    """Call `experiment(trials, seed)` with a new seed, and show the share of `True` in its list.

    If your class has a room, the result joins the others' on the projector, without your name.
    """
    take_run(session.current().task(name, Simulation), experiment, trials)


def put_in_order(name: str) -> "Sorter":
    """Show the shuffled lines of a small function, for you to put in an order that works."""
    task = session.current().task(name, Ordering)
    head, lines = ordering.cut_up(task.code)
    hints = [*task.hints, ordering.how_it_begins(lines)]
    mixed = ordering.shuffled(lines, task.name)
    return ordering.sorter_for(task, head, mixed, task.given.copy, hints)


def sliders(draw: Callable[..., "Picture"], /, **choices: Iterable[Any]) -> "Sliders":
    """Show the picture that `draw` returns, with a slider for each of its arguments."""
    from puzzlekit.widgets.sliders import Sliders

    return Sliders(draw, choices)


def bring_in(*exercises: str) -> bool:
    """Define here your saved answers to other lessons' exercises. Name a helper before its user.

    Where yours does not pass, you get the worked answer, and are told so. The result is False if
    your copy of the course lacks one of the lessons.
    """
    course, names, lines, own = session.current().course, _callers_names(), [], 0
    if absent := ", ".join(f"`{name}`" for name in exercises if not course.find(name)):
        show("This needs other lessons", [f"No lesson in this copy has {absent} yet."])
        return False
    for exercise in filter(None, map(course.find, exercises)):
        lesson, is_own = course.lessons[exercise.lesson], False
        with suppress(Exception):  # The notebook may be missing, and its code may be anything.
            saved = read_cells(Path(f"{lesson.name}.ipynb").read_bytes())
            _define(exercise.name, [c.source for c in saved if c.is_code], lesson.code, names)
            verdict = assess(exercise, names[exercise.name], explain=False)
            is_own = bool(verdict) and not verdict.lent
        if not is_own:
            _define(exercise.name, lesson.code, lesson.code, names)
        own += is_own
        lines.append((YOURS if is_own else OURS).format(name=exercise.name, lesson=lesson.title))
    title, is_whole = f"Your own functions: {own} of {len(exercises)}", own == len(exercises)
    show(title, lines, notes=[] if is_whole else [FINISH_IT], status="passed" if is_whole else "")
    return True


def _define(name: str, code: Sequence[str], lesson: Sequence[str], names: Namespace) -> None:
    """Run an answer's `def` and the learner's own helpers, and nothing else of their notebook.

    What the lesson itself made, such as an import from the kit, is taken from `names` if it is
    there. So a notebook can put something else in its place.
    """
    names.pop(name, None)
    here = {made for each in statements(lesson) for made in each.makes} & names.keys()
    others = [each for each in statements(code) if not each.makes & here]
    defined(name, code_from(needed_for([name], others)), names)


def show_source(*functions: Function) -> None:
    """Show how one or more of the kit's functions are written."""
    from IPython.display import display

    text = "\n\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
    display({"text/plain": text, "text/markdown": f"```python\n{text}```"}, raw=True)


def class_copy() -> None:
    """Turn `reveal` off until Python restarts. Each notebook of a class copy calls this."""
    session.current().for_class = True


def use_exercises(title: str, packed: str) -> None:
    """Let `check`, `hint` and the others know a teacher's exercises, in place of the kit's.

    `puzzlekit handout` writes this call into the pupils' notebook.
    """
    try:
        course = course_from(title, packed)
    except ValueError as error:
        raise blame_learner(ValueError(str(error))) from None
    session.current().use(course)


def _as_asked(function: Function | str, name: str) -> str:
    """A name that came in quotes keeps them, since there may be no such function yet."""
    return f'"{name}"' if isinstance(function, str) else name


def _callers_names() -> Namespace:
    return sys._getframe(2).f_globals
