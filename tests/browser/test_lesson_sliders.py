"""The lessons' pictures follow their sliders, and fit on a laptop's screen."""

import pytest
from jupyter_driver import settle
from playwright.sync_api import expect

from tools import outline


@pytest.mark.parametrize(
    ("lesson", "first", "words"),
    [("02-where-is-a-triangle", "arrow = ", "Pieces: 2"), ("11-luck-or-skill", None, "23 points")],
)
def test_a_lessons_picture_follows_its_slider(open_notebook, lesson, first, words):
    cells = [cell.source for cell in outline.read(lesson, "notebooks") if cell.is_code]
    imports = [line for line in cells[0].splitlines() if "import " in line]
    given = [
        line for cell in cells for line in cell.splitlines() if first and line.startswith(first)
    ]
    slider = next(cell for cell in cells if "\nsliders(" in cell)
    output = open_notebook("\n".join([*imports, *given]), slider).cell(1).locator(".jp-OutputArea")
    settle(output)
    image = output.locator("img.widget-image")
    before = image.get_attribute("src")
    output.get_by_role("slider").last.press("ArrowRight")
    expect(output.get_by_role("status").filter(has_text=words)).to_be_visible()
    expect(image).not_to_have_attribute("src", before)
    settle(output)
    assert output.bounding_box()["height"] < 500
