"""Read a lesson's cells, the one source of each exercise's stub and worked answer."""

import ast
import dis
import re
from functools import cache

from puzzlekit.course import lessons
from puzzlekit.course.checking.definitions import code_of, definition
from puzzlekit.course.courses import Lesson
from puzzlekit.course.exercise import Function

SOLUTION = re.compile(r"^([ \t]*)# BEGIN SOLUTION *\n(.*?)^[ \t]*# END SOLUTION *$\n?", re.M | re.S)
BLANK = "...  # your code here"
#: The instructions in a function that has no real body.
IDLE = {"RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_CONST", "RETURN_VALUE"}


def blanked(source: str) -> str:
    """A cell as the learner gets it."""
    return SOLUTION.sub(rf"\1{BLANK}\n", source).rstrip()


def worked(source: str) -> str:
    """A cell with its answer, without the marks around it."""
    return SOLUTION.sub(r"\2", source).rstrip()


def code_cells(lesson: str) -> list[str]:
    return lessons.called(lesson).cells()


def answer_cell(name: str) -> str:
    """The marked-up cell that answers an exercise. A teacher's exercise comes without one."""
    if not SOLUTION.search(source := _cell_of(name)):
        raise LookupError(f"The exercise {name} comes with no worked answer.")
    return source


def _cell_of(name: str) -> str:
    return _cell_in(lessons.called(lessons.lesson_of(name)), name)


@cache
def _cell_in(lesson: Lesson, name: str) -> str:
    for source in lesson.cells():
        if BLANK in blanked(source) and re.search(rf"^def {name}\(", source, re.M):
            return source
    raise LookupError(f"No cell of {lesson.name} has `def {name}(` and a marked solution.")


def is_untouched(name: str, function: Function) -> bool:
    """Whether a function is empty, or is still as it was handed out."""
    code = code_of(function)
    if code is None:
        return False
    steps = dis.get_instructions(code)
    if all(step.opname in IDLE and step.argrepr in ("", "None") for step in steps):
        return True
    tree = definition(code)
    return tree is not None and is_stub(name, tree)


def is_stub(name: str, tree: ast.FunctionDef) -> bool:
    """Whether a `def` has nothing in it but what the exercise's cell came with."""
    if body(tree) in ([], ["..."], ["pass"]):
        return True
    try:
        handed_out = ast.parse(blanked(_cell_of(name))).body
    except (OSError, LookupError, SyntaxError):  # It is not one of the course's exercises.
        return False
    return any(
        isinstance(stub, ast.FunctionDef) and body(stub) == body(tree) for stub in handed_out
    )


def body(tree: ast.FunctionDef) -> list[str]:
    """A function's statements, without its docstring, comments or layout."""
    return [ast.unparse(line) for line in tree.body[bool(ast.get_docstring(tree)) :]]
