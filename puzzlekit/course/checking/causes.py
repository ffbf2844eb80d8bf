"""Causes that can be read from a learner's code and its trace. Each finder states only facts."""

import ast
import builtins
import difflib
import linecache
import re
import traceback
from collections import Counter
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import reduce
from numbers import Number
from typing import Any

from puzzlekit.course.checking.observation import Cause, Observation, blocks
from puzzlekit.course.checking.trouble import Trouble
from puzzlekit.course.checking.values import is_collection
from puzzlekit.text.blame import learners_lines
from puzzlekit.text.words import counted

Found = Iterator[tuple[int, str]]  # line numbers, each with a sentence

LOOPS = (ast.For, ast.While)
RUNAWAYS = (Trouble.TOO_SLOW, Trouble.TOO_BIG, Trouble.FLOOD)
START = re.compile(r"0|1|False|set\(\)|\[\w*\]|\{\w+\}")
#: These give a new value, and leave the old one as it is.
PURE = {"union", "difference", "intersection", "sorted", "frozenset", "shift", "copy"}


def find(observed: Observation) -> Iterator[Cause]:
    """The causes that fit the failure, the surest first."""
    failure = observed.failure
    if isinstance(failure.error, NameError):
        finders = [no_value]
    elif isinstance(failure.error, RecursionError):
        finders = [never_returns]
    elif failure.trouble in RUNAWAYS:
        finders = [stuck_loop, repeated_work, busy_loop]
    elif failure.error:
        finders = [hidden_function, too_short, does_nothing, no_base_case, never_undone]
        finders += [result_dropped]
    else:
        finders = [always_true, never_found, result_dropped, first_pass, unreachable, no_return]
        finders += [overwritten, does_nothing, never_undone, never_changed, never_used]
    for finder in finders:
        for line, sentence in finder(observed):
            yield Cause(finder.__name__, line, sentence)


def no_value(observed: Observation) -> Found:
    error = observed.failure.error
    assert isinstance(error, NameError)
    lines = learners_lines(error)
    if not lines or lines[-1].number not in observed.variables:
        return
    line = lines[-1].number
    here = [name for name in observed.nodes(ast.Name) if name.lineno == line]
    for name in here:
        if f"'{name.id}'" not in str(error):  # Python names it nowhere else.
            continue
        known = {*observed.code.co_varnames} - {name.id}
        near = difflib.get_close_matches(name.id, sorted(known), n=1, cutoff=0.85)
        if near and not isinstance(error, UnboundLocalError):
            yield (
                line,
                f"Line {line} uses `{name.id}`, which has no value. Did you mean `{near[0]}`?",
            )
        elif isinstance(error, UnboundLocalError):
            yield line, f"Line {line} uses `{name.id}` before any line has given it a value."
        else:
            yield (
                line,
                f"Line {line} uses `{name.id}`, but neither your function nor any cell that has "
                "been run gives it a value.",
            )
        return


def hidden_function(observed: Observation) -> Found:
    for call in observed.nodes(ast.Call):
        if isinstance(call.func, ast.Name) and isinstance(observed.failure.error, TypeError):
            name, line = call.func.id, call.lineno
            if any(not callable(seen.get(name, len)) for seen in observed.variables.get(line, [])):
                yield line, f"Line {line} calls `{name}`, but that is one of your own variables."


def never_returns(observed: Observation) -> Found:
    name, unfinished = observed.tree.name, [call for call in observed.calls if not call.returned]
    if len(unfinished) > 50 and unfinished[40].lines:
        line = unfinished[40].lines[-1]
        yield (
            line,
            f"Line {line} calls `{name}` again and again, deeper each time, and those calls never "
            "reach a case that returns without it.",
        )


def no_base_case(observed: Observation) -> Found:
    name, calls = observed.tree.name, observed.calls
    on_the_way_down = len(calls) > 1 and not any(call.returned for call in calls)
    if on_the_way_down and not observed.nodes(ast.If, ast.IfExp, ast.BoolOp):
        line = calls[0].lines[-1]
        yield line, f"Line {line} calls `{name}` again, but `{name}` has no `if` for a base case."


def too_short(observed: Observation) -> Found:
    """A fixed index, such as `view.discards[-2]`, beyond the end of the list."""
    error = observed.failure.error
    if not isinstance(error, IndexError):
        return
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    for item in observed.nodes(ast.Subscript):
        box = ast.unparse(item.value)
        with suppress(AttributeError, KeyError, TypeError, ValueError):
            first, *rest = box.split(".")
            size = len(reduce(getattr, rest, frame.f_locals[first]))
            if item.lineno == line and not -size <= ast.literal_eval(item.slice) < size:
                code, items = ast.unparse(item), counted(size, "item")
                yield line, f"Line {line} asks for `{code}`, but here `{box}` has {items}."


