"""A session is one run of one notebook. It knows the course in use, and the hints given so far.

`check` and `progress` are answered by the current session. A marker starts a session of its own.
"""

import difflib
from collections import Counter
from pathlib import Path
from typing import Any, TypeVar

from puzzlekit import saving
from puzzlekit.course import lessons
from puzzlekit.course.checker import assess, missing
from puzzlekit.course.checking.advice import spelling
from puzzlekit.course.checking.definitions import Namespace, as_written, keep_lending
from puzzlekit.course.checking.verdict import Verdict, in_notebook, show
from puzzlekit.course.copies import is_class_copy
from puzzlekit.course.exercise import Course, Exercise, Practice, choose
from puzzlekit.course.guard import Trouble
from puzzlekit.course.history import History, Standing, show_progress
from puzzlekit.text.blame import blame_learner
from puzzlekit.text.words import counted

Kind = TypeVar("Kind", bound=Practice)
#: After these there is no run to step through.
NOT_RUN = "", Trouble.PARAMETERS, Trouble.BORROWED, Trouble.BANNED
NO_TASK = "No task of this kind is called {name!r}. Keep the name that the cell came with."


class Session:
    def __init__(self, course: Course | None = None, for_class: bool = False) -> None:
        self.course = course or lessons.kit()
        #: Whether the notebook has said that it is a class's. Its folder may say so too.
        self.for_class = for_class
        self.hints_given: Counter[str] = Counter()
        #: What `set_exercise` has set in a teacher's notebook, in order.
        self.settings: list[Any] = []

    def use(self, course: Course) -> None:
        """Turn to a teacher's exercises, in place of the kit's, and lay out their data files."""
        self.course, self.for_class = course, True
        exercises = counted(len(list(course.exercises())), "exercise")
        advice = "Write your code in place of each `...`, and run that cell to check it."
        notes = []
        for lesson in course.lessons.values():
            for name, content in lesson.files.items():
                if not Path(name).is_file() or Path(name).read_bytes() != content:
                    kept = saving.replace(Path(name), content)
                    notes.append(f"The file `{name}` is now beside this notebook.")
                    notes += [f"The one that was there is kept as `{kept}`."] if kept else []
        show(f"Ready: {exercises}", [advice], notes=notes)

    def check(self, function: Any, names: Namespace) -> Verdict:
        if isinstance(function, str) and callable(names.get(function)):
            function = names[function]
        found = self.find(function, names, "check")
        if isinstance(found, Verdict):
            verdict = found
        elif not callable(function):
            verdict = missing(found.name, names)
        else:
            verdict = assess(found, function)
            History(self.course.title).remember(found, function, verdict)
            verdict.notes += _what_next(found, verdict, names)
            if verdict and names.get(found.name) is function:
                # An answer that passed with the kit's helpers keeps them, so that it can be used.
                names[found.name] = keep_lending(found, as_written(function), verdict.lent)
        verdict.show()
        return verdict

    def progress(self, lesson: int | str | None, names: Namespace) -> None:
        past, every, shown = History(self.course.title), self.course.lessons, False
        for chosen in every if lesson is None else choose([str(lesson)], list(every)):
            standings = {e.name: self._standing(e, names, past) for e in every[chosen].exercises}
            begun = any(n in names or standings[n] != Standing.NOT_STARTED for n in standings)
            if lesson is not None or begun:
                show_progress(every[chosen].title, standings)
                shown = True
        if not shown:
            show("No answers yet", ["Run the cells with your functions first."])

    def task(self, name: str, kind: type[Kind]) -> Kind:
        if isinstance(task := self.course.tasks.get(name), kind):
            return task
        raise blame_learner(LookupError(NO_TASK.format(name=name)))

    def is_for_class(self) -> bool:
        return self.for_class or is_class_copy(Path.cwd())

    def find(self, function: Any, names: Namespace, verb: str) -> Exercise | Verdict:
        """The exercise that a function answers, or else a verdict that says why there is none."""
        if not callable(function) and not isinstance(function, str):
            advice = (
                f"`{verb}` needs your function, not its result. Give the function's name with no "
                f"brackets after it, as in `{verb}(neighbours)`."
            )
            return Verdict(verb, "failed", advice)
        name = function if isinstance(function, str) else getattr(function, "__name__", "")
        aliases = [alias for alias, value in names.items() if value is function]  # as for a lambda
        if found := next(filter(None, map(self.course.find, [name, *aliases])), None):
            return found
        known = [exercise.name for exercise in self.course.exercises()]
        nearest = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0)
        advice = f" Did you mean `{nearest[0]}`? {spelling(name, nearest[0])}" if nearest else ""
        return Verdict(name, "failed", f"No exercise is called `{name}`.{advice}".strip())

    def _standing(self, exercise: Exercise, names: Namespace, past: History) -> Standing:
        """Check an answer that this kernel has. For any other, go by what is on disk."""
        if not callable(function := names.get(exercise.name)):
            return past.standing(exercise)
        verdict = assess(exercise, function, explain=False)
        past.remember(exercise, function, verdict)
        if verdict.status == "not started":
            return Standing.NOT_STARTED
        return Standing.PASSED if verdict else Standing.FAILED


_current: Session | None = None  # A process runs one notebook, so it has one session at a time.


def current() -> Session:
    return _current or start(Session())


def start(session: Session) -> Session:
    global _current
    _current = session
    return session


def _what_next(exercise: Exercise, verdict: Verdict, names: Namespace) -> list[str]:
    """The last notes of a check."""
    if verdict:
        more = counted(exercise.hidden, "more case")
        note = f"Marking will try {more}, which your teacher has kept back."
        return [note] if exercise.hidden else []
    stuck = f"Stuck? Run `hint({exercise.name})`."
    if not in_notebook() or verdict.kind in NOT_RUN:
        return [stuck]
    steps = f"`step_through({exercise.name})`"
    if "step_through" not in names:
        steps = f"`from puzzlekit.course import step_through`, and then {steps}"
    return [f"To watch this case line by line, run {steps}.", stuck]
