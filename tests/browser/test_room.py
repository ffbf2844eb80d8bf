"""A whole lesson in a room, by the buttons, at a classroom's http address."""

import re
import shutil
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect
from room_driver import started
from site_driver import files_of, need_pyodide, visiting

from puzzlekit.text.notebooks import read_cells

ROOT = Path(__file__).parents[2]
EXERCISES = "exercises/02-where-is-a-triangle.ipynb"
ADA, BO, CY = "Ada King", "Bo Lee", "Cy <img src=x onerror=alert(1)> Day"
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
FILES = "jupyterapp.serviceManager.contents"
IS_GONE = f"{FILES}.get('exercises/untitled.py').then(() => false, () => true)"
SAVED = "Saved in the room."
WRONG = "def is_up(cell): sum(cell) % 2 == 0\ncheck(is_up)"
RIGHT = "def is_up(cell): return sum(cell) % 2 == 0\ncheck(is_up)"


@pytest.fixture(scope="session")
def built(installed, tmp_path_factory):
    """A room with lesson 2 that has been opened once, and has no pupils."""
    need_pyodide()
    folder = tmp_path_factory.mktemp("room") / "class-7b"
    command = [installed.executable.with_name("puzzlekit")]
    with started(folder, "--lessons", "2", command=command, env=installed.env):
        return folder, {"command": command, "env": installed.env}


class School:
    """The teacher's laptop with its page, and a way to get more computers."""

    def __init__(self, browser, built, home, stack):
        self.browser, self.stack, self.how, self.port = browser, stack, built[1], 0
        self.folder = shutil.copytree(built[0], home / "class-7b")

    def open(self, *options):
        room = started(self.folder, *options, port=self.port, **self.how)
        self.room = self.stack.enter_context(room)
        if not self.port:
            self.port = self.room.port
            self.follow_link = self.stack.enter_context(visiting(self.port))
            self.teacher = self.visit(f"teacher?key={self.room.key}", host="127.0.0.1")
            self.page = self.teacher.page

    def visit(self, path="", **options):
        visit = self.follow_link(self.browser, path, name=None, **options)
        visit.page.goto(visit.link)
        return visit

    def pupil(self, name, code, **options):
        visit = self.visit(**options)
        enter(visit, code)
        visit.wait_for_page(name)
        return visit

    def row(self, name):
        return self.page.get_by_role("row").filter(has_text=name)

    def show(self, name, section):
        self.row(name).get_by_role("button", name=name).click()
        self.teacher.dialog.get_by_text(section).click()

    def new_tab(self, link):
        with self.page.context.expect_page() as tab:
            self.page.get_by_role("link", name=link).click()
        return tab.value


@pytest.fixture
def school(browser, built, tmp_path):
    with ExitStack() as stack:
        yield School(browser, built, tmp_path, stack)


