import re
from pathlib import Path

import nbformat
from jupyter_driver import settle
from playwright.sync_api import expect

START = "import puzzlekit as pk\nfrom puzzlekit import ubongo\ncard = ubongo.card('B12')\n"
LIT = "rgb(255, 180, 0)"
DOMINOES = """
def dominoes(rows, columns):
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    return pk.Puzzle("square", [cells], [[(0, 0), (0, 1)]] * (len(cells) // 2))
"""


class Explorer:
    """The nth explorer on a page, which the kernel knows by `name`."""

    def __init__(self, notebook, name="e", nth=0):
        self.notebook, self.name = notebook, name
        self.root = notebook.page.locator(".pk-explorer").nth(nth)
        self.root.wait_for()
        self.story, self.nodes = self.root.locator(".pk-story"), self.root.locator(".pk-node")

    def press(self, *keys):
        for key in keys:
            self.notebook.page.keyboard.press(key)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def node(self, number):
        return self.root.locator(f"[data-node='{number}']")

    def expect_at(self, expression):
        """The page and the kernel both come to this node, and it is in view."""
        node = self.notebook.eval(expression)
        self.notebook.wait_until(f"{self.name}.node == {node}")
        expect(self.root.locator(".pk-current")).to_have_attribute("data-node", str(node))
        expect(self.node(node).locator("> :first-child")).to_be_in_viewport(ratio=0.9)


def test_everything_works_by_keyboard_alone(open_notebook):
    nb = open_notebook(START + "e = pk.explore(card)\ne")
    e = Explorer(nb)
    e.root.focus()
    e.press("ArrowRight")
    e.expect_at("1")
    expect(e.story).to_contain_text(re.compile(r"Choose the triangle .* Try tile \d"))
    e.press("Home", "d", "d", "d", "Shift+D")
    e.expect_at("e.tree.dead_ends[1]")
    expect(e.story).to_contain_text("Dead end. No tile can cover")
    e.press("ArrowRight")
    expect(e.story).to_contain_text(re.compile(r"Take tile \d back. It made a dead end"))
    e.press("s")
    e.expect_at("e.tree.solutions[0]")
    expect(e.root.locator(".pk-board .pk-tile")).to_have_count(6)
    e.press("s")
    expect(e.story).to_contain_text("There is no later solution")
    e.press("ArrowUp")
    e.expect_at("e.tree.path(e.tree.solutions[0])[-2]")
    e.press("Home", "ArrowDown", ".")
    e.expect_at("e.tree.nodes[0].children[1]")

    e.press("Home", "l", "f")
    expect(e.nodes).to_have_count(1)
    expect(e.node(0)).to_contain_text(f"+{nb.eval('len(e.tree)') - 1} folded")
    e.press("f", "0")
    expect(e.nodes).to_have_count(nb.eval("len(e.tree)"))
    e.press(*["+"] * 4, *["Shift+ArrowDown"] * 4)
    expect(e.node(0)).to_have_count(0)

    e.press("0", "Space")
    expect(e.root.locator(".pk-counter")).to_contain_text(re.compile(r"Step ([2-9]|\d\d)\b"))
    e.press("Space")
    nb.wait_until("e.step >= 2")
    e.press("End")
    e.button("Search the rest").press("g")
    expect(e.root.locator("[title=G]")).to_have_text("")
    e.press("End")
    expect(e.story).to_contain_text("The search ran to its end.")
    nb.wait_until("e.step == 2 * (len(pk.search_tree(card, whole=True)) - 1)")
    expect(nb.page.locator(".jp-CodeCell").first).to_contain_text("pk.explore")


def test_pointer_and_touch_on_two_explorers_and_a_fault(open_notebook):
    wrong = "f = pk.explore(card, prune=lambda b: len(b.placed) == 2 and '<b>two</b>')\nf"
    nb = open_notebook(START + "e = pk.explore(card)\ne", wrong, touch=True, dark=True)
    e = Explorer(nb)
    e.root.scroll_into_view_if_needed()
    nb.page.emulate_media(reduced_motion="reduce")
    e.button("More").tap()
    e.button("Look ahead").tap()
    e.node(1).locator(".pk-frame").tap(force=True)
    e.expect_at("1")
    e.node(0).locator(".pk-frame").click(force=True)
    e.expect_at("0")
    e.node(0).locator(".pk-frame").click(force=True)
    expect(e.nodes).to_have_count(1)
    e.button("Unfold").tap()
    expect(e.node(1)).to_be_in_viewport()

    box = e.root.locator(".pk-tree").bounding_box()
    nb.page.mouse.move(box["x"] + box["width"] - 20, box["y"] + 20)
    nb.page.mouse.down()
    nb.page.mouse.move(box["x"] + 20, box["y"] + 20, steps=4)
    nb.page.mouse.up()
    expect(e.node(1)).to_have_count(0)

    e.root.get_by_label("Step", exact=True).fill("9")
    nb.wait_until("e.step == 9")
    e.root.get_by_label("Speed").select_option("200")
    e.button("Play").tap()
    e.expect_at("e.tree.solutions[0]")
    nb.exec("e.node = 4")
    e.expect_at("4")

    f = Explorer(nb, "f", 1)
    f.root.scroll_into_view_if_needed()
    f.expect_at("f.tree.faults[0].node")
    expect(f.story).to_contain_text("A solution was cut off here")
    expect(f.story).to_contain_text("<b>two</b>")


