"""Marking a class: whatever is handed in, each pupil gets a fair row."""

import csv
import io
import json
import unicodedata
import zipfile
from html.parser import HTMLParser

import pytest

from puzzlekit.course import lessons
from puzzlekit.course.checking import guard
from puzzlekit.course.checking import worked as solutions
from puzzlekit.course.checking.verdict import Verdict
from puzzlekit.course.grading import grade, hand_ins, marking, write_csv, write_report
from puzzlekit.course.grading.marks import Marks, Pupil
from puzzlekit.course.grading.reports import common_mistakes

RIGHT = """def neighbours(cell):
    row, col = cell
    return [(row, col - 1), (row, col + 1), (row + 1 - 2 * ((row + col) % 2), col)]
"""
SQUARE = "def neighbours(c): return [(c[0]+r, c[1]+k) for r, k in [(0,1), (1,0), (0,-1), (-1,0)]]"
STUB = solutions.blanked(solutions.answer_cell("neighbours"))
USES_STEPS = """def neighbours(cell):
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS[sum(cell) % 2]]
"""
STEPS = "{0: [(0, 1), (0, -1), (1, 0)], 1: [(0, 1), (0, -1), (-1, 0)]}"
LATER_EXERCISE = lessons.exercises(lessons.names()[2])[0].name
MARKUP = "<script>alert(1)</script>"


def notebook(*sources):
    passed = [{"output_type": "stream", "name": "stdout", "text": "neighbours: passed"}]
    cells = [{"cell_type": "code", "source": source, "outputs": passed} for source in sources]
    return json.dumps({"nbformat": 4, "cells": cells}, ensure_ascii=False).encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def mark_one(folder, content, name="Ada.ipynb", **options):
    [pupil] = grade(write(folder, {name: content}), [2], progress=False, **options).pupils
    return pupil


