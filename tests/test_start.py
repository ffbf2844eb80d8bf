"""start.py, with a real venv and a real pip, on a tiny stand-in project that needs no network."""

import ast
import json
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

START = Path(__file__).resolve().parents[1] / "start.py"
start = runpy.run_path(str(START))

PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
[project]
name = "puzzlekit"
version = "1"
dependencies = []
optional-dependencies = {dev = []}
"""
BACKEND = """
import pathlib, sys, zipfile

def build_wheel(folder, config_settings=None, metadata_directory=None):
    if pathlib.Path("offline").exists():
        sys.exit("Retrying after connection broken by ConnectionError")
    name, info = "puzzlekit-1-py3-none-any.whl", "puzzlekit-1.dist-info/"
    with zipfile.ZipFile(pathlib.Path(folder, name), "w") as wheel:
        for module in ["jupyterlab", "ipykernel", "anywidget", "matplotlib"]:
            wheel.writestr(module + ".py", "")
        for module in ["puzzlekit", "pytest", "playwright"]:
            wheel.writestr(module + ".py", ECHO)
        for lesson in pathlib.Path("notebooks").glob("*"):
            wheel.write(lesson, lesson.name)
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: puzzlekit\\nVersion: 1")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(info + "RECORD", "")
    return name

ECHO = '''
import json, sys
print(json.dumps([__spec__.name, *sys.argv[1:]]))
sys.exit(7 if "fail" in sys.argv else 0)
'''
"""


def make_clone(folder):
    folder.mkdir()
    shutil.copy(START, folder)
    (folder / "pyproject.toml").write_text(PROJECT, encoding="utf-8")
    (folder / "backend.py").write_text(BACKEND, encoding="utf-8")
    return folder.resolve()


def run(clone, *arguments, **env):
    return subprocess.run(
        [sys.executable, clone / "start.py", *arguments],
        cwd=clone.parent,
        env=os.environ | {"PIP_NO_INDEX": "1", "PYTHONUTF8": "1", "PYTHONPATH": ""} | env,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def test_a_failed_first_run_is_explained_and_mended_and_then_no_network_is_needed(tmp_path):
    clone = make_clone(tmp_path / "Łucja's kit")
    (clone / "offline").touch()
    failed = run(clone)
    assert failed.returncode == 1
    assert "Connect to the internet" in failed.stderr and "Traceback" not in failed.stderr

    (clone / "offline").unlink()
    (clone / ".venv" / "half-written").touch()
    first = run(clone, "--no-browser")
    assert json.loads(first.stdout) == [
        "puzzlekit",
        "lab",
        str(clone / "my-lessons"),
        "--no-browser",
    ]
    assert "Installing" in first.stderr
    assert not (clone / ".venv" / "half-written").exists()

    (clone / "offline").touch()
    second = run(clone, "solve", "fail")
    assert json.loads(second.stdout) == ["puzzlekit", "solve", "fail"]
    assert (second.returncode, second.stderr) == (7, "")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    clone = make_clone(tmp_path_factory.mktemp("start") / "kit")
    assert run(clone, "test").returncode == 0
    return clone


def test_test_runs_pytest_and_gives_its_exit_code(clone):
    done = run(clone, "test", "-k", "fail")
    assert json.loads(done.stdout) == ["pytest", "-n", "auto", "--dist", "loadscope", "-k", "fail"]
    assert done.returncode == 7


def test_a_package_that_went_missing_is_installed_again(clone):
    next(clone.glob(".venv/**/site-packages/anywidget.py")).unlink()
    assert run(clone).returncode == 0
    assert any(clone.glob(".venv/**/site-packages/anywidget.py"))


def test_an_upgrade_without_network_still_opens_the_lessons(clone):
    (clone / "pyproject.toml").write_text(PROJECT.replace('"1"', '"2"'), encoding="utf-8")
    (clone / "offline").touch()
    done = run(clone)
    (clone / "offline").unlink()
    assert "Going on with what was installed before" in done.stderr
    assert json.loads(done.stdout)[:2] == ["puzzlekit", "lab"]


def test_the_install_follows_an_updated_and_moved_copy_and_rests_on_no_pth_file(tmp_path):
    clone = make_clone(tmp_path / "Łucja")
    assert run(clone).returncode == 0
    (clone / "notebooks").mkdir()
    (clone / "notebooks" / "13-new.txt").write_text("new", encoding="utf-8")
    clone = clone.rename(clone.with_name("Żaneta"))
    updated = run(clone, PYTHONIOENCODING="cp1252")  # It has no Ż.
    assert updated.returncode == 0 and "Installing" not in updated.stderr
    assert any(clone.glob(".venv/**/site-packages/13-new.txt"))
    assert all(file.read_bytes().isascii() for file in clone.glob(".venv/**/*.pth"))
    assert run(clone).stderr == ""


def test_start_watches_every_folder_that_the_wheel_holds():
    settings = tomllib.loads(START.with_name("pyproject.toml").read_text(encoding="utf-8"))
    wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert start["INSTALLED"] == wheel["only-include"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has `py`, and no links to make.")
@pytest.mark.parametrize("on_path", [["python3"], ["python"], []])
def test_the_help_names_a_command_that_works_where_it_is_read(tmp_path, on_path):
    clone = make_clone(tmp_path / "my kit")
    for name in on_path:
        (tmp_path / name).symlink_to(sys.executable)
    here = {"cwd": tmp_path, "env": os.environ | {"PATH": str(tmp_path)}, "encoding": "utf-8"}
    said = subprocess.check_output([sys.executable, clone / "start.py", "--help"], **here)
    [command] = [
        line.split(" wheels ")[0].strip() for line in said.splitlines() if " wheels " in line
    ]
    assert command.startswith(on_path[0] + " " if on_path else sys.executable)
    assert subprocess.check_output(f"{command} --help", shell=True, **here) == said


def test_a_folder_that_start_did_not_make_is_never_emptied(tmp_path):
    clone = make_clone(tmp_path / "kit")
    (clone / ".venv").mkdir()
    (clone / ".venv" / "mine.txt").touch()
    done = run(clone)
    assert done.returncode == 1 and "Rename it" in done.stderr
    assert (clone / ".venv" / "mine.txt").exists()


def test_help_installs_nothing(tmp_path):
    clone = make_clone(tmp_path / "kit")
    assert "start.py test" in run(clone, "--help").stdout
    assert not (clone / ".venv").exists()


def test_an_old_python_is_told_so(monkeypatch, capsys):
    ast.parse(START.read_text(encoding="utf-8"), feature_version=(3, 7))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 0))
        assert start["main"]([]) == 1
    assert "3.11 or later" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("output", "remedy"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("was not created successfully because ensurepip is not available", "python3-venv"),
        ("this system does not have Windows Long Path support enabled", "short one"),
        ("[WinError 5] Access is denied", "cannot be written"),
        ("Retrying after SSLError: CERTIFICATE_VERIFY_FAILED", "PIP_CERT"),
        ("something new", "Delete the folder"),
    ],
)
def test_each_failure_has_its_advice(output, remedy):
    assert remedy in start["advice"](output)
