"""Put into words what was seen: an error, a result that is not the expected one, and the run."""

import ast
import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from puzzlekit.course.checking.observation import Call, Node, Observation, Seen, inside, short
from puzzlekit.course.checking.verdict import Attempt, Row
from puzzlekit.course.exercise import Example, Exercise
from puzzlekit.course.guard import Stopped, Trouble
from puzzlekit.course.values import copied, described, is_cell, is_collection, kind_of, same, shown
from puzzlekit.ding.view import View
from puzzlekit.text.blame import error_words, learners_lines
from puzzlekit.text.words import cut

MESSAGES = {
    Trouble.PRINTS: "Your function prints, but returns `None`. The answer needs a `return`.",
    Trouble.NO_RETURN: "Your function returned `None`.",
    Trouble.CHANGES_INPUT: "Your function changes its input, which must stay as it is.",
    Trouble.WRONG_KIND: "Your function does not return the kind of value that is asked for.",
    Trouble.UNHASHABLE: "The cells are right, but the next exercise needs them in a `frozenset`.",
    Trouble.NOT_A_SET: "The items are right, but they are not in a set. Later exercises need one.",
    Trouble.REPEATS: "You have the right items, but some come more often than they should.",
    Trouble.WRONG_VALUE: "Your function gives a different answer here.",
    Trouble.WRONG_CHANGE: "Your function must change what it is given, and leave it as below.",
}
#: What an error means, by a pattern in it. Python's own errors have nothing else to go by.
TIPS = {
    "unhashable type: 'set'": (
        "A set cannot be an item of a set. To collect its items, use `|` or `.extend`. Only if it "
        "must stay one item, `frozenset(...)` keeps it whole."
    ),
    "unhashable type: 'list'": "A list cannot be in a set, or a key. A tuple can: use `(...)`.",
    "'set' object is not subscriptable": "A set has no order, so no `[0]`. Try `min` or `sorted`.",
    "list indices .* not str": "A list has no keys. Loop over its items.",
    "'dict' and 'set'|'set' and 'dict'": "`{}` is a dictionary. The empty set is `set()`.",
    "'dict' .* 'add'": "A dictionary takes `[key] = value`. If you meant a set, it is `set()`.",
    r"for \+=?: 'set'": "Join sets with `|`, not `+`.",
    "set' and '(list|tuple)'": "Both sides must be sets. The set of one cell is `{(row, col)}`.",
    "'set' .* 'append'": "A set has `.add`, not `.append`.",
    "'list' .* 'add'": "A list has `.append`.",
    "'frozenset' .* '(add|remove)'": "It cannot change. `set(...)` makes a copy that can.",
    "'int' object is not iterable": "One number has no items. To count up to it, use `range(...)`.",
    "cannot unpack non-iterable int": "That is one number, and not a pair.",
    "can only concatenate list": "To add one item to a list, give it square brackets: `+ [item]`.",
    "takes (exactly one|1 pos).*2": "It takes one value. A cell needs brackets of its own.",
    "'generator' has no len": "A generator gives one item at a time, to a loop or to `next(...)`.",
    "set' object is not callable": "That is a set and not a function, so leave out the `()`.",
    "'float' object is not callable": "To multiply a number by a bracket, write `*` between them.",
    "for -: 'list' and 'list'": "Lists cannot be subtracted. Loop over `zip(first, second)`.",
    "math domain error|expected a nonnegative": "A negative number has no square root.",
    "StopIteration": "The generator has run out. `next(..., None)` gives `None` in that case.",
}
#: The room for showing what ran, in lines of code and in letters.
MOST_LINES, WIDTH = 24, 76
FILLED_IN = ast.BinOp | ast.Compare | ast.BoolOp | ast.UnaryOp | ast.Tuple | ast.List | ast.Set
#: Letters of other alphabets that look like ours, and then ours.
LOOK_ALIKES = str.maketrans(
    "аеорсухіјѕАВЕКМНОРСТХІοινΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "aeopcyxijsABEKMHOPCTXIoivABEZHIKMNOPTYX"
)


