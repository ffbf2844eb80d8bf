"""`bring_in`: define in one notebook the answers that the learner saved in others."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from puzzlekit.course.cells import code_from, needed_for, statements
from puzzlekit.course.checker import assess
from puzzlekit.course.checking.definitions import Namespace
from puzzlekit.course.checking.verdict import show
from puzzlekit.course.courses import Course
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice.tasks import defined
from puzzlekit.text.notebooks import read_cells

YOURS = "✔ `{name}` is yours, from {lesson}."
OURS = "○ `{name}` is the worked answer, because no saved answer from {lesson} passes here."
ADVICE = "To use your own, finish it in its notebook. Save that, and run this cell again."


def gather(course: Course, wanted: Sequence[str], names: Namespace) -> bool:
    """Define each function in `names`, and say whose it is. False if a lesson is not here."""
    exercises = [found for found in map(course.find, wanted) if found]
    if len(exercises) < len(wanted):
        absent = ", ".join(f"`{name}`" for name in wanted if not course.find(name))
        show("This needs other lessons", [f"No lesson in this copy has {absent} yet."])
        return False
    lines, own = [], 0
    for exercise in exercises:
        lesson = course.lessons[exercise.lesson]
        is_own = False
        with suppress(Exception):  # The notebook may be missing, and its code may be anything.
            cells = read_cells(Path(f"{lesson.name}.ipynb").read_bytes())
            _define(exercise, [cell.source for cell in cells if cell.is_code], lesson.code, names)
            verdict = assess(exercise, names[exercise.name], explain=False)
            is_own = bool(verdict) and not verdict.lent
        if not is_own:
            _define(exercise, lesson.code, lesson.code, names)
        own += is_own
        lines.append((YOURS if is_own else OURS).format(name=exercise.name, lesson=lesson.title))
    is_whole = own == len(exercises)
    title = f"Your own functions: {own} of {len(exercises)}"
    show(title, lines, notes=[] if is_whole else [ADVICE], status="passed" if is_whole else "")
    return True


def _define(
    exercise: Exercise, cells: Sequence[str], worked: Sequence[str], names: Namespace
) -> None:
    """Run an answer's `def` and the learner's own helpers, and nothing else of their notebook.

    What the lesson itself made, such as an import from the kit, is taken from `names` if it is
    there. So a notebook can put something else in its place.
    """
    names.pop(exercise.name, None)
    here = {name for each in statements(worked) for name in each.makes} & names.keys()
    others = [each for each in statements(cells) if not each.makes & here]
    defined(exercise.name, code_from(needed_for([exercise.name], others)), names)
