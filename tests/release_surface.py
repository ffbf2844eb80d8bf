"""What a release offers, as plain data. Run with that release, this file records it:

    python tests/release_surface.py CHECKOUT tests/release/COMMIT

tests/release/ then holds every later version to the record. Never record a release twice. Only what
the user docs and the lessons show is recorded. The deeper paths that they import are held by
running the released lessons and examples.
"""

import argparse
import contextlib
import hashlib
import inspect
import json
import pkgutil
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import puzzlekit as pk
from puzzlekit import ding, ubongo
from puzzlekit.course import check, lessons
from puzzlekit.ubongo.bots import PACES, run

PACKAGES = ["", ".tiling", ".ubongo", ".ding", ".course", ".course.grading"]
FOR_MAINTAINERS = {"maintaining.md", "adding-a-lesson.md"}


def find(path):
    module, _, name = path.rpartition(".")
    return getattr(pkgutil.resolve_name(f"{module}:"), name)


def public_paths():
    for package in PACKAGES:
        for name in pkgutil.resolve_name(f"puzzlekit{package}:").__all__:
            yield f"puzzlekit{package}.{name}"


def parameters(thing):
    """Each parameter as [name, kind, default]. A default that is no plain value is only "given"."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None

    def default(value):
        if value is inspect.Parameter.empty:
            return None
        return repr(value) if isinstance(value, str | int | float | None) else "given"

    return [[each.name, each.kind.name, default(each.default)] for each in found]


def one_pupil():
    from puzzlekit.course.grading import grade  # Not at the top: a browser checks the seeds too.

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Sam.py").write_text("def is_up(c): return sum(c) % 2 == 0", encoding="utf-8")
        return grade(folder, lessons=[2], progress=False)


def is_up(cell):
    return True


def objects():
    """One of each kind of object that the public functions give."""
    card = ubongo.card("A1")
    tree, game, results = pk.search_tree(card), ding.Game(3, seed=1), ding.simulate(10, seed=1)
    marks, table = one_pupil(), pk.play(card)
    match = ubongo.play(side="A", seats=["Me", "medium bot"], seed=1)
    return {
        "puzzle": card,
        "board": pk.Board(card),
        "move": pk.Board(card).moves()[0],
        "grid": card.grid,
        "step": next(iter(pk.search(card))),
        "tree": tree,
        "tree picture": tree.plot(),
        "tree estimate": pk.estimate_tree(card, "first_empty_cell"),
        "strategy comparison": pk.compare_strategies([card], ["fewest_options"]),
        "difficulty": ubongo.difficulty(card),
        "bot's run": run("fast bot", "A1"),
        "tile widget": table,
        "hint": table.hint(),
        "explorer": pk.explore(card),
        "designer": pk.design(card),
        "match widget": match,
        "match": match.game,
        "card": ding.DECK[0],
        "condition": ding.DECK[0].condition,
        "happening": ding.HAPPENINGS["cough"],
        "bot": ding.BOTS["sharp"],
        "rules": ding.Rules(),
        "game": game,
        "view": game.view(0),
        "event": game.happen(0, "cough"),
        "position": game.positions[0],
        "story": results.story(0),
        "results": results,
        "estimate": results.win_rate(0),
        "comparison": ding.compare("sharp", "random", games=10),
        "table widget": ding.play(seed=1, pace="untimed"),
        "replay": ding.replay(results, 0),
        "panel": ding.panel(games=20),
        "verdict": check(is_up),
        "marks": marks,
        "pupil": marks.pupils[0],
    }


def members(thing, mentioned):
    """The attributes that the kit gives an object, as far as its manual or lessons name them."""
    foreign = [base for base in type(thing).__mro__ if not base.__module__.startswith("puzzlekit")]
    names = mentioned & set(dir(thing)) - {name for base in foreign for name in dir(base)}
    found = {name: getattr(thing, name) for name in sorted(names) if name[0] != "_"}
    return {name: parameters(it) if inspect.ismethod(it) else None for name, it in found.items()}


def commands():
    """Each command's flags and positional arguments, with the number of values and the choices."""
    from puzzlekit.cli import make_parser

    [group] = [a for a in make_parser()._actions if isinstance(a, argparse._SubParsersAction)]
    return {
        name: {
            flag: [action.nargs, sorted(action.choices or [])]
            for place, action in enumerate(sorted(sub._actions, key=lambda a: a.option_strings))
            for flag in action.option_strings or [f"argument {place + 1}"]
        }
        for name, sub in group.choices.items()
    }


def exercises():
    return {each.name: lessons.number(n) for n in lessons.names() for each in lessons.exercises(n)}


def csv_columns():
    from puzzlekit.course.grading import write_csv

    with tempfile.TemporaryDirectory() as folder:
        write_csv(one_pupil(), Path(folder, "marks.csv"))
        marks = Path(folder, "marks.csv").read_text(encoding="utf-8-sig")
    games = ding.simulate(1, seed=1).to_csv()
    return {"marks": marks.splitlines()[0].split(","), "games": games.splitlines()[0].split(",")}


def drawn(puzzle):
    return [sorted(map(sorted, puzzle.areas)), {k: sorted(v) for k, v in puzzle.tiles.items()}]


def laid(board):
    return {label: sorted(cells) for label, cells in board.placed.items()}


def games(*arguments, **options):
    results = ding.simulate(60, *arguments, **options)
    return [list(getattr(results, name)) for name in ("winners", "turns", "calls", "false_calls")]


def dealt(game):
    return [[f"{c.colour} {c.number}" for c in game.view(seat).hand] for seat in (0, 1)]


