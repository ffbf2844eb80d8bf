"""Take a worked answer out of its notebook, together with all that it needs in order to run."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from puzzlekit.course import lessons
from puzzlekit.course.checking import worked
from puzzlekit.course.practice.ordering import cut_up, pieces_of

MARK = re.compile(r"^ *# (?:BEGIN|END) SOLUTION *$\n?", re.M)


@dataclass(eq=False)
class Binding:
    """An import, an assignment or a definition, at the top level of a cell."""

    tree: ast.stmt
    source: str  # with the marks that are inside it
    is_handed_out: bool
    cell: str

    @property
    def makes(self) -> set[str]:
        if isinstance(self.tree, ast.FunctionDef | ast.ClassDef):
            return {self.tree.name}
        if isinstance(self.tree, ast.Import | ast.ImportFrom):
            return {alias.asname or alias.name.partition(".")[0] for alias in self.tree.names}
        return self._names(ast.Store) if isinstance(self.tree, ast.Assign) else set()

    @property
    def needs(self) -> set[str]:
        parameters = {part.arg for part in ast.walk(self.tree) if isinstance(part, ast.arg)}
        return self._names(ast.Load) - self._names(ast.Store) - parameters

    def _names(self, use: type) -> set[str]:
        names = [part for part in ast.walk(self.tree) if isinstance(part, ast.Name)]
        return {name.id for name in names if isinstance(name.ctx, use)}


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


def worked_answer(name: str) -> WorkedAnswer:
    cell, exercises = worked.answer_cell(name), {e.name for e in lessons.all_exercises()}
    cells = worked.code_cells(lessons.lesson_of(name))
    above = [each for source in cells[: cells.index(cell) + 1] for each in bindings(source)]
    setting: list[Binding] = []
    before: list[Binding] = []
    own: list[Binding] = []
    for each in needed_for(name, above):
        if name not in each.makes and (each.is_handed_out or each.makes & exercises):
            setting.append(each)
        elif each.cell == cell and (own or isinstance(each.tree, ast.FunctionDef)):
            own.append(each)
        else:
            before.append(each)
    head, *rest = MARK.split(_text(own))
    if rest and own[0].is_handed_out:
        lines = pieces_of("".join(rest).splitlines())
    else:
        head, lines = cut_up(head + "".join(rest))
    return WorkedAnswer(_text(setting), f"{_text(before)}\n{head}".strip(), lines)


def bindings(cell: str) -> Iterator[Binding]:
    text = cell.splitlines()
    with suppress(SyntaxError):  # such as a cell with a %magic in it
        for tree in ast.parse(cell).body:
            first = min(part.lineno for part in [tree, *getattr(tree, "decorator_list", [])]) - 1
            marks = MARK.findall("\n".join(text[:first]))
            yield Binding(tree, "\n".join(text[first : tree.end_lineno]), len(marks) % 2 == 0, cell)


def needed_for(name: str, above: list[Binding]) -> list[Binding]:
    """The last statement that makes a name, and those that it rests on, in their order."""
    makers = {made: statement for statement in above for made in statement.makes}
    found, todo = set(), [name]
    while todo:
        if (maker := makers.get(todo.pop())) and maker not in found:
            found.add(maker)
            todo += maker.needs
    return [statement for statement in above if statement in found]


def _text(some: list[Binding]) -> str:
    return "\n".join(statement.source for statement in some)
