"""Run code that was written for the website's Python, which may be newer than this one."""

import ast
import itertools
import math
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.course.checking.verdict import Verdict

#: The website's Python is 3.14. Its notebooks claim 3.8, so their metadata is no help.
IS_OLDER = sys.version_info < (3, 14)
#: How Python says that a module lacks something.
LACKS = [
    r"module '(?P<module>\w+)[\w.]*' has no attribute '(?P<name>\w+)",
    r"cannot import name '(?P<name>\w+)' from '(?P<module>\w+)",
    r"No module named '(?P<module>\w+)\.(?P<name>\w+)",
]
#: All that the modules which pupils use have gained since Python 3.11. Another name is a slip.
GAINED = {
    "collections": "Buffer",
    "copy": "replace",
    "functools": "Placeholder",
    "heapq": "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max",
    "itertools": "batched",
    "math": "fma sumprod",
    "operator": "is_none is_not_none",
    "random": "binomialvariate",
    "statistics": "kde kde_random",
}
#: How it says that it lacks one of the few things that were added to its own types and functions.
ADDED = re.compile(r"'int' object has no attribute 'is_integer'|(map|replace)\(\) takes no keyword")
#: Only code with one of these can have newer syntax. That saves loading the parser for it.
SIGNS = re.compile(r"""(?i)\b[rft]{1,2}["']|\bexcept\b.*,|\btype +\w|\b(def|class) +\w+ *\[""")


def is_lacking(error: str) -> bool:
    """Whether an error says that the standard library lacks what a newer one may have."""
    lacked = [each.group("module", "name") for way in LACKS for each in re.finditer(way, error)]
    may_be_new = any(
        name in GAINED[module].split() if module in GAINED else module in sys.stdlib_module_names
        for module, name in lacked
    )
    return IS_OLDER and bool(may_be_new or ADDED.search(error))


def may_be_too_new(failure: Verdict, notebook: Notebook) -> bool:
    """Whether an answer may fail only because this Python is older than the pupil's.

    Its saved check tells a slip, which failed for the pupil too, from something that is newer.
    """
    said, saw_it_pass = str(failure), notebook.saved_passes.get(failure.name)
    if saw_it_pass is None:
        return is_lacking(said)
    errors = ["AttributeError", "TypeError", "ImportError", "ModuleNotFoundError"]
    if set(re.findall(r"from (\w+) import \*", str(notebook.cells))) & sys.stdlib_module_names:
        errors.append("NameError")
    return IS_OLDER and saw_it_pass and any(error in said for error in errors)


def supply_functions() -> None:
    """Add the newer functions that a pupil is likeliest to have found."""

    def batched(items: Iterable[Any], n: int) -> Iterator[tuple[Any, ...]]:
        rest = iter(items)
        return iter(lambda: tuple(itertools.islice(rest, n)), ())

    def sumprod(first: Iterable[Any], second: Iterable[Any]) -> Any:
        return sum(a * b for a, b in zip(first, second, strict=True))

    vars(itertools).setdefault("batched", batched)
    vars(math).setdefault("sumprod", sumprod)


def in_older_syntax(source: str) -> str:
    r"""The same code, on the same lines, as this Python can read it. Broken code stays as it is.

    >>> eval(in_older_syntax('f"{"-".join("ab")!r:>{6}}{"\\n"}"'))
    " 'a-b'\n"
    """
    if not IS_OLDER or not SIGNS.search(source) or _is_readable(source):
        return source
    import libcst as cst

    code = cst.Module([]).code_for_node

    class Rewriter(cst.CSTTransformer):
        def on_visit(self, node: cst.CSTNode) -> bool:
            return not isinstance(node, cst.FormattedString | cst.ConcatenatedString)

        def on_leave(self, original: Any, node: Any) -> Any:
            match node:
                case cst.FormattedString() | cst.ConcatenatedString():
                    return cst.parse_expression(f"({self.text(node)})")
                case cst.TemplatedString():  # This fails as it runs, for lack of a module.
                    return cst.parse_expression("__import__('string.templatelib')")
                case cst.FunctionDef() | cst.ClassDef():
                    return node.with_changes(type_parameters=None)
                case cst.TypeAlias():
                    return cst.Assign([cst.AssignTarget(node.name)], cst.Name("object"))
                case cst.ExceptHandler(type=cst.Tuple(lpar=[]) as kinds):
                    return node.with_changes(type=cst.parse_expression(f"({code(kinds)})"))
            return node

        def text(self, node: Any) -> str:
            """A string, with a call of `format` in place of each f-string that is too new."""
            if isinstance(node, cst.ConcatenatedString):
                plus = f" +{code(node.whitespace_between)}"
                return plus.join(map(self.text, [node.left, node.right]))
            if _is_readable(code(node)):
                return code(node)
            values: list[str] = []
            template = re.sub("[fF]", "", node.start) + self.template(node.parts, values) + node.end
            return f"{template}.format({', '.join(values)})"

        def template(self, parts: Any, values: list[str]) -> str:
            return "".join(self.field(part, values) for part in parts)

        def field(self, part: Any, values: list[str]) -> str:
            if isinstance(part, cst.FormattedStringText):
                return part.value
            label, conversion = "", part.conversion
            if part.equal:  # as in f"{size = }"
                label, conversion = "{}", conversion or ("" if part.format_spec else "r")
                values.append(repr(code(part.expression) + code(part.equal)))
            values.append(f"({code(part.expression.visit(self))})")
            layout = self.template(part.format_spec or [], values)
            return f"{label}{{{'!' + conversion if conversion else ''}:{layout}}}"

    try:
        return cst.parse_module(source).visit(Rewriter()).code
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        return source


def _is_readable(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True
