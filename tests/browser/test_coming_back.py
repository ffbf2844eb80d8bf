"""A learner reloads, restarts, or comes back tomorrow: with every widget."""

from pathlib import Path

import nbformat
from activities import CELLS, SAMPLES, make_move, outputs
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

PYTHON = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
RUN_TO_PLAY = "Run this cell to play"


def shot(n, name):
    n.page.screenshot(path=f"/tmp/life-shots/{name}.png")


def shown(output):
    """What a live widget says, without its frame."""
    expect(output.locator(".pk-holder").last).to_have_attribute("data-link", "live")
    return output.locator(".pk-holder").last.evaluate(
        """(frame) => [...frame.querySelectorAll("input, select, .pk-widget, .widget-label")]
            .map((each) => each.value ?? each.textContent)"""
    )


def test_a_reload_brings_each_game_back_and_the_next_day_shows_its_picture(open_notebook):
    notebook = open_notebook(*CELLS)
    for name, output in outputs(notebook):
        make_move(notebook, name, output)
    shot(notebook, "moved")
    states = notebook.eval(f"[repr(each) for each in ({', '.join(SAMPLES)})]")
    played = {name: shown(output) for name, output in outputs(notebook)}

    def reload_and_compare():
        notebook.load()
        assert notebook.eval(f"[repr(each) for each in ({', '.join(SAMPLES)})]") == states
        for name, output in outputs(notebook):
            assert shown(output) == played[name], name
            expect(output.locator(".jp-OutputArea-child")).to_have_count(1)

    reload_and_compare()  # Nothing has been saved.
    shot(notebook, "reloaded")
    notebook.command("docmanager:save")
    saved = nbformat.read(notebook.lab.folder / notebook.name, 4)
    assert [cell.source for cell in saved.cells] == CELLS
    notebook.load(fresh=True)
    for name, output in outputs(notebook):
        expect(output).to_contain_text(RUN_TO_PLAY)
        assert output.locator("img").evaluate("(img) => img.naturalWidth > 300 && img.alt"), name
    shot(notebook, "tomorrow")
    assert "model not found" not in notebook.page.inner_text("body")


def test_a_partly_run_notebook_gets_its_games_back_and_trusts_nothing_else(open_notebook, tmp_path):
    script = new_output("display_data", {"text/html": "<script>window.ran = true</script>"})
    unrun = new_code_cell("'never run'", outputs=[script])
    content = new_notebook(cells=[*map(new_code_cell, CELLS), unrun], metadata=PYTHON)
    nbformat.write(content, tmp_path / "partly.ipynb")
    notebook = open_notebook(file=tmp_path / "partly.ipynb", run=False)
    notebook.select(len(CELLS))
    notebook.command("notebook:run-all-above")
    played = {name: shown(output) for name, output in outputs(notebook)}

    notebook.select(2)
    notebook.command("notebook:clear-cell-output")  # This one is not wanted back.
    notebook.command("docmanager:save")
    notebook.wait_until("not setup._frame._homes")
    notebook.select(1)
    notebook.command("notebook:run-cell")  # After the save: a new board takes the old one's place.
    make_move(notebook, "play", notebook.cell(1))
    played["play"] = shown(notebook.cell(1))
    notebook.select(len(CELLS))
    notebook.command("notebook:insert-cell-below")
    notebook.command("notebook:replace-selection", text="extra = pk.play(ubongo.card('B7'))\nextra")
    notebook.command("notebook:run-cell")

    saved = nbformat.read(notebook.lab.folder / notebook.name, 4)
    saved.cells[3].outputs.append(script)  # Beside a live widget, whose cell will be trusted.
    nbformat.write(saved, notebook.lab.folder / notebook.name)

    notebook.load()
    expect(notebook.cell(len(CELLS) + 1).locator(".pk-widget")).to_contain_text("B7")
    for name, output in outputs(notebook):
        if name == "setup":
            expect(output.locator(".jp-OutputArea-child")).to_have_count(0)
        else:
            assert shown(output) == played[name], name
            expect(output.locator(".jp-OutputArea-output")).to_have_count(1)
            make_move(notebook, name, output)
    assert notebook.page.evaluate("window.ran") is None

    notebook.command("docmanager:save")
    notebook.load(fresh=True)
    for name, output in outputs(notebook):
        expect(output.locator("img")).to_have_count(0 if name == "setup" else 1)
    shot(notebook, "untrusted")
    assert "model not found" not in notebook.page.inner_text("body")


def test_a_whole_lesson_that_was_run_and_saved_reopens_with_its_pictures(open_notebook):
    notebook = open_notebook(file=Path(__file__).parents[2] / "notebooks" / "00-start.ipynb")
    live = notebook.page.locator(".jp-OutputArea-output:has(.pk-holder)")
    live.first.wait_for(state="attached")
    widgets = live.count()
    notebook.command("docmanager:save")
    notebook.load(fresh=True)
    expect(notebook.page.locator(".pk-saved-picture img")).to_have_count(widgets)
    notebook.run_all()
    expect(live).to_have_count(widgets)
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.command("docmanager:save")
    assert "widgets" not in nbformat.read(notebook.lab.folder / notebook.name, 4).metadata
