"""Split a pupil's cells into statements, and pick out those that the answers depend on.

Nothing else is run, so a plot, an experiment or a stuck cell takes no time and does no harm.
"""

import __future__

import ast
import dis
import linecache
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

from puzzlekit.course.checking.verdict import Row

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
#: Magics that run the Python after them. Any other `%%` cell is not Python.
WRAPPER = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|^%time +", re.M)
MAGIC = re.compile(r"^([ \t]*)(?:%[a-z]|![^=]).*", re.M)
STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")


@dataclass(eq=False)
class Statement:
    """One top-level statement of a cell."""

    cell: str  # such as "mine.ipynb, cell 3"
    line: int
    code: CodeType | None = None
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    #: The names that it, or a function that it defines, sets with `global`.
    assigns: set[str] = field(default_factory=set)
    #: A `def`, `class` or `import`: it makes names and changes nothing else.
    declares: bool = False
    #: Whether it is the pupil's work, and not a cell as handed out or an import from the kit.
    own: bool = True
    error: str = ""
    rows: list[Row] = field(default_factory=list)

    @property
    def place(self) -> str:
        return f"{self.cell}, line {self.line}"


def split(source: str, cell: str) -> list[Statement]:
    """A cell's statements. If Python cannot read the cell, keep the parts that it can read."""
    source = textwrap.dedent(WRAPPER.sub("", source))
    if source.lstrip().startswith("%%"):
        return []
    linecache.cache[cell] = (len(source), None, [f"{line}\n" for line in source.split("\n")], cell)
    try:
        return _compiled(source, cell)
    except UNREADABLE:
        return [statement for part in _parts(source) for statement in _salvaged(part, cell)]


def _parts(source: str) -> Iterator[str]:
    """Cut at each unindented line. Blank lines in front keep a part's line numbers right."""
    lines, start = MAGIC.sub(r"\1pass", source).split("\n"), 0
    for number, line in enumerate(lines):
        if number and STATEMENT_START.match(line) and not lines[number - 1].startswith("@"):
            yield "\n" * start + "\n".join(lines[start:number])
            start = number
    yield "\n" * start + "\n".join(lines[start:])


def _salvaged(part: str, cell: str) -> list[Statement]:
    try:
        return _compiled(part, cell)
    except UNREADABLE as error:
        line = getattr(error, "lineno", None) or 1
        names = {a or b for a, b in re.findall(r"^(?:def|class) +(\w+)|^(\w+) *=", part, re.M)}
        words = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        broken = Statement(cell, line, binds=names, declares=True)
        broken.error = f"Python cannot read this code: `{words}`."
        broken.rows = [(f"Your line {line}", linecache.getline(cell, line).strip()[:200])]
        return [broken]


def _compiled(source: str, cell: str) -> list[Statement]:
    return [_statement(node, cell) for node in ast.parse(source, cell).body]


def _statement(node: ast.stmt, cell: str) -> Statement:
    lazy_annotations = __future__.annotations.compiler_flag
    code = compile(ast.Module([node], []), cell, "exec", lazy_annotations)
    declares = isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
    statement = Statement(cell, node.lineno, code, declares=declares)
    statement.binds = {i.argval for i in dis.get_instructions(code) if i.opname == "STORE_NAME"}
    for instruction in _instructions(code):
        if instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL", "STORE_GLOBAL"):
            statement.reads.add(instruction.argval)
        if instruction.opname == "STORE_GLOBAL":
            statement.assigns.add(instruction.argval)
    statement.binds |= statement.assigns
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Attribute):
        statement.binds.add(ast.unparse(node.targets[0].value))  # as in `solve.calls = 0`
    if isinstance(node, ast.ImportFrom):
        statement.own = not (node.module or "").startswith("puzzlekit")
        statement.binds |= {"*"} & {alias.name for alias in node.names}
    return statement


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def needed(statements: list[Statement], answers: set[str]) -> list[Statement]:
    """The statements that make the answers, make what they use, or may change what they use."""
    # What a module such as `sys` holds is a variable too: think of its recursion limit.
    variables = {"sys"}.union(*(s.binds for s in statements if not s.declares))
    variables |= {name for s in statements for name in s.assigns}
    functions = {name: s.reads for s in statements if s.declares for name in s.binds}
    touches = {s: _reached(s.reads, functions) & variables for s in statements if not s.declares}
    names, chosen = {"*", "sys", *answers}, set[Statement]()
    while more := [
        s
        for s in statements
        if s not in chosen and (s.binds & names or touches.get(s, set()) & names - answers)
    ]:
        chosen.update(more)
        names.update(*(s.reads for s in more))
    return [s for s in statements if s in chosen]


def _reached(names: set[str], functions: dict[str, set[str]]) -> set[str]:
    """These names, those that their functions read, and so on."""
    wider = names.union(*(functions.get(name, ()) for name in names))
    return names if wider == names else _reached(wider, functions)
