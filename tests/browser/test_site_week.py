"""A pupil's whole week on the site, by taps and links alone, at a classroom's http address.

It uses Selenium, which drives the Firefox that people have. Playwright needs a build of its own.
"""

import json
import os
import shutil
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from site_driver import files_of, served

from puzzlekit.course.grading import grade

EXERCISES = "exercises/02-where-is-a-triangle.ipynb"
IS_UP = "def is_up(cell): return sum(cell) % 2 == 0\ncheck(is_up)"
NEIGHBOURS = "def neighbours(c): r, k = c; return [(r, k-1), (r, k+1), (r + (-1) ** (r+k), k)]"
NOTEBOOK = ".jp-NotebookPanel:not(.lm-mod-hidden)"
CELL, ROW, DIALOG = f"{NOTEBOOK} .jp-CodeCell", ".pk-site-contents li", ".pk-site-dialog"
PATIENCE = 300  # Seconds. Only a failing test ever waits this long.
#: The arguments are pairs of a selector and a text. Each pair is looked for inside the one before.
FIND = """
let found = [document];
for (let at = 0; at < arguments.length; at += 2) {
    found = found.flatMap((each) => [...each.querySelectorAll(arguments[at])])
        .filter((each) => each.textContent.includes(arguments[at + 1]))
        .filter((each) => each.checkVisibility({ visibilityProperty: true }));
}
return found[0];
"""
#: Scrolls to an element, and says whether it lies still. JupyterLab draws cells bit by bit.
REACH = """
const [element, answer] = arguments, place = () => JSON.stringify(element.getBoundingClientRect());
element.scrollIntoView({ block: "center" });
const before = place();
setTimeout(() => requestAnimationFrame(() => answer(place() === before)), 100);
"""
NOT_YET = [
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,  # The page is being reloaded.
    exceptions.StaleElementReferenceException,
]


def chromium(downloads):
    """A tablet, on which each click is a touch."""
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    rules = "MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND"
    for argument in ["headless", "no-sandbox", "no-proxy-server", f"host-resolver-rules={rules}"]:
        options.add_argument(f"--{argument}")
    tablet = {"width": 768, "height": 1024, "pixelRatio": 1, "touch": True}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": tablet})
    browser = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    # This stands in for the pupil's press on Keep, which lies outside the page.
    keep = {"behavior": "allow", "downloadPath": str(downloads)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", keep)
    return browser


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or ""
    for argument in ["--headless", "--width=768", "--height=1024"]:
        options.add_argument(argument)
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("browser.download.alwaysOpenPanel", False)  # It would take the focus.
    options.set_preference("focusmanager.testmode", True)  # So would the other computer's window.
    options.set_preference("browser.download.folderList", 2)  # the folder named next
    options.set_preference("browser.download.dir", str(downloads))
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Computer:
    """A browser that has never seen the site."""

    def __init__(self, launch, downloads):
        downloads.mkdir()
        self.downloads, self.browser = downloads, launch(downloads)
        self.browser.set_script_timeout(PATIENCE)

    def wait(self, condition, what):
        waiting = WebDriverWait(self.browser, PATIENCE, ignored_exceptions=NOT_YET)
        return waiting.until(lambda _: condition(), f"It never came: {what}")

    def look(self, *where):
        return self.browser.execute_script(FIND, *where)

    def has(self, *where):
        """It gives no element, which may be drawn anew before it arrives."""
        return self.browser.execute_script(FIND.replace("found[0]", "found.length > 0"), *where)

    def see(self, *where):
        return self.wait(lambda: self.look(*where), where)

    def tap(self, *where):
        def tap_if_there():
            target = self.look(*where)
            if is_still := target and self.browser.execute_async_script(REACH, target):
                target.click()
            return is_still

        self.wait(tap_if_there, where)

    def enter(self, code):
        """Tap in a cell until the cursor is there. A picture that loads can move it away."""
        line, cursor = (CELL, code, ".cm-line", code), (CELL, code, ".cm-focused", "")
        self.wait(lambda: self.tap(*line) or self.look(*cursor), cursor)

    def press(self, name):
        self.tap(f"{DIALOG} button, .pk-site-bar button", name)

    def sign_in(self, name):
        self.see(DIALOG, "Who is working?")
        if self.has(f"{DIALOG} nav button", name):
            self.tap(f"{DIALOG} nav button", name)
        else:
            self.see(f"{DIALOG} input", "").send_keys(name, Keys.ENTER)
        self.see(".pk-pupil", name)

    def choose(self, title, button, heading):
        """Open a notebook from the table of contents."""
        if not self.has(ROW, ""):
            self.press("Contents")
        self.tap(ROW, title, "button", button)
        self.see(f"{NOTEBOOK} h1", heading)

    def follow(self, link, heading):
        self.tap(f"{NOTEBOOK} a", link)
        self.see(f"{NOTEBOOK} h1", heading)

    def retype(self, old, new):
        self.enter(old)
        held = Keys.COMMAND if "mac" in self.browser.capabilities["platformName"] else Keys.CONTROL
        keys = ActionChains(self.browser, duration=0).key_down(held).send_keys("a").key_up(held)
        keys.send_keys(new.replace("\n", Keys.ENTER)).perform()
        self.see(CELL, new.splitlines()[-1])

    def run(self, code, gives=None):
        self.enter(code)
        self.tap(f"{NOTEBOOK} [data-jp-item-name=run] jp-button", "")
        if gives:
            self.see(CELL, code, ".jp-OutputArea", gives)

    def download(self, expected, to):
        self.press("Download my work")
        path = self.downloads / expected
        self.wait(lambda: list(self.downloads.iterdir()) == [path] and path.stat().st_size, path)
        self.press("I have the file")
        return path.rename(to)

    def bring_back(self, path):
        """Selenium cannot work the system's file chooser, so it hands over the file itself."""
        self.browser.find_element("css selector", ".pk-site-bar input").send_keys(str(path))
        report = self.see(DIALOG, "Close").text
        self.press("Close")
        return report


@pytest.fixture(params=[chromium, firefox])
def computers(request, tmp_path, monkeypatch):
    """Gives a function that starts one. Selenium fetches any driver that is not on the PATH."""
    monkeypatch.setenv("SE_AVOID_STATS", "true")

    def start(name):
        try:
            computer = Computer(request.param, tmp_path / name)
        except exceptions.WebDriverException as problem:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"This test needs {request.param.__name__} and its WebDriver. {problem.msg}")
        stack.callback(computer.browser.quit)
        return computer

    with ExitStack() as stack:
        yield start


