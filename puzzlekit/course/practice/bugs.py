"""Fix this bug: until the learner has changed the code, a check shows the symptom and no more."""

import ast

from puzzlekit.course import lessons
from puzzlekit.course.checker import assess
from puzzlekit.course.checking.definitions import code_of, definition
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.course.practice.tasks import Bug

FIND_IT = "This function has a bug. Find it, change the code, and run the cell again."


def assess_task(exercise: Exercise, function: Function) -> Verdict:
    """Judge as `assess` does, but give no cause for a bug that is as it was handed out."""
    if not _is_untouched_bug(exercise.name, function):
        return assess(exercise, function)
    verdict = assess(exercise, function, explain=False)
    if not verdict:
        verdict.status, verdict.message = "not started", FIND_IT
    return verdict


def _is_untouched_bug(name: str, function: Function) -> bool:
    task = lessons.find_practice(name)
    if not isinstance(task, Bug) or not (written := definition(code_of(function))):
        return False
    return ast.unparse(written) == ast.unparse(ast.parse(task.handed_out))
