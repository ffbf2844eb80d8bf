"""A learner's functions: their `def` statements, the names that they use, and their memos."""

import ast
import dis
import inspect
import linecache
import re
import sys
import traceback
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from functools import cache, wraps
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from puzzlekit.course.cells import codes_in, first_line, statements
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.text.blame import is_learners

Namespace = dict[str, Any]

#: Pyodide survives 450 calls through generators, and 200 through a cache, but not 300.
BROWSER_DEPTH, CACHED_DEPTH = 420, 180
#: The instructions in a function that has no real body.
IDLE = {"RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_CONST", "RETURN_VALUE"}

COURSE_FOLDER = str(Path(__file__).parents[1])
#: The places that hold the answers: the course's own modules, and its notebooks.
ANSWERS = re.compile(
    r"^(pk|puzzlekit)\.course\b(?!\.(\*|(check|hint|progress|predict|step_through)$))|\.ipynb$"
)
#: These can give any name a value.
RUNS_CODE = {"exec", "globals", "vars", "setattr", "get_ipython"}
ADDS_TO = re.compile(r"(\w+)(?:\.(?:append|add|extend|update)\(|\[.*\] = )")

_statements = cache(lambda cell: statements([cell]))


def namespace_of(function: Function) -> Namespace:
    return getattr(inspect.unwrap(function), "__globals__", {})


def code_of(function: Any) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)


def module_of(code: CodeType) -> ast.Module | None:
    """The cell or file that some code came from. None if its text is not what runs.

    A notebook keeps each version of a cell under a name of its own. But a file on disk may have
    been edited since it was imported.
    """
    linecache.checkcache(code.co_filename)
    with suppress(SyntaxError, ValueError):
        module = ast.parse("".join(linecache.getlines(code.co_filename)))
        if _outline(code) in map(_outline, compiled_like(code, module)):
            return module
    return None


def compiled_like(code: CodeType, module: ast.Module) -> list[CodeType]:
    """Compile a module, and give what has the same name and place in it as `code`."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    fresh = compile(module, code.co_filename, "exec", flags, dont_inherit=True)
    place = code.co_name, code.co_firstlineno
    return [other for other in codes_in(fresh) if (other.co_name, other.co_firstlineno) == place]


def _outline(code: CodeType) -> object:
    """What an edit would change, but compiling a cell statement by statement does not."""
    steps = list(dis.get_instructions(code))
    operators = [step.argrepr or step.arg for step in steps if step.opname.endswith("_OP")]
    constants = [value for value in code.co_consts if not isinstance(value, CodeType)]
    lines = {line for _, _, line in code.co_lines()}
    return code.co_name, code.co_names, code.co_varnames, constants, operators, lines


def definition(code: CodeType | None) -> ast.FunctionDef | None:
    """The `def` that some code came from, with the line numbers of its cell, if it can be found."""
    if code and (module := module_of(code)):
        for node in ast.walk(module):
            if isinstance(node, ast.FunctionDef) and first_line(node) == code.co_firstlineno:
                return node if node.name == code.co_name else None
    return None


def is_untouched(exercise: Exercise | None, function: Function) -> bool:
    """Whether a function is empty, or is still as the exercise handed it out."""
    code = code_of(function)
    if code is None:
        return False
    steps = dis.get_instructions(code)
    if all(step.opname in IDLE and step.argrepr in ("", "None") for step in steps):
        return True
    tree = definition(code)
    return tree is not None and is_stub(exercise, tree)


def is_stub(exercise: Exercise | None, tree: ast.FunctionDef) -> bool:
    """Whether a `def` has nothing in it but what the exercise's cell came with."""
    handed_out = statements([exercise.stub] if exercise else [])
    stubs = [body(each.tree) for each in handed_out if isinstance(each.tree, ast.FunctionDef)]
    return body(tree) in [[], ["..."], ["pass"], *stubs]


def body(tree: ast.FunctionDef) -> list[str]:
    """A function's statements, without its docstring, comments or layout."""
    return [ast.unparse(line) for line in tree.body[bool(ast.get_docstring(tree)) :]]


def global_names(code: CodeType) -> list[str]:
    steps = (step for inner in codes_in(code) for step in dis.get_instructions(inner))
    return sorted({step.argval for step in steps if step.opname.endswith("_GLOBAL")})


def functions_used(function: Any, but: Container[str] = ()) -> list[FunctionType]:
    """An answer, and then the learner's other functions that it uses, without their decorators."""
    found: list[FunctionType] = []
    todo: list[Any] = [function]
    while todo:
        used = inspect.unwrap(todo.pop(0))
        if isinstance(used, FunctionType) and is_learners(used.__code__) and used not in found:
            found.append(used)
            names = [name for name in global_names(used.__code__) if name not in but]
            todo += filter(callable, map(used.__globals__.get, names))
    return found


def names_used(function: Function) -> set[str]:
    """The global names and the attributes that those functions use."""
    codes = (code for used in functions_used(function) for code in codes_in(used.__code__))
    return {name for code in codes for name in code.co_names}


def values_used(function: Function) -> Namespace:
    return {name: namespace_of(function).get(name) for name in sorted(names_used(function))}


def rewinder(function: Function) -> Callable[[], None]:
    """Gives a function that makes an answer forget all that it has stored from this moment on.

    Without it, one wrong value in a `memo` would spoil every further run.
    """
    used = [function, *values_used(function).values()]
    stores = [(store, copy(store)) for store in used if isinstance(store, dict | list | set)]

    def rewind() -> None:
        for store, before in stores:
            store.clear()
            (store.extend if isinstance(store, list) else store.update)(before)
        for helper in used:
            if callable(helper) and hasattr(helper, "cache_clear"):
                helper.cache_clear()

    return rewind


@contextmanager
def short_stack(function: Function) -> Iterator[None]:
    """In a browser, make endless recursion a RecursionError before it ends the kernel.

    A browser's own stack fills up first when calls pass through C, as those of `@cache` do.
    """
    limit = sys.getrecursionlimit()
    if sys.platform == "emscripten":
        used = [function, *values_used(function).values()]
        cached = any(hasattr(helper, "cache_clear") for helper in used)
        depth = len(list(traceback.walk_stack(sys._getframe())))
        sys.setrecursionlimit(min(limit, depth + (CACHED_DEPTH if cached else BROWSER_DEPTH)))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


@contextmanager
def swapped(namespace: Namespace, stand_ins: Mapping[str, Any]) -> Iterator[None]:
    """Give some names other values for a while."""
    before = {name: namespace[name] for name in stand_ins if name in namespace}
    namespace.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            namespace.pop(name, None)
        namespace.update(before)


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
    return with_helpers if names else function


def as_written(function: Any) -> Function:
    """A function without what `keep_lending` has put around it."""
    return getattr(function, "as_written", function)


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
