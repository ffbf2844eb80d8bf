"""What an answer may lean on.

The kit's answers stand in for earlier exercises that are not right yet, so that one gap does not
block a whole lesson. The kit's answer to the exercise itself is refused, however it is fetched.
"""

import ast
import linecache
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any

from puzzlekit.course.cells import CellStatement, statements
from puzzlekit.course.checking.attempts import attempt_all, smallest_failure
from puzzlekit.course.checking.definitions import (
    code_of,
    functions_used,
    global_names,
    is_untouched,
    names_used,
    namespace_of,
    swapped,
)
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.text.blame import is_learners

NOT_RUN = "The cell with your `{name}` has not been run, so this check used the kit's own."
NOT_RIGHT = "Your `{name}` is not right yet, so this check used the kit's own."
OTHER_FORM = (
    "Your `{name}` passes its check, but this answer cannot use what it returns, so this check "
    "used the kit's own. See which type its exercise asks for."
)
MEND_FIRST = "This uses your `{name}`, which does not pass yet. Get that right first."

COURSE_FOLDER = str(Path(__file__).parents[1])
#: The places that hold the answers: the course's own modules, and its notebooks.
ANSWERS = re.compile(
    r"^(pk|puzzlekit)\.course\b(?!\.(\*|(check|hint|progress|predict|step_through)$))|\.ipynb$"
)
#: These can give any name a value.
RUNS_CODE = {"exec", "globals", "vars", "setattr", "get_ipython"}
ADDS_TO = re.compile(r"(\w+)(?:\.(?:append|add|extend|update)\(|\[.*\] = )")


def used(exercise: Exercise, function: Function) -> list[Exercise]:
    """The lesson's earlier exercises that an answer calls."""
    names = names_used(function)
    return [earlier for earlier in exercise.earlier if earlier.name in names]


def not_right(exercise: Exercise, function: Function) -> dict[Exercise, str]:
    """Those of them that do not pass, each with a note for the learner."""
    namespace, notes = namespace_of(function), dict[Exercise, str]()
    for helper in used(exercise, function):
        theirs = namespace.get(helper.name)
        with swapped(namespace, answers(notes)):  # Its own helpers' faults are not held against it.
            if not callable(theirs):
                note = NOT_RUN
            elif is_untouched(helper, theirs) or smallest_failure(attempt_all(helper, theirs)):
                note = NOT_RIGHT
            else:
                continue
        notes[helper] = (note if helper.answer else MEND_FIRST).format(name=helper.name)
    return notes


def answers(helpers: Mapping[Exercise, str]) -> dict[str, Any]:
    """The kit's answers to some exercises. A teacher's exercises come without any."""
    return {helper.name: helper.answer for helper in helpers if helper.answer}


def keep_lending(exercise: Exercise, function: Function, names: list[str]) -> Function:
    """An answer that goes on working as it did in its check, until its helpers are written anew."""
    theirs = {name: namespace_of(function).get(name) for name in names}
    ours = {other.name: other.answer for other in exercise.earlier if other.name in names}

    @wraps(function, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
    def with_helpers(*arguments: Any, **options: Any) -> Any:
        now = namespace_of(function)
        with swapped(now, {name: ours[name] for name in ours if now.get(name) is theirs[name]}):
            return function(*arguments, **options)

    extras = {name: getattr(function, name) for name in dir(function) if name.startswith("cache_")}
    vars(with_helpers).update(extras, as_written=function)
    return with_helpers


def as_written(function: Function) -> Function:
    return getattr(function, "as_written", function)


def all_as_written(function: Function) -> dict[str, Function]:
    """The learner's own versions of the functions that an answer uses."""
    values = {name: namespace_of(function).get(name) for name in names_used(function)}
    return {
        name: as_written(f) for name, f in values.items() if callable(f) and as_written(f) is not f
    }


def is_kits_own(exercise: Exercise, function: Function) -> bool:
    """Whether an answer is the kit's, or rests on a statement that reaches for the kit's answers.

    It follows the answer's names back through the cells that were run. So it also finds a table of
    the expected values that was fetched beforehand, and forgives what has been replaced since.
    """
    code, namespace = code_of(getattr(function, "func", function)), namespace_of(function)
    if code and not is_learners(code):
        return code.co_filename.startswith(COURSE_FOLDER) or code in map(code_of, exercise.kits_own)
    cells = namespace.get("In") or ["".join(linecache.getlines(code.co_filename)) if code else ""]
    run = [statement for cell in cells for statement in _statements(str(cell))]
    earlier = {other.name for other in exercise.earlier}
    own = functions_used(function, but=earlier)
    needed = {name for f in own for name in [f.__name__, *global_names(f.__code__)]} - earlier
    unexplained = namespace.keys() - {name for statement in run for name in statement.makes}
    met = needed | earlier
    for statement in reversed(run):
        tree, reads, makes = statement.tree, statement.needs - earlier, statement.makes
        runs_code = reads & RUNS_CODE or statement.source.endswith("*")
        may_make = runs_code and needed & (unexplained | {exercise.name})
        if may_make or needed & {*makes, *ADDS_TO.findall(statement.source)}:
            if any(map(ANSWERS.search, _mentions(tree))):
                return True
            # A function's names are looked up when it runs, so only their last values count.
            needed = needed - makes | (reads - met if isinstance(tree, ast.FunctionDef) else reads)
            met |= reads
    return False


@cache
def _statements(cell: str) -> list[CellStatement]:
    with suppress(SyntaxError, ValueError):  # Some faults show only when a statement is compiled.
        return [
            each for each in statements([cell]) if each.makes or each.needs or "*" in each.source
        ]
    return []


def _mentions(tree: ast.stmt) -> Iterator[str]:
    """What a statement imports, the dotted names in it, and its texts."""
    inner = {node.value for node in ast.walk(tree) if isinstance(node, ast.Attribute | ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.asname)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute | ast.Constant) and node not in inner:
            yield str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)
