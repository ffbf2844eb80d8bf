"""Set up puzzlekit and open the first lesson.

  {start}            open the lessons in JupyterLab
  {start} COMMAND    run a puzzlekit command, such as doctor, reset, print or grade
  {start} wheels     fill the folder "wheels", to install later without internet

For maintainers:

  {start} test       run every test, or add --quick (further arguments go to pytest)
  {start} lint       check the Python and the JavaScript
  {start} refresh    run the notebooks again and save their outputs

Everything is installed in the folder ".venv". Your work is kept in "my-lessons".
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STATE = VENV / "puzzlekit.json"  # what has been installed to the end; {} until something has
LOG = ROOT / "start.log"
WHEELS = ROOT / "wheels"
INSTALLED = ["puzzlekit", "notebooks", "exercises", "solutions", "guides"]
PIP = [PYTHON, "-m", "pip", "--disable-pip-version-check", "--no-input"]
# Otherwise pip fails on printing a path with a letter that the local code page lacks.
IN_UTF8 = {**os.environ, "PYTHONIOENCODING": "utf-8:backslashreplace"}

# Words in a failed step's output, and what to do about them. The first match counts.
ADVICE = [
    (["No space left", "not enough space"], "The disk is full. The kit needs about 600 MB."),
    (["ensurepip"], "This Python lacks a part. On Debian or Ubuntu: sudo apt install python3-venv"),
    (
        ["Long Path", "WinError 206"],
        "The path is too long for Windows. Move this folder to a short one, such as C:\\puzzlekit.",
    ),
    (
        ["Permission denied", "Access is denied", "Read-only file system", "WinError 32"],
        "A file cannot be written. Close JupyterLab if it is open, or copy this folder to one "
        "of your own.",
    ),
    (
        ["CERTIFICATE_VERIFY_FAILED", "SSLError"],
        "This network inspects downloads. Ask its administrator for the certificate and put its "
        "path in PIP_CERT, or install from a folder of wheels: see docs/commands.md.",
    ),
    (
        ["Retrying", "ConnectionError", "ProxyError", "timed out", "from versions: none"],
        "The packages could not be fetched. Connect to the internet (behind a proxy, set "
        "HTTPS_PROXY), or install from a folder of wheels: see docs/commands.md.",
    ),
]


class Failure(Exception):
    """A step failed. The message says what to do."""


def advice(output: str, offline: bool = False) -> str:
    if offline and "No matching distribution" in output:
        return (
            f"{WHEELS} lacks a package for this computer. Fill it on a computer with the same "
            "system and Python version, or delete it to install from the internet."
        )
    for signs, remedy in ADVICE:
        if any(sign in output for sign in signs):
            return remedy
    return f"Delete the folder {VENV}, which holds none of your work."


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def quoted(path: str) -> str:
    if os.name != "nt":
        return shlex.quote(path)
    return path if re.fullmatch(r"[\w.:\\/-]+", path) else f'"{path}"'


def typed_command() -> str:
    """What to type to run this file again. Each system has its own name for Python."""
    python = quoted(sys.executable)
    if os.name == "nt" and python != sys.executable and "PROMPT" not in os.environ:
        python = f"& {python}"  # for PowerShell
    if os.name == "nt" and shutil.which("py"):
        python = "py"
    for name in ("python", "python3", "python{}.{}".format(*sys.version_info)):
        found = shutil.which(name)
        if found and os.path.realpath(found) == os.path.realpath(sys.executable):
            return f"{name} {quoted(sys.argv[0])}"
    return f"{python} {quoted(sys.argv[0])}"


def logged() -> list[str]:
    text = LOG.read_text(encoding="utf-8", errors="replace")
    return [line.strip() for line in text.splitlines() if line.strip()]


def show_progress(seconds: float) -> None:
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        status = f"  {seconds:3.0f} s  {''.join(logged()[-1:])}"
        say("\r" + status[:width].ljust(width), end="")
    else:
        say(".", end="")


def step(title: str, command: list) -> None:
    """Run a command, with its output in the log and a sign of life on the screen."""
    say(title)
    began = time.monotonic()
    with LOG.open("wb") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=IN_UTF8)
    with process:
        while process.poll() is None:
            show_progress(time.monotonic() - began)
            time.sleep(0.5)
    say("")
    if process.returncode:
        lines = logged()
        errors = [line for line in lines if line.startswith("ERROR")]
        last = "".join(f"  {line[:200]}\n" for line in errors[-2:] or lines[-5:])
        remedy = advice(" ".join(lines), offline="--no-index" in command)
        raise Failure(f"That step failed. It said:\n{last}(All of it is in {LOG})\n\n{remedy}")


def succeeds(command: list) -> bool:
    try:
        return subprocess.run(command, capture_output=True, env=IN_UTF8).returncode == 0
    except OSError:
        return False


def kit_is_there() -> bool:
    names = ["puzzlekit", "jupyterlab", "ipykernel", "anywidget", "matplotlib"]
    probe = f"from importlib.util import find_spec; assert all(map(find_spec, {names}))"
    return succeeds([PYTHON, "-I", "-c", probe])


def read_state() -> dict:
    try:
        return json.loads(STATE.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}


def write_state(state: dict) -> None:
    """A state that is cut short reads as {}, and everything is then installed afresh."""
    STATE.write_text(json.dumps(state), encoding="utf-8")


def make_environment() -> None:
    """Start afresh: whatever an interrupted run left may be half written."""
    if VENV.exists() and not STATE.exists() and any(VENV.iterdir()):
        if succeeds([*PIP, "--version"]):
            return  # Somebody's own environment, so we only add to it.
        raise Failure(f"{VENV} was not made by start.py and has no working pip. Rename it.")
    VENV.mkdir(exist_ok=True)
    write_state({})
    for path in set(VENV.iterdir()) - {STATE}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    python = getattr(sys, "_base_executable", sys.executable)
    step("Making a private Python environment in .venv", [python, "-m", "venv", VENV])


def read_settings() -> dict:
    import tomllib

    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def fingerprint() -> str:
    """Changes whenever the project is moved, or any file that it installs is changed."""
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes())
    for folder in INSTALLED:
        for path in sorted((ROOT / folder).rglob("*")):
            parts = path.relative_to(ROOT).parts
            if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
                digest.update(os.fsencode("/".join(parts)) + path.read_bytes())
    return digest.hexdigest()


def set_up(extra: str) -> None:
    """Bring .venv up to date with this folder. `extra` may add "site" or "dev" tools.

    The kit is copied into .venv. A link to this folder would be a .pth file, which Windows
    misreads if the path has an accent, and which iCloud hides.
    """
    settings, state = read_settings(), read_state()
    builders = settings["build-system"]["requires"]
    needs = {"needs": settings["project"]["dependencies"] + builders}
    if extra:
        needs[extra] = settings["project"]["optional-dependencies"]
    usable = bool(state) and kit_is_there()
    has_needs = all(state.get(key) == value for key, value in needs.items())
    copy = fingerprint()
    if usable and has_needs and state.get("copy") == copy:
        return
    if not state or not succeeds([*PIP, "--version"]):
        make_environment()
        state = {}
    try:
        if usable and has_needs:
            offline = ["--no-index", "--no-deps", "--no-build-isolation", "--force-reinstall"]
            step("Taking over the changes in this folder.", [*PIP, "install", *offline, ROOT])
        else:
            install = [*PIP, "install", f"{ROOT}[{extra}]" if extra else ROOT, *builders]
            if any(WHEELS.glob("*.whl")) and extra != "dev":
                install += ["--no-index", "--find-links", WHEELS.as_uri()]
            step("Installing puzzlekit and JupyterLab. This takes a few minutes, once.", install)
    except Failure as failure:
        if extra or not usable or not kit_is_there():
            raise
        say(f"{failure}\nGoing on with what was installed before.")
    else:
        write_state({**state, **needs, "copy": copy})


def fetch_browser() -> None:
    """The browser tests need Chromium. If none can be had, they say so themselves."""
    if not any(map(shutil.which, ["chromium", "chromium-browser"])):
        try:
            step("Looking for Chromium", [PYTHON, "-m", "playwright", "install", "chromium"])
        except Failure:
            say(f"Chromium could not be downloaded (see {LOG}). Install it and put it on PATH.")


def hand_over(*arguments: str) -> int:
    """Let the private Python take over, Ctrl+C included."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    fetch_browser()
    return hand_over("-m", "pytest", "-n", "auto", "--dist", "loadscope", *arguments)


