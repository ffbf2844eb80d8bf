"""Leave out the statements that only show something. They take most of a notebook's time.

A cell's tag says that it has such statements. Cells without tags, as in older notebooks, go by
what a statement calls. Either way, a statement stays if it sets a name that is used elsewhere.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

CHECKS = {"check", "progress"}
PRINTS = {"print", "display"}
#: These of the kit's functions are called for what they do, and not for what they show.
ACTIONS = {"class_copy", "set_exercise", "use_exercises"}
DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


def display_statements(
    cells: Mapping[int, ast.Module], tagged: set[int], needed: Iterable[str]
) -> dict[int, set[int]]:
    """By cell, the first line of each statement to leave out. `needed` names count as used.

    >>> code = ["import puzzlekit as pk", "if check(f): n = 1", "if check(f): k = 1", "pk.play(k)"]
    >>> code += ["if check(f): train()", "print(pk.count(card))", "def f(k): return n + k"]
    >>> found = display_statements(dict(enumerate(map(ast.parse, code))), set(), [])
    >>> [code[cell] for cell in found if found[cell]]
    ['if check(f): k = 1', 'pk.play(k)', 'print(pk.count(card))']
    """
    kit = {name for cell in cells.values() for name in _imported_from_kit(cell)} - CHECKS - ACTIONS
    shows = {
        statement: number
        for number, cell in cells.items()
        for statement in cell.body
        if _only_shows(statement, kit, number in tagged, statement is cell.body[-1])
    }
    others = (each for cell in cells.values() for each in cell.body if each not in shows)
    used = set(needed).union(*map(_reads, others))
    found: dict[int, set[int]] = {number: set() for number in cells}
    for statement, number in shows.items():
        if used.isdisjoint(_names(statement, ast.Store)):
            found[number].add(statement.lineno)
    return found


def without_display(statement: ast.stmt) -> ast.stmt:
    """What takes a statement's place. The `check` of an `if check(...):` is still made."""
    if isinstance(statement, ast.If) and CHECKS & _names(statement.test, ast.Load):
        return ast.copy_location(ast.Expr(statement.test), statement)
    return ast.copy_location(ast.Pass(), statement)


def _only_shows(statement: ast.stmt, kit: set[str], is_tagged: bool, is_last: bool) -> bool:
    parts = list(ast.walk(statement))
    if any(isinstance(part, DEFINITIONS) for part in parts):
        return False
    if isinstance(statement, ast.Expr):
        first, names = _first_name(statement.value), _names(statement, ast.Load)
        shows_the_kits = (first in kit and is_last) or (first in PRINTS and bool(kit & names))
        return (is_tagged or shows_the_kits) and not CHECKS & names
    if not isinstance(statement, ast.If):
        return False
    calls = {_first_name(part.value) for part in parts if isinstance(part, ast.Expr)}
    changes = any(isinstance(p, ast.Attribute | ast.Subscript) and _stores(p) for p in parts)
    is_gated = "check" in _names(statement.test, ast.Load)
    return is_tagged or (is_gated and calls <= kit | PRINTS and not changes)


def _imported_from_kit(cell: ast.Module) -> Iterator[str]:
    for statement in cell.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                source = getattr(statement, "module", None) or alias.name
                if source.partition(".")[0] == "puzzlekit":
                    yield alias.asname or alias.name


def _first_name(expression: Any) -> str:
    """Such as "ding", for `ding.simulate(100).plot()`."""
    while isinstance(expression, ast.Call | ast.Attribute):
        expression = expression.func if isinstance(expression, ast.Call) else expression.value
    return expression.id if isinstance(expression, ast.Name) else ""


def _reads(statement: ast.stmt) -> set[str]:
    """The notebook's names that a statement may read. A function's own variables are not those."""
    names, parts = _names(statement, ast.Load), list(ast.walk(statement))
    if isinstance(statement, ast.FunctionDef) and not any(isinstance(p, ast.Global) for p in parts):
        names -= _names(statement, ast.Store) | {argument.arg for argument in statement.args.args}
    return names


def _names(tree: ast.AST, use: type) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _stores(part: ast.Attribute | ast.Subscript) -> bool:
    return not isinstance(part.ctx, ast.Load)
