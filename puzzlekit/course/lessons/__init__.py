"""The kit's own course. See docs/adding-a-lesson.md.

The module `l05_backtracking` lists the `EXERCISES` and the `PRACTICE` of the lesson
`05-backtracking`. Its answers come from the notebook of that name in `solutions/`.
"""

import inspect
import pkgutil
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from puzzlekit.course import cells
from puzzlekit.course.copies import material
from puzzlekit.course.drawing import draw_case
from puzzlekit.course.exercise import Course, Exercise, Function, Lesson, WarmUp, choose
from puzzlekit.text.notebooks import NotebookCell, notebook_file, read_cells

FOLDER = Path(__file__).parent
LESSON_MODULE = re.compile(r"l\d\d_")


class Solutions:
    """The tagged functions of a lesson's solutions notebook, as attributes. Nothing else is run."""

    def __init__(self, module: str) -> None:
        lesson = _lesson_name(module)
        self._statements = _needed(lesson)
        self._names: dict[str, Function] = {}
        # A file name inside the kit tells the checker that this code is not the learner's.
        code = compile(cells.code_from(self._statements), FOLDER / f"{lesson}.ipynb", "exec")
        exec(code, self._names)

    def __getattr__(self, name: str) -> Function:
        if name not in self._names:
            raise AttributeError(f"No cell of the solutions is tagged {cells.EXERCISE_TAG}{name}.")
        return self._names[name]

    def source(self, name: str) -> str:
        return next(each.source for each in self._statements if name in each.makes)


@cache
def kit() -> Course:
    """The lessons that are here. A site has only those that have been handed out."""
    modules = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return Course(map(_lesson_in, filter(LESSON_MODULE.match, modules)))


def _lesson_in(module: str) -> Lesson:
    name, found = _lesson_name(module), vars(import_module(f"{__name__}.{module}"))
    marked, tasks, grid = found["EXERCISES"], found.get("PRACTICE", []), found.get("GRID", "")
    for exercise in marked:
        captions = list(inspect.signature(exercise.answer).parameters)
        exercise.draw = exercise.draw or partial(draw_case, exercise.grid or grid, captions)
    written = {each.name: each for each in marked + [t for t in tasks if isinstance(t, WarmUp)]}
    sitting = 0
    for cell in _solutions(name):
        sitting += cells.SITTING_TAG in cell.tags
        for exercise in filter(None, map(written.get, cells.answered_in(cell))):
            exercise.solution, exercise.stub = cell.source, cells.blanked(cell.source)
            exercise.sitting = max(sitting, 1)
    return Lesson(name, f"Lesson {number(name)}", marked, tasks, grid, _code(name))


def checker_files(lessons: Iterable[str]) -> dict[str, bytes]:
    """What the checker needs of this folder and the notebooks for some lessons, by package path.

    The answers are among it, because they give the expected results and the last hints.
    """
    lessons = [lesson for lesson in lessons if lesson in names()]
    modules = [path.stem for path in FOLDER.glob("*.py") if not LESSON_MODULE.match(path.name)]
    files = {
        f"puzzlekit/course/lessons/{module}.py": (FOLDER / f"{module}.py").read_bytes()
        for module in sorted([*modules, *map(module_name, lessons)])
    }
    for lesson in lessons:
        needed = {statement.cell for statement in _needed(lesson)}
        files[f"puzzlekit/material/solutions/{lesson}.ipynb"] = notebook_file(
            NotebookCell("code", cell.source if place in needed else "", cell.metadata)
            for place, cell in enumerate(_solutions(lesson))
        )
    return files


@cache
def _solutions(lesson: str) -> list[NotebookCell]:
    return read_cells((material() / "solutions" / f"{lesson}.ipynb").read_bytes())


def _code(lesson: str) -> list[str]:
    return [cell.source if cell.is_code else "" for cell in _solutions(lesson)]


def _needed(lesson: str) -> list[cells.CellStatement]:
    tagged = [name for cell in _solutions(lesson) for name in cells.answered_in(cell)]
    return cells.needed_for(tagged, cells.statements(_code(lesson)))


def _lesson_name(module: str) -> str:
    return module.rpartition(".")[2][1:].replace("_", "-")


def module_name(lesson: str) -> str:
    return "l" + lesson.replace("-", "_")


def number(lesson: str) -> int:
    return int(lesson[:2])


def names() -> list[str]:
    """The lessons that have exercises, in order."""
    return list(kit().lessons)


def exercises(lesson: str) -> list[Exercise]:
    return kit().lessons[lesson].exercises


def all_exercises() -> Iterator[Exercise]:
    return kit().exercises()


def find(name: str) -> Exercise | None:
    return kit().find(name)


def select(choices: Iterable[str]) -> list[str]:
    """The lessons meant by numbers, ranges or names, in the order of the course.

    >>> select(["2"])
    ['02-where-is-a-triangle']
    """
    return choose(choices, names())
