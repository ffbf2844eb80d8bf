"""Put into words what was seen: an error, or a value that is not the expected one."""

import traceback
from collections.abc import Mapping, Set
from contextlib import suppress
from numbers import Number
from typing import Any

from puzzlekit.course.checking.attempts import Attempt, fresh
from puzzlekit.course.checking.guard import Guard, Stopped
from puzzlekit.course.checking.tracer import untraced
from puzzlekit.course.checking.trouble import Trouble
from puzzlekit.course.checking.values import is_collection, same, shown
from puzzlekit.course.checking.verdict import Row
from puzzlekit.course.exercise import Case, Exercise, Function
from puzzlekit.text.blame import error_words, learners_lines
from puzzlekit.tiling.board import Board, Move
from puzzlekit.tiling.errors import PuzzleError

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
    Trouble.WRONG_VALUE: "Your function gives a different answer here.",
}
#: A usual mistake is named only if it gives the learner's answer in at least this many cases.
ENOUGH_CASES = 6

EMPTY_SET = "`{}` is an empty dictionary. The empty set is `set()`."
MISSING_TIMES = "A number is followed by a bracket. To multiply, write `*` between them."
FROZEN = "A frozenset cannot change. `set(...)` makes a copy that can."
ONE_CELL = "It takes one value. If that is a cell, give it brackets of its own: `((row, col))`."
NEGATIVE_ROOT = "A negative number has no square root. Is a share between 0 and 1?"
NOTHING_LEFT = "Nothing is left to choose from: `min` was given something empty."

#: What an error means, by a phrase in it. Python's own errors have nothing else to go by.
TIPS = {
    "unhashable type: 'set'": (
        "A set cannot go in a set or be a key, but `frozenset(...)` can. To join sets, use `|`."
    ),
    "unhashable": "A list or set cannot go in a set or be a key: use a tuple or a `frozenset`.",
    "changed size during iteration": "Do not change a set or dict while you loop over it.",
    "'set' object is not subscriptable": "A set has no order, so no `[0]`. Try `min` or `sorted`.",
    "'dict' and 'set'": EMPTY_SET,
    "'set' and 'dict'": EMPTY_SET,
    "'dict' object has no attribute 'add'": EMPTY_SET,
    "for +: 'set'": "Join sets with `|`, not `+`.",
    "'set' and 'list'": "Both sides must be sets. Loop over the list, one item at a time.",
    "'set' object has no attribute 'append'": "A set has `.add`, not `.append`.",
    "set' and 'tuple'": "Both sides must be sets. The set of one cell is `{(row, col)}`.",
    "'list' object has no attribute 'add'": "A list has `.append`, not `.add`.",
    "'frozenset' object has no attribute 'remove'": FROZEN,
    "'frozenset' object has no attribute 'add'": FROZEN,
    "'int' object is not iterable": "That is one number, where several things are needed.",
    "cannot unpack non-iterable int": "That is one number, and not a pair such as `(row, col)`.",
    "'tuple' object does not support item": "A tuple cannot change. Make a new one.",
    "takes exactly one argument (2": ONE_CELL,
    "takes 1 positional argument but 2": ONE_CELL,
    "'generator' has no len": "A generator has no length. Put its items in a `list(...)` first.",
    "place() missing": "Give the tile and its cells: `board.place(move.label, move.cells)`.",
    "set' object is not callable": "That is a set and not a function, so leave out the `()`.",
    "for -: 'list' and 'list'": "Lists cannot be subtracted. Loop over `zip(first, second)`.",
    "math domain error": NEGATIVE_ROOT,
    "expected a nonnegative input": NEGATIVE_ROOT,
    "unexpected keyword argument": "It has no setting of that name. `help(...)` lists them.",
    "no attribute 'color'": "The kit spells it `colour`.",
    "'Card' and ": "A card is not a number. Use its `.number`.",
    "StopIteration": "The generator has run out. A `for` loop would stop by itself.",
}
#: What is often behind an error. These are given only when the code shows no cause.
GUESSES = {
    "RecursionError": "It calls itself without end. Does each call get closer to a base case?",
    "NameError": "Check the spelling, and that you have run the cells above.",
    "UnboundLocalError": "A variable is used before it has a value.",
    "'NoneType'": "Something is `None`. That is what `.sort()` gives, or a call with no `return`.",
    "min() arg is an empty": NOTHING_LEFT,
    "min() iterable argument is empty": NOTHING_LEFT,
    "'float' object is not callable": MISSING_TIMES,
    "'int' object is not callable": MISSING_TIMES,
    "IndexError": "Is the list shorter than you expect, or empty?",
}


