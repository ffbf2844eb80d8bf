"""Run code as a learner's notebook would, without a kernel."""

import ast
import itertools
import linecache

from puzzlekit.course import lessons
from puzzlekit.course.cells import statements, worked

_numbers = itertools.count()


def run_cell(source, names):
    file = f"<learner's cell {next(_numbers)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)
    return names


def worked_def(name):
    """An exercise's worked cell, without the check below it."""
    return worked(lessons.find(name).solution).rsplit("\n\n\n", 1)[0]


def notebook_up_to(name, skip=()):
    """The names in a notebook whose exercises before this one are worked, but for those skipped."""
    cells = list(filter(None, lessons.kit().lessons[lessons.find(name).lesson].code))
    names = run_cell(cells[0].split("\npk.plot")[0], {})
    exercises = {exercise.name for exercise in lessons.all_exercises()}
    for each in statements(cells[: cells.index(lessons.find(name).solution)]):
        is_given = isinstance(each.tree, ast.FunctionDef) and each.tree.name not in exercises
        if is_given or isinstance(each.tree, ast.Import | ast.ImportFrom):
            run_cell(each.source, names)
    for earlier in lessons.find(name).earlier:
        if earlier.name not in skip:
            run_cell(worked_def(earlier.name), names)
    return names
