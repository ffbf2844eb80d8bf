"""The kinds of slip that a recorded run can show.

A finder is given each node of its kinds that ran, and yields sentences if it sees a slip there.
It says only what the run showed, and none may find anything in a right answer.
"""

import ast
import builtins
import inspect
import re
from ast import unparse
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set, Sized
from contextlib import suppress
from itertools import pairwise
from typing import Any

from puzzlekit.course.checking.advice import near_miss, spelling
from puzzlekit.course.checking.observation import (
    Node,
    Observation,
    enclosing,
    first,
    inside,
    quoted,
    short,
    values,
)
from puzzlekit.course.guard import Stopped, Trouble
from puzzlekit.course.values import described, is_collection, is_number, kind_of
from puzzlekit.text.words import counted

Said = Iterator[str]
Finder = Callable[[Observation, Node], Said]

FINDERS: list[tuple[Finder, tuple[type, ...], str]] = []
ENDINGS: dict[Trouble | None, str] = {Trouble.ERROR: "error", Trouble.CHANGES_INPUT: "change"}
LOOPS = ast.For, ast.While
#: These change a thing, and give `None`.
CHANGERS = {"append", "add", "extend", "update", "sort", "reverse", "shuffle", "remove", "place"}
CHOICE = re.compile(r"(\w+)(\.append\(|\.place\(| \+= | = \1 \+ )")


def find(run: Observation) -> list[tuple[Node, str, str]]:
    """Up to three slips, at most one for a line: the node, the finder's name and its words."""
    found, trouble = dict[object, tuple[Node, str, str]](), run.attempt.trouble
    is_stopped = isinstance(run.attempt.error, Stopped | RecursionError)
    ending = "stopped" if is_stopped else ENDINGS.get(trouble, "result")
    for finder, kinds, when in FINDERS:
        for node in run.nodes(*kinds) if when in ("", ending) else []:
            with suppress(Exception):  # A learner's value may fail at anything, even at `==`.
                said = [] if when == "error" and node is not run.failed else finder(run, node)
                if words := " ".join(filter(None, said)):
                    found.setdefault((node.function, node.lineno), (node, finder.__name__, words))
    return sorted(list(found.values())[:3], key=lambda slip: slip[0].lineno)


def finds(*kinds: type, when: str = "") -> Callable[[Finder], None]:
    """Add a finder. It may be only for runs with a wrong "result", or one of the other endings."""
    return lambda finder: FINDERS.append((finder, kinds, when))


# Slips in one expression.


@finds(ast.Name, ast.Attribute)
def not_called(run: Observation, node: Node) -> Said:
    uses = ast.Expr | ast.Return | ast.BinOp | ast.For | ast.Subscript | ast.Compare
    is_used = isinstance(node.parent, uses) or _is_unpacked(node) or _is_test(node)
    if is_used and callable(function := first(node)) and not inspect.isclass(function):
        effect = "so it always counts as true" if _is_test(node) else "and it is never called"
        yield f"{quoted(node)} is a function here, {effect}."
        yield f"To call it, write `{unparse(node)}({', '.join(_parameters(function, True))})`."


@finds(ast.Call)
def none_kept(run: Observation, call: Node) -> Said:
    if first(call) is None and not isinstance(call.parent, ast.Expr | ast.Lambda | ast.ListComp):
        if isinstance(call.func, ast.Attribute) and (name := _callee(call)) in CHANGERS:
            yield f"`.{name}` makes its change and gives `None`, and this line uses that `None`."
        elif _callee(call) == "print":
            yield "`print` only shows a value. What it gives is `None`."
        elif "NoneType" in str(run.attempt.error) and _is_recursive(call):
            yield f"{quoted(call)} gave `None` here. Each way through it needs a `return`."


