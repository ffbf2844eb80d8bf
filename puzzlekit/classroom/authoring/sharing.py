"""Work out which of a teacher's statements and data files go to the pupils.

They get the cells of the exercises, whatever their text names, and the teacher's other code, unless
that is there only for the answers or the cases. So this follows the names from one statement to
another, and never goes by what a statement looks like.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from puzzlekit.classroom.authoring.cells import TeachersCell, code_in
from puzzlekit.course.cells import CellStatement, blanked, code_from, statements, worked
from puzzlekit.course.setting import Setting
from puzzlekit.course.values import MAKERS

#: A call of one of these methods helps to build the value that it is called on.
CHANGING = {"append", "extend", "insert", "add", "update", "setdefault", "sort", "reverse", "place"}
CHANGING |= {"pop", "remove", "discard", "clear"}
MAKING_SETS = {"set", "frozenset", "keys"}
CODE = re.compile(r"^\s*[^#\s]", re.M)
#: A text names a function or a variable as code, by calling it, or by a name that is no word.
NAMED = re.compile(r"`+([^`]+)`+|(\w+)\(|(\w*_\w*)")
NOT_DATA = (".ipynb", ".py")

Statements = set[CellStatement]


class Sharing:
    """`withheld` are the statements that pupils do not get, although no mark or tag says so."""

    def __init__(self, cells: list[TeachersCell], settings: list[Setting]) -> None:
        self.cells, self.settings = cells, settings
        self.all = statements(code_in(cells))
        self.imports = {s for s in self.all if isinstance(s.tree, ast.Import | ast.ImportFrom)}
        modules = _union(s.makes for s in self.imports)
        self.builds = {s: s.makes | (_changed_by(s.tree) - modules) for s in self.all}
        self.setters = [s for s in self.all if any(self._calls(s))]
        self.offered = {s for s in self.all if s.is_handed_out and not cells[s.cell].is_private}
        self.stubs = {s for s in self.offered if blanked(s.source) != s.source.rstrip()}
        answers = self.stubs | {s for s in self.all if not s.is_handed_out}
        self.for_answers = answers | self._behind(_union(s.needs for s in answers), answered=True)

        self.for_hidden = self._behind(_union(map(_names_in, self._hidden_code()))) - self.imports
        self.for_hidden -= self.stubs
        self.told = self._named_or_used()
        secret = self._with_users(self.for_hidden - self.told)
        private = (set(self.all) - self.offered) | secret
        serving = self.for_answers | self._behind(_union(s.needs for s in private))
        own_ends = self.offered - serving - secret  # such as an example for the pupils to run
        given = self.told | own_ends | self._behind(_union(map(self._needs, own_ends)))
        self.withheld = self.offered - (given - secret) - self.imports

    def without_withheld(self, answered: bool = False) -> list[TeachersCell]:
        """The cells less what is withheld. With `answered`, they keep what the answers need."""
        gone = self.withheld - self.for_answers if answered else self.withheld
        cells = []
        for place, cell in enumerate(self.cells):
            if not answered or cell.sets_an_exercise or not cell.is_private:
                cells.append(_without(cell, [s for s in gone if s.cell == place]))
            else:  # An answer may rest on a helper in a cell that is tagged as the teacher's.
                needed = (s for s in self.all if s.cell == place and s in self.for_answers)
                cells.append(replace(cell, source=code_from(needed), metadata={}))
        return cells

    def faults(self) -> Iterator[str]:
        """Where pupils need a statement that holds the hidden cases, or a judge needs an answer."""
        lists = self._behind(_union(map(_names_of_lists, self._hidden_code())))
        holding = {s for s in lists & self.for_hidden if not _has_parameters(s.tree)}
        for statement in self._in_order(holding & self.told):
            yield self.cells[statement.cell].says(
                f"Pupils need {self._label(statement)}, but the hidden cases come from it too. "
                "Write those in the cell with `set_exercise`."
            )
        for setting in self.settings:
            setter = self.cells[setting.cell - 1]
            if setting.options["judge"] and not self._judge_of(setting.name):
                yield setter.says(f"Write the judge as `set_exercise({setting.name}, judge=...)`.")
            for statement in self._for_judge(setting.name):
                if statement in holding or statement in self.stubs or not statement.is_handed_out:
                    yield setter.says(
                        f"The judge goes to the pupils, so it cannot use {self._label(statement)}, "
                        "which holds an answer or hidden cases."
                    )

    def judge(self, name: str) -> str | None:
        """Code that gives an exercise's judge the name `judge`, with all that it rests on."""
        if expression := self._judge_of(name):
            trees = [statement.tree for statement in self._for_judge(name)]
            return "\n".join([*map(ast.unparse, trees), f"judge = {ast.unparse(expression)}"])
        return None

    def files(self, beside: dict[str, bytes]) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """The data files for the pupils, and those that only the hidden cases need."""
        code = (self.offered - self.withheld) | self.for_answers
        code.update(*(self._for_judge(setting.name) for setting in self.settings))
        trees = [s.tree for s in code] + [self._judge_of(s.name) for s in self.settings]
        seen = _union(map(_texts_in, filter(None, trees)))
        seen.update(_leaves([setting.examples for setting in self.settings]))
        unseen = set(_leaves([setting.hidden for setting in self.settings])) - seen
        return _those(beside, seen), _those(beside, unseen)

    def has_set_of_words(self, setting: Setting) -> bool:
        """Whether an answer may meet a set of texts or cards. One of numbers keeps its order."""
        trees = [statement.tree for statement in self._behind({setting.name}, answered=True)]
        parts = [part for tree in trees for part in ast.walk(tree)]
        texts = set(_leaves(setting.examples + setting.hidden))
        named = texts | _union(map(_names_in, trees)) | {getattr(p, "attr", "") for p in parts}
        has_set = any(isinstance(part, ast.Set | ast.SetComp) for part in parts)
        return bool((has_set or named & MAKING_SETS) and texts - MAKERS.keys())

    def remarks(self) -> Iterator[str]:
        for statement in self._in_order(self.withheld):
            cause = "the answers" if statement in self.for_answers else "the cases"
            advice = " If they should, name it in the task." if cause == "the answers" else ""
            yield self.cells[statement.cell].says(
                f"Pupils do not get {self._label(statement)}, which only {cause} need.{advice}"
            )

    def doubts(self) -> Iterator[str]:
        """Where pupils get a value of a hidden case, or a function that may be an answer."""
        for place, cell in enumerate(self.cells):
            is_given = cell.is_code and CODE.search(cell.for_pupils())
            if is_given and all(statement.cell != place for statement in self.all):
                yield cell.says("Pupils get all of this. It is not plain Python, so check it.")
        unnamed = self.offered - self.withheld - self.told
        for statement in self._in_order(self.for_answers & unnamed):
            if isinstance(statement.tree, ast.FunctionDef | ast.ClassDef):
                yield self.cells[statement.cell].says(
                    f"Pupils get {self._label(statement)}, which an answer uses, because their "
                    "code uses it too. If that is meant, name it in the task."
                )
        shared = self.for_hidden & self.told
        for statement in self._in_order(s for s in shared if not _has_parameters(s.tree)):
            label = self._label(statement)
            yield self.cells[statement.cell].says(f"Pupils get {label}, which hidden cases use.")

    def _named_or_used(self) -> Statements:
        """The exercises, what their handed-out lines use, and what the pupils' text names."""
        texts = [cell.for_pupils() for cell in self.cells if not cell.is_code]
        texts += [blanked(statement.source) for statement in self.stubs]
        texts += [line for cell in self.cells for line in re.findall("#.*", cell.for_pupils())]
        texts += [hint for setting in self.settings for hint in setting.options["hints"]]
        code = " ".join(" ".join(parts) for parts in NAMED.findall("\n\n".join(texts)))
        # Hidden cases are not given out because their name happens to be a word of the text.
        only_hidden = _union(self.builds[s] for s in self.for_hidden - self.for_answers)
        visible = [k.value for call in self._calls() for k in call.keywords if k.arg == "cases"]
        named = set(re.findall(r"\w+", code)) - (only_hidden - _union(map(_names_in, visible)))
        used = _union(map(self._needs, self.stubs))
        return (self.stubs | self._behind(named | used)) & self.offered

    def _needs(self, statement: CellStatement, answered: bool = False) -> set[str]:
        """What a statement needs of others: as pupils get it, or else with its answer."""
        forms = [statement] if answered else statements([blanked(statement.source)]) or [statement]
        return _union(form.needs for form in forms) - statement.makes

    def _behind(self, names: set[str], answered: bool = False) -> Statements:
        """Every statement that helps to build these names, and so on backwards."""
        found: Statements = set()
        while new := {s for s in self.all if self.builds[s] & names} - found:
            found |= new
            names = _union(self._needs(statement, answered) for statement in new)
        return found

    def _with_users(self, secret: Statements) -> Statements:
        """Some statements, with every other that uses what they build."""
        while True:
            names = _union(self.builds[statement] for statement in secret)
            users = {s for s in self.offered - self.told - secret if self._needs(s) & names}
            if not users:
                return secret
            secret = secret | users

    def _calls(self, statement: CellStatement | None = None) -> Iterator[ast.Call]:
        for setter in [statement] if statement else self.setters:
            for part in ast.walk(setter.tree):
                if isinstance(part, ast.Call) and ast.unparse(part.func).endswith("set_exercise"):
                    yield part

    def _hidden_code(self) -> Iterator[ast.AST]:
        """What stands after `hidden=` or `**`. In a loop or a function, all of it may count."""
        for statement in self.setters:
            options = [option for call in self._calls(statement) for option in call.keywords]
            for code in (option.value for option in options if option.arg in ("hidden", None)):
                yield code if isinstance(statement.tree, ast.Expr) else statement.tree

    def _judge_of(self, name: str) -> ast.expr | None:
        calls = [call for call in self._calls() if name in map(ast.unparse, call.args[:1])]
        found = [k.value for call in calls for k in call.keywords if k.arg == "judge"]
        return next((value for value in found if ast.unparse(value) != "None"), None)

    def _for_judge(self, name: str) -> list[CellStatement]:
        if not (judge := self._judge_of(name)):
            return []
        place = next(n for n, s in enumerate(self.all) if judge in ast.walk(s.tree))
        [reading] = statements([f"({ast.unparse(judge)})"])
        return self._in_order(self._behind(reading.needs, answered=True) & set(self.all[:place]))

    def _in_order(self, some: Iterable[CellStatement]) -> list[CellStatement]:
        return sorted(some, key=self.all.index)

    def _label(self, statement: CellStatement) -> str:
        names = ", ".join(f"`{name}`" for name in sorted(self.builds[statement]))
        return names or f"line {statement.lines.start + 1}"