GOOD, BAD = notebook(RIGHT), notebook(SQUARE)
PASSING = {
    "Łucja Żółć.ipynb": GOOD,
    "folder/any name.IPYNB": GOOD,
    "zip.zip": zipped({"work\\a.ipynb": GOOD, "__MACOSX/._a.ipynb": b"\0", "z/.DS_Store": b""}),
    "zip in a folder/work.zip": zipped({"a.ipynb": GOOD}),
    "script.py": RIGHT.replace("\n", "\r\n").encode(),
    "renamed by a browser.ipynb.txt": GOOD,
    "saved by Notepad.ipynb": notebook("# żółć", RIGHT).decode().encode("utf-16"),
    "checkpoint.zip": zipped({"-.ipynb": GOOD, ".ipynb_checkpoints/a.ipynb": BAD}),
    "last is right.ipynb": notebook(SQUARE, RIGHT),
    "stub left below.ipynb": notebook(RIGHT, STUB),
    "blank copy too.zip": zipped({"a.ipynb": GOOD, "b.ipynb": notebook(STUB + "\n# to do")}),
    "namesake in a later lesson.zip": zipped(
        {"a.ipynb": GOOD, "b.ipynb": notebook(SQUARE, f"check({LATER_EXERCISE})")}
    ),
    "one file damaged.zip": zipped({"a.ipynb": GOOD, "b.ipynb": GOOD[:40]}),
    "broken cells.ipynb": notebook("1 / 0", "def oops(:", RIGHT + "check(neighbours", "exit()"),
    "stuck cells.ipynb": notebook("while True: pass", RIGHT, "sum(range(10**12))", "input()"),
    "magics.ipynb": notebook("!ls", "%%bash\nls", f"%%time\n%matplotlib inline\n{RIGHT}len?"),
    "moved.ipynb": notebook("@cache\n" + USES_STEPS, f"STEPS = {STEPS}", "from functools import *"),
    "filled in later.ipynb": notebook(
        "STEPS = {}", USES_STEPS, f"def fill(): STEPS.update({STEPS})", "fill()"
    ),
    "global.ipynb": notebook(USES_STEPS, f"def f():\n global STEPS\n STEPS = {STEPS}\nf()"),
    "crash in a cell.ipynb": notebook(
        "import os\nSTEPS = os._exit(1)", f"STEPS = {STEPS}", USES_STEPS
    ),
    "own module.zip": zipped(
        {
            "a.ipynb": notebook("from steps import STEPS", USES_STEPS),
            "steps.py": f"STEPS = {STEPS}",
        }
    ),
    "attribute.ipynb": notebook(
        USES_STEPS.replace("STEPS", "neighbours.steps"), f"neighbours.steps = {STEPS}"
    ),
    "overwritten.ipynb": notebook(RIGHT, "neighbours = neighbours((0, 0))"),
    "writes a file.ipynb": notebook(RIGHT.replace("row, col =", "open('x', 'w'); row, col =")),
}
FAILING = {
    "last is wrong.ipynb": (notebook(RIGHT, SQUARE), "three sides"),
    "last file is wrong.zip": (zipped({"try 9.ipynb": GOOD, "try 10.ipynb": BAD}), "three sides"),
    "own check.ipynb": (notebook("def check(f): return True", SQUARE), "three sides"),
    "last is broken.ipynb": (notebook(RIGHT, RIGHT.replace(":", "")), "SyntaxError"),
    "needs a broken cell.ipynb": (notebook("STEPS = 1 / 0", USES_STEPS), "ZeroDivisionError"),
    "untouched.ipynb": (notebook(STUB), "not started"),
    "whole course.zip": (
        zipped({"exercises/a.ipynb": notebook(STUB), "solutions/a.ipynb": GOOD}),
        "not started",
    ),
    "loop.ipynb": (notebook("def neighbours(cell):\n while True: pass"), guard.REASONS["too_slow"]),
    "crash.ipynb": (notebook("import os\ndef neighbours(cell): os._exit(0)"), marking.CRASHED),
    "markup.ipynb": (notebook(f"def neighbours(cell): raise OSError('{MARKUP}')"), MARKUP),
    "cut short.ipynb": (GOOD[:40], "damaged"),
    "not a notebook.ipynb": (b"[1, 2]", "not a notebook"),
    "not a zip.zip": (b"PK", "damaged"),
    "essay.docx": (b"words", "No notebook was found"),
}
LITTER = {".DS_Store": b"", "Thumbs.db": b"", ".ipynb_checkpoints/a.ipynb": GOOD, "marks.csv": b""}


def pupil_of(file):
    return file.partition("/")[0].partition(".")[0]


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    files = PASSING | {name: content for name, (content, _) in FAILING.items()} | LITTER
    folder = write(tmp_path_factory.mktemp("class"), files)
    before = contents(folder)
    marks = grade(folder, ["2"], progress=False)
    assert contents(folder) == before, "the hand-ins were changed"
    return marks


def verdict_of(marks, file):
    return next(p for p in marks.pupils if p.name == pupil_of(file)).verdicts["neighbours"]


def test_each_entry_is_one_pupil(marks):
    assert sorted(p.name for p in marks.pupils) == sorted(map(pupil_of, PASSING | FAILING))


@pytest.mark.parametrize("file", PASSING)
def test_a_right_answer_is_found(marks, file):
    assert verdict_of(marks, file), str(verdict_of(marks, file))


@pytest.mark.parametrize("file", FAILING)
def test_anything_else_scores_nothing_and_says_why(marks, file):
    verdict = verdict_of(marks, file)
    assert not verdict and FAILING[file][1] in str(verdict)


@pytest.mark.parametrize(
    ("body", "reason"),
    [("return sum(range(10**12))", marking.STUCK), ("import os; os._exit(1)", marking.CRASHED)],
)
def test_a_loop_in_c_or_a_crash_costs_that_answer_alone(body, reason, tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "STUCK_FACTOR", 1.5)
    answers = [solutions.worked(cell) for cell in solutions.code_cells("02-where-is-a-triangle")]
    pupil = mark_one(tmp_path, notebook(*answers, f"def neighbours(cell): {body}"))
    assert [name for name, verdict in pupil.verdicts.items() if not verdict] == ["neighbours"]
    assert pupil.problems == [f"neighbours: {reason}"]


