"""What the checker knows about one exercise."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from puzzlekit.course.checking.values import copied, tidy

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call


@dataclass(kw_only=True, eq=False)
class Exercise:
    """A function for the learner to write, and how to tell whether it is right."""

    name: str
    #: For quicker pupils, as the teacher's guide says. Marking counts these apart from the core.
    extension: bool = False
    #: Gives the arguments of each call, smallest first: the first failure is the one shown.
    cases: Callable[[], Iterable[Case]]
    hints: Sequence[str]
    #: A right answer. What it returns decides how to compare: see `values.same`.
    answer: Function | None = None
    #: In place of an answer that pupils must not have: the right value for each case.
    expected: Sequence[Any] | None = None
    #: For many right answers: judge(yours, *case) says what is wrong, or returns None.
    judge: Callable[..., str | None] | None = None
    any_order: bool = False
    tolerance: float = 1e-9
    #: The usual wrong functions, each with what is true of any answers that match it.
    mistakes: Mapping[Function, str] = field(default_factory=dict)
    #: draw(yours, expected, *case) gives a picture of a failing case.
    draw: Function | None = None
    #: describe(*case) words a case, where the call itself would be hard to read.
    describe: Callable[..., str] | None = None
    #: run(function, *case) gives the value to compare, where that is not function(*case).
    run: Function | None = None
    #: The result must be able to go into a set, because a later exercise puts it in one.
    hashable: bool = False
    #: The result must be a set, because a later exercise joins it to another with `|`.
    needs_set: bool = False
    #: The kit's functions that do this very job. An answer that calls one does not pass.
    kits_own: Sequence[Function] = ()
    may_change_input: bool = False
    #: Processor time for one case.
    seconds: float = 2
    #: What `step_through` draws cells on, if that is not the lesson's grid.
    grid: str = ""
    #: How many more cases the teacher has kept back for marking.
    hidden: int = 0

    def __post_init__(self) -> None:
        if self.answer is None and self.judge is None and self.expected is None:
            raise ValueError(f"The exercise {self.name} needs an answer or a judge.")

    def call(self, function: Function, case: Case) -> Any:
        """What a function gives for one case, with any generator run to its end."""
        return tidy(self.run(function, *case) if self.run else function(*case))

    @cached_property
    def examples(self) -> list[tuple[Case, Any]]:
        """Each case with its expected value, which is None if a judge decides."""
        if self.expected is not None:
            return list(zip(self.cases(), self.expected, strict=True))
        answer = None if self.judge else self.answer
        return [(case, answer and self.call(answer, copied(case))) for case in self.cases()]
