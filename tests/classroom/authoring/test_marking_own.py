import pytest
from class_work import GOOD, kits, write
from class_work import RIGHT as TRIANGLES
from learner_cells import run_cell
from own_work import RIGHT, WEEK, answered, code_of, save

from puzzlekit.classroom.marking import reports
from puzzlekit.classroom.marking.downloads import read_download
from puzzlekit.classroom.marking.exercises import ExerciseMarker
from puzzlekit.course import handouts
from puzzlekit.course.cells import BLANK
from puzzlekit.course.checker import assess
from puzzlekit.course.grading import grade
from puzzlekit.course.values import to_data

ONLY_SEEN = f"assert row < 9, cell; print(cell); {RIGHT}"
LONELY = "return not neighbours(cell) & shape"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return save(tmp_path_factory.mktemp("teacher") / "week.ipynb", WEEK)


@pytest.fixture(scope="module")
def marks(week, source, tmp_path_factory):
    given = week.notebook()
    packed = handouts.found_in(code_of(given))[1]
    easy = handouts.unpack(packed)
    easy["exercises"][0]["examples"] = [to_data((((0, 0),), 1))]
    changed = given.replace(packed.encode(), handouts.pack(easy["exercises"], [], {}).encode())
    work = {
        "right.ipynb": answered(given, RIGHT, LONELY),
        "only seen.ipynb": answered(given, ONLY_SEEN, LONELY),
        "wrong.ipynb": answered(given, "return {(row, col + 1)}"),
        "untouched.ipynb": given,
        "changed checks.ipynb": answered(changed, "return 1"),
        "both/week.ipynb": given,
        "both/renamed.ipynb": answered(kits("exercises"), BLANK[:3], RIGHT),
    }
    folder = write(tmp_path_factory.mktemp("class"), work)
    return ExerciseMarker([], [source], 1).mark(read_download(folder).hand_ins, True, False)


def test_hidden_cases_count_and_only_the_teachers_cases_do(marks):
    found = {p.name: [verdict.status for verdict in p.verdicts.values()] for p in marks.pupils}
    assert found == {
        "right": ["passed", "passed"],
        "only seen": ["failed", "passed"],
        "wrong": ["failed", "not started"],
        "untouched": ["not started", "not started"],
        "changed checks": ["failed", "not started"],
        "both": ["not started", "not started"],
    }
    notes = {pupil.name: " ".join(pupil.notes + pupil.problems) for pupil in marks.pupils}
    assert "differ from those that marking used" in notes["changed checks"]
    assert "holds other exercises: renamed.ipynb" in notes["both"]
    assert "still as they were handed out" in notes["untouched"] and not notes["right"]


def test_only_the_teachers_report_shows_a_hidden_case(marks):
    pages = {pupil.name: reports.feedback_page(marks, pupil) for pupil in marks.pupils}
    assert b"(7177" not in b"".join([*pages.values(), reports.spreadsheet(marks, ",")])
    assert b"kept back" in pages["only seen"] and b"<img" in pages["wrong"]
    assert b"Squares: <b>2 of 2" in pages["right"]
    assert b"neighbours((7177, -4))" in reports.report(marks)
    assert "Squares: 100%" in str(marks) and b"Squares (of 2)" in reports.spreadsheet(marks, ",")


def test_marking_the_kits_lessons_leaves_a_teachers_notebook_out(week, tmp_path):
    own = answered(week.notebook(), TRIANGLES.splitlines()[-1].strip())
    write(tmp_path, {"alone.ipynb": own, "both/own.ipynb": own, "both/kit.ipynb": GOOD})
    alone, both = grade(tmp_path, [2], jobs=1, progress=False).pupils
    assert (alone.total, alone.marked) == (0, False) and "--exercises" in alone.problems[0]
    assert (both.total, both.problems) == (1, [])


def test_lessons_and_a_teachers_notebook_are_marked_in_one_run(week, source, tmp_path):
    own = answered(week.notebook(), RIGHT, LONELY)
    write(tmp_path, {"both/own.ipynb": own, "both/kit.ipynb": GOOD, "own.ipynb": own})
    write(tmp_path, {"lesson.ipynb": answered(kits("exercises"), "return sum(cell) % 2 == 0")})
    marks = grade(tmp_path, [2], jobs=1, progress=False, exercises=source)
    assert marks.what_was_set == "Lesson 2 and Squares" and marks.out_of(marks.core) == 6
    assert {p.name: [name for name in p.points if p.points[name]] for p in marks.pupils} == {
        "both": ["neighbours", *marks.lessons["Squares"]],
        "own": marks.lessons["Squares"],
        "lesson": ["is_up"],
    }
    assert "neighbours (Squares)" in marks.exercises
    assert [marks.percent(pupil) for pupil in marks.pupils] == [50, 33.3, 16.7]


def test_work_on_a_handout_of_format_1_is_marked_by_the_rules_that_checked_it(week, monkeypatch):
    monkeypatch.setattr(handouts, "FORMAT", 1)
    released = week.packed()
    monkeypatch.undo()
    right = run_cell(f"def neighbours(cell):\n    row, col = cell\n    {RIGHT}", {})["neighbours"]
    for packed, passes in [(released, True), (week.packed(), False)]:
        exercise = week.as_checked_in(packed).loader()().find("neighbours")
        assert bool(assess(exercise, lambda cell: tuple(right(cell)), explain=False)) == passes
