"""`set_exercise`: a teacher gives the cases and hints for a function that they have written."""

import inspect
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from puzzlekit.course import drawing, session
from puzzlekit.course.checker import run_cases
from puzzlekit.course.checking.definitions import names_used
from puzzlekit.course.checking.verdict import display, in_notebook, show
from puzzlekit.course.exercise import Course, Example, Exercise, Function, Lesson, as_arguments
from puzzlekit.course.guard import LINES, LINES_A_SECOND, Stopped, Trouble
from puzzlekit.course.handouts import example_from, exercise_from
from puzzlekit.course.values import copied, is_collection, kind_of, same, shown, tidy, to_data
from puzzlekit.text.arguments import amount
from puzzlekit.text.blame import blame_learner, error_words
from puzzlekit.text.words import counted
from puzzlekit.tiling.grids import as_grid

TITLE = "Your exercises"
MOST_CASES, MOST_SHOWN = 1000, 8
#: The time for the teacher's answer to one case, unless they say otherwise.
SECONDS = 2
#: A pupil's answer may run this many times as many lines as the teacher's.
LEEWAY = 20
#: To find out whether dice decide, each case is run this often, or until `LINES` have been run.
REPEATS = 20
#: An exercise with one of these names would replace a function that its pupils need.
TAKEN = ("check", "hint", "progress", "reveal", "step_through", "use_exercises")
KINDS = "numbers, text, lists, tuples, sets, dicts, puzzles, boards, DING! cards and views"
#: The fields of an `Exercise` that travel as they are.
OPTIONS = ["hints", "banned", "points", "grid", "extension", "lines", "judges_printed"]
OPTIONS += ["any_order", "any_collection", "tolerance", "may_change_input"]
DATA_FILES = (
    "A data file must lie in the notebook's folder, and the code must have its whole name in "
    'quotes, such as `"words.txt"` or `"data/words.txt"`.'
)
NEEDS_JUDGE = "If there are many right results, give a `judge=` that tells them from wrong ones."
TIPS: dict[Trouble | None, str] = {
    Trouble.ASKS: 'End each case with all the lines to type, as `["Ada", "14"]`.',
    Trouble.TOO_SLOW: "If it does end, allow more time, as with `seconds=10`.",
}


class SettingError(ValueError):
    """A fault in a call of `set_exercise`, in words for the teacher."""


@dataclass
class Setting:
    """One exercise as JSON can hold it. The answer is no part of it."""

    name: str
    examples: list[Any]
    hidden: list[Any]
    #: Those of an `Exercise`. "judge" says if there is one, until `handout` puts its code there.
    options: dict[str, Any]
    #: What the teacher may want to change.
    remarks: list[str]
    #: The number of the cell that sets it, once `handout` has run the notebook.
    cell: int = 0

    def data(self) -> dict[str, Any]:
        """What `exercise_from` needs. It tells how many hidden cases there are, but not which."""
        own = {"name": self.name, "examples": self.examples, "hidden": len(self.hidden)}
        return self.options | own

    def every_example(self) -> list[Example]:
        return list(map(example_from, self.examples + self.hidden))

    def by_result_alone(self) -> "Setting":
        """With any collection allowed, and anything printed. Some exercises cannot do without."""
        examples = self.every_example()
        if all(each.value is None for each in examples):
            return self
        data = [_as_data(replace(each, printed=None)) for each in examples]
        seen, options = len(self.examples), self.options | {"any_collection": True}
        return replace(self, examples=data[:seen], hidden=data[seen:], options=options)


def set_exercise(
    function: Function,
    cases: Iterable[Any] = (),
    *,
    hidden: Iterable[Any] = (),
    hints: Iterable[str] = (),
    judge: Function | None = None,
    banned: Iterable[str] = (),
    points: float = 1,
    grid: str = "",
    any_order: bool = False,
    any_collection: bool = False,
    tolerance: float = 1e-9,
    may_change_input: bool = False,
    extension: bool = False,
    seconds: float = SECONDS,
) -> None:
    """Make an exercise of a function in your own notebook. See docs/own-exercises.md.

    A case is the function's argument, or a tuple of them if it takes several. If it calls
    `input()`, a case ends with the list of lines to type. What your function returns, prints and
    changes is what the pupils' must, unless `judge(result, *case)` decides: it gives None for a
    right result, and else a sentence. The `hidden` cases are used in marking alone.
    """
    try:
        name = _name_of(function)
        seen, unseen = _cases(function, "cases", cases), _cases(function, "hidden", hidden)
        if not seen:
            raise SettingError("It needs some cases that pupils see: give `cases=[...]`.")
        exercise = Exercise(
            name=name,
            recorded=seen + unseen,
            hints=_texts("hints", hints),
            judge=judge,
            banned=[word.strip(" .()") for word in _texts("banned", banned)],
            points=amount("`points`", points, 0.1, 1000),
            grid=grid and as_grid(grid).name,
            any_order=bool(any_order),
            any_collection=bool(any_collection),
            tolerance=amount("`tolerance`", tolerance, 0),
            may_change_input=bool(may_change_input),
            extension=bool(extension),
            lines=int(amount("`seconds`", seconds, 0.1, 60) * LINES_A_SECOND),
        )
        examples, most_lines = _record(exercise, function)
        if seconds == SECONDS:
            exercise.lines = max(LINES, LEEWAY * most_lines)
        seen, unseen = examples[: len(seen)], examples[len(seen) :]
        setting = _as_setting(exercise, seen, unseen)
    except ValueError as error:
        raise blame_learner(SettingError(str(error))) from None
    _add_to_session(setting, judge)
    _show_setting(setting, seen, unseen)


