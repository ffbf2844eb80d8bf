"""Run one notebook, and judge each answer wherever the pupil could have checked it.

Those points are: after the answer's own cell, at a `check` or `progress`, and at the end. All of
this happens in a worker process, which sends a `Judgement` whenever it knows more.
"""

import inspect
import os
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from puzzlekit.classroom.runner import mishaps
from puzzlekit.classroom.runner.mending import Originals
from puzzlekit.classroom.runner.notebooks import Notebook, without_showpiece
from puzzlekit.classroom.runner.scratch import fill
from puzzlekit.classroom.runner.shell import MarkingShell
from puzzlekit.classroom.runner.stages import Channel, Ending, Stage, Statement
from puzzlekit.course import lessons, session
from puzzlekit.course.checker import assess
from puzzlekit.course.checking import advice, helpers
from puzzlekit.course.checking.definitions import code_of, is_untouched, names_used, swapped
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.courses import Loader
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.course.guard import Trouble

STATEMENT_SECONDS = 5
DRAWING_SECONDS = 10
#: The checker stops ordinary loops itself, but not one long call into C. An answer that stays at
#: one instruction for this many times its allowance for a case has failed, and is ended.
STALL_FACTOR = 6
#: The same for a whole check, in case an answer gets out of the checker's hands in another way.
SLOWDOWN = 5
STUCK_FACTOR = 15 * SLOWDOWN
COSTLY = (Trouble.TOO_SLOW, Trouble.TOO_BIG, Trouble.FLOOD)
#: A `check` in a loop is believed after this many rounds.
MOST_CHECKS = 3
MOST_CODE_SHOWN = 10_000  # characters


@dataclass
class Judgement:
    """A verdict on one definition of an answer, with what a report shows beside it."""

    verdict: Verdict
    path: str
    place: str  # such as "mine.ipynb, cell 3"
    cell: int  # 0 if the cell broke before the definition
    code: str
    ending: Ending | None = None
    #: It failed by hanging or crashing, so it is not called more often than need be.
    costly: bool = False
    picture: bytes = b""  # the failing case, as a PNG
    caption: str = ""


@dataclass(frozen=True)
class Trial:
    """One judging of one answer: the `number`th of that name during a cell."""

    name: str
    cell: int
    number: int


@dataclass(frozen=True)
class Lacked:
    """A module that the pupil imports and this computer does not have."""

    module: str


@dataclass
class Judging:
    """The task of running a notebook and judging the `wanted` answers in it."""

    notebook: Notebook
    files: dict[str, bytes]
    wanted: list[str]
    pictures: bool = False
    #: Whether to look for the cause of a failure.
    explain: bool = True
    #: Whether to run the kit's own pictures and experiments, which take most of a notebook's time.
    showpieces: bool = False
    statement_seconds: float = STATEMENT_SECONDS
    #: The stages that ended an earlier process.
    fatal: dict[Any, Ending] = field(default_factory=dict)
    #: For a second look: what the first found. The other answers are then not called, and any
    #: file that a cell deletes is put back before the next.
    known: dict[str, Judgement] = field(default_factory=dict)
    course: Loader = lessons.kit

    def prepare(self) -> None:
        without_showpiece("")
        for exercise in self.course().exercises():
            if exercise.name in self.wanted:
                _ = exercise.examples

    def run(self, channel: Channel) -> None:
        Judge(self, channel).run()


@dataclass
class Answer:
    """The latest definition of an exercise's function."""

    function: Function
    cell: int
    judgement: Judgement | None = None
    #: How the names that it uses stood when it was last judged.
    surroundings: object = None


class MarkingSession(session.Session):
    def __init__(self, judge: "Judge") -> None:
        super().__init__(judge.task.course())
        self.judge = judge

    def check(self, function: Any, names: dict[str, Any]) -> Verdict:
        return self.judge.check(function)

    def progress(self, lesson: int | str | None, names: dict[str, Any]) -> None:
        self.judge.progress()

    def use(self, course: object) -> None:
        """The teacher's cases count, and not the pupil's copy."""


