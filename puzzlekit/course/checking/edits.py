"""Find a cause by experiment: make one small edit to a copy of an answer, and check the copy.

If the copy passes, the learner is told where to look. What to write there is left to them.
"""

import ast
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import takewhile
from typing import Any

from puzzlekit.course.checking.attempts import Attempt, first_failure
from puzzlekit.course.checking.definitions import code_of, namespace_of, swapped
from puzzlekit.course.checking.guard import Guard, Stopped
from puzzlekit.course.checking.observation import Cause, Observation, blocks
from puzzlekit.course.exercise import Example, Exercise, Function

#: Processor time for the whole search, for a copy on the failing case, and on any other case.
SEARCH_SECONDS, FIRST_SECONDS, OTHER_SECONDS = 3, 0.02, 0.3
MOST_HALVES = 4

COMPARISONS = [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn]
OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.BitOr, ast.BitAnd]
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}

#: For each kind of edit, what the learner is told if it works.
SENTENCES = {
    "comparison": "Look at `{code}` on line {line}: with another comparison, your function passes.",
    "operator": "Look at `{code}` on line {line}: with another operator, your function passes.",
    "sides": "Look at `{code}` on line {line}: the other way round, your function passes.",
    "and_or": "Look at `{code}` on line {line}: swap `and` and `or`, and your function passes.",
    "join": (
        "On line {line}, `{code}` picks one of the two sets, and does not join them. `|` does."
    ),
    "brackets": (
        "Line {line} works out `{code}` in the wrong order. With brackets, your function passes."
    ),
    "opposite": "Look at `{code}` on line {line}: with the opposite, your function passes.",
    "number": "Look at the `{code}` on line {line}: with another number, your function passes.",
    "variable": "Look at `{code}` on line {line}: with another variable, your function passes.",
    "uncalled": "Line {line} names `{code}`, but does not call it. It needs its brackets.",
    "replaces": "Line {line} replaces `{code}` each time, so what it held before is lost.",
    "unstored": "Line {line} works out `{code}`, but neither stores nor returns it.",
    "elif": "Line {line} is skipped whenever the `if` above it is true, because it is an `elif`.",
    "after": "Line {line} is inside the block of line {other}. After that block, it would pass.",
    "before": "Line {line} runs again on each pass of the loop. Before the loop, it would pass.",
    "inside": "Line {line} is outside the block of line {other}. Inside that block, it would pass.",
    "order": "Line {line} comes too early. Further down, after line {other}, it would pass.",
}

Edit = tuple[Cause, ast.FunctionDef]


def find(
    exercise: Exercise, function: Function, observed: Observation, rewind: Callable[[], None]
) -> Cause | None:
    """The first small edit, or else pair of edits, to a function that makes the answer pass."""
    namespace, name = namespace_of(function), observed.tree.name
    is_answer = code_of(function) is observed.code
    is_global = callable(theirs := namespace.get(name)) and code_of(theirs) is observed.code
    if observed.code.co_freevars or not (is_answer or is_global):
        return None
    deadline = time.process_time() + SEARCH_SECONDS

    def next_failure(tree: ast.FunctionDef, known: Attempt) -> Attempt | None:
        """Where an edited copy goes wrong. That is `known` itself, unless it mends that case."""
        with suppress(Exception, Stopped):  # such as a `break` that has left its loop
            module = ast.fix_missing_locations(ast.Module([tree], []))
            code, made = compile(module, "<edited>", "exec"), dict[str, Any]()
            Guard(FIRST_SECONDS).run(lambda: exec(code, namespace, made))
            answer = made[name] if is_answer else function
            with swapped(namespace, made if is_global else {}):
                rewind()
                case = [Example(known.case, known.expected)]
                if not first_failure(exercise, answer, case, FIRST_SECONDS):
                    return first_failure(exercise, answer, seconds=OTHER_SECONDS)
        return known

    def in_time(tree: ast.FunctionDef) -> Iterator[Edit]:
        return takewhile(lambda edit: time.process_time() < deadline, edits(tree))

    halfway = []
    for cause, tree in in_time(observed.tree):
        failure = next_failure(tree, observed.failure)
        if failure is None:
            return cause
        if failure is not observed.failure:
            halfway.append((cause.line, tree, failure))
    # The edits that get furthest through the cases may be one half of the cure.
    order = [id(example.case) for example in exercise.examples]
    halfway.sort(key=lambda half: -order.index(id(half[2].case)))
    for line, tree, failure in halfway[:MOST_HALVES]:
        for cause, twice_edited in in_time(tree):
            if next_failure(twice_edited, failure) is None:
                return _two_edits(*sorted([line, cause.line]))
    return None


def _two_edits(line: int, other: int) -> Cause:
    if line == other:
        sentence = f"Look at line {line}: with two small changes there, your function passes."
    else:
        sentence = f"Look at lines {line} and {other}: with a change in each, your function passes."
    return Cause("two edits", line, sentence)