def _name_of(function: Any) -> str:
    name = getattr(function, "__name__", "")
    if not callable(function) or not name.isidentifier():
        raise SettingError(
            "`set_exercise` first needs the name of a function that you wrote with `def`, with no "
            "quotes and no brackets, as in `set_exercise(mirror, cases=[...])`."
        )
    if name in TAKEN:
        raise SettingError(f"Pupils need the kit's `{name}`. Give your function another name.")
    return name


def _texts(option: str, texts: Any) -> list[str]:
    texts = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]
    if not all(isinstance(text, str) for text in texts):
        raise SettingError(f'Write each of the `{option}` in quotes: `{option}=["...", "..."]`.')
    return [text for text in texts if text.strip()]


def _cases(function: Function, option: str, cases: Any) -> list[Example]:
    if isinstance(cases, str | Mapping) or not isinstance(cases, Iterable):
        raise SettingError(f"`{option}` must be a list, in square brackets: `{option}=[...]`.")
    cases = sorted(cases, key=shown) if isinstance(cases, Set) else cases
    given = list(islice(cases, MOST_CASES + 1))
    if len(given) > MOST_CASES:
        raise SettingError(f"`{option}` has over {MOST_CASES:,} cases. Choose fewer.")
    return [_case(function, case) for case in given]


def _case(function: Function, case: Any) -> Example:
    """A case as it was written, taken apart into its arguments and its lines to type."""
    signature, arguments = inspect.signature(function), as_arguments(case, function)
    typed: Iterable[Any] = ()
    if "input" in names_used(function):
        if not signature.parameters:
            arguments, typed = (), case if isinstance(case, list | tuple) else [case]
        elif type(case) is tuple and len(case) > len(signature.parameters):
            arguments, typed = case[:-1], case[-1] if is_collection(case[-1]) else case[-1:]
    try:
        signature.bind(*arguments)
    except TypeError:
        raise SettingError(
            f"The case `{shown(case)}` does not fit `{function.__name__}{signature}`. Write each "
            f"case in round brackets, as `({', '.join(signature.parameters)})`."
        ) from None
    return Example(copied(arguments), typed=tuple(map(str, typed)))


