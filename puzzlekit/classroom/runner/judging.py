"""In a worker: run one notebook, and judge each answer wherever the pupil could have checked it.

Those points are: after the answer's own cell, at a `check` or `progress`, and at the end. The
worker sends a `Judgement` whenever it knows more.
"""

import builtins
import inspect
import json
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from puzzlekit.classroom.runner.pool import Channel, Ending, Stage, fill
from puzzlekit.classroom.runner.shell import NotebookShell, NotebookTask, Originals
from puzzlekit.course import checker, lessons, session
from puzzlekit.course.checking import advice
from puzzlekit.course.checking.definitions import (
    as_written,
    is_untouched,
    keep_lending,
    names_used,
    swapped,
)
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Example, Exercise, Function, Loader
from puzzlekit.course.guard import Trouble
from puzzlekit.course.values import from_data

DRAWING_SECONDS = 10
#: The checker counts lines, which does not stop one long call into C. An answer is ended if it
#: stays so long at one instruction, or takes so long in all. A larger budget of lines gets more.
STALL_SECONDS, ANSWER_SECONDS, LINES_A_SECOND = 12, 40, 200_000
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


@dataclass
class PassedOver:
    """A statement that could not run here, because it was refused or imports what is lacking."""

    note: str = ""
    module: str = ""


@dataclass
class HiddenResults:
    """What an answer did with the hidden cases, as JSON. Its worker cannot tell if it is right."""

    name: str
    results: str


@dataclass(kw_only=True)
class Judging(NotebookTask):
    """The task of running a notebook and judging the `wanted` answers in it."""

    sends: ClassVar = (Judgement, PassedOver, HiddenResults)
    wanted: list[str]
    course: Loader = lessons.kit
    pictures: bool = False
    explain: bool = True  # whether to look for the cause of a failure
    leave_out_display: bool = True
    #: For a second look: what the first found. The other answers are then not called, and any
    #: file that a cell deletes is put back before the next.
    known: dict[str, Judgement] = field(default_factory=dict)
    #: By exercise, as data: the arguments and the typed lines of each hidden case. Never a result.
    hidden_cases: dict[str, Any] = field(default_factory=dict)
    hidden_files: dict[str, bytes] = field(default_factory=dict)

    def prepare(self) -> None:
        super().prepare()
        _ = [each.examples for each in self.course().exercises() if each.name in self.wanted]

    def run(self, channel: Channel) -> None:
        Judge(self, channel).run()


@dataclass
class Comparing:
    """The task of judging an answer's `results` for the hidden cases. It runs no pupil's code."""

    sends: ClassVar = (Verdict,)
    course: Loader
    name: str
    examples: Any  # as data
    results: list[str]
    files: dict[str, bytes]

    def prepare(self) -> None:
        self.course()

    def run(self, channel: Channel) -> None:
        course, examples = self.course(), [Example(**each) for each in from_data(self.examples)]
        exercise = next(each for each in course.exercises() if each.name == self.name)
        fill(Path.cwd(), dict(course.lessons[exercise.lesson].files))
        channel.begin(Stage("comparing", stall=STALL_SECONDS))
        for results in self.results:
            verdict = checker.verdict_on(exercise, examples, json.loads(results))
            channel.send(replace(verdict, draw=None))


@dataclass
class Answer:
    """The latest definition of an exercise's function."""

    function: Function
    cell: int
    #: How the names that it uses stood when it was last judged.
    surroundings: object = None


