"""The checks and hints of each lesson.

The module `l05_backtracking` holds a list, `EXERCISES`, for the lesson `05-backtracking`, and
another, `PRACTICE`, of its predictions and small tasks.
"""

import pkgutil
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import TypeVar

from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice.tasks import CodeTask, Practice
from puzzlekit.text.blame import blame_learner

Kind = TypeVar("Kind", bound=Practice)


@cache
def names() -> list[str]:
    """The lessons that have exercises, in order."""
    modules = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return [name[1:].replace("_", "-") for name in modules if re.match(r"l\d\d_", name)]


def number(lesson: str) -> int:
    return int(lesson[:2])


def module_name(lesson: str) -> str:
    return "l" + lesson.replace("-", "_")


def exercises(lesson: str) -> list[Exercise]:
    return import_module(f"{__name__}.{module_name(lesson)}").EXERCISES


def all_exercises() -> Iterator[Exercise]:
    for lesson in names():
        yield from exercises(lesson)


def find(name: str) -> Exercise | None:
    """The exercise with this name, or that of a small task which the checker judges."""
    if isinstance(task := find_practice(name), CodeTask):
        return task.exercise
    return next((exercise for exercise in all_exercises() if exercise.name == name), None)


def practice(lesson: str) -> list[Practice]:
    return getattr(import_module(f"{__name__}.{module_name(lesson)}"), "PRACTICE", [])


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
    chosen = set()
    for choice in " ".join(choices).replace(",", " ").split():
        if span := re.fullmatch(r"(\d+)(?:-(\d+))?", choice):
            first, last = int(span[1]), int(span[2] or span[1])
            found = [name for name in names() if first <= number(name) <= last]
        else:
            word = choice.lower().removesuffix(".ipynb")
            found = [name for name in names() if word in (name, name[3:])]
        if not found:
            raise ValueError(f"No lesson {choice} has exercises. Choose from {', '.join(names())}.")
        chosen.update(found)
    return sorted(chosen)