@finds(ast.BoolOp)
def shared_comparison(run: Observation, test: Node) -> Said:
    """Such as `low and high > 0`. But in `n and total / n > 1`, the first side is a safeguard."""
    compared = [side for side in test.values if isinstance(side, ast.Compare)]
    parts = {unparse(part) for side in compared for part in inside(side, ast.expr)}
    # If the last comparison made the test false, the other sides had no part in the failure.
    matters = any(seen.value or test.values[-1] not in seen.parts for seen in test.seen)
    for side in test.values if compared and matters else []:
        value, bare = first(side), side.args[0] if _callee(side) == "len" else side
        is_alike = is_collection(value) and _callee(side) and _callee(compared[-1].left)
        is_meant = unparse(bare) in parts or isinstance(side, ast.BinOp)
        if (is_number(value) or isinstance(value, str) or is_alike) and not is_meant:
            yield f"{quoted(side)} is not compared with anything, and counts as `{bool(value)}`."
            yield f"Each side of `{type(test.op).__name__.lower()}` needs a whole comparison."
            return


@finds(ast.Compare, ast.Call)
def never_equal(run: Observation, test: Node) -> Said:
    """A comparison or a search that cannot succeed: of different types, or of misspelt text."""
    match test:
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            others, says = values(right)[:50], "{} here, and {} is {}, so they are never equal."
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]) | ast.Call(
            ast.Attribute(right, "count"), [left]
        ):
            others = [item for box in values(right)[:9] if is_collection(box) for item in box]
            says = "{} here, but each item of {} is {}. It is never found."
        case _:
            return
    own = values(left)[:50]
    if not others or any(value in others or value is None for value in own) or None in others:
        return
    a, b = own[0], others[0]
    kinds = [{kind_of(+v if type(v) is bool else v) for v in side} for side in (own, others)]
    if len(kinds[0] | kinds[1]) == 2 and not kinds[0] & kinds[1]:
        yield f"{quoted(left)} is " + says.format(described(a), quoted(right), described(b))
        if isinstance(a, Set) and isinstance(first(right), Set):
            yield "`<=` asks if all of one set is in another, and `&` gives what they share."
        elif is_collection(a) and b in (0, {}):
            yield "The empty set is `set()`." if b == {} else "`len(...)` counts the items."
    for a, b in [(a, b) for a in own for b in others if type(a) is type(b) is str]:
        if why := spelling(b, a):
            yield f"`{a!r}` is not equal to `{b!r}`. {why}"
            return


@finds(ast.Tuple, ast.Call)
def decimal_comma(run: Observation, node: Node) -> Said:
    parts = node.args if isinstance(node, ast.Call) else node.elts
    is_wanted = isinstance(node.parent, ast.Return) and is_collection(run.attempt.example.value)
    is_bare = isinstance(node.parent, ast.stmt) and node.col_offset == parts[0].col_offset
    in_a_sum = node.parent is run.failed and isinstance(node.parent, ast.BinOp | ast.Compare)
    if node is run.failed or in_a_sum or (is_bare and not is_wanted and not _is_unpacked(node)):
        for one, other in pairwise(parts):
            digits = re.search(r"(?<![\w.])(\d+)\n(\d+)\b", f"{unparse(one)}\n{unparse(other)}")
            if digits and one.end_col_offset == other.col_offset - 1:
                yield digits.expand(r"The comma makes two values of `\1,\2`.")
                yield digits.expand(r"A decimal has a point: `\1.\2`.")


@finds(ast.Call, ast.BinOp, ast.Compare, ast.BoolOp)
def thrown_away(run: Observation, node: Node) -> Said:
    line, given = node.parent, [value for value in values(node) if value is not None]
    if not isinstance(node.parent, ast.Expr) or not given:
        return
    changes = any(step.following and step.following.value != step.value for step in line.seen)
    if _ends_with_none(run, line) and not changes and not enclosing(line, *LOOPS):
        yield f"{quoted(node)} gives {quoted(given[0])}, but that is not returned."
        yield "To give it back, put `return` before it."
    elif re.match(r"[\w.]+(\[.*\])? == ", unparse(node)):
        yield f"{quoted(node)} only compares. To give a variable a value, use one `=`."
    elif _is_recursive(node) and not inside(line.function, ast.Global, ast.Nonlocal):
        if isinstance(given[0], int) or line.function.name == run.exercise.name:
            value = quoted(max(given, key=bool))
            yield f"The deeper call {quoted(node)} gave {value}, but nothing uses that."
    elif not isinstance(node, ast.Call) or (_only_gives(run, node) and not changes):
        yield f"{quoted(node)} gives {quoted(given[0])}, but that is neither stored nor returned."


