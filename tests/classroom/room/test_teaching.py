"""What the teacher sees and does in a room."""

import csv
import io
import json
import time
import zipfile
from pathlib import Path

import pytest
from class_work import ANSWERS, IMPORT, TRIANGLES, notebook
from own_work import NEIGHBOURS, RIGHT, WEEK, answered, save
from room_driver import CHECKS, Browser, failing, opened, passed, prepare
from web_driver import Refused

from puzzlekit.cli import main
from puzzlekit.text.notebooks import NotebookCell, notebook_file
from puzzlekit.text.spreadsheet import csv_text

EXERCISES, CY = f"exercises/{TRIANGLES}.ipynb", "Cy <b>Day</b>"


def rows_of(content):
    return {row["pupil"]: row for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))}


def test_whoever_has_been_stuck_longest_comes_first(server, teacher, ada, bo):
    def order():
        return [row["name"] for row in teacher.view()["rows"]]

    now, cy = time.time(), Browser(server, teacher.code_of(CY), clock_error=-7200)
    ada.record({"is_up": failing(now - 900, now - 800), "slide": passed(now - 10)})
    bo.record({"is_up": passed(now - 400), "neighbours": failing(now - 120, now - 5, hints=2)})
    cy.record({"is_up": failing(now - 7200 - 300)})
    assert order() == [CY, "Bo Lee", "Ada King"]
    view = teacher.view()
    cells = [dict(zip(view["exercises"], row["cells"], strict=True)) for row in view["rows"]]
    assert cells[0]["is_up"]["since"] == pytest.approx(now - 300, abs=30)
    assert (cells[1]["is_up"]["passed"], cells[1]["neighbours"]["hints"]) == (True, 2)
    assert cells[1]["slide"] is None and view["rows"][2]["stuck"] is None

    cy.close()
    bo.record({"neighbours": passed(now)})
    bo.ask("hand", up=True)
    teacher.wait_for("room", lambda view: not view["rows"][-1]["here"] and view["rows"][0]["hand"])
    assert order() == ["Bo Lee", "Ada King", CY]
    teacher.ask("lower_hand", pupil=bo.me["id"])
    assert bo.wait_for("state")["hand"] and not bo.wait_for("state")["hand"]


def test_the_commonest_mistake_is_one_that_pupils_share(teacher, ada, bo):
    now = time.time()
    ada.record({"is_up": failing(now, message="A"), "slide": failing(now, cause="no_return")})
    bo.record({"is_up": failing(now, message="B"), "neighbours": failing(now, cause="no_return")})
    assert teacher.view()["commonest"] is None
    bo.record({"slide": failing(now, cause="no_return", message="Line 9")})
    found = teacher.view()["commonest"]
    assert (found["name"], found["cause"], found["count"]) == ("slide", "no_return", 2)
    [failure] = teacher.ask("pupil", pupil=bo.me["id"])["failures"]
    assert (failure["cell"], failure["rows"]) == ("def f(): ...", [["Call", "f()"]])


def test_the_grid_is_back_after_a_restart_and_survives_any_record(folder):
    odd = [7, [], {"time": "x"}, {"hints": 1e999}, {"time": 1e308}, {"failure": {"rows": [1]}}]
    with opened(folder) as server:
        ada, bo = (Browser(server, server.teacher.code_of(n)) for n in ("Ada King", "Bo Lee"))
        ada.record({"is_up": {"passed": True, "code": "ab", "saved": []}})  # as release 1.1 wrote
        for content in [
            b"[" * 99_999,
            b"\xff",
            b"7",
            *(json.dumps({"is_up": o}).encode() for o in odd),
        ]:
            assert bo.save(CHECKS, content).status == 200
            json.dumps(server.teacher.view(), allow_nan=False)
    with opened(folder) as server:
        assert server.teacher.view()["rows"][0]["cells"][0]["passed"]


