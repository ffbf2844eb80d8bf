"""Run one pupil's notebooks, and keep the best of their answers."""

import builtins
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from puzzlekit.classroom.runner.judging import Judgement, Judging, Lacked, Trial
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.classroom.runner.stages import Ending, Statement
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.courses import Loader
from puzzlekit.course.guard import Trouble
from puzzlekit.course.lessons import kit
from puzzlekit.text.words import listing

#: The time for one statement, when a slow one may be what a failing answer lacks.
PATIENT_SECONDS = 30
FAILS_HIDDEN = (
    "Your function is right on the cases that `check` tries, but not on one that your teacher has "
    "kept back. Does it work for everything that the task allows, such as the smallest input?"
)
NOT_TRIED = "Your function is right on the cases that `check` tries, but time ran out for the rest."


@dataclass
class Findings:
    """What one pupil's notebooks gave for the exercises of one course."""

    #: One for each exercise that was asked for.
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    #: One for each exercise that has a trace of an answer.
    judgements: dict[str, Judgement] = field(default_factory=dict)
    #: What may have cost marks, besides wrong answers.
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    #: False if the failures say nothing about the pupil. The last of the problems says why.
    marked: bool = True
    #: How answers failed on a teacher's hidden cases. These are never for the pupil's page.
    hidden_failures: list[Verdict] = field(default_factory=list)


def judge_work(
    runner: Runner,
    notebooks: list[Notebook],
    files: dict[str, bytes],
    course: Loader,
    exercises: list[str],
    *,
    unread: Sequence[str] = (),
    pictures: bool = False,
    with_hidden: Loader | None = None,
) -> Findings:
    """Judge some `exercises` of a course, in the notebooks of one pupil.

    `unread` says which of the pupil's files could not be read, and starts the list of problems.
    `with_hidden` is the same course with a teacher's hidden cases after the others.
    """
    first = Sitting(notebooks, files, runner, runner.seconds, pictures, course)
    pupil = first.mark(unread, exercises)
    hidden = {each.name: each.hidden for each in course().exercises() if each.name in exercises}
    passed = [name for name, count in hidden.items() if count and pupil.verdicts[name]]
    if with_hidden and passed:
        sitting = Sitting(notebooks, files, runner, runner.seconds, False, with_hidden)
        for name, strict in sitting.mark(unread, passed).verdicts.items():
            verdict = pupil.verdicts[name]
            if strict:
                verdict.message = f"{strict.message} That includes {hidden[name]} hidden."
            else:
                verdict.status = "failed"
                verdict.message = NOT_TRIED if strict.status == "not started" else FAILS_HIDDEN
                pupil.hidden_failures.append(strict)
        if sitting.out_of_time:
            pupil.problems.append(Ending.OUT_OF_TIME.value)
    return pupil


