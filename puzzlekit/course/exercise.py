"""Exercises and small tasks, and the lessons and courses that they make up."""

import ast
import inspect
import linecache
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from puzzlekit.course.guard import LINES
from puzzlekit.course.values import copied, tidy
from puzzlekit.text.words import digest

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call


@dataclass(frozen=True)
class Example:
    """One case, and what a right answer does with it."""

    case: Case
    #: What it returns. None if a judge decides.
    value: Any = None
    #: The lines that `input()` gives.
    typed: tuple[str, ...] = ()
    #: What it prints, without the prompts of `input()`. None if that does not count.
    printed: str | None = None
    #: The arguments as the call leaves them. None if it does not change them.
    after: Case | None = None


@dataclass(eq=False)
class Exercise:
    """A function for the learner to write, and how to tell whether it is right."""

    #: The worked answer. What it returns decides how to compare: see `values.same`.
    answer: Function | None = None
    _: KW_ONLY
    #: Smallest first, as the first failure is the one shown. Each is the argument, or a tuple of
    #: them if the answer takes several. A function that gives the cases is called when needed.
    cases: Iterable[Any] | Callable[[], Iterable[Any]] = ()
    hints: Sequence[str] = ()
    #: For many right answers: judge(yours, *case) says what is wrong, or returns None.
    judge: Callable[..., str | None] | None = None
    #: The judge is given what was printed, as the answer returns nothing.
    judges_printed: bool = False
    any_order: bool = False
    #: A tuple, a set or a generator will do for a list, and so on, if its items are right.
    any_collection: bool = True
    tolerance: float = 1e-9
    may_change_input: bool = False
    #: Names that an answer must not use, such as "sorted".
    banned: Sequence[str] = ()
    points: float = 1
    #: For quicker pupils. Marking counts these apart from the core.
    extension: bool = False
    #: How many lines an answer may run for one case.
    lines: int = LINES
    #: What cells are drawn on. By default, the lesson's grid.
    grid: str = ""

    # These serve our own lessons only, because their code could not travel in a handout.
    #: Usual misreadings of the subject, each with what is true of any answers that match it.
    mistakes: Mapping[Function, str] = field(default_factory=dict)
    #: draw(yours, expected, *case) gives a picture of a failing case, in place of `draw_case`'s.
    draw: Function | None = None
    #: describe(*case) words a case, where the call itself would be hard to read.
    describe: Callable[..., str] | None = None
    #: What a pass means, where "right" would say more than was checked.
    praise: str = ""
    #: summary(yours) gives rows to show under a pass, from the last case: (label, text).
    summary: Callable[[Any], Iterable[tuple[str, str]]] | None = None
    #: run(function, *case) gives the value to compare, where that is not function(*case).
    run: Function | None = None
    #: The result, or each item of a list, must be able to go into a set, as a later exercise needs.
    hashable: bool = False
    #: The result must be a set, because a later exercise joins it to another with `|`.
    needs_set: bool = False
    #: The kit's functions that do this very job. An answer that calls one does not pass.
    kits_own: Sequence[Function] = ()

    # These are filled in from the answer, the notebook and the lesson.
    name: str = ""
    lesson: str = ""
    sitting: int = 1
    #: The exercises before it in its lesson, which its answer may call.
    earlier: Sequence["Exercise"] = field(default=(), repr=False)
    #: Its cell as it is handed out, and with the answer between its marks.
    stub: str = ""
    solution: str = ""
    #: In a teacher's handout, which holds no answer: what the answer did with each case.
    recorded: Sequence[Example] = ()
    #: How many more cases the teacher has kept back for marking.
    hidden: int = 0

    def __post_init__(self) -> None:
        self.name = self.name or getattr(self.answer, "__name__", "")
        if not (self.answer or self.judge or self.recorded):
            raise ValueError(f"The exercise {self.name} needs an answer or a judge.")

    def call(self, function: Function, case: Case) -> Any:
        """What a function gives for one case, with any generator run to its end."""
        return tidy(self.run(function, *case) if self.run else function(*case))

    @cached_property
    def examples(self) -> Sequence[Example]:
        given = self.cases() if callable(self.cases) else self.cases
        cases = [as_arguments(case, None if self.run else self.answer) for case in given]
        if self.answer is None or self.judge:
            return self.recorded or [Example(case) for case in cases]
        return [Example(case, self.call(self.answer, copied(case))) for case in cases]


def as_arguments(case: Any, function: Function | None) -> Case:
    """A case as it was written, made into the arguments of a call.

    >>> as_arguments((0, 1), lambda cell: ...), as_arguments((0, 1), lambda row, col: ...)
    (((0, 1),), (0, 1))
    """
    parameters = list(inspect.signature(function).parameters.values()) if function else []
    takes_one = len(parameters) == 1 and parameters[0].kind != inspect.Parameter.VAR_POSITIONAL
    return case if type(case) is tuple and not takes_one else (case,)


# Practice, which `progress` and marking do not count. A lesson's module lists it in `PRACTICE`.