def failure_words(exercise: Exercise, failure: Attempt) -> tuple[str, list[Row]]:
    """What can be said of a failure from its result alone, and the details."""
    kind, example = failure.trouble, failure.example
    assert kind
    if kind == Trouble.BORROWED:
        return str(failure.error), []
    message, rows = MESSAGES.get(kind, failure.detail), [("Case", _case(exercise, example))]
    if example.typed:
        rows.append(("Typed", "\n".join(example.typed)))
    if failure.error:
        message = error_message(failure.error)
    elif kind == Trouble.WRONG_OUTPUT:
        return _output_difference(failure, rows)
    elif kind in (Trouble.WRONG_CHANGE, Trouble.CHANGES_INPUT):
        rows.append(("Left as", ", ".join(map(shown, failure.after or example.case))))
        rows.append(("Expected", ", ".join(map(shown, example.after or example.case))))
    elif not exercise.judges_printed:
        rows.append(("Yours", shown(failure.yours)))
        rows += [] if exercise.judge else [("Expected", shown(example.value))]
    if kind == Trouble.WRONG_COLLECTION:
        message = f"The items are right, but this is {failure.kind}, not {kind_of(example.value)}."
    elif kind == Trouble.WRONG_VALUE:
        message, items = _difference(failure.yours, example, exercise.any_order)
        rows += items
    if failure.printed.strip():
        rows.append(("Printed", "\n".join(lines_of(failure.printed[:400])[:6])))
    return message, rows


def _case(exercise: Exercise, example: Example) -> str:
    if exercise.describe:
        return exercise.describe(*example.case)
    if len(example.case) == 1 and isinstance(view := example.case[0], View):
        return f"your hand is {list(view.hand)}; the pile ends {list(view.discards[-3:])}"
    return f"{exercise.name}({', '.join(map(shown, example.case))})"


def _difference(yours: Any, example: Example, any_order: bool) -> tuple[str, list[Row]]:
    """How a wrong value differs from the expected one, with the items at fault."""
    expected, different = example.value, MESSAGES[Trouble.WRONG_VALUE]
    if is_collection(expected) and example.case[:1] == (yours,):
        different = "Your function gives back just what it was given."
    if isinstance(yours, str) and isinstance(expected, str) and (slip := spelling(yours, expected)):
        return f"{different} {slip}", []
    if not (is_collection(yours) and is_collection(expected)) or is_cell(yours):
        if kind_of(yours) != kind_of(expected) and expected is not None:
            return f"Your function returned {described(yours)}, and not {kind_of(expected)}.", []
        return different, []
    kinds = [{described(item) for item in items} for items in (yours, expected)]
    if len(kinds[0]) == len(kinds[1]) == 1:
        given, wanted = kinds[0].pop(), kinds[1].pop()
        if not (given.startswith(wanted) or wanted.startswith(given)):  # An empty set is "a set".
            different = f"Each of your items is {given}, but each should be {wanted}."
    if len(yours) * len(expected) > 50_000:
        return different, []
    if not any_order and not isinstance(expected, Set):
        if not same(yours, expected, any_order=True):
            return different, []
        if isinstance(yours, Set):
            return "The order matters here, and a set has none. Return a list or a tuple.", []
        return "You have the right items, but in the wrong order.", []
    missing = [item for item in expected if not any(same(mine, item) for mine in yours)]
    extra = [mine for mine in yours if not any(same(mine, item) for item in expected)]
    if not missing and not extra:
        return "You have the right items, but not each as often as it should come.", []
    faults = {"Missing": sorted(missing, key=shown), "Not wanted": sorted(extra, key=shown)}
    return different, [(label, shown(items)) for label, items in faults.items() if items]


def lines_of(printed: str) -> list[str]:
    """What was printed, without the spaces that nobody can see."""
    return [line.rstrip() for line in printed.rstrip().splitlines()]


def _output_difference(failure: Attempt, rows: list[Row]) -> tuple[str, list[Row]]:
    yours, expected = lines_of(failure.printed), lines_of(failure.example.printed or "")
    place = next(n for n, (a, b) in enumerate(zip_longest(yours, expected)) if a != b)
    if not yours:
        message = "Your function prints nothing. This exercise needs `print`."
    elif place < min(len(yours), len(expected)):
        slip = spelling(yours[place], expected[place])
        message = f"Line {place + 1} of what your function prints is different. {slip}".strip()
    else:
        message = f"Your function prints too {'many' if place < len(yours) else 'few'} lines."
    for label, lines in [("Printed", yours), ("Expected", expected)]:
        near = [line[:200] for line in lines[max(0, place - 5) : place + 3]]
        rows.append((label, "\n".join(["…"] * (place > 5) + near) or "(nothing)"))
    return message, rows


