"""Put into words what was seen: an error, a result that is not the expected one, and the run."""

import ast
import difflib
import unicodedata
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from puzzlekit.course.checking.attempts import Attempt, lines_of
from puzzlekit.course.checking.observation import (
    Call,
    Node,
    Observation,
    Seen,
    enclosing,
    inside,
    short,
    source,
)
from puzzlekit.course.checking.verdict import Row
from puzzlekit.course.exercise import Example, Exercise, Function
from puzzlekit.course.guard import Guard, Stopped, Trouble
from puzzlekit.course.values import copied, described, is_cell, is_collection, kind_of, same, shown
from puzzlekit.text.blame import error_words, learners_lines
from puzzlekit.text.words import cut

MESSAGES = {
    Trouble.PRINTS: "Your function prints, but returns `None`. The answer needs a `return`.",
    Trouble.NO_RETURN: "Your function returned `None`.",
    Trouble.CHANGES_INPUT: (
        "Your function changes its input. The value that it is given must stay as it is."
    ),
    Trouble.WRONG_KIND: (
        "Your function does not return the kind of value that the exercise asks for."
    ),
    Trouble.UNHASHABLE: (
        "The cells are right, but what you return cannot go into a set, and the next exercise "
        "needs that. A `frozenset` can."
    ),
    Trouble.NOT_A_SET: (
        "The items are right, but they are not in a set. A later exercise joins this result to "
        "another with `|`, which needs a set. `set(...)` makes one."
    ),
    Trouble.REPEATS: "You have the right items, but some come more often than they should.",
    Trouble.WRONG_VALUE: "Your function gives a different answer here.",
    Trouble.WRONG_CHANGE: "Your function must change what it is given, and leave it as below.",
}
#: A usual mistake is named only if it gives the learner's result in at least this many cases.
ENOUGH_CASES = 6
#: The room for showing what ran, in lines of code and in letters.
MOST_LINES, WIDTH = 20, 76

EMPTY_SET = "`{}` is an empty dictionary. The empty set is `set()`."
FROZEN = "A frozenset cannot change. `set(...)` makes a copy that can."
ONE_CELL = "It takes one value. If that is a cell, give it brackets of its own: `((row, col))`."
NEGATIVE_ROOT = "A negative number has no square root."
TIMES = "A number is followed by a bracket. To multiply, write `*` between them."

#: What an error means, by a phrase in it. Python's own errors have nothing else to go by.
TIPS = {
    "unhashable type: 'set'": (
        "A set cannot be an item of a set. `|` and `.extend` collect its items one by one, and "
        "`frozenset(...)` keeps it whole."
    ),
    "unhashable type: 'list'": "A list cannot be in a set, or a key. A tuple can: use `(...)`.",
    "changed size during iteration": "Do not change a set or dict while you loop over it.",
    "'set' object is not subscriptable": "A set has no order, so no `[0]`. Try `min` or `sorted`.",
    "list indices must be integers or slices, not str": "A list has no keys. Loop over its items.",
    "'dict' and 'set'": EMPTY_SET,
    "'set' and 'dict'": EMPTY_SET,
    "'dict' object has no attribute 'add'": EMPTY_SET,
    "for +: 'set'": "Join sets with `|`, not `+`.",
    "for +=: 'set'": "Join sets with `|`, not `+`.",
    "'set' and 'list'": "Both sides must be sets.",
    "set' and 'tuple'": "Both sides must be sets. The set of one cell is `{(row, col)}`.",
    "'set' object has no attribute 'append'": "A set has `.add`, not `.append`.",
    "'list' object has no attribute 'add'": "A list has `.append`.",
    "'frozenset' object has no attribute 'remove'": FROZEN,
    "'frozenset' object has no attribute 'add'": FROZEN,
    "'int' object is not iterable": "One number has no items. To count up to it, use `range(...)`.",
    "cannot unpack non-iterable int": "That is one number, and not a pair.",
    "can only concatenate list": "To add one item to a list, give it square brackets: `+ [item]`.",
    "'tuple' object does not support item": "A tuple cannot change. Make a new one.",
    "takes exactly one argument (2": ONE_CELL,
    "takes 1 positional argument but 2": ONE_CELL,
    "'generator' has no len": "A generator gives one item at a time, to a loop or to `next(...)`.",
    "set' object is not callable": "That is a set and not a function, so leave out the `()`.",
    "'float' object is not callable": TIMES,
    "for -: 'list' and 'list'": "Lists cannot be subtracted. Loop over `zip(first, second)`.",
    "math domain error": NEGATIVE_ROOT,
    "expected a nonnegative input": NEGATIVE_ROOT,
    "StopIteration": "The generator has run out. `next(..., None)` gives `None` in that case.",
}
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
        message = (
            f"The items are right, but this is {failure.kind}, and not {kind_of(example.value)}."
        )
    elif kind == Trouble.WRONG_VALUE:
        message, items = _difference(failure.yours, example, exercise.any_order)
        rows += items
    if failure.printed.strip():
        rows.append(("Printed", "\n".join(lines_of(failure.printed[:400])[:6])))
    return message, rows


