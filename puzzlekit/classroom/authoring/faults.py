"""Look over a teacher's cells for what would give an answer away, or leave pupils stuck."""

import re
from collections.abc import Iterator

from puzzlekit.classroom.authoring.cells import TeachersCell, fault_in_marks
from puzzlekit.course.cells import BLANK, SOLUTION
from puzzlekit.course.exercise import Example
from puzzlekit.course.handouts import example_from
from puzzlekit.course.setting import Setting, as_call
from puzzlekit.course.values import shown

#: An answer with fewer characters than this may well stand in an example by chance, and so
#: may a hidden case with fewer than that.
TELLING, TELLING_CASE = 20, 4
LOCAL_PICTURE = re.compile(r"!\[[^]]*\]\((?!attachment:|https?:|data:)([^)]+)\)")

Settings = list[tuple[TeachersCell, Setting]]  # each with the cell that sets it


def in_the_text(cells: list[TeachersCell]) -> Iterator[str]:
    """The faults that show before any cell is run."""
    for cell in cells:
        if fault := fault_in_marks(cell):
            yield cell.says(fault)
        elif cell.has_answer and cell.sets_an_exercise and re.search(r"(?m)^def ", cell.source):
            yield cell.says(
                "Move `set_exercise(...)` to a cell of its own, below this one. Pupils get the "
                "cell with the function, but not the one with the cases."
            )
        elif not cell.is_code and re.search(r"(?m)^\s*hidden\s*=", cell.for_pupils()):
            yield cell.says("This is a text cell, so pupils would read its hidden cases.")


def in_the_exercises(cells: list[TeachersCell], settings: Settings) -> Iterator[str]:
    names: dict[str, TeachersCell] = {}
    for setter, setting in settings:
        name = setting.name
        homes = [cell for cell in cells if cell.defines(name)]
        answered = [cell for cell in homes if _has_blank(cell, name)]
        if name in names:
            yield setter.says(f"`{name}` is set in cell {names[name].number} already.")
        elif not setter.sets_an_exercise:
            yield setter.says("Call `set_exercise` by that name, so that pupils do not get this.")
        elif not homes:
            yield setter.says(
                f"Pupils get no cell with `def {name}(`. Give the function a cell of its own, with "
                "its `def` line above `# BEGIN SOLUTION`."
            )
        elif not answered:
            yield homes[0].says(
                f"Pupils would get the whole of `{name}`. Put its answer between the lines "
                "`# BEGIN SOLUTION` and `# END SOLUTION`, indented like the answer."
            )
        elif others := [cell for cell in homes if cell is not answered[0]]:
            yield others[0].says(f"`{name}` is in cell {answered[0].number} too. Keep only one.")
        names.setdefault(name, setter)


def remarks(cells: list[TeachersCell], settings: Settings) -> Iterator[str]:
    """What may be meant, or may be a slip."""
    names = [setting.name for _, setting in settings]
    for setter, setting in settings:
        yield from map(setter.says, setting.remarks)
    for cell in cells:
        if BLANK in cell.for_pupils() and not any(map(cell.defines, names)):
            yield cell.says("No `set_exercise` goes with this, so it is not checked or marked.")
        for file in [] if cell.is_code else LOCAL_PICTURE.findall(cell.for_pupils()):
            yield cell.says(f"The picture {file} is not in the notebook. Paste it into the cell.")


def given_away(
    cells: list[TeachersCell], settings: Settings, judges: dict[str, str | None]
) -> Iterator[str]:
    """Where pupils can read an answer or a hidden case, in a cell, a hint or a judge's code."""
    texts = [(cell, cell.for_pupils()) for cell in cells]
    for setter, setting in settings:
        home = next(cell for cell in cells if cell.defines(setting.name))
        answer = _squeezed("\n".join(code for _, code in SOLUTION.findall(home.source)))
        packed = " ".join([*setting.options["hints"], judges[setting.name] or ""])
        for cell, text in [*texts, (setter, packed)]:
            if len(answer) >= TELLING and answer in _squeezed(text, comments=True):
                yield cell.says(f"Pupils can read the whole answer to `{setting.name}` here.")
            for example in map(example_from, setting.hidden):
                if _shows_case(text, setting, example):
                    case = as_call(setting.name, example, "`")
                    yield cell.says(f"Pupils can read the hidden case {case} here.")


def _shows_case(text: str, setting: Setting, example: Example) -> bool:
    """Whether a text has a case in a call, or by itself if it is too long to be there by chance."""
    case, text = _written(example), _squeezed(text, comments=True)
    if any(case in _written(example_from(seen)) for seen in setting.examples):
        return f"{setting.name}({case})" in text
    alone = len(case) >= TELLING_CASE and re.search(rf"(?<![\d.]){re.escape(case)}(?!\d)", text)
    return bool(alone and re.search(r"[\d']", case)) or f"{setting.name}({case})" in text


def _written(example: Example) -> str:
    return _squeezed(",".join(map(shown, [*example.case, *example.typed])), comments=True)


def _has_blank(cell: TeachersCell, name: str) -> bool:
    """Whether the function itself has a marked answer, and not just another in its cell."""
    body = re.search(rf"(?ms)^def {name}\(.*?(?=^(?:def|class) |\Z)", cell.for_pupils())
    return bool(body and BLANK in body[0])


def _squeezed(code: str, comments: bool = False) -> str:
    """Code without its layout, and with one kind of quotes. `comments` keeps what they say."""
    code = code.replace("#", "") if comments else re.sub(r"#.*", "", code)
    return re.sub(r"\s+", "", code).replace('"', "'")
