"""Make a course of a teacher's packed exercises, in a pupil's notebook or for marking."""

from functools import cache, partial
from typing import Any

from puzzlekit.course import lessons
from puzzlekit.course.checking.verdict import show
from puzzlekit.course.copies import class_copy
from puzzlekit.course.courses import Course, Lesson
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.own import drawing
from puzzlekit.course.own.packing import from_data, unpack
from puzzlekit.text.blame import blame_learner
from puzzlekit.text.words import counted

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
    lessons.use(course)
    class_copy()
    exercises = counted(len(list(course.exercises())), "exercise")
    advice = "Write your code in place of each `...`, and run that cell to check it."
    show(f"Ready: {exercises}", [advice])


@cache
def course_from(title: str, packed: str) -> Course:
    content = unpack(packed)
    exercises = [_exercise(**each) for each in content["exercises"]]
    return Course([Lesson(title, title, exercises, cells=lambda: content["cells"])], title)


def _exercise(examples: list[Any], hints: list[str], grid: str, **options: Any) -> Exercise:
    cases, expected = zip(*map(from_data, examples), strict=True)
    draw = partial(drawing.draw, grid)
    return Exercise(
        cases=lambda: cases,
        expected=expected,
        hints=hints or [FIRST_HINT],
        grid=grid,
        draw=draw if any(map(partial(drawing.can_draw, grid), expected, cases)) else None,
        **options,
    )