def _case(exercise: Exercise, example: Example) -> str:
    if exercise.describe:
        return exercise.describe(*example.case)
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
        if isinstance(expected, Mapping) and (keys := expected.keys() - yours.keys()):
            return different, [("Missing keys", shown(keys))]
        return different, []
    kinds = [{kind_of(item) for item in items} for items in (yours, expected)]
    if len(kinds[0]) == len(kinds[1]) == 1 and kinds[0] != kinds[1]:
        items = [described(next(iter(items))) for items in (yours, expected)]
        different = f"Each of your items is {items[0]}, but each should be {items[1]}."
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

    def agrees(mistake: Function, attempt: Attempt) -> bool:
        theirs = exercise.call(mistake, copied(attempt.example.case))
        return same(attempt.yours, theirs, exercise.tolerance, exercise.any_order)

    answered = [attempt for attempt in attempts if attempt.error is None]
    is_enough = len(answered) >= min(ENOUGH_CASES, len(exercise.examples))
    for mistake, message in exercise.mistakes.items() if is_enough else []:
        with suppress(Exception, Stopped):
            if Guard(exercise.lines).run(lambda m=mistake: all(agrees(m, a) for a in answered)):  # type: ignore[misc]
                return message
    return ""


def error_message(error: BaseException, tips: bool = True) -> str:
    if isinstance(error, Stopped):
        return str(error)
    if isinstance(error, RecursionError):
        return "Your code raised `RecursionError`: something calls itself without end."
    words = error_words(error)
    tip = next((TIPS[phrase] for phrase in TIPS if tips and phrase in words), "")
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
    for pair in zip(word, wanted, strict=False):
        for letter in pair if pair[0] != pair[1] else ():
            if ord(letter) in LOOK_ALIKES:
                alphabet = unicodedata.name(letter).split()[0].capitalize()
                return (
                    f"One `{letter}` is a {alphabet} letter. Type it again on an English keyboard."
                )
    return "Capital and small letters are different to Python."


def _plain(word: str) -> str:
    return word.translate(LOOK_ALIKES).lower()


def what_ran(run: Observation) -> list[Row]:
    """The answer's lines, each with the values that it had in the first call."""
    calls = [call for call in run.calls.values() if call.function is run.functions[0]]
    if not calls:
        return []
    function, notes = calls[0].function, dict[int, str]()
    body = function.body[bool(ast.get_docstring(function)) :]
    for line in inside(function, ast.stmt):
        if enclosing(line, ast.FunctionDef) is function and not notes.get(line.lineno):
            notes[line.lineno] = _joined(*_notes(run, line, calls[0]))
            is_reached = line.parent is function or run.seen[line.parent]
            if is_reached and not run.seen[line] and not run.unfinished:
                notes[line.lineno] = "never ran"
    text = []
    for number in range(body[0].lineno, function.end_lineno + 1):
        code = function.lines[number - 1][body[0].col_offset :].rstrip()
        if code and not code.lstrip().startswith("#"):
            text.append(_annotated(f"{number:2}  {cut(code, WIDTH)}", notes.get(number, "")))
    if len(text) > MOST_LINES or not any(notes.values()):
        return []
    return [("First call" if len(calls) > 1 else "What ran", "\n".join(text))]


