"""In the teacher's process: have one pupil's notebooks run, and keep the best of their answers."""

import builtins
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from puzzlekit.classroom.runner import judging
from puzzlekit.classroom.runner.judging import Judgement, Judging
from puzzlekit.classroom.runner.newer_python import is_lacking, may_be_too_new
from puzzlekit.classroom.runner.notebooks import Notebook
from puzzlekit.classroom.runner.pool import Ending, Runner
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Example, Loader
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
DISAGREE = "The files disagree: {name} passes in {place}, but not in {others}. The pass counts."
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
    runs, findings = PupilsRuns(runner, tasks), Findings(problems=list(unread))
    findings.marked = any(runs.found) or (bool(notebooks) and not unread)
    too_new = _keep_the_best(findings, runs)
    _explain_zeros(findings, runs, notebooks, exercises)
    if hidden:
        _try_hidden(findings, runner, tasks, hidden, dict(hidden_files or {}))
    too_new += [each.name for each in findings.hidden_failures if is_lacking(str(each))]
    findings.problems += [TOO_NEW.format(name=name) for name in too_new]
    findings.marked &= not too_new
    return findings


class PupilsRuns:
    """Runs each of a pupil's notebooks, and gives the answers that pass nowhere a second chance."""

    def __init__(self, runner: Runner, tasks: list[Judging]) -> None:
        self.runner, self.tasks, self.seconds_left = runner, tasks, runner.seconds
        self.late_at = ""  # the answer or the cell at which the time ran out, if it did
        self.messages: list[Any] = []
        self.found = [self._look(task) for task in tasks]
        for look_again in (self._look_alone, self._look_patiently):
            for task, judgements in zip(tasks, self.found, strict=True):
                passed = {name for each in self.found for name in each if each[name].verdict}
                look_again(task, judgements, [name for name in judgements if name not in passed])

    def _look(self, task: Judging) -> Judgements:
        judgements: Judgements = {}
        for run in [] if self.late_at else task.runs(self.runner, self.seconds_left):
            self.seconds_left -= run.seconds
            if run.ending is Ending.OUT_OF_TIME:
                self.late_at = run.last.name or task.notebook.place(run.last.cell)
            for message in run.messages:
                if not isinstance(message, Judgement):
                    self.messages.append(message)
                # After a fresh start, an earlier definition comes by again.
                elif message.cell >= judgements.get(message.verdict.name, message).cell:
                    judgements[message.verdict.name] = message
        return {name: each for name, each in judgements.items() if name in task.wanted}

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
                if (again := self._look(alone).get(name)) and again.verdict:
                    judgements[name] = again

    def _look_patiently(self, task: Judging, judgements: Judgements, failed: list[str]) -> None:
        """Wait longer for a slow statement, unless it only calls a failing answer or built-ins."""
        stuck = [stage for stage, why in task.fatal.items() if why is Ending.STUCK]
        slow = [s for s in stuck if {*s.uses} - {*vars(builtins)} and not {*s.uses} & {*failed}]
        hopeful = [name for name in failed if not judgements[name].costly]
        if slow and hopeful and not self.late_at:
            task.fatal = {stage: why for stage, why in task.fatal.items() if stage not in slow}
            task.statement_seconds = PATIENT_SECONDS
            judgements.update(self._look(replace(task, wanted=hopeful, known=dict(judgements))))


def _keep_the_best(findings: Findings, runs: PupilsRuns) -> list[str]:
    """Of several files with an answer, the best counts. Give those that may need a newer Python."""
    versions: dict[str, list[Judgement]] = {}
    too_new = set()
    for task, judgements in zip(runs.tasks, runs.found, strict=True):
        for stage, ending in task.fatal.items():
            if stage.kind == "statement" and ending is not Ending.OUT_OF_TIME:
                findings.problems.append(f"{task.notebook.place(stage.cell)}: {ending.value}")
        for name, judgement in judgements.items():
            versions.setdefault(name, []).append(judgement)
            if judgement.ending:
                findings.problems.append(f"{name}: {judgement.ending.value}")
            if may_be_too_new(judgement.verdict, task.notebook):
                too_new.add(name)
    for name, some in versions.items():
        findings.judgements[name] = best = max(some, key=lambda j: (bool(j.verdict), j.cell > 0))
        best.verdict.notes.append(f"Marked from {best.place}.")
        if best.verdict and (others := listing(each.path for each in some if not each.verdict)):
            findings.problems.append(DISAGREE.format(name=name, place=best.place, others=others))
    return [name for name in sorted(too_new) if not findings.judgements[name].verdict]


def _explain_zeros(
    findings: Findings, runs: PupilsRuns, notebooks: list[Notebook], exercises: list[str]
) -> None:
    verdicts = {name: judgement.verdict for name, judgement in findings.judgements.items()}
    problems = findings.problems
    passed_over = [each for each in runs.messages if isinstance(each, judging.PassedOver)]
    findings.notes += list(dict.fromkeys(each.note for each in passed_over if each.note))[:10]
    lacked = sorted({each.module for each in passed_over if each.module})
    if lacked and not (verdicts and all(verdicts.values())):
        problems.append(f"The work imports {listing(lacked)}, which marking does not have.")
    if runs.late_at:
        problems.append(f"{runs.late_at}: {Ending.OUT_OF_TIME.value}")
    if not verdicts and any(notebook.quiz_versions() for notebook in notebooks):
        problems.append("This is a quiz, which is marked with --quiz and its key.")
        findings.marked = False
    if findings.marked and not verdicts and not problems:
        defined = {name for n in notebooks for cell in n.own for name in n.defined_in(cell)}
        if any(notebook.own for notebook in notebooks) and defined.isdisjoint(exercises):
            problems.append("No function has the name of an exercise that was set.")
        else:
            findings.notes.append("The exercises are still as they were handed out.")
    why = " ".join(["No answer was found.", *([] if findings.marked else problems[-1:])])
    why = Ending.OUT_OF_TIME.value if runs.late_at else why
    findings.verdicts = {n: verdicts.get(n, Verdict(n, "not started", why)) for n in exercises}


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
    for task in tasks:
        task.wanted = [name for name in task.wanted if name in passed]
        task.hidden_cases, task.hidden_files = inputs, files
        task.pictures = task.explain = False
        # The tries of an answer will be numbered anew, so only statements stay fatal.
        task.fatal = {stage: why for stage, why in task.fatal.items() if stage.kind == "statement"}
    runs = PupilsRuns(runner, [task for task in tasks if task.wanted])
    sent = [each for each in runs.messages if isinstance(each, judging.HiddenResults)]
    for name in passed:
        results = list(dict.fromkeys(each.results for each in sent if each.name == name))
        examples = to_data([vars(example) for example in hidden[name]])
        comparing = judging.Comparing(tasks[0].course, name, examples, results[-MOST_TRIES:], files)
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