@dataclass(eq=False)
class Prediction:
    """A question that the learner guesses at, before the cell's code answers it."""

    name: str
    _: KW_ONLY
    #: Shown with the answer. A blank line starts a new paragraph.
    why: str
    #: The answer that `why` explains. If the code gives another, `why` is left out.
    usual: Any = ...
    #: The words to choose from, if the question has such an answer.
    choices: Sequence[str] = ()
    #: Its name in released notebooks, if that name gave the answer away.
    formerly: str = ""


class Reading(Prediction):
    """Say what this code gives. Unlike a prediction, it can be worked out, so it is checked."""


@dataclass(eq=False)
class Simulation:
    """An estimate of one chance, which each learner makes with luck of their own."""

    name: str
    _: KW_ONLY
    question: str
    #: The line that a projector draws, and a sentence on how that number is known.
    chance: float
    why: str
    #: The mark of the lesson's experiment, which has just that chance. It is empty if each
    #: learner has an experiment of their own. `chance` is then only something to compare with.
    usual: str = ""


class CodeTask(Exercise):
    """A small exercise about one right function, `code`, which may use the names in `given`."""

    def __init__(self, code: str, given: Mapping[str, Any] | None = None, **options: Any) -> None:
        self.code, self.given = textwrap.dedent(code).strip(), dict(given or {})
        first, *rest = ast.parse(self.code).body
        if rest or not isinstance(first, ast.FunctionDef):
            raise ValueError(f"A task's code must be one `def`, and this is not:\n{self.code}")
        answer = defined(first.name, self.code, dict(self.given))
        super().__init__(answer, solution=self.code, **options)


class Ordering(CodeTask):
    """Put these lines in order. Any order that works passes."""


class WarmUp(CodeTask):
    """Write this small function. It leads up to an exercise, but is not marked."""


class Bug(CodeTask):
    """Fix this bug. `code` has the bug, and `fix` is a piece of it with what should stand there."""

    def __init__(self, code: str, *, fix: tuple[str, str], **options: Any) -> None:
        stub = textwrap.dedent(code).strip()
        if stub.count(fix[0]) != 1:
            raise ValueError(f"{fix[0]!r} must stand exactly once in this code:\n{code}")
        super().__init__(stub.replace(*fix), stub=stub, **options)


Practice = Prediction | Simulation | CodeTask


def defined(name: str, code: str, names: dict[str, Any]) -> Function:
    """Run the code that defines a function. Its lines can be looked up, as those of a cell can."""
    file = f"<{name} {digest(code)}>"
    linecache.cache[file] = (len(code), None, f"{code}\n".splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), names)
    return names[name]


@dataclass(eq=False)
class Lesson:
    name: str  # such as "05-backtracking"
    title: str  # such as "Lesson 5"
    exercises: list[Exercise]
    practice: Sequence[Practice] = ()
    #: What `step_through` draws cells on, where neither a board nor the exercise says.
    grid: str = ""
    #: The code cells of its worked exercises. A teacher's handout has none.
    code: Sequence[str] = ()
    #: The data files that its exercises read, by their paths from the notebook.
    files: Mapping[str, bytes] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for place, exercise in enumerate(self.exercises):
            exercise.earlier = self.exercises[:place]
        for exercise in self.checked():
            exercise.lesson, exercise.grid = self.name, exercise.grid or self.grid

    def checked(self) -> list[Exercise]:
        """All that `check` can judge: the exercises, and the small tasks that are about code."""
        return self.exercises + [task for task in self.practice if isinstance(task, CodeTask)]


class Course:
    """The kit's lessons, or a teacher's. No two exercises or tasks in one have the same name."""

    def __init__(self, lessons: Iterable[Lesson], title: str = "") -> None:
        self.title = title  # The kit's own has none.
        self.lessons = {lesson.name: lesson for lesson in lessons}
        self.tasks = {t.name: t for lesson in self.lessons.values() for t in lesson.practice}
        questions = [t for t in self.tasks.values() if isinstance(t, Prediction)]
        self.tasks |= {t.formerly: t for t in questions if t.formerly}
        self._checked = {e.name: e for lesson in self.lessons.values() for e in lesson.checked()}

    def exercises(self) -> Iterator[Exercise]:
        for lesson in self.lessons.values():
            yield from lesson.exercises

    def find(self, name: str) -> Exercise | None:
        """The exercise with this name, or that of a small task."""
        return self._checked.get(name)


#: How a course travels to another process: a module's function, or a `partial` of one.
Loader = Callable[[], Course]


def choose(choices: Iterable[str], names: Sequence[str]) -> list[str]:
    """Those of the `names` that are meant by numbers, ranges or names, in their own order.

    >>> choose(["3", "one"], ["01-one", "02-two", "03-three"])
    ['01-one', '03-three']
    """
    numbers = {name: int(name[:2]) for name in names if re.match(r"\d\d-", name)}
    chosen = set()
    for choice in " ".join(choices).replace(",", " ").split():
        if span := re.fullmatch(r"(\d+)(?:-(\d+))?", choice):
            first, last = int(span[1]), int(span[2] or span[1])
            found = [name for name in numbers if first <= numbers[name] <= last]
        else:
            word = choice.lower().removesuffix(".ipynb")
            found = [name for name in names if word in (name, name[3:], "all")]
        if not found:
            raise ValueError(f"No lesson {choice} has exercises. Choose from {', '.join(names)}.")
        chosen.update(found)
    return [name for name in names if name in chosen]
