"""How well the checker judges and explains wrong answers, made by mutating the worked ones.

python benchmarks/advice_quality.py                  every mutant
python benchmarks/advice_quality.py --sample 200     a seeded sample
python benchmarks/advice_quality.py --show gaps      the feedback on each mutant of an exercise

The method and the terms are in docs/benchmarks.md.
"""

import argparse
import ast
import itertools
import linecache
import random
import re
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache

import mutant_oracle

from puzzlekit.course import lessons
from puzzlekit.course.cells import SOLUTION, worked
from puzzlekit.course.checker import assess
from puzzlekit.course.checking.trouble import Trouble

SWAPS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Mod: [ast.FloorDiv], ast.BitOr: [ast.BitAnd, ast.BitXor], ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or], ast.Or: [ast.And], ast.Eq: [ast.NotEq, ast.GtE], ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE], ast.In: [ast.NotIn], ast.NotIn: [ast.In],
}  # fmt: skip
FAMILIES = ["drop a line", "move a return", "swap an operator", "change a constant", "two at once"]
#: An order with a piece of code in it, such as "Use `|`".
ORDER = re.compile(r"(?:^|[.:;] )(?:[Uu]se|Write|Add|Put|Keep|Call|Return|Try)\b[^.`]*`([^`]+)`")
_files = itertools.count()


@dataclass
class Mutant:
    name: str
    family: str
    source: str


@dataclass
class Result:
    mutant: Mutant
    differs: bool
    verdict: object

    @property
    def has_cause(self):
        """It names a line, and a fact or an experiment about it."""
        return bool(self.verdict.cause)

    @property
    def is_specific(self):
        return self.has_cause or self.verdict.kind == Trouble.USUAL_MISTAKE

    @property
    def is_told_to_do_what_it_does(self):
        return any(code in self.mutant.source for code in ORDER.findall(self.verdict.message))


def worked_def(name):
    """The worked `def`, and the lines of it that a learner writes."""
    cell = lessons.find(name).solution
    region = SOLUTION.search(cell)
    first, last = (cell.count("\n", 0, place) for place in region.span())
    return next(s for s in ast.parse(cell).body if getattr(s, "name", "") == name), range(
        first, last + 1
    )


def changes(tree, lines):
    """Each change, as its family and a map from the id of a node to what takes its place."""
    for node in ast.walk(tree):
        for block in filter(None, (getattr(node, part, None) for part in ("body", "orelse"))):
            if isinstance(block, list):
                yield from block_changes(block, lines)
        if getattr(node, "lineno", -1) not in lines:
            continue
        field = "ops" if isinstance(node, ast.Compare) else "op"
        old = node.ops[0] if field == "ops" else getattr(node, "op", None)
        for new in SWAPS.get(type(old), []):
            swapped = deepcopy(node)
            setattr(swapped, field, [new()] if field == "ops" else new())
            yield "swap an operator", {id(node): swapped}
        if isinstance(node, ast.Constant) and isinstance(node.value, int):
            other = not node.value if isinstance(node.value, bool) else node.value + 1
            yield "change a constant", {id(node): ast.Constant(other)}


def block_changes(block, lines):
    for place, statement in enumerate(block):
        if statement.lineno not in lines:
            continue
        before, after = block[:place], block[place + 1 :]
        if not hasattr(statement, "body") or isinstance(statement, ast.If):
            yield "drop a line", {id(block): [*before, *after] or [ast.Pass()]}
        if isinstance(statement, ast.Return) and before and hasattr(before[-1], "body"):
            outer = deepcopy(before[-1])
            outer.body.append(statement)
            yield "move a return", {id(block): [*before[:-1], outer, *after]}
        if isinstance(statement, ast.Return) and before and before[-1].lineno in lines:
            yield "move a return", {id(block): [*before[:-1], statement, before[-1], *after]}
        if isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Return):
            emptied = ast.If(statement.test, statement.body[:-1] or [ast.Pass()], statement.orelse)
            yield "move a return", {id(block): [*before, emptied, statement.body[-1], *after]}


