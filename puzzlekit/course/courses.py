"""A course is some lessons with exercises. The kit's own is one course, and a teacher's another."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice.tasks import Practice


@dataclass(eq=False)
class Lesson:
    name: str  # such as "05-backtracking"
    title: str  # such as "Lesson 5"
    exercises: list[Exercise]
    practice: Sequence[Practice] = ()
    #: What `step_through` draws cells on, where neither a board nor the exercise says.
    grid: str = ""
    #: Gives the code cells of its exercises: with marked answers, or else as they are handed out.
    cells: Callable[[], list[str]] = list


class Course:
    """No two exercises of one course have the same name. Those of two courses may."""

    def __init__(self, lessons: Iterable[Lesson], title: str = "") -> None:
        self.title = title  # The kit's own has none.
        self.lessons = {lesson.name: lesson for lesson in lessons}

    def exercises(self) -> Iterator[Exercise]:
        for lesson in self.lessons.values():
            yield from lesson.exercises


#: How a course travels to another process: a module's function, or a `partial` of one.
Loader = Callable[[], Course]


def choose(choices: Iterable[str], names: Sequence[str]) -> list[str]:
    """Those of the `names` that are meant by numbers, ranges or names, in their own order.

    >>> choose(["3", "one"], ["01-one", "02-two", "03-three"])
    ['01-one', '03-three']
    """
    numbers = {name: int(name[:2]) for name in names if re.match(r"\d\d-", name)}
    chosen = set()
    for choice in " ".join(choices).replace(",", " ").split():
        if span := re.fullmatch(r"(\d+)(?:-(\d+))?", choice):
            first, last = int(span[1]), int(span[2] or span[1])
            found = [name for name in numbers if first <= numbers[name] <= last]
        else:
            word = choice.lower().removesuffix(".ipynb")
            found = [name for name in names if word in (name, name[3:], "all")]
        if not found:
            raise ValueError(f"No lesson {choice} has exercises. Choose from {', '.join(names)}.")
        chosen.update(found)
    return [name for name in names if name in chosen]
