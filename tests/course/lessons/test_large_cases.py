"""An answer that is right only while its result is small does not pass."""

import pytest
from learner_cells import notebook_up_to, run_cell, worked_def

from puzzlekit.course import lessons
from puzzlekit.course.checker import assess

#: Python has one object for each number up to this, so up to here `is` passes for `==`.
SMALL = 256
#: The results that the subject or the time for a check keeps small, and how far they do reach.
BOUNDED = {"count_levels": 31, "ways_to_share": 4, "cards_needed": 55, "whose_turn": 8}
#: By exercise: a piece of the worked answer, and what a learner might have in its place.
SLIPS = [
    ("is_exact_cover", "len(faults) == 0", "not faults and total_size(laid) is len(area)"),
    ("gaps", "in laid:", "in laid[:10]:"),
    ("in_one_piece", "wet == shape", "len(wet) is len(shape)"),
    ("in_one_piece", "while len(todo) > 0:", "while len(todo) > 0 and len(wet) < 100:"),
    ("shortest_path", "while len(todo) > 0:", "while len(todo) > 0 and len(paths) < 200:"),
    ("slide_home", "min({row for row, col in shape})", "min([100] + [row for row, _ in shape])"),
    ("combination_count", "total = 1", "total = 1.0"),
    ("brute_force", "in combination:", "in combination[:6]:"),
    ("tiles_in_time", "combinations * places <= tries", "combinations <= tries / places"),
    ("tiles_in_time", "<= tries", "<= tries and tiles < 100"),
    ("count_nodes", "in tree:", "in tree[:10]:"),
    ("tightest_cell", "min(pairs)", "min(pairs + [(20, (-1, -1))])"),
    ("colour_balance", "len(coloured) - plain", "max(-2, min(2, len(coloured) - plain))"),
    ("can_make", "total in sums", "any(total is each for each in sums)"),
    ("can_make", "in sizes:", "in sizes[:6]:"),
    ("fast_tromino_ways", "return 1", "return 1.0"),
    ("chance_stuck", "range(hand_size)", "range(min(hand_size, 20))"),
    ("cards_needed", ">= risk", ">= risk and hand_size < 40"),
    ("three_of_a_colour", ">= 3", "in (3, 4, 5, 6)"),
    ("left_of", "(seat + 1) % players", "0 if seat + 1 is players else seat + 1"),
    ("whose_turn", "in log:", "in log[-10:]:"),
    ("cough_counts", "in log:", "in log[-10:]:"),
    ("win_share", "winners.count(seat) / len(winners)", "winners[:99].count(seat) / len(winners)"),
    ("beats_luck", "1 / players", "(0.5 if players == 2 else 0.25)"),
    ("mean_difference", "sum(house) -", "sum(house[:100]) -"),
    ("no_attacks", "across == 0", "queens[row] is queens[above]"),
    ("no_attacks", "in range(row):", "in range(max(0, row - 8), row):"),
    ("play_many", "range(games)", "range(min(games, 100))"),
    ("as_csv", "for row in rows:", "for row in rows[:100]:"),
]


@pytest.mark.parametrize(("name", "right", "slip"), SLIPS, ids=[name for name, *_ in SLIPS])
def test_an_answer_that_is_right_only_for_small_cases_fails(name, right, slip):
    exercise, code = lessons.find(name), worked_def(name)
    assert code.count(right) == 1
    names = run_cell(code.replace(right, slip), notebook_up_to(name))
    verdict = assess(exercise, names[name], explain=False)
    assert verdict.status == "failed" and verdict.kind != "error", str(verdict)
    first = exercise.examples[0]
    assert exercise.judge or exercise.call(names[name], first.case) == first.value


@pytest.mark.parametrize("exercise", [*lessons.all_exercises()], ids=lambda each: each.name)
def test_a_whole_number_result_is_tried_beyond_the_small_numbers(exercise):
    """So no cap, and no table of the first values, gets by."""
    numbers = [abs(each.value) for each in exercise.examples if type(each.value) is int]
    assert not numbers or max(numbers) >= BOUNDED.get(exercise.name, SMALL + 1)


def test_solutions_are_counted_beyond_the_small_numbers():
    exercise = lessons.find("count_solutions")
    assert exercise.answer(exercise.examples[-1].case[0].copy()) == 377  # a Fibonacci number
