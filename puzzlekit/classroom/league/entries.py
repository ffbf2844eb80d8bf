"""Find a pupil's `my_bot` or `my_solver`, by running their notebook as marking does."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from puzzlekit.classroom.league.refereeing import Foul, Offence
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.runner.repeatable import Originals
from puzzlekit.classroom.runner.shell import NotebookShell, NotebookTask
from puzzlekit.classroom.runner.worker import Channel
from puzzlekit.course import lessons, session
from puzzlekit.course.checking.definitions import is_untouched
from puzzlekit.ding.lab.isolation import seed_shared_dice

STATEMENT_SECONDS = 20


@dataclass
class Nickname:
    """What a pupil's notebook has under the name `nickname`."""

    text: str


@dataclass
class Entrant(NotebookTask):
    """A notebook that may hold an entry, with the rest of its pupil's files."""

    name: str = "my_bot"  # or "my_solver"

    def prepare(self) -> None:
        super().prepare()
        lessons.kit()

    def load(self, channel: Channel) -> tuple[Any, dict[str, Any]]:
        """In a worker: the entry, and all the notebook's names. Raises a Foul if there is none."""
        shell, notebook = NotebookShell(self, channel), self.notebook
        session.start(LeagueSession())
        names, kit = shell.user_ns, Originals("puzzlekit", "builtins", "random")
        found: dict[bool, Any] = {}  # by whether the pupil's own cell defined it

        def notice() -> None:
            if self.name in shell.statement.uses and self.name in names:
                own = shell.statement.cell in notebook.own
                if not own or names[self.name] is not found.get(False):
                    found[own] = names[self.name]

        shell.after_statement = notice
        shell.read_ahead(leave_out_display=True, needed=[self.name, "nickname"])
        seed_shared_dice("notebook")
        for number, source in enumerate(notebook.cells, start=1):
            if source.strip():
                shell.run_numbered_cell(number)
                kit.restore()
        if isinstance(nickname := names.get("nickname"), str):
            channel.send(Nickname(f"{nickname[:100]}"))
        # What was handed out does not replace the pupil's work, even if that has a mistake.
        for error in shell.errors if True not in found else []:
            if self._defines(error.cell) and (error.cell in notebook.own or not found):
                raise Foul(Offence.CRASHED, f"{notebook.place(error.cell)}: {error.told()[0]}")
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
    found = [
        Entrant(each, work.files, STATEMENT_SECONDS, name=name)
        for each in work.notebooks
        if each.may_define([name])
    ]
    return sorted(found, key=lambda entrant: entrant.claim, reverse=True)


class LeagueSession(session.Session):
    def progress(self, lesson: int | str | None, names: dict[str, Any]) -> None:
        """Nobody reads it here, and it would check every answer again."""
