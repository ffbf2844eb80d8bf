"""Entries for the league's tests."""

import csv

from class_work import notebook, write

from puzzlekit import cli

FIRST = "def my_bot(view):\n    return view.playable[0]"
DICE = "import random\ndef my_bot(view):\n    return random.choice(view.playable)"
PROVOKER = """class my_bot:
    def choose(self, view):
        return view.playable[0]

    def provoke(self, view):
        for card in view.hand:
            if card.condition.kind == "table":
                return card.condition.after
"""
SILENT = PROVOKER.replace("def provoke", "def call(self, view):\n        pass\n\n    def unused")
SOLVER = """def my_solver(board):
    if board.is_solved():
        return True
    for move in board.moves(cell=min(board.empty)):
        board.place(move.label, move.cells)
        if my_solver(board):
            return True
        board.take_back(move.label)
    return False
"""
CAREFUL = SOLVER.replace(
    "board.moves(cell=min(board.empty))",
    "min((board.moves(cell=cell) for cell in sorted(board.empty)), key=len)",
)


def league(folder, kind, entries, *options):
    """Run the command on a notebook for each name. Give the CSV's rows by pupil, and the page."""
    cells = {name: [code] if isinstance(code, str) else code for name, code in entries.items()}
    write(folder / "class", {f"{name}.ipynb": notebook(*code) for name, code in cells.items()})
    table = folder / "table.csv"
    command = ["league", kind, str(folder / "class"), "--csv", str(table), "--seed=1"]
    assert cli.main([*command, *options]) == 0
    rows = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
    return {row["pupil"]: row for row in rows}, table.with_suffix(".html").read_text("utf-8")
