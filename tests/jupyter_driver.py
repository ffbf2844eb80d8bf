"""Start a throw-away JupyterLab, and work a notebook in it as a learner would."""

import ast
import json
import os
import secrets
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},  # It would strike only in a slow test.
}
PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"
# Widgets' messages may be served by another thread than cells, so the two can overtake each other.
TRACK_MESSAGES = f"""() => {{
    const kernel = {KERNEL}, waiting = (window.unansweredMessages = new Set());
    kernel.anyMessage.connect((_, {{ msg, direction }}) => {{
        if (direction === "send" && msg.header.msg_type === "comm_msg") {{
            waiting.add(msg.header.msg_id);
        }}
    }});
    kernel.iopubMessage.connect((_, {{ content, parent_header }}) => {{
        if (content.execution_state === "idle") waiting.delete(parent_header.msg_id);
    }});
    kernel.connectionStatusChanged.connect(() => waiting.clear());
}}"""
CATCH_UP = """async () => {
    const waiting = window.unansweredMessages ?? new Set(), deadline = Date.now() + 90_000;
    for (const id of [...waiting]) {
        while (waiting.has(id)) {
            if (Date.now() > deadline) throw new Error("Python never answered a widget.");
            await new Promise((resolve) => setTimeout(resolve, 10));
        }
    }
}"""
SETTLE = """async (element, block) => {
    // An empty box of Jupyter's is the place of a widget whose script has not run yet.
    const LOADING = ".jp-OutputArea-output div.lm-Widget:not([class*=widget-]):empty";
    const deadline = Date.now() + 90_000;
    for (let still = 0, before = null; still < 3;) {
        if (Date.now() > deadline) throw new Error(`It never lay still: ${before}`);
        if (block) element.scrollIntoView({ block, behavior: "instant" });
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        const now = JSON.stringify([element.getBoundingClientRect(), element.textContent]);
        still = now === before && !element.querySelector(LOADING) ? still + 1 : 0;
        before = now;
    }
}"""
HOLD_UP = """
def hold_up(widget):
    import os, time
    def handle(message):
        while os.path.exists("held-up"):
            time.sleep(0.05)
        widget._handle_msg(message)
    widget.comm.on_msg(handle)
import ipywidgets
for each in list(ipywidgets.Widget.widgets.values()):
    hold_up(each)
"""


def catch_up(page):
    """Wait until Python has dealt with all that widgets have sent, and the page has its answers."""
    page.evaluate(CATCH_UP)


def settle(locator, block="center"):
    """Scroll to an element (unless `block` is None), and wait until it is drawn and lies still.

    One scroll is not enough: JupyterLab lays out a cell only once it is near the screen, and a
    widget learns a frame later that it can be seen. Frames are counted, so any load will do.
    """
    locator.evaluate(SETTLE, block)


@dataclass
class Lab:
    home: Path
    token: str
    url: str = ""

    @property
    def folder(self):
        return self.home / "work"

    def configure(self, plugin, settings):
        file = self.home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings), encoding="utf-8")

    def set_theme(self, theme):
        self.configure("apputils-extension/themes", {"theme": theme})

    def request(self, method, path):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(self.url + path, method=method, headers=headers)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=60) as reply:
            return reply.read()


@contextmanager
def running_lab(home):
    lab = Lab(home, secrets.token_hex(16))
    lab.folder.mkdir()
    # As on a hub whose server lacks puzzlekit: nothing may rest on our own extension.
    config = home / "config" / "labconfig" / "page_config.json"
    config.parent.mkdir(parents=True)
    config.write_text(json.dumps({"disabledExtensions": {"puzzlekit": True}}), encoding="utf-8")
    for plugin, settings in SETTINGS.items():
        lab.configure(plugin, settings)
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    env = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        f"--port={20_000 + secrets.randbelow(10_000)}",
        f"--IdentityProvider.token={lab.token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
    ]
    log = home / "lab.log"
    with log.open("wb") as output:
        server = subprocess.Popen(command, cwd=lab.folder, env=env, stdout=output, stderr=output)
    try:
        while not _answers(lab):
            assert server.poll() is None, log.read_text(encoding="utf-8", errors="replace")
            time.sleep(0.2)
        yield lab
    finally:
        try:
            lab.request("POST", "api/shutdown")
            server.wait(30)
        except (OSError, ValueError, subprocess.TimeoutExpired):
            server.kill()