def files_named(cells: list[TeachersCell], folder: Path) -> dict[str, bytes]:
    """The data files in or below a notebook's folder whose names stand in its code, in quotes."""
    found = {}
    for text in sorted(
        _union(_texts_in(statement.tree) for statement in statements(code_in(cells)))
    ):
        path = Path(text)
        is_below = not path.anchor and ".." not in path.parts and path.suffix not in NOT_DATA
        with suppress(OSError, ValueError):  # Most texts are not the name of a file.
            if is_below and (folder / path).is_file():
                found[path.as_posix()] = (folder / path).read_bytes()
    return found


def _without(cell: TeachersCell, gone: list[CellStatement]) -> TeachersCell:
    """A cell without some statements, and without the comments just above them."""
    if not gone:
        return cell
    lines = cell.source.split("\n")
    dropped = {number for statement in gone for number in statement.lines}
    for number in reversed(range(len(lines))):
        line = lines[number].strip()
        if number + 1 in dropped and line.startswith("#") and "SOLUTION" not in line:
            dropped.add(number)
    left = "\n".join(line for number, line in enumerate(lines) if number not in dropped)
    has_code = CODE.search(worked(left))
    return replace(cell, source=re.sub(r"\n{4,}", "\n\n\n", left) if has_code else "")


def _changed_by(tree: ast.AST) -> set[str]:
    """The names whose values a statement changes in place, such as `a` in `a[0].append(1)`."""
    if isinstance(tree, ast.FunctionDef | ast.ClassDef | ast.Lambda):
        return set()
    found = _union(map(_changed_by, ast.iter_child_nodes(tree)))
    is_set = isinstance(tree, ast.Attribute | ast.Subscript) and not isinstance(tree.ctx, ast.Load)
    if is_set or (isinstance(tree, ast.Attribute) and tree.attr in CHANGING):
        found.update(re.findall(r"^\w+", ast.unparse(tree)))
    return found


