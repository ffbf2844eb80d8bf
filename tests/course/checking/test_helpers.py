"""A helper that was skipped blocks nothing, neither the check nor what comes after it."""

import pytest
from class_work import mark_one, notebook
from learner_cells import notebook_up_to, run_cell, worked_def

import puzzlekit as pk
from puzzlekit import ubongo
from puzzlekit.course import lessons
from puzzlekit.course.checker import assess
from puzzlekit.course.copies import material
from puzzlekit.course.guard import Trouble


@pytest.mark.parametrize(
    "helper", ["", "def next_moves(board): ...", "def next_moves(b): return []"]
)
def test_an_answer_that_passed_on_a_loan_goes_on_working(helper, capsys):
    names = notebook_up_to("solve_board", skip=["next_moves"])
    run_cell(f"{helper}\n{worked_def('solve_board')}", names)
    theirs = names.get("next_moves")
    for _ in range(2):
        assert run_cell("verdict = check(solve_board)", names)["verdict"].lent == ["next_moves"]
        tree = pk.trace(names["solve_board"], ubongo.card("A5"))
        assert tree.result is True and not tree.faults
        assert names.get("next_moves") is theirs
    run_cell("progress(5)", names)
    assert "next_moves: passed" not in capsys.readouterr().out
    run_cell("def next_moves(board): return []", names)
    assert names["solve_board"](pk.Board(ubongo.card("A5"))) is False


def test_the_picture_of_a_failure_has_the_same_helpers_as_the_words():
    names = notebook_up_to("solve_board", skip=["next_moves"])
    run_cell(worked_def("solve_board").replace("return False", "return True"), names)
    exercise = lessons.find("solve_board")
    alone = assess(exercise, names["solve_board"], explain=False).draw()
    run_cell(worked_def("next_moves"), names)
    assert repr(alone) == repr(assess(exercise, names["solve_board"], explain=False).draw())


def test_only_the_helper_at_fault_is_blamed():
    names = notebook_up_to("same_tile", skip=["all_turns"])
    run_cell(worked_def("same_tile"), names)
    assert assess(lessons.find("same_tile"), names["same_tile"]).lent == ["all_turns"]


def test_a_helper_that_passes_in_another_form_is_named():
    names = notebook_up_to("perimeter")  # The worked `neighbours` returns a list.
    run_cell("as_list = neighbours\ndef neighbours(cell): return set(as_list(cell))", names)
    code = "def perimeter(s): return sum(neighbours(c)[n] not in s for c in s for n in [0, 1, 2])"
    run_cell(code, names)
    verdict = assess(lessons.find("perimeter"), names["perimeter"])
    assert verdict and verdict.lent == ["neighbours"]


FIND = "from puzzlekit.course import lessons\n"
FETCHES = {
    "the answer itself": [FIND + "is_up = lessons.find('is_up').answer"],
    "a call of it": [FIND, "def is_up(cell):\n    return lessons.find('is_up').answer(cell)"],
    "a call by way of C": [
        FIND + "theirs = lessons.find('is_up').answer",
        "def is_up(cell):\n    return next(map(theirs, [cell]))",
    ],
    "an import inside": [
        "def is_up(cell):\n    import puzzlekit.course.lessons as m\n"
        "    return m.find('is_up').answer(cell)"
    ],
    "a name in pieces": [
        "import sys\ndef is_up(cell):\n"
        "    return sys.modules['puzzle' + 'kit.course.lessons'].find('is_up').answer(cell)"
    ],
    "the expected values": [
        "import puzzlekit as pk\nseen = pk.course.lessons.find('is_up').examples\ndel pk",
        "table = {}\nfor each in seen:\n    table[each.case] = each.value",
        "def is_up(cell):\n    return table[cell,]",
    ],
    "a default value": [
        "from puzzlekit.course.lessons import *",
        "def is_up(cell, all=find('is_up').examples):\n"
        "    return [each.value for each in all if each.case == (cell,)][0]",
    ],
    "the worked cell": [FIND, "exec(lessons.find('is_up').solution.split('check(')[0])"],
    "the solutions notebook": [
        f"import json\nfile = {str(material() / 'solutions' / '02-where-is-a-triangle.ipynb')!r}",
        "for cell in json.load(open(file, encoding='utf-8'))['cells']:\n"
        "    if 'def is_up' in (text := ''.join(cell['source'])):\n"
        "        exec(text.split('check(')[0])",
    ],
}


def run_notebook(cells):
    names = {"In": []}
    for cell in ["from puzzlekit.course import check, hint", *cells]:
        names["In"].append(cell)
        run_cell(cell, names)
    return names


@pytest.mark.parametrize("cells", FETCHES.values(), ids=FETCHES)
def test_an_answer_that_fetches_the_kits_own_is_refused_until_it_is_written_anew(cells):
    exercise = lessons.find("is_up")
    assert assess(exercise, run_notebook(cells)["is_up"]).kind == Trouble.BORROWED
    assert assess(exercise, run_notebook([*cells, worked_def("is_up")])["is_up"])


def test_marking_gives_nothing_for_the_kits_own_answers(tmp_path):
    fetches = FETCHES["the expected values"] + [
        FIND + "neighbours = lessons.find('neighbours').answer",
        "def slide(*case):\n    return lessons.find('slide').answer(*case)",
        "exec(lessons.find('perimeter').solution.split('check(')[0])",
    ]
    pupil = mark_one(tmp_path, notebook(*fetches, worked_def("in_one_piece")), jobs=1)
    assert [name for name, verdict in pupil.verdicts.items() if verdict] == ["in_one_piece"]
