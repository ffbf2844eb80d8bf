"""The teacher has the last word on a mark."""

import csv
from pathlib import Path

import openpyxl
import pytest
from class_work import ANSWERS, BAD, IMPORT, notebook, write

from puzzlekit.cli import main

SHEET = "Identifier,Full name,Status,Grade,Maximum Grade\n"
SHEET += "Participant 1,Ada King,x,,20\nParticipant 2,Bo Li,x,,20\nParticipant 3,Cy Ng,x,,20"


def table(name, delimiter=","):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def column(name, heading):
    return [row[heading] for row in table(name)]


def type_in(changes):
    """Edit the table as an Excel with semicolons and a code page does, and add a column."""
    rows = table("marks-changes.csv")
    for row in rows:
        row |= {"seen": ""} | changes.get((row["pupil"], row["exercise"]), {})
    with Path("marks-changes.csv").open("w", encoding="cp1252", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(reversed(rows))


def test_marks_and_comments_reach_every_file_and_outlast_marking_again(tmp_path, monkeypatch):
    def grade(lesson):
        options = ["--gradebook=sheet.csv", "--feedback=back", "--jobs=1"]
        assert main(["grade", "in", f"--lessons={lesson}", *options]) == 0

    work = {"in/Ada King.ipynb": notebook(IMPORT, *ANSWERS), "in/Bo Li.ipynb": BAD}
    monkeypatch.chdir(write(tmp_path, work | {"in/Cy Ng.pdf": b"", "sheet.csv": SHEET.encode()}))
    grade(2)
    assert column("sheet-filled.csv", "Grade") == ["20.00", "0.00", ""]
    comment = "- Très <b>près</b>;\nalmost"
    type_in(
        {
            ("Ada King", "slide"): {"your mark": "0", "seen": "4 May"},
            ("Bo Li", "neighbours"): {"your mark": "0,5", "comment": comment},
            ("Cy Ng", "all exercises"): {"your mark": "75%", "comment": "On paper."},
        }
    )
    for lesson in (2, 3, 2):
        grade(lesson)
        pages = [path.read_text("utf-8") for path in sorted(Path("back").iterdir())]
        if lesson == 3:
            assert not any("Teacher:" in page for page in pages)
            continue
        assert column("sheet-filled.csv", "Grade") == ["15.00", "2.50", "15.00"]
        assert column("marks.csv", "percent") == ["75.0", "12.5", "75.0"]
        assert column("marks.csv", "core (of 4)") == ["3", "0.5", "3"]
        assert column("marks.csv", "neighbours")[:2] == ["1", "0.5"]
        assert ["Très &lt;b&gt;près" in page for page in pages] == [False, True, False]
        assert "0.5 of 1" in pages[1] and "On paper." in pages[2] and "3 of 4 (75%)" in pages[2]
    assert f"'{comment}" in column("marks-changes.csv", "comment")
    assert "4 May" in column("marks-changes.csv", "seen")


@pytest.fixture
def grade(tmp_path, monkeypatch, capsys):
    """Marks two hand-ins that cannot be read, with some rows typed by hand."""
    monkeypatch.chdir(write(tmp_path, {"in/Ada.pdf": b"", "in/Bo.pdf": b""}))

    def run(rows=None):
        if rows:
            Path("marks-changes.csv").write_text(f"Pupil,Exercise,Your mark\n{rows}", "utf-8")
        code = main(["grade", "in", "--lessons", "is_up", "slide"])
        return code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Ada,is_up,2", "from 0 to 1"),
        ("Ada,is_up,01-Feb", "is “01-Feb”"),
        ("Ada,is_up,-1", "from 0 to 1"),
        ("Ada,isup,1", "is_up or slide"),
        ("Ada,is_up,1\nada,is_up,0", "two rows for Ada"),
    ],
)
def test_a_change_that_is_not_clear_stops_the_run_and_nothing_is_lost(rows, cause, grade):
    code, said = grade(rows)
    assert code == 2 and cause in said
    assert [path.read_text("utf-8").endswith(rows) for path in Path().glob("marks*")] == [True]


def test_a_row_for_nobody_is_named_and_kept_and_half_marked_work_has_no_percentage(grade):
    code, said = grade("Adda,is_up,1\nBo,is_up,1")
    assert code == 0 and "correct the name: Adda" in said and "1 of 2 so far" in said
    assert column("marks-changes.csv", "pupil")[-1] == "Adda"
    assert column("marks.csv", "percent") == ["", ""]


def test_a_comment_whose_letters_are_a_guess_is_told(grade):
    table = "pupil;exercise;your mark;comment\nAda;is_up;1;Très bien\nBo;is_up;1;Good"
    Path("marks-changes.csv").write_text(table, "cp1252")
    assert "are a guess: “Tr" in (said := grade()[1]) and "“Good”" not in said


def test_the_table_may_be_saved_as_a_workbook(grade):
    book = openpyxl.Workbook()
    book.active.append(["pupil", "exercise", "your mark"])
    book.active.append(["Bo", "all exercises", 1.5])
    book.save("marks-changes.xlsx")
    assert grade()[0] == 0 and column("marks.csv", "percent") == ["", "75.0"]
    assert "Keep one" in grade("Bo,is_up,1")[1]


def test_a_namesake_in_another_class_does_not_get_the_change(tmp_path, monkeypatch, capsys):
    classes = {"7a": ["Sam", "Ada", "Bo"], "7b": ["Sam", "Cy", "Di"], "late": ["Sam"]}
    work = {f"{c}/{name}.py": b"x = 1" for c in classes for name in classes[c]}
    monkeypatch.chdir(write(tmp_path, work))
    assert main(["grade", "7a", "--lessons=2"]) == 0
    type_in({("Sam", "all exercises"): {"your mark": "75%"}})
    assert main(["grade", "7b", "--lessons=2"]) == 2
    assert "mostly of other pupils" in capsys.readouterr().err
    assert main(["grade", "late", "--lessons=2"]) == 0
    assert column("marks.csv", "percent") == ["75.0"]
