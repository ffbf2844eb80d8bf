"""What goes back: the spreadsheet, the report and each pupil's page."""

import csv
import io
import zipfile
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path

import pytest
from class_work import ANSWERS, BAD, IMPORT, SQUARE, notebook, write, zipped

from puzzlekit.classroom.marking.downloads import read_download
from puzzlekit.classroom.marking.marks import Marks, Pupil
from puzzlekit.cli import main
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.grading import write_csv

MARKUP = "<script>alert(1)</script>"
WORKSHEET = """Identifier,"Full name","Email address",Status,Grade,"Maximum Grade",\
"Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","Ada King",a@x.org,Submitted,,20.00,Yes,"Monday, 4 May 2026, 9:00 AM",-,"- Good"
"Participant 12","Ada King",b@x.org,Submitted,3.00,20.00,Yes,"Monday, 4 May 2026, 9:01 AM",-,
"Participant 13","Łucja Żak",c@x.org,Submitted,,20.00,Yes,"Monday, 4 May 2026, 9:02 AM",-,
"Participant 14","Bo Li",d@x.org,"No submission",,20.00,Yes,-,-,
"""


def rows_of(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def parsed(data):
    tags, text, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = text.append
    parser.feed(data.decode("utf-8"))
    return tags, "".join(text)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """One run of the command on a Moodle download, with every output."""
    raises = f"def slide(shape, down, across): raise OSError('{MARKUP}')"
    download = {
        "Ada King_11_assignsubmission_file/a.ipynb": notebook(IMPORT, *ANSWERS),
        "Ada King_12_assignsubmission_file/a.ipynb": notebook(IMPORT, ANSWERS[0], SQUARE, raises),
        "Łucja Żak_13_assignsubmission_file/a.pdf": b"",
    }
    folder = tmp_path_factory.mktemp("moodle")
    write(folder, {"in.zip": zipped(download), "sheet.csv": WORKSHEET.encode()})
    files = {
        "csv": "marks.csv",
        "roster": "sheet.csv",
        "gradebook": "sheet.csv",
        "feedback": "back",
    }
    options = [f"--{option}={folder / name}" for option, name in files.items()]
    options += ["--lessons", "1-2", "--boundaries", "A=44", "B=9", "C=0"]
    assert main(["grade", str(folder / "in.zip"), *options]) == 0
    return folder


def test_totals_are_out_of_what_was_set(out):
    header, *rows = rows_of((out / "marks.csv").read_bytes())
    columns = {column[0]: column[1:] for column in zip(header, *rows, strict=True)}
    assert columns["pupil"] == ("Ada King", "Ada King", "Bo Li", "Łucja Żak")
    assert columns["id"] == ("11", "12", "", "13")
    assert columns["total"] == columns["lesson 2 (of 6)"] == ("5", "1", "0", "0")
    assert columns["lesson 1 (of 6)"] == ("0",) * 4
    assert columns["core (of 9)"][:2] == ("4", "1") and columns["extension (of 3)"][:2] == (
        "1",
        "0",
    )
    assert columns["percent"] == ("44.4", "11.1", "", "") and columns["grade"] == ("A", "B", "", "")
    assert columns["problems"][2] == "Nothing was handed in."


def test_the_report_stands_alone_and_keeps_pupils_text_as_text(out):
    tags, text = parsed((out / "marks.html").read_bytes())
    assert not {"script", "link", "img"} & {tag for tag, _ in tags}
    targets = {f"#{attributes.get('id')}" for _, attributes in tags}
    assert {attributes["href"] for tag, attributes in tags if tag == "a"} <= targets
    for words in ("Ada King (12)", f"OSError: {MARKUP}", "Passed in a.ipynb: is_up", "Moodle"):
        assert words in text
    assert SQUARE in text and ANSWERS[0] in text  # the code of a wrong answer, and of a right one


def test_a_pupils_page_has_their_code_the_picture_and_the_advice_and_nobody_else(out):
    assert len(list((out / "back").glob("*.html"))) == 4
    tags, text = parsed((out / "back" / "Ada King 12 - feedback.html").read_bytes())
    assert SQUARE in text and "neighbours((0, 0))" in text and MARKUP in text
    assert "Łucja" not in text and "Bo Li" not in text and "script" not in dict(tags)
    pictures = [attributes for tag, attributes in tags if tag == "img"]
    assert pictures and all(p["src"].startswith("data:image/png;base64,iVBOR") for p in pictures)


def test_work_that_was_not_read_is_not_called_a_zero(out):
    _, text = parsed((out / "back" / "Łucja Żak 13 - feedback.html").read_bytes())
    assert "not marked" in text and "a PDF is not a notebook" in text and "0 of" not in text
    assert "Łucja Żak (13): not marked" in parsed((out / "marks.html").read_bytes())[1]


def test_moodle_finds_the_pupil_of_each_page_in_the_zip(out):
    """Moodle cuts a name at its first four underscores: name, id, plugin type, plugin, file."""
    with zipfile.ZipFile(out / "back" / "moodle-feedback.zip") as archive:
        pages = {tuple(name.split("_", 4)[1:]): archive.read(name) for name in archive.namelist()}
    assert list(pages) == [
        (id, "assignsubmission", "file", "feedback.html") for id in ("11", "12", "13")
    ]
    assert list(pages.values())[1] == (out / "back" / "Ada King 12 - feedback.html").read_bytes()


def test_only_the_grades_change_in_moodles_worksheet(out):
    expected = rows_of(WORKSHEET.encode())
    expected[1][4], expected[2][4] = "8.89", "2.22"
    assert rows_of((out / "sheet-filled.csv").read_bytes()) == expected


def test_earlier_outputs_are_not_pupils(out, tmp_path):
    ours = [*out.glob("marks*"), *(out / "back").iterdir()]
    write(tmp_path, {p.relative_to(out): p.read_bytes() for p in ours} | {"Ada.ipynb": BAD})
    assert [hand_in.name for hand_in in read_download(tmp_path).hand_ins] == ["Ada"]


def marks_of(*names):
    """Each pupil has one of three exercises right."""
    statuses = {"a": "passed", "b": "failed", "c": "failed"}
    verdicts = {name: Verdict(name, status, "") for name, status in statuses.items()}
    points = {name: Fraction(bool(verdict)) for name, verdict in verdicts.items()}
    problems = ["=a.zip is damaged."]
    pupils = [Pupil(n, problems=problems, verdicts=verdicts, automatic=points) for n in names]
    worth = dict.fromkeys(statuses, Fraction(1))
    return Marks({"x": list(statuses)}, {"x": "X"}, worth, "X", pupils=pupils)


@pytest.mark.parametrize(("delimiter", "third"), [(",", "33.3"), (";", "33,3")])
def test_the_csv_opens_rightly_in_excel(delimiter, third, tmp_path):
    names = {"Łucja Żółć": "", 'Doe, "J"; jr': "", "=1+1": "'", "@a": "'", "007": "'", "3-4": "'"}
    write_csv(marks_of(*names), tmp_path / "marks.csv", delimiter)
    data = (tmp_path / "marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfpupil" + delimiter.encode())
    header, *rows = rows_of(data, delimiter)
    assert header[:6] == ["pupil", "a", "b", "c", "total", "problems"]
    assert [row[0] for row in rows] == [quote + name for name, quote in names.items()]
    assert rows[0][1:6] == ["1", "0", "0", "1", "'=a.zip is damaged."]
    assert rows[0][header.index("percent")] == third


@pytest.mark.parametrize(
    "options",
    [
        ["--feedback", "list.txt"],
        ["--csv", "list.txt/a.csv"],
        ["--roster", "list.txt", "--csv", "list.txt"],
    ],
)
def test_output_paths_are_checked_before_any_code_runs(options, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"in/Ada.ipynb": BAD, "list.txt": b"Ada"}))
    assert main(["grade", "in", *options]) == 2
    said = capsys.readouterr()
    assert "list.txt" in said.err and not said.out


def test_last_weeks_pages_are_moved_away_and_a_run_writes_all_or_nothing(tmp_path, monkeypatch):
    def files():
        return {p.as_posix(): p.read_bytes() for p in Path().rglob("*") if p.is_file()}

    def grade(week):
        return main(["grade", week, "--lessons=2", "--feedback=back"])

    first = {"1/Ada_1_assignsubmission_file/a.pdf": b"", "1/Bo_2_assignsubmission_file/a.pdf": b""}
    monkeypatch.chdir(write(tmp_path, first | {"2/Cy.pdf": b"", "back/notes.txt": b"mine"}))
    assert grade("1") == 0
    before, replace = files(), Path.replace

    def full_disk(draft, path):
        if path.name.startswith("Cy"):
            raise OSError(28, "No space left on device")
        return replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full_disk)
        assert grade("2") == 2 and files() == before
    assert grade("2") == 0
    assert sorted(p.name for p in Path("back").iterdir()) == ["Cy - feedback.html", "notes.txt"]
    kept = {content for name, content in files().items() if name.startswith("back-old/")}
    assert kept == {content for name, content in before.items() if "feedback" in name}
