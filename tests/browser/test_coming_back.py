"""A learner reloads, restarts, or comes back tomorrow: with every widget."""

import time
from collections import Counter
from pathlib import Path

import nbformat
from activities import CELLS, SAMPLES, make_move, outputs
from jupyter_driver import KERNEL, PANEL, catch_up, settle
from learner_cells import worked_def
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from puzzlekit.classroom.desktop import folder
from puzzlekit.widgets.base import WIDGET_VIEW

PYTHON = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
RUN_TO_PLAY = "Run this cell to play"
WORDS_AND_VALUES = """(frame) => [...frame.querySelectorAll(":not(.pk-footer *)")]
    .filter((each) => !each.matches(".pk-unseen"))
    .filter((each) => each.checkVisibility() && (each.matches("select") || !each.children.length))
    .map((each) => each.matches("input, select") ? each.value : each.textContent)
    .filter(Boolean)"""
WIDE_AND_DESCRIBED = "(img) => img.decode().then(() => img.naturalWidth > 300 && img.alt)"


def shown(output):
    """What a live widget says, without its frame, once it is in sight and has caught up."""
    expect(output.locator(".pk-holder").last).to_have_attribute("data-link", "live")
    catch_up(output.page)
    settle(output)
    return Counter(output.locator(".pk-holder").last.evaluate(WORDS_AND_VALUES))


def expect_shown(output, wanted):
    """After a reload, the widget may still be waiting for its state."""
    deadline = time.monotonic() + 90
    while (now := shown(output)) != wanted:
        assert time.monotonic() < deadline, f"Missing: {wanted - now}. New: {now - wanted}."
        output.page.wait_for_timeout(100)


def test_a_reload_brings_each_game_back_and_the_next_day_shows_its_picture(open_notebook):
    notebook = open_notebook(*CELLS)
    for name, output in outputs(notebook):
        make_move(notebook, name, output)
    states = notebook.eval(f"[repr(each) for each in ({', '.join(SAMPLES)})]")
    played = {name: shown(output) for name, output in outputs(notebook)}

    def reload_and_compare():
        notebook.load()
        assert notebook.eval(f"[repr(each) for each in ({', '.join(SAMPLES)})]") == states
        for name, output in outputs(notebook):
            expect_shown(output, played[name])
            expect(output.locator(".jp-OutputArea-child")).to_have_count(1)

    reload_and_compare()  # Nothing has been saved.
    notebook.command("docmanager:save")
    saved = nbformat.read(notebook.lab.folder / notebook.name, 4)
    assert [cell.source for cell in saved.cells] == CELLS
    notebook.load(fresh=True)
    for name, output in outputs(notebook):
        expect(output).to_contain_text(RUN_TO_PLAY)
        assert output.locator("img").evaluate(WIDE_AND_DESCRIBED), name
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
    notebook.wait_until("not setup._frame._outputs")
    notebook.select(1)
    notebook.command("notebook:run-cell")  # After the save: a new board takes the old one's place.
    make_move(notebook, "play", notebook.cell(1))
    played["play"] = shown(notebook.cell(1).locator(".jp-OutputArea"))
    notebook.select(len(CELLS))
    notebook.command("notebook:insert-cell-below")
    notebook.command("notebook:replace-selection", text="extra = pk.play(ubongo.card('B7'))\nextra")
    notebook.command("notebook:run-cell")

    saved = nbformat.read(notebook.lab.folder / notebook.name, 4)
    saved.cells[3].outputs.append(script)  # Beside a live widget, whose cell will be trusted.
    nbformat.write(saved, notebook.lab.folder / notebook.name)

    notebook.load()
    for name, output in outputs(notebook):
        if name == "setup":
            expect(output.locator(".jp-OutputArea-child")).to_have_count(0)
        else:
            expect_shown(output, played[name])
            expect(output.locator(".jp-OutputArea-output")).to_have_count(1)
            make_move(notebook, name, output)
    assert notebook.page.evaluate("window.ran") is None
    assert len(notebook.cell_types()) == len(saved.cells)  # No cell is added for `extra`.

    notebook.command("docmanager:save")
    notebook.load(fresh=True)
    for name, output in outputs(notebook):
        expect(output.locator("img")).to_have_count(0 if name == "setup" else 1)
    assert "model not found" not in notebook.page.inner_text("body")


def test_a_whole_lesson_that_was_run_and_saved_reopens_with_its_pictures(open_notebook):
    notebook = open_notebook(file=Path(__file__).parents[2] / "notebooks" / "00-start.ipynb")
    live = notebook.page.locator(".jp-OutputArea-output:has(.pk-holder)")
    cells = notebook.page.evaluate(f"JSON.stringify({PANEL}.model.toJSON().cells)")
    widgets = cells.count(WIDGET_VIEW)
    assert widgets
    expect(live).to_have_count(widgets)
    notebook.command("docmanager:save")
    notebook.load(fresh=True)
    expect(notebook.page.locator(".pk-saved-picture img")).to_have_count(widgets)
    notebook.run_all()
    expect(live).to_have_count(widgets)
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.command("docmanager:save")
    assert "widgets" not in nbformat.read(notebook.lab.folder / notebook.name, 4).metadata


def test_progress_after_a_restart_knows_what_was_passed(open_notebook, tmp_path):
    (tmp_path / folder.RECORD).write_text("{}", encoding="utf-8")
    notebook = open_notebook(
        f"import os\nos.chdir({str(tmp_path)!r})\n"
        "from puzzlekit.course import check, progress\nprogress(2)",
        f"{worked_def('is_up')}\ncheck(is_up)",
    )
    expect(notebook.cell(0)).to_contain_text("is_up: not started")
    notebook.page.evaluate(f"{KERNEL}.restart()")
    notebook.load()
    notebook.select(0)
    notebook.command("notebook:run-cell")
    expect(notebook.cell(0)).to_contain_text("is_up: passed earlier")
