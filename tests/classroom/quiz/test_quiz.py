"""From `puzzlekit quiz` to a marked class."""

import csv
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from class_work import GOOD, mark_one, notebook, write, zipped

from puzzlekit.classroom.marking.owners import Listed
from puzzlekit.classroom.marking.run import mark_class
from puzzlekit.classroom.quiz import making
from puzzlekit.classroom.quiz.making import GUESSABLE, as_notebook, make_quiz, read_key
from puzzlekit.classroom.quiz.marking import QuizMarker, typed_answers, understood
from puzzlekit.classroom.quiz.questions import QuizQuestion
from puzzlekit.cli import main
from puzzlekit.pictures.sheets.page import HEIGHT, WIDTH
from puzzlekit.pictures.sheets.quiz import answer_pages, question_pages

NAMES = ["Pupil Ash", "Pupil Birch", "Pupil Cedar", "Pupil Elm", "Pupil Fir"]
SEED = 31415926535897932


def answered(version, answers=None, named=True):
    """The answer cells of a version: right, but for the `answers` given by number."""
    typed = {n: f'"{q.answer}"' for n, q in enumerate(version.questions, 1)} | (answers or {})
    comment = f"# Quiz version {version.code}\n" if named else ""
    return notebook(*(f"{comment}answer_{n} = {text}" for n, text in typed.items() if text))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("quiz"), {"class.txt": "\n".join(NAMES).encode()})
    options = ["--lessons", "1", "11", f"--roster={folder / 'class.txt'}", f"--seed={SEED}"]
    assert main(["quiz", str(folder / "q"), *options]) == 0
    return folder / "q"


def test_nothing_for_the_pupils_depends_on_the_seed_or_the_answers(folder):
    quiz = read_key(folder)
    assert quiz == make_quiz(["1,11"], roster=[v.pupil for v in quiz.versions], seed=SEED)
    version = quiz.versions[0]
    blind = replace(version, questions=[replace(q, answer="", why="") for q in version.questions])
    data = (folder / "pupils/notebooks/Pupil Ash.ipynb").read_bytes()
    assert data == as_notebook(quiz.title, blind)
    nbformat.validate(nbformat.reads(data.decode(), 4))
    assert not any(str(SEED).encode() in p.read_bytes() for p in folder.glob("pupils/**/*.*"))

    def words(version):
        pages = question_pages("a4", "", "", "", version.questions)
        return [text.get_text() for page in pages for ax in page.figure.axes for text in ax.texts]

    assert words(version) == words(blind)


def test_the_default_seed_is_new_and_too_long_to_guess(tmp_path, capsys):
    seeds = {make_quiz(["12"], 1).seed for _ in range(3)}
    assert len(seeds) == 3 and min(seeds) >= GUESSABLE
    assert main(["quiz", str(tmp_path), "--lessons=12", "--versions=1", "--seed=1"]) == 0
    assert "can guess" in capsys.readouterr().out


def test_a_seed_gives_the_same_quiz_whatever_the_hash_seed():
    code = "from puzzlekit.classroom.quiz.making import *\n"
    code += "print(make_quiz(['1-12'], 1, questions=24, seed=5).as_key().decode())"
    env = os.environ | {"PYTHONHASHSEED": "77"}
    key = subprocess.check_output([sys.executable, "-c", code], env=env)
    assert key.strip() == make_quiz(["1-12"], 1, questions=24, seed=5).as_key()


def test_versions_differ_and_a_spare_changes_no_other():
    versions = make_quiz(["12"], 60, questions=8, seed=1).versions
    papers = [[question.as_asked() for question in version.questions] for version in versions]
    assert len(set(map(tuple, papers))) == 60 and {len(set(paper)) for paper in papers} == {8}
    assert make_quiz(["12"], 5, questions=8, seed=1).versions == versions[:5]


def test_all_writing_stays_on_its_page_and_each_page_of_the_key_says_so():
    [version] = make_quiz(["1-12"], 1, questions=24, seed=2).versions
    keys = list(answer_pages("letter", "", dict.fromkeys("ABC", version.questions)))
    assert len(keys) == 2
    for page in keys:
        assert (
            min(page.figure.axes[0].texts, key=lambda t: t.get_position()[1]).get_text()[:7]
            == "ANSWERS"
        )
    for page in [keys[0], *question_pages("letter", "", "1", "W" * 30, version.questions)]:
        for text in (text for ax in page.figure.axes for text in ax.texts):
            box = text.get_window_extent().transformed(page.figure.axes[0].transData.inverted())
            assert box.xmin > -2 and box.xmax < WIDTH + 2 and box.ymax < HEIGHT + 13, text


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ("--lessons 1", "how many versions"),
        ("--lessons 99 --versions 2", "No lesson 99"),
        ("--lessons 1 --versions 0", "from 1 to 500"),
        ("--lessons 1-5 --versions 2 --questions 3", "from 5 to 24"),
        ("--lessons 1 --versions 2", "holds another quiz"),
    ],
)
def test_bad_options_are_explained_and_no_key_is_lost(options, phrase, folder, capsys):
    assert main(["quiz", str(folder), *options.split()]) == 2
    assert phrase in capsys.readouterr().err and read_key(folder).seed == SEED


