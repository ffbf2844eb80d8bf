"""Every DING! exercise draws its failing case, whatever the learner's function returned."""

from fractions import Fraction

import pytest

from puzzlekit import ding
from puzzlekit.course import lessons
from puzzlekit.pictures.picture import Picture
from puzzlekit.pictures.sketches import drawable

EXERCISES = {
    exercise.name: exercise
    for lesson in lessons.names()
    if 9 <= int(lesson[:2]) <= 12
    for exercise in lessons.exercises(lesson)
}
JUNK = [None, "$a^$", float("nan"), float("inf"), 10**400, True, 1j, [], [1, 2], print]


@pytest.mark.parametrize("name", EXERCISES)
def test_any_answer_can_be_drawn(name):
    exercise = EXERCISES[name]
    case, expected = exercise.examples[0].case, exercise.examples[0].value
    for yours in [*JUNK, -3, 0, 1e8]:
        assert isinstance(exercise.draw(yours, expected, *case), Picture)
    # The last cases are there to be large, and some are too large to draw.
    pictures = (exercise.draw(1, each.value, *each.case) for each in exercise.examples[::-1])
    assert next(filter(None, pictures)).png()


def test_only_ordinary_numbers_go_on_a_chart():
    assert [drawable(value) for value in JUNK] == [None] * len(JUNK)
    assert [drawable(value) for value in (0, -2.5, Fraction(1, 4))] == [0, -2.5, 0.25]


@pytest.mark.parametrize(
    ("name", "yours", "case", "words"),
    [
        ("chance_stuck", 0.64, (2,), "1 dealt, 63 miss, 16 match."),
        ("simulate_stuck", 0.2, (1, 1000), "Yours: 0.2. Wanted: 0.737 to 0.863."),
        ("cards_needed", 1, (0.7,), "Yours: 1. Expected: 2."),
        ("left_of", 0, (1, 3), "Yours: seat 0. Start: seat 1. Expected: seat 2."),
        ("left_of", 2, (1, 2), "2 seats. Expected: seat 0. Start: seat 1."),
        ("whose_turn", 1, ([(0, "play"), (2, "call"), (1, "yawn")], 4), "play. seat 2: call (lit)"),
        ("cough_counts", None, ([(1, "cough"), (0, "play")], 2), "seat 1: cough. "),
        ("cough_counts", None, ([(0, "cough"), (1, "cough")], 0), "cough. seat 1: cough (lit)"),
        ("win_share", 1, ([0, None], 0), "game 0: seat 0 (lit). game 1: nobody."),
        ("margin", 0.05, (0.5, 100), "Yours: 0.45 to 0.55. Expected: 0.4 to 0.6."),
        ("beats_luck", True, (50, 100, 4), "0.4 to 0.6. Dashed line: an equal share, 0.25."),
        ("mean_difference", 0, ([30, 50], [40, 44]), "-10. 50 - 44: 6. average: -2 (lit)."),
        ("conclusion", "shorter", (-9, 0), "includes 0. Interval: -9 to 0."),
        ("my_condition", 0.736, (), "Yours: 73.6. Wanted: 2 to 25."),
        ("break_time_rules", ding.Rules(), (), "Yours: 42.2 to 49.4. Wanted: 20 to 30."),
        ("break_time_rules", ding.Rules(max_turns=25), (), "game? Wanted: 20 to 30."),
    ],
)
def test_the_picture_shows_the_case(name, yours, case, words):
    exercise = EXERCISES[name]
    expected = None if exercise.judge else exercise.answer(*case)
    assert words in exercise.draw(yours, expected, *case).description
