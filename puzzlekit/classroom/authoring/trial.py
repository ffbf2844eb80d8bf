"""Run a teacher's cells as the marker runs a pupil's: confined, in a folder of their own."""

from dataclasses import dataclass
from typing import ClassVar

from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.pool import Channel, Ending, Runner
from puzzlekit.classroom.runner.shell import NotebookShell, NotebookTask
from puzzlekit.course import lessons, session
from puzzlekit.course.checking.advice import learners_line
from puzzlekit.course.setting import DATA_FILES, Setting, SettingError
from puzzlekit.text.blame import error_words

STATEMENT_SECONDS, NOTEBOOK_SECONDS = 30, 300
NO_MODULES = "Pupils do not get your own modules, so put their functions into the notebook."


@dataclass
class Slip:
    """What went wrong in a cell."""

    cell: int
    words: str
    is_syntax: bool = False


@dataclass
class SetIn:
    cell: int
    setting: Setting


class Trial(NotebookTask):
    sends: ClassVar[tuple[type, ...]] = (Slip, SetIn)

    def prepare(self) -> None:
        super().prepare()
        lessons.kit()

    def run(self, channel: Channel) -> None:
        shell, settings = NotebookShell(self, channel), session.start(session.Session()).settings
        for cell in range(1, len(self.notebook.cells) + 1):
            before = len(settings)
            shell.run_numbered_cell(cell)
            for setting in settings[before:]:
                channel.send(SetIn(cell, setting))
            for error in shell.errors:
                if error.cell == cell and isinstance(error.cause, BaseException):
                    channel.send(_slip(cell, error.cause))


def run_cells(
    runner: Runner, cells: list[str], files: dict[str, bytes]
) -> tuple[list[tuple[int, Setting]], list[Slip]]:
    """Each exercise that the cells set, after the number of its cell, and all that went wrong."""
    trial = Trial(Notebook("trial.ipynb", cells), files, STATEMENT_SECONDS)
    run = runner.run(trial, NOTEBOOK_SECONDS)
    slips = [message for message in run.messages if isinstance(message, Slip)]
    if run.ending:
        too_slow = run.ending in (Ending.STUCK, Ending.OUT_OF_TIME)
        words = "It took too long. Is there a loop that never ends?"
        slips.append(Slip(run.last.cell, words if too_slow else run.ending.value))
    return [(each.cell, each.setting) for each in run.messages if isinstance(each, SetIn)], slips


def _slip(cell: int, error: BaseException) -> Slip:
    if isinstance(error, SettingError):
        return Slip(cell, str(error))
    if isinstance(error, SyntaxError):
        return Slip(cell, f"Python cannot read line {error.lineno}: {error.msg}.", True)
    lines = [f"The line is `{line}`." for _, line in learners_line(error)[:1]]
    tips = [DATA_FILES] * isinstance(error, FileNotFoundError)
    tips += [NO_MODULES] * isinstance(error, ModuleNotFoundError)
    if isinstance(error, NameError) and error.name == "set_exercise":
        tips = ["Put `from puzzlekit.course import set_exercise` in a cell above it."]
    return Slip(cell, " ".join([f"It stops with `{error_words(error)}`.", *lines, *tips]))
