"""The course in JupyterLite: built from the wheel, under a sub-path, with no other host in reach.

Python takes long to start in a browser, so each test is a whole visit.
"""

import json
import re
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from activities import CELLS, make_move, outputs
from play_driver import SETUP, Finger
from playwright.sync_api import expect
from site_driver import PUZZLE, served, visiting

ROOT = Path(__file__).parents[2]
RUN_ENGINE_TESTS = """
import os, sys
from pyodide.http import pyfetch

await (await pyfetch("/tests.zip")).unpack_archive(extract_dir="/tmp/kit")
os.chdir("/tmp/kit")
sys.path[:0] = ["/tmp/kit", "/tmp/kit/tests"]
import pytest

engines = ["tests/tiling", "tests/ubongo", "tests/ding", "tests/release/test_surface.py"]
options = "-q --tb=short --color=no --capture=sys --import-mode=importlib --assert=plain"
plugins = "-p pyodide_skips -p no:faulthandler -p no:cacheprovider"
print("exit", int(pytest.main([*engines, *options.split(), *plugins.split()])))
"""
SAVE = """async (path) => {
    const { contents } = window.jupyterapp.serviceManager;
    await contents.save(path, await contents.get(path, { content: true }));
}"""
# Compiling the module `same` gives a warning.
IMPORT_TWO_MODULES = """
import importlib, pathlib, site
for name, source in [("same", "x = 1 is 1"), ("changed", "x = {}")]:
    pathlib.Path(site.getsitepackages()[0], name + ".py").write_text(source, encoding="utf-8")
importlib.invalidate_caches()
import same, changed
print(same.x, changed.x)
"""


@pytest.fixture
def visit(browser, sites):
    with served(sites) as port, visiting(port) as follow_link:
        yield lambda path, **options: follow_link(browser, path, **options)


def at(path):
    return f"friday/7b/lab/index.html?path={path}"


def texts(outputs):
    """As nbval compares them, with each run of printed text joined."""
    found = []
    for output in outputs:
        kind = output["output_type"]
        if kind == "stream" and found and found[-1][0] == output["name"]:
            found[-1][1] += "".join(output["text"])
        elif kind == "stream":
            found.append([output["name"], "".join(output["text"])])
        elif kind in ("display_data", "execute_result"):
            found.append(["shown", "".join(output["data"].get("text/plain", ""))])
        elif kind == "error":
            found.append(["error", output["evalue"]])
    return found


def test_every_lesson_and_worked_exercise_gives_its_saved_outputs(visit):
    pupil = visit("all/", host="127.0.0.1")
    pupil.outputs("import matplotlib")  # Until then a widget has no picture to stand in for it.
    for path in ROOT.glob("solutions/0[1-4]-*.ipynb"):  # `bring_in` takes answers that were saved.
        pupil.page.evaluate(SAVE, f"solutions/{path.name}")
    differences = []
    for path in sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*.ipynb")]):
        pupil.outputs(f"import os; os.chdir('../{path.parent.name}')")  # for `bring_in`
        pupil.outputs("get_ipython().run_line_magic('reset', '-f')")
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                found = texts(pupil.outputs("".join(cell["source"])))
                if found != texts(cell["outputs"]):
                    differences.append(f"{path}\n{found}\n{texts(cell['outputs'])}")
    assert not differences, "\n\n".join(differences)


def test_the_engines_pass_their_own_tests_in_pyodide(visit, sites):
    """There numpy's default integer has 32 bits."""
    with zipfile.ZipFile(sites / "tests.zip", "w") as packed:
        for name in ["pytest", "_pytest", "pluggy", "iniconfig", "py"]:
            first = Path(find_spec(name).origin)
            home = first.parents[1] if first.name == "__init__.py" else first.parent
            for path in first.parent.rglob("*.py") if first.name == "__init__.py" else [first]:
                packed.write(path, path.relative_to(home))
        wanted = ["tests/**/*", "tools/*", "docs/*.md", "puzzlekit/ubongo/cards.json"]
        for path in (path for pattern in wanted for path in ROOT.glob(pattern)):
            if path.is_file() and path.suffix != ".pyc" and path.name != "conftest.py":
                packed.write(path, path.relative_to(ROOT))
    summary = "".join(text for _, text in texts(visit("all/").outputs(RUN_ENGINE_TESTS)))
    assert re.search(r"\n\d{3,} passed.*\nexit 0\n$", summary), summary[-6000:]


