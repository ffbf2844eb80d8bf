"""Work the mat in the browser, with nothing but a mouse, a finger or the keys."""

from jupyter_driver import settle
from playwright.sync_api import expect

# In the kernel: where each tile of a board lies, as the page position of its number.
SETUP = """
import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.tiling.shapes import middle_cell
from puzzlekit.tiling.shapes import normal_form, shift, step_home
from puzzlekit import play

def plan(board):
    puzzle, grid = board.puzzle, board.puzzle.geometry
    home = step_home(grid, puzzle.cells)
    return [
        (
            str(label),
            puzzle.orientations(label).index(normal_form(grid, cells)),
            grid.centre(middle_cell(grid, shift(cells, home))),
        )
        for label, cells in board.placed.items()
    ]
"""
ON_SCREEN = """async (element, [x, y]) => {
    const stage = element.closest("svg");
    await Promise.allSettled(stage.getAnimations({ subtree: true }).map((it) => it.finished));
    const point = new DOMPoint(x, y).matrixTransform(element.getScreenCTM());
    return [point.x, point.y];
}"""


class Player:
    """Sees one widget. The subclasses say how to `pick`, `turn`, `flip` and `carry` a tile."""

    def __init__(self, notebook, root=".pk-play", nth=0, animated=False):
        self.notebook, self.page = notebook, notebook.page
        self.page.emulate_media(reduced_motion="no-preference" if animated else "reduce")
        self.root = self.page.locator(root).nth(nth)
        self.status = self.root.locator(".pk-status")
        settle(self.root, block="nearest")

    def tile(self, label):
        return self.root.get_by_role("img", name=f"Tile {label}", exact=True)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def number_of(self, label):
        """Where the tile's number is on the screen, once nothing moves."""
        return self.tile(label).locator("text").evaluate(ON_SCREEN, [0, 0])

    def on_screen(self, point):
        return self.root.locator(".pk-world").evaluate(ON_SCREEN, list(point))

    def pose(self, label):
        return int(self.tile(label).get_attribute("data-pose"))

    def orient(self, label, pose):
        self.pick(label)
        for _side in range(2):
            for _turn in range(6):
                if self.pose(label) == pose:
                    return
                self.turn(label)
            self.flip(label)
        raise AssertionError(f"No turns and flips bring tile {label} into pose {pose}.")

    def place(self, label, pose, point):
        self.orient(label, pose)
        self.carry(label, point)
        expect(self.tile(label)).to_have_attribute("data-doing", "placed")

    def solve(self, widget="w"):
        for step in self.notebook.eval(f"plan(pk.solve({widget}.board.puzzle))"):
            self.place(*step)


class Mouse(Player):
    def pick(self, label):
        self.page.mouse.click(*self.number_of(label))

    def turn(self, label):
        self.page.mouse.click(*self.number_of(label))

    def flip(self, label):
        self.page.mouse.click(*self.number_of(label), button="right")

    def drag(self, label, point, miss=(7, -6)):
        """Drag a tile to a point, a little carelessly, and keep hold of it."""
        x, y = self.on_screen(point)
        self.page.mouse.move(*self.number_of(label))
        self.page.mouse.down()
        self.page.mouse.move(x + miss[0], y + miss[1], steps=3)

    def carry(self, label, point):
        self.drag(label, point)
        self.page.mouse.up()


class Finger(Player):
    """Touches go in where a touch screen's would, so the browser may take them for scrolling."""

    def __init__(self, notebook, **where):
        super().__init__(notebook, **where)
        self.screen = self.page.context.new_cdp_session(self.page)

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def pick(self, label):
        self.page.touchscreen.tap(*self.number_of(label))

    turn = pick

    def flip(self, label):
        self.button("Flip").tap()

    def carry(self, label, point):
        (x0, y0), (x1, y1) = self.number_of(label), self.on_screen(point)
        self.touch("touchStart", (x0, y0))
        for part in (0.3, 0.7, 1):
            self.touch("touchMove", (x0 + (x1 - x0) * part, y0 + (y1 - y0) * part))
        self.touch("touchEnd")


class Keys(Player):
    def tab_in(self):
        self.notebook.command("notebook:enter-command-mode")
        for key in ["ArrowUp"] * 3 + ["Tab"] * 20:
            self.page.keyboard.press(key)
            if self.root.evaluate("root => root.contains(document.activeElement)"):
                return
        raise AssertionError("The Tab key never reaches the widget.")

    def pick(self, label):
        self.page.keyboard.press(label)

    def turn(self, label):
        self.page.keyboard.press("r")

    def flip(self, label):
        self.page.keyboard.press("f")

    def carry(self, label, point):
        self.page.keyboard.press("Enter")
        goal = self.on_screen(point)
        for axis, less, more in [(1, "ArrowUp", "ArrowDown"), (0, "ArrowLeft", "ArrowRight")]:
            for _ in range(20):
                gap = goal[axis] - self.number_of(label)[axis]
                if abs(gap) < 2:
                    break
                self.page.keyboard.press(more if gap > 0 else less)
        self.page.keyboard.press("Enter")
