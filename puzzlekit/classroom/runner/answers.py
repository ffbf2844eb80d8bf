"""In the teacher's process: have one pupil's notebooks run, and keep the best of their answers."""

import builtins
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from puzzlekit.classroom.runner.judging import (
    Comparing,
    HiddenResults,
    Judgement,
    Judging,
    PassedOver,
)
from puzzlekit.classroom.runner.newer_python import is_lacking, may_be_too_new
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.classroom.runner.worker import Ending
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.courses import Loader
from puzzlekit.course.exercise import Example
from puzzlekit.course.guard import Trouble
from puzzlekit.course.values import to_data
from puzzlekit.text.words import counted, listing

#: The time for one statement, and for a second try when it may be what a failing answer lacks.
STATEMENT_SECONDS, PATIENT_SECONDS = 5, 30
#: An answer may meet the hidden cases at several points, but not so often that it could guess.
MOST_TRIES = 4
FAILS_HIDDEN = (
    "Your function is right on the cases that `check` tries, but not on one that your teacher has "
    "kept back. Does it work for everything that the task allows, such as the smallest input?"
)
NOT_TRIED = "Your function is right on the cases that `check` tries, but time ran out for the rest."
NO_RESULTS = "It crashed or was stuck on a hidden case."
TOO_NEW = (
    "{name} fails on something that this Python may lack. If it worked for the pupil, it needs "
    "Python 3.14, as on the website. Mark again with that."
)

Judgements = dict[str, Judgement]


@dataclass
class Findings:
    """What one pupil's notebooks gave for the exercises of one course."""

    #: One for each exercise that was asked for.
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    #: One for each exercise that has a trace of an answer.
    judgements: Judgements = field(default_factory=dict)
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
    hidden: Mapping[str, Sequence[Example]] | None = None,
    hidden_files: Mapping[str, bytes] | None = None,
) -> Findings:
    """Judge some `exercises` of a course, in the notebooks of one pupil.

    `unread` says which of the pupil's files could not be read, and starts the list of problems.
    `hidden` has the cases that a teacher kept back, and `hidden_files` the data that they need.
    """
    tasks = [
        Judging(notebook, files, STATEMENT_SECONDS, wanted=wanted, course=course, pictures=pictures)
        for notebook in notebooks
        if (wanted := notebook.may_define(exercises))
    ]
    runs = PupilsRuns(runner, runner.seconds)
    found = runs.look_at_all(tasks)
    refusals = dict.fromkeys(each.note for each in runs.passed_over if each.note)
    findings = Findings(problems=list(unread), notes=list(refusals)[:10])
    findings.marked = any(found) or (bool(notebooks) and not unread)
    for task, judgements in zip(tasks, found, strict=True):
        findings.problems += [
            f"{task.notebook.place(stage.cell)}: {ending.value}"
            for stage, ending in task.fatal.items()
            if stage.kind == "statement" and ending is not Ending.OUT_OF_TIME
        ]
        findings.problems += [f"{n}: {j.ending.value}" for n, j in judgements.items() if j.ending]
    _keep_the_best(findings, found)
    _explain_zeros(findings, runs, notebooks, exercises)
    if hidden:
        _try_hidden(findings, runner, tasks, hidden, dict(hidden_files or {}))
    too_new = [each.name for each in findings.hidden_failures if is_lacking(str(each))]
    too_new += [
        name
        for task, judgements in zip(tasks, found, strict=True)
        for name, judgement in judgements.items()
        if not findings.verdicts[name] and may_be_too_new(judgement.verdict, task.notebook)
    ]
    findings.problems += [TOO_NEW.format(name=name) for name in dict.fromkeys(too_new)]
    findings.marked &= not too_new
    return findings


@dataclass
class PupilsRuns:
    """The runs of one pupil's notebooks, which have so many seconds in all."""

    runner: Runner
    seconds: float
    #: The answer or the cell at which the time ran out, if it did.
    late_at: str = ""
    passed_over: list[PassedOver] = field(default_factory=list)
    hidden_results: list[HiddenResults] = field(default_factory=list)

    def look_at_all(self, tasks: list[Judging]) -> list[Judgements]:
        """Run each notebook, and then give the answers that pass nowhere a second chance."""
        found = [self.look(task) for task in tasks]
        for look_again in (self._look_alone, self._look_patiently):
            for task, judgements in zip(tasks, found, strict=True):
                passed = {name for each in found for name in each if each[name].verdict}
                look_again(task, judgements, [name for name in judgements if name not in passed])
        return found

    def look(self, task: Judging) -> Judgements:
        judgements: Judgements = {}
        for run in [] if self.late_at else self.runner.runs(task, self.seconds, task.fatal):
            self.seconds -= run.seconds
            if run.ending is Ending.OUT_OF_TIME:
                self.late_at = run.last.name or task.notebook.place(run.last.cell)
            for message in run.messages:
                match message:
                    case Judgement(Verdict(name)) if name in task.wanted:
                        # After a fresh start, an earlier definition comes by again.
                        if message.cell >= judgements.get(name, message).cell:
                            judgements[name] = message
                    case PassedOver():
                        self.passed_over.append(message)
                    case HiddenResults():
                        self.hidden_results.append(message)
        return judgements

    def _look_alone(self, task: Judging, judgements: Judgements, failed: list[str]) -> None:
        """Give each failing answer a worker of its own, where no other can have done it harm."""
        hung = {stage: why for stage, why in task.fatal.items() if why is not Ending.CRASHED}
        for name in failed:
            first = judgements[name]
            if not first.costly or first.ending is Ending.CRASHED:
                alone = replace(task, wanted=[name], fatal=dict(hung), known=dict(judgements))
                alone.pictures = alone.explain = False
                # An error may come of a file that only a display statement writes.
                alone.leave_out_display = bool(first.cell) and first.verdict.kind != Trouble.ERROR
                if (again := self.look(alone).get(name)) and again.verdict:
                    judgements[name] = again

    def _look_patiently(self, task: Judging, judgements: Judgements, failed: list[str]) -> None:
        """Wait longer for a slow statement, unless it only calls a failing answer or built-ins."""
        slow = [
            stage
            for stage, why in task.fatal.items()
            if why is Ending.STUCK and set(stage.uses) - vars(builtins).keys()
            if set(stage.uses).isdisjoint(failed)
        ]
        hopeful = [name for name in failed if not judgements[name].costly]
        if slow and hopeful and not self.late_at:
            task.fatal = {stage: why for stage, why in task.fatal.items() if stage not in slow}
            task.statement_seconds = PATIENT_SECONDS
            judgements.update(self.look(replace(task, wanted=hopeful, known=dict(judgements))))


