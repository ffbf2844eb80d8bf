"""The cells of a notebook with exercises, ours or a teacher's: their tags, marks and statements.

An answer is written once, in such a notebook, between two marks. The learner's notebook, the
expected results, `reveal` and the last hint are all made from it.
"""

import ast
import dis
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

from puzzlekit.text.notebooks import NotebookCell

#: On the cell of an exercise or of a bug to fix, with its name: "exercise:neighbours".
EXERCISE_TAG = "exercise:"
#: On the heading that begins each sitting of a lesson.
SITTING_TAG = "sitting"
#: On a cell that learners do not get.
SOLUTION_TAG = "solution"
#: On a cell whose bare expressions and `if` statements only show something. Marking skips those.
DISPLAY_TAG = "display"

SOLUTION = re.compile(r"^([ \t]*)# BEGIN SOLUTION *\n(.*?)^[ \t]*# END SOLUTION *$\n?", re.M | re.S)
MARK = re.compile(r"^[ \t]*# (?:BEGIN|END) SOLUTION *$\n?", re.M)
BLANK = "...  # your code here"
#: A command for IPython, such as `%matplotlib inline`.
MAGIC = re.compile(r"^([ \t]*)(?:%time[ \t]+|([%!]))", re.M)


def blanked(source: str) -> str:
    """A cell as the learner gets it."""
    return SOLUTION.sub(rf"\1{BLANK}\n", source).rstrip()


def worked(source: str) -> str:
    """A cell with its answer, without the marks around it."""
    return SOLUTION.sub(r"\2", source).rstrip()


def answered_in(cell: NotebookCell) -> list[str]:
    """The names of the exercises that a cell is tagged with."""
    return [tag.removeprefix(EXERCISE_TAG) for tag in cell.tags if tag.startswith(EXERCISE_TAG)]


@dataclass(eq=False)
class CellStatement:
    """A statement at the top level of a cell, such as an import, an assignment or a `def`."""

    cell: int  # its cell's place in the notebook, from 0
    tree: ast.stmt
    lines: range  # from 0, with any decorators
    source: str  # with the marks that are inside it
    is_handed_out: bool  # False if the whole of it stands between marks

    @cached_property
    def makes(self) -> set[str]:
        """The notebook's names that it gives a value to."""
        return self._names("STORE")

    @cached_property
    def needs(self) -> set[str]:
        """The notebook's names that it reads, now or when its functions are called."""
        return self._names("LOAD")

    def _names(self, action: str) -> set[str]:
        """Python's compiler knows best which names are global, so ask the compiled code."""
        try:
            code = compile(ast.Module([self.tree], []), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError:  # such as a `return` outside every function
            return set()
        return {
            step.argval
            for inner in codes_in(code)
            for step in dis.get_instructions(inner)
            if step.opname in (f"{action}_NAME", f"{action}_GLOBAL")
            if step.opname != "STORE_NAME" or inner is code  # A class has names of its own.
        }


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Some code, and that of all the functions and comprehensions written inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def statements(sources: Iterable[str]) -> list[CellStatement]:
    """The statements of some cells of code. A cell that is not Python has none."""
    found = []
    for cell, source in enumerate(sources):
        text, trees = _parsed(source)
        marks = [number for number, line in enumerate(text) if MARK.match(line)]
        answers = list(zip(marks[::2], marks[1::2], strict=False))
        for tree in trees:
            first, last = first_line(tree) - 1, (tree.end_lineno or tree.lineno) - 1
            # A function's last mark may be its last line, which Python does not count.
            last = max([last, *(end for begin, end in answers if first < begin < last)])
            is_handed_out = not any(begin < first < end for begin, end in answers)
            for part, own in _parts(tree, "\n".join(text[first : last + 1])):
                found.append(CellStatement(cell, part, range(first, last + 1), own, is_handed_out))
    return found


def _parsed(source: str) -> tuple[list[str], list[ast.stmt]]:
    """A cell's lines and its statements. A command for IPython is read as `pass`."""
    for code in source, MAGIC.sub(lambda magic: magic[1] + "pass  # " * bool(magic[2]), source):
        with suppress(SyntaxError, ValueError):
            return code.split("\n"), ast.parse(code).body
    return [], []


def first_line(node: ast.stmt | ast.expr) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _parts(tree: ast.stmt, source: str) -> Iterator[tuple[ast.stmt, str]]:
    """Each name that is imported counts as a statement, so that one can be had without the rest."""
    if isinstance(tree, ast.Import | ast.ImportFrom):
        for alias in tree.names:
            single = copy(tree)
            single.names = [alias]
            yield single, ast.unparse(single)
    else:
        yield tree, source


def needed_for(names: Iterable[str], among: Sequence[CellStatement]) -> list[CellStatement]:
    """The last statement that makes each name, and those that it rests on, in their order.

    >>> [each.source for each in needed_for(["c"], statements(["a = 1\\nb = 2", "c = a + 1"]))]
    ['a = 1', 'c = a + 1']
    """
    makers = {name: statement for statement in among for name in statement.makes}
    found, todo = set(), list(names)
    while todo:
        if (maker := makers.get(todo.pop())) and maker not in found:
            found.add(maker)
            todo += maker.needs
    return [statement for statement in among if statement in found]


def code_from(some: Iterable[CellStatement]) -> str:
    return "\n".join(statement.source for statement in some)