def test_a_whole_week(sites, computers, tmp_path):
    site, handed_in = tmp_path / "host" / "7b", tmp_path / "handed-in"
    handed_in.mkdir()
    school = computers("school")
    shutil.copytree(sites / "monday", site.parent)
    with served(site.parent) as port:
        link = f"http://classroom.test:{port}/7b/"

        # At school Ada follows the links from the start page, and both notebooks keep their Python.
        school.browser.get(link)
        school.sign_in("Ada King")
        school.see(f"{NOTEBOOK} h1", "Start here")
        assert school.see(NOTEBOOK, "").size["width"] > 740
        school.follow("Where is a triangle?", "Lesson 2")
        school.retype("import puzzlekit", "answer = 6 * 7; print(answer)")
        school.run("6 * 7", gives="42")
        school.follow("the exercises", "Exercises 2")
        school.run("import check")
        school.retype("def is_up", IS_UP)
        school.run("def is_up", gives="passed")
        school.follow("lesson 2", "Lesson 2")
        school.retype("6 * 7", "print(answer * 100)")
        school.run("answer * 100", gives="4200")
        school.see(".pk-site-bar", "not downloaded yet")
        from_school = school.download("Ada King.zip", tmp_path / "monday.zip")
        school.see(".pk-site-bar", "downloaded too")

        # No cell is run until the rebuild, so spare the time that each notebook's Python takes.
        (site / "python" / "packages.json").unlink()

        # Bo takes the tablet, and has nothing of hers.
        school.press("Ada King")
        school.sign_in("Bo Żak")
        school.choose("Lesson 2", "Exercises", "Exercises 2")
        school.see(CELL, "def is_up", ".cm-line", "your code here")
        school.retype("def is_up", "def is_up(cell): return True")
        school.download("Bo Żak.zip", handed_in / "Ada King.zip")
        school.press("Contents")
        school.see(ROW, "Lesson 2", "small", "0 of")
        school.browser.get("about:blank")

        # At home she carries on.
        home = computers("home")
        home.browser.get(link)
        home.sign_in("ada king")
        assert f"{EXERCISES} is back" in home.bring_back(from_school)
        home.press("Contents")
        home.see(ROW, "Lesson 2", "small", "1 of")
        home.choose("Lesson 2", "Exercises", "Exercises 2")
        home.retype("def neighbours", NEIGHBOURS)
        from_home = home.download("ada king.zip", tmp_path / "tuesday.zip")
        home.browser.get("about:blank")

        # The teacher has built the site again with more in it, and uploads that.
        shutil.copytree(sites / "friday", site.parent, dirs_exist_ok=True)

        # Back at school she sees that at once, and her homework becomes the notebook.
        school.browser.switch_to.new_window("tab")
        school.browser.get(link)
        school.sign_in("Ada King")
        for title in ["Lesson 3", "Squares", "puzzle.txt"]:
            school.see(ROW, title, "mark", "New")
        assert not school.has(ROW, "Lesson 2", "mark", "")
        assert f"{EXERCISES} is back" in school.bring_back(from_home)
        school.choose("Start here", "Open", "Start here")
        school.follow("Turn and flip", "Lesson 3")  # Her saved start page had no such link.
        school.choose("Lesson 2", "Lesson", "Lesson 2")
        school.follow("the exercises", "Exercises 2")
        school.see(CELL, NEIGHBOURS)
        last = school.download("Ada King.zip", handed_in / "homework.zip")

    assert [name for name in files_of(last) if name.startswith("exercises/02")] == [EXERCISES]
    labels = [files_of(each)["puzzlekit-work.json"] for each in (from_school, from_home, last)]
    assert len({json.loads(label)["id"] for label in labels}) == 1
    marked = grade(handed_in, lessons=[2], progress=False).pupils
    assert {pupil.name: pupil.total for pupil in marked} == {"Ada King": 2, "Bo Żak": 0}