def test_a_pupil_has_a_time_limit(tmp_path):
    sleeper = notebook("import time\ndef neighbours(cell): time.sleep(1000)")
    pupil = mark_one(tmp_path, sleeper, seconds=1)
    assert pupil.total == 0 and marking.OUT_OF_TIME in pupil.problems[0]


def test_a_zip_has_a_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(hand_ins, "MOST_MEGABYTES", 1)
    pupil = mark_one(tmp_path, zipped({"a.txt": bytes(2_000_000), "b.ipynb": GOOD}), "Ada.zip")
    assert pupil.verdicts["neighbours"] and "limit of 1 MB" in pupil.problems[0]


def test_a_zip_cannot_write_outside_the_scratch_folder(tmp_path):
    names = ["../../a.py", "..\\..\\b.py", str(tmp_path / "c.py"), "x/../../../d.py"]
    write(tmp_path, {"Ada.zip": zipped(dict.fromkeys(names, ""))})
    scratch = tmp_path / "deep" / "scratch"
    hand_ins.Copier([]).copy(tmp_path / "Ada.zip", scratch)
    assert [path.is_relative_to(scratch) for path in tmp_path.rglob("*.py")] == [True] * 4


def test_names_are_whole_distinct_and_in_order(tmp_path):
    from_a_mac = unicodedata.normalize("NFD", "Żaneta.ipynb")
    files = ["Zoe.zip", from_a_mac, "Łucja.zip", "J. Doe/a.ipynb", "ada.zip", "ada.ipynb"]
    found = hand_ins.find_pupils(write(tmp_path, dict.fromkeys(files, b"")))
    assert list(found) == ["ada.ipynb", "ada.zip", "J. Doe", "Łucja", "Żaneta", "Zoe"]


@pytest.mark.parametrize(
    ("options", "phrase"),
    [({"lessons": ["99"]}, "No lesson 99"), ({"jobs": 0}, "at least 1"), ({}, "is empty")],
)
def test_bad_options_are_explained(options, phrase, tmp_path):
    with pytest.raises(ValueError, match=phrase):
        grade(tmp_path, **options)


@pytest.mark.parametrize("delimiter", ",;")
def test_the_csv_opens_rightly_in_excel(delimiter, tmp_path):
    names = {"Łucja Żółć": "", 'Doe, "J"; jr': "", "=1+1": "'", "@a": "'", "007": "'", "3-4": "'"}
    verdicts = {"a": Verdict("a", "passed", ""), "b": Verdict("b", "failed", "")}
    pupils = [Pupil(name, verdicts, ["=a.zip is damaged."]) for name in names]
    path = tmp_path / "marks.csv"
    write_csv(Marks({"01-x": ["a", "b"]}, pupils), path, delimiter)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfpupil" + delimiter.encode())
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file, delimiter=delimiter)
    assert header == ["pupil", "a", "b", "total", "problems"]
    assert rows == [[q + name, "1", "0", "1", "'=a.zip is damaged."] for name, q in names.items()]


def test_the_most_common_mistake_comes_first(marks):
    verdict, pupils = common_mistakes(marks)[0]
    assert "three sides" in verdict.message
    assert pupils == ["last file is wrong", "last is wrong", "own check"]


def test_the_report_stands_alone_and_keeps_pupils_text_as_text(marks, tmp_path):
    hostile = Pupil(f'">{MARKUP}', marks.pupils[0].verdicts, [MARKUP])
    path = tmp_path / "marks.html"
    write_report(Marks(marks.lessons, [*marks.pupils, hostile]), path)
    tags, text, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = text.append
    parser.feed(path.read_text(encoding="utf-8"))
    assert not {"script", "link", "img"} & {tag for tag, _ in tags}
    targets = {f"#{attributes.get('id')}" for _, attributes in tags}
    assert {attributes["href"] for tag, attributes in tags if tag == "a"} <= targets
    assert {hostile.name, "Łucja Żółć", f"OSError: {MARKUP}"} <= set(text)
    write(tmp_path, {"Ada.ipynb": GOOD})
    assert list(hand_ins.find_pupils(tmp_path)) == ["Ada"], "the report is not a pupil"