def usual_mistake(exercise: Exercise, attempts: list[Attempt]) -> str:
    """The words for the first of the exercise's usual mistakes that gives just these results."""
    answered = [attempt for attempt in attempts if attempt.error is None]
    is_enough = len(answered) >= min(6, len(exercise.examples))
    for mistake, message in exercise.mistakes.items() if is_enough else []:
        pairs = ((a.yours, exercise.call(mistake, copied(a.example.case))) for a in answered)
        with suppress(Exception):
            if all(same(*pair, exercise.tolerance, exercise.any_order) for pair in pairs):
                return message
    return ""


def other_cases(exercise: Exercise, attempts: list[Attempt]) -> list[Row]:
    """What holds for many results, or else one more. The smallest case may hide a difference."""
    failures = [attempt for attempt in attempts if attempt.trouble == Trouble.WRONG_VALUE]
    wrong = [(attempt.yours, attempt.example.value) for attempt in failures]
    gaps = {a - b if type(a) is type(b) is int else None for a, b in wrong}
    if len(wrong) > 2 and len({shown(attempt.yours) for attempt in attempts}) == 1:
        return [("Other cases", f"It gives {short(wrong[0][0])} in all {len(attempts)} tried.")]
    if len(gaps) == 1 and (gap := gaps.pop()) and len({b for _, b in wrong}) > 2:
        size = "big" if gap > 0 else "small"
        return [("Other cases", f"Each of {len(wrong)} wrong results is {abs(gap)} too {size}.")]
    calls = [(_case(exercise, a.example), short(a.yours), short(a.example.value)) for a in failures]
    texts = ["{} gives {}, not {}".format(*call) for call in calls[1:]]
    return [("Also wrong", text) for text in texts if len(text) < 100 and "…" not in text][-1:]


def error_message(error: BaseException) -> str:
    if isinstance(error, Stopped):
        return str(error)
    if isinstance(error, RecursionError):
        return "Your code raised `RecursionError`: something calls itself without end."
    words = error_words(error)
    tip = next((TIPS[phrase] for phrase in TIPS if re.search(phrase, words)), "")
    return f"Your code raised `{words.removesuffix('.')}`. {tip}".strip()


def learners_line(error: BaseException, skip: Iterable[str] = ()) -> list[Row]:
    """The last line of the learner's code that ran before an error, bar the functions to `skip`."""
    lines = [line for line in learners_lines(error) if line.function not in skip]
    if isinstance(error, Stopped | RecursionError):  # These often strike at a `def`.
        lines = [line for line in lines if not line.text.startswith(("def ", "@"))] or lines
    if not lines:
        return []
    first, last = lines[0], lines[-1]
    rows = [(f"Your line {last.number}", last.text or f"in {last.function}")]
    if last.function != first.function and (last.function + first.function).isidentifier():
        rows.append(("Inside", f"{last.function}, called from {first.function}"))
    return rows


def near_miss(word: Any, known: Iterable[Any]) -> str:
    """A sentence on the known word that a misspelt one may stand for, or "" if there is none."""
    words = {_plain(other): other for other in known if isinstance(other, str) and other != word}
    close = difflib.get_close_matches(_plain(str(word)), words, n=1, cutoff=0.8)
    if not close or not isinstance(word, str):
        return ""
    return f"Did you mean `{words[close[0]]}`? {spelling(word, words[close[0]])}".strip()


def spelling(word: str, wanted: str) -> str:
    """Why two texts that read alike are not equal, or "" if they do not read alike."""
    if word == wanted or _plain(word) != _plain(wanted):
        return ""
    for letter in word + wanted:
        if ord(letter) in LOOK_ALIKES and (letter in word) != (letter in wanted):
            alphabet = unicodedata.name(letter).split()[0].capitalize()
            return f"One `{letter}` is a {alphabet} letter. Type it again on an English keyboard."
    return "Capital and small letters are different to Python."


def _plain(word: str) -> str:
    return word.translate(LOOK_ALIKES).lower()