def look(page, name):
    """Nothing may stick out sideways."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


def enter(visit, code):
    visit.dialog.get_by_role("textbox", name="Your code").fill(code)
    visit.press("Start")


def status(visit):
    return visit.page.locator(".pk-site-bar > [role=status]")


def open_exercises(visit):
    visit.press("Exercises", visit.row("Where is a triangle"))
    expect(visit.cell_with("import")).to_be_visible()


def run(visit, cell, typed=None):
    if typed:
        visit.type_in(cell, typed, replace=True)
    else:
        visit.cell_with(cell).locator(".cm-line").last.click()
    visit.page.keyboard.press("Control+Enter")


def test_a_lesson_with_a_teacher_and_three_pupils(school, tmp_path):
    (tmp_path / "class.csv").write_text("\n".join(["Name", ADA, BO, CY]), encoding="utf-8")
    school.open("--roster", tmp_path / "class.csv")
    teacher, page = school.teacher, school.page
    expect(page.get_by_text("0 of 3 here")).to_be_visible()
    assert school.room.key not in page.url
    slips = school.new_tab("Print codes")
    expect(slips.locator(".pk-slip strong")).to_have_text([ADA, BO, CY])
    codes = dict(zip([ADA, BO, CY], slips.locator(".pk-code").all_inner_texts(), strict=True))
    look(slips, "slips")
    slips.close()

    # Everyone comes in. Bo mistypes, and then types in small letters.
    bo = school.visit(**TABLET)
    enter(bo, "000000")
    expect(bo.dialog.get_by_role("alert")).to_contain_text("not a code")
    look(bo.page, "code")
    enter(bo, f" {codes[BO][:3].lower()} {codes[BO][3:]}")
    bo.wait_for_page(BO)
    ada, cy = school.pupil(ADA, codes[ADA]), school.pupil(CY, codes[CY], python=False)
    expect(page.get_by_text("3 of 3 here")).to_be_visible()

    # Bo and Ada make the same mistake, and Bo has been at it for longer.
    for pupil in (bo, ada):
        pupil.command("application:close-all")
        open_exercises(pupil)
        pupil.wait_for_python()
        run(pupil, "import")
        run(pupil, "def is_up", WRONG)
        expect(pupil.cell_with("def is_up")).to_contain_text("not right yet")
    bo.add_cell("hint(is_up)", at=2)
    bo.press("Raise hand")
    expect(school.row(BO).locator(".failing")).to_contain_text("1 hint")
    expect(page.locator("tbody th")).to_contain_text([BO, ADA, CY])
    expect(page.locator("aside")).to_contain_text(re.compile("2 pupils, in is_up.*return", re.S))
    look(page, "grid")
    look(bo.page, "tablet")
    school.row(BO).locator(".failing button").click()
    expect(teacher.dialog.locator("pre").first).to_contain_text("sum(cell) % 2 == 0")
    expect(teacher.dialog.locator("dl")).to_contain_text("is_up((0, 0))")
    look(page, "failure")
    teacher.read_and_close_dialog()
    page.get_by_title("Lower this hand").filter(has_text=BO).click()
    expect(bo.page.get_by_role("button", name="Raise hand")).to_be_visible()

    # The laptop dies. Ada carries on, even with a new Python, and it catches up.
    expect(status(ada)).to_have_text(SAVED)
    school.room.process.kill()
    expect(status(ada)).to_contain_text("All your work so far is in the room")
    expect(page.get_by_role("status")).to_contain_text("No connection")
    ada.command("application:close-all")
    open_exercises(ada)
    ada.wait_for_python()
    run(ada, "import")
    run(ada, "def is_up", RIGHT)
    expect(ada.cell_with("def is_up")).to_contain_text("is_up: passed")
    expect(status(ada)).to_contain_text("only in this browser")
    look(ada.page, "offline")
    school.open()
    expect(school.row(ADA).locator(".passed")).to_have_count(1)
    expect(status(ada)).to_have_text(SAVED)
    kept = (school.folder / "work" / ADA / EXERCISES).read_text(encoding="utf-8")
    assert "return sum(cell)" in kept and "is_up: passed" in kept

    # The next lesson and a file appear for everyone.
    expect(page.get_by_label("Lesson to hand out")).to_have_value("03-turn-and-flip")
    page.get_by_label("Lesson to hand out").select_option("09-can-i-play")
    teacher.press("Hand out")
    teacher.press("Hand it out")
    expect(page.get_by_role("button", name="Lesson 9")).to_be_visible()
    (tmp_path / "groups.txt").write_text(ADA, encoding="utf-8")
    with page.expect_file_chooser() as chooser:
        teacher.press("Hand out a file")
    chooser.value.set_files(tmp_path / "groups.txt")
    assert "handed out" in teacher.read_and_close_dialog()
    expect(cy.page.locator(".pk-contents")).to_have_class(re.compile("pk-urgent"))
    expect(cy.row("groups.txt")).to_contain_text("New")
    look(cy.page, "contents")
    expect(ada.page.locator(".pk-contents")).to_have_class(re.compile("pk-urgent"))
    assert ada.eval("open('groups.txt').read()") == ADA

    # The projector has Ada's guess and her simulation, and nobody's name.
    projector = school.new_tab("Projector")
    expect(projector.locator(".pk-invitation")).to_contain_text(str(school.port))
    ada.command("application:close-all")
    ada.press("Lesson", ada.row("Can I play"))
    ada.wait_for_notebook()
    assert "run that cell first" in str(ada.outputs("predict"))
    cells = read_cells((ROOT / "notebooks" / "09-can-i-play.ipynb").read_bytes())
    code = [cell.source for cell in cells if cell.is_code and "ding.play(" not in cell.source]
    last = next(at for at, source in enumerate(code) if "my_deals = ..." in source)
    start = "from puzzlekit import ding\nfrom puzzlekit.course import *"
    ada.eval("0", "\n".join([start, *code[: last + 1]]).replace("my_deals = ...", "my_deals = 50"))
    ada.eval("0", 'predict("matching_cards", 17, 16)')

    def project(*buttons):
        for name in buttons:
            projector.get_by_role("button", name=name).click()
        assert not re.search("Ada|Bo Lee", projector.content())
        return projector.locator("body")

    project("Lessons")
    projector.get_by_role("button", name="9", exact=True).click()
    expect(project("How many of the 80")).to_contain_text("1 of 3 have guessed")
    expect(project("Show the guesses", "Show the answer")).to_contain_text("The answer: 16")
    expect(project("Lessons", "Simulation")).to_contain_text("Trials: 50")
    expect(project("Show the true chance")).to_contain_text("84.7%")
    look(projector, "projector")
    projector.close()

    # A game for the class
    tables = school.new_tab("Play DING!")
    expect(tables.locator("body")).to_contain_text(BO)
    with bo.page.context.expect_page() as game:
        bo.press("Join the game")
    expect(game.value.locator("body")).to_contain_text(ADA)
    look(tables, "tables")
    look(game.value, "lobby")
    with cy.page.context.expect_page() as left:
        cy.press("Join the game")
    cy.page.locator(".pk-pupil").click()
    with left.value.expect_event("close"):  # Nobody plays on as Cy.
        cy.press("Leave")
    for tab in (tables, game.value):
        tab.close()
    teacher.press("End the game")
    expect(bo.page.get_by_role("button", name="Join the game")).to_be_hidden()

    # Marks and feedback
    teacher.press("Mark")
    expect(teacher.dialog).to_contain_text(f"{CY}: Nothing was handed in.")
    look(page, "marked")
    teacher.read_and_close_dialog()
    report = school.new_tab("Report")
    expect(report.locator("body")).to_contain_text(CY)
    report.close()
    expect(bo.page.get_by_role("button", name="Feedback")).to_be_hidden()
    teacher.press("Return feedback")
    bo.press("Feedback")
    feedback = bo.page.frame_locator(".pk-site-dialog iframe").locator("body")
    expect(feedback).to_contain_text(re.compile(f"Feedback for {BO}.*is not returned", re.S))
    look(bo.page, "feedback")
    page.set_viewport_size(TABLET["viewport"])
    look(page, "grid on a tablet")


def test_work_follows_a_pupil_from_computer_to_computer(school, tmp_path):
    def write(visit, text):
        visit.add_cell(text, run=False)
        expect(visit.cell_with(text)).to_be_visible()

    def kept():
        files = (school.folder / "work" / ADA).rglob("[!.]*.*")
        return {path.name: path.read_text(encoding="utf-8") for path in files}

    def until(holds):
        deadline = time.monotonic() + 120
        while not holds():
            assert time.monotonic() < deadline, list(kept())
            school.page.wait_for_timeout(100)

    def come_in(visit, name):
        visit.press("I have no code yet")
        visit.dialog.get_by_role("textbox").fill(name)
        visit.press("Ask to come in")
        expect(school.page.locator(".pk-waiting")).to_contain_text(name)
        look(school.page, "waiting")
        school.teacher.press("Let in")
        code = visit.dialog.locator("p.pk-code").inner_text()
        visit.press("I have it")
        visit.wait_for_page(name)
        return code

    school.open()
    first = school.visit(python=False)
    code = come_in(first, ADA)
    open_exercises(first)
    write(first, "# on Monday")
    first.command("docmanager:new-untitled", path="exercises", type="file", ext=".py")
    until(lambda: "untitled.py" in kept() and "on Monday" in str(kept()))

    # Another computer, at another address of the laptop
    second = school.pupil(ADA, code, host="127.0.0.1", python=False)
    open_exercises(second)
    expect(second.cell_with("# on Monday")).to_be_visible()
    write(second, "# on Tuesday")
    expect(first.cell_with("# on Tuesday")).to_be_visible()

    second.page.evaluate(f"{FILES}.delete('exercises/untitled.py')")
    until(lambda: first.page.evaluate(IS_GONE))
    assert "untitled.py" not in kept()

    # Both are changed while the room is away, and neither is lost.
    school.room.process.kill()
    write(first, "# only on the first")
    write(second, "# only on the second")
    school.open()
    until(lambda: "only on the first" in str(kept()) and "only on the second" in str(kept()))
    for visit in (first, second):
        expect(status(visit)).not_to_contain_text(re.compile("No connection"))
    until(lambda: first.source(0) == second.source(0))
    told = [visit.read_and_close_dialog() for visit in (first, second) if visit.dialog.count()]
    assert "changed in two places" in told[0]
    second.close()

    # The room refuses a file, and the page says so until it is mended.
    first.page.evaluate(
        f"{FILES}.save('what?.txt', {{type: 'file', format: 'text', content: 'a'}})"
    )
    expect(status(first)).to_contain_text("what?.txt is not saved in the room")
    first.page.evaluate(f"{FILES}.rename('what?.txt', 'what.txt')")
    expect(status(first)).not_to_contain_text("not saved")
    until(lambda: "what.txt" in kept())

    # The teacher goes back to an earlier version, which arrives in the open notebook.
    school.show(ADA, "earlier versions")
    versions = school.teacher.dialog.get_by_label("Version")
    earliest = versions.get_by_role("option").filter(has_text=EXERCISES).last
    versions.select_option(earliest.get_attribute("value"))
    expect(school.teacher.dialog.locator("pre")).not_to_contain_text("on Tuesday")
    expect(school.teacher.dialog.locator("pre")).to_contain_text("on Monday")
    look(school.page, "versions")
    school.teacher.press("Go back to this version")
    school.teacher.read_and_close_dialog()
    expect(first.cell_with("# on Tuesday")).to_have_count(0)
    expect(first.row("Where is a triangle")).to_be_visible()
    assert "on Monday" in files_of(first.download(tmp_path))[EXERCISES]

    # A renewed code shuts the page out. The next pupil at this computer sees none of Ada's work.
    school.show(ADA, "Sign-in code")
    school.teacher.press("Renew the code")
    renewed = school.teacher.dialog.filter(has_text="new code").locator(".pk-code").inner_text()
    school.teacher.read_and_close_dialog()
    expect(first.dialog.get_by_role("alert")).to_contain_text("no longer valid")
    enter(first, code)
    expect(first.dialog.get_by_role("alert")).to_contain_text("not a code")
    enter(first, renewed)
    expect(school.page.get_by_text("1 of 1 here")).to_be_visible()
    school.room.process.kill()
    expect(status(first)).to_contain_text("No connection")
    first.page.locator(".pk-pupil").click()
    first.press("Leave")
    expect(first.page.locator("body")).to_have_text("You have left. Waiting for the room…")
    school.open()
    expect(first.dialog).to_contain_text("Who is working?")
    assert ADA not in first.page.content()
    come_in(first, BO)
    open_exercises(first)
    assert first.source(0).startswith("# Exercises 2")
    assert not list(school.folder.glob(f"work/{BO}/**/*.ipynb"))
