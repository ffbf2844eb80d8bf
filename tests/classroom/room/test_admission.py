"""Who gets into a room, and what each of them can reach."""

import time

import pytest
from room_driver import Browser, opened, prepare
from web_driver import Client, Refused, fetch
from websocket import WebSocketBadStatusException

from puzzlekit.classroom.room import pupils
from puzzlekit.classroom.room.store import DATABASE, Store
from puzzlekit.cli import main


def test_a_pupil_reads_and_writes_only_their_own_work(ada, bo, folder):
    assert ada.save("notes.txt", b"Ada's").status == 200
    assert bo.file("notes.txt").status == bo.file("../Ada King/notes.txt").status == 404
    for path in ["../Ada King/notes.txt", "..\\Ada King\\notes.txt", "/notes.txt", "C:notes.txt"]:
        assert bo.save(path, b"Bo's").status == 422
    for token in [ada.me["id"] + bo.me["token"][16:], ada.me["id"], ada.me["reader"], "", "é"]:
        bo.me["token"] = token
        assert bo.file("notes.txt").status == bo.save("notes.txt", b"Bo's").status == 403
    assert [path.read_bytes() for path in folder.rglob("notes.txt")] == [b"Ada's"]


def test_a_stranger_sees_no_name_and_nothing_that_is_handed_out(server, teacher, ada, folder):
    assert teacher.fetch("files/groups.csv", "PUT", b"Ada King,1").status == 200
    assert ada.handed_out("files/exercises/groups.csv").body == b"Ada King,1"
    paths = ["/teacher", "/teacher/slips", "/teacher/marks/Lesson%202/marks.csv", "/work/notes.txt"]
    paths += ["/files/exercises/groups.csv", "/%66iles/exercises/groups.csv", "/catalogue.json"]
    paths += ["/lab/../files/exercises/groups.csv", "/../puzzlekit-room.json", f"/../{DATABASE}"]
    assert {fetch(server.port, path).status for path in paths} <= {403, 404}
    for path in ["/teacher/files/a.txt", "/teacher/marks/Lesson%202"]:
        assert fetch(server.port, path, "PUT", b"x").status == 403
    stranger = Browser(server)
    for type, message in [("hand", {"up": True}), ("feedback", {"title": "Lesson 2"})]:
        with pytest.raises(Refused, match="code"):
            stranger.ask(type, **message)
    stranger.ask("hello", token=ada.me["id"], time=0)
    assert "Ada" not in str(stranger.heard) and "state" not in str(stranger.heard)


def test_the_teachers_socket_needs_the_key_and_the_rooms_own_page(server, teacher):
    for options in [{}, {"cookie": teacher.cookie, "origin": "http://127.0.0.1:1"}]:
        with pytest.raises(WebSocketBadStatusException, match="403"):
            Client(server.port, "/teacher/socket", **options)


def test_guessing_is_slowed_but_nobody_who_is_in_is_shut_out(server, teacher, ada, monkeypatch):
    code = teacher.code_of("Bo Lee")
    for _ in range(pupils.MOST_GUESSES):
        with pytest.raises(Refused, match="not a code"):
            Browser(server, "000000")
    with pytest.raises(Refused, match="Wait for a minute"):
        Browser(server, code)
    again = Browser(server)
    again.ask("hello", token=ada.me["token"], time=0)
    assert again.wait_for("state")
    clock = time.monotonic
    monkeypatch.setattr(pupils, "monotonic", lambda: clock() + 61)
    assert Browser(server, code).me["name"] == "Bo Lee"


def test_a_renewed_code_ends_the_old_one_and_keeps_the_work(server, teacher, ada):
    ada.save("notes.txt", b"mine")
    teacher.ask("renew", pupil=ada.me["id"])
    assert ada.wait_for("out")
    assert ada.file("notes.txt").status == ada.handed_out("catalogue.json").status == 403
    with pytest.raises(Refused):
        Browser(server, ada.me["code"])
    assert Browser(server, teacher.code_of("Ada King")).file("notes.txt").body == b"mine"


def test_with_a_class_list_a_name_is_not_enough(server):
    with pytest.raises(Refused, match="your code"):
        Browser(server).ask("knock", name="Ada King")


def test_without_a_class_list_the_teacher_lets_pupils_in(tmp_path):
    assert prepare(tmp_path / "club", "--lessons", "1") == 0
    with opened(tmp_path / "club") as server:

        def knock(name, answer="let_in", **more):
            browser = Browser(server)
            browser.ask("knock", name=name)
            [waiting] = server.teacher.view()["waiting"]
            server.teacher.ask(answer, ticket=waiting["ticket"], **more)
            if answer == "let_in":
                browser.come_in()
            return browser

        assert knock("Nobody", "turn_away").wait_for("out")
        first, second = knock(" Sam\tLee\n"), knock("Sam Lee")
        assert knock("sam lee", pupil=first.me["id"]).me == first.me != second.me
        for name in ["NUL", "../..//x", "SAM LEE", "李" * 80]:
            assert knock(name).save("a.txt", name.encode()).status == 200
        for name in ["", "?!", "a" * 81]:
            with pytest.raises(Refused, match="name"):
                knock(name)
        names = [row["name"] for row in server.teacher.view()["rows"]]
        assert len(set(names)) == 6 and {"Sam Lee", "Sam Lee (2)"} < set(names)
    kept = [path.parent.name.casefold() for path in tmp_path.glob("club/work/*/a.txt")]
    assert len(set(kept)) == 4 and "nul" not in kept


def members(folder):
    store = Store(folder)
    store.db.close()
    return {(each.name, each.number): (each.id, each.code) for each in store.members.values()}


def test_next_weeks_class_list_keeps_each_pupil_and_guesses_nobody(folder, capsys):
    before, roster = members(folder), folder.parent / "class.csv"
    names = ["Bo Lee;104", "King, Ada;101", "Bo Lee;102", "Di Fox;103"]
    roster.write_bytes("\r\n".join(["Name;Student ID", *names]).encode("utf-16"))
    for _ in range(2):
        assert prepare(folder, "--roster", roster) == 0
        assert "Cy <b>Day</b>" in capsys.readouterr().out
        after = members(folder)
        assert before.items() < after.items()
        assert after.keys() - before.keys() == {("Bo Lee", "104"), ("Di Fox", "103")}


def test_a_room_is_open_in_one_window_only(server, folder, capsys):
    assert prepare(folder) == 2
    assert "open in another window" in capsys.readouterr().err


def test_a_room_and_a_folder_that_pupils_get_are_never_the_same(folder, tmp_path, capsys):
    assert main(["init", str(tmp_path / "copy"), "--class", "--lessons", "1"]) == 0
    for place in [tmp_path / "copy", tmp_path / "copy" / "room", folder / "site"]:
        assert prepare(place) == 2 and "Name a new folder" in capsys.readouterr().err
    assert main(["site", str(folder), "--room"]) == 2


@pytest.mark.parametrize("slip", [["--lessons", "99"], ["--roster", "none.csv"], ["--files", ".x"]])
def test_a_slip_in_the_command_leaves_no_room_behind(slip, tmp_path):
    assert prepare(tmp_path / "new", *slip) == 2
    assert not (tmp_path / "new").exists()


def test_a_room_of_a_newer_kit_is_left_alone(folder, capsys):
    store = Store(folder)
    store.db.execute("PRAGMA user_version = 2")
    store.db.close()
    assert prepare(folder) == 2 and "newer" in capsys.readouterr().err
