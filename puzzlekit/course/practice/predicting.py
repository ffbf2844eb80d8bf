"""Guesses and estimates: `predict` and `simulate_for_class`.

Both keep a record of what the learner found, from which a room's projector shows the whole class.
"""

import ast
import io
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from numbers import Integral
from typing import Any

from puzzlekit.course.checking import verdict
from puzzlekit.course.exercise import Prediction, Reading, Simulation
from puzzlekit.course.history import Record
from puzzlekit.course.values import is_number, shown, without_numpy
from puzzlekit.ding import proportion
from puzzlekit.text.arguments import as_seed
from puzzlekit.text.blame import blame_learner
from puzzlekit.text.words import digest, listing

WHOLE = 1_000_000  # letters. A guess or an answer is never cut short.
RECORDED = 200  # letters of a guess
GUESSES, RUNS = "guesses", "runs"  # the names of the two records
TRIALS = range(20, 2001)  # Fewer make a poor interval, and more keep a slow browser waiting.

#: It takes a number of trials and a seed, and says for each trial whether it was a success.
Experiment = Callable[[int, int], Iterable[bool]]

ASK = "Write your guess in place of the `...`, and run this cell again."
NOT_YET = "That guess cannot be set beside the answer. Change it, and run this cell again."
ASK_FOR_NUMBER = "Guess one number, with no commas, words or `%` in it."
ASK_FOR_VALUE = "Write the value as you would in Python. Words need quotes."
ASK_FOR_LINES = 'Write what is printed between quotes, with a space for each new line: `"1 2 3"`.'
CHANGED = "The code or its data differ from the lesson's, so the lesson's explanation is left out."
ASK_FOR_TRIALS = (
    f"Write a whole number from {TRIALS[0]} to {TRIALS[-1]} in place of the `...`, "
    "and run this cell again."
)
NOT_POOLED = "The code or its data differ from the lesson's, so this run does not join the class's."


def take_guess(question: Prediction, guess: Any, answer: Any, more: Sequence[Any]) -> None:
    printed = ""
    if callable(answer):
        with redirect_stdout(io.StringIO()) as output:
            result = answer(*more)
        printed = output.getvalue()
        answer, more = printed or result, ()
    answer = without_numpy(answer)
    guess = _as_choice(question, understood(without_numpy(guess), answer))
    request = _request(question, guess, answer, bool(printed))
    if guess is ... or request:
        marks = f"{answer_mark(answer)} [then {digest(list(map(as_words, more)))}]"
        title = "What does it give?" if isinstance(question, Reading) else "Your guess comes first"
        lines = [ASK if guess is ... else NOT_YET, request]
        verdict.show(title, lines, status="not started", unseen=[marks])
        return
    record = Record(GUESSES)
    if question.name not in record.entries:  # A later guess is made with the answer in sight.
        record.note(question.name, guess=shown(guess, RECORDED, digits=6))
    _compare(question, guess, answer)
    for thing in more:
        verdict.display(thing)


def take_run(simulation: Simulation, experiment: Experiment, trials: Any) -> None:
    # Two seeds, so that the mark also shows an experiment which ignores its seed.
    seeds = (1, 2) if simulation.usual else ()
    mark = digest([_outcomes(experiment, 30, seed) for seed in seeds]) if seeds else ""
    if not isinstance(trials, Integral) or int(trials) not in TRIALS:
        unseen = [f"[experiment {mark}]"] if mark else []
        verdict.show("How many?", [ASK_FOR_TRIALS], status="not started", unseen=unseen)
        return
    trials, seed = int(trials), as_seed(None)  # It comes from the system, whatever was seeded.
    successes = sum(_outcomes(experiment, trials, seed))
    lines = [f"{successes:,} of {trials:,}, with seed {seed}: {proportion(successes, trials)}."]
    if mark == simulation.usual:
        Record(RUNS).note(f"{simulation.name} {seed}", successes=successes, trials=trials)
    else:
        lines.append(NOT_POOLED)
    verdict.show(simulation.question, lines, notes=["Each run of this cell has new luck."])


def _outcomes(experiment: Experiment, trials: int, seed: int) -> list[bool]:
    found = experiment(trials, seed)
    outcomes = list(found) if isinstance(found, Iterable) else []
    if len(outcomes) != trials or any(outcome not in (True, False) for outcome in outcomes):
        advice = "The experiment must return a list, with `True` or `False` for each trial."
        raise blame_learner(ValueError(advice))
    return list(map(bool, outcomes))


def answer_mark(answer: Any) -> str:
    """Stands for a hidden answer in a saved notebook, so that a test notices when it changes."""
    return f"[answer {digest(as_words(answer).split())}]"