def never_undone(observed: Observation) -> Found:
    cell = "".join(linecache.getlines(observed.code.co_filename))
    if "take_back" not in cell and "copy" not in cell:
        for used in filter(observed.ran, observed.nodes(ast.Attribute)):
            if used.attr == "place":
                line = used.lineno
                yield line, f"Line {line} places a tile, but no line in this cell takes one back."


def stuck_loop(observed: Observation) -> Found:
    for loop in observed.nodes(ast.While):
        visits = observed.variables.get(line := loop.lineno, [])
        if _passes(observed, loop) < 100 or len(visits) < 2:
            continue
        tested = [name.id for name in _names(loop.test) if name.id in visits[0]]
        touched = _changed_in(loop)
        if tested and touched.isdisjoint(tested):
            yield (
                line,
                f"The loop on line {line} tests `{tested[0]}`, but nothing in it changes that.",
            )


def repeated_work(observed: Observation) -> Found:
    plain = [call for call in observed.calls if call.returned and len(call.lines) > 1]
    plain = [call for call in plain if all(isinstance(a, int | frozenset) for a in call.arguments)]
    name, line = observed.tree.name, observed.tree.lineno
    recursive = any(used.id == name for used in _names(observed.tree))
    if recursive and max(Counter(call.arguments for call in plain).values(), default=0) > 10:
        yield line, f"`{name}`, on line {line}, is worked out many times for the same arguments."


def busy_loop(observed: Observation) -> Found:
    for loop in observed.nodes(ast.While):
        if _passes(observed, loop) >= 100:
            line = loop.lineno
            yield line, f"The loop on line {line} went round over 100 times, and had not ended."


def always_true(observed: Observation) -> Found:
    for test in observed.nodes(ast.BoolOp):
        last, line = test.values[-1], test.lineno
        compares = isinstance(test.op, ast.Or) and isinstance(test.values[0], ast.Compare)
        if compares and isinstance(last, ast.Constant) and last.value:
            yield (
                line,
                f"The test on line {line} is always true, because `{ast.unparse(last)}` on its own "
                "counts as true. Each side of `or` needs a whole comparison.",
            )


def never_found(observed: Observation) -> Found:
    """A test such as `cell in laid`, where the list holds things of another sort."""
    for test in observed.nodes(ast.Compare):
        item, box, line = ast.unparse(test.left), ast.unparse(test.comparators[0]), test.lineno
        visits = [seen for seen in observed.variables.get(line, []) if item in seen and box in seen]
        pairs = [(seen[item], seen[box]) for seen in visits if is_collection(seen[box])]
        sorts = {(_sort(one), _sort(other)) for one, many in pairs for other in many}
        if isinstance(test.ops[0], ast.In | ast.NotIn) and len(sorts) == 1:
            [(wanted, held)] = sorts
            if wanted != held:
                yield (
                    line,
                    f"Line {line} looks for `{item}` in `{box}`, but can never find it: `{item}` "
                    f"is a {wanted}, and each item of `{box}` is a {held}.",
                )


def result_dropped(observed: Observation) -> Found:
    gives = any(statement.value for statement in observed.nodes(ast.Return))
    for statement in filter(observed.ran, observed.nodes(ast.Expr)):
        value, line = statement.value, statement.lineno
        called = ast.unparse(value.func).split(".")[-1] if isinstance(value, ast.Call) else ""
        if called == observed.tree.name and gives:
            yield line, f"Line {line} calls `{called}`, but ignores what that deeper call found."
        elif called in PURE or isinstance(value, ast.BinOp | ast.Compare | ast.BoolOp):
            yield line, f"Line {line} works out a value, but neither stores nor returns it."


def first_pass(observed: Observation) -> Found:
    for loop in observed.nodes(*LOOPS):
        if not _always_leaves(loop.body) or _holds(loop, ast.Continue):
            continue
        for leaving in filter(observed.ran, _inside(loop, ast.Return)):
            line = leaving.lineno
            if later := [s.lineno for s in loop.body if s.lineno > line and not observed.ran(s)]:
                yield (
                    line,
                    f"Line {line} returned on the first pass of the loop, so line {later[0]} "
                    "never ran.",
                )
            else:
                yield (
                    line,
                    f"Line {line} returned on the first pass of the loop, so there was no second.",
                )
            break


def unreachable(observed: Observation) -> Found:
    for _, block in blocks(observed.tree):
        for statement, following in zip(block, block[1:], strict=False):
            if isinstance(statement, ast.Return) and observed.ran(statement):
                line = statement.lineno
                yield line, f"Line {line} returns, so line {following.lineno} can never run."


