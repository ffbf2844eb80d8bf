"""`set_exercise`: a teacher gives the cases and hints for a function that they have written."""

import inspect
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any

from puzzlekit.course import session
from puzzlekit.course.checking.verdict import in_notebook, show
from puzzlekit.course.exercise import Case, Function
from puzzlekit.course.handouts import pack
from puzzlekit.course.own import drawing
from puzzlekit.course.own.loading import course_from
from puzzlekit.course.own.packing import Unpackable, to_data
from puzzlekit.course.values import changed, copied, same, shown, tidy
from puzzlekit.text.blame import blame_learner, error_words
from puzzlekit.text.words import counted
from puzzlekit.tiling.grids import as_grid

MOST_CASES = 1000
MOST_SHOWN = 8
#: An exercise with one of these names would replace a function that its pupils need.
TAKEN = ("check", "hint", "progress", "reveal", "step_through", "use_exercises")
KINDS = "numbers, text, lists, tuples, sets, dicts, puzzles, boards, DING! cards and views"

Example = tuple[Case, Any]  # the arguments, and what the teacher's function gives for them


class SettingError(ValueError):
    """A fault in a call of `set_exercise`, in words for the teacher."""


@dataclass
class Setting:
    """One exercise as data. The teacher's function is not part of it."""

    name: str
    examples: list[Any]
    hidden: list[Any]
    options: dict[str, Any]
    #: What the teacher may want to change.
    remarks: list[str]

    def data(self, with_hidden: bool = False) -> dict[str, Any]:
        examples = self.examples + self.hidden * with_hidden
        kept_back = 0 if with_hidden else len(self.hidden)
        return {"name": self.name, "examples": examples, "hidden": kept_back, **self.options}


def set_exercise(
    function: Function,
    cases: Iterable[Any] = (),
    *,
    hidden: Iterable[Any] = (),
    hints: Iterable[str] = (),
    grid: str = "",
    any_order: bool = False,
    tolerance: float = 1e-9,
    may_change_input: bool = False,
    extension: bool = False,
    seconds: float = 2,
) -> None:
    """Make an exercise of a function in your own notebook. See docs/own-exercises.md.

    A case is the function's argument, or a tuple of them if it takes several. What your function
    gives is what the pupils' must give. The `hidden` cases are used in marking alone.
    """
    try:
        name = _name_of(function)
        options = {
            "hints": _hints(hints),
            "grid": grid and as_grid(grid).name,
            "any_order": bool(any_order),
            "tolerance": _number("tolerance", tolerance, 0, 1e9),
            "may_change_input": bool(may_change_input),
            "extension": bool(extension),
            "seconds": _number("seconds", seconds, 0.1, 60),
        }
        seen = _examples(function, "cases", cases, may_change_input)
        unseen = _examples(function, "hidden", hidden, may_change_input)
        if not seen:
            raise SettingError(f"`{name}` needs some cases that pupils see: give `cases=[...]`.")
        if all(value is None for _, value in seen + unseen):
            raise SettingError(f"`{name}` gives `None` for every case. Does it lack a `return`?")
        remarks = _remarks(name, seen, unseen, options)
        setting = Setting(name, _as_data(name, seen), _as_data(name, unseen), options, remarks)
    except ValueError as error:
        refusal = SettingError(str(error))
        raise blame_learner(refusal) from None
    now = session.current()
    now.settings.append(setting)  # The teacher can now use `check` and `hint` as pupils will.
    latest = {each.name: each.data() for each in now.settings}
    now.course = course_from("Your exercises", pack(list(latest.values()), []))
    announce(setting, seen, unseen)


def announce(setting: Setting, seen: list[Example], unseen: list[Example]) -> None:
    """Show the teacher what their function gives, which is what will be expected of pupils."""
    rows = [
        (label, f"{_call(setting.name, case)} gives {shown(value)}")
        for label, examples in (("Case", seen), ("Hidden", unseen))
        for case, value in examples[:MOST_SHOWN]
    ]
    title = f"{setting.name}: {counted(len(seen), 'case')}, and {len(unseen)} hidden"
    show(title, rows=rows, notes=setting.remarks)
    (case, value), grid = seen[0], setting.options["grid"]
    if in_notebook() and drawing.can_draw(grid, value, case):
        from IPython.display import display

        display(drawing.draw(grid, None, value, *case))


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


