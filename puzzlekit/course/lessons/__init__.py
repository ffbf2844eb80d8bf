"""The kit's own course, and the way to look things up in whichever course is in use.

The module `l05_backtracking` holds a list, `EXERCISES`, for the lesson `05-backtracking`, and
another, `PRACTICE`, of its predictions and small tasks.
"""

import json
import pkgutil
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from typing import TypeVar

from puzzlekit.course.copies import material
from puzzlekit.course.courses import Course, Lesson, choose
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice.tasks import CodeTask, Practice
from puzzlekit.text.blame import blame_learner

Kind = TypeVar("Kind", bound=Practice)

#: A process runs one notebook, so it has one course at a time.
_in_use: Course | None = None


@cache
def kit() -> Course:
    """The course that comes with the kit."""
    modules = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return Course(_lesson_in(name) for name in modules if re.match(r"l\d\d_", name))


def _lesson_in(module: str) -> Lesson:
    name, found = module[1:].replace("_", "-"), vars(import_module(f"{__name__}.{module}"))
    tasks, grid = found.get("PRACTICE", []), found.get("GRID", "")
    cells = partial(_solutions, name)
    return Lesson(name, f"Lesson {number(name)}", found["EXERCISES"], tasks, grid, cells)


def _solutions(lesson: str) -> list[str]:
    path = material() / "solutions" / f"{lesson}.ipynb"
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def use(course: Course) -> None:
    global _in_use
    _in_use = course


def in_use() -> Course:
    return _in_use or kit()


def names() -> list[str]:
    """The lessons that have exercises, in order."""
    return list(in_use().lessons)


def called(lesson: str) -> Lesson:
    return in_use().lessons[lesson]


def number(lesson: str) -> int:
    return int(lesson[:2])


def module_name(lesson: str) -> str:
    return "l" + lesson.replace("-", "_")


def exercises(lesson: str) -> list[Exercise]:
    return called(lesson).exercises


def all_exercises() -> Iterator[Exercise]:
    return in_use().exercises()


def find(name: str) -> Exercise | None:
    """The exercise with this name, or that of a small task which the checker judges."""
    if isinstance(task := find_practice(name), CodeTask):
        return task.exercise
    return next((exercise for exercise in all_exercises() if exercise.name == name), None)


def practice(lesson: str) -> list[Practice]:
    return list(called(lesson).practice)


def find_practice(name: str) -> Practice | None:
    return next((t for lesson in names() for t in practice(lesson) if t.name == name), None)


def practice_called(name: str, kind: type[Kind]) -> Kind:
    if isinstance(task := find_practice(name), kind):
        return task
    sentence = f"No task of this kind is called {name!r}. Keep the name that the cell came with."
    raise blame_learner(LookupError(sentence))


def lesson_of(name: str) -> str:
    for lesson in names():
        if name in [e.name for e in exercises(lesson)] + [t.name for t in practice(lesson)]:
            return lesson
    raise LookupError(f"No exercise is called {name}.")


def before(exercise: Exercise) -> list[Exercise]:
    """The exercises that come earlier in the same lesson."""
    for group in map(exercises, names()):
        for place, other in enumerate(group):
            if other.name == exercise.name:
                return group[:place]
    return []


def select(choices: Iterable[str]) -> list[str]:
    """The lessons meant by numbers, ranges or names, in the order of the course.

    >>> select(["2"])
    ['02-where-is-a-triangle']
    """
    return choose(choices, names())
