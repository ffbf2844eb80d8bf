"""Who gets the keys, the widget or the notebook: with every widget."""

from activities import CELLS, SAMPLES, outputs
from playwright.sync_api import expect


def test_the_keyboard_goes_in_and_out_and_keys_are_shown_only_while_they_work(open_notebook):
    notebook = open_notebook(*CELLS, "pass", run=False)
    keys = notebook.page.keyboard
    notebook.select(0)
    keys.press("Shift+Enter")
    for index, name in enumerate(SAMPLES, 1):
        cell = notebook.cell(index)
        way = cell.locator(".pk-way-in:visible")
        keys.press("Shift+Enter")
        expect(notebook.cell(index + 1)).to_be_focused()
        expect(way).to_contain_text("press Esc and then W")
        expect(cell.locator(".pk-keys:visible")).to_have_count(0)
        expect(cell.locator(".pk-holder").first).to_be_in_viewport(ratio=0.6)

        keys.press("Escape")
        keys.press("w")
        expect(way).to_contain_text("Esc leaves")
        for listed in cell.locator(".pk-keys").all():
            expect(listed).to_have_css("visibility", "visible")
        for key in ("Tab", "m", "d", "d", "x"):
            keys.press(key)
        assert notebook.cell_types() == ["code"] * (len(CELLS) + 1), name
        keys.press("Escape")
        expect(cell).to_be_focused()
        expect(cell.locator(".pk-keys:visible")).to_have_count(0)

        before = notebook.eval(f"{name}.model_id")
        keys.press("w")
        keys.press("Shift+Enter")
        expect(notebook.cell(index + 1)).to_be_focused()
        notebook.wait_until(f"{name}.model_id != {before!r}")

    # A sentence that names a key goes when the keys do.
    status = notebook.cell(1).locator(".pk-status")
    for key, words in [("1", "R turns it"), ("ArrowUp", "Tile")]:
        notebook.cell(1).locator(".pk-widget").press(key)
        expect(status).to_contain_text(words)
        notebook.select(0)
        expect(status).to_contain_text("Drag the tiles")

    # The set-up panel gives way to the game, and the keys stay in the widget.
    setup = dict(outputs(notebook))["setup"]
    setup.get_by_role("button", name="Start").press("Enter")
    expect(setup.locator(".pk-widget")).to_be_focused()
