"""The kinds of slip that a recorded run can show.

Each finder says only what it saw in the run, and none may find anything in a right answer.
"""

import ast
import builtins
import inspect
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Set, Sized
from contextlib import suppress
from itertools import pairwise
from typing import Any

from puzzlekit.course.checking.advice import near_miss, spelling
from puzzlekit.course.checking.observation import (
    Node,
    Observation,
    enclosing,
    inside,
    short,
    source,
)
from puzzlekit.course.guard import Trouble
from puzzlekit.course.values import described, is_cell, is_collection, is_number, kind_of, same
from puzzlekit.text.blame import learners_lines
from puzzlekit.text.words import counted

MOST_CAUSES = 3
LOOPS = ast.For, ast.While
#: These change a thing, and give `None`.
CHANGERS = {"append", "add", "extend", "update", "sort", "reverse", "shuffle", "remove", "place"}
DICE = {"sample", "choice", "choices", "randint", "randrange", "random"}
EMPTY = {"0", "1", "set()", "[]", "{}", "''"}
CHOICE = re.compile(r"(\w+)(\.append\(|\.place\(| \+= | = \1 \+ )")


class Cause:
    """A place in the learner's code, and a sentence on it. `kind` is its finder's name."""

    def __init__(self, node: Node, sentence: str, *more: str, **blanks: Any) -> None:
        """`{code}` stands for the node. Any other blank that is a node is filled with its code."""
        words = {k: source(v) if isinstance(v, ast.AST) else v for k, v in blanks.items()}
        sentences = [sentence.format(code=source(node), **words), *filter(None, more)]
        self.node, self.sentence, self.kind = node, " ".join(sentences), ""


Found = Iterator[Cause]


def find(run: Observation) -> list[Cause]:
    """The first few causes that fit the failure, at most one for a line, from the top down."""
    finders = [not_called, none_kept, shared_comparison, never_equal, decimal_comma, thrown_away]
    finders += [wrong_operator, added_whole, never_undone]
    if run.failure.trouble in (Trouble.TOO_SLOW, Trouble.FLOOD, Trouble.ENDLESS):
        finders += [endless_loop, endless_recursion, repeated_work]
    elif isinstance(run.failure.error, RecursionError):
        finders += [endless_recursion]
    elif run.failure.error:
        finders += [no_such_name, no_such_item, no_base_case, wrong_operands]
    elif run.failure.trouble == Trouble.CHANGES_INPUT:
        finders += [changes_input]
    else:
        finders += [leaves_early, overwritten, loop_variable, same_luck, wrong_key, no_return]
    causes: dict[tuple[Node, int], Cause] = {}
    for finder in [*finders, never_used]:
        with suppress(Exception):  # A learner's value may fail at anything, even at `==`.
            for cause in [] if causes and finder is never_used else finder(run):
                cause.kind = finder.__name__
                causes.setdefault((cause.node.function, cause.node.lineno), cause)
    return sorted(list(causes.values())[:MOST_CAUSES], key=lambda cause: cause.node.lineno)


# Slips in one expression.


def not_called(run: Observation) -> Found:
    for node in run.nodes(ast.Name, ast.Attribute):
        parent, value = node.parent, run.first(node)
        if not callable(value) or not inspect.isroutine(inspect.unwrap(value)):
            continue
        how = f"To call it, write `{source(node)}({', '.join(_parameters(value, needed=True))})`."
        is_used = isinstance(parent, ast.Expr | ast.Return | ast.BinOp | ast.For | ast.Subscript)
        is_used |= isinstance(getattr(parent, "targets", [None])[0], ast.Tuple)
        if _is_test(node):
            yield Cause(node, "`{code}` is a function here, so it always counts as true.", how)
        elif is_used or (isinstance(parent, ast.Compare) and type(parent.ops[0]) is not ast.Is):
            yield Cause(node, "`{code}` is a function here, and it is never called.", how)


