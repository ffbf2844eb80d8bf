"""The designer in a real JupyterLab, by mouse, by touch and by keyboard."""

from jupyter_driver import KERNEL, catch_up
from play_driver import SETUP as PLAYING
from play_driver import Mouse
from playwright.sync_api import expect

SETUP = "import puzzlekit as pk\nfrom puzzlekit import design, load, parse\n"
# Two corners of the same colour are missing, which a search takes for ever to find out.
HARD = '".#########\\n" + "##########\\n" * 8 + "#########.\\ntile x 49\\n##"'


def opened(open_notebook, arguments, **options):
    notebook = open_notebook(f"{SETUP}d = design({arguments})\nd", **options)
    expect(notebook.page.locator(".pk-designer")).to_be_visible()
    return notebook


def middle(page, sheet, cell):
    path = page.locator(f'[data-sheet="{sheet}"] [data-cell="{cell}"]')
    path.scroll_into_view_if_needed()
    box = path.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, sheet, start, end):
    catch_up(page)  # The answer to the last stroke may move the cells.
    drag_at_once(page, sheet, start, end)


def drag_at_once(page, sheet, start, end):
    page.mouse.move(*middle(page, sheet, start))
    page.mouse.down()
    page.mouse.move(*middle(page, sheet, end))
    page.mouse.up()


def button(page, name):
    return page.locator(".pk-designer").get_by_role("button", name=name, exact=True)


def says(page, words):
    expect(page.locator(".pk-verdict")).to_contain_text(words)


def test_a_puzzle_is_painted_judged_and_saved_by_mouse(open_notebook):
    notebook = opened(open_notebook, '"square", file="by-mouse.txt"')
    page = notebook.page
    drag(page, "board", "1,1", "1,4")
    says(page, "No tiles yet")
    drag(page, "tile", "2,2", "2,3")
    says(page, "No solution")
    says(page, "The tiles cover 2 squares, but the board has 4.")
    button(page, "Copy").click()
    says(page, "Exactly one solution")
    drag(page, "board", "1,3", "1,4")  # This rubs out.
    drag(page, "board", "2,1", "2,2")
    says(page, "There are 2,")
    button(page, "Area 2").click()
    drag(page, "board", "2,1", "2,2")
    says(page, "Exactly one solution")
    button(page, "Show a solution").click()
    expect(page.locator('[data-sheet="board"] text')).to_have_text(["1", "2"])

    (notebook.lab.folder / "by-mouse.txt").write_text("Mine", encoding="utf-8")
    button(page, "Save").click()
    expect(page.locator(".pk-notice")).to_contain_text('pk.load("by-mouse-2.txt")')
    assert (notebook.lab.folder / "by-mouse.txt").read_text(encoding="utf-8") == "Mine"
    expect(page.get_by_label("File name")).to_have_value("by-mouse-2.txt")
    wanted = 'parse("areas\\nAA\\nBB\\ntile x 2\\n##")'
    assert notebook.eval(f'load("by-mouse-2.txt") == d.puzzle == {wanted}')


def test_a_design_outlives_its_cell_and_its_kernel_and_needs_no_typing(open_notebook):
    notebook = opened(open_notebook, '"square", file="kept.txt"')
    page = notebook.page
    drag(page, "board", "1,1", "1,2")
    button(page, "Add shape 1, of 2 cells").click()
    says(page, "Exactly one solution")
    design = notebook.eval("d.puzzle.to_text()")

    for restart in False, True:
        if restart:
            page.evaluate(f"() => {KERNEL}.restart()")
            notebook.eval("1")
        notebook.run_all()
        says(page, "no area yet")
        button(page, "Bring it back").click()
        says(page, "Exactly one solution")
        assert notebook.eval("d.puzzle.to_text()") == design

    button(page, "Save").click()
    expect(page.locator(".pk-notice")).to_contain_text("Saved.")
    button(page, "Clear").click()
    expect(page.locator(".pk-notice")).to_be_empty()
    button(page, "Open").click()
    page.locator(".pk-gallery").get_by_role("button", name="kept.txt").click()
    says(page, "Exactly one solution")
    button(page, "Play").click()
    expect(page.locator(".pk-status")).to_contain_text("Drag the tiles")
    notebook.exec(PLAYING)
    Mouse(notebook, ".pk-designer").place(*notebook.eval("plan(pk.solve(d.puzzle))")[0])
    expect(page.locator(".pk-ubongo")).to_be_visible()
    button(page, "Back to painting").click()
    expect(page.locator(".pk-verdict")).to_be_visible()


