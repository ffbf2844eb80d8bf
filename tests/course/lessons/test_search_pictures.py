"""A failing case of the search strand is drawn, and the picture shows what it claims to."""

import re

import pytest

from puzzlekit.course import lessons
from puzzlekit.course.checker import assess
from puzzlekit.pictures.picture import Picture


def drawn(name, *case, yours=None):
    exercise = lessons.find(name)
    return exercise.draw(yours, exercise.answer(*case), *case)


def labels(picture):
    return [text.get_text() for ax in picture.axes for text in ax.texts]


def titles(picture):
    return [label for label in labels(picture) if label[:1].isupper()]


@pytest.mark.parametrize(
    "name", ["combination_count", "count_nodes", "can_make", "fast_tromino_ways", "ways_to_share"]
)
def test_every_case_can_be_drawn_even_if_the_answer_raised_an_error(name):
    exercise = lessons.find(name)
    too_big = {"count_nodes": 2, "can_make": 3}.get(name, 0)
    for example in exercise.examples[: len(exercise.examples) - too_big]:
        assert isinstance(exercise.draw(None, example.value, *example.case), Picture)


def test_the_tree_of_choices_has_a_tip_for_each_combination():
    picture = drawn("combination_count", [["a", "b"], ["x", "y", "z"]])
    assert sorted(labels(picture)[1:]) == ["", *"abxxyyzz"]
    assert "2 lists of 3" in drawn("combination_count", [list("abcde")] * 3).description
    assert "empty" in drawn("combination_count", [["a"], []]).description


def test_the_nodes_of_a_tree_are_numbered():
    assert sorted(labels(drawn("count_nodes", [[], [[], []]]))[2:]) == list("12345")


@pytest.mark.parametrize(
    ("total", "words"),
    [(0, "taking none"), (4, "no size fits"), (10, "6 is the most"), (12, "6 + 6 fills it")],
)
def test_a_pocket_is_filled_as_far_as_it_can_be(total, words):
    picture = drawn("can_make", total, [5, 6, 6])
    assert words in picture.description
    assert sorted(filter(str.isdigit, labels(picture))) == ["5", "6", "6"]


@pytest.mark.parametrize("length", range(1, 9))
def test_a_short_strip_shows_as_many_tilings_as_are_expected(length):
    assert len(titles(drawn("tromino_ways", length))) == lessons.find("tromino_ways").answer(length)


def test_a_long_strip_shows_the_lengths_that_repeat():
    assert labels(drawn("fast_tromino_ways", 80)).count("75") == 3


def test_the_referee_shows_the_tiles_beside_the_answers():
    picture = drawn("gaps", {(0, 0), (0, 1)}, [{(0, 1), (0, 2)}], yours={(0, 1)})
    assert re.findall(r"(\S+): ", picture.description) == ["area", "laid[0]", "Yours", "Expected"]


def test_of_many_shapes_those_that_differ_are_shown():
    up, strip = frozenset({(0, 0)}), {(0, 0), (0, 1), (0, 2)}
    assert titles(drawn("slides_into", up, strip, yours=[up, {(0, 1)}])) == [
        "Not wanted: 1 of 1",
        "Missing: 1 of 1",
    ]


def test_brute_force_shows_a_combination_that_is_missing():
    verdict = assess(lessons.find("brute_force"), lambda options, area: [])
    assert titles(verdict.draw()) == ["Area", "Missing way: tile 1"]


def test_the_fast_count_cannot_pass_by_borrowing_the_slow_one():
    function = eval("lambda length: tromino_ways(length)", {})
    assert "too long" in assess(lessons.find("fast_tromino_ways"), function, explain=False).message
