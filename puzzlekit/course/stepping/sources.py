"""Find the text of the functions that ran, as it was when they were defined."""

import ast
import dis
import linecache
from collections.abc import Iterator
from types import CodeType

from puzzlekit.widgets.stepper.recording import Source

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda


def source_of(code: CodeType) -> Source:
    """The outermost function around some code.

    A notebook keeps each version of a cell under a name of its own. A file on disk may have been
    edited since it was imported, and then its text would not be what runs.
    """
    file, line = code.co_filename, code.co_firstlineno
    lost = Source(file, line, ())
    linecache.checkcache(file)
    lines = linecache.getlines(file)
    try:
        module = ast.parse("".join(lines))
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        fresh = compile(module, file, "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError):
        return lost
    alike = (other for other in codes_in(fresh) if other.co_firstlineno == line)
    if _outline(code) not in map(_outline, alike):
        return lost
    spans = [_span(node) for node in ast.walk(module) if isinstance(node, FUNCTIONS)]
    spans += map(_span, module.body)
    first, last = next((span for span in spans if span[0] <= line <= span[1]), (line, line))
    return Source(file, first, _dedented(lines[first - 1 : last]))


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Some code, and that of all the functions and comprehensions written inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _outline(code: CodeType) -> object:
    """What an edit would change, but compiling a cell statement by statement does not."""
    steps = list(dis.get_instructions(code))
    operators = [step.argrepr or step.arg for step in steps if step.opname.endswith("_OP")]
    constants = [value for value in code.co_consts if not isinstance(value, CodeType)]
    lines = {line for _, _, line in code.co_lines()}
    return code.co_name, code.co_names, code.co_varnames, constants, operators, lines


def _span(node: ast.stmt | ast.expr) -> tuple[int, int]:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return first, node.end_lineno or first


def _dedented(lines: list[str]) -> tuple[str, ...]:
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
    return tuple(line.removeprefix(indent).rstrip().expandtabs(4) for line in lines)
