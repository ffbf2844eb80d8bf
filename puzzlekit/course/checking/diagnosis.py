"""Add a cause to a failed check, but only one that the learner's code or its trace bears out."""

from collections.abc import Callable

from puzzlekit.course.checking import advice, causes, edits
from puzzlekit.course.checking.attempts import Attempt
from puzzlekit.course.checking.observation import Cause, Observation, gather
from puzzlekit.course.checking.trouble import WRONG_WRAPPING, Trouble
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.exercise import Exercise, Function
from puzzlekit.text.blame import CodeLine

#: These say what to do already.
PLAIN = (Trouble.BORROWED, Trouble.PRINTS, Trouble.ASKS, Trouble.EXITS, *WRONG_WRAPPING)


def diagnose(
    verdict: Verdict,
    exercise: Exercise,
    function: Function,
    failure: Attempt,
    rewind: Callable[[], None],
) -> None:
    if failure.trouble in PLAIN:
        return
    rewind()
    gathered = gather(exercise, function, failure)
    facts = [(observed, cause) for observed in gathered for cause in causes.find(observed)]
    # An exercise with no arguments asks for an invention, which has no one right form.
    for observed in gathered if failure.case else []:
        if mended := edits.find(exercise, function, observed, rewind):
            # The experiment shows which line matters. A fact about that line says why.
            why = [cause for of, cause in facts if of is observed and cause.line == mended.line]
            _add(verdict, failure, observed, list(dict.fromkeys([*why[:1], mended])))
            return
    if facts:
        observed, cause = facts[0]
        _add(verdict, failure, observed, [cause])


def _add(verdict: Verdict, failure: Attempt, observed: Observation, found: list[Cause]) -> None:
    cause = found[-1]
    if failure.error:  # What was only a guess gives way.
        verdict.message = advice.error_message(failure.error, guess=False)
    verdict.message = " ".join([verdict.message, *(each.sentence for each in found)])
    verdict.cause = cause.kind
    line = CodeLine(observed.code.co_filename, cause.line, observed.tree.name)
    if (row := (f"Your line {line.number}", line.text)) not in verdict.rows:
        verdict.rows.append(row)
        if line.function != verdict.name:
            verdict.rows.append(("Inside", line.function))