def _only_gives(run: Observation, call: Node) -> bool:
    """Whether a call is there for its value, and not for what it prints or stores elsewhere."""
    if isinstance(call.func, ast.Attribute):
        is_plain = isinstance(first(call.func.value), str | tuple | list | Set)
        return is_plain and call.func.attr != "pop"
    for helper in [each for each in run.functions if each.name == _callee(call)]:
        stores = {type(helper.names.get(name)) for name in _reads(helper)} & {list, set, dict}
        return not (stores or inside(helper, ast.Global) or "print" in _reads(helper))
    return _callee(call) not in ("next", "input", *(a.arg for a in call.function.args.args))


@finds(ast.BinOp, ast.BoolOp, ast.Assign)
def wrong_operator(run: Observation, node: Node) -> Said:
    value, expected, parent = first(node), run.attempt.example.value, node.parent
    match node:
        case ast.Assign(_, new) if unparse(new).startswith("+"):
            yield "`=+` only gives a new value. To add, write `+=`."
        case ast.BoolOp() if type(value) is not bool and not _is_test(node):
            if isinstance(parent, ast.Compare) or isinstance(value, Set):
                yield f"{quoted(node)} only picks one of its sides, which is {quoted(value)} here."
        case ast.BinOp(_, ast.BitXor(), right) if type(value) is int and unparse(right) != "1":
            if not inside(run.functions[0], ast.LShift, ast.RShift, ast.BitAnd):
                yield "`^` is not a power in Python. A power is written `**`."
        case ast.BinOp(left, ast.FloorDiv(), right) if isinstance(expected, float):
            if expected % 1 and first(left) % first(right):
                yield f"`//` rounds down, so {quoted(node)} is {value} here."
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.BinOp(_, ast.Mod() | ast.Div()) as right):
            if right.end_col_offset == node.end_col_offset and _needs_brackets(node):
                yield f"Python works out {quoted(right)} first, without {quoted(left)}."
                yield "Brackets change the order."


def _needs_brackets(node: Node) -> bool:
    """Such as `a + b % 2 == 0`, `a + 1 % b` or `a - i / b - i`, but not `1 + a % 2`."""
    parent, middle = node.parent, node.right.left
    if isinstance(node.right.op, ast.Div):
        return isinstance(parent, ast.BinOp) and unparse(parent.right) == unparse(middle)
    is_odd = isinstance(parent, ast.Compare) or isinstance(middle, ast.Constant)
    return is_odd and not isinstance(node.left, ast.Constant)


# Slips in a loop.


@finds(ast.Return, ast.Break, when="result")
def leaves_early(run: Observation, line: Node) -> Said:
    loop = enclosing(line, *LOOPS, ast.FunctionDef)
    items = values(loop.iter) if isinstance(loop, ast.For) else [None]
    has_more = not all(isinstance(some, Sized) and len(some) < 2 for some in items)
    if isinstance(loop, LOOPS) and loop.body != [line] and (has_more or line in loop.body[:-1]):
        if _always(loop.body, r"return\b|break") and not inside(loop, ast.Continue):
            where = f"inside the loop of line {loop.lineno}"
            yield f"{quoted(line)} is {where}, and ended it in its first round."
        elif _is_recursive(line.value) and not all(values(line.value)):
            yield "This returns what the deeper call gave, even when that call found nothing."
            yield "So the loop never tried its other choices."


@finds(ast.Assign, when="result")
def overwritten(run: Observation, line: Node) -> Said:
    """A variable that is wanted after a loop, but that each round starts afresh."""
    loop, name = enclosing(line, ast.For), unparse(line.targets[0])
    if loop and _read_after(loop, name) and len(loop.body[0].seen) > len(loop.seen):
        reads = [read.lineno for read in inside(loop, ast.Name) if _reads(read) == {name}]
        is_reset = not _reads(line.value) - {"set"} and min(reads, default=0) > line.lineno
        is_always = _always(loop.body, f"{name} = ") or _is_recursive(line.value)
        if is_always and (is_reset or not reads):
            yield f"`{name}` is set afresh in each round of the loop, so only the last one counts."