@pytest.mark.parametrize(
    ("form", "meaning", "spellings"),
    [
        (
            "letters",
            "AC",
            ['"a, c"', "CA", "['A', 'C']", "“A and C”", '"A"; "c".', '""AC', "Ａ Ｃ"],
        ),
        ("letters", "AC", ["a i c", "A y C", "a und c", "А, С", "а и с", "Α και C"]),
        ("letters", None, ["A e C", "А, Б", "a lub c"]),
        ("number", "90", ["90,0", "90/210", "x = 90 / 210", "10 x 9", "10*9 = 90", "90 ways"]),
        ("number", None, ["3/7", "90/211", "90 million", "10*9 = 80"]),
        ("letter", "B", ['"b)"', "B  # not A", '""\nB', '"B"\nanswer_1 = ""', '"A"\nanswer_1 = B']),
        ("letter", None, ['"A or B"', '"yes"', "2", '""  # B']),
        ("number", "1200", ["1200", '" 1,200"', "1200.0", "30 * 40", '"30 × 40"', "x = 01200"]),
        ("number", "3", ['"seat 3"', '"3."', '"""3"""']),
        ("number", None, ['"three"', "len(a)", "9**9**9", "1e999", '"3 or 4"', "3,5", "(" * 999]),
    ],
)
def test_an_answer_is_read_as_it_was_meant_or_not_at_all(form, meaning, spellings):
    for typed in spellings:
        text = typed_answers([f"answer_1 = {typed}"])[1]
        assert text and understood(text, QuizQuestion("", "x/210 ways", form, "", "")) == meaning, (
            typed
        )


def test_a_class_is_marked_from_moodle_to_its_gradebook(folder, tmp_path, monkeypatch, capsys):
    ash, birch, cedar, _, _ = read_key(folder).versions
    handed_out = [(folder / f"pupils/notebooks/{name}.ipynb").read_text("utf-8") for name in NAMES]
    filled = handed_out[0]
    for question in ash.questions:
        filled = filled.replace('= \\"\\"', f'= \\"{question.answer.lower()}\\"', 1)
    work = [
        filled.encode(),
        answered(cedar, {1: '"E"'}),
        answered(birch, {2: '"<b>lots</b>"', 3: '""'}),
        handed_out[3].encode(),
    ]
    files = {
        f"{NAMES[n]}_{n + 1}_assignsubmission_file/{NAMES[[0, 2, 1, 3][n]]}.ipynb": each
        for n, each in enumerate(work)
    }
    sheet = "Identifier,Full name,Grade,Maximum Grade\n"
    sheet += "".join(f"Participant {n},{name},,20.00\n" for n, name in enumerate(NAMES, 1))
    monkeypatch.chdir(write(tmp_path, {"in.zip": zipped(files), "sheet.csv": sheet.encode()}))
    options = [f"--quiz={folder}", "--gradebook=sheet.csv", "--feedback=back"]
    assert main(["grade", "in.zip", *options]) == 0

    def column(file, name):
        lines = (tmp_path / file).read_text("utf-8-sig").splitlines()
        return [row[name] for row in csv.DictReader(lines)]

    assert column("sheet-filled.csv", "Grade") == ["20.00", "15.00", "", "", ""]
    assert column("marks.csv", "lesson 1 (of 2)") == ["2", "1", "", "", "0"]
    phrases = ["", "was given out", "could not be read", "Was the notebook saved", "Nothing was"]
    for phrase, said in zip(phrases, column("marks.csv", "problems"), strict=True):
        assert phrase in said and bool(phrase) == bool(said)
    swap = "Pupil Birch (2) handed in the version of Pupil Cedar."
    assert swap in capsys.readouterr().out and swap in (tmp_path / "marks.html").read_text("utf-8")
    pages = [path.read_text("utf-8") for path in sorted(tmp_path.glob("back/*.html"))]
    assert [[name for name in NAMES if name in page] for page in pages] == [[n] for n in NAMES]
    assert cedar.questions[0].why in pages[1] and "<img" in pages[1] and "hint(" not in pages[1]
    assert "&lt;b&gt;lots" in pages[2] and "2 of 4 so far" in pages[2]

    assert "<b>lots</b>" in column("marks-changes.csv", "why")[12]
    changes = tmp_path / "marks-changes.csv"
    changes.write_bytes(changes.read_bytes().replace(b"question 2,1,,,", b"question 2,1,,1,", 1))
    assert main(["grade", "in.zip", *options]) == 0
    assert column("sheet-filled.csv", "Grade")[2] == "15.00"
    other = mark_class(Path("in.zip"), QuizMarker(make_quiz(["1,11"], 1)), changes=changes)
    assert not any(pupil.overruled for pupil in other.pupils)


