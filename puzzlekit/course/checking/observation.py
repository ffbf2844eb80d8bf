"""Run a case again, and record the value of each expression in the learner's code.

For that run, each of their functions is swapped for a copy in which `a + b` has become
`finish(begin(7), a + b)`, and each statement is preceded by `step(8)`. The numbers stand for nodes
of the syntax tree. So the record is the same on every version of Python.
"""

import ast
import linecache
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from traceback import walk_stack
from types import FrameType, FunctionType
from typing import Any

from puzzlekit.course.checking import definitions
from puzzlekit.course.checking.verdict import Attempt
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.course.guard import Guard, Stopped, Trouble
from puzzlekit.course.values import changed, copied, shown
from puzzlekit.text.blame import learners_lines
from puzzlekit.text.words import cut
from puzzlekit.tiling.board import Board

#: A node of a syntax tree, to which we have added its `parent`, its `function`, and each time that
#: it was `seen`. The function has the `file`, the `lines` and the global `names` of its cell.
Node = Any
NO_VALUES = ast.Starred, ast.Slice, ast.FormattedValue, getattr(ast, "Interpolation", ast.Slice)


@dataclass(eq=False)
class Call:
    """One call of one of the learner's functions."""

    function: Node
    steps: list["Seen"] = field(default_factory=list)

    def __str__(self) -> str:
        given = [self.steps[0].value[parameter.arg] for parameter in self.function.args.args]
        return f"{self.function.name}({', '.join(map(short, given))})"


@dataclass(eq=False)
class Seen:
    """An expression with its value. Or a statement, with the variables just before it ran."""

    node: Node
    call: Call
    depth: int
    value: Any = None
    parts: dict[Node, Any] = field(default_factory=dict)  # The expressions inside it, as seen.
    following: Any = None  # The next statement of the same call, as seen.


class Observation:
    """What an answer did in a case, up to so many `lines`. Earlier exercises are not watched."""

    def __init__(
        self, exercise: Exercise, function: Function, attempt: Attempt, lines: int = 10_000
    ) -> None:
        self.exercise, self.attempt = exercise, attempt
        self.functions: list[Node] = []
        self.calls: dict[FrameType, Call] = {}
        #: The statement that changed the function's arguments, if that is the trouble.
        self.changer: Node = None
        self._nodes: list[Node] = []
        self._open: list[Seen] = []
        self._given = copied(attempt.example.case)
        guard = Guard(lines, definitions.namespace_of(function), library_lines=100 * lines)
        with ExitStack() as undo:
            for used in definitions.functions_used(function, {e.name for e in exercise.earlier}):
                self._instrument(used, undo)
            with suppress(Exception, Stopped, type(attempt.error or Exception())):
                guard.run(lambda: exercise.call(function, self._given), attempt.example.typed)
                self._open.clear()
        #: What was being worked out when an error struck or the run was stopped.
        self.unfinished: Any = self._open[-1] if self._open else None
        last = self.unfinished and not guard.stopped and self.unfinished.node
        self.failed: Node = last if last and self.ended_in(last) else None  # It raised the error.
        #: The calls that were under way then, the outermost first.
        self.stack: list[Any] = list(dict.fromkeys(seen.call for seen in self._open))

    def nodes(self, *kinds: Any) -> list[Node]:
        """The nodes of some kinds that ran, counting the functions themselves."""
        every = (node for function in self.functions for node in inside(function, *kinds))
        return [node for node in every if node.seen or node in (self.failed, node.function)]

    def ended_in(self, node: Node) -> bool:
        """Whether the check's own run was inside a node when it failed or was stopped."""
        lines = learners_lines(self.attempt.error) if self.attempt.error else []
        here = [line.number for line in lines if line.file == node.function.file]
        return any(node.lineno <= number <= node.end_lineno for number in here)

    def _instrument(self, function: FunctionType, undo: ExitStack) -> None:
        code = function.__code__
        tree: Node = definitions.definition(code)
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
            node.function, node.seen = tree, []
            for child in ast.iter_child_nodes(node):
                child.parent = node  # type: ignore[attr-defined]
        twin.body = [new for statement in twin.body for new in _Wrapper(numbers).visit(statement)]
        [function.__code__] = definitions.compiled_like(code, ast.fix_missing_locations(module))
        undo.callback(setattr, function, "__code__", code)
        hooks = {"__begin__": self._begin, "__finish__": self._finish, "__step__": self._step}
        undo.enter_context(definitions.swapped(tree.names, hooks))
        self.functions.append(tree)

    def _begin(self, number: int) -> Seen:
        call = self.calls.get(sys._getframe(1)) or self._open[-1].call  # A lambda has no steps.
        self._open.append(Seen(self._nodes[number], call, len(self._open)))
        return self._open[-1]

    def _finish(self, seen: Seen, value: Any) -> Any:
        seen.value = _snapshot(value)
        seen.node.seen.append(seen)
        del self._open[seen.depth :]
        if self._open:
            self._open[-1].parts[seen.node] = seen
        return value

    def _step(self, number: int) -> None:
        node, frame = self._nodes[number], sys._getframe(1)
        if frame not in self.calls:
            if not any(outer in self.calls for outer, _ in walk_stack(frame)):
                self._open.clear()  # The exercise calls the answer anew.
            self.calls[frame] = Call(enclosing(node, ast.FunctionDef))
        call, variables = self.calls[frame], frame.f_locals
        step = Seen(node, call, len(self._open), {k: _snapshot(variables[k]) for k in variables})
        is_looking = self.attempt.trouble == Trouble.CHANGES_INPUT and not self.changer
        if is_looking and self._open and changed(self.attempt.example.case, self._given):
            self.changer = self._open[-1].node
        if call.steps:
            call.steps[-1].following = step
        for record in (call.steps, node.seen, self._open):
            record.append(step)