def test_a_lesson_appears_for_everyone_with_its_checks_and_stays(server, teacher, ada, folder):
    def checked():
        kit = zipfile.ZipFile(io.BytesIO(ada.handed_out("python/kit.zip").body))
        return [name[26:28] for name in kit.namelist() if "/lessons/l" in name]

    assert checked() == ["02"]
    assert teacher.view()["next"][0] == ["03-turn-and-flip", "Lesson 3: Turn and flip"]
    teacher.ask("hand_out", lesson="03-turn-and-flip")
    assert (
        ada.wait_for("state")["built"] == json.loads(ada.handed_out("catalogue.json").body)["built"]
    )
    assert ada.handed_out("files/exercises/03-turn-and-flip.ipynb").status == 200
    assert checked() == ["02", "03"] and teacher.view()["titles"] == ["Lesson 2", "Lesson 3"]
    assert not list(folder.glob("site/files/solutions"))


def test_answers_stay_only_while_they_are_asked_for(folder):
    assert prepare(folder, "--with-answers") == 0 and list(folder.glob("site/files/solutions/*"))
    assert prepare(folder) == 0 and not list(folder.glob("site/files/solutions/*"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipynb", notebook_file([NotebookCell("code", NEIGHBOURS)]), "holds answers"),
        ("a.ipynb", b"{", "damaged"),
        ("../a.txt", b"", "plainer name"),
        (".a", b"", "Rename"),
    ],
)
def test_a_file_that_cannot_be_handed_out_is_refused(teacher, folder, name, content, cause):
    refusal = teacher.fetch(f"files/{name}", "PUT", content)
    assert refusal.status == 422 and cause in refusal.body.decode()
    assert [path.name for path in folder.glob("site/files/exercises/*")] == [f"{TRIANGLES}.ipynb"]


def test_own_exercises_go_out_without_answers_and_are_marked(teacher, ada, tmp_path):
    original = save(tmp_path / "week.ipynb", WEEK).read_bytes()
    assert teacher.fetch("files/week.ipynb", "PUT", original).status == 200
    handed_out = ada.handed_out("files/exercises/week.ipynb").body
    assert (
        b"secret_steps" not in handed_out and ada.handed_out("../own/week/week.ipynb").status > 400
    )
    ada.save("exercises/week.ipynb", answered(handed_out, RIGHT))
    ada.record({"Squares: neighbours": passed(1), "neighbours": failing(1)})
    assert [cell and cell["passed"] for cell in teacher.view("week")["rows"][0]["cells"]] == [
        True,
        None,
    ]
    assert teacher.fetch("marks/week", "PUT", b"").status == 200
    row = rows_of(teacher.fetch("marks/week/marks.csv").body)["Ada King"]
    assert (row["neighbours"], row["is_lonely"]) == ("1", "0")


def test_marks_come_from_the_runner_and_feedback_waits_until_it_is_returned(
    server, teacher, ada, bo, folder
):
    ada.save(EXERCISES, notebook(IMPORT, *ANSWERS))
    bo.save(EXERCISES, notebook(IMPORT, "def is_up(cell): return 'Bo wrote this'"))
    bo.record({"is_up": passed(1)})
    assert teacher.fetch("marks/Lesson 2", "PUT", b"").status == 200
    rows = rows_of(teacher.fetch("marks/Lesson 2/marks.csv").body)
    assert [(row["id"], row["is_up"]) for row in rows.values()] == [
        ("101", "1"),
        ("102", "0"),
        ("103", "0"),
    ]
    with pytest.raises(Refused):
        bo.ask("feedback", title="Lesson 2")
    teacher.ask("return", title="Lesson 2")
    assert bo.wait_for("state", lambda state: state["feedback"])
    page = bo.ask("feedback", title="Lesson 2")
    assert "Bo wrote this" in page and "Ada" not in page
    assert teacher.ask("marked", title="Lesson 2")["new"] == 0

    # Nothing of a pupil who is removed is left in the folder, and the others lose nothing.
    assert teacher.fetch("marks/Lesson 2.1", "PUT", b"").status == 200
    (folder / "marks" / "my-notes.csv").write_text("Week,Topic\n1,Sets\n", encoding="utf-8")
    teacher.ask("remove", pupil=bo.me["id"])
    assert bo.wait_for("out") and bo.save("late.txt", b"").status == 403
    del rows["Bo Lee"]
    assert rows_of(teacher.fetch("marks/Lesson 2/marks.csv").body) == rows
    assert "Ada King" in ada.ask("feedback", title="Lesson 2")
    for path in folder.rglob("*"):
        held = path.name.encode() + (path.read_bytes() if path.is_file() else b"")
        assert (
            b"Bo Lee" not in held and b"Bo wrote" not in held and bo.me["id"].encode() not in held
        ), path


