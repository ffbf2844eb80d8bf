"""Open a learner's folder in JupyterLab."""

import math
import os
import re
import secrets
import sysconfig
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

START_PAGE = "notebooks/00-start.ipynb"
SETTINGS = Path(__file__).with_name("lab-settings")  # guides open rendered; no news pop-up
LINK_SECONDS = 120  # How long a browser may take to start and to follow its link.


def lab_options(folder: Path, page: str = START_PAGE) -> list[str]:
    """JupyterLab's options. It listens on this computer only, and its token stays on."""
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.use_redirect_file=False",  # See one_time_link.
        "--ServerApp.log_level=ERROR",  # The address is still printed.
        "--LabApp.log_level=ERROR",
        f"--LabApp.default_url=/lab/tree/{quote(page)}",
        f"--LabApp.app_settings_dir={SETTINGS}",
        "--LabApp.extension_manager=readonly",  # the usual one goes online
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        options.append("--allow-root")
    return options


def one_time_link(server: Any, seconds: float = LINK_SECONDS) -> str:
    """An address that logs in the first browser to follow it in time, and is useless afterwards.

    The address that a browser is started on stays in the list of processes, which other users of
    the computer can read, so it must not hold the token. Jupyter's own remedy is a hidden file that
    redirects, but a browser from a Snap, or beside Python from the Microsoft Store, cannot read it.
    """
    from tornado.httputil import url_concat
    from tornado.web import RequestHandler

    path = f"open/{secrets.token_hex(24)}"
    deadline = time.monotonic() + seconds

    class Redirect(RequestHandler):
        def get(self) -> None:
            nonlocal deadline
            token = server.identity_provider.token if time.monotonic() < deadline else ""
            deadline = -math.inf
            # Without the token, Jupyter asks for it, unless this browser is logged in already.
            self.redirect(url_concat(server.default_url, {"token": token} if token else {}))

    server.web_app.add_handlers(".*", [(re.escape(server.base_url + path), Redirect)])
    return server.connection_url + path


def open_lab(folder: Path, extra_options: list[str], page: str = START_PAGE) -> None:
    """Serve the folder until the user shuts JupyterLab down."""
    # This environment's kernel and extensions win over any others that the user has installed,
    # and its commands work in JupyterLab's terminal.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    os.environ.pop("PUZZLEKIT_COMMAND", None)

    from jupyterlab.labapp import LabApp

    replaced = {option.partition("=")[0] for option in extra_options}
    ours = [each for each in lab_options(folder, page) if each.partition("=")[0] not in replaced]
    server = LabApp.initialize_server(argv=ours + extra_options)
    server.no_browser_open_file = not server.use_redirect_file
    if not (server.identity_provider.token and server.identity_provider.token_generated):
        # With a token or password of the user's own, Jupyter would keep quiet.
        print(f"\n    {server.connection_url}lab/tree/{quote(page)}\n", flush=True)
    if server.open_browser and not server.use_redirect_file:
        server.open_browser = False
        with suppress(webbrowser.Error):  # There is none, and the user copies the printed address.
            browser, link = webbrowser.get(server.browser or None), one_time_link(server)
            # In a thread, because starting some browsers lasts until they are closed.
            arguments = link, server.webbrowser_open_new
            opener = threading.Thread(target=browser.open, args=arguments, daemon=True)
            server.io_loop.add_callback(opener.start)  # By then the server is listening.
    server.start()