def observed(
    exercise: Exercise, failure: Attempt, attempts: list[Attempt]
) -> tuple[Trouble, str, list[Row]]:
    """The kind of trouble, what can be said of it from the results alone, and the details."""
    kind, yours, expected = failure.trouble, failure.yours, failure.expected
    assert kind
    if kind == Trouble.BORROWED:
        return kind, borrowed(failure.detail), []
    rows: list[Row] = [("Case", _described(exercise, failure.case))]
    message = MESSAGES.get(kind, failure.detail)
    if failure.error:
        message = error_message(failure.error)
        rows += learners_line(failure.error)
    else:
        rows.append(("Yours", shown(yours)))
    if kind in (Trouble.WRONG_VALUE, Trouble.NO_RETURN, Trouble.PRINTS) and not exercise.judge:
        rows.append(("Expected", shown(expected)))
    if kind == Trouble.WRONG_VALUE:
        message, items = difference(yours, expected, exercise.any_order)
        rows += items
    describable = (Trouble.WRONG_VALUE, Trouble.WRONG_KIND, Trouble.NO_RETURN, Trouble.JUDGED)
    if kind in describable and (usual := _usual_mistake(exercise, attempts)):
        kind, message = Trouble.USUAL_MISTAKE, usual
    if failure.printed.strip():
        rows.append(("Printed", "\n".join(failure.printed.strip().splitlines()[:6])))
    return kind, message, rows


def borrowed(name: str) -> str:
    if name:
        return f"That is the kit's own `{name}` at work. Now write yours."
    return "That is the kit's own code at work. Now write yours."


def _described(exercise: Exercise, case: Case) -> str:
    if exercise.describe:
        return exercise.describe(*case)
    return f"{exercise.name}({', '.join(map(shown, case))})"


def _usual_mistake(exercise: Exercise, attempts: list[Attempt]) -> str:
    """The words for the first of the usual mistakes that gives just the learner's answers."""
    answered = [attempt for attempt in attempts if attempt.error is None]
    if len(answered) < min(ENOUGH_CASES, len(exercise.examples)):
        return ""

    def agrees(mistake: Function, attempt: Attempt) -> bool:
        theirs = exercise.call(mistake, fresh(attempt.case))
        with untraced():
            return same(attempt.yours, theirs, exercise.tolerance, exercise.any_order)

    def search() -> str:
        for mistake, message in exercise.mistakes.items():
            with suppress(Exception):
                if all(agrees(mistake, attempt) for attempt in answered):
                    return message
        return ""

    with suppress(Stopped):
        return Guard(2 * exercise.seconds).run(search)
    return ""


def error_message(error: BaseException, guess: bool = True) -> str:
    if isinstance(error, Stopped):
        return str(error)
    words = "RecursionError" if isinstance(error, RecursionError) else error_words(error)
    tips = TIPS | GUESSES if guess else TIPS
    tip = _not_a_label(error) or next((tips[phrase] for phrase in tips if phrase in words), "")
    return f"Your code raised `{words.removesuffix('.')}`. {tip}".strip()


def _not_a_label(error: BaseException) -> str:
    """A tip for a board that was given something else in place of a tile's label."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        given = frame.f_locals
        if isinstance(error, PuzzleError) and isinstance(given.get("self"), Board):
            if isinstance(given.get("label", given.get("tile")), Move):
                return "That is a whole move. Its tile is `move.label`."
            if isinstance(given.get("tile"), tuple):
                return "That is a cell. To ask about a cell, write `board.moves(cell=...)`."
    return ""


def learners_line(error: BaseException) -> list[Row]:
    """The last line of the learner's own code that ran before an error, if there is one."""
    lines = learners_lines(error)
    if isinstance(error, Stopped):  # It often strikes on the way into a helper, at its `def`.
        lines = [line for line in lines if not line.text.startswith(("def ", "@"))] or lines
    if not lines:
        return []
    first, last = lines[0], lines[-1]
    rows = [(f"Your line {last.number}", last.text or f"in {last.function}")]
    if last.function != first.function and (last.function + first.function).isidentifier():
        rows.append(("Inside", f"{last.function}, called from {first.function}"))
    return rows


def difference(yours: Any, expected: Any, any_order: bool) -> tuple[str, list[Row]]:
    """How a wrong value differs from the expected one, with the items at fault."""
    different = MESSAGES[Trouble.WRONG_VALUE]
    if _kind(yours) != _kind(expected) and expected is not None:
        return f"Your function returned {_kind(yours)}, but {_kind(expected)} is expected.", []
    if not is_collection(expected) or len(yours) * len(expected) > 50_000:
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
        if len(yours) > len(expected):
            return "You have the right items, but some come more often than they should.", []
        return "You have the right items, but some come less often than they should.", []
    faults = {"Missing": sorted(missing, key=shown), "Not wanted": sorted(extra, key=shown)}
    return different, [(label, shown(items)) for label, items in faults.items() if items]


def _kind(value: Any) -> str:
    kinds = {bool: "True or False", Number: "a number", str: "text", Mapping: "a dict"}
    for kind, words in kinds.items():
        if isinstance(value, kind):
            return words
    if is_collection(value):
        return "a collection (such as a list, tuple or set)"
    return "a function" if callable(value) else f"a {type(value).__name__}"