def none_kept(run: Observation) -> Found:
    for call in run.nodes(ast.Call):
        name, values = _callee(call), run.values(call)
        if isinstance(call.parent, ast.Expr | ast.Lambda | ast.ListComp):
            continue
        gave_none = any(value is None for value in values)
        is_ahead = run.failure.error and not values and name in ("append", "add", "sort")
        if isinstance(call.func, ast.Attribute) and name in CHANGERS and (gave_none or is_ahead):
            says = "`.{name}` makes its change and gives `None`, and this line uses that `None`."
            yield Cause(call, says, f"Write `{source(call)}` on a line of its own.", name=name)
        elif gave_none and name == "print":
            yield Cause(call, "`print` only shows a value. What it gives is `None`.")
        elif gave_none and "NoneType" in str(run.failure.error) and _is_recursive(call):
            yield Cause(call, "`{code}` gave `None` here. Each way through it needs a `return`.")


def shared_comparison(run: Observation) -> Found:
    """Such as `low and high > 0`. But in `n and total / n > 1`, the first side is a safeguard."""
    for test in run.nodes(ast.BoolOp):
        compared = [side for side in test.values if isinstance(side, ast.Compare)]
        parts = {ast.unparse(part) for side in compared for part in inside(side, ast.expr)}
        for side in test.values if compared and (run.seen[test] or run.failure.error) else []:
            value, bare = run.first(side), side.args[0] if _callee(side) == "len" else side
            is_plain = is_number(value) or isinstance(value, str)
            is_alike = is_collection(value) and _callee(side) and _callee(compared[-1].left)
            is_meant = ast.unparse(bare) in parts or isinstance(side, ast.BinOp)
            # If a real comparison made the test false, this side had no part in the failure.
            decides = any(s.value or s[test.values[-1]] is ... for s in run.seen[test])
            if (
                (is_plain or is_alike)
                and not is_meant
                and (decides or not run.seen[test] or side is test.values[-1])
            ):
                says = "`{code}` is not compared with anything, and `{value}` counts as `{truth}`."
                rule = f"Each side of `{type(test.op).__name__.lower()}` needs a whole comparison."
                yield Cause(side, says, rule, value=short(value), truth=bool(value))


def never_equal(run: Observation) -> Found:
    """A comparison or a search that cannot succeed: of different types, or of misspelt text."""
    for test in run.nodes(ast.Compare, ast.Call):
        match test:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                says = "`{left}` is {a} here, and `{right}` is {b}, so they are never equal."
                others = run.values(right)
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]) | ast.Call(
                ast.Attribute(right, "count"), [left]
            ):
                says = "`{left}` is {a} here, but each item of `{right}` is {b}. It is never found."
                boxes = [box for box in run.values(right)[:50] if is_collection(box)]
                others = [item for box in boxes for item in list(box)[:50]]
            case _:
                continue
        values = run.values(left)[:50]
        if not (run.seen[test] and values and others) or any(value in others for value in values):
            continue
        a, b = values[0], others[0]
        kinds = [{kind_of(+v if type(v) is bool else v) for v in side} for side in (values, others)]
        if len(kinds[0] | kinds[1]) == 2 and not kinds[0] & kinds[1] and None not in (a, b):
            tip = "The empty set is `set()`." if isinstance(a, Set) and b == {} else ""
            is_part = "item" in says and isinstance(a, Set) and isinstance(run.first(right), Set)
            tip = "`<=` asks if all of one set is in another." if is_part else tip
            tip = "`len(...)` counts the items." if is_collection(a) and b == 0 else tip
            yield Cause(test, says, tip, left=left, right=right, a=described(a), b=described(b))
        for a, b in [(a, b) for a in values for b in others[:50] if type(a) is type(b) is str]:
            if why := spelling(b, a):
                yield Cause(test, "`{a!r}` is not equal to `{b!r}`.", why, a=a, b=b)


