"""Run a notebook's cells in a worker with IPython itself, as Jupyter does, with nobody watching."""

import __future__

import ast
import dis
import importlib
import linecache
import os
import random
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

import numpy.random
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from puzzlekit.classroom.runner import newer_python
from puzzlekit.classroom.runner.confinement import PROGRAMS, Refused
from puzzlekit.classroom.runner.newer_python import in_older_syntax
from puzzlekit.classroom.runner.notebooks import Notebook, display_lines
from puzzlekit.classroom.runner.pool import Channel, Ending, Run, Runner, Stage, Task, fill
from puzzlekit.course import lessons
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
class NotebookTask(Task):
    """What each task that runs a notebook has."""

    notebook: Notebook
    files: dict[str, bytes]
    statement_seconds: float
    #: The stages that ended an earlier worker. They are passed over.
    fatal: dict[Stage, Ending] = field(default_factory=dict)

    def prepare(self) -> None:
        lessons.kit()

    def runs(self, runner: Runner, seconds: float) -> Iterator[Run]:
        """Run it again and again, until it ends well or has had so many `seconds` in all."""
        while True:
            run = runner.run(self, seconds)
            seconds -= run.seconds
            if run.ending and seconds <= 0:
                run.ending = Ending.OUT_OF_TIME
            is_last = run.ending in (None, Ending.OUT_OF_TIME) or run.last in self.fatal
            if run.ending:
                self.fatal.setdefault(run.last, run.ending)
            yield run
            if is_last:
                return