def _record(exercise: Exercise, function: Function) -> tuple[list[Example], int]:
    """What the answer does with each case, and the most lines that it needs for one."""
    runs = [_run(exercise, function, case) for case in exercise.recorded]
    examples, lines = [example for example, _ in runs], [lines for _, lines in runs]
    returns = any(example.value is not None for example in examples)
    prints = any(example.printed for example in examples)
    changes = any(example.after for example in examples) and not exercise.may_change_input
    if exercise.judge and changes and not (returns or prints):
        raise SettingError("A judge sees only what is returned or printed, so return the result.")
    if not (returns or prints or changes):
        raise SettingError(f"`{exercise.name}` always gives `None`. Does it lack a `return`?")
    if exercise.judge:
        exercise.judges_printed = not returns
        exercise.may_change_input |= changes
    for _ in range(max(1, min(REPEATS, LINES // (sum(lines) + 1)))):
        for example in examples:
            _compare_runs(exercise, example, _run(exercise, function, example)[0])
    if not prints:  # Then pupils may print what they like.
        examples = [replace(example, printed=None) for example in examples]
    if exercise.may_change_input:
        examples = [replace(example, after=None) for example in examples]
    return examples, max(lines)


def _run(exercise: Exercise, function: Function, case: Example) -> tuple[Example, int]:
    [run] = run_cases(exercise, function, [case])
    if run.error:
        tip = DATA_FILES if isinstance(run.error, FileNotFoundError) else TIPS.get(run.trouble, "")
        why = run.error if isinstance(run.error, Stopped) else f"`{error_words(run.error)}`."
        raise SettingError(f"Your own {as_call(exercise.name, case, '`')} fails: {why} {tip}")
    # A generator, a range or an array is kept as a list, though no list was asked for.
    exercise.any_collection |= is_collection(run.yours) and run.kind != kind_of(run.yours)
    printed = run.printed if run.printed.strip() else ""
    return replace(case, value=run.yours, printed=printed, after=run.after), int(run.lines)


def _compare_runs(exercise: Exercise, first: Example, again: Example) -> None:
    """The judge must accept both runs of a case. Without one, they must agree."""
    own = f"your own {as_call(exercise.name, first, '`')}"
    if exercise.judge is None:
        if not agree(exercise, first, again):
            raise SettingError(
                f"In one run {own} {outcome(first, '`')}, and in another it {outcome(again, '`')}. "
                f"It uses dice or the time, or remembers its earlier calls. {NEEDS_JUDGE}"
            )
        return
    for example in (first, again):
        result = example.printed if exercise.judges_printed else example.value
        try:
            said = exercise.judge(*copied((result, *example.case)), *example.typed)
        except Exception as error:
            said = f"`{error_words(error)}`"
        if said:
            raise SettingError(
                f"The judge must give `None` for a right result, and a sentence for a wrong one. "
                f"It is called as `judge(result, *case)`. When {own} {outcome(example, '`')}, the "
                f"judge gives: {said}"
            )


def agree(exercise: Exercise, one: Example, other: Example) -> bool:
    """Whether two runs of a case did the same, as far as the exercise asks."""
    values = same(tidy(one.value), tidy(other.value), exercise.tolerance, exercise.any_order)
    changes = exercise.may_change_input or same(one.after, other.after, exercise.tolerance)
    return values and changes and one.printed == other.printed


def _as_data(example: Example) -> Any:
    is_plain = not example.typed and example.printed is None and example.after is None
    return to_data(tuple(vars(example).values())[: 2 if is_plain else None])


def _as_setting(exercise: Exercise, seen: list[Example], unseen: list[Example]) -> Setting:
    def as_data(example: Example) -> Any:
        """Pupils do not get the teacher's result if there is a judge. It is one of many."""
        return _as_data(Example(example.case, typed=example.typed) if exercise.judge else example)

    options = {name: getattr(exercise, name) for name in OPTIONS} | {"judge": bool(exercise.judge)}
    remarks = list(_remarks(exercise, seen, unseen))
    try:
        examples, hidden = list(map(as_data, seen)), list(map(as_data, unseen))
    except TypeError as error:
        raise SettingError(
            f"`{exercise.name}` takes or gives a value of the type `{error}`, which cannot be "
            f"handed out without its code. Cases and results can be made of {KINDS}."
        ) from None
    return Setting(exercise.name, examples, hidden, options, remarks)


def _remarks(exercise: Exercise, seen: list[Example], unseen: list[Example]) -> Iterator[str]:
    name, examples, first = exercise.name, seen + unseen, seen[0]
    for example in unseen:
        if any(same((example.case, example.typed), (each.case, each.typed)) for each in seen):
            yield f"The hidden case {as_call(name, example, '`')} is among the `cases` too."
    sets = [argument for each in seen for argument in each.case if isinstance(argument, Set)]
    if not exercise.grid and any(map(drawing.cells_in, sets)):
        yield f'To have the cells of `{name}` drawn, add a grid: `grid="square"`.'
    if exercise.judge:
        return
    if first.case and all(agree(exercise, first, example) for example in examples):
        yield f"`{name}` {outcome(first, '`')} for every case, so a guess passes."
    has_order = any(isinstance(each.value, list) and len(each.value) > 1 for each in examples)
    if sets and has_order and not exercise.any_order:
        yield f"`{name}` gives a list, so the order counts. If it should not, add `any_order=True`."
    if any(each.after for each in examples) and any(each.value is not None for each in examples):
        yield (
            f"`{name}` changes what it is given, so pupils' answers must too. To leave that to "
            "them, add `may_change_input=True`."
        )


def _add_to_session(setting: Setting, judge: Function | None) -> None:
    """Let the teacher use `check` and `hint` as pupils will."""
    now = session.current()
    now.settings.append(setting)
    exercises = {e.name: e for e in now.course.exercises() if now.course.title == TITLE}
    exercises[setting.name] = exercise_from(**dict[str, Any](setting.data(), judge=judge))
    now.course = Course([Lesson(TITLE, TITLE, list(exercises.values()))], TITLE)


def _show_setting(setting: Setting, seen: list[Example], unseen: list[Example]) -> None:
    """Show the teacher what their function does, which is what will be expected of pupils."""
    rows = [
        (label, f"{as_call(setting.name, example)} {outcome(example)}")
        for label, examples in (("Case", seen), ("Hidden", unseen))
        for example in examples[:MOST_SHOWN]
    ]
    title = f"{setting.name}: {counted(len(seen), 'case')}, and {len(unseen)} hidden"
    show(title, rows=rows, notes=setting.remarks)
    first, grid = seen[0], setting.options["grid"]
    if in_notebook() and drawing.can_draw(grid, first.value, first.case):
        display(drawing.draw_case(grid, (), None, first.value, *first.case))


def as_call(name: str, example: Example, quote: str = "") -> str:
    call = f"{quote}{name}({', '.join(map(shown, example.case))}){quote}"
    return f"{call} with {shown(list(example.typed))} typed" if example.typed else call


def outcome(example: Example, quote: str = "") -> str:
    """What a function did with a case, such as "gives 3"."""
    after = example.after and example.after[0] if len(example.case) == 1 else example.after
    parts = {"gives": example.value, "prints": example.printed or None, "leaves": after}
    said = [f"{verb} {quote}{shown(it)}{quote}" for verb, it in parts.items() if it is not None]
    return " and ".join(said) or f"gives {quote}None{quote}"