def decimal_comma(run: Observation) -> Found:
    for node in run.nodes(ast.Tuple, ast.Call):
        parent = node.parent
        failed: Node = run.unfinished.node if run.failure.error and run.unfinished else None
        if isinstance(node, ast.Call):
            parts = node.args if node is failed else []
        else:
            is_meant = isinstance(getattr(parent, "targets", [None])[0], ast.Tuple)
            is_meant |= isinstance(parent, ast.Return) and is_collection(run.failure.example.value)
            is_bare = isinstance(parent, ast.stmt) and source(node)[0] != "(" and not is_meant
            is_sum = parent is failed and isinstance(parent, ast.BinOp | ast.Compare)
            parts = node.elts if run.seen[node] and (is_bare or is_sum) else []
        for first, second in pairwise(parts):
            digits = re.search(r"(?<![\w.])(\d+)\n(\d+)\b", f"{source(first)}\n{source(second)}")
            if digits and first.end_col_offset + 1 == second.col_offset:
                says = "The comma makes two values of `{a},{b}`. A decimal has a point: `{a}.{b}`."
                yield Cause(node, says, a=digits[1], b=digits[2])


def thrown_away(run: Observation) -> Found:
    for line in run.nodes(ast.Expr):
        node, values = line.value, [value for value in run.values(line.value) if value is not None]
        if not values or not isinstance(node, ast.Call | ast.BinOp | ast.Compare | ast.BoolOp):
            continue
        changes = any(s.following and s.following.value != s.value for s in run.seen[line])
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq):
            yield Cause(node, "`{code}` only compares. To give a variable a value, use one `=`.")
        elif _is_recursive(node) and not inside(line.function, ast.Global, ast.Nonlocal):
            if isinstance(values[0], int) or line.function.name == run.exercise.name:
                says = "The deeper call `{code}` gave `{value}`, but nothing uses that."
                yield Cause(node, says, value=short(max(values, key=bool)))
        elif not isinstance(node, ast.Call) or (_only_gives(run, node) and not changes):
            says = "`{code}` gives `{value}`, but that result is neither stored nor returned."
            yield Cause(node, says, value=short(values[0]))


def _only_gives(run: Observation, call: Node) -> bool:
    """Whether a call is there for its value, and not for what it prints or stores elsewhere."""
    if isinstance(call.func, ast.Attribute):
        is_plain = isinstance(run.first(call.func.value), str | tuple | list | Set)
        return is_plain and _callee(call) != "pop"
    for helper in run.functions:
        stores = [
            name for name in _reads(helper) if type(helper.names.get(name)) in (list, set, dict)
        ]
        if helper.name == _callee(call):
            return not (stores or inside(helper, ast.Global) or "print" in _reads(helper))
    return _callee(call) not in ("next", "input", *(a.arg for a in call.function.args.args))


def wrong_operator(run: Observation) -> Found:
    expected = run.failure.example.value
    for node in filter(run.seen.get, run.nodes(ast.BinOp, ast.BoolOp)):
        value = run.first(node)
        match node:
            case ast.BoolOp() if isinstance(value, Set) and isinstance(expected, Set):
                if not _is_test(node):
                    yield Cause(node, "`{code}` only picks one of the sets. `|` joins them.")
            case ast.BinOp(_, ast.BitXor(), right) if type(value) is int and source(right) != "1":
                if not inside(run.functions[0], ast.LShift, ast.RShift, ast.BitAnd):
                    yield Cause(node, "`^` is not a power in Python. A power is written `**`.")
            case ast.BinOp(left, ast.FloorDiv(), right) if isinstance(expected, float):
                if expected % 1 and run.first(left) % run.first(right):
                    yield Cause(node, "`//` rounds down, so `{code}` is {value} here.", value=value)
            case ast.BinOp(left, ast.Add() | ast.Sub(), ast.BinOp(_, ast.Mod() | ast.Div())):
                if f"({source(node.right)})" not in source(node) and _needs_brackets(run, node):
                    says = "Python works out `{part}` first, without `{left}`."
                    yield Cause(
                        node, says, "Brackets change the order.", part=node.right, left=left
                    )