@dataclass
class Sitting:
    """The marking of one pupil, who has so many seconds for all of their notebooks."""

    notebooks: list[Notebook]
    files: dict[str, bytes]
    runner: Runner
    seconds: float
    pictures: bool
    course: Loader = kit
    lacked: set[str] = field(default_factory=set)
    out_of_time: bool = False

    def mark(self, unread: Sequence[str], exercises: list[str]) -> Findings:
        tasks = [
            Judging(notebook, self.files, wanted, self.pictures, course=self.course)
            for notebook in self.notebooks
            if (wanted := notebook.may_define(exercises))
        ]
        found = [(task, self._look(task)) for task in tasks]
        for look_again in (self._look_alone, self._look_patiently):
            for task, judgements in found:
                passed = {name for _, each in found for name in each if each[name].verdict}
                look_again(task, judgements, [name for name in judgements if name not in passed])

        pupil = Findings(problems=list(unread))
        pupil.marked = any(judgements for _, judgements in found) or (
            bool(self.notebooks) and not unread
        )
        for task, judgements in found:
            pupil.problems += _endings(task, judgements)
        _keep_the_best(pupil, [judgements for _, judgements in found])
        if self.out_of_time and not any(Ending.OUT_OF_TIME in t.fatal.values() for t in tasks):
            pupil.problems.append(Ending.OUT_OF_TIME.value)
        self._explain_zeros(pupil, exercises)
        return pupil

    def _look(self, task: Judging) -> dict[str, Judgement]:
        """Run a notebook to its end, starting afresh without any stage that ends the process."""
        judgements: dict[str, Judgement] = {}
        while not self.out_of_time:
            run = self.runner.run(task, self.seconds)
            self.seconds -= run.seconds
            for message in run.messages:
                if isinstance(message, Lacked):
                    self.lacked.add(message.module)
                elif (
                    isinstance(message, Judgement) and (name := message.verdict.name) in task.wanted
                ):
                    # After a fresh start, an earlier definition comes by again.
                    judgements[name] = max(
                        message, judgements.get(name, message), key=lambda f: f.cell
                    )
            if run.ending is None or run.last in task.fatal:
                break
            task.fatal[run.last] = run.ending
            self.out_of_time = run.ending is Ending.OUT_OF_TIME
        return judgements

    def _look_alone(
        self, task: Judging, judgements: dict[str, Judgement], failed: list[str]
    ) -> None:
        """Give each failing answer a process of its own, where no other can have done it harm."""
        hung = {stage: why for stage, why in task.fatal.items() if why is not Ending.CRASHED}
        for name in failed:
            if not judgements[name].costly or judgements[name].ending is Ending.CRASHED:
                alone = replace(task, wanted=[name], fatal=dict(hung))
                # An error may come of a name that only a showpiece defines.
                alone.showpieces = judgements[name].verdict.kind == Trouble.ERROR
                self._look_again(alone, judgements)

    def _look_patiently(
        self, task: Judging, judgements: dict[str, Judgement], failed: list[str]
    ) -> None:
        """Wait longer for a slow statement, unless it only calls a failing answer or built-ins."""
        slow = [
            stage
            for stage, why in task.fatal.items()
            if isinstance(stage, Statement) and why is Ending.STUCK
            if set(stage.names) - vars(builtins).keys() and not set(stage.names) & set(failed)
        ]
        hopeful = [name for name in failed if not judgements[name].costly]
        if slow and hopeful:
            fatal = {stage: why for stage, why in task.fatal.items() if stage not in slow}
            patient = replace(task, wanted=hopeful, fatal=fatal, statement_seconds=PATIENT_SECONDS)
            judgements.update(self._look(replace(patient, known=dict(judgements))))
            task.fatal = task.fatal if self.out_of_time else fatal

    def _look_again(self, task: Judging, judgements: dict[str, Judgement]) -> None:
        found = self._look(replace(task, known=dict(judgements), pictures=False, explain=False))
        judgements.update(
            {name: judgement for name, judgement in found.items() if judgement.verdict}
        )

    def _explain_zeros(self, pupil: Findings, exercises: list[str]) -> None:
        failing = any(not judgement.verdict for judgement in pupil.judgements.values())
        if self.lacked and (failing or not pupil.judgements):
            modules = listing(sorted(self.lacked))
            pupil.problems.append(f"The work imports {modules}, which marking does not have.")
        if not pupil.judgements and any(each.quiz_versions() for each in self.notebooks):
            pupil.problems.append("This is a quiz, which is marked with --quiz and its key.")
            pupil.marked = False
        if pupil.marked and not pupil.judgements and not pupil.problems:
            if any(notebook.own for notebook in self.notebooks):
                pupil.problems.append("No function has the name of an exercise that was set.")
            else:
                pupil.notes.append("The notebooks are still as they were handed out.")
        missing = "No answer was found."
        if self.out_of_time:
            missing = Ending.OUT_OF_TIME.value
        elif not pupil.marked:
            missing = " ".join([missing, *pupil.problems[-1:]])
        pupil.verdicts = {
            name: pupil.judgements[name].verdict
            if name in pupil.judgements
            else Verdict(name, "not started", missing)
            for name in exercises
        }


def _endings(task: Judging, judgements: dict[str, Judgement]) -> Iterator[str]:
    """Where a notebook's process had to be ended."""
    for stage, ending in task.fatal.items():
        if isinstance(stage, Statement):
            yield f"{task.notebook.place(stage.cell)}: {ending.value}"
        elif ending is Ending.OUT_OF_TIME:
            where = stage.name if isinstance(stage, Trial) else task.notebook.path
            yield f"{where}: {ending.value}"
    for name, judgement in judgements.items():
        if judgement.ending:
            yield f"{name}: {judgement.ending.value}"


def _keep_the_best(pupil: Findings, found: list[dict[str, Judgement]]) -> None:
    """Of several files with an answer, the best counts. Flag those that disagree with it."""
    for judgements in found:
        for name, judgement in judgements.items():
            best = pupil.judgements.setdefault(name, judgement)
            if (bool(judgement.verdict), judgement.cell > 0) > (bool(best.verdict), best.cell > 0):
                pupil.judgements[name] = judgement
    for name, best in pupil.judgements.items():
        best.verdict.notes.append(f"Marked from {best.place}.")
        others = [each[name].path for each in found if name in each and not each[name].verdict]
        if best.verdict and others:
            pupil.problems.append(
                f"The files disagree: {name} passes in {best.place}, but not in "
                f"{listing(others)}. The pass counts."
            )
