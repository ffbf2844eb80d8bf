"""Run a failing case again, and record the value of each expression in the learner's code.

For that run, each of their functions is swapped for a copy in which `a + b` has become
`finish(begin(7), a + b)`, and each statement is preceded by `step(8)`. The numbers stand for nodes
of the syntax tree. So the record is the same on every version of Python.
"""

import ast
import linecache
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from types import FrameType, FunctionType
from typing import Any

from puzzlekit.course.checking.attempts import Attempt
from puzzlekit.course.checking.definitions import (
    compiled_like,
    definition,
    functions_used,
    namespace_of,
    swapped,
)
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.course.guard import Guard, Stopped, Trouble
from puzzlekit.course.values import changed, copied, shown
from puzzlekit.text.words import cut
from puzzlekit.tiling.board import Board

#: A node of a syntax tree, to which we have added its `parent` and its `function`.
#: That function has the `file`, the `lines` and the global `names` of its cell.
Node = Any
#: The lines that are recorded. The start of a run that never ends is enough to show why.
MOST_LINES, MOST_LINES_IF_STOPPED = 10_000, 2_000


@dataclass(eq=False)
class Call:
    """One call of one of the learner's functions."""

    function: Node
    caller: "Call | None"
    steps: list["Seen"] = field(default_factory=list)

    def __str__(self) -> str:
        given = [self.steps[0].value[parameter.arg] for parameter in self.function.args.args]
        return f"{self.function.name}({', '.join(map(short, given))})"


@dataclass(eq=False)
class Seen:
    """An expression with its value. Or a statement, with the variables just before it ran."""

    node: Node
    call: Call | None  # None inside a lambda, and inside some comprehensions.
    depth: int
    value: Any = None
    parts: dict[Node, Any] = field(default_factory=dict)  # The expressions inside it, as seen.
    following: "Seen | None" = None  # The next statement of the same call.

    def __getitem__(self, part: Node) -> Any:
        """The value of one of its parts, or `...` if that was not worked out."""
        if isinstance(part, ast.Constant):
            return part.value
        return self.parts[part].value if part in self.parts else ...


class Observation:
    """What the answer did in a failing case. Earlier exercises have had checks of their own."""

    def __init__(self, exercise: Exercise, function: Function, failure: Attempt) -> None:
        self.exercise, self.failure = exercise, failure
        self.functions: list[Node] = []
        self.seen: dict[Node, list[Seen]] = defaultdict(list)
        self.calls: dict[FrameType, Call] = {}
        #: What was being worked out when an error struck or the run was stopped.
        self.unfinished: Seen | None = None
        #: The statement that changed the function's arguments, if that is the trouble.
        self.changer: Node = None
        self._nodes: list[Node] = []
        self._open: list[Seen] = []
        self._given = copied(failure.example.case)
        with ExitStack() as undo:
            for used in functions_used(function, but={e.name for e in exercise.earlier}):
                self._instrument(used, undo)
            self._run(function)

    def nodes(self, *kinds: Any) -> Iterator[Node]:
        for function in self.functions:
            yield from inside(function, *kinds)

    def values(self, node: Node) -> list[Any]:
        return [node.value] if type(node) is ast.Constant else [s.value for s in self.seen[node]]

    def first(self, node: Node) -> Any:
        """The first value of an expression, or `...` if it was never worked out."""
        return next(iter(self.values(node)), ...)

    def rounds(self, loop: Node) -> list[list[Seen]]:
        """For each time that a loop was entered, the first step of each of its rounds."""
        found: list[list[Seen]] = []
        for step in (step for call in self.calls.values() for step in call.steps):
            if step.node is loop:
                found.append([])
            elif step.node is loop.body[0]:
                found[-1].append(step)
        return [rounds for rounds in found if rounds]

    def stack(self) -> list[Call]:
        """The calls that were under way when the run was cut off, the outermost first."""
        calls, call = [], self._innermost()
        while call:
            calls.append(call)
            call = call.caller
        return calls[::-1]

    def _innermost(self) -> Call | None:
        return next((seen.call for seen in reversed(self._open) if seen.call), None)

    def _run(self, function: Function) -> None:
        lines = MOST_LINES_IF_STOPPED if isinstance(self.failure.error, Stopped) else MOST_LINES
        guard = Guard(lines, namespace_of(function), library_lines=100 * lines)
        with suppress(Exception, Stopped, type(self.failure.error or Exception())):
            guard.run(lambda: self.exercise.call(function, self._given), self.failure.example.typed)
            self._open.clear()
        self.unfinished = self._open[-1] if self._open else None

    def _instrument(self, function: FunctionType, undo: ExitStack) -> None:
        code = function.__code__
        tree: Node = definition(code)
        if tree is None:
            return
        tree.file, tree.names = code.co_filename, function.__globals__
        tree.lines = linecache.getlines(tree.file)
        module = ast.parse("".join(tree.lines))
        twin = next(n for n in inside(module, ast.FunctionDef) if n.lineno == tree.lineno)
        numbers = {}
        for node, copy in zip(inside(tree), inside(twin), strict=True):
            numbers[copy] = len(self._nodes)
            self._nodes.append(node)
            node.function = tree
            for child in ast.iter_child_nodes(node):
                child.parent = node  # type: ignore[attr-defined]
        wrapper = _Wrapper(numbers)
        twin.body = [new for statement in twin.body for new in wrapper.visit(statement)]
        [function.__code__] = compiled_like(code, ast.fix_missing_locations(module))
        undo.callback(setattr, function, "__code__", code)
        hooks = {"__begin__": self._begin, "__finish__": self._finish, "__step__": self._step}
        undo.enter_context(swapped(tree.names, hooks))
        self.functions.append(tree)

    def _begin(self, number: int) -> Seen:
        seen = Seen(self._nodes[number], self.calls.get(sys._getframe(1)), len(self._open))
        self._open.append(seen)
        return seen

    def _finish(self, seen: Seen, value: Any) -> Any:
        seen.value = _snapshot(value)
        self.seen[seen.node].append(seen)
        del self._open[seen.depth :]
        if self._open:
            self._open[-1].parts[seen.node] = seen
        return value

    def _step(self, number: int) -> None:
        node, frame = self._nodes[number], sys._getframe(1)
        if frame not in self.calls:
            self.calls[frame] = Call(enclosing(node, ast.FunctionDef), self._innermost())
        call, variables = self.calls[frame], frame.f_locals
        step = Seen(node, call, len(self._open), {k: _snapshot(variables[k]) for k in variables})
        is_looking = self.failure.trouble == Trouble.CHANGES_INPUT and not self.changer
        if is_looking and self._open and changed(self.failure.example.case, self._given):
            self.changer = self._open[-1].node
        if call.steps:
            call.steps[-1].following = step
        call.steps.append(step)
        self.seen[node].append(step)
        self._open.append(step)