def _needs_brackets(run: Observation, node: Node) -> bool:
    """Such as `a + b % 2 == 0`, `a - i / b - i`, or a sum that would be right in brackets."""
    parent, right = node.parent, node.right
    if isinstance(right.op, ast.Mod):
        is_odd = isinstance(parent, ast.Compare) or isinstance(right.left, ast.Constant)
        return is_odd and not isinstance(node.left, ast.Constant)
    if isinstance(parent, ast.BinOp) and source(parent.right) == source(right.left):
        return True
    a, b, c = map(run.first, (node.left, right.left, right.right))
    regrouped = (a + b if isinstance(node.op, ast.Add) else a - b) / c
    return same(regrouped, run.failure.example.value) and not same(regrouped, run.first(node))


def added_whole(run: Observation) -> Found:
    """A collection that is put into the result as one item, where its own items belong."""
    wanted = next((_nesting(each.value) for each in run.exercise.examples if each.value), 0)
    for call in run.nodes(ast.Call):
        if wanted and _callee(call) in ("add", "append") and len(call.args) == 1:
            box, thing = call.func.value, call.args[0]
            is_result = f"return {source(box)}" in map(source, inside(call.function, ast.Return))
            has_failed = run.unfinished and run.unfinished.node is call
            if (is_result or has_failed) and wanted in map(_nesting, run.values(thing)):
                loop = enclosing(call, ast.For)
                tip = f"To join the two, use `{'|' if _callee(call) == 'add' else '+'}`."
                if loop and source(loop.iter) == source(thing):
                    tip = f"This round's item is `{source(loop.target)}`."
                says = "This puts all of `{thing}` into `{box}` as one item."
                yield Cause(call, says, tip, thing=thing, box=box)


def _nesting(value: Any) -> int:
    """How many collections lie inside each other. A cell counts as one thing."""
    is_nested = is_collection(value) and not is_cell(tuple(value) if type(value) is list else value)
    return 1 + _nesting(next(iter(value), None)) if is_nested else 0


def wrong_key(run: Observation) -> Found:
    """`min` or `max` of some things with a number each, which goes by the things."""
    for call in run.nodes(ast.Call):
        if _callee(call) in ("min", "max") and len(call.args) == 1 and not call.keywords:
            box = run.first(call.args[0])
            pairs = box.items() if isinstance(box, Mapping) else box if type(box) is list else []
            kinds = {tuple(map(is_number, pair)) if type(pair) is tuple else () for pair in pairs}
            if kinds == {(False, True)}:
                part = "the keys" if isinstance(box, Mapping) else "the first item of each pair"
                yield Cause(call, "`{code}` goes by {part}, and not by the numbers.", part=part)


# Slips in a loop.


def leaves_early(run: Observation) -> Found:
    for line in filter(run.seen.get, run.nodes(ast.Return, ast.Break)):
        loop = enclosing(line, *LOOPS, ast.FunctionDef)
        items = run.values(loop.iter) if isinstance(loop, ast.For) else [None]
        has_more = not all(isinstance(some, Sized) and len(some) < 2 for some in items)
        has_more |= line is not line.parent.body[-1] and line in line.parent.body
        if not isinstance(loop, LOOPS) or not has_more or loop.body == [line]:
            continue
        if _always_leaves(loop.body) and not inside(loop, ast.Continue):
            says = "`{code}` is inside the loop of line {loop}, and ended it in its first round."
            yield Cause(line, says, loop=loop.lineno)
        elif _is_recursive(getattr(line, "value", None)) and not all(run.values(line.value)):
            says = "This returns what the deeper call gave, even when that call found nothing."
            yield Cause(line, says, "So the loop never tried its other choices.")


def _always_leaves(block: list[Node]) -> bool:
    return any(
        isinstance(line, ast.Return | ast.Break)
        or (isinstance(line, ast.If) and _always_leaves(line.body) and _always_leaves(line.orelse))
        for line in block
    )


