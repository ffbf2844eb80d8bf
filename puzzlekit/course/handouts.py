"""The line of a pupil's notebook that holds a teacher's exercises, and the course made from it.

It is compressed so that a pupil does not read the hints by accident. It is no secret.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from puzzlekit.course import drawing
from puzzlekit.course.exercise import Course, Example, Exercise, Function, Lesson
from puzzlekit.course.guard import LINES_A_SECOND
from puzzlekit.course.values import from_data

#: Format 1 had no files and no judges, and its cases had nothing typed, printed or changed.
FORMAT = 2
CALL = re.compile(r"""^use_exercises\(\s*("(?:[^"\\\n]|\\.)*"),\s*"([^"]*)""", re.M)
FIRST_HINT = "Work out the case that `check` shows by hand. Which steps did you take?"


def pack(exercises: list[dict[str, Any]], cells: list[str], files: dict[str, bytes]) -> str:
    """The exercises, the cells in which pupils answer them, and the data files, as one word."""
    data = {name: base64.b64encode(content).decode() for name, content in files.items()}
    text = json.dumps({"format": FORMAT, "exercises": exercises, "cells": cells, "files": data})
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def unpack(packed: str) -> dict[str, Any]:
    try:
        content = json.loads(zlib.decompress(base64.b64decode(packed)))
        is_newer = content["format"] > FORMAT
    except (ValueError, TypeError, LookupError, zlib.error):
        raise ValueError(
            "The long line in this cell has been changed. Undo that, or copy the cell from a "
            "fresh copy of the notebook."
        ) from None
    if is_newer:
        raise ValueError("These exercises were made with a newer puzzlekit. Upgrade this one.")
    return content


def call(title: str, packed: str) -> str:
    """The line that gives a pupil's notebook its exercises."""
    return f'use_exercises({json.dumps(title, ensure_ascii=False)}, "{packed}")'


def found_in(cells: Iterable[str]) -> tuple[str, str]:
    """The title and the packed exercises in a notebook's code. Both are "" if it has none."""
    for match in filter(None, map(CALL.search, cells)):
        with suppress(ValueError):
            return json.loads(match[1]), match[2]
        return match[1], match[2]
    return "", ""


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
    if seconds:  # as in format 1
        options["lines"] = int(seconds * LINES_A_SECOND)
    return Exercise(
        recorded=recorded,
        hints=hints or [FIRST_HINT],
        grid=grid,
        judge=(lambda *case: _judge_in(judge)(*case)) if isinstance(judge, str) else judge,
        draw=partial(drawing.draw_case, grid, ()) if is_drawn else None,
        **options,
    )


def example_from(data: Any) -> Example:
    return Example(*from_data(data))


@cache
def _judge_in(code: str) -> Function:
    """A judge's code is first run when it is needed, because it may read a data file."""
    names: dict[str, Function] = {}
    exec(compile(code, Path(__file__).with_name("the teacher's judge"), "exec"), names)
    return names["judge"]
