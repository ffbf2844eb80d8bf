"""The course in JupyterLite: built from the wheel, under a sub-path, with no other host in reach.

Python takes long to start in a browser, so each test is a whole visit.
"""

import json
import os
import re
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from activities import CELLS, make_move, outputs
from jupyter_driver import PANEL
from own_work import WEEK, save
from play_driver import SETUP, Finger
from playwright.sync_api import expect
from site_driver import Visit, served

from puzzlekit.course.grading import grade

ROOT = Path(__file__).parents[2]
EXERCISES = "exercises/02-where-is-a-triangle.ipynb"
ANSWER = "def is_up(cell):\n    return sum(cell) % 2 == 0"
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
# Compiling the module `same` gives a warning.
IMPORT_TWO_MODULES = """
import importlib, pathlib, site
for name, source in [("same", "x = 1 is 1"), ("changed", "x = {}")]:
    pathlib.Path(site.getsitepackages()[0], name + ".py").write_text(source, encoding="utf-8")
importlib.invalidate_caches()
import same, changed
print(same.x, changed.x)
"""


@pytest.fixture(scope="module")
def host(installed, tmp_path_factory):
    """A web host with a learner's site at /kit/all/ and a class's at /kit/7b/."""
    pyodide = os.environ.get("PUZZLEKIT_PYODIDE")
    if not pyodide:
        pytest.skip("The site's tests need Pyodide. Put its folder in PUZZLEKIT_PYODIDE.")
    home = tmp_path_factory.mktemp("host")
    save(home / "week.ipynb", WEEK)
    for site in (["kit/all"], ["kit/7b", "--class", "--exercises", "week.ipynb"]):
        built = installed.run("site", *site, "--pyodide", pyodide, cwd=home)
        assert built.returncode == 0, built.stderr
    with served(home) as port:
        yield home, port


@pytest.fixture
def visit(browser, host):
    """`classroom.test` is this computer too, but a browser takes it for a stranger."""
    visits = []

    def follow_link(site, name="classroom.test", **screen):
        visits.append((name, Visit(browser, f"http://{name}:{host[1]}/kit/{site}/", **screen)))
        return visits[-1][1]

    yield follow_link
    for _, each in visits:
        each.close()
    for name, each in visits:
        assert (each.hosts(), each.widget_errors) == ({name}, [])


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
    pupil = visit("all", name="127.0.0.1")
    pupil.outputs("import matplotlib")  # Until then a widget has no picture to stand in for it.
    differences = []
    for path in sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*.ipynb")]):
        pupil.outputs("get_ipython().run_line_magic('reset', '-f')")
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                found = texts(pupil.outputs("".join(cell["source"])))
                if found != texts(cell["outputs"]):
                    differences.append(f"{path}\n{found}\n{texts(cell['outputs'])}")
    assert not differences, "\n\n".join(differences)


def test_the_engines_pass_their_own_tests_in_pyodide(visit, host):
    """There numpy's default integer has 32 bits."""
    with zipfile.ZipFile(host[0] / "tests.zip", "w") as packed:
        for name in ["pytest", "_pytest", "pluggy", "iniconfig", "py"]:
            first = Path(find_spec(name).origin)
            home = first.parents[1] if first.name == "__init__.py" else first.parent
            for path in first.parent.rglob("*.py") if first.name == "__init__.py" else [first]:
                packed.write(path, path.relative_to(home))
        wanted = ["tests/**/*", "tools/*", "docs/*.md", "puzzlekit/ubongo/cards.json"]
        for path in (path for pattern in wanted for path in ROOT.glob(pattern)):
            if path.is_file() and path.suffix != ".pyc" and path.name != "conftest.py":
                packed.write(path, path.relative_to(ROOT))
    summary = "".join(text for _, text in texts(visit("all").outputs(RUN_ENGINE_TESTS)))
    assert re.search(r"\n\d{3,} passed.*\nexit 0\n$", summary), summary[-6000:]


def test_a_pupil_with_a_tablet_plays_both_games(visit):
    pupil = visit("7b", has_touch=True, viewport={"width": 1024, "height": 768})
    page = pupil.page
    assert page.evaluate(f"{PANEL}.context.path") == "notebooks/00-start.ipynb"
    expect(page.locator(".pk-site-bar")).to_contain_text("Loading Python")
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
    assert "turned off in this class copy" in str(said) and "cannot wait for typing" in str(said)


def test_every_widget_works_and_shows_its_picture_after_a_reload(visit):
    pupil = visit("7b")
    pupil.outputs("import matplotlib")
    for index, code in enumerate(CELLS):
        pupil.add_cell(code, at=index)
    for name, output in outputs(pupil):
        make_move(pupil, name, output)
        expect(output.locator(".pk-holder").last).to_have_attribute("data-link", "live")
    pupil.command("docmanager:save")
    pupil.go(pupil.page.url)
    pupil.wait_for_python()
    for name, output in outputs(pupil):
        expect(output).to_contain_text("Run this cell to play")
        assert output.locator("img").evaluate("(img) => img.naturalWidth > 300"), name


