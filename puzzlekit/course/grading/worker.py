"""The process that runs one pupil's code.

It logs each step before it takes it. If the process crashes or hangs, `marking` sees in which
step, and starts another that leaves that step out.
"""

import json
import os
import re
import sys
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from puzzlekit.course import lessons
from puzzlekit.course.checker import assess
from puzzlekit.course.checking import advice
from puzzlekit.course.checking.guard import Guard
from puzzlekit.course.checking.trouble import Trouble
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Exercise
from puzzlekit.course.grading.statements import Statement, needed, split

STATEMENT_SECONDS = 4


@dataclass
class Job:
    log: str
    folder: str
    #: Each file's cells, with whether the cell is the pupil's own and not as handed out.
    work: dict[str, list[tuple[str, bool]]]
    #: The exercises that are still to be marked, with their lessons.
    todo: dict[str, str]
    #: The steps that ended an earlier process, with the reason.
    fatal: dict[str, str]

    def record(self, **event: Any) -> None:
        with Path(self.log).open("a", encoding="utf-8") as log:
            log.write(json.dumps(event) + "\n")


def mark(job: Job) -> None:
    """Look for answers from the last file to the first, since the last definition counts."""
    for file in reversed(job.work):
        if any(name in source for source, own in job.work[file] if own for name in job.todo):
            job.record(step=file, seconds=STATEMENT_SECONDS)
            if file not in job.fatal:
                _mark_file(job, file)
    job.record(finished=True)


def _mark_file(job: Job, file: str) -> None:
    statements = _statements(job, file)
    last = _last_definitions(statements, job)
    last = {name: last[name] for name in last if not _is_only_a_helper(name, file, job)}
    folder = Path(job.folder, file).parent
    os.chdir(folder)
    sys.path.append(str(folder))
    namespace = _run(needed(statements, set(last)), job)
    for name in job.fatal:  # so that the checker lends a sound one to the answers that use it
        namespace.pop(name, None)
    for name, definition in last.items():
        exercise = next(e for e in lessons.exercises(job.todo[name]) if e.name == name)
        job.record(step=name, seconds=exercise.seconds)
        verdict = _verdict(exercise, definition, statements, namespace)
        if verdict is not None and verdict.status != "not started":
            verdict.notes.append(f"Marked from {definition.cell}.")
            job.record(verdict=asdict(replace(verdict, draw=None)))
            del job.todo[name]
            if verdict.kind == Trouble.TOO_SLOW and exercise.answer:
                namespace.pop(name, None)  # so ours is lent at once, without waiting again
    sys.path = [path for path in sys.path if path != str(folder)]


def _statements(job: Job, file: str) -> list[Statement]:
    """A file's statements, without the untouched stubs of what the pupil has written elsewhere."""
    statements = []
    for number, (source, own) in enumerate(job.work[file], start=1):
        for statement in split(source, f"{file}, cell {number}"):
            statement.own &= own
            statements.append(statement)
    written = {name for s in statements if s.own and s.declares for name in s.binds}
    exercises = {exercise.name for exercise in lessons.all_exercises()}
    stubs = written & exercises
    return [s for s in statements if s.own or len(s.binds) != 1 or not s.binds & stubs]


def _last_definitions(statements: list[Statement], job: Job) -> dict[str, Statement]:
    """The statement that answers each exercise. Any `def` beats a mere variable of that name."""
    ranked = sorted((s for s in statements if s.own), key=lambda s: s.declares)
    last = {name: s for s in ranked for name in s.binds}
    return {name: last[name] for name in job.todo if name in last}


def _is_only_a_helper(name: str, file: str, job: Job) -> bool:
    """Whether a file is about other lessons, and the real answer lies in a file before it."""
    checked = re.findall(r"\bcheck\((\w+)\)", "\n".join(source for source, _ in job.work[file]))
    about = {lessons.lesson_of(other) for other in checked if lessons.find(other)}
    if not about or job.todo[name] in about:
        return False
    earlier = takewhile(lambda other: other != file, job.work)
    return any(own and f"def {name}(" in cell for other in earlier for cell, own in job.work[other])


def _run(statements: list[Statement], job: Job) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "__main__", "display": lambda *things, **how: None}
    todo = [statement for statement in statements if statement.code]
    while todo:
        for statement in todo:
            _execute(statement, namespace, job)
        # A cell may have been moved above one that it needs, so give it another go.
        again = [s for s in todo if "NameError" in s.error and not _is_replaced(s, statements)]
        todo = again if len(again) < len(todo) else []
    return namespace


def _is_replaced(statement: Statement, statements: list[Statement]) -> bool:
    later = statements[statements.index(statement) + 1 :]
    return any(s.binds & statement.binds and not s.error for s in later)


def _execute(statement: Statement, namespace: dict[str, Any], job: Job) -> None:
    assert statement.code
    statement.error, statement.rows = job.fatal.get(statement.place, ""), []
    if statement.error:
        return
    job.record(step=statement.place, seconds=STATEMENT_SECONDS / 2)
    answers = {name: namespace[name] for name in job.todo if callable(namespace.get(name))}
    try:
        Guard(STATEMENT_SECONDS).run(partial(exec, statement.code, namespace))
    except BaseException as error:
        statement.error, statement.rows = advice.error_message(error), advice.learners_line(error)
    # A slip such as `neighbours = neighbours(cell)` does not undo the answer.
    namespace.update({name: f for name, f in answers.items() if not callable(namespace.get(name))})


def _verdict(
    exercise: Exercise, definition: Statement, statements: list[Statement], namespace: dict
) -> Verdict | None:
    if definition.error and definition.declares:
        return Verdict(exercise.name, "failed", definition.error, definition.rows)
    if not callable(function := namespace.get(exercise.name)):
        return None
    verdict = assess(exercise, function)
    if verdict.status == "failed":
        broken = [s for s in needed(statements, {exercise.name}) if s.error]
        verdict.notes += [f"It may depend on {s.place}. {s.error}" for s in broken[:3]]
    return verdict


if __name__ == "__main__":
    mark(Job(**json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))))
    os._exit(0)  # without waiting for any threads that the pupil started
