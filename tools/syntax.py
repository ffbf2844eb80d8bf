"""Find the Python that a lesson uses before the learner has been taught it."""

import ast
import keyword
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from puzzlekit.course.exercise import CodeTask
from tools import outline
from tools.outline import FENCED, START, Cell

TEACHES = re.compile(r"<!--\s*teaches:(.*?)-->", re.S)

Test = Callable[[ast.AST], bool]


def node(*kinds: type) -> Test:
    return lambda part: isinstance(part, kinds)


def name(*names: str) -> Test:
    return lambda part: isinstance(part, ast.Name) and part.id in names


def either(*tests: Test) -> Test:
    return lambda part: any(test(part) for test in tests)


def is_tuple(part: ast.AST) -> bool:
    return isinstance(part, ast.Tuple) and isinstance(part.ctx, ast.Load)


def unpacks(part: ast.AST) -> bool:
    return isinstance(part, ast.Tuple | ast.List) and isinstance(part.ctx, ast.Store)


def has_default(part: ast.AST) -> bool:
    return isinstance(part, ast.arguments) and any([*part.defaults, *part.kw_defaults])


def has_star(part: ast.AST) -> bool:
    if isinstance(part, ast.arguments):
        return bool(part.vararg or part.kwarg or part.kwonlyargs or part.posonlyargs)
    if isinstance(part, ast.Dict):
        return None in part.keys
    return isinstance(part, ast.Starred) or (isinstance(part, ast.keyword) and not part.arg)


def has_self(part: ast.AST) -> bool:
    return name("self")(part) or (isinstance(part, ast.arg) and part.arg == "self")


def has_type_hint(part: ast.AST) -> bool:
    return bool(getattr(part, "annotation", None) or getattr(part, "returns", None))


def calls_itself(part: ast.AST) -> bool:
    if not isinstance(part, ast.FunctionDef):
        return False
    calls = [ast.unparse(call.func) for call in ast.walk(part) if isinstance(call, ast.Call)]
    return part.name in calls or f"self.{part.name}" in calls


def has_inner_function(part: ast.AST) -> bool:
    is_def = node(ast.FunctionDef)
    return is_def(part) and sum(map(is_def, ast.walk(part))) > 1


#: Loops, lists, functions, `if`, and arithmetic are taken as known.
PIECES: dict[str, Test] = {
    "import": node(ast.Import, ast.ImportFrom),
    "keyword argument": node(ast.keyword),
    "tuple": either(is_tuple, name("tuple")),
    "unpacking": unpacks,
    "set": either(node(ast.Set, ast.SetComp), name("set")),
    "frozenset": name("frozenset"),
    "dictionary": either(node(ast.Dict, ast.DictComp), name("dict", "Counter", "defaultdict")),
    "comprehension": node(ast.comprehension),
    "generator expression": node(ast.GeneratorExp),
    "while": node(ast.While),
    "break": node(ast.Break, ast.Continue),
    "f-string": node(ast.JoinedStr),
    "slice": node(ast.Slice),
    "conditional expression": node(ast.IfExp),
    "is None": node(ast.Is, ast.IsNot),
    "any and all": name("any", "all"),
    "zip": name("zip"),
    "enumerate": name("enumerate"),
    "star": has_star,
    "default value": has_default,
    "lambda": node(ast.Lambda),
    "inner function": has_inner_function,
    "recursion": calls_itself,
    "yield": node(ast.Yield, ast.YieldFrom),
    "decorator": lambda part: bool(getattr(part, "decorator_list", None)),
    "try": node(ast.Try),
    "raise": node(ast.Raise),
    "assert": node(ast.Assert),
    "with": node(ast.With),
    "class": either(node(ast.ClassDef), has_self),
    "type hint": has_type_hint,
    "global": node(ast.Global, ast.Nonlocal),
    "walrus": node(ast.NamedExpr),
    "match": node(ast.Match),
}


def pieces_in(code: str) -> set[str]:
    """The pieces of Python in some code, which may be a scrap such as `while todo`."""
    code = textwrap.dedent(code).strip()
    if keyword.iskeyword(code) and code in PIECES:  # a bare `while` or `lambda`
        return {code}
    forms = [code, f"{code} pass", f"{code}: pass", f"{code}\ndef f(): pass"]
    for form in [*forms, re.sub(r"^[%!].*", "", code, flags=re.M) if "\n" in code else ""]:
        with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
            parts = list(ast.walk(ast.parse(form)))
            return {piece for piece, test in PIECES.items() if any(map(test, parts))}
    return set()


def code_in(prose: str) -> list[str]:
    blocks = [code for language, code in FENCED.findall(prose) if language == "python"]
    return blocks + re.findall(r"`([^`]+)`", FENCED.sub("", prose))


def code_met(cell: Cell) -> Iterator[tuple[str, str]]:
    """Each bit of code that a learner may read at a cell, with where it stands."""
    for code in [cell.source] if cell.is_code else code_in(cell.source):
        yield str(cell), code
    for code in cell.source_shown:
        yield f"{cell}, the source shown", code
    exercises = cell.exercises
    for task in cell.practice:
        if isinstance(task, CodeTask):
            yield f"{cell}, the code of {task.name}", task.code
            exercises.append(task)
        else:
            yield from ((f"{cell}, the why of {task.name}", code) for code in code_in(task.why))
    for exercise in exercises:
        for text in [*exercise.hints, *exercise.mistakes.values()]:
            yield from ((f"{cell}, a hint for {exercise.name}", code) for code in code_in(text))


def taught_in(cell: Cell) -> set[str]:
    return {piece.strip() for listed in TEACHES.findall(cell.source) for piece in listed.split(",")}


def known_before(lesson: str) -> set[str]:
    """What the start page and the cores of the strand's earlier lessons teach."""
    if lesson == START:
        return set()
    [strand] = [strand for strand in outline.strands().values() if lesson in strand]
    earlier = strand[: strand.index(lesson)]
    cores = [cell for n in [START, *earlier] for cell in outline.cells(n) if not cell.is_extension]
    return {piece for cell in cores for piece in taught_in(cell)}


def too_early(cells: Iterable[Cell], known: set[str]) -> Iterator[str]:
    """A sentence on each use of something untaught. A core cannot rely on an extension."""
    in_core, in_extension = set(known), set(known)
    for cell in cells:
        taught = taught_in(cell)
        for piece in sorted(taught - PIECES.keys()):
            yield f"{cell}: no piece of Python is called {piece!r}. See tools/syntax.py."
        in_extension |= taught
        in_core |= set() if cell.is_extension else taught
        allowed = in_extension if cell.is_extension else in_core
        untaught: dict[str, set[str]] = {}
        for place, code in code_met(cell):
            untaught.setdefault(place, set()).update(pieces_in(code) - allowed)
        for place, pieces in untaught.items():
            if pieces:
                yield f"{place}: not taught yet: {', '.join(sorted(pieces))}"
