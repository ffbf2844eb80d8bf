"""The doctor, against set-ups that really are broken."""

import json
import os
import shlex
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from puzzlekit.classroom.desktop import doctor
from puzzlekit.cli import main


@pytest.fixture(autouse=True)
def private_jupyter(tmp_path, monkeypatch):
    for kind in ("CONFIG", "DATA", "RUNTIME"):
        monkeypatch.setenv(f"JUPYTER_{kind}_DIR", str(tmp_path / kind.lower()))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "first"))
    monkeypatch.setenv("PUZZLEKIT_COMMAND", "python start.py")
    monkeypatch.chdir(tmp_path)


def put(path, data):
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(data), encoding="utf-8")


def put_kernel(tmp_path, program):
    spec = {"argv": [str(program), "-m", "ipykernel_launcher"], "display_name": "Other"}
    put(tmp_path / "first/kernels/python3/kernel.json", spec)


def problems(tmp_path):
    return [finding for finding in doctor.examine(tmp_path) if finding.remedy]


def follow(finding):
    """Type what the doctor says."""
    command = finding.remedy.splitlines()[0].removeprefix("Type: ")
    subprocess.run(command if os.name == "nt" else shlex.split(command), check=True)


def test_a_sound_set_up_passes(capsys):
    assert main(["doctor"]) == 0
    assert "No problem found" in capsys.readouterr().out


def test_a_kernel_from_another_environment_is_found_and_the_remedy_works(tmp_path):
    venv.create(tmp_path / "other", symlinks=os.name != "nt")
    put_kernel(tmp_path, tmp_path / "other" / ("Scripts" if os.name == "nt" else "bin") / "python")
    [problem] = problems(tmp_path)
    assert "another environment" in problem.text and "anywidget" in problem.text
    follow(problem)
    assert problems(tmp_path) == []


def test_a_disabled_extension_is_found_and_the_remedy_works(tmp_path):
    put(tmp_path / "config/labconfig/page_config.json", {"disabledExtensions": {"anywidget": True}})
    [problem] = problems(tmp_path)
    assert "anywidget is turned off" in problem.text
    follow(problem)
    assert problems(tmp_path) == []


def test_several_faults_are_all_reported(tmp_path, capsys):
    put_kernel(tmp_path, tmp_path / "deleted" / "python")
    old = {"name": "anywidget", "version": "0.2.0", "jupyterlab": {"_build": {"load": "x.js"}}}
    put(tmp_path / "first/labextensions/anywidget/package.json", old)
    (tmp_path / "my-lessons" / "exercises").mkdir(parents=True)
    (tmp_path / "my-lessons" / "exercises" / "random.py").touch()
    assert main(["doctor"]) == 1
    printed = capsys.readouterr().out
    assert "does not start" in printed
    assert "anywidget 0.2.0 does not match" in printed
    assert "hides the real random" in printed


def test_a_package_that_cannot_be_imported_is_named(tmp_path, monkeypatch):
    package = tmp_path / "damaged" / "networkx"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("raise OSError('damaged')", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "damaged"), prepend=os.pathsep)
    [problem] = problems(tmp_path)
    assert "networkx cannot be imported (OSError: damaged)" in problem.text
    assert problem.remedy.endswith("pip install --force-reinstall networkx")


def test_a_version_is_a_problem_exactly_when_the_kits_requirements_refuse_it(monkeypatch):
    settings = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    monkeypatch.setattr(doctor, "requires", lambda _: settings["project"]["dependencies"])
    python = doctor.Python("python")
    for name, good, bad in [
        ("jupyterlab", ["4.2.0", "4.8.0rc1"], ["3.6.7", "4.1.8", "5.0.0"]),
        ("ipywidgets", ["7.7.1", "8.0.7"], ["7.6.5", "9.0.0"]),
        ("ipykernel", ["6.29.5", "7.4.0"], ["7.1.0"]),
        ("anywidget", ["0.11.0"], ["0.9.0", "0.12.0"]),
    ]:
        for version in good:
            assert list(doctor.check_versions(python, {name: version})) == []
        for version in bad:
            [problem] = doctor.check_versions(python, {name: version})
            assert f"{name} is version {version}" in problem.text and name in problem.remedy


def test_an_old_package_and_the_extension_that_it_cannot_talk_to_are_found(tmp_path, monkeypatch):
    about = tmp_path / "old" / "ipywidgets-7.6.5.dist-info" / "METADATA"
    about.parent.mkdir(parents=True)
    about.write_text("Metadata-Version: 2.1\nName: ipywidgets\nVersion: 7.6.5\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "old"), prepend=os.pathsep)
    old, unmatched = problems(tmp_path)
    assert "ipywidgets is version 7.6.5" in old.text
    assert "jupyterlab-manager" in unmatched.text and "does not match" in unmatched.text


def test_missing_extensions_are_found(installed, tmp_path):
    env = {name: value for name, value in installed.env.items() if name != "JUPYTER_PATH"}
    lab = doctor.Python(str(installed.executable), env)  # has the packages, but not share/jupyter
    found = list(doctor.check_extensions(lab, lab.ask("server"), {"anywidget": "0.11.0"}))
    assert ["is missing" in finding.text for finding in found] == [True, True]
    assert found[1].remedy.endswith("anywidget==0.11.0")
    assert str(installed.executable) in found[1].remedy and sys.executable not in found[1].remedy


def process(words, env=(), parent=None):
    """What psutil tells of a process."""
    facts = {"cmdline": words, "environ": dict(env), "parent": parent, "exe": words[0], "cwd": "."}
    facts["name"] = Path(words[0]).name
    return SimpleNamespace(**{name: lambda it=it: it for name, it in facts.items()})


def test_a_servers_python_is_its_environments_and_not_the_base_one(tmp_path):
    base, own, lab = str(tmp_path / "python.exe"), sys.executable, ["-m", "jupyterlab"]
    on_windows = process([base, *lab], parent=process([own, *lab]))
    on_a_mac = process([base, *lab], env={"__PYVENV_LAUNCHER__": own})
    from_a_script = process([own, *lab], parent=process([base, "start.py"]))
    servers = [on_windows, on_a_mac, from_a_script]
    assert [doctor.python_of(server).program for server in servers] == [own] * 3


@pytest.mark.parametrize("trouble", ["is another user's", "has a Python that is gone"])
def test_a_server_that_cannot_be_examined_is_never_called_healthy(monkeypatch, capsys, trouble):
    def look_at(pid):
        if trouble == "is another user's":
            raise psutil.AccessDenied(pid)
        return process(["gone/python", "-m", "jupyterlab"])

    servers = [{"pid": 1, "url": "http://127.0.0.1:8888/"}]
    monkeypatch.setattr("jupyter_server.serverapp.list_running_servers", lambda: servers)
    monkeypatch.setattr(psutil, "Process", look_at)
    assert main(["doctor"]) == 1
    printed = capsys.readouterr().out
    assert "UNKNOWN  The JupyterLab running at" in printed and "No problem" not in printed
