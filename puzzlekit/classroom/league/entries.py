"""Find a pupil's `my_bot` or `my_solver`, by running their notebook as marking does."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from puzzlekit.classroom.league.refereeing import Foul, Offence, foul_for_error
from puzzlekit.classroom.runner.repeatable import Originals
from puzzlekit.classroom.runner.shell import NotebookShell, NotebookTask
from puzzlekit.classroom.runner.worker import Channel
from puzzlekit.course import lessons, session
from puzzlekit.course.checking.definitions import Namespace, is_untouched
from puzzlekit.ding.lab.isolation import seed_shared_dice

STATEMENT_SECONDS = 20


@dataclass
class Nickname:
    """What a pupil's notebook has under the name `nickname`."""

    text: str


@dataclass(kw_only=True)
class Entrant(NotebookTask):
    """The task of running a notebook, and then having its entry play."""

    name: str  # "my_bot" or "my_solver"
    #: It is given the entry and all the notebook's names, and sends what the entry does.
    play: Callable[[Any, Namespace, Channel], None]
    #: The dataclass that `play` sends.
    result: type

    @property
    def sends(self) -> tuple[type, ...]:
        return Nickname, Foul, self.result

    def prepare(self) -> None:
        super().prepare()
        lessons.kit()

    def run(self, channel: Channel) -> None:
        shell = NotebookShell(self, channel)
        try:
            self.play(self._load(shell), shell.user_ns, channel)
        except Exception as error:
            channel.send(foul_for_error(error))

    def _load(self, shell: NotebookShell) -> Any:
        session.start(LeagueSession())
        notebook, names, theirs = self.notebook, shell.user_ns, None
        kit = Originals("puzzlekit", "builtins", "random")
        shell.read_ahead(leave_out_display=True, needed=[self.name, "nickname"])
        seed_shared_dice("notebook")
        for number, source in enumerate(notebook.cells, start=1):
            if source.strip():
                before = names.get(self.name)
                shell.run_numbered_cell(number)
                kit.restore()
                if number in notebook.own and names.get(self.name) is not before:
                    theirs = names.get(self.name)
        if isinstance(nickname := names.get("nickname"), str):
            shell.channel.send(Nickname(f"{nickname[:100]}"))
        # What was handed out does not replace the pupil's work, even if that has a mistake.
        entry = names[self.name] = names.get(self.name) if theirs is None else theirs
        for error in shell.errors if theirs is None else []:
            if self._defines(error.cell) and (error.cell in notebook.own or entry is None):
                raise Foul(Offence.CRASHED, f"{notebook.place(error.cell)}: {error.told()[0]}")
        if entry is None:
            raise Foul(Offence.MISSING, f"{notebook.path} does not define `{self.name}`.")
        if callable(entry) and is_untouched(None, entry):
            raise Foul(Offence.MISSING, f"`{self.name}` in {notebook.path} is still empty.")
        return entry

    def _defines(self, cell: int) -> bool:
        binding = rf"^\s*((def|class) +{self.name}\b|{self.name} *=|from .* import .*{self.name})"
        return bool(re.search(binding, self.notebook.cells[cell - 1], re.M))

    def claim(self) -> tuple[bool, bool, bool, int]:
        """How likely it is that this notebook is the one that the pupil meant."""
        notebook = self.notebook
        return (
            any(map(self._defines, notebook.own)),
            "league" in Path(notebook.path).name.lower(),
            any(map(self._defines, range(1, len(notebook.cells) + 1))),
            len(notebook.own),
        )


class LeagueSession(session.Session):
    def progress(self, lesson: int | str | None, names: dict[str, Any]) -> None:
        """Nobody reads it here, and it would check every answer again."""
