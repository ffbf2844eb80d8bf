"""Run code as a learner's notebook would, without a kernel."""

import itertools
import linecache
import re

from puzzlekit.course import lessons
from puzzlekit.course.checking import worked

_numbers = itertools.count()


def run_cell(source, names):
    file = f"<learner's cell {next(_numbers)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)
    return names


def worked_def(name):
    """An exercise's worked cell, without the check below it."""
    return worked.worked(worked.answer_cell(name)).rsplit("\n\n\n", 1)[0]


def notebook_up_to(name, skip=()):
    """The names in a notebook whose exercises before this one are worked, but for those skipped."""
    names = run_cell(worked.code_cells(lessons.lesson_of(name))[0].split("\npk.plot")[0], {})
    cells = worked.code_cells(lessons.lesson_of(name))
    for cell in cells[: cells.index(worked.answer_cell(name))]:  # Each sitting has its imports.
        run_cell("\n".join(re.findall(r"^(?:import|from) [^(\n]*$", cell, re.M)), names)
    for earlier in lessons.before(lessons.find(name)):
        if earlier.name not in skip:
            run_cell(worked_def(earlier.name), names)
    return names