def what_ran(run: Observation) -> list[Row]:
    """The answer's lines with their values, in the call that raised an error or else the first."""
    function, text = run.functions[0], []
    calls = [call for call in run.calls.values() if call.function is function]
    call = [calls[0], *(call for call in run.stack if run.failed and call in calls)][-1]
    body = function.body[bool(ast.get_docstring(function)) :]
    statements = {line.lineno: line for line in reversed(inside(function, ast.stmt)[1:])}
    for number in range(body[0].lineno, function.end_lineno + 1):
        code = function.lines[number - 1][body[0].col_offset :].rstrip()
        line = statements.get(number)
        notes = [*_notes(line, call)] if line and line.seen else []
        notes += ["never ran"] if line and not line.seen and not run.unfinished else []
        if code and not code.lstrip().startswith("#"):
            text.append(_annotated(f"{number:2}  {cut(code, WIDTH)}", notes))
    heading = [f"in the call {call}:"] if calls[1:] else []
    is_worth_it = len(text) <= MOST_LINES and any("#" in line for line in text)
    return [("What ran", "\n".join(heading + text))] if is_worth_it else []


def _annotated(code: str, notes: list[str]) -> str:
    """A numbered line with its notes as a comment: beside it if there is room, or else below."""
    note = ", ".join(notes)
    if len(code + note) < WIDTH:
        return f"{code}  # {note}" if note else code
    indent = " " * (len(code) - len(code[2:].lstrip()) + 2)
    parts = notes if len(indent + note) > WIDTH else [note] * bool(note)
    return "\n".join([code, *(f"{indent}# {part}" for part in parts)])


def _notes(line: Node, call: Call) -> Iterator[str]:
    """What a statement came to in a call, and then the items of its comprehensions."""

    def variables(steps: Iterable[Seen], target: Node) -> list[str]:
        names = [name.id for name in inside(target, ast.Name)]
        known = [s.value for s in steps if s.call is call and set(names) <= s.value.keys()]
        held = [tuple(v[name] for name in names) if names[1:] else v[names[0]] for v in known]
        return _in_turn(f"{', '.join(names)} = ", list(map(short, held)))

    def worked(node: Node, start: str = "") -> list[str]:
        pairs = [(ast.unparse(_filled(s)), short(s.value)) for s in node.seen if s.call is call]
        texts = [b if a == b or len(a) > 60 else f"{a} is {b}" for a, b in pairs]
        return _in_turn(start, [text for text in texts if text != ast.unparse(node)])

    steps, body = line.seen, getattr(line, "body", [])
    after = (s.following for s in steps if s.following and s.following.value != s.value)
    match line:
        case ast.For(target, items):
            yield from variables(body[0].seen, target) or worked(items, "over ")
        case ast.Expr(ast.Call(ast.Attribute(_, "add" | "append"), [item])):
            yield from worked(item)
        case ast.Expr(ast.Call(ast.Attribute(box))):  # Only a change that was seen is shown.
            yield from variables(after, box)
        case ast.Expr(ast.Compare() | ast.BinOp() | ast.BoolOp() as value):
            yield from worked(value)
        case ast.Assign([ast.Subscript(box)]):
            yield from variables(after, box) or worked(line.value)
        case ast.AugAssign(target, _, value):
            yield from worked(value, "by ")
            yield from variables(after, getattr(target, "value", target))
        case ast.If(value) | ast.While(value) | ast.Return(value) | ast.Assign(_, value) if value:
            yield from worked(value)
            for loop in inside(value, ast.SetComp, ast.ListComp, ast.GeneratorExp):
                tests = loop.generators[-1].ifs
                part, label = (tests[0], "its test: ") if tests else (loop.elt, "its items: ")
                yield from worked(part, label)


def _in_turn(start: str, texts: list[str]) -> list[str]:
    """The first values and the last. An object that has no words for itself is left out."""
    texts = [text for text in texts if not text.endswith("object>")]
    if len(texts) > 2 and len(set(texts)) == 1:
        return [f"{start}{texts[0]}, each time"]
    notes = [("then " if place else start) + text for place, text in enumerate(texts)]
    return notes if len(notes) <= 4 else [*notes[:2], f"and later {texts[-1]}"]


def _filled(seen: Seen) -> Any:
    """An expression with its values filled in, and with brackets where Python sees them."""

    def part(inner: Any) -> Any:
        if isinstance(inner, list):
            return list(map(part, inner))
        if inner not in seen.parts:  # a sign, a constant, or what `and` or `or` had no need of
            return ast.Name("…") if inside(inner, ast.Name) else inner
        new = _filled(seen.parts[inner])
        is_nested = isinstance(inner, ast.BinOp) and isinstance(seen.node, ast.BinOp)
        return ast.Name(f"({ast.unparse(new)})") if is_nested else new

    if not isinstance(seen.node, FILLED_IN):
        return ast.Name(short(seen.value))
    return type(seen.node)(*(part(field) for _, field in ast.iter_fields(seen.node)))