def marks_of(quiz, folder, files):
    return mark_class(write(folder, files), QuizMarker(quiz))


def test_whatever_cannot_be_marked_is_named(tmp_path):
    quiz = make_quiz(["12"], 20, seed=1)
    a, b, c, d, e, f, *_ = quiz.versions
    cases = {
        "unnamed": ([answered(a, named=False)], None, "does not say which version"),
        "foreign": ([answered(make_quiz(["12"], 1, seed=2).versions[0])], None, "another quiz"),
        "two versions": ([answered(a), answered(b)], None, "mixes the versions"),
        "exercises": ([GOOD], None, "not a quiz"),
        "damaged": ([answered(a)[:50]], None, "damaged"),
        "line gone": ([answered(c, {2: ""})], 3, "question 2 is missing"),
        "hedged": ([answered(d), answered(d, {2: "999"})], 3, "different answers to question 2"),
        "copy unnamed": ([answered(f, {2: '""'}), answered(f, named=False)], 4, ""),
        "older copy": ([answered(e), answered(e, {1: '""'})], 4, ""),
        "shared": ([answered(e)], 4, ""),
    }
    files = {f"{name}/{n}.ipynb": w for name in cases for n, w in enumerate(cases[name][0])}
    marks = marks_of(quiz, tmp_path, files)
    for pupil in marks.pupils:
        _, total, phrase = cases[pupil.name]
        assert (pupil.total if pupil.marked else None) == total, pupil.name
        assert phrase in " ".join(pupil.problems) and bool(phrase) == bool(pupil.problems)
    assert f"These handed in the same version, {e.code}: older copy and shared." in marks.notices
    assert [p.name for p in marks.pupils if marks.percent(p)] == [
        "copy unnamed",
        "older copy",
        "shared",
    ]


def test_namesakes_keep_their_versions_even_without_the_comments(tmp_path):
    quiz = make_quiz(["12"], roster=[Listed("Pupil Ash", (id,)) for id in ("7", "8")], seed=1)
    files = {f"{v.stem}.ipynb": answered(v, named=False) for v in quiz.versions}
    assert list(files) == ["Pupil Ash 7.ipynb", "Pupil Ash 8.ipynb"]
    for pupil in marks_of(quiz, tmp_path, files).pupils:
        assert pupil.total == 4 and "marked as the one given out" in pupil.problems[0]


def test_a_quiz_without_its_key_or_with_a_wrong_one_is_named(folder, tmp_path):
    pupil = mark_one(tmp_path, answered(read_key(folder).versions[0]))
    assert "--quiz" in pupil.problems[0] and not pupil.marked
    for content in (b"%PDF", b"[]", json.dumps({"versions": []}).encode()):
        with pytest.raises(ValueError, match="not the key of a quiz"):
            read_key(write(tmp_path, {"key.json": content}))


def test_of_two_quizzes_made_at_once_one_is_whole_and_the_other_writes_nothing(
    tmp_path, monkeypatch
):
    slow, quick = (make_quiz(["12"], 1, seed=seed) for seed in (1, 2))
    files = making._files

    def overtaken(quiz, *options):
        if quiz is slow:
            making.write_quiz(quick, tmp_path, progress=False)
        return files(quiz, *options)

    monkeypatch.setattr(making, "_files", overtaken)
    with pytest.raises(ValueError, match="holds another quiz"):
        making.write_quiz(slow, tmp_path, progress=False)
    assert read_key(tmp_path).seed == 2
    assert quick.versions[0].code in (tmp_path / "pupils/notebooks/version 1.ipynb").read_text(
        "utf-8"
    )


def test_a_quiz_that_was_cut_short_can_be_made_again(tmp_path, monkeypatch):
    command = ["quiz", str(tmp_path), "--lessons=12", "--versions=1"]

    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(making, "answer_pages", interrupt)
        assert main(command) == 130 and not any(tmp_path.iterdir())
    write(tmp_path, {"teacher/key.json": (key := make_quiz(["12"], 1).as_key())})  # as after a kill
    assert main(command) == 0 and (tmp_path / "teacher/key.json").read_bytes() == key
    code = read_key(tmp_path).versions[0].code
    assert code in (tmp_path / "pupils/notebooks/version 1.ipynb").read_text("utf-8")
    assert main(command) == 2