@finds(ast.Name, ast.Assign, ast.AugAssign, ast.Call, when="result")
def loop_variable(run: Observation, node: Node) -> Said:
    loop, text = enclosing(node, ast.For), unparse(node)
    if loop and text.startswith(f"{unparse(loop.iter)}.remove(") and _callee(node):
        if not inside(loop, ast.Break, ast.Return):
            yield "This takes an item out of the loop's list, so the loop skips the next one."
    elif loop and node in loop.body and (name := re.split(r" .?= ", text)[0]) in _sets(loop):
        if name not in _reads(*loop.body[loop.body.index(node) + 1 :]):
            yield f"This changes only `{name}`. {quoted(loop.iter)} stays as it was."
    elif any(text in _sets(f) and node is _read_after(f, text) for f in run.nodes(ast.For)):
        yield f"The loop has ended, so `{text}` is just its last item: {quoted(first(node))}."


def _sets(loop: Node) -> list[str]:
    return [name.id for name in inside(loop.target, ast.Name) if name.id[0] != "_"]


@finds(ast.While, when="stopped")
def endless_loop(run: Observation, loop: Node) -> Said:
    rounds = loop.body[0].seen
    if len(rounds) < 25 * len(loop.seen) or not run.ended_in(loop):
        return
    yield f"This loop did not end: {quoted(loop.test)} was true every time."
    yield "With `or`, one true side is enough." * (" or " in unparse(loop.test))
    for name in sorted(_reads(loop.test) & rounds[0].value.keys()):
        held = [f"`{short(step.value[name], 24)}`" for step in rounds]
        went = f"went {', '.join(held[:4])}, and so on"
        yield f"`{name}` {went if len(set(held)) > 1 else f'stayed {held[0]}'}."
    for call in [call for call in inside(loop, ast.Call) if _callee(call) == "append"]:
        for item, times in Counter(map(quoted, values(call.args[0]))).most_common(1):
            if times > 5 and _reads(call.func) & _reads(loop.test):
                yield f"Line {call.lineno} put {item} in again and again."


def _always(block: list[Node], start: str) -> bool:
    """Whether every way through some lines has a statement that begins so."""
    return any(
        re.match(start, unparse(line))
        or (isinstance(line, ast.If) and _always(line.body, start) and _always(line.orelse, start))
        for line in block
    )


def _read_after(loop: Node, name: str) -> Node:
    """The first use of a variable below a loop with no `break`, unless it is set again there."""
    names = inside(enclosing(loop, ast.FunctionDef), ast.Name, ast.arg)
    below = [n for n in names if n.lineno > loop.end_lineno and unparse(n) == name]
    is_set_again = any(not isinstance(getattr(n, "ctx", None), ast.Load) for n in below)
    return below[0] if below and not is_set_again and not inside(loop, ast.Break) else None


# Slips in a recursion.


@finds(ast.stmt, when="stopped")
def runaway_calls(run: Observation, line: Node) -> Said:
    is_endless = isinstance(run.attempt.error, RecursionError)
    if is_endless and line is run.stack[50].steps[-1].node:
        calls = [f"`{call}`" for call in run.stack[:60] if call.function is run.stack[50].function]
        yield f"The calls went {', '.join(calls[:4])}, and so on."
        if calls[-1] == calls[-2]:
            yield "Each is given the same as the one before, so they come no nearer to an end."
        else:
            yield "No base case stopped them. Which of them should return without a deeper call?"
    elif not is_endless and line is run.stack[0].steps[-1].node:
        own = [str(call) for call in run.calls.values() if call.function is line.function]
        [(call, times)] = Counter(own).most_common(1)
        is_recursive = any(deeper.function is line.function for deeper in run.stack[1:])
        if times > 10 and is_recursive and not re.search("[…<]", call):
            yield f"`{call}` was worked out again and again."
        elif sum(len(call.steps) for call in run.calls.values()) < 25 and run.ended_in(line):
            yield f"The time went into {quoted(run.unfinished.node)}, which had not finished."


