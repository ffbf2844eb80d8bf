"""What goes back: the spreadsheet, the report, each pupil's page and the gradebooks."""

import csv
import io
import zipfile
from html.parser import HTMLParser

import pytest
from class_work import ANSWERS, BAD, IMPORT, SQUARE, notebook, write, zipped

from puzzlekit.classroom.marking.downloads import Download, HandIn, read_download
from puzzlekit.classroom.marking.gradebooks import read_gradebook
from puzzlekit.classroom.marking.marks import Marks, Pupil, read_boundaries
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
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (71),Week 10 (72),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,5.00,(read only)
"King, Ada",11,007,ada,7B,,4.00,80.00
"King, Ada",12,008,ada2,7B,EX,,
"Student, Test",99,,x,7B,,,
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
    options += ["--lessons", "1-2", "--boundaries", "A=45", "B=9", "C=0"]
    assert main(["grade", str(folder / "in.zip"), *options]) == 0
    return folder


def test_totals_are_out_of_what_was_set(out):
    header, *rows = rows_of((out / "marks.csv").read_bytes())
    columns = {column[0]: column[1:] for column in zip(header, *rows, strict=True)}
    assert columns["pupil"] == ("Ada King", "Ada King", "Bo Li", "Łucja Żak")
    assert columns["id"] == ("11", "12", "", "13")
    assert columns["total"] == columns["lesson 2 (of 5)"] == ("5", "1", "0", "0")
    assert columns["lesson 1 (of 6)"] == ("0",) * 4
    assert columns["core (of 9)"][:2] == ("4", "1") and columns["extension (of 2)"][:2] == (
        "1",
        "0",
    )
    assert columns["percent"][:2] == ("45.5", "9.1") and columns["grade"] == ("A", "B", "", "")
    assert columns["problems"][2] == "Nothing was handed in."


def test_the_report_stands_alone_and_keeps_pupils_text_as_text(out):
    tags, text = parsed((out / "marks.html").read_bytes())
    assert not {"script", "link", "img"} & {tag for tag, _ in tags}
    targets = {f"#{attributes.get('id')}" for _, attributes in tags}
    assert {attributes["href"] for tag, attributes in tags if tag == "a"} <= targets
    for words in ("Ada King (12)", f"OSError: {MARKUP}", "Passed in a.ipynb: is_up", "Moodle"):
        assert words in text


def test_a_pupils_page_has_their_code_the_picture_and_the_advice_and_nobody_else(out):
    assert len(list((out / "back").glob("*.html"))) == 4
    tags, text = parsed((out / "back" / "Ada King 12 - feedback.html").read_bytes())
    assert SQUARE in text and "three sides" in text and MARKUP in text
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
    expected[1][4], expected[2][4] = "9.09", "1.82"
    assert rows_of((out / "sheet-filled.csv").read_bytes()) == expected


def test_earlier_outputs_are_not_pupils(out, tmp_path):
    ours = [out / "marks.csv", out / "marks.html", *(out / "back").iterdir()]
    write(tmp_path, {p.relative_to(out): p.read_bytes() for p in ours} | {"Ada.ipynb": BAD})
    assert [hand_in.name for hand_in in read_download(tmp_path).hand_ins] == ["Ada"]


def marks_of(*names, **options):
    """Each pupil has one of three exercises right."""
    statuses = {"a": "passed", "b": "failed", "c": "failed"}
    verdicts = {name: Verdict(name, status, "") for name, status in statuses.items()}
    pupils = [Pupil(name, verdicts, ["=a.zip is damaged."]) for name in names]
    return Marks({"01-x": list(statuses)}, pupils, **options)


def filled(folder, text, layout, hand_in, assignment=None, boundaries=""):
    book = read_gradebook(write(folder, {"a.csv": text.encode()}) / "a.csv", assignment)
    marks = marks_of(hand_in.name, boundaries=read_boundaries(boundaries))
    book.join(Download(layout, [hand_in], []), marks.boundaries)
    return rows_of(book.filled(marks)[0])


def test_only_one_cell_changes_in_canvass_gradebook(tmp_path):
    expected, hand_in = rows_of(CANVAS.encode()), HandIn("kingada", "11")
    expected[3][5] = "3.33"
    assert filled(tmp_path, CANVAS, "canvas", hand_in, "week 1") == expected
    assert hand_in.name == "King, Ada"
    with pytest.raises(ValueError, match=r"Week 1 \(71\) or Week 10 \(72\)"):
        filled(tmp_path, CANVAS, "canvas", hand_in)


def test_canvass_gradebook_with_the_names_apart_keeps_its_first_heading(tmp_path):
    text = "LastName,FirstName,ID,Section,Week 1 (71)\nPoints Possible,,,,3\nKing,Ada,11,7B,"
    book = read_gradebook(write(tmp_path, {"a.csv": text.encode()}) / "a.csv")
    book.join(Download("canvas", [HandIn("kingada", "11")], []), [])
    assert book.filled(marks_of("Ada"))[0].decode().splitlines() == f"{text}1.00".splitlines()


def test_a_worksheet_in_another_language_or_on_a_scale(tmp_path):
    polish = "Identyfikator;Imię i nazwisko;Stan;Ocena;Maks;Zmiana\nUczestnik 7;Bo Li;x;;6,00;Tak"
    assert filled(tmp_path, polish, "plain", HandIn("Li Bo"))[1][3] == "2,00"
    scale = 'Identifier,Status,Grade,Scale\nParticipant 7,Submitted - Graded,,"No\nYes"'
    blind = HandIn("Participant", "7")
    assert filled(tmp_path, scale, "moodle", blind, boundaries="Yes=30 No=0")[1][2] == "Yes"
    with pytest.raises(ValueError, match="No and Yes"):
        filled(tmp_path, scale, "moodle", blind)


@pytest.mark.parametrize("hand_in", [HandIn("Ada King", "99"), HandIn("Blue group", "11")])
def test_a_worksheet_for_other_hand_ins_is_refused(hand_in, tmp_path):
    with pytest.raises(ValueError, match="Nobody"):
        filled(tmp_path, WORKSHEET, "moodle", hand_in)


def test_extensions_can_be_left_out_of_the_percentage():
    marks = marks_of("Ada", extension_names=frozenset("c"), core_only=True)
    assert marks.scheme().percent(marks.pupils[0]) == 50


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
    assert "list.txt" in said.err and "no sandbox" not in said.out