def _answers(lab):
    for file in (lab.home / "runtime").glob("jpserver-*.json"):
        with suppress(OSError, ValueError):
            lab.url = f"http://127.0.0.1:{json.loads(file.read_bytes())['port']}/"
            return bool(lab.request("GET", "api/status"))
    return False


class Notebook:
    """One open notebook. `page` is its Playwright page."""

    def __init__(self, page, lab, name):
        self.page, self.lab, self.name, self.widget_errors = page, lab, name, []
        page.on("pageerror", self._note_error)
        if page.url == "about:blank":
            self.load()
        else:
            self._open_in_this_page()

    def load(self, fresh=False):
        """Open the page, or reload it without saving. `fresh` ends the old kernel first."""
        page, lab, workspace = self.page, self.lab, Path(self.name).stem
        if fresh:
            page.goto("about:blank")
            self.end_session()
        page.goto(f"{lab.url}lab/workspaces/{workspace}/tree/{self.name}?token={lab.token}")
        self._wait_for_kernel()
        page.wait_for_selector("#jupyterlab-splash", state="detached")

    def _open_in_this_page(self):
        self.command("docmanager:open", path=self.name)
        self._wait_for_kernel()
        self._close_tabs(but=PANEL)  # JupyterLab has filled the empty page with a launcher.

    def _close_tabs(self, but="null"):
        tabs = "[...window.jupyterapp.shell.widgets('main')]"
        self.page.evaluate(f"{tabs}.forEach((tab) => tab === {but} || tab.dispose())")

    def _wait_for_kernel(self):
        self.page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'", polling=100)
        self.page.evaluate(TRACK_MESSAGES)
        self.eval("1")

    def _within(self, seconds, function, argument):
        """Call a JavaScript function. Playwright itself would wait for it for ever."""
        race = f"""(argument) => Promise.race([
            ({function})(argument).then((value) => [value]),
            new Promise((resolve) => setTimeout(resolve, {1000 * seconds}, [])),
        ])"""
        if answers := self.page.evaluate(race, argument):
            return answers[0]
        raise TimeoutError(f"No answer in {seconds} seconds to {argument}")

    def _note_error(self, error):
        if "puzzlekit/widgets/" in (error.stack or ""):
            self.widget_errors.append(error.stack)

    def command(self, name, **arguments):
        run = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self._within(300, run, [name, arguments])

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def cell_types(self):
        return self.page.evaluate(f"[...{PANEL}.content.model.cells].map((cell) => cell.type)")

    def select(self, index):
        """Select a cell, and leave the notebook in command mode."""
        self.cell(index).locator(".jp-InputPrompt").click()

    def run_all(self):
        self.command("notebook:run-all-cells")
        errors = self.page.locator(".jp-RenderedText[data-mime-type$='.stderr']").all_inner_texts()
        assert not [text for text in errors if "Traceback" in text], errors

    def eval(self, expression, code="", seconds=300):
        """Run `code` in the kernel; then give the value of `expression`, as plain data."""
        reply = self._within(
            seconds,
            f"""async (request) => (await {KERNEL}.requestExecute(request).done).content""",
            {"code": code, "silent": True, "user_expressions": {"it": f"repr({expression})"}},
        )
        result = reply["user_expressions"]["it"] if reply["status"] == "ok" else reply
        assert result["status"] == "ok", f"{result['ename']}: {result['evalue']}"
        return ast.literal_eval(ast.literal_eval(result["data"]["text/plain"]))

    def exec(self, code):
        self.eval("None", code)

    def wait_until(self, expression, seconds=90):
        """Wait for an expression to become true in the kernel, and for the page to know it."""
        deadline = time.monotonic() + seconds
        while not self.eval(f"bool({expression})"):
            assert time.monotonic() < deadline, f"Never true: {expression}"
            self.page.wait_for_timeout(100)
        catch_up(self.page)

    @contextmanager
    def python_held_up(self):
        """Meanwhile no widget gets an answer. A busy cell would not ensure that."""
        self.exec(HOLD_UP)
        (self.lab.folder / "held-up").touch()
        try:
            yield
        finally:
            (self.lab.folder / "held-up").unlink()

    def sessions(self):
        every = json.loads(self.lab.request("GET", "api/sessions"))
        return [session for session in every if session["path"] == self.name]

    def end_session(self):
        for session in self.sessions():
            self.lab.request("DELETE", f"api/sessions/{session['id']}")

    def close(self):
        """Close the notebook without saving. Its page stays open."""
        self.page.remove_listener("pageerror", self._note_error)
        self._close_tabs()
        self.end_session()