def test_grade_and_league_take_the_folder_of_an_open_room(
    teacher, ada, folder, monkeypatch, tmp_path, capsys
):
    monkeypatch.chdir(tmp_path)
    teacher.ask("add", name="Ada King")
    bot = "from puzzlekit import ding\nmy_bot = ding.RandomBot"
    ada.save(EXERCISES, notebook(IMPORT, *ANSWERS))
    ada.save("exercises/11-luck-or-skill.ipynb", notebook(bot))
    roster = str(folder.parent / "class.csv")
    assert main(["grade", str(folder), "--lessons", "2", "--roster", roster]) == 0
    assert "not on the class list: Ada King." in capsys.readouterr().out
    rows = list(csv.DictReader(io.StringIO((tmp_path / "marks.csv").read_text("utf-8-sig"))))
    found = [(row["pupil"], row["id"], row["is_up"]) for row in rows]
    assert found == [
        ("Ada King", "", "0"),
        ("Ada King", "101", "1"),
        ("Bo Lee", "102", "0"),
        (CY, "103", "0"),
    ]
    assert main(["league", "ding", str(folder), "--games", "20"]) == 0
    assert "Ada King" in (tmp_path / "league-ding.csv").read_text("utf-8-sig")


def test_a_change_counts_however_the_room_is_marked_and_fits_one_of_two_namesakes(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text("Name\nJan Nowak\nJan Nowak\nBo Lee\n", encoding="utf-8")
    assert prepare("7b", "--roster", "class.csv", "--lessons", "2") == 0
    assert "which slip is whose:\n  Jan Nowak (2)\n" in capsys.readouterr().out

    def is_up(content):
        rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
        return [(row["pupil"], row["id"], row["is_up"]) for row in rows]

    with opened(Path("7b")) as server:
        teacher, table = server.teacher, Path("7b/marks/marks-changes.csv")
        assert Browser(server, teacher.code_of("Jan Nowak (2)")).me["name"] == "Jan Nowak (2)"
        said = teacher.fetch("marks/Lesson 2.1", "PUT", b"").body.decode()
        assert "Jan Nowak (2): Nothing was handed in." in said and str(table.resolve()) in said
        rows = list(csv.DictReader(io.StringIO(table.read_text("utf-8-sig"))))
        for row in rows:
            if (row["pupil"], row["exercise"]) == ("Jan Nowak", "is_up"):
                row["your mark"] = "1" if row["id"] else "0.5"
        lines = [list(rows[0]), *(list(row.values()) for row in rows)]
        table.write_bytes(csv_text(lines).encode())

        wanted = [("Bo Lee", "", "0"), ("Jan Nowak", "", "0.5"), ("Jan Nowak", "2", "1")]
        assert teacher.fetch("marks/Lesson 2", "PUT", b"").status == 200
        assert is_up(teacher.fetch("marks/Lesson 2/marks.csv").body) == wanted
    assert main(["grade", "7b", "--lessons", "2", "--roster", "class.csv"]) == 0
    assert is_up(Path("marks.csv").read_bytes()) == wanted