class _Wrapper(ast.NodeTransformer):
    def __init__(self, numbers: dict[Node, int]) -> None:
        self.numbers = numbers

    def visit(self, node: Node) -> Any:
        def hook(name: str, *arguments: ast.expr) -> ast.Call:
            return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [*arguments], []), node)

        if isinstance(node, ast.pattern | ast.Constant):
            return node
        number = ast.Constant(self.numbers[node])
        self.generic_visit(node)
        if isinstance(node, ast.stmt):
            return [ast.copy_location(ast.Expr(hook("__step__", number)), node), node]
        is_value = isinstance(node, ast.expr) and not isinstance(node, _NO_VALUES)
        if is_value and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return hook("__finish__", hook("__begin__", number), node)
        return node


_NO_VALUES = ast.Starred, ast.Slice, ast.FormattedValue, getattr(ast, "Interpolation", ast.Slice)


def _snapshot(value: Any) -> Any:
    """A board, list, set or dict as it is at this moment. Anything else is left as it is."""
    kind = type(value)
    if kind is list and 0 < len(value) < 30 and type(value[0]) is list:
        return [row.copy() if type(row) is list else row for row in value]
    is_small = kind is Board or (kind in (list, set, dict) and len(value) < 1000)
    return value.copy() if is_small else value


def inside(tree: Node, *kinds: Any) -> list[Node]:
    """The nodes of some kinds in a tree, or all of them, from the first line down."""
    found: list[Node] = [node for node in ast.walk(tree) if isinstance(node, kinds or ast.AST)]
    return sorted(found, key=lambda node: getattr(node, "lineno", 0))


def enclosing(node: Node, *kinds: Any) -> Node:
    """The nearest node of some kinds that a node lies in, or None."""
    while (node := getattr(node, "parent", None)) and not isinstance(node, kinds):
        pass
    return node


def source(node: Node) -> str:
    """A node as the learner typed it, on one line."""
    lines = [line.encode() for line in node.function.lines[node.lineno - 1 : node.end_lineno]]
    lines[-1] = lines[-1][: node.end_col_offset]
    return cut(" ".join(b"".join(lines)[node.col_offset :].decode().split()), 70)


def short(value: Any, most: int = 60) -> str:
    return shown(value, most, digits=4)
