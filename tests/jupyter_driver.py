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
}
PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"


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
        self.load()

    def load(self, fresh=False):
        """Open the page, or reload it without saving. `fresh` ends the old kernel first."""
        page, lab, workspace = self.page, self.lab, Path(self.name).stem
        if fresh:
            page.goto("about:blank")
            self.end_session()
        page.goto(f"{lab.url}lab/workspaces/{workspace}/tree/{self.name}?token={lab.token}")
        page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        self._wait_for_kernel()

    def _wait_for_kernel(self):
        """The first request on a new connection can go unanswered, so ask again."""
        for _ in range(5):
            with suppress(TimeoutError):
                return self.eval("1", seconds=20)
        raise TimeoutError("The kernel never answered.")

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

    def wait_until(self, expression, seconds=60):
        """Wait for an expression to become true in the kernel."""
        deadline = time.monotonic() + seconds
        while not self.eval(f"bool({expression})"):
            assert time.monotonic() < deadline, f"Never true: {expression}"
            self.page.wait_for_timeout(100)

    def sessions(self):
        every = json.loads(self.lab.request("GET", "api/sessions"))
        return [session for session in every if session["path"] == self.name]

    def end_session(self):
        for session in self.sessions():
            self.lab.request("DELETE", f"api/sessions/{session['id']}")

    def close(self):
        self.page.context.close()
        self.end_session()