class Judge(session.Session):
    """The session of a notebook that is being marked. It answers the notebook's own `check`."""

    def __init__(self, task: Judging, channel: Channel) -> None:
        super().__init__(task.course(), for_class=True)
        self.job, self.channel, self.notebook = task, channel, task.notebook
        self.exercises = {exercise.name: exercise for exercise in self.course.exercises()}
        self.answers: dict[str, Answer] = {}
        self.judgements: dict[str, Judgement] = {}  # of those answers that have been tried
        self.seen: dict[str, Function] = {}  # the last function of each name, answer or not
        self.reached: set[tuple[str, int]] = set()  # each name, with a cell that defined it
        self.tries: Counter[tuple[str, int]] = Counter()  # by name and cell
        self.shell = NotebookShell(task, channel)
        self.shell.after_statement = self._notice_definitions
        self.names: dict[str, Any] = self.shell.user_ns
        self.kit = Originals("puzzlekit", "builtins") if task.known else Originals("puzzlekit")

    def run(self) -> None:
        session.start(self)
        # The teacher's data files lie beside the notebook, in place of the pupil's copies.
        files = {n: c for each in self.course.lessons.values() for n, c in each.files.items()}
        for name, content in (files | self.job.hidden_files).items():
            with suppress(OSError):
                Path(name).unlink(missing_ok=True)
                fill(Path.cwd(), {name: content})
        self.shell.read_ahead(self.job.leave_out_display, needed=self.exercises)
        for number in self.notebook.code_cells:
            self._run_cell(number)
        self._judge_all()
        self._run_moved_cells()
        for name in filter(self._has_passed, self.job.hidden_cases):
            self._try(name, partial(self._send_hidden_results, name))  # A helper may have changed.
        self._send_failures()

    def check(self, function: Any, names: dict[str, Any]) -> Verdict:
        self._notice_definitions()
        function = as_written(function)
        given = function if isinstance(function, str) else getattr(function, "__name__", "")
        held = [name for name, answer in self.answers.items() if answer.function is function]
        name = next((name for name in [given, *held] if name in self.answers), "")
        if name and self.tries[name, self.shell.statement.cell] < MOST_CHECKS:
            self._judge(name, checked=True)
        if not (judgement := self.judgements.get(name) or self.job.known.get(name)):
            return Verdict("check", "not started", "")
        if judgement.verdict and (lent := judgement.verdict.lent):
            # As after a real check, the answer keeps the helpers that it passed with.
            self.names[name] = keep_lending(self.exercises[name], self.answers[name].function, lent)
        return replace(judgement.verdict)

    def progress(self, lesson: int | str | None, names: dict[str, Any]) -> None:
        self._notice_definitions()
        if max(self.tries.values(), default=0) <= 2 * MOST_CHECKS:
            self._judge_all()

    def use(self, course: object) -> None:
        """The teacher's cases count, and not the pupil's copy."""

    def _undo_harm(self) -> None:
        self.kit.restore()
        if self.job.known and not all((self.shell.root / n).exists() for n in self.job.files):
            self.shell.enter_folder()

    def _run_cell(self, number: int) -> None:
        self._undo_harm()
        self.shell.run_numbered_cell(number)
        self._judge_all(in_cell=number)

    def _run_moved_cells(self) -> None:
        """A cell may lie above one that it needs. The pupil would just have run it again."""
        tried: set[int] = set()
        while not all(map(self._has_passed, self.job.wanted)):
            waiting = {
                error.cell
                for error in self.shell.errors
                if isinstance(error.cause, NameError) and error.cause.name in self.names
            }
            if not waiting or waiting == tried:
                return
            tried = waiting
            for cell in sorted(waiting):
                if not any(self._is_settled(n, cell) for n in self.notebook.defined_in(cell)):
                    self._run_cell(cell)
            self._judge_all()

    def _is_settled(self, name: str, cell: int) -> bool:
        """Whether running a cell again would undo a later definition, or one that has passed."""
        defined = self.answers[name].cell if name in self.answers else 0
        return defined > cell or (defined == cell and self._has_passed(name))

    def _has_passed(self, name: str) -> bool:
        return name in self.judgements and bool(self.judgements[name].verdict)

    def _notice_definitions(self) -> None:
        statement = self.shell.statement
        from_kit = any(name.partition(".")[0] == "puzzlekit" for name in statement.uses)
        is_own = statement.cell in self.notebook.own
        for name in self.exercises.keys() & self.names.keys():
            function = as_written(self.names[name])
            if not callable(function) or function is self.seen.get(name):
                continue
            if is_own and not _is_blank(self.exercises[name], function, from_kit):
                self.answers[name] = Answer(function, statement.cell)
                self.judgements.pop(name, None)
            elif name in self.answers:  # What was handed out does not replace the pupil's work.
                self.names[name] = self.answers[name].function
            self.seen[name] = as_written(self.names[name])
            self.reached.add((name, statement.cell))

    def _judge_all(self, in_cell: int | None = None) -> None:
        for name in self.job.wanted:
            if name in self.answers and in_cell in (None, self.answers[name].cell):
                self._judge(name)

    def _judge(self, name: str, checked: bool = False) -> None:
        """Try an answer that has not passed yet, and report a pass or a verdict worth showing."""
        answer, before = self.answers[name], self.judgements.get(name)
        if self._has_passed(name) or (self.job.known and name not in self.job.wanted):
            return
        if before and before.costly and answer.surroundings == self._surroundings(answer):
            return
        explain = self.job.explain and (checked or not before)
        verdict, ending = self._try(name, partial(self._assess, name, explain))
        costly = bool(ending) or verdict.kind in COSTLY
        answer.surroundings = self._surroundings(answer)
        if before and not (verdict or checked):  # Show what the pupil saw, or would have seen.
            before.costly = costly
            return
        where = self.notebook.path, self.notebook.place(answer.cell), answer.cell
        self.judgements[name] = Judgement(verdict, *where, self._code(answer), ending, costly)
        self._send(self.judgements[name])
        if verdict and name in self.job.hidden_cases:
            self._try(name, partial(self._send_hidden_results, name))

    def _try(self, name: str, call: Callable[[], Any]) -> tuple[Any, Ending | None]:
        """Call an answer as a stage, unless that ended an earlier worker in the way given back."""
        cell, interrupted = self.shell.statement.cell, self.channel.stage
        self.tries[name, cell] += 1
        seconds = max(ANSWER_SECONDS, self.exercises[name].lines / LINES_A_SECOND)
        stall = STALL_SECONDS * seconds / ANSWER_SECONDS
        stage = Stage("answer", name, cell, self.tries[name, cell], seconds, stall)
        if ending := self.job.fatal.get(stage):
            return Verdict(name, "failed", ending.value), ending
        self.channel.begin(stage)
        self.kit.restore()
        try:
            return call(), None
        except BaseException as error:  # Even KeyboardInterrupt is the pupil's own doing here.
            return Verdict(name, "failed", advice.error_message(error)), None
        finally:
            self._undo_harm()
            self.channel.begin(interrupted)

    def _assess(self, name: str, explain: bool) -> Verdict:
        exercise, judgements = self.exercises[name], self.job.known | self.judgements
        costly = [name for name, judgement in judgements.items() if judgement.costly]
        # Earlier answers that hang or crash fail at once, so that the kit's take their place.
        hopeless = {e.name: _gives_up for e in exercise.earlier if e.answer and e.name in costly}
        with swapped(self.names, hopeless):
            return checker.assess(exercise, self.answers[name].function, explain)

    def _send_hidden_results(self, name: str) -> None:
        cases = [Example(c, typed=typed) for c, typed in from_data(self.job.hidden_cases[name])]
        data = checker.results(self.exercises[name], self.answers[name].function, cases)
        self.channel.send(HiddenResults(name, json.dumps(data)))

    def _surroundings(self, answer: Answer) -> object:
        values = {name: self.names.get(name) for name in names_used(answer.function)}
        return {
            name: (id(value), len(value) if isinstance(value, list | set | dict) else 0)
            for name, value in values.items()
        }

    def _code(self, answer: Answer) -> str:
        """The cell with the answer, or the function alone if that is in a script."""
        with suppress(Exception):
            function = inspect.unwrap(answer.function)
            if self.notebook.is_script or inspect.getfile(function).endswith(".py"):
                return inspect.getsource(function)
        return self.notebook.cells[answer.cell - 1]

    def _send(self, judgement: Judgement) -> None:
        verdict, code = replace(judgement.verdict, draw=None), judgement.code[:MOST_CODE_SHOWN]
        self.channel.send(replace(judgement, verdict=verdict, code=code))

    def _send_failures(self) -> None:
        """Tell of the cells that went wrong, and draw the failing cases."""
        for error in self.shell.errors:
            if isinstance(error.cause, ModuleNotFoundError):
                self.channel.send(PassedOver(module=str(error.cause.name)))
            elif refusal := error.refusal:
                place = self.notebook.place(error.cell)
                self.channel.send(PassedOver(f"{place}: A statement was passed over. {refusal}"))
        unpassed = [name for name in self.job.wanted if not self._has_passed(name)]
        failures = [failure for failure in map(self._failure, unpassed) if failure]
        for failure in failures:
            self._send(failure)
        for failure in failures if self.job.pictures else []:
            stage = Stage("picture", failure.verdict.name, seconds=DRAWING_SECONDS)
            if failure.verdict.draw and self.shell.may_begin(stage):
                with suppress(Exception):  # A wild answer may be impossible to draw.
                    picture = failure.verdict.draw()
                    self._send(replace(failure, picture=picture.png(), caption=picture.description))

    def _failure(self, name: str) -> Judgement | None:
        """What to say of an answer that did not pass. None if there is no trace of one."""
        answer, notebook = self.answers.get(name), self.notebook
        broken = [
            error
            for error in self.shell.errors
            if name in notebook.defined_in(error.cell) and (name, error.cell) not in self.reached
        ]
        if answer and (judgement := self.judgements.get(name)):
            used = names_used(answer.function) - self.exercises.keys() - vars(builtins).keys()
            suspects = broken + [
                error
                for error in self.shell.errors
                if error not in broken and (error.cell != answer.cell or error.passed_over)
                if used.intersection(re.findall(r"\w+", notebook.cells[error.cell - 1]))
            ]
            judgement.verdict.notes += [
                f"Cell {error.cell} went wrong, which may matter here. {error.told()[0]}"
                for error in suspects[:3]
            ]
            return judgement
        if not broken:
            return None
        cell = broken[-1].cell
        note = f"Cell {cell} did not get as far as defining `{name}`."
        verdict = Verdict(name, "failed", *broken[-1].told(), notes=[note])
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
