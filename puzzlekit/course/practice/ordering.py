"""Lines to put in order: as a small task, and as the last hint of a class copy.

That hint is the worked answer, with something left for the learner to do.
"""

import ast
import io
import keyword
import random
import re
import tokenize
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from puzzlekit.course.cells import MARK, CellStatement, code_from, needed_for, statements
from puzzlekit.course.checker import assess
from puzzlekit.course.checking import verdict
from puzzlekit.course.exercise import Bug, Exercise, Ordering, defined
from puzzlekit.text.words import common_start

if TYPE_CHECKING:
    from puzzlekit.widgets.sorter.widget import Sorter

FEWEST_PIECES, MOST_PIECES, MOST_GAPS = 3, 9, 4
GAP = "___"
WORD = re.compile(r"""#.*|\w?"[^"\n]*"|\w?'[^'\n]*'|\d+\.\d+|\w+""")

UNREADABLE = (
    "Python cannot read this order: it stops at line {line}. Look at how far each line is "
    "indented. A line that ends in `:` needs a line below it that is further in."
)
TOO_SOON = "In this order, `{name}` is used before the line that makes it."
FILL_IN = "Here is a worked answer with gaps. Type it into your cell, with one word in each gap."
SORT = (
    "Here are the lines of a worked answer, shuffled. Each is indented as it should be. "
    "Put them in order, and then type them into your own cell."
)
LOOK_HERE = "The bug is in this line, or a line is missing beside it: `{line}`"


def sorter_for(
    exercise: Exercise,
    head: str,
    lines: Sequence[str],
    given: Callable[[], Mapping[str, Any]],
    hints: Sequence[str] = (),
) -> "Sorter":
    """`given()` makes the names that the lines may use."""
    from puzzlekit.widgets.sorter.widget import Sorter

    def feedback(order: Sequence[str]) -> str:
        found = judge(exercise, "\n".join([head, *order]), given())
        words = verdict.paragraphs([found.message]) + verdict.table(found.rows)
        title = "This order works" if found else "Not right yet"
        return verdict.in_box(title, words + verdict.paragraphs(found.notes), found.status)

    return Sorter(exercise.name, head, lines, feedback, hints)


def judge(exercise: Exercise, code: str, given: Mapping[str, Any]) -> verdict.Verdict:
    try:
        function = defined(exercise.name, code, dict(given))
    except SyntaxError as error:
        return verdict.Verdict(exercise.name, "failed", UNREADABLE.format(line=error.lineno))
    except NameError as error:  # in a line outside every function
        return verdict.Verdict(exercise.name, "failed", TOO_SOON.format(name=error.name))
    return assess(exercise, function, explain=False)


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


def how_it_begins(lines: Sequence[str]) -> str:
    """The last hint for lines to put in order: the first half of them."""
    first = [f"`{' '.join(line.split())}`" for line in lines[: (len(lines) + 1) // 2]]
    return f"One order that works begins like this: {' → '.join(first)}"


# The last hint.


@dataclass
class WorkedAnswer:
    #: What the learner has already: the notebook's own code, and the earlier exercises.
    setting: str
    #: The start of the answer, which leaves nothing to work out.
    head: str
    lines: list[str]

    def given(self) -> dict[str, Any]:
        """The setting's names, made afresh, so that a `memo` holds nothing from an earlier try."""
        names: dict[str, Any] = {"__name__": "__main__"}
        exec(self.setting, names)
        return names


def worked_answer(exercise: Exercise, code: Sequence[str]) -> WorkedAnswer:
    """Take an answer out of its lesson's code, together with all that it needs in order to run."""
    cell, earlier = code.index(exercise.solution), {each.name for each in exercise.earlier}
    setting: list[CellStatement] = []
    before: list[CellStatement] = []
    own: list[CellStatement] = []
    for each in needed_for([exercise.name], statements(code[: cell + 1])):
        if exercise.name not in each.makes and (each.is_handed_out or each.makes & earlier):
            setting.append(each)
        elif each.cell == cell and (own or isinstance(each.tree, ast.FunctionDef)):
            own.append(each)
        else:
            before.append(each)
    head, *rest = MARK.split(code_from(own))
    if rest and own[0].is_handed_out:
        lines = pieces_of("".join(rest).splitlines())
    else:
        head, lines = cut_up(head + "".join(rest))
    return WorkedAnswer(code_from(setting), f"{code_from(before)}\n{head}".strip(), lines)


def show_last_hint(exercise: Exercise, code: Sequence[str], title: str, earlier: list[str]) -> None:
    """Show the last hint for a small task, or else from a lesson's code, below the earlier ones."""

    def say(text: str, *rows: verdict.Row) -> None:
        verdict.show(title, [*earlier, f"{len(earlier) + 1}. {text}"], rows)

    if isinstance(exercise, Bug):
        return say(LOOK_HERE.format(line=line_with_slip(exercise)))
    if isinstance(exercise, Ordering):
        return say(how_it_begins(cut_up(exercise.code)[1]))
    answer = worked_answer(exercise, code)
    if not (pieces := out_of_order(exercise, answer)):
        gaps, words = with_gaps("\n".join(answer.lines))
        return say(FILL_IN, ("Answer", f"{answer.head}\n{gaps}"), ("The words", "   ".join(words)))
    if not verdict.in_notebook():
        rows = [(f"Piece {number}", piece) for number, piece in enumerate(pieces, start=1)]
        return say(SORT, ("It begins", answer.head), *rows)
    say(SORT)
    return verdict.display(sorter_for(exercise, answer.head, pieces, answer.given))


def out_of_order(exercise: Exercise, answer: WorkedAnswer) -> list[str]:
    """The answer's pieces in an order that fails. Empty, if there is next to nothing to sort."""
    pieces = glued(answer.lines)
    if len(pieces) >= FEWEST_PIECES:
        for order in (shuffled(pieces, exercise.name), pieces[::-1]):
            if not judge(exercise, "\n".join([answer.head, *order]), answer.given()):
                return order
    return []


def glued(lines: Sequence[str]) -> list[str]:
    """A long answer in few enough pieces: the shortest neighbours are joined, again and again."""
    pieces = list(lines)

    def awkwardness(place: int) -> tuple[bool, int, bool]:
        upper, lower = pieces[place : place + 2]
        is_docstring = lower.lstrip().startswith('"""')
        steps_out = len(lower) - len(lower.lstrip()) < len(upper) - len(upper.lstrip())
        size = upper.count("\n") + lower.count("\n") + 2 * steps_out
        return not is_docstring, size, not upper.endswith(":")

    while len(pieces) > MOST_PIECES:
        place = min(range(len(pieces) - 1), key=awkwardness)
        pieces[place : place + 2] = ["\n".join(pieces[place : place + 2])]
    return pieces


def with_gaps(code: str) -> tuple[str, list[str]]:
    """Code with gaps for its first few names and values, and those in alphabetical order.

    >>> with_gaps("return (seat + 1) % players")
    ('return (___ + ___) % ___', ['1', 'players', 'seat'])
    """
    taken: list[str] = []

    def take(found: re.Match[str]) -> str:
        word = found[0]
        if word[0] == "#" or keyword.iskeyword(word) or word in taken or len(taken) == MOST_GAPS:
            return word
        taken.append(word)
        return GAP

    return WORD.sub(take, code), sorted(taken)


def line_with_slip(bug: Bug) -> str:
    """The first line of a bug's code that differs from the right code, or else its last."""
    row = common_start([bug.code + "\n", bug.stub + "\n"]).count("\n")
    return bug.stub.splitlines()[: row + 1][-1].strip()
