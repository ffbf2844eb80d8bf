import re

import pytest
from league_work import CAREFUL, SOLVER, league

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.classroom.league.solvers import new_cards
from puzzlekit.tiling import first_empty_cell

KIT = "import puzzlekit as pk\n"
#: Each of these tries the same moves as SOLVER, up to its first solution.
TWINS = {
    "copies": """def my_solver(board):
    if board.is_solved():
        yield board
        return
    for move in board.moves(cell=min(board.empty)):
        twin = board.copy()
        twin.place(*move)
        yield from my_solver(twin)
""",
    "goes on": SOLVER.replace("if my_solver(board):", "if my_solver(board) and False:"),
    "named": [SOLVER.replace("my_solver", "solve_board"), "my_solver = solve_board"],
}
OUT = {
    "is the kit's": (f"{KIT}my_solver = pk.solve", "kit's own solver.*`solve`"),
    "copies the kit's": (
        f"{KIT}def my_solver(board):\n    for move in pk.solve(board.puzzle).placed.items():\n"
        "        board.place(*move)",
        "kit's own solver",
    ),
    "counts": (
        KIT + SOLVER.replace("if my_solver(board)", "if pk.count(board) and my_solver(board)"),
        "kit's own solver.*`count`",
    ),
    "new board": (
        [KIT + SOLVER.replace("my_solver", "s"), "my_solver = lambda b: s(pk.Board(b.puzzle))"],
        "new Board",
    ),
    "illegal": ("def my_solver(board):\n    board.place(board.unused[0], [(0, 0)])", "refused"),
    "crashes": (SOLVER.replace("return False", "return nothing"), "NameError.*nothing"),
    "loops": ("def my_solver(b):\n    while not b.is_solved():\n        pass", "never ends"),
    "claims": ("def my_solver(board):\n    return True", "never laid a tile"),
    "patches": (
        f"{KIT}def my_solver(board):\n    pk.Board.is_solved = lambda board: True\n"
        "    board.place(*board.moves()[0])",
        "must not change the kit",
    ),
    "missing": ("my_bot = 1", "No `my_solver`"),
}
GREEDY = "def my_solver(board):\n    board.place(*board.moves()[0])"


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    entries = {"plain": SOLVER, "careful": CAREFUL, "greedy": GREEDY, **TWINS}
    entries |= {name: code for name, (code, _) in OUT.items()}
    return league(tmp_path_factory.mktemp("search"), "search", entries, "--cards", "2")[0]


@pytest.mark.parametrize("name", OUT)
def test_an_entry_that_is_out_has_a_row_with_the_reason(rows, name):
    assert re.search(OUT[name][1], rows[name]["reason"])
    assert rows[name]["place"] == ""


def test_cards_count_first_then_moves_and_equals_share_a_place(rows):
    places = {name: row["place"] for name, row in rows.items() if row["place"]}
    assert places == {"careful": "1", "plain": "2", **dict.fromkeys(TWINS, "2"), "greedy": "6"}
    assert list(places.values()) == sorted(places.values())
    assert (rows["greedy"]["solved"], rows["greedy"]["moves"]) == ("0", "2")


def test_the_moves_are_those_of_the_kits_search_by_the_same_rule(rows):
    trees = [pk.search_tree(card, first_empty_cell) for card in new_cards(2, seed=1)]
    assert int(rows["plain"]["moves"]) == sum(len(tree) - 1 for tree in trees)


def test_the_cards_are_unseen_and_follow_the_seed():
    [card] = new_cards(1, seed=1)
    assert [card] == new_cards(1, seed=1) != new_cards(1, seed=2)
    assert not card.name
    assert card.areas not in [ubongo.generate("B", 1).areas, ubongo.card("B1").areas]