def _annotated(code: str, note: str) -> str:
    """A numbered line with a note as its comment: beside it if there is room, or else below."""
    if len(code + note) < WIDTH and "\n" not in note:
        return f"{code}  # {note}" if note else code
    indent = " " * (len(code) - len(code[2:].lstrip()) + 2)
    return "\n".join([code, *(f"{indent}# {part}" for part in note.splitlines())])


def _joined(start: str, notes: list[str]) -> str:
    """As many of a line's values as fit. An object that has no words for itself is left out."""
    notes = [note for note in notes if not note.endswith("object>")]
    if len(notes) > 2 and len(set(notes)) == 1:
        return f"{start}{notes[0]}, each time"
    count = 4
    while count > 1 and len(start + ", then ".join(notes[:count])) > WIDTH - 10:
        count -= 1
    if count == 1 < len(notes):
        return f"{start}{notes[0]}, {'then' if len(notes) == 2 else 'and later'}\n{notes[-1]}"
    return start * bool(notes) + ", then ".join(notes[:count]) + ", …" * (count < len(notes))


def _notes(run: Observation, line: Node, call: Call) -> tuple[str, list[str]]:
    """What a line came to, each time that it ran in a call: a variable, if any, and the values."""

    def variables(steps: Iterable[Seen | None], names: list[Node]) -> tuple[str, list[str]]:
        words = [name.id for name in names]
        known = [s.value for s in steps if s and s.call is call and set(words) <= s.value.keys()]
        values = [tuple(v[word] for word in words) if words[1:] else v[words[0]] for v in known]
        return f"{', '.join(words)} = ", list(map(short, values))

    following = [step.following for step in run.seen[line]]
    match line:
        case ast.For(target, items, [first, *_]):
            start, values = variables(run.seen[first], inside(target, ast.Name))
            boxes = [s.value for s in run.seen[items] if s.call is call]
            empty = [
                f"no items in {short(box)}" for box in boxes if hasattr(box, "__len__") and not box
            ]
            return (start, values) if values else ("", empty)
        case ast.AugAssign(ast.Name() as name) | ast.Expr(
            ast.Call(ast.Attribute(ast.Name() as name))
        ):
            return variables(following, [name])
        case ast.AugAssign(ast.Subscript(ast.Name() as name)) | ast.Assign(
            [ast.Subscript(ast.Name() as name)]
        ):
            return variables(following, [name])
        case ast.If(value) | ast.While(value) | ast.Return(value) | ast.Assign(_, value):
            worked = [
                seen for seen in run.seen[value] if seen.call is call and not callable(seen.value)
            ]
            pairs = [(_with_values(seen), short(seen.value)) for seen in worked]
            pairs = [(a, b) for a, b in pairs if b != source(value)]
            return "", [b if a == b or len(a) > 40 else f"{a} is {b}" for a, b in pairs]
    return "", []


def _with_values(seen: Seen) -> str:
    """A sum or a test with its values filled in, and with brackets where Python sees them."""
    node = seen.node

    def part(inner: Node) -> Any:
        if inner not in seen.parts:  # a constant, or what `and` or `or` had no need of
            return inner if isinstance(inner, ast.Constant) else ast.Name("…")
        text = _with_values(seen.parts[inner])
        return ast.Name(f"({text})" if type(inner) is type(node) else text)

    match node:
        case ast.BinOp(left, sign, right):
            return ast.unparse(ast.BinOp(part(left), sign, part(right)))
        case ast.Compare(left, signs, others):
            return ast.unparse(ast.Compare(part(left), signs, list(map(part, others))))
        case ast.BoolOp(sign, sides):
            return ast.unparse(ast.BoolOp(sign, list(map(part, sides))))
    return short(seen.value)
