"""Getting Pyodide, against a tiny stand-in for it on a local server."""

import json
import shutil

import pytest
from site_driver import need_pyodide, served

from puzzlekit.classroom.site import pyodide
from puzzlekit.cli import main

DEPENDS = {"ipython": ["Pure_Eval"], "matplotlib": ["numpy"], "networkx": ["setuptools", "numpy"]}
NAMES = {*pyodide.AT_START, *pyodide.ON_DEMAND, "pure-eval", "numpy", "setuptools", "scipy"}


@pytest.fixture
def makers(tmp_path, monkeypatch):
    folder = tmp_path / "makers" / "pyodide"
    folder.mkdir(parents=True)
    packages = {
        name: {
            "file_name": f"{name}.whl",
            "sha256": pyodide.sha256(name.encode()),
            "imports": [name],
            "depends": DEPENDS.get(name, []),
        }
        for name in NAMES
    }
    core = dict.fromkeys(pyodide.CORE, f'"{pyodide.VERSION}"'.encode())
    core[pyodide.LOCK] = json.dumps({"packages": packages}).encode()
    for name, content in (core | {f"{name}.whl": name.encode() for name in NAMES}).items():
        (folder / name).write_bytes(content)
    monkeypatch.setattr(pyodide, "CORE", {n: pyodide.sha256(data) for n, data in core.items()})
    monkeypatch.setattr(pyodide, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("PUZZLEKIT_PYODIDE", raising=False)
    with served(folder) as port:
        monkeypatch.setattr(pyodide, "CORE_ADDRESS", f"http://127.0.0.1:{port}/")
        monkeypatch.setattr(pyodide, "PACKAGES_ADDRESS", f"http://127.0.0.1:{port}/")
        yield folder


def test_only_what_is_needed_is_fetched_and_only_once(makers):
    files, at_start, on_demand = gathered = pyodide.gather(None)
    assert set(files) == {*pyodide.CORE, *(f"{n}.whl" for n in NAMES - {"setuptools", "scipy"})}
    assert "pure-eval.whl" in at_start and on_demand["numpy"] == "numpy.whl"
    assert not set(at_start) & set(on_demand.values())
    shutil.rmtree(makers)
    assert pyodide.gather(None) == gathered


def test_a_spoilt_cache_is_fetched_again(makers, tmp_path):
    pyodide.gather(None)
    next(tmp_path.glob("cache/*/numpy.whl")).write_bytes(b"spoilt")
    assert pyodide.gather(None)[0]["numpy.whl"] == b"numpy"


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "numpy.whl"])
def test_a_download_that_does_not_match_its_hash_is_not_used(makers, tmp_path, capsys, name):
    (makers / name).write_bytes(b"<html>Please sign in")
    assert main(["site", str(tmp_path / "site")]) == 2
    assert f"{name} does not match its hash" in capsys.readouterr().err
    assert not any(tmp_path.glob(f"cache/*/{name}")) and not (tmp_path / "site").exists()


def test_a_failed_download_says_what_to_do(makers):
    (makers / "numpy.whl").unlink()
    with pytest.raises(ValueError, match="numpy.whl could not be fetched.*--pyodide"):
        pyodide.gather(None)


@pytest.mark.parametrize("kind", ["zip", "bztar", "gztar", "folder"])
def test_a_copy_gives_the_same_as_the_download(makers, tmp_path, kind):
    copy = makers.parent
    if kind != "folder":
        copy = tmp_path / shutil.make_archive(tmp_path / "copy", kind, makers.parent)
    assert pyodide.gather(copy) == pyodide.gather(None)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("numpy.whl", b"cut sho", "numpy.whl is damaged"),
        ("numpy.whl", None, "lacks numpy.whl"),
        ("pyodide.mjs", b'"0.27.0"', "is not Pyodide"),
    ],
)
def test_a_bad_copy_is_refused_with_its_cause(makers, name, content, cause):
    (makers / name).write_bytes(content) if content else (makers / name).unlink()
    with pytest.raises(ValueError, match=cause):
        pyodide.gather(makers)


def test_a_folder_with_other_files_is_never_replaced(makers, tmp_path, capsys):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "index.html").write_bytes(b"my own page")
    assert main(["site", str(tmp_path / "mine")]) == 2
    assert "holds no puzzlekit site" in capsys.readouterr().err
    assert [path.read_bytes() for path in (tmp_path / "mine").iterdir()] == [b"my own page"]


def test_the_version_is_the_one_that_the_kernel_is_made_for():
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    assert pyodide.VERSION == PYODIDE_VERSION


def test_without_a_copy_the_browser_tests_skip_but_never_under_ci(monkeypatch):
    monkeypatch.delenv("PUZZLEKIT_PYODIDE", raising=False)
    monkeypatch.delenv("CI", raising=False)
    skipped = []
    monkeypatch.setattr(pytest, "skip", skipped.append)
    need_pyodide()
    monkeypatch.setenv("CI", "true")
    need_pyodide()  # The build then downloads it, or fails as above.
    assert len(skipped) == 1
