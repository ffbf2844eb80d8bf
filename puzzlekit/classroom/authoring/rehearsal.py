"""Run a teacher's cells as the marker runs a pupil's: in a process and a folder of their own."""

from dataclasses import dataclass, field

from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.classroom.runner.shell import MarkingShell, Mishap
from puzzlekit.classroom.runner.stages import Channel, Ending, Statement
from puzzlekit.course.checking.advice import learners_line
from puzzlekit.course.own import setting
from puzzlekit.course.own.setting import Setting, SettingError
from puzzlekit.text.blame import error_words

STATEMENT_SECONDS, NOTEBOOK_SECONDS = 30, 300
NO_FILES = "The pupils' version is one file, so it cannot use the files beside your notebook."


@dataclass
class Slip:
    """What went wrong in a cell."""

    cell: int
    words: str
    is_syntax: bool = False


@dataclass
class Rehearsal:
    """The task of running some cells. It sends each `Slip`, and each `Setting` with its cell."""

    cells: list[str]
    files: dict[str, bytes] = field(default_factory=dict)

    def prepare(self) -> None:
        """There is nothing to load."""

    def run(self, channel: Channel) -> None:
        shell = MarkingShell(channel, STATEMENT_SECONDS, {})
        vars(setting)["announce"] = lambda found, *_: channel.send((shell.statement.cell, found))
        for number, source in enumerate(self.cells, start=1):
            if source.strip():
                shell.run_numbered_cell(number, source)
                for mishap in (each for each in shell.mishaps if each.cell == number):
                    channel.send(_slip(mishap))


def rehearse(cells: list[str], runner: Runner) -> tuple[list[tuple[int, Setting]], list[Slip]]:
    run = runner.run(Rehearsal(cells), NOTEBOOK_SECONDS)
    slips = [message for message in run.messages if isinstance(message, Slip)]
    if run.ending and isinstance(run.last, Statement):
        too_slow = run.ending in (Ending.STUCK, Ending.OUT_OF_TIME)
        words = "It took too long. Is there a loop that never ends?"
        slips.append(Slip(run.last.cell, words if too_slow else run.ending.value))
    return [message for message in run.messages if isinstance(message, tuple)], slips


def _slip(mishap: Mishap) -> Slip:
    error = mishap.cause
    assert isinstance(error, BaseException)
    if isinstance(error, SettingError):
        return Slip(mishap.cell, str(error))
    if isinstance(error, SyntaxError):
        return Slip(mishap.cell, f"Python cannot read line {error.lineno}: {error.msg}.", True)
    lines = [f"The line is `{line}`." for _, line in learners_line(error)[:1]]
    tips = [NO_FILES] * isinstance(error, FileNotFoundError | ModuleNotFoundError)
    if isinstance(error, NameError) and error.name == "set_exercise":
        tips = ["Put `from puzzlekit.course import set_exercise` in a cell above it."]
    return Slip(mishap.cell, " ".join([f"It stops with `{error_words(error)}`.", *lines, *tips]))
