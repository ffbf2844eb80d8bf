"""Read the notebooks in solutions/, the one source of each exercise's stub and worked answer."""

import ast
import dis
import inspect
import json
import re
import textwrap
from functools import cache

from puzzlekit.course import lessons
from puzzlekit.course.desktop.folder import material
from puzzlekit.course.exercise import Function

SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION *\n(.*?)^ *# END SOLUTION *$\n?", re.M | re.S)
#: The instructions in a function that has no real body.
IDLE = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def blanked(source: str) -> str:
    """A cell as the learner gets it."""
    return SOLUTION.sub(r"\1...  # your code here\n", source).rstrip()


def worked(source: str) -> str:
    """A cell with its answer, without the marks around it."""
    return SOLUTION.sub(r"\2", source).rstrip()


def code_cells(lesson: str) -> list[str]:
    path = material() / "solutions" / f"{lesson}.ipynb"
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@cache
def answer_cell(name: str) -> str:
    """The marked-up cell that answers an exercise."""
    for source in code_cells(lessons.lesson_of(name)):
        if SOLUTION.search(source) and re.search(rf"^def {name}\(", source, re.M):
            return source
    raise LookupError(f"No cell in solutions/ has `def {name}(` and a marked solution.")


def is_untouched(name: str, function: Function) -> bool:
    """Whether a function is empty, or is still as it was handed out."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return False
    if all(
        step.opname in IDLE and (step.argval is None or step.opname == "RESUME")
        for step in dis.get_instructions(code)
    ):
        return True
    try:
        source = textwrap.dedent(inspect.getsource(code))
        return "..." in source and _body(name, source) == _body(name, blanked(answer_cell(name)))
    except (OSError, SyntaxError, LookupError):  # there is no source to compare
        return False


def _body(name: str, source: str) -> list[str]:
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            return [ast.dump(line) for line in node.body[bool(ast.get_docstring(node)) :]]
    raise LookupError(name)