def overwritten(run: Observation) -> Found:
    """A variable that is wanted after a loop, but that each round starts afresh."""
    for line in filter(run.seen.get, run.nodes(ast.Assign)):
        loop, name = enclosing(line, ast.For), source(line.targets[0])
        if not loop or inside(loop, ast.Break) or not _read_after(loop, name):
            continue
        reads = [read.lineno for read in inside(loop, ast.Name) if _reads(read) == {name}]
        is_reset = ast.unparse(line.value) in EMPTY and min(reads, default=0) > line.lineno
        varies = _reads(line) & {target.id for target in inside(loop.target, ast.Name)}
        starts = [ast.unparse(other) for other in inside(line.function, ast.Assign)]
        varies = varies or {f"{name} = set()", f"{name} = []"} & set(starts)
        others = [source(other).split(" =")[0] for other in getattr(line.parent, "orelse", [])]
        in_both = name in others and line in line.parent.body  # of an `if` and its `else`
        is_lost = (line.parent is loop and (is_reset or (varies and not reads))) or (
            not reads and (in_both or _is_recursive(line.value))
        )
        if is_lost and any(len(rounds) > 1 for rounds in run.rounds(loop)):
            says = "`{name}` is set afresh in each round of the loop, so only the last one counts."
            yield Cause(line, says, "To add, write `+=`." * ("=+" in source(line)), name=name)


def loop_variable(run: Observation) -> Found:
    for loop in filter(run.rounds, run.nodes(ast.For)):
        names = [name.id for name in inside(loop.target, ast.Name) if name.id[0] != "_"]
        for place, line in enumerate(loop.body):
            name = re.split(r" .?= ", ast.unparse(line))[0]
            if name in names and name not in _reads(*loop.body[place + 1 :]):
                says = "This changes only `{name}`, and no line uses that. `{box}` stays as it was."
                yield Cause(line, says, name=name, box=loop.iter)
                break
            for call in filter(run.seen.get, inside(line, ast.Call)):
                removes = source(call).startswith(f"{source(loop.iter)}.remove(")
                if removes and not inside(loop, ast.Break, ast.Return):
                    says = "This takes an item out of the list that the loop is going through."
                    yield Cause(call, says, "So the loop skips the next one.")
        for name in names if not inside(loop, ast.Break) else []:
            if (read := _read_after(loop, name)) and run.seen[read]:
                says = "The loop has ended, so `{code}` is just its last item: `{value}`."
                yield Cause(read, says, value=short(run.first(read)))
        is_unused = len(names) == 1 and names[0] not in _reads(*loop.body)
        if is_unused and _callee(loop.iter) != "range" and inside(loop.body[0], ast.Call):
            yield Cause(loop, "No line in this loop uses `{name}`, its item.", name=names[0])


def same_luck(run: Observation) -> Found:
    calls = list(filter(run.seen.get, run.nodes(ast.Call)))
    throws = [call for call in calls if _callee(call) in DICE]
    for loop in run.nodes(*LOOPS):
        if not any(len(rounds) > 1 for rounds in run.rounds(loop)):
            continue
        for call in [call for call in calls if enclosing(call, *LOOPS) is loop and call.args]:
            if _callee(call) in ("seed", "Random") and len(set(run.values(call.args[0]))) == 1:
                yield Cause(call, "Each round sets the same seed, so all have the same luck.")
        repeats = isinstance(loop, ast.For) and _callee(loop.iter) == "range"
        if repeats and len(throws) == 1 and source(loop.target) not in _reads(*loop.body):
            [throw] = throws
            if throw.lineno < loop.lineno and throw.parent in loop.function.body:
                yield Cause(throw, "`{code}` ran only once, so every round has the same luck.")


def endless_loop(run: Observation) -> Found:
    for loop in run.nodes(*LOOPS):
        entries = run.rounds(loop)
        if not entries or len(rounds := entries[-1]) < 25 or not _ended_in(run, loop):
            continue
        if isinstance(loop, ast.For):
            if len(entries) == 1:
                yield Cause(loop, "This loop had not got to the end of `{items}`.", items=loop.iter)
            continue
        facts = ["With `or`, one true side is enough."] * (" or " in source(loop.test))
        for name in sorted(_reads(loop.test) & rounds[0].value.keys()):
            values = [short(step.value[name], 24) for step in rounds]
            went = f"went `{'`, `'.join(values[:4])}`, and so on"
            facts.append(f"`{name}` {went if len(set(values)) > 1 else f'stayed `{values[0]}`'}.")
        says = "This loop did not end: `{test}` was true every time."
        yield Cause(loop, says, *facts, test=loop.test)
        for call in filter(run.seen.get, inside(loop, ast.Call)):
            if _callee(call) == "append" and _reads(call.func) & _reads(loop.test):
                [(item, times)] = Counter(map(short, run.values(call.args[0]))).most_common(1)
                if times > 5:
                    says = "This put `{item}` into `{box}` again and again."
                    yield Cause(call, says, item=item, box=call.func.value)


