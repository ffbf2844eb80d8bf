"""Serve a site, and work in it as a pupil would."""

import ast
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

from jupyter_driver import KERNEL, PANEL, Notebook

from puzzlekit.classroom.site import serving

RUN = f"""async (code) => {{
    const outputs = [], future = {KERNEL}.requestExecute({{code, stop_on_error: false}});
    future.onIOPub = ({{header, content}}) =>
        outputs.push({{output_type: header.msg_type, ...content}});
    await future.done;
    return outputs;
}}"""


@contextmanager
def served(folder):
    """Gives the port."""
    with serving.open_server(folder, port=0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


class Visit(Notebook):
    """A pupil follows the link, on a computer that has never seen the site."""

    def __init__(self, browser, link, **screen):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | screen)
        context.set_default_timeout(120_000)
        self.page, self.widget_errors, self.requests = context.new_page(), [], []
        self.page.on("pageerror", self._note_error)
        self.page.on("console", self._note_caught_error)
        context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("dialog", lambda leave: leave.accept())
        self.go(link)

    def _note_error(self, error):
        if "/puzzlekit/" in f"/{error.stack}".replace(" ", "/").replace("(", "/"):
            self.widget_errors.append(error.stack)

    def _note_caught_error(self, message):
        if message.type == "error" and "puzzlekit/widgets/" in message.text:
            self.widget_errors.append(message.text)

    def go(self, link):
        self.page.goto(link)
        self.page.wait_for_function(f"{PANEL}?.context?.isReady", polling=200)
        self.page.wait_for_selector(".pk-site-bar")

    def wait_for_python(self):
        self.page.wait_for_function(f"{KERNEL}?.status === 'idle'", polling=200)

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

    def source(self, cell):
        return self.page.evaluate(f"{PANEL}.model.cells.get({cell}).sharedModel.getSource()")

    def add_cell(self, code, run=True, at=0):
        """Put a cell into the notebook, and start it without waiting for its end."""
        cell = {"cell_type": "code", "source": code, "metadata": {}}
        self.page.evaluate(f"(cell) => void {PANEL}.model.sharedModel.insertCell({at}, cell)", cell)
        if run:
            self.wait_for_python()
            self.page.evaluate(f"({PANEL}).content.activeCellIndex = {at}")
            self.page.evaluate("void window.jupyterapp.commands.execute('notebook:run-cell')")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def read_and_close_dialog(self):
        box = self.page.locator(".pk-site-dialog", has=self.page.get_by_text("Close", exact=True))
        text = box.inner_text()
        box.get_by_role("button", name="Close").click()
        return text

    def hosts(self):
        return {urlsplit(url).hostname for url in self.requests if url.startswith("http")}

    def close(self):
        self.page.context.close()