def as_words(value: Any) -> str:
    """A guess or an answer as the learner sees it: text has no quotes, a big number has commas."""
    if isinstance(value, str):
        return value.strip("\n")
    if is_number(value) and isinstance(value, Integral) and abs(int(value)) >= 10_000:
        return f"{value:,}"
    return shown(value, WHOLE, digits=6)


def understood(guess: Any, answer: Any) -> Any:
    """A guess without the quotes that it does not need, as in "3" for 3 or "true" for True."""
    if not isinstance(guess, str):
        return guess
    if guess.strip() == "...":
        return ...
    if isinstance(answer, str):
        return guess
    return value_of(guess.strip().capitalize() if isinstance(answer, bool) else guess)


def agrees(guess: Any, answer: Any) -> bool:
    """Whether a guess is the answer. In text, spaces and commas between the words do not count.

    >>> agrees([3, 2, "go"], "3\\n2\\ngo"), agrees([1, 2], {1, 2}), agrees(1, True)
    (True, False, False)
    >>> agrees("2 false", "2 False")
    True
    """
    if not isinstance(answer, str):
        return _same(guess, answer)
    lines = guess if isinstance(guess, list | tuple) else [guess]
    if _words(answer) in (_words(str(guess)), _words(" ".join(map(str, lines)))):
        return True
    printed = value_of(answer)
    return isinstance(printed, list | tuple | set | dict) and _same(value_of(guess), printed)


def is_right(question: Prediction, guess: Any, answer: Any) -> bool:
    return agrees(guess, str(answer) if question.choices else answer)


def _same(guess: Any, answer: Any) -> bool:
    if is_number(guess) and is_number(answer) and max(abs(guess), abs(answer)) < 1e300:
        is_whole = isinstance(answer, Integral)
        return guess == answer if is_whole else math.isclose(guess, answer, rel_tol=1e-5)
    if isinstance(guess, Mapping) and isinstance(answer, Mapping):
        return guess.keys() == answer.keys() and all(_same(guess[k], answer[k]) for k in answer)
    if type(guess) is type(answer) and isinstance(answer, list | tuple):
        return len(guess) == len(answer) and all(map(_same, guess, answer))
    return shown(guess, WHOLE, 6) == shown(answer, WHOLE, 6)


def value_of(text: Any) -> Any:
    """What a text stands for in Python, or else the text itself."""
    if isinstance(text, str):
        with suppress(ValueError, SyntaxError, TypeError):
            return ast.literal_eval(text.strip())
    return text


def how_far(guess: Any, answer: Any) -> str:
    """A sentence on a guess at a number that missed it, or "" for any other guess."""
    if not (is_number(guess) and is_number(answer)):
        return ""
    low, high = sorted([guess, answer])
    if low > 1e-100 and 3 * low <= high < 1e100:
        times = f"{int(round(high / low, 1 - int(math.log10(high / low))) + 0.5):,}"
        if guess < answer:
            return f"The answer is about {times} times as big as your guess."
        return f"Your guess is about {times} times as big as the answer."
    return "Your guess is too low." if guess < answer else "Your guess is too high."


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\s,]+", text)
    return [word.capitalize() if word in ("true", "false") else word for word in words]


def _as_choice(question: Prediction, guess: Any) -> Any:
    typed = as_words(guess).strip().lower()
    return next((choice for choice in question.choices if choice.lower() == typed), guess)


def _request(question: Prediction, guess: Any, answer: Any, is_printed: bool) -> str:
    """What kind of guess is wanted, or "" if this one will do."""
    if question.choices and guess not in question.choices:
        choices = [f'`"{choice}"`' for choice in question.choices]
        return f"Choose {listing(choices, last='or')}, with the quotes."
    # In a reading, the kind of value is part of the question.
    if not isinstance(question, Reading) and not question.choices:
        if is_number(answer) and not is_number(guess):
            return ASK_FOR_NUMBER
        if isinstance(answer, bool) and not isinstance(guess, bool):
            return "Guess `True` or `False`."
    if guess is not ... and not (guess == "" != answer):
        return ""
    return ASK_FOR_LINES if is_printed else ASK_FOR_VALUE


def _compare(question: Prediction, guess: Any, answer: Any) -> None:
    if is_right(question, guess, answer):
        title, status = "You were right", "passed"
    elif isinstance(question, Reading):
        title, status = "It gives something else", "failed"
    else:
        title, status = "Your guess and the answer", ""
    is_usual = question.usual is ... or answer_mark(question.usual) == answer_mark(answer)
    notes = [" ".join(part.split()) for part in question.why.split("\n\n")]
    notes = notes if is_usual else [CHANGED]
    if not status and (distance := how_far(guess, answer)):
        notes.insert(0, distance)
    sides = [("Your guess", as_words(guess)), ("The answer", as_words(answer))]
    verdict.show(title, rows=sides, notes=notes, status=status)
