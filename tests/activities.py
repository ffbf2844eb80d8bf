"""Every widget of the kit. A line here puts a new one through all the tests of what they share."""

from collections.abc import Callable
from dataclasses import dataclass

from jupyter_driver import settle

IMPORTS = """import puzzlekit as pk
from puzzlekit import ding, ubongo
from puzzlekit.course import sliders, step_through
from puzzlekit.widgets.sorter.widget import Sorter
card, still = ubongo.card("A1"), lambda: 0.0
def count(n):
    return n and 1 + count(n - 1)"""


@dataclass
class Sample:
    code: str
    move: Callable  # Given the cell's output, does something that changes the widget's repr.


def click(selector):
    return lambda output: output.locator(selector).first.click()


def press(key):
    return lambda output: output.locator(".pk-widget").press(key)


def fill(label, text):
    def move(output):
        output.get_by_label(label).fill(text)
        output.get_by_label(label).press("Tab")

    return move


def choose(label):
    return lambda output: output.get_by_label(label).select_option(index=1)


SAMPLES = {
    "play": Sample("pk.play(card)", press("h")),
    "setup": Sample("ubongo.play()", fill("Seed", "17")),
    "match": Sample("ubongo.play(seats=2, seed=1, clock=still)", click(".pk-primary:visible")),
    "solo": Sample(
        'ubongo.play(variant="solo", seed=1, clock=still)', click(".pk-primary:visible")
    ),
    "designer": Sample("pk.design()", click("button:text('Squares')")),
    "explorer": Sample("pk.explore(card)", press("ArrowRight")),
    "stepper": Sample("step_through(count, 3)", press("ArrowRight")),
    "table": Sample("ding.play(seed=1, clock=still)", click(".pk-main")),
    "replay": Sample("ding.replay(ding.simulate(games=1, seed=1), 0)", press("ArrowRight")),
    "sorter": Sample(
        'Sorter("f", "def f():", ["    return a", "    a = 1"], print)', click("[aria-label$=down]")
    ),
    "slider": Sample(
        'sliders(lambda col: pk.plot_cells("triangle", [(0, col)]), col=range(3))',
        lambda output: output.get_by_role("slider").press("ArrowRight"),
    ),
    "panel": Sample("ding.panel(games=20)", choose("Question")),
}
CELLS = [IMPORTS, *(f"{name} = {sample.code}\n{name}" for name, sample in SAMPLES.items())]


def outputs(notebook):
    """Each widget's name and output, scrolled into sight, in a notebook that starts with CELLS."""
    for index, name in enumerate(SAMPLES, 1):
        output = notebook.cell(index).locator(".jp-OutputArea")
        settle(output)
        yield name, output


def make_move(notebook, name, output):
    """Make the widget's move on the page, and wait until the page has Python's answer."""
    before = notebook.eval(f"repr({name})")
    SAMPLES[name].move(output)
    notebook.wait_until(f"repr({name}) != {before!r}")
