"""The last hint of a class copy: the worked answer, with something left for the learner to do."""

import ast
import keyword
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from puzzlekit.course.cells import MARK, CellStatement, code_from, needed_for, statements
from puzzlekit.course.checking import verdict
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.practice import ordering
from puzzlekit.course.practice.tasks import Bug, Ordering, Practice
from puzzlekit.text.words import common_start

FEWEST_PIECES, MOST_PIECES, MOST_GAPS = 3, 9, 4
GAP = "___"
WORD = re.compile(r"""#.*|\w?"[^"\n]*"|\w?'[^'\n]*'|\d+\.\d+|\w+""")

FILL_IN = (
    "Here is a worked answer with gaps. Type it into your own cell, with one word in each gap."
)
SORT = (
    "Here are the lines of a worked answer, shuffled. Each is indented as it should be. "
    "Put them in order, and then type them into your own cell."
)
LOOK_HERE = "The bug is in this line, or a line is missing beside it: `{line}`"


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
        lines = ordering.pieces_of("".join(rest).splitlines())
    else:
        head, lines = ordering.cut_up(head + "".join(rest))
    return WorkedAnswer(code_from(setting), f"{code_from(before)}\n{head}".strip(), lines)


def show(
    exercise: Exercise, task: Practice | None, code: Sequence[str], title: str, earlier: list[str]
) -> None:
    """Show the last hint for a small task, or else from a lesson's code, below the earlier ones."""

    def say(text: str, *rows: verdict.Row) -> None:
        verdict.show(title, [*earlier, f"{len(earlier) + 1}. {text}"], rows)

    if isinstance(task, Bug):
        return say(LOOK_HERE.format(line=line_with_slip(task)))
    if isinstance(task, Ordering):
        return say(ordering.how_it_begins(ordering.cut_up(task.code)[1]))
    answer = worked_answer(exercise, code)
    if not (pieces := out_of_order(exercise, answer)):
        gaps, words = with_gaps("\n".join(answer.lines))
        return say(FILL_IN, ("Answer", f"{answer.head}\n{gaps}"), ("The words", "   ".join(words)))
    if not verdict.in_notebook():
        rows = [(f"Piece {number}", piece) for number, piece in enumerate(pieces, start=1)]
        return say(SORT, ("It begins", answer.head), *rows)
    say(SORT)
    return verdict.display(ordering.sorter_for(exercise, answer.head, pieces, answer.given))


def out_of_order(exercise: Exercise, answer: WorkedAnswer) -> list[str]:
    """The answer's pieces in an order that fails. Empty, if there is next to nothing to sort."""
    pieces = glued(answer.lines)
    if len(pieces) >= FEWEST_PIECES:
        for order in (ordering.shuffled(pieces, exercise.name), pieces[::-1]):
            if not ordering.judge(exercise, "\n".join([answer.head, *order]), answer.given()):
                return order
    return []


def glued(lines: Sequence[str]) -> list[str]:
    """A long answer in few enough pieces: the shortest neighbours are joined, again and again."""
    pieces = list(lines)

    def awkwardness(place: int) -> tuple[bool, int, bool]:
        upper, lower = pieces[place : place + 2]
        is_docstring = lower.lstrip().startswith('"""')
        size = upper.count("\n") + lower.count("\n") + 2 * _steps_out(upper, lower)
        return not is_docstring, size, not upper.endswith(":")

    while len(pieces) > MOST_PIECES:
        place = min(range(len(pieces) - 1), key=awkwardness)
        pieces[place : place + 2] = ["\n".join(pieces[place : place + 2])]
    return pieces


def _steps_out(upper: str, lower: str) -> bool:
    return len(lower) - len(lower.lstrip()) < len(upper) - len(upper.lstrip())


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
    row = common_start([bug.code + "\n", bug.handed_out + "\n"]).count("\n")
    return bug.handed_out.splitlines()[: row + 1][-1].strip()
