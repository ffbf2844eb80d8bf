"""Find a pupil's `my_bot` or `my_solver`, by running their notebook as marking does."""

import ast
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from puzzlekit.classroom.league.refereeing import Foul, Offence
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.runner import mishaps
from puzzlekit.classroom.runner.mending import Originals
from puzzlekit.classroom.runner.notebooks import Notebook, without_showpiece
from puzzlekit.classroom.runner.scratch import fill
from puzzlekit.classroom.runner.shell import MarkingShell
from puzzlekit.classroom.runner.stages import Channel, Ending, Statement
from puzzlekit.course.checking.definitions import is_untouched
from puzzlekit.ding.lab.isolation import seed_shared_dice

STATEMENT_SECONDS = 20
#: A statement that begins with one of these, and names nothing, is only there to be looked at.
SHOWS = {"ding", "pk", "ubongo", "check", "hint", "predict", "progress", "reveal", "step_through"}


class Nickname(NamedTuple):
    """What a pupil's notebook has under the name `nickname`."""

    text: str


@dataclass
class Entrant:
    """A notebook that may hold an entry, with the rest of its pupil's files."""

    name: str  # "my_bot" or "my_solver"
    notebook: Notebook
    files: dict[str, bytes]
    #: The statements that ended an earlier process.
    fatal: dict[Any, Ending] = field(default_factory=dict)

    def load(self, channel: Channel) -> tuple[Any, dict[str, Any]]:
        """In a worker: the entry, and all the notebook's names. Raises a Foul if there is none."""
        root, notebook = Path.cwd(), self.notebook
        fill(root, self.files)
        with suppress(OSError):  # Its name may be too long for this system.
            os.chdir((root / notebook.path).parent)
        shell = MarkingShell(channel, STATEMENT_SECONDS, self.fatal)
        shell.ast_transformers.append(WithoutShows())
        names, kit = shell.user_ns, Originals("puzzlekit", "builtins", "random")
        if notebook.is_script:
            names["__file__"] = str(root / notebook.path)
        found: dict[bool, Any] = {}  # by whether the pupil's own cell defined it

        def notice(statement: Statement) -> None:
            if self.name in statement.names and self.name in names:
                own = statement.cell in notebook.own
                if not own or names[self.name] is not found.get(False):
                    found[own] = names[self.name]

        shell.after_statement = notice
        seed_shared_dice("notebook")
        for number, source in enumerate(notebook.cells, start=1):
            if source.strip():
                shell.run_numbered_cell(number, without_showpiece(source))
                kit.restore()
        if isinstance(nickname := names.get("nickname"), str):
            channel.send(Nickname(f"{nickname[:100]}"))
        # What was handed out does not replace the pupil's work, even if that has a mistake.
        for mishap in shell.mishaps if True not in found else []:
            if self._defines(mishap.cell) and (mishap.cell in notebook.own or not found):
                verdict = mishaps.never_defined(self.name, mishap, notebook)
                raise Foul(Offence.CRASHED, f"{notebook.place(mishap.cell)}: {verdict.message}")
        entry = names[self.name] = found.get(True, names.get(self.name))
        if entry is None:
            raise Foul(Offence.MISSING, f"{notebook.path} does not define `{self.name}`.")
        if callable(entry) and is_untouched(None, entry):
            raise Foul(Offence.MISSING, f"`{self.name}` in {notebook.path} is still empty.")
        return entry, names

    def _defines(self, cell: int) -> bool:
        binding = rf"^\s*((def|class) +{self.name}\b|{self.name} *=|from .* import .*{self.name})"
        return bool(re.search(binding, self.notebook.cells[cell - 1], re.M))

    @property
    def claim(self) -> tuple[bool, bool, bool, int]:
        """How likely it is that this notebook is the one that the pupil meant."""
        notebook = self.notebook
        return (
            any(map(self._defines, notebook.own)),
            "league" in Path(notebook.path).name.lower(),
            any(map(self._defines, range(1, len(notebook.cells) + 1))),
            len(notebook.own),
        )


def entrants(work: Work, name: str) -> list[Entrant]:
    """The notebooks that speak of this name, with the likeliest first."""
    found = [Entrant(name, each, work.files) for each in work.notebooks if each.may_define([name])]
    return sorted(found, key=lambda entrant: entrant.claim, reverse=True)


class WithoutShows(ast.NodeTransformer):
    """Leaves out a cell's checks, pictures and experiments, which take most of its time."""

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        cell.body = [statement for statement in cell.body if not _only_shows(statement)]
        return cell


def _only_shows(statement: ast.stmt) -> bool:
    """
    >>> code = "print(ding.ladder(b).beaten)", "if check(f): b = f", "train()", "r = pk.solve(p)"
    >>> [_only_shows(ast.parse(line).body[0]) for line in code]
    [True, False, False, False]
    """
    if not isinstance(statement, ast.Expr | ast.If):
        return False
    start = ast.unparse(statement.value if isinstance(statement, ast.Expr) else statement.test)
    first = re.match(r"(?:(?:print|display)\()?(\w*)", start)
    names = any(
        isinstance(getattr(part, "ctx", None), ast.Store)
        or isinstance(part, ast.FunctionDef | ast.ClassDef | ast.alias)
        for part in ast.walk(statement)
    )
    return first is not None and first[1] in SHOWS and not names
