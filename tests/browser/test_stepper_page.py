"""`step_through` in a real JupyterLab. One cell is run again for each recording."""

import sample_calls as samples
from jupyter_driver import settle
from playwright.sync_api import expect

START = """\
import puzzlekit as pk
from puzzlekit import ding, ubongo
from puzzlekit.course import step_through
"""
SPIN = "def spin(text):\n    n = 0\n    while True:\n        n += 1\n"


class Page:
    def __init__(self, notebook):
        self.notebook, self.root = notebook, notebook.page.locator(".pk-stepper")
        self.line = self.root.locator("[data-mark]:not([data-mark=waits])")
        self.calls, self.nodes = self.find(".pk-running, .pk-caller"), self.find(".pk-node")

    def find(self, selector):
        return self.root.locator(selector)

    def open(self, call):
        self.notebook.exec(f"call = lambda: {call}")
        self.root.evaluate_all("(old) => old.forEach((it) => it.classList.remove('pk-stepper'))")
        self.notebook.command("notebook:run-cell")
        self.root.focus()

    def press(self, *keys):
        for key in keys:
            self.notebook.page.keyboard.press(key)


def test_line_stack_board_and_tree_move_together(open_notebook):
    nb = open_notebook("s = call()\ns", run=False)
    nb.exec(START)
    for source in (samples.PAY, samples.SOLVER, samples.QUEENS, samples.SUBSETS, SPIN):
        nb.exec(source)
    page = Page(nb)

    page.open("step_through(pay, 11, [])")
    expect(page.nodes).to_have_text(["pay(11, [])"])
    page.press(*"oooooo")
    expect(page.line).to_contain_text("if pay(amount - coin, pile):")
    expect(page.find(".pk-changed")).to_have_text(["pile[5]"])
    page.press("ArrowRight")
    expect(page.calls.locator("header code")).to_have_text(["pay(6, [5])", "pay(11, [])"])
    expect(page.nodes).to_have_text(["pay(11, [])", "pay(6, [5])"])
    page.press("u")
    expect(page.find(".pk-story")).to_have_text("pay(6, [5]) returns:True")
    expect(page.find(".pk-current")).to_have_text("pay(6, [5])→ True")
    expect(page.find("pre")).to_contain_text("[5, 3, 3] 0")
    page.press("Shift+U", "ArrowLeft", "o")
    expect(page.line).to_contain_text("return True")
    expect(page.calls).to_have_count(1)
    nb.wait_until("s.step == s.last_step - 1")

    page.open("step_through(solve, pk.Board(ubongo.card('A7')))")
    page.press("l", "ArrowDown", "ArrowDown")
    expect(page.calls).to_have_count(3)
    expect(page.line).to_contain_text("def solve(board):")
    expect(page.find(".pk-board .pk-laid")).to_have_count(2)
    expect(page.find(".pk-current .pk-tile")).to_have_count(2)
    for width, height in [(1024, 768), (820, 1180), (1366, 768)]:
        nb.page.set_viewport_size({"width": width, "height": height})
        settle(page.root)
        for part in (page.root, page.line, page.find(".pk-current"), page.find(".pk-running")):
            expect(part).to_be_in_viewport(ratio=0.98)

    page.open("step_through(subsets, [ding.card('red 1'), {(0, 0)}])")
    expect(page.find(".pk-running").get_by_role("img")).to_have_count(2)
    page.open("step_through(queens, '<b>4</b>', [])")
    expect(page.line).to_have_attribute("data-mark", "error")
    expect(page.find("[data-name=size] code")).to_have_text("'<b>4</b>'")

    page.open("step_through(queens, 8, [])")
    expect(page.find(".pk-cut-off")).to_contain_text("20,000 steps")
    page.press("End")
    assert page.find("*").count() < 3000

    page.open("step_through(spin, '')")
    with nb.python_held_up():
        page.press("End", "ArrowLeft")
        expect(page.find(".pk-counter")).to_have_text("Step 19,998 of 19,999")
        expect(page.find("[data-name=n] code")).to_have_text("9998")
