"""Lines put in order by mouse, touch and keys, as a small task and as a class's last hint."""

from pathlib import Path

import pytest
from jupyter_driver import catch_up
from playwright.sync_api import expect

from puzzlekit.course.copies import CLASS_MARK

TASKS = Path(__file__).parents[1] / "sample_tasks.py"
CELLS = [
    f"{TASKS.read_text(encoding='utf-8')}\n"
    "from puzzlekit.course import put_in_order\n"
    "start_session()",
    "sorter = put_in_order('halvings')\nsorter",
]
RIGHT = ["times = 0", "while number > 1:", "number = number / 2", "times += 1", "return times"]


def shown(page):
    return [text.strip() for text in page.locator(".pk-sorter-line pre").all_inner_texts()]


def row(page, place):
    return page.locator(".pk-sorter-line").nth(place)


def way(page, start, end):
    """Points from the middle of one row to the top edge of another."""
    first, last = row(page, start).bounding_box(), row(page, end).bounding_box()
    x, y = first["x"] + 80, first["y"] + first["height"] / 2
    return [(x, y + (last["y"] + 2 - y) * step / 4) for step in range(5)]


def by_mouse(page, start, end):
    first, *rest = way(page, start, end)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    page.mouse.up()


def by_finger(page, start, end):
    screen = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(way(page, start, end)):
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def by_arrows(page, start, end):
    for place in range(start, end, -1):
        row(page, place).get_by_label("Move up").tap()


def by_keys(page, start, end):
    page.locator(".pk-sorter").focus()
    for key in ["ArrowDown"] * (start + 1) + ["Shift+ArrowUp"] * (start - end):
        page.keyboard.press(key)


def arrange(page, wanted, move):
    page.locator(".pk-sorter").scroll_into_view_if_needed()
    for place, line in enumerate(wanted):
        if (now := shown(page).index(line)) != place:
            move(page, now, place)
            expect(row(page, place)).to_contain_text(line)


@pytest.mark.parametrize(
    ("moves", "screen"),
    [((by_mouse, by_keys), {}), ((by_finger, by_arrows), {"touch": True, "size": (768, 1024)})],
    ids=["laptop", "tablet"],
)
def test_lines_are_moved_and_checked(open_notebook, moves, screen):
    notebook = open_notebook(*CELLS, **screen)
    page, feedback = notebook.page, notebook.page.locator(".pk-sorter-feedback")
    for move, wanted, verdict in zip(moves, [RIGHT[::-1], RIGHT], ["Not", "works"], strict=True):
        arrange(page, wanted, move)
        notebook.wait_until(f"[line.strip() for line in sorter.ordered] == {wanted}")
        expect(feedback).to_be_empty()
        page.keyboard.press("Enter")
        expect(feedback).to_contain_text(verdict)
    assert page.locator(".pk-sorter-number").all_inner_texts() == list("34567")
    for _ in range(2):
        page.get_by_role("button", name="Hint").click()
    expect(page.locator(".pk-sorter-hints code").first).to_have_text("times = 0")
    expect(page.get_by_role("button", name="Hint")).to_be_disabled()


def test_the_last_hint_of_a_class_copy_is_a_sorter_that_judges(open_notebook, tmp_path):
    (tmp_path / CLASS_MARK).touch()
    notebook = open_notebook(
        f"import os\nos.chdir({str(tmp_path)!r})\nfrom puzzlekit.course import hint\n"
        "from puzzlekit.course import lessons\nfrom puzzlekit.course.practice import ordering",
        "for _ in range(len(lessons.find('solve_board').hints) + 1):\n    hint('solve_board')",
    )
    page = notebook.page
    lines = notebook.eval(
        "ordering.worked_answer(lessons.find('solve_board'), "
        "lessons.kit().lessons['05-backtracking'].code).lines"
    )
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".pk-sorter-feedback")).to_contain_text("Not right yet")
    expect(page.get_by_role("button", name="Hint")).to_be_hidden()
    for place, line in enumerate(lines):
        now = page.locator(".pk-sorter-line pre").all_text_contents().index(line, place)
        by_keys(page, now, place)
        catch_up(page)
    page.keyboard.press("Enter")
    expect(page.locator(".pk-sorter-feedback")).to_contain_text("This order works")
