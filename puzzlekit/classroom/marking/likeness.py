"""Find long answers that are the same as each other, or as the worked one.

Two answers are the same if they differ only in names, comments and layout. That is something for
the teacher to look at, and no proof of copying. It is kept apart from the marks and the pupils, so
that it cannot reach a grade or a feedback page.
"""

import ast
import builtins
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from textwrap import dedent
from typing import NamedTuple

from puzzlekit.classroom.marking.marks import Marks, Pupil
from puzzlekit.classroom.runner.notebooks import kits
from puzzlekit.course.cells import blanked, worked
from puzzlekit.course.copies import PUPILS_PARTS

#: An answer is long with so many lines and tokens of its own, or with twice the tokens in fewer.
LONG_LINES, LONG_TOKENS = 5, 27
#: A name, a number or a sign.
TOKEN = re.compile(r"\w+|[-+*/%<>=!|&^]+")


class Likeness(NamedTuple):
    """Pupils who gave the same long answer to an exercise."""

    exercise: str
    pupils: list[Pupil]
    is_worked: bool


def likenesses(marks: Marks) -> list[Likeness]:
    """Each group of pupils with the same long answer, and each pupil with the worked one."""
    if marks.quiz:
        return []
    cells = [cell for part in PUPILS_PARTS for cell in chain(*kits(part).values())]
    shown = [(name, cell) for cell in cells for name in re.findall(r"(?m)^def (\w+)", cell)]
    handed_out = {bare_form(name, cell, marks.exercises) for name, cell in shown}
    return [found for name in marks.exercises for found in _alike(name, marks, handed_out)]


def _alike(column: str, marks: Marks, handed_out: set[str]) -> Iterator[Likeness]:
    name = column.partition(" ")[0]  # A teacher's exercise may have its title after it.
    groups: dict[str, list[Pupil]] = defaultdict(list)
    for pupil in marks.pupils:
        if column in pupil.judgements:
            groups[bare_form(name, pupil.judgements[column].code, marks.exercises)].append(pupil)
    cell = marks.answer_cells.get(column, "") if groups else ""
    stub = bare_form(name, blanked(cell), marks.exercises)
    answer = bare_form(name, worked(cell), marks.exercises)
    for form, pupils in groups.items():
        authors = {pupil.group or id(pupil) for pupil in pupils}  # A group hands in one answer.
        if (len(authors) > 1 or form == answer) and form not in handed_out and is_long(form, stub):
            yield Likeness(column, pupils, form == answer)


def bare_form(name: str, code: str, exercises: Iterable[str] = ()) -> str:
    """A function and the helpers beside it, less what a copier would change. "" if there is none.

    >>> print(bare_form("twice", "def twice(n: int):  # Easy!\\n  'Doubles.'\\n  return (n+n)"))
    def _0(_1):
        return _1 + _1
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # IPython's own lines are not Python.
            cell = ast.parse(re.sub(r"(?m)^( *)[%!]+[a-z].*", r"\1pass", dedent(code)))
        definitions = {}
        for line in cell.body:
            match line:
                case ast.FunctionDef(defined) | ast.Assign([ast.Name(defined)], ast.Lambda()):
                    definitions[defined] = line
        parts, helpers = [name], definitions.keys() - set(exercises)
        for part in parts:  # The list grows while we walk along it.
            for node in ast.walk(definitions[part]):
                if isinstance(node, ast.Name) and node.id in helpers and node.id not in parts:
                    parts.append(node.id)
        tree = ast.Module([definitions[part] for part in parts], [])
        Stripper(tree).visit(tree)
        return ast.unparse(tree)
    except (KeyError, SyntaxError, ValueError, RecursionError, MemoryError):
        return ""  # It is not defined here, is not Python, or is a sum of a thousand terms.


def is_long(form: str, stub: str) -> bool:
    """Only the lines that the stub did not come with count."""

    def lines(text: str) -> Counter[str]:
        return Counter(re.sub(r"\b_\d+", "_", line.strip()) for line in text.splitlines()[1:])

    own = list((lines(form) - lines(stub)).elements())
    tokens = sum(len(TOKEN.findall(line)) for line in own)
    return tokens >= (LONG_TOKENS if len(own) >= LONG_LINES else 2 * LONG_TOKENS)


class Stripper(ast.NodeTransformer):
    """Numbers the names in the order of their first use, and drops what does nothing."""

    def __init__(self, tree: ast.AST) -> None:
        self.numbers: dict[str, str] = {}
        self.built_in = set(vars(builtins))
        for node in ast.walk(tree):
            match node:
                case ast.arg(name) | ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                    self.built_in.discard(name)

    def visit(self, node: ast.AST) -> ast.AST | None:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                return None
            case ast.AnnAssign(target, _, value) if value:
                node = ast.copy_location(ast.Assign([target], value), node)
            case ast.FunctionDef():
                node.name, node.returns = self._numbered(node.name), None
            case ast.arg():
                node.arg, node.annotation = self._numbered(node.arg), None
            case ast.Name():
                node.id = self._numbered(node.id)
            case ast.Global() | ast.Nonlocal():
                node.names = list(map(self._numbered, node.names))
        return self.generic_visit(node)

    def _numbered(self, name: str) -> str:
        if name in self.built_in:
            return name
        return self.numbers.setdefault(name, f"_{len(self.numbers)}")