class Judge:
    def __init__(self, task: Judging, channel: Channel) -> None:
        self.task, self.channel, self.notebook = task, channel, task.notebook
        self.exercises = {exercise.name: exercise for exercise in task.course().exercises()}
        self.answers: dict[str, Answer] = {}
        self.seen: dict[str, Function] = {}  # the last function of each name, answer or not
        self.reached: set[tuple[str, int]] = set()  # each name, with a cell that defined it
        self.trials: Counter[tuple[str, int]] = Counter()
        self.root = Path.cwd()
        self._enter_folder()
        self.shell = MarkingShell(channel, task.statement_seconds, task.fatal)
        self.shell.after_statement = self._notice_definitions
        self.names: dict[str, Any] = self.shell.user_ns
        if self.notebook.is_script:
            self.names["__file__"] = str(self.root / self.notebook.path)
        session.start(MarkingSession(self))
        self.kit = Originals("puzzlekit", "builtins") if task.known else Originals("puzzlekit")

    def run(self) -> None:
        for number, source in enumerate(self.notebook.cells, start=1):
            if source.strip():
                self._run_cell(number)
        self._judge_all()
        self._run_moved_cells()
        self._explain_failures()

    def check(self, function: Any) -> Verdict:
        """Stands in for the pupil's `check`."""
        self._notice_definitions(self.shell.statement)
        function = helpers.as_written(function)
        given = function if isinstance(function, str) else getattr(function, "__name__", "")
        held = [name for name, answer in self.answers.items() if answer.function is function]
        name = next((name for name in [given, *held] if name in self.answers), "")
        if not name:
            return Verdict("check", "not started", "")
        if self.trials[name, self.shell.statement.cell] < MOST_CHECKS:
            self._judge(name, checked=True)
        judgement = self.answers[name].judgement or self.task.known.get(name)
        if (
            judgement and judgement.verdict and judgement.verdict.lent
        ):  # It goes on working on its loans.
            self.names[name] = helpers.keep_lending(
                self.exercises[name], self.answers[name].function, judgement.verdict.lent
            )
        return replace(judgement.verdict) if judgement else Verdict(name, "not started", "")

    def progress(self, *lesson: object, **options: object) -> None:
        """Stands in for the pupil's `progress`."""
        self._notice_definitions(self.shell.statement)
        if max(self.trials.values(), default=0) <= 2 * MOST_CHECKS:
            self._judge_all()

    def _enter_folder(self) -> None:
        fill(self.root, self.task.files)
        with suppress(OSError):  # Its name may be too long for this system.
            os.chdir((self.root / self.notebook.path).parent)

    def _mend(self) -> None:
        self.kit.restore()
        if self.task.known and not all((self.root / name).exists() for name in self.task.files):
            self._enter_folder()

    def _run_cell(self, number: int) -> None:
        self._mend()
        source = self.notebook.cells[number - 1]
        source = source if self.task.showpieces else without_showpiece(source)
        self.shell.run_numbered_cell(number, source)
        for name in self.task.wanted:
            if name in self.answers and self.answers[name].cell == number:
                self._judge(name)

    def _run_moved_cells(self) -> None:
        """A cell may lie above one that it needs. The pupil would just have run it again."""
        tried: set[int] = set()
        while not all(map(self._has_passed, self.task.wanted)):
            waiting = {
                mishap.cell
                for mishap in self.shell.mishaps
                if isinstance(mishap.cause, NameError) and mishap.cause.name in self.names
            }
            if not waiting or waiting == tried:
                return
            tried = waiting
            for number in sorted(waiting):
                if not any(
                    self._is_settled(name, number) for name in self.notebook.defined_in(number)
                ):
                    self._run_cell(number)
            self._judge_all()

    def _is_settled(self, name: str, cell: int) -> bool:
        """Whether running a cell again would undo a later definition, or one that has passed."""
        answer = self.answers.get(name)
        return (
            answer is not None
            and answer.cell >= cell
            and (answer.cell > cell or self._has_passed(name))
        )

    def _has_passed(self, name: str) -> bool:
        answer = self.answers.get(name)
        return bool(answer and answer.judgement and answer.judgement.verdict)

    def _notice_definitions(self, statement: Statement) -> None:
        from_kit = any(name.partition(".")[0] == "puzzlekit" for name in statement.names)
        for name in self.exercises.keys() & self.names.keys():
            function, answer = helpers.as_written(self.names[name]), self.answers.get(name)
            if not callable(function) or function is self.seen.get(name):
                continue
            if statement.cell in self.notebook.own and not _is_blank(
                self.exercises[name], function, from_kit
            ):
                self.answers[name] = Answer(function, statement.cell)
            elif answer:  # What was handed out does not replace the pupil's work.
                self.names[name] = answer.function
            self.seen[name] = helpers.as_written(self.names[name])
            self.reached.add((name, statement.cell))

    def _judge_all(self) -> None:
        for name in self.task.wanted:
            if name in self.answers:
                self._judge(name)

    def _judge(self, name: str, checked: bool = False) -> None:
        """Try an answer that has not passed yet, and report a pass or a verdict worth showing."""
        answer = self.answers[name]
        before = answer.judgement
        if self._has_passed(name) or (self.task.known and name not in self.task.wanted):
            return
        if before and before.costly and answer.surroundings == self._surroundings(answer):
            return
        cell = self.shell.statement.cell
        self.trials[name, cell] += 1
        trial = Trial(name, cell, self.trials[name, cell])
        ending = self.task.fatal.get(trial)
        if ending:
            verdict = Verdict(name, "failed", ending.value)
        else:
            verdict = self._try(trial, answer, explain=checked or not before)
        costly = bool(ending) or verdict.kind in COSTLY
        answer.surroundings = self._surroundings(answer)
        if before and not (verdict or checked):  # Show what the pupil saw, or would have seen.
            before.costly = costly
            return
        path, place = self.notebook.path, self.notebook.place(answer.cell)
        answer.judgement = Judgement(
            verdict, path, place, answer.cell, self._code(answer), ending, costly
        )
        self._send(answer.judgement)

    def _try(self, trial: Trial, answer: Answer, explain: bool) -> Verdict:
        exercise, interrupted = self.exercises[trial.name], self.channel.stage
        limits = STUCK_FACTOR * exercise.lines / 500_000, STALL_FACTOR * exercise.lines / 500_000
        self.channel.begin(Stage(trial, *limits, SLOWDOWN))
        self.kit.restore()
        try:
            with swapped(self.names, self._hopeless_helpers(exercise)):
                return assess(exercise, answer.function, explain and self.task.explain)
        except BaseException as error:  # Even KeyboardInterrupt is the pupil's own doing here.
            return Verdict(trial.name, "failed", advice.error_message(error))
        finally:
            self._mend()
            self.channel.begin(interrupted)

    def _hopeless_helpers(self, exercise: Exercise) -> dict[str, Function]:
        """Stand-ins for earlier answers that hang or crash, so that ours are lent at once."""
        judgements = self.task.known | {
            n: a.judgement for n, a in self.answers.items() if a.judgement
        }
        lendable = [earlier.name for earlier in exercise.earlier if earlier.answer]
        return {
            name: _gives_up for name in lendable if name in judgements and judgements[name].costly
        }

    def _surroundings(self, answer: Answer) -> object:
        values = {name: self.names.get(name) for name in names_used(answer.function)}
        return {
            name: (id(value), len(value) if isinstance(value, list | set | dict) else 0)
            for name, value in values.items()
        }

    def _code(self, answer: Answer) -> str:
        """The cell with the answer, or the function alone if that is in a script."""
        code = self.notebook.cells[answer.cell - 1]
        compiled = code_of(answer.function)
        if self.notebook.is_script or (compiled and compiled.co_filename.endswith(".py")):
            with suppress(Exception):
                code = inspect.getsource(answer.function)
        return code

    def _send(self, judgement: Judgement) -> None:
        verdict = replace(judgement.verdict, draw=None)
        self.channel.send(
            replace(judgement, verdict=verdict, code=judgement.code[:MOST_CODE_SHOWN])
        )

    def _explain_failures(self) -> None:
        """Tell of the cells that went wrong, and draw the failing cases."""
        for mishap in self.shell.mishaps:
            if isinstance(mishap.cause, ModuleNotFoundError):
                self.channel.send(Lacked(str(mishap.cause.name)))
        failures = [self._failure(name) for name in self.task.wanted if not self._has_passed(name)]
        for judgement in filter(None, failures):
            self._send(judgement)
        for judgement in filter(None, failures):
            drawing = ("drawing", judgement.verdict.name)
            if self.task.pictures and judgement.verdict.draw and drawing not in self.task.fatal:
                self.channel.begin(Stage(drawing, DRAWING_SECONDS))
                with suppress(Exception):  # A wild answer may be impossible to draw.
                    picture = judgement.verdict.draw()
                    self._send(
                        replace(judgement, picture=picture.png(), caption=picture.description)
                    )

    def _failure(self, name: str) -> Judgement | None:
        """What to say of an answer that did not pass. None if there is no trace of one."""
        answer = self.answers.get(name)
        broken = [
            mishap
            for mishap in self.shell.mishaps
            if name in self.notebook.defined_in(mishap.cell)
            if (name, mishap.cell) not in self.reached
        ]
        if answer and answer.judgement:
            used = names_used(answer.function) - self.exercises.keys()
            others = [m for m in self.shell.mishaps if m.cell != answer.cell or m.passed_over]
            answer.judgement.verdict.notes += mishaps.notes(broken, others, used, self.notebook)
            return answer.judgement
        if not broken:
            return None
        notebook, cell = self.notebook, broken[-1].cell
        verdict = mishaps.never_defined(name, broken[-1], notebook)
        return Judgement(verdict, notebook.path, notebook.place(cell), 0, notebook.cells[cell - 1])


def _gives_up(*case: object) -> None:
    raise RuntimeError


def _is_blank(exercise: Exercise, function: Function, imported_from_kit: bool) -> bool:
    """Whether a function is nobody's answer: empty, as handed out, or imported from the kit."""
    try:
        kits = imported_from_kit and function.__module__.startswith("puzzlekit")
        return kits or is_untouched(exercise, function)
    except Exception:  # Any object can be callable.
        return False
