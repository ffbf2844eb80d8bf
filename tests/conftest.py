"""The kit as a user gets it: built into a wheel, and installed away from the checkout."""

import os
import site
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(autouse=True)
def fresh_session():
    """No test sees the hints, the course or the class copy of the one before."""
    yield
    if session := sys.modules.get("puzzlekit.course.session"):
        session.start(session.Session())


@dataclass
class Installed:
    wheel: Path
    executable: Path
    env: dict[str, str]

    def call(self, *command, cwd):
        return subprocess.run(
            [str(word) for word in command],
            cwd=cwd,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    def run(self, *arguments, cwd):
        """Run the `puzzlekit` command."""
        return self.call(self.executable.with_name("puzzlekit"), *arguments, cwd=cwd)

    def python(self, *arguments, cwd):
        return self.call(self.executable, *arguments, cwd=cwd)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", home]
    subprocess.run(build, cwd=ROOT, check=True)
    [wheel] = home.glob("*.whl")

    venv.create(home / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home / "env", "platbase": home / "env"})
    python = Path(paths["scripts"], "python.exe" if os.name == "nt" else "python")
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", "--no-index", "--no-deps", wheel], cwd=home, check=True)

    # Borrow the dependencies, so that no network is needed. Python does not follow the .pth
    # files in a borrowed folder, and one of those is the only way to the checkout.
    borrowed = "\n".join(site.getsitepackages())
    Path(paths["purelib"], "borrowed.pth").write_text(borrowed, encoding="locale")
    jupyter = Path(sys.prefix, "share", "jupyter")
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env |= {"JUPYTER_PATH": str(jupyter), "JUPYTERLAB_DIR": str(jupyter / "lab")}
    for kind in ("CONFIG", "DATA", "RUNTIME"):
        env[f"JUPYTER_{kind}_DIR"] = str(home / kind.lower())
    return Installed(wheel, python, env | {"PYTHONUTF8": "1"})