def test_a_puzzle_is_painted_by_touch(open_notebook):
    notebook = opened(open_notebook, "", touch=True)
    page = notebook.page
    screen = page.context.new_cdp_session(page)
    for kind, cell in [("touchStart", "2,4"), ("touchMove", "2,6"), ("touchMove", "2,7")]:
        x, y = middle(page, "board", cell)
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    button(page, "Add tile 2").tap()
    says(page, "The tiles cover 5 triangles, but the board has 4.")
    page.touchscreen.tap(*middle(page, "board", "3,6"))
    says(page, "Exactly one solution")
    assert notebook.eval("d.puzzle.areas == [d.puzzle.tiles[2]]")


def test_a_puzzle_is_painted_and_saved_by_keyboard(open_notebook):
    notebook = opened(open_notebook, "")
    page = notebook.page

    def tab_to(target):
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    page.locator(".pk-designer").focus()
    tab_to(button(page, "Hexagons"))
    press("Enter")
    expect(button(page, "Hexagons")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Hexagons")).to_be_focused()
    for sheet in "board", "tile":
        tab_to(page.locator(f'[data-sheet="{sheet}"]'))
        press("Space", "Shift+ArrowRight", "Shift+ArrowRight", "r")
    says(page, "Exactly one solution")
    press("ArrowDown", "Enter")
    says(page, "The tiles cover 4 hexagons, but the board has 3.")
    press("Control+z")
    says(page, "Exactly one solution")
    tab_to(page.get_by_label("File name"))
    page.keyboard.type("by-keys\n")
    expect(page.locator(".pk-notice")).to_contain_text("by-keys.txt")
    assert notebook.eval('load("by-keys.txt") == parse("grid: hex\\n# # #\\ntile\\n# # #")')


def test_painting_goes_on_while_a_hard_board_is_searched(open_notebook):
    notebook = opened(open_notebook, f"parse({HARD})")
    page = notebook.page
    says(page, "Not known yet")
    notebook.wait_until("d.verdict['slices'] > 3")  # The page keeps asking for slices.
    says(page, "Still searching")
    page.mouse.click(*middle(page, "board", "0,0"))
    catch_up(page)
    page.mouse.click(*middle(page, "board", "9,0"))
    says(page, "Many solutions")


def test_python_sets_the_puzzle_and_labels_stay_text(open_notebook):
    notebook = opened(open_notebook, "", dark=True)
    far = "[(10**17, -(10**17)), (10**17, 1 - 10**17)]"
    notebook.exec(f"d.puzzle = pk.Puzzle('square', [{far}], {{'<b>x</b>': {far}}})")
    says(notebook.page, "Exactly one solution")
    expect(button(notebook.page, "Tile <b>x</b>")).to_have_text("<b>x</b>")
    notebook.page.mouse.click(*middle(notebook.page, "board", f"{10**17},{2 - 10**17}"))
    notebook.wait_until("(10**17, 2 - 10**17) in d.puzzle.cells")


def test_paint_outlives_a_python_that_is_stuck_and_then_restarted(open_notebook):
    notebook = opened(open_notebook, '"square", file="stuck.txt"')
    page, notice = notebook.page, notebook.page.locator(".pk-notice")
    drag(page, "board", "1,1", "1,2")
    says(page, "No tiles yet")
    notebook.exec("import time; d.apply = lambda message: time.sleep(3600)")
    drag_at_once(page, "board", "2,1", "2,2")
    drag_at_once(page, "tile", "1,1", "1,4")
    button(page, "Save").click()
    expect(notice).to_contain_text("Not saved yet: Python does not answer. This browser has")
    page.evaluate(f"() => {KERNEL}.restart()")
    expect(notice).to_contain_text("Not saved: Python has stopped.")
    notebook.eval("1")
    notebook.run_all()
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.includes('strokes'))")
    button(page, "Bring it back").click()
    says(page, "the tiles do not fit")
    assert notebook.eval('d.puzzle == parse("##\\n##\\ntile\\n####")')
