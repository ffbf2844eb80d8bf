"""Run a notebook's cells with IPython itself, as Jupyter does, but with nobody watching."""

import importlib
import os
import random
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from puzzlekit.classroom.runner import fences
from puzzlekit.classroom.runner.stages import Channel, Ending, Stage, Statement

#: Loading a library is slow on some computers, and is not the pupil's fault.
LIBRARY_SECONDS = 10
LIBRARIES = {
    "ipywidgets",
    "matplotlib",
    "nbformat",
    "networkx",
    "numpy",
    "pandas",
    "scipy",
    "sympy",
}
#: Magics that install, or that need a screen or a person. They do nothing here.
IDLE_MAGICS = re.compile(
    "pip|uv|conda|mamba|micromamba|gui|edit|debug|pdb|clear|less|more|man|autosave|qtconsole"
    "|connect_info"
)


@dataclass
class Mishap:
    """Something that went wrong in a cell."""

    cell: int
    cause: BaseException | Ending

    @property
    def passed_over(self) -> bool:
        """Whether it may have worked for the pupil, so that the rest of its cell is still run."""
        return isinstance(self.cause, Ending) or any(map(_is_lacking, _chain(self.cause)))


def _is_lacking(error: BaseException) -> bool:
    return isinstance(error, fences.Withheld | ModuleNotFoundError)


def _chain(error: BaseException | None, most: int = 10) -> list[BaseException]:
    return [error, *_chain(error.__context__, most - 1)] if error and most else []


class MarkingShell(InteractiveShell):
    """IPython without a screen. It announces each statement, and leaves out the `fatal` ones."""

    system = InteractiveShell.system_raw  # The usual one starts commands past the fences.

    def __init__(self, channel: Channel, seconds: float, fatal: Mapping[Any, Ending]) -> None:
        super().__init__(config=Config(HistoryManager={"enabled": False, "hist_file": ":memory:"}))
        self.channel, self.seconds, self.fatal = channel, seconds, fatal
        self.statement = Statement(0, 0)
        self.unloaded = LIBRARIES - set(sys.modules)
        self.mishaps: list[Mishap] = []
        self.after_statement: Callable[[Statement], None] = lambda statement: None
        self.display_formatter.format = lambda *thing, **how: ({}, {})  # type: ignore
        self.set_hook("show_in_pager", lambda *text, **how: None)
        # IPython's own functions, such as `display`, ask the class for the one shell.
        InteractiveShell._instance = MarkingShell._instance = self  # type: ignore[assignment]
        sys.path.append("")  # As in a kernel, modules beside the notebook can be imported.
        random.seed(0)
        fences.put_up()
        sys.addaudithook(self._allow_for_libraries)

    def run_numbered_cell(self, number: int, source: str) -> None:
        self.mishaps = [mishap for mishap in self.mishaps if mishap.cell != number]
        if self._may_run(Statement(number, 0)):
            importlib.invalidate_caches()  # The cell before may have written a module.
            with suppress(Exception):  # IPython's own book-keeping needs a sound sys.stdout.
                self.run_cell(source, store_history=True)

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> bool:
        """Run one statement, and say whether its cell ends here."""
        cell, number = self.statement.cell, self.statement.number + 1
        statement, failed = Statement(cell, number, code_obj.co_names), False
        if self._may_run(statement):
            failed = await super().run_code(code_obj, async_=async_)
            self.after_statement(statement)
        return failed and not any(m.passed_over for m in self.mishaps if m.cell == cell)

    def _may_run(self, statement: Statement) -> bool:
        self.statement = statement
        if statement in self.fatal:
            self.mishaps.append(Mishap(statement.cell, self.fatal[statement]))
            return False
        self.channel.begin(Stage(statement, self.seconds))
        return True

    def _allow_for_libraries(self, event: str, details: tuple[Any, ...]) -> None:
        if event == "import" and details[0].partition(".")[0] in self.unloaded:
            self.unloaded.remove(details[0].partition(".")[0])
            stage = self.channel.stage
            self.channel.begin(replace(stage, seconds=stage.seconds + LIBRARY_SECONDS))

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if IDLE_MAGICS.fullmatch(magic_name):
            return None
        return super().run_line_magic(magic_name, _once(magic_name, line), _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in ("bash", "sh", "cmd", "script"):
            fences.check_command(cell)
        return super().run_cell_magic(magic_name, _once(magic_name, line), cell)

    def showtraceback(self, exc_tuple: Any = None, *details: Any, **options: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self.mishaps.append(Mishap(self.statement.cell, error))

    def showsyntaxerror(self, *details: Any, **options: Any) -> None:
        self.showtraceback()

    def showindentationerror(self) -> None:
        self.showtraceback()

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, os.environ["MPLBACKEND"]

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen."""

    def ask_exit(self) -> None:
        """After `exit()`, a pupil's kernel starts again and they carry on."""


def _once(magic_name: str, line: str) -> str:
    """`%timeit` would repeat its code for seconds, to print a time that nobody reads."""
    if magic_name == "timeit":
        return "-n1 -r1 " + re.sub(r"^(\s*-[nr]\s*\d+)+", "", line)
    return line
