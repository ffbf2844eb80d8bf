"""Whole or not at all: on a full disk, under a kill, and with two commands at once."""

import errno
import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from puzzlekit import saving

WRITERS = [saving.write, saving.write_new, saving.write_numbered, saving.replace]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(params=["with links", "without links"])
def any_disk(request, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "without links":
        monkeypatch.setattr(Path, "hardlink_to", refuse)


@pytest.mark.parametrize("writer", WRITERS)
def test_a_full_disk_changes_nothing_and_the_error_names_the_file(tmp_path, monkeypatch, writer):
    def full(descriptor):
        if os.fstat(descriptor).st_size:
            raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "marks.csv").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*marks.*\.csv"):
        writer(tmp_path / "marks.csv", b"new")
    assert contents(tmp_path) == {"marks.csv": b"old"}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_kill_leaves_the_old_file_and_a_draft_that_is_cleared_later(tmp_path, writer):
    (tmp_path / "a.txt").write_bytes(b"old")
    code = f"""
import os, pathlib, runpy
os.fsync = lambda file: os.fstat(file).st_size and os._exit(9)
runpy.run_path({saving.__file__!r})[{writer.__name__!r}](pathlib.Path("a.txt"), b"new")
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 9
    [draft] = tmp_path.glob(".*")
    assert contents(tmp_path).keys() == {"a.txt", draft.name}
    os.utime(draft, (0, 0))
    saving.write(tmp_path / "b.txt", b"other")
    assert contents(tmp_path) == {"a.txt": b"old", "b.txt": b"other"}


def test_writers_at_once_never_mix_and_never_share_a_new_name(tmp_path, any_disk):
    versions = [bytes([number]) * 200_000 for number in range(8)]

    def write_each_way(content):
        saving.write(tmp_path / "one.txt", content)
        return saving.write_numbered(tmp_path / "many.txt", content)

    with ThreadPoolExecutor(8) as pool:
        numbered = list(pool.map(write_each_way, versions))
    assert [path.read_bytes() for path in numbered] == versions
    assert (tmp_path / "one.txt").read_bytes() in versions
    assert len(contents(tmp_path)) == 9


def test_a_new_file_never_replaces_one(tmp_path, any_disk):
    saving.write_new(tmp_path / "a.txt", b"first")
    with pytest.raises(FileExistsError, match="a.txt"):
        saving.write_new(tmp_path / "a.txt", b"second")
    assert contents(tmp_path) == {"a.txt": b"first"}


@pytest.mark.parametrize("writer", [*WRITERS, lambda path, _: saving.check_writable(path)])
def test_a_file_in_place_of_the_folder_is_an_error_that_names_the_path(tmp_path, writer):
    (tmp_path / "out").write_bytes(b"mine")
    with pytest.raises(OSError, match=r"out.+a(-1)?\.txt") as caught:
        writer(tmp_path / "out" / "a.txt", b"new")
    assert not isinstance(caught.value, FileExistsError)
    assert contents(tmp_path) == {"out": b"mine"}


def test_checking_a_path_makes_no_file_and_no_folder(tmp_path):
    saving.check_writable(tmp_path / "new" / "a.txt")
    assert contents(tmp_path) == {}


@pytest.mark.skipif(os.name == "nt", reason="Links and modes are not for every Windows user.")
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    (tmp_path / "real").touch(mode=0o600)
    (tmp_path / "link").symlink_to("real")
    saving.write(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_set_of_files_is_written_whole_or_not_at_all(tmp_path, monkeypatch, step, failure):
    """The first call of `step` fails, then the second, and so on until the set gets through."""
    before = {"a.csv": b"old", "gone.html": b"last week", "z.html": b"old"}
    files = {"a.csv": b"new", "gone.html": None, "b.csv": b"added", "z.html": b"new"}
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    real = getattr(os, step)

    def fail_once(*arguments):
        if next(calls) == failing:
            raise failure
        real(*arguments)

    monkeypatch.setattr(os, step, fail_once)
    for failing in itertools.count():
        calls = itertools.count()
        try:
            saving.write_all({tmp_path / name: content for name, content in files.items()})
            break
        except type(failure):
            assert contents(tmp_path) == before, failing
    assert failing >= 3
    assert contents(tmp_path) == {name: content for name, content in files.items() if content}


def test_of_several_sets_with_the_same_new_file_only_one_is_written(tmp_path, any_disk):
    def write_set(content):
        paths = [tmp_path / "quiz.pdf", tmp_path / "key.json"]
        with suppress(FileExistsError):
            saving.write_all(dict.fromkeys(paths, content), new=paths[1:])
            return content

    with ThreadPoolExecutor(4) as pool:
        [winner] = filter(None, pool.map(write_set, [b"a", b"b", b"c", b"d"]))
    assert contents(tmp_path) == {"quiz.pdf": winner, "key.json": winner}
