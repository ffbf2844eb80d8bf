import re

import pytest
from play_driver import SETUP, Finger, Keys, Mouse
from playwright.sync_api import expect

ODD = """
ell, domino = [(0, 0), (1, 0), (2, 0), (2, 1)], [(0, 0), (0, 1)]
block = lambda rows, cols: [(row, col) for row in range(rows) for col in range(cols)]
far = pk.Puzzle("square", [shift(block(2, 4), (-10**17, 10**17))], [ell, ell], flip=False)
hexes = pk.Puzzle("hex", [shift(block(3, 2), (-9, 4))], [ell, domino])
marked_up = {"<b>x</b>": block(2, 1), "y": domino}
touching = pk.Puzzle("square", [domino, shift(domino, (1, 0))], marked_up)
short = pk.Puzzle("square", [block(1, 5)], [domino])
w = play(far)
w
"""
WRONG_WAY_ROUND = """
from puzzlekit.tiling.hints import Hints
for cells in w.board.puzzle.placements(1):
    wrong = pk.Board(w.board.puzzle, {1: cells})
    right = Hints(wrong).move().move
    if normal_form(wrong.puzzle.geometry, cells) != normal_form(wrong.puzzle.geometry, right.cells):
        if right.label == 1:
            break
w.board = wrong
w.hint(), w.hint()
"""


def card(name, variable="w"):
    return f'{variable} = play(ubongo.card("{name}"))\n{variable}'


def expect_ubongo(player):
    expect(player.root.locator(".pk-ubongo")).to_have_text("Ubongo!")
    assert player.notebook.eval("w.board.is_solved()")


def test_a_mouse_alone_solves_a_hard_card_which_fits_a_small_screen(open_notebook):
    tallest = (
        "max(ubongo.names('B'), key=lambda name: len({r for r, _ in ubongo.card(name).cells}))"
    )
    notebook = open_notebook(SETUP, f"w = play(ubongo.card({tallest}))\nw")
    expect(notebook.page.locator(".jp-FileBrowser")).to_be_visible()
    mouse = Mouse(notebook, animated=True)
    expect(mouse.root).to_be_in_viewport(ratio=0.99)
    mouse.solve()
    expect_ubongo(mouse)
    expect(notebook.page.locator(".lm-Menu")).to_have_count(0)

    mouse.button("Reset").click()
    notebook.wait_until("not w.board.placed")
    mouse.button("Undo").click()
    notebook.wait_until("w.board.is_solved()")
    label = notebook.eval("w.board.placed.popitem()[0]")
    mouse.pick(label)
    mouse.button("Take back").click()
    notebook.wait_until(f"w.board.unused == [{label}]")

    notebook.exec("w.board = pk.solve(ubongo.card('A1'))")
    mouse.button("Next card: A2").click()
    expect(mouse.root.locator(".pk-card-name")).to_have_text("A2")
    mouse.button("Undo").click(force=True)
    expect(mouse.status).to_have_text("There is no move to undo.")


def test_a_finger_alone_solves_a_card(open_notebook):
    finger = Finger(open_notebook(SETUP, card("A9"), touch=True))
    x, y = finger.number_of(2)
    pose = finger.pose(2)
    finger.touch("touchStart", (x, y))
    finger.touch("touchMove", (x, y - 30))
    finger.touch("touchStart", (x, y - 30), finger.on_screen((1, 1)))
    expect(finger.tile(2)).not_to_have_attribute("data-pose", str(pose))
    finger.touch("touchCancel")
    expect(finger.tile(2)).to_have_attribute("data-doing", "waiting")
    finger.solve()
    expect_ubongo(finger)


def test_the_keyboard_alone_solves_a_card(open_notebook):
    notebook = open_notebook(SETUP + card("A17"))
    keys = Keys(notebook)
    keys.tab_in()
    keys.solve()
    expect_ubongo(keys)
    for key, placed in [("n", 4), ("Delete", 3), ("u", 4), ("Control+z", 3)]:
        notebook.page.keyboard.press(key)
        notebook.wait_until(f"len(w.board.placed) == {placed}")
    notebook.page.keyboard.press("h")
    expect(keys.status).to_contain_text("for the left area")


