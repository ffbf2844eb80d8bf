"""Whoever does all that was set has 100%."""

from class_work import ANSWERS, IMPORT, notebook, write

from puzzlekit.classroom.marking.exercises import ExerciseMarker
from puzzlekit.cli import make_parser
from puzzlekit.course import lessons
from puzzlekit.course.cells import worked
from puzzlekit.course.grading import grade


def result(folder, cells, *choices):
    marks = grade(write(folder, {"Ada.ipynb": notebook(*cells)}), choices, progress=False)
    return marks.what_was_set, marks.result(marks.pupils[0])


def test_the_core_is_all_and_extensions_are_extra(tmp_path):
    core = [IMPORT, *(cell for cell in ANSWERS if "def perimeter" not in cell)]
    assert result(tmp_path, core, 2) == ("Lesson 2", "4 of 4 (100%)")
    assert result(tmp_path, [IMPORT, *ANSWERS], 2)[1] == "4 of 4 (100%), and 1 extra"
    assert result(tmp_path, core, "is_up,perimeter") == (
        "Lesson 2 (is_up, perimeter)",
        "1 of 2 (50%)",
    )


def test_the_download_may_come_after_the_teachers_notebooks():
    args = make_parser().parse_args(["grade", "--exercises", "a", "--exercises", "b", "handed-in"])
    assert [path.name for path in (*args.exercises, args.dir)] == ["a", "b", "handed-in"]


def test_a_perfect_first_sitting_is_perfect(tmp_path):
    lesson = lessons.kit().lessons["09-can-i-play"]
    later = [exercise.solution for exercise in lesson.exercises if exercise.sitting > 1]
    cells = [worked(cell) for cell in lesson.code if cell not in later]
    title, found = result(tmp_path, cells, "9.1")
    assert later and title == "Lesson 9.1" and "(100%)" in found


def test_a_lessons_sittings_make_up_the_lesson_and_each_can_be_marked():
    for name, lesson in lessons.kit().lessons.items():
        sittings = sorted({f"{lessons.number(name)}.{each.sitting}" for each in lesson.exercises})
        parts = [ExerciseMarker([sitting]).blank for sitting in sittings]
        assert sum((part.exercises for part in parts), []) == ExerciseMarker([name]).blank.exercises
        assert all(part.out_of(part.core) for part in parts)
