"""A course is some lessons with exercises. The kit's own is one course, and a teacher's another."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice.tasks import CodeTask, Practice, Prediction


@dataclass(eq=False)
class Lesson:
    name: str  # such as "05-backtracking"
    title: str  # such as "Lesson 5"
    exercises: list[Exercise]
    practice: Sequence[Practice] = ()
    #: What `step_through` draws cells on, where neither a board nor the exercise says.
    grid: str = ""
    #: The code cells of its worked exercises. A teacher's handout has none.
    code: Sequence[str] = ()
    #: The data files that its exercises read, by their paths from the notebook.
    files: Mapping[str, bytes] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for place, exercise in enumerate(self.exercises):
            exercise.earlier = self.exercises[:place]
        for exercise in self.checked():
            exercise.lesson, exercise.grid = self.name, exercise.grid or self.grid

    def checked(self) -> list[Exercise]:
        """All that `check` can judge: the exercises, and the small tasks that are about code."""
        return self.exercises + [t.exercise for t in self.practice if isinstance(t, CodeTask)]


class Course:
    """No two exercises or tasks of one course have the same name. Those of two courses may."""

    def __init__(self, lessons: Iterable[Lesson], title: str = "") -> None:
        self.title = title  # The kit's own has none.
        self.lessons = {lesson.name: lesson for lesson in lessons}
        self.tasks = {t.name: t for lesson in self.lessons.values() for t in lesson.practice}
        questions = [t for t in self.tasks.values() if isinstance(t, Prediction)]
        self.tasks |= {t.formerly: t for t in questions if t.formerly}
        self._checked = {e.name: e for lesson in self.lessons.values() for e in lesson.checked()}

    def exercises(self) -> Iterator[Exercise]:
        for lesson in self.lessons.values():
            yield from lesson.exercises

    def find(self, name: str) -> Exercise | None:
        """The exercise with this name, or that of a small task."""
        return self._checked.get(name)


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