def test_a_tree_of_100_000_nodes_draws_only_what_is_in_view(open_notebook):
    deep = "d = pk.explore(dominoes(1, 3000), 'first_empty_cell')\nd"
    nb = open_notebook(START + DOMINOES + "e = pk.explore(dominoes(6, 8), whole=True)\ne", deep)
    e = Explorer(nb)
    e.root.scroll_into_view_if_needed()
    drawn = e.root.locator(".pk-tree *")
    expect(e.root.locator(".pk-cut-off")).to_contain_text("budget of 100,000 nodes")
    expect(e.button("Go on")).to_be_visible()
    e.root.focus()
    e.press("End", "Shift+S")
    e.expect_at("e.tree.solutions[-1]")
    assert drawn.count() < 3000
    e.press("a", "Shift+S")
    e.expect_at("e.tree.solutions[-2]")
    assert drawn.count() < 3000
    e.press("0")
    expect(e.root.locator(".pk-wedge").first).to_be_attached()
    assert drawn.count() < 3000
    e.press("Home", "ArrowRight", "a")  # What is left after folding fills the view again.
    expect(e.root.locator(".pk-tree .pk-frame")).to_have_count(2)

    d = Explorer(nb, "d", 1)
    d.root.scroll_into_view_if_needed()
    d.root.focus()
    d.press("End")
    d.expect_at("1500")
    assert d.nodes.count() < 20


def test_lesson_5_hides_what_is_to_come_lights_what_belongs_together_and_fits(open_notebook):
    cells = nbformat.read(Path(__file__).parents[2] / "notebooks/05-backtracking.ipynb", 4).cells
    at = next(n for n, cell in enumerate(cells) if cell.source.startswith("pk.explore"))
    nb = open_notebook(START, cells[at - 1].source, cells[at].source, run=False)
    nb.command("notebook:move-cursor-down")
    nb.command("notebook:change-cell-to-markdown")
    nb.run_all()
    e = Explorer(nb)
    expect(e.nodes).to_have_count(1)
    expect(e.root.get_by_role("button")).to_have_text(["‹ Back", "Step ›", "Play", "More"])
    expect(e.root.locator(".pk-totals")).to_have_text("Nodes: 1 · Dead ends: 0 · Solutions: 0")
    expect(e.root.locator(".pk-unused")).to_have_count(4)
    e.button("Step ›").click()
    expect(e.nodes).to_have_count(2)
    expect(e.root.locator(".pk-unused")).to_have_count(3)

    cell, node = e.root.locator(".pk-chosen"), e.node(0).locator(".pk-frame")
    sentence = e.root.locator(".pk-choice")
    for pointed_at in (sentence, cell, node):
        e.button("Play").hover()
        expect(node).not_to_have_css("stroke", LIT)
        pointed_at.hover(force=True)
        expect(cell).to_have_css("stroke", LIT)
        expect(node).to_have_css("stroke", LIT)
        expect(sentence).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")

    for motion, seconds in [("no-preference", "0.3s"), ("reduce", "0s")]:
        nb.page.emulate_media(reduced_motion=motion)
        nb.page.wait_for_timeout(200)  # Steps in quick succession are never animated.
        e.press("ArrowRight")
        expect(e.root.locator(".pk-moved")).to_have_css("transition-duration", seconds)

    e.press("d")
    words = nb.page.locator(".jp-MarkdownCell .jp-RenderedHTMLCommon p").last
    for width, height, least_board in [(1366, 768, 400), (1024, 768, 330), (820, 1180, 330)]:
        nb.page.set_viewport_size({"width": width, "height": height})
        settle(words, block="start")
        settle(e.root, block=None)
        expect(nb.page.locator("#filebrowser")).to_be_visible()
        for part in (words, e.root, e.root.locator(".pk-current .pk-caption")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert e.root.locator(".pk-ground").bounding_box()["width"] >= least_board
        assert e.root.locator(".pk-current .pk-caption").bounding_box()["height"] >= 12
    e.press("Home")
    expect(e.nodes).to_have_count(1)


OUTSIDE = """tree => [...tree.querySelectorAll(".pk-node")].filter((node) => {
    const [inner, outer] = [node, tree].map((each) => each.getBoundingClientRect());
    return inner.left < outer.left - 1 || inner.right > outer.right + 1 ||
        inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
}).length"""
SMALL_TREES = {
    "pk.explore(ubongo.card('A7'))": 9,
    "pk.explore(dominoes(1, 16))": 9,
    "step_through(stairs, 8)": 9,
    "step_through(fib, 4)": 9,
}
RECURSIONS = """
from puzzlekit.course import step_through
def stairs(rows):
    return rows and rows + stairs(rows - 1)
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
"""


def test_a_small_tree_is_always_whole(open_notebook):
    nb = open_notebook(START + DOMINOES + RECURSIONS, *SMALL_TREES)
    for size in [(1366, 768), (1024, 768), (820, 1180)]:
        nb.page.set_viewport_size({"width": size[0], "height": size[1]})
        for cell, (call, nodes) in enumerate(SMALL_TREES.items(), 1):
            root = nb.cell(cell).locator(".pk-widget")
            for key in "End", "0", "0":  # At the last step, and after Fit.
                root.press(key)
                settle(root)
                expect(root.locator(".pk-node")).to_have_count(nodes)
                assert root.locator(".pk-tree").evaluate(OUTSIDE) == 0, (call, size, key)
            if size == (1366, 768):
                expect(root.locator(".pk-frame"), call).to_have_count(nodes)