@finds(ast.Dict, when="stopped")
def forgetful_memo(run: Observation, node: Node) -> Said:
    name, function = unparse(node.parent.targets[0]), enclosing(node, ast.FunctionDef)
    if f" in {name}:" in unparse(function) and not inside(function, *LOOPS, ast.FunctionDef)[1:]:
        yield f"`{name}` is made anew in each call, so it remembers nothing."


@finds(ast.Assign, ast.AugAssign, ast.Expr)
def never_undone(run: Observation, line: Node) -> Said:
    """A search that hands something to a deeper call, and finds it changed in the next round."""
    choice, loop = CHOICE.match(unparse(line)), enclosing(line, ast.For)
    if not choice or not loop or inside(loop, ast.Break):
        return
    name, top, calls = choice[1], loop.body[0], filter(_is_recursive, inside(loop, ast.Call))
    deeper = [c for c in calls if c.lineno > line.lineno and name in map(unparse, c.args)]
    # A helper whose result is not used may be a flood fill, which keeps what it has reached.
    if any(type(c.parent) is not ast.Expr or _callee(c) == run.exercise.name for c in deeper):
        for call in [entry.call for entry in loop.seen]:
            ends = [s for s in call.steps if s.node is top or s.node.lineno > loop.end_lineno]
            for was, now in pairwise(step.value[name] for step in ends):
                if was != now:
                    yield f"`{name}` was {quoted(was)} before a round, and {quoted(now)} after it."
                    yield "So this choice was never undone."
                    return


# The step that raised an error.


@finds(ast.Name, ast.AugAssign, when="error")
def no_such_name(run: Observation, node: Node) -> Said:
    error, name = run.attempt.error, unparse(node).split()[0]
    key = enclosing(node, ast.keyword, ast.Lambda)
    if isinstance(error, UnboundLocalError) and name in node.function.names:
        yield f"A function that sets `{name}` gets its own `{name}`, and not the one outside it."
    elif getattr(key, "arg", "") == "key" and key.value is not node:
        yield f"`key=` needs a function: `key=lambda {name}: {unparse(key.value)}`."
    elif isinstance(error, NameError):
        yield f"No line that has run gives `{name}` a value."
        known = [*dir(builtins), *node.function.names, *run.stack[-1].steps[-1].value]
        is_text = isinstance(first(getattr(node.parent, "left", node)), str)
        is_text |= name == run.attempt.example.value
        yield near_miss(name, known) or f'Text needs quotes: `"{name}"`.' * is_text


@finds(ast.Subscript, ast.Assign, ast.AugAssign, when="error")
def no_such_item(run: Observation, node: Node) -> Said:
    item = getattr(node, "target", getattr(node, "targets", [node])[0])
    box, key = values(item.value)[-1], values(item.slice)[-1]
    if isinstance(run.attempt.error, IndexError):
        yield f"{quoted(item.value)} has {counted(len(box), 'item')} here, so it has no `[{key}]`."
    elif isinstance(run.attempt.error, KeyError):
        yield f"{quoted(item.value)} has no key {quoted(key)} here."
        if box and kind_of(key) not in map(kind_of, box):
            yield f"That is {kind_of(key)}, but its keys are such as {quoted(next(iter(box)))}."
        elif unparse(enclosing(item, ast.stmt)).startswith(unparse(item)):
            yield "A key must be given its first value before you can add to it."
        else:
            yield near_miss(key, box) or f"It is {quoted(box)}."


