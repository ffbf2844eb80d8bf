"""The functions that a learner calls."""

import inspect
import sys
import textwrap
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from puzzlekit.course import session
from puzzlekit.course.cells import worked
from puzzlekit.course.checking.verdict import Verdict, show
from puzzlekit.course.earlier_answers import gather
from puzzlekit.course.exercise import Function
from puzzlekit.course.history import History
from puzzlekit.course.practice import last_hint, ordering
from puzzlekit.course.practice.predicting import Experiment, take_guess, take_run
from puzzlekit.course.practice.tasks import Ordering, Prediction, Simulation

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture
    from puzzlekit.widgets.sliders import Sliders
    from puzzlekit.widgets.sorter.widget import Sorter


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
        code = now.course.lessons[found.lesson].code
        return last_hint.show(found, now.course.tasks.get(name), code, title, lines)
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
    hints = [*task.exercise.hints, ordering.how_it_begins(lines)]
    mixed = ordering.shuffled(lines, task.name)
    return ordering.sorter_for(task.exercise, head, mixed, task.given.copy, hints)


def sliders(draw: Callable[..., "Picture"], /, **choices: Iterable[Any]) -> "Sliders":
    """Show the picture that `draw` returns, with a slider for each of its arguments."""
    from puzzlekit.widgets.sliders import Sliders

    return Sliders(draw, choices)


def bring_in(*exercises: str) -> bool:
    """Define here your saved answers to other lessons' exercises. Name a helper before its user.

    Where yours does not pass, you get the worked answer, and are told so. The result is False if
    your copy of the course lacks one of the lessons.
    """
    return gather(session.current().course, exercises, _callers_names())


def show_source(*functions: Function) -> None:
    """Show how one or more of the kit's functions are written."""
    from IPython.display import display

    text = "\n\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
    display({"text/plain": text, "text/markdown": f"```python\n{text}```"}, raw=True)


def class_copy() -> None:
    """Turn `reveal` off until Python restarts. Each notebook of a class copy calls this."""
    session.current().for_class = True


def _as_asked(function: Function | str, name: str) -> str:
    """A name that came in quotes keeps them, since there may be no such function yet."""
    return f'"{name}"' if isinstance(function, str) else name


def _callers_names() -> dict[str, Any]:
    return sys._getframe(2).f_globals
