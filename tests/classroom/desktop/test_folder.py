"""Handing out and rescuing, on a small stand-in course."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from puzzlekit import saving
from puzzlekit.classroom.desktop import folder
from puzzlekit.cli import main
from puzzlekit.course import copies

EXERCISE = "exercises/05-backtracking.ipynb"
LESSON = "notebooks/05-backtracking.ipynb"


def notebook(*sources, **extras):
    cells = [{"cell_type": "markdown", "source": [text], **extras} for text in sources]
    return json.dumps({"cells": cells}).encode()


def contents(place):
    files = filter(Path.is_file, place.rglob("*"))
    return {path.relative_to(place).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def kit(tmp_path, monkeypatch):
    files = {
        "notebooks/00-start.ipynb": notebook("Welcome"),
        LESSON: notebook("[Do](../exercises/05.ipynb), then [compare](../solutions/05.ipynb)."),
        "notebooks/.ipynb_checkpoints/00-start-checkpoint.ipynb": b"litter",
        EXERCISE: notebook("def solve(): ..."),
        "solutions/05-backtracking.ipynb": notebook("def solve(): return SECRET"),
        "guides/05-backtracking.md": b"SECRET plan\n",
    }
    for name, content in files.items():
        saving.write(tmp_path / "kit" / name, content)
    for module in (folder, copies):
        monkeypatch.setattr(module, "material", lambda: tmp_path / "kit")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "kit"


@pytest.fixture
def mine(kit, tmp_path):
    folder.init(tmp_path / "my-lessons")
    return tmp_path / "my-lessons"


def test_init_copies_the_course_without_litter(kit, mine):
    copied = contents(mine)
    del copied[folder.RECORD]
    assert copied == {name: data for name, data in contents(kit).items() if data != b"litter"}


def test_init_on_a_hub_does_not_tell_pupils_to_start_another_lab(mine, capsys, monkeypatch):
    monkeypatch.delenv("JUPYTERHUB_USER", raising=False)
    main(["init", str(mine)])
    assert "Open it with" in capsys.readouterr().out
    monkeypatch.setenv("JUPYTERHUB_USER", "pupil")
    main(["init", str(mine)])
    printed = capsys.readouterr().out
    assert "Open it with" not in printed and f"open {mine / 'notebooks'}" in printed


def test_init_after_an_upgrade_adds_and_tells_but_never_overwrites(kit, mine, capsys):
    (mine / EXERCISE).write_bytes(notebook("my answer"))
    (mine / "notebooks/00-start.ipynb").write_bytes(notebook("Welcome", "", outputs=["ran"]))
    (mine / "guides/05-backtracking.md").write_bytes(b"SECRET plan\r\n")
    (kit / LESSON).write_bytes(notebook("better"))
    (kit / "notebooks/13-new.ipynb").write_bytes(notebook("new"))
    before = contents(mine)

    assert folder.init(mine) == folder.Changes(["notebooks/13-new.ipynb"], [EXERCISE], [LESSON])
    assert all(contents(mine)[name] == before[name] for name in before if name != folder.RECORD)
    assert main(["init", str(mine)]) == 0
    printed = capsys.readouterr().out
    assert EXERCISE in printed and LESSON in printed and "00-start" not in printed


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"cells": 3}', b"\xff\xfe\x00"])
def test_damaged_files_are_kept_and_named(mine, damage):
    (mine / EXERCISE).write_bytes(damage)
    (mine / folder.RECORD).write_bytes(damage)
    assert folder.init(mine).edited == [EXERCISE]
    assert (mine / EXERCISE).read_bytes() == damage


def test_a_class_copy_holds_no_answers_and_no_dead_links(kit, tmp_path, capsys):
    assert main(["init", "7b", "--class"]) == 0
    assert "installed package still holds the answers" in capsys.readouterr().out
    everything = b"".join(contents(tmp_path / "7b").values())
    assert b"SECRET" not in everything and b"../solutions" not in everything
    assert b"[Do](../exercises/05.ipynb), then compare" in everything


def test_a_class_copy_stays_one(kit, tmp_path):
    folder.init(tmp_path / "7b", for_class=True)
    assert folder.init(tmp_path / "7b") == folder.Changes()
    (tmp_path / "7b" / EXERCISE).unlink()
    assert folder.reset(tmp_path / "7b", "5") == {EXERCISE: None}
    assert not (tmp_path / "7b" / "solutions").exists()


def test_the_nearest_copy_decides_whether_this_is_a_class(kit, tmp_path):
    folder.init(tmp_path / "7b", for_class=True)
    folder.init(tmp_path / "7b" / "teacher")
    assert copies.is_class_copy(tmp_path / "7b" / "exercises")
    assert not copies.is_class_copy(tmp_path / "7b" / "teacher" / "exercises")
    assert not copies.is_class_copy(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["init", "my-lessons", "--class"], "not for pupils"),
        (["init", "kit"], "the kit itself"),
        (["init", f"my-lessons/{LESSON}"], "is a file"),
        (["reset", "5", "--dir", "kit"], "not a copy"),
        (["reset", "5", "--dir", "nowhere"], "not a copy"),
        (["reset", "99"], "The lessons are 00-start, 05-backtracking"),
        (["reset", ""], "no lesson"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(mine, tmp_path, capsys, arguments, cause):
    before = contents(tmp_path)
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "lesson", ["5", "05", "Backtracking", "05-backtracking", EXERCISE, EXERCISE.replace("/", "\\")]
)
def test_reset_restores_the_lesson_and_keeps_every_backup(kit, mine, lesson):
    for attempt in (b"first", b"second"):
        (mine / EXERCISE).write_bytes(attempt)
        assert main(["reset", lesson]) == 0
        assert (mine / EXERCISE).read_bytes() == (kit / EXERCISE).read_bytes()
    assert contents(mine / "backups") == {
        "exercises/05-backtracking-1.ipynb": b"first",
        "exercises/05-backtracking-2.ipynb": b"second",
    }


def test_reset_of_one_file_leaves_the_others(mine, monkeypatch):
    (mine / EXERCISE).write_bytes(b"mine")
    (mine / LESSON).write_bytes(b"broken")
    monkeypatch.chdir(mine / "notebooks")
    assert main(["reset", LESSON]) == 0
    assert (mine / EXERCISE).read_bytes() == b"mine"
    assert (mine / LESSON).read_bytes() != b"broken"


def test_nothing_is_restored_if_the_backup_cannot_be_made(mine):
    (mine / EXERCISE).write_bytes(b"mine")
    (mine / "backups").write_bytes(b"a file in the way")
    assert main(["reset", "5"]) == 2
    assert (mine / EXERCISE).read_bytes() == b"mine"


def test_inits_at_once_give_one_whole_copy_and_its_whole_record(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(folder.init, [tmp_path / "shared"] * 4))
    folder.init(tmp_path / "alone")
    assert contents(tmp_path / "shared") == contents(tmp_path / "alone")
    assert sorted(name for each in results for name in each.added) == sorted(folder.course_files())
    assert not any(each.edited or each.outdated for each in results)


def test_init_waits_for_files_that_windows_holds_for_another_command(kit, mine, monkeypatch):
    """Every use of a file in the folder is refused at first, and allowed at the next attempt."""
    (mine / EXERCISE).write_bytes(notebook("my answer"))
    (kit / LESSON).write_bytes(notebook("better"))
    (kit / "notebooks/13-new.ipynb").write_bytes(notebook("new"))
    refused = set()

    def held_at_first(action):
        def attempt(path, *arguments, **options):
            if path.is_relative_to(mine) and path.is_file():
                refused.symmetric_difference_update({path})
                if path in refused:
                    raise PermissionError(13, "It is being used by another process")
            return action(path, *arguments, **options)

        return attempt

    with monkeypatch.context() as windows:
        windows.setattr(saving, "PAUSES", [0])
        for name in ("open", "replace", "unlink"):
            windows.setattr(Path, name, held_at_first(getattr(Path, name)))
        changes = folder.init(mine)
    assert changes == folder.Changes(["notebooks/13-new.ipynb"], [EXERCISE], [LESSON])
    assert folder.init(mine).outdated == [LESSON]  # The record has lost nothing.
    assert not list(mine.rglob("*.part"))