def _hints(hints: Any) -> list[str]:
    hints = list(hints) if isinstance(hints, Iterable) and not isinstance(hints, str) else [hints]
    if not all(isinstance(hint, str) for hint in hints):
        raise SettingError('Each hint is a text in quotes: `hints=["First ...", "Then ..."]`.')
    return [hint for hint in hints if hint.strip()]


def _number(option: str, value: Any, least: float, most: float) -> float:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise SettingError(f"`{option}` must be a number from {least} to {most:,.0f}.")
    return float(value)


def _examples(function: Function, option: str, cases: Any, may_change: bool) -> list[Example]:
    if isinstance(cases, str | Mapping) or not isinstance(cases, Iterable):
        raise SettingError(f"`{option}` must be a list, in square brackets: `{option}=[...]`.")
    cases = sorted(cases, key=shown) if isinstance(cases, Set) else cases
    given = list(islice(cases, MOST_CASES + 1))
    if len(given) > MOST_CASES:
        raise SettingError(f"`{option}` has over {MOST_CASES:,} cases. Choose fewer.")
    return [_example(function, _arguments(function, case), may_change) for case in given]


def _arguments(function: Function, case: Any) -> Case:
    signature = inspect.signature(function)
    first = [parameter.kind for parameter in signature.parameters.values()][:2]
    takes_one = len(first) == 1 and first[0] != inspect.Parameter.VAR_POSITIONAL
    arguments = case if type(case) is tuple and not takes_one else (case,)
    try:
        signature.bind(*arguments)
    except TypeError:
        raise SettingError(
            f"The case `{shown(case)}` does not fit `{function.__name__}{signature}`. Write each "
            f"case in round brackets, as `({', '.join(signature.parameters)})`."
        ) from None
    return arguments


def _example(function: Function, case: Case, may_change: bool) -> Example:
    call, given = _call(function.__name__, case), copied(case)
    try:
        value = copied(tidy(function(*given)))
    except Exception as error:
        raise SettingError(f"Your own `{call}` fails with `{error_words(error)}`.") from None
    if not may_change and changed(case, given):
        raise SettingError(
            f"Your own `{call}` changes what it is given. If pupils may do that too, add "
            "`may_change_input=True`."
        )
    return case, value


def _as_data(name: str, examples: list[Example]) -> list[Any]:
    try:
        return [to_data(example) for example in examples]
    except Unpackable as error:
        raise SettingError(
            f"`{name}` takes or gives a value of the type `{error}`, which cannot be handed out "
            f"without its code. Cases and results can be made of {KINDS}."
        ) from None


def _remarks(
    name: str, seen: list[Example], unseen: list[Example], options: dict[str, Any]
) -> list[str]:
    remarks, values = [], [value for _, value in seen + unseen]
    if seen[0][0] and all(same(value, values[0]) for value in values):
        remarks.append(f"`{name}` gives `{shown(values[0])}` for every case, so a guess passes.")
    if repeated := [case for case, _ in unseen if any(same(case, other) for other, _ in seen)]:
        remarks.append(f"The hidden case `{_call(name, repeated[0])}` is among the `cases` too.")
    arguments = [argument for case, _ in seen for argument in case]
    sets = [argument for argument in arguments if isinstance(argument, Set)]
    has_order = any(isinstance(value, list) and len(value) > 1 for value in values)
    if sets and has_order and not options["any_order"]:
        remarks.append(
            f"`{name}` gives a list, so the order counts. If it should not, add `any_order=True`."
        )
    if not options["grid"] and any(map(drawing.cells_in, sets)):
        remarks.append(f'To have the cells of `{name}` drawn, add a grid: `grid="square"`.')
    return remarks


def _call(name: str, case: Case) -> str:
    return f"{name}({', '.join(map(shown, case))})"
