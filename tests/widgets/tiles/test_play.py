import asyncio
import json
import random

import pytest

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling.shapes import shift
from puzzlekit.widgets.tiles.scene import MatScene
from puzzlekit.widgets.tiles.widget import play

DOMINO = [(0, 0), (0, 1)]
ELL = [(0, 0), (1, 0), (2, 0), (2, 1)]
BLOCK = [(row, col) for row in range(4) for col in range(4)]
GRIDS = ["triangle", "square", "hex"]


def lopsided(grid, step=(0, 0), flip=True):
    tile = ubongo.TILES[6] if grid == "triangle" else ELL
    area = [(row, col) for row in range(6) for col in range(8)]
    return pk.Puzzle(grid, [shift(area, step)], [tile], flip=flip)


def drop(widget, label, cells):
    puzzle = widget.board.puzzle
    spot = cells and MatScene(puzzle).spot(label, frozenset(cells))
    widget.receive({"type": "drop", "tile": list(puzzle.tiles).index(label), "spot": spot})
    assert widget.error == ""


def same_points(these, those):
    these, those = list(these), list(those)
    near = lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]) < 0.001  # noqa: E731
    return len(these) == len(those) and all(any(near(a, b) for b in those) for a in these)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("step", [(0, 0), (-7, 2), (10**17, -(10**17) + 1)])
def test_every_place_is_drawn_on_its_own_cells_wherever_the_board_lies(grid, step):
    puzzle = lopsided(grid, step)
    scene = MatScene(puzzle)
    data = json.loads(json.dumps(scene.data()))
    [kind], (right, lower) = data["kinds"], data["down"]
    assert max(map(abs, data["board"]["box"])) < 20
    assert [scene.cells(1, spot) for spot, _ in kind["places"]] == puzzle.placements(1)
    for spot, _ in kind["places"][::7]:
        pose, across, down = kind["poses"][spot[0]], spot[1], spot[2]
        dx, dy = across + down * right, down * lower
        drawn = [(x + dx, y + dy) for x, y in pose["shape"]["loops"][0]]
        assert same_points(drawn, scene.shape(scene.cells(1, spot))["loops"][0])


@pytest.mark.parametrize("grid", GRIDS)
def test_the_tables_turn_clockwise_and_mirror_left_to_right(grid):
    data = MatScene(lopsided(grid)).data()
    poses, turn = data["kinds"][0]["poses"], 1j ** (data["degrees"] / 90)

    def corners(pose):
        return [complex(*at) - complex(*pose["middle"]) for at in pose["shape"]["loops"][0]]

    def pairs(points):
        return [(z.real, z.imag) for z in points]

    for pose in poses:
        turned, mirrored = (
            [z * turn for z in corners(pose)],
            [-z.conjugate() for z in corners(pose)],
        )
        assert same_points(pairs(turned), pairs(corners(poses[pose["turn"]])))
        assert same_points(pairs(mirrored), pairs(corners(poses[pose["flip"]])))


def test_without_flipping_the_page_gets_no_mirrored_pose():
    [kind] = play(lopsided("square", flip=False)).scene["kinds"]
    assert [pose["flip"] for pose in kind["poses"]] == [None] * 4


@pytest.mark.parametrize(
    ("cells", "why", "marked"),
    [
        ([(0, 3), (0, 4)], "Tile 2 sticks out of the area. Turn it or move it.", [(0, 4)]),
        ([(0, 0), (1, 0)], "Tile 2 overlaps tile 1. Turn it or move it.", [(0, 0)]),
        (
            [(1, 3), (2, 3)],
            "Tile 2 bridges two areas, but must lie within one. Turn it or move it.",
            [],
        ),
    ],
)
def test_a_drop_that_does_not_fit_says_why(cells, why, marked):
    puzzle = pk.Puzzle("square", [BLOCK[:8], BLOCK[8:]], [DOMINO] * 8)
    widget = play(pk.Board(puzzle, {1: DOMINO}))
    drop(widget, 2, cells)
    assert widget.state["note"]["text"] == why
    assert widget.state["note"]["marks"] == (MatScene(puzzle).marks(marked) if marked else None)
    assert (list(widget.board.placed), widget.history) == ([1], [])


def test_undo_goes_back_through_moves_resets_and_assignments():
    puzzle = pk.Puzzle("square", [BLOCK], [DOMINO] * 8)
    widget, boards = play(puzzle), []
    for action in [
        lambda: drop(widget, 1, DOMINO),
        lambda: drop(widget, 2, [(1, 0), (2, 0)]),
        lambda: drop(widget, 1, [(3, 0), (3, 1)]),
        lambda: drop(widget, 2, None),
        lambda: setattr(widget, "board", pk.solve(puzzle)),
        lambda: widget.receive({"type": "reset"}),
    ]:
        boards.append(widget.board.placed)
        action()
        assert widget.board.placed != boards[-1]
    for earlier in reversed(boards):
        assert widget.state["undo"]
        widget.receive({"type": "undo"})
        assert widget.board.placed == earlier
    assert not widget.state["undo"]


