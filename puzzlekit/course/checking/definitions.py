"""Find a learner's functions: their names, their `def` statements and what they remember."""

import ast
import dis
import inspect
import linecache
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from types import CodeType
from typing import Any

from puzzlekit.course.cells import statements
from puzzlekit.course.exercise import Exercise, Function

Namespace = dict[str, Any]

#: Pyodide survives 450 calls through generators, and 200 through a cache, but not 300.
BROWSER_DEPTH, CACHED_DEPTH = 420, 180
#: The instructions in a function that has no real body.
IDLE = {"RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_CONST", "RETURN_VALUE"}


def namespace_of(function: Function) -> Namespace:
    return getattr(inspect.unwrap(function), "__globals__", {})


def code_of(function: Any) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)


def definition(code: CodeType | None) -> ast.FunctionDef | None:
    """The `def` that some code came from, with the line numbers of its cell, if it can be found."""
    with suppress(SyntaxError, ValueError):
        if code is None:
            return None
        linecache.checkcache(code.co_filename)
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                first_line = min([node.lineno, *(part.lineno for part in node.decorator_list)])
                if first_line == code.co_firstlineno:
                    return node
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


def names_used(function: Function) -> set[str]:
    """The global names that a function uses, itself or through the learner's other functions."""
    namespace, names = namespace_of(function), set[str]()
    todo: list[Any] = [code_of(function)]
    while todo:
        if isinstance(code := todo.pop(), CodeType):
            helpers = [namespace.get(name) for name in set(code.co_names) - names]
            names.update(code.co_names)
            todo += code.co_consts
            todo += [code_of(f) for f in helpers if callable(f) and namespace_of(f) is namespace]
    return names


def rewinder(function: Function) -> Callable[[], None]:
    """Gives a function that makes an answer forget all that it has stored from this moment on.

    Without it, one wrong value in a `memo` would spoil every further run.
    """
    namespace = namespace_of(function)
    used = [function, *(namespace.get(name) for name in names_used(function))]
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
        used = [function, *map(namespace_of(function).get, names_used(function))]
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
