"""What `check` says of answers that have two of a beginner's slips each.

python benchmarks/advice_quality.py                the figures
python benchmarks/advice_quality.py --show unseen  the feedback on each answer of one set

The method is in docs/benchmarks.md.
"""

import argparse
import ast
import itertools
import linecache
import time
import tomllib
from pathlib import Path

from puzzlekit.course import cells, lessons
from puzzlekit.course.checker import assess, missing
from puzzlekit.course.guard import Trouble

SETS = {name: Path(__file__).parent / "answers" / f"{name}.toml" for name in ("tuning", "unseen")}
_files = itertools.count()


def run_cell(source, names):
    file = f"<cell {next(_files)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)


def checked(name, source):
    """The verdict on a cell, below all the worked cells before it, and the processor time."""
    exercise, names = lessons.find(name), {"__name__": "__main__"}
    code = lessons.kit().lessons[exercise.lesson].code
    for statement in cells.statements(code[: code.index(exercise.solution) + 1]):
        is_given = isinstance(statement.tree, ast.Import | ast.ImportFrom | ast.FunctionDef)
        if is_given and name not in statement.makes:
            run_cell(statement.source, names)
    run_cell(source.strip("\n"), names)
    _ = exercise.examples
    start = time.process_time()
    verdict = assess(exercise, names[name]) if name in names else missing(name, names)
    return verdict, time.process_time() - start


def show(answers):
    for number, answer in enumerate(answers, start=1):
        print(f"######## {number}\n{answer['code'].strip()}", *answer["slips"], sep="\n* ")
        titles = ["both slips", "only the second slip", "only the first slip"]
        for title, source in zip(titles, [answer["code"], *answer["half_fixed"]], strict=True):
            print(f"## With {title}:", checked(answer["exercise"], source)[0])


def report():
    print("| Set | Answers | Fail | Fix passes | Slip named | Leads to the fix | False advice |")
    print("|---|" + "--:|" * 6)
    stopped = []
    for name, file in SETS.items():
        answers = tomllib.loads(file.read_text(encoding="utf-8"))["answer"]
        wrong = [checked(answer["exercise"], answer["code"]) for answer in answers]
        stopped += [seconds for verdict, seconds in wrong if verdict.kind == Trouble.TOO_SLOW]
        counts = [
            len(answers),
            sum(not verdict for verdict, _ in wrong),
            sum(bool(checked(answer["exercise"], answer["fixed"])[0]) for answer in answers),
            sum(bool(verdict.cause) for verdict, _ in wrong),
        ]
        for label in ("leads_to_the_fix", "false_advice"):  # Only the unseen set is labelled.
            counts.append(sum(answer[label] for answer in answers) if label in answers[0] else "")
        print(f"| {name} | {' | '.join(map(str, counts))} |")
    print("Seconds to report those that ran too long:", *(f"{s:.1f}" for s in sorted(stopped)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--show", choices=SETS, help="print the feedback on each answer")
    if chosen := parser.parse_args().show:
        show(tomllib.loads(SETS[chosen].read_text(encoding="utf-8"))["answer"])
    else:
        report()