# Slips in a recursion.


def endless_recursion(run: Observation) -> Found:
    if len(stack := run.stack()) > 60:
        calls = [str(call) for call in stack[:60] if call.function is stack[50].function]
        why = "No base case stopped them. Which of them should return without a deeper call?"
        if calls[-1] == calls[-2]:
            why = "Each is given the same as the one before, so they come no nearer to an end."
        says = "The calls went `{calls}`, and so on."
        yield Cause(stack[50].steps[-1].node, says, why, calls="`, `".join(calls[:4]))


def no_base_case(run: Observation) -> Found:
    """A deeper call that fails on something empty, before it has tested anything."""
    is_empty = isinstance(run.failure.error, IndexError) or "empty" in str(run.failure.error)
    for caller, call in pairwise(run.stack()[-2:]):
        has_tested = any(inside(step.node, ast.If, ast.IfExp) for step in call.steps[:-1])
        if is_empty and caller.function is call.function and not has_tested:
            says = "This failed in the deeper call `{call}`."
            why = "No line before it asks if the work is finished: that is the base case."
            yield Cause(call.steps[-1].node, says, why, call=call)


def repeated_work(run: Observation) -> Found:
    deeper = [c for c in run.calls.values() if c.caller and c.caller.function is c.function]
    for (function, call), times in Counter((c.function, str(c)) for c in deeper).most_common(1):
        if times > 10 and len(run.stack()) < len(deeper) / 2 and not re.search("[…<]", call):
            yield Cause(function, "`{call}` was worked out again and again.", call=call)
    is_in_one_call = run.unfinished and sum(len(call.steps) for call in run.calls.values()) < 25
    if is_in_one_call and run.unfinished and isinstance(run.unfinished.node, ast.Call):
        yield Cause(run.unfinished.node, "The time went into `{code}`, which had not finished.")
    for line in run.nodes(ast.Assign):
        name, function = source(line.targets[0]), enclosing(line, ast.FunctionDef)
        for store in inside(function, ast.Assign) if isinstance(line.value, ast.Dict) else []:
            is_once = enclosing(store, ast.FunctionDef, *LOOPS) is function
            if source(store).startswith(f"{name}[") and is_once:
                says = "`{name}` is made anew in each call, so it remembers nothing."
                yield Cause(line, says, "Make it once, above the function.", name=name)


def never_undone(run: Observation) -> Found:
    """A search that hands something to a deeper call, and finds it changed in the next round."""
    for deeper in filter(_is_recursive, run.nodes(ast.Call)):
        loop, function = enclosing(deeper, ast.For), enclosing(deeper, ast.FunctionDef)
        if not loop or (isinstance(deeper.parent, ast.Expr) and function.name != run.exercise.name):
            continue  # A flood fill is meant to keep what it has reached.
        for line in inside(loop, ast.Assign, ast.AugAssign, ast.Expr):
            choice = CHOICE.match(ast.unparse(line))
            if choice and line.lineno < deeper.lineno and choice[1] in map(source, deeper.args):
                for was, now in _changes_by_round(run, loop, choice[1]):
                    says = "A round of the loop began with `{name}` as `{was}`, and left `{now}`."
                    why = "So this choice was never undone."
                    yield Cause(line, says, why, name=choice[1], was=short(was), now=short(now))


