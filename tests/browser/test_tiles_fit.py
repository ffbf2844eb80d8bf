"""Each activity with tiles fits a laptop and a tablet, with JupyterLab's file browser open."""

from pathlib import Path

import pytest
from jupyter_driver import settle
from playwright.sync_api import expect

LESSONS = Path(__file__).parents[2] / "notebooks"
SCREENS = [(1024, 768), (1366, 768), (820, 1180)]
LABEL_SIZES = """labels => labels.map(
    (it) => parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a
)"""
# What sticks out of the frame, or would have to be scrolled to sideways.
CUT_OFF = """frame => [...frame.querySelectorAll("button, input, select, .pk-tile, .pk-sheet")]
    .filter((it) => it.getBoundingClientRect().right > frame.getBoundingClientRect().right)
    .filter((it) => !it.closest(".pk-shelf, .pk-tray"))
    .map((it) => it.outerHTML)"""


def expect_whole(frame):
    expect(frame.page.locator(".jp-FileBrowser")).to_be_visible()
    expect(frame).to_be_in_viewport(ratio=0.995)
    assert frame.evaluate(CUT_OFF) == []
    assert all(
        size >= 14 for size in frame.locator(".pk-tile:visible text").evaluate_all(LABEL_SIZES)
    )


def expect_to_fit_every_screen(frame):
    for width, height in SCREENS:
        frame.page.set_viewport_size({"width": width, "height": height})
        settle(frame)
        expect_whole(frame)
    frame.page.set_viewport_size({"width": 1366, "height": 768})


@pytest.mark.parametrize(
    ("lesson", "sentence"), [("00-start", "Then drag the tiles"), ("01-ubongo", "Cover both areas")]
)
def test_the_first_puzzle_and_its_sentence_need_no_scrolling(open_notebook, lesson, sentence):
    page = open_notebook(file=LESSONS / f"{lesson}.ipynb", run=False, size=(1024, 768)).page
    words = page.locator(".jp-RenderedMarkdown p", has_text=sentence).first
    expect(page.locator(".jp-OutputArea img").first).to_be_in_viewport(ratio=0.995)
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".pk-status")).to_contain_text("Drag the tiles")
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        settle(page.locator(".pk-play"), block=None)
        expect_whole(page.locator(".pk-play"))
        expect(words).to_be_in_viewport(ratio=1)


def test_a_hard_card_a_match_and_the_designer_fit(open_notebook):
    notebook = open_notebook(
        "import puzzlekit as pk\nfrom puzzlekit import ubongo\nw = pk.play(ubongo.card('B7'))\nw",
        "now = 0\nm = ubongo.play('B', 4, seed=1, clock=lambda: now)\nm",
        "d = pk.design(ubongo.card('B7'))\nd",
    )
    page = notebook.page

    def press(frame, name):
        frame.get_by_role("button", name=name, exact=True).click()

    expect_to_fit_every_screen(page.locator(".pk-play"))
    notebook.exec(
        "from puzzlekit.tiling.grids import SQUARE\n"
        "from puzzlekit.tiling.shapes import free_shapes\n"
        "area = [divmod(n, 10) for n in range(60)]\n"
        "w.board = pk.Puzzle('square', [area], free_shapes(SQUARE, 5))"
    )
    expect(page.locator(".pk-play .pk-tile")).to_have_count(12)
    expect_to_fit_every_screen(page.locator(".pk-play"))

    match = page.locator(".pk-match")
    press(match, "Reveal the cards")
    expect(match).to_contain_text("Cover both areas!")
    expect_to_fit_every_screen(match)
    notebook.exec("now += 2000")
    press(match, "Show the solution")
    expect(match).to_contain_text("Here is a solution")
    expect_to_fit_every_screen(match)
    press(match, "Leave")
    expect_to_fit_every_screen(page.locator(".widget-vbox", has_text="Choose who plays").last)

    designer = page.locator(".pk-designer")
    for name, then in [("Save", "Saved."), ("Open", "Saved files"), ("Play", "Drag the tiles")]:
        press(designer, name)
        expect(designer).to_contain_text(then)
        expect_to_fit_every_screen(designer)
