"""Serve a site, and work in it as a pupil would."""

import ast
import json
import os
import shutil
import zipfile
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from jupyter_driver import KERNEL, PANEL, Notebook
from own_work import WEEK, save
from playwright.sync_api import expect
from web_driver import running

from puzzlekit import ubongo
from puzzlekit.classroom.web.server import folder_route

PUZZLE = ubongo.card("A1").to_text()
RUN = f"""async (code) => {{
    const outputs = [], future = {KERNEL}.requestExecute({{code, stop_on_error: false}});
    future.onIOPub = ({{header, content}}) =>
        outputs.push({{output_type: header.msg_type, ...content}});
    await future.done;
    return outputs;
}}"""


def need_pyodide():
    """Under CI nothing is skipped: without a copy, the build downloads Pyodide or fails."""
    if not os.environ.get("PUZZLEKIT_PYODIDE") and not os.environ.get("CI"):
        pytest.skip("Put Pyodide's folder in PUZZLEKIT_PYODIDE, or set CI to have it downloaded.")


def build_sites(installed, place):
    """Build from the wheel: a class's site at monday/7b, that site rebuilt with more at friday/7b,
    and the whole course with its answers at all/. If two workers build, the first wins."""
    draft = place.with_name(f"{place.name}-{os.getpid()}")
    save(draft / "week.ipynb", WEEK)
    (draft / "puzzle.txt").write_bytes(PUZZLE.encode("utf-16"))

    def build(arguments):
        built = installed.run("site", *arguments.split(), cwd=draft)
        assert built.returncode == 0, built.stderr

    build("friday/7b --lessons 2")
    shutil.copytree(draft / "friday", draft / "monday")
    build("friday/7b --lessons 3 --exercises week.ipynb --files puzzle.txt")
    build("all --with-answers")
    with suppress(OSError):
        draft.rename(place)


@contextmanager
def served(folder):
    """Gives the port."""
    with running([folder_route(folder)]) as server:
        yield server.port


@contextmanager
def visiting(port):
    """Gives a function that follows a link. `classroom.test` is this computer too, but a browser
    takes it for a stranger. Afterwards, no visit may have met an error or asked another host."""
    visits = []

    def follow_link(browser, path, host="classroom.test", **options):
        visits.append((host, Visit(browser, f"http://{host}:{port}/{path}", **options)))
        return visits[-1][1]

    yield follow_link
    for _, each in visits:
        each.close()
    for host, each in visits:
        assert (each.hosts(), each.widget_errors) == ({host}, [])


def files_of(download):
    """The text of each file in a zip. For a notebook it is that of its cells."""
    found = {}
    with zipfile.ZipFile(download) as packed:
        for name in packed.namelist():
            found[name] = packed.read(name).decode(errors="replace")
            if name.endswith(".ipynb"):
                cells = json.loads(found[name])["cells"]
                found[name] = "\n".join("".join(cell["source"]) for cell in cells)
    return found