def no_return(observed: Observation) -> Found:
    returns = [range(r.lineno, r.end_lineno + 1) for r in observed.nodes(ast.Return)]
    for call in observed.calls[:1]:
        gave_none = getattr(observed.failure.yours, "answer", observed.failure.yours) is None
        if gave_none and call.returned and call.result is None and call.lines:
            line = call.lines[-1]
            if not any(line in lines for lines in returns):
                yield line, f"Your function ended after line {line} without reaching a `return`."


def overwritten(observed: Observation) -> Found:
    """A variable that is wanted after a loop, but that each pass starts afresh."""
    for loop in observed.nodes(*LOOPS):
        after = {n.id for n in _read(observed.tree) if n.lineno > loop.end_lineno}
        for statement in loop.body:
            name, line = _assigned(statement), statement.lineno
            used_first = any(n.id == name and n.lineno <= line for n in _read(loop))
            if name in after and not used_first and not _holds(loop, ast.Break):
                yield (
                    line,
                    f"Line {line} sets `{name}` afresh on each pass of the loop, so only the last "
                    "pass counts.",
                )


def does_nothing(observed: Observation) -> Found:
    for outer in observed.nodes(*LOOPS, ast.If):
        empty = [ast.unparse(statement) for statement in outer.body] in (["pass"], ["..."])
        if empty and not outer.orelse and observed.ran(outer):
            line = outer.lineno
            yield line, f"The block that begins on line {line} has nothing in it to do."


def never_changed(observed: Observation) -> Found:
    """A variable that is set up for a loop, and that the loop leaves as it is."""
    for statement in observed.tree.body:
        name, line = _assigned(statement), statement.lineno
        later = [other for other in observed.tree.body if other.lineno > line]
        if not name or not any(isinstance(other, LOOPS) for other in later):
            continue
        if START.fullmatch(ast.unparse(statement).partition(" = ")[2]) and not any(
            name in _changed_in(other) for other in later
        ):
            yield line, f"Line {line} starts `{name}` off, but no later line changes it."


def never_used(observed: Observation) -> Found:
    used = {name.id for name in _read(observed.tree)}
    for parameter in observed.tree.args.args:
        if parameter.arg not in used:
            line = parameter.lineno
            yield (
                line,
                f"Your function is given `{parameter.arg}` on line {line}, but never uses it.",
            )
    for statement in observed.nodes(ast.Assign):
        if (name := _assigned(statement)) and name not in used:
            line = statement.lineno
            yield line, f"Line {line} gives `{name}` a value, but no line uses it."


def _inside(tree: ast.AST, kind: Any) -> list[Any]:
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def _holds(tree: ast.AST, kind: Any) -> bool:
    return bool(_inside(tree, kind))


def _names(tree: ast.AST) -> list[ast.Name]:
    return _inside(tree, ast.Name)


def _read(tree: ast.AST) -> list[ast.Name]:
    return [name for name in _names(tree) if isinstance(name.ctx, ast.Load)]


def _assigned(statement: ast.stmt) -> str:
    """The variable that a plain `name = value` sets, if the statement is one."""
    target = statement.targets[0] if isinstance(statement, ast.Assign) else None
    return target.id if isinstance(target, ast.Name) else ""


def _changed_in(statement: Any) -> set[str]:
    """The variables that a statement may change: by `=`, by a method, or by handing them on."""
    names = {name.id for name in _names(statement) if not isinstance(name.ctx, ast.Load)}
    holders = [node.value for node in _inside(statement, ast.Attribute | ast.Subscript)]
    for call in _inside(statement, ast.Call):
        holders += [] if hasattr(builtins, ast.unparse(call.func)) else call.args
    return names | {holder.id for holder in holders if isinstance(holder, ast.Name)}


def _always_leaves(block: list[ast.stmt]) -> bool:
    return any(
        isinstance(statement, ast.Return)
        or (
            isinstance(statement, ast.If)
            and _always_leaves(statement.body)
            and _always_leaves(statement.orelse)
        )
        for statement in block
    )


def _passes(observed: Observation, loop: ast.While) -> int:
    """How often a loop went round in a call that was still inside it at the end."""
    span = range(loop.lineno, (loop.end_lineno or 0) + 1)
    stuck = [c for c in observed.calls if not c.returned and c.lines and c.lines[-1] in span]
    return max((call.lines.count(loop.lineno) for call in stuck), default=0)


def _sort(value: Any) -> str:
    if isinstance(value, Set):
        return "set"
    if isinstance(value, tuple):
        return "tuple"
    return "number" if isinstance(value, Number) else type(value).__name__