def test_a_pupil_with_a_tablet_plays_both_games(visit):
    tablet = {"has_touch": True, "viewport": {"width": 1024, "height": 768}}
    pupil = visit(at("notebooks/00-start.ipynb"), name=None, **tablet)
    page, held = pupil.page, []
    page.route("**/python/packages.json", lambda route: held.append(route))
    page.goto(pupil.link)
    pupil.sign_in("Ada King")
    expect(page.locator(".pk-site-bar")).to_contain_text("Loading Python")
    while not held:
        page.wait_for_timeout(100)
    held[0].continue_()
    pupil.add_cell(
        "import puzzlekit as pk\nfrom puzzlekit import ubongo\nw = pk.play(ubongo.card('A1'))\nw"
    )
    page.wait_for_selector(".pk-play")
    assert not [url for url in pupil.requests if "numpy" in url or "/matplotlib-" in url]
    pupil.exec(SETUP)
    finger = Finger(pupil)
    finger.solve()
    pupil.wait_until("w.board.is_solved()")
    finger.pick(1)
    finger.button("Take back").tap()  # Its message holds a null.
    pupil.wait_until("w.board.unused == [1]")

    pupil.add_cell(
        "from puzzlekit import ding\n"
        "game = ding.arrange(['blue 2', 'red 6, pink 1'], discards='blue 7')\n"
        "ding.play(['sleepy'], seed=1, game=game, pace='untimed')"
    )
    table = page.locator(".pk-ding")
    table.get_by_role("button", name="Play the blue 2").tap()
    expect(table).to_contain_text("You won")

    assert pupil.eval("ding.simulate(20, seed=1, jobs=2).turns == ding.simulate(20, seed=1).turns")
    said = pupil.outputs("from puzzlekit.course import reveal\nreveal('is_up')\ninput()")
    assert (
        pupil.eval("translate(_('Cat'), 'pl')", "from puzzlekit.text.language import _, translate")
        == "Kot"
    )
    assert "turned off in this class copy" in str(said) and "cannot wait for typing" in str(said)


def test_every_widget_works_and_shows_its_picture_after_a_reload(visit):
    pupil = visit("all/")
    pupil.outputs("import matplotlib")
    for index, code in enumerate(CELLS):
        pupil.add_cell(code, at=index)
    for name, output in outputs(pupil):
        make_move(pupil, name, output)
        expect(output.locator(".pk-holder").last).to_have_attribute("data-link", "live")
    pupil.wait_until_saved()
    pupil.page.reload()
    pupil.wait_for_python()
    for name, output in outputs(pupil):
        expect(output).to_contain_text("Run this cell to play")
        assert output.locator("img").evaluate("(img) => img.naturalWidth > 300"), name


def test_a_teachers_own_exercises_work_at_a_classrooms_address(visit):
    pupil = visit(at("exercises/week.ipynb"))
    assert "Ready: 2 exercises" in str(pupil.outputs(pupil.source(1)))
    wrong = pupil.source(3).replace("...  #", "return {(row, col + 1)}  #")
    shown = str(pupil.outputs(wrong))
    assert "(-1, 0)" in shown and "image/png" in shown  # The kit's triangles have no such side.
    shown = str(pupil.outputs("hint(neighbours); reveal(neighbours); progress()"))
    assert "Four." in shown and "turned off" in shown and "Squares: 0 of 2" in shown
    assert pupil.eval("step_through(neighbours).recording.grid") == "square"

    assert not [url for url in pupil.requests if "chardet" in url]
    assert pupil.eval("pk.load('puzzle.txt').to_text()", "import puzzlekit as pk") == PUZZLE


def test_nothing_that_a_cell_does_costs_the_page_or_the_work(visit):
    pupil = visit(at("exercises/02-where-is-a-triangle.ipynb"))
    page = pupil.page
    pupil.add_cell("from puzzlekit import ding\nding.simulate(5, seed=1).to_csv('games.csv')")
    pupil.wait_until("__import__('os').path.exists('games.csv')")
    for flood in ["print('ha')", "print('ha', end='')", "print('ha' * 10**6)", "display(1)"]:
        outputs = pupil.outputs(f"while True: {flood}")
        assert "flood of text" in str(outputs[-3:]) and len(outputs) < 1100
        assert len("".join(each.get("text", "") for each in outputs)) < 60_000
    pupil.add_cell("while True: print('a flood')")
    output = pupil.cell_with("a flood").locator(".jp-OutputArea")
    expect(output).to_contain_text("flood of text")
    assert output.bounding_box()["height"] < 768
    mixed = texts(pupil.outputs("for n in range(300): print(n)\ndisplay('then')\nprint('end')"))
    assert [text for _, text in mixed] == ["".join(f"{n}\n" for n in range(300)), "'then'", "end\n"]
    for loop in ["while True: pass", "x = []\n    while True: x.append([0] * 100_000)"]:
        checked = pupil.outputs(
            f"from puzzlekit.course import check\ndef is_up(cell):\n    {loop}\ncheck(is_up)"
        )
        assert "stopped" in str(checked)

    assert "SyntaxWarning" in str(pupil.outputs(IMPORT_TWO_MODULES.format(1)))
    pupil.add_cell("sum(range(10**15))")
    pupil.press("Stop it")
    pupil.press("Stop and restart")
    expect(page.get_by_role("button", name="Stop it")).to_be_hidden()
    assert pupil.eval("open('games.csv', encoding='utf-8').read().count('\\n')") == 6
    assert texts(pupil.outputs(IMPORT_TWO_MODULES.format(2))) == [["stdout", "True 2\n"]]
