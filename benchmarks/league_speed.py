"""A league of 30 bots by the command itself, beside as many games of `ding.simulate`.

    python benchmarks/league_speed.py            the DING! league
    python benchmarks/league_speed.py search     the search league
    python benchmarks/league_speed.py --keep DIR keep the class, the CSV and the page there

Each pupil hands in a notebook. A third of the bots are functions, a third also provoke, and a third
also decide every call themselves. Processor time includes child processes (except on Windows).
"""

import argparse
import csv
import os
import tempfile
import time
from pathlib import Path

import nbformat
from measure import cpu_seconds, print_machine

from puzzlekit import cli, ding

CHOOSE = [
    "min(view.playable, key=lambda card: card.number * {n} % 10)",
    "max(view.playable, key=lambda card: sum(card.matches(held) for held in view.hand))",
    "max(view.playable, key=lambda card: (card.condition.kind == 'table', card.number * {n} % 7))",
    "random.choice(view.playable)",
]
FUNCTION = "def my_bot(view):\n    return {choice}"
PROVOKER = """class my_bot:
    def choose(self, view):
        return {choice}

    def provoke(self, view):
        for card in view.hand:
            if card.condition.kind == "table" and card.number <= 1 + {n} // 3:
                return card.condition.after
"""
CALLER = """
    def call(self, view):
        for card in view.callable:
            if view.turn != view.seat or not view.playable or len(view.hand) <= 1 + {n} % 4:
                return card
"""
NEXT_MOVES = [
    "board.moves(cell=min(board.empty))",
    "board.moves(cell=min(board.empty, key=lambda cell: cell[::-1]))",
    "min((board.moves(cell=cell) for cell in sorted(board.empty)), key=len)",
    "board.moves(tile=board.unused[0])",
    "board.moves(cell=max(board.empty))",
]
SOLVER = """def my_solver(board):
    if board.is_solved():
        return True
    if {prunes} and pocket_size(board):
        return False
    for move in sorted({moves}, key=lambda move: move.label * {n} % 31):
        board.place(move.label, move.cells)
        if my_solver(board):
            return True
        board.take_back(move.label)
    return False
"""


def make_class(folder: Path, pupils: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for n in range(1, pupils + 1):
        bot = [FUNCTION, PROVOKER, PROVOKER + CALLER][n % 3]
        sources = [
            "import random\n\nfrom puzzlekit import ding\nfrom puzzlekit.tiling import pocket_size",
            bot.format(choice=CHOOSE[n % 4].format(n=n), n=n),
            "ding.ladder(my_bot)",
            SOLVER.format(moves=NEXT_MOVES[n % 5], prunes=n % 2 == 0, n=n),
        ]
        cells = list(map(nbformat.v4.new_code_cell, sources))
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"Pupil {n}.ipynb")


def measure(kind: str, folder: Path, pupils: int, jobs: int) -> None:
    make_class(folder / "class", pupils)
    table = folder / f"{kind}.csv"
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    assert not cli.main(["league", kind, str(folder / "class"), f"--csv={table}", f"--jobs={jobs}"])
    wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
    rows = list(csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == pupils and all(row["place"] for row in rows)
    print(
        f"\n{pupils} entries, {jobs} jobs: {wall:.0f} s on the clock, {cpu:.0f} s of processor time"
    )
    if kind == "ding":
        margin = max(float(row["high"]) - float(row["low"]) for row in rows) / 2
        games = sum(int(row["games"]) for row in rows)
        _, bare = cpu_seconds(lambda: ding.simulate(300), spend=2)
        print(f"The widest interval is {margin:.1f} points either way.")
        print(f"That is {cpu / (bare * games / 300):.1f}x the time of {games:,} bare games.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kind", nargs="?", default="ding", choices=["ding", "search"])
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path, metavar="DIR")
    args = parser.parse_args()
    print_machine("puzzlekit")
    with tempfile.TemporaryDirectory() as scratch:
        measure(args.kind, args.keep or Path(scratch), args.pupils, args.jobs)


if __name__ == "__main__":
    main()