def edits(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Copies of a function with one thing changed, the likeliest slips first."""
    yield from _moves(tree)
    variables = [a.arg for a in tree.args.args]
    variables += [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and _is_set(n)]
    variables = list(dict.fromkeys(variables))
    for change in (_operators, _values, _statements, lambda node: _variables(node, variables)):
        for node in (node for statement in tree.body for node in ast.walk(statement)):
            for kind, shown, new in change(node):
                line = shown.lineno
                sentence = SENTENCES[kind].format(code=ast.unparse(shown), line=line)
                # To `deepcopy`, `new` is the copy of `node` that it has made already.
                yield Cause(kind, line, sentence), deepcopy(tree, {id(node): new})


Changes = Iterator[tuple[str, Any, ast.AST]]  # the kind, the code to point at, the new node


def _operators(node: Any) -> Changes:
    new: Any
    match node:
        case ast.Compare(left, [old], [right]):
            for new in COMPARISONS:
                if not isinstance(old, new):
                    yield "comparison", node, ast.Compare(left, [new()], [right])
        case ast.BinOp(left, old, right):
            if isinstance(right, ast.BinOp):
                regrouped = ast.BinOp(ast.BinOp(left, old, right.left), right.op, right.right)
                yield from _regrouped(node, right, regrouped)
            if isinstance(left, ast.BinOp):
                regrouped = ast.BinOp(left.left, left.op, ast.BinOp(left.right, old, right))
                yield from _regrouped(node, left, regrouped)
            yield "sides", node, ast.BinOp(right, old, left)
            for new in OPERATORS:
                if not isinstance(old, new):
                    yield "operator", node, ast.BinOp(left, new(), right)
        case ast.AugAssign(target, old, value):
            for new in OPERATORS:
                if not isinstance(old, new):
                    yield "operator", node, ast.AugAssign(target, new(), value)
        case ast.BoolOp(old, values):
            yield (
                "and_or",
                node,
                ast.BoolOp(ast.Or() if type(old) is ast.And else ast.And(), values),
            )
            if len(values) == 2:
                yield "join", node, ast.BinOp(values[0], ast.BitOr(), values[1])


def _regrouped(node: ast.BinOp, inner: ast.BinOp, regrouped: ast.BinOp) -> Changes:
    """Brackets are the cure only where there are none yet."""
    if f"({ast.unparse(inner)})" not in ast.unparse(node):
        yield "brackets", node, regrouped


def _values(node: Any) -> Changes:
    match node:
        case ast.Constant(bool(value)):
            yield "opposite", node, ast.Constant(not value)
        case ast.Constant(int(value)):
            for step in (-1, 1):
                yield "number", node, ast.Constant(value + step)
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield "opposite", node, operand
        case ast.Name(name, ast.Load()) if name in OPPOSITES:
            yield "opposite", node, ast.Name(OPPOSITES[name], ast.Load())
        case ast.Attribute(_, _, ast.Load()):
            yield "uncalled", node, ast.Call(node, [], [])


def _statements(node: Any) -> Changes:
    match node:
        case ast.Assign([ast.Name(name) as target], value):
            for joining in (ast.Add, ast.BitOr, ast.Mult):
                joined = ast.BinOp(ast.Name(name, ast.Load()), joining(), value)
                yield "replaces", target, ast.Assign([target], joined)
        case ast.Expr(ast.BinOp(ast.Name(name)) as value):
            yield "unstored", value, ast.Assign([ast.Name(name, ast.Store())], value)
        case ast.If(test, body, orelse):
            yield "opposite", test, ast.If(ast.UnaryOp(ast.Not(), test), body, orelse)
            if orelse and orelse[0].col_offset == node.col_offset:
                both = [ast.If(test, body, []), *orelse]
                yield "elif", orelse[0], ast.If(ast.Constant(True), both, [])


def _variables(node: Any, variables: list[str]) -> Changes:
    if isinstance(node, ast.Name) and not _is_set(node) and node.id in variables:
        for other in variables:
            if other != node.id:
                yield "variable", node, ast.Name(other, ast.Load())


def _is_set(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


def _moves(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Edits that indent a statement, take its indent away, or move it further down."""
    for _, block in blocks(tree):
        for place, statement in enumerate(block):
            following = block[place + 1 :]
            if isinstance(statement, ast.For | ast.While | ast.If):
                last = (statement.orelse or statement.body)[-1]
                if last.col_offset != statement.col_offset:  # not an `elif`
                    yield _moved(tree, "after", last, statement, block, place + 1)
                if not isinstance(statement, ast.If):
                    yield _moved(tree, "before", statement.body[0], statement, block, place)
                for below in following[:1]:
                    inner = statement.body
                    yield _moved(tree, "inside", below, statement, inner, len(inner))
            for distance, below in enumerate(following[:3], start=2):
                yield _moved(tree, "order", statement, below, block, place + distance)


def _moved(
    tree: ast.FunctionDef, kind: str, statement: ast.stmt, other: ast.stmt, to: list, place: int
) -> Edit:
    copies: dict[int, Any] = {id(statement): ast.Pass()}
    edited = deepcopy(tree, copies)
    copies[id(to)].insert(place, statement)
    last = other.end_lineno if kind == "order" else other.lineno
    sentence = SENTENCES[kind].format(line=statement.lineno, other=last)
    return Cause(kind, statement.lineno, sentence), edited
