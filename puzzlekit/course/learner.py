"""The functions that a learner calls. The current session does the work."""

import inspect
import sys
import textwrap
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from puzzlekit.course import session
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.earlier_answers import gather
from puzzlekit.course.exercise import Function
from puzzlekit.course.practice.ordering import shuffled_task
from puzzlekit.course.practice.tasks import Ordering

if TYPE_CHECKING:
    from puzzlekit.pictures.picture import Picture
    from puzzlekit.widgets.sliders import Sliders
    from puzzlekit.widgets.sorter.widget import Sorter


def check(function: Function | str) -> Verdict:
    """Try your function on many cases and show how it did. The result is truthy if it passed."""
    return session.current().check(function, _callers_names())


def hint(function: Function | str) -> None:
    """Show a hint for an exercise. Run it again for the next one."""
    session.current().hint(function, _callers_names())


def reveal(function: Function | str) -> None:
    """Show a worked answer to an exercise."""
    session.current().reveal(function, _callers_names())


def progress(lesson: int | str | None = None) -> None:
    """Check all your answers to a lesson, such as `progress(2)`, and show a summary."""
    session.current().progress(lesson, _callers_names())


def predict(name: str, guess: Any, answer: Any, /, *more: Any) -> None:
    """Set a guess beside the answer, and then show `more`. While the guess is `...`, show neither.

    If `answer` is a function, it is called with `more`. The answer is then what it prints, or else
    what it returns.
    """
    session.current().predict(name, guess, answer, *more)


def put_in_order(name: str) -> "Sorter":
    """Show the shuffled lines of a small function, for you to put in an order that works."""
    return shuffled_task(session.current().task(name, Ordering))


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


def _callers_names() -> dict[str, Any]:
    return sys._getframe(2).f_globals