@dataclass
class _Wrapper(ast.NodeTransformer):
    numbers: dict[Node, int]

    def visit(self, node: Node) -> Any:
        def hook(name: str, *arguments: ast.expr) -> ast.Call:
            return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [*arguments], []), node)

        if isinstance(node, ast.pattern | ast.Constant):
            return node
        number = ast.Constant(self.numbers[node])
        self.generic_visit(node)
        if isinstance(node, ast.stmt):
            return [ast.copy_location(ast.Expr(hook("__step__", number)), node), node]
        is_value = isinstance(node, ast.expr) and not isinstance(node, NO_VALUES)
        if is_value and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return hook("__finish__", hook("__begin__", number), node)
        return node


def _snapshot(value: Any) -> Any:
    """A board, list, set or dict as it is at this moment. Anything else is left as it is."""
    kind = type(value)
    if kind is list and 0 < len(value) < 30 and type(value[0]) is list:
        return [row.copy() if type(row) is list else row for row in value]
    is_small = kind is Board or (kind in (list, set, dict) and len(value) < 1000)
    return value.copy() if is_small else value


def values(node: Node) -> list[Any]:
    return [node.value] if type(node) is ast.Constant else [seen.value for seen in node.seen]


def first(node: Node) -> Any:
    """The first value of an expression, or `...` if it was never worked out."""
    return next(iter(values(node)), ...)


def inside(tree: Node, *kinds: Any) -> list[Node]:
    """The nodes of some kinds in a tree, or all of them, from the first line down."""
    found: list[Node] = [node for node in ast.walk(tree) if isinstance(node, kinds or ast.AST)]
    return sorted(found, key=lambda node: getattr(node, "lineno", 0))


def enclosing(node: Node, *kinds: Any) -> Node:
    """The nearest node of some kinds that a node lies in, or None."""
    parent = getattr(node, "parent", None)
    return parent if parent is None or isinstance(parent, kinds) else enclosing(parent, *kinds)


def short(value: Any, most: int = 60) -> str:
    return shown(value, most, digits=4)


def quoted(thing: Any) -> str:
    """Some code or a value, as it stands in a sentence."""
    return f"`{cut(ast.unparse(thing), 70) if isinstance(thing, ast.AST) else short(thing)}`"
