"""Put a function's lines in order: cut it up, shuffle it, and let the checker judge each try."""

import ast
import io
import random
import tokenize
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from puzzlekit.course.checker import assess
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice.tasks import defined

if TYPE_CHECKING:
    from puzzlekit.widgets.sorter.widget import Sorter

UNREADABLE = (
    "Python cannot read this order: it stops at line {line}. Look at how far each line is "
    "indented. A line that ends in `:` needs a line below it that is further in."
)
TOO_SOON = "In this order, `{name}` is used before the line that makes it."


def sorter_for(
    exercise: Exercise,
    head: str,
    lines: Sequence[str],
    given: Callable[[], Mapping[str, Any]],
    hints: Sequence[str] = (),
) -> "Sorter":
    """`given()` makes the names that the lines may use."""
    from puzzlekit.widgets.sorter.widget import Sorter

    def feedback(order: Sequence[str]) -> dict[str, Any]:
        verdict = judge(exercise, "\n".join([head, *order]), given())
        rows, notes = verdict.rows, verdict.notes
        return {"passed": bool(verdict), "message": verdict.message, "rows": rows, "notes": notes}

    return Sorter(exercise.name, head, lines, feedback, hints)


def how_it_begins(lines: Sequence[str]) -> str:
    """The last hint for lines to put in order: the first half of them."""
    first = [f"`{' '.join(line.split())}`" for line in lines[: (len(lines) + 1) // 2]]
    return f"One order that works begins like this: {' → '.join(first)}"


def cut_up(code: str) -> tuple[str, list[str]]:
    """The head of the first function, which is its `def` and docstring, and the lines after it."""
    definition, text = ast.parse(code).body[0], code.splitlines()
    assert isinstance(definition, ast.FunctionDef)
    first = definition.body[0]
    start = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
    while start and text[start - 1].lstrip().startswith("#"):
        start -= 1
    return "\n".join(text[:start]), pieces_of(text[start:])


def pieces_of(lines: Sequence[str]) -> list[str]:
    """A statement that takes several lines stays in one piece, as does a comment with its line."""
    pieces, piece = [], ""
    for line in filter(str.strip, lines):
        piece += line + "\n"
        if _is_whole(piece):
            pieces.append(piece.rstrip())
            piece = ""
    return pieces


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
        function = defined(exercise.name, code, dict(given))
    except SyntaxError as error:
        return Verdict(exercise.name, "failed", UNREADABLE.format(line=error.lineno))
    except NameError as error:  # in a line outside every function
        return Verdict(exercise.name, "failed", TOO_SOON.format(name=error.name))
    return assess(exercise, function, explain=False)
