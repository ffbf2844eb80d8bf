"""Put a function's lines in order: cut it up, shuffle it, and let the checker judge each try."""

import ast
import io
import random
import tokenize
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from puzzlekit.course import lessons
from puzzlekit.course.checker import assess
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice.tasks import Ordering, defined

if TYPE_CHECKING:
    from puzzlekit.widgets.sorter.widget import Sorter

UNREADABLE = (
    "Python cannot read this order: it stops at line {line}. Look at how far each line is "
    "indented. A line that ends in `:` needs a line below it that is further in."
)


def put_in_order(name: str) -> "Sorter":
    """Show the shuffled lines of a small function, for you to put in an order that works."""
    task = lessons.practice_called(name, Ordering)
    return sorter_for(task.exercise, task.code, task.given)


def sorter_for(exercise: Exercise, code: str, given: Mapping[str, Any]) -> "Sorter":
    from puzzlekit.widgets.sorter.widget import Feedback, Sorter

    head, lines = cut_up(code)

    def feedback(order: Sequence[str]) -> Feedback:
        verdict = judge(exercise, "\n".join([head, *order]), given)
        return Feedback(bool(verdict), verdict.message, verdict.rows, verdict.notes)

    return Sorter(exercise.name, head, shuffled(lines, exercise.name), feedback, exercise.hints)


def cut_up(code: str) -> tuple[str, list[str]]:
    """A function's head, which is its `def` and docstring, and the lines to be put in order.

    A statement that takes several lines stays in one piece, and so does a comment with its line.
    """
    definition, text = ast.parse(code).body[-1], code.splitlines()
    assert isinstance(definition, ast.FunctionDef)
    first = definition.body[0]
    start = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
    pieces, piece = [], ""
    for line in filter(str.strip, text[start:]):
        piece += line + "\n"
        if _is_whole(piece):
            pieces.append(piece.rstrip())
            piece = ""
    return "\n".join(text[:start]), pieces


def _is_whole(piece: str) -> bool:
    """Whether some lines hold code, and leave no bracket or string open."""
    try:
        tokens = list(tokenize.generate_tokens(io.StringIO(piece.lstrip()).readline))
    except (tokenize.TokenError, SyntaxError):
        return False
    return any(token.type == tokenize.NEWLINE for token in tokens)


def shuffled(lines: Sequence[str], seed: str) -> list[str]:
    """The lines in a fixed, mixed order, with none left in its place (Sattolo's shuffle)."""
    mixed, luck = list(lines), random.Random(seed)
    for last in range(len(mixed) - 1, 0, -1):
        other = int(luck.random() * last)
        mixed[last], mixed[other] = mixed[other], mixed[last]
    return mixed


def judge(exercise: Exercise, code: str, given: Mapping[str, Any]) -> Verdict:
    try:
        function = defined(exercise.name, code, given)
    except SyntaxError as error:
        return Verdict(exercise.name, "failed", UNREADABLE.format(line=error.lineno))
    return assess(exercise, function, explain=False)