def lint(arguments: list[str]) -> int:
    tools = [["ruff", "check", *arguments], ["ruff", "format", "--check"], ["mypy"]]
    commands = [*(["-m", *tool] for tool in tools), [str(ROOT / "tools" / "check_javascript.py")]]
    return max(abs(subprocess.call([str(PYTHON), *command])) for command in commands)


def refresh(arguments: list[str]) -> int:
    return hand_over(str(ROOT / "tools" / "refresh.py"), *arguments)


def fill_wheels() -> int:
    builders = read_settings()["build-system"]["requires"]
    step(f"Filling {WHEELS}", [*PIP, "wheel", "--wheel-dir", WHEELS, f"{ROOT}[site]", *builders])
    say('Done. While "wheels" is beside it, start.py installs from there, without internet.')
    return 0


def run(arguments: list[str]) -> int:
    tasks = {"test": test, "lint": lint, "refresh": refresh}
    command = arguments[0] if arguments else ""
    set_up("dev" if command in tasks else "site" if command == "site" else "")
    if command in tasks:
        os.chdir(ROOT)
        return tasks[command](arguments[1:])
    if command == "wheels":
        return fill_wheels()
    if command != "--version" and (not command or command.startswith("-")):
        arguments = ["lab", str(ROOT / "my-lessons"), *arguments]
    os.environ["PUZZLEKIT_COMMAND"] = typed_command()  # for messages that say what to type
    return hand_over("-P", "-m", "puzzlekit", *arguments)


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"], ["help"]):
        print(__doc__.format(start=typed_command()))
        return 0
    if sys.version_info < (3, 11):  # noqa: UP036
        say(f"puzzlekit needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
        say("Install a newer one from https://www.python.org/downloads/ and run this with it.")
        return 1
    try:
        return run(arguments)
    except KeyboardInterrupt:
        say("\nStopped. Run the same command again to finish setting up.")
        return 130
    except Failure as failure:
        say(f"{failure}\nThen run the same command again.")
    except OSError as error:
        say(f"{error}\n\n{advice(str(error))}\nThen run the same command again.")
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