@finds(ast.expr, ast.stmt, when="error")
def wrong_operands(run: Observation, node: Node) -> Said:
    """For any other error: the values that went into the step that failed."""
    error, (*callers, call) = run.attempt.error, run.stack
    parts = {part: seen.value for part, seen in run.unfinished.parts.items() if _reads(part)}
    if isinstance(node, ast.Call) and callable(parts.get(node.func)):
        given, names = list(map(unparse, node.args)), _parameters(parts.pop(node.func))
        if given != names and hasattr(first(node.func), "__code__"):
            yield f"{quoted(node.func)} takes `({', '.join(names)})`."
        for yours, name in zip(given, names, strict=False):
            yield f"Your `{yours}` went in as its `{name}`." * (name != yours in names)
    for part, value in list(parts.items())[:3] if not isinstance(node, ast.Assert) else []:
        is_readable = quoted(value) != quoted(part) and not re.search("[…<]|None", short(value))
        yield f"{quoted(part)} is {f'{quoted(value)}, ' * is_readable}{described(value)}."
    tip = near_miss(node.attr, dir(parts[node.value])) if isinstance(node, ast.Attribute) else ""
    yield tip or max(map(_fields, parts.values()), default="")
    if isinstance(node, ast.For) and isinstance(parts.get(node.iter), Mapping):
        yield "A loop over a dictionary gives only its keys. `.items()` gives pairs."
    is_deeper = callers and callers[-1].function is call.function and "empty" in str(error)
    if is_deeper and not any(inside(step.node, ast.If, ast.IfExp) for step in call.steps[:-1]):
        yield "No line before this asks if the work is finished: that is the base case."


def _fields(value: Any) -> str:
    names = [*getattr(value, "_fields", getattr(value, "__dataclass_fields__", ()))]
    return f"It has `.{'`, `.'.join(names)}`." if 0 < len(names) < 8 else ""


# What the function as a whole does, or fails to do.


@finds(ast.stmt, ast.expr, when="change")
def changes_input(run: Observation, node: Node) -> Said:
    if node is run.changer:
        yield f"{quoted(node)} changes the value that your function was given."
        if isinstance(node, ast.AugAssign):
            longhand = unparse(ast.BinOp(node.target, node.op, node.value))
            yield f"`{unparse(node.target)} = {longhand}` would make a new one."


@finds(ast.stmt, when="result")
def no_return(run: Observation, line: Node) -> Said:
    if _ends_with_none(run, line) and not isinstance(line, ast.Return):
        yield "Your function ended after this line, without reaching a `return`."


def _ends_with_none(run: Observation, line: Node) -> bool:
    is_last = not run.unfinished and line is next(iter(run.calls.values())).steps[-1].node
    return is_last and run.attempt.trouble == Trouble.NO_RETURN


@finds(ast.FunctionDef, ast.For, when="result")
def never_used(run: Observation, node: Node) -> Said:
    if node is run.functions[0]:
        for name in [each.arg for each in node.args.args if each.arg not in _reads(node)]:
            yield f"Your function is given `{name}`, but no line uses it."
    elif _callee(node.iter) != "range" and inside(node.body[0], ast.Call):
        for name in _sets(node)[:1] if _reads(*node.body).isdisjoint(_sets(node)) else []:
            yield f"No line in this loop uses `{name}`, its item."


def _callee(node: Node) -> str:
    """The last word of what a call calls, or "" if the node is no call."""
    return unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _is_recursive(node: Node) -> bool:
    return isinstance(node, ast.Call) and _callee(node) == enclosing(node, ast.FunctionDef).name


def _is_unpacked(node: Node) -> bool:
    return isinstance(node.parent, ast.Assign) and isinstance(node.parent.targets[0], ast.Tuple)


def _is_test(node: Node) -> bool:
    """Whether all that matters of an expression is if it counts as true."""
    parent = node.parent
    if isinstance(parent, ast.BoolOp):
        return _is_test(parent) or any(isinstance(side, ast.Compare) for side in parent.values)
    is_negated = isinstance(getattr(parent, "op", None), ast.Not)
    return is_negated or node in [getattr(parent, "test", None), *getattr(parent, "ifs", [])]


def _reads(*trees: Node) -> set[str]:
    names = [name for tree in trees for name in inside(tree, ast.Name)]
    return {n.id for n in names if type(n.ctx) is ast.Load or type(n.parent) is ast.AugAssign}


def _parameters(function: Any, needed: bool = False) -> list[str]:
    with suppress(ValueError, TypeError):  # Some built-in functions do not tell.
        every = inspect.signature(function).parameters.values()
        return [each.name for each in every if not needed or each.default is each.empty]
    return ["..."]
