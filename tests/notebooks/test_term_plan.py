"""The term plan and the start page agree with the lessons, and each route can be followed."""

import re

import pytest

from puzzlekit.course import lessons
from tools import contents, outline, syntax

PLAN = (outline.ROOT / "guides" / "term-plan.md").read_text(encoding="utf-8")
HEAD, _, *ROWS, TOTALS = (
    [part.strip() for part in line.split("|")[1:-1]]
    for line in PLAN.splitlines()
    if line.startswith("|")
)
every_route = pytest.mark.parametrize("column", range(2, len(HEAD)), ids=HEAD[2:])


def lesson_in(row):
    return re.search(r"\((.*)\.md\)", row[0])[1]


def prose(lesson):
    return "\n".join(cell.source for cell in outline.read(lesson, "notebooks") if not cell.is_code)


def sittings(lesson):
    return re.findall(r"^## Sitting \d: (.*)", prose(lesson), re.M)


def taken(row, column):
    """How many of a lesson's sittings are on a route."""
    part = re.search(r"first (\d)", row[column])
    return int(part[1]) if part else len(sittings(lesson_in(row))) * bool(row[column])


def cells_on(column):
    every = [(row, cell) for row in ROWS for cell in outline.cells(lesson_in(row))]
    return [c for row, c in every if c.sitting <= taken(row, column) and not c.is_extension]


def title(lesson):
    return re.match(r"# Lesson \d+: (.*)", prose(lesson))[1]


def test_the_plan_names_every_lesson_and_its_sittings():
    assert sorted(map(lesson_in, ROWS)) == lessons.names()
    for row in ROWS:
        lesson = lesson_in(row)
        assert row[0] == f"[{lessons.number(lesson)}. {title(lesson)}]({lesson}.md)"
        assert row[1].split(" · ") == sittings(lesson)
        assert row[-1], "the long route leaves it out"


def test_the_lists_of_lessons_have_not_drifted_from_the_lessons():
    assert contents.term_plan(PLAN) == PLAN, "run refresh"
    assert contents.start_page(prose(outline.START)) == prose(outline.START), "run refresh"


@every_route
def test_a_route_gives_each_sitting_one_period(column):
    periods = 0
    for row in (row for row in ROWS if row[column]):
        first, periods = periods + 1, periods + taken(row, column)
        assert row[column].split()[0] == f"{first}–{periods}"
    assert TOTALS[column] == str(periods)


@every_route
def test_a_route_skips_no_python_that_its_cores_need(column):
    cores = [*outline.cells(outline.START), *cells_on(column)]
    assert list(syntax.too_early(cores, known=set())) == []


def test_the_short_route_has_a_solver_written_in_its_fourth_period():
    cells = cells_on(HEAD.index("Short: search"))
    periods = list(dict.fromkeys((cell.lesson, cell.sitting) for cell in cells))
    [solver] = [cell for cell in cells if "solve_board" in cell.answers]
    assert periods[3] == (solver.lesson, solver.sitting)


@pytest.mark.parametrize("lesson", lessons.names())
def test_the_start_page_lists_a_lesson_and_is_right_about_its_sittings(lesson):
    number = lessons.number(lesson)
    assert f"| {number} | [{title(lesson)}]({lesson}.ipynb) |" in prose(outline.START)
    assert len(sittings(lesson)) == 4 if number in (13, 14) else len(sittings(lesson)) >= 2
