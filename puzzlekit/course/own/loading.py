"""Make a course of a teacher's packed exercises, in a pupil's notebook or for marking."""

import base64
from functools import cache, partial
from pathlib import Path
from typing import Any

from puzzlekit.course import session
from puzzlekit.course.courses import Course, Lesson
from puzzlekit.course.exercise import Example, Exercise, Function
from puzzlekit.course.guard import LINES_A_SECOND
from puzzlekit.course.handouts import unpack
from puzzlekit.course.own import drawing
from puzzlekit.course.values import from_data
from puzzlekit.text.blame import blame_learner

FIRST_HINT = "Work out the case that `check` shows by hand. Which steps did you take?"


def use_exercises(title: str, packed: str) -> None:
    """Let `check`, `hint` and the others know a teacher's exercises, in place of the kit's.

    `puzzlekit handout` writes this call into the pupils' notebook.
    """
    try:
        course = course_from(title, packed)
    except ValueError as error:
        raise blame_learner(ValueError(str(error))) from None
    session.current().use(course)


@cache
def course_from(title: str, packed: str) -> Course:
    content = unpack(packed)
    exercises = [exercise_from(**each) for each in content["exercises"]]
    for exercise in exercises:
        exercise.stub = next((c for c in content["cells"] if f"def {exercise.name}(" in c), "")
    files = {name: base64.b64decode(data) for name, data in content.get("files", {}).items()}
    return Course([Lesson(title, title, exercises, files=files)], title)


def exercise_from(
    examples: list[Any],
    hints: list[str],
    grid: str,
    judge: str | Function | None = None,
    seconds: float | None = None,
    **options: Any,
) -> Exercise:
    """An exercise from its data, in which a judge is the code that defines it."""
    recorded = list(map(example_from, examples))
    is_drawn = any(drawing.can_draw(grid, example.value, example.case) for example in recorded)
    if seconds:
        options["lines"] = int(seconds * LINES_A_SECOND)
    return Exercise(
        recorded=recorded,
        hints=hints or [FIRST_HINT],
        grid=grid,
        judge=partial(_ask_judge, judge) if isinstance(judge, str) else judge,
        draw=partial(drawing.draw, grid) if is_drawn else None,
        **options,
    )


def example_from(data: Any) -> Example:
    return Example(*from_data(data))


def _ask_judge(code: str, *arguments: Any) -> Any:
    return _judge_in(code)(*arguments)


@cache
def _judge_in(code: str) -> Function:
    """A judge's code is first run when it is needed, because it may read a data file."""
    names: dict[str, Function] = {}
    exec(compile(code, Path(__file__).with_name("the teacher's judge"), "exec"), names)
    return names["judge"]