def _has_parameters(tree: ast.stmt) -> bool:
    """A function with parameters is a tool for making cases, and not the cases themselves."""
    return isinstance(tree, ast.FunctionDef) and bool(tree.args.args)


def _names_in(tree: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(tree) if isinstance(part, ast.Name)}


def _names_of_lists(tree: ast.AST) -> set[str]:
    """The names in some code that may stand for a whole list of cases, and not a part of one."""
    if isinstance(tree, ast.List | ast.Tuple | ast.Set):
        return _union(_names_in(item) for item in tree.elts if isinstance(item, ast.Starred))
    if isinstance(tree, ast.ListComp | ast.GeneratorExp):
        return _union(_names_of_lists(loop.iter) for loop in tree.generators)
    own = {tree.id} if isinstance(tree, ast.Name) else set()
    return own | _union(map(_names_of_lists, ast.iter_child_nodes(tree)))


def _texts_in(tree: ast.AST) -> set[str]:
    values = (part.value for part in ast.walk(tree) if isinstance(part, ast.Constant))
    return {value for value in values if isinstance(value, str)}


def _leaves(data: object) -> Iterator[str]:
    if isinstance(data, list):
        for item in data:
            yield from _leaves(item)
    elif isinstance(data, str):
        yield data


def _those(files: dict[str, bytes], texts: set[str]) -> dict[str, bytes]:
    paths = {Path(text).as_posix() for text in texts}
    return {name: content for name, content in files.items() if name in paths}


def _union(sets: Iterable[set[str]]) -> set[str]:
    return set().union(*sets)