def test_a_teachers_own_exercises_work_at_a_classrooms_address(visit):
    pupil = visit("7b")
    pupil.page.evaluate(f"{PANEL}.close()")
    pupil.open("exercises/week.ipynb")
    assert "Ready: 2 exercises" in str(pupil.outputs(pupil.source(1)))
    wrong = pupil.source(3).replace("...  #", "return {(row, col + 1)}  #")
    shown = str(pupil.outputs(wrong))
    assert "(-1, 0)" in shown and "image/png" in shown  # The kit's triangles have no such side.
    shown = str(pupil.outputs("hint(neighbours); reveal(neighbours); progress()"))
    assert "Four." in shown and "turned off" in shown and "Squares: 0 of 2" in shown
    assert pupil.eval("step_through(neighbours).recording.grid") == "square"


def test_work_survives_and_is_marked_and_comes_back_elsewhere(visit, host, installed, tmp_path):
    pupil = visit("7b")
    page = pupil.page
    pupil.page.evaluate(f"{PANEL}.close()")
    pupil.open(EXERCISES)
    expect(page.get_by_role("tab", name="exercises: 02-where")).to_be_visible()
    pupil.add_cell("from puzzlekit import ding\nding.simulate(5, seed=1).to_csv('games.csv')")
    pupil.wait_until("__import__('os').path.exists('games.csv')")
    assert "flood of text" in str(pupil.outputs("while True: print('ha')")[-3:])
    for loop in ["while True: pass", "x = []\n    while True: x.append([0] * 100_000)"]:
        checked = pupil.outputs(
            f"from puzzlekit.course import check\ndef is_up(cell):\n    {loop}\ncheck(is_up)"
        )
        assert "so it was stopped" in str(checked)

    assert "SyntaxWarning" in str(pupil.outputs(IMPORT_TWO_MODULES.format(1)))
    last = page.evaluate(f"{PANEL}.model.cells.length")
    pupil.add_cell(ANSWER, run=False, at=last)
    pupil.add_cell("sum(range(10**15))")
    pupil.press("Stop it")
    pupil.press("Stop and restart")
    assert pupil.eval("open('games.csv', encoding='utf-8').read().count('\\n')") == 6
    assert texts(pupil.outputs(IMPORT_TWO_MODULES.format(2))) == [["stdout", "True 2\n"]]
    page.evaluate(f"{PANEL}.model.sharedModel.deleteCell(0)")
    pupil.command("docmanager:save")

    rebuilt = installed.run(
        "site", "kit/7b", "--pyodide", os.environ["PUZZLEKIT_PYODIDE"], cwd=host[0]
    )
    assert "class copy" in rebuilt.stdout and not (host[0] / "kit/7b/files/solutions").exists()
    pupil.go(page.url.partition("7b/")[0] + "all/")
    pupil.press("Download my work")
    page.locator(".pk-site-dialog input").fill("Nobody")
    pupil.press("Download")
    assert "not changed or made any file" in pupil.read_and_close_dialog()
    pupil.go(page.url.partition("all/")[0] + "7b/")

    page.context.set_offline(True)  # The teacher has shut the laptop.
    pupil.press("Download my work")
    page.locator(".pk-site-dialog input").fill("Łucja K")
    with page.expect_download() as download:
        pupil.press("Download")
    handed_in = tmp_path / download.value.suggested_filename
    download.value.save_as(handed_in)
    assert {EXERCISES, "exercises/games.csv"} <= set(zipfile.ZipFile(handed_in).namelist())
    [marked] = grade(tmp_path, lessons=[2], progress=False).pupils
    assert (marked.name, marked.total) == ("Łucja K", 1)
    pupil.close()

    elsewhere = visit("7b")
    chooser = elsewhere.page.locator(".pk-site-bar input")
    chooser.set_input_files(handed_in)
    assert f"{EXERCISES} is back" in elsewhere.read_and_close_dialog()
    elsewhere.open(EXERCISES)
    assert elsewhere.source(last) == ANSWER
    elsewhere.add_cell("newer = True", run=False)
    chooser.set_input_files(handed_in)
    assert "was changed here too" in elsewhere.read_and_close_dialog()
    assert elsewhere.source(0) == "newer = True"

    elsewhere.press("Reset notebook")
    elsewhere.press("Reset")
    backup = elsewhere.read_and_close_dialog().split("now ")[1].split(".ipynb")[0] + ".ipynb"
    assert elsewhere.source(0).startswith("# ")
    elsewhere.open(backup)
    assert elsewhere.source(0) == "newer = True"
