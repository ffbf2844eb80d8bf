"""An exercise, of our lessons or of a teacher's: a right function, its cases and its hints."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from puzzlekit.course.guard import LINES
from puzzlekit.course.values import copied, tidy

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
    #: draw(yours, expected, *case) gives a picture of a failing case.
    draw: Function | None = None
    #: describe(*case) words a case, where the call itself would be hard to read.
    describe: Callable[..., str] | None = None
    #: What a pass means, where "right" would say more than was checked.
    praise: str = ""
    #: summary(yours) gives rows to show under a pass, from the last case: (label, text).
    summary: Callable[[Any], Iterable[tuple[str, str]]] | None = None
    #: run(function, *case) gives the value to compare, where that is not function(*case).
    run: Function | None = None
    #: The result must be able to go into a set, because a later exercise puts it in one.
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
