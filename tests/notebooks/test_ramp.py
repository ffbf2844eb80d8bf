"""Each lesson teaches its Python before it uses it, and each sitting fits a school period."""

import re

import pytest

from puzzlekit.course import lessons
from tools import minutes, outline, syntax

every_lesson = pytest.mark.parametrize("lesson", lessons.names())


def taught(cells):
    return {piece for cell in cells for piece in syntax.taught_in(cell)}


@pytest.mark.parametrize("lesson", [outline.START, *lessons.names()])
def test_python_is_taught_before_it_is_used(lesson):
    assert list(syntax.too_early(outline.cells(lesson), syntax.known_before(lesson))) == []


@every_lesson
def test_a_sitting_brings_at_most_three_new_pieces_of_python(lesson):
    known = syntax.known_before(lesson)
    for (_, is_extension), cells in minutes.parts(outline.cells(lesson)).items():
        assert is_extension or len(taught(cells) - known) <= 3
        known |= set() if is_extension else taught(cells)


@every_lesson
def test_the_core_of_each_sitting_fits_45_minutes(lesson):
    parts = minutes.parts(outline.cells(lesson))
    cores = {n: minutes.minutes(part) for (n, extension), part in parts.items() if not extension}
    assert list(cores) == list(range(1, len(cores) + 1)) and len(cores) <= 4
    assert max(cores.values()) <= 45, cores
    assert any(extension for _, extension in parts), "no extension is marked"


@every_lesson
def test_a_lesson_and_its_exercises_break_into_the_same_sittings(lesson):
    in_lesson, in_exercises = (
        list(dict.fromkeys(cell.sitting for cell in outline.read(lesson, folder)))
        for folder in ("notebooks", "solutions")
    )
    assert in_lesson == in_exercises == list(range(1, len(in_lesson) + 1))


@every_lesson
def test_the_headings_and_the_marks_agree_on_which_exercises_are_the_extension(lesson):
    """The short route leaves out sitting 5.3, so that counts apart from the core too."""
    marked = {
        exercise.name: cell.is_extension or (lessons.number(lesson), cell.sitting) == (5, 3)
        for cell in outline.cells(lesson)
        for exercise in cell.exercises
    }
    assert marked == {e.name: e.extension for e in lessons.exercises(lesson)}


def test_recursion_has_a_sitting_of_its_own_that_names_the_base_case():
    first = [cell for cell in outline.cells("05-backtracking") if cell.sitting == 1]
    text = "\n".join(cell.source for cell in first)
    assert taught(first) == {"recursion"}
    assert "base case" in text and re.search("^## Sitting 1: Recursion$", text, re.M)
    assert "solve_board" not in [e.name for cell in first for e in cell.exercises]


def test_the_page_to_look_things_up_has_an_example_of_all_that_is_taught():
    cells = list(outline.read("look-up", "notebooks"))
    examples = {
        text.source.splitlines()[0].removeprefix("### "): code.source
        for text, code in zip(cells, cells[1:], strict=False)
        if code.is_code
    }
    assert [piece for piece, code in examples.items() if piece not in syntax.pieces_in(code)] == []
    for lesson in [outline.START, *lessons.names()]:
        assert taught(outline.cells(lesson)) <= examples.keys()
