"""Open a learner's folder in JupyterLab."""

import os
import sysconfig
from pathlib import Path
from urllib.parse import quote

START_PAGE = "notebooks/00-start.ipynb"
SETTINGS = Path(__file__).with_name("lab-settings")  # guides open rendered; no news pop-up


def lab_options(folder: Path, page: str = START_PAGE) -> list[str]:
    """JupyterLab's options. It listens on this computer only, and its token stays on."""
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        # A browser from a Snap or beside Store Python cannot read the file that would redirect it.
        "--ServerApp.use_redirect_file=False",
        "--ServerApp.log_level=ERROR",  # The address is still printed.
        "--LabApp.log_level=ERROR",
        f"--LabApp.default_url=/lab/tree/{quote(page)}",
        f"--LabApp.app_settings_dir={SETTINGS}",
        "--LabApp.extension_manager=readonly",  # the usual one goes online
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        options.append("--allow-root")
    return options


def open_lab(folder: Path, extra_options: list[str], page: str = START_PAGE) -> None:
    """Serve the folder until the user shuts JupyterLab down."""
    # This environment's kernel and extensions win over any others that the user has installed,
    # and its commands work in JupyterLab's terminal.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    os.environ.pop("PUZZLEKIT_COMMAND", None)

    from jupyterlab.labapp import LabApp

    replaced = {option.partition("=")[0] for option in extra_options}
    ours = [
        option for option in lab_options(folder, page) if option.partition("=")[0] not in replaced
    ]
    server = LabApp.initialize_server(argv=ours + extra_options)
    server.no_browser_open_file = not server.use_redirect_file
    if not (server.identity_provider.token and server.identity_provider.token_generated):
        # With a token or password of the user's own, Jupyter would keep quiet.
        print(f"\n    {server.connection_url}lab/tree/{quote(page)}\n", flush=True)
    server.start()