def _changes_by_round(run: Observation, loop: Node, name: str) -> Iterator[tuple[Any, Any]]:
    """A variable before and after each round of a loop that changed it and did not return."""
    for rounds in run.rounds(loop):
        steps = rounds[0].call.steps if rounds[0].call else []
        after = [step for step in steps if step.node.lineno > loop.end_lineno][:1]
        values = [step.value[name] for step in rounds + after]
        yield from (pair for pair in pairwise(values) if pair[0] != pair[1])


# What an error was about.


def no_such_name(run: Observation) -> Found:
    error, seen = run.failure.error, run.unfinished
    if not seen or not isinstance(error, NameError | AttributeError):
        return
    node = seen.node.target if isinstance(seen.node, ast.AugAssign) else seen.node
    if isinstance(node, ast.Attribute) and (owner := seen[node.value]) is not ...:
        tip = near_miss(node.attr, dir(owner)) or _fields(owner)
        says = "`{owner}` is {kind} here, which has no `.{name}`."
        yield Cause(node, says, tip, owner=node.value, kind=described(owner), name=node.attr)
    elif not isinstance(node, ast.Name):
        return
    elif getattr(key := enclosing(node, ast.keyword, ast.Lambda), "arg", "") == "key":
        yield Cause(node, "`key=` needs a function: `key=lambda {code}: {key}`.", key=key.value)
    elif isinstance(error, UnboundLocalError) and node.id in seen.node.function.names:
        says = "A function that sets `{code}` gets its own `{code}`, and not the one outside it."
        yield Cause(node, says, "Give it its first value inside the function.")
    elif isinstance(error, UnboundLocalError):
        yield Cause(node, "`{code}` is used here before any line has given it a value.")
    else:
        known = [*dir(builtins), *seen.node.function.names, *run.stack()[-1].steps[-1].value]
        tip = near_miss(node.id, known) or "No line that has been run gives it a value."
        is_compared = isinstance(run.first(getattr(seen.node.parent, "left", node)), str)
        if is_compared or node.id == run.failure.example.value:
            tip = f'Text needs quotes: `"{node.id}"`.'
        yield Cause(node, "Nothing is called `{code}`.", tip)


def no_such_item(run: Observation) -> Found:
    if not (seen := run.unfinished) or not isinstance(run.failure.error, KeyError | IndexError):
        return
    line = seen.node if isinstance(seen.node, ast.stmt) else enclosing(seen.node, ast.stmt)
    node = getattr(seen.node, "target", getattr(seen.node, "targets", [seen.node])[0])
    if isinstance(node, ast.Subscript):
        box, key = seen[node.value], seen[node.slice]
        if isinstance(box, Mapping):
            tip = near_miss(key, box) or f"It is `{short(box)}`."
            if box and kind_of(key) not in map(kind_of, box):
                tip = (
                    f"That is {kind_of(key)}, but its keys are such as `{short(next(iter(box)))}`."
                )
            elif source(line).startswith(source(node)):
                tip = "A key must be given its first value before you can add to it."
            yield Cause(
                node, "`{box}` has no key `{key}` here.", tip, box=node.value, key=short(key)
            )
        else:
            says = "`{box}` has {items} here, so it has no `[{key}]`."
            yield Cause(node, says, box=node.value, items=counted(len(box), "item"), key=key)


def wrong_operands(run: Observation) -> Found:
    """For any other error: the values that went into the step that failed."""
    seen = run.unfinished
    if not seen or isinstance(run.failure.error, AssertionError) or not _ended_in(run, seen.node):
        return
    node, parts, facts = seen.node, dict(seen.parts), []
    if any(part.value is None for part in parts.values()) and any(none_kept(run)):
        return  # The line to mend is the one that kept the `None`.
    if isinstance(node, ast.Call) and callable(function := seen[node.func]):
        parts = parts.pop(node.func).parts | parts
        if inspect.isfunction(function) or inspect.ismethod(function):
            names = _parameters(function)
            facts.append(f"`{source(node.func)}` takes `({', '.join(names)})`.")
            for given, name in zip(map(source, node.args), names, strict=False):
                if given != name and given in names:
                    facts.append(f"Your `{given}` went in as its `{name}`.")
    for part, inner in list(parts.items())[:3]:
        code, text, kind = source(part), short(inner.value), described(inner.value)
        if _reads(part) and not inspect.ismodule(inner.value):
            is_readable = text != code and not re.search("[…<]|None", text)
            facts.append(
                f"`{code}` is `{text}`, {kind}." if is_readable else f"`{code}` is {kind}."
            )
    facts += {_fields(inner.value): 0 for inner in parts.values()}
    if isinstance(node, ast.For) and isinstance(seen[node.iter], Mapping):
        facts.append("A loop over a dictionary gives only its keys. `.items()` gives pairs.")
    if facts := list(filter(None, facts)):
        yield Cause(node, "{first}", *facts[1:], first=facts[0])


