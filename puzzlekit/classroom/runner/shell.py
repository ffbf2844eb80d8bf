"""Run a notebook's cells in a worker with IPython itself, as Jupyter does, with nobody watching."""

import __future__

import ast
import dis
import importlib
import linecache
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from puzzlekit.classroom.runner import confinement, newer_python
from puzzlekit.classroom.runner.confinement import Refused
from puzzlekit.classroom.runner.display import display_statements, without_display
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.repeatable import seed_all_dice
from puzzlekit.classroom.runner.worker import Channel, Ending, Stage, fill
from puzzlekit.course.checking import advice
from puzzlekit.course.checking.verdict import Row

#: Loading a library is slow on some computers, so a statement that imports gets this much more.
IMPORT_SECONDS = 10
#: Magics that install, or that need a screen or a person. They do nothing here.
IDLE_MAGICS = re.compile(
    "pip|uv|conda|mamba|micromamba|gui|edit|debug|pdb|clear|less|more|man|autosave|qtconsole"
    "|connect_info"
)


@dataclass
class NotebookTask:
    """What each task that runs a notebook has."""

    notebook: Notebook
    files: dict[str, bytes]
    statement_seconds: float
    #: The stages that ended an earlier worker. They are passed over.
    fatal: dict[Stage, Ending] = field(default_factory=dict)

    def prepare(self) -> None:
        importlib.import_module("numpy.random")


@dataclass
class CellError:
    """Something that went wrong in a cell."""

    cell: int
    cause: BaseException | Ending

    @property
    def passed_over(self) -> bool:
        """Whether it may have worked for the pupil, so that the rest of its cell is still run."""
        return isinstance(self.cause, Ending) or any(
            isinstance(error, Refused | ModuleNotFoundError)
            or newer_python.is_lacking(repr(error.args))
            for error in self.chain()
        )

    def chain(self) -> list[BaseException]:
        """The error, and those that led to it."""
        errors = [self.cause] if isinstance(self.cause, BaseException) else []
        while errors and errors[-1].__context__ and len(errors) < 10:
            errors.append(errors[-1].__context__)
        return errors

    def told(self) -> tuple[str, list[Row]]:
        """In words, with the pupil's line."""
        cause = self.cause
        if isinstance(cause, Ending):
            return cause.value, []
        if not isinstance(cause, SyntaxError):
            return advice.error_message(cause), advice.learners_line(cause)
        line = cause.text or linecache.getline(cause.filename or "", cause.lineno or 0)
        rows = [(f"Your line {cause.lineno}", line.strip()[:200])] if line else []
        kind = type(cause).__name__.replace("_IncompleteInputError", "SyntaxError")  # newer Pythons
        return f"Python cannot read this code: `{kind}: {cause.msg}`.", rows


