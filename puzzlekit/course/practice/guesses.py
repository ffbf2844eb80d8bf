"""Write down a guess or an answer, and say how near the one is to the other."""

import ast
import math
import re
from collections.abc import Mapping, Set
from contextlib import suppress
from numbers import Integral, Real
from typing import Any


def without_numpy(value: Any) -> Any:
    return value.tolist() if type(value).__module__ == "numpy" else value


def as_code(value: Any) -> str:
    """A value as Python writes it, but the same on every run and every computer.

    >>> as_code({"odd": frozenset({10, 9}), "third": (1 / 3,)})
    "{'odd': {9, 10}, 'third': (0.333333,)}"
    """
    value = without_numpy(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{as_code(k)}: {as_code(v)}" for k, v in value.items()) + "}"
    if isinstance(value, Set):
        return "{" + ", ".join(map(as_code, _in_order(value))) + "}" if value else "set()"
    if type(value) is list:
        return "[" + ", ".join(map(as_code, value)) + "]"
    if type(value) is tuple:
        return "(" + ", ".join(map(as_code, value)) + ("," if len(value) == 1 else "") + ")"
    return repr(float(f"{value:.6g}") if isinstance(value, float) else value)


def as_words(value: Any) -> str:
    """A guess or an answer as the learner sees it: text has no quotes, a big number has commas."""
    if isinstance(value, str):
        return value.strip("\n")
    if is_number(value) and isinstance(value, Integral) and abs(int(value)) >= 10_000:
        return f"{value:,}"
    return as_code(value)


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def understood(guess: Any, answer: Any) -> Any:
    """A guess without the quotes that it does not need, as in "3" for 3 or "true" for True."""
    if not isinstance(guess, str):
        return guess
    if guess.strip() == "...":
        return ...
    if isinstance(answer, str):
        return guess
    return _value_of(guess.strip().capitalize() if isinstance(answer, bool) else guess)


def agrees(guess: Any, answer: Any) -> bool:
    """Whether a guess is the answer. In text, spaces and commas between the words do not count.

    >>> agrees([3, 2, "go"], "3\\n2\\ngo"), agrees([1, 2], {1, 2}), agrees(1, True)
    (True, False, False)
    >>> agrees("2 false", "2 False")
    True
    """
    if not isinstance(answer, str):
        return _same(guess, answer)
    lines = guess if isinstance(guess, list | tuple) else [guess]
    if _words(answer) in (_words(str(guess)), _words(" ".join(map(str, lines)))):
        return True
    printed = _value_of(answer)
    return isinstance(printed, list | tuple | set | dict) and _same(_value_of(guess), printed)


def _same(guess: Any, answer: Any) -> bool:
    if is_number(guess) and is_number(answer) and max(abs(guess), abs(answer)) < 1e300:
        is_whole = isinstance(answer, Integral)
        return guess == answer if is_whole else math.isclose(guess, answer, rel_tol=1e-5)
    if isinstance(guess, Mapping) and isinstance(answer, Mapping):
        return guess.keys() == answer.keys() and all(_same(guess[k], answer[k]) for k in answer)
    if type(guess) is type(answer) and isinstance(answer, list | tuple):
        return len(guess) == len(answer) and all(map(_same, guess, answer))
    return as_code(guess) == as_code(answer)


def _value_of(text: Any) -> Any:
    """What a text stands for in Python, or else the text itself."""
    if isinstance(text, str):
        with suppress(ValueError, SyntaxError, TypeError):
            return ast.literal_eval(text.strip())
    return text


def how_far(guess: Any, answer: Any) -> str:
    """A sentence on a guess at a number that missed it, or "" for any other guess."""
    if not (is_number(guess) and is_number(answer)):
        return ""
    low, high = sorted([guess, answer])
    if low > 1e-100 and 3 * low <= high < 1e100:
        times = f"{int(round(high / low, 1 - int(math.log10(high / low))) + 0.5):,}"
        if guess < answer:
            return f"The answer is about {times} times as big as your guess."
        return f"Your guess is about {times} times as big as the answer."
    return "Your guess is too low." if guess < answer else "Your guess is too high."


def _in_order(things: Set[Any]) -> list[Any]:
    by_text = sorted(things, key=as_code)
    with suppress(TypeError):
        return sorted(by_text)
    return by_text


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\s,]+", text)
    return [word.capitalize() if word in ("true", "false") else word for word in words]