def dice_bot(view):
    import random

    return random.choice(view.playable)


SEEDS = {
    "stored cards": lambda: [drawn(ubongo.card(name)) for name in ubongo.names()],
    "their solutions": lambda: [laid(pk.solve(ubongo.card(name))) for name in ubongo.names()],
    "new A cards": lambda: [drawn(ubongo.generate("A", seed=n)) for n in (0, 1, 2, 2**40)],
    "new B cards": lambda: [drawn(ubongo.generate("B", seed=n)) for n in (0, 1, 100)],
    "a hard card": lambda: drawn(ubongo.generate("B", seed=3, difficulty="hard")),
    "tree sizes": lambda: [
        len(pk.search_tree(ubongo.card("B12"), way))
        for way in ("fewest_options", "first_empty_cell", "tile_by_tile")
    ],
    "dives": lambda: round(pk.estimate_tree(ubongo.card("B7"), "first_empty_cell", seed=5).low, 6),
    "bots' runs": lambda: [round(run(bot, "B7").seconds, 6) for bot in PACES],
    "a match's first card": lambda: [
        ubongo.play(side="B", seats=["Me", "medium bot"], seed=n).game.round.cards[0]
        for n in (1, 2)
    ],
    "the deck": lambda: [[c.colour, c.number, str(c.condition)] for c in ding.DECK],
    "deals": lambda: [dealt(ding.Game(4, seed=seed, number=n)) for seed in (0, 1) for n in (0, 9)],
    "the table's deal": lambda: dealt(ding.play(seed=1, pace="untimed").game),
    "plain games": lambda: games(4, seed=1),
    "games without calls": lambda: games(2, ding.Rules(dings=False), seed=2**40),
    "games of all bots": lambda: games(
        ["random", "sleepy", "hasty", "planner", "cheeky", "sharp", dice_bot], seed=0, rotate=True
    ),
    "games with house rules": lambda: games(
        ["hasty", "cheeky", "hasty"],
        ding.Rules(hand_size=5, penalty=3, after_false_call="resume", liveliness=3, max_turns=40),
        seed=7,
    ),
    "a comparison": lambda: round(ding.compare("sharp", "sleepy", games=50).difference.low, 9),
}


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def user_docs(checkout):
    pages = [checkout / "README.md", *sorted(checkout.glob("docs/*.md"))]
    return [page for page in pages if page.name not in FOR_MAINTAINERS]


def store_work():
    """Make one of each kind of file that users keep, in the working folder."""
    from puzzlekit.cli import main

    Path("class.csv").write_text("Name\nAda King\nŁucja Żak\n", encoding="utf-8")
    for command in [
        "init mine",
        "init class --class",
        "new teacher/week-1.ipynb",
        "handout teacher/week-1.ipynb",
        "init weekly --class --lessons 1-2 --exercises teacher/week-1.ipynb",
        "quiz quiz --lessons 1-12 --roster class.csv --seed 8127364550192837465",
    ]:
        assert main(command.split()) == 0
    notebook = Path("weekly/exercises/02-where-is-a-triangle.ipynb")
    content = json.loads(notebook.read_bytes())
    for name, answer in {"is_up": "sum(cell) % 2 == 0", "neighbours": "[]"}.items():
        [cell] = [c for c in content["cells"] if f"def {name}(" in "".join(c["source"])]
        cell["source"] = "".join(cell["source"]).replace(
            "...  # your code here", f"return {answer}"
        )
        script = notebook.with_name("answer.py")
        script.write_text(f"from puzzlekit.course import check\n{cell['source']}", encoding="utf-8")
        notebook.write_text(json.dumps(content, indent=1), encoding="utf-8")
        subprocess.run([sys.executable, script.name], cwd=script.parent, check=True)
        script.unlink()


def pack(checkout, path):
    """Users' files and the manual. Pixels and PDFs are left out, since no test reads them."""
    with tempfile.TemporaryDirectory() as home, zipfile.ZipFile(path, "x", zipfile.ZIP_LZMA) as out:
        with contextlib.chdir(home):
            store_work()
        for file in sorted(filter(Path.is_file, Path(home).rglob("*"))):
            content = re.sub(rb'"image/png": "[^"]*"', b'"image/png": ""', file.read_bytes())
            if file.suffix != ".pdf":
                out.writestr(file.relative_to(home).as_posix(), content)
        for page in user_docs(checkout):
            if b">>>" in page.read_bytes():
                out.writestr(f"manual/{page.name}", page.read_bytes())


def record(checkout, stem):
    assert Path(pk.__file__).is_relative_to(checkout), "Put the release first on PYTHONPATH."
    parts = ["guides/*.md", "notebooks/*.ipynb", "solutions/*.ipynb"]
    files = [*user_docs(checkout), *(file for part in parts for file in checkout.glob(part))]
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    mentioned = set(re.findall(r"[.`](\w+)", text))
    offered = {
        "names": {path: parameters(find(path)) for path in public_paths()},
        "members": {kind: members(thing, mentioned) for kind, thing in objects().items()},
        "commands": commands(),
        "exercises": exercises(),
        "columns": csv_columns(),
        "seeds": {name: digest(give()) for name, give in SEEDS.items()},
    }
    offered["members"]["puzzle"].pop("table", None)  # A cache. The manual's tables are others.
    sections = [
        f'"{title}": {{\n'
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
        + "\n}"
        for title, part in offered.items()
    ]
    with stem.with_suffix(".json").open("x", encoding="utf-8", newline="\n") as file:
        file.write("{\n" + ",\n".join(sections) + "\n}\n")
    pack(checkout, stem.with_suffix(".zip"))


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
