"""Make a course of a teacher's packed exercises, in a pupil's notebook or for marking."""

from functools import cache, partial
from typing import Any

from puzzlekit.course import session
from puzzlekit.course.courses import Course, Lesson
from puzzlekit.course.exercise import Example, Exercise
from puzzlekit.course.guard import LINES_A_SECOND
from puzzlekit.course.handouts import unpack
from puzzlekit.course.own import drawing
from puzzlekit.course.own.packing import from_data
from puzzlekit.text.blame import blame_learner

FIRST_HINT = "Work out the case that `check` shows by hand. Which steps did you take?"


def use_exercises(title: str, packed: str) -> None:
    """Let `check`, `hint` and the others know a teacher's exercises, in place of the kit's.

    `puzzlekit handout` writes this call into the pupils' notebook.
    """
    try:
        course = course_from(title, packed)
    except ValueError as error:
        refusal = ValueError(str(error))
        raise blame_learner(refusal) from None
    session.current().use(course)


@cache
def course_from(title: str, packed: str) -> Course:
    content = unpack(packed)
    exercises = [_exercise(**each) for each in content["exercises"]]
    for exercise in exercises:
        exercise.stub = next((c for c in content["cells"] if f"def {exercise.name}(" in c), "")
    return Course([Lesson(title, title, exercises)], title)


def _exercise(
    examples: list[Any], hints: list[str], grid: str, seconds: float, **options: Any
) -> Exercise:
    cases, expected = zip(*map(from_data, examples), strict=True)
    draw = partial(drawing.draw, grid)
    return Exercise(
        recorded=list(map(Example, cases, expected)),
        hints=hints or [FIRST_HINT],
        grid=grid,
        draw=draw if any(map(partial(drawing.can_draw, grid), expected, cases)) else None,
        lines=int(seconds * LINES_A_SECOND),
        **options,
    )