def _fields(value: Any) -> str:
    names = [*getattr(value, "_fields", getattr(value, "__dataclass_fields__", ()))]
    return f"It has `.{'`, `.'.join(names)}`." if 0 < len(names) < 8 else ""


# What the function as a whole does, or fails to do.


def changes_input(run: Observation) -> Found:
    if line := run.changer:
        tip = ""
        if isinstance(line, ast.AugAssign):
            longhand = ast.unparse(ast.BinOp(line.target, line.op, line.value))
            tip = f"`{source(line.target)} = {longhand}` would make a new one."
        yield Cause(line, "`{code}` changes the value that your function was given.", tip)


def no_return(run: Observation) -> Found:
    for call in list(run.calls.values())[:1]:
        last = call.steps[-1].node
        if run.failure.trouble == Trouble.NO_RETURN and not isinstance(last, ast.Return):
            yield Cause(last, "Your function ended after this line, without reaching a `return`.")


def never_used(run: Observation) -> Found:
    """This is said only if nothing else was found."""
    if run.failure.trouble in (Trouble.WRONG_VALUE, Trouble.JUDGED):
        for function in run.functions[:1]:
            for parameter in function.args.args:
                if parameter.arg not in _reads(function):
                    yield Cause(parameter, "Your function is given `{code}`, but never uses it.")


def _callee(node: Node) -> str:
    """The last word of what a call calls, or "" if the node is no call."""
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _is_recursive(node: Node) -> bool:
    return isinstance(node, ast.Call) and _callee(node) == enclosing(node, ast.FunctionDef).name


def _is_test(node: Node) -> bool:
    """Whether all that matters of an expression is if it counts as true."""
    parent = node.parent
    if isinstance(parent, ast.BoolOp):
        return _is_test(parent) or any(isinstance(side, ast.Compare) for side in parent.values)
    is_negated = isinstance(getattr(parent, "op", None), ast.Not)
    return is_negated or node in [getattr(parent, "test", None), *getattr(parent, "ifs", [])]


def _ended_in(run: Observation, node: Node) -> bool:
    """Whether the check's own run was inside a node when it failed or was stopped."""
    lines = learners_lines(run.failure.error) if run.failure.error else []
    here = [line.number for line in lines if line.file == node.function.file]
    return any(node.lineno <= number <= node.end_lineno for number in here)


def _reads(*trees: Node) -> set[str]:
    names = [name for tree in trees for name in inside(tree, ast.Name)]
    return {n.id for n in names if type(n.ctx) is ast.Load or type(n.parent) is ast.AugAssign}


def _read_after(loop: Node, name: str) -> Node:
    """The first use of a variable below a loop, unless it is given a new value down there."""
    names = inside(enclosing(loop, ast.FunctionDef), ast.Name, ast.arg)
    below = [n for n in names if n.lineno > loop.end_lineno and source(n) == name]
    is_set_again = any(not isinstance(getattr(n, "ctx", None), ast.Load) for n in below)
    return below[0] if below and not is_set_again else None


def _parameters(function: Any, needed: bool = False) -> list[str]:
    with suppress(ValueError, TypeError):  # Some built-in functions do not tell.
        every = inspect.signature(function).parameters.values()
        return [each.name for each in every if not needed or each.default is each.empty]
    return ["..."]