def mutants(name):
    tree, lines = worked_def(name)
    single = list(changes(tree, lines))
    small = [change for family, change in single if family in FAMILIES[2:4]]
    pairs = [a | b for a, b in itertools.combinations(small, 2) if a.keys() != b.keys()]
    double = [
        ("two at once", pair) for pair in random.Random(name).sample(pairs, min(2, len(pairs)))
    ]
    sources = {}
    for family, change in single + double:
        sources.setdefault(ast.unparse(deepcopy(tree, dict(change))), family)
    sources.pop(ast.unparse(tree), None)
    found = [Mutant(name, family, source) for source, family in sources.items()]
    return [mutant for mutant in found if mutant.source.count("\n") > 1]  # not an empty function


def run_cell(source, namespace):
    file = f"<cell {next(_files)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    tree = ast.parse(source)
    kept = ast.Import | ast.ImportFrom | ast.FunctionDef
    tree.body = [s for s in tree.body if isinstance(s, kept) or ast.unparse(s) == "memo = {}"]
    exec(compile(tree, file, "exec"), namespace)


def answer(name, source=None):
    """An answer, in a notebook where all that comes before it is worked."""
    namespace = {"__name__": "__main__"}
    for cell in lessons.kit().lessons[lessons.find(name).lesson].code:
        run_cell(worked(cell), namespace)
        if cell == lessons.find(name).solution:
            break
    if source:
        run_cell(source, namespace)
    return namespace[name]


@cache
def prepared(name):
    """The exercise with a short time limit, and the worked answer's results on random inputs."""
    exercise = lessons.find(name)
    quick = replace(exercise, seconds=exercise.seconds / 5)
    return quick, mutant_oracle.examples(name, answer(name))


def judge(mutant):
    exercise, examples = prepared(mutant.name)
    differs = mutant_oracle.differs(mutant.name, answer(mutant.name, mutant.source), examples)
    return Result(mutant, differs, assess(exercise, answer(mutant.name, mutant.source)))


def all_mutants():
    """Lessons 13 and 14 are left out. The oracle cannot compare a learner's own tests or games."""
    exercises = [e for lesson in lessons.select(["1-12"]) for e in lessons.exercises(lesson)]
    return [mutant for exercise in exercises for mutant in mutants(exercise.name)]


def report(results):
    groups = defaultdict(list)
    for result in results:
        groups[result.mutant.family].append(result)
    print("| Mutation | Mutants | Differ | Fail | With a cause | Specific |\n|---|" + "--:|" * 5)
    for family, group in [*((family, groups[family]) for family in FAMILIES), ("All", results)]:
        wrong = [result for result in group if result.differs]
        shares = [sum(r.has_cause for r in wrong), sum(r.is_specific for r in wrong)]
        cells = [len(group), len(wrong), sum(not result.verdict for result in wrong)]
        cells += [f"{share / (len(wrong) or 1):.0%}" for share in shares]
        print(f"| {family} | {' | '.join(map(str, cells))} |")
    print("Told to do what it does:", sum(r.is_told_to_do_what_it_does for r in results))
    print("Fail with no difference found:", sum(not r.differs and not r.verdict for r in results))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sample", type=int, help="how many mutants to take")
    parser.add_argument("--show", nargs="*", metavar="NAME", help="print each one's feedback")
    options = parser.parse_args()
    chosen = [m for m in all_mutants() if not options.show or m.name in options.show]
    if options.sample:
        chosen = random.Random(1).sample(chosen, options.sample)
    results = []
    for mutant in chosen:
        results.append(result := judge(mutant))
        if options.show is not None:
            facts = f"differs={result.differs} specific={result.is_specific}"
            print(f"# {mutant.family}: {facts}\n{mutant.source}\n{result.verdict}\n", flush=True)
    report(results)


if __name__ == "__main__":
    main()