class Visit(Notebook):
    """One tab. It is on a computer that has never seen the site, unless `beside` is another tab."""

    def __init__(self, browser, link, name="Ada King", beside=None, python=True, **screen):
        self.link, self.widget_errors, self.requests = link, [], []
        screen = {"viewport": {"width": 1366, "height": 768}} | screen
        context = beside.page.context if beside else browser.new_context(**screen)
        context.set_default_timeout(300_000)
        self.page = context.new_page()
        if not python:  # Loading it is most of a test's time.
            self.page.route("**/python/packages.json", lambda route: route.abort())
        self.page.on("pageerror", self._note_error)
        self.page.on("console", self._note_caught_error)
        context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("dialog", lambda leave: leave.accept())
        if name:
            self.page.goto(link)
            self.sign_in(name)

    def _note_error(self, error):
        is_ours = "/puzzlekit/" in f"/{error.stack}".replace(" ", "/").replace("(", "/")
        if is_ours and "kernel/start.js" not in error.stack:
            self.widget_errors.append(error.stack)

    def _note_caught_error(self, message):
        if message.type == "error" and "puzzlekit/widgets/" in message.text:
            self.widget_errors.append(message.text)

    # What a pupil does with the mouse and the keyboard

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    @property
    def dialog(self):
        return self.page.locator(".pk-site-dialog")

    @property
    def notebook(self):
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")

    def read_and_close_dialog(self):
        box = self.dialog.filter(has=self.page.get_by_text("Close", exact=True))
        text = box.inner_text()
        self.press("Close", box)
        return text

    def sign_in(self, name):
        """Answer the question who is working."""
        expect(self.dialog).to_contain_text("Who is working?")
        if self.dialog.get_by_role("button", name=name, exact=True).count():
            self.press(name, self.dialog)
        else:
            self.dialog.get_by_role("textbox").fill(name)
            self.press("Start")
        self.wait_for_page(name)

    def wait_for_page(self, name):
        expect(self.page.locator(".pk-pupil")).to_have_text(name)

    def switch_to(self, name):
        self.page.locator(".pk-pupil").click()
        self.sign_in(name)

    def row(self, title):
        """A row of the table of contents, which is opened if need be."""
        if not self.page.locator(".pk-site-contents").is_visible():
            self.page.locator(".pk-contents").click()
        return self.page.locator(".pk-site-contents").get_by_role("listitem", name=title)

    def cell_with(self, text):
        return self.notebook.locator(".jp-CodeCell", has_text=text).first

    def type_in(self, text, typed, replace=False):
        """Type at the end of the cell that holds `text`, or in place of all that it holds."""
        self.cell_with(text).locator(".cm-line").last.click()
        self.page.keyboard.press("ControlOrMeta+a")
        if not replace:
            self.page.keyboard.press("ArrowRight")
        self.page.keyboard.type(typed)

    def download(self, folder):
        with self.page.expect_download() as download:
            self.press("Download my work")
        self.press("I have the file")
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def bring_back(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.press("Bring work back")
        chooser.value.set_files(path)

    # Short cuts, through JupyterLab's own objects

    def wait_for_python(self):
        self.page.wait_for_function(f"{KERNEL}?.status === 'idle'", polling=200)

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{PANEL}.context.model.dirty", polling=100)

    def open(self, path):
        self.command("docmanager:open", path=path)
        self.page.wait_for_function(f"{PANEL}.context.path === {path!r} && {PANEL}.context.isReady")

    def outputs(self, code):
        """What running `code` as a cell would show."""
        self.wait_for_python()
        return self._within(600, RUN, code)

    def eval(self, expression, code="", seconds=None):
        outputs = self.outputs(f"{code}\nprint('\\0', repr({expression}))")
        assert not [each for each in outputs if each["output_type"] == "error"], outputs
        printed = "".join(each["text"] for each in outputs if each["output_type"] == "stream")
        return ast.literal_eval(printed.rpartition("\0")[2].strip())

    def wait_for_notebook(self):
        self.page.wait_for_function(f"{PANEL}?.context?.isReady", polling=100)

    def source(self, cell):
        self.wait_for_notebook()
        return self.page.evaluate(f"{PANEL}.model.cells.get({cell}).sharedModel.getSource()")

    def add_cell(self, code, run=True, at=0):
        """Put a cell into the notebook, and start it without waiting for its end."""
        self.wait_for_notebook()
        cell = {"cell_type": "code", "source": code, "metadata": {}}
        self.page.evaluate(f"(cell) => void {PANEL}.model.sharedModel.insertCell({at}, cell)", cell)
        if run:
            self.wait_for_python()
            self.page.evaluate(f"({PANEL}).content.activeCellIndex = {at}")
            self.page.evaluate("void window.jupyterapp.commands.execute('notebook:run-cell')")

    def hosts(self):
        return {urlsplit(url).hostname for url in self.requests if url.startswith("http")}

    def close(self):
        self.page.context.close()