class NotebookShell(InteractiveShell):
    """IPython without a screen. Each top-level statement is a stage."""

    def __init__(self, task: NotebookTask, channel: Channel) -> None:
        super().__init__(config=Config(HistoryManager={"enabled": False, "hist_file": ":memory:"}))
        self.task, self.channel, self.root = task, channel, Path.cwd()
        self.statement = Stage("statement")
        self.errors: list[CellError] = []
        self.after_statement: Callable[[], None] = lambda: None
        self.left_out: dict[int, set[int]] = {}
        self.display_formatter.format = lambda *thing, **how: ({}, {})  # type: ignore
        self.set_hook("show_in_pager", lambda *text, **how: None)
        self.ast_transformers.append(self)  # type: ignore[arg-type]
        self.input_transformers_post.append(_in_older_syntax)
        if newer_python.IS_OLDER:  # From Python 3.14 on, a wrong type hint is no error.
            self.compile.flags |= __future__.annotations.compiler_flag
        # IPython's own functions, such as `display`, ask the class for the one shell.
        InteractiveShell._instance = NotebookShell._instance = self  # type: ignore[assignment]
        sys.path.append("")  # As in a kernel, modules beside the notebook can be imported.
        if task.notebook.is_script:
            self.user_ns["__file__"] = str(self.root / task.notebook.path)
        newer_python.supply_functions()
        seed_all_dice()
        self.enter_folder()

    def enter_folder(self) -> None:
        """Put back any file that was deleted, and go to where the notebook lies."""
        with suppress(OSError):  # Its name may be too long for this system.
            fill(self.root, self.task.files)
            os.chdir((self.root / self.task.notebook.path).parent)

    def read_ahead(self, leave_out_display: bool, needed: Iterable[str]) -> None:
        """Look over all the code first. That is a stage too, as code can crash Python's parser."""
        if not self.may_begin(Stage("statement", seconds=2 * IMPORT_SECONDS)):
            return
        for module in (self.root / name for name in self.task.files if name.endswith(".py")):
            with suppress(OSError, ValueError):
                text = module.read_text(encoding="utf-8")
                if (older := newer_python.in_older_syntax(text)) != text:
                    module.write_text(older, encoding="utf-8")
        cells = {}
        for number, source in enumerate(self.task.notebook.cells, start=1):
            with suppress(Exception):  # The cell's own turn will show what is wrong.
                cells[number] = ast.parse(self.transform_cell(source))
        if leave_out_display:
            self.left_out = display_statements(cells, self.task.notebook.displays, needed)

    def run_numbered_cell(self, number: int) -> None:
        self.errors = [error for error in self.errors if error.cell != number]
        source = self.task.notebook.cells[number - 1]
        if source.strip() and self._may_run(number, 0):  # Statement 0 is the reading of the cell.
            importlib.invalidate_caches()  # The cell before may have written a module.
            with suppress(Exception):  # IPython's own book-keeping needs a sound sys.stdout.
                self.run_cell(source, store_history=True)

    def may_begin(self, stage: Stage) -> bool:
        if stage in self.task.fatal:
            return False
        self.channel.begin(stage)
        return True

    def _may_run(self, cell: int, number: int, uses: tuple[str, ...] = (), more: float = 0) -> bool:
        seconds = self.task.statement_seconds + more
        self.statement = Stage("statement", "", cell, number, seconds, uses=uses)
        if ending := self.task.fatal.get(self.statement):
            self.errors.append(CellError(cell, ending))
        return self.may_begin(self.statement)

    # The rest is called by IPython.

    def visit(self, cell: ast.Module) -> ast.Module:
        if self.statement.number == 0:  # Later, this would be code inside a magic.
            lines = self.left_out.get(self.statement.cell, set())
            alone = {n for n in lines if sum(each.lineno == n for each in cell.body) == 1}
            cell.body = [without_display(s) if s.lineno in alone else s for s in cell.body]
        return cell

    async def run_code(
        self, code_obj: CodeType, result: Any = None, *, async_: bool = False
    ) -> bool:
        """Run one statement, and say whether its cell ends here."""
        cell, failed = self.statement.cell, False
        more = IMPORT_SECONDS if dis.opmap["IMPORT_NAME"] in code_obj.co_code[::2] else 0
        if self._may_run(cell, self.statement.number + 1, code_obj.co_names, more):
            failed = await super().run_code(code_obj, async_=async_)
            self.after_statement()
        return failed and not any(e.passed_over for e in self.errors if e.cell == cell)

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if IDLE_MAGICS.fullmatch(magic_name):
            return None
        return super().run_line_magic(magic_name, _once(magic_name, line), _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        return super().run_cell_magic(magic_name, _once(magic_name, line), cell)

    def system(self, *command: Any, **options: Any) -> NoReturn:  # type: ignore[override]
        raise Refused(confinement.PROGRAMS)

    getoutput = system  # type: ignore[assignment]

    def showtraceback(self, exc_tuple: Any = None, *details: Any, **options: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self.errors.append(CellError(self.statement.cell, error))

    def showsyntaxerror(self, *details: Any, **options: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "Agg"

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen."""

    def ask_exit(self) -> None:
        """After `exit()`, a pupil's kernel starts again and they carry on."""


def _in_older_syntax(lines: list[str]) -> list[str]:
    return newer_python.in_older_syntax("".join(lines)).splitlines(keepends=True)


def _once(magic_name: str, line: str) -> str:
    """`%timeit` would repeat its code for seconds, to print a time that nobody reads."""
    if magic_name == "timeit":
        return "-n1 -r1 " + re.sub(r"^(\s*-[nr]\s*\d+)+", "", line)
    return line
