"""Put into words what went wrong: an error, or a value that is not the expected one."""

from collections.abc import Mapping, Set
from numbers import Number
from typing import Any

from puzzlekit.course.checking.guard import Stopped
from puzzlekit.course.checking.values import is_collection, same, shown
from puzzlekit.course.checking.verdict import Row
from puzzlekit.text.blame import error_words, learners_lines

PRINTS = "Your function prints its answer but does not return it. Use `return` in place of `print`."
NO_RETURN = "Your function returned `None`. Does every path through it end with a `return`?"
CHANGES = "Your function changes its input. Build a new value, and leave the one you get as it is."
WRONG_KIND = "Your function does not return the kind of value that the exercise asks for."
WRONG_VALUE = "Your function gives a different answer here."

EMPTY_SET = "`{}` is an empty dictionary. The empty set is `set()`."
MISSING_TIMES = "A number is followed by a bracket. To multiply, write `*` between them."
ONE_CELL = "It takes one value. If that is a cell, give it brackets of its own: `((row, col))`."
NEGATIVE_ROOT = "A negative number has no square root. Is a share between 0 and 1?"
NOTHING_LEFT = "Nothing is left to choose from. Deal with the finished case first."

#: What to try, by a phrase in the error.
TIPS = {
    "RecursionError": "It calls itself without end. Does each call get closer to a base case?",
    "NameError": "Check the spelling, and that you have run the cells above.",
    "UnboundLocalError": "Give the variable a value before you use it.",
    "unhashable type: 'set'": (
        "A set cannot go in a set. To join two sets use `|`; to keep one whole, `frozenset(...)`."
    ),
    "unhashable": "A list or set cannot go in a set or be a key: use a tuple or a `frozenset`.",
    "'NoneType'": "Something is `None`. Is a `return` missing? Note that `.sort()` gives `None`.",
    "changed size during iteration": "Do not change a set or dict while you loop over it.",
    "'set' object is not subscriptable": "A set has no order, so no `[0]`. Try `min` or `sorted`.",
    "'dict' and 'set'": EMPTY_SET,
    "'set' and 'dict'": EMPTY_SET,
    "'dict' object has no attribute 'add'": EMPTY_SET,
    "for +: 'set'": "Join sets with `|`, not `+`.",
    "'set' and 'list'": "Both sides must be sets. Loop over the list, one item at a time.",
    "'set' object has no attribute 'append'": "A set has `.add`, not `.append`.",
    "set' and 'tuple'": "Both sides must be sets. The set of one cell is `{(row, col)}`.",
    "takes exactly one argument (2": ONE_CELL,
    "takes 1 positional argument but 2": ONE_CELL,
    "'generator' has no len": "A generator has no length. Put its items in a `list(...)` first.",
    "There is no tile Move(": "That is a whole move. Its tile is `move.label`.",
    "There is no tile (": "That is a cell. To ask about a cell, write `board.moves(cell=...)`.",
    "place() missing": "Give the tile and its cells: `board.place(move.label, move.cells)`.",
    "set' object is not callable": "That is a set and not a function, so leave out the `()`.",
    "for -: 'list' and 'list'": "Lists cannot be subtracted. Loop over `zip(first, second)`.",
    "math domain error": NEGATIVE_ROOT,
    "expected a nonnegative input": NEGATIVE_ROOT,
    "unexpected keyword argument": "It has no setting of that name. `help(...)` lists them.",
    "min() arg is an empty": NOTHING_LEFT,
    "min() iterable argument is empty": NOTHING_LEFT,
    "no attribute 'color'": "The kit spells it `colour`.",
    "'Card' and ": "A card is not a number. Use its `.number`.",
    "'float' object is not callable": MISSING_TIMES,
    "'int' object is not callable": MISSING_TIMES,
    "StopIteration": "The generator has run out. A `for` loop would stop by itself.",
    "IndexError": "Is the list shorter than you expect, or empty?",
}


def error_message(error: BaseException) -> str:
    if isinstance(error, Stopped):
        return str(error)
    words = "RecursionError" if isinstance(error, RecursionError) else error_words(error)
    tip = next((tip for phrase, tip in TIPS.items() if phrase in words), "")
    return f"Your code raised `{words.removesuffix('.')}`. {tip}".strip()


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
    if _kind(yours) != _kind(expected) and expected is not None:
        return f"Your function returned {_kind(yours)}, but {_kind(expected)} is expected.", []
    if not is_collection(expected) or len(yours) * len(expected) > 50_000:
        return WRONG_VALUE, []
    if not any_order and not isinstance(expected, Set):
        if not same(yours, expected, any_order=True):
            return WRONG_VALUE, []
        if isinstance(yours, Set):
            return "The order matters here, and a set has none. Return a list or a tuple.", []
        return "You have the right items, but in the wrong order.", []
    missing = [item for item in expected if not any(same(mine, item) for mine in yours)]
    extra = [mine for mine in yours if not any(same(mine, item) for item in expected)]
    if not missing and not extra:
        more = "more" if len(yours) > len(expected) else "less"
        return f"You have the right items, but some come {more} often than they should.", []
    faults = {"Missing": sorted(missing, key=shown), "Not wanted": sorted(extra, key=shown)}
    return WRONG_VALUE, [(label, shown(items)) for label, items in faults.items() if items]


def _kind(value: Any) -> str:
    kinds = {bool: "True or False", Number: "a number", str: "text", Mapping: "a dict"}
    for kind, words in kinds.items():
        if isinstance(value, kind):
            return words
    if is_collection(value):
        return "a collection (such as a list, tuple or set)"
    return "a function" if callable(value) else f"a {type(value).__name__}"
