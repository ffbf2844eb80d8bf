"""Estimate how long a slow learner takes over a lesson. docs/adding-a-lesson.md has the method."""

import re
from collections import Counter
from collections.abc import Iterable

from puzzlekit.course.cells import SOLUTION
from puzzlekit.course.exercise import Bug, Ordering, Prediction, WarmUp
from puzzlekit.course.practice.ordering import cut_up
from tools.outline import Cell

SITTING_MINUTES = 45
MINUTES_FOR = {
    "words": 0.01,
    "cells to run": 0.5,
    "lines to read": 0.25,
    "widgets": 4,
    "guesses": 1.5,
    "lines to order": 0.5,
    "bugs": 2,
    "warm-ups": 2,
    "exercises": 3,
    "lines to write": 1.5,
    "minutes stated": 1,
}
STATED = re.compile(r"<!--\s*minutes:\s*(\d+)\s*-->")
#: Lines that take no thought: blanks, comments, imports, and those that set or check a task.
ROUTINE = re.compile(r"$|#|from |import |my_guess =|(if )?(check|put_in_order|progress)\(")
UNREAD = re.compile(r"<!--.*?-->|\]\([^)]*\)", re.S)


def words(prose: str) -> int:
    return len(re.findall(r"\S*\w\S*", UNREAD.sub(" ", prose)))


def lines(code: str) -> int:
    return sum(not ROUTINE.match(line.strip()) for line in code.splitlines())


def work_in(cell: Cell) -> Counter[str]:
    """What there is to do in one cell."""
    work: Counter[str] = Counter()
    if not cell.is_handed_out:
        return work
    if not cell.is_code:
        work["words"] = words(cell.source)
        work["minutes stated"] = sum(map(int, STATED.findall(cell.source)))
        work["guesses"] = cell.source.count("**Predict:**")
        return work
    work["cells to run"] = 1
    given = [SOLUTION.sub("", cell.source), *cell.source_shown]
    work["lines to read"] = sum(map(lines, given))
    work["lines to write"] = sum(lines(code) for _, code in SOLUTION.findall(cell.source))
    work["exercises"] = len(cell.exercises)
    work["widgets"] = sum("[state " in output.get("text/plain", "") for output in cell.outputs)
    for task in cell.practice:
        if isinstance(task, Prediction):
            work["guesses"] += type(task) is not Prediction  # A Predict is counted where it is put.
            work["words"] += words(task.why)
            work["lines to read"] -= 1  # the call of `predict`
        elif isinstance(task, Ordering):
            work["lines to order"] += len(cut_up(task.code)[1])
            work["widgets"] = 0
        elif isinstance(task, Bug):
            work["bugs"] += 1
        elif isinstance(task, WarmUp):
            work["warm-ups"] += 1
    return work


def work_of(cells: Iterable[Cell]) -> Counter[str]:
    return sum(map(work_in, cells), Counter())


def minutes(cells: Iterable[Cell]) -> int:
    return round(sum(MINUTES_FOR[kind] * count for kind, count in work_of(cells).items()))


def parts(cells: Iterable[Cell]) -> dict[tuple[int, bool], list[Cell]]:
    """The cells by their sitting, and by whether they are its extension."""
    grouped: dict[tuple[int, bool], list[Cell]] = {}
    for cell in cells:
        grouped.setdefault((cell.sitting, cell.is_extension), []).append(cell)
    return grouped
