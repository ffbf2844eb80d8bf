"""Every widget fits a laptop and a tablet, beside the file browser."""

from activities import CELLS
from jupyter_driver import settle
from playwright.sync_api import expect

SCREENS = [(1366, 768), (1024, 768), (820, 1180)]
LONGEST_SORTER = """
from puzzlekit.course import lessons
from puzzlekit.course.practice.ordering import worked_answer
every = lessons.kit().lessons.values()
answers = [worked_answer(e, lesson.code) for lesson in every for e in lesson.exercises]
longest = max(answers, key=lambda answer: len(answer.lines))
Sorter("longest", longest.head, longest.lines, print)"""


def test_each_widget_is_in_sight_as_a_whole(open_notebook):
    cells = [*CELLS, LONGEST_SORTER]
    notebook = open_notebook(*cells)
    for width, height in SCREENS:
        notebook.page.set_viewport_size({"width": width, "height": height})
        expect(notebook.page.locator(".jp-FileBrowser")).to_be_visible()
        for index, code in enumerate(cells[1:], 1):
            frame = notebook.cell(index).locator(".pk-holder").first
            settle(frame)
            expect(frame, f"{code} at {width}x{height}").to_be_in_viewport(ratio=0.99)