@pytest.mark.parametrize("seed", range(5))
def test_the_history_replays_to_the_board(seed):
    dice, puzzle = random.Random(seed), ubongo.card("B7")
    widget = play(pk.Board(puzzle, {1: puzzle.placements(1)[0]}))
    for _ in range(60):
        label = dice.choice(list(puzzle.tiles))
        drop(widget, label, dice.choice(puzzle.placements(label)))
        if dice.random() < 0.3:
            widget.receive({"type": dice.choice(["undo", "undo", "reset"])})
    board = widget.start.copy()
    for event, move in widget.history:
        if event == "place":
            board.place(*move)
        else:
            assert board.placed[move.label] == move.cells
            board.take_back(move.label)
    assert board == widget.board
    assert len(widget.history) > 20


def test_python_sets_the_board_and_the_page_follows():
    solution = pk.solve(ubongo.card("A1"))
    widget = play(ubongo.card("A1"))
    blank = repr(widget)
    widget.board = solution
    assert widget.state["solved"]
    assert repr(widget) != blank
    widget.board.take_back(1)
    assert widget.state["spots"][0] is None
    assert solution.is_solved()
    widget.board = {1: solution.placed[1]}
    assert [spot is not None for spot in widget.state["spots"]] == [True, False, False, False]


def test_a_bad_assignment_leaves_the_board_alone():
    widget = play(pk.solve(ubongo.card("A1")))
    for bad in None, "A2", {1: DOMINO}:
        with pytest.raises(pk.PuzzleError):
            widget.board = bad
    assert widget.board.is_solved()


def test_a_move_meant_for_an_earlier_puzzle_is_refused_in_words():
    widget = play(pk.solve(ubongo.card("A1")))
    earlier = widget.scene["number"]
    widget.board = pk.solve(ubongo.card("A2"))
    widget.receive({"type": "reset", "scene": earlier})
    assert widget.board.is_solved()
    assert widget.scene["name"] == "A2"
    assert widget.state["note"]["text"].startswith("That move was not made")


def test_a_solved_card_offers_the_next_one():
    widget = play(ubongo.card("A32"))
    assert widget.state["offer"][0] == "hint"
    widget.board = pk.solve(widget.board)
    assert widget.state["offer"] == ["next_card", "Next card: B1"]
    widget.receive({"type": "next_card"})
    assert widget.board == pk.Board(ubongo.card("B1"))
    assert widget.state["offer"] == ["hint", "Hint: which tiles?"]


def test_next_card_throws_no_move_away():
    widget = play(ubongo.card("A7"))
    drop(widget, *widget.board.moves()[0])
    widget.receive({"type": "undo"})
    for move in pk.solve(widget.board).placed.items():
        drop(widget, *move)
    solved = repr(pk.hand_tree(widget).plot())
    for _click in range(2):
        widget.receive({"type": "next_card"})
    assert widget.board == pk.Board(ubongo.card("A8"))
    assert repr(pk.hand_tree(widget).plot()) == solved and "1 solution" in solved
    drop(widget, *widget.board.moves()[0])
    assert (pk.hand_tree(widget).puzzle.name, len(pk.hand_tree(widget))) == ("A8", 2)
    assert [repr(pk.hand_tree(card).plot()) for card in widget.earlier] == [solved]


def test_there_is_no_card_after_the_last_or_after_a_puzzle_that_only_has_a_cards_name():
    for puzzle in ubongo.card("B32"), pk.Puzzle("square", [DOMINO], [DOMINO], name="A1"):
        assert play(pk.solve(puzzle)).state["offer"][0] == "hint"


def test_a_solver_that_runs_on_the_board_does_not_flood_the_page(monkeypatch):
    monkeypatch.setattr("puzzlekit.widgets.tiles.widget.FRAME", 3600)
    widget, updates = play(pk.Puzzle("square", [BLOCK], [DOMINO] * 8)), []
    widget.observe(updates.append, "state")

    async def cell():
        for _ in range(100):
            widget.board.place(1, DOMINO)
            widget.board.take_back(1)
        widget.board.place(2, DOMINO)

    asyncio.run(cell())
    assert updates == []
    assert repr(widget) == repr(play(widget.board))


def test_hints_come_in_steps_and_a_move_takes_them_back_to_the_second():
    widget = play(ubongo.card("B7"))
    assert "left area" in widget.hint().text
    assert "can be solved" in widget.hint().text
    drop(widget, *widget.hint().move)
    assert (widget.state["note"], widget.state["offer"][1]) == (None, "Hint: can I finish?")
    assert "can still be finished" in widget.hint().text
    assert play(lopsided("hex")).state["offer"][1] == "Hint: can I finish?"


@pytest.mark.parametrize(
    ("areas", "tiles", "cause"),
    [
        ([[(0, col) for col in range(3000)]], [DOMINO] * 1500, "1,500 tiles"),
        ([[(row, col) for row in range(60) for col in range(60)]], [DOMINO], "3,600 cells"),
        ([DOMINO, shift(DOMINO, (0, 9000))], [DOMINO] * 2, "9,002 cell sides"),
    ],
)
def test_a_huge_puzzle_is_refused_with_its_size_and_the_limit(areas, tiles, cause):
    with pytest.raises(pk.PuzzleError, match=f"too big to play on screen: it has {cause}.*limit"):
        play(pk.Puzzle("square", areas, tiles))


def test_a_name_in_place_of_a_puzzle_is_told_how_to_get_one():
    with pytest.raises(pk.PuzzleError, match="ubongo.card"):
        play("B7")