def test_hints_and_misfits_point_at_the_board_and_nothing_waits_for_a_busy_kernel(
    open_notebook,
):
    notebook = open_notebook(SETUP, card("B7"))
    mouse = Mouse(notebook)
    first, second, *_ = notebook.eval("plan(pk.solve(w.board))")
    with notebook.python_held_up():
        mouse.orient(*first[:2])
        mouse.drag(first[0], first[2])
        expect(mouse.root.locator(".pk-ghost")).to_be_visible()
        notebook.page.mouse.up()
        assert mouse.number_of(first[0]) == pytest.approx(mouse.on_screen(first[2]), abs=1)
        mouse.carry(second[0], first[2])
        expect(mouse.status).to_have_text(f"Tile {second[0]} does not fit there.")
    expect(mouse.status).to_contain_text(re.compile("overlaps|sticks out"))
    expect(mouse.root.locator(".pk-marks")).to_be_visible()
    assert notebook.eval("list(w.board.placed)") == [int(first[0])]

    for name, answer in [
        ("which tiles?", "1, 3 and 5"),
        ("can I finish?", "so good"),
        ("one move", "outline"),
    ]:
        mouse.button(f"Hint: {name}").click()
        expect(mouse.status).to_contain_text(answer)
    expect(mouse.root.locator(".pk-target")).to_be_visible()

    # A tile that lies the wrong way round is turned too, so dragging it is enough.
    notebook.exec(WRONG_WAY_ROUND)
    label, pose, point = notebook.eval(
        "plan(pk.Board(w.board.puzzle, {right.label: right.cells}))"
    )[0]
    expect(mouse.tile(label)).to_have_attribute("data-pose", str(pose))
    mouse.carry(label, point)
    notebook.wait_until("w.board.placed.get(right.label) == right.cells")


def test_two_widgets_keep_apart_in_the_dark_theme(open_notebook):
    notebook = open_notebook(SETUP, card("A1", "other"), card("A1"), dark=True)
    mouse = Mouse(notebook, nth=1)
    mouse.place(*notebook.eval("plan(pk.solve(w.board))")[0])
    notebook.wait_until("len(w.board.placed) == 1")
    assert notebook.eval("other.history") == []

    notebook.exec("other.board = pk.solve(other.board)")
    placed = "[data-doing=placed]"
    expect(notebook.page.locator(".pk-play").first.locator(placed)).to_have_count(4)
    expect(mouse.root.locator(placed)).to_have_count(1)
    expect(mouse.root).to_have_css("background-color", "rgb(33, 33, 33)")
    expect(mouse.root.locator(".pk-area").first).to_have_css("stroke", "rgb(255, 255, 255)")


def test_the_other_grids_and_odd_puzzles(open_notebook):
    notebook = open_notebook(SETUP, ODD)
    mouse = Mouse(notebook)

    def show(puzzle):
        old = mouse.root.locator("svg").element_handle()
        notebook.exec(f"w.board = {puzzle}")
        old.wait_for_element_state("hidden")
        mouse.root.scroll_into_view_if_needed()

    expect(mouse.button("Flip")).to_be_disabled()
    mouse.flip(1)
    expect(mouse.status).to_have_text("This puzzle does not allow flipping.")
    mouse.solve()
    expect_ubongo(mouse)

    show("hexes")
    Keys(notebook).solve()
    expect_ubongo(mouse)

    show("touching")
    mouse.carry("<b>x</b>", (0.5, 0.5))
    expect(mouse.status).to_contain_text("Tile <b>x</b> bridges two areas")
    expect(mouse.root.locator("b", has_text="x")).to_have_count(0)
    mouse.turn("<b>x</b>")
    notebook.wait_until("w.board.unused == ['y']")

    show("short")
    expect(mouse.status).to_contain_text("The tiles cover 2 squares, but the board has 5.")