@dataclass
class CellError:
    """Something that went wrong in a cell."""

    cell: int
    cause: BaseException | Ending

    @property
    def refusal(self) -> Refused | None:
        """The confinement's error, which a library may have turned into one of its own."""
        error: object = self.cause
        for _ in range(10):
            if isinstance(error, Refused):
                return error
            error = getattr(error, "__context__", None)
        return None

    @property
    def passed_over(self) -> bool:
        """Whether it may have worked for the pupil, so that the rest of its cell is still run."""
        if isinstance(self.cause, Ending | ModuleNotFoundError) or self.refusal:
            return True
        return newer_python.is_lacking(repr(self.cause.args))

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
        self.left_out: set[tuple[int, int]] = set()  # by cell and line
        self.display_formatter.format = lambda *thing, **how: ({}, {})  # type: ignore
        self.set_hook("show_in_pager", lambda *text, **how: None)
        self.ast_transformers.append(self)  # type: ignore[arg-type]
        self.input_transformers_post.append(
            lambda lines: in_older_syntax("".join(lines)).splitlines(keepends=True)
        )
        if newer_python.IS_OLDER:  # From Python 3.14 on, a wrong type hint is no error.
            self.compile.flags |= __future__.annotations.compiler_flag
        # IPython's own functions, such as `display`, ask the class for the one shell.
        InteractiveShell._instance = NotebookShell._instance = self  # type: ignore[assignment]
        sys.path.append("")  # As in a kernel, modules beside the notebook can be imported.
        if task.notebook.is_script:
            self.user_ns["__file__"] = str(self.root / task.notebook.path)
        newer_python.supply_functions()
        _seed_all_dice()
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
                if (older := in_older_syntax(text)) != text:
                    module.write_text(older, encoding="utf-8")
        code = [""] * len(self.task.notebook.cells)
        for place, source in enumerate(self.task.notebook.cells if leave_out_display else []):
            with suppress(Exception):  # The cell's own turn will show what is wrong.
                python = self.transform_cell(source)
                compile(python, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
                code[place] = python
        with suppress(RecursionError, SyntaxError):
            self.left_out = display_lines(code, self.task.notebook.displays, set(needed))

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
        """Leave out what only shows something. The test of an `if check(...):` is still made."""
        for place, each in enumerate(cell.body):
            # After statement 0, this would be code inside a magic.
            if self.statement.number == 0 and (self.statement.cell, each.lineno) in self.left_out:
                test = each.test if isinstance(each, ast.If) else ast.Constant(None)
                is_check = re.search(r"\b(check|progress)\(", ast.unparse(test))
                stand_in = ast.Expr(test) if is_check else ast.Pass()
                cell.body[place] = ast.copy_location(stand_in, each)
        return cell

    async def run_code(self, code_obj: CodeType, result: Any = None, **options: Any) -> bool:
        """Run one statement, and say whether its cell ends here."""
        cell, failed = self.statement.cell, False
        more = IMPORT_SECONDS if dis.opmap["IMPORT_NAME"] in code_obj.co_code[::2] else 0
        if self._may_run(cell, self.statement.number + 1, code_obj.co_names, more):
            failed = await super().run_code(code_obj, **options)
            self.after_statement()
        return failed and not any(e.passed_over for e in self.errors if e.cell == cell)

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if IDLE_MAGICS.fullmatch(magic_name):
            return None
        return super().run_line_magic(magic_name, _once(magic_name, line), _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        return super().run_cell_magic(magic_name, _once(magic_name, line), cell)

    def system(self, *command: Any, **options: Any) -> NoReturn:  # type: ignore[override]
        raise Refused(PROGRAMS)

    def showtraceback(self, exc_tuple: Any = None, *details: Any, **options: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self.errors.append(CellError(self.statement.cell, error))

    def showsyntaxerror(self, *details: Any, **options: Any) -> None:
        self.showtraceback()

    getoutput, showindentationerror = system, showsyntaxerror  # type: ignore[assignment]

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "Agg"

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen."""

    def ask_exit(self) -> None:
        """After `exit()`, a pupil's kernel starts again and they carry on."""


def _once(magic_name: str, line: str) -> str:
    """`%timeit` would repeat its code for seconds, to print a time that nobody reads."""
    if magic_name == "timeit":
        return "-n1 -r1 " + re.sub(r"^(\s*-[nr]\s*\d+)+", "", line)
    return line


def _seed_all_dice() -> None:
    """Seed the shared dice, and any that ask the system for a seed, as `default_rng()` does."""
    source, plain_seed = random.Random(0), random.Random.seed

    def seed(dice: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(dice, source.getrandbits(64) if a is None else a, version)

    # numpy, `secrets` and `SystemRandom` all get their seeds through `random._urandom`.
    os.urandom = vars(random)["_urandom"] = source.randbytes  # type: ignore[assignment]
    random.Random.seed = seed  # type: ignore[assignment]
    random.seed = random.seed.__self__.seed  # type: ignore[attr-defined]
    random.seed(0)
    numpy.random.seed(0)


class Originals:
    """The functions, classes and constants of some packages, as they are before any patch."""

    def __init__(self, *packages: str) -> None:
        modules = [m for name, m in list(sys.modules.items()) if name.split(".")[0] in packages]
        inside = {id(value): value for module in modules for value in vars(module).values()}
        ours = [each for each in inside.values() if _is_the_kits(each)]  # such as a class or a grid
        self.originals = [(owner, _fixed_parts(owner)) for owner in modules + ours]

    def restore(self) -> None:
        for owner, parts in self.originals:
            present = owner.__dict__  # `vars` itself may have been patched.
            for name, part in parts.items():
                if part is None:
                    present.pop(name, None)
                elif present.get(name) is not part:
                    setattr(owner, name, part)


def _is_the_kits(value: object) -> bool:
    kind = value if isinstance(value, type) else type(value)
    return kind.__module__.startswith("puzzlekit.") and hasattr(value, "__dict__")


def _fixed_parts(owner: Any) -> dict[str, Any]:
    """What should stay as it is. None stands for a method that an object must not hide."""
    if not isinstance(owner, type | ModuleType):
        members = (member for kind in type(owner).__mro__ for member in vars(kind).items())
        return {name: vars(owner).get(name) for name, each in members if type(each) is FunctionType}
    return {
        name: value
        for name, value in vars(owner).items()
        if value is not None
        and (callable(value) or name.isupper() or isinstance(value, property | ModuleType))
    }
