"""Nothing that the room has called saved is lost."""

import json
import os
import random
import shutil
import sys
import threading
from contextlib import suppress
from http.client import HTTPConnection, HTTPException

import psutil
import pytest
from room_driver import Browser, Teacher, opened, started

from puzzlekit.classroom.room import store

NOTES = "exercises/notes.txt"


def test_work_is_an_ordinary_file_and_is_found_on_another_computer(server, ada, folder):
    ada.save("exercises/Zażółć 1.ipynb", b"{}", {"laptop": 5})
    assert (folder / "work/Ada King/exercises/Zażółć 1.ipynb").read_bytes() == b"{}"
    elsewhere = Browser(server, ada.me["code"])
    assert elsewhere.state["files"] == {"exercises/Zażółć 1.ipynb": {"laptop": 5}}
    ada.save(NOTES, b"new")
    assert elsewhere.wait_for("state", lambda state: NOTES in state["files"])


def test_a_version_that_lacks_the_rooms_work_never_replaces_it(ada):
    ada.save(NOTES, b"both", {"laptop": 5, "tablet": 7})
    for method in ("PUT", "DELETE"):
        for changes in [{"laptop": 9}, {"laptop": 9, "tablet": 6}]:
            refusal = ada.file(NOTES, method, b"stale", changes)
            assert (refusal.status, json.loads(refusal.body)) == (409, {"laptop": 5, "tablet": 7})
    for changes in [{"a": "1"}, {"a": -1}, {"a": float("nan")}, [1], {"a": 10**400}]:
        assert ada.save(NOTES, b"odd", changes).status == 400
    assert ada.file(NOTES).body == b"both"


def test_the_teacher_goes_back_to_an_earlier_version_even_of_a_deleted_file(
    teacher, ada, folder, monkeypatch
):
    def versions():
        found = teacher.ask("pupil", pupil=ada.me["id"])["versions"]
        return {teacher.ask("version", version=each["id"]): each["id"] for each in found}

    ada.save(NOTES, b"goo")
    ada.save(NOTES, b"good")
    monkeypatch.setattr(store, "ONE_VERSION", 0)
    ada.save(NOTES, b"spoilt", {ada.place: 10**6})
    monkeypatch.undo()
    assert list(versions()) == ["spoilt", "good"]
    teacher.ask("restore", pupil=ada.me["id"], version=versions()["good"])
    now = ada.wait_for("state", lambda state: "room" in state["files"][NOTES])["files"][NOTES]
    assert now[ada.place] == 10**6 and ada.file(NOTES).body == b"good" and "spoilt" in versions()

    assert ada.file(NOTES, "DELETE", changes=now).status == 200
    assert ada.file(NOTES).status == 404 and not list(folder.glob("work/**/*.txt"))
    teacher.ask("restore", pupil=ada.me["id"], version=versions()["spoilt"])
    assert (folder / "work/Ada King" / NOTES).read_bytes() == b"spoilt"


def test_only_the_oldest_of_the_earlier_versions_give_way(teacher, ada, monkeypatch):
    monkeypatch.setattr(store, "ONE_VERSION", 0)
    monkeypatch.setattr(store, "MOST_HISTORY", 3500)
    ada.save("old.txt", b"present")
    for number in range(9):
        ada.save(NOTES, b"%d" % number + random.Random(number).randbytes(1000))
    found = teacher.ask("pupil", pupil=ada.me["id"])["versions"]
    assert [teacher.ask("version", version=each["id"])[0] for each in found] == [*"8765p"]


@pytest.mark.parametrize(
    "path", ["con.py", "a/nul", "what?.txt", "a./b", "a//b", "x" * 151, "A.TXT", "a.txt/b", "a\nb"]
)
def test_a_name_that_some_computer_cannot_hold_is_refused(ada, path, teacher):
    ada.save("a.txt", b"first")
    refusal = ada.save(path, b"second")
    assert refusal.status == 422 and b"name" in refusal.body
    assert ada.file("a.txt").body == b"first" and not teacher.view()["notice"]


def test_uploads_have_limits(server, ada, bo, monkeypatch):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    headers = {"X-Token": ada.me["token"], "Content-Length": "25000001"}
    connection.request("PUT", "/work/big", headers=headers)
    refusal = connection.getresponse()
    assert (refusal.status, refusal.read()) == (413, b"A file may have up to 25 MB.")
    assert ada.save("big", bytes(25_000_000)).status == 200

    monkeypatch.setattr(store, "MOST_FOR_A_PUPIL", 25_000_005)
    monkeypatch.setattr(store, "MOST_FILES", 2)
    assert b"Delete some files" in ada.save("more", b"123456").body
    assert [ada.save(name, b"1").status for name in ("a", "a", "b")] == [200, 200, 422]
    assert bo.save("b", b"1").status == 200


def test_files_that_are_missing_or_behind_are_written_again(folder):
    with opened(folder) as server:
        ada = Browser(server, server.teacher.code_of("Ada King"))
        ada.save("a/gone.txt", b"gone")
        ada.save("behind.txt", b"new")
    work = folder / "work/Ada King"
    shutil.rmtree(work / "a")
    (work / "behind.txt").write_bytes(b"old")
    os.utime(work / "behind.txt", (1e9, 1e9))
    with opened(folder):
        assert [(work / n).read_bytes() for n in ("a/gone.txt", "behind.txt")] == [b"gone", b"new"]


def content(number):
    return b"%8d" % number + random.Random(number).randbytes(200_000)


def test_a_room_that_is_killed_in_mid_save_keeps_all_that_it_has_called_saved(folder):
    saved, numbers = {}, iter(range(1, 10**6))

    def keep_saving(pupil, path, enough):
        with suppress(OSError, HTTPException):
            for count, number in enumerate(numbers):
                if pupil.save(path, content(number), {"laptop": number}).status == 200:
                    saved[path] = number
                if count == 5:
                    enough.set()

    for _ in range(3):
        with started(folder) as room:
            ada, enough = Browser(room, Teacher(room).code_of("Ada King")), threading.Event()
            for path, number in saved.items():
                for found in (ada.file(path).body, (folder / "work/Ada King" / path).read_bytes()):
                    assert int(found[:8]) >= number and found == content(int(found[:8]))
            typists = [threading.Thread(target=keep_saving, args=(ada, n, enough)) for n in "abcd"]
            for typist in typists:
                typist.start()
            assert enough.wait(120)
        for typist in typists:
            typist.join()
    assert len(saved) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process.")
@pytest.mark.parametrize("most", [100, 300_000], ids=["at once", "as the database grows"])
def test_a_full_disk_is_said_truly_and_loses_nothing(folder, most):
    with started(folder) as room:
        teacher, process = Teacher(room), psutil.Process(room.process.pid)
        ada = Browser(room, teacher.code_of("Ada King"))
        assert ada.save(NOTES, content(1)).status == 200
        process.rlimit(psutil.RLIMIT_FSIZE, (most, psutil.RLIM_INFINITY))
        refusal = ada.save(NOTES, content(2))
        assert refusal.status == 507 and b"teacher's computer" in refusal.body
        assert "cannot be saved" in teacher.view()["notice"]
        assert ada.file(NOTES).body == content(1)
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        assert ada.save("later", content(3)).status == 200 and not teacher.view()["notice"]
    with opened(folder) as server:
        ada = Browser(server, ada.me["code"])
        assert [ada.file(path).body for path in (NOTES, "later")] == [content(1), content(3)]