def _keep_the_best(findings: Findings, found: list[Judgements]) -> None:
    """Of several files with an answer, the best counts. Flag those that disagree with it."""
    for name in dict.fromkeys(name for judgements in found for name in judgements):
        versions = [judgements[name] for judgements in found if name in judgements]
        best = max(versions, key=lambda version: (bool(version.verdict), version.cell > 0))
        findings.judgements[name] = best
        best.verdict.notes.append(f"Marked from {best.place}.")
        if best.verdict and (others := [each.path for each in versions if not each.verdict]):
            findings.problems.append(
                f"The files disagree: {name} passes in {best.place}, but not in "
                f"{listing(others)}. The pass counts."
            )


def _explain_zeros(
    findings: Findings, runs: PupilsRuns, notebooks: list[Notebook], exercises: list[str]
) -> None:
    verdicts = {name: judgement.verdict for name, judgement in findings.judgements.items()}
    lacked = sorted({each.module for each in runs.passed_over if each.module})
    if lacked and not (verdicts and all(verdicts.values())):
        findings.problems.append(
            f"The work imports {listing(lacked)}, which marking does not have."
        )
    if runs.late_at:
        findings.problems.append(f"{runs.late_at}: {Ending.OUT_OF_TIME.value}")
    if not verdicts and any(notebook.quiz_versions() for notebook in notebooks):
        findings.problems.append("This is a quiz, which is marked with --quiz and its key.")
        findings.marked = False
    if findings.marked and not verdicts and not findings.problems:
        defined = {
            name for each in notebooks for cell in each.own for name in each.defined_in(cell)
        }
        if any(notebook.own for notebook in notebooks) and defined.isdisjoint(exercises):
            findings.problems.append("No function has the name of an exercise that was set.")
        else:
            findings.notes.append("The exercises are still as they were handed out.")
    missing = "No answer was found."
    if runs.late_at:
        missing = Ending.OUT_OF_TIME.value
    elif not findings.marked:
        missing = " ".join([missing, *findings.problems[-1:]])
    findings.verdicts = {n: verdicts.get(n, Verdict(n, "not started", missing)) for n in exercises}


def _try_hidden(
    findings: Findings,
    runner: Runner,
    tasks: list[Judging],
    hidden: Mapping[str, Sequence[Example]],
    files: dict[str, bytes],
) -> None:
    """Decide whether each pass stands. No word of these runs reaches the pupil's page."""
    passed = [name for name, verdict in findings.verdicts.items() if verdict and hidden.get(name)]
    inputs = {name: to_data([(e.case, e.typed) for e in hidden[name]]) for name in passed}
    again = []
    for task in tasks:
        if wanted := [name for name in task.wanted if name in passed]:
            # The tries of an answer will be numbered anew, so only statements stay fatal.
            fatal = {stage: why for stage, why in task.fatal.items() if stage.kind == "statement"}
            quiet = replace(task, wanted=wanted, fatal=fatal, pictures=False, explain=False)
            again.append(replace(quiet, hidden_cases=inputs, hidden_files=files))
    runs = PupilsRuns(runner, runner.seconds)
    runs.look_at_all(again)
    for name in passed:
        results = list(dict.fromkeys(r.results for r in runs.hidden_results if r.name == name))
        examples = to_data([vars(example) for example in hidden[name]])
        comparing = Comparing(tasks[0].course, name, examples, results[-MOST_TRIES:], files)
        verdicts = runner.run(comparing, runner.seconds, secret=True).messages if results else []
        verdict = findings.verdicts[name]
        if any(verdicts):
            verdict.message += f" It is right on {counted(len(hidden[name]), 'hidden case')} too."
        else:
            is_late = runs.late_at and not results
            verdict.status, verdict.message = "failed", NOT_TRIED if is_late else FAILS_HIDDEN
            findings.hidden_failures += verdicts[-1:] or [Verdict(name, "failed", NO_RESULTS)]
    if runs.late_at:
        findings.problems.append(Ending.OUT_OF_TIME.value)
